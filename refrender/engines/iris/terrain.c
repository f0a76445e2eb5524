#include "engines/iris/terrain.h"

#include "support/text.h"

#include <fnmatch.h>
#include <skink/light.h>
#include <skink/maths.h>
#include <sys/param.h>

#define NO_BLOCK (-1.0F)
#define LIGHT_A_BYTE (240.0F / UINT8_MAX)
#define MIDDLE_STEPS 64 // to a node, in at_midBlock

enum {
    ALPHA = 3
};

// The names that block.properties lists, without their states or Minecraft's namespace.
typedef struct block_table {
    name_table names;
    LIST(float) ids;
    LIST(int) oddities; // for each of those, of the entry that gave its ID
} block_table;

// How unlike a block's usual state an entry is. `state` is from its first equals sign, or NULL.
static int oddity_of(const char *state) {
    return !state ? 0 : 1 + (strstr(state, "=true") || strstr(state, "=upper"));
}

static void add_block(block_table *table, char *entry, float id) {
    const char *own = "minecraft:";
    char *name = entry + (starts_with(entry, own) ? strlen(own) : 0);
    char *state = strchr(name, '=');
    char *end = state ? memrchr(name, ':', (size_t)(state - name)) : NULL;
    if (end) {
        *end = '\0';
    }
    size_t place = name_table_add(&table->names, name);
    if (place == table->ids.count) {
        LIST_APPEND(&table->ids, id);
        LIST_APPEND(&table->oddities, oddity_of(state));
    } else if (oddity_of(state) < table->oddities.items[place]) {
        table->ids.items[place] = id;
        table->oddities.items[place] = oddity_of(state);
    }
}

static block_table list_blocks(const properties *blocks) {
    block_table table = {0};
    arena memory = {0};
    for (size_t i = 0; i < blocks->list.count; i++) {
        const property *each = &blocks->list.items[i];
        bool is_block = fnmatch("block.+([0-9])", each->key, FNM_EXTMATCH) == 0;
        FOR_EACH_WORD(entry, is_block ? each->value : "", &memory) {
            add_block(&table, entry, strtof(each->key + strlen("block."), NULL));
        }
    }
    arena_free(&memory);
    return table;
}

static const char *nearest_cube(const node_facts *facts) {
    static const char *const of_classes[SKINK_CLASS_COUNT] = {
        [SKINK_CLASS_STONE] = "stone",     [SKINK_CLASS_WOOD] = "oak_planks",
        [SKINK_CLASS_SAND] = "sand",       [SKINK_CLASS_GRAVEL] = "gravel",
        [SKINK_CLASS_SNOW] = "snow_block", [SKINK_CLASS_ICE] = "packed_ice",
        [SKINK_CLASS_SOIL] = "dirt",       [SKINK_CLASS_METAL] = "iron_block",
        [SKINK_CLASS_CLOTH] = "white_wool"};
    skink_class own = facts->material_class;
    return own == SKINK_CLASS_SOIL && strstr(facts->name, "grass") ? "grass_block"
           : of_classes[own]                                       ? of_classes[own]
                                                                   : "";
}

// Minecraft's plainest block of that sort, or "".
static const char *nearest_block(const node_facts *facts) {
    static const char *const of_routes[SKINK_ROUTE_COUNT] = {
        [SKINK_ROUTE_WATER] = "water",
        [SKINK_ROUTE_LAVA] = "lava",
        [SKINK_ROUTE_ICE] = "ice",
        [SKINK_ROUTE_CLEAR_GLASS] = "glass",
        [SKINK_ROUTE_DOUBLE_SIDED_GLASS] = "glass",
        [SKINK_ROUTE_STAINED_GLASS] = "white_stained_glass",
        [SKINK_ROUTE_PORTAL] = "nether_portal"};
    skink_drawtype drawtype = facts->drawtype;
    bool is_cube = drawtype == SKINK_DRAW_NORMAL;
    return of_routes[facts->route]                     ? of_routes[facts->route]
           : drawtype == SKINK_DRAW_FIRELIKE           ? "fire"
           : facts->light_source > SKINK_SUN_LEVEL / 2 ? (is_cube ? "glowstone" : "torch")
           : drawtype == SKINK_DRAW_ALLFACES_OPTIONAL && facts->material_class == SKINK_CLASS_LEAVES
               ? "oak_leaves"
           : drawtype == SKINK_DRAW_PLANTLIKE && facts->waving > 0 ? "short_grass"
           : is_cube                                               ? nearest_cube(facts)
                                                                   : "";
}

