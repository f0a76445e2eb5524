// For a driver that cannot compile many branches with two arms.
#ifndef COMPILER_ONE_ARMED_H
#define COMPILER_ONE_ARMED_H

#include "compiler/reflection.h"

// Makes each `if (c) A else B` of an inlined module into `if (c) A; if (!c) B`. SwiftShader follows
// every shortest path through a loop, and each `else` in it doubles their number.
void make_one_armed(spirv_words *code);

#endif
