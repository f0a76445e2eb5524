// Blitz3D's B3D: chunks within chunks. Each run of triangles shows the next tile.
#include "formats/model_builder.h"
#include "support/byte_reader.h"

#include <stdlib.h>

#define NOT_WHOLE "not a whole B3D file: its chunks do not fit in each other"

enum {
    TAG_BYTES = 4,
    HAS_NORMALS = 1, // these two are flags of the vertices
    HAS_COLOURS = 2,
    MOST_UV_SETS = 8,
    MOST_UV_SET_NUMBERS = 4,
    // The fields that are passed over, in bytes.
    COLOUR_BYTES = 16,
    BEFORE_TEXTURE_SCALE_BYTES = 16,
    TEXTURE_ANGLE_BYTES = 4,
    BRUSH_LOOK_BYTES = 28,
};

typedef LIST(texture_point) scale_list;

typedef struct b3d_state {
    model_builder *built;
    scale_list textures; // of the UVs
    scale_list brushes;
    size_t first_vertex; // of the mesh that is being read
} b3d_state;

static void skip_name(byte_reader *from) {
    take_bytes(from, strnlen((const char *)from->next, from->left) + 1);
}

static vector take_vector(byte_reader *from) {
    float numbers[3];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = take_float(from);
    }
    return vector_from_floats(numbers);
}

static texture_point scale_at(const scale_list *list, uint32_t index) {
    return index < list->count ? list->items[index] : (texture_point){1, 1};
}

static void read_textures(b3d_state *b3d, byte_reader *from) {
    while (has_more_bytes(from)) {
        skip_name(from);
        take_bytes(from, BEFORE_TEXTURE_SCALE_BYTES);
        double across = take_float(from);
        LIST_APPEND(&b3d->textures, (texture_point){across, take_float(from)});
        take_bytes(from, TEXTURE_ANGLE_BYTES);
    }
}

static void read_brushes(b3d_state *b3d, byte_reader *from) {
    size_t texture_count = take_word(from);
    while (has_more_bytes(from)) {
        skip_name(from);
        take_bytes(from, BRUSH_LOOK_BYTES);
        byte_reader textures = take_part(from, texture_count * sizeof(uint32_t));
        uint32_t first = textures.left > 0 ? take_word(&textures) : UINT32_MAX;
        LIST_APPEND(&b3d->brushes, scale_at(&b3d->textures, first));
    }
}

static bool read_vertices(b3d_state *b3d, byte_reader *from, const placement *place, failure *why) {
    uint32_t flags = take_word(from);
    size_t sets = take_word(from);
    size_t set_size = take_word(from);
    bool ok = (sets <= MOST_UV_SETS && set_size <= MOST_UV_SET_NUMBERS) ||
              FAIL(why, "its vertices have %zu sets of %zu texture coordinates", sets, set_size);
    while (ok && has_more_bytes(from)) {
        model_point point = {take_vector(from)};
        point.normal = flags & HAS_NORMALS ? take_vector(from) : splat(0);
        take_bytes(from, flags & HAS_COLOURS ? COLOUR_BYTES : 0);
        byte_reader uvs = take_part(from, sets * set_size * sizeof(float));
        if (set_size >= 2) {
            point.uv.u = take_float(&uvs);
            point.uv.v = take_float(&uvs);
        }
        ok = add_model_vertex(b3d->built, place, point, why);
    }
    return ok;
}

static bool read_triangles(b3d_state *b3d, byte_reader *from, failure *why) {
    model_builder *built = b3d->built;
    bool ok = start_model_part(built, (uint32_t)built->parts.count, why);
    built->uv_scale = scale_at(&b3d->brushes, take_word(from));
    while (ok && has_more_bytes(from)) {
        uint32_t corners[3];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            corners[i] = take_word(from);
        }
        ok = add_model_triangle(built, b3d->first_vertex, corners, why);
    }
    return ok;
}

// Its quaternion turns the other way from glTF's.
static placement take_placement(byte_reader *from) {
    vector origin = take_vector(from);
    vector scale = take_vector(from);
    double real_part = take_float(from);
    vector axis_part = take_vector(from);
    double size = sqrt(real_part * real_part + dot(axis_part, axis_part));
    size = size > 0 ? size : 1;
    return placement_of_steps(scale, scaled(axis_part, -1 / size), real_part / size, origin);
}

static bool read_chunks(b3d_state *b3d, byte_reader *from, const placement *place, int depth,
                        failure *why);

static bool read_chunk(b3d_state *b3d, byte_reader *from, const placement *place, int depth,
                       failure *why) {
    char tag[TAG_BYTES + 1] = {0};
    for (size_t i = 0; i < TAG_BYTES; i++) {
        tag[i] = (char)take_little_endian(from, 1);
    }
    byte_reader body = take_part(from, take_word(from));
    bool ok = !body.overrun || FAIL(why, NOT_WHOLE);
    if (ok && strcmp(tag, "NODE") == 0) {
        skip_name(&body);
        placement own = within(place, take_placement(&body));
        ok = read_chunks(b3d, &body, &own, depth + 1, why);
    } else if (ok && (strcmp(tag, "BB3D") == 0 || strcmp(tag, "MESH") == 0)) {
        take_word(&body); // a version, or a brush that Luanti takes no scale from
        b3d->first_vertex = b3d->built->pool.count;
        ok = read_chunks(b3d, &body, place, depth + 1, why);
    } else if (strcmp(tag, "TEXS") == 0) {
        read_textures(b3d, &body);
    } else if (strcmp(tag, "BRUS") == 0) {
        read_brushes(b3d, &body);
    } else if (ok && strcmp(tag, "VRTS") == 0) {
        ok = read_vertices(b3d, &body, place, why);
    } else if (ok && strcmp(tag, "TRIS") == 0) {
        ok = read_triangles(b3d, &body, why);
    } else if (strcmp(tag, "BONE") == 0 || strcmp(tag, "KEYS") == 0) {
        b3d->built->is_in_tenths |= body.left > sizeof(uint32_t); // it has a weight or a key
    }
    return ok && (!body.overrun || FAIL(why, NOT_WHOLE));
}

static bool read_chunks(b3d_state *b3d, byte_reader *from, const placement *place, int depth,
                        failure *why) {
    bool ok = check_model_depth(depth, why);
    while (ok && has_more_bytes(from)) {
        ok = read_chunk(b3d, from, place, depth, why);
    }
    return ok;
}

bool read_b3d(char *bytes, size_t size, model_builder *built, failure *why) {
    b3d_state b3d = {built};
    bool ok = (strncmp(bytes, "BB3D", TAG_BYTES) == 0 ||
               FAIL(why, "not a whole B3D file: it does not start with BB3D")) &&
              read_chunk(&b3d, &(byte_reader){(const uint8_t *)bytes, size}, &unmoved, 0, why);
    free(b3d.textures.items);
    free(b3d.brushes.items);
    return ok;
}
