// A passing ck_assert writes to a file, which would take most of a sweep's time. Hence REQUIRE.
#include "support/sweep.h"

#include "support/memory.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition, fault)                                                                  \
    if (!(condition)) {                                                                            \
        ck_abort_msg("%s: %s, with allocation %zu %s", run.function ? run.function : "the work",   \
                     fault, run.refused, run.plan->name);                                          \
    }

enum {
    MOST_FUNCTIONS = 16,
    UNSET_BYTE = 0xA5,
};

typedef struct refusal_plan {
    const char *name;
    bool refuses_the_rest; // until the call is tried again
    bool tries_again;
    bool passes_no_error;
} refusal_plan;

static const refusal_plan in_full = {"(none) refused", .tries_again = true};
static const refusal_plan plans[] = {
    {"refused and the call tried again", .tries_again = true},
    {"and the rest refused and the call tried again", .refuses_the_rest = true,
     .tries_again = true},
    {"refused and a NULL error", .passes_no_error = true},
    {"and the rest refused", .refuses_the_rest = true},
};

typedef struct sweep_run {
    const refusal_plan *plan;
    size_t refused; // counted from 1
    size_t requests;
    size_t live_blocks;
    bool is_refusing;
    bool has_given_up;
    uint64_t digest;

    const char *function; // of the call under way, as are the rest
    size_t requests_before;
    bool used_malloc;
    unsigned char *output;
    size_t output_bytes;
    skink_error error;
} sweep_run;

static sweep_run run;

// The functions that the full run names.
static struct {
    const char *name;
    bool allocates;
} named[MOST_FUNCTIONS];

// The linker sends each call of malloc in the core's tests, and in the library, through here.
void *libc_malloc(size_t bytes) __asm__("__real_malloc");
void *watched_malloc(size_t bytes) __asm__("__wrap_malloc");

void *watched_malloc(size_t bytes) {
    if (run.function) {
        run.used_malloc = true;
    }
    return libc_malloc(bytes);
}

// What a new block holds changes from run to run, so a result that shows it differs too.
static void *allocate_or_refuse(void *user, size_t bytes) {
    (void)user;
    if (run.function && (++run.requests == run.refused || run.is_refusing)) {
        run.is_refusing = run.plan->refuses_the_rest;
        return NULL;
    }
    run.live_blocks++;
    return memset(or_exit(libc_malloc(bytes)), (unsigned char)run.refused, bytes);
}

static void release_counted(void *user, void *block) {
    (void)user;
    run.live_blocks--;
    free(block);
}

bool sweep_goes_on(void) {
    return !run.has_given_up;
}

bool sweep_watch(void *output, const char *end) {
    run.output = output;
    run.output_bytes = (size_t)(end - (const char *)output);
    memset(output, sweep_goes_on() ? UNSET_BYTE : 0, run.output_bytes);
    return sweep_goes_on();
}

bool sweep_enter(const char *function) {
    if (sweep_goes_on()) {
        run.function = function;
        run.requests_before = run.requests;
        run.error = (skink_error){0};
    }
    return sweep_goes_on();
}

skink_error *sweep_error(void) {
    return run.plan->passes_no_error ? NULL : &run.error;
}

static void note_function(void) {
    size_t i = 0;
    while (i < MOST_FUNCTIONS - 1 && named[i].name && strcmp(named[i].name, run.function) != 0) {
        i++;
    }
    REQUIRE(i < MOST_FUNCTIONS - 1, "there are too many functions")
    named[i].name = run.function;
    named[i].allocates |= run.requests > run.requests_before;
}

static void require_a_clean_failure(skink_status status) {
    REQUIRE(status == SKINK_ERROR_MEMORY, "the status is not SKINK_ERROR_MEMORY")
    REQUIRE(!sweep_error() || run.error.status == status, "the error has another status")
    REQUIRE(!sweep_error() || strstr(run.error.message, "out of memory"),
            "the message does not give the cause")
    for (size_t i = 0; i < run.output_bytes; i++) {
        REQUIRE(run.output[i] == 0, "the output is not empty")
    }
}

bool sweep_leave(skink_status status) {
    REQUIRE(!run.used_malloc, "it took memory from malloc")
    bool was_refused = run.requests_before < run.refused && run.refused <= run.requests;
    if (was_refused) {
        require_a_clean_failure(status);
        run.is_refusing = false;
        run.has_given_up = !run.plan->tries_again;
    } else {
        REQUIRE(status == SKINK_OK, run.error.message)
    }
    if (run.plan == &in_full) {
        note_function();
    }
    run.function = NULL;
    run.output_bytes = 0;
    return was_refused;
}

void sweep_record(const void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done,
               size - done < sizeof word ? size - done : sizeof word);
        run.digest = (run.digest ^ word) * UINT64_C(0x9E3779B97F4A7C15) + size;
        run.digest ^= run.digest >> 32;
    }
}

static void run_once(swept_work work, const refusal_plan *plan, size_t refused) {
    run = (sweep_run){plan, refused};
    work(&(skink_host){.allocator = {allocate_or_refuse, release_counted}});
    REQUIRE(run.requests >= refused, "it made fewer allocations than the full run")
    REQUIRE(run.live_blocks == 0, "it leaked")
}

void sweep_allocations(swept_work work) {
    memset(named, 0, sizeof named);
    run_once(work, &in_full, 0);
    const sweep_run full = run;
    REQUIRE(named[0].name && full.digest != 0, "it must make a call and record a result")
    for (size_t i = 0; named[i].name; i++) {
        ck_assert_msg(named[i].allocates, "%s never allocated", named[i].name);
    }
    for (size_t refused = 1; refused <= full.requests; refused++) {
        for (const refusal_plan *plan = plans; plan < plans + COUNT_OF(plans); plan++) {
            run_once(work, plan, refused);
            REQUIRE(!plan->tries_again || run.digest == full.digest, "its results differ")
        }
    }
}
