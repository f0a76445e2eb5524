// Each of the path tracer's samplers against its own density, by Pearson's chi-square test. The
// uniform numbers are independent ones, since the test assumes that.
#include "scene/light_tree.h"
#include "scene/shader_types.h"
#include "support/made_images.h"
#include "support/shader_rig.h"
#include "unit/suite.h"

#include <skink/maths.h>

enum {
    HEIGHTS = 16, // the sphere's bins, which have equal areas
    BEARINGS = 32,
    BINS = HEIGHTS * BEARINGS,
    STEPS = 24, // a side of a bin, for the density's integral
    LANES = BINS * STEPS * STEPS,
    LEAST_EXPECTED = 5, // bins with fewer are pooled
    LIGHTS = 60,
    FLOAT_STEPS = 1 << 24,
};

#define MOST_DEVIATIONS 4.0 // a right sampler goes past this once in 30,000 seeds
#define LENGTH_ERROR 1e-3
#define DENSITY_SUM_ERROR 2e-3

// A sampler defines pick() and density_of(). Its case comes in `a` and `b`.
#define SAMPLER(text)                                                                              \
    "#include \"material.glsl\"\n#include \"lighting.glsl\"\n"                                     \
    "#include \"bsdf.glsl\"\n#include \"light_tree.glsl\"\n"                                       \
    "vec4 a, b;\n" text "\n"                                                                       \
    "void main() {\n"                                                                              \
    "    a = uintBitsToFloat(given(2)), b = uintBitsToFloat(given(3));\n"                          \
    "    vec3 u = uintBitsToFloat(given(0).xyz), asked = uintBitsToFloat(given(1).xyz);\n"         \
    "    put(floatBitsToUint(vec4(pick(u), density_of(asked))));\n"                                \
    "}\n"

typedef struct sampler_case {
    float a[TEXEL_WORDS];
    float b[TEXEL_WORDS];
} sampler_case;

typedef struct lane_input {
    float uniform[TEXEL_WORDS];
    float asked[TEXEL_WORDS];
    sampler_case chosen;
} lane_input;

typedef struct lane_result {
    float picked[3];
    float density;
} lane_result;

typedef struct histogram {
    double found[BINS];
    double expected[BINS];
} histogram;

static double uniform(uint64_t *seed) {
    return (double)seeded_below(seed, FLOAT_STEPS) / FLOAT_STEPS;
}

// A bin's lanes ask for the density at the middles of its steps.
static vector asked_direction(size_t lane) {
    size_t bin = lane / STEPS / STEPS;
    size_t row = bin / BEARINGS * STEPS + lane / STEPS % STEPS;
    size_t column = bin % BEARINGS * STEPS + lane % STEPS;
    double z = 2 * ((double)row + 0.5) / (HEIGHTS * STEPS) - 1;
    double bearing = SKINK_PI * (2 * ((double)column + 0.5) / (BEARINGS * STEPS) - 1);
    return (vector){sqrt(1 - z * z) * cos(bearing), sqrt(1 - z * z) * sin(bearing), z};
}

static size_t bin_of(vector direction) {
    if (!(fabs(length(direction) - 1) < LENGTH_ERROR)) {
        ck_abort_msg("a direction is %g long", length(direction));
    }
    double row = fmin((direction.z + 1) / 2 * HEIGHTS, HEIGHTS - 1);
    double turns = (atan2(direction.y, direction.x) / SKINK_PI + 1) / 2;
    return (size_t)fmax(row, 0) * BEARINGS + (size_t)(turns * BEARINGS) % BEARINGS;
}

// Release them with free().
static lane_result *run_sampler(shader_rig *rig, shader_job job, sampler_case chosen) {
    lane_input *inputs = allocate(LANES, sizeof *inputs);
    uint64_t seed = 1;
    for (size_t lane = 0; lane < LANES; lane++) {
        vec3 asked = to_vec3(asked_direction(lane));
        inputs[lane] = (lane_input){.asked = {asked.x, asked.y, asked.z}, .chosen = chosen};
        for (size_t i = 0; i < TEXEL_WORDS; i++) {
            inputs[lane].uniform[i] = (float)uniform(&seed);
        }
    }
    job.lanes = LANES;
    job.inputs = inputs;
    job.input_texels = sizeof *inputs / sizeof(float[TEXEL_WORDS]);
    job.result_texels = 1;
    void *results = run_job(rig, &job);
    free(inputs);
    return results;
}

static histogram count_directions(const lane_result *results) {
    histogram counts = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        counts.found[bin_of(vector_from_floats(results[lane].picked))]++;
        counts.expected[lane / STEPS / STEPS] += 4 * SKINK_PI * results[lane].density;
    }
    return counts;
}

