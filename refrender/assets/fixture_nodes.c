// A fixture's node definitions, and the voxels that it places or takes from a world.
#include "assets/fixture_parts.h"
#include "assets/game_materials.h"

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
