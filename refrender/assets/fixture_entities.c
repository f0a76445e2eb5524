#include "assets/fixture_entities.h"

#include "assets/fixture_parts.h"

#include <string.h>

#define MAX_DEGREES 360.0
#define MAX_TEXELS 65536.0
#define TEXELS_PER_NODE 16.0
#define ITEM_THICKNESS 0.1
#define COMMON_KEYS "name visual at rotation size material materials tint light glow collision_box "
#define SHEET_KEYS " sheet cell"

enum {
    MAX_SLOT = 255,
    NET_FIGURES = 5,
};

static const char *const visual_keys[] = {
    [SKINK_VISUAL_SPRITE] = COMMON_KEYS SHEET_KEYS,
    [SKINK_VISUAL_UPRIGHT_SPRITE] = COMMON_KEYS "march player attached" SHEET_KEYS,
    [SKINK_VISUAL_CUBE] = COMMON_KEYS "march",
    [SKINK_VISUAL_MESH] = COMMON_KEYS "march mesh",
    [SKINK_VISUAL_BOXES] = COMMON_KEYS "march skin_size boxes",
    [SKINK_VISUAL_ITEM] = COMMON_KEYS,
};

static const char *const face_names[SKINK_FACE_COUNT] = {"top",  "bottom", "right",
                                                         "left", "back",   "front"};

static void read_triple(json_field owner, const char *key, double limit, double values[3]) {
    read_numbers(field_member(owner, key), 3, -limit, limit, values);
}

static vector in_world(const fixture_entity *entity, const skink_entity_box *box, vector local) {
    double world[3];
    skink_entity_point(&entity->desc, box, (double[]){local.x, local.y, local.z}, world);
    return (vector){world[0], world[1], world[2]};
}

static void add_anchor(fixture_entity *entity, const skink_entity_box *box, face_frame local,
                       uint32_t slot, const char *name) {
    vector corner = in_world(entity, box, local.top_left);
    face_frame face = {corner,
                       minus(in_world(entity, box, plus(local.top_left, local.across)), corner),
                       minus(in_world(entity, box, plus(local.top_left, local.down)), corner)};
    entity->anchors.items[entity->anchors.count++] =
        (entity_anchor){name, face, material_in_slot(entity, slot), entity->name};
}

static const char *joined(fixture *read, const char *owner, const char *part) {
    return arena_adopt(&read->memory, format_text("%s/%s", owner, part));
}

static void read_box_faces(json_field item, const double skin_size[2], skink_entity_box *box) {
    json_field faces = field_member(item, "faces");
    expect_keys(faces, FACE_NAMES);
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        json_field stated = field_member(faces, face_names[face]);
        double sides[4] = {0};
        if (!cJSON_IsFalse(stated.value)) {
            read_numbers(stated, COUNT_OF(sides), -MAX_TEXELS, MAX_TEXELS, sides);
        }
        if (stated.value) {
            box->faces[face] =
                (skink_uv_rect){(float)(sides[0] / skin_size[0]), (float)(sides[1] / skin_size[1]),
                                (float)(sides[2] / skin_size[0]), (float)(sides[3] / skin_size[1])};
        }
    }
}

static skink_entity_box read_box(json_field item, const double skin_size[2]) {
    expect_keys(item, "name at size rotation net mirrored faces slot");
    skink_entity_box box = {.size = {1, 1, 1}};
    json_field net = field_member(item, "net");
    if (net.value) {
        double n[NET_FIGURES] = {0};
        read_numbers(net, COUNT_OF(n), 0, MAX_TEXELS, n);
        skink_box_net unfolded = {{n[0], n[1]},
                                  {n[2], n[3], n[4]},
                                  {skin_size[0], skin_size[1]},
                                  read_switch(field_member(item, "mirrored"), false)};
        skink_box_unwrap(&unfolded, box.faces);
        for (size_t axis = 0; axis < COUNT_OF(box.size); axis++) {
            box.size[axis] = unfolded.size[axis] / TEXELS_PER_NODE;
        }
    } else if (!field_member(item, "faces").value || field_member(item, "mirrored").value) {
        complain(item, "expected a 'net', which may be 'mirrored', or else 'faces'");
    }
    read_box_faces(item, skin_size, &box);
    read_triple(item, "at", MAX_COORDINATE, box.centre);
    read_triple(item, "rotation", MAX_DEGREES, box.rotation);
    read_numbers(field_member(item, "size"), COUNT_OF(box.size), 0, MAX_COORDINATE, box.size);
    box.slot = (uint32_t)read_whole(field_member(item, "slot"), 0, 0, MAX_SLOT);
    return box;
}

