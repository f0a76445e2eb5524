// Compiled shaders, kept between runs in $XDG_CACHE_HOME/skink. The cache is only ever a saving:
// whatever is missing, damaged or cannot be written is compiled again.
#ifndef COMPILER_CACHE_H
#define COMPILER_CACHE_H

#include "compiler/reflection.h"
#include "support/digest.h"

bool read_cached(const hex_digest *key, spirv_words *words);
void write_cached(const hex_digest *key, const spirv_words *words);

#endif
