#include "formats/model_prepare.h"

#include "formats/text_lines.h"
#include "support/name_table.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void replace_model_bytes(model_bytes *file, model_bytes with) {
    free(file->data);
    *file = with;
}

bool check_model_parts(size_t count, failure *why) {
    return count <= MAX_MODEL_PARTS ||
           FAIL(why, "past the limit of %d parts for a model", MAX_MODEL_PARTS);
}

bool check_model_size(double vertices, double triangles, failure *why) {
    return (vertices <= MAX_MODEL_VERTICES && triangles <= MAX_MODEL_TRIANGLES) ||
           FAIL(why, "past the limit of %d vertices or %d triangles for a model",
                MAX_MODEL_VERTICES, MAX_MODEL_TRIANGLES);
}

// ---- OBJ

typedef struct obj_state {
    const char *group;
    bool has_material;
    bool has_changed; // since the last face
    size_t part_count;
    size_t corner_count; // each of which assimp makes a vertex
    name_table tiles;    // by the group that each is for
} obj_state;

// Before any `usemtl`, a group that comes again goes back to its tile. After one, every change of
// group or material starts a new tile, provided that some group is named.
static unsigned tile_for_face(obj_state *obj) {
    bool is_new = obj->has_material && *obj->group;
    char *key =
        is_new ? format_text("%zu ", obj->tiles.names.count) : format_text("%s", obj->group);
    size_t tile = name_table_add(&obj->tiles, key);
    free(key);
    return (unsigned)tile;
}

// Luanti reads ".5", and takes a missing number as 0; assimp refuses both.
static void copy_numbers(const char *keyword, int count, char *numbers, FILE *out) {
    fputs(keyword, out);
    for (int i = 0; i < count; i++) {
        fprintf(out, " %.9g", strtod(numbers, &numbers));
    }
    fputc('\n', out);
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (; *text; text += strspn(text, " \t"), count++) {
        text += strcspn(text, " \t");
    }
    return count;
}

static void copy_obj_line(obj_state *obj, char *line, FILE *out) {
    line[strcspn(line, "#")] = '\0';
    const char *keyword = strsep(&line, " \t");
    char *rest = line ? trim_blanks(line) : "";
    if (strcmp(keyword, "g") == 0) {
        obj->group = *rest ? strsep(&rest, " \t") : "default";
        obj->has_changed = true;
    } else if (strcmp(keyword, "usemtl") == 0) {
        obj->has_material = *rest != '\0';
        obj->has_changed = true;
    } else if (strcmp(keyword, "f") == 0) {
        if (obj->has_changed) {
            fprintf(out, "usemtl " TILE_MATERIAL "\n", tile_for_face(obj));
            obj->part_count++;
        }
        obj->has_changed = false;
        obj->corner_count += count_words(rest);
        fprintf(out, "f %s\n", rest);
    } else if (strcmp(keyword, "v") == 0 || strcmp(keyword, "vn") == 0) {
        copy_numbers(keyword, 3, rest, out);
    } else if (strcmp(keyword, "vt") == 0) {
        copy_numbers(keyword, 2, rest, out);
    }
}

bool prepare_obj(model_bytes *file, failure *why) {
    text_lines lines;
    if (!text_lines_of(file->data, file->size, &lines, why)) {
        return false;
    }
    model_bytes marked = {0};
    FILE *out = or_exit(open_memstream(&marked.data, &marked.size));
    fputs("o the_whole_model\n", out);
    obj_state obj = {.group = "", .has_changed = true};
    for (char *line; (line = text_lines_next(&lines));) {
        copy_obj_line(&obj, line, out);
    }
    fclose(out);
    name_table_free(&obj.tiles);
    replace_model_bytes(file, marked);
    return check_model_parts(obj.part_count, why) &&
           check_model_size((double)obj.corner_count, 0, why);
}

// ---- B3D

enum {
    B3D_PLACEMENT_BYTES = 40, // a node's position, scale and rotation
    B3D_TRIANGLE_BYTES = 12,
};

typedef struct b3d_header {
    char tag[4];
    uint32_t size; // little-endian
} b3d_header;

typedef struct b3d_census {
    size_t chunks;
    size_t triangles;
    bool is_too_deep;
} b3d_census;

// Where a chunk's own chunks start: its size if it has none.
static size_t inner_chunks_offset(const char *tag, const char *body, size_t size) {
    if (memcmp(tag, "NODE", 4) == 0) {
        return strnlen(body, size) + 1 + B3D_PLACEMENT_BYTES;
    }
    return memcmp(tag, "BB3D", 4) == 0 || memcmp(tag, "MESH", 4) == 0 ? sizeof(int32_t) : size;
}

// Gives the size of the chunk at `bytes` with its header, or 0 if it or one within it does not fit.
static size_t checked_chunk_size(const char *bytes, size_t room, int depth, b3d_census *found) {
    found->chunks++;
    found->is_too_deep |= depth > MAX_MODEL_DEPTH;
    b3d_header header;
    if (room < sizeof header || found->is_too_deep) {
        return 0;
    }
    memcpy(&header, bytes, sizeof header);
    const char *body = bytes + sizeof header;
    size_t size = le32toh(header.size);
    if (size > room - sizeof header) {
        return 0;
    }
    found->triangles += memcmp(header.tag, "TRIS", 4) == 0 ? size / B3D_TRIANGLE_BYTES : 0;
    size_t at = inner_chunks_offset(header.tag, body, size);
    for (size_t inner = 1; at < size && inner > 0; at += inner) {
        inner = checked_chunk_size(body + at, size - at, depth + 1, found);
    }
    return at == size ? sizeof header + size : 0;
}

bool prepare_b3d(model_bytes *file, failure *why) {
    b3d_census found = {0};
    bool is_whole = checked_chunk_size(file->data, file->size, 0, &found) > 0;
    return (!found.is_too_deep || FAIL(why, TOO_DEEP, MAX_MODEL_DEPTH)) &&
           (is_whole || FAIL(why, "not a whole B3D file: its chunks do not fit in each other")) &&
           check_model_parts(found.chunks, why) &&
           check_model_size(3 * (double)found.triangles, 0, why); // assimp shares no vertices
}
