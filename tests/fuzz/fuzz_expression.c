// A texture expression, parsed and drawn with its companions under small limits.
#include "fuzz/support.h"
#include "luanti/composer.h"

#include <malloc.h>
#include <string.h>

enum {
    WORKING_BYTES = 1 << 19,
    TREE_BYTES_PER_CHARACTER = 512, // two steps, in an array that is being doubled
    SPARE_BYTES = 1 << 14,
};

static void *allocate_counted(void *left, size_t bytes) {
    void *block = or_exit(malloc(bytes));
    *(int64_t *)left -= (int64_t)malloc_usable_size(block);
    REQUIRE(*(int64_t *)left >= 0);
    return block;
}

static void release_counted(void *left, void *block) {
    *(int64_t *)left += (int64_t)malloc_usable_size(block);
    free(block);
}

static void pass_over(void *user, const char *name) {
    (void)user;
    touch_text(name);
}

// The albedo's hash, or 0 for a refusal.
static uint64_t compose(skink_media *media, const char *expression, uint32_t flags) {
    int64_t allowed =
        WORKING_BYTES + TREE_BYTES_PER_CHARACTER * (int64_t)strlen(expression) + SPARE_BYTES;
    int64_t left = allowed;
    skink_host host = {{allocate_counted, release_counted, &left},
                       {.working_bytes = WORKING_BYTES}};
    skink_composer_options options = {decode_inline_image, pass_over};
    skink_composer *composer = NULL;
    REQUIRE(skink_composer_create(&host, media, &options, &composer, NULL) == SKINK_OK);
    const skink_texture *texture = NULL;
    skink_error error;
    skink_status status = skink_compose(composer, expression, flags, &texture, &error);
    uint64_t hash = 0;
    if (status == SKINK_OK) {
        hash = touch_image(texture->albedo) | 1;
        touch_image(texture->normal);
        touch_image(texture->specular);
        touch_image(texture->fine_albedo);
        REQUIRE(!texture->first_image || strlen(texture->first_image) <= strlen(expression));
    } else {
        REQUIRE(status == SKINK_ERROR_INPUT || status == SKINK_ERROR_LIMIT);
        REQUIRE(!texture && *error.message && error.position <= strlen(expression));
    }
    skink_composer_free(composer);
    REQUIRE(left == allowed);
    return hash;
}

bool try_input(const uint8_t *bytes, size_t size) {
    static skink_media *media;
    media = media ? media : make_media();
    char *expression = input_as_text(bytes, size);
    uint64_t alone = compose(media, expression, SKINK_COMPOSE_NO_COMPANIONS);
    uint64_t with_all = compose(
        media, expression, SKINK_COMPOSE_FINE_ALBEDO | (size % 2 ? SKINK_COMPOSE_NODE_TILE : 0));
    REQUIRE(with_all == alone || with_all == 0);
    free(expression);
    return with_all != 0;
}
