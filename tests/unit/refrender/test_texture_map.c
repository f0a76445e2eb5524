#include "luanti/texture_map.h"
#include "support/files.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <string.h>

START_TEST(both_forms_read_alike_however_they_are_saved) {
    enter_scratch_folder();
    const char *const saved[] = {
        "game_texture,pack_path\nwood.png,block/oak_planks.png\ndirt.png,block/dirt.png\n",
        "pack_block,game_texture\noak_planks,wood.png\ndirt,dirt",
        "\xEF\xBB\xBFgame_texture,pack_path\r\n\r\nwood.png , block/oak_planks.png \r\n,\r\n"
        "dirt.png,block\\dirt.png\r\n",
        "# it's \"mine\n\"Game Texture\",\"pack_path\",note\r\"wood.png\",\"block/oak_planks.png\","
        "\"a, b\"\r\"# sand.png\",x\rdirt.png,block/dirt\r",
        "My map;\npack_path;game_texture\nblock/oak_planks.png;wood.png\nblock/dirt.png;dirt.png\n",
        "game_texture\tpack_path\nwood.png\tblock/stone.png\ndirt.png\tblock/dirt.png\n"
        "game_texture\tpack_path\nwood.png\tblock/oak_planks.png\n",
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        texture_map map;
        failure why;
        ck_assert_msg(texture_map_read(put_text("map.csv", saved[i]), &map, &why), "%zu: %s", i,
                      why.message);
        ck_assert_msg(map.rows.count == 2, "form %zu", i);
        const texture_map_row *wood = texture_map_find(&map, "wood.png");
        ck_assert_str_eq(wood->pack_path, "block/oak_planks.png");
        ck_assert_str_eq(wood->block, "oak_planks");
        ck_assert_str_eq(texture_map_find(&map, "dirt.png")->pack_path, "block/dirt.png");
        ck_assert_ptr_null(texture_map_find(&map, "sand.png"));
        texture_map_free(&map);
    }
}

static void assert_refused(const char *text, size_t size, const char *cause) {
    texture_map map;
    failure why;
    ck_assert(write_file("map.csv", text, size, &why));
    ck_assert(!texture_map_read("map.csv", &map, &why));
    ck_assert_msg(strstr(why.message, cause), "%s", why.message);
}

#define ASSERT_REFUSED(text, cause) assert_refused(text, sizeof(text) - 1, cause)

START_TEST(a_bad_map_is_refused_by_line) {
    enter_scratch_folder();
    ASSERT_REFUSED("", "map.csv: expected the header");
    ASSERT_REFUSED("wood.png,block/oak_planks.png\n", "map.csv: expected the header");
    ASSERT_REFUSED("game_texture,pack_path\r\n\r\nwood.png\r\n", "map.csv:3: \"wood.png\" has no");
    ASSERT_REFUSED("game_texture,pack_path\n\"wood.png,x\n", "map.csv:2: a quotation mark");
    ASSERT_REFUSED("\xFF\xFEg\0a\0", "save it as UTF-8");
}

TEST_SUITE(both_forms_read_alike_however_they_are_saved, a_bad_map_is_refused_by_line)
