#include "mesh/near/layout.h"

#include "mesh/near/lava.h"
#include "mesh/surface.h"
#include "mesh/vertices.h"

#include <stdlib.h>

// One quad's stretch of the arrays that do not depend on where it is or what it shows.
typedef struct quad_frame {
    float normals[QUAD_CORNERS * 3];
    float tangents[QUAD_CORNERS * 4];
    vec2 uvs[QUAD_CORNERS];
} quad_frame;

// One side of a cube about the origin, in the host's space.
typedef struct face_pattern {
    vec3 corners[QUAD_CORNERS];
    quad_frame frames[QUARTER_TURNS];
} face_pattern;

typedef struct layout {
    const draft *block;
    const batch_table *batches;
    uint8_t freshness;
    vec3 shift; // from the draft's origin to the host's
    vertex_writer writer;
    uint32_t quad_orders[2][QUAD_INDICES]; // cut from the first corner, and from the second
} layout;

static void place_vertex(const layout *out, const skink_surface *surface, size_t vertex,
                         vec3 point) {
    write_position(&out->writer, surface, vertex, vec3_plus(point, out->shift));
}

static int contrast(const skink_vertex_light *a, const skink_vertex_light *b) {
    return abs(a->custom0[SKINK_LIGHT_BLOCK] - b->custom0[SKINK_LIGHT_BLOCK]) +
           abs(a->custom0[SKINK_LIGHT_SKY] - b->custom0[SKINK_LIGHT_SKY]) +
           abs(a->custom0[SKINK_LIGHT_OCCLUSION] - b->custom0[SKINK_LIGHT_OCCLUSION]);
}

// Joins the two corners that are lit most alike, so that an odd corner shades one triangle only,
// whichever corner it is.
static const uint32_t *evenest_cut(const layout *out, const skink_vertex_light *lights) {
    return out->quad_orders[contrast(&lights[1], &lights[3]) < contrast(&lights[0], &lights[2])];
}

static skink_surface *surface_of(const layout *out, paint with, const tile_layer *layer) {
    return out->batches->of_material[material_of(out->batches, with, layer)].surface;
}

static inline vertex_values values_of(const layout *out, const paint *with, const tile_layer *layer,
                                      const skink_vertex_light *lights) {
    return (vertex_values){{layer->uv_layer + (float)with->contacts, (float)with->kind->block_id},
                           tint_of(with->kind, layer, with->param2),
                           lights,
                           1,
                           out->freshness};
}

// Adds a quad with its triangles, and returns its first vertex.
static inline size_t add_quad(skink_surface *surface, const uint32_t *restrict order) {
    uint32_t first = surface->vertex_count;
    uint32_t *restrict indices = surface->indices + surface->index_count;
    surface->vertex_count += QUAD_CORNERS;
    surface->index_count += QUAD_INDICES;
    for (int i = 0; i < QUAD_INDICES; i++) {
        indices[i] = first + order[i];
    }
    return first;
}

// ---- Whole faces

static void make_pattern(const layout *out, skink_face face, face_pattern *pattern) {
    static const uv_rect whole = {{0, 0}, {1, 1}};
    for (int i = 0; i < QUAD_CORNERS; i++) {
        pattern->corners[i] = mirrored(&out->writer, vec3_times(corner_direction(face, i), 0.5F));
    }
    for (unsigned turns = 0; turns < QUARTER_TURNS; turns++) {
        quad_frame *frame = &pattern->frames[turns];
        write_frames(&out->writer, &(skink_surface){.normals = frame->normals, frame->tangents}, 0,
                     QUAD_CORNERS,
                     (tangent_frame){axes_of(face)->normal, u_direction(face, turns), -1});
        for (int i = 0; i < QUAD_CORNERS; i++) {
            frame->uvs[i] = turned_uv(corner_uv(&whole, i), turns);
        }
    }
}

