// The linter's rules, a file for each group.
#ifndef TOOLS_LINT_RULES_H
#define TOOLS_LINT_RULES_H

#include "luanti/node_dump.h"
#include "tools/lint/findings.h"
#include "tools/lint/texture_sets.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `texel` is declared
#define FOR_EACH_TEXEL(texel, image)                                                               \
    for (uint8_t *texel = (image)->rgba;                                                           \
         texel < (image)->rgba + (size_t)(image)->width * (image)->height * SKINK_PIXEL_BYTES;     \
         texel += SKINK_PIXEL_BYTES)
// NOLINTEND(bugprone-macro-parentheses)

// Empties a map that holds something else than its name says, so that no other rule judges it.
void check_map_kinds(loaded_set *loaded, findings *found);

void check_normal_map(const loaded_set *loaded, findings *found);
void check_specular_map(const loaded_set *loaded, findings *found);
void check_shapes(const loaded_set *loaded, findings *found);
void check_seams(const loaded_set *loaded, findings *found);

// `nodes` may be NULL for these two. The second adds the images that the overrides name.
void check_names(const media_library *library, const node_dump *nodes, findings *found);
void check_overrides(const media_library *library, const node_dump *nodes, name_table *named,
                     findings *found);

// After those two, as it passes over a file that they have explained.
void check_unused(const media_library *library, const texture_sets *sets, const name_table *named,
                  findings *found);

void check_cropping(const media_library *library, const node_dump *nodes, findings *found);

#endif
