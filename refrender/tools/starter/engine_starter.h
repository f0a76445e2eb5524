// A first gate for Luanti's shaders or an Iris pack.
#ifndef TOOLS_STARTER_ENGINE_STARTER_H
#define TOOLS_STARTER_ENGINE_STARTER_H

#include "support/failure.h"

// Writes fixtures of the shaders that `home` holds, and a CI job. It replaces nothing.
bool start_engine_gate(const char *home, failure *why);

#endif
