// Uniforms become words of one buffer, and samplers become numbers that the runtime understands.
#include "compiler/lowering.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// The engine fills these whole, from structs of its own.
static bool is_engines(const char *name) {
    return strcmp(name, "shot") == 0 || strcmp(name, "pass") == 0;
}

// As its user wrote it.
static const char *given_name(const lowering *pass, const char *name) {
    bool has_prefix = pass->options->source->is_translated && starts_with(name, OWN_PREFIX);
    return name + (has_prefix ? strlen(OWN_PREFIX) : 0);
}

static uint32_t *flatten_constant(const spirv_module *module, uint32_t id, uint32_t *words) {
    const uint32_t *constant = module->definitions[id];
    if (op_of(constant) != SpvOpConstantComposite) {
        bool is_float = scalar_kind_of(module, constant[1]) == SCALAR_FLOAT;
        uint32_t bits = constant_bits(module, id);
        *words = is_float ? flushed_float_bits(bits) : bits;
        return words + 1;
    }
    for (uint32_t i = 3; i < length_of(constant); i++) {
        words = flatten_constant(module, constant[i], words);
    }
    return words;
}

static const char *name_of_part(lowering *pass, const char *name, uint32_t type, uint32_t index) {
    char *text =
        op_of_id(&pass->module, type) == SpvOpTypeStruct
            ? format_text("%s%s%s", name, *name ? "." : "", member_name(&pass->module, type, index))
            : format_text("%s[%u]", name, index);
    return arena_adopt(&pass->made->memory, text);
}

static void list_uniform(lowering *pass, uint32_t type, shader_uniform whole) {
    const spirv_module *module = &pass->module;
    whole.kind = scalar_kind_of(module, type);
    whole.size = packed_size(module, type);
    if (whole.kind != SCALAR_NONE || is_engines(whole.name)) {
        LIST_APPEND(&pass->made->uniforms, whole);
        return;
    }
    if (part_count(module, type) == 0) {
        refuse(pass, "'%s' is a sampler in a struct: declare it on its own", whole.name);
    }
    for (uint32_t i = 0; i < part_count(module, type); i++) {
        uint32_t offset = packed_offset(module, type, i);
        list_uniform(pass, part_type(module, type, i),
                     (shader_uniform){name_of_part(pass, whole.name, type, i),
                                      .offset = whole.offset + offset,
                                      .initial = whole.initial ? whole.initial + offset : NULL,
                                      .line = whole.line});
    }
}

void place_uniform(lowering *pass, uint32_t variable) {
    const spirv_module *module = &pass->module;
    const uint32_t *definition = module->definitions[variable];
    uint32_t type = pointee_of(module, variable);
    uint32_t size = packed_size(module, type);
    const char *name = arena_adopt(&pass->made->memory,
                                   format_text("%s", given_name(pass, module->names[variable])));
    pass->ids[variable].is_uniform = true;
    pass->ids[variable].offset = pass->uniform_words;
    if (size > SKINK_UNIFORM_WORDS - pass->uniform_words) {
        refuse(pass, "with '%s', the uniforms pass the limit of %d numbers", name,
               SKINK_UNIFORM_WORDS);
        return;
    }
    uint32_t *initial = NULL;
    if (length_of(definition) > 4) {
        initial = arena_allocate(&pass->made->memory, size, sizeof *initial);
        flatten_constant(module, definition[4], initial);
    }
    list_uniform(pass, type,
                 (shader_uniform){name, .offset = pass->uniform_words, .initial = initial,
                                  .line = pass->function.line});
    pass->uniform_words += size;
}

// A user's variable may have the name too, but not be stored, read at one index and left at that.
static bool is_copy_to_index(const spirv_module *module, const uint32_t *store) {
    if (op_of(store) != SpvOpStore || strcmp(module->names[store[1]], "indexable") != 0) {
        return false;
    }
    const uint32_t *chain = store + length_of(store);
    size_t uses = 0;
    for (const uint32_t *at = module->definitions[store[1]]; op_of(at) != SpvOpFunctionEnd;
         at += length_of(at)) {
        for (uint32_t i = 1; i < length_of(at); i++) {
            uses += at[i] == store[1] && op_of(at) != SpvOpLine && !is_literal(at, i);
        }
    }
    return uses == 3 && op_of(chain) == SpvOpAccessChain && chain[3] == store[1] &&
           op_of(chain + length_of(chain)) == SpvOpLoad;
}

// To index a constant array, glslang copies it into a variable called "indexable". On lavapipe that
// copy costs more than all the rest of a material, so the array joins the uniforms, as far as they
// have room.
bool place_table(lowering *pass, const uint32_t *store) {
    const spirv_module *module = &pass->module;
    if (!is_copy_to_index(module, store) || !is_constant(module, store[2])) {
        return false;
    }
    uint32_t constant = store[2];
    id_state *table = &pass->ids[constant];
    uint32_t size = packed_size(module, type_of(module, constant));
    if (!table->is_uniform && !table->is_unsupported &&
        size <=
            MIN(MOST_TABLE_WORDS - pass->table_words, SKINK_UNIFORM_WORDS - pass->uniform_words)) {
        uint32_t *words = arena_allocate(&pass->made->memory, size, sizeof *words);
        flatten_constant(module, constant, words);
        *table = (id_state){.is_uniform = true, .offset = pass->uniform_words};
        LIST_APPEND(&pass->made->uniforms,
                    (shader_uniform){NULL, SCALAR_NONE, table->offset, size, words});
        pass->table_words += size;
        pass->uniform_words += size;
    }
    pass->ids[store[1]] = *table;
    return table->is_uniform;
}

