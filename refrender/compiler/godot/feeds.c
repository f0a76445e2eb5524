#include "compiler/godot/feeds.h"

#include "compiler/godot/vocabulary.h"
#include "formats/json_field.h"
#include "shaders/runtime/runtime.h"
#include "shaders/settings.h"

#include <string.h>

#define SETTING_WORD(name, ...) " " SETTING_FEED #name

static const struct {
    const char *names;
    feed_kind kind;
    uint32_t sampler_state;
} feeds[] = {
    {"albedo", FEED_OF_IMAGE, SKINK_SAMPLER_OF_LAYERS},
    {"normal", FEED_OF_IMAGE, SKINK_SAMPLER_OF_LAYERS | SKINK_SAMPLER_OF_NORMALS},
    {"specular", FEED_OF_IMAGE, SKINK_SAMPLER_OF_LAYERS | SKINK_SAMPLER_OF_SPECULARS},
    {"has_normal has_specular has_height normal_gain class is_leaves gem depth coarseness art_size "
     "mean_colour coverage mean_roughness mean_metal mean_specular normal_variance",
     FEED_OF_LAYER},
    {"is_far face_rect", FEED_OF_SURFACE},
    {"node_light", FEED_OF_VERTEX_LIGHT},
    {"to_sun to_moon sun_light sky_top sky_horizon sky_fill ground_fill", FEED_OF_SKY},
    {"clock lamp_reach under_water" ALL_SETTINGS(SETTING_WORD), FEED_OF_SHOT},
};

bool find_feed(const char *value, feed *found, failure *why) {
    near_miss meant = {0};
    for (size_t i = 0; i < COUNT_OF(feeds); i++) {
        if (has_word(feeds[i].names, value + 1)) {
            *found = (feed){value + 1, feeds[i].kind, feeds[i].sampler_state};
            return true;
        }
        consider_words(&meant, value + 1, feeds[i].names);
    }
    return FAIL(why, "Skink has no value called '%s'%s", value, meant.hint);
}

bool can_feed(feed source, const symbol *uniform, bool is_sky) {
    if (is_sky && source.kind < FEED_OF_SKY) {
        return false;
    }
    if (source.kind == FEED_OF_IMAGE) {
        return has_word("sampler2D sampler2DArray", uniform->type.name) && !uniform->is_array &&
               uniform->hints.stock < STOCK_SCREEN;
    }
    return !uniform->type.is_sampler && (!uniform->is_array || source.kind == FEED_OF_LAYER);
}
