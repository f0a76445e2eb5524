#include "support/nodes.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/classify.h>
#include <stdio.h>
#include <string.h>

static const skink_block_mapping mappings[] = {
    {"wood.png", "birch_planks"}, {"wood.png", "oak_planks"}, {"stone.png", "stone"},
    {"iron.png", "iron_ore"},     {"kelp.png", "kelp"},       {"brick.png", "stone_bricks"},
};

static skink_material_table *table;

static void make_table(const skink_material_table_desc *desc) {
    skink_material_table_free(table);
    ck_assert_int_eq(skink_material_table_create(NULL, desc, &table, NULL), SKINK_OK);
}

static void classify(const char *rules, const skink_node *nodes, size_t count) {
    make_table(&(skink_material_table_desc){nodes, count, skink_rules_built_in(rules), mappings,
                                            COUNT_OF(mappings)});
}

static const skink_texture_material *texture(const char *tile) {
    const skink_texture_material *found = skink_material_table_find(table, tile);
    ck_assert_msg(found, "%s is unknown", tile);
    return found;
}

// `expected` has each node's block, and a comma after each.
static void assert_blocks(const char *expected) {
    const skink_node_material *node = NULL;
    for (size_t i = 0; (node = skink_material_table_node(table, i)); i++) {
        const char *block = skink_material_table_block(table, node->block_id);
        size_t length = strcspn(expected, ",");
        ck_assert_msg(strlen(block) == length && strncmp(block, expected, length) == 0,
                      "node %zu is '%s'", i, block);
        expected += length + 1;
    }
    ck_assert_str_eq(expected, "");
}

START_TEST(in_a_flat_vote_every_slot_counts) {
    const skink_node nodes[] = {
        {"m:wood", TILES({"a.png"}, {"tie.png"}, {"b.png^x.png"})},
        {"m:stone", TILES({"b.png"}, {"tie.png"}, {"blank.png"}, {"[fill:1x1:red"}, {"(c.png)"})},
        {"m:nothing", TILES({"a.png"}), OVERLAYS({"d.png"}), SPECIAL_TILES({"e:f.png"})},
    };
    classify("goanna", nodes, COUNT_OF(nodes));
    ck_assert_int_eq(texture("a.png")->material_class, SKINK_CLASS_WOOD);
    ck_assert_int_eq(texture("b.png^[invert:r")->material_class, SKINK_CLASS_WOOD);
    ck_assert_int_eq(texture("tie.png")->material_class, SKINK_CLASS_STONE);
    ck_assert_str_eq(skink_material_table_texture(table, 3)->name, "d.png");
    ck_assert_ptr_null(skink_material_table_texture(table, 4));
    ck_assert_ptr_null(skink_material_table_find(table, "x.png"));
}

START_TEST(a_borrower_does_not_reclass_a_texture) {
    const skink_node nodes[] = {
        {"m:sand", TILES({"a.png"})},
        {"m:kelp", DRAWN_AS(PLANTLIKE_ROOTED), TILES({"a.png"}), SPECIAL_TILES({"b.png"})},
        {"m:reed", DRAWN_AS(PLANTLIKE_ROOTED), TILES({"a.png"}), SPECIAL_TILES({"b.png"})},
        {"m:fern", DRAWN_AS(PLANTLIKE), TILES({"c.png"})},
        {"m:stone_pot", DRAWN_AS(MESH), TILES({"steel.png"}, {"c.png"}, {"d.png"})},
        {"m:stone_urn", DRAWN_AS(NODEBOX), TILES({"c.png"})},
        {"m:source", DRAWN_AS(LIQUID), .liquid_type = SKINK_LIQUID_SOURCE, TILES({"d.png"})},
    };
    classify("goanna", nodes, COUNT_OF(nodes));
    ck_assert_int_eq(texture("a.png")->material_class, SKINK_CLASS_LEAVES);
    ck_assert_int_eq(texture("c.png")->material_class, SKINK_CLASS_STONE);
    classify("default", nodes, COUNT_OF(nodes));
    ck_assert_int_eq(texture("a.png")->material_class, SKINK_CLASS_SAND);
    ck_assert_int_eq(texture("b.png")->material_class, SKINK_CLASS_LEAVES);
    ck_assert_int_eq(texture("c.png")->material_class, SKINK_CLASS_LEAVES);
    ck_assert_int_eq(texture("d.png")->material_class, SKINK_CLASS_NONE);
    ck_assert_int_eq(texture("steel.png")->material_class, SKINK_CLASS_METAL);
}

