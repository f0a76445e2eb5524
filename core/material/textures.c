#include "material/textures.h"

#include "base/memory.h"
#include "skink/route.h"

#define BARK_ROUGHNESS_FLOOR 0.82

// How good a node's claim to a texture is. Only those with the best claim vote.
typedef enum claim {
    CLAIM_ABSTAINS = 0,
    CLAIM_BORROWED, // the ground under a rooted plant
    CLAIM_SHARED,   // one of several tiles, or cut to a shape
    CLAIM_BLOCK,    // all that a whole block shows
    CLAIM_DEPICTED, // it is the very picture of the node: a sprite, a flame or a liquid
} claim;

struct skink_texture_ballot {
    uint32_t votes[SKINK_CLASS_COUNT];
    claim best_claim;
    uint8_t least_light;
    bool is_bark;
};

bool skink_is_texture_name(skink_text base) {
    return base.length > 0 && base.start[0] != '[' && base.start[0] != '(' &&
           !memchr(base.start, ':', base.length) &&
           !skink_text_equals(base, skink_text_of("blank.png"));
}

uint32_t skink_slots_filled(const skink_node *node, skink_tile_set set, size_t index) {
    if (index >= node->tiles[set].count || index >= SKINK_FACE_COUNT) {
        return 0;
    }
    bool repeats = set != SKINK_TILES_SPECIAL && index + 1 == node->tiles[set].count;
    return repeats ? SKINK_FACE_COUNT - (uint32_t)index : 1;
}

static claim claim_of(const skink_node *node, skink_tile_set set) {
    switch (node->drawtype) {
    case SKINK_DRAW_AIRLIKE:
        return CLAIM_ABSTAINS;
    case SKINK_DRAW_PLANTLIKE_ROOTED:
        return set == SKINK_TILES_SPECIAL ? CLAIM_DEPICTED : CLAIM_BORROWED;
    case SKINK_DRAW_PLANTLIKE:
    case SKINK_DRAW_FIRELIKE:
    case SKINK_DRAW_SIGNLIKE:
    case SKINK_DRAW_TORCHLIKE:
    case SKINK_DRAW_RAILLIKE:
    case SKINK_DRAW_LIQUID:
    case SKINK_DRAW_FLOWINGLIQUID:
        return CLAIM_DEPICTED;
    case SKINK_DRAW_NODEBOX:
    case SKINK_DRAW_MESH:
    case SKINK_DRAW_FENCELIKE:
        return CLAIM_SHARED;
    default:
        return set == SKINK_TILES_BASE && node->tiles[set].count == 1 ? CLAIM_BLOCK : CLAIM_SHARED;
    }
}

static void cast(skink_texture_ballot *ballot, claim claimed, skink_class material_class,
                 uint32_t votes) {
    if (claimed > ballot->best_claim) {
        memset(ballot->votes, 0, sizeof ballot->votes);
        ballot->best_claim = claimed;
    }
    if (claimed == ballot->best_claim && claimed != CLAIM_ABSTAINS) {
        ballot->votes[material_class] += votes;
    }
}

// NULL if memory ran out.
static skink_texture_ballot *ballot_for(const skink_host *host, skink_textures *textures,
                                        skink_text name, skink_error *error) {
    uint32_t known = textures->names.count;
    skink_texture_ballot *ballots = skink_reserve(
        host, textures->ballots, &textures->ballot_capacity, known + 1, sizeof *ballots, error);
    if (!ballots) {
        return NULL;
    }
    textures->ballots = ballots;
    ballots[known] = (skink_texture_ballot){.least_light = UINT8_MAX};
    uint32_t number = 0;
    skink_status status = skink_text_set_add(host, &textures->names, name, &number, error);
    return status == SKINK_OK ? &ballots[number] : NULL;
}

static bool has_bark(const skink_node *node) {
    return skink_node_group(node, "tree") > 0 && !(node->name && strstr(node->name, "stripped"));
}

skink_status skink_textures_vote(const skink_host *host, skink_textures *textures,
                                 const skink_classifier *classifier, const skink_node *node,
                                 const skink_verdict *verdict, skink_match_memo *memo,
                                 skink_error *error) {
    bool is_flat = skink_texture_vote_of(classifier) == SKINK_VOTE_FLAT;
    bool abstains = is_flat ? verdict->material_class == SKINK_CLASS_NONE
                            : verdict->signal == SKINK_SIGNAL_NONE;
    // The tiles of such a model are its materials, and the node's class is but one of them.
    bool has_parts =
        !is_flat && node->drawtype == SKINK_DRAW_MESH && node->tiles[SKINK_TILES_BASE].count > 1;
    bool is_tree = has_bark(node);
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        claim claimed = is_flat ? CLAIM_SHARED : claim_of(node, set);
        uint32_t slots = 0;
        for (size_t i = 0; (slots = skink_slots_filled(node, set, i)) > 0; i++) {
            skink_text base = skink_tile_base(node->tiles[set].items[i].name);
            if (!skink_is_texture_name(base)) {
                continue;
            }
            skink_texture_ballot *ballot = ballot_for(host, textures, base, error);
            if (!ballot) {
                return SKINK_ERROR_MEMORY;
            }
            skink_class voted = verdict->material_class;
            bool is_named = has_parts && skink_judge_tile(classifier, node, base, memo, &voted);
            cast(ballot, abstains && !is_named ? CLAIM_ABSTAINS : claimed, voted, slots);
            if (node->light_source < ballot->least_light) {
                ballot->least_light = node->light_source;
            }
            ballot->is_bark |= is_tree && set == SKINK_TILES_BASE && i + slots > SKINK_FACE_RIGHT;
        }
    }
    return SKINK_OK;
}

// A tie goes to the lowest class, and any class is preferred to none.
static skink_class winner_of(const skink_texture_ballot *ballot) {
    skink_class winner = SKINK_CLASS_NONE;
    uint32_t most = 0;
    for (skink_class next = SKINK_CLASS_NONE + 1; next < SKINK_CLASS_COUNT; next++) {
        if (ballot->votes[next] > most) {
            winner = next;
            most = ballot->votes[next];
        }
    }
    return most >= ballot->votes[SKINK_CLASS_NONE] ? winner : SKINK_CLASS_NONE;
}

skink_status skink_textures_count_votes(const skink_host *host, skink_textures *textures,
                                        skink_error *error) {
    textures->materials =
        skink_allocate(host, textures->names.count, sizeof *textures->materials, error);
    if (!textures->materials) {
        return SKINK_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < textures->names.count; i++) {
        const skink_texture_ballot *ballot = &textures->ballots[i];
        const char *name = skink_text_set_at(&textures->names, i).start;
        textures->materials[i] = (skink_texture_material){
            .name = name,
            .material_class = winner_of(ballot),
            .least_light = ballot->least_light,
            .gem_code = skink_gem_code(name),
            .emission = skink_emission_of_light(ballot->least_light),
            .roughness_floor = ballot->is_bark ? BARK_ROUGHNESS_FLOOR : 0,
        };
    }
    skink_release(host, textures->ballots);
    textures->ballots = NULL;
    return SKINK_OK;
}

void skink_textures_free(const skink_host *host, skink_textures *textures) {
    skink_text_set_free(host, &textures->names);
    skink_release(host, textures->ballots);
    skink_release(host, textures->materials);
}
