#include "gate/face_sight.h"

#include "gate/selection.h"
#include "gate/statistics.h"
#include "scene/lava_displacement.h"
#include "scene/shader_types.h"
#include "support/sorted.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define EDGE_MARGIN 1e-6      // of a triangle: a ray along an edge meets a face but no obstacle
#define SAME_DEPTH_SHARE 1e-6 // two surfaces this close lie in one plane, and the later shows
#define INTO_NODE_NODES 1e-3  // from a surface into the node that it belongs to
#define OFF_FACE_SHARE (4 * SKINK_PLATE_BIAS) // of its depth, that an entity's face may be moved
#define ADVICE "; to measure whatever shows there, write 'through' for 'on'"

enum {
    LEAST_CUT_OUT_ALPHA = 128
};

typedef struct hit {
    double depth; // 0 for none
    uint32_t id;
} hit;

// The nearest hits of a pixel's ray.
typedef struct pixel_hits {
    hit face;
    hit obstacle;
    bool meets_surface;
    bool face_shows; // it is not clear there
} pixel_hits;

typedef struct sighting {
    const scene_sight *sight;
    const fixture_measure *measure;
    pixel_box box;
    vector face_centre; // these two, in the meshes' space
    vector face_normal;
    bool is_turned_away;
    pixel_hits *pixels; // of the box, row by row
} sighting;

void project_scene(scene_sight *sight) {
    if (!sight->is_projected) {
        sight->triangles = list_triangles(&sight->built->scene);
        sight->in_view = project_triangles(&sight->triangles, &sight->lens);
        sight->is_projected = true;
    }
}

void scene_sight_free(scene_sight *sight) {
    free(sight->in_view.items);
    free(sight->triangles.items);
}

static int by_vertex(const void *key, const void *item) {
    size_t vertex = *(const size_t *)key;
    const placed_piece *piece = item;
    return vertex < piece->first_vertex ? -1 : vertex >= piece->first_vertex + piece->vertex_count;
}

// The name of the object's face or the entity that a triangle is part of. NULL for a node's.
static const char *owner_of(const scene_sight *sight, uint32_t id) {
    const scene_triangle *triangle = &sight->triangles.items[id];
    size_t vertex = triangle->first_vertex + triangle->indices[0];
    const placed_piece *piece = LIST_FIND(&sight->built->placed, &vertex, by_vertex);
    return piece ? piece->name : NULL;
}

bool sees_voxels(scene_sight *sight) {
    project_scene(sight);
    bool sees = false;
    for (size_t i = 0; !sees && i < sight->in_view.count; i++) {
        sees = !owner_of(sight, sight->in_view.items[i].id);
    }
    return sees;
}

bool sees_entity(scene_sight *sight) {
    project_scene(sight);
    bool sees = false;
    for (size_t i = 0; !sees && i < sight->in_view.count; i++) {
        sees = sight->triangles.items[sight->in_view.items[i].id].surface->style.is_entity;
    }
    return sees;
}

static bool is_objects(const scene_sight *sight, seen_pixel seen) {
    return seen.triangle < sight->triangles.count &&
           !sight->triangles.items[seen.triangle].surface->style.is_entity &&
           owner_of(sight, seen.triangle);
}

bool sees_moved_object(scene_sight *sight) {
    const visibility *seen = sight->seen;
    if (!seen) {
        return false;
    }
    project_scene(sight);
    size_t count = (size_t)sight->lens.width * sight->lens.height * sight->samples * sight->samples;
    bool sees = false;
    for (size_t i = 0; !sees && i < count; i++) {
        sees = is_objects(sight, seen->solid[i]) ||
               (seen->blended_count > 0 && is_objects(sight, seen->blended[0][i]));
    }
    return sees;
}

// What all the rays at one triangle have in common.
typedef struct target {
    uint32_t id;
    const scene_triangle *triangle;
    bool is_measured; // its owner is the measure's
    vector first;
    vector to_second;
    vector to_third;
    vector outwards;
} target;

static target aim_at(const sighting *job, uint32_t id) {
    const scene_triangle *triangle = &job->sight->triangles.items[id];
    const char *owner = owner_of(job->sight, id);
    vector first = triangle_corner(triangle, 0);
    return (target){id,
                    triangle,
                    owner && job->measure->owner && strcmp(owner, job->measure->owner) == 0,
                    first,
                    minus(triangle_corner(triangle, 1), first),
                    minus(triangle_corner(triangle, 2), first),
                    unit(triangle_normal(triangle))};
}

// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997). Gives the depth,
// and each corner's weight.
static double meet_plane(const target *aim, ray line, double weights[3]) {
    vector from_first = minus(line.origin, aim->first);
    vector across = cross(line.direction, aim->to_third);
    vector along = cross(from_first, aim->to_second);
    double scale = 1 / dot(aim->to_second, across);
    weights[1] = dot(from_first, across) * scale;
    weights[2] = dot(line.direction, along) * scale;
    weights[0] = 1 - weights[1] - weights[2];
    return dot(aim->to_third, along) * scale;
}

static uint8_t alpha_at(const scene *world, const scene_triangle *triangle,
                        const double weights[3]) {
    const skink_surface *mesh = &triangle->surface->mesh;
    const skink_layer *layer = &world->layers.items[(size_t)mesh->uv2s[2 * triangle->indices[0]]];
    const skink_image *albedo = &layer->mips[SKINK_IMAGE_ALBEDO][0];
    const uint32_t size[] = {albedo->width, albedo->height};
    uint32_t texel[2];
    for (int axis = 0; axis < 2; axis++) {
        double uv = 0;
        for (int corner = 0; corner < 3; corner++) {
            uv += weights[corner] * mesh->uvs[2 * triangle->indices[corner] + axis];
        }
        texel[axis] = (uint32_t)fmin((uv - floor(uv)) * size[axis], size[axis] - 1);
    }
    return pixel_of(albedo, texel[0], texel[1])[3];
}

// Glass, water and their like show even where their art is clear.
static bool is_plain(const scene_surface *surface) {
    return has_material(surface->style, MATERIAL_NODE) ||
           has_material(surface->style, MATERIAL_ENTITY);
}

static bool is_hole_at(const scene *world, const scene_triangle *triangle,
                       const double weights[3]) {
    switch (triangle->surface->style.coverage) {
    case COVERAGE_OPAQUE:
        return false;
    case COVERAGE_CUT_OUT:
        return alpha_at(world, triangle, weights) < LEAST_CUT_OUT_ALPHA;
    default:
        return is_plain(triangle->surface) && alpha_at(world, triangle, weights) == 0;
    }
}

// What shows through glass, water or a cut-out's hole is still seen.
static bool is_solid_at(const scene *world, const scene_triangle *triangle,
                        const double weights[3]) {
    const scene_surface *surface = triangle->surface;
    switch (surface->style.coverage) {
    case COVERAGE_OPAQUE:
        return true;
    case COVERAGE_CUT_OUT:
        return !is_hole_at(world, triangle, weights);
    default:
        return is_plain(surface) &&
               surface->mesh.colors[SKINK_PIXEL_BYTES * triangle->indices[0] + 3] == UINT8_MAX &&
               alpha_at(world, triangle, weights) == UINT8_MAX;
    }
}

// A node's face may be a slab's or a plant's, so any surface inside the node counts. From behind,
// only one that faces the same way does.
static bool is_of_face(const sighting *job, const target *aim, vector point, double depth) {
    vector offset = minus(point, job->face_centre);
    if (job->measure->owner) {
        return aim->is_measured &&
               (job->measure->is_round ||
                fabs(dot(offset, job->face_normal)) <= OFF_FACE_SHARE * MAX(depth, length(point)));
    }
    double reach = aim->triangle->surface->mesh.custom1 ? LAVA_MOST_RISE_NODES : 0;
    vector inside =
        minus(plus(offset, scaled(job->face_normal, 0.5)), scaled(aim->outwards, INTO_NODE_NODES));
    return (!job->is_turned_away || dot(aim->outwards, job->face_normal) > 1 - EDGE_MARGIN) &&
           MAX(fabs(inside.x), MAX(fabs(inside.y), fabs(inside.z))) <= 0.5 + reach + EDGE_MARGIN;
}

static bool is_over(hit upper, hit lower) {
    double margin = SAME_DEPTH_SHARE * upper.depth;
    return upper.depth > 0 && (lower.depth == 0 || upper.depth < lower.depth - margin ||
                               (upper.depth <= lower.depth + margin && upper.id > lower.id));
}

