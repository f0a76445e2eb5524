// Texture reads against support/plain_sampler.c, and derivatives.
#include "render/lanes.h"
#include "support/made_images.h"
#include "support/plain_sampler.h"
#include "support/shader_rig.h"
#include "unit/suite.h"

#include <math.h>

#define OFFSET 3, -2, 1
#define OPENING                                                                                    \
    "void main() { const ivec3 offset = ivec3(3, -2, 1);\n"                                        \
    "vec4 p = uintBitsToFloat(given(0)), dx = uintBitsToFloat(given(1));\n"                        \
    "vec4 dy = uintBitsToFloat(given(2)); float level = dx.w, reference = dy.w;\n"                 \
    "ivec4 at = ivec4(floor(p * 4.0)); int mip = int(floor(level));\n"

enum {
    LANES = 1024,
    WILD_LANES = 64, // the last have NaNs and the like. Only the digest holds what they give.
    GRID = 256,      // of the places, on which no subtexel is rounded
};

typedef struct lane_inputs {
    float place[4];
    float per_x[3];
    float level;
    float per_y[3];
    float reference;
} lane_inputs;

typedef enum read_kind {
    BY_SLOPES,
    WITH_BIAS,
    AT_LEVEL,
    GATHER, // of green, unless it compares
    FETCH,
    SIZES, // of a mip, and then the number of mips
    LEVELS,
} read_kind;

typedef struct texture_read {
    const char *type;
    const char *options;
    uint32_t width;
    uint32_t height;
    read_kind kind;
    const char *call; // of the sampler s
} texture_read;

static const texture_read flat_reads[] = {
    {"sampler2D", "", 32, 16, BY_SLOPES, "texture(s, p.xy)"},
    {"sampler2D", ",clamp,srgb", 13, 7, WITH_BIAS, "texture(s, p.xy, level)"},
    {"sampler2D", ",mirror", 5, 12, AT_LEVEL, "textureLodOffset(s, p.xy, level, offset.xy)"},
    {"sampler2D", ",nearest", 12, 9, BY_SLOPES, "textureGrad(s, p.xy, dx.xy, dy.xy)"},
    {"sampler2D", ",nearest,mirror,no_mips", 3, 5, BY_SLOPES,
     "textureProj(s, -2.0 * vec3(p.xy, 1))"},
    {"sampler2D", ",no_mips", 1, 6, AT_LEVEL, "textureProjLod(s, 4.0 * vec4(p.xyz, 1), level)"},
    {"sampler2D", ",anisotropic", 64, 32, BY_SLOPES, "textureOffset(s, p.xy, offset.xy)"},
    {"sampler2DArray", ",clamp", 6, 18, BY_SLOPES, "texture(s, p.xyw)"},
    {"sampler2DShadow", "", 8, 6, BY_SLOPES, "textureProj(s, 2.0 * vec4(p.xy, reference, 1))"},
    {"sampler1D", ",mirror", 20, 1, BY_SLOPES, "textureProj(s, 2.0 * vec2(p.x, 1))"},
    {"sampler1DArrayShadow", ",nearest", 9, 3, AT_LEVEL,
     "textureLod(s, vec3(p.xw, reference), level)"},
    {"usampler2D", ",srgb,anisotropic", 7, 7, BY_SLOPES, "texture(s, p.xy)"},
    {"isampler2DArray", "", 4, 8, GATHER, "textureGather(s, p.xyw, 1)"},
    {"sampler2D", ",clamp", 9, 5, GATHER, "textureGatherOffset(s, p.xy, offset.xy + 0 * mip, 1)"},
    {"sampler2DArrayShadow", "", 5, 10, GATHER, "textureGather(s, p.xyw, reference)"},
    {"sampler2D", ",srgb", 11, 6, FETCH, "texelFetchOffset(s, at.xy, mip, offset.xy)"},
    {"sampler2DArray", "", 8, 24, FETCH, "texelFetch(s, at.xyw, mip)"},
    {"usampler1DArray", "", 6, 4, FETCH, "texelFetch(s, at.xw, mip)"},
    {"sampler2D", "", 21, 4, SIZES, "vec4(textureSize(s, mip), 1, textureQueryLevels(s))"},
    {"sampler1DArray", "", 9, 5, SIZES, "vec4(textureSize(s, mip), 1, textureQueryLevels(s)).xzyw"},
    {"sampler2DArray", "", 16, 32, LEVELS, "vec4(textureQueryLod(s, p.xy), 0, 0)"},
};

static const texture_read solid_reads[] = {
    {"sampler3D", "", 6, 30, BY_SLOPES, "textureOffset(s, p.xyz, offset)"},
    {"sampler3D", ",nearest,clamp", 4, 64, AT_LEVEL, "textureLod(s, p.xyz, level)"},
    {"sampler3D", "", 8, 32, FETCH, "texelFetch(s, at.xyz, mip)"},
    {"sampler3D", "", 4, 40, SIZES, "vec4(textureSize(s, mip), textureQueryLevels(s))"},
    {"samplerCube", "", 12, 72, BY_SLOPES, "texture(s, p.xyz)"},
    {"samplerCubeArray", ",nearest", 8, 96, AT_LEVEL, "textureLod(s, p, level)"},
    {"samplerCubeShadow", "", 4, 24, GATHER, "textureGather(s, p.xyz, reference)"},
    {"samplerCubeArray", "", 4, 72, SIZES, "vec4(textureSize(s, mip), textureQueryLevels(s))"},
    {"samplerCube", "", 16, 96, LEVELS, "vec4(textureQueryLod(s, p.xyz), 0, 0)"},
};

