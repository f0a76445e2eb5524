#include "tools/audit/classification_parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TABLE_ROW "%-*s  %-7s %-12s %-19s %s"

enum {
    WIDEST_NAME_COLUMN = 56
};

static void print_table(const classified_game *game) {
    size_t width = strlen("Node");
    for (size_t i = 0; i < game->dump.nodes.count; i++) {
        size_t length = strlen(game->dump.nodes.items[i].name);
        width = length > width && length <= WIDEST_NAME_COLUMN ? length : width;
    }
    print_line(TABLE_ROW, (int)width, "Node", "Class", "Signal", "Route of top", "Block");
    for (size_t i = 0; i < game->dump.nodes.count; i++) {
        const skink_node *node = &game->dump.nodes.items[i];
        const skink_node_material *material = material_of(game, node);
        bool has_top = skink_node_tile(node, SKINK_TILES_BASE, SKINK_FACE_TOP) != NULL;
        print_line(TABLE_ROW, (int)width, node->name, class_name(material->material_class),
                   skink_signal_name(material->signal),
                   has_top ? route_name(node, SKINK_TILES_BASE, SKINK_FACE_TOP) : "-",
                   material->block_id ? block_of(game, node) : "-");
    }
}

void print_classification(const classified_game *game) {
    print_table(game);
    printf("\nCoverage of %zu nodes, by the signal that decided\n", game->dump.nodes.count);
    // The unclassed come last.
    for (skink_signal place = 1; place <= SKINK_SIGNAL_COUNT; place++) {
        skink_signal signal = place % SKINK_SIGNAL_COUNT;
        size_t count = count_decided_by(game, signal);
        if (count > 0) {
            printf("  %-12s %6zu %5.1f%%\n", signal ? skink_signal_name(signal) : "unclassed",
                   count, 100.0 * (double)count / (double)game->dump.nodes.count);
        }
    }
}

static void print_tile(const classified_game *game, const skink_node *node, skink_tile_set set,
                       size_t slot) {
    const char *tile = skink_node_tile(node, set, slot)->name;
    const skink_texture_material *texture = skink_material_table_find(game->table, tile);
    char *traits = texture ? format_text(", class %s, emission %.3g, roughness floor %.2g",
                                         class_name(texture->material_class), texture->emission,
                                         texture->roughness_floor)
                           : NULL;
    print_line("  %s[%zu] %s: route %s, gem code %d%s", tile_set_name(set), slot, tile,
               route_name(node, set, slot), skink_gem_code(tile), traits ? traits : "");
    free(traits);
}

static void print_vote(const skink_vote *vote) {
    const char *name = class_name(vote->material_class);
    char *effect = vote->points > 0 ? format_text("gives %s %u points", name, vote->points)
                                    : format_text("decides for %s", name);
    print_line("  %-12s '%.*s' %s", skink_signal_name(vote->signal), (int)vote->pattern_length,
               vote->pattern, effect);
    free(effect);
}

void print_explanation(const classified_game *game, const skink_node *node,
                       const skink_verdict *verdict) {
    if (verdict->signal == SKINK_SIGNAL_NONE) {
        print_line("%s is unclassed (none): no rule matches it", node->name);
    } else {
        print_line("%s is %s, by its %s", node->name, class_name(verdict->material_class),
                   skink_signal_name(verdict->signal));
    }
    for (size_t i = 0; i < verdict->vote_count; i++) {
        print_vote(&verdict->votes[i]);
    }
    const skink_node_material *material = material_of(game, node);
    print_line("Block ID %u (%s); %s light source", material->block_id,
               material->block_id ? block_of(game, node) : "none",
               material->owns_light ? "a" : "not a");
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        for (size_t slot = 0; slot < node->tiles[set].count; slot++) {
            if (skink_node_tile(node, set, slot)) {
                print_tile(game, node, set, slot);
            }
        }
    }
}