// A liquid is water or lava first, whatever its textures are called.
static float id_of(const block_table *table, const node_facts *facts) {
    const char *colon = strchr(facts->name, ':');
    const char *nearest = nearest_block(facts);
    bool is_liquid = facts->route == SKINK_ROUTE_WATER || facts->route == SKINK_ROUTE_LAVA;
    const char *names[] = {facts->name, is_liquid ? nearest : facts->block, colon ? colon + 1 : "",
                           nearest, strcmp(nearest, "short_grass") == 0 ? "grass" : ""};
    size_t place = 0;
    for (size_t i = 0; table->ids.items && i < COUNT_OF(names); i++) {
        if (name_table_find(&table->names, names[i], &place)) {
            return table->ids.items[place];
        }
    }
    // Without that file, a pack expects the numbers of Minecraft 1.12.
    return table->ids.count > 0 || !is_liquid  ? NO_BLOCK
           : facts->route == SKINK_ROUTE_WATER ? 8
                                               : 10;
}

// Each is the layer's mean colour, made as bright as it can be.
static vector *find_water_tints(const scene *world) {
    vector *tints = allocate(white_layer(world) + 1, sizeof *tints);
    for (size_t i = 0; i < world->surfaces.count; i++) {
        const scene_surface *surface = &world->surfaces.items[i];
        bool is_water = surface->style.route == SKINK_ROUTE_WATER && !surface->style.is_flat_color;
        for (size_t at = 0; is_water && at < surface->mesh.vertex_count; at++) {
            size_t layer = (size_t)surface->mesh.uv2s[2 * at];
            const float *mean = world->layers.items[layer].averages.color;
            if (tints[layer].x == 0) {
                vector shown =
                    plus((vector){skink_linear_to_srgb(mean[0]), skink_linear_to_srgb(mean[1]),
                                  skink_linear_to_srgb(mean[2])},
                         splat(1.0 / UINT8_MAX));
                tints[layer] = scaled(shown, 1 / fmax(fmax(shown.x, shown.y), shown.z));
            }
        }
    }
    return tints;
}

void grey_water(const void *terrain, size_t layer, uint8_t rgba[SKINK_PIXEL_BYTES]) {
    if (((const iris_terrain *)terrain)->water_tints[layer].x > 0) {
        memset(rgba, MAX(MAX(rgba[0], rgba[1]), rgba[2]), ALPHA);
    }
}

void iris_terrain_free(iris_terrain *terrain) {
    free(terrain->block_ids);
    free(terrain->water_tints);
}

iris_terrain describe_terrain(shader_pack *pack, const engine_shot *job) {
    const scene *world = job->world;
    block_table table = list_blocks(&pack->blocks);
    iris_terrain made = {job->view->camera.eye,
                         allocate(world->kinds.count, sizeof(float)),
                         .water_tints = find_water_tints(world),
                         .occlusion_level =
                             (float)fmin(fmax(pack_number(pack, "ambientOcclusionLevel", 1), 0), 1),
                         .has_separate_occlusion = is_switched_on(pack, "separateAo", false),
                         .has_old_lighting = is_switched_on(pack, "oldLighting", false)};
    for (size_t i = 0; i < world->kinds.count; i++) {
        made.block_ids[i] = id_of(&table, &world->kinds.items[i]);
    }
    for (skink_route route = 0; route < SKINK_ROUTE_COUNT; route++) {
        made.route_ids[route] = id_of(&table, &(node_facts){"", "", .route = route});
    }
    name_table_free(&table.names);
    free(table.ids.items);
    free(table.oddities.items);
    return made;
}

uint16_t sort_as_iris(const scene_surface *surface, const node_facts *facts, bool *is_blended) {
    skink_alpha_mode alpha = alpha_mode_on(surface, facts);
    *is_blended = alpha == SKINK_ALPHA_BLEND || (facts && facts->route == SKINK_ROUTE_WATER);
    return surface->style.is_entity    ? (*is_blended ? BLENDED_ENTITY_ROLE : ENTITY_ROLE)
           : *is_blended               ? WATER_ROLE
           : surface->nodes.is_overlay ? OVERLAY_ROLE
           : alpha == SKINK_ALPHA_CLIP ? CUTOUT_ROLE
                                       : SOLID_ROLE;
}

