// A lint's findings on standard output.
#ifndef TOOLS_LINT_LINT_REPORT_H
#define TOOLS_LINT_LINT_REPORT_H

#include "tools/lint/lint.h"

void print_lint_text(const lint_result *result);
void print_lint_json(const lint_result *result);

// As workflow commands, which GitHub and Forgejo show on the files. `pack` is its path.
void print_lint_annotations(const lint_result *result, const char *pack);

#endif
