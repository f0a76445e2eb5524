#include "support/made_images.h"
#include "support/plain_resample.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <pthread.h>
#include <skink/media.h>
#include <skink/relief.h>
#include <stdio.h>
#include <string.h>

#define GREY TEXEL(128, 128, 128, 255)
#define GAME_ALBEDO(name) ((skink_media_key){name, SKINK_IMAGE_ALBEDO, SKINK_MEDIA_GAME})
#define IN_PACK(name, kind) ((skink_media_key){name, kind, SKINK_MEDIA_PACK})

static skink_media *create_within(skink_limits limits, skink_media_options options) {
    skink_media *media = NULL;
    ck_assert_int_eq(skink_media_create(&(skink_host){.limits = limits}, &options, &media, NULL),
                     SKINK_OK);
    return media;
}

static skink_media *create(skink_media_options options) {
    return create_within((skink_limits){0}, options);
}

static skink_status try_insert(skink_media *media, skink_media_key key, skink_image image) {
    skink_media_file file = {image};
    skink_status status = skink_media_insert(media, &key, &file, NULL);
    ck_assert_ptr_null(file.image.rgba);
    return status;
}

static void insert(skink_media *media, skink_media_key key, skink_image image) {
    ck_assert_int_eq(try_insert(media, key, image), SKINK_OK);
}

static skink_media_image find(skink_media *media, const char *name, skink_image_kind kind) {
    skink_media_image found;
    skink_error error;
    ck_assert_msg(skink_media_find(media, name, kind, &found, &error) == SKINK_OK, "%s",
                  error.message);
    return found;
}

static bool is_missing(skink_media *media, const char *name, skink_image_kind kind) {
    skink_media_image found;
    return skink_media_find(media, name, kind, &found, NULL) == SKINK_ERROR_MISSING && !found.image;
}

// One texture's files. The art is 4 texels a side, so 32 pixels at texture size 128.
static const struct {
    skink_media_key key;
    uint32_t side;
} files[] = {
    {{"a.png", SKINK_IMAGE_ALBEDO, SKINK_MEDIA_GAME}, 4},
    {{"a.png", SKINK_IMAGE_ALBEDO, SKINK_MEDIA_PACK}, 64},
    {{"a.png", SKINK_IMAGE_NORMAL, SKINK_MEDIA_PACK}, 96},
    {{"a.png", SKINK_IMAGE_SPECULAR, SKINK_MEDIA_GAME}, 48},
    {{"a.png", SKINK_IMAGE_NORMAL, SKINK_MEDIA_GAME}, 64},
};

enum {
    FILE_COUNT = sizeof files / sizeof *files,
    ORDER_COUNT = 5 * 4 * 3 * 2,
};

static skink_image file_image(size_t index) {
    uint64_t seed = index;
    return noise_image(files[index].side, files[index].side, 9, &seed);
}

static skink_image file_images[FILE_COUNT];

static void draw_files(void) {
    for (size_t i = 0; i < FILE_COUNT; i++) {
        skink_image_free(NULL, &file_images[i]);
        file_images[i] = file_image(i);
    }
}

static void assert_held_to_32(skink_media *media) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_image source = file_image(1 + (size_t)kind);
        skink_image expected = plain_resample(&source, (skink_image_kind)kind, 32, 32);
        skink_media_image found = find(media, "a.png", (skink_image_kind)kind);
        ck_assert(images_match(found.image, &expected));
        ck_assert(found.art_width == 4 && found.art_height == 4);
        skink_image_free(NULL, &source);
        skink_image_free(NULL, &expected);
    }
    skink_media_counts counts = skink_media_count(media);
    ck_assert(counts.images == 3 && counts.reduced == 3 && counts.art_unknown == 0);
    ck_assert_uint_eq(counts.bytes, 3 * 32 * 32 * 4);
}

START_TEST(every_order_of_insertion_gives_the_same_images) {
    for (size_t order = 0; order < ORDER_COUNT; order++) {
        skink_media *media = create((skink_media_options){.texture_size = 128});
        size_t waiting[] = {0, 1, 2, 3, 4};
        for (size_t left = FILE_COUNT, code = order; left > 0; code /= left, left--) {
            size_t *chosen = &waiting[code % left];
            insert(media, files[*chosen].key, file_image(*chosen));
            *chosen = waiting[left - 1];
        }
        assert_held_to_32(media);
        skink_media_free(media);
    }
}

