#include "scene/fixture_voxels.h"

static void place_map(const fixture_map *map, node_layout *layout) {
    for (size_t i = 0; i < map->count; i++) {
        place_nodes(layout, map->items[i].box, map->items[i].node, map->items[i].param2);
    }
}

static bool mesh_map(const fixture *source, const fixture_frame *frame, world_scene_desc desc,
                     scene *drawn, meshed_world *made, failure *why) {
    node_layout layout = {0};
    if (frame->terrain) {
        place_terrain(&layout, frame->terrain);
    }
    place_map(&source->map, &layout);
    place_map(&frame->map, &layout);
    desc.source = blocks_of_layout(&layout);
    desc.shape.box = whole_map;
    bool ok = (layout.boxes.count == 0 && !layout.land) || mesh_world(&desc, drawn, made, why);
    node_layout_free(&layout);
    return ok;
}

static bool mesh_world_box(const fixture_world *stated, world_scene_desc desc, scene *drawn,
                           meshed_world *made, failure *why) {
    world *map = world_open(stated->path, why);
    if (!map) {
        return false;
    }
    desc.source = blocks_of_world(map);
    desc.shape.box = stated->box;
    desc.shape.is_cut_out = stated->stands_alone;
    bool ok = mesh_world(&desc, drawn, made, why);
    world_close(map);
    return ok;
}

bool add_fixture_voxels(const fixture *source, const planned_frame *frame, media_library *media,
                        fixture_voxels *voxels, scene *drawn, failure *why) {
    world_scene_desc desc = {.nodes = &source->nodes,
                             .shape.tiers = frame->tiers,
                             .media = media,
                             .camera = &frame->frame->camera,
                             .settings = &frame->settings,
                             .clock_seconds = frame->frame->clock_seconds};
    meshed_world *made = &voxels->world;
    bool ok = made->content ||
              (source->world.path ? mesh_world_box(&source->world, desc, drawn, made, why)
                                  : mesh_map(source, frame->frame, desc, drawn, made, why));
    return ok && (!made->content || place_world(&desc, made, voxels->is_shown_again, drawn, why));
}
