// A traced frame's samples and its standard error, for people and for programs.
#ifndef GATE_TRACE_TEXT_H
#define GATE_TRACE_TEXT_H

#include "render/planes.h"

#include <cJSON.h>

// Neither does anything for a frame that was not traced.
void print_trace_figures(const char *start, trace_figures figures);
void add_trace_json(cJSON *frame, trace_figures figures);

#endif
