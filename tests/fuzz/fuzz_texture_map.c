// A texture map. Each row of one that is accepted names two images, and can be found.
#include "fuzz/support.h"
#include "luanti/media_folder.h"
#include "luanti/texture_map.h"

#include <string.h>

bool try_input(const uint8_t *bytes, size_t size) {
    const char *path = serve_as_file("map.csv", bytes, size);
    texture_map map;
    failure why = {0};
    bool ok = texture_map_read(path, &map, &why) || refused(&why, path);
    for (size_t i = 0; i < map.rows.count; i++) {
        const texture_map_row *row = &map.rows.items[i];
        REQUIRE(is_image_name(row->game_texture) && is_image_name(row->pack_path));
        REQUIRE(strstr(row->pack_path, row->block) && !strchr(row->block, '/'));
        REQUIRE(texture_map_find(&map, row->game_texture) == row);
    }
    texture_map_free(&map);
    return ok;
}
