#include "gpu/shader_inputs.h"

#include "gpu/bindings.h"

#include <spirv/unified1/spirv.h>

#define FOR_EACH_INSTRUCTION(at, module)                                                           \
    for (const uint32_t *(at) = (module)->items + SPIRV_HEADER_WORDS;                              \
         (at) < (module)->items + (module)->count; (at) += *(at) >> SpvWordCountShift)

// The instruction of that kind with `id` in its word `place`, or NULL.
static const uint32_t *find(const spirv *module, SpvOp op, size_t place, uint32_t id) {
    FOR_EACH_INSTRUCTION (at, module) {
        if ((*at & SpvOpCodeMask) == op && at[place] == id) {
            return at;
        }
    }
    return NULL;
}

static bool is_declared_as(const spirv *module, uint32_t id, VkDescriptorType supplied) {
    const uint32_t *variable = find(module, SpvOpVariable, 2, id);
    const uint32_t *pointer = variable ? find(module, SpvOpTypePointer, 1, variable[1]) : NULL;
    if (!pointer) {
        return false;
    }
    if (supplied == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) {
        const uint32_t *image = find(module, SpvOpTypeImage, 1, pointer[3]);
        return image && image[3] == SpvDimBuffer && image[7] == 1; // sampled, not stored to
    }
    return find(module, SpvOpTypeStruct, 1, pointer[3]) &&
           pointer[2] == (supplied == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                              ? SpvStorageClassUniform
                              : SpvStorageClassStorageBuffer);
}

bool check_shader_inputs(const spirv *module, failure *why) {
    FOR_EACH_INSTRUCTION (at, module) {
        if ((*at & SpvOpCodeMask) != SpvOpDecorate) {
            continue;
        }
        if (at[2] == SpvDecorationDescriptorSet && at[3] != 0) {
            return FAIL(why, "skink supplies no descriptor set %u", at[3]);
        }
        if (at[2] == SpvDecorationBinding &&
            !(at[3] < BINDING_COUNT && is_declared_as(module, at[1], binding_type(at[3])))) {
            return FAIL(why, "skink supplies no such resource at binding %u; see interface.h",
                        at[3]);
        }
    }
    return true;
}
