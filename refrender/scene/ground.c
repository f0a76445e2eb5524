#include "scene/ground.h"

#include "scene/shader_types.h"

#include <skink/maths.h>

#define NEAR_GROUND_NODES 12.0 // within this, all ground counts alike
#define LEAST_UPNESS 0.7       // of a normal
#define UNSEEN_WEIGHT 1e-3     // of the distant ground, which is all there is where none is seen

enum {
    SUNLIT_BYTE = 240, // of sky light
};

static bool is_in_frame(const camera *lens, vector point) {
    projected at = camera_project(lens, point);
    return at.depth > 0 && at.x >= 0 && at.x <= at.w * lens->width && at.y >= 0 &&
           at.y <= at.w * lens->height;
}

// 0 unless the triangle is such a face.
static double weight_of(const skink_surface *mesh, const uint32_t *indices, const camera *lens) {
    if (mesh->custom0[LIGHT_BYTES * indices[0] + SKINK_LIGHT_SKY] < SUNLIT_BYTE) {
        return 0;
    }
    vector corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vector_from_floats(&mesh->positions[3 * indices[i]]);
    }
    vector normal = cross(minus(corners[2], corners[0]), minus(corners[1], corners[0]));
    if (normal.y <= LEAST_UPNESS * length(normal)) {
        return 0;
    }
    vector centre = scaled(plus(plus(corners[0], corners[1]), corners[2]), 1.0 / 3);
    // A floor may be so large that none of its corners is in the frame.
    bool is_seen = is_in_frame(lens, centre) || normal.y > NEAR_GROUND_NODES * NEAR_GROUND_NODES;
    vector offset = minus(centre, lens->eye);
    double spread = dot(offset, offset) + NEAR_GROUND_NODES * NEAR_GROUND_NODES;
    return is_seen ? normal.y / spread : 0;
}

static vector colour_of(const scene *world, const scene_surface *surface, uint32_t vertex,
                        const double *linear) {
    const uint8_t *tint = &surface->mesh.colors[SKINK_PIXEL_BYTES * vertex];
    const skink_layer *layer = &world->layers.items[(size_t)surface->mesh.uv2s[2 * vertex]];
    vector art =
        surface->style.is_flat_color ? splat(1) : vector_from_floats(layer->averages.color);
    return (vector){art.x * linear[tint[0]], art.y * linear[tint[1]], art.z * linear[tint[2]]};
}

vector ground_albedo(const scene *world, const camera *lens) {
    double linear[UINT8_MAX + 1];
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        linear[byte] = skink_srgb_to_linear((double)byte / UINT8_MAX);
    }
    double weights = UNSEEN_WEIGHT;
    vector sum = splat(UNSEEN_WEIGHT * DISTANT_GROUND_ALBEDO);
    for (size_t i = 0; i < world->surfaces.count; i++) {
        const scene_surface *surface = &world->surfaces.items[i];
        // Another material's colour is known only to its shader.
        bool is_plain = surface->style.coverage < COVERAGE_BLENDED && !surface->style.material;
        for (uint32_t first = 0; is_plain && first < surface->mesh.index_count; first += 3) {
            const uint32_t *indices = &surface->mesh.indices[first];
            double weight = weight_of(&surface->mesh, indices, lens);
            if (weight > 0) {
                weights += weight;
                sum = plus(sum, scaled(colour_of(world, surface, indices[0], linear), weight));
            }
        }
    }
    return scaled(sum, 1 / weights);
}
