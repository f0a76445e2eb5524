#include "gate/junit.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define RUN_SUITE "(run)"
#define ROOT_ELEMENT "<testsuites name=\"skink\""

const output_kind junit_output = {"Skink's JUnit file", ROOT_ELEMENT};

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    FIRST_ASTRAL = 0x10000,
    LAST_CHARACTER = 0x10FFFF,
};

// What XML cannot hold, such as a control character or a byte that is not UTF-8, is replaced.
static void put_text(FILE *xml, const char *text) {
    while (*text) {
        wchar_t c = 0;
        size_t length = mbrtowc(&c, text, strlen(text), &(mbstate_t){0});
        bool is_read = length <= MB_CUR_MAX;
        bool is_allowed = is_read && ((c >= ' ' && c <= REPLACEMENT_CHARACTER) ||
                                      (c >= FIRST_ASTRAL && c <= LAST_CHARACTER));
        if (is_allowed && !wcschr(L"<>&\"", c)) {
            fwrite(text, 1, length, xml);
        } else {
            fprintf(xml, "&#%d;", is_allowed ? (int)c : REPLACEMENT_CHARACTER);
        }
        text += is_read ? length : 1;
    }
}

static void start_case(FILE *xml, const char *suite, const char *name, bool passes) {
    fputs("<testcase classname=\"", xml);
    put_text(xml, suite);
    fputs("\" name=\"", xml);
    put_text(xml, name);
    fputs(passes ? "\">" : "\"><failure>", xml);
}

static void end_case(FILE *xml, bool passes) {
    fputs(passes ? "</testcase>\n" : "</failure></testcase>\n", xml);
}

static void put_check(FILE *xml, const verdict *found, const check_verdict *check) {
    bool passes = check_passes(check);
    start_case(xml, found->fixture->name, check->name, passes);
    for (size_t i = 0; !passes && i < check->bounds.count; i++) {
        const bound_verdict *bound = &check->bounds.items[i];
        put_text(xml, bound->formula);
        fprintf(xml, " is %g (%g to %g, margin %g)\n", bound->value, bound->min, bound->max,
                bound->margin);
    }
    end_case(xml, passes);
}

static void put_suite(FILE *xml, const verdict *found) {
    bool has_problems = found->problems.count > 0;
    fputs("<testsuite name=\"", xml);
    put_text(xml, found->fixture->name);
    fprintf(xml, "\" tests=\"%zu\" failures=\"%zu\">\n", found->checks.count + 1,
            count_failed_checks(found) + has_problems);
    for (size_t i = 0; i < found->checks.count; i++) {
        put_check(xml, found, &found->checks.items[i]);
    }
    start_case(xml, found->fixture->name, "frames", !has_problems);
    for (size_t i = 0; i < found->problems.count; i++) {
        put_text(xml, found->problems.items[i]);
        fputc('\n', xml);
    }
    end_case(xml, !has_problems);
    fputs("</testsuite>\n", xml);
}

static void put_run_fault(FILE *xml, const char *name, const char *message) {
    start_case(xml, RUN_SUITE, name, false);
    put_text(xml, message);
    end_case(xml, false);
}

static void put_run_suite(FILE *xml, const run_faults *faults) {
    size_t count = faults->orphans.names.count + (faults->problem != NULL);
    if (count == 0) {
        return;
    }
    fprintf(xml, "<testsuite name=\"" RUN_SUITE "\" tests=\"%zu\" failures=\"%zu\">\n", count,
            count);
    for (size_t i = 0; i < faults->orphans.names.count; i++) {
        put_run_fault(xml, faults->orphans.names.items[i], "a golden of no fixture");
    }
    if (faults->problem) {
        put_run_fault(xml, faults->problem, faults->problem);
    }
    fputs("</testsuite>\n", xml);
}

bool stage_junit(output_set *files, const char *path, const verdict *verdicts, size_t count,
                 const run_faults *faults, failure *why) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!utf8) {
        return FAIL(why, "%s: the system lacks the locale C.UTF-8", path);
    }
    locale_t previous = uselocale(utf8);
    char *text = NULL;
    size_t size = 0;
    FILE *xml = or_exit(open_memstream(&text, &size));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" ROOT_ELEMENT ">\n", xml);
    for (size_t i = 0; i < count; i++) {
        put_suite(xml, &verdicts[i]);
    }
    put_run_suite(xml, faults);
    fputs("</testsuites>\n", xml);
    fclose(xml);
    uselocale(previous);
    freelocale(utf8);
    bool ok = stage_output(files, path, &junit_output, text, size, why);
    free(text);
    return ok;
}
