// A page that shows each finding: the texel at fault, and the texture as it is drawn.
#ifndef TOOLS_LINT_LINT_PAGE_H
#define TOOLS_LINT_LINT_PAGE_H

#include "tools/lint/lint.h"
#include "tools/preview/preview_page.h"

bool write_lint_page(const media_library *library, const findings *found, frame_renderer *renderer,
                     const settings *values, const char *path, failure *why);

#endif
