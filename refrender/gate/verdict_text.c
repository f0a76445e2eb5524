#include "gate/verdict_text.h"

#include "gate/trace_text.h"
#include "support/annotation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *mark(bool passes) {
    return passes ? "ok  " : "FAIL";
}

static void write_bound(const bound_verdict *bound, FILE *stream) {
    fprintf(stream, "%.4g (", bound->value);
    if (isinf(bound->min)) {
        fprintf(stream, "at most %.4g", bound->max);
    } else if (isinf(bound->max)) {
        fprintf(stream, "at least %.4g", bound->min);
    } else {
        fprintf(stream, "%.4g to %.4g", bound->min, bound->max);
    }
    fprintf(stream, ", margin %.2g)", bound->margin);
}

static void print_check(const fixture *source, const check_verdict *check) {
    char *bounds = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&bounds, &size));
    for (size_t i = 0; i < check->bounds.count; i++) {
        fputs(i > 0 ? " and " : "", stream);
        write_bound(&check->bounds.items[i], stream);
    }
    fclose(stream);
    print_line("  %s %s: %s", mark(check_passes(check)), check->name, bounds);
    if (!check_passes(check)) {
        char *message = format_text("%s: %s", check->name, bounds);
        annotate_error(source->name, message, source->path, check->name);
        free(message);
    }
    free(bounds);
}

static void print_tolerated(const frame_verdict *frame, const flip_tolerance *tolerance) {
    char *flip = describe_flip(&frame->flip, tolerance);
    print_line("  note %s: %zu of its pixels changed, inside the tolerance: %s", frame->name,
               frame->pixels_changed, flip);
    free(flip);
}

void print_approval(const verdict *found) {
    if (found->problems.count > 0 && count_failed_checks(found) == 0 && found->approve_command) {
        print_line("  If the new frames are right: %s", found->approve_command);
    }
}

void print_findings(const verdict *found) {
    for (size_t i = 0; i < found->problems.count; i++) {
        print_line("  FAIL %s", found->problems.items[i]);
        char *frame =
            or_exit(strndup(found->problems.items[i], strcspn(found->problems.items[i], ":")));
        annotate_error(found->fixture->name, found->problems.items[i], found->fixture->path, frame);
        free(frame);
    }
    for (size_t i = 0; i < found->notes.count; i++) {
        print_line("  note %s", found->notes.items[i]);
    }
    for (size_t i = 0; i < found->frames.count; i++) {
        char *start = format_text("  note %s: ", found->frames.items[i].name);
        print_trace_figures(start, found->frames.items[i].trace);
        free(start);
        if (found->frames.items[i].status == FRAME_TOLERATED) {
            print_tolerated(&found->frames.items[i], found->tolerance);
        }
    }
}

void print_verdict(const verdict *found, bool shows_passed_checks) {
    size_t failed = count_failed_checks(found);
    print_line("%s %s: %zu of %zu checks hold", mark(verdict_passes(found)), found->fixture->name,
               found->checks.count - failed, found->checks.count);
    for (size_t i = 0; i < found->checks.count; i++) {
        if (shows_passed_checks || !check_passes(&found->checks.items[i])) {
            print_check(found->fixture, &found->checks.items[i]);
        }
    }
    print_findings(found);
    if (!found->approval_waits) {
        print_approval(found);
    }
    fflush(stdout);
}

void print_tally(size_t count, size_t failed) {
    printf("%zu passed, %zu failed\n", count - failed, failed);
    fflush(stdout);
}

void print_orphans(const name_table *orphans) {
    fflush(stdout);
    for (size_t i = 0; i < orphans->names.count; i++) {
        say("%s is a golden of no fixture", orphans->names.items[i]);
    }
}
