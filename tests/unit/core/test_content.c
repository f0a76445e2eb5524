#include "support/made_game.h"
#include "support/made_images.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdio.h>
#include <string.h>

#define EACH_SECOND .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, 1, 1, .length = 4}

static made_game game;

static skink_side side_of(uint16_t content, uint8_t param2, skink_face face) {
    skink_side side;
    ck_assert(skink_content_side(game.content, (skink_voxel){content, 0, param2}, face,
                                 SKINK_TILES_BASE, &side));
    return side;
}

static size_t layer_count(void) {
    size_t count = 0;
    skink_content_layers(game.content, &count);
    return count;
}

static const skink_layer *top_layer(uint16_t content) {
    size_t count = 0;
    return &skink_content_layers(game.content, &count)[side_of(content, 0, SKINK_FACE_TOP).layer];
}

static const skink_layer_source *source_of(skink_side side) {
    return skink_content_layer_source(game.content, side.layer);
}

START_TEST(a_tile_is_one_layer_however_many_nodes_show_it) {
    const skink_node nodes[] = {
        {"m:a", SIX_TILES, PARAM2(FACEDIR)},
        {"m:b", TILES({"top.png"}, {"diamond_block.png", .clamp_vertical = true})},
        AIR_NODE};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_uint_eq(layer_count(), 1 + 7);
    ck_assert_ptr_eq(top_layer(0), top_layer(1));
    ck_assert_str_eq(source_of(side_of(0, 1, SKINK_FACE_RIGHT))->expression, "back.png");
    const skink_layer_source *gem = source_of(side_of(1, 0, SKINK_FACE_LEFT));
    ck_assert(gem->gem_code == SKINK_GEM_SOLID && gem->clamp_vertical && !gem->clamp_horizontal);
    ck_assert_ptr_null(skink_content_layer_source(game.content, 8));
    skink_side none;
    ck_assert(!skink_content_side(game.content, (skink_voxel){2}, 0, SKINK_TILES_BASE, &none));
    ck_assert(!skink_content_side(game.content, (skink_voxel){0}, 0, SKINK_TILES_OVERLAY, &none));
}

START_TEST(only_the_needed_nodes_are_prepared) {
    const skink_node nodes[] = {{"m:a", TILES({"missing.png"}), DRAWN_AS(MESH), .mesh = "wedge"},
                                {"m:b", TILES({"b.png"})}};
    const char *const needed[] = {"m:b", "m:gone", "m:b", "m:gone"};
    make_game((skink_content_desc){NODES(nodes), .needed = needed, .needed_count = 4}, &game);
    ck_assert_uint_eq(layer_count(), 1 + 1);
    ck_assert_uint_eq(game.models_asked_for, 0);
    ck_assert_str_eq(game.warnings, "4 unknown node m:gone\n");
    ck_assert_str_eq(source_of(side_of(0, 0, SKINK_FACE_TOP))->expression, "");
}

START_TEST(a_layer_takes_the_class_and_emission_of_the_nodes_that_show_it) {
    const skink_node nodes[] = {
        {"m:a", .footstep = "default_metal_footstep", TILES({"a.png^[brighten"})},
        {"m:b", .footstep = "default_wood_footstep", TILES({"[fill:16x16:red"})},
        {"m:c", TILES({"c.png"}, {"a.png"}), .light_source = 14}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_int_eq(top_layer(0)->material_class, SKINK_CLASS_METAL);
    ck_assert_int_eq(top_layer(1)->material_class, SKINK_CLASS_WOOD);
    ck_assert_int_eq(top_layer(0)->mips[SKINK_IMAGE_SPECULAR][0].rgba[3], 255);
    ck_assert_int_eq(top_layer(2)->mips[SKINK_IMAGE_SPECULAR][0].rgba[3], 115); // 0.45 of 255
}

START_TEST(a_face_is_routed_by_its_own_layer_and_its_drawtype) {
    const skink_tile both_sides = {"holes.png", .double_sided = true};
    const skink_node nodes[] = {
        {"m:a", TILES({"a.png"}, both_sides), .alpha_mode = SKINK_ALPHA_CLIP},
        {"m:rail", TILES({"holes.png"}), DRAWN_AS(RAILLIKE)},
        {"m:glass", TILES({"holes.png"}), DRAWN_AS(GLASSLIKE)}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_int_eq(side_of(0, 0, SKINK_FACE_TOP).material.route, SKINK_ROUTE_OPAQUE);
    ck_assert_int_eq(side_of(0, 0, SKINK_FACE_LEFT).material.route, SKINK_ROUTE_CUTOUT);
    ck_assert_int_eq(side_of(1, 0, SKINK_FACE_TOP).material.route, SKINK_ROUTE_DOUBLE_SIDED);
    ck_assert_int_eq(side_of(2, 0, SKINK_FACE_TOP).material.route, SKINK_ROUTE_CLEAR_GLASS);
}

static float first_uv2(uint16_t content, uint32_t *array) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    voxels[1000].content = content;
    skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels};
    skink_near_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    ck_assert_int_eq(skink_near_mesher_create(NULL, game.content, NULL, &mesher, NULL), SKINK_OK);
    ck_assert_int_eq(skink_near_mesh(mesher, &map, NULL, &mesh, NULL), SKINK_OK);
    float layer = mesh.surfaces[0].surface.uv2s[0];
    *array = mesh.surfaces[0].material.array;
    skink_mesh_free(NULL, &mesh);
    skink_near_mesher_free(mesher);
    return layer;
}

