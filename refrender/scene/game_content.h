// The core's content object, built from the program's media and model files.
#ifndef SCENE_GAME_CONTENT_H
#define SCENE_GAME_CONTENT_H

#include "scene/node_kinds.h"
#include "scene/placeholders.h"
#include "scene/settings.h"
#include "support/progress.h"

#include <skink/content.h>

// Prepares the needed kinds, with one list of layers, and says one warning for each thing that is
// drawn as a placeholder. Those join `placeholders` too, unless it is NULL. Release the result with
// skink_content_free().
skink_content *build_game_content(const node_kinds *kinds, media_library *media,
                                  const settings *values, progress_report *progress,
                                  placeholder_list *placeholders, failure *why);

#endif
