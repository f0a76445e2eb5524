// Feeds: Skink's own values, which a Godot shader's uniform can take as "@name". Each but an image
// or a setting is a function of shaders/godot/godot_feeds.glsl.
#ifndef COMPILER_GODOT_FEEDS_H
#define COMPILER_GODOT_FEEDS_H

#include "compiler/godot/syntax.h"

#define FEED_MARK '@'
#define SETTING_FEED "set."

typedef enum feed_kind {
    FEED_OF_IMAGE,
    FEED_OF_LAYER, // it fills an array too, by layer
    FEED_OF_SURFACE,
    FEED_OF_VERTEX_LIGHT,
    FEED_OF_SKY, // from here on, a sky shader can have it
    FEED_OF_SHOT,
} feed_kind;

typedef struct feed {
    const char *name; // without its mark; NULL for none
    feed_kind kind;
    uint32_t sampler_state; // of an image
} feed;

// `value` starts with the mark, and must outlive the feed.
bool find_feed(const char *value, feed *found, failure *why);

bool can_feed(feed source, const symbol *uniform, bool is_sky);

#endif
