// Texture reads and derivatives, which become calls of runtime/sampling.glsl and invocation.glsl.
#include "compiler/lowering.h"

// An instruction's image operands. Those that it lacks are zero.
typedef struct image_read {
    value handle;
    value coordinates; // four, with any layer in the last
    value reference;
    value level; // or the bias
    value per_x;
    value per_y;
    value offset;
} image_read;

static const uint32_t *image_type_of(const spirv_module *module, uint32_t type) {
    bool is_sampled = op_of_id(module, type) == SpvOpTypeSampledImage;
    return module->definitions[is_sampled ? part_type(module, type, 0) : type];
}

static uint32_t axis_count(const uint32_t *image) {
    return image[3] == SpvDim1D ? 1 : image[3] == SpvDim2D ? 2 : 3;
}

static value component(lowering *pass, value given, uint32_t index) {
    return part_count(&pass->module, given.type) > 0 ? extract(pass, given, index) : given;
}

// A vector of `size` that starts with the first `kept` components, and goes on with zeros.
static value widened(lowering *pass, value given, uint32_t kept, uint32_t size) {
    scalar_kind kind = scalar_kind_of(&pass->module, given.type);
    value parts[MAX_VECTOR_SIZE];
    for (uint32_t i = 0; i < size; i++) {
        parts[i] = i < kept ? component(pass, given, i) : zero_of(pass, pass->types[kind][1]);
    }
    return construct(pass, pass->types[kind][size], parts, size);
}

static value handle_of(lowering *pass, uint32_t image) {
    return emit(pass, SpvOpCompositeExtract, pass->types[SCALAR_UINT][1], WORDS(image, 0));
}

static void read_coordinates(lowering *pass, const uint32_t *instruction, const uint32_t *image,
                             image_read *read) {
    SpvOp op = op_of(instruction);
    value given = hidden_operand(pass, instruction[4]);
    uint32_t axes = axis_count(image);
    value whole = widened(pass, given, axes, MAX_VECTOR_SIZE);
    if (op >= SpvOpImageSampleProjImplicitLod && op <= SpvOpImageSampleProjDrefExplicitLod) {
        value w = component(pass, given, axes);
        whole = float_operation(pass, SpvOpFDiv, whole, splat_to(pass, whole.type, w));
        read->reference = float_operation(pass, SpvOpFDiv, read->reference, w);
    } else if (image[5] && op != SpvOpImageQueryLod) {
        whole = emit(pass, SpvOpCompositeInsert, whole.type,
                     WORDS(component(pass, given, axes).id, whole.id, MAX_VECTOR_SIZE - 1));
    }
    read->coordinates = whole;
}

static void read_options(lowering *pass, const uint32_t *at, uint32_t axes, image_read *read) {
    uint32_t mask = *at++;
    if (mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask)) {
        read->level = hidden_operand(pass, *at++);
    }
    if (mask & SpvImageOperandsGradMask) {
        read->per_x = widened(pass, hidden_operand(pass, *at++), axes, 3);
        read->per_y = widened(pass, hidden_operand(pass, *at++), axes, 3);
    }
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask)) {
        read->offset = widened(pass, operand(pass, *at), axes, 3);
    }
    if (mask >= SpvImageOperandsConstOffsetsMask) {
        refuse(pass, "this way to read a texture has no exact form: give each read one offset");
    }
}

static image_read read_operands(lowering *pass, const uint32_t *instruction) {
    SpvOp op = op_of(instruction);
    const uint32_t *image = image_type_of(&pass->module, type_of(&pass->module, instruction[3]));
    value zero = zero_of(pass, pass->types[SCALAR_FLOAT][1]);
    image_read read = {handle_of(pass, instruction[3]), .level = zero,
                       .reference = has_reference(op) ? hidden_operand(pass, instruction[5]) : zero,
                       .offset = null_constant(pass, pass->types[SCALAR_INT][3])};
    read_coordinates(pass, instruction, image, &read);
    uint32_t options = image_operands_word(op);
    if (options && options < length_of(instruction)) {
        read_options(pass, &instruction[options], axis_count(image), &read);
    }
    return read;
}

static value derivative(lowering *pass, const char *name, value given) {
    pass->made->takes_derivatives |= pass->options->has_quads;
    if (pass->options->has_quads) {
        return call_runtime(pass, name, given.type, &given, 1);
    }
    return zero_of(pass, given.type);
}

static void take_gradients(lowering *pass, image_read *read) {
    value place = widened(pass, read->coordinates, 3, 3);
    read->per_x = derivative(pass, "dFdx", place);
    read->per_y = derivative(pass, "dFdy", place);
}

