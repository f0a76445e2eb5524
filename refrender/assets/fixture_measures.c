// A fixture's measures and checks.
#include "assets/fixture_entities.h"
#include "assets/fixture_parts.h"
#include "assets/fixture_sphere.h"
#include "support/near_miss.h"

#include <string.h>

#define COMMON_KEYS "name group kind "
#define BOUND_KEYS "value min max near within"

enum {
    DEFAULT_PATCH_PIXELS = 13
};

static const char *const measure_keys[] = {
    [MEASURE_PATCH] = COMMON_KEYS "frame on through at pixels",
    [MEASURE_REGION] = COMMON_KEYS "frame on through where",
    [MEASURE_DIFFERENCE] = COMMON_KEYS "frame against on through where",
    [MEASURE_CLIPPING] = COMMON_KEYS "frame first_row",
    [MEASURE_SEPARABILITY] = COMMON_KEYS "of",
    [MEASURE_RUNS] = COMMON_KEYS "frame on through where",
    [MEASURE_SILHOUETTE] = COMMON_KEYS "frame against on through where",
    [MEASURE_HIGHLIGHT] = COMMON_KEYS "frame on through where",
};

// A fixture with one frame need not name it.
static size_t read_frame_name(json_field field, const fixture *read) {
    const char *name = read_text(read->frames.count > 1 ? required(field) : field, NULL);
    for (size_t i = 0; name && i < read->frames.count; i++) {
        if (strcmp(read->frames.items[i].name, name) == 0) {
            return i;
        }
    }
    if (name) {
        complain(field, "unknown frame '%s'", name);
    }
    return 0;
}

static void anchor_to_node(json_field field, fixture_measure *measure) {
    expect_keys(field, "node face");
    vector node = read_vector(required(field_member(field, "node")), splat(0), -MAX_COORDINATE,
                              MAX_COORDINATE);
    skink_face face = read_choice(required(field_member(field, "face")), FACE_NAMES, 0);
    measure->face = box_face(node, splat(1), face);
}

static void anchor_to_piece(json_field field, const fixture *read, const fixture_piece *piece,
                            fixture_measure *measure) {
    measure->face = piece->face;
    measure->material = piece->material;
    measure->owner = piece->name;
    measure->is_round = !piece->is_face;
    const camera_pose *pose = &read->frames.items[measure->frame].camera;
    if (measure->is_round && !outline_sphere(piece->centre, piece->radius, pose, &measure->face)) {
        complain(field, "the camera is inside '%s'", piece->name);
    }
}

static void anchor_by_name(json_field field, const fixture *read, fixture_measure *measure) {
    const char *name = read_text(field, "");
    near_miss meant = {0};
    for (size_t i = 0; i < read->pieces.count; i++) {
        const fixture_piece *piece = &read->pieces.items[i];
        if ((piece->is_face || piece->radius > 0) && strcmp(piece->name, name) == 0) {
            anchor_to_piece(field, read, piece, measure);
            return;
        }
    }
    const entity_anchor *anchor = find_entity_anchor(read, name);
    if (anchor) {
        measure->face = anchor->face;
        measure->material = anchor->material;
        measure->owner = anchor->entity;
        return;
    }
    for (size_t i = 0; i < read->pieces.count; i++) {
        consider_name(&meant, name, read->pieces.items[i].name);
    }
    complain(field, "'%s' is neither a quad nor a box's face, such as 'BOX/top', nor a sphere%s",
             name, meant.hint);
}

static void read_anchor(json_field item, const fixture *read, fixture_measure *measure) {
    json_field on = field_member(item, "on");
    json_field through = field_member(item, "through");
    if (on.value && through.value) {
        complain(item, "expected 'on' or 'through', not both");
    }
    json_field field = through.value ? through : measure->kind == MEASURE_PATCH ? required(on) : on;
    measure->has_face = field.value != NULL;
    measure->is_window = through.value != NULL;
    measure->material = NO_MATERIAL;
    if (cJSON_IsObject(field.value)) {
        anchor_to_node(field, measure);
    } else if (field.value) {
        anchor_by_name(field, read, measure);
    }
}

static fixture_measure read_measure(json_field item, const fixture *read) {
    object_size(item);
    fixture_measure measure = {.at = {0.5, 0.5}};
    measure.kind = read_choice(
        field_member(item, "kind"),
        "patch region difference clipping separability runs silhouette highlight", MEASURE_PATCH);
    expect_keys(item, measure_keys[measure.kind]);
    measure.name = read_text(required(field_member(item, "name")), "");
    measure.group = read_text(field_member(item, "group"), NULL);
    if (measure.kind == MEASURE_SEPARABILITY) {
        measure.pattern = read_text(required(field_member(item, "of")), "");
        return measure;
    }
    measure.frame = read_frame_name(field_member(item, "frame"), read);
    if (measure.kind == MEASURE_DIFFERENCE || measure.kind == MEASURE_SILHOUETTE) {
        measure.against = read_frame_name(required(field_member(item, "against")), read);
        if (measure.against == measure.frame) {
            complain(item, "compares a frame with itself");
        }
    }
    read_anchor(item, read, &measure);
    read_numbers(field_member(item, "at"), COUNT_OF(measure.at), 0, 1, measure.at);
    measure.pixels =
        (uint32_t)read_whole(field_member(item, "pixels"), DEFAULT_PATCH_PIXELS, 1, MAX_FRAME_SIDE);
    measure.first_row =
        (uint32_t)read_whole(field_member(item, "first_row"), 0, 0, read->height - 1.0);
    measure.where = read_formula(field_member(item, "where"));
    return measure;
}

void read_measures(json_field list, fixture *read) {
    ALLOCATE_SPAN(read->measures, count_named_items(list), list);
    FOR_EACH_FIELD(item, list) {
        read->measures.items[read->measures.count++] = read_measure(item, read);
    }
}

static fixture_bound read_bound(json_field item) {
    json_field value = required(field_member(item, "value"));
    fixture_bound bound = {cJSON_IsString(value.value) ? value.value->valuestring : ""};
    bound.value = read_formula(value);
    bound.min = read_formula(field_member(item, "min"));
    bound.max = read_formula(field_member(item, "max"));
    bound.near = read_formula(field_member(item, "near"));
    bound.within = read_formula(field_member(item, "within"));
    bool has_limit = bound.min || bound.max;
    if (has_limit == (bound.near != NULL) || !bound.near != !bound.within) {
        complain(item, "expected 'min', 'max' or both, or else 'near' and 'within'");
    }
    return bound;
}

void read_checks(json_field list, fixture *read) {
    ALLOCATE_SPAN(read->checks, list_size(list), list);
    FOR_EACH_FIELD(item, list) {
        expect_keys(item, "name also " BOUND_KEYS);
        fixture_check *check = &read->checks.items[read->checks.count++];
        check->name = read_unique_name(list, item);
        json_field also = field_member(item, "also");
        ALLOCATE_SPAN(check->bounds, 1 + list_size(also), list);
        check->bounds.items[check->bounds.count++] = read_bound(item);
        FOR_EACH_FIELD(other, also) {
            expect_keys(other, BOUND_KEYS);
            check->bounds.items[check->bounds.count++] = read_bound(other);
        }
    }
}
