// The draft that the near mesher and the far tiers' undergrowth add their pieces to.
#include "mesh/near/drawtypes.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/maths.h>

static placed_node set_up(draft *block) {
    SET_STAGE({"m:statue", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "wedge"});
    block->content = stage.game.content;
    skink_draft_begin(block, &stage.map, NULL);
    return (placed_node){kind_of(block->content, 1)};
}

static void *refuse(void *user, size_t bytes) {
    (void)user;
    (void)bytes;
    return NULL;
}

static void never_given_back(void *user, void *block) {
    (void)user;
    ck_abort_msg("%p was released", block);
}

static void add_one_of_each(draft *block, const placed_node *node) {
    const quad_shape sheet = upright_sheet(1, 0, 1);
    skink_draft_face(block, plain_face(node, 0, SKINK_FACE_TOP));
    skink_draft_quad(block, node, 0, &sheet);
    skink_draft_lava_face(block, &(lava_face){0});
    skink_draft_model(block, node, node->kind->model.parts, &(rotation){0});
    skink_draft_light(block, node);
    skink_draft_add_vertex_lights(block, 1);
}

START_TEST(a_draft_fills_the_room_that_it_has_and_drops_what_it_is_refused_room_for) {
    const skink_host host = {.allocator = {refuse, never_given_back}};
    cube_face face;
    quad sheet;
    lava_face lava;
    model_piece model;
    skink_light_source source;
    skink_vertex_light light;
    draft block = {.host = &host,
                   .faces = {&face, .capacity = 1},
                   .quads = {&sheet, .capacity = 1},
                   .lava = {&lava, .capacity = 1},
                   .models = {&model, .capacity = 1},
                   .lights = {&source, .capacity = 1},
                   .vertex_lights = {&light, .capacity = 1}};
    const placed_node node = set_up(&block);
    for (int round = 0; round < 2; round++) {
        add_one_of_each(&block, &node);
        ck_assert_int_eq(block.status, round == 0 ? SKINK_OK : SKINK_ERROR_MEMORY);
        ck_assert(block.faces.count == 1 && block.quads.count == 1 && block.lava.count == 1);
        ck_assert(block.models.count == 1 && block.lights.count == 1);
        ck_assert_uint_eq(block.vertex_lights.count, 1);
    }
}

// A square that faces -Z, with U running along `right` and V along `down`.
static quad_shape mapped_square(vec3 right, vec3 down) {
    quad_shape shape = upright_sheet(1, -1, 1);
    float area = right.x * down.y - right.y * down.x;
    for (int i = 0; i < QUAD_CORNERS; i++) {
        vec3 at = shape.corners[i];
        shape.uvs[i] = (vec2){(at.x * down.y - at.y * down.x) / area,
                              (right.x * at.y - right.y * at.x) / area};
    }
    return shape;
}

static vec3 bearing(int degrees) {
    double radians = degrees * SKINK_PI / 180;
    return AT(cos(radians), sin(radians), 0);
}

START_TEST(a_quads_frame_follows_its_image_however_that_is_turned_sheared_or_mirrored) {
    draft block = {0};
    const placed_node node = set_up(&block);
    for (int u = 5; u < 360; u += 30) {
        for (int v = u + 20; v < u + 360; v += 45) {
            const quad_shape shape = mapped_square(bearing(u), bearing(v));
            skink_draft_quad(&block, &node, 0, &shape);
            const quad *piece = &block.quads.items[block.quads.count - 1];
            vec3 top = vec3_times(vec3_cross(piece->normal, piece->tangent), piece->handedness);
            ck_assert(is_near(piece->normal, AT(0, 0, -1)) && is_near(piece->tangent, bearing(u)));
            ck_assert_float_lt(vec3_dot(top, bearing(v)), 0);
        }
    }
    skink_draft_free(&block);
}

TEST_SUITE(a_draft_fills_the_room_that_it_has_and_drops_what_it_is_refused_room_for,
           a_quads_frame_follows_its_image_however_that_is_turned_sheared_or_mirrored)
