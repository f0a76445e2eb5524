// Wavefront's OBJ. Its tiles follow its groups; materials and objects alone start none.
#include "formats/model_builder.h"
#include "formats/text_lines.h"
#include "support/name_table.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

typedef LIST(vector) vector_list;

typedef struct obj_state {
    vector_list positions, uvs, normals;
    const char *group;
    bool has_material;
    bool has_changed; // since the last face
    name_table tiles; // by the group that each is for
} obj_state;

// Before any `usemtl`, a group that comes again goes back to its tile. After one, every change of
// group or material starts a new tile, provided that some group is named.
static uint32_t tile_for_face(obj_state *obj) {
    bool is_new = obj->has_material && *obj->group;
    char *key =
        is_new ? format_text("%zu ", obj->tiles.names.count) : format_text("%s", obj->group);
    size_t tile = name_table_add(&obj->tiles, key);
    free(key);
    return (uint32_t)tile;
}

// A word that is missing, or is no number, is 0.
static void append_numbers(vector_list *list, char *words) {
    float numbers[3];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        words += strspn(words, BLANKS);
        numbers[i] = strtof(words, NULL);
        words += strcspn(words, BLANKS);
    }
    LIST_APPEND(list, vector_from_floats(numbers));
}

// An index counts from 1, or back from the end. NULL if it is missing or out of range.
static const vector *take_index(char **corner, const vector_list *list) {
    const char *digits = strsep(corner, "/");
    long index = digits ? strtol(digits, NULL, 10) : 0;
    size_t place = (size_t)index + (index < 0 ? list->count : SIZE_MAX);
    return place < list->count ? &list->items[place] : NULL;
}

static bool read_corner(const obj_state *obj, char *corner, model_builder *built, failure *why) {
    static const placement mirrored = {.x.x = -1, .y.y = 1, .z.z = 1};
    const vector *position = take_index(&corner, &obj->positions);
    const vector *uv = take_index(&corner, &obj->uvs);
    const vector *normal = take_index(&corner, &obj->normals);
    if (!position) {
        return FAIL(why, "a face has the index of a vertex that does not exist");
    }
    model_point point = {*position, normal ? *normal : splat(0)};
    point.uv = uv ? (texture_point){uv->x, 1 - uv->y} : point.uv;
    return add_model_vertex(built, &mirrored, point, why);
}

// A polygon becomes a fan. Mirroring has turned it over, so each triangle is reversed.
static bool read_face(obj_state *obj, char *corners, model_builder *built, failure *why) {
    bool ok = !obj->has_changed || start_model_part(built, tile_for_face(obj), why);
    obj->has_changed = false;
    size_t first = built->pool.count;
    uint32_t last = 0;
    for (char *corner; ok && (corner = strtok_r(corners, BLANKS, &corners)); last++) {
        ok = read_corner(obj, corner, built, why) &&
             (last < 2 || add_model_triangle(built, first, (uint32_t[]){last, last - 1, 0}, why));
    }
    return ok;
}

static bool read_line(obj_state *obj, char *line, model_builder *built, failure *why) {
    line[strcspn(line, "#")] = '\0';
    const char *keyword = strsep(&line, BLANKS);
    char *rest = line ? trim_blanks(line) : "";
    if (strcmp(keyword, "f") == 0) {
        return read_face(obj, rest, built, why);
    }
    if (strcmp(keyword, "g") == 0) {
        obj->group = *rest ? strsep(&rest, BLANKS) : "default";
        obj->has_changed = true;
    } else if (strcmp(keyword, "usemtl") == 0) {
        obj->has_material = *rest != '\0';
        obj->has_changed = true;
    } else if (strcmp(keyword, "v") == 0) {
        append_numbers(&obj->positions, rest);
    } else if (strcmp(keyword, "vt") == 0) {
        append_numbers(&obj->uvs, rest);
    } else if (strcmp(keyword, "vn") == 0) {
        append_numbers(&obj->normals, rest);
    }
    return true;
}

bool read_obj(char *bytes, size_t size, model_builder *built, failure *why) {
    // To Luanti a NUL ends its line, as a comment does.
    for (char *nul = bytes; (nul = memchr(nul, '\0', size - (size_t)(nul - bytes)));) {
        *nul = '#';
    }
    obj_state obj = {.group = "", .has_changed = true};
    text_lines lines;
    bool ok = text_lines_of(bytes, size, &lines, why);
    for (char *line; ok && (line = text_lines_next(&lines));) {
        ok = read_line(&obj, line, built, why) || FAIL_WITHIN(why, "line %zu", lines.number);
    }
    free(obj.positions.items);
    free(obj.uvs.items);
    free(obj.normals.items);
    name_table_free(&obj.tiles);
    return ok;
}
