#include "formats/image_file.h"
#include "luanti/media.h"
#include "support/made_images.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDERS(...)                                                                               \
    .folders = (const char *[]){__VA_ARGS__},                                                      \
    .folder_count = sizeof(const char *[]){__VA_ARGS__} / sizeof(char *)

enum {
    MISSING = -1,
    STORED_GREEN = 200,
};

static media_library *library;

static void put_sized(const char *path, uint32_t width, uint32_t height, uint8_t mark) {
    skink_image image = flat_image(width, height, TEXEL(mark, STORED_GREEN, 0, 255));
    failure why;
    ck_assert(png_write_file(put_text(path, ""), &image, PNG_QUICK, &why));
    skink_image_free(NULL, &image);
}

// The mark, in red, says which file an image came from.
static void put(const char *path, uint8_t mark) {
    put_sized(path, 1, 1, mark);
}

static void use(media_sources sources) {
    media_close(library);
    failure why;
    library = media_open(&sources, &why);
    ck_assert_msg(library, "%s", why.message);
}

static const skink_image *image_of(const char *name, skink_image_kind kind) {
    skink_media_image found;
    skink_error error;
    skink_status status = skink_media_find(media_store(library), name, kind, &found, &error);
    ck_assert_msg(status == SKINK_OK || status == SKINK_ERROR_MISSING, "%s", error.message);
    return found.image;
}

static int mark_of(const char *name, skink_image_kind kind) {
    const skink_image *image = image_of(name, kind);
    return image ? image->rgba[0] : MISSING;
}

static int albedo(const char *name) {
    return mark_of(name, SKINK_IMAGE_ALBEDO);
}

static bool was_turned(const char *name) {
    return image_of(name, SKINK_IMAGE_NORMAL)->rgba[1] == 255 - STORED_GREEN;
}

START_TEST(a_pack_wins_then_the_last_folder_image_by_image) {
    enter_scratch_folder();
    put("one/deep/down/a.png", 1);
    put("one/a_n.png", 2);
    put("one/b.png", 3);
    put("one/c.png", 4);
    put("two/b.PNG", 5);
    put("two/d.tga", 6);
    put("pack/any/a.tga", 7);
    put("pack/b_s.Png", 8);
    use((media_sources){FOLDERS("one/", "two"), .pack = "pack"});
    ck_assert_int_eq(albedo("a.png"), 7);
    ck_assert_int_eq(mark_of("a.png", SKINK_IMAGE_NORMAL), 2);
    ck_assert_int_eq(albedo("b.png"), 5);
    ck_assert_int_eq(mark_of("b.png", SKINK_IMAGE_SPECULAR), 8);
    ck_assert_int_eq(albedo("c.png"), 4);
    const char *const absent[] = {"C.png", "d.png", "c", "", "one/c.png", "../one/c.png"};
    for (size_t i = 0; i < COUNT_OF(absent); i++) {
        ck_assert_msg(albedo(absent[i]) == MISSING, "%s", absent[i]);
    }
    ck_assert(images_match(image_of("blank.png", SKINK_IMAGE_ALBEDO),
                           &(skink_image){1, 1, (uint8_t[4]){0}}));
}

START_TEST(a_game_s_own_textures_win_then_the_mod_that_loads_later) {
    enter_scratch_folder();
    put_text("game/game.conf", "");
    const char *const mods[][3] = {
        {"game/mods/base/init.lua", "game/mods/base/mod.conf", "name = core\n"},
        {"game/mods/link/init.lua", "game/mods/link/depends.txt", "core?\r\nlast?\r\n"},
        {"game/mods/pack/top/init.lua", "game/mods/pack/top/mod.conf",
         "optional_depends = \"\"\"\nabsent,\nlink\n\"\"\"\n"},
    };
    for (size_t i = 0; i < COUNT_OF(mods); i++) {
        put_text(mods[i][0], "");
        put_text(mods[i][1], mods[i][2]);
    }
    put("game/mods/base/textures/a.png", 1);
    put("game/mods/base/textures/b.png", 1);
    put("game/mods/base/models/icon.png", 1);
    put("game/mods/pack/top/textures/a.png", 2);
    put("game/mods/pack/top/textures/b.png", 2);
    put("game/textures/very/deep/inside/it/a.png", 3);
    put("game/menu/icon.png", 4);
    put("game/textures/_old/b.png", 5);
    put("game/textures/_old/c.png", 5);
    put("game/.git/d.png", 6);
    use((media_sources){FOLDERS("game")});
    ck_assert_int_eq(albedo("a.png"), 3);
    ck_assert_int_eq(albedo("b.png"), 2);
    ck_assert_int_eq(albedo("icon.png"), 1);
    ck_assert(albedo("c.png") == MISSING && albedo("d.png") == MISSING);

    put_text("game/mods/base/mod.conf", "name = \"core\"\n");
    put_text("game/mods/pack/top/mod.conf", "depends = \"absent, core\"\n");
    use((media_sources){FOLDERS("game")});
    ck_assert_int_eq(albedo("b.png"), 2);

    put_text("game/mods/base/mod.conf", "name = core\ndepends = top\n"); // a cycle
    use((media_sources){FOLDERS("game")});
    ck_assert_int_eq(albedo("a.png"), 3);
}