START_TEST(a_mesh_names_a_layer_in_its_array_or_in_the_one_list) {
    const skink_node nodes[] = {AIR_NODE,
                                {"m:a", TILES({"big.png"})},
                                {"m:b", TILES({"b.png"})},
                                {"m:c", TILES({"c.png"})}};
    uint32_t array = 0;
    make_game((skink_content_desc){NODES(nodes), .array_layers = 2}, &game);
    size_t count = 0;
    const skink_array *arrays = skink_content_arrays(game.content, &count);
    ck_assert_uint_eq(count, 3);
    ck_assert(arrays[0].layer_count == 2 && arrays[0].layers[0] == 0 && arrays[0].layers[1] == 2);
    ck_assert(arrays[1].layer_count == 1 && arrays[1].layers[0] == 1);
    ck_assert(arrays[2].layer_count == 1 && arrays[2].layers[0] == 3);
    ck_assert(arrays[1].width == 32 && arrays[1].height == 32 && arrays[1].level_count == 6);
    ck_assert(first_uv2(1, &array) == 0 && array == 1);
    ck_assert(first_uv2(2, &array) == 1 && array == 0);
    ck_assert(first_uv2(3, &array) == 0 && array == 2);
    free_game(&game);
    make_game((skink_content_desc){NODES(nodes), .array_layers = 2, .one_layer_list = true}, &game);
    ck_assert(first_uv2(3, &array) == 3 && array == 0);
}

