#include "opengl/faces.h"

#include "scene/shader_types.h"
#include "support/inverses.h"
#include "support/sorted.h"

#include <string.h>

#define MOVING_NODES 2.0 // how far a vertex shader may move what is out of sight
#define SECONDS_PER_HOUR 3600.0

enum {
    QUAD_INDICES = 6,
    SUNRISE_HOUR = 6,
    NOON_HOUR = 12,
    HOURS_PER_DAY = 24,
};

typedef struct ranged_surface {
    uint32_t index;
    double range;
} ranged_surface;

static vector position_of(const skink_surface *mesh, size_t vertex) {
    return vector_from_floats(&mesh->positions[3 * vertex]);
}

static bool is_out_of_sight(const camera *lens, vector middle, double radius) {
    vector offset = minus(middle, lens->eye);
    double depth = dot(offset, lens->forward);
    bool is_out = depth < -radius;
    for (int axis = 0; axis < 2; axis++) {
        double half = lens->pixel_size * (axis ? lens->height : lens->width) / 2;
        double aside = fabs(dot(offset, axis ? lens->down : lens->right));
        is_out |= lens->is_orthographic ? aside > half + radius
                                        : aside - depth * half > radius * sqrt(1 + half * half);
    }
    return is_out;
}

// Below 0 for one that is left out.
static double range_of(const skink_surface *mesh, const camera *lens, double most) {
    vector low = splat(INFINITY), high = splat(-INFINITY);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        low = least_parts(low, position_of(mesh, i));
        high = greatest_parts(high, position_of(mesh, i));
    }
    vector middle = between(low, high, 0.5);
    double radius = length(minus(high, middle)) + MOVING_NODES;
    double range = length(minus(middle, lens->eye));
    bool is_left_out = most > 0 ? range - radius > most : is_out_of_sight(lens, middle, radius);
    return mesh->vertex_count == 0 || is_left_out ? -1 : range;
}

static int from_the_front(const void *one, const void *other) {
    const ranged_surface *a = one, *b = other;
    return a->range != b->range ? (a->range > b->range ? 1 : -1)
                                : (a->index > b->index) - (a->index < b->index);
}

static int from_the_back(const void *one, const void *other) {
    const scene_face *a = one, *b = other;
    return a->range != b->range ? (a->range < b->range ? 1 : -1)
           : a->surface != b->surface
               ? (a->surface > b->surface ? 1 : -1)
               : (a->first_index > b->first_index) - (a->first_index < b->first_index);
}

// Two triangles of one layer, cut from the first corner or from the second, as the meshers write
// them.
static bool is_quad(const skink_surface *mesh, uint32_t first) {
    static const uint32_t cuts[][QUAD_INDICES] = {
        {0, 1, 2, 2, 3, 0}, {0, 1, 3, 3, 1, 2}, {0, 1, 2, 0, 2, 3}};
    const uint32_t *indices = &mesh->indices[first];
    bool is = false;
    for (size_t cut = 0; !is && cut < COUNT_OF(cuts) && first + QUAD_INDICES <= mesh->index_count;
         cut++) {
        is = true;
        for (size_t i = 1; i < QUAD_INDICES; i++) {
            is &= indices[i] - indices[0] == cuts[cut][i];
        }
    }
    return is;
}

static const node_facts *facts_of(const scene *world, const scene_surface *surface, size_t vertex) {
    return surface->nodes.marks ? &world->kinds.items[surface->nodes.marks[vertex].kind] : NULL;
}

skink_alpha_mode alpha_mode_on(const scene_surface *surface, const node_facts *facts) {
    if (!facts) {
        coverage own = surface->style.coverage;
        return own == COVERAGE_OPAQUE    ? SKINK_ALPHA_OPAQUE
               : own == COVERAGE_BLENDED ? SKINK_ALPHA_BLEND
                                         : SKINK_ALPHA_CLIP;
    }
    bool needs_alpha =
        surface->nodes.is_overlay ||
        (facts->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED && surface->style.double_sided);
    return facts->alpha_mode == SKINK_ALPHA_OPAQUE && needs_alpha ? SKINK_ALPHA_CLIP
                                                                  : facts->alpha_mode;
}

static void list_surface(const scene *world, uint32_t index, vector eye, face_sorter *sort,
                         scene_faces *all) {
    const scene_surface *surface = &world->surfaces.items[index];
    const skink_surface *mesh = &surface->mesh;
    const node_facts *known = NULL;
    bool is_blended = false;
    scene_face face = {index};
    for (; face.first_index < mesh->index_count;
         face.first_index += face.is_quad ? QUAD_INDICES : 3) {
        uint32_t first = mesh->indices[face.first_index];
        const node_facts *facts = facts_of(world, surface, first);
        if (face.first_index == 0 || facts != known) {
            face.face_class = sort(surface, known = facts, &is_blended);
        }
        face.is_quad = is_quad(mesh, face.first_index);
        if (is_blended) {
            uint32_t opposite = face.is_quad ? first + 2 : mesh->indices[face.first_index + 2];
            vector middle = between(position_of(mesh, first), position_of(mesh, opposite), 0.5);
            face.range = (float)length(minus(middle, eye));
        }
        LIST_APPEND(is_blended ? &all->blended : &all->opaque[face.face_class], face);
    }
}

