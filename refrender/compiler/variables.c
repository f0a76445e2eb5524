// Types, constants and global variables. A variable is declared when the code first reaches it.
#include "compiler/lowering.h"
#include "support/text.h"

#include <string.h>

// The runtime is compiled as a fragment shader, and so declares these as plain inputs.
static const struct {
    const char *name;
    SpvBuiltIn built_in;
} compute_inputs[] = {
    {RUNTIME_PREFIX "workgroup", SpvBuiltInWorkgroupId},
    {RUNTIME_PREFIX "subgroup", SpvBuiltInSubgroupId},
    {RUNTIME_PREFIX "subgroup_size", SpvBuiltInSubgroupSize},
    {RUNTIME_PREFIX "subgroup_lane", SpvBuiltInSubgroupLocalInvocationId},
};

// The OpTypeImage in an image, a sampler or an array of them. NULL for any other type.
static const uint32_t *image_in(const spirv_module *module, uint32_t type) {
    SpvOp op = op_of_id(module, type);
    if (op == SpvOpTypeSampledImage || op == SpvOpTypeArray) {
        return image_in(module, part_type(module, type, 0));
    }
    return op == SpvOpTypeImage ? module->definitions[type] : NULL;
}

static bool is_texel_buffer(const spirv_module *module, uint32_t type) {
    const uint32_t *image = image_in(module, type);
    return image && image[3] == SpvDimBuffer;
}

static bool names_unsupported(const lowering *pass, const uint32_t *instruction, uint32_t first,
                              uint32_t end) {
    bool does = false;
    for (uint32_t i = first; i < end; i++) {
        does |= pass->ids[instruction[i]].is_unsupported;
    }
    return does;
}

static bool is_unsupported(const lowering *pass, const uint32_t *at) {
    switch (op_of(at)) {
    case SpvOpTypeVoid:
    case SpvOpTypeBool:
        return false;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return at[2] != 32;
    case SpvOpTypeImage: // multisampled, for storage, or addressed in texels
        return at[6] || at[7] != 1 || at[3] == SpvDimRect || pass->ids[at[2]].is_unsupported;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return names_unsupported(pass, at, 2, 3);
    case SpvOpTypeSampledImage:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
    case SpvOpTypeStruct:
    case SpvOpTypeFunction:
        return names_unsupported(pass, at, 2, length_of(at));
    case SpvOpTypePointer:
        return at[2] == SpvStorageClassAtomicCounter || at[2] > SpvStorageClassStorageBuffer ||
               names_unsupported(pass, at, 3, 4);
    default:
        return !(is_constant(&pass->module, result_of(at)) || op_of(at) == SpvOpVariable ||
                 op_of(at) == SpvOpUndef) ||
               names_unsupported(pass, at, 1, 2);
    }
}

// The runtime's own inputs are integers, and a user's are floats.
static SpvStorageClass lowered_storage(const spirv_module *module, const uint32_t *pointer) {
    bool is_private =
        pointer[2] == SpvStorageClassOutput ||
        (pointer[2] == SpvStorageClassInput && scalar_kind_of(module, pointer[3]) != SCALAR_UINT) ||
        (pointer[2] == SpvStorageClassUniformConstant && !is_texel_buffer(module, pointer[3]));
    return is_private ? SpvStorageClassPrivate : (SpvStorageClass)pointer[2];
}

static void note_plain_type(lowering *pass, uint32_t type) {
    const spirv_module *module = &pass->module;
    SpvOp op = op_of_id(module, type);
    if (op >= SpvOpTypeBool && op <= SpvOpTypeVector) {
        pass->types[scalar_kind_of(module, type)][packed_size(module, type)] = type;
    }
}

// An image becomes a struct round its handle. Unlike a uint, that may be declared any number of
// times, so each type keeps its id.
static void copy_global(lowering *pass, const uint32_t *at) {
    const spirv_module *module = &pass->module;
    SpvOp op = op_of(at);
    if ((op == SpvOpTypeImage || op == SpvOpTypeSampledImage) && !is_texel_buffer(module, at[1])) {
        append_instruction(&pass->globals, SpvOpTypeStruct,
                           WORDS(at[1], pass->types[SCALAR_UINT][1]));
    } else if (op == SpvOpTypePointer) {
        append_instruction(&pass->globals, op, WORDS(at[1], lowered_storage(module, at), at[3]));
    } else if (op == SpvOpConstant && scalar_kind_of(module, at[1]) == SCALAR_FLOAT) {
        append_instruction(&pass->globals, op, WORDS(at[1], at[2], flushed_float_bits(at[3])));
    } else if (op == SpvOpUndef) {
        append_instruction(&pass->globals, SpvOpConstantNull, WORDS(at[1], at[2]));
    } else if (op != SpvOpVariable) {
        copy_instruction(&pass->globals, at);
    }
}

