#include "support/plain_light.h"

#include <check.h>
#include <math.h>
#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

enum {
    DENSE_RAYS = 2048,
    FINE_STEPS = 1024, // to a cell
    START_STEPS = 16,  // to a cell
    NORMAL_STEPS = 64, // to a unit
};

// Where rays start, in cells from the grid's lowest corner.
typedef struct origin {
    const skink_occupancy *grid;
    double limit;
    int cell[3];
    double offset[3];
} origin;

typedef struct hit {
    int axis; // of the face that the ray entered by; -1 for none
    double distance;
} hit;

static plain_ray ray_along(const double direction[3]) {
    plain_ray ray = {0};
    for (int axis = 0; axis < 3; axis++) {
        ray.steps[axis] = direction[axis] < 0 ? -1 : 1;
        ray.strides[axis] = 1 / fabs(direction[axis]);
    }
    return ray;
}

plain_fan *make_plain_fan(int divisions) {
    static const int orders[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                     {2, 1, 0}, {1, 0, 2}, {0, 2, 1}};
    plain_fan *fan = allocate(1, sizeof *fan);
    skink_fan_build(&fan->patches, divisions);
    fan->count = FAN_SYMMETRIES * divisions * divisions;
    for (int i = 0; i < fan->count; i++) {
        const fan_patch *patch = &fan->patches.patches[i / FAN_SYMMETRIES];
        const int *ranks = orders[i / 8 % 6];
        double direction[3];
        for (int axis = 0; axis < 3; axis++) {
            direction[axis] =
                (i >> axis & 1 ? -1.0 : 1.0) * patch->direction[ranks[axis]] / FAN_UNIT;
        }
        fan->rays[i] = ray_along(direction);
        fan->rays[i].patch = patch;
        fan->rays[i].ranks = ranks;
    }
    return fan;
}

static inline bool is_solid(const skink_occupancy *grid, uint32_t x, uint32_t y, uint32_t z) {
    return x < grid->size[0] && y < grid->size[1] && z < grid->size[2] &&
           grid->bits[(z * grid->size[1] + y) * ((grid->size[0] + 63) / 64) + x / 64] >> x % 64 & 1;
}

// Amanatides and Woo's walk.
static inline hit first_hit(const origin *from, const plain_ray *ray) {
    int cell[3];
    double next[3];
    hit entered = {-1, 0};
    for (int axis = 0; axis < 3; axis++) {
        double offset = from->offset[axis];
        bool backwards = ray->steps[axis] < 0;
        cell[axis] = from->cell[axis] - (backwards && offset == 0);
        next[axis] = (backwards && offset > 0 ? offset : 1 - offset) * ray->strides[axis];
        entered.axis = offset == 0 ? axis : entered.axis;
    }
    while (entered.axis < 0 || !is_solid(from->grid, cell[0], cell[1], cell[2])) {
        if (next[0] < next[1] && next[0] < next[2]) {
            entered = (hit){0, next[0]};
            cell[0] += ray->steps[0];
            next[0] += ray->strides[0];
        } else if (next[1] < next[2]) {
            entered = (hit){1, next[1]};
            cell[1] += ray->steps[1];
            next[1] += ray->strides[1];
        } else {
            entered = (hit){2, next[2]};
            cell[2] += ray->steps[2];
            next[2] += ray->strides[2];
        }
        if (entered.distance > from->limit) {
            return (hit){-1};
        }
    }
    return entered;
}

static void normalise(double v[3]) {
    double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (int axis = 0; axis < 3; axis++) {
        v[axis] /= length;
    }
}

static double rounded(double value, int steps) {
    return rint(value * steps) / steps;
}

static origin origin_of(const skink_occupancy *grid, double radius, const double point[3],
                        const double normal[3]) {
    origin from = {grid, radius / grid->cell_size};
    for (int axis = 0; axis < 3; axis++) {
        double in_cells = (point[axis] - grid->origin[axis] + 0.5) / grid->cell_size;
        double start = rounded(in_cells, FINE_STEPS) + rounded(normal[axis] / 2, FINE_STEPS);
        from.cell[axis] = (int)floor(start);
        from.offset[axis] = start - from.cell[axis];
    }
    return from;
}

