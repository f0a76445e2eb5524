#include "unit/suite.h"

#include <skink/class.h>

static void assert_texel(skink_class material_class, double emission, const uint8_t expected[4]) {
    uint8_t texel[4];
    skink_class_specular(material_class, emission, texel);
    ck_assert_mem_eq(texel, expected, sizeof texel);
}

START_TEST(a_class_has_a_flat_specular_texel) {
    assert_texel(SKINK_CLASS_STONE, 0, (uint8_t[]){31, 10, 0, 255});
    assert_texel(SKINK_CLASS_METAL, 0, (uint8_t[]){140, 255, 0, 255});
    assert_texel(SKINK_CLASS_ICE, 0.45, (uint8_t[]){224, 10, 131, 115});
}

START_TEST(full_emission_is_not_the_byte_for_none) {
    assert_texel(SKINK_CLASS_NONE, 1, (uint8_t[]){51, 10, 0, 254});
}

START_TEST(names_round_trip) {
    skink_class found = SKINK_CLASS_NONE;
    for (int id = 0; id < SKINK_CLASS_COUNT; id++) {
        ck_assert(skink_class_from_name(skink_class_traits_of((skink_class)id)->name, &found));
        ck_assert_int_eq(found, id);
    }
    ck_assert(!skink_class_from_name("Stone", &found));
    ck_assert_str_eq(skink_class_traits_of((skink_class)99)->name, "none");
}

// Smoothness, scattering and parallax depth, as Goanna publishes them by ID.
START_TEST(the_traits_are_goannas) {
    static const double figures[SKINK_CLASS_COUNT][3] = {
        {0.20, 0, 0.035},   {0.12, 0, 0.045}, {0.22, 0, 0.025}, {0.30, 0.5, 0.04},
        {0.92, 0, 0},       {0.08, 0, 0.01},  {0.10, 0, 0.05},  {0.35, 0.2, 0.02},
        {0.88, 0.35, 0.02}, {0.05, 0, 0.035}, {0.55, 0, 0.01},  {0.08, 0, 0.01}};
    for (skink_class id = 0; id < SKINK_CLASS_COUNT; id++) {
        const skink_class_traits *traits = skink_class_traits_of(id);
        ck_assert_double_eq(traits->smoothness, figures[id][0]);
        ck_assert_double_eq(traits->scattering, figures[id][1]);
        ck_assert_double_eq(traits->parallax_depth, figures[id][2]);
    }
}

START_TEST(only_loose_ground_is_granular) {
    for (skink_class id = 0; id < SKINK_CLASS_COUNT; id++) {
        ck_assert(skink_class_traits_of(id)->granular ==
                  (id == SKINK_CLASS_SAND || id == SKINK_CLASS_GRAVEL || id == SKINK_CLASS_SNOW ||
                   id == SKINK_CLASS_SOIL));
    }
}

TEST_SUITE(a_class_has_a_flat_specular_texel, full_emission_is_not_the_byte_for_none,
           names_round_trip, the_traits_are_goannas, only_loose_ground_is_granular)
