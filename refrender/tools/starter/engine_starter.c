#include "tools/starter/engine_starter.h"

#include "formats/engine_folder.h"
#include "formats/json.h"
#include "formats/json_field.h"
#include "support/files.h"
#include "support/relative_path.h"
#include "tools/starter/ci_job.h"

#include <stdlib.h>
#include <string.h>

// Luanti's effects, by the folder of a shader that a version must have for them. They are off
// unless a player asks, so they get a fixture of their own.
static const struct {
    const char *shader;
    const char *switches;
} effects[] = {
    {"nodes_shader", "enable_dynamic_shadows shadow_map_color enable_waving_leaves "
                     "enable_waving_plants enable_waving_water tone_mapping"},
    {"bloom_upsample", "enable_bloom enable_auto_exposure"},
    {"volumetric_light", "enable_volumetric_lighting"},
    {"fxaa", "fxaa"},
};

static void add_effects(const char *root, cJSON *document, arena *memory) {
    cJSON *options = cJSON_AddObjectToObject(document, "options");
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        bool has = is_folder(arena_adopt(memory, join_path(root, effects[i].shader)));
        FOR_EACH_WORD(name, has ? effects[i].switches : "", memory) {
            cJSON_AddTrueToObject(options, name);
        }
    }
}

static bool stage_fixture(const char *home, const char *name, const cJSON *document,
                          output_set *files, failure *why) {
    char *path = format_text("%s/fixtures/%s.json", home, name);
    bool ok = json_stage_file(files, path, &new_output, document, why);
    free(path);
    return ok;
}

bool start_engine_gate(const char *home, failure *why) {
    arena memory = {0};
    const char *root = arena_adopt(&memory, find_engine_root(home));
    const char *folder = arena_adopt(&memory, join_path(home, "fixtures"));
    cJSON *document =
        json_read_file(arena_adopt(&memory, built_in_path("fixtures/starter/shore.json.in")), why);
    cJSON_AddStringToObject(document, "shaders", arena_adopt(&memory, path_from(folder, root)));
    output_set files = {0};
    bool ok = document && stage_fixture(home, "shore", document, &files, why);
    if (ok && engine_of(root) == LUANTI_ENGINE) {
        add_effects(root, document, &memory);
        ok = stage_fixture(home, "shore_effects", document, &files, why);
    }
    ok = end_outputs(&files, ok, why) && add_ci_job(home, why);
    cJSON_Delete(document);
    arena_free(&memory);
    return ok;
}
