#include "material/blocks.h"

#include "base/memory.h"
#include "material/rules.h"
#include "material/textures.h"

enum {
    LONGEST_BLOCK_NAME = 255, // as a file's; a longer one takes no form
    MAX_TILES = SKINK_TILES_COUNT * SKINK_FACE_COUNT,
};

typedef struct block_map {
    const skink_host *host;
    bool is_flat;
    skink_text_set textures;
    uint32_t *block_of_texture;
    skink_text_set blocks;
    bool *is_shown_whole; // for each block: some node is a whole cube of it
    skink_text_set form_patterns;
    const skink_block_form **form_of_pattern; // in the order of the forms
    size_t form_capacity;
    skink_error *error;
} block_map;

typedef struct tally {
    uint32_t blocks[MAX_TILES];
    uint32_t votes[MAX_TILES];
    size_t count;
    size_t best;
} tally;

static skink_status index_mappings(block_map *map, const skink_material_table_desc *desc) {
    map->block_of_texture =
        skink_allocate(map->host, desc->mapping_count, sizeof(uint32_t), map->error);
    map->is_shown_whole =
        skink_allocate_zeroed(map->host, desc->mapping_count, sizeof(bool), map->error);
    skink_status status =
        map->block_of_texture && map->is_shown_whole ? SKINK_OK : SKINK_ERROR_MEMORY;
    for (size_t i = 0; i < desc->mapping_count && status == SKINK_OK; i++) {
        skink_text block = skink_text_of(desc->mappings[i].block);
        skink_text name = skink_text_of(desc->mappings[i].game_texture);
        if (block.length == 0 || !skink_is_texture_name(name)) {
            continue;
        }
        uint32_t texture = 0;
        status = skink_text_set_add(map->host, &map->textures, name, &texture, map->error);
        if (status == SKINK_OK) {
            status = skink_text_set_add(map->host, &map->blocks, block,
                                        &map->block_of_texture[texture], map->error);
        }
    }
    return status;
}

static skink_status index_form(block_map *map, const skink_block_form *form) {
    skink_text rest = skink_text_of(form->patterns);
    for (skink_text pattern; skink_text_next(&rest, ' ', &pattern);) {
        uint32_t known = map->form_patterns.count;
        const skink_block_form **forms =
            skink_reserve(map->host, map->form_of_pattern, &map->form_capacity, known + 1,
                          sizeof(const skink_block_form *), map->error);
        if (!forms) {
            return SKINK_ERROR_MEMORY;
        }
        map->form_of_pattern = forms;
        forms[known] = form;
        uint32_t number = 0;
        skink_status status =
            skink_text_set_add(map->host, &map->form_patterns, pattern, &number, map->error);
        if (status != SKINK_OK) {
            return status;
        }
    }
    return SKINK_OK;
}

// The last image of an expression, which lies over the rest.
static skink_text topmost_image(const char *tile) {
    skink_text topmost = skink_text_of(NULL);
    skink_text rest = skink_text_of(tile);
    for (skink_text part; skink_text_next(&rest, '^', &part);) {
        topmost = skink_is_texture_name(part) ? part : topmost;
    }
    return topmost;
}

static bool sorts_before(const block_map *map, uint32_t block, uint32_t other) {
    return strcmp(skink_text_set_at(&map->blocks, block).start,
                  skink_text_set_at(&map->blocks, other).start) < 0;
}

static void add_votes(const block_map *map, tally *counted, uint32_t block, uint32_t votes) {
    size_t at = 0;
    while (at < counted->count && counted->blocks[at] != block) {
        at++;
    }
    counted->count += at == counted->count;
    counted->blocks[at] = block;
    counted->votes[at] += votes;
    uint32_t most = counted->votes[counted->best];
    if (counted->votes[at] > most ||
        (counted->votes[at] == most && sorts_before(map, block, counted->blocks[counted->best]))) {
        counted->best = at;
    }
}

// The block of most of the node's tile slots; on a tie, the first in the alphabet. The flat vote
// reads each tile's base. The other reads what lies on top, and gives nothing where most of that is
// unmapped, so that an ore is not the stone behind it, nor a bookshelf the planks at its ends.
static uint32_t vote_block(const block_map *map, const skink_node *node) {
    tally counted = {0};
    uint32_t unmapped = 0;
    bool is_rooted = !map->is_flat && node->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED;
    for (skink_tile_set set = is_rooted ? SKINK_TILES_SPECIAL : 0; set < SKINK_TILES_COUNT; set++) {
        uint32_t slots = 0;
        for (size_t i = 0; (slots = skink_slots_filled(node, set, i)) > 0; i++) {
            const char *tile = node->tiles[set].items[i].name;
            skink_text image = map->is_flat ? skink_tile_base(tile) : topmost_image(tile);
            uint32_t texture = skink_text_set_find(&map->textures, image);
            if (texture != SKINK_NOT_FOUND) {
                add_votes(map, &counted, map->block_of_texture[texture], slots);
            } else if (!map->is_flat && set == SKINK_TILES_BASE && image.length > 0) {
                unmapped += slots;
            }
        }
    }
    bool is_known = counted.count > 0 && counted.votes[counted.best] >= unmapped;
    return is_known ? counted.blocks[counted.best] : SKINK_NOT_FOUND;
}

