// A fixture's frames. What a frame leaves out, it takes from the top of the file.
#include "assets/fixture_entities.h"
#include "assets/fixture_parts.h"

#include <fnmatch.h>
#include <string.h>

#define DEFAULT_FOV_DEGREES 50.0
#define LEAST_FOV_DEGREES 0.1
#define MOST_FOV_DEGREES 170.0
#define LEAST_VIEW_NODES 0.001
#define MAX_RADIANCE 1000.0
#define MAX_CLOCK_SECONDS 1e9
#define BRIGHTEST_LEVEL 14.0

enum {
    MAX_FIXTURE_PIXELS = 1 << 28,
    MAX_FRAME_ITEMS = 1 << 18, // each frame has its own copy of every material and shared lamp
};

static vector read_point(json_field field) {
    return read_vector(field, splat(0), -MAX_COORDINATE, MAX_COORDINATE);
}

static camera_pose read_camera(json_field field) {
    expect_keys(required(field), "eye look_at up fov height");
    json_field fov = field_member(field, "fov");
    json_field height = field_member(field, "height");
    if (fov.value && height.value) {
        complain(field, "expected 'fov' for perspective or 'height' for orthographic, not both");
    }
    camera_pose pose;
    pose.eye = read_point(required(field_member(field, "eye")));
    pose.look_at = read_point(required(field_member(field, "look_at")));
    pose.up = read_point(field_member(field, "up"));
    pose.fov_degrees = read_number(fov, DEFAULT_FOV_DEGREES, LEAST_FOV_DEGREES, MOST_FOV_DEGREES);
    pose.view_height = read_number(height, 0, LEAST_VIEW_NODES, MAX_COORDINATE);
    return pose;
}

// One number is a grey.
static vector read_radiance(json_field field, double absent) {
    return cJSON_IsArray(field.value) ? read_vector(field, splat(0), 0, MAX_RADIANCE)
                                      : splat(read_number(field, absent, 0, MAX_RADIANCE));
}

static fixture_sky read_sky(json_field field) {
    if (!cJSON_IsObject(field.value)) {
        return (fixture_sky){SKY_BY_NAME, read_text(field, "noon")};
    }
    json_field height = field_member(field, "sun_height");
    if (height.value) {
        expect_keys(field, "sun_height");
        return (fixture_sky){SKY_BY_SUN_HEIGHT, .sun_height = read_number(height, 1, -1, 1)};
    }
    expect_keys(field, "sun_height sun energy ambient fill background");
    json_field sun = field_member(field, "sun");
    fixture_sky stated = {SKY_STATED,
                          .to_sun = sun.value ? unit(read_point(sun)) : (vector){0, 1, 0}};
    if (length(stated.to_sun) == 0) {
        complain(sun, "expected a direction");
    }
    stated.sun_light = read_radiance(field_member(field, "energy"), sun.value ? 1 : 0);
    stated.ambient = read_radiance(field_member(field, "ambient"), 0);
    stated.fill = read_radiance(field_member(field, "fill"), 0);
    stated.background = read_radiance(field_member(field, "background"), 0);
    return stated;
}

fixture_settings read_settings(json_field owner) {
    fixture_settings read = {read_text(field_member(owner, "tier"), NULL)};
    json_field changes = field_member(owner, "set");
    ALLOCATE_SPAN(read.changes, object_size(changes), owner);
    FOR_EACH_FIELD(change, changes) {
        read.changes.items[read.changes.count++] =
            (fixture_setting){change.value->string, read_number(change, 0, -INFINITY, INFINITY)};
    }
    return read;
}

static void read_lamps(json_field list, fixture_frame *frame) {
    ALLOCATE_SPAN(frame->lamps, list_size(list), list);
    FOR_EACH_FIELD(item, list) {
        expect_keys(item, "at level");
        fixture_lamp *lamp = &frame->lamps.items[frame->lamps.count++];
        lamp->at = read_point(required(field_member(item, "at")));
        lamp->level = read_number(field_member(item, "level"), BRIGHTEST_LEVEL, 1, BRIGHTEST_LEVEL);
    }
}

