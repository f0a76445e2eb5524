// How the functions of a module use their variables, which says what inlining may leave out.
#ifndef COMPILER_USAGE_H
#define COMPILER_USAGE_H

#include "compiler/spirv.h"

// Of one id.
typedef struct usage {
    bool can_inline; // a function whose only return is at its end

    uint32_t root;        // of a pointer: the variable or the parameter that it leads into
    uint32_t first_store; // these three, of such a root. The block that first stores it whole
    bool may_be_unset;    // it may be read where that store has not run
    bool needs_memory;    // otherwise it only ever holds one value, and is read at fixed places

    uint32_t dominator; // these two, of a block
    uint32_t depth;
} usage;

// By id. Each function must come after those that it calls. Release the result with free().
usage *find_usage(const spirv_module *module);

#endif
