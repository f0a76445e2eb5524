// The host's models: checked, copied and given their normals and tangents, once for each name.
#include "base/error.h"
#include "base/memory.h"
#include "content/builder.h"

void skink_model_free(const skink_host *host, kind_model *model) {
    if (skink_let_go(host, model->holders)) {
        for (size_t i = 0; i < model->part_count; i++) {
            skink_surface_free(host, &model->parts[i].mesh);
        }
        skink_release(host, model->parts);
    }
    *model = (kind_model){0};
}

static bool lies_in_reach(const skink_model_part *part) {
    bool in_reach = true;
    for (size_t i = 0; i < (size_t)part->vertex_count * AXIS_COUNT; i++) {
        in_reach &= is_in_reach(part->vertices[i / AXIS_COUNT].position[i % AXIS_COUNT]);
    }
    return in_reach;
}

static skink_status copy_part(const skink_host *host, const skink_model_part *given,
                              model_part *part, skink_error *error) {
    if (!lies_in_reach(given)) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "a vertex is past the limit of %d nodes",
                          FARTHEST_REACH);
    }
    skink_vertex *vertices =
        skink_allocate_zeroed(host, given->vertex_count, sizeof *vertices, error);
    if (!vertices) {
        return SKINK_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < given->vertex_count; i++) {
        const skink_model_vertex *vertex = &given->vertices[i];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            vertices[i].position[axis] = vertex->position[axis];
        }
        memcpy(vertices[i].normal, vertex->normal, sizeof vertex->normal);
        memcpy(vertices[i].uv, vertex->uv, sizeof vertex->uv);
    }
    *part = (model_part){.slot = given->tile < SKINK_FACE_COUNT ? given->tile : SKINK_FACE_FRONT};
    skink_triangles triangles = {vertices, given->indices, given->vertex_count, given->index_count};
    skink_status status = skink_surface_add(host, &(skink_mesh_space){.left_handed = true},
                                            &triangles, &part->mesh, error);
    skink_release(host, vertices);
    return status;
}

static skink_status copy_model(const skink_host *host, const skink_model *given, kind_model *model,
                               skink_error *error) {
    model->holders = skink_first_holder(host, error);
    model->parts = model->holders
                       ? skink_allocate(host, given->part_count, sizeof *model->parts, error)
                       : NULL;
    skink_status status = model->parts ? SKINK_OK : SKINK_ERROR_MEMORY;
    for (size_t i = 0; i < given->part_count && status == SKINK_OK; i++) {
        if (given->parts[i].index_count > 0) {
            status = copy_part(host, &given->parts[i], &model->parts[model->part_count], error);
            model->part_count += status == SKINK_OK;
        }
    }
    if (status == SKINK_OK && model->part_count == 0) {
        status = SKINK_FAIL(error, SKINK_ERROR_INPUT, "it has no triangles");
    }
    if (status != SKINK_OK) {
        skink_model_free(host, model);
    }
    return status;
}

// A copy has about as many bytes to a vertex as the form that it is made from.
static uint64_t bytes_for_copy(const skink_model *model) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        bytes += sizeof(model_part) +
                 (uint64_t)model->parts[i].vertex_count * sizeof(skink_vertex) +
                 (uint64_t)model->parts[i].index_count * sizeof(uint32_t);
    }
    return bytes;
}

static skink_status load(content_builder *builder, const char *name, kind_model *model,
                         skink_error *error) {
    const skink_content_callbacks *callbacks = &builder->desc.callbacks;
    skink_model given = {0};
    skink_error cause = {0};
    *model = (kind_model){0};
    cause.status = callbacks->load_model && *name
                       ? callbacks->load_model(callbacks->user, name, &given, &cause)
                       : SKINK_ERROR_MISSING;
    if (cause.status == SKINK_ERROR_MISSING) {
        return skink_builder_warn(builder, SKINK_PROBLEM_MISSING_MODEL, name, NULL, error);
    }
    if (cause.status == SKINK_OK &&
        skink_builder_check_room(builder, bytes_for_copy(&given), &cause) == SKINK_OK &&
        copy_model(&builder->content->host, &given, model, &cause) == SKINK_OK) {
        model->bytes = bytes_for_copy(&given);
        return SKINK_OK;
    }
    return skink_builder_excuse(builder, SKINK_PROBLEM_BAD_MODEL, name, &cause, error);
}

static bool share_earlier(const skink_content_desc *desc, uint32_t id, kind_model *model) {
    if (!desc->earlier || desc->reload_models || desc->earlier->kinds[id].model.part_count == 0) {
        return false;
    }
    *model = desc->earlier->kinds[id].model;
    ++*model->holders;
    return true;
}

skink_status skink_build_model(content_builder *builder, uint32_t id, skink_error *error) {
    skink_content *content = builder->content;
    skink_text name = skink_text_of(builder->desc.nodes[id].mesh);
    uint32_t number = 0;
    if (skink_text_set_add(&content->host, &builder->model_names, name, &number, error) !=
        SKINK_OK) {
        return SKINK_ERROR_MEMORY;
    }
    if (number == content->model_count) {
        kind_model *models =
            skink_reserve(&content->host, content->models, &builder->model_capacity, number + 1,
                          sizeof *models, error);
        if (!models) {
            return SKINK_ERROR_MEMORY;
        }
        content->models = models;
        skink_status status = share_earlier(&builder->desc, id, &models[number])
                                  ? SKINK_OK
                                  : load(builder, name.start, &models[number], error);
        if (status != SKINK_OK) {
            return status;
        }
        builder->model_bytes += models[content->model_count++].bytes;
    }
    content->kinds[id].model = content->models[number];
    return SKINK_OK;
}
