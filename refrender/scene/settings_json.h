// Settings, as every stored result records them.
#ifndef SCENE_SETTINGS_JSON_H
#define SCENE_SETTINGS_JSON_H

#include "scene/settings.h"

#include <cJSON.h>

// Adds the object "settings", with each one by name.
void add_settings_json(cJSON *document, const settings *values);

#endif