START_TEST(a_texture_glows_as_its_dimmest_node) {
    const skink_node nodes[] = {
        {"m:off", TILES({"side.png"})},
        {"m:on", TILES({"side.png"}, {"front.png"}), .light_source = 14},
        {"m:dim", TILES({"front.png"}), .light_source = 7},
        {"m:ember", .light_source = 1},
    };
    classify("default", nodes, COUNT_OF(nodes));
    ck_assert(texture("side.png")->least_light == 0 && texture("side.png")->emission == 0);
    ck_assert_int_eq(texture("front.png")->least_light, 7);
    ck_assert_double_eq_tol(texture("front.png")->emission, 0.1125, 1e-12);
    ck_assert(!skink_material_table_node(table, 0)->owns_light);
    ck_assert(skink_material_table_node(table, 1)->owns_light);
    ck_assert(skink_material_table_node(table, 3)->owns_light);
}

START_TEST(bark_is_the_side_of_an_unstripped_tree) {
    const skink_node nodes[] = {
        {"m:tree", GROUPS({"tree", 1}), TILES({"top.png"}, {"top.png"}, {"side.png"})},
        {"m:log", GROUPS({"tree", 1}), TILES({"all.png"})},
        {"m:stripped_log", GROUPS({"tree", 1}), TILES({"emerald_block.png"})},
    };
    classify("default", nodes, COUNT_OF(nodes));
    ck_assert_double_eq(texture("side.png")->roughness_floor, 0.82);
    ck_assert_double_eq(texture("all.png")->roughness_floor, 0.82);
    ck_assert_double_eq(texture("top.png")->roughness_floor, 0);
    ck_assert_double_eq(texture("emerald_block.png")->roughness_floor, 0);
    ck_assert_int_eq(texture("emerald_block.png")->gem_code, 6);
}

START_TEST(nodes_with_the_same_tiles_get_their_own_blocks) {
    const skink_node nodes[] = {
        {"m:wood", TILES({"wood.png"})},
        {"m:stair_wood", DRAWN_AS(NODEBOX), TILES({"wood.png"})},
        {"m:half", DRAWN_AS(NODEBOX), GROUPS({"slab", 1}), TILES({"wood.png"})},
        {"m:table", DRAWN_AS(MESH), TILES({"wood.png"})},
        {"m:brick_wall", DRAWN_AS(NODEBOX), TILES({"brick.png"})},
    };
    classify("default", nodes, COUNT_OF(nodes));
    assert_blocks("oak_planks,oak_stairs,oak_slab,oak_mesh,stone_brick_wall,");
    ck_assert_uint_eq(skink_material_table_node(table, 4)->block_id, 5);
    ck_assert_ptr_null(skink_material_table_block(table, 6));
    classify("goanna", nodes, COUNT_OF(nodes));
    assert_blocks("oak_planks,oak_planks,oak_planks,oak_planks,stone_bricks,");
}

