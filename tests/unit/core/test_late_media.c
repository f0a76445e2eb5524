#include "content/content.h"
#include "support/made_images.h"
#include "support/sweep.h"
#include "texture/media_changes.h"
#include "unit/suite.h"

#include <skink/content.h>
#include <string.h>

#define CUBE(name, ...)                                                                            \
    {                                                                                              \
        name, .tiles[SKINK_TILES_BASE] = { &(const skink_tile){__VA_ARGS__}, 1 }                   \
    }

enum {
    STONE,
    SANDSTONE,
    MOSSY,
    CRACKED,
    FILM,
    PAINTED,
    ODD,
    NODE_COUNT,
    SIDE = 16,
};

static const skink_node nodes[NODE_COUNT] = {
    CUBE("a:stone", "stone.png"),
    CUBE("a:sandstone", "sandstone.png"),
    CUBE("a:mossy", "[combine:16x16:0,0=sandstone.png\\^[mask\\:stone.png"),
    CUBE("a:cracked", "sandstone.png^[crack:1:0"),
    CUBE("a:film", "film.png", .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, SIDE, SIDE, 1}),
    {"a:painted", .tiles[SKINK_TILES_BASE] = {&(const skink_tile){"sandstone.png"}, 1},
     .paramtype2 = SKINK_PARAM2_COLOR, .palette = "palette.png"},
    CUBE("a:odd", "a=b.png"),
};

static skink_media *media;
static skink_content *content;

static void deliver(const char *name, skink_image_kind kind, uint32_t width, uint32_t height,
                    uint8_t red) {
    skink_media_file file = {flat_image(width, height, TEXEL(red, 90, 200, 255))};
    ck_assert_int_eq(skink_media_insert(media, &(skink_media_key){name, kind}, &file, NULL),
                     SKINK_OK);
}

static void replace(const char *name, uint32_t width, uint32_t height, uint8_t red) {
    skink_media_forget(media, name);
    deliver(name, SKINK_IMAGE_ALBEDO, width, height, red);
}

static skink_content *build(const skink_content *earlier) {
    skink_content *made = NULL;
    skink_content_desc desc = {nodes, NODE_COUNT, .media = media, .earlier = earlier};
    ck_assert_int_eq(skink_content_create(NULL, &desc, &made, NULL), SKINK_OK);
    ck_assert_int_eq(skink_content_build(made, 0, NULL), SKINK_OK);
    return made;
}

static void fill_media(void) {
    ck_assert_int_eq(skink_media_create(NULL, NULL, &media, NULL), SKINK_OK);
    replace("stone.png", SIDE, SIDE, 10);
    replace("sandstone.png", SIDE, SIDE, 20);
    replace("palette.png", SIDE, SIDE, 30);
    replace("crack_anylength.png", SIDE, SIDE, 40);
    replace("a=b.png", SIDE, SIDE, 50);
    skink_media_finish(media);
}

static void start(void) {
    fill_media();
    content = build(NULL);
}

static void end(void) {
    skink_content_free(content);
    skink_media_free(media);
}

static const skink_layer *layer_of(const skink_content *of, uint16_t node) {
    skink_side side;
    size_t count = 0;
    ck_assert(skink_content_side(of, (skink_voxel){node}, SKINK_FACE_TOP, SKINK_TILES_BASE, &side));
    return &skink_content_layers(of, &count)[side.layer];
}

static void assert_shows_the_same(const skink_content *a, const skink_content *b) {
    for (uint16_t node = 0; node < (uint16_t)NODE_COUNT; node++) {
        const skink_layer *own = layer_of(a, node);
        const skink_layer *other = layer_of(b, node);
        ck_assert_uint_eq(own->frames.count, other->frames.count);
        for (size_t i = 0; i < (size_t)own->frames.count * SKINK_IMAGE_KIND_COUNT; i++) {
            size_t frame = i / SKINK_IMAGE_KIND_COUNT;
            size_t kind = i % SKINK_IMAGE_KIND_COUNT;
            ck_assert(images_match(own[frame].mips[kind], other[frame].mips[kind]));
        }
    }
}