static void read_boxes(json_field owner, fixture *read, fixture_entity *entity) {
    double skin_size[] = {1, 1};
    read_numbers(required(field_member(owner, "skin_size")), COUNT_OF(skin_size), 1, MAX_TEXELS,
                 skin_size);
    json_field list = required(field_member(owner, "boxes"));
    skink_entity_box *boxes = arena_allocate(&read->memory, list_size(list), sizeof *boxes);
    ALLOCATE_SPAN(entity->anchors, list_size(list) * SKINK_FACE_COUNT, list);
    entity->desc.boxes = boxes;
    FOR_EACH_FIELD(item, list) {
        object_size(item);
        const char *name = joined(read, entity->name, read_unique_name(list, item));
        if (list.reader->failed) {
            return;
        }
        skink_entity_box *box = &boxes[entity->desc.box_count++];
        *box = read_box(item, skin_size);
        vector size = {box->size[0], box->size[1], box->size[2]};
        for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
            if (box->faces[face].left != box->faces[face].right) {
                add_anchor(entity, box, box_face(splat(0), size, face), box->slot,
                           joined(read, name, face_names[face]));
            }
        }
    }
}

// For the visuals that are one box, however flat.
static void anchor_sides(json_field item, fixture *read, fixture_entity *entity) {
    skink_visual visual = entity->desc.visual;
    bool is_cube = visual == SKINK_VISUAL_CUBE;
    vector size = {1, 1, is_cube ? 1 : visual == SKINK_VISUAL_ITEM ? ITEM_THICKNESS : 0};
    ALLOCATE_SPAN(entity->anchors, SKINK_FACE_COUNT, item);
    for (skink_face face = is_cube ? 0 : SKINK_FACE_BACK; face < SKINK_FACE_COUNT; face++) {
        uint32_t slot =
            is_cube ? face : visual == SKINK_VISUAL_UPRIGHT_SPRITE && face == SKINK_FACE_FRONT;
        add_anchor(entity, NULL, box_face(splat(0), size, face), slot,
                   joined(read, entity->name, face_names[face]));
    }
}

static void add_material(json_field field, const fixture *read, fixture_entity *entity) {
    size_t index = read_material_name(field, read);
    entity->materials.items[entity->materials.count++] = index;
    if (index != NO_MATERIAL && read->materials.items[index].animation.type) {
        complain(field, "an entity takes a 'sheet', not a tile's animation");
    }
}

static void read_entity_materials(json_field item, const fixture *read, fixture_entity *entity) {
    json_field one = field_member(item, "material");
    json_field list = field_member(item, "materials");
    ALLOCATE_SPAN(entity->materials, list_size(list) + 1, item);
    if ((one.value != NULL) == (list_size(list) > 0)) {
        complain(item, "expected one of 'material' and 'materials'");
    }
    FOR_EACH_FIELD(name, list) {
        add_material(name, read, entity);
    }
    if (entity->materials.count == 0) {
        add_material(one, read, entity);
    }
}

