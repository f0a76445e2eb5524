// The host's models, as content copies them and as a later content compares them.
#include "content/kind.h"
#include "support/made_game.h"
#include "unit/suite.h"

#include <string.h>

typedef struct two_parts {
    skink_model_vertex vertices[2][4];
    uint32_t indices[2][6];
    skink_model_part parts[2];
    size_t part_count;
} two_parts;

static two_parts given;
static made_game game;

static const skink_node statue = {"m:statue", SIX_TILES, DRAWN_AS(MESH), .mesh = "statue"};

static void reset_model(void) {
    given = (two_parts){.part_count = 2};
    for (int part = 0; part < 2; part++) {
        for (int i = 0; i < 4; i++) {
            float x = (float)(i & 1);
            float y = (float)(i >> 1);
            given.vertices[part][i] = (skink_model_vertex){{x, y}, {0, 0, 1}, {x, y}};
        }
        memcpy(given.indices[part], (uint32_t[]){0, 1, 2, 2, 1, 3}, sizeof given.indices[part]);
        given.parts[part] = (skink_model_part){given.vertices[part], given.indices[part], 4, 6};
    }
}

static skink_status give_model(void *user, const char *name, skink_model *model, skink_error *why) {
    (void)user, (void)name, (void)why;
    *model = (skink_model){given.parts, given.part_count};
    return SKINK_OK;
}

static skink_content *build(const skink_host *host, const skink_content *earlier, bool reloads) {
    skink_content_desc desc = game.desc;
    desc.earlier = earlier;
    desc.reload_models = reloads;
    skink_content *content = NULL;
    game.warnings[0] = '\0';
    ck_assert(!skink_content_create(host, &desc, &content, NULL));
    ck_assert(!skink_content_build(content, 0, NULL));
    return content;
}

static void start(const skink_node *nodes, size_t count) {
    skink_content_desc desc = {nodes, count};
    furnish_game(NULL, &desc, &game);
    desc.callbacks.load_model = give_model;
    game.desc = desc;
    reset_model();
}

static void assert_change_outdates(skink_outdated outdated) {
    skink_content *later = build(NULL, game.content, true);
    ck_assert_str_eq(game.warnings, "");
    ck_assert_int_eq(skink_content_outdates(later, 0), outdated);
    skink_content_free(later);
    reset_model();
}

START_TEST(any_change_to_a_reloaded_model_outdates_its_meshes) {
    start(&statue, 1);
    game.content = build(NULL, NULL, false);
    assert_change_outdates(SKINK_OUTDATED_NONE);
    for (int part = 0; part < 2; part++) {
        skink_model_vertex *last = &given.vertices[part][3];
        float *numbers[] = {&last->position[2], &last->normal[2], &last->uv[1]};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            *numbers[i] = -1;
            assert_change_outdates(SKINK_OUTDATED_ALL);
        }
        uint32_t *wholes[] = {&given.indices[part][5], &given.parts[part].tile,
                              &given.parts[part].index_count};
        for (size_t i = 0; i < COUNT_OF(wholes); i++) {
            *wholes[i] = *wholes[i] == 3 ? 0 : 3;
            assert_change_outdates(SKINK_OUTDATED_ALL);
        }
    }
    given.part_count = 1;
    assert_change_outdates(SKINK_OUTDATED_ALL);
    free_game(&game);
}

START_TEST(a_slot_past_the_sixth_is_the_sixth_and_an_empty_part_is_none) {
    start(&statue, 1);
    given.parts[0].tile = SKINK_FACE_FRONT;
    given.part_count = 1;
    game.content = build(NULL, NULL, false);
    given.parts[0].index_count = 0;
    given.parts[1].tile = SKINK_FACE_COUNT;
    given.part_count = 2;
    assert_change_outdates(SKINK_OUTDATED_NONE);
    free_game(&game);
}

START_TEST(a_model_of_one_part_is_kept_unless_it_is_reloaded) {
    start(&statue, 1);
    given.part_count = 1;
    game.content = build(NULL, NULL, false);
    given.part_count = 2;
    skink_content *later = build(NULL, game.content, false);
    ck_assert_int_eq(skink_content_outdates(later, 0), SKINK_OUTDATED_NONE);
    skink_content_free(later);
    free_game(&game);
}

START_TEST(no_coordinate_of_any_vertex_may_be_out_of_reach) {
    start(&statue, 1);
    for (int i = 0; i < 4 * 3; i++) {
        reset_model();
        given.vertices[0][i / 3].position[i % 3] = 32769;
        skink_content_free(build(NULL, NULL, false));
        ck_assert_ptr_nonnull(strstr(game.warnings, "32768 nodes"));
    }
    free_game(&game);
}

START_TEST(a_part_with_a_lone_index_is_bad) {
    start(&statue, 1);
    given.parts[1].index_count = 1;
    game.content = build(NULL, NULL, false);
    ck_assert_ptr_nonnull(strstr(game.warnings, "not whole triangles"));
    free_game(&game);
}

// The least limit at which nothing is refused.
static uint64_t bytes_needed(void) {
    uint64_t too_few = 0;
    for (uint64_t step = 1 << 14; step > 0; step /= 2) {
        skink_content_free(
            build(&(skink_host){.limits.content_bytes = too_few + step}, NULL, false));
        too_few += *game.warnings ? step : 0;
    }
    return too_few + 1;
}

static uint64_t bytes_for(const char *first, const char *second, size_t parts) {
    const skink_node nodes[] = {{"m:a", TILES({"[fill:1x1:red"}), DRAWN_AS(MESH), .mesh = first},
                                {"m:b", TILES({"[fill:1x1:red"}), DRAWN_AS(MESH), .mesh = second}};
    start(nodes, 2);
    given.part_count = parts;
    uint64_t bytes = bytes_needed();
    free_game(&game);
    return bytes;
}

// A pixel is 16 bytes: three images, and as much again as one for their mips.
START_TEST(each_model_counts_its_parts_vertices_and_indices_against_the_limit) {
    const uint64_t part = sizeof(model_part) + 4 * sizeof(skink_vertex) + 6 * sizeof(uint32_t);
    const uint64_t layers = 2 * sizeof(skink_layer) + 16 * (16 * 16 + 1);
    ck_assert_uint_eq(bytes_for("a", "a", 1), layers + part);
    ck_assert_uint_eq(bytes_for("a", "b", 2), layers + 4 * part);
}

TEST_SUITE(any_change_to_a_reloaded_model_outdates_its_meshes,
           a_slot_past_the_sixth_is_the_sixth_and_an_empty_part_is_none,
           a_model_of_one_part_is_kept_unless_it_is_reloaded,
           no_coordinate_of_any_vertex_may_be_out_of_reach, a_part_with_a_lone_index_is_bad,
           each_model_counts_its_parts_vertices_and_indices_against_the_limit)
