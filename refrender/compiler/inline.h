// The exact pass leaves thousands of small calls and variables, on which lavapipe would spend most
// of its time to compile. This inlines the calls, and drops the variables that hold one value and
// the values that nothing reads. No result changes.
#ifndef COMPILER_INLINE_H
#define COMPILER_INLINE_H

#include "compiler/spirv.h"

// The functions that `entry` still needs, in place of the module's own. New ids start at `*bound`,
// which moves past them.
spirv_words inline_functions(const spirv_module *module, uint32_t entry, uint32_t *bound);

#endif
