// A fixture's boxes, quads, spheres and meshes, read into triangles.
#include "assets/fixture_parts.h"
#include "assets/fixture_sphere.h"

#include <skink/maths.h>
#include <string.h>

#define DEGREES_PER_TURN 360.0
#define LEAST_RADIUS_NODES 0.001
#define MAX_UV 65536.0
#define LOOK_KEYS "material overlay tint overlay_tint light"
#define FACE_KEYS LOOK_KEYS " uv uv_turns"

enum {
    QUAD_CORNERS = 4,
    MAX_SPHERES = 256,
};

typedef enum shape {
    SHAPE_BOX,
    SHAPE_QUAD,
    SHAPE_MESH,
    SHAPE_SPHERE,
} shape;

// An object, and the part of it whose keys come first, which may be absent.
typedef struct object_fields {
    json_field object;
    json_field face;
    fixture *read;
    vector at;
    vector turn_degrees;
} object_fields;

// Clockwise from the top left.
static const double corner_places[QUAD_CORNERS][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const uint32_t quad_indices[] = {0, 1, 2, 2, 3, 0};

static const struct {
    const char *name;
    vector across;
    vector down;
} box_faces[SKINK_FACE_COUNT] = {
    {"top", {1, 0, 0}, {0, 0, -1}},   {"bottom", {1, 0, 0}, {0, 0, 1}},
    {"right", {0, 0, 1}, {0, -1, 0}}, {"left", {0, 0, -1}, {0, -1, 0}},
    {"back", {-1, 0, 0}, {0, -1, 0}}, {"front", {1, 0, 0}, {0, -1, 0}},
};

static vector stretched(vector v, vector size) {
    return (vector){v.x * size.x, v.y * size.y, v.z * size.z};
}

static face_frame face_around(vector centre, vector across, vector down) {
    return (face_frame){minus(centre, scaled(plus(across, down), 0.5)), across, down};
}

face_frame box_face(vector centre, vector size, skink_face face) {
    vector across = box_faces[face].across;
    vector down = box_faces[face].down;
    vector middle = plus(centre, scaled(stretched(cross(across, down), size), 0.5));
    return face_around(middle, stretched(across, size), stretched(down, size));
}

static void turn_pair(double *from, double *towards, double degrees) {
    double sine = skink_sin_turns(degrees / DEGREES_PER_TURN);
    double cosine = skink_cos_turns(degrees / DEGREES_PER_TURN);
    double turned_from = *from * cosine - *towards * sine;
    *towards = *from * sine + *towards * cosine;
    *from = turned_from;
}

static vector turned(vector v, vector degrees) {
    turn_pair(&v.y, &v.z, degrees.x);
    turn_pair(&v.z, &v.x, degrees.y);
    turn_pair(&v.x, &v.y, degrees.z);
    return v;
}

static void place_vertex(const object_fields *fields, vector local, skink_vertex *vertex) {
    vector position = plus(fields->at, turned(local, fields->turn_degrees));
    memcpy(vertex->position, (double[]){position.x, position.y, position.z},
           sizeof vertex->position);
}

static void turn_normal(const object_fields *fields, vector local, skink_vertex *vertex) {
    vector normal = turned(local, fields->turn_degrees);
    memcpy(vertex->normal, (float[]){(float)normal.x, (float)normal.y, (float)normal.z},
           sizeof vertex->normal);
}

static json_field look_up(const object_fields *fields, const char *key) {
    json_field own = field_member(fields->face, key);
    return own.value ? own : field_member(fields->object, key);
}

// A channel is one value, or one for each vertex.
static void read_light(const object_fields *fields, skink_vertex *vertices, size_t count) {
    static const char *const keys[LIGHT_CHANNELS] = {"block", "sky", "occlusion"};
    object_fields lights = {field_member(fields->object, "light"),
                            field_member(fields->face, "light")};
    expect_keys(lights.object, "block sky occlusion");
    expect_keys(lights.face, "block sky occlusion");
    double *values = arena_allocate(&fields->read->memory, count, sizeof *values);
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        json_field field = look_up(&lights, keys[channel]);
        bool varies = cJSON_IsArray(field.value);
        if (varies) {
            read_numbers(field, count, 0, 1, values);
        } else {
            values[0] = read_number(field, channel == SKINK_LIGHT_BLOCK ? 0 : 1, 0, 1);
        }
        for (size_t i = 0; i < count; i++) {
            vertices[i].custom0[channel] = (uint8_t)floor(values[varies ? i : 0] * UINT8_MAX + 0.5);
        }
    }
}

