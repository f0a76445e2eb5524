#include "luanti/node_dump.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>

static node_dump dump;
static failure why;

// The text has ' for ".
static bool try_read(const char *text) {
    char *json_text = format_text("%s", text);
    for (char *quote = json_text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    cJSON *json = cJSON_Parse(json_text);
    free(json_text);
    ck_assert_ptr_nonnull(json);
    node_dump_free(&dump);
    bool ok = node_dump_read_json(json, &dump, &why);
    cJSON_Delete(json);
    return ok;
}

static bool try_node(const char *fields) {
    char *text = format_text("{'nodes': {'m:n': {%s}}}", fields);
    bool ok = try_read(text);
    free(text);
    return ok;
}

static const skink_node *node_with(const char *fields) {
    ck_assert_msg(try_node(fields), "%s", why.message);
    return dump.nodes.items;
}

START_TEST(an_empty_definition_has_the_engines_defaults) {
    const skink_node *node = node_with("");
    ck_assert_str_eq(node->name, "m:n");
    ck_assert_int_eq(node->drawtype, SKINK_DRAW_NORMAL);
    ck_assert_int_eq(skink_node_alpha_mode(node), SKINK_ALPHA_OPAQUE);
    ck_assert(node->visual_scale == 1 && node->liquid_range == 8 && !node->passable);
    ck_assert_ptr_null(skink_node_tile(node, SKINK_TILES_BASE, 0));
}

START_TEST(plain_fields_are_read) {
    const skink_node *node = node_with(
        "'drawtype': 'mesh', 'mesh': 'a.obj', 'paramtype': 'light', 'paramtype2': 'color4dir',"
        "'palette': 'p.png', 'visual_scale': 1.5, 'light_source': 15, 'leveled': 8,"
        "'liquidtype': 'source', 'liquid_alternative_flowing': 'm:f', 'liquid_range': 0,"
        "'walkable': false, 'groups': {'tree': 2, 'soft': '3'}, 'sounds': {'footstep': 'thud'}");
    ck_assert_str_eq(node->mesh, "a.obj");
    ck_assert(node->paramtype == SKINK_PARAM_LIGHT && node->paramtype2 == SKINK_PARAM2_COLOR4DIR);
    ck_assert_str_eq(node->palette, "p.png");
    ck_assert(node->visual_scale == 1.5F && node->light_source == 14 && node->leveled == 8);
    ck_assert(node->liquid_type == SKINK_LIQUID_SOURCE && node->liquid_range == 1);
    ck_assert_str_eq(node->liquid_flowing, "m:f");
    ck_assert(node->passable);
    ck_assert_int_eq(skink_node_group(node, "soft"), 3);
    ck_assert_str_eq(node->footstep, "thud");
}

START_TEST(tiles_take_every_form) {
    const skink_node *node = node_with(
        "'tiles': ['a.png', {'image': 'b.png', 'backface_culling': false, 'align_style': 'world',"
        "  'scale': 4, 'animation': {'type': 'vertical_frames', 'aspect_h': 8, 'length': 2}}],"
        "'overlay_tiles': {'1': '', '2': 'c.png', 'stray': 1},"
        "'special_tiles': [{'name': 'd.png', 'animation': {'type': 'sheet_2d', 'frames_w': 5}}]");
    const skink_tile *last = skink_node_tile(node, SKINK_TILES_BASE, SKINK_FACE_FRONT);
    ck_assert_str_eq(last->name, "b.png");
    ck_assert(last->double_sided && last->align_style == SKINK_ALIGN_WORLD && last->scale == 4);
    ck_assert(last->animation.aspect_w == 16 && last->animation.aspect_h == 8);
    ck_assert_float_eq(last->animation.length, 2);
    ck_assert_ptr_null(skink_node_tile(node, SKINK_TILES_OVERLAY, 0));
    ck_assert_str_eq(skink_node_tile(node, SKINK_TILES_OVERLAY, 5)->name, "c.png");
    ck_assert_int_eq(skink_node_tile(node, SKINK_TILES_SPECIAL, 0)->animation.frames_w, 5);
    ck_assert_ptr_null(skink_node_tile(node, SKINK_TILES_SPECIAL, 1));
}

START_TEST(the_drawtype_sets_a_tiles_defaults) {
    const skink_node *node =
        node_with("'drawtype': 'plantlike_rooted', 'tiles': ['a'], 'special_tiles': ['b']");
    const skink_tile *ground = skink_node_tile(node, SKINK_TILES_BASE, 0);
    const skink_tile *plant = skink_node_tile(node, SKINK_TILES_SPECIAL, 0);
    ck_assert(!ground->double_sided && !ground->clamp_vertical);
    ck_assert(plant->double_sided && plant->clamp_vertical && plant->clamp_horizontal);
    ck_assert_int_eq(skink_node_alpha_mode(node), SKINK_ALPHA_CLIP);
}

START_TEST(old_alpha_fields_are_understood) {
    ck_assert_int_eq(node_with("'use_texture_alpha': true")->alpha_mode, SKINK_ALPHA_CLIP);
    ck_assert_int_eq(node_with("'use_texture_alpha': true, 'drawtype': 'nodebox'")->alpha_mode,
                     SKINK_ALPHA_BLEND);
    ck_assert_int_eq(node_with("'alpha': 160")->alpha_mode, SKINK_ALPHA_BLEND);
}

static skink_alpha_mode alpha_of_model_in(const char *engine) {
    char *text = format_text("{'engine': '%s', 'nodes': {'m:a': {'drawtype': 'mesh'}}}", engine);
    ck_assert(try_read(text));
    free(text);
    return skink_node_alpha_mode(&dump.nodes.items[0]);
}

START_TEST(models_were_cut_out_by_default_before_5_9) {
    ck_assert_int_eq(alpha_of_model_in("Minetest 5.8.0"), SKINK_ALPHA_CLIP);
    ck_assert_int_eq(alpha_of_model_in("Minetest 5.9.0"), SKINK_ALPHA_OPAQUE);
    ck_assert_int_eq(alpha_of_model_in("Luanti 5.10.0"), SKINK_ALPHA_OPAQUE);
    ck_assert_int_eq(alpha_of_model_in(""), SKINK_ALPHA_OPAQUE);
}

START_TEST(colours_take_every_form) {
    static const uint8_t orange[] = {255, 165, 0, 255};
    const char *forms[] = {"'color': '#ffa500'", "'color': 'orange'", "'color': 4294944000",
                           "'color': {'r': 300, 'g': 165.5, 'b': 0}"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        skink_tint tint = node_with(forms[i])->color;
        ck_assert(tint.is_set);
        ck_assert_mem_eq(tint.rgba, orange, sizeof orange);
    }
    ck_assert_int_eq(node_with("'color': 'lightgoldenrodyellow#80'")->color.rgba[3], 128);
    ck_assert(!node_with("'color': 'a shade that has no name in CSS'")->color.is_set);
}

START_TEST(boxes_come_alone_or_in_lists) {
    const skink_node *node =
        node_with("'node_box': {'type': 'connected', 'fixed': [0.5, 0, 0, -0.5, 1, 2],"
                  "  'connect_left': [[0, 0, 0, 1, 1, 1], [0, 0, 0, 2, 2, 2]], 'connect_top': [],"
                  "  'disconnected_front': [0, 0, 0, 1, 1, 1], 'wall_side': [0, 0, 0, 3, 3, 3]},"
                  "'connects_to': ['group:wall'], 'connect_sides': ['top', 'front']");
    const skink_node_box *box = node->node_box;
    ck_assert_int_eq(box->type, SKINK_BOX_CONNECTED);
    const skink_box *fixed = box->fixed.items;
    ck_assert(fixed->min[0] == -0.5F && fixed->max[0] == 0.5F && fixed->max[2] == 2);
    ck_assert_uint_eq(box->connect[SKINK_FACE_LEFT].count, 2);
    ck_assert_uint_eq(box->connect[SKINK_FACE_TOP].count, 0);
    ck_assert_uint_eq(box->disconnect[SKINK_FACE_FRONT].count, 1);
    ck_assert(!box->wall_top && box->wall_side->max[0] == 3);
    ck_assert_str_eq(node->connects_to[0], "group:wall");
    ck_assert_int_eq(node->connect_sides, 1 << SKINK_FACE_TOP | 1 << SKINK_FACE_FRONT);
}

START_TEST(what_the_engine_forgives_is_a_warning) {
    const skink_node *node = node_with("'paramtype2': 'sideways', 'walkable': 0, 'waving': true,"
                                       "'tiles': 'a.png', 'palette': false, 'groups': []");
    ck_assert(node->paramtype2 == SKINK_PARAM2_NONE && !node->passable && !node->waving);
    ck_assert_uint_eq(dump.warnings.count, 4);
    ck_assert_str_eq(dump.warnings.items[0],
                     "node 'm:n': paramtype2: the unknown value 'sideways' is ignored");
}

START_TEST(a_failure_names_the_node_and_the_field) {
    const char *cases[][2] = {
        {"'drawtype': 7", "node 'm:n': drawtype: expected a string"},
        {"'light_source': 'bright'", "node 'm:n': light_source: expected a number"},
        {"'groups': {'a': []}", "node 'm:n': groups.a: expected a number"},
        {"'groups': ['a']", "node 'm:n': groups: expected an object of ratings by group name"},
        {"'tiles': 5", "node 'm:n': tiles: expected a list or an object"},
        {"'tiles': ['a', {'name': 5}]", "node 'm:n': tiles[1].name: expected a string"},
        {"'node_box': {'fixed': [[0, {}]]}", "node 'm:n': node_box.fixed[0][1]: expected a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!try_node(cases[i][0]));
        ck_assert_str_eq(why.message, cases[i][1]);
        ck_assert_uint_eq(dump.nodes.count, 0);
    }
}

START_TEST(a_malformed_document_is_refused) {
    const char *cases[][2] = {
        {"{}", "nodes: expected"},
        {"7", "nodes: expected"},
        {"{'nodes': {'m:n': 7}}", "node 'm:n': expected an object"},
        {"[{'name': 'a'}, {}]", "node 2 of the list: name"},
        {"[{'name': 'a'}, {'name': 'a'}]", "defined twice"},
        {"{'nodes': {}, 'aliases': {'a': 1}}", "aliases: 'a'"},
        {"{'dump_version': 2, 'nodes': {}}", "reads version 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!try_read(cases[i][0]));
        ck_assert_msg(strstr(why.message, cases[i][1]), "%s", why.message);
    }
}

START_TEST(goannas_array_is_a_dump) {
    ck_assert(try_read("[{'name': 'm:b', 'tiles': ['b.png'], 'sound_footstep': 'thud'},"
                       " {'name': 'm:a', 'drawtype': 'plantlike'}]"));
    ck_assert_str_eq(dump.nodes.items[0].name, "m:a");
    ck_assert_str_eq(node_dump_find(&dump, "m:b")->footstep, "thud");
}

START_TEST(aliases_lead_to_nodes) {
    ck_assert(try_read("{'nodes': {'m:n': {}}, 'aliases': {'old': 'm:n', 'older': 'old',"
                       "'m:n': 'old', 'tool': 'm:pick', 'ping': 'pong', 'pong': 'ping'}}"));
    ck_assert_ptr_eq(node_dump_find(&dump, "older"), dump.nodes.items);
    ck_assert_ptr_null(node_dump_find(&dump, "tool"));
    ck_assert_ptr_null(node_dump_find(&dump, "ping"));
}

TEST_SUITE(an_empty_definition_has_the_engines_defaults, plain_fields_are_read,
           tiles_take_every_form, the_drawtype_sets_a_tiles_defaults,
           old_alpha_fields_are_understood, models_were_cut_out_by_default_before_5_9,
           colours_take_every_form, boxes_come_alone_or_in_lists,
           what_the_engine_forgives_is_a_warning, a_failure_names_the_node_and_the_field,
           a_malformed_document_is_refused, goannas_array_is_a_dump, aliases_lead_to_nodes)
