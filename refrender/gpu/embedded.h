// The lists that the build writes with embed_shader. A zeroed item ends each.
#ifndef GPU_EMBEDDED_H
#define GPU_EMBEDDED_H

#include "gpu/shader_code.h"

extern const shader_code embedded_code[];
extern const shader_source embedded_sources[];

#endif
