#include "luanti/texture_overrides.h"

#include "formats/text_lines.h"
#include "support/near_miss.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define ALIGN_WORLD "align_world="
#define OVERLAY "overlay_"
#define SLOT(number) (1U << (number))
#define ALL_FACES (SLOT(SKINK_FACE_COUNT) - 1)

static const struct {
    const char *name;
    uint8_t slots;
} face_targets[] = {
    {"top", SLOT(SKINK_FACE_TOP)},
    {"bottom", SLOT(SKINK_FACE_BOTTOM)},
    {"right", SLOT(SKINK_FACE_RIGHT)},
    {"left", SLOT(SKINK_FACE_LEFT)},
    {"back", SLOT(SKINK_FACE_BACK)},
    {"front", SLOT(SKINK_FACE_FRONT)},
    {"sides", ALL_FACES - SLOT(SKINK_FACE_TOP) - SLOT(SKINK_FACE_BOTTOM)},
    {"all", ALL_FACES},
    {"*", ALL_FACES},
};

// The number that is all that follows `prefix`, or -1.
static long number_after(const char *target, const char *prefix) {
    if (!starts_with(target, prefix)) {
        return -1;
    }
    const char *digits = target + strlen(prefix);
    char *end = NULL;
    long number = strtol(digits, &end, 10);
    return end > digits && *end == '\0' ? number : -1;
}

static bool read_numbered_slot(const char *target, const char *prefix, uint8_t *slots) {
    long number = number_after(target, prefix);
    if (number < 1 || number > SKINK_FACE_COUNT) {
        return false;
    }
    *slots |= SLOT(number - 1);
    return true;
}

static bool read_target(const char *target, texture_override *rule) {
    bool is_overlay = starts_with(target, OVERLAY);
    for (size_t i = 0; i < COUNT_OF(face_targets); i++) {
        if (strcmp(target + (is_overlay ? strlen(OVERLAY) : 0), face_targets[i].name) == 0) {
            rule->slots[is_overlay ? SKINK_TILES_OVERLAY : SKINK_TILES_BASE] |=
                face_targets[i].slots;
            return true;
        }
    }
    long scale = number_after(target, ALIGN_WORLD);
    if (scale >= 0) {
        rule->world_scale = scale < UINT8_MAX ? (uint8_t)scale : UINT8_MAX;
    } else if (strcmp(target, "inventory") == 0) {
        rule->inventory = true;
    } else if (strcmp(target, "wield") == 0) {
        rule->wield = true;
    } else {
        return read_numbered_slot(target, "special", &rule->slots[SKINK_TILES_SPECIAL]);
    }
    return true;
}

const char *target_meant_by(const char *target) {
    for (size_t i = 0; i < COUNT_OF(face_targets); i++) {
        const char *name = face_targets[i].name;
        if (name[1] && (strcasecmp(target, name) == 0 || is_one_edit(target, name))) {
            return name;
        }
    }
    return NULL;
}

static bool changes_tiles(const texture_override *rule) {
    return rule->slots[SKINK_TILES_BASE] || rule->slots[SKINK_TILES_OVERLAY] ||
           rule->slots[SKINK_TILES_SPECIAL];
}

// Returns one that is unknown, or NULL.
static const char *read_targets(char *targets, const char *place, texture_override *rule) {
    const char *unknown = NULL;
    char *rest = NULL;
    for (char *target = strtok_r(targets, ",", &rest); target;
         target = strtok_r(NULL, ",", &rest)) {
        if (!read_target(target, rule)) {
            say("warning: %s: the unknown target \"%s\" is ignored", place, target);
            unknown = target;
        }
    }
    return unknown;
}

static void read_rule(char *line, const char *place, texture_overrides *overrides) {
    char *rest = NULL;
    texture_override rule = {.item = strtok_r(line, BLANKS, &rest)};
    char *targets = strtok_r(NULL, BLANKS, &rest);
    rule.texture = strtok_r(NULL, BLANKS, &rest);
    const char *spare = strtok_r(NULL, BLANKS, &rest);
    if (!rule.texture) {
        say("warning: %s: expected ITEM TARGETS TEXTURE; the line is ignored", place);
    } else if (spare && *spare != '#') {
        say("warning: %s: the texture is \"%s\"; \"%s\" after it is ignored", place, rule.texture,
            spare);
    }
    const char *unknown = rule.texture ? read_targets(targets, place, &rule) : NULL;
    if (changes_tiles(&rule) || rule.inventory || rule.wield) {
        LIST_APPEND(&overrides->rules, rule);
    }
    if (rule.item && (changes_tiles(&rule) || unknown || !rule.texture)) {
        LIST_APPEND(&overrides->lines, (override_line){place, rule.item, rule.texture, unknown});
    }
}

bool texture_overrides_read(const char *path, texture_overrides *overrides, failure *why) {
    text_lines lines;
    if (!text_lines_open(path, &lines, why)) {
        return false;
    }
    arena_adopt(&overrides->text, lines.text);
    for (char *line; (line = text_lines_next(&lines));) {
        const char *place =
            arena_adopt(&overrides->text, format_text("%s:%zu", path, lines.number));
        read_rule(line, place, overrides);
    }
    return true;
}

// The set is written out in full, so that a tile which used to repeat keeps its other slots.
static void override_set(const texture_override *rule, skink_tile_set set, skink_node *node,
                         arena *memory) {
    skink_tile *tiles = arena_allocate(memory, SKINK_FACE_COUNT, sizeof *tiles);
    const char *texture = arena_adopt(memory, format_text("%s", rule->texture));
    for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
        const skink_tile *before = skink_node_tile(node, set, slot);
        tiles[slot] = before ? *before : (skink_tile){0};
        if (!(rule->slots[set] & SLOT(slot))) {
            continue;
        }
        tiles[slot].name = texture;
        if (rule->world_scale > 0) {
            tiles[slot].align_style = SKINK_ALIGN_WORLD;
            tiles[slot].scale = rule->world_scale;
        }
    }
    node->tiles[set] = (skink_tile_list){tiles, SKINK_FACE_COUNT};
}

void texture_overrides_apply(const texture_overrides *overrides, node_dump *dump) {
    for (size_t i = 0; i < overrides->rules.count; i++) {
        const texture_override *rule = &overrides->rules.items[i];
        const skink_node *found = node_dump_find(dump, rule->item);
        for (int set = 0; found && set < SKINK_TILES_COUNT; set++) {
            if (rule->slots[set]) {
                skink_node *node = &dump->nodes.items[found - dump->nodes.items];
                override_set(rule, (skink_tile_set)set, node, &dump->memory);
            }
        }
    }
}

void texture_overrides_free(texture_overrides *overrides) {
    free(overrides->rules.items);
    free(overrides->lines.items);
    arena_free(&overrides->text);
    *overrides = (texture_overrides){0};
}
