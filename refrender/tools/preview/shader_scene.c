#include "tools/preview/shader_scene.h"

#include "fixture/fixture_search.h"
#include "formats/json.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

#define SHOWN_MATERIAL "shown" // the first

enum {
    ENLARGEMENT = 2,
    SAMPLES_A_SIDE = 2,
};

cJSON *make_shader_scene(const char *path, bool is_sky, failure *why) {
    char *file = built_in_path(is_sky ? FIXTURES_FOLDER "/starter/sky_shader.json.in"
                                      : FIXTURES_FOLDER "/starter/spatial_shader.json.in");
    cJSON *document = json_read_file(file, why);
    free(file);
    if (document) {
        cJSON *shown = cJSON_GetArrayItem(cJSON_GetObjectItem(document, "materials"), 0);
        cJSON_ReplaceItemInObject(is_sky ? document : shown, is_sky ? "shaders" : "shader",
                                  cJSON_CreateString(path));
    }
    return document;
}

void remove_shader_from_scene(cJSON *document) {
    cJSON *objects = cJSON_GetObjectItem(document, "objects");
    for (int i = cJSON_GetArraySize(objects) - 1; i >= 0; i--) {
        if (strcmp(json_text_at(cJSON_GetArrayItem(objects, i), "material"), SHOWN_MATERIAL) == 0) {
            cJSON_DeleteItemFromArray(objects, i);
        }
    }
    cJSON_DeleteItemFromArray(cJSON_GetObjectItem(document, "materials"), 0);
    cJSON_DeleteItemFromObject(document, "shaders");
}

void enlarge_shader_scene(cJSON *document) {
    cJSON *side = NULL;
    cJSON_ArrayForEach (side, cJSON_GetObjectItem(document, "size")) {
        cJSON_SetNumberValue(side, side->valuedouble * ENLARGEMENT);
    }
    cJSON_SetNumberValue(cJSON_GetObjectItem(document, "supersample"), SAMPLES_A_SIDE);
}