static double surprise_of(double found, double expected) {
    return (found - expected) * (found - expected) / fmax(expected, 1);
}

// The statistic as a normal deviate, by Wilson and Hilferty's cube root.
static double deviations_of(const histogram *counts) {
    double sum = 0;
    double freedoms = 0;
    double rare_found = 0;
    double rare_expected = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        bool is_rare = counts->expected[bin] < LEAST_EXPECTED;
        rare_found += is_rare ? counts->found[bin] : 0;
        rare_expected += is_rare ? counts->expected[bin] : 0;
        sum += is_rare ? 0 : surprise_of(counts->found[bin], counts->expected[bin]);
        freedoms += !is_rare;
    }
    double variance = 2 / (9 * freedoms);
    sum += surprise_of(rare_found, rare_expected);
    return (cbrt(sum / freedoms) - 1 + variance) / sqrt(variance);
}

static void assert_fits(const histogram *counts, size_t case_number) {
    double sum = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        sum += counts->expected[bin] / LANES;
    }
    ck_assert_msg(fabs(sum - 1) < DENSITY_SUM_ERROR && deviations_of(counts) < MOST_DEVIATIONS,
                  "case %zu: the density sums to %g, and the samples are %g deviations from it",
                  case_number, sum, deviations_of(counts));
}

static void assert_sampler(const char *text, const sampler_case *cases, size_t count) {
    shader_rig rig;
    rig_open(&rig);
    for (size_t i = 0; i < count; i++) {
        lane_result *results = run_sampler(&rig, (shader_job){text}, cases[i]);
        histogram counts = count_directions(results);
        assert_fits(&counts, i);
        free(results);
    }
    rig_close(&rig);
}

// The lobes lie round the equator, where the bins are square.
START_TEST(the_bsdf_and_each_of_its_lobes) {
    // Roughness, metal, albedo and backlight; the eye's angle, and the normal map's.
    static const sampler_case cases[] = {
        {{1, 0, 0.8F, 0}, {0.3F, 0}},           {{0.3F, 1, 1, 0}, {0.1F, 0}},
        {{0.5F, 1, 1, 0}, {1.2F, 0}},           {{1, 1, 1, 0}, {0.8F, 0}},
        {{0.4F, 0, 0.05F, 0}, {1, 0}},          {{0.6F, 0, 0.4F, 0.7F}, {0.5F, 0.4F}},
        {{0.7F, 0.5F, 0.5F, 1}, {1.3F, -0.6F}},
    };
    assert_sampler(
        SAMPLER("vec3 at(float angle) { return vec3(cos(angle), sin(angle), 0.0); }\n"
                "Bsdf bsdf() {\n"
                "    Surface s;\n"
                "    s.face_normal = at(0.0), s.to_eye = at(b.x), s.normal = at(b.y);\n"
                "    s.roughness = a.x, s.metal = a.y, s.specular = 0.5;\n"
                "    s.albedo = s.metal_f0 = vec3(a.z), s.backlight = vec3(a.w);\n"
                "    return bsdf_of(s);\n"
                "}\n"
                "vec3 pick(vec3 u) { bool is; return bsdf_direction(bsdf(), u.xy, is); }\n"
                "float density_of(vec3 d) { return bsdf_density(bsdf(), d); }"),
        cases, COUNT_OF(cases));
}
END_TEST

START_TEST(the_sky_about_any_axis) {
    static const sampler_case cases[] = {{{0, 0, 1}}, {{0, 0, -1}}, {{0.48F, -0.6F, -0.64F}}};
    assert_sampler(SAMPLER("vec3 pick(vec3 u) { return cosine_direction(a.xyz, u.xy); }\n"
                           "float density_of(vec3 d) { return cosine_density(a.xyz, d); }"),
                   cases, COUNT_OF(cases));
}
END_TEST

// The disc is blown up, with its areas in proportion, to the whole sphere.
START_TEST(the_suns_disc) {
    assert_sampler(
        SAMPLER("vec3 pick(vec3 u) {\n"
                "    vec2 p = sun_direction(vec3(0, 1, 0), u.xy).xz / sin(radians(0.265));\n"
                "    float r = min(dot(p, p), 1.0);\n"
                "    return vec3(2.0 * sqrt(1.0 - r) * p, 1.0 - 2.0 * r);\n"
                "}\n"
                "float density_of(vec3 d) { return 0.25 / PI; }"),
        &(sampler_case){0}, 1);
}
END_TEST

