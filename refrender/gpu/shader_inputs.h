// A driver may crash on a shader that reads what the program has not bound.
#ifndef GPU_SHADER_INPUTS_H
#define GPU_SHADER_INPUTS_H

#include "gpu/exact.h"

// Fails, naming the first, if a whole module declares a resource that the program does not supply.
bool check_shader_inputs(const spirv *module, failure *why);

#endif
