// A copy of a pack in which each finding with one right answer has it.
#ifndef TOOLS_LINT_MENDING_H
#define TOOLS_LINT_MENDING_H

#include "luanti/media.h"
#include "tools/lint/findings.h"

// Where two files would take one name, neither answer is the right one.
void settle_renamings(findings *found);

// The copy appears whole or not at all. A link that leads nowhere stays behind.
bool write_mended_pack(const media_library *library, const findings *found, const char *out,
                       failure *why);

#endif