static float old_shade_of(const float normal[3]) {
    return 0.6F * normal[0] * normal[0] + (normal[1] < 0 ? 0.5F : 1) * normal[1] * normal[1] +
           0.8F * normal[2] * normal[2];
}

static void light_vertex(const iris_terrain *terrain, const face_corner *corner, gl_vertex *own) {
    const uint8_t *levels = &corner->surface->mesh.custom2[LIGHT_BYTES * corner->vertex];
    skink_vertex_light guessed;
    if (!corner->facts) {
        guessed = skink_light_from_brightness(corner->light[SKINK_LIGHT_BLOCK],
                                              corner->light[SKINK_LIGHT_SKY], 0);
        guessed.custom2[SKINK_LEVELS_CORNER] = corner->light[SKINK_LIGHT_OCCLUSION];
        levels = guessed.custom2;
    }
    own->light[0] = (float)levels[SKINK_LEVELS_BLOCK] * LIGHT_A_BYTE;
    own->light[1] = (float)levels[SKINK_LEVELS_SKY] * LIGHT_A_BYTE;
    float open =
        1 - terrain->occlusion_level * (1 - (float)levels[SKINK_LEVELS_CORNER] / UINT8_MAX);
    bool is_plant = corner->facts && corner->facts->drawtype == SKINK_DRAW_PLANTLIKE;
    open *= terrain->has_old_lighting && !is_plant ? old_shade_of(own->normal) : 1;
    vector tint = terrain->water_tints[own->layer];
    const double shares[ALPHA] = {tint.x, tint.y, tint.z};
    for (int i = 0; i < ALPHA; i++) {
        own->colour[i] *=
            (terrain->has_separate_occlusion ? 1 : open) * (tint.x > 0 ? (float)shares[i] : 1);
    }
    own->colour[ALPHA] *=
        terrain->has_separate_occlusion && !corner->surface->style.is_entity ? open : 1;
}

static void place_vertex(const iris_terrain *terrain, const face_corner *corner, gl_vertex *own) {
    const scene_surface *surface = corner->surface;
    vector at = vector_from_floats(own->position);
    vector moved = minus(at, terrain->eye);
    skink_route route = corner->facts ? corner->facts->route : surface->style.route;
    memcpy(own->position, (float[]){(float)moved.x, (float)moved.y, (float)moved.z},
           sizeof own->position);
    own->block_id = terrain->route_ids[route];
    own->render_type = route == SKINK_ROUTE_WATER || route == SKINK_ROUTE_LAVA ? 1 : -1;
    if (corner->facts) {
        node_mark mark = surface->nodes.marks[corner->vertex];
        vector middle =
            plus(surface->nodes.first, mirror_z((vector){mark.at[0], mark.at[1], mark.at[2]}));
        vector offset = scaled(minus(middle, at), MIDDLE_STEPS);
        memcpy(own->to_middle, (float[]){(float)offset.x, (float)offset.y, (float)offset.z},
               sizeof own->to_middle);
        own->block_id = terrain->block_ids[mark.kind];
        own->emission = corner->facts->light_source;
    }
}

// Iris's bitangent is cross(tangent, normal) * w and runs down the image, so w is as the scene has
// it.
face_shape fill_iris_face(const void *source, size_t index, gl_vertex vertices[FACE_CORNERS]) {
    const iris_terrain *terrain = ((const face_source *)source)->engine;
    face_corner corners[FACE_CORNERS];
    face_shape shape = read_face(source, index, vertices, corners);
    float middle[2] = {0};
    for (size_t i = 0; i < shape.corners; i++) {
        place_vertex(terrain, &corners[i], &vertices[i]);
        light_vertex(terrain, &corners[i], &vertices[i]);
        middle[0] += vertices[i].uv[0] / (float)shape.corners;
        middle[1] += vertices[i].uv[1] / (float)shape.corners;
    }
    for (size_t i = 0; i < shape.corners; i++) {
        memcpy(vertices[i].middle_uv, middle, sizeof middle);
    }
    shape.sides = terrain->casts_shadows ? BOTH_SIDES : shape.sides;
    return shape;
}
