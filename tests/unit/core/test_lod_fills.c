// What each kind of node counts as from far away, by the table in docs/lod.md.
#include "support/nodes.h"
#include "unit/suite.h"

#include <skink/lod.h>

#define H 0.5F
#define BOXED(type, ...)                                                                           \
    DRAWN_AS(NODEBOX), .node_box = &(skink_node_box) {                                             \
        SKINK_BOX_##type, {                                                                        \
            (skink_box[]){__VA_ARGS__}, COUNT_OF(((skink_box[]){__VA_ARGS__}))                     \
        }                                                                                          \
    }

// Of a block of nothing but content 0.
static skink_lod_fill fill_of(const skink_node *node) {
    static const skink_voxel voxels[SKINK_BLOCK_VOXELS];
    skink_lod_reducer *reducer = NULL;
    skink_lod_chain *chain = NULL;
    skink_lod_sample sample;
    ck_assert_int_eq(skink_lod_reducer_create(NULL, node, node != NULL, &reducer, NULL), SKINK_OK);
    ck_assert_int_eq(skink_lod_reduce(reducer, voxels, &(skink_lod_chain_options){0}, &chain, NULL),
                     SKINK_OK);
    ck_assert(skink_lod_chain_sample(chain, 2, 0, &sample));
    bool covers = sample.fill == SKINK_FILL_SOLID || sample.fill == SKINK_FILL_SHEER;
    ck_assert_uint_eq(sample.coverage, covers ? UINT8_MAX : 0);
    ck_assert(!sample.has_light); // none of these lets it in
    skink_lod_chain_free(NULL, chain);
    skink_lod_reducer_free(reducer);
    return sample.fill;
}

START_TEST(each_drawtype_has_its_fill) {
    static const skink_lod_fill fills[SKINK_DRAW_COUNT] = {
        [SKINK_DRAW_NORMAL] = SKINK_FILL_SOLID,
        [SKINK_DRAW_PLANTLIKE_ROOTED] = SKINK_FILL_SOLID,
        [SKINK_DRAW_LIQUID] = SKINK_FILL_LIQUID,
        [SKINK_DRAW_FLOWINGLIQUID] = SKINK_FILL_LIQUID,
        [SKINK_DRAW_GLASSLIKE] = SKINK_FILL_SHEER,
        [SKINK_DRAW_GLASSLIKE_FRAMED] = SKINK_FILL_SHEER,
        [SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL] = SKINK_FILL_SHEER,
        [SKINK_DRAW_ALLFACES] = SKINK_FILL_SHEER,
        [SKINK_DRAW_ALLFACES_OPTIONAL] = SKINK_FILL_SHEER,
        [SKINK_DRAW_NODEBOX] = SKINK_FILL_SHEER, // the whole node
    };
    for (skink_drawtype drawtype = 0; drawtype < SKINK_DRAW_COUNT; drawtype++) {
        ck_assert_msg(fill_of(&(skink_node){.drawtype = drawtype}) == fills[drawtype], "%s",
                      skink_drawtype_name(drawtype));
    }
    ck_assert_int_eq(fill_of(NULL), SKINK_FILL_SOLID); // an unknown node
    ck_assert_int_eq(fill_of(&(skink_node){"air"}), SKINK_FILL_NONE);
}

START_TEST(a_shape_counts_from_half_a_node) {
    const skink_node bulky[] = {
        {"m:regular", BOXED(REGULAR, {{0}})},
        {"m:slab", BOXED(FIXED, {{H, 0, H}, {-H, -H, -H}})},
        {"m:halves", BOXED(FIXED, {{-H, -H, -H}, {0, 0, H}}, {{0, 0, -H}, {H, H, H}})},
        {"m:stair", DRAWN_AS(MESH), GROUPS({"stair", 1})},
    };
    const skink_node slight[] = {
        {"m:tall_post", BOXED(FIXED, {{0, -9, -H}, {0.4F, 9, H}})}, // 0.4 of its own node
        {"m:upturned_post", BOXED(FIXED, {{0, 9, -H}, {0.4F, -9, H}})},
        {"m:shelf", BOXED(FIXED, {{-H, 0, -H}, {H, 0.4F, H}})},
        {"m:sign", BOXED(WALLMOUNTED, {{-H, -H, -H}, {H, H, H}})}, // never shows `fixed`
    };
    for (size_t i = 0; i < COUNT_OF(bulky); i++) {
        ck_assert_msg(fill_of(&bulky[i]) == SKINK_FILL_SHEER, "%s", bulky[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(slight); i++) {
        ck_assert_msg(fill_of(&slight[i]) == SKINK_FILL_NONE, "%s", slight[i].name);
    }
}

TEST_SUITE(each_drawtype_has_its_fill, a_shape_counts_from_half_a_node)