static pixel_hits *hits_at(const sighting *job, uint32_t x, uint32_t y) {
    const pixel_box *box = &job->box;
    return &job->pixels[(size_t)((y - box->top) * (box->right - box->left) + x - box->left)];
}

static void cast_ray(const sighting *job, const target *aim, uint32_t x, uint32_t y) {
    const scene_triangle *triangle = aim->triangle;
    ray line = camera_ray(&job->sight->lens, x + 0.5, y + 0.5);
    double weights[3];
    hit found = {meet_plane(aim, line, weights), aim->id};
    double inside = MIN(weights[0], MIN(weights[1], weights[2]));
    if (!(inside >= -EDGE_MARGIN && found.depth > 0)) {
        return;
    }
    pixel_hits *nearest = hits_at(job, x, y);
    vector point = plus(line.origin, scaled(line.direction, found.depth));
    nearest->meets_surface = true;
    if (is_of_face(job, aim, point, found.depth)) {
        nearest->face_shows |= !is_hole_at(&job->sight->built->scene, triangle, weights);
        nearest->face = is_over(found, nearest->face) ? found : nearest->face;
    } else if (inside > EDGE_MARGIN && is_over(found, nearest->obstacle) &&
               is_solid_at(&job->sight->built->scene, triangle, weights)) {
        nearest->obstacle = found;
    }
}

static double first_pixel(const int32_t at[3]) {
    return floor((double)MIN(at[0], MIN(at[1], at[2])) / SUBPIXELS);
}

static double end_pixel(const int32_t at[3]) {
    return ceil((double)MAX(at[0], MAX(at[1], at[2])) / SUBPIXELS);
}

static void cast_rays_at(const sighting *job, const screen_triangle *shape) {
    pixel_box box = {
        MAX(first_pixel(shape->x), job->box.left), MAX(first_pixel(shape->y), job->box.top),
        MIN(end_pixel(shape->x), job->box.right), MIN(end_pixel(shape->y), job->box.bottom)};
    if (box.left >= box.right || box.top >= box.bottom) {
        return;
    }
    const target aim = aim_at(job, shape->id);
    for (uint32_t y = (uint32_t)box.top; y < box.bottom; y++) {
        for (uint32_t x = (uint32_t)box.left; x < box.right; x++) {
            cast_ray(job, &aim, x, y);
        }
    }
}

static bool is_drawn_of_face(const sighting *job, seen_pixel seen, hit face) {
    if (seen.triangle >= job->sight->triangles.count) {
        return false;
    }
    if (seen.triangle == face.id) {
        return true;
    }
    const target aim = aim_at(job, seen.triangle);
    vector sum =
        plus(aim.first, plus(triangle_corner(aim.triangle, 1), triangle_corner(aim.triangle, 2)));
    return is_of_face(job, &aim, scaled(sum, 1.0 / 3), face.depth);
}

// The rays know nothing of vertex() or of discard, so what was drawn has the last word.
static void correct_pixel(const sighting *job, uint32_t x, uint32_t y) {
    const visibility *seen = job->sight->seen;
    size_t samples = job->sight->samples;
    size_t place =
        (y * samples + samples / 2) * job->sight->lens.width * samples + x * samples + samples / 2;
    pixel_hits *hits = hits_at(job, x, y);
    seen_pixel solid = seen->solid[place];
    bool is_drawn = is_drawn_of_face(job, solid, hits->face);
    for (size_t i = 0; i < seen->blended_count; i++) {
        is_drawn |= is_drawn_of_face(job, seen->blended[i][place], hits->face);
    }
    double depth = solid.nearness > 0 ? NEAR_NODES / solid.nearness : 0;
    if (is_drawn) {
        hits->obstacle = (hit){0};
    } else if (depth > 0 && depth < hits->face.depth * (1 - OFF_FACE_SHARE)) {
        hits->obstacle = solid.triangle < job->sight->triangles.count ? (hit){depth, solid.triangle}
                                                                      : hits->obstacle;
    } else if (hits->face_shows && !is_over(hits->obstacle, hits->face)) {
        *hits = (pixel_hits){0};
    }
}

typedef struct tally {
    const sighting *job;
    size_t pixels;
    size_t on_face;
    size_t on_surface;
    size_t showing;
    size_t covered;
    hit obstacle; // one that lies before the face, or before the place of one that is absent
} tally;

