#include "luanti/media.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <stdlib.h>

static texture_overrides read_rules(const char *text) {
    enter_scratch_folder();
    listen_to_stderr();
    texture_overrides overrides = {0};
    failure why;
    ck_assert(texture_overrides_read(put_text("override.txt", text), &overrides, &why));
    return overrides;
}

// The first letter of each slot's texture, or a dash.
static const char *initials(const skink_node *node, skink_tile_set set) {
    static char letters[SKINK_FACE_COUNT + 1];
    for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
        const skink_tile *tile = skink_node_tile(node, set, slot);
        letters[slot] = *(tile ? tile->name : "-");
    }
    return letters;
}

START_TEST(rules_replace_the_tiles_that_they_name) {
    texture_overrides overrides = read_rules("\xEF\xBB\xBF# trees\r\n"
                                             "a:tree sides s.png^[brighten\r\n"
                                             "\r\n"
                                             "  a:tree\tleft,front,align_world=4  w.png # why\r\n"
                                             "tree special2,overlay_top,wield x.png\r\n"
                                             "a:axe all,inventory i.png");
    put_text("nodes.json",
             "{\"aliases\": {\"tree\": \"a:tree\"}, \"nodes\": {\"a:tree\": {\"tiles\":"
             "[\"t.png\", {\"name\": \"b.png\", \"backface_culling\": false}]}}}");
    node_dump dump;
    failure why;
    ck_assert_msg(node_dump_read_file("nodes.json", &dump, &why), "%s", why.message);
    texture_overrides_apply(&overrides, &dump);
    const skink_node *node = node_dump_find(&dump, "a:tree");
    ck_assert_uint_eq(overrides.rules.count, 4);
    ck_assert(overrides.rules.items[2].wield && overrides.rules.items[3].inventory);
    texture_overrides_free(&overrides);

    ck_assert_str_eq(initials(node, SKINK_TILES_BASE), "tbswsw");
    ck_assert_str_eq(initials(node, SKINK_TILES_OVERLAY), "x-----");
    ck_assert_str_eq(initials(node, SKINK_TILES_SPECIAL), "-x----");
    const skink_tile *left = skink_node_tile(node, SKINK_TILES_BASE, SKINK_FACE_LEFT);
    const skink_tile *right = skink_node_tile(node, SKINK_TILES_BASE, SKINK_FACE_RIGHT);
    ck_assert(left->align_style == SKINK_ALIGN_WORLD && left->scale == 4 && left->double_sided);
    ck_assert_int_eq(right->align_style, SKINK_ALIGN_NODE);
    ck_assert_str_eq(right->name, "s.png^[brighten");
    node_dump_free(&dump);
    char *heard = heard_on_stderr();
    ck_assert_str_eq(heard, "");
    free(heard);
}

START_TEST(a_bad_line_is_warned_of_and_the_rest_still_count) {
    texture_overrides overrides =
        read_rules("a:b top\na:b special7 x.png\na:b up,* x.png\na:b top my file.png\n");
    char *heard = heard_on_stderr();
    ck_assert_str_eq(
        heard,
        "skink: warning: override.txt:1: expected ITEM TARGETS TEXTURE; the line is ignored\n"
        "skink: warning: override.txt:2: the unknown target \"special7\" is ignored\n"
        "skink: warning: override.txt:3: the unknown target \"up\" is ignored\n"
        "skink: warning: override.txt:4: the texture is \"my\"; \"file.png\" after it is "
        "ignored\n");
    ck_assert_uint_eq(overrides.rules.count, 2);
    ck_assert_uint_eq(overrides.rules.items[0].slots[SKINK_TILES_BASE], 63);
    free(heard);
    texture_overrides_free(&overrides);
}

START_TEST(the_game_s_rules_come_before_the_pack_s_and_a_mod_has_none) {
    enter_scratch_folder();
    put_text("game/game.conf", "");
    put_text("game/textures/override.txt", "a:b top 1.png");
    put_text("game/mods/a/init.lua", "");
    put_text("game/mods/a/textures/override.txt", "a:b top mod.png");
    put_text("pack/override.txt", "a:b top 2.png");
    put_text("pack/more/override.txt", "a:b top 3.png");
    put_text("pack/_off/override.txt", "a:b top off.png");
    failure why;
    media_library *library =
        media_open(&(media_sources){(const char *[]){"game"}, 1, .pack = "pack"}, &why);
    texture_overrides overrides;
    ck_assert(library && media_read_overrides(library, &overrides, &why));
    ck_assert_uint_eq(overrides.rules.count, 3);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_int_eq(*overrides.rules.items[i].texture, "123"[i]);
    }
    texture_overrides_free(&overrides);
    media_close(library);
}

TEST_SUITE(rules_replace_the_tiles_that_they_name, a_bad_line_is_warned_of_and_the_rest_still_count,
           the_game_s_rules_come_before_the_pack_s_and_a_mod_has_none)
