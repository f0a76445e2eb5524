#include "tools/pack/minecraft_pack.h"

#include "luanti/minecraft_animation.h"
#include "luanti/minecraft_tint.h"
#include "luanti/misnaming.h"
#include "luanti/pack_path.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

bool minecraft_pack_open(const char *path, minecraft_pack *pack, failure *why) {
    *pack = (minecraft_pack){path};
    if (!pack_source_open(path, &pack->source, why)) {
        return false;
    }
    find_source_materials(&pack->source, &pack->materials);
    media_folder_of_names(path, pack->materials.paths.names.items, pack->materials.list.count,
                          &pack->built);
    for (size_t i = 0; i < pack->built.files.count; i++) {
        pack->built.files.items[i].in_minecraft_pack = true; // PixelGraph writes the marker later
    }
    return true;
}

void minecraft_pack_close(minecraft_pack *pack) {
    media_folder_close(&pack->built);
    source_materials_free(&pack->materials);
    pack_source_close(&pack->source);
}

static bool read_built(const pack_source *source, const char *path, skink_image_kind kind,
                       const texture_request *request, skink_image *image, failure *why) {
    const media_file *file = media_find_in_pack(&source->folder, path, kind);
    image_meaning meaning = kind == SKINK_IMAGE_ALBEDO ? IMAGE_AS_COLOUR : IMAGE_AS_DATA;
    if (!file) {
        return true;
    }
    if (!image_read_file(file->path, meaning, image, why) ||
        !play_as_minecraft(&source->folder, file, request->frames, image, why)) {
        return false;
    }
    if (kind == SKINK_IMAGE_NORMAL) {
        turn_green_up(file->path,
                      request->direction == NORMAL_Y_AUTO ? file->in_minecraft_pack
                                                          : request->direction == NORMAL_Y_DOWN,
                      image);
    }
    return true;
}

// A flowing liquid's frame is two blocks across, and a face shows a quarter of it.
static void keep_one_block(skink_image *image) {
    size_t side = image->width / 2;
    if (!image->rgba || side == 0 || image->width % 2 != 0 || image->height % image->width != 0) {
        return;
    }
    for (size_t y = 0; y < image->height / 2; y++) {
        size_t from = (y / side * image->width + y % side) * image->width;
        memmove(&image->rgba[y * side * SKINK_PIXEL_BYTES], &image->rgba[from * SKINK_PIXEL_BYTES],
                side * SKINK_PIXEL_BYTES);
    }
    image->width /= 2;
    image->height /= 2;
}

bool minecraft_pack_read(const minecraft_pack *pack, const char *path,
                         const texture_request *request, texture_images *images, failure *why) {
    *images = (texture_images){0};
    const media_file *built = media_find_in_pack(&pack->built, path, SKINK_IMAGE_ALBEDO);
    size_t number = 0;
    bool ok = !built || !name_table_find(&pack->materials.paths, built->relative_path, &number) ||
              build_source_material(&pack->source, &pack->materials.list.items[number],
                                    request->direction, images, why);
    // A material without a colour may stand beside an albedo that is already built.
    bool is_whole = images->kinds[SKINK_IMAGE_ALBEDO].rgba != NULL;
    int kinds = request->is_albedo_alone ? SKINK_IMAGE_ALBEDO + 1 : SKINK_IMAGE_KIND_COUNT;
    for (int kind = 0; ok && kind < kinds; kind++) {
        ok = is_whole || images->kinds[kind].rgba ||
             read_built(&pack->source, path, kind, request, &images->kinds[kind], why);
        if (fnmatch("@(water|lava)_flow.png", basename(path), FNM_EXTMATCH) == 0) {
            keep_one_block(&images->kinds[kind]);
        }
    }
    skink_image *albedo = &images->kinds[SKINK_IMAGE_ALBEDO];
    return ok && (!request->is_tinted || !albedo->rgba ||
                  tint_as_minecraft(&pack->source.folder, path, albedo, why));
}

// A material's channels have names of their own, so neither form is searched for a texture that
// the other has.
static void find_misnamed_in_form(name_search search, const media_folder *other,
                                  const name_table *of_game, misnamings *found) {
    name_table sought = {0};
    for (size_t i = 0; i < search.map->rows.count; i++) {
        const texture_map_row *row = &search.map->rows.items[i];
        if (has_name(of_game, row->game_texture) &&
            !media_find_in_pack(other, row->pack_path, SKINK_IMAGE_ALBEDO)) {
            seek_texture(row->game_texture, &sought);
        }
    }
    find_misnamed_in_pack(&search, &sought, found);
    find_misnamed_rows(&search, of_game, found);
    name_table_free(&sought);
}

bool check_pack_names(const minecraft_pack *pack, const media_library *game, const texture_map *map,
                      const media_sources *sources, failure *why) {
    name_table of_game = {0};
    seek_game_textures(game, &of_game);
    misnamings found = {0};
    const media_folder *files = &pack->source.folder;
    find_misnamed_in_form((name_search){game, files, map, sources}, &pack->built, &of_game, &found);
    find_misnamed_in_form((name_search){game, &pack->built, map, sources}, files, &of_game, &found);
    bool ok = check_none_misnamed(&found, why);
    misnamings_free(&found);
    name_table_free(&of_game);
    return ok;
}

static void list_blocks(const media_folder *folder, const name_table *material_paths,
                        name_table *blocks) {
    for (size_t i = 0; i < folder->files.count; i++) {
        const media_file *file = &folder->files.items[i];
        const char *from = file->relative_path;
        size_t stem = 0;
        size_t unused = 0;
        skink_kind_of_file(file->name, &stem);
        char *path = format_text("block/%s", file->name);
        char *name = format_text("%.*s", (int)stem, file->name);
        char *around = format_text(
            "%.*s.png", basename(from) > from ? (int)(basename(from) - from - 1) : 0, from);
        if (is_image_name(file->name) && strcmp(name, "pack") != 0 &&
            (!strstr(from, "assets/") || strstr(from, "/textures/")) &&
            find_pack_path(folder, path) == file &&
            !name_table_find(material_paths, around, &unused)) {
            name_table_add(blocks, name);
        }
        free(around);
        free(name);
        free(path);
    }
}

void minecraft_pack_list_blocks(const minecraft_pack *pack, name_table *blocks) {
    list_blocks(&pack->built, &pack->materials.paths, blocks);
    list_blocks(&pack->source.folder, &pack->materials.paths, blocks);
}
