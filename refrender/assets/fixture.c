#include "assets/fixture_parts.h"

#include "assets/fixture_search.h"
#include "assets/fixture_template.h"
#include "assets/json.h"
#include "assets/text_lines.h"
#include "support/files.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERSION = 1,
    MAX_NAMED_ITEMS = 10000,
};

size_t count_named_items(json_field list) {
    size_t count = list_size(list);
    if (count > MAX_NAMED_ITEMS) {
        complain(list, "more than the limit of %d items", MAX_NAMED_ITEMS);
    }
    return count;
}

const char *read_unique_name(json_field list, json_field item) {
    const char *name = read_text(required(field_member(item, "name")), "");
    if (item.value == list.value->child) {
        count_named_items(list);
    }
    for (const cJSON *other = list.value->child; other != item.value; other = other->next) {
        const char *taken = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(other, "name"));
        if (taken && strcmp(taken, name) == 0) {
            complain(list, "two items have the name '%s'", name);
        }
    }
    return name;
}

void read_rgba(json_field field, uint8_t rgba[4]) {
    double values[] = {rgba[0], rgba[1], rgba[2], rgba[3]};
    read_numbers(field, list_size(field) == 4 ? 4 : 3, 0, UINT8_MAX, values);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        rgba[i] = (uint8_t)floor(values[i] + 0.5);
    }
}

const char *read_path(json_field field, fixture *read) {
    const char *path = read_text(field, NULL);
    if (!path || path[0] == '/') {
        return path;
    }
    char *copy = arena_adopt(&read->memory, format_text("%s", read->path));
    return arena_adopt(&read->memory, format_text("%s/%s", dirname(copy), path));
}

static void read_media(json_field root, fixture *read) {
    json_field list = field_member(root, "media");
    const char **folders = arena_allocate(&read->memory, list_size(list) + 1, sizeof *folders);
    size_t count = 0;
    FOR_EACH_FIELD(folder, list) {
        folders[count++] = read_path(folder, read);
    }
    read->uses_built_in_art = !list.value;
    if (read->uses_built_in_art) {
        folders[count++] = arena_adopt(&read->memory, built_in_path(BUILT_IN_ART));
    }
    read->own = read->media = (media_sources){
        .fallback_folders = folders,
        .fallback_count = count,
        .pack = read_path(field_member(root, "pack"), read),
        .texture_map = read_path(field_member(root, "texture_map"), read),
        .pack_normal_y = read_choice(field_member(root, "normal_y"), "auto up down", NORMAL_Y_AUTO),
    };
}

static void read_size(json_field size, fixture *read) {
    double sides[] = {1, 1};
    read_numbers(size, COUNT_OF(sides), 1, INFINITY, sides);
    if (fmax(sides[0], sides[1]) > MAX_FRAME_SIDE) {
        complain(size, "past the limit of %d pixels a side", MAX_FRAME_SIDE);
        return;
    }
    if (sides[0] != floor(sides[0]) || sides[1] != floor(sides[1])) {
        complain(size, "expected whole pixels");
    }
    read->width = (uint32_t)sides[0];
    read->height = (uint32_t)sides[1];
}

static void read_supersample(json_field field, fixture *read) {
    read->supersample = (uint32_t)read_whole(field, 1, 1, MAX_SUPERSAMPLE);
    if (read->supersample * fmax(read->width, read->height) > MAX_FRAME_SIDE) {
        complain(field, "it takes the frames past the limit of %d pixels a side", MAX_FRAME_SIDE);
    }
}

static size_t read_names(json_field list, const char ***names) {
    size_t count = 0;
    *names = arena_allocate(list.reader->memory, count_named_items(list), sizeof **names);
    FOR_EACH_FIELD(item, list) {
        (*names)[count++] = read_text(item, "");
    }
    return count;
}

static void read_expectations(json_field field, fixture_expectations *expected) {
    expect_keys(field, "placeholders built_in_art empty_world not_finite");
    expected->placeholders.count =
        read_names(field_member(field, "placeholders"), &expected->placeholders.items);
    expected->built_in_art.count =
        read_names(field_member(field, "built_in_art"), &expected->built_in_art.items);
    expected->empty_world = read_switch(field_member(field, "empty_world"), false);
    expected->not_finite = read_switch(field_member(field, "not_finite"), false);
}

static void read_root(json_field root, fixture *read) {
    expect_format(root, FIXTURE_FORMAT, VERSION);
    expect_keys(root, "format version description lists size media pack texture_map normal_y "
                      "tonemap tier set camera sky lamps clock nodes aliases map world materials "
                      "terrain lod objects entities frames measures checks supersample expect");
    read->description = read_text(field_member(root, "description"), "");
    read_size(required(field_member(root, "size")), read);
    read_supersample(field_member(root, "supersample"), read);
    read_expectations(field_member(root, "expect"), &read->expected);
    read->is_linear = read_choice(field_member(root, "tonemap"), "aces linear", 0) == 1;
    read->settings = read_settings(root);
    read_media(root, read);
    read_nodes(root, read);
    read_world(field_member(root, "world"), read);
    read_map(field_member(root, "map"), read, &read->map);
    read_materials(field_member(root, "materials"), read);
    read_objects(field_member(root, "objects"), read);
    read_entities(field_member(root, "entities"), read);
    read_frames(root, read);
    read_measures(field_member(root, "measures"), read);
    read_checks(field_member(root, "checks"), read);
}

// Its names go into results, which must be UTF-8 to be JSON at all.
static bool check_encoding(const cJSON *document, failure *why) {
    char *text = or_exit(cJSON_PrintUnformatted(document));
    bool ok = is_utf8(text) || FAIL(why, "not UTF-8 text; save it as UTF-8");
    cJSON_free(text);
    return ok;
}

bool fixture_read(const char *path, fixture *read, failure *why) {
    *read = (fixture){0};
    read->path = arena_adopt(&read->memory, format_text("%s", path));
    read->name = arena_adopt(&read->memory, fixture_name_of(path));
    cJSON *written = json_read_file(path, why);
    if (!written) {
        return false;
    }
    bool is_sound = check_encoding(written, why) && json_check_keys(written, why);
    read->document = is_sound ? expand_templates(written, why) : NULL;
    cJSON_Delete(written);
    // Placeholders can make two keys the same.
    is_sound = read->document && json_check_keys(read->document, why);
    json_reader reader = {&read->memory, why, .failed = !is_sound};
    if (is_sound) {
        read_root((json_field){read->document, &reader}, read);
    }
    return !reader.failed || FAIL_WITHIN(why, "%s", path);
}

void fixture_free(fixture *read) {
    skink_material_table_free(read->node_materials);
    node_dump_free(&read->nodes);
    cJSON_Delete(read->document);
    free(read->pieces.items);
    arena_free(&read->memory);
    *read = (fixture){0};
}