START_TEST(the_clock_picks_a_frame_of_an_animated_tile) {
    const skink_node nodes[] = {{"m:a", TILES({"strip.png", EACH_SECOND})},
                                {"m:b", TILES({"strip.png"})}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_uint_eq(layer_count(), 1 + 4 + 1);
    ck_assert_uint_eq(top_layer(0)->art_height, 16);
    ck_assert_uint_eq(top_layer(1)->art_height, 64);
    ck_assert_uint_eq(side_of(0, 0, SKINK_FACE_TOP).layer, 1);
    ck_assert_uint_eq(skink_content_layer_at(game.content, 1, 0.9), 1);
    ck_assert_uint_eq(skink_content_layer_at(game.content, 1, 6.5), 3);
    ck_assert_uint_eq(skink_content_layer_at(game.content, 4, 1), 2);
    ck_assert_uint_eq(skink_content_layer_at(game.content, 5, 6.5), 5);
}

// The media's images are within its size, but a map keeps its pixels when its art is shrunk.
START_TEST(the_texture_size_of_the_media_holds_for_composed_layers) {
    ck_assert(
        !skink_media_create(NULL, &(skink_media_options){.texture_size = 32}, &game.media, NULL));
    for (skink_image_kind kind = SKINK_IMAGE_ALBEDO; kind <= SKINK_IMAGE_NORMAL; kind++) {
        skink_media_file file = {flat_image(16 << kind, 16 << kind, TEXEL(128, 128, 255, 255))};
        ck_assert(!skink_media_insert(game.media, &(skink_media_key){"a.png", kind}, &file, NULL));
    }
    const skink_node nodes[] = {{"m:a", TILES({"a.png^[resize:8x8"})}};
    const skink_content_desc desc = {NODES(nodes), .media = game.media};
    ck_assert(!skink_content_create(NULL, &desc, &game.content, NULL));
    ck_assert(!skink_content_build(game.content, 0, NULL));
    ck_assert_uint_eq(top_layer(0)->mips[SKINK_IMAGE_NORMAL][0].width, 16);
}

START_TEST(the_host_sets_the_relief_and_the_class_specular) {
    const skink_node nodes[] = {{"m:a", TILES({"mapped.png"})}, {"m:b", TILES({"b.png"})}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_uint_eq(top_layer(0)->mips[SKINK_IMAGE_NORMAL][0].width, 64);
    float usual = top_layer(1)->averages.normal_variance;
    free_game(&game);
    make_game((skink_content_desc){NODES(nodes), .relief_strength = 0.1, .no_class_specular = true},
              &game);
    ck_assert_float_lt(top_layer(1)->averages.normal_variance, usual / 4);
    ck_assert_int_eq(top_layer(1)->specular_origin, SKINK_ORIGIN_NEUTRAL);
}

#define MODEL_NODE(model)                                                                          \
    { "m:" model, TILES({"a.png"}), DRAWN_AS(MESH), .mesh = (model) }

static const char *const targets[] = {"m:wire"};
static const skink_box stub = {{0, 0, 0}, {0.5F, 0.25F, 0.25F}};
static const skink_node_box wiring = {SKINK_BOX_CONNECTED, .connect[SKINK_FACE_RIGHT] = {&stub, 1}};
static const skink_node troubled[] = {
    {"m:a", TILES({"missing.png"}, {"a.png^missing.png"}, {"broken.png"}, {"a.png^[nonsense"})},
    {"m:b", TILES({"broken.png"}, {"tall.png", EACH_SECOND}, {"strip.png", EACH_SECOND}),
     PARAM2(COLOR), .palette = "palette.png"},
    {"m:bare"},
    {"m:wire", TILES({"a.png"}), DRAWN_AS(NODEBOX), .node_box = &wiring, .connects_to = targets,
     .connects_to_count = 1},
    MODEL_NODE("wedge"),
    MODEL_NODE("lost"),
    MODEL_NODE("lost"),
    MODEL_NODE("stray"),
    MODEL_NODE("empty"),
    MODEL_NODE("unreadable"),
    AIR_NODE,
};

enum {
    TROUBLED_AIR = COUNT_OF(troubled) - 1
};

START_TEST(the_host_hears_once_of_each_problem) {
    make_game((skink_content_desc){NODES(troubled)}, &game);
    static const char *const lines[] = {
        "0 missing image missing.png\n",
        "1 bad tile broken.png: ",
        "1 bad tile a.png^[nonsense: ",
        "1 bad tile tall.png: its animation is past the limit of 4096 frames\n",
        "1 bad tile m:bare: the node has no tile for one of its sides\n",
        "2 missing model lost\n",
        "3 bad model stray: index 3 is past the last of 3 vertices\n",
        "3 bad model empty: it has no triangles\n",
        "3 bad model unreadable: not an OBJ\n"};
    const char *line = game.warnings;
    for (size_t i = 0; i < COUNT_OF(lines); i++, line = strchr(line, '\n') + 1) {
        ck_assert_msg(strncmp(line, lines[i], strlen(lines[i])) == 0, "%s", line);
    }
    ck_assert_str_eq(line, "");
    ck_assert_uint_eq(game.models_asked_for, 5);
    ck_assert_mem_eq(top_layer(0)->mips[SKINK_IMAGE_ALBEDO][0].rgba, TEXEL(255, 0, 255, 255), 4);
    ck_assert_mem_eq(top_layer(1)->mips[SKINK_IMAGE_ALBEDO][0].rgba, TEXEL(255, 0, 255, 255), 4);
}

static void assert_same_content(const made_game *other) {
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(other->content, &count);
    ck_assert_uint_eq(count, layer_count());
    const skink_layer *expected = skink_content_layers(game.content, &count);
    for (size_t i = 0; i < count; i++) {
        ck_assert(images_match(layers[i].mips[0], expected[i].mips[0]));
    }
    ck_assert_str_eq(other->warnings, game.warnings);
}

START_TEST(building_a_step_at_a_time_gives_the_same_content) {
    make_game((skink_content_desc){NODES(troubled)}, &game);
    made_game slow;
    ck_assert_int_eq(start_game(NULL, (skink_content_desc){NODES(troubled)}, &slow, NULL),
                     SKINK_OK);
    size_t steps = 0;
    for (double progress = 0; progress < 1; steps++) {
        skink_near_mesher *mesher = NULL;
        ck_assert_int_eq(skink_near_mesher_create(NULL, slow.content, NULL, &mesher, NULL),
                         SKINK_ERROR_ARGUMENT);
        ck_assert_int_eq(skink_content_build(slow.content, 1, NULL), SKINK_OK);
        ck_assert_double_ge(skink_content_progress(slow.content), progress);
        progress = skink_content_progress(slow.content);
    }
    ck_assert_uint_gt(steps, layer_count() + slow.models_asked_for);
    ck_assert_int_eq(skink_content_build(slow.content, 1, NULL), SKINK_OK);
    assert_same_content(&slow);
    free_game(&slow);
}

static void record_content(const made_game *built) {
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(built->content, &count);
    for (size_t i = 0; i < count; i++) {
        sweep_record_layer(&layers[i]);
        sweep_record_text(skink_content_layer_source(built->content, i)->expression);
    }
    const skink_array *arrays = skink_content_arrays(built->content, &count);
    for (size_t i = 0; i < count; i++) {
        sweep_record(arrays[i].layers, arrays[i].layer_count * sizeof *arrays[i].layers);
    }
    sweep_record_text(built->warnings);
}

// Models, boxes and palettes show only in a mesh: here of each kind, two of them in a row.
static void record_every_kind(const made_game *built) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i] = (skink_voxel){i % 16 < 2 && i / 16 < COUNT_OF(troubled) ? i / 16 : TROUBLED_AIR,
                                  .param2 = 100};
    }
    skink_near_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    skink_near_mesher_create(NULL, built->content, &(skink_near_options){.unlit = true}, &mesher,
                             NULL);
    skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels};
    ck_assert(mesher && skink_near_mesh(mesher, &map, NULL, &mesh, NULL) == SKINK_OK);
    sweep_record_mesh(&mesh);
    skink_mesh_free(NULL, &mesh);
    skink_near_mesher_free(mesher);
}