static int light_through(const plain_ray *ray, const int normal[3], const uint16_t falloff[3]) {
    const int unit = NORMAL_STEPS << FAN_FALLOFF_SHIFT;
    int dot = 0;
    for (int axis = 0; axis < 3; axis++) {
        dot += normal[axis] * ray->steps[axis] * falloff[ray->ranks[axis]];
    }
    return dot > 0 ? (dot + unit / 2) / unit : 0;
}

uint8_t plain_trace(const plain_fan *fan, const skink_occupancy *grid, double radius,
                    const double point[3], const float normal[3]) {
    double unit[] = {normal[0], normal[1], normal[2]};
    normalise(unit);
    origin from = origin_of(grid, radius, point, unit);
    from.limit = rounded(from.limit, START_STEPS);
    int facing[3];
    for (int axis = 0; axis < 3; axis++) {
        const double step = 1.0 / START_STEPS;
        if (from.offset[axis] > 0) {
            from.offset[axis] = fmin(fmax(rounded(from.offset[axis], START_STEPS), step), 1 - step);
        }
        facing[axis] = (int)rint(unit[axis] * NORMAL_STEPS);
    }
    int to_steps = (int)((FAN_FALLOFF_STEPS << 16) / (from.limit * START_STEPS));
    uint32_t open = 0;
    uint32_t blocked = 0;
    for (const plain_ray *ray = fan->rays; ray < fan->rays + fan->count; ray++) {
        int share = light_through(ray, facing, ray->patch->falloff[0][0]);
        hit found = share > 0 ? first_hit(&from, ray) : (hit){-1};
        open += share;
        if (found.axis >= 0) {
            int plane = (int)(found.distance / ray->strides[found.axis] * START_STEPS + 0.25);
            int step = (plane * to_steps + (1 << 15)) >> 16;
            int shade =
                light_through(ray, facing, ray->patch->falloff[ray->ranks[found.axis]][step]);
            blocked += shade < share ? shade : share;
        }
    }
    uint32_t scale = (uint32_t)lround(255.0 * 65536 / open);
    return (uint8_t)(255 - (blocked * scale + 32768) / 65536);
}

double dense_occlusion(const skink_occupancy *grid, double radius, const double point[3],
                       const float normal[3]) {
    double n[] = {normal[0], normal[1], normal[2]};
    normalise(n);
    bool upright = fabs(n[1]) >= 0.9;
    double t[] = {upright ? 0 : n[2], upright ? -n[2] : 0, upright ? n[1] : -n[0]};
    normalise(t);
    double b[] = {n[1] * t[2] - n[2] * t[1], n[2] * t[0] - n[0] * t[2], n[0] * t[1] - n[1] * t[0]};
    origin from = origin_of(grid, radius, point, n);
    double blocked = 0;
    for (int i = 0; i < DENSE_RAYS; i++) {
        double u = (i + 0.5) / DENSE_RAYS;
        double angle = (i + 0.5) * SKINK_PI * (3 - sqrt(5));
        double direction[3];
        for (int axis = 0; axis < 3; axis++) {
            direction[axis] =
                sqrt(u) * (cos(angle) * t[axis] + sin(angle) * b[axis]) + sqrt(1 - u) * n[axis];
        }
        plain_ray ray = ray_along(direction);
        hit found = first_hit(&from, &ray);
        blocked += found.axis >= 0 ? 1 - found.distance / from.limit : 0;
    }
    return 1 - blocked / DENSE_RAYS;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// Of the nodes whose centres are less than `within` from the point along each axis.
static grid_box nodes_near(const double p[3], double within) {
    return (grid_box){
        {(int)floor(p[0] - within) + 1, (int)floor(p[1] - within) + 1,
         (int)floor(p[2] - within) + 1},
        {(int)ceil(p[0] + within) - 1, (int)ceil(p[1] + within) - 1, (int)ceil(p[2] + within) - 1}};
}

static skink_vertex_light own_light(const light_scene *scene, const double point[3]) {
    grid_box touching = nodes_near(point, 0.5 + 1e-9);
    int source = -1;
    FOR_EACH_POINT (node, touching) {
        skink_light_traits traits = scene_traits(scene, node);
        source = traits.absent ? source : larger(source, traits.light_source);
    }
    if (source < 0) {
        return (skink_vertex_light){{0, 255, 0, 255}, {0, 0, 255, 0}};
    }
    return (skink_vertex_light){{skink_light_decode(source), 0, 0, 255}, {0, 17 * source, 0, 255}};
}

static skink_vertex_light smooth_light(const light_scene *scene, const double point[3]) {
    grid_box around = nodes_near(point, 1);
    int sums[4] = {0};
    int count = 0;
    FOR_EACH_POINT (node, around) {
        skink_light_traits traits = scene_traits(scene, node);
        if (traits.lit && !traits.solid) {
            int param1 = scene_voxel(scene, node)->param1;
            int day = larger(param1 % 16, traits.light_source);
            int night = larger(param1 / 16, traits.light_source);
            sums[0] += skink_light_decode(night);
            sums[1] += skink_light_decode(day);
            sums[2] += 17 * night;
            sums[3] += day > night ? 17 * day : 0;
            count++;
        }
    }
    return count == 0 ? own_light(scene, point)
                      : (skink_vertex_light){{sums[0] / count, sums[1] / count, 0, 255},
                                             {0, sums[2] / count, sums[3] / count, 255}};
}

static int corner_term(const light_scene *scene, const double point[3], const double normal[3]) {
    static const double by_solids[] = {1, 0.75, 0.58, 0.45, 0.45};
    grid_box front = nodes_near(point, 1);
    int32_t *lows[] = {&front.min.x, &front.min.y, &front.min.z};
    int32_t *highs[] = {&front.max.x, &front.max.y, &front.max.z};
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(normal[axis]) > 0.99) {
            *lows[axis] = *highs[axis] = normal[axis] > 0 ? *highs[axis] : *lows[axis];
            uint64_t solids = 0;
            FOR_EACH_POINT (node, front) {
                solids += scene_traits(scene, node).solid;
            }
            return (int)(255 * by_solids[solids * 4 / box_volume(front)] + 0.5);
        }
    }
    return 255;
}