// `outdated` has a letter for each node: "-" for nothing, "f" for far tiers, "a" for all meshes.
static void assert_update(const char *outdated, size_t new_layers) {
    skink_content *later = build(content);
    size_t count = 0;
    size_t old_count = 0;
    const skink_layer *layers = skink_content_layers(later, &count);
    const skink_layer *old = skink_content_layers(content, &old_count);
    for (size_t i = 0; i < count; i++) {
        bool is_new = skink_content_layer_is_new(later, i);
        new_layers -= is_new;
        ck_assert(i < old_count || is_new);
        ck_assert(i >= old_count ||
                  (layers[i].array == old[i].array &&
                   layers[i].index_in_array == old[i].index_in_array &&
                   is_new == (layers[i].mips[0][0].rgba != old[i].mips[0][0].rgba)));
    }
    char found[NODE_COUNT + 1] = "";
    for (uint16_t node = 0; node < (uint16_t)NODE_COUNT; node++) {
        found[node] = "-fa"[skink_content_outdates(later, node)];
    }
    ck_assert_str_eq(found, outdated);
    ck_assert_uint_eq(new_layers, 0);
    skink_content_free(content);
    content = later;
    skink_content *fresh = build(NULL);
    assert_shows_the_same(content, fresh);
    skink_content_free(fresh);
}

START_TEST(only_what_reads_a_changed_image_is_made_again) {
    start();
    assert_update("-------", 0);
    replace("stone.png", SIDE, SIDE, 11);
    assert_update("f-f----", 2);
    assert_update("-------", 0);
    replace("crack_anylength.png", SIDE, SIDE, 41);
    assert_update("---f---", 1);
    replace("palette.png", SIDE, SIDE, 31);
    assert_update("-----a-", 0);
    deliver("stone.png", SKINK_IMAGE_NORMAL, SIDE, SIDE, 100);
    assert_update("f-f----", 2);
    end();
}

START_TEST(a_layer_of_another_size_or_length_takes_a_new_place) {
    start();
    replace("film.png", SIDE, 3 * SIDE, 1);
    assert_update("----a--", 3);
    replace("film.png", SIDE, 3 * SIDE, 2);
    assert_update("----f--", 3);
    replace("film.png", 2 * SIDE, 6 * SIDE, 3);
    assert_update("----a--", 3);
    end();
}

START_TEST(a_mask_is_outdated_by_the_part_whose_maps_it_takes) {
    start();
    uint64_t revision = skink_media_revision(media);
    replace("film.png", SIDE, 3 * SIDE, 52);
    ck_assert(skink_media_outdates(media, revision, "skin.png^(film_mask.png^[opacity:9)"));
    ck_assert(!skink_media_outdates(media, revision, "skin.png^hat_mask.png"));
    end();
}

START_TEST(a_name_with_a_separator_outdates_everything) {
    start();
    replace("a=b.png", SIDE, SIDE, 51);
    assert_update("fffffff", 6);
    end();
}

START_TEST(the_later_content_may_be_freed_first) {
    start();
    skink_content *fresh = build(NULL);
    replace("stone.png", SIDE, SIDE, 11);
    skink_content_free(build(content));
    assert_shows_the_same(content, fresh);
    skink_content_free(fresh);
    end();
}

START_TEST(content_of_another_description_cannot_be_followed) {
    start();
    const skink_content_desc descs[] = {
        {nodes, NODE_COUNT - 1, .media = media, .earlier = content},
        {nodes, NODE_COUNT, .media = media, .relief_strength = 2, .earlier = content},
        {nodes, NODE_COUNT, .media = media, .one_layer_list = true, .earlier = content},
    };
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        skink_content *later = NULL;
        ck_assert_int_eq(skink_content_create(NULL, &descs[i], &later, NULL), SKINK_ERROR_ARGUMENT);
    }
    end();
}