static void build_troubled_game(const skink_host *host) {
    const char *needed[COUNT_OF(troubled) + 1] = {"m:gone"};
    for (size_t i = 0; i < COUNT_OF(troubled); i++) {
        needed[i + 1] = troubled[i].name;
    }
    skink_content_desc desc = {NODES(troubled), .needed = needed, .needed_count = COUNT_OF(needed)};
    made_game tried;
    furnish_game(host, &desc, &tried);
    SWEPT_INTO(&tried.content, skink_content_create, host, &desc);
    SWEPT(skink_content_build, tried.content, 0);
    if (sweep_goes_on()) {
        record_content(&tried);
        record_every_kind(&tried);
    }
    free_game(&tried);
}

START_TEST(building_survives_and_resumes_after_each_refused_allocation) {
    sweep_allocations(build_troubled_game);
}

START_TEST(a_description_that_breaks_the_contract_is_refused) {
    const skink_node nodes[] = {{"m:odd", .drawtype = SKINK_DRAW_COUNT},
                                {"m:odd", .paramtype2 = SKINK_PARAM2_COUNT},
                                {"m:odd", .alpha_mode = SKINK_ALPHA_COUNT},
                                {"m:odd", .node_box = &(skink_node_box){SKINK_BOX_COUNT}}};
    skink_error error;
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        ck_assert_int_eq(start_game(NULL, (skink_content_desc){&nodes[i], 1}, &game, &error),
                         SKINK_ERROR_ARGUMENT);
        ck_assert_ptr_nonnull(strstr(error.message, "m:odd"));
        free_game(&game);
    }
    ck_assert_int_eq(skink_content_create(NULL, &(skink_content_desc){0}, &game.content, &error),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_content_create(NULL, NULL, &game.content, &error), SKINK_ERROR_ARGUMENT);
}