static skink_status load_file(void *user, const skink_host *host, const skink_media_key *key,
                              skink_media_file *file, skink_error *error) {
    ++*(int *)user;
    if (file->image.width || file->image.rgba || file->green_down || error->status != SKINK_OK) {
        ck_abort_msg("a loader must start with an empty file and no error");
    }
    if (strcmp(key->name, "broken.png") == 0) {
        snprintf(error->message, sizeof error->message, "the host's own words");
        return SKINK_ERROR_INPUT;
    }
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (strcmp(key->name, "a.png") == 0 && key->kind == files[i].key.kind &&
            key->source == files[i].key.source) {
            return skink_image_copy(host, &file_images[i], &file->image, error);
        }
    }
    return SKINK_ERROR_MISSING;
}

START_TEST(a_loader_gives_the_same_images_and_is_asked_once) {
    draw_files();
    int calls = 0;
    skink_media *media = create((skink_media_options){load_file, &calls, 128});
    ck_assert_uint_eq(find(media, "a.png", SKINK_IMAGE_NORMAL).image->width, 32);
    for (int round = 0; round < 2; round++) {
        assert_held_to_32(media);
        ck_assert(is_missing(media, "b.png", SKINK_IMAGE_ALBEDO));
        ck_assert_int_eq(calls, 7); // the game's `_n` is never needed
    }
    skink_media_image found;
    skink_error error;
    ck_assert_int_eq(skink_media_find(media, "broken.png", SKINK_IMAGE_ALBEDO, &found, &error),
                     SKINK_ERROR_INPUT);
    ck_assert_str_eq(error.message, "the host's own words");
    skink_media_finish(media);
    ck_assert(is_missing(media, "broken.png", SKINK_IMAGE_ALBEDO));
    skink_media_free(media);
}

START_TEST(each_size_counts_against_the_art_and_unknown_art_is_left_alone) {
    for (uint32_t size = 128; size <= 512; size *= 2) {
        skink_media *media = create((skink_media_options){.texture_size = size});
        insert(media, GAME_ALBEDO("skin.png"), flat_image(8, 4, GREY));
        insert(media, IN_PACK("skin.png", SKINK_IMAGE_SPECULAR), flat_image(512, 256, GREY));
        insert(media, IN_PACK("stray.png", SKINK_IMAGE_ALBEDO), flat_image(600, 2, GREY));
        insert(media, IN_PACK("stray.png", SKINK_IMAGE_NORMAL), flat_image(1200, 4, GREY));
        const skink_image *held = find(media, "skin.png", SKINK_IMAGE_SPECULAR).image;
        ck_assert(held->width == size / 2 && held->height == size / 4);
        skink_media_image stray = find(media, "stray.png", SKINK_IMAGE_NORMAL);
        ck_assert(stray.image->width == 1200 && stray.art_width == 0);
        ck_assert_uint_eq(skink_media_count(media).art_unknown, 2);
        skink_media_free(media);
    }
}

START_TEST(a_reduced_normal_map_keeps_its_depth_and_is_turned_green_up) {
    skink_media *media = create((skink_media_options){.texture_size = 128});
    skink_media_file file = {bumps_image(256, 0.05), .green_down = true};
    skink_image expected = plain_resample(&file.image, SKINK_IMAGE_NORMAL, 128, 128);
    double depth = 0;
    ck_assert_int_eq(skink_relief_depth(NULL, &file.image, NULL, &depth, NULL), SKINK_OK);
    skink_normal_flip_green(&file.image);
    ck_assert_int_eq(skink_media_insert(media, &IN_PACK("a.png", SKINK_IMAGE_NORMAL), &file, NULL),
                     SKINK_OK);
    insert(media, GAME_ALBEDO("a.png"), flat_image(16, 16, GREY));
    skink_media_image found = find(media, "a.png", SKINK_IMAGE_NORMAL);
    ck_assert(images_match(found.image, &expected));
    ck_assert(depth > 0.04 && found.relief_depth == depth);
    skink_image_free(NULL, &expected);
    skink_media_free(media);
}

