#include "tools/export/gltf_mesh.h"

#include "tools/export/gltf_material.h"

#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
};

typedef struct gltf_vertex {
    float position[3];
    float normal[3];
    float tangent[4];
    float uv[2];
    float uv2[2];
    float colour[4];
    uint8_t custom0[4];
    float custom1[3];
    float velocity[2];
    uint8_t custom2[4];
} gltf_vertex;

typedef struct attribute {
    const char *name;
    size_t offset;
    int width;
    int component;
} attribute;

static const attribute attributes[] = {
    {"POSITION", offsetof(gltf_vertex, position), 3, GL_FLOAT},
    {"NORMAL", offsetof(gltf_vertex, normal), 3, GL_FLOAT},
    {"TANGENT", offsetof(gltf_vertex, tangent), 4, GL_FLOAT},
    {"TEXCOORD_0", offsetof(gltf_vertex, uv), 2, GL_FLOAT},
    {"TEXCOORD_1", offsetof(gltf_vertex, uv2), 2, GL_FLOAT},
    {"COLOR_0", offsetof(gltf_vertex, colour), 4, GL_FLOAT},
    {"_CUSTOM0", offsetof(gltf_vertex, custom0), 4, GL_UNSIGNED_BYTE},
    {"_CUSTOM1", offsetof(gltf_vertex, custom1), 3, GL_FLOAT},
    {"_VELOCITY", offsetof(gltf_vertex, velocity), 2, GL_FLOAT},
    {"_CUSTOM2", offsetof(gltf_vertex, custom2), 4, GL_UNSIGNED_BYTE},
};

typedef struct primitive {
    uint32_t layer;
    surface_style style;
    bool has_custom1;
    LIST(gltf_vertex) vertices;
    LIST(uint32_t) indices;
} primitive;

typedef LIST(primitive) primitive_list;

// Where a surface's vertex was last copied to.
typedef struct placed_vertex {
    size_t primitive_number; // from 1
    uint32_t index;
} placed_vertex;

static bool is_for(const primitive *part, uint32_t layer, surface_style style) {
    return part->layer == layer && part->style.coverage == style.coverage &&
           part->style.double_sided == style.double_sided &&
           part->style.holds_lamp == style.holds_lamp &&
           has_material(part->style, material_of_style(style));
}

static size_t primitive_for(primitive_list *parts, uint32_t layer, surface_style style) {
    for (size_t i = 0; i < parts->count; i++) {
        if (is_for(&parts->items[i], layer, style)) {
            return i;
        }
    }
    LIST_APPEND(parts, (primitive){layer, style});
    return parts->count - 1;
}

// glTF takes only unit vectors, even on a triangle with no area.
static void copy_direction(const float *from, float *to) {
    vector direction = unit(vector_from_floats(from));
    to[0] = length(direction) > 0 ? (float)direction.x : 1;
    to[1] = (float)direction.y;
    to[2] = (float)direction.z;
}

// Near lava's UVs are a velocity, and a viewer needs a place in the art instead.
static void project_lava(gltf_vertex *vertex) {
    const float *at = vertex->position;
    const float *normal = vertex->normal;
    bool is_level = normal[1] != 0;
    memcpy(vertex->velocity, vertex->uv, sizeof vertex->velocity);
    vertex->uv[0] = 0.5F + (is_level ? at[0] : normal[2] * at[0] - normal[0] * at[2]);
    vertex->uv[1] = 0.5F + (is_level ? copysignf(1, normal[1]) * at[2] : -at[1]);
}

static gltf_vertex vertex_of(const skink_surface *mesh, size_t i, const uint8_t *light) {
    gltf_vertex vertex = {.tangent[3] = mesh->tangents[4 * i + 3] < 0 ? -1 : 1};
    memcpy(vertex.position, &mesh->positions[3 * i], sizeof vertex.position);
    copy_direction(&mesh->normals[3 * i], vertex.normal);
    copy_direction(&mesh->tangents[4 * i], vertex.tangent);
    memcpy(vertex.uv, &mesh->uvs[2 * i], sizeof vertex.uv);
    memcpy(vertex.uv2, &mesh->uv2s[2 * i], sizeof vertex.uv2);
    for (size_t channel = 0; channel < COUNT_OF(vertex.colour); channel++) {
        double share = (double)mesh->colors[4 * i + channel] / UINT8_MAX;
        vertex.colour[channel] = (float)(channel < 3 ? skink_srgb_to_linear(share) : share);
    }
    memcpy(vertex.custom0, &light[LIGHT_BYTES * i], sizeof vertex.custom0);
    if (mesh->custom1) {
        memcpy(vertex.custom1, &mesh->custom1[3 * i], sizeof vertex.custom1);
        project_lava(&vertex);
    }
    memcpy(vertex.custom2, &mesh->custom2[4 * i], sizeof vertex.custom2);
    return vertex;
}