static value sample(lowering *pass, const uint32_t *instruction) {
    image_read read = read_operands(pass, instruction);
    bool is_implicit = (op_of(instruction) - SpvOpImageSampleImplicitLod) % 2 == 0;
    if (is_implicit) {
        take_gradients(pass, &read);
    }
    if (!read.per_x.id) {
        return call_runtime(
            pass, "texture_lod", 0,
            VALUES(read.handle, read.coordinates, read.offset, read.reference, read.level));
    }
    return call_runtime(pass, "texture_grad", 0,
                        VALUES(read.handle, read.coordinates, read.offset, read.reference,
                               read.level, read.per_x, read.per_y));
}

// The runtime gives four floats, whatever the sampler's type.
static value as_result(lowering *pass, uint32_t type, value texel) {
    scalar_kind kind = scalar_kind_of(&pass->module, type);
    if (kind != SCALAR_FLOAT) {
        return call_runtime(pass, kind == SCALAR_INT ? "to_int" : "to_uint", type, &texel, 1);
    }
    return type == texel.type ? texel : extract(pass, texel, 0);
}

static value fetch_from_buffer(lowering *pass, const uint32_t *instruction) {
    value texel = emit(pass, SpvOpImageFetch, instruction[1], &instruction[3], 2);
    if (pass->options->native.fetches_zeros) {
        return texel;
    }
    value size = emit(pass, SpvOpImageQuerySize, pass->types[SCALAR_INT][1], &instruction[3], 1);
    return call_runtime(pass, "bound_fetch", 0, VALUES(texel, operand(pass, instruction[4]), size));
}

static value size_of_image(lowering *pass, const uint32_t *instruction, const uint32_t *image) {
    value size =
        call_runtime(pass, "texture_size", 0,
                     VALUES(handle_of(pass, instruction[3]), operand(pass, instruction[4])));
    uint32_t count = packed_size(&pass->module, instruction[1]);
    value parts[MAX_VECTOR_SIZE];
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = extract(pass, size, image[5] && i == count - 1 ? MAX_VECTOR_SIZE - 1 : i);
    }
    return count == 1 ? parts[0] : construct(pass, instruction[1], parts, count);
}

static value read_image(lowering *pass, const uint32_t *instruction, const uint32_t *image) {
    SpvOp op = op_of(instruction);
    if (op <= SpvOpImageSampleProjDrefExplicitLod) {
        return as_result(pass, instruction[1], sample(pass, instruction));
    }
    if (op == SpvOpImage) {
        return construct(pass, instruction[1], VALUES(handle_of(pass, instruction[3])));
    }
    if (op == SpvOpImageQuerySizeLod) {
        return size_of_image(pass, instruction, image);
    }
    if (op == SpvOpImageQueryLevels) {
        return call_runtime(pass, "texture_levels", 0, VALUES(handle_of(pass, instruction[3])));
    }
    image_read read = read_operands(pass, instruction);
    if (op == SpvOpImageQueryLod) {
        take_gradients(pass, &read);
        return call_runtime(pass, "texture_query_lod", 0,
                            VALUES(read.handle, read.coordinates, read.per_x, read.per_y));
    }
    if (op == SpvOpImageFetch) {
        return as_result(
            pass, instruction[1],
            call_runtime(pass, "texel_fetch", 0,
                         VALUES(read.handle, read.coordinates, read.offset, read.level)));
    }
    value channel = op == SpvOpImageGather ? operand(pass, instruction[5])
                                           : null_constant(pass, pass->types[SCALAR_INT][1]);
    return as_result(
        pass, instruction[1],
        call_runtime(pass, "texture_gather", 0,
                     VALUES(read.handle, read.coordinates, read.offset, read.reference, channel)));
}

static bool reads_image(SpvOp op) {
    return (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageDrefGather) || op == SpvOpImage ||
           (op >= SpvOpImageQuerySizeLod && op <= SpvOpImageQueryLevels);
}

bool lower_image(lowering *pass, const uint32_t *instruction) {
    SpvOp op = op_of(instruction);
    if (op >= SpvOpDPdx && op <= SpvOpFwidthCoarse) {
        static const char *const names[] = {"dFdx", "dFdy", "fwidth"};
        const char *name = names[(op - SpvOpDPdx) % COUNT_OF(names)];
        define(pass, instruction, derivative(pass, name, hidden_operand(pass, instruction[3])));
        return true;
    }
    if (!reads_image(op)) {
        return false;
    }
    const uint32_t *image = image_type_of(&pass->module, type_of(&pass->module, instruction[3]));
    if (image[3] != SpvDimBuffer) {
        define(pass, instruction, read_image(pass, instruction, image));
    } else if (op == SpvOpImageFetch) {
        define(pass, instruction, fetch_from_buffer(pass, instruction));
    } else {
        copy_instruction(&pass->function.code, instruction);
    }
    return true;
}