static void count_sight(void *context, const selected_pixel *pixel) {
    tally *counts = context;
    const sighting *job = counts->job;
    const pixel_hits *hits = hits_at(job, pixel->x, pixel->y);
    hit place = hits->face;
    if (place.depth == 0) {
        ray line = camera_ray(&job->sight->lens, pixel->x + 0.5, pixel->y + 0.5);
        place.depth = dot(minus(job->face_centre, line.origin), job->face_normal) /
                      dot(line.direction, job->face_normal);
    }
    bool is_hidden = is_over(hits->obstacle, place);
    counts->pixels++;
    counts->on_face += hits->face.depth > 0;
    counts->on_surface += hits->meets_surface;
    counts->showing += hits->face_shows;
    counts->covered += (hits->face.depth > 0 || pixel->is_on_face) && is_hidden;
    counts->obstacle = is_hidden ? hits->obstacle : counts->obstacle;
}

static char *describe_cover(const tally *counts) {
    const char *owner = owner_of(counts->job->sight, counts->obstacle.id);
    return format_text("its face is covered by %s%s%s" ADVICE, owner ? "'" : "a node",
                       owner ? owner : "", owner ? "'" : "");
}

// `where` may keep clear of an obstacle. But it cannot vouch for a face that is mostly hidden, as
// it then keeps nothing whatever the face looks like.
static char *describe_sight(const tally *all, const tally *kept, bool may_be_absent) {
    const sighting *job = all->job;
    if (all->on_face == 0 && job->is_turned_away) {
        return format_text("its face is turned away from the camera" ADVICE);
    }
    if (kept->covered > 0 || 2 * all->covered > all->on_face ||
        (all->on_face == 0 && all->obstacle.depth > 0)) {
        return describe_cover(kept->covered > 0 ? kept : all);
    }
    if (may_be_absent) {
        return NULL;
    }
    if (all->showing == 0) {
        return format_text("its face is %s" ADVICE, all->on_face == 0 ? "absent" : "cut out there");
    }
    // Beside a node's face lie its neighbours', which a patch may fairly take in.
    size_t fair = job->measure->owner ? all->on_face : all->on_surface;
    return job->measure->pixels > 0 && 2 * fair < all->pixels
               ? format_text("its face has only %zu of its %zu pixels" ADVICE, all->on_face,
                             all->pixels)
               : NULL;
}

static void place_face(sighting *job) {
    const face_frame *face = &job->measure->face;
    const camera *lens = &job->sight->lens;
    vector centre = plus(face->top_left, scaled(plus(face->across, face->down), 0.5));
    job->face_centre = to_mesh_space(centre, job->sight->built->scene.origin);
    job->face_normal = mirror_z(unit(cross(face->across, face->down)));
    vector view = lens->is_orthographic ? lens->forward : minus(job->face_centre, lens->eye);
    job->is_turned_away = dot(view, job->face_normal) >= 0;
}

char *find_obstacle(const scene_sight *sight, const drawing *drawn, const fixture_measure *measure,
                    bool may_be_absent) {
    sighting job = {sight, measure};
    if (!measure_box(drawn->fixture, measure, &job.box) || job.box.left >= job.box.right ||
        job.box.top >= job.box.bottom) {
        return NULL; // taking the measure says that it lies outside the frame
    }
    place_face(&job);
    job.pixels = allocate((size_t)((job.box.right - job.box.left) * (job.box.bottom - job.box.top)),
                          sizeof *job.pixels);
    for (size_t i = 0; i < sight->in_view.count; i++) {
        cast_rays_at(&job, &sight->in_view.items[i]);
    }
    for (uint32_t y = (uint32_t)job.box.top; sight->seen && y < job.box.bottom; y++) {
        for (uint32_t x = (uint32_t)job.box.left; x < job.box.right; x++) {
            correct_pixel(&job, x, y);
        }
    }
    tally all = {&job};
    tally kept = {&job};
    failure ignored; // taking the measure meets it too
    bool ok = visit_face(drawn->fixture, measure, count_sight, &all, &ignored) &&
              (all.covered == 0 || visit_selection(drawn, measure, count_sight, &kept, &ignored));
    char *cause = ok ? describe_sight(&all, &kept, may_be_absent) : NULL;
    free(job.pixels);
    return cause;
}