START_TEST(links_are_followed_but_never_round_a_loop) {
    enter_scratch_folder();
    put("game/real/a.png", 1);
    put("shared/b.png", 2);
    put("neighbour/c.png", 3);
    const char *const links[][2] = {
        {"..", "game/real/up"},        {"..", "game/out"},
        {"../shared", "game/linked"},  {"real", "game/_alias"},
        {"self.png", "game/self.png"}, {"gone", "game/gone.png"},
        {"real/a.png", "game/d.png"},
    };
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        ck_assert_int_eq(symlink(links[i][0], links[i][1]), 0);
    }
    use((media_sources){FOLDERS("game")});
    ck_assert(albedo("a.png") == 1 && albedo("b.png") == 2 && albedo("d.png") == 1);
    ck_assert(albedo("c.png") == MISSING && albedo("gone.png") == MISSING);
    ck_assert_uint_eq(media_game_files(library, 0)->files.count, 5); // with the two broken links
}

START_TEST(fallback_companions_stay_with_their_own_albedos) {
    enter_scratch_folder();
    const char *const own[] = {"own/a.png",   "own/a_n.png", "own/b.png",
                               "own/b_n.png", "own/c.png",   "own/c_n.png"};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        put(own[i], 1);
    }
    put("game/b.png", 2);
    put("pack/c.png", 3);
    use((media_sources){FOLDERS("game"), (const char *[]){"own"}, 1, "pack"});
    ck_assert(albedo("a.png") == 1 && albedo("b.png") == 2 && albedo("c.png") == 3);
    ck_assert_int_eq(mark_of("a.png", SKINK_IMAGE_NORMAL), 1);
    ck_assert_int_eq(mark_of("b.png", SKINK_IMAGE_NORMAL), MISSING);
    ck_assert_int_eq(mark_of("c.png", SKINK_IMAGE_NORMAL), MISSING);
}

START_TEST(green_is_down_in_and_under_a_minecraft_pack_unless_overridden) {
    enter_scratch_folder();
    put_text("all/mc/pack.mcmeta", "{}");
    put("all/mc/block/a_n.png", 0);
    put("all/b_n.png", 0);
    use((media_sources){FOLDERS("all")});
    ck_assert(was_turned("a.png") && !was_turned("b.png"));
    use((media_sources){.pack = "all/mc/block"});
    ck_assert(was_turned("a.png"));
    use((media_sources){.pack = "all/mc", .pack_normal_y = NORMAL_Y_UP});
    ck_assert(!was_turned("a.png"));
    put("pack/c_n.png", 0);
    use((media_sources){FOLDERS("all"), .pack = "pack", .pack_normal_y = NORMAL_Y_DOWN});
    ck_assert(was_turned("c.png") && !was_turned("b.png"));
}

