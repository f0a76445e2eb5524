// What the linter can find in a pack.
#ifndef TOOLS_LINT_FINDINGS_H
#define TOOLS_LINT_FINDINGS_H

#include "support/memory.h"

typedef enum severity {
    SEVERITY_ERROR,   // it will show wrongly
    SEVERITY_WARNING, // it probably will
    SEVERITY_NOTE,
    SEVERITY_COUNT
} severity;

typedef enum lint_rule {
    RULE_UNREADABLE,
    RULE_MISNAMED,
    RULE_OVERRIDE,
    RULE_NORMAL_X,
    RULE_NORMAL_Y,
    RULE_CROPPED,
    RULE_OLD_PBR,
    RULE_LONG_NORMAL,
    RULE_RESERVED_METAL,
    RULE_BLURRED_CATEGORY,
    RULE_NO_ART,
    RULE_SIZE,
    RULE_STRIP_FRAMES,
    RULE_NO_LICENCE,
    RULE_MEMORY,
    RULE_COUNT
} lint_rule;

typedef struct rule_traits {
    const char *name;
    severity severity;
    const char *advice;
} rule_traits;

const rule_traits *traits_of_rule(lint_rule rule);
const char *severity_name(severity level);

typedef struct finding {
    lint_rule rule;
    const char *file; // from the pack's folder; "." for the pack as a whole
    const char *message;
} finding;

// Zeroed, it is empty.
typedef struct findings {
    LIST(finding) list;
    arena text;
} findings;

PRINTF_LIKE(4)
void add_finding(findings *found, lint_rule rule, const char *file, const char *format, ...);

// By rule, which puts errors first, then by file.
void sort_findings(findings *found);

size_t count_findings(const findings *found, severity level);
void findings_free(findings *found);

#endif