skink_vertex_light plain_sample(const plain_fan *fan, const light_scene *scene,
                                const double point[3], const float normal[3]) {
    double n[] = {normal[0], normal[1], normal[2]};
    normalise(n);
    double lifted[3];
    for (int axis = 0; axis < 3; axis++) {
        lifted[axis] = rounded(point[axis], FINE_STEPS) + rounded(0.05 * n[axis], FINE_STEPS);
    }
    skink_vertex_light light = smooth_light(scene, lifted);
    int corner = corner_term(scene, lifted, n);
    int traced = plain_trace(fan, &scene->occupancy, SKINK_SAMPLER_RADIUS, point, normal);
    light.custom0[2] = (uint8_t)(traced * corner / 255.0 + 0.5);
    light.custom2[0] = (uint8_t)corner;
    return light;
}

void assert_same_light(skink_vertex_light actual, skink_vertex_light expected,
                       const double point[3]) {
    if (memcmp(&actual, &expected, sizeof actual) != 0) { // Check is slow to record a pass
        say("at (%g, %g, %g)", point[0], point[1], point[2]);
        ck_assert_mem_eq(&actual, &expected, sizeof actual);
    }
}

size_t assert_corners_are_plain(const light_scene *scene, grid_box blocks, int divisions) {
    plain_fan *fan = make_plain_fan(divisions);
    skink_sampler_options options = {{.rays = 24 * divisions * divisions}};
    skink_sampler *sampler = NULL;
    ck_assert_int_eq(skink_sampler_create(NULL, &scene->traits, &options, &sampler, NULL),
                     SKINK_OK);
    size_t count = 0;
    FOR_EACH_POINT (block, blocks) {
        skink_neighbourhood around = scene_neighbourhood(scene, block);
        skink_face_masks faces = visible_faces(scene, block);
        skink_sampler_load(sampler, &around);
        const skink_corner_lights *corners = skink_sampler_corners(sampler, &faces);
        face_vertex_list vertices = vertices_of_faces(&faces, block);
        for (size_t i = 0; i < vertices.count; i++) {
            const face_vertex *v = &vertices.items[i];
            assert_same_light(corners->at[v->face][v->corner[2]][v->corner[1]][v->corner[0]],
                              plain_sample(fan, scene, v->point, face_normals[v->face]), v->point);
        }
        count += vertices.count;
        free(vertices.items);
    }
    skink_sampler_free(sampler);
    free(fan);
    return count;
}