static float on_grid(uint64_t *seed, uint32_t steps) {
    return ((float)seeded_below(seed, 2 * steps) - (float)steps) / GRID;
}

// Its places lie on a plane. Some quads start where two or three faces of a cube meet.
static void make_quad(uint64_t *seed, lane_inputs quad[QUAD_LANES]) {
    lane_inputs first = {.level = 1 + 2 * on_grid(seed, 2 * GRID)};
    first.reference = 0.5F + on_grid(seed, GRID / 2);
    first.place[3] = 1 + 64 * on_grid(seed, 12);
    uint32_t across = 1U << seeded_below(seed, 8);
    uint32_t down = 1U << seeded_below(seed, 8);
    for (int axis = 0; axis < 3; axis++) {
        first.place[axis] = on_grid(seed, 2 * GRID);
        if (seeded_below(seed, 6) == 0) {
            first.place[axis] = copysignf(first.place[0], first.place[axis]);
        }
        first.per_x[axis] = on_grid(seed, across);
        first.per_y[axis] = on_grid(seed, down);
    }
    for (int i = 0; i < QUAD_LANES; i++) {
        quad[i] = first;
        for (int axis = 0; axis < 3; axis++) {
            quad[i].place[axis] +=
                (i & 1 ? first.per_x[axis] : 0) + (i & 2 ? first.per_y[axis] : 0);
        }
    }
}

static void make_inputs(lane_inputs inputs[LANES]) {
    static const float wild[] = {0, -0.0F, 1, -1e-30F, 3e7F, -1e20F, 3e38F, INFINITY, NAN};
    uint64_t seed = 1;
    for (size_t i = 0; i < LANES; i += QUAD_LANES) {
        make_quad(&seed, &inputs[i]);
    }
    for (size_t i = LANES - WILD_LANES; i < LANES; i++) {
        float *const parts[] = {&inputs[i].place[i % 4], &inputs[i].place[0], &inputs[i].per_x[0],
                                &inputs[i].level, &inputs[i].reference};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            uint32_t choice = seeded_below(&seed, 2 * COUNT_OF(wild));
            *parts[part] = choice < COUNT_OF(wild) ? wild[choice] : *parts[part];
        }
    }
}

static plain_lookup lookup_of(const texture_read *read, const lane_inputs *given) {
    static const int offset[] = {OFFSET};
    plain_lookup lookup = {.layer = given->place[3], .reference = given->reference};
    for (int axis = 0; axis < 3; axis++) {
        lookup.place[axis] = given->place[axis];
        lookup.per_pixel[0][axis] = given->per_x[axis];
        lookup.per_pixel[1][axis] = given->per_y[axis];
        lookup.offset[axis] = strstr(read->call, "Offset") ? offset[axis] : 0;
    }
    return lookup;
}

static plain_texel fetched(const plain_sampler *sampler, const plain_lookup *lookup, int mip) {
    int at[] = {0, 0, strstr(sampler->type, "Array") ? (int)floor(4 * lookup->layer) : 0};
    for (int axis = 0; axis < sampler->axes; axis++) {
        at[axis] = (int)floor(4 * lookup->place[axis]) + lookup->offset[axis];
    }
    return plain_fetch(sampler, at, mip);
}

static plain_texel wanted_of(const texture_read *read, const plain_sampler *sampler,
                             const lane_inputs *given) {
    plain_lookup lookup = lookup_of(read, given);
    double last = sampler->mip_count - 1;
    const int *size = sampler->mips[(int)fmin(fmax(given->level, 0), last)].size;
    int layers = size[2] / (strstr(read->type, "Cube") ? 6 : 1);
    double level = plain_level(sampler, &lookup);
    switch (read->kind) {
    case AT_LEVEL:
        return plain_read_level(sampler, &lookup, given->level);
    case GATHER:
        return plain_gather(sampler, &lookup, 1);
    case FETCH:
        return fetched(sampler, &lookup, (int)floorf(given->level));
    case SIZES:
        return (plain_texel){{size[0], size[1], layers, sampler->mip_count}};
    case LEVELS:
        return (plain_texel){{fmin(fmax(level, 0), last), level}};
    default:
        return plain_read(sampler, &lookup, read->kind == WITH_BIAS ? given->level : 0);
    }
}

// Off the grid, each of two axes may be out by half a subtexel.
static double slack_of(const texture_read *read) {
    bool is_off_grid = strstr(read->type, "Cube") || strstr(read->options, "anisotropic");
    return 1e-5 + (is_off_grid && read->kind == BY_SLOPES ? 1.0 / GRID : 0);
}