static void deal_surface(const scene_surface *surface, const uint8_t *light,
                         primitive_list *parts) {
    static const int counter_clockwise[] = {0, 2, 1};
    const skink_surface *mesh = &surface->mesh;
    placed_vertex *placed = allocate(mesh->vertex_count, sizeof *placed);
    size_t which = 0;
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        uint32_t layer = (uint32_t)mesh->uv2s[2 * mesh->indices[first]];
        if (first == 0 || parts->items[which].layer != layer) {
            which = primitive_for(parts, layer, surface->style);
        }
        primitive *part = &parts->items[which];
        part->has_custom1 = part->has_custom1 || mesh->custom1;
        for (size_t corner = 0; corner < COUNT_OF(counter_clockwise); corner++) {
            uint32_t i = mesh->indices[first + counter_clockwise[corner]];
            if (placed[i].primitive_number != which + 1) {
                placed[i] = (placed_vertex){which + 1, (uint32_t)part->vertices.count};
                LIST_APPEND(&part->vertices, vertex_of(mesh, i, light));
            }
            LIST_APPEND(&part->indices, placed[i].index);
        }
    }
    free(placed);
}

static cJSON *add_accessor(glb *file, cJSON *owner, attribute of, size_t count) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    cJSON *accessor = glb_append(file->json, "accessors", owner, of.name);
    cJSON_AddStringToObject(accessor, "type", types[of.width]);
    cJSON_AddNumberToObject(accessor, "componentType", of.component);
    cJSON_AddNumberToObject(accessor, "count", (double)count);
    if (of.component == GL_UNSIGNED_BYTE) {
        cJSON_AddTrueToObject(accessor, "normalized");
    }
    return accessor;
}

static void add_bounds(cJSON *accessor, const primitive *part) {
    vector least = splat(INFINITY);
    vector most = splat(-INFINITY);
    for (size_t i = 0; i < part->vertices.count; i++) {
        vector at = vector_from_floats(part->vertices.items[i].position);
        least = (vector){fmin(least.x, at.x), fmin(least.y, at.y), fmin(least.z, at.z)};
        most = (vector){fmax(most.x, at.x), fmax(most.y, at.y), fmax(most.z, at.z)};
    }
    glb_add_vector(accessor, "min", least);
    glb_add_vector(accessor, "max", most);
}

static void add_attribute(glb *file, cJSON *owner, attribute of, const primitive *part) {
    size_t count = part->vertices.count;
    size_t size = (size_t)of.width * (of.component == GL_FLOAT ? sizeof(float) : 1);
    char *values = allocate(count, size);
    for (size_t i = 0; i < count; i++) {
        memcpy(&values[i * size], (const char *)&part->vertices.items[i] + of.offset, size);
    }
    cJSON *accessor = add_accessor(file, owner, of, count);
    cJSON_AddNumberToObject(glb_add_view(file, accessor, values, count * size), "target",
                            GL_ARRAY_BUFFER);
    if (of.offset == offsetof(gltf_vertex, position)) {
        add_bounds(accessor, part);
    }
    free(values);
}

static void add_geometry(glb *file, cJSON *owner, const primitive *part) {
    cJSON *by_name = cJSON_AddObjectToObject(owner, "attributes");
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        bool is_for_lava = attributes[i].offset == offsetof(gltf_vertex, custom1) ||
                           attributes[i].offset == offsetof(gltf_vertex, velocity);
        if (part->has_custom1 || !is_for_lava) {
            add_attribute(file, by_name, attributes[i], part);
        }
    }
    size_t count = part->indices.count;
    cJSON *accessor =
        add_accessor(file, owner, (attribute){"indices", 0, 1, GL_UNSIGNED_INT}, count);
    cJSON *view = glb_add_view(file, accessor, part->indices.items, count * sizeof(uint32_t));
    cJSON_AddNumberToObject(view, "target", GL_ELEMENT_ARRAY_BUFFER);
}

// In the order that they are drawn in.
static primitive_list deal_scene(const scene *world, const uint8_t *vertex_light) {
    primitive_list parts = {0};
    for (coverage pass = 0; pass < COVERAGE_COUNT; pass++) {
        size_t first_vertex = 0;
        for (size_t i = 0; i < world->surfaces.count; i++) {
            const scene_surface *surface = &world->surfaces.items[i];
            if (surface->style.coverage == pass) {
                deal_surface(surface,
                             vertex_light ? &vertex_light[first_vertex * LIGHT_BYTES]
                                          : surface->mesh.custom0,
                             &parts);
            }
            first_vertex += surface->mesh.vertex_count;
        }
    }
    return parts;
}

void add_gltf_mesh(glb *file, cJSON *node, const scene *world, const shot *frame) {
    primitive_list parts = deal_scene(world, frame->conditions[0].vertex_light);
    cJSON *mesh = parts.count > 0 ? glb_append(file->json, "meshes", node, "mesh") : NULL;
    for (size_t i = 0; i < parts.count; i++) {
        primitive *part = &parts.items[i];
        cJSON *added = glb_append(mesh, "primitives", NULL, NULL);
        add_geometry(file, added, part);
        add_gltf_material(file, added, &world->layers.items[part->layer], part->style,
                          &frame->settings);
        free(part->vertices.items);
        free(part->indices.items);
    }
    free(parts.items);
}