// The width of the albedo that is left: the game's is 1 and the pack's 2.
static uint32_t winner(bool withheld, bool pack_first, uint8_t game_alpha, uint8_t pack_alpha) {
    skink_media *media = create((skink_media_options){.withhold_companions = withheld});
    for (int step = 0; step < 2; step++) {
        if (pack_first == (step == 0)) {
            insert(media, IN_PACK("a.png", SKINK_IMAGE_ALBEDO),
                   flat_image(2, 2, TEXEL(9, 9, 9, pack_alpha)));
        } else {
            insert(media, GAME_ALBEDO("a.png"), flat_image(1, 1, TEXEL(9, 9, 9, game_alpha)));
        }
    }
    insert(media, IN_PACK("a.png", SKINK_IMAGE_NORMAL), flat_image(2, 2, GREY));
    ck_assert_int_eq(is_missing(media, "a.png", SKINK_IMAGE_NORMAL), withheld);
    ck_assert_uint_eq(skink_media_count(media).images, withheld ? 1 : 2);
    uint32_t width = find(media, "a.png", SKINK_IMAGE_ALBEDO).image->width;
    skink_media_free(media);
    return width;
}

START_TEST(without_companions_a_transparent_pack_image_gives_way_to_visible_art) {
    for (int pack_first = 0; pack_first < 2; pack_first++) {
        ck_assert_uint_eq(winner(true, pack_first, 255, 0), 1);
        ck_assert_uint_eq(winner(false, pack_first, 255, 0), 2);
        ck_assert_uint_eq(winner(true, pack_first, 255, 1), 2);
        ck_assert_uint_eq(winner(true, pack_first, 0, 0), 2);
    }
}

START_TEST(an_image_that_was_found_never_changes) {
    skink_media *media = create((skink_media_options){.texture_size = 128});
    insert(media, IN_PACK("a.png", SKINK_IMAGE_ALBEDO), flat_image(64, 64, GREY));
    const skink_image *early = find(media, "a.png", SKINK_IMAGE_ALBEDO).image;
    insert(media, GAME_ALBEDO("a.png"), flat_image(1, 1, GREY));
    ck_assert_uint_eq(early->width, 64);

    insert(media, GAME_ALBEDO("b.png"), flat_image(1, 1, GREY));
    ck_assert_int_eq(try_insert(media, GAME_ALBEDO("b.png"), flat_image(2, 2, GREY)),
                     SKINK_ERROR_ARGUMENT);
    find(media, "b.png", SKINK_IMAGE_ALBEDO);
    ck_assert_int_eq(
        try_insert(media, IN_PACK("b.png", SKINK_IMAGE_ALBEDO), flat_image(2, 2, GREY)),
        SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(try_insert(media, GAME_ALBEDO("c.png"), (skink_image){0}),
                     SKINK_ERROR_ARGUMENT);
    skink_media_finish(media);
    ck_assert_int_eq(try_insert(media, GAME_ALBEDO("d.png"), flat_image(2, 2, GREY)),
                     SKINK_ERROR_ARGUMENT);
    skink_media_free(media);
}

enum {
    MANY_NAMES = 500,
    READERS = 4,
};

// Returns the media if it has an image as wide as its number for each of MANY_NAMES, and no more.
static void *read_all(void *media) {
    for (uint32_t i = 1; i <= 2 * MANY_NAMES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%u.png", i);
        skink_media_image found;
        skink_media_find(media, name, SKINK_IMAGE_ALBEDO, &found, NULL);
        if ((found.image ? found.image->width : 0) != (i <= MANY_NAMES ? i : 0)) {
            return NULL;
        }
    }
    return media;
}

START_TEST(finished_media_is_read_by_many_threads) {
    int calls = 0;
    skink_media *media = create((skink_media_options){load_file, &calls});
    for (uint32_t i = 1; i <= MANY_NAMES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%u.png", i);
        insert(media, GAME_ALBEDO(name), flat_image(i, 1, GREY));
    }
    skink_media_finish(media);
    pthread_t readers[READERS];
    for (int i = 0; i < READERS; i++) {
        ck_assert_int_eq(pthread_create(&readers[i], NULL, read_all, media), 0);
    }
    for (int i = 0; i < READERS; i++) {
        void *result = NULL;
        pthread_join(readers[i], &result);
        ck_assert_ptr_eq(result, media);
    }
    ck_assert_int_eq(calls, 0);
    skink_media_free(media);
}

START_TEST(a_key_names_its_file) {
    char name[12];
    ck_assert_uint_eq(skink_media_file_name(&GAME_ALBEDO("a_s.jpg"), name, sizeof name), 7);
    ck_assert_str_eq(name, "a_s.jpg");
    skink_media_file_name(&IN_PACK("a.b.jpg", SKINK_IMAGE_NORMAL), name, sizeof name);
    ck_assert_str_eq(name, "a.b_n.png");
    const skink_media_key long_key = {"no_extension", SKINK_IMAGE_SPECULAR};
    ck_assert_uint_eq(skink_media_file_name(&long_key, NULL, 0), strlen("no_extension_s.png"));
    skink_media_file_name(&long_key, name, sizeof name);
    ck_assert_str_eq(name, "no_extensio");
}

START_TEST(a_file_s_name_suggests_its_kind) {
    size_t stem = 0;
    ck_assert(skink_kind_of_file("a.b_n.PNG", &stem) == SKINK_IMAGE_NORMAL && stem == 3);
    ck_assert(skink_kind_of_file("ab_s.tga", &stem) == SKINK_IMAGE_SPECULAR && stem == 2);
    ck_assert(skink_kind_of_file("a_nn.png", &stem) == SKINK_IMAGE_ALBEDO && stem == 4);
    ck_assert(skink_kind_of_file("_n", &stem) == SKINK_IMAGE_ALBEDO && stem == 2);
}

static void record_all_kinds(skink_media *media) {
    skink_media_finish(media);
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_media_image found = find(media, "a.png", (skink_image_kind)kind);
        sweep_record_image(found.image);
        SWEEP_RECORD(found.art_width);
        SWEEP_RECORD(found.relief_depth);
    }
    skink_media_counts counts = skink_media_count(media);
    SWEEP_RECORD(counts);
}