static void read_swaps(json_field swaps, fixture *read, fixture_frame *frame) {
    frame->shown_materials = arena_allocate(&read->memory, read->materials.count, sizeof(size_t));
    for (size_t i = 0; i < read->materials.count; i++) {
        frame->shown_materials[i] = i;
    }
    object_size(swaps);
    FOR_EACH_FIELD(swap, swaps) {
        size_t replaced = material_named(swaps, swap.value->string, read);
        if (replaced != NO_MATERIAL) {
            frame->shown_materials[replaced] = read_material_name(swap, read);
        }
    }
}

static bool matches_a_piece(const char *pattern, const fixture *read) {
    for (size_t i = 0; i < read->pieces.count; i++) {
        if (fnmatch(pattern, read->pieces.items[i].name, FNM_LEADING_DIR) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < read->entities.count; i++) {
        if (fnmatch(pattern, read->entities.items[i].name, FNM_LEADING_DIR) == 0) {
            return true;
        }
    }
    return false;
}

static int read_light_byte(json_field field) {
    return field.value ? (int)floor(read_number(field, 0, 0, 1) * UINT8_MAX + 0.5) : -1;
}

void read_light_bytes(json_field light, int bytes[LIGHT_CHANNELS]) {
    expect_keys(light, "block sky occlusion");
    bytes[SKINK_LIGHT_BLOCK] = read_light_byte(field_member(light, "block"));
    bytes[SKINK_LIGHT_SKY] = read_light_byte(field_member(light, "sky"));
    bytes[SKINK_LIGHT_OCCLUSION] = read_light_byte(field_member(light, "occlusion"));
}

static void read_relights(json_field lights, const fixture *read, fixture_frame *frame) {
    ALLOCATE_SPAN(frame->relights, object_size(lights), lights);
    FOR_EACH_FIELD(light, lights) {
        fixture_relight *relight = &frame->relights.items[frame->relights.count++];
        relight->pattern = light.value->string;
        read_light_bytes(light, relight->bytes);
        if (!matches_a_piece(relight->pattern, read)) {
            complain(lights, "'%s' matches no object", relight->pattern);
        }
    }
}

static json_field own_or_shared(json_field item, json_field root, const char *key) {
    json_field own = field_member(item, key);
    return own.value ? own : field_member(root, key);
}

static void read_frame(json_field item, json_field root, const char *name, fixture *read) {
    expect_keys(item, "name camera sky lamps clock tier set swap light terrain map lod");
    if (!*name || strpbrk(name, "/\\")) {
        complain(item, "a frame's name is part of a file's, so it cannot be '%s'", name);
    }
    fixture_frame *frame = &read->frames.items[read->frames.count++];
    frame->name = name;
    frame->camera = read_camera(own_or_shared(item, root, "camera"));
    frame->sky = read_sky(own_or_shared(item, root, "sky"));
    frame->clock_seconds = read_number(own_or_shared(item, root, "clock"), 0, 0, MAX_CLOCK_SECONDS);
    frame->settings = read_settings(item);
    read_lamps(own_or_shared(item, root, "lamps"), frame);
    frame->terrain = read_terrain(own_or_shared(item, root, "terrain"), read);
    read_map(field_member(item, "map"), read, &frame->map);
    frame->lod = read_lod(own_or_shared(item, root, "lod"));
    read_swaps(field_member(item, "swap"), read, frame);
    read_relights(field_member(item, "light"), read, frame);
}

void read_frames(json_field root, fixture *read) {
    json_field list = field_member(root, "frames");
    size_t count = list_size(list);
    if ((double)count * read->width * read->height > MAX_FIXTURE_PIXELS) {
        complain(list, "together past the limit of %d pixels", MAX_FIXTURE_PIXELS);
    }
    size_t items = read->materials.count + list_size(field_member(root, "lamps"));
    if (count * items > MAX_FRAME_ITEMS) {
        complain(list, "%zu frames of %zu materials and lamps are past the limit of %d in all",
                 count, items, MAX_FRAME_ITEMS);
    }
    ALLOCATE_SPAN(read->frames, count > 0 ? count : 1, list);
    FOR_EACH_FIELD(item, list) {
        object_size(item);
        read_frame(item, root, read_unique_name(list, item), read);
    }
    if (count == 0) {
        read_frame((json_field){NULL, root.reader}, root, "main", read);
    }
}