static void write_face(const layout *out, const cube_face *side, const face_pattern *pattern,
                       const skink_vertex_light *lights) {
    const kind_tile *tile = tile_of(side->paint);
    const quad_frame *frame = &pattern->frames[side->quarter_turns];
    const uint32_t *order = evenest_cut(out, lights);
    vec3 centre = mirrored(&out->writer, vec3_plus(centre_of(node_offset(side->at)), out->shift));
    for (const tile_layer *layer = tile->layers; layer < tile->layers + tile->layer_count;
         layer++) {
        skink_surface *surface = surface_of(out, side->paint, layer);
        size_t first = add_quad(surface, order);
        for (int i = 0; i < QUAD_CORNERS; i++) {
            store(vec3_plus(centre, pattern->corners[i]), surface->positions + 3 * (first + i));
        }
        memcpy(surface->normals + 3 * first, frame->normals, sizeof frame->normals);
        memcpy(surface->tangents + 4 * first, frame->tangents, sizeof frame->tangents);
        memcpy(surface->uvs + 2 * first, frame->uvs, sizeof frame->uvs);
        if (side->is_world_aligned && !out->block->is_crack) {
            skink_align_to_world(node_offset(side->at), side->face, tile->world_span,
                                 (vec2 *)(surface->uvs + 2 * first));
        }
        write_values(surface, first, QUAD_CORNERS, values_of(out, &side->paint, layer, lights));
    }
}

static void write_faces(const layout *out, const skink_vertex_light *lights) {
    face_pattern patterns[SKINK_FACE_COUNT];
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        make_pattern(out, face, &patterns[face]);
    }
    for (size_t i = 0; i < out->block->faces.count; i++) {
        const cube_face *side = &out->block->faces.items[i];
        write_face(out, side, &patterns[side->face], lights + QUAD_CORNERS * i);
    }
}

// ---- Other shapes

static void write_free_quad(const layout *out, const quad *piece,
                            const skink_vertex_light *lights) {
    const kind_tile *tile = tile_of(piece->paint);
    const uint32_t *order = piece->is_flat ? evenest_cut(out, lights) : out->quad_orders[0];
    for (const tile_layer *layer = tile->layers; layer < tile->layers + tile->layer_count;
         layer++) {
        skink_surface *surface = surface_of(out, piece->paint, layer);
        size_t first = add_quad(surface, order);
        for (int i = 0; i < QUAD_CORNERS; i++) {
            place_vertex(out, surface, first + i, piece->shape.corners[i]);
        }
        write_frames(&out->writer, surface, first, QUAD_CORNERS,
                     (tangent_frame){piece->normal, piece->tangent, piece->handedness});
        memcpy(surface->uvs + 2 * first, piece->shape.uvs, sizeof piece->shape.uvs);
        write_values(surface, first, QUAD_CORNERS, values_of(out, &piece->paint, layer, lights));
    }
}

static void write_lava_vertex(const layout *out, const lava_face *piece, int index,
                              skink_surface *surface) {
    size_t at = surface->vertex_count++;
    lava_point point = skink_lava_point(piece, index);
    place_vertex(out, surface, at, point.position);
    write_frames(&out->writer, surface, at, 1, (tangent_frame){piece->normal, piece->tangent, -1});
    memcpy(&surface->uvs[2 * at], &point.velocity, sizeof point.velocity);
    surface->colors[4 * at + 3] = (uint8_t)(point.crust * UINT8_MAX + 0.5F);
    store(mirrored(&out->writer, point.direction), &surface->custom1[3 * at]);
}