START_TEST(a_texture_map_finds_a_path_or_else_its_file_name) {
    enter_scratch_folder();
    put_text("mc/pack.mcmeta", "{}");
    put("mc/textures/armour/oak.png", 1);
    put("mc/textures/block/oak.png", 2);
    put("mc/textures/block/oak_s.png", 3);
    put("mc/textures/item/oak.png", 4);
    put("mc/flat.png", 5);
    put("mc/textures/item/oak_n.png", 6);
    put("mc/textures/item/ice.png", 7);
    put_text("map.csv", "game_texture,pack_path\nwood.png,block/oak.png\nstick.png,item/oak.png\n"
                        "log.png,oak.png\nsand.png,block/flat.png\nice.png,block/ice.png\n");
    listen_to_stderr();
    use((media_sources){.pack = "mc", .texture_map = "map.csv"});
    ck_assert(albedo("wood.png") == 2 && albedo("stick.png") == 4 && albedo("log.png") == 2);
    ck_assert_int_eq(mark_of("wood.png", SKINK_IMAGE_SPECULAR), 3);
    ck_assert_int_eq(mark_of("stick.png", SKINK_IMAGE_SPECULAR), MISSING);
    ck_assert_int_eq(mark_of("log.png", SKINK_IMAGE_NORMAL), MISSING);
    ck_assert_int_eq(albedo("ice.png"), MISSING);
    ck_assert_int_eq(albedo("sand.png"), 5);
    char *heard = heard_on_stderr();
    ck_assert_msg(strstr(heard, "map.csv:6: mc has no block/ice.png"), "%s", heard);
    free(heard);
}

START_TEST(a_minecraft_strip_over_still_art_gives_its_first_frame) {
    enter_scratch_folder();
    put_text("mc/pack.mcmeta", "{}");
    put_text("mc/lamp.png.mcmeta", "{}");
    put_sized("mc/lamp.png", 16, 64, 0);
    put_sized("mc/lamp_n.png", 16, 64, 0);
    put_sized("game/still.png", 2, 2, 0);
    put_sized("game/strip.png", 2, 8, 0);
    put_text("map.csv", "pack_block,game_texture\nlamp,still.png\nlamp,strip.png\n");
    use((media_sources){FOLDERS("game"), .pack = "mc", .texture_map = "map.csv",
                        .texture_size = 128});
    for (skink_image_kind kind = SKINK_IMAGE_ALBEDO; kind <= SKINK_IMAGE_NORMAL; kind++) {
        const skink_image *still = image_of("still.png", kind);
        ck_assert(still->width == 16 && still->height == 16);
        ck_assert_uint_eq(image_of("strip.png", kind)->height, 64);
    }
}

static hex_digest hash_after_reading(const char *folder, const char *first, const char *second) {
    use((media_sources){FOLDERS(folder)});
    image_of(first, SKINK_IMAGE_NORMAL);
    image_of(second, SKINK_IMAGE_NORMAL);
    return media_log_hash(media_files_read(library));
}

START_TEST(the_hash_covers_pixels_and_directions_but_not_paths_or_order) {
    enter_scratch_folder();
    put("one/a_n.png", 1);
    put("one/b_n.png", 2);
    put("two/x/a_n.png", 1);
    put("two/b_n.png", 2);
    put("two/unread.png", 3);
    hex_digest first = hash_after_reading("one", "a.png", "b.png");
    hex_digest second = hash_after_reading("two", "b.png", "a.png");
    ck_assert_str_eq(first.text, second.text);
    put_text("one/pack.mcmeta", "");
    first = hash_after_reading("one", "a.png", "b.png");
    ck_assert_str_ne(first.text, second.text);
    put("two/b_n.png", 4);
    first = hash_after_reading("two", "a.png", "b.png");
    ck_assert_str_ne(first.text, second.text);
}

START_TEST(a_broken_file_is_named_when_it_is_needed) {
    enter_scratch_folder();
    put("game/a.png", 1);
    put_text("game/a_s.png", "");
    use((media_sources){FOLDERS("game")});
    ck_assert_int_eq(albedo("a.png"), 1);
    skink_media_image found;
    skink_error error;
    ck_assert_int_eq(
        skink_media_find(media_store(library), "a.png", SKINK_IMAGE_SPECULAR, &found, &error),
        SKINK_ERROR_INPUT);
    ck_assert_str_eq(error.message, "game/a_s.png: not an image: it is empty");
    failure why;
    ck_assert_ptr_null(media_open(&(media_sources){FOLDERS("game", "absent")}, &why));
    ck_assert_str_eq(why.message, "absent: No such file or directory");
}

TEST_SUITE(a_pack_wins_then_the_last_folder_image_by_image,
           a_game_s_own_textures_win_then_the_mod_that_loads_later,
           links_are_followed_but_never_round_a_loop,
           fallback_companions_stay_with_their_own_albedos,
           green_is_down_in_and_under_a_minecraft_pack_unless_overridden,
           a_texture_map_finds_a_path_or_else_its_file_name,
           a_minecraft_strip_over_still_art_gives_its_first_frame,
           the_hash_covers_pixels_and_directions_but_not_paths_or_order,
           a_broken_file_is_named_when_it_is_needed)
