// An entity's mesh, and the visuals that are made of whole quads.
#include "base/error.h"
#include "base/memory.h"
#include "mesh/entity/sketch.h"

#include <string.h>

static skink_uv_rect net_rect(const skink_box_net *net, double x, double y, double width,
                              double height) {
    double left = (net->corner[0] + x) / net->skin_size[0];
    double right = (net->corner[0] + x + width) / net->skin_size[0];
    return (skink_uv_rect){(float)(net->mirrored ? right : left),
                           (float)((net->corner[1] + y) / net->skin_size[1]),
                           (float)(net->mirrored ? left : right),
                           (float)((net->corner[1] + y + height) / net->skin_size[1])};
}

void skink_box_unwrap(const skink_box_net *net, skink_uv_rect faces[SKINK_FACE_COUNT]) {
    double width = net->size[AXIS_X];
    double height = net->size[AXIS_Y];
    double depth = net->size[AXIS_Z];
    faces[SKINK_FACE_TOP] = net_rect(net, depth, 0, width, depth);
    // On the bottom too, the image's top lies at the model's back.
    faces[SKINK_FACE_BOTTOM] = net_rect(net, depth + width, depth, width, -depth);
    faces[net->mirrored ? SKINK_FACE_RIGHT : SKINK_FACE_LEFT] =
        net_rect(net, 0, depth, depth, height);
    faces[SKINK_FACE_FRONT] = net_rect(net, depth, depth, width, height);
    faces[net->mirrored ? SKINK_FACE_LEFT : SKINK_FACE_RIGHT] =
        net_rect(net, depth + width, depth, depth, height);
    faces[SKINK_FACE_BACK] = net_rect(net, 2 * depth + width, depth, width, height);
}

static void sketch_panel(sketch *made, panel face, skink_uv_rect shown, uint32_t slot,
                         skink_finish finish) {
    skink_sketch_face(made, slot, finish, false);
    skink_sketch_quad(made, &face, WHOLE_PANEL, shown);
}

static void sketch_boxes(sketch *made) {
    for (size_t i = 0; i < made->desc->box_count; i++) {
        const skink_entity_box *box = &made->desc->boxes[i];
        placement by = skink_box_placement(&made->entity, box);
        for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
            skink_uv_rect shown = box->faces[face];
            if (shown.left != shown.right && shown.top != shown.bottom) {
                sketch_panel(made, skink_box_panel(&by, dvec3_from(box->size), face), shown,
                             box->slot, SKINK_FINISH_CARVED);
            }
        }
    }
}

static void sketch_cube(sketch *made) {
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        sketch_panel(made, skink_box_panel(&made->entity, (dvec3){{1, 1, 1}}, face), WHOLE_IMAGE,
                     face, SKINK_FINISH_CARVED);
    }
}

// A cell past the sheet's end wraps, as its texture would.
static skink_uv_rect sheet_cell(const skink_entity_desc *desc) {
    uint32_t columns = desc->sheet_size[0] > 0 ? desc->sheet_size[0] : 1;
    uint32_t rows = desc->sheet_size[1] > 0 ? desc->sheet_size[1] : 1;
    double column = desc->sheet_cell[0] % columns;
    double row = desc->sheet_cell[1] % rows;
    return (skink_uv_rect){(float)(column / columns), (float)(row / rows),
                           (float)((column + 1) / columns), (float)((row + 1) / rows)};
}

// Its frame would turn with the view, so relief would be lit from a side that swings round.
static void sketch_sprite(sketch *made) {
    sketch_panel(made, skink_box_panel(&made->entity, (dvec3){{1, 1, 0}}, SKINK_FACE_FRONT),
                 sheet_cell(made->desc), 0, SKINK_FINISH_PLAIN);
}

static void sketch_upright_sprite(sketch *made) {
    memcpy(made->mesh.sheet_size, made->desc->sheet_size, sizeof made->mesh.sheet_size);
    for (uint32_t slot = 0; slot < 2; slot++) {
        if (made->desc->plate) {
            skink_sketch_plate_side(made, slot, sheet_cell(made->desc));
        } else {
            sketch_panel(made, skink_upright_panel(made->desc, slot), sheet_cell(made->desc), slot,
                         SKINK_FINISH_CARVED);
        }
    }
}

// Every face takes its indices from the start of one list that counts up.
static skink_status join_faces(const skink_host *host, skink_entity_mesh *mesh,
                               skink_error *error) {
    mesh->indices = skink_allocate(host, mesh->vertex_count, sizeof *mesh->indices, error);
    if (!mesh->indices) {
        return SKINK_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->indices[i] = i;
    }
    size_t kept = 0;
    size_t first_vertex = 0;
    for (size_t i = 0; i < mesh->face_count; i++) {
        skink_entity_face face = mesh->faces[i];
        uint32_t count = face.triangles.vertex_count;
        if (count > 0) {
            face.triangles =
                (skink_triangles){&mesh->vertices[first_vertex], mesh->indices, count, count};
            mesh->faces[kept++] = face;
            first_vertex += count;
        }
    }
    mesh->face_count = kept;
    return SKINK_OK;
}

skink_status skink_entity_mesh_create(const skink_host *host, const skink_entity_desc *desc,
                                      skink_entity_mesh *mesh, skink_error *error) {
    static void (*const visuals[])(sketch *) = {
        [SKINK_VISUAL_SPRITE] = sketch_sprite,
        [SKINK_VISUAL_UPRIGHT_SPRITE] = sketch_upright_sprite,
        [SKINK_VISUAL_CUBE] = sketch_cube,
        [SKINK_VISUAL_MESH] = skink_sketch_model,
        [SKINK_VISUAL_BOXES] = sketch_boxes,
        [SKINK_VISUAL_ITEM] = skink_sketch_item,
    };
    *mesh = (skink_entity_mesh){0};
    if (!desc || (size_t)desc->visual >= sizeof visuals / sizeof *visuals) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "an entity needs a known visual");
    }
    sketch made = {host, desc, error, SKINK_OK, skink_entity_placement(desc)};
    visuals[desc->visual](&made);
    skink_status status =
        made.status == SKINK_OK ? join_faces(host, &made.mesh, error) : made.status;
    if (status != SKINK_OK) {
        skink_entity_mesh_free(host, &made.mesh);
    }
    *mesh = made.mesh;
    return status;
}

void skink_entity_mesh_free(const skink_host *host, skink_entity_mesh *mesh) {
    skink_release(host, mesh->faces);
    skink_release(host, mesh->vertices);
    skink_release(host, mesh->indices);
    *mesh = (skink_entity_mesh){0};
}
