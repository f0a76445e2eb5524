// Each pair has a cost, in words. Names draw up a short list, and the class, the use on the node
// and the look of the two images decide within it.
#include "tools/match/match.h"

#include "luanti/minecraft_tint.h"
#include "luanti/texture_class.h"
#include "support/parallel.h"
#include "support/sorted.h"
#include "tools/match/image_look.h"
#include "tools/match/texture_names.h"
#include "tools/pack/texture_fit.h"

#include <string.h>

#define SHORT_LIST_COST 1.25
#define DESCRIPTION_COST 0.1 // a description names the node, and not quite the image
#define AGREEMENT_SHARE 0.1  // of the other name's cost, so that two names beat one
#define CLASS_COST 0.08
#define MESH_COST 0.3 // a model lays its image out in its own way
#define FLAT_COST 0.8 // for a cube's tile, where the node is a plant or the like
#define SIDE_COST 0.8 // for a side, where a top or a bottom is wanted
#define COLOUR_COST 0.3
#define COVERAGE_COST 0.25
#define SPRITE_FOR_CUBE_COST 0.7
#define SPRITE_COVERAGE 0.7
#define CUBE_COVERAGE 0.97
#define TAKEN_COST 0.2 // if another texture has a better claim to the block
#define BETTER_CLAIM 0.3
#define EVEN_ODDS_COST 0.65 // at which a pair is as often wrong as right
#define COST_SPREAD 0.12    // over which the odds change by a factor of e
#define RIVAL_SPREAD 0.04

// They are never a node's top or bottom, whatever else their names say.
#define UPRIGHT "side door"

// They are always cubes.
#define OF_CUBES "block leave glass log plank"

// They are full images in one game and sparse ones in another.
#define OF_ANY_COVERAGE "glass leave ore side ice water door trapdoor spawner fire"

typedef struct block {
    phrase name;
    const char *path;
    skink_class material_class;
    bool is_listed;
    image_look look;
    double best_cost;
} block;

typedef struct pair {
    size_t block;
    double cost;
} pair;

typedef struct seeker {
    LIST(pair) pairs;
    skink_class material_class;
    image_look look;
} seeker;

typedef struct matcher {
    const minecraft_pack *pack;
    vocabulary known;
    LIST(block) blocks;
    named_textures textures;
    seeker *seekers; // one a texture
} matcher;

static void list_blocks(matcher *job, arena *memory) {
    name_table names = {0};
    minecraft_pack_list_blocks(job->pack, &names);
    for (size_t i = 0; i < names.names.count; i++) {
        learn_words(&job->known, names.names.items[i]);
    }
    for (size_t i = 0; i < names.names.count; i++) {
        const char *name = names.names.items[i];
        if (!strpbrk(name, "\r\n\x1b:\\")) {
            LIST_APPEND(&job->blocks,
                        (block){phrase_of_block(&job->known, name),
                                arena_adopt(memory, format_text("block/%s.png", name)),
                                class_of_texture(name, NULL), .best_cost = INFINITY});
        }
    }
    if (job->blocks.count > 0) {
        find_series(&job->blocks.items->name, job->blocks.count, sizeof *job->blocks.items);
    }
    name_table_free(&names);
}

static double cost_of_either_name(const named_texture *texture, const phrase *name) {
    double by_file = cost_of_names(&texture->by_file, name);
    if (texture->by_node.count == 0) {
        return by_file;
    }
    double by_node = cost_of_names(&texture->by_node, name) + DESCRIPTION_COST;
    return fmin(by_file, by_node) + AGREEMENT_SHARE * fmin(fmax(by_file, by_node), 1);
}

static void draw_up_short_list(matcher *job, size_t index) {
    const named_texture *texture = &job->textures.items[index];
    seeker *own = &job->seekers[index];
    own->material_class =
        class_of_texture(texture->file->name, texture->use ? texture->use->owner : NULL);
    for (size_t i = 0; i < job->blocks.count; i++) {
        double cost = cost_of_either_name(texture, &job->blocks.items[i].name);
        if (cost < SHORT_LIST_COST) {
            LIST_APPEND(&own->pairs, (pair){i, cost});
            job->blocks.items[i].is_listed = true;
        }
    }
}

// An image that cannot be read has no look. If it is chosen, converting it says what is wrong.
static bool look_at_one(void *context, size_t index, failure *why) {
    matcher *job = context;
    texture_images images = {0};
    skink_image *albedo = &images.kinds[SKINK_IMAGE_ALBEDO];
    if (index < job->textures.count) {
        if (job->seekers[index].pairs.count > 0 &&
            image_read_file(job->textures.items[index].file->path, IMAGE_AS_COLOUR, albedo, why)) {
            job->seekers[index].look = look_at_image(albedo);
        }
    } else {
        block *own = &job->blocks.items[index - job->textures.count];
        texture_request request = {.frames = 1, .is_tinted = true, .is_albedo_alone = true};
        if (own->is_listed && minecraft_pack_read(job->pack, own->path, &request, &images, why)) {
            own->look = look_at_image(albedo);
        }
    }
    texture_images_free(&images);
    return true;
}

static double cost_of_coverage(const matcher *job, double own, const block *other) {
    double given = other->look.coverage;
    bool may_differ = has_sense(&job->known, &other->name, OF_ANY_COVERAGE);
    bool does = fmin(own, given) < SPRITE_COVERAGE && fmax(own, given) > CUBE_COVERAGE;
    return COVERAGE_COST * fabs(own - given) + (does && !may_differ) * SPRITE_FOR_CUBE_COST;
}

