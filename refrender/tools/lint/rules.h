// The linter's rules, a file for each group.
#ifndef TOOLS_LINT_RULES_H
#define TOOLS_LINT_RULES_H

#include "luanti/node_dump.h"
#include "tools/lint/findings.h"
#include "tools/lint/texture_sets.h"

void check_normal_map(const loaded_set *loaded, findings *found);
void check_specular_map(const loaded_set *loaded, findings *found);
void check_shapes(const loaded_set *loaded, findings *found);

// `nodes` may be NULL for these two.
void check_names(const media_library *library, const node_dump *nodes, findings *found);
void check_overrides(const media_library *library, const node_dump *nodes, findings *found);

void check_cropping(const media_library *library, const node_dump *nodes, findings *found);

#endif