static void add_piece(const object_fields *fields, fixture_piece piece, skink_vertex *vertices) {
    uint8_t tint[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    memcpy(piece.overlay_tint, tint, sizeof tint);
    read_rgba(look_up(fields, "tint"), tint);
    read_rgba(look_up(fields, "overlay_tint"), piece.overlay_tint);
    for (size_t i = 0; i < piece.triangles.vertex_count; i++) {
        memcpy(vertices[i].color, tint, sizeof tint);
        vertices[i].custom0[SKINK_LIGHT_FRESHNESS] = UINT8_MAX;
    }
    read_light(fields, vertices, piece.triangles.vertex_count);
    piece.triangles.vertices = vertices;
    piece.material = read_material_name(required(look_up(fields, "material")), fields->read);
    piece.overlay = read_material_name(look_up(fields, "overlay"), fields->read);
    LIST_APPEND(&fields->read->pieces, piece);
}

static void add_face(const object_fields *fields, const char *name, face_frame local) {
    double uv[] = {0, 0, 1, 1};
    read_numbers(look_up(fields, "uv"), COUNT_OF(uv), -MAX_UV, MAX_UV, uv);
    int uv_turns = (int)read_whole(look_up(fields, "uv_turns"), 0, 0, QUAD_CORNERS - 1);
    skink_vertex *vertices = arena_allocate(&fields->read->memory, QUAD_CORNERS, sizeof *vertices);
    for (int i = 0; i < QUAD_CORNERS; i++) {
        const double *place = corner_places[i];
        vector offset = plus(scaled(local.across, place[0]), scaled(local.down, place[1]));
        place_vertex(fields, plus(local.top_left, offset), &vertices[i]);
        const double *shown = corner_places[(i + uv_turns) % QUAD_CORNERS];
        vertices[i].uv[0] = (float)uv[shown[0] > 0 ? 2 : 0];
        vertices[i].uv[1] = (float)uv[shown[1] > 0 ? 3 : 1];
    }
    vector turn = fields->turn_degrees;
    fixture_piece piece = {name,
                           {NULL, quad_indices, QUAD_CORNERS, COUNT_OF(quad_indices)},
                           .is_face = true,
                           .face = {plus(fields->at, turned(local.top_left, turn)),
                                    turned(local.across, turn), turned(local.down, turn)}};
    add_piece(fields, piece, vertices);
}

static void read_box(object_fields fields, const char *name) {
    expect_keys(fields.object, "name shape at turn size faces " FACE_KEYS);
    vector size = read_vector(field_member(fields.object, "size"), splat(1), 0, MAX_COORDINATE);
    json_field faces = field_member(fields.object, "faces");
    expect_keys(faces, FACE_NAMES);
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        fields.face = field_member(faces, box_faces[face].name);
        if (!cJSON_IsFalse(fields.face.value)) {
            expect_keys(fields.face, FACE_KEYS);
            char *full_name = format_text("%s/%s", name, box_faces[face].name);
            add_face(&fields, arena_adopt(&fields.read->memory, full_name),
                     box_face(splat(0), size, face));
        }
    }
}

// `facing` is a face's name or a direction, for which the image stands as upright as it can.
static void read_facing(json_field field, vector *across, vector *down) {
    skink_face face = SKINK_FACE_FRONT;
    if (cJSON_IsArray(field.value)) {
        vector normal = unit(read_vector(field, splat(1), -MAX_COORDINATE, MAX_COORDINATE));
        *across = unit(cross(normal, (vector){0, 1, 0}));
        *down = cross(normal, *across);
        if (length(*across) > 0) {
            return;
        }
        if (normal.y == 0) {
            complain(field, "expected a direction");
        }
        face = normal.y > 0 ? SKINK_FACE_TOP : SKINK_FACE_BOTTOM;
    } else {
        face = read_choice(field, FACE_NAMES, face);
    }
    *across = box_faces[face].across;
    *down = box_faces[face].down;
}

