// Luanti lays a `[combine` part or a group down at its own size, so a pack's larger albedo can be
// cropped, or can shrink what is laid over it. Rather than reason about each modifier, this
// composes every such tile from test cards: once at the art's sizes and once at the pack's.
#include "tools/lint/rules.h"

#include "formats/image_file.h"
#include "luanti/composer.h"
#include "support/name_table.h"

#include <stdlib.h>
#include <string.h>

#define MOST_UNLIKE_SHARE 0.02 // Luanti's scaling drifts by a pixel here and there
#define EVERY_CARD SIZE_MAX
#define NO_CARD (SIZE_MAX - 1)

// What stands in for an image: its art's alpha, with every texel coloured unlike its neighbours.
typedef struct test_card {
    skink_image image;    // empty if the game lacks the art
    skink_image enlarged; // only the size of the pack's image; 0 unless that is larger
    const media_file *pack_file;
    bool is_in_tile;
    bool is_reported;
} test_card;

typedef struct crop_search {
    const media_library *library;
    name_table names;
    LIST(test_card) cards; // by their names' numbers
    size_t enlarged;       // the card that the trial in hand enlarges
} crop_search;

static void paint_card(skink_image *art, uint32_t seed) {
    const uint32_t golden_ratio = 0x9E3779B1U;
    for (size_t i = 0; i < (size_t)art->width * art->height; i++) {
        seed = (seed + 1) * golden_ratio;
        memcpy(&art->rgba[i * SKINK_PIXEL_BYTES], (uint8_t[]){seed >> 24, seed >> 16, seed >> 8},
               3);
    }
}

static const uint8_t *texel_under(const skink_image *image, const skink_image *grid, size_t index) {
    size_t x = (2 * (index % grid->width) + 1) * image->width / (2 * grid->width);
    size_t y = (2 * (index / grid->width) + 1) * image->height / (2 * grid->height);
    return &image->rgba[(y * image->width + x) * SKINK_PIXEL_BYTES];
}

// An image that cannot be read has its own finding, or is the game's affair.
static test_card make_card(const media_library *library, const char *name, uint32_t seed) {
    test_card card = {.pack_file = media_locate(
                          library, &(skink_media_key){name, SKINK_IMAGE_ALBEDO, SKINK_MEDIA_PACK})};
    const media_file *art = media_locate(library, &(skink_media_key){name});
    failure ignored;
    if (!art || !image_read_file(art->path, IMAGE_AS_DATA, &card.image, &ignored)) {
        return card;
    }
    paint_card(&card.image, seed);
    skink_image *large = &card.enlarged;
    if (card.pack_file && image_read_file(card.pack_file->path, IMAGE_AS_DATA, large, &ignored) &&
        large->width <= card.image.width) {
        skink_image_free(NULL, large);
    }
    free(large->rgba);
    large->rgba = NULL;
    return card;
}

static skink_status enlarge_card(const skink_host *host, const test_card *card, skink_image *large,
                                 skink_error *error) {
    skink_status status =
        skink_image_create(host, card->enlarged.width, card->enlarged.height, large, error);
    for (size_t i = 0; status == SKINK_OK && i < (size_t)large->width * large->height; i++) {
        memcpy(&large->rgba[i * SKINK_PIXEL_BYTES], texel_under(&card->image, large, i),
               SKINK_PIXEL_BYTES);
    }
    return status;
}

static skink_status load_card(void *user, const skink_host *host, const skink_media_key *key,
                              skink_media_file *file, skink_error *error) {
    crop_search *search = user;
    if (key->kind != SKINK_IMAGE_ALBEDO || key->source != SKINK_MEDIA_GAME) {
        return SKINK_ERROR_MISSING;
    }
    size_t number = name_table_add(&search->names, key->name);
    if (number == search->cards.count) {
        LIST_APPEND(&search->cards, make_card(search->library, key->name, (uint32_t)number));
    }
    test_card *card = &search->cards.items[number];
    card->is_in_tile = true;
    if (card->enlarged.width > 0 &&
        (search->enlarged == EVERY_CARD || search->enlarged == number)) {
        return enlarge_card(host, card, &file->image, error);
    }
    return card->image.rgba ? skink_image_copy(host, &card->image, &file->image, error)
                            : skink_image_create(host, 1, 1, &file->image, error);
}