static bool is_whole_cube(const skink_node *node) {
    uint32_t shaped = DRAWN(NODEBOX) | DRAWN(MESH) | DRAWN(FENCELIKE) | DRAWN(PLANTLIKE) |
                      DRAWN(SIGNLIKE) | DRAWN(TORCHLIKE) | DRAWN(RAILLIKE) | DRAWN(AIRLIKE);
    return (unsigned)node->drawtype >= SKINK_DRAW_COUNT ||
           !(shaped & SKINK_DRAW_BIT(node->drawtype));
}

static uint32_t earlier_pattern(const block_map *map, uint32_t pattern, skink_text word) {
    uint32_t found = skink_text_set_find(&map->form_patterns, word);
    return found < pattern ? found : pattern;
}

// The form that the node's name or groups give. Failing that, a shape cut from another node's block
// is named by its drawtype. Empty for the block itself.
static skink_text form_of(const block_map *map, const skink_node *node, uint32_t block) {
    uint32_t pattern = SKINK_NOT_FOUND;
    skink_text rest = skink_local_name(node->name);
    for (skink_text word; skink_text_next(&rest, '_', &word);) {
        pattern = earlier_pattern(map, pattern, word);
    }
    for (size_t i = 0; i < node->group_count; i++) {
        const skink_group *group = &node->groups[i];
        if (group->rating != 0 && skink_text_set_may_hold(&map->form_patterns, group->name)) {
            pattern = earlier_pattern(map, pattern, skink_text_of(group->name));
        }
    }
    if (map->form_of_pattern && pattern != SKINK_NOT_FOUND) {
        return skink_text_of(map->form_of_pattern[pattern]->name);
    }
    bool is_cut = !map->is_flat && map->is_shown_whole[block] && !is_whole_cube(node);
    return skink_text_of(is_cut ? skink_drawtype_name(node->drawtype) : NULL);
}

// As Minecraft does: "oak_planks" has "oak_stairs", and "stone_bricks" has "stone_brick_slab".
static skink_text name_in_form(skink_text block, skink_text form, char name[LONGEST_BLOCK_NAME]) {
    static const struct {
        const char *ending;
        size_t dropped;
    } endings[] = {{"_planks", 7}, {"_block", 6}, {"_wool", 5}, {"bricks", 1}, {"tiles", 1}};
    bool is_in_form = skink_text_has_word(block, '_', form) ||
                      (form.length > 0 && skink_text_ends_with(block, form.start));
    if (form.length == 0 || is_in_form || block.length + form.length >= LONGEST_BLOCK_NAME) {
        return block;
    }
    size_t length = block.length;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        length -= skink_text_ends_with(block, endings[i].ending) ? endings[i].dropped : 0;
    }
    memcpy(name, block.start, length);
    name[length] = '_';
    memcpy(name + length + 1, form.start, form.length);
    return (skink_text){name, length + 1 + form.length};
}

static skink_status name_blocks(block_map *map, const skink_material_table_desc *desc,
                                skink_node_material *materials, skink_text_set *names) {
    // Until the second pass, an ID is the number of the voted block in the map.
    for (size_t i = 0; i < desc->node_count; i++) {
        materials[i].block_id = vote_block(map, &desc->nodes[i]);
        if (materials[i].block_id != SKINK_NOT_FOUND && is_whole_cube(&desc->nodes[i])) {
            map->is_shown_whole[materials[i].block_id] = true;
        }
    }
    skink_status status = SKINK_OK;
    for (size_t i = 0; i < desc->node_count && status == SKINK_OK; i++) {
        uint32_t block = materials[i].block_id;
        materials[i].block_id = 0;
        if (block != SKINK_NOT_FOUND) {
            char buffer[LONGEST_BLOCK_NAME];
            skink_text name = name_in_form(skink_text_set_at(&map->blocks, block),
                                           form_of(map, &desc->nodes[i], block), buffer);
            status = skink_text_set_add(map->host, names, name, &block, map->error);
            materials[i].block_id = block + 1;
        }
    }
    return status;
}

skink_status skink_assign_blocks(const skink_host *host, const skink_material_table_desc *desc,
                                 const skink_classifier *classifier, skink_node_material *materials,
                                 skink_text_set *names, skink_error *error) {
    block_map map = {
        .host = host,
        .is_flat = skink_texture_vote_of(classifier) == SKINK_VOTE_FLAT,
        .error = error,
    };
    skink_status status = index_mappings(&map, desc);
    for (const skink_rules *table = skink_rules_of(classifier); table; table = table->base) {
        for (size_t i = 0; i < table->form_count && status == SKINK_OK; i++) {
            status = index_form(&map, &table->forms[i]);
        }
    }
    if (status == SKINK_OK) {
        status = name_blocks(&map, desc, materials, names);
    }
    skink_text_set_free(host, &map.textures);
    skink_text_set_free(host, &map.blocks);
    skink_text_set_free(host, &map.form_patterns);
    skink_release(host, map.block_of_texture);
    skink_release(host, map.is_shown_whole);
    skink_release(host, map.form_of_pattern);
    return status;
}