// A triangle whose width is `*user`. With 0 it is missing.
static skink_status load_triangle(void *user, const char *name, skink_model *model,
                                  skink_error *error) {
    (void)name, (void)error;
    static skink_model_vertex vertices[3] = {[1].position[1] = 0.5F};
    static const uint32_t indices[] = {0, 1, 2};
    static const skink_model_part part = {vertices, indices, 3, 3};
    vertices[2].position[0] = *(float *)user;
    *model = (skink_model){&part, 1};
    return *(float *)user > 0 ? SKINK_OK : SKINK_ERROR_MISSING;
}

START_TEST(a_model_is_asked_for_again_if_it_was_lacking_or_on_request) {
    const skink_node statue = {"a:statue", .drawtype = SKINK_DRAW_MESH, .mesh = "statue.obj",
                               .tiles[SKINK_TILES_BASE] = nodes[STONE].tiles[SKINK_TILES_BASE]};
    static const struct {
        float width;
        bool reloads;
        skink_outdated outdated;
    } rounds[] = {{0},
                  {0.25F, false, SKINK_OUTDATED_ALL},
                  {0.5F},
                  {0.25F, true},
                  {0.5F, true, SKINK_OUTDATED_ALL}};
    fill_media();
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        float width = rounds[i].width;
        skink_content *earlier = i > 0 ? content : NULL;
        skink_content_desc desc = {&statue,
                                   1,
                                   .media = media,
                                   .callbacks = {load_triangle, .user = &width},
                                   .earlier = earlier,
                                   .reload_models = rounds[i].reloads};
        ck_assert_int_eq(skink_content_create(NULL, &desc, &content, NULL), SKINK_OK);
        ck_assert_int_eq(skink_content_build(content, 0, NULL), SKINK_OK);
        skink_content_free(earlier);
        ck_assert_int_eq(skink_content_outdates(content, 0), rounds[i].outdated);
    }
    end();
}

static void build_twice(const skink_host *host) {
    fill_media();
    skink_content *both[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        skink_content_desc desc = {nodes, MOSSY, .media = media, .earlier = both[0]};
        SWEPT_INTO(&both[i], skink_content_create, host, &desc);
        SWEPT(skink_content_build, both[i], 0);
        replace("stone.png", SIDE, SIDE, 11);
    }
    if (sweep_goes_on()) {
        sweep_record_layer(layer_of(both[1], STONE));
    }
    skink_content_free(both[0]);
    skink_content_free(both[1]);
    skink_media_free(media);
}

START_TEST(late_media_survives_each_refusal) {
    sweep_allocations(build_twice);
}

static void deliver_veiled(const char *name) {
    skink_media_forget(media, name);
    skink_media_file file = {flat_image(SIDE, SIDE, TEXEL(1, 2, 3, 4))};
    ck_assert(!skink_media_insert(media, &(skink_media_key){name}, &file, NULL));
}

START_TEST(new_alpha_or_a_change_of_one_side_outdates_near_meshes) {
    start();
    deliver_veiled("crack_anylength.png");
    assert_update("---f---", 1);
    deliver_veiled("film.png");
    assert_update("----a--", 1);
    replace("film.png", SIDE, SIDE, 1);
    assert_update("----a--", 1);
    replace("stone.png", SIDE, 2 * SIDE, 1);
    assert_update("a-f----", 2);
    replace("stone.png", 2 * SIDE, 2 * SIDE, 1);
    assert_update("a-f----", 2);
    end();
}

START_TEST(content_follows_only_the_one_that_it_was_built_on) {
    start();
    skink_content *line[] = {content, build(content), NULL, build(content), build(NULL)};
    line[2] = build(line[1]);
    static const int earlier[] = {-1, 0, 1, 0, -1};
    for (int i = 0; i < 5 * 5; i++) {
        ck_assert(skink_content_follows(line[i / 5], line[i % 5]) == (earlier[i / 5] == i % 5));
    }
    for (int i = 1; i < 5; i++) {
        skink_content_free(line[i]);
    }
    end();
}