static double cost_of_looks(const matcher *job, size_t index, const block *other) {
    const named_texture *texture = &job->textures.items[index];
    const image_look *own = &job->seekers[index].look;
    // Of a block with maps alone, only the shape of a tile is known.
    skink_image shape = other->look.thumbnail.rgba ? other->look.shape : (skink_image){2, 2};
    if (!own->thumbnail.rgba || !image_fits_art(&shape, &own->shape)) {
        return INFINITY;
    }
    if (!other->look.thumbnail.rgba) {
        return 0;
    }
    bool has_colour =
        !is_tinted_by_minecraft(other->path) || !is_tinted_by_game(texture->use, &own->thumbnail);
    return cost_of_coverage(job, own->coverage, other) +
           has_colour * COLOUR_COST * colour_distance(own, &other->look);
}

static bool is_flat(const skink_node *node) {
    return node->drawtype == SKINK_DRAW_PLANTLIKE || node->drawtype == SKINK_DRAW_SIGNLIKE ||
           node->drawtype == SKINK_DRAW_TORCHLIKE || node->drawtype == SKINK_DRAW_FIRELIKE;
}

static double cost_of_use(const matcher *job, const named_texture *texture, const phrase *name) {
    const skink_node *node = texture->use ? texture->use->owner : NULL;
    return (node && node->drawtype == SKINK_DRAW_MESH) * MESH_COST +
           (node && is_flat(node) && has_sense(&job->known, name, OF_CUBES) &&
            !has_sense(&job->known, &texture->by_node, "leave")) *
               FLAT_COST +
           (texture->is_no_side && has_sense(&job->known, name, UPRIGHT)) * SIDE_COST;
}

static void weigh_pairs(matcher *job, size_t index) {
    seeker *own = &job->seekers[index];
    for (pair *each = own->pairs.items; each < own->pairs.items + own->pairs.count; each++) {
        block *other = &job->blocks.items[each->block];
        bool is_other_class = own->material_class != other->material_class &&
                              own->material_class != SKINK_CLASS_NONE &&
                              other->material_class != SKINK_CLASS_NONE;
        each->cost += is_other_class * CLASS_COST + cost_of_looks(job, index, other) +
                      cost_of_use(job, &job->textures.items[index], &other->name);
        other->best_cost = fmin(other->best_cost, each->cost);
    }
}

static int by_cost(const void *left, const void *right) {
    const pair *a = left;
    const pair *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : (a->block > b->block) - (a->block < b->block);
}

// The odds that the pair is right at all, shared with its rivals. Other stages of the same crop are
// no rivals.
static double confidence_of(const matcher *job, const seeker *own, const pair *chosen) {
    double rivals = 1;
    for (const pair *each = own->pairs.items; each < own->pairs.items + own->pairs.count; each++) {
        bool is_rival = each < chosen || !have_same_senses(&job->blocks.items[each->block].name,
                                                           &job->blocks.items[chosen->block].name);
        rivals += is_rival ? exp((chosen->cost - each->cost) / RIVAL_SPREAD) : 0;
    }
    return 1 / (1 + exp((chosen->cost - EVEN_ODDS_COST) / COST_SPREAD)) / rivals;
}

static const skink_image *keep_thumbnail(const image_look *look, arena *memory) {
    skink_image *kept = arena_allocate(memory, 1, sizeof *kept);
    *kept = look->thumbnail;
    return kept;
}

static void choose(matcher *job, size_t index, matches *found) {
    seeker *own = &job->seekers[index];
    for (pair *each = own->pairs.items; each < own->pairs.items + own->pairs.count; each++) {
        each->cost +=
            (each->cost > job->blocks.items[each->block].best_cost + BETTER_CLAIM) * TAKEN_COST;
    }
    LIST_SORT(&own->pairs, by_cost);
    match made = {job->textures.items[index].file->name,
                  keep_thumbnail(&own->look, &found->memory)};
    for (; made.count < MAX_CANDIDATES && made.count < own->pairs.count &&
           isfinite(own->pairs.items[made.count].cost);
         made.count++) {
        const pair *chosen = &own->pairs.items[made.count];
        const block *other = &job->blocks.items[chosen->block];
        made.candidates[made.count] = (candidate){other->path, confidence_of(job, own, chosen),
                                                  keep_thumbnail(&other->look, &found->memory)};
    }
    if (made.count > 0) {
        LIST_APPEND(&found->list, made);
    }
}

static void run_matcher(matcher *job, matches *found) {
    for (size_t i = 0; i < job->textures.count; i++) {
        draw_up_short_list(job, i);
    }
    parallel_in_order(job->textures.count + job->blocks.count, look_at_one, job, &(failure){0});
    for (size_t i = 0; i < job->textures.count; i++) {
        weigh_pairs(job, i);
    }
    for (size_t i = 0; i < job->textures.count; i++) {
        choose(job, i, found);
        arena_adopt(&found->memory, job->seekers[i].look.thumbnail.rgba);
        free(job->seekers[i].pairs.items);
    }
    for (size_t i = 0; i < job->blocks.count; i++) {
        arena_adopt(&found->memory, job->blocks.items[i].look.thumbnail.rgba);
    }
}

bool match_textures(const minecraft_pack *pack, const media_library *game, const texture_uses *uses,
                    matches *found, failure *why) {
    *found = (matches){0};
    matcher job = {pack};
    list_blocks(&job, &found->memory);
    job.textures = name_textures(game, uses, &job.known);
    job.seekers = allocate(job.textures.count, sizeof *job.seekers);
    run_matcher(&job, found);
    free(job.seekers);
    free(job.textures.items);
    free(job.blocks.items);
    vocabulary_free(&job.known);
    return found->list.count > 0 ||
           FAIL(why,
                "%s has no block named like a texture of the media; write the map by hand, under "
                "the header game_texture,pack_path",
                pack->path);
}

void matches_free(matches *found) {
    free(found->list.items);
    arena_free(&found->memory);
}
