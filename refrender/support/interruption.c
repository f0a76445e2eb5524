#include "support/interruption.h"

#include "support/stages.h"

#include <signal.h>
#include <stdatomic.h>

enum {
    ECHO_MS = 500, // `timeout` signals a process and then its group, and that is one interruption
};

static atomic_bool is_allowed;
static atomic_bool is_deferring;
static atomic_int deferred_signal;
static atomic_llong deferred_ms;

void allow_early_stop(void) {
    is_allowed = true;
}

void defer_interruption(void) {
    is_deferring = is_allowed;
}

bool is_interrupted(void) {
    return deferred_signal != 0;
}

bool takes_signal(int number) {
    if (!is_deferring || (number != SIGINT && number != SIGTERM)) {
        return false;
    }
    long long now_ms = (long long)wall_clock_ms();
    atomic_compare_exchange_strong(&deferred_ms, &(long long){0}, now_ms);
    deferred_signal = number;
    return now_ms - deferred_ms < ECHO_MS;
}

void end_if_interrupted(void) {
    is_deferring = false;
    if (deferred_signal != 0) {
        raise(deferred_signal);
    }
}
