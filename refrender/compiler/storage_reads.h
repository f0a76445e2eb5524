// For a device whose texel buffers are too small.
#ifndef COMPILER_STORAGE_READS_H
#define COMPILER_STORAGE_READS_H

#include "compiler/reflection.h"

// Makes each texel buffer of an inlined module a storage buffer of words. One push constant then
// gives each binding's texel size, as runtime.h says.
void read_from_storage(spirv_words *code);

#endif
