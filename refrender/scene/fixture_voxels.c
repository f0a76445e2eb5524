#include "scene/fixture_voxels.h"

#include "scene/world_scene.h"

static void place_map(const fixture_map *map, node_layout *layout) {
    for (size_t i = 0; i < map->count; i++) {
        place_nodes(layout, map->items[i].box, map->items[i].node, map->items[i].param2);
    }
}

static bool add_map(const fixture *source, const fixture_frame *frame, world_scene_desc desc,
                    scene *drawn, failure *why) {
    node_layout layout = {0};
    if (frame->terrain) {
        place_terrain(&layout, frame->terrain);
    }
    place_map(&source->map, &layout);
    place_map(&frame->map, &layout);
    desc.source = blocks_of_layout(&layout);
    desc.shape.box = whole_map;
    bool ok = (layout.boxes.count == 0 && !layout.land) || add_world_to_scene(&desc, drawn, why);
    node_layout_free(&layout);
    return ok;
}

static bool add_world_box(const fixture_world *stated, world_scene_desc desc, scene *drawn,
                          failure *why) {
    world *map = world_open(stated->path, why);
    if (!map) {
        return false;
    }
    desc.source = blocks_of_world(map);
    desc.shape.box = stated->box;
    desc.shape.is_cut_out = stated->stands_alone;
    bool ok = add_world_to_scene(&desc, drawn, why);
    world_close(map);
    return ok;
}

bool add_fixture_voxels(const fixture *source, const planned_frame *frame, media_library *media,
                        scene *drawn, lit_map *kept, failure *why) {
    world_scene_desc desc = {.nodes = &source->nodes,
                             .shape.tiers = frame->tiers,
                             .media = media,
                             .camera = &frame->frame->camera,
                             .kept = kept,
                             .settings = &frame->settings,
                             .clock_seconds = frame->frame->clock_seconds};
    return source->world.path ? add_world_box(&source->world, desc, drawn, why)
                              : add_map(source, frame->frame, desc, drawn, why);
}
