// Refusing a lint that would pass because it never reached what it was given.
#ifndef TOOLS_LINT_COVERAGE_H
#define TOOLS_LINT_COVERAGE_H

#include "luanti/node_dump.h"
#include "tools/lint/texture_sets.h"

// `nodes` may be NULL.
bool check_coverage(const media_sources *sources, const media_library *library,
                    const texture_sets *sets, const node_dump *nodes, failure *why);

#endif