// Empty if the tile does not compose.
static skink_image compose_cards(crop_search *search, const char *tile, size_t enlarged) {
    search->enlarged = enlarged;
    skink_media *media = NULL;
    skink_composer *composer = NULL;
    const skink_texture *texture = NULL;
    skink_image albedo = {0};
    if (skink_media_create(NULL, &(skink_media_options){load_card, search}, &media, NULL) ==
            SKINK_OK &&
        skink_composer_create(NULL, media, &(skink_composer_options){decode_inline_image},
                              &composer, NULL) == SKINK_OK &&
        skink_compose(composer, tile, SKINK_COMPOSE_NO_COMPANIONS, &texture, NULL) == SKINK_OK) {
        skink_image_copy(NULL, texture->albedo, &albedo, NULL);
    }
    skink_composer_free(composer);
    skink_media_free(media);
    return albedo;
}

static bool is_disturbed(crop_search *search, const char *tile, const skink_image *meant,
                         size_t enlarged) {
    skink_image tried = compose_cards(search, tile, enlarged);
    size_t shown = 0;
    size_t unlike = 0;
    for (size_t i = 0; tried.rgba && i < (size_t)meant->width * meant->height; i++) {
        const uint8_t *before = &meant->rgba[i * SKINK_PIXEL_BYTES];
        const uint8_t *after = texel_under(&tried, meant, i);
        bool shows = before[3] > 0 || after[3] > 0;
        shown += shows;
        unlike += shows && memcmp(before, after, SKINK_PIXEL_BYTES) != 0;
    }
    skink_image_free(NULL, &tried);
    return (double)unlike > MOST_UNLIKE_SHARE * (double)shown;
}

static bool is_suspect(const test_card *card) {
    return card->is_in_tile && card->enlarged.width > 0 && !card->is_reported;
}

static void check_tile(crop_search *search, const char *node, const char *tile, findings *found) {
    for (size_t i = 0; i < search->cards.count; i++) {
        search->cards.items[i].is_in_tile = false;
    }
    skink_image meant = compose_cards(search, tile, NO_CARD);
    for (size_t i = 0; meant.rgba && i < search->cards.count; i++) {
        // Parts that all grow together may be sound, though each alone would not be.
        if (is_suspect(&search->cards.items[i]) && is_disturbed(search, tile, &meant, EVERY_CARD) &&
            is_disturbed(search, tile, &meant, i)) {
            test_card *card = &search->cards.items[i];
            card->is_reported = true;
            add_finding(found, RULE_CROPPED, card->pack_file->relative_path,
                        "at %ux%u in place of %ux%u, it is cropped or misplaced in %s's tile %s",
                        card->enlarged.width, card->enlarged.height, card->image.width,
                        card->image.height, node, tile)
                ->mend.drops_file = true;
        }
    }
    skink_image_free(NULL, &meant);
}

static void check_node(crop_search *search, const skink_node *node, name_table *seen,
                       findings *found) {
    for (int set = 0; set < SKINK_TILES_COUNT; set++) {
        for (size_t i = 0; i < node->tiles[set].count; i++) {
            const char *tile = node->tiles[set].items[i].name;
            size_t known = seen->names.count;
            if (tile && (strstr(tile, "[combine") || strchr(tile, '(')) &&
                name_table_add(seen, tile) == known) {
                check_tile(search, node->name, tile, found);
            }
        }
    }
}

void check_cropping(const media_library *library, const node_dump *nodes, findings *found) {
    crop_search search = {library};
    name_table seen = {0};
    for (size_t i = 0; i < nodes->nodes.count; i++) {
        check_node(&search, &nodes->nodes.items[i], &seen, found);
    }
    for (size_t i = 0; i < search.cards.count; i++) {
        skink_image_free(NULL, &search.cards.items[i].image);
    }
    free(search.cards.items);
    name_table_free(&search.names);
    name_table_free(&seen);
}
