#include "tools/audit/swatch.h"

#include "scene/portals.h"
#include "support/grid.h"

#include <nettle/base16.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIDDLE = SKINK_BLOCK_SIDE / 2,
    LAST = SKINK_BLOCK_SIDE - 1,
    OWN_BLOCK = 13, // of a neighbourhood
    LEFT_BLOCK = OWN_BLOCK - 1,
    BACK_BLOCK = OWN_BLOCK + 9,
    ON_CEILING = 0, // wallmounted param2
    ON_FLOOR = 1,
    ON_BACK_WALL = 4,
    FLOWING_LEVEL = 5,
    ONE_NODE_TALL = 16, // a leveled plant's param2
};

struct swatch_maker {
    const node_kinds *kinds;
    const skink_content *content;
    skink_near_mesher *mesher;
    char (*layer_looks)[SWATCH_LOOK_BYTES]; // empty until a swatch shows the layer
    skink_voxel air[SKINK_BLOCK_VOXELS];
    skink_voxel stage[SKINK_BLOCK_VOXELS];
    skink_voxel beside[SKINK_BLOCK_VOXELS];
};

swatch_maker *swatch_maker_open(node_kinds *kinds, const skink_content *content, failure *why) {
    swatch_maker *maker = allocate(1, sizeof *maker);
    size_t layer_count = 0;
    skink_content_layers(content, &layer_count);
    maker->kinds = kinds;
    maker->content = content;
    maker->layer_looks = allocate(layer_count, sizeof *maker->layer_looks);
    skink_voxel air = {kind_of(kinds, "air"), SKINK_SUN_LEVEL};
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        maker->air[i] = maker->stage[i] = maker->beside[i] = air;
    }
    skink_error error;
    if (skink_near_mesher_create(NULL, content, NULL, &maker->mesher, &error) != SKINK_OK) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", error.message);
        swatch_maker_close(maker);
        return NULL;
    }
    return maker;
}

void swatch_maker_close(swatch_maker *maker) {
    if (maker) {
        skink_near_mesher_free(maker->mesher);
        free(maker->layer_looks);
        free(maker);
    }
}

static uint8_t usual_mount(const skink_node *node) {
    bool has_wall_box = node->node_box && node->node_box->type == SKINK_BOX_WALLMOUNTED;
    if (strstr(node->name, "ceiling")) {
        return ON_CEILING;
    }
    return node->drawtype == SKINK_DRAW_SIGNLIKE || has_wall_box || strstr(node->name, "wall")
               ? ON_BACK_WALL
               : ON_FLOOR;
}

static bool is_plant(const skink_node *node) {
    return node->drawtype == SKINK_DRAW_PLANTLIKE || node->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED;
}

// As a player would place it.
static uint8_t usual_param2(const skink_node *node) {
    switch (node->paramtype2) {
    case SKINK_PARAM2_WALLMOUNTED:
    case SKINK_PARAM2_COLORWALLMOUNTED:
        return usual_mount(node);
    case SKINK_PARAM2_LEVELED:
        return is_plant(node) && node->place_param2 == 0 ? ONE_NODE_TALL : node->place_param2;
    case SKINK_PARAM2_FLOWINGLIQUID:
        return FLOWING_LEVEL;
    default:
        return node->place_param2;
    }
}

void short_digest(struct sha256_ctx *hash, char digits[SWATCH_LOOK_BYTES]) {
    uint8_t digest[SWATCH_LOOK_BYTES / 2];
    sha256_digest(hash, sizeof digest, digest);
    base16_encode_update(digits, sizeof digest, digest);
    digits[SWATCH_LOOK_BYTES - 1] = '\0';
}

static void absorb(struct sha256_ctx *hash, const void *values, size_t count, size_t size) {
    sha256_update(hash, count * size, values);
}

