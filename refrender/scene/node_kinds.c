#include "scene/node_kinds.h"

#include "support/sorted.h"

#include <stdlib.h>
#include <string.h>

static const skink_node air = {.name = "air",
                               .drawtype = SKINK_DRAW_AIRLIKE,
                               .paramtype = SKINK_PARAM_LIGHT,
                               .sunlight_propagates = true,
                               .passable = true};
static const skink_node ignore = {
    .name = "ignore", .drawtype = SKINK_DRAW_AIRLIKE, .passable = true};

static int by_name(const void *a, const void *b) {
    return strcmp(((const skink_node *)a)->name, ((const skink_node *)b)->name);
}

static bool is_engine_node(const skink_node *node) {
    return by_name(node, &air) == 0 || by_name(node, &ignore) == 0;
}

bool node_kinds_init(const node_dump *game, media_library *media, node_kinds *kinds, failure *why) {
    *kinds = (node_kinds){0};
    node_dump *dump = &kinds->dump;
    LIST_APPEND(&dump->nodes, air);
    LIST_APPEND(&dump->nodes, ignore);
    for (size_t i = 0; i < game->nodes.count; i++) {
        if (!is_engine_node(&game->nodes.items[i])) {
            LIST_APPEND(&dump->nodes, game->nodes.items[i]);
        }
    }
    LIST_SORT(&dump->nodes, by_name);
    for (size_t i = 0; i < game->aliases.count; i++) {
        LIST_APPEND(&dump->aliases, game->aliases.items[i]);
    }
    if (dump->nodes.count > UINT16_MAX) {
        return FAIL(why, "past the limit of %d kinds of node, the unknown one included",
                    UINT16_MAX + 1);
    }
    bool ok = media_read_overrides(media, &kinds->overrides, why);
    texture_overrides_apply(&kinds->overrides, dump);
    return ok;
}

void node_kinds_free(node_kinds *kinds) {
    node_dump_free(&kinds->dump);
    texture_overrides_free(&kinds->overrides);
    name_table_free(&kinds->needed);
}

uint16_t kind_of(node_kinds *kinds, const char *name) {
    const node_dump *dump = &kinds->dump;
    const skink_node *node = node_dump_find(dump, name);
    name_table_add(&kinds->needed, node ? node->name : name);
    return (uint16_t)(node ? (size_t)(node - dump->nodes.items) : dump->nodes.count);
}