// Its corners lie on the axes, so it fills an octant, which is whole bins.
START_TEST(a_glowing_triangle) {
    static const sampler_case cases[] = {{{1, 1, 1}}, {{2, -0.7F, -1.3F}}};
    assert_sampler(
        SAMPLER("LocalLight lit() {\n"
                "    mat3 axes = mat3(1.0);\n"
                "    return LocalLight(a.x * axes[0], a.y * axes[1], a.z * axes[2], 0u);\n"
                "}\n"
                "vec3 pick(vec3 u) { return normalize(point_on_light(lit(), u.xy)); }\n"
                "float density_of(vec3 d) {\n"
                "    float range = 1.0 / dot(d, 1.0 / a.xyz);\n"
                "    bool is_in = all(greaterThan(d * a.xyz, vec3(0.0)));\n"
                "    return is_in ? light_density(lit(), d, range) : 0.0;\n"
                "}"),
        cases, COUNT_OF(cases));
}
END_TEST

static vector random_point(uint64_t *seed, double reach) {
    vector point = {0};
    point.x = uniform(seed);
    point.y = uniform(seed);
    point.z = uniform(seed);
    return scaled(minus(point, splat(0.5)), 2 * reach);
}

// Every other one is a lamp. Release its items with free().
static light_list scattered_lights(void) {
    light_list lights = {0};
    uint64_t seed = 2;
    for (uint32_t i = 0; i < LIGHTS; i++) {
        vector at = random_point(&seed, 8);
        local_light added = {
            i % 2 ? i : NO_TRIANGLE, {at, at, at}, splat(1 + i % 7), i % 2 ? 0 : 9, i};
        for (int corner = 1; i % 2 && corner < 3; corner++) {
            added.points[corner] = plus(at, random_point(&seed, 1));
        }
        LIST_APPEND(&lights, added);
    }
    return lights;
}

static bool can_light(const local_light *light, sampler_case receiver) {
    bool can = false;
    for (int corner = 0; corner < 3; corner++) {
        vector offset = minus(light->points[corner], vector_from_floats(receiver.a));
        can |= dot(offset, vector_from_floats(receiver.b)) >= 0 &&
               (light->triangle != NO_TRIANGLE || length(offset) < light->reach);
    }
    return can;
}

// The bin after the last light's is for a descent that ends with none.
static histogram count_lights(const lane_result *results) {
    histogram counts = {.expected[LIGHTS] = LANES};
    for (size_t lane = 0; lane < LANES; lane++) {
        const float *picked = results[lane].picked;
        size_t number = picked[1] > 0 ? (size_t)picked[0] : LIGHTS;
        if (number < LIGHTS && picked[1] != results[number].density) {
            ck_abort_msg("light %zu has one chance when picked and another when sought", number);
        }
        counts.found[number]++;
    }
    for (size_t i = 0; i < LIGHTS; i++) {
        counts.expected[i] = (double)results[i].density * LANES;
        counts.expected[LIGHTS] -= counts.expected[i];
    }
    return counts;
}

START_TEST(the_light_tree_which_leaves_out_no_light_that_counts) {
    // A position and a normal.
    static const sampler_case receivers[] = {
        {{0, 0, 0}, {0, 0, 0}}, {{1, -2, 3}, {0, 1, 0}}, {{-11, 4, 2}, {0.6F, 0, -0.8F}}};
    light_list lights = scattered_lights();
    void *tree = allocate(light_tree_bytes(LIGHTS), 1);
    write_light_tree(&lights, tree);
    shader_job job = {
        SAMPLER("LightChoice descend(int wanted, float u) {\n"
                "    return descend_light_tree(Receiver(a.xyz, b.xyz), wanted, u, true);\n"
                "}\n"
                "vec3 pick(vec3 u) { LightChoice c = descend(-1, u.x); return vec3(c.number, "
                "c.chance, 0); }\n"
                "float density_of(vec3 d) { return descend(int(skink_lane()), 0.0).chance; }"),
        .pass = &(Pass){.wave.light_count = LIGHTS},
        .table = {BINDING_LIGHTS, tree, light_tree_bytes(LIGHTS)}};
    shader_rig rig;
    rig_open(&rig);
    for (size_t i = 0; i < COUNT_OF(receivers); i++) {
        lane_result *results = run_sampler(&rig, job, receivers[i]);
        histogram counts = count_lights(results);
        assert_fits(&counts, i);
        for (size_t each = 0; each < LIGHTS; each++) {
            ck_assert(counts.expected[each] > 0 || !can_light(&lights.items[each], receivers[i]));
        }
        free(results);
    }
    rig_close(&rig);
    free(tree);
    free(lights.items);
}
END_TEST

TEST_SUITE(the_bsdf_and_each_of_its_lobes, the_sky_about_any_axis, the_suns_disc,
           a_glowing_triangle, the_light_tree_which_leaves_out_no_light_that_counts)