static void load_on_demand(const skink_host *host) {
    int calls = 0;
    skink_media *media = NULL;
    SWEPT_INTO(&media, skink_media_create, host, &(skink_media_options){load_file, &calls, 128});
    for (int kind = SKINK_IMAGE_KIND_COUNT; kind-- > 0;) {
        skink_media_image found;
        SWEPT_INTO(&found, skink_media_find, media, "a.png", (skink_image_kind)kind);
    }
    if (sweep_goes_on()) {
        record_all_kinds(media);
    }
    skink_media_free(media);
}

static void insert_swept(const skink_host *host, skink_media *media, skink_media_key key,
                         const skink_image *image) {
    if (!sweep_goes_on()) {
        return;
    }
    const skink_media_counts before = skink_media_count(media);
    skink_media_file file = {0};
    while (skink_image_copy(host, image, &file.image, NULL) == SKINK_OK &&
           SWEPT_TRY(skink_media_insert, media, &key, &file)) {
        skink_media_counts after = skink_media_count(media);
        ck_assert(!file.image.rgba && memcmp(&after, &before, sizeof before) == 0);
    }
    skink_image_free(host, &file.image);
}

// The art comes when two images wait for its cap, and two more come after it.
static void insert_around_the_art(const skink_host *host) {
    static const size_t order[FILE_COUNT] = {4, 3, 0, 1, 2};
    skink_media *media = NULL;
    SWEPT_INTO(&media, skink_media_create, host, &(skink_media_options){.texture_size = 128});
    for (size_t i = 0; i < FILE_COUNT; i++) {
        insert_swept(host, media, files[order[i]].key, &file_images[order[i]]);
    }
    for (char name[] = "0"; name[0] < 'Z'; name[0]++) { // grows the table
        insert_swept(host, media, GAME_ALBEDO(name), &file_images[0]);
    }
    if (sweep_goes_on()) {
        record_all_kinds(media);
        skink_media_forget(media, "a.png"); // which must not leak its images
    }
    skink_media_free(media);
}

START_TEST(failures_leave_nothing) {
    draw_files();
    sweep_allocations(load_on_demand);
    sweep_allocations(insert_around_the_art);
}