static void declare_uniform_buffer(lowering *pass) {
    uint32_t word = pass->types[SCALAR_UINT][1];
    uint32_t array =
        add_type(pass, SpvOpTypeArray, WORDS(word, uint_constant(pass, SKINK_UNIFORM_WORDS).id));
    uint32_t block = add_type(pass, SpvOpTypeStruct, WORDS(array));
    uint32_t pointer = add_type(pass, SpvOpTypePointer, WORDS(SpvStorageClassUniform, block));
    uint32_t buffer = add_global(pass, SpvOpVariable, pointer, WORDS(SpvStorageClassUniform)).id;
    spirv_words *marks = &pass->decorations;
    append_instruction(marks, SpvOpDecorate, WORDS(array, SpvDecorationArrayStride, sizeof word));
    append_instruction(marks, SpvOpMemberDecorate, WORDS(block, 0, SpvDecorationOffset, 0));
    append_instruction(marks, SpvOpDecorate, WORDS(block, SpvDecorationBlock));
    append_instruction(marks, SpvOpDecorate, WORDS(buffer, SpvDecorationDescriptorSet, 0));
    append_instruction(marks, SpvOpDecorate,
                       WORDS(buffer, SpvDecorationBinding, SKINK_BINDING_UNIFORMS));
    pass->uniform_buffer = buffer;
    pass->uniform_word_pointer =
        add_type(pass, SpvOpTypePointer, WORDS(SpvStorageClassUniform, word));
    pass->made->bindings |= 1U << SKINK_BINDING_UNIFORMS;
}

static value load_scalar(lowering *pass, uint32_t type, uint32_t offset, uint32_t moving_offset) {
    if (!pass->uniform_buffer) {
        declare_uniform_buffer(pass);
    }
    value zero = uint_constant(pass, 0);
    value index = uint_constant(pass, offset);
    if (moving_offset) {
        index = emit(pass, SpvOpIAdd, index.type, WORDS(index.id, moving_offset));
    }
    value pointer = emit(pass, SpvOpAccessChain, pass->uniform_word_pointer,
                         WORDS(pass->uniform_buffer, zero.id, index.id));
    value word = emit(pass, SpvOpLoad, index.type, WORDS(pointer.id));
    if (op_of_id(&pass->module, type) == SpvOpTypeBool) {
        return emit(pass, SpvOpINotEqual, type, WORDS(word.id, zero.id));
    }
    return type == word.type ? word : emit(pass, SpvOpBitcast, type, WORDS(word.id));
}

value load_uniform(lowering *pass, uint32_t type, uint32_t offset, uint32_t moving_offset) {
    const spirv_module *module = &pass->module;
    uint32_t count = pass->has_failed ? 0 : part_count(module, type);
    if (count == 0) {
        return load_scalar(pass, type, offset, moving_offset);
    }
    value *parts = allocate(count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = load_uniform(pass, part_type(module, type, i),
                                offset + packed_offset(module, type, i), moving_offset);
    }
    value whole = construct(pass, type, parts, count);
    free(parts);
    return whole;
}

static uint32_t shape_of(const uint32_t *image) {
    uint32_t shape = image[3] == SpvDim1D     ? SKINK_SAMPLER_1D
                     : image[3] == SpvDim3D   ? SKINK_SAMPLER_3D
                     : image[3] == SpvDimCube ? SKINK_SAMPLER_CUBE
                                              : 0;
    return shape | (image[4] == 1 ? SKINK_SAMPLER_COMPARES : 0) |
           (image[5] ? SKINK_SAMPLER_ARRAY : 0);
}

// Integers are no colours, and have no mean.
static uint32_t chosen_state(const exact_options *options, const char *name, scalar_kind kind) {
    uint32_t state = options->sampler_state ? options->sampler_state(options->context, name) : 0;
    uint32_t wrap = state & (SKINK_SAMPLER_CLAMP | SKINK_SAMPLER_MIRROR);
    return kind == SCALAR_FLOAT ? state : wrap | SKINK_SAMPLER_NEAREST | SKINK_SAMPLER_NO_MIPS;
}

static uint32_t place_sampler(lowering *pass, uint32_t type, const char *prefixed) {
    const char *name = given_name(pass, prefixed);
    const uint32_t *image = pass->module.definitions[part_type(&pass->module, type, 0)];
    uint32_t number = (uint32_t)pass->made->samplers.count;
    if (number == SKINK_SAMPLER_SLOTS) {
        refuse(pass, "with '%s', the shader passes the limit of %d samplers", name,
               SKINK_SAMPLER_SLOTS);
    }
    scalar_kind kind = scalar_kind_of(&pass->module, image[2]);
    uint32_t state = shape_of(image) | chosen_state(pass->options, name, kind);
    LIST_APPEND(&pass->made->samplers,
                (shader_sampler){arena_adopt(&pass->made->memory, format_text("%s", name)), state,
                                 kind, pass->function.line});
    value handle = uint_constant(pass, number << SKINK_SAMPLER_NUMBER_SHIFT | state);
    return add_global(pass, SpvOpConstantComposite, type, WORDS(handle.id)).id;
}

// The constant that a sampler, or an array of them, becomes.
uint32_t place_samplers(lowering *pass, uint32_t type, const char *name) {
    if (op_of_id(&pass->module, type) != SpvOpTypeArray) {
        return place_sampler(pass, type, name);
    }
    spirv_words elements = {0};
    for (uint32_t i = 0; i < part_count(&pass->module, type) && !pass->has_failed; i++) {
        uint32_t element = place_samplers(pass, part_type(&pass->module, type, i),
                                          name_of_part(pass, name, type, i));
        LIST_APPEND(&elements, element);
    }
    value whole = add_global(pass, SpvOpConstantComposite, type, elements.items, elements.count);
    free(elements.items);
    return whole.id;
}
