#include "scene/fixture_scene.h"

#include "scene/fixture_entities.h"
#include "scene/fixture_layers.h"
#include "scene/fixture_voxels.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct piece_builder {
    const fixture *source;
    const fixture_frame *frame;
    fixture_scene *built;
    size_t vertex_count;
} piece_builder;

// Chosen for each face by its own layer, so that an opaque tile keeps its march.
static surface_style style_of(const piece_builder *builder, size_t shown) {
    const fixture_material *material = &builder->source->materials.items[shown];
    const skink_layer *layer =
        &builder->built->scene.layers.items[builder->built->first_layer + shown];
    skink_route route = material->node ? skink_route_of(material->node, SKINK_TILES_BASE,
                                                        material->tile, layer->has_alpha)
                                       : material->route;
    static const coverage stated[] = {
        [ALPHA_OPAQUE] = COVERAGE_OPAQUE,
        [ALPHA_CLIP] = COVERAGE_CUT_OUT,
        [ALPHA_BLEND] = COVERAGE_BLENDED,
    };
    surface_style style = material->alpha == ALPHA_BY_TEXTURE
                              ? style_of_route(route, layer->has_alpha)
                              : style_of_coverage(stated[material->alpha]);
    style.material = material->shader ? material->shader : style.material;
    style.double_sided = material->double_sided;
    style.holds_lamp = material->holds_lamp;
    return style;
}

// Triangles only ever join the last surface, which keeps them in the fixture's order.
static skink_surface *surface_for(scene *drawn, surface_style style) {
    scene_surface *last =
        drawn->surfaces.count > 0 ? &drawn->surfaces.items[drawn->surfaces.count - 1] : NULL;
    if (!last || last->nodes.marks || !has_material(last->style, material_of_style(style)) ||
        last->style.coverage != style.coverage || last->style.double_sided != style.double_sided ||
        last->style.holds_lamp != style.holds_lamp || last->style.route != style.route) {
        LIST_APPEND(&drawn->surfaces, (scene_surface){.style = style});
    }
    return &drawn->surfaces.items[drawn->surfaces.count - 1].mesh;
}

static bool add_triangles(piece_builder *builder, const fixture_piece *piece, size_t shown,
                          surface_style style, const uint8_t *new_tint, failure *why) {
    fixture_scene *built = builder->built;
    skink_surface *mesh = surface_for(&built->scene, style);
    skink_mesh_space space = {0};
    memcpy(space.origin, built->scene.origin, sizeof space.origin);
    skink_triangles triangles = piece->triangles;
    triangles.layer = (uint32_t)(built->first_layer + shown);
    size_t first = mesh->vertex_count;
    skink_error error;
    if (skink_surface_add(NULL, &space, &triangles, mesh, &error) != SKINK_OK) {
        return FAIL(why, "objects[%s]: %s", piece->name, error.message);
    }
    for (size_t i = first; new_tint && i < mesh->vertex_count; i++) {
        memcpy(&mesh->colors[SKINK_PIXEL_BYTES * i], new_tint, SKINK_PIXEL_BYTES);
    }
    LIST_APPEND(&built->placed,
                (placed_piece){piece->name, builder->vertex_count, triangles.vertex_count});
    builder->vertex_count += triangles.vertex_count;
    return true;
}

static bool add_piece(piece_builder *builder, const fixture_piece *piece, failure *why) {
    size_t base = builder->frame->shown_materials[piece->material];
    surface_style style = style_of(builder, base);
    if (!add_triangles(builder, piece, base, style, NULL, why)) {
        return false;
    }
    if (piece->overlay == NO_MATERIAL) {
        return true;
    }
    // An overlay shows by being drawn later, so it never takes an earlier pass than its base.
    size_t overlay = builder->frame->shown_materials[piece->overlay];
    surface_style own = style_of(builder, overlay);
    style.coverage = own.coverage > style.coverage ? own.coverage : style.coverage;
    style.material = own.material;
    return add_triangles(builder, piece, overlay, style, piece->overlay_tint, why);
}

bool build_fixture_scene(const fixture *source, const planned_frame *frame,
                         texture_sources *sources, fixture_voxels *voxels, bool is_for_engine,
                         fixture_scene *built, failure *why) {
    *built = (fixture_scene){.scene.is_for_engine = is_for_engine};
    scene *drawn = &built->scene;
    drawn->instance_uniforms = &source->instance_uniforms;
    drawn->clock_seconds = frame->frame->clock_seconds;
    origin_near(frame->frame->camera.eye, drawn->origin);
    const texture_source *textures =
        textures_at_size(sources, (uint32_t)frame->settings.texture_size, why);
    if (!textures) {
        return FAIL_WITHIN(why, "%s", source->path);
    }
    bool ok = add_fixture_voxels(source, frame, textures->library, voxels, drawn, why);
    built->first_layer = drawn->layers.count;
    ok = ok && add_fixture_layers(source, frame, textures, drawn, why);
    piece_builder builder = {source, frame->frame, built, scene_vertex_count(drawn)};
    for (size_t i = 0; ok && i < source->pieces.count; i++) {
        const fixture_piece *piece = &source->pieces.items[i];
        if (i == 0 || piece->pose != piece[-1].pose) {
            LIST_APPEND(&drawn->objects, (scene_object){builder.vertex_count, 0, *piece->pose});
        }
        ok = add_piece(&builder, piece, why);
        scene_object *object = &drawn->objects.items[drawn->objects.count - 1];
        object->vertex_count = builder.vertex_count - object->first_vertex;
    }
    lit_map map = lit_map_of(&voxels->world, &frame->settings);
    ok = ok && add_fixture_entities(source, frame, textures, &map, built, why);
    if (!voxels->is_shown_again) {
        meshed_world_free(&voxels->world);
    }
    for (size_t i = 0; i < frame->frame->lamps.count; i++) {
        const fixture_lamp *stated = &frame->frame->lamps.items[i];
        LIST_APPEND(&drawn->lamps, (lamp){stated->at, stated->level});
    }
    return ok || FAIL_WITHIN(why, "%s", source->path);
}

void fixture_scene_free(fixture_scene *built) {
    scene_free(&built->scene);
    free(built->placed.items);
    *built = (fixture_scene){0};
}

static void relight_piece(const placed_piece *placed, const fixture_relight *relight,
                          uint8_t *light) {
    if (fnmatch(relight->pattern, placed->name, FNM_LEADING_DIR) != 0) {
        return;
    }
    for (size_t i = 0; i < placed->vertex_count; i++) {
        for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
            if (relight->bytes[channel] >= 0) {
                light[(placed->first_vertex + i) * LIGHT_BYTES + channel] =
                    (uint8_t)relight->bytes[channel];
            }
        }
    }
}

uint8_t *relight_fixture_scene(const fixture_scene *built, const fixture_frame *frame) {
    if (frame->relights.count == 0) {
        return NULL;
    }
    uint8_t *light = allocate(scene_vertex_count(&built->scene), LIGHT_BYTES);
    copy_vertex_light(&built->scene, light);
    for (size_t i = 0; i < frame->relights.count; i++) {
        for (size_t j = 0; j < built->placed.count; j++) {
            relight_piece(&built->placed.items[j], &frame->relights.items[i], light);
        }
    }
    return light;
}
