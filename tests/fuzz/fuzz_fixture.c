// A fixture, read and planned. Every index in one that is accepted must be in range.
#include "fixture/fixture_entities.h"
#include "fuzz/support.h"
#include "gate/measures.h"
#include "scene/plan.h"

#include <string.h>

static void check_piece(const fixture *read, const fixture_piece *piece) {
    REQUIRE(piece->material < read->materials.count);
    REQUIRE(piece->overlay < read->materials.count || piece->overlay == NO_MATERIAL);
    for (size_t i = 0; i < piece->triangles.index_count; i++) {
        REQUIRE(piece->triangles.indices[i] < piece->triangles.vertex_count);
        const skink_vertex *vertex = &piece->triangles.vertices[piece->triangles.indices[i]];
        REQUIRE(isfinite(vertex->position[0] + vertex->position[1] + vertex->position[2]));
    }
}

static void check_frame(const fixture *read, const fixture_frame *frame) {
    REQUIRE(*frame->name && !strchr(frame->name, '/'));
    for (size_t i = 0; i < read->materials.count; i++) {
        REQUIRE(frame->shown_materials[i] < read->materials.count);
    }
}

static void check_fixture(const fixture *read) {
    REQUIRE(read->width >= 1 && read->width <= MAX_FRAME_SIDE);
    REQUIRE(read->height >= 1 && read->height <= MAX_FRAME_SIDE);
    for (size_t i = 0; i < read->pieces.count; i++) {
        check_piece(read, &read->pieces.items[i]);
    }
    for (size_t i = 0; i < read->entities.count; i++) {
        REQUIRE(material_in_slot(&read->entities.items[i], UINT32_MAX) < read->materials.count);
    }
    for (size_t i = 0; i < read->frames.count; i++) {
        check_frame(read, &read->frames.items[i]);
    }
    for (size_t i = 0; i < read->measures.count; i++) {
        const fixture_measure *measure = &read->measures.items[i];
        REQUIRE(measure->frame < read->frames.count && measure->against < read->frames.count);
        REQUIRE(measure->first_row < read->height);
    }
    for (size_t i = 0; i < read->checks.count; i++) {
        REQUIRE(read->checks.items[i].bounds.items[0].value);
    }
}

bool try_input(const uint8_t *bytes, size_t size) {
    const char *path = serve_as_file("scene.json", bytes, size);
    fixture read;
    fixture_plan plan = {0};
    failure why = {0};
    bool ok = (fixture_read(path, measure_kinds, &read, &why) &&
               plan_fixture(&read, &(setting_choices){0}, &plan, &why)) ||
              refused(&why, path);
    if (ok) {
        check_fixture(&read);
    }
    plan_free(&plan);
    fixture_free(&read);
    return ok;
}
