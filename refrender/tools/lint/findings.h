// What the linter can find in a pack.
#ifndef TOOLS_LINT_FINDINGS_H
#define TOOLS_LINT_FINDINGS_H

#include "support/memory.h"

#include <skink/image.h>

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
    RULE_SWAPPED,
    RULE_HEIGHT_AS_NORMAL,
    RULE_NORMAL_X,
    RULE_NORMAL_Y,
    RULE_CROPPED,
    RULE_SHAPE,
    RULE_GLOW,
    RULE_SEAM,
    RULE_UNUSED,
    RULE_OLD_PBR,
    RULE_LONG_NORMAL,
    RULE_RESERVED_METAL,
    RULE_BLURRED_CATEGORY,
    RULE_NO_ART,
    RULE_SIZE,
    RULE_STRIP_FRAMES,
    RULE_NO_LICENCE,
    RULE_FOR_OTHER_MODS,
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

typedef void image_mend(skink_image *image, bool green_down);

// The one right answer to a finding. Zeroed, there is none.
typedef struct mend {
    image_mend *change;
    bool green_down;
    const char *name; // for the file, in its folder
    bool drops_file;
    const char *word; // on the finding's line, and what takes its place
    const char *new_word;
} mend;

typedef struct texel_place {
    uint32_t x, y;
} texel_place;

typedef struct finding {
    lint_rule rule;
    const char *file; // from the pack's folder; "." for the pack as a whole
    const char *message;
    size_t line; // from 1, or 0
    bool has_texel;
    texel_place texel; // one that shows the fault
    mend mend;
} finding;

static inline bool can_be_mended(const finding *found) {
    const mend *answer = &found->mend;
    return answer->change || answer->name || answer->drops_file || answer->word;
}

// Zeroed, it is empty.
typedef struct findings {
    LIST(finding) list;
    arena text;
} findings;

// The result may be filled in further, until the next is added.
PRINTF_LIKE(4)
finding *add_finding(findings *found, lint_rule rule, const char *file, const char *format, ...);

// The texel of that index, counted along the image's rows.
void point_at(finding *found, const skink_image *image, size_t index);

// A copy that lives as long as the findings.
const char *keep_text(findings *found, const char *text);

// Leaves `from` empty.
void move_findings(findings *from, findings *to);

// By rule, which puts errors first, then by file.
void sort_findings(findings *found);

size_t count_findings(const findings *found, severity level);
size_t count_mendable(const findings *found);
void findings_free(findings *found);

#endif