START_TEST(tiles_vote_for_the_block) {
    const skink_node nodes[] = {
        {"m:tie", TILES({"stone.png"}, {"stone.png"}, {"stone.png"}, {"wood.png"})},
        {"m:iron", TILES({"stone.png^iron.png^[invert:r"})},
        {"m:tin", TILES({"stone.png^tin.png"})},
        {"m:shelf", TILES({"wood.png"}, {"wood.png"}, {"books.png"})},
        {"m:kelp", DRAWN_AS(PLANTLIKE_ROOTED), TILES({"stone.png"}), SPECIAL_TILES({"kelp.png"})},
        {"m:bare"},
    };
    classify("default", nodes, COUNT_OF(nodes));
    assert_blocks("oak_planks,iron_ore,,,kelp,,");
    classify("goanna", nodes, COUNT_OF(nodes));
    assert_blocks("oak_planks,stone,stone,oak_planks,stone,,");
}

static const skink_node two_nodes[] = {{"m:wood_slab", TILES({"wood.png"})},
                                       {"m:a", TILES({"a.png"})}};
static const skink_material_table_desc small_game = {two_nodes, COUNT_OF(two_nodes), NULL, mappings,
                                                     COUNT_OF(mappings)};

static void create_table(const skink_host *host) {
    skink_material_table *made = NULL;
    SWEPT_INTO(&made, skink_material_table_create, host, &small_game);
    for (size_t i = 0; made && i < COUNT_OF(two_nodes); i++) {
        sweep_record_text(
            skink_material_table_block(made, skink_material_table_node(made, i)->block_id));
        sweep_record_text(skink_material_table_texture(made, i)->name);
        SWEEP_RECORD(skink_material_table_texture(made, i)->material_class);
    }
    skink_material_table_free(made);
}

START_TEST(a_table_keeps_to_the_hosts_allocator_and_limit) {
    sweep_allocations(create_table);
    skink_error error;
    ck_assert_int_eq(skink_material_table_create(&(skink_host){.limits.node_kinds = 1}, &small_game,
                                                 &table, &error),
                     SKINK_ERROR_LIMIT);
    ck_assert_str_eq(error.message, "2 nodes are past the limit of 1 node kinds");
}

static void classify_with_one_row(const char *block, const skink_node *nodes, size_t count) {
    const skink_block_mapping rows[] = {{"a.png", block}, {"a.png", ""}, {"[png:a", "stone"}};
    make_table(&(skink_material_table_desc){nodes, count, NULL, rows, COUNT_OF(rows)});
}

START_TEST(a_block_that_has_its_form_already_or_no_room_for_one_keeps_its_name) {
    const skink_node nodes[] = {
        {"m:door", DRAWN_AS(MESH), TILES({"a.png"})},
        {"m:a", DRAWN_AS(MESH), GROUPS({"slab", 0}), TILES({"a.png"})}, // no cube shows the block
        {"m:b", TILES({"[png:a"})}};
    classify_with_one_row("oak_door_top", nodes, COUNT_OF(nodes));
    assert_blocks("oak_door_top,oak_door_top,,");
    classify_with_one_row("oak_trapdoor", nodes, 1);
    assert_blocks("oak_trapdoor,");
    char block[256] = {0};
    for (size_t length = 250; length <= 251; length++) { // "_door" takes the first to 255 bytes
        classify_with_one_row(memset(block, 'x', length), nodes, 1);
        ck_assert_uint_eq(strlen(skink_material_table_block(table, 1)), length == 250 ? 255 : 251);
    }
}

START_TEST(most_sides_win_and_a_seventh_tile_has_no_say) {
    const skink_node nodes[] = {
        {NULL, GROUPS({"tree", 1}), TILES({"iron.png"}, {"stone.png"}), OVERLAYS({"moss.png"})},
        {"m:b", TILES({"wood.png"}, {"wood.png"}, {"wood.png"}, {"stone.png"}, {"stone.png"},
                      {"stone.png"}, {"stone.png"}, {"eighth.png"})}};
    classify("default", nodes, COUNT_OF(nodes));
    assert_blocks("stone,oak_planks,");
    ck_assert_ptr_null(skink_material_table_find(table, "eighth.png"));
    ck_assert_double_eq(texture("moss.png")->roughness_floor, 0);
}

