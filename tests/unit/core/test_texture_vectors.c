#include "luanti/composer.h"
#include "support/texture_vectors.h"
#include "support/turkish_locale.h"
#include "unit/suite.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>

enum {
    VECTOR_COUNT = 908
};

static bool has_hash(const skink_image *image, const char *expected) {
    struct sha256_ctx hasher;
    uint8_t digest[SHA256_DIGEST_SIZE];
    char text[2 * SHA256_DIGEST_SIZE + 1] = {0};
    sha256_init(&hasher);
    sha256_update(&hasher, (size_t)image->width * image->height * SKINK_PIXEL_BYTES, image->rgba);
    sha256_digest(&hasher, sizeof digest, digest);
    base16_encode_update(text, sizeof digest, digest);
    return strcmp(text, expected) == 0;
}

static bool agrees(skink_composer *composer, const cJSON *entry, uint32_t flags) {
    const char *expression = cJSON_GetObjectItem(entry, "expr")->valuestring;
    const skink_texture *texture = NULL;
    skink_error error = {0};
    skink_status status = skink_compose(composer, expression, flags, &texture, &error);
    bool same = false;
    if (cJSON_HasObjectItem(entry, "error")) {
        same = (status == SKINK_ERROR_INPUT || status == SKINK_ERROR_MISSING) &&
               error.position <= strlen(expression);
    } else if (status == SKINK_OK) {
        same = (int)texture->albedo->width == cJSON_GetObjectItem(entry, "w")->valueint &&
               (int)texture->albedo->height == cJSON_GetObjectItem(entry, "h")->valueint &&
               has_hash(texture->albedo, cJSON_GetObjectItem(entry, "sha256")->valuestring);
    }
    if (!same) {
        fprintf(stderr, "differs from Luanti: %s (%s)\n", expression, error.message);
    }
    skink_composer_release(composer, texture);
    return same;
}

static void assert_all_agree(uint32_t flags) {
    failure why = {0};
    media_library *library = open_vector_media();
    skink_composer *composer = composer_open(library, NULL, &why);
    cJSON *vectors = read_texture_vectors();
    int agreeing = 0;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, vectors) {
        agreeing += agrees(composer, entry, flags);
    }
    ck_assert_int_eq(agreeing, VECTOR_COUNT);
    cJSON_Delete(vectors);
    skink_composer_free(composer);
    media_close(library);
}

START_TEST(the_albedo_is_luantis) {
    assert_all_agree(0);
}

START_TEST(no_flag_changes_the_albedo) {
    assert_all_agree(SKINK_COMPOSE_NODE_TILE | SKINK_COMPOSE_FINE_ALBEDO);
    assert_all_agree(SKINK_COMPOSE_NO_COMPANIONS);
}

START_TEST(the_hosts_locale_changes_nothing) {
    adopt_turkish_locale();
    assert_all_agree(0);
}

TEST_SUITE(the_albedo_is_luantis, no_flag_changes_the_albedo, the_hosts_locale_changes_nothing)