START_TEST(unfinished_content_shows_nothing) {
    const skink_node nodes[] = {{"m:a", TILES({"strip.png", EACH_SECOND})}};
    ck_assert_int_eq(start_game(NULL, (skink_content_desc){NODES(nodes)}, &game, NULL), SKINK_OK);
    ck_assert_int_eq(skink_content_build(game.content, 3, NULL), SKINK_OK);
    skink_side side;
    ck_assert(!skink_content_side(game.content, (skink_voxel){0}, 0, SKINK_TILES_BASE, &side));
    ck_assert_uint_eq(layer_count(), 0);
    ck_assert_uint_eq(skink_content_layer_at(game.content, 1, 2.5), 1);
}

static skink_status decode_one_texel(void *user, const skink_host *host, const uint8_t *bytes,
                                     size_t size, skink_image *image, skink_error *error) {
    return user == &game && size == SKINK_PIXEL_BYTES
               ? skink_image_copy(host, &(skink_image){1, 1, (uint8_t *)bytes}, image, error)
               : SKINK_ERROR_INPUT;
}

START_TEST(the_host_decodes_inline_images_and_need_not_listen_or_load_models) {
    const skink_node nodes[] = {{"m:a", TILES({"[png:AQID/w=="})}, MODEL_NODE("wedge")};
    skink_content_desc desc = {NODES(nodes)};
    furnish_game(NULL, &desc, &game);
    desc.callbacks = (skink_content_callbacks){.decode = decode_one_texel, .user = &game};
    ck_assert_int_eq(skink_content_create(NULL, &desc, &game.content, NULL), SKINK_OK);
    ck_assert_int_eq(skink_content_build(game.content, 0, NULL), SKINK_OK);
    ck_assert_mem_eq(top_layer(0)->mips[SKINK_IMAGE_ALBEDO][0].rgba, TEXEL(1, 2, 3, 255), 4);
}

// Only the first 256 pixels count, so here no value reaches the blue half.
START_TEST(a_large_palette_gives_one_pixel_to_each_value) {
    const skink_node nodes[] = {
        {"m:a", TILES({"a.png"}), PARAM2(COLOR),
         .palette = "[fill:16x32:blue^[fill:16x16:0,0:red^[fill:1x1:15,15:lime"}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_mem_eq(side_of(0, 254, SKINK_FACE_TOP).tint, TEXEL(255, 0, 0, 255), 4);
    ck_assert_mem_eq(side_of(0, 255, SKINK_FACE_TOP).tint, TEXEL(0, 255, 0, 255), 4);
}

static void keep_message(void *user, skink_problem problem, const char *name, const char *message) {
    (void)problem, (void)name;
    (void)snprintf(((made_game *)user)->warnings, GAME_LOG_BYTES, "%s", message);
}

START_TEST(a_warning_quotes_200_bytes_of_a_name) {
    for (size_t length = 200; length <= 201; length++) {
        char name[202] = "";
        memset(name, 'x', length);
        skink_content_desc desc = {.needed = (const char *[]){name}, .needed_count = 1};
        furnish_game(NULL, &desc, &game);
        desc.callbacks.warn = keep_message;
        ck_assert(!skink_content_create(NULL, &desc, &game.content, NULL));
        ck_assert(!skink_content_build(game.content, 0, NULL));
        ck_assert_uint_eq(strspn(game.warnings + strlen("unknown node "), "x"), 200);
        ck_assert_str_eq(game.warnings + strlen("unknown node ") + 200, length > 200 ? "..." : "");
        free_game(&game);
    }
}

START_TEST(a_missing_image_of_the_engines_is_told_from_the_games) {
    static const char *const names[] = {"air.png", "wieldhand.png", "stone.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const skink_node nodes[] = {{"m:a", TILES({names[i]})}};
        ck_assert(!skink_media_create(NULL, NULL, &game.media, NULL));
        const skink_content_desc desc = {NODES(nodes), .media = game.media,
                                         .callbacks = {.warn = keep_message, .user = &game}};
        ck_assert(!skink_content_create(NULL, &desc, &game.content, NULL));
        ck_assert(!skink_content_build(game.content, 0, NULL));
        ck_assert_ptr_nonnull(strstr(game.warnings, names[i]));
        ck_assert((strstr(game.warnings, "textures/base/pack") != NULL) == (i < 2));
        free_game(&game);
    }
}

START_TEST(progress_counts_the_nodes_that_are_drawn_and_then_the_finish) {
    const skink_node nodes[] = {
        {"m:a", TILES({"a.png"})}, AIR_NODE, {"m:b", TILES({"a.png"})}, {"m:c", TILES({"a.png"})}};
    ck_assert(!start_game(NULL, (skink_content_desc){NODES(nodes)}, &game, NULL));
    // The first two steps make the placeholder and the one layer.
    static const double shares[] = {0, 0, 0.25, 0.5, 0.75, 1};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        size_t arrays = 1;
        skink_content_arrays(game.content, &arrays);
        ck_assert_uint_eq(arrays, 0);
        ck_assert(!skink_content_build(game.content, 1, NULL));
        ck_assert_double_eq(skink_content_progress(game.content), shares[i]);
    }
    free_game(&game);
}

