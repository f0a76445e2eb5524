#include "support/light_scene.h"

#include "luanti/node_dump.h"
#include "luanti/world.h"
#include "support/test_data.h"

#include <skink/maths.h>
#include <stdlib.h>

enum {
    SIDE = SKINK_BLOCK_SIDE
};

static const skink_light_traits made_items[MADE_CONTENTS] = {
    [AIR] = {.lit = true, .sunlight_propagates = true},
    [STONE] = {.solid = true},
    [WATER] = {.lit = true},
    [TORCH] = {.lit = true, .sunlight_propagates = true, .light_source = 12},
    [LAMP] = {.solid = true, .light_source = 14},
    [ICE] = {.solid = true, .lit = true},
    [IGNORE] = {.absent = true},
};

const skink_light_table made_traits = {made_items, MADE_CONTENTS};

const char *const real_scene_names[REAL_SCENES] = {"minetest_game", "mineclone2"};

const float face_normals[SKINK_FACE_COUNT][3] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                                 {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};

uint32_t scatter(grid_point node, uint32_t seed) {
    const int32_t parts[] = {node.x, node.y, node.z};
    uint64_t hash = seed;
    for (int i = 0; i < 3; i++) {
        hash = (hash + (uint32_t)parts[i] + 1) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

uint16_t rough_terrain(grid_point node) {
    double height = 8 + 4 * skink_sin_turns(node.x / 23.0) + 3 * skink_cos_turns(node.z / 17.0);
    double hollow = skink_sin_turns((node.x + node.y) / 19.0) * skink_sin_turns(node.z / 13.0) *
                    skink_cos_turns(node.y / 11.0);
    uint32_t luck = scatter(node, 0) % 200;
    if (luck < MADE_CONTENTS) {
        return (uint16_t)luck;
    }
    return node.y < height && hollow < 0.35 ? STONE : AIR;
}

static size_t index_in(grid_box box, grid_point point) {
    size_t width = (size_t)box.max.x - (size_t)box.min.x + 1;
    size_t height = (size_t)box.max.y - (size_t)box.min.y + 1;
    return ((size_t)(point.z - box.min.z) * height + (size_t)(point.y - box.min.y)) * width +
           (size_t)(point.x - box.min.x);
}

static skink_voxel *block_at(const light_scene *scene, grid_point block) {
    grid_box blocks = blocks_of_nodes(scene->nodes);
    return box_holds(blocks, block) ? scene->blocks + index_in(blocks, block) * SKINK_BLOCK_VOXELS
                                    : NULL;
}

static light_scene empty_scene(grid_box nodes) {
    grid_box blocks = blocks_of_nodes(nodes);
    nodes = box_union(nodes_of_block(blocks.min), nodes_of_block(blocks.max));
    light_scene scene = {nodes, made_traits};
    scene.box = (skink_voxel_box){
        arena_allocate(&scene.memory, box_volume(nodes), sizeof(skink_voxel)),
        {nodes.max.x - nodes.min.x + 1, nodes.max.y - nodes.min.y + 1,
         nodes.max.z - nodes.min.z + 1},
    };
    scene.blocks = arena_allocate(&scene.memory, box_volume(nodes), sizeof(skink_voxel));
    return scene;
}

static void mark_solids(light_scene *scene) {
    const uint32_t *size = scene->box.size;
    grid_point min = scene->nodes.min;
    size_t row_words = (size[0] + 63) / 64;
    uint64_t *bits = arena_allocate(&scene->memory, row_words * size[1] * size[2], sizeof *bits);
    FOR_EACH_POINT (node, scene->nodes) {
        size_t index = index_in(scene->nodes, node);
        size_t x = index % size[0];
        bits[index / size[0] * row_words + x / 64] |= (uint64_t)scene_traits(scene, node).solid
                                                      << x % 64;
    }
    scene->occupancy =
        (skink_occupancy){bits, {size[0], size[1], size[2]}, 1, {min.x, min.y, min.z}};
}

light_scene make_light_scene(grid_box nodes, content_rule rule) {
    light_scene scene = empty_scene(nodes);
    FOR_EACH_POINT (node, scene.nodes) {
        scene.box.voxels[index_in(scene.nodes, node)].content = rule(node);
    }
    if (skink_light_propagate(NULL, &scene.traits, NULL, &scene.box, NULL) != SKINK_OK) {
        abort();
    }
    FOR_EACH_POINT (node, scene.nodes) {
        block_at(&scene, block_of_node(node))[voxel_index(node)] = *scene_voxel(&scene, node);
    }
    mark_solids(&scene);
    return scene;
}

static void require(bool succeeded, const failure *why) {
    if (!succeeded) {
        say("%s", why->message);
        exit(EXIT_BAD_INPUT);
    }
}

static void read_traits(light_scene *scene, const char *path, const name_table *contents) {
    failure why = {0};
    node_dump dump = {0};
    require(node_dump_read_file(path, &dump, &why), &why);
    size_t count = contents->names.count;
    skink_light_traits *items = arena_allocate(&scene->memory, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const skink_node *node = node_dump_find(&dump, contents->names.items[i]);
        items[i] = node ? skink_node_light_traits(node, false) : made_items[STONE];
    }
    scene->traits = (skink_light_table){items, count};
    node_dump_free(&dump);
}

// Both worlds are cropped to a height of 128 nodes, which is read whole.
static light_scene read_scene(const char *game, grid_point lowest) {
    light_scene scene = empty_scene(
        box_between(lowest, (grid_point){lowest.x + 95, lowest.y + 127, lowest.z + 95}));
    char *games = arena_adopt(&scene.memory, test_data_path("games"));
    failure why = {0};
    world *map =
        world_open(arena_adopt(&scene.memory, format_text("%s/%s/world", games, game)), &why);
    require(map, &why);
    grid_box blocks = blocks_of_nodes(scene.nodes);
    FOR_EACH_POINT (block, blocks) {
        require(world_read_block(map, block, block_at(&scene, block), &why), &why);
    }
    FOR_EACH_POINT (node, scene.nodes) {
        scene.box.voxels[index_in(scene.nodes, node)] =
            block_at(&scene, block_of_node(node))[voxel_index(node)];
    }
    read_traits(&scene, arena_adopt(&scene.memory, format_text("%s/%s/nodes.json", games, game)),
                world_names(map));
    world_close(map);
    mark_solids(&scene);
    return scene;
}

light_scene read_real_scene(int index) {
    return index == 0 ? read_scene(real_scene_names[0], (grid_point){-144, -32, 592})
                      : read_scene(real_scene_names[1], (grid_point){-144, -64, 48});
}

bool has_real_scenes(void) {
    return has_test_data("games/minetest_game/world") && has_test_data("games/mineclone2/world");
}

void light_scene_free(light_scene *scene) {
    arena_free(&scene->memory);
}

const skink_voxel *scene_voxel(const light_scene *scene, grid_point node) {
    return box_holds(scene->nodes, node) ? &scene->box.voxels[index_in(scene->nodes, node)] : NULL;
}

skink_light_traits scene_traits(const light_scene *scene, grid_point node) {
    const skink_voxel *voxel = scene_voxel(scene, node);
    return voxel ? scene->traits.items[voxel->content] : made_items[IGNORE];
}

skink_neighbourhood scene_neighbourhood(const light_scene *scene, grid_point block) {
    skink_neighbourhood around = {.position = {block.x, block.y, block.z}};
    grid_box blocks = box_grown((grid_box){block, block}, 1);
    FOR_EACH_POINT (neighbour, blocks) {
        around.blocks[index_in(blocks, neighbour)] = block_at(scene, neighbour);
    }
    return around;
}

skink_face_masks visible_faces(const light_scene *scene, grid_point block) {
    skink_face_masks faces = {0};
    grid_box nodes = nodes_of_block(block);
    FOR_EACH_POINT (node, nodes) {
        for (int face = 0; face < SKINK_FACE_COUNT && scene_traits(scene, node).solid; face++) {
            const float *n = face_normals[face];
            grid_point front = {node.x + (int)n[0], node.y + (int)n[1], node.z + (int)n[2]};
            faces.rows[face][node.z - nodes.min.z][node.y - nodes.min.y] |=
                !scene_traits(scene, front).solid << (node.x - nodes.min.x);
        }
    }
    return faces;
}

static void add_face(face_vertex_list *list, skink_face face, const int node[3], grid_point first) {
    const float *normal = face_normals[face];
    for (int i = 0; i < 8; i++) {
        int step[] = {i & 1, i >> 1 & 1, i >> 2};
        int c[] = {node[0] + step[0], node[1] + step[1], node[2] + step[2]};
        if ((step[0] - 0.5) * normal[0] + (step[1] - 0.5) * normal[1] +
                (step[2] - 0.5) * normal[2] >
            0) {
            face_vertex vertex = {
                {first.x + c[0] - 0.5, first.y + c[1] - 0.5, first.z + c[2] - 0.5},
                face,
                {c[0], c[1], c[2]}};
            LIST_APPEND(list, vertex);
        }
    }
}

face_vertex_list vertices_of_faces(const skink_face_masks *faces, grid_point block) {
    face_vertex_list list = {0};
    for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        int node[] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        for (int face = 0; face < SKINK_FACE_COUNT; face++) {
            if (faces->rows[face][node[2]][node[1]] >> node[0] & 1) {
                add_face(&list, face, node, nodes_of_block(block).min);
            }
        }
    }
    return list;
}
