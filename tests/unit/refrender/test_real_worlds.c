#include "formats/json.h"
#include "luanti/world.h"
#include "support/test_data.h"
#include "unit/suite.h"

#include <stdlib.h>

enum {
    SAMPLES_A_WORLD = 2000
};

static int32_t whole(const cJSON *sample, const char *key) {
    return cJSON_GetObjectItem(sample, key)->valueint;
}

static void assert_sample(world *map, const cJSON *sample) {
    grid_point node = {whole(sample, "x"), whole(sample, "y"), whole(sample, "z")};
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
    failure why = {0};
    ck_assert_msg(world_read_block(map, block_of_node(node), voxels, &why), "%s", why.message);
    skink_voxel voxel = voxels[voxel_index(node)];
    ck_assert_str_eq(world_names(map)->names.items[voxel.content],
                     cJSON_GetObjectItem(sample, "name")->valuestring);
    ck_assert_int_eq(voxel.param1, whole(sample, "param1"));
    ck_assert_int_eq(voxel.param2, whole(sample, "param2"));
}

static void assert_samples_of(const char *name) {
    char *folder = test_data_path(name);
    char *path = format_text("%s/truth.json", folder);
    failure why = {0};
    cJSON *truth = json_read_file(path, &why);
    world *map = world_open(folder, &why);
    ck_assert_msg(truth && map, "%s", why.message);
    const cJSON *samples = cJSON_GetObjectItem(truth, "samples");
    ck_assert_int_eq(cJSON_GetArraySize(samples), SAMPLES_A_WORLD);
    const cJSON *sample = NULL;
    cJSON_ArrayForEach (sample, samples) {
        assert_sample(map, sample);
    }
    world_close(map);
    cJSON_Delete(truth);
    free(path);
    free(folder);
}

START_TEST(samples_are_the_engines) {
    assert_samples_of("games/minetest_game/world");
    assert_samples_of("games/mineclone2/world");
}

TEST_SUITE_IF(has_test_data("games"), samples_are_the_engines)