START_TEST(a_block_needs_as_many_sides_as_are_unmapped) {
    const skink_node nodes[] = {
        {"m:half", TILES({"stone.png"}, {"stone.png"}, {"stone.png"}, {"a.png"})},
        {"m:third", TILES({"stone.png"}, {"stone.png"}, {"a"})},
        {"m:open", TILES({"stone.png"}, {"blank.png"})},
    };
    classify("default", nodes, COUNT_OF(nodes));
    assert_blocks("stone,,stone,");
}

START_TEST(a_form_is_named_as_in_minecraft_and_has_the_id_of_that_name) {
    static const char *const names[][2] = {{"quartz_block", "quartz_fence_gate"},
                                           {"red_wool", "red_fence_gate"},
                                           {"deepslate_tiles", "deepslate_tile_fence_gate"}};
    const skink_node nodes[] = {{"m:fence_gate", TILES({"a.png"})}, {"m:b", TILES({"b.png"})}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const skink_block_mapping rows[] = {{"a.png", names[i][0]}, {"b.png", names[i][1]}};
        make_table(&(skink_material_table_desc){nodes, 2, NULL, rows, 2});
        ck_assert_str_eq(skink_material_table_block(table, 1), names[i][1]);
        ck_assert_uint_eq(skink_material_table_node(table, 1)->block_id, 1);
    }
}

START_TEST(one_row_and_a_form_of_one_letter_are_enough) {
    const skink_block_form forms[] = {{"s", "many"}, {"x", "cross"}};
    const skink_rules rules = {.forms = forms, .form_count = COUNT_OF(forms)};
    const skink_node nodes[] = {{"m:many", TILES({"a"})}, {"m:cross", TILES({"a"})}};
    make_table(
        &(skink_material_table_desc){nodes, 2, &rules, &(skink_block_mapping){"a", "bars"}, 1});
    assert_blocks("bars,bars_x,");
}

START_TEST(a_table_may_have_no_textures_or_no_nodes) {
    classify("default", &(skink_node){"m:a", TILES({"[noalpha"}, {"(a.png)"}, {""})}, 1);
    ck_assert_ptr_null(skink_material_table_texture(table, 0));
    make_table(NULL);
    ck_assert_ptr_null(skink_material_table_node(table, 0));
}

// Whichever comes first.
static void assert_contest(const char *rules, skink_node a, skink_node b, skink_class winner) {
    classify(rules, (skink_node[]){a, b}, 2);
    ck_assert_int_eq(texture("a.png")->material_class, winner);
    classify(rules, (skink_node[]){b, a}, 2);
    ck_assert_int_eq(texture("a.png")->material_class, winner);
}

START_TEST(a_block_of_one_tile_owns_it_and_other_nodes_vote_by_their_sides) {
    const skink_node stone = {"m:stone", DRAWN_AS(NODEBOX), TILES({"a.png"})};
    const skink_node shares[] = {{"m:wood", TILES({"a.png"}, {"a.png"})},
                                 {"m:wood", TILES({"b.png"}), OVERLAYS({"a.png"})}};
    assert_contest("default", stone, (skink_node){"m:wood", TILES({"a.png"})}, SKINK_CLASS_WOOD);
    for (size_t i = 0; i < COUNT_OF(shares);
         i++) { // six sides each, and the lower class wins a tie
        assert_contest("default", stone, shares[i], SKINK_CLASS_STONE);
    }
}

