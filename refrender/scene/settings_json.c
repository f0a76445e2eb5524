#include "scene/settings_json.h"

void add_settings_json(cJSON *document, const settings *values) {
    cJSON *object = cJSON_AddObjectToObject(document, "settings");
    for (size_t i = 0; i < setting_count(); i++) {
        cJSON_AddNumberToObject(object, setting_name(i), setting_value(values, i));
    }
}
