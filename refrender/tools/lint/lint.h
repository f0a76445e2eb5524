// Finding in a pack what would otherwise show only in a frame.
#ifndef TOOLS_LINT_LINT_H
#define TOOLS_LINT_LINT_H

#include "luanti/media.h"
#include "luanti/node_dump.h"
#include "tools/lint/findings.h"

enum {
    TEXTURE_SIZE_COUNT = 3
};

extern const uint32_t texture_sizes[TEXTURE_SIZE_COUNT];

typedef struct lint_result {
    findings findings;
    size_t images;
    size_t maps;                                // those of the images that are companions
    uint64_t bytes_at_size[TEXTURE_SIZE_COUNT]; // with mips
} lint_result;

// `nodes` may be NULL. Fails only if an input would go unchecked. Free the findings even then.
bool lint_pack(const media_library *library, const node_dump *nodes, lint_result *result,
               failure *why);

#endif