START_TEST(only_a_model_of_several_tiles_classes_each_by_its_own_name) {
    const skink_rule_step steps[] = {{SKINK_SIGNAL_TILES, SKINK_MATCH_PHRASE, "words", 1},
                                     {SKINK_SIGNAL_NAME, SKINK_MATCH_EXACT, "kinds"}};
    skink_rules rules = *skink_rules_built_in("default");
    rules.steps = steps;
    rules.step_count = COUNT_OF(steps);
    const skink_node nodes[] = {{"m:wood", DRAWN_AS(MESH), TILES({"steel.png"}, {"a.png"})},
                                {"m:wood", DRAWN_AS(MESH), TILES({"iron.png"})},
                                {"m:wood", DRAWN_AS(NODEBOX), TILES({"tin.png"}, {"a.png"})}};
    const skink_material_table_desc desc = {nodes, COUNT_OF(nodes), &rules};
    make_table(&desc);
    ck_assert_int_eq(texture("steel.png")->material_class, SKINK_CLASS_METAL);
    ck_assert_int_eq(texture("iron.png")->material_class, SKINK_CLASS_WOOD);
    ck_assert_int_eq(texture("tin.png")->material_class, SKINK_CLASS_WOOD);
    rules.texture_vote = SKINK_VOTE_FLAT;
    make_table(&desc);
    ck_assert_int_eq(texture("steel.png")->material_class, SKINK_CLASS_WOOD);
}

START_TEST(a_model_without_a_class_votes_only_on_tiles_that_name_one) {
    const skink_node model = {"m:a", DRAWN_AS(MESH), TILES({"b.png"}, {"a.png"}),
                              OVERLAYS({"steel.png"})};
    const skink_node box = {"m:wood", DRAWN_AS(NODEBOX), TILES({"a.png"}, {"c.png"})};
    assert_contest("default", model, box, SKINK_CLASS_WOOD);
    ck_assert_int_eq(texture("steel.png")->material_class, SKINK_CLASS_METAL);
}

// The table remembers what it made of a text, which one node alone has no use for.
START_TEST(a_node_has_the_same_class_in_a_large_table_as_alone) {
    static const char *const words[] = {"grass", "hard", "cotton", "steel", "oak"};
    static char names[1000][16];
    static skink_tile tiles[COUNT_OF(names)];
    static skink_node nodes[2 * COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        (void)snprintf(names[i], sizeof *names, "%s%zu", words[i % COUNT_OF(words)], i);
        tiles[i].name = names[i];
        nodes[2 * i] = (skink_node){"m:a", .footstep = names[i]};
        nodes[2 * i + 1] = (skink_node){"m:a", .tiles[SKINK_TILES_BASE] = {&tiles[i], 1}};
    }
    classify("default", nodes, COUNT_OF(nodes));
    skink_classifier *classifier = NULL;
    ck_assert_int_eq(skink_classifier_create(NULL, NULL, &classifier, NULL), SKINK_OK);
    size_t differing = 0;
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        skink_verdict alone;
        skink_classify_node(classifier, &nodes[i], &alone);
        differing += skink_material_table_node(table, i)->material_class != alone.material_class;
    }
    ck_assert_uint_eq(differing, 0);
    skink_classifier_free(classifier);
}

TEST_SUITE(in_a_flat_vote_every_slot_counts, a_borrower_does_not_reclass_a_texture,
           a_texture_glows_as_its_dimmest_node, bark_is_the_side_of_an_unstripped_tree,
           nodes_with_the_same_tiles_get_their_own_blocks, tiles_vote_for_the_block,
           a_table_keeps_to_the_hosts_allocator_and_limit,
           a_block_that_has_its_form_already_or_no_room_for_one_keeps_its_name,
           most_sides_win_and_a_seventh_tile_has_no_say,
           a_block_needs_as_many_sides_as_are_unmapped,
           a_form_is_named_as_in_minecraft_and_has_the_id_of_that_name,
           one_row_and_a_form_of_one_letter_are_enough, a_table_may_have_no_textures_or_no_nodes,
           a_block_of_one_tile_owns_it_and_other_nodes_vote_by_their_sides,
           only_a_model_of_several_tiles_classes_each_by_its_own_name,
           a_model_without_a_class_votes_only_on_tiles_that_name_one,
           a_node_has_the_same_class_in_a_large_table_as_alone)