static void read_entity_light(json_field item, fixture_entity *entity) {
    // Luanti's default.
    entity->light = (skink_entity_light_desc){.collision_box = {-0.5, -0.5, -0.5, 0.5, 0.5, 0.5}};
    memcpy(entity->light.position, entity->desc.position, sizeof entity->light.position);
    read_numbers(field_member(item, "collision_box"), COUNT_OF(entity->light.collision_box),
                 -MAX_COORDINATE, MAX_COORDINATE, entity->light.collision_box);
    entity->light.glow = (int32_t)read_whole(field_member(item, "glow"), 0, -1, SKINK_SUN_LEVEL);
    read_light_bytes(field_member(item, "light"), entity->stated_light);
}

static void read_sheet(json_field item, skink_entity_desc *desc) {
    double size[] = {1, 1};
    double cell[] = {0, 0};
    read_numbers(field_member(item, "sheet"), COUNT_OF(size), 1, MAX_TEXELS, size);
    read_numbers(field_member(item, "cell"), COUNT_OF(cell), 0, MAX_TEXELS, cell);
    for (size_t axis = 0; axis < COUNT_OF(size); axis++) {
        if (size[axis] != floor(size[axis]) || cell[axis] != floor(cell[axis]) ||
            cell[axis] >= size[axis]) {
            complain(item, "expected a 'sheet' of whole cells, and a 'cell' in it, counted from 0");
            return;
        }
        desc->sheet_size[axis] = (uint32_t)size[axis];
        desc->sheet_cell[axis] = (uint32_t)cell[axis];
    }
}

// To the core, all zero would be the default.
static void read_size(json_field field, double size[3]) {
    read_numbers(field, 3, 0, MAX_COORDINATE, size);
    if (field.value && size[0] + size[1] + size[2] == 0) {
        complain(field, "expected a size above 0");
    }
}

static void read_entity(json_field item, fixture *read, fixture_entity *entity) {
    skink_entity_desc *desc = &entity->desc;
    desc->visual = read_choice(required(field_member(item, "visual")),
                               "sprite upright_sprite cube mesh boxes item", SKINK_VISUAL_SPRITE);
    expect_keys(item, visual_keys[desc->visual]);
    read_triple(item, "at", MAX_COORDINATE, desc->position);
    read_triple(item, "rotation", MAX_DEGREES, desc->rotation);
    read_size(field_member(item, "size"), desc->visual_size);
    desc->is_player = read_switch(field_member(item, "player"), false);
    desc->attached = read_switch(field_member(item, "attached"), false);
    read_sheet(item, desc);
    read_entity_materials(item, read, entity);
    read_entity_light(item, entity);
    memset(entity->tint, UINT8_MAX, sizeof entity->tint);
    read_rgba(field_member(item, "tint"), entity->tint);
    entity->march = read_choice(field_member(item, "march"), "face atlas none", MARCH_IN_FACE);
    if (desc->visual == SKINK_VISUAL_MESH) {
        entity->model = read_text(required(field_member(item, "mesh")), "");
    } else if (desc->visual == SKINK_VISUAL_BOXES) {
        read_boxes(item, read, entity);
    } else if (desc->visual != SKINK_VISUAL_SPRITE) {
        anchor_sides(item, read, entity);
    }
}

void read_entities(json_field list, fixture *read) {
    ALLOCATE_SPAN(read->entities, list_size(list), list);
    FOR_EACH_FIELD(item, list) {
        object_size(item);
        fixture_entity *entity = &read->entities.items[read->entities.count++];
        entity->name = read_unique_name(list, item);
        read_entity(item, read, entity);
        if (list.reader->failed) {
            return;
        }
    }
}

const entity_anchor *find_entity_anchor(const fixture *source, const char *name) {
    for (size_t i = 0; i < source->entities.count; i++) {
        const fixture_entity *entity = &source->entities.items[i];
        for (size_t j = 0; j < entity->anchors.count; j++) {
            if (strcmp(entity->anchors.items[j].name, name) == 0) {
                return &entity->anchors.items[j];
            }
        }
    }
    return NULL;
}
