#include "content/kind.h"

#include "base/error.h"
#include "base/memory.h"
#include "material/text.h"

#include <math.h>

#define PLATE_FACE 0.4375F // a default wall plate is 1/16 thick

enum {
    BOX_LISTS = 3 + 2 * SKINK_FACE_COUNT,
    WALL_BOXES = 3,
};

static const char *name_of(const skink_node *node) {
    return skink_text_of(node->name).start;
}

static bool has_known_enums(const skink_node *node) {
    return (unsigned)node->drawtype < SKINK_DRAW_COUNT &&
           (unsigned)node->paramtype2 < SKINK_PARAM2_COUNT &&
           (unsigned)node->alpha_mode < SKINK_ALPHA_COUNT &&
           (!node->node_box || (unsigned)node->node_box->type < SKINK_BOX_COUNT);
}

// As Luanti's default settings have them.
static skink_drawtype settled_drawtype(skink_drawtype drawtype, bool connected_glass) {
    if (drawtype == SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL) {
        return connected_glass ? SKINK_DRAW_GLASSLIKE_FRAMED : SKINK_DRAW_GLASSLIKE;
    }
    return drawtype == SKINK_DRAW_ALLFACES_OPTIONAL ? SKINK_DRAW_ALLFACES : drawtype;
}

static bool takes_scale(skink_drawtype drawtype) {
    return drawtype == SKINK_DRAW_PLANTLIKE || drawtype == SKINK_DRAW_SIGNLIKE ||
           drawtype == SKINK_DRAW_TORCHLIKE || drawtype == SKINK_DRAW_FIRELIKE ||
           drawtype == SKINK_DRAW_MESH || drawtype == SKINK_DRAW_NODEBOX ||
           drawtype == SKINK_DRAW_ALLFACES;
}

static uint8_t up_to(uint8_t value, uint8_t most) {
    return value < most ? value : most;
}

skink_status skink_kind_init(const skink_node *node, bool connected_glass, node_kind *kind,
                             skink_error *error) {
    if (!has_known_enums(node)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "node %s has a value outside its enum",
                          name_of(node));
    }
    bool is_air = strcmp(name_of(node), "air") == 0;
    bool is_unknown_map = strcmp(name_of(node), "ignore") == 0;
    skink_drawtype drawtype = is_air || is_unknown_map
                                  ? SKINK_DRAW_AIRLIKE
                                  : settled_drawtype(node->drawtype, connected_glass);
    const uint8_t *color = node->color.rgba;
    *kind = (node_kind){
        .drawtype = drawtype,
        .paramtype2 = node->paramtype2,
        .turning = skink_turning_of(node->paramtype2),
        .is_air = is_air,
        .is_unknown_map = is_unknown_map,
        .is_solid = drawtype == SKINK_DRAW_NORMAL || drawtype == SKINK_DRAW_PLANTLIKE_ROOTED,
        .is_opaque = skink_node_alpha_mode(node) == SKINK_ALPHA_OPAQUE,
        .is_connected = drawtype == SKINK_DRAW_NODEBOX && node->node_box &&
                        node->node_box->type == SKINK_BOX_CONNECTED,
        .light_source = up_to(node->light_source, SKINK_MAX_LIGHT_SOURCE),
        .connect_sides = node->connect_sides,
        .leveled = up_to(node->leveled, node->leveled_max ? node->leveled_max : SKINK_MAX_LEVELED),
        .liquid_range =
            up_to(node->liquid_range ? node->liquid_range : UINT8_MAX, SKINK_MAX_LIQUID_RANGE),
        .liquid_type = node->liquid_type,
        .liquid_source = NO_KIND,
        .liquid_flowing = NO_KIND,
        .rail_group = skink_node_group(node, "connect_to_raillike"),
        .visual_scale =
            takes_scale(node->drawtype) && node->visual_scale > 0 && is_in_reach(node->visual_scale)
                ? node->visual_scale
                : 1,
        .color = node->color.is_set ? (rgba){{color[0], color[1], color[2], UINT8_MAX}}
                                    : (rgba){{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}},
    };
    return SKINK_OK;
}

static void find_lists(skink_node_box *shape, skink_box_list *lists[BOX_LISTS]) {
    *lists++ = &shape->fixed;
    *lists++ = &shape->disconnected;
    *lists++ = &shape->disconnected_sides;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        *lists++ = &shape->connect[face];
        *lists++ = &shape->disconnect[face];
    }
}

// A box with a corner that is out of reach becomes a point, which has no faces.
static skink_box in_order(const skink_box *box) {
    skink_box ordered;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (!is_in_reach(box->min[axis]) || !is_in_reach(box->max[axis])) {
            return (skink_box){0};
        }
        ordered.min[axis] = fminf(box->min[axis], box->max[axis]);
        ordered.max[axis] = fmaxf(box->min[axis], box->max[axis]);
    }
    return ordered;
}

static const skink_box *store(const skink_box *boxes, size_t count, skink_box **next) {
    const skink_box *first = *next;
    for (size_t i = 0; i < count; i++) {
        *(*next)++ = in_order(&boxes[i]);
    }
    return first;
}

static kind_boxes *copy_boxes(const skink_host *host, const skink_node_box *given,
                              skink_error *error) {
    static const skink_box top = {{-0.5F, PLATE_FACE, -0.5F}, {0.5F, 0.5F, 0.5F}};
    static const skink_box bottom = {{-0.5F, -0.5F, -0.5F}, {0.5F, -PLATE_FACE, 0.5F}};
    static const skink_box side = {{-0.5F, -0.5F, -0.5F}, {-PLATE_FACE, 0.5F, 0.5F}};
    skink_node_box shape = given ? *given : (skink_node_box){0};
    skink_box_list *lists[BOX_LISTS];
    find_lists(&shape, lists);
    size_t count = WALL_BOXES;
    for (int i = 0; i < BOX_LISTS; i++) {
        count += lists[i]->count;
    }
    kind_boxes *copy = skink_allocate(host, 1, sizeof *copy + count * sizeof(skink_box), error);
    if (!copy) {
        return NULL;
    }
    skink_box *next = copy->storage;
    for (int i = 0; i < BOX_LISTS; i++) {
        lists[i]->items = store(lists[i]->items, lists[i]->count, &next);
    }
    shape.wall_top = store(shape.wall_top ? shape.wall_top : &top, 1, &next);
    shape.wall_bottom = store(shape.wall_bottom ? shape.wall_bottom : &bottom, 1, &next);
    shape.wall_side = store(shape.wall_side ? shape.wall_side : &side, 1, &next);
    copy->shape = shape;
    return copy;
}

skink_status skink_kind_add_boxes(const skink_host *host, const skink_node *node,
                                  const connection_index *connections, node_kind *kind,
                                  skink_error *error) {
    kind->boxes = copy_boxes(host, node->node_box, error);
    if (kind->boxes && kind->is_connected) {
        kind->connects_to = skink_find_connections(host, connections, node, error);
    }
    if (!kind->boxes || (kind->is_connected && !kind->connects_to)) {
        skink_kind_free(host, kind);
        return SKINK_ERROR_MEMORY;
    }
    return SKINK_OK;
}

void skink_kind_free(const skink_host *host, node_kind *kind) {
    skink_release(host, kind->boxes);
    skink_release(host, kind->connects_to);
    kind->boxes = NULL;
    kind->connects_to = NULL;
}