START_TEST(a_step_makes_at_most_one_layer_palette_or_model) {
    const skink_node nodes[] = {{"m:a", TILES({"strip.png", EACH_SECOND}), PARAM2(COLOR),
                                 .palette = "palette.png", DRAWN_AS(MESH), .mesh = "wedge"}};
    ck_assert(!start_game(NULL, (skink_content_desc){NODES(nodes)}, &game, NULL));
    ck_assert(!skink_content_build(game.content, 1 + 4 + 1, NULL));
    ck_assert_uint_eq(game.models_asked_for, 0);
    ck_assert(!skink_content_build(game.content, 1, NULL));
    ck_assert_uint_eq(game.models_asked_for, 1);
    free_game(&game);
}

START_TEST(an_index_past_the_last_layer_is_neither_new_nor_a_frame) {
    const skink_node nodes[] = {{"m:a", TILES({"strip.png", EACH_SECOND})}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert(skink_content_layer_is_new(game.content, 4) &&
              !skink_content_layer_is_new(game.content, 5));
    ck_assert_uint_eq(skink_content_layer_at(game.content, 5, 2.5), 5);
    for (size_t layer = 1; layer <= 4; layer++) {
        ck_assert_str_eq(skink_content_layer_source(game.content, layer)->expression, "strip.png");
    }
    free_game(&game);
}

START_TEST(a_tile_that_no_node_voted_on_has_no_floor_to_its_roughness) {
    const skink_node nodes[] = {
        {"m:a", .footstep = "default_metal_footstep", TILES({"[fill:16x16:red"})},
        {"m:b", .footstep = "default_metal_footstep", TILES({"b.png"})}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_mem_eq(top_layer(0)->mips[SKINK_IMAGE_SPECULAR][0].rgba,
                     top_layer(1)->mips[SKINK_IMAGE_SPECULAR][0].rgba, SKINK_PIXEL_BYTES);
    free_game(&game);
}

TEST_SUITE(a_tile_is_one_layer_however_many_nodes_show_it, only_the_needed_nodes_are_prepared,
           a_layer_takes_the_class_and_emission_of_the_nodes_that_show_it,
           a_face_is_routed_by_its_own_layer_and_its_drawtype,
           a_mesh_names_a_layer_in_its_array_or_in_the_one_list,
           the_clock_picks_a_frame_of_an_animated_tile,
           the_texture_size_of_the_media_holds_for_composed_layers,
           the_host_sets_the_relief_and_the_class_specular, the_host_hears_once_of_each_problem,
           building_a_step_at_a_time_gives_the_same_content,
           building_survives_and_resumes_after_each_refused_allocation,
           a_description_that_breaks_the_contract_is_refused, unfinished_content_shows_nothing,
           the_host_decodes_inline_images_and_need_not_listen_or_load_models,
           a_large_palette_gives_one_pixel_to_each_value, a_warning_quotes_200_bytes_of_a_name,
           a_missing_image_of_the_engines_is_told_from_the_games,
           progress_counts_the_nodes_that_are_drawn_and_then_the_finish,
           a_step_makes_at_most_one_layer_palette_or_model,
           an_index_past_the_last_layer_is_neither_new_nor_a_frame,
           a_tile_that_no_node_voted_on_has_no_floor_to_its_roughness)
