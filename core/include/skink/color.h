// Luanti's colour strings, for a host that reads node definitions itself.
//
// Ownership: the call neither allocates nor keeps a pointer.
// Threads: any, at once.
// Errors: the call gives no status.
#ifndef SKINK_COLOR_H
#define SKINK_COLOR_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Reads #RGB, #RGBA, #RRGGBB, #RRGGBBAA, or a CSS name and then perhaps #A or #AA. False, with
// `rgba` untouched, for anything else.
SKINK_API bool skink_color_parse(const char *text, uint8_t rgba[4]);

#ifdef __cplusplus
}
#endif
#endif
