#include "support/drafts.h"

#include "support/interruption.h"
#include "support/memory.h"

#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

// The list only grows, so that a signal's handler can walk it without a lock.
typedef struct draft {
    char *path;
    struct draft *next;
} draft;

enum {
    ENDING = INT_MIN / 2 // in `holders`, once the drafts are being removed
};

static _Atomic(draft *) drafts;
static atomic_ulong draft_count;
static atomic_int holders;
static atomic_int held_signal;

const char *name_draft(const char *path) {
    draft *added = allocate(1, sizeof *added);
    added->path = format_text("%.*s.skink-%ld-%lu.part", (int)(basename(path) - path), path,
                              (long)getpid(), draft_count++);
    unlink(added->path); // a killed run in a container may have had the same process ID
    added->next = drafts;
    while (!atomic_compare_exchange_weak(&drafts, &added->next, added)) {
    }
    return added->path;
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
        unlink(each->path);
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
