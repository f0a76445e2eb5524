#include "render/godot_camera.h"

#include "support/memory.h"

// A Camera3D's defaults.
#define NEAR_PLANE_NODES 0.05
#define FAR_PLANE_NODES 4000.0
#define SPAN_NODES (FAR_PLANE_NODES - NEAR_PLANE_NODES)

static mat4 affine(vector x, vector y, vector z, vector offset) {
    const vector columns[] = {x, y, z, offset};
    mat4 made = {0};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        made.columns[i][0] = (float)columns[i].x;
        made.columns[i][1] = (float)columns[i].y;
        made.columns[i][2] = (float)columns[i].z;
    }
    made.columns[3][3] = 1;
    return made;
}

// The four numbers that take (z, 1) to clip space's z and w.
typedef struct depth_terms {
    double z_per_z, z_offset, w_per_z, w_offset;
} depth_terms;

static depth_terms depth_terms_of(const camera *lens) {
    return lens->is_orthographic
               ? (depth_terms){1 / SPAN_NODES, FAR_PLANE_NODES / SPAN_NODES, 0, 1}
               : (depth_terms){NEAR_PLANE_NODES / SPAN_NODES,
                               NEAR_PLANE_NODES * FAR_PLANE_NODES / SPAN_NODES, -1, 0};
}

static mat4 projection(double x, double y, depth_terms z) {
    return (mat4){{{(float)x, 0, 0, 0},
                   {0, (float)y, 0, 0},
                   {0, 0, (float)z.z_per_z, (float)z.w_per_z},
                   {0, 0, (float)z.z_offset, (float)z.w_offset}}};
}

void write_godot_matrices(const camera *lens, vector origin, Shot *record) {
    vector x = lens->right;
    vector y = scaled(lens->down, -1);
    vector z = scaled(lens->forward, -1);
    vector eye = plus(origin, lens->eye);
    record->inverse_view = affine(x, y, z, eye);
    record->view = affine((vector){x.x, y.x, z.x}, (vector){x.y, y.y, z.y}, (vector){x.z, y.z, z.z},
                          (vector){-dot(x, eye), -dot(y, eye), -dot(z, eye)});

    double half_width = lens->pixel_size * lens->width / 2;
    double half_height = lens->pixel_size * lens->height / 2;
    depth_terms t = depth_terms_of(lens);
    double det = t.z_per_z * t.w_offset - t.z_offset * t.w_per_z;
    record->projection = projection(1 / half_width, -1 / half_height, t);
    record->inverse_projection = projection(
        half_width, -half_height,
        (depth_terms){t.w_offset / det, -t.z_offset / det, -t.w_per_z / det, t.z_per_z / det});
}

float godot_depth(const camera *lens, double nodes) {
    depth_terms t = depth_terms_of(lens);
    double depth = (t.z_offset - t.z_per_z * nodes) / (t.w_offset - t.w_per_z * nodes);
    return (float)fmin(fmax(depth, 0), 1);
}
