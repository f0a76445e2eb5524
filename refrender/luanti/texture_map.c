#include "luanti/texture_map.h"

#include "formats/text_lines.h"
#include "luanti/media_folder.h"
#include "support/sorted.h"

#include <csv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define NO_COLUMN SIZE_MAX

typedef struct layout {
    unsigned char separator; // 0 until the header is found
    size_t game_column;
    size_t pack_column;
    bool names_blocks;
} layout;

static void keep_cell(void *text, size_t length, void *cells) {
    arena_adopt(cells, format_text("%.*s", (int)length, text ? (char *)text : ""));
}

// False if the quotes do not balance.
static bool split_cells(const char *line, unsigned char separator, arena *cells) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
    csv_set_delim(&parser, separator);
    size_t length = strlen(line);
    bool ok = csv_parse(&parser, line, length, keep_cell, NULL, cells) == length &&
              csv_fini(&parser, keep_cell, NULL, cells) == 0;
    csv_free(&parser);
    return ok;
}

static char *cell_at(const arena *cells, size_t column) {
    return column < cells->count ? trim_blanks(cells->items[column]) : "";
}

static size_t column_named(const arena *cells, const char *name) {
    for (size_t i = 0; i < cells->count; i++) {
        char *cell = cell_at(cells, i);
        for (char *blank = strpbrk(cell, " -"); blank; blank = strpbrk(blank, " -")) {
            *blank = '_';
        }
        if (strcasecmp(cell, name) == 0) {
            return i;
        }
    }
    return NO_COLUMN;
}

// Spreadsheets separate by semicolons or tabs too.
static layout read_header(const char *line) {
    layout found = {0};
    for (const char *separator = ",;\t"; *separator && !found.separator; separator++) {
        arena cells = {0};
        split_cells(line, (unsigned char)*separator, &cells);
        found.game_column = column_named(&cells, "game_texture");
        found.pack_column = column_named(&cells, "pack_path");
        found.names_blocks = found.pack_column == NO_COLUMN;
        if (found.names_blocks) {
            found.pack_column = column_named(&cells, "pack_block");
        }
        if (found.game_column != NO_COLUMN && found.pack_column != NO_COLUMN) {
            found.separator = (unsigned char)*separator;
        }
        arena_free(&cells);
    }
    return found;
}

static char *as_image_name(texture_map *map, const char *folder, const char *name) {
    return arena_adopt(&map->text,
                       format_text("%s%s%s", folder, name, is_image_name(name) ? "" : ".png"));
}

static void add_row(texture_map *map, const layout *columns, const char *game, char *pack,
                    size_t line) {
    for (char *slash = strchr(pack, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const char *namespace = strchr(pack, ':') ? strsep(&pack, ":") : NULL;
    const char *blocks = columns->names_blocks && !strchr(pack, '/') ? "block/" : "";
    char *folder = namespace ? format_text("assets/%s/textures/%s", namespace, blocks)
                             : format_text("%s", blocks);
    char *path = as_image_name(map, folder, pack);
    free(folder);
    const char *name = basename(path);
    char *block =
        arena_adopt(&map->text, format_text("%.*s", (int)(strrchr(name, '.') - name), name));
    LIST_APPEND(&map->rows, (texture_map_row){as_image_name(map, "", game), path, block, line});
}

static bool read_row(texture_map *map, const layout *columns, const char *line, size_t number,
                     failure *why) {
    arena cells = {0};
    bool ok = split_cells(line, columns->separator, &cells) ||
              FAIL(why, "a quotation mark is out of place");
    const char *game = cell_at(&cells, columns->game_column);
    char *pack = cell_at(&cells, columns->pack_column);
    if (ok && (*game || *pack) && *cell_at(&cells, 0) != '#' && !read_header(line).separator) {
        ok = (*game && *pack) || FAIL(why, "\"%s\" has no %s beside it", *game ? game : pack,
                                      *game ? "pack texture" : "game texture");
        if (ok) {
            add_row(map, columns, game, pack, number);
        }
    }
    arena_free(&cells);
    return ok;
}

static int by_game_texture(const void *a, const void *b) {
    return strcmp(((const texture_map_row *)a)->game_texture,
                  ((const texture_map_row *)b)->game_texture);
}

static int by_game_texture_then_latest(const void *a, const void *b) {
    int order = by_game_texture(a, b);
    size_t line_a = ((const texture_map_row *)a)->line;
    size_t line_b = ((const texture_map_row *)b)->line;
    return order != 0 ? order : (line_a < line_b) - (line_a > line_b);
}

static void keep_latest_rows(texture_map *map) {
    texture_map_row *rows = map->rows.items;
    LIST_SORT(&map->rows, by_game_texture_then_latest);
    size_t kept = 1;
    for (size_t i = 1; i < map->rows.count; i++) {
        if (by_game_texture(&rows[kept - 1], &rows[i]) != 0) {
            rows[kept++] = rows[i];
        }
    }
    map->rows.count = kept;
}

bool texture_map_read(const char *path, texture_map *map, failure *why) {
    *map = (texture_map){0};
    text_lines lines;
    if (!text_lines_open(path, &lines, why)) {
        return false;
    }
    layout columns = {0};
    bool ok = true;
    for (char *line; ok && (line = text_lines_next(&lines));) {
        if (!columns.separator) {
            columns = read_header(line);
        } else if (!read_row(map, &columns, line, lines.number, why)) {
            ok = FAIL_WITHIN(why, "%s:%zu", path, lines.number);
        }
    }
    free(lines.text);
    if (!columns.separator) {
        ok = FAIL(why, "%s: expected the header game_texture,pack_path or pack_block,game_texture",
                  path);
    }
    if (!ok) {
        texture_map_free(map);
    } else if (map->rows.count > 0) {
        keep_latest_rows(map);
    }
    return ok;
}

const texture_map_row *texture_map_find(const texture_map *map, const char *game_texture) {
    texture_map_row key = {.game_texture = game_texture};
    return LIST_FIND(&map->rows, &key, by_game_texture);
}

void texture_map_free(texture_map *map) {
    free(map->rows.items);
    arena_free(&map->text);
    *map = (texture_map){0};
}