static bool describes_layout(const lowering *pass, const uint32_t *at) {
    bool is_of_type = (op_of(at) == SpvOpDecorate &&
                       (at[2] == SpvDecorationBlock || at[2] == SpvDecorationArrayStride)) ||
                      (op_of(at) == SpvOpMemberDecorate && at[3] == SpvDecorationOffset);
    return is_of_type && !pass->ids[at[1]].is_unsupported;
}

void copy_types_and_constants(lowering *pass) {
    const spirv_module *module = &pass->module;
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        uint32_t id = result_of(at);
        if (op_of(at) == SpvOpTypeForwardPointer) {
            pass->ids[at[1]].is_unsupported = true;
        }
        if (id && op_of(at) != SpvOpString && op_of(at) != SpvOpExtInstImport) {
            pass->ids[id].is_unsupported = is_unsupported(pass, at);
            if (!pass->ids[id].is_unsupported) {
                note_plain_type(pass, id);
                copy_global(pass, at);
            }
            bool is_workgroup = strcmp(module->names[id], compute_inputs[0].name) == 0;
            pass->workgroup = is_workgroup ? id : pass->workgroup;
        }
    }
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (describes_layout(pass, at)) {
            copy_instruction(&pass->decorations, at);
        }
    }
}

static void declare_private(lowering *pass, const uint32_t *variable, uint32_t initial) {
    append_instruction(&pass->globals, SpvOpVariable,
                       WORDS(variable[1], variable[2], SpvStorageClassPrivate, initial));
}

// A buffer holds words, so that each float passes through the runtime on its way in or out.
static void declare_buffer(lowering *pass, const uint32_t *variable, bool is_storage) {
    const spirv_module *module = &pass->module;
    uint32_t type = pointee_of(module, variable[2]);
    uint32_t binding = SKINK_BINDING_COUNT;
    find_decoration(module, variable[2], SpvDecorationBinding, &binding);
    bool fits = is_storage
                    ? binding > SKINK_BINDING_UNIFORMS && binding < SKINK_FIRST_TEXEL_BINDING &&
                          !holds_floats(module, type)
                    : binding >= SKINK_FIRST_TEXEL_BINDING && binding < SKINK_BINDING_COUNT &&
                          scalar_kind_of(module, image_in(module, type)[2]) == SCALAR_UINT;
    if (!fits || op_of_id(module, type) == SpvOpTypeArray || pass->made->bindings >> binding & 1) {
        refuse(pass, "Skink supplies no such buffer: give a shader its data as uniforms or images");
        return;
    }
    pass->made->bindings |= 1U << binding;
    copy_instruction(&pass->globals, variable);
    append_instruction(&pass->decorations, SpvOpDecorate,
                       WORDS(variable[2], SpvDecorationDescriptorSet, 0));
    append_instruction(&pass->decorations, SpvOpDecorate,
                       WORDS(variable[2], SpvDecorationBinding, binding));
}

static bool has_mode(const spirv_module *module, SpvExecutionMode mode) {
    bool has = false;
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        has |= op_of(at) == SpvOpExecutionMode && at[2] == (uint32_t)mode;
    }
    return has;
}

// The function of the pass that gives an input its value. 0 if there is none.
static uint32_t source_of_input(const lowering *pass, uint32_t id) {
    uint32_t built_in = SpvBuiltInMax;
    find_decoration(&pass->module, id, SpvDecorationBuiltIn, &built_in);
    uint32_t source = built_in == SpvBuiltInFragCoord ? find_runtime(pass, "frag_coord", NULL, 0)
                      : built_in == SpvBuiltInMax     ? find_runtime(pass, "frame_uv", NULL, 0)
                                                      : 0;
    return source && type_of(&pass->module, source) == pointee_of(&pass->module, id) ? source : 0;
}