START_TEST(a_key_needs_a_name_a_kind_and_a_source) {
    const skink_media_key keys[] = {{NULL},
                                    {"a.png", SKINK_IMAGE_KIND_COUNT},
                                    {"a.png", SKINK_IMAGE_ALBEDO, SKINK_MEDIA_SOURCE_COUNT}};
    skink_media *media = create((skink_media_options){0});
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        ck_assert_int_eq(try_insert(media, keys[i], flat_image(1, 1, GREY)), SKINK_ERROR_ARGUMENT);
    }
    skink_media_image found;
    ck_assert_int_eq(skink_media_find(media, NULL, SKINK_IMAGE_ALBEDO, &found, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_uint_eq(skink_media_count(media).images, 0);
    ck_assert_ptr_null(skink_companion_suffix(SKINK_IMAGE_ALBEDO));
    skink_media_free(media);
}

START_TEST(an_image_needs_both_pixels_and_a_size) {
    skink_media *media = create((skink_media_options){0});
    skink_image no_size = flat_image(1, 1, GREY);
    no_size.height = 0;
    ck_assert_int_eq(try_insert(media, GAME_ALBEDO("a.png"), no_size), SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(try_insert(media, GAME_ALBEDO("b.png"), (skink_image){1, 1}),
                     SKINK_ERROR_ARGUMENT);
    skink_media_free(media);
}

START_TEST(a_missing_image_is_told_from_a_missing_companion) {
    skink_media *media = create((skink_media_options){0});
    skink_media_image found;
    skink_error error;
    skink_media_find(media, "a.png", SKINK_IMAGE_ALBEDO, &found, &error);
    ck_assert_str_eq(error.message, "no image is named \"a.png\"");
    skink_media_find(media, "a.png", SKINK_IMAGE_SPECULAR, &found, &error);
    ck_assert_str_eq(error.message, "\"a.png\" has no _s.png");
    skink_media_free(media);
}

START_TEST(a_forgotten_image_gives_back_its_share_of_the_limit) {
    skink_media *media = create_within((skink_limits){.media_bytes = 5 * SKINK_PIXEL_BYTES},
                                       (skink_media_options){0});
    insert(media, GAME_ALBEDO("a.png"), flat_image(2, 1, GREY));
    insert(media, GAME_ALBEDO("b.png"), flat_image(1, 1, GREY));
    skink_media_forget(media, "a.png");
    ck_assert_int_eq(try_insert(media, GAME_ALBEDO("c.png"), flat_image(5, 1, GREY)),
                     SKINK_ERROR_LIMIT);
    insert(media, GAME_ALBEDO("c.png"), flat_image(4, 1, GREY));
    skink_media_free(media);
}

// The cap would reduce the map to 8 pixels a side, which the host does not allow.
START_TEST(an_image_that_could_not_be_capped_takes_no_share_of_the_limit) {
    skink_limits limits = {.image_side = 4, .media_bytes = (1 + 16 * 16) * SKINK_PIXEL_BYTES};
    skink_media *media = create_within(limits, (skink_media_options){.texture_size = 128});
    insert(media, GAME_ALBEDO("a.png"), flat_image(1, 1, GREY));
    const skink_media_key map = {"a.png", SKINK_IMAGE_SPECULAR, SKINK_MEDIA_GAME};
    ck_assert_int_eq(try_insert(media, map, flat_image(16, 16, GREY)), SKINK_ERROR_LIMIT);
    insert(media, GAME_ALBEDO("b.png"), flat_image(16, 16, GREY));
    skink_media_free(media);
}

TEST_SUITE(every_order_of_insertion_gives_the_same_images,
           a_loader_gives_the_same_images_and_is_asked_once,
           each_size_counts_against_the_art_and_unknown_art_is_left_alone,
           a_reduced_normal_map_keeps_its_depth_and_is_turned_green_up,
           without_companions_a_transparent_pack_image_gives_way_to_visible_art,
           an_image_that_was_found_never_changes, finished_media_is_read_by_many_threads,
           a_key_names_its_file, a_file_s_name_suggests_its_kind, failures_leave_nothing,
           a_key_needs_a_name_a_kind_and_a_source, an_image_needs_both_pixels_and_a_size,
           a_missing_image_is_told_from_a_missing_companion,
           a_forgotten_image_gives_back_its_share_of_the_limit,
           an_image_that_could_not_be_capped_takes_no_share_of_the_limit)
