#include "luanti/texture_uses.h"

#include "luanti/pack_usage.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALL_FACES = (1 << SKINK_FACE_COUNT) - 1
};

// The words of its name that the image's lacks, and then its shape and its name's length.
static size_t distance_from(const skink_node *node, const char *image) {
    const size_t word_weight = 1024;
    const char *colon = strchr(node->name, ':');
    size_t distance = strlen(node->name) + (node->drawtype == SKINK_DRAW_MESH) * word_weight / 2;
    for (const char *word = colon ? colon + 1 : node->name; *word;) {
        size_t length = strcspn(word, "_");
        distance += memmem(image, strlen(image), word, length) ? 0 : word_weight;
        word += length + (word[length] != '\0');
    }
    return distance;
}

static bool is_coloured(const skink_tint *tint) {
    return tint->is_set && (tint->rgba[0] & tint->rgba[1] & tint->rgba[2]) != UINT8_MAX;
}

// A modifier applies to what comes before it, unless it is in a group that opens later.
static bool is_modified(const char *tile, const char *image, const char *modifier) {
    int depth = 0;
    for (const char *at = strstr(tile, image); *at; at++) {
        depth += (*at == '(') - (*at == ')' && depth > 0);
        if (depth == 0 && starts_with(at, modifier)) {
            return true;
        }
    }
    return false;
}

static bool is_tinted(const skink_node *node, const skink_tile *tile, const char *image) {
    if (is_modified(tile->name, image, "[multiply")) {
        return true;
    }
    return tile->color.is_set ? is_coloured(&tile->color)
                              : is_coloured(&node->color) || (node->palette && *node->palette);
}

static bool covers_cube(const skink_node *node, const char *image) {
    bool does = node->drawtype == SKINK_DRAW_NORMAL;
    for (size_t face = 0; does && face < SKINK_FACE_COUNT; face++) {
        const skink_tile *tile = skink_node_tile(node, SKINK_TILES_BASE, face);
        does = tile && tile->name && strcmp(tile->name, image) == 0;
    }
    return does;
}

static void note_tile(texture_uses *uses, const skink_node *node, skink_tile_set set, size_t slot,
                      const name_table *images) {
    const skink_tile *tile = skink_node_tile(node, set, slot);
    for (size_t i = 0; i < images->names.count; i++) {
        const char *image = images->names.items[i];
        size_t number = name_table_add(&uses->images, image);
        if (number == uses->list.count) {
            LIST_APPEND(&uses->list, (texture_use){node});
        }
        texture_use *use = &uses->list.items[number];
        if (use->owner != node && distance_from(node, image) < distance_from(use->owner, image)) {
            use->owner = node;
            use->faces = 0;
            use->is_tinted = use->is_colorized = false;
        }
        if (use->owner == node) {
            use->is_overlay =
                (use->faces == 0 || use->is_overlay) && (i > 0 || set == SKINK_TILES_OVERLAY);
            use->faces |= set == SKINK_TILES_SPECIAL ? ALL_FACES : 1 << slot;
            use->is_alone = use->faces == ALL_FACES && images->names.count == 1;
            use->is_tinted |= is_tinted(node, tile, image);
            use->is_colorized |= is_modified(tile->name, image, "[colorize");
        }
        use->is_laid_down |= strstr(tile->name, "[combine") || strchr(tile->name, '(');
        use->is_animated |= tile->animation.type != SKINK_ANIMATION_NONE;
        use->gives_light |= node->light_source > 0;
        use->covers_cube |= covers_cube(node, image);
    }
}

texture_uses find_texture_uses(const node_dump *nodes) {
    texture_uses uses = {0};
    for (size_t i = 0; i < nodes->nodes.count; i++) {
        for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
            for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
                const skink_tile *tile = skink_node_tile(&nodes->nodes.items[i], set, slot);
                name_table images = {0};
                add_images_of_tile(tile ? tile->name : NULL, &images);
                note_tile(&uses, &nodes->nodes.items[i], set, slot, &images);
                name_table_free(&images);
            }
        }
    }
    return uses;
}

void texture_uses_free(texture_uses *uses) {
    name_table_free(&uses->images);
    free(uses->list.items);
}

const texture_use *use_of_texture(const texture_uses *uses, const char *image) {
    size_t number = 0;
    return name_table_find(&uses->images, image, &number) ? &uses->list.items[number] : NULL;
}