START_TEST(every_option_must_be_the_same_and_the_earlier_content_complete) {
    start();
    skink_media *other = NULL;
    skink_content *unfinished = NULL;
    const skink_content_desc same = {nodes, NODE_COUNT, .media = media, .earlier = content};
    ck_assert(!skink_media_create(NULL, NULL, &other, NULL));
    ck_assert(!skink_content_create(NULL, &same, &unfinished, NULL));
    for (int i = 0; i < 4; i++) {
        skink_content_desc desc = same;
        desc.media = i == 0 ? other : media;
        desc.array_layers = i == 1 ? 2 : 0;
        desc.no_class_specular = i == 2;
        desc.earlier = i == 3 ? unfinished : content;
        skink_content *later = NULL;
        ck_assert_int_eq(skink_content_create(NULL, &desc, &later, NULL), SKINK_ERROR_ARGUMENT);
    }
    skink_content_free(unfinished);
    skink_media_free(other);
    end();
}

START_TEST(a_tile_that_was_bad_is_tried_again) {
    fill_media();
    replace("film.png", 1, 4097, 1);
    content = build(NULL);
    replace("film.png", SIDE, 3 * SIDE, 1);
    assert_update("----a--", 3);
    end();
}

START_TEST(an_animation_that_stays_hides_no_change_to_the_layer_before_it) {
    fill_media();
    replace("film.png", SIDE, 3 * SIDE, 1);
    content = build(NULL);
    replace("crack_anylength.png", SIDE, SIDE, 41);
    assert_update("---f---", 1);
    end();
}

START_TEST(the_last_colour_of_a_palette_counts) {
    start();
    skink_media_forget(media, "palette.png");
    skink_media_file file = {flat_image(SIDE, SIDE, TEXEL(30, 90, 200, 255))};
    texel_of(&file.image, SIDE - 1, SIDE - 1)[2]++;
    ck_assert(!skink_media_insert(media, &(skink_media_key){"palette.png"}, &file, NULL));
    assert_update("-----a-", 0);
    end();
}

// There is room for the placeholder, both tiles, and one more while it is being made.
START_TEST(a_top_may_change_again_and_again_within_the_limit) {
    const skink_host host = {.limits.content_bytes = 4 * (sizeof(skink_layer) + 16 * SIDE * SIDE)};
    const skink_node grass = {"a:grass", .tiles[SKINK_TILES_BASE] = {
                                             (skink_tile[]){{"stone.png"}, {"sandstone.png"}}, 2}};
    fill_media();
    content = NULL;
    for (uint8_t red = 0; red < 4; red++) {
        replace("stone.png", SIDE, SIDE, red);
        skink_content *earlier = content;
        skink_content_desc desc = {&grass, 1, .media = media, .earlier = earlier};
        ck_assert(!skink_content_create(&host, &desc, &content, NULL));
        ck_assert(!skink_content_build(content, 0, NULL));
        skink_content_free(earlier);
        ck_assert_uint_eq(layer_of(content, 0)->mips[SKINK_IMAGE_ALBEDO][0].rgba[0], red);
        ck_assert_int_eq(skink_content_outdates(content, 0), red ? SKINK_OUTDATED_FAR : 0);
    }
    end();
}

TEST_SUITE(a_model_is_asked_for_again_if_it_was_lacking_or_on_request,
           only_what_reads_a_changed_image_is_made_again,
           a_layer_of_another_size_or_length_takes_a_new_place,
           a_mask_is_outdated_by_the_part_whose_maps_it_takes,
           a_name_with_a_separator_outdates_everything, the_later_content_may_be_freed_first,
           content_of_another_description_cannot_be_followed, late_media_survives_each_refusal,
           new_alpha_or_a_change_of_one_side_outdates_near_meshes,
           content_follows_only_the_one_that_it_was_built_on,
           every_option_must_be_the_same_and_the_earlier_content_complete,
           the_last_colour_of_a_palette_counts, a_top_may_change_again_and_again_within_the_limit,
           a_tile_that_was_bad_is_tried_again,
           an_animation_that_stays_hides_no_change_to_the_layer_before_it)
