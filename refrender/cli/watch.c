#include "cli/watch.h"

#include "compiler/glsl.h"
#include "support/dependences.h"
#include "support/inputs.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Polling works where inotify does not, as on a network's or a container's mounts.
enum {
    POLL_MICROSECONDS = 20000,
    SETTLE_MICROSECONDS = 10000, // a save may take several steps
};

const flag watch_flags[] = {
    {"watch", NULL, "run again whenever an input changes, until Ctrl-C"},
    {NULL},
};

static void start_run(FILE *log, pid_t watcher) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != watcher) {
        raise(SIGTERM);
    }
    log_dependences_to(log);
}

static void wait_for_run(pid_t run) {
    int status = 0;
    waitpid(run, &status, 0);
    int ending = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (ending == SIGINT || ending == SIGPIPE) {
        raise(ending); // the user has stopped it, or stopped reading
    } else if (ending != 0) {
        say("the run ended on a signal: %s", strsignal(ending));
    }
}

static void wait_for_change(FILE *log) {
    dependences watched = read_dependences(log);
    say("watching for changes; Ctrl-C ends it");
    const char *changed = NULL;
    while (!(changed = find_changed_path(&watched))) {
        usleep(POLL_MICROSECONDS);
    }
    say("%s has changed", changed);
    dependences_free(&watched);
    usleep(SETTLE_MICROSECONDS);
}

bool fork_for_each_run(failure *why) {
    warm_up_compiler(); // once, for every run to inherit
    for (pid_t watcher = getpid();;) {
        FILE *log = fdopen(memfd_create("dependences", MFD_CLOEXEC), "w+");
        pid_t run = log ? fork() : -1;
        if (run < 0) {
            return FAIL(why, "--watch cannot start a run: %s", strerror(errno));
        }
        if (run == 0) {
            start_run(log, watcher);
            return true;
        }
        wait_for_run(run);
        wait_for_change(log);
        fclose(log);
    }
}
