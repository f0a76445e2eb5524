#include "gate/pixel_text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PIXEL_VERSION = 1
};

// JSON has no NaN or infinity, so those are text.
static cJSON *number_json(double value) {
    return isfinite(value) ? cJSON_CreateNumber(value)
                           : cJSON_CreateString(isnan(value) ? "nan"
                                                : value > 0  ? "inf"
                                                             : "-inf");
}

static void add_numbers(cJSON *object, const char *key, const double *values, size_t count) {
    cJSON *list = count > 1 ? cJSON_CreateArray() : number_json(*values);
    for (size_t i = 0; count > 1 && i < count; i++) {
        cJSON_AddItemToArray(list, number_json(values[i]));
    }
    cJSON_AddItemToObject(object, key, list);
}

static void add_vector(cJSON *object, const char *key, vector v) {
    add_numbers(object, key, (double[]){v.x, v.y, v.z}, 3);
}

static void add_hit(cJSON *hits, const pixel_hit *hit) {
    cJSON *entry = json_append_object(hits);
    if (hit->object) {
        cJSON_AddStringToObject(entry, "object", hit->object);
    }
    if (hit->material) {
        cJSON_AddStringToObject(entry, "material", hit->material);
    }
    cJSON_AddStringToObject(entry, "shader", hit->shader);
    cJSON_AddBoolToObject(entry, "blended", hit->is_blended);
    add_vector(entry, "position", hit->position);
    add_vector(entry, "face_normal", hit->normal);
    add_numbers(entry, "uv", hit->uv, COUNT_OF(hit->uv));
    cJSON_AddNumberToObject(entry, "depth", hit->depth);
    cJSON_AddNumberToObject(entry, "triangle", hit->triangle);
    cJSON_AddNumberToObject(entry, "layer", hit->layer);
    cJSON_AddNumberToObject(entry, "tier", hit->tier);
}

static void add_planes(cJSON *planes, const drawn_frame *own, size_t index) {
    for (plane_kind kind = 0; kind < PLANE_COUNT; kind++) {
        double values[3] = {0};
        for (size_t i = 0; i < plane_size(kind); i++) {
            values[i] = own->planes[kind][index * plane_size(kind) + i];
        }
        add_numbers(planes, plane_name(kind), values, plane_size(kind));
    }
}

cJSON *pixel_json(const drawing *drawn, size_t frame, const pixel_report *pixel) {
    const drawn_frame *own = &drawn->frames[frame];
    cJSON *document = start_document("skink-pixel", PIXEL_VERSION);
    cJSON_AddStringToObject(document, "fixture", drawn->fixture->name);
    cJSON_AddStringToObject(document, "frame", drawn->fixture->frames.items[frame].name);
    add_numbers(document, "pixel", (double[]){pixel->x, pixel->y}, 2);
    add_vector(document, "rgb", colour_of(pixel_of(&own->image, pixel->x, pixel->y)));
    add_planes(cJSON_AddObjectToObject(document, "planes"), own,
               (size_t)pixel->y * own->image.width + pixel->x);
    cJSON *hits = cJSON_AddArrayToObject(document, "hits");
    for (size_t i = 0; i < pixel->hits.count; i++) {
        add_hit(hits, &pixel->hits.items[i]);
    }
    cJSON *prints = cJSON_AddArrayToObject(document, "prints");
    for (size_t i = 0; i < pixel->prints.count; i++) {
        cJSON_AddItemToArray(prints, cJSON_CreateString(pixel->prints.items[i]));
    }
    return document;
}

static void write_value(FILE *out, const cJSON *value) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        write_value(out, item);
    }
    if (cJSON_IsNumber(value)) {
        fprintf(out, " %.7g", value->valuedouble);
    } else if (!cJSON_IsArray(value)) {
        fprintf(out, " %s",
                cJSON_IsString(value) ? value->valuestring
                : cJSON_IsTrue(value) ? "yes"
                                      : "no");
    }
}

static void print_member(const cJSON *member) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&text, &size));
    write_value(out, member);
    fclose(out);
    print_line("  %-12s%s", member->string, text);
    free(text);
}

static void print_members(const char *heading, const cJSON *object) {
    const cJSON *member = NULL;
    print_line("%s", heading);
    cJSON_ArrayForEach (member, object) {
        print_member(member);
    }
}

void print_pixel(const cJSON *document) {
    const cJSON *hits = cJSON_GetObjectItem(document, "hits");
    const cJSON *item = NULL;
    print_line("%s, %s", json_text_at(document, "fixture"), json_text_at(document, "frame"));
    print_member(cJSON_GetObjectItem(document, "pixel"));
    print_member(cJSON_GetObjectItem(document, "rgb"));
    print_members("planes", cJSON_GetObjectItem(document, "planes"));
    cJSON_ArrayForEach (item, hits) {
        print_members(item == hits->child ? "hit" : "behind that", item);
    }
    if (!hits->child) {
        print_line("it shows the sky");
    }
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(document, "prints")) {
        print_line("%s", item->valuestring);
    }
}