static void check_read(const texture_read *read, const skink_image *image,
                       const lane_inputs *inputs, const uint32_t *results, size_t stride) {
    plain_sampler sampler = make_plain_sampler(read->type, read->options, image);
    for (size_t i = 0; i < LANES - WILD_LANES; i++, results += stride) {
        plain_texel wanted = wanted_of(read, &sampler, &inputs[i]);
        for (size_t c = 0; c < TEXEL_WORDS; c++) {
            double got = float_of(results[c]);
            if (got != wanted.rgba[c] &&
                !(fabs(got - wanted.rgba[c]) <= slack_of(read) + wanted.slack)) {
                ck_abort_msg("%s%s: part %zu of %s is %.7g, not %.7g, in lane %zu", read->type,
                             read->options, c, read->call, got, wanted.rgba[c], i);
            }
        }
    }
    arena_free(&sampler.memory);
}

static char *write_shader(const texture_read *reads, size_t count) {
    text_draft draft;
    FILE *out = start_text(&draft);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "uniform %s s%zu;\n", reads[i].type, i);
    }
    fputs(OPENING, out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "#define s s%zu\nput(floatBitsToUint(vec4(%s)));\n#undef s\n", i,
                reads[i].call);
    }
    fputs("}\n", out);
    fclose(out);
    return draft.text;
}

// Emulated, a filter is slow to compile, and the digest already holds it on a device that needs
// that.
static void run_reads(const texture_read *reads, size_t count, const char *pinned) {
    shader_rig rig;
    rig_open(&rig);
    arena memory = {0};
    skink_image *images = arena_allocate(&memory, count, sizeof *images);
    for (size_t i = 0; i < count; i++) {
        char *name = arena_adopt(&memory, format_text("s%zu", i));
        images[i] = put_noise(name, reads[i].width, reads[i].height);
        set_uniform(&rig, name, arena_adopt(&memory, format_text("%s%s", name, reads[i].options)));
    }
    lane_inputs inputs[LANES];
    make_inputs(inputs);
    shader_job job = {arena_adopt(&memory, write_shader(reads, count)), LANES, inputs, 3,
                      (uint32_t)count};
    uint32_t *results = arena_adopt(&memory, (extra_seeds() ? run_both_ways : run_job)(&rig, &job));
    for (size_t i = 0; i < count; i++) {
        check_read(&reads[i], &images[i], inputs, &results[i * TEXEL_WORDS], count * TEXEL_WORDS);
        skink_image_free(NULL, &images[i]);
    }
    assert_pinned(results, LANES * count * TEXEL_WORDS, pinned);
    rig_close(&rig);
    arena_free(&memory);
}

START_TEST(flat_images_are_read_as_vulkan_says) {
    run_reads(flat_reads, COUNT_OF(flat_reads), "57681af7cfd6c28d");
}

START_TEST(volumes_and_cubes_are_read_as_vulkan_says) {
    run_reads(solid_reads, COUNT_OF(solid_reads), "149d91815b78417d");
}

// Vulkan lets a coarse derivative be the fine one.
START_TEST(each_derivative_is_the_difference_in_its_own_row_or_column) {
    static const char text[] =
        "#define PUT(across, down, both) put(floatBitsToUint(vec4(across, down, both, 0)));\n"
        "void main() { vec4 p = uintBitsToFloat(given(0));\n"
        "PUT(dFdx(p.x), dFdy(p.x), fwidth(p.x))\n"
        "PUT(dFdxFine(p.xy).y, dFdyFine(p.xy).y, fwidthFine(p.xy).y)\n"
        "PUT(dFdxCoarse(p.xyz).z, dFdyCoarse(p).z, fwidthCoarse(p).z) }\n";
    enum {
        FORMS = 3,
        WORDS = SKINK_WORKGROUP_LANES * TEXEL_WORDS
    };
    shader_rig rig;
    rig_open(&rig);
    float inputs[WORDS];
    uint64_t seed = 1;
    for (size_t i = 0; i < WORDS; i++) {
        inputs[i] = on_grid(&seed, 1000);
    }
    uint32_t *results =
        run_both_ways(&rig, &(shader_job){text, SKINK_WORKGROUP_LANES, inputs, 1, FORMS});
    for (size_t i = 0; i < (size_t)SKINK_WORKGROUP_LANES * FORMS; i++) {
        size_t own = i / FORMS;
        const float *part = &inputs[i % FORMS];
        float across = part[(own | 1) * TEXEL_WORDS] - part[(own & ~1U) * TEXEL_WORDS];
        float down = part[(own | 2) * TEXEL_WORDS] - part[(own & ~2U) * TEXEL_WORDS];
        ck_assert_uint_eq(results[i * TEXEL_WORDS], bits_of(across));
        ck_assert_uint_eq(results[i * TEXEL_WORDS + 1], bits_of(down));
        ck_assert_uint_eq(results[i * TEXEL_WORDS + 2], bits_of(fabsf(across) + fabsf(down)));
    }
    free(results);
    rig_close(&rig);
}

TEST_SUITE(flat_images_are_read_as_vulkan_says, volumes_and_cubes_are_read_as_vulkan_says,
           each_derivative_is_the_difference_in_its_own_row_or_column)
