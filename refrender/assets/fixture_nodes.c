// A fixture's node definitions, and the voxels that it places or takes from a world.
#include "assets/fixture_parts.h"
#include "assets/game_materials.h"

#include <skink/lod.h>

#define DEFAULT_RELIEF_NODES 24.0
#define MAX_RELIEF_NODES 1024.0
#define MAX_FOCAL_PIXELS 1e6

static bool read_dump(json_field root, json_field nodes, fixture *read, failure *why) {
    if (cJSON_IsString(nodes.value)) {
        return node_dump_read_file(read_path(nodes, read), &read->nodes, why);
    }
    if (!node_dump_read_json(root.value, &read->nodes, why)) {
        return false;
    }
    // What the engine passes over in a mod is a slip in a fixture.
    return read->nodes.warnings.count == 0 || FAIL(why, "%s", read->nodes.warnings.items[0]);
}

void read_nodes(json_field root, fixture *read) {
    json_field nodes = field_member(root, "nodes");
    failure why;
    json_field aliases = field_member(root, "aliases");
    if (aliases.value && (!nodes.value || cJSON_IsString(nodes.value))) {
        complain(aliases, "needs 'nodes' written out beside it");
    }
    if (!nodes.value) {
        return;
    }
    read->node_materials =
        read_dump(root, nodes, read, &why) ? classify_dump(&read->nodes, NULL, NULL, &why) : NULL;
    if (!read->node_materials) {
        complain(nodes, "%s", why.message);
    }
}

static grid_point read_node_position(json_field field) {
    vector at = read_vector(required(field), splat(0), GRID_MIN_NODE, GRID_MAX_NODE);
    if (!same_vector(at, (vector){floor(at.x), floor(at.y), floor(at.z)})) {
        complain(field, "expected whole nodes");
    }
    return nearest_node(at);
}

static grid_box read_node_box(json_field item) {
    json_field to = field_member(item, "to");
    grid_point first = read_node_position(field_member(item, "at"));
    return box_between(first, to.value ? read_node_position(to) : first);
}

void read_map(json_field list, const fixture *read, fixture_map *map) {
    ALLOCATE_SPAN(*map, list_size(list), list);
    FOR_EACH_FIELD(item, list) {
        expect_keys(item, "node at to param2");
        fixture_placement *placed = &map->items[map->count++];
        placed->node = read_text(required(field_member(item, "node")), "");
        placed->box = read_node_box(item);
        placed->param2 = (uint8_t)read_whole(field_member(item, "param2"), 0, 0, UINT8_MAX);
    }
    if (map->count > 0 && read->world.path) {
        complain(list, "a fixture has a 'map' or a 'world', not both");
    } else if (map->count > 0 && !read->node_materials) {
        complain(list, "needs 'nodes'");
    }
}

void read_world(json_field field, fixture *read) {
    if (!field.value) {
        return;
    }
    expect_keys(field, "path at to alone");
    read->world.path = read_path(required(field_member(field, "path")), read);
    read->world.box = read_node_box(field);
    read->world.stands_alone = read_switch(field_member(field, "alone"), false);
    if (!read->node_materials) {
        complain(field, "needs 'nodes'");
    }
}

const terrain *read_terrain(json_field field, fixture *read) {
    static const char *const keys[TERRAIN_PARTS] = {
        [TERRAIN_ROCK] = "rock",   [TERRAIN_TURF] = "turf",   [TERRAIN_SHORE] = "shore",
        [TERRAIN_WATER] = "water", [TERRAIN_TRUNK] = "trunk", [TERRAIN_LEAVES] = "leaves"};
    if (!field.value) {
        return NULL;
    }
    expect_keys(field, "at to seed relief breadth rock turf shore water trunk leaves");
    terrain *land = arena_allocate(&read->memory, 1, sizeof *land);
    land->box = read_node_box(field);
    land->seed = (uint32_t)read_whole(field_member(field, "seed"), 0, 0, UINT32_MAX);
    land->relief =
        read_number(field_member(field, "relief"), DEFAULT_RELIEF_NODES, 1, MAX_RELIEF_NODES);
    land->breadth = read_number(field_member(field, "breadth"), 0, 1, MAX_COORDINATE);
    required(field_member(field, keys[TERRAIN_ROCK]));
    for (int part = TERRAIN_ROCK; part < TERRAIN_PARTS; part++) {
        land->nodes[part] = read_text(field_member(field, keys[part]), NULL);
    }
    if (read->world.path) {
        complain(field, "a fixture has a 'terrain' or a 'world', not both");
    } else if (!read->node_materials) {
        complain(field, "needs 'nodes'");
    }
    return land;
}

fixture_lod read_lod(json_field field) {
    expect_keys(field, "tier focal_pixels from stored flat_colours");
    json_field tier = field_member(field, "tier");
    json_field focal = field_member(field, "focal_pixels");
    json_field from = field_member(field, "from");
    if (tier.value && (focal.value || from.value)) {
        complain(field, "expected one 'tier' for every block or tiers by distance, not both");
    }
    fixture_lod lod = {.by_distance = field.value && !tier.value, .has_centre = from.value != NULL};
    lod.tier = (uint32_t)read_whole(tier, 0, 0, SKINK_COARSEST_TIER);
    lod.focal_pixels = read_number(focal, 0, 1, MAX_FOCAL_PIXELS);
    lod.centre = read_vector(from, splat(0), -MAX_COORDINATE, MAX_COORDINATE);
    lod.is_stored = read_switch(field_member(field, "stored"), false);
    lod.flat_colours = read_switch(field_member(field, "flat_colours"), false);
    return lod;
}
