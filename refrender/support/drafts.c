#include "support/drafts.h"

#include "support/interruption.h"
#include "support/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

// The list only grows, so that a signal's handler can walk it without a lock.
typedef struct draft {
    const char *path;
    bool is_folder;
    struct draft *next;
} draft;

enum {
    ENDING = INT_MIN / 2 // in `holders`, once the drafts are being removed
};

static _Atomic(draft *) drafts;
static atomic_ulong draft_count;
static atomic_int holders;
static atomic_int held_signal;

static void add_draft(const char *path, bool is_folder) {
    draft *added = allocate(1, sizeof *added);
    *added = (draft){path, is_folder, drafts};
    while (!atomic_compare_exchange_weak(&drafts, &added->next, added)) {
    }
}

const char *name_draft(const char *path) {
    char *name = format_text("%.*s.skink-%ld-%lu.part", (int)(basename(path) - path), path,
                             (long)getpid(), draft_count++);
    unlink(name); // a killed run in a container may have had the same process ID
    add_draft(name, false);
    return name;
}

void remove_folder_on_signals(const char *path) {
    add_draft(format_text("%s", path), true);
}

// readdir() allocates, which a signal's handler may not.
static void remove_flat_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) {
        return;
    }
    struct dirent64 entry; // it has room for several, of which only the first is taken
    while (getdents64(folder, &entry, sizeof entry) > 0) {
        unlinkat(folder, entry.d_name, 0);
        lseek(folder, entry.d_off, SEEK_SET);
    }
    close(folder);
    rmdir(path);
}

bool is_draft_name(const char *name) {
    return fnmatch(".skink-+([0-9])-+([0-9]).part", name, FNM_EXTMATCH) == 0;
}

static void end_on_signal(int number) {
    if (takes_signal(number)) {
        return;
    }
    held_signal = number;
    if (!atomic_compare_exchange_strong(&holders, &(int){0}, ENDING)) {
        return;
    }
    for (const draft *each = drafts; each; each = each->next) {
        if (each->is_folder) {
            remove_flat_folder(each->path);
        } else {
            unlink(each->path);
        }
    }
    signal(number, SIG_DFL);
    raise(number);
}

void remove_drafts_on_signals(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(endings[i],
                      &(struct sigaction){.sa_handler = end_on_signal, .sa_flags = SA_RESTART},
                      NULL);
        }
    }
}

void hold_signals(void) {
    if (holders++ < 0) {
        while (true) {
            pause(); // a draft that was made now would stay behind
        }
    }
}

void release_signals(void) {
    if (--holders == 0 && held_signal != 0) {
        end_on_signal(held_signal);
    }
}