// A block's surfaces, and a fixture's, keep their order: of two faces in one place, the later
// shows.
scene_faces *list_faces(const scene *world, const camera *lens, double range, face_sorter *sort) {
    LIST(ranged_surface) order = {0};
    for (uint32_t i = 0; i < world->surfaces.count; i++) {
        const scene_surface *surface = &world->surfaces.items[i];
        if (range_of(&surface->mesh, lens, range) >= 0) {
            vector middle = plus(surface->nodes.first, mirror_z(splat(SKINK_BLOCK_SIDE / 2.0)));
            LIST_APPEND(&order,
                        (ranged_surface){i, surface->nodes.marks ? length(minus(middle, lens->eye))
                                                                 : INFINITY});
        }
    }
    LIST_SORT(&order, from_the_front);
    scene_faces *all = allocate(1, sizeof *all);
    for (size_t i = 0; i < order.count; i++) {
        list_surface(world, order.items[i].index, lens->eye, sort, all);
    }
    LIST_SORT(&all->blended, from_the_back);
    free(order.items);
    return all;
}

void scene_faces_free(scene_faces *faces) {
    for (size_t i = 0; faces && i < MAX_FACE_CLASSES; i++) {
        free(faces->opaque[i].items);
    }
    free(faces ? faces->blended.items : NULL);
    free(faces);
}

size_t run_length(const face_list *blended, size_t first) {
    size_t end = first;
    while (end < blended->count &&
           blended->items[end].face_class == blended->items[first].face_class) {
        end++;
    }
    return end - first;
}

face_source start_faces(const scene *world, const condition *lit, const void *engine) {
    size_t *firsts = allocate(world->surfaces.count + 1, sizeof *firsts);
    for (size_t i = 0; i < world->surfaces.count; i++) {
        firsts[i + 1] = firsts[i] + world->surfaces.items[i].mesh.vertex_count;
    }
    return (face_source){world, lit->vertex_light, firsts, .engine = engine};
}

face_shape read_face(const face_source *source, size_t index, gl_vertex vertices[FACE_CORNERS],
                     face_corner corners[FACE_CORNERS]) {
    scene_face face = source->faces[index];
    const scene_surface *surface = &source->world->surfaces.items[face.surface];
    const skink_surface *mesh = &surface->mesh;
    const uint32_t *indices = &mesh->indices[face.first_index];
    const uint8_t *light =
        source->vertex_light
            ? &source->vertex_light[source->first_vertices[face.surface] * LIGHT_BYTES]
            : mesh->custom0;
    face_shape shape = {face.is_quad ? FACE_CORNERS : 3,
                        surface->style.double_sided ? BOTH_SIDES : FRONT_SIDE};
    for (uint32_t i = 0; i < shape.corners; i++) {
        size_t at = face.is_quad ? indices[0] + (i + indices[2] - indices[0] - 2) % FACE_CORNERS
                                 : indices[i];
        gl_vertex *own = &vertices[i];
        memcpy(own->position, &mesh->positions[3 * at], sizeof own->position);
        memcpy(own->normal, &mesh->normals[3 * at], sizeof own->normal);
        memcpy(own->tangent, &mesh->tangents[4 * at], sizeof own->tangent);
        memcpy(own->uv, &mesh->uvs[2 * at], sizeof own->uv);
        own->layer = surface->style.is_flat_color ? white_layer(source->world)
                                                  : (uint32_t)mesh->uv2s[2 * at];
        for (size_t channel = 0; channel < COUNT_OF(own->colour); channel++) {
            own->colour[channel] =
                (float)mesh->colors[SKINK_PIXEL_BYTES * at + channel] / UINT8_MAX;
        }
        corners[i] = (face_corner){surface, at, &light[LIGHT_BYTES * at],
                                   facts_of(source->world, surface, at)};
    }
    return shape;
}

matrix view_rotation(const camera *lens) {
    return matrix_inverse(
        matrix_of_axes(lens->right, scaled(lens->down, -1), scaled(lens->forward, -1), splat(0)));
}

matrix projection_of(const camera *lens, double scale, double near, double far) {
    vector half = scaled((vector){lens->width, lens->height}, lens->pixel_size / 2);
    return lens->is_orthographic ? orthographic(scaled(half, scale), near, far)
                                 : perspective(half, near, far);
}

// To the second, so that a time that was given comes back as it was.
double hours_of(const sky *above) {
    vector to_sun = scaled(above->to_sun, above->is_moon ? -1 : 1);
    double turns = turns_towards(dot(to_sun, skink_sun_at(SUNRISE_HOUR)), to_sun.y);
    double seconds = round((SUNRISE_HOUR + (turns + 1) * HOURS_PER_DAY) * SECONDS_PER_HOUR);
    return above->is_stated ? NOON_HOUR : fmod(seconds / SECONDS_PER_HOUR, HOURS_PER_DAY);
}

void read_depths(const gl_context *gl, const gl_texture *depth, matrix projection, double scale,
                 drawn_frame *frame) {
    const matrix inverse = matrix_inverse(projection);
    const float *depths = depths_of(&gl->heap, depth);
    float *plane = frame->planes[PLANE_depth];
    for (size_t y = frame->image.height; plane && y-- > 0;) {
        for (size_t x = 0; x < frame->image.width; x++) {
            double z = 2.0 * depths[y * depth->height / frame->image.height * depth->width +
                                    x * depth->width / frame->image.width] -
                       1;
            double units = -(inverse.columns[2][2] * z + inverse.columns[3][2]) /
                           (inverse.columns[2][3] * z + inverse.columns[3][3]);
            *plane++ = (float)(z < 1 ? units / scale : FAR_NODES);
        }
    }
}