static void read_quad(object_fields fields, const char *name) {
    expect_keys(fields.object, "name shape at turn size facing " FACE_KEYS);
    double size[] = {1, 1};
    read_numbers(field_member(fields.object, "size"), COUNT_OF(size), 0, MAX_COORDINATE, size);
    vector across;
    vector down;
    read_facing(field_member(fields.object, "facing"), &across, &down);
    add_face(&fields, name, face_around(splat(0), scaled(across, size[0]), scaled(down, size[1])));
}

static void read_mesh_vertex(const object_fields *fields, json_field item, skink_vertex *vertex) {
    expect_keys(item, "at uv normal");
    json_field at = required(field_member(item, "at"));
    place_vertex(fields, read_vector(at, splat(0), -MAX_COORDINATE, MAX_COORDINATE), vertex);
    double uv[] = {0, 0};
    read_numbers(field_member(item, "uv"), COUNT_OF(uv), -MAX_UV, MAX_UV, uv);
    memcpy(vertex->uv, (float[]){(float)uv[0], (float)uv[1]}, sizeof vertex->uv);
    json_field normal = field_member(item, "normal");
    turn_normal(fields, read_vector(normal, splat(0), -MAX_COORDINATE, MAX_COORDINATE), vertex);
}

static void read_mesh(object_fields fields, const char *name) {
    expect_keys(fields.object, "name shape at turn vertices indices " LOOK_KEYS);
    json_field vertex_list = required(field_member(fields.object, "vertices"));
    json_field index_list = required(field_member(fields.object, "indices"));
    arena *memory = &fields.read->memory;
    skink_vertex *vertices = arena_allocate(memory, list_size(vertex_list), sizeof *vertices);
    uint32_t *indices = arena_allocate(memory, list_size(index_list), sizeof *indices);
    skink_triangles triangles = {.indices = indices};
    FOR_EACH_FIELD(item, vertex_list) {
        read_mesh_vertex(&fields, item, &vertices[triangles.vertex_count++]);
    }
    if (triangles.vertex_count == 0) {
        complain(vertex_list, "expected at least one");
    }
    FOR_EACH_FIELD(item, index_list) {
        indices[triangles.index_count++] =
            (uint32_t)read_whole(item, 0, 0, triangles.vertex_count - 1.0);
    }
    if (triangles.index_count == 0 || triangles.index_count % 3 != 0) {
        complain(index_list, "expected three for each triangle");
    }
    add_piece(&fields, (fixture_piece){name, triangles}, vertices);
}

static void read_sphere(object_fields fields, const char *name) {
    expect_keys(fields.object, "name shape at turn radius " LOOK_KEYS);
    fixture_piece piece = {name, .centre = fields.at};
    piece.radius =
        read_number(field_member(fields.object, "radius"), 0.5, LEAST_RADIUS_NODES, MAX_COORDINATE);
    if (++fields.read->sphere_count > MAX_SPHERES) {
        complain(fields.object, "past the limit of %d spheres", MAX_SPHERES);
    }
    skink_vertex *vertices = NULL;
    piece.triangles = make_unit_sphere(&fields.read->memory, &vertices);
    for (skink_vertex *vertex = vertices; vertex < vertices + piece.triangles.vertex_count;
         vertex++) {
        vector outwards = {vertex->position[0], vertex->position[1], vertex->position[2]};
        place_vertex(&fields, scaled(outwards, piece.radius), vertex);
        turn_normal(&fields, outwards, vertex);
    }
    add_piece(&fields, piece, vertices);
}

void read_objects(json_field list, fixture *read) {
    static void (*const readers[])(object_fields, const char *) = {[SHAPE_BOX] = read_box,
                                                                   [SHAPE_QUAD] = read_quad,
                                                                   [SHAPE_MESH] = read_mesh,
                                                                   [SHAPE_SPHERE] = read_sphere};
    list_size(list);
    FOR_EACH_FIELD(item, list) {
        object_size(item);
        const char *name = read_unique_name(list, item);
        object_fields fields = {item, {NULL, item.reader}, read};
        fields.at =
            read_vector(field_member(item, "at"), splat(0), -MAX_COORDINATE, MAX_COORDINATE);
        fields.turn_degrees =
            read_vector(field_member(item, "turn"), splat(0), -DEGREES_PER_TURN, DEGREES_PER_TURN);
        readers[read_choice(field_member(item, "shape"), "box quad mesh sphere", SHAPE_BOX)](fields,
                                                                                             name);
    }
}