static void declare_input(lowering *pass, const uint32_t *variable) {
    const char *name = pass->module.names[variable[2]];
    for (size_t i = 0; i < COUNT_OF(compute_inputs); i++) {
        if (strcmp(name, compute_inputs[i].name) == 0) {
            copy_instruction(&pass->globals, variable);
            append_instruction(
                &pass->decorations, SpvOpDecorate,
                WORDS(variable[2], SpvDecorationBuiltIn, compute_inputs[i].built_in));
            LIST_APPEND(&pass->interface, variable[2]);
            return;
        }
    }
    if (!source_of_input(pass, variable[2])) {
        refuse(pass, "Skink supplies no input '%s' here",
               *name ? name : pass->module.names[pointee_of(&pass->module, variable[2])]);
    } else if (has_mode(&pass->module, SpvExecutionModePixelCenterInteger)) {
        refuse(pass, "Skink has no pixel_center_integer: take floor(gl_FragCoord.xy)");
    }
}

static bool is_reached_as(const lowering *pass, const uint32_t *at, SpvStorageClass storage) {
    return op_of(at) == SpvOpVariable && at[3] == (uint32_t)storage && pass->ids[at[2]].is_written;
}

static void check_output(lowering *pass, const uint32_t *variable) {
    value colour = {0, pointee_of(&pass->module, variable[2])};
    size_t others = 0;
    FOR_EACH_INSTRUCTION (at, pass->module.start, pass->module.functions) {
        others += is_reached_as(pass, at, SpvStorageClassOutput);
    }
    if (others > 0 || !find_runtime(pass, "output", &colour, 1)) {
        refuse(pass,
               "nothing takes the output '%s': a post pass has one vec3 or vec4, and a material "
               "has varyings",
               pass->module.names[variable[2]]);
    }
}

void reach_variable(lowering *pass, uint32_t id) {
    const spirv_module *module = &pass->module;
    const uint32_t *variable = module->definitions[id];
    uint32_t type = pointee_of(module, id);
    if (pass->ids[id].is_reached) {
        return;
    }
    pass->ids[id].is_reached = true;
    if (variable[3] == SpvStorageClassStorageBuffer || is_texel_buffer(module, type)) {
        declare_buffer(pass, variable, variable[3] == SpvStorageClassStorageBuffer);
    } else if (image_in(module, type)) {
        declare_private(pass, variable, place_samplers(pass, type, module->names[id]));
    } else if (variable[3] == SpvStorageClassUniformConstant ||
               variable[3] == SpvStorageClassUniform) {
        place_uniform(pass, id);
    } else {
        if (variable[3] == SpvStorageClassInput) {
            declare_input(pass, variable);
        } else if (variable[3] == SpvStorageClassOutput) {
            check_output(pass, variable);
        }
        if (lowered_storage(module, module->definitions[variable[1]]) == SpvStorageClassPrivate) {
            declare_private(pass, variable, null_constant(pass, type).id);
            pass->ids[id].is_written = true;
        }
    }
}

static uint32_t find_main(const spirv_module *module) {
    const uint32_t *at = module->start;
    while (op_of(at) != SpvOpEntryPoint) {
        at += length_of(at);
    }
    return at[2];
}

// The runtime's own hold no floats, and have been set by now.
static void start_globals(lowering *pass) {
    const spirv_module *module = &pass->module;
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (!pass->has_failed && op_of(at) == SpvOpVariable && pass->ids[at[2]].is_written &&
            !starts_with(module->names[at[2]], RUNTIME_PREFIX)) {
            value given = at[3] == SpvStorageClassInput
                              ? call_by_id(pass, source_of_input(pass, at[2]), NULL, 0)
                              : initial_value(pass, at);
            append_instruction(&pass->function.code, SpvOpStore, WORDS(at[2], given.id));
        }
    }
}

// Calls main(). Round a user's own, it also fills the inputs and hands over the output.
void run_stage(lowering *pass) {
    const spirv_module *module = &pass->module;
    uint32_t main = find_main(module);
    pass->function.line = pass->ids[main].line;
    reach_function(pass, main);
    if (find_runtime(pass, "begin", NULL, 0)) {
        call_runtime(pass, "begin", 0, NULL, 0);
    }
    start_globals(pass);
    call_by_id(pass, main, NULL, 0);
    bool lacks_output = find_runtime(pass, "output", &(value){0, pass->types[SCALAR_FLOAT][4]}, 1);
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (is_reached_as(pass, at, SpvStorageClassOutput)) {
            value colour = emit(pass, SpvOpLoad, pointee_of(module, at[2]), WORDS(at[2]));
            call_runtime(pass, "output", 0, &colour, 1);
            lacks_output = false;
        }
    }
    if (lacks_output) {
        refuse(pass, "main() writes no output: declare one, as in 'out vec4 colour;'");
    }
}
