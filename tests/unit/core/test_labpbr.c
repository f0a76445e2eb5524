#include "support/made_images.h"
#include "unit/suite.h"

#include <skink/labpbr.h>

START_TEST(red_is_perceptual_smoothness) {
    ck_assert_double_eq_tol(skink_labpbr_decode(TEXEL(51)).roughness, 0.8, 1e-12);
    ck_assert_double_eq(skink_labpbr_decode(TEXEL(255)).roughness, 0.04);
}

START_TEST(green_is_f0_until_metal_starts_at_230) {
    for (uint8_t byte = 0; byte <= 40; byte++) {
        double specular = skink_labpbr_decode(TEXEL(0, byte)).specular;
        ck_assert_double_eq_tol(0.16 * specular * specular, byte / 255.0, 1e-12);
    }
    ck_assert(!skink_labpbr_decode(TEXEL(0, 229)).metal);
    ck_assert_double_eq(skink_labpbr_decode(TEXEL(0, 229)).specular, 1);
    ck_assert(skink_labpbr_decode(TEXEL(0, 230)).metal);
    ck_assert_double_eq(skink_labpbr_decode(TEXEL(0, 255)).specular, 0.5);
}

START_TEST(blue_is_porosity_or_scattering) {
    skink_labpbr_texel porous = skink_labpbr_decode(TEXEL(0, 0, 64));
    skink_labpbr_texel leafy = skink_labpbr_decode(TEXEL(0, 0, 160));
    ck_assert(porous.porosity == 64.0 / 65 && porous.scattering == 0);
    ck_assert(leafy.porosity == 0 && leafy.scattering == 0.5);
}

START_TEST(alpha_of_0_or_255_is_no_emission) {
    ck_assert_double_eq(skink_labpbr_decode(TEXEL(0, 0, 0, 0)).emission, 0);
    ck_assert_double_eq(skink_labpbr_decode(TEXEL(0, 0, 0, 255)).emission, 0);
    ck_assert_double_eq_tol(skink_labpbr_decode(TEXEL(0, 0, 0, 51)).emission, 0.2, 1e-12);
}

START_TEST(a_layer_without_a_specular_texel_is_rough_and_somewhat_porous) {
    const skink_labpbr_texel bare = skink_labpbr_decode(NULL);
    ck_assert(bare.roughness == 1 && bare.specular == 0.2 && bare.porosity == 0.35);
}

TEST_SUITE(red_is_perceptual_smoothness, green_is_f0_until_metal_starts_at_230,
           blue_is_porosity_or_scattering, alpha_of_0_or_255_is_no_emission,
           a_layer_without_a_specular_texel_is_rough_and_somewhat_porous)
