// The linter's rules, a file for each group.
#ifndef LINT_RULES_H
#define LINT_RULES_H

#include "assets/node_dump.h"
#include "lint/findings.h"
#include "lint/texture_sets.h"

void check_normal_map(const loaded_set *loaded, findings *found);
void check_specular_map(const loaded_set *loaded, findings *found);
void check_shapes(const loaded_set *loaded, findings *found);
void check_cropping(const media_library *library, const node_dump *nodes, findings *found);

#endif
