// What the inliner can decide from constants. A sampler's state and a shot's features are such, and
// the driver takes far longer to drop the code that they rule out than to compile the rest.
#ifndef COMPILER_FOLDING_H
#define COMPILER_FOLDING_H

#include "compiler/spirv.h"

// An integer or a boolean. Zeroed, it is not known.
typedef struct known_value {
    bool is_known;
    uint32_t bits;
} known_value;

known_value value_of_constant(const spirv_module *module, uint32_t id);

// Whether fold() can do anything with it. It then takes one operand or two.
bool is_foldable(SpvOp op);
known_value fold(SpvOp op, known_value first, known_value second);

// The side of an `if` that runs.
typedef struct live_arm {
    const uint32_t *label;  // NULL where it is empty
    const uint32_t *branch; // its last instruction
    const uint32_t *merge;  // the label after the `if`
} live_arm;

// `header` is an OpSelectionMerge. False if either side can leave by any way but its end.
bool find_live_arm(const spirv_module *module, const uint32_t *header, bool condition,
                   live_arm *arm);

#endif
