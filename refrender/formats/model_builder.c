#include "formats/model_builder.h"

#include "support/grid.h"

#include <stdlib.h>

static bool check_vertex_count(size_t count, failure *why) {
    return count < MAX_MODEL_VERTICES ||
           FAIL(why, "past the limit of %d vertices for a model", MAX_MODEL_VERTICES);
}

bool add_model_vertex(model_builder *built, const placement *place, model_point point,
                      failure *why) {
    vector position = placed(place, point.position);
    vector normal = unit(turned(place, point.normal));
    if (!isfinite(length(normal))) {
        normal = splat(0);
    }
    LIST_APPEND(&built->pool,
                (pooled_vertex){{{(float)position.x, (float)position.y, (float)position.z},
                                 {(float)normal.x, (float)normal.y, (float)normal.z},
                                 {(float)point.uv.u, (float)point.uv.v}}});
    return check_vertex_count(built->pool.count - 1, why);
}

bool start_model_part(model_builder *built, uint32_t tile, failure *why) {
    LIST_APPEND(&built->parts, (skink_model_part){.tile = tile});
    built->uv_scale = (texture_point){1, 1};
    return built->parts.count <= MAX_MODEL_PARTS ||
           FAIL(why, "past the limit of %d parts for a model", MAX_MODEL_PARTS);
}

static bool copy_to_part(model_builder *built, pooled_vertex *pooled, failure *why) {
    pooled->part = (uint32_t)built->parts.count;
    pooled->place = built->parts.items[built->parts.count - 1].vertex_count++;
    skink_model_vertex own = pooled->vertex;
    own.uv[0] = (float)(own.uv[0] * built->uv_scale.u);
    own.uv[1] = (float)(own.uv[1] * built->uv_scale.v);
    LIST_APPEND(&built->vertices, own);
    return check_vertex_count(built->vertices.count - 1, why) &&
           (isfinite(length(vector_from_floats(own.position)) + own.uv[0] + own.uv[1]) ||
            FAIL(why, "a vertex is not a finite number"));
}

bool add_model_triangle(model_builder *built, size_t first, const uint32_t corners[3],
                        failure *why) {
    for (int i = 0; i < 3; i++) {
        if (first + corners[i] >= built->pool.count) {
            return FAIL(why, "a face has the index of a vertex that does not exist");
        }
        pooled_vertex *pooled = &built->pool.items[first + corners[i]];
        if (pooled->part != built->parts.count && !copy_to_part(built, pooled, why)) {
            return false;
        }
        LIST_APPEND(&built->indices, pooled->place);
    }
    built->parts.items[built->parts.count - 1].index_count += 3;
    return built->indices.count / 3 <= MAX_MODEL_TRIANGLES ||
           FAIL(why, "past the limit of %d triangles for a model", MAX_MODEL_TRIANGLES);
}

bool check_model_depth(int depth, failure *why) {
    return depth <= MAX_MODEL_DEPTH ||
           FAIL(why, "past the limit of %d levels of nodes for a model", MAX_MODEL_DEPTH);
}

bool finish_model(model_builder *built, skink_model *model, arena *memory, failure *why) {
    if (built->indices.count == 0) {
        return FAIL(why, "it has no faces");
    }
    double scale = built->is_in_tenths || built->use == MODEL_FOR_ENTITY ? 1.0 / UNITS_PER_NODE : 1;
    skink_model_vertex *vertices = arena_adopt(memory, built->vertices.items);
    for (size_t i = 0; i < 3 * built->vertices.count; i++) {
        vertices[i / 3].position[i % 3] = (float)(vertices[i / 3].position[i % 3] * scale);
    }
    const uint32_t *indices = arena_adopt(memory, built->indices.items);
    built->vertices.items = NULL;
    built->indices.items = NULL;

    skink_model_part *parts = arena_allocate(memory, built->parts.count, sizeof *parts);
    *model = (skink_model){parts};
    for (size_t i = 0; i < built->parts.count; i++) {
        skink_model_part part = built->parts.items[i];
        part.vertices = vertices;
        part.indices = indices;
        vertices += part.vertex_count;
        indices += part.index_count;
        if (part.index_count > 0) {
            parts[model->part_count++] = part;
        }
    }
    return true;
}

void model_builder_free(model_builder *built) {
    free(built->pool.items);
    free(built->parts.items);
    free(built->vertices.items);
    free(built->indices.items);
    arena_free(&built->scratch);
}