// Of every frame, so that a change late in an animation counts.
static const char *look_of_layer(swatch_maker *maker, size_t index) {
    char *look = maker->layer_looks[index];
    if (*look) {
        return look;
    }
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(maker->content, &count);
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (size_t i = index; i < count && (i == index || layers[i].frame > 0); i++) {
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            const skink_image *image = &layers[i].mips[kind][0];
            absorb(&hash, &image->width, 1, sizeof image->width);
            absorb(&hash, image->rgba, (size_t)image->width * image->height, SKINK_PIXEL_BYTES);
        }
    }
    absorb(&hash, &skink_content_layer_source(maker->content, index)->gem_code, 1, 1);
    short_digest(&hash, look);
    return look;
}

static void find_look(swatch_maker *maker, swatch *made) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (size_t i = 0; i < made->mesh.surface_count; i++) {
        const skink_material *material = &made->mesh.surfaces[i].material;
        const skink_surface *mesh = &made->mesh.surfaces[i].surface;
        uint8_t style[] = {(uint8_t)material->route, material->double_sided, material->owns_light};
        absorb(&hash, style, 1, sizeof style);
        absorb(&hash, mesh->positions, mesh->vertex_count, 3 * sizeof *mesh->positions);
        absorb(&hash, mesh->uvs, mesh->vertex_count, 2 * sizeof *mesh->uvs);
        absorb(&hash, mesh->colors, mesh->vertex_count, SKINK_PIXEL_BYTES);
        absorb(&hash, mesh->indices, mesh->index_count, sizeof *mesh->indices);
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            absorb(&hash, look_of_layer(maker, (size_t)mesh->uv2s[2 * vertex]), 1,
                   SWATCH_LOOK_BYTES);
        }
    }
    short_digest(&hash, made->look);
}

// Air, but for a node that has little shape alone: a flowing liquid has a source to run from, and
// a fence or a pane has more of its kind to join.
static skink_voxel neighbour_of(const swatch_maker *maker, skink_voxel voxel) {
    const node_dump *dump = &maker->kinds->dump;
    const skink_node *node = &dump->nodes.items[voxel.content];
    if (node->drawtype == SKINK_DRAW_FLOWINGLIQUID && node->liquid_source) {
        const skink_node *source = node_dump_find(dump, node->liquid_source);
        return source ? (skink_voxel){(uint16_t)(source - dump->nodes.items), SKINK_SUN_LEVEL}
                      : maker->air[0];
    }
    bool is_connected = node->drawtype == SKINK_DRAW_NODEBOX && node->node_box &&
                        node->node_box->type == SKINK_BOX_CONNECTED;
    return is_connected || node->drawtype == SKINK_DRAW_FENCELIKE ? voxel : maker->air[0];
}

// The node is in its block's far left corner, so that the neighbours behind it are not meshed.
bool make_swatch(swatch_maker *maker, uint16_t kind, swatch *made, failure *why) {
    const skink_node *node = &maker->kinds->dump.nodes.items[kind];
    uint8_t light = node->paramtype == SKINK_PARAM_LIGHT ? SKINK_SUN_LEVEL : 0;
    *made = (swatch){{kind, light, usual_param2(node)}};
    maker->stage[voxel_index((grid_point){0, MIDDLE, LAST})] = made->voxel;
    skink_voxel neighbour = neighbour_of(maker, made->voxel);
    maker->beside[voxel_index((grid_point){LAST, MIDDLE, LAST})] = neighbour;
    maker->beside[voxel_index((grid_point){0, MIDDLE, 0})] = neighbour;

    skink_neighbourhood around = {0};
    for (size_t i = 0; i < COUNT_OF(around.blocks); i++) {
        around.blocks[i] = i == LEFT_BLOCK || i == BACK_BLOCK ? maker->beside : maker->air;
    }
    around.blocks[OWN_BLOCK] = maker->stage;
    skink_block_options options = {.space.origin = {0, MIDDLE, LAST}};
    skink_error error;
    if (skink_near_mesh(maker->mesher, &around, &options, &made->mesh, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    for (size_t i = 0; i < made->mesh.surface_count; i++) {
        skink_material_surface *part = &made->mesh.surfaces[i];
        free(take_portal_contacts(&part->material, &part->surface)); // it has no frame to touch
    }
    find_look(maker, made);
    return true;
}

void swatch_free(swatch *made) {
    skink_mesh_free(NULL, &made->mesh);
    skink_image_free(NULL, &made->picture);
}
