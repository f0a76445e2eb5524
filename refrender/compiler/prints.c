// printf(). Its arguments go word by word into the status buffer, for the program to format.
#include "compiler/lowering.h"

static void print_words(lowering *pass, value given) {
    uint32_t count = part_count(&pass->module, given.type);
    for (uint32_t i = 0; i < count; i++) {
        print_words(pass, extract(pass, given, i));
    }
    if (count == 0) {
        call_runtime(pass, "print", 0, &given, 1);
    }
}

// The one other set of extended instructions that the runtime enables is NonSemantic.DebugPrintf.
bool lower_print(lowering *pass, const uint32_t *instruction) {
    const spirv_module *module = &pass->module;
    if (op_of(instruction) != SpvOpExtInst || length_of(instruction) < 6 ||
        op_of_id(module, instruction[5]) != SpvOpString) {
        return false;
    }
    const uint32_t *arguments = &instruction[6];
    shader_print print = {pass->function.line, number_in_string(module, instruction[5]),
                          length_of(instruction) - 6};
    for (uint32_t i = 0; i < print.argument_count; i++) {
        uint32_t type = operand(pass, arguments[i]).type;
        if (i == MAX_PRINT_ARGUMENTS || scalar_kind_of(module, type) == SCALAR_NONE) {
            refuse(pass, "printf takes up to %d numbers, vectors or matrices", MAX_PRINT_ARGUMENTS);
            return true;
        }
        print.kinds[i] = scalar_kind_of(module, type);
        print.sizes[i] = packed_size(module, type);
    }
    if (pass->options->keeps_prints) {
        print_words(pass, uint_constant(pass, (uint32_t)pass->made->prints.count));
        LIST_APPEND(&pass->made->prints, print);
        for (uint32_t i = 0; i < print.argument_count; i++) {
            print_words(pass, operand(pass, arguments[i]));
        }
    }
    return true;
}