static void write_lava(const layout *out, const lava_face *piece,
                       const skink_vertex_light *corners) {
    static const uint32_t cell_corners[QUAD_CORNERS] = {0, 1, LAVA_ROW + 1, LAVA_ROW};
    const tile_layer *layer = tile_of(piece->paint)->layers; // lava has no overlay
    skink_surface *surface = surface_of(out, piece->paint, layer);
    skink_surface_displace(surface);
    uint32_t first = surface->vertex_count;
    for (int i = 0; i < LAVA_VERTICES; i++) {
        skink_vertex_light light = skink_lava_light(corners, i);
        write_values(surface, surface->vertex_count, 1,
                     values_of(out, &piece->paint, layer, &light));
        write_lava_vertex(out, piece, i, surface);
    }
    for (uint32_t i = 0; i < LAVA_INDICES; i++) {
        uint32_t cell = i / QUAD_INDICES;
        surface->indices[surface->index_count++] =
            first + cell + cell / LAVA_CELLS + cell_corners[out->quad_orders[0][i % QUAD_INDICES]];
    }
}

static void write_model(const layout *out, const model_piece *piece, const tile_layer *layer,
                        const skink_vertex_light *lights) {
    const skink_surface *model = piece->mesh;
    skink_surface *surface = surface_of(out, piece->paint, layer);
    uint32_t first = surface->vertex_count;
    for (size_t i = 0, at = first; i < model->vertex_count; i++, at++) {
        vec3 tangent = rotated(&piece->turn, vec3_from(&model->tangents[4 * i]));
        place_vertex(out, surface, at, model_point(piece, i));
        write_frames(&out->writer, surface, at, 1,
                     (tangent_frame){model_normal(piece, i), tangent, model->tangents[4 * i + 3]});
    }
    write_values(surface, first, model->vertex_count, values_of(out, &piece->paint, layer, lights));
    memcpy(surface->uvs + 2 * (size_t)first, model->uvs, model->vertex_count * sizeof(vec2));
    for (size_t i = 0; i < model->index_count; i += 3) {
        add_triangle(&out->writer, surface, first, &model->indices[i]);
    }
    surface->vertex_count += model->vertex_count;
}

static void set_space(layout *out, const skink_mesh_space *space) {
    static const uint32_t clockwise[2][QUAD_INDICES] = {{0, 1, 2, 2, 3, 0}, {0, 1, 3, 3, 1, 2}};
    const skink_neighbourhood *map = out->block->map;
    out->shift = (vec3){(float)(absolute(map, AXIS_X, 0) - space->origin[AXIS_X]),
                        (float)(absolute(map, AXIS_Y, 0) - space->origin[AXIS_Y]),
                        (float)(absolute(map, AXIS_Z, 0) - space->origin[AXIS_Z])};
    out->writer = writer_for(space);
    for (size_t cut = 0; cut < 2; cut++) {
        for (size_t i = 0; i < QUAD_INDICES; i++) {
            out->quad_orders[cut][i] =
                clockwise[cut][i - i % 3 + out->writer.triangle_order[i % 3]];
        }
    }
}

void skink_lay_out(const draft *block, const batch_table *batches,
                   const skink_block_options *options) {
    layout out = {block, batches, options->freshness ? options->freshness : UINT8_MAX};
    set_space(&out, &options->space);
    const skink_vertex_light *lights = block->vertex_lights.items;
    if (block->faces.count > 0) {
        write_faces(&out, lights);
        lights += QUAD_CORNERS * block->faces.count;
    }
    for (size_t i = 0; i < block->quads.count; i++, lights += QUAD_CORNERS) {
        write_free_quad(&out, &block->quads.items[i], lights);
    }
    for (size_t i = 0; i < block->lava.count; i++, lights += QUAD_CORNERS) {
        write_lava(&out, &block->lava.items[i], lights);
    }
    for (size_t i = 0; i < block->models.count; i++) {
        const model_piece *piece = &block->models.items[i];
        const kind_tile *tile = tile_of(piece->paint);
        for (unsigned layer = 0; layer < tile->layer_count; layer++) {
            write_model(&out, piece, &tile->layers[layer], lights);
        }
        lights += piece->mesh->vertex_count;
    }
}
