#include "tools/export/gltf_scene.h"

#include "formats/json.h"
#include "scene/lamps.h"
#include "scene/settings_json.h"
#include "tools/export/gltf_mesh.h"

#include <stdlib.h>

#define LIGHTS "KHR_lights_punctual"
#define NEAR_PLANE_NODES 0.03125
#define ORTHOGRAPHIC_FAR_NODES 4096.0

// Far from a lamp its light tends to this over the distance squared, and glTF's to 1 over that.
#define LAMP_SPREAD 4.0

enum {
    EXPORT_VERSION = 1
};

typedef struct scene_job {
    glb file;
    const scene *world;
    const shot *frame;
    cJSON *root_nodes;
} scene_job;

// `at` is in mesh space. The node stands where that is in the whole map.
static cJSON *add_node(scene_job *job, const char *name, vector at) {
    cJSON_AddItemToArray(job->root_nodes, cJSON_CreateNumber(cJSON_GetArraySize(job->root_nodes)));
    cJSON *node = glb_append(job->file.json, "nodes", NULL, NULL);
    const int32_t *origin = job->world->origin;
    cJSON_AddStringToObject(node, "name", name);
    glb_add_vector(node, "translation",
                   plus(at, mirror_z((vector){origin[0], origin[1], origin[2]})));
    return node;
}

// The quaternion that takes the axes to these. Each row is it, times one of its own parts, and the
// row of the largest part is the one that rounding spoils least.
static void add_rotation(cJSON *node, vector x, vector y, vector z) {
    double rows[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(rows); i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    double *row = rows[best];
    double size = sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2] + row[3] * row[3]);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        row[i] /= size;
    }
    cJSON_AddItemToObject(node, "rotation", cJSON_CreateDoubleArray(row, COUNT_OF(rows)));
}

static void add_camera(scene_job *job) {
    const camera *lens = &job->frame->camera;
    cJSON *node = add_node(job, "camera", lens->eye);
    add_rotation(node, lens->right, scaled(lens->down, -1), scaled(lens->forward, -1));
    cJSON *added = glb_append(job->file.json, "cameras", node, "camera");
    const char *type = lens->is_orthographic ? "orthographic" : "perspective";
    cJSON_AddStringToObject(added, "type", type);
    cJSON *projection = cJSON_AddObjectToObject(added, type);
    double half_height = lens->pixel_size * lens->height / 2;
    if (lens->is_orthographic) {
        cJSON_AddNumberToObject(projection, "xmag", lens->pixel_size * lens->width / 2);
        cJSON_AddNumberToObject(projection, "ymag", half_height);
        cJSON_AddNumberToObject(projection, "zfar", ORTHOGRAPHIC_FAR_NODES);
    } else {
        cJSON_AddNumberToObject(projection, "aspectRatio", (double)lens->width / lens->height);
        cJSON_AddNumberToObject(projection, "yfov", 2 * atan(half_height));
    }
    cJSON_AddNumberToObject(projection, "znear", NEAR_PLANE_NODES);
}

static double brightest(vector colour) {
    return fmax(colour.x, fmax(colour.y, colour.z));
}

// `colour` is not black. A light of 1 makes a white surface white, which in glTF takes pi.
static cJSON *add_light(scene_job *job, cJSON *node, const char *type, vector colour) {
    glb *file = &job->file;
    cJSON *light = glb_append(glb_extension(file, file->json, LIGHTS), "lights",
                              glb_extension(file, node, LIGHTS), "light");
    double most = brightest(colour);
    cJSON_AddStringToObject(light, "type", type);
    glb_add_vector(light, "color", (vector){colour.x / most, colour.y / most, colour.z / most});
    cJSON_AddNumberToObject(light, "intensity", M_PI * most);
    return light;
}

static void add_sun(scene_job *job) {
    const sky *above = &job->frame->conditions[0].sky;
    vector colour = scaled(above->sun_light, job->frame->settings.sun);
    if (brightest(colour) > 0) {
        cJSON *node = add_node(job, above->is_moon ? "moon" : "sun", job->frame->camera.eye);
        vector back = unit(mirror_z(above->to_sun));
        vector right =
            unit(cross(fabs(back.y) < 0.5 ? (vector){0, 1, 0} : (vector){1, 0, 0}, back));
        add_rotation(node, right, cross(back, right), back);
        add_light(job, node, "directional", colour);
    }
}

static void add_lamps(scene_job *job) {
    skink_lamp_pool pool;
    skink_lamp *lamps =
        light_lamps(job->world, job->frame, (size_t)job->frame->settings.lamps, &pool);
    for (size_t i = 0; i < pool.count; i++) {
        const skink_lamp *lit = &lamps[i];
        vector colour = scaled(lit->light, LAMP_SPREAD);
        cJSON *light = add_light(job, add_node(job, "lamp", lit->position), "point", colour);
        cJSON_AddNumberToObject(light, "range", lit->level);
        cJSON_AddBoolToObject(cJSON_AddObjectToObject(light, "extras"), "shadowed",
                              i < (size_t)job->frame->settings.shadowed_lamps);
    }
    free(lamps);
}

// What glTF has no place for.
static cJSON *describe_frame(const shot *frame) {
    cJSON *extras = start_document("skink-export", EXPORT_VERSION);
    int size[] = {(int)frame->camera.width, (int)frame->camera.height};
    cJSON_AddItemToObject(extras, "size", cJSON_CreateIntArray(size, COUNT_OF(size)));
    const sky *above = &frame->conditions[0].sky;
    cJSON *colours = cJSON_AddObjectToObject(extras, "sky");
    glb_add_vector(colours, "dome_horizon", above->dome_horizon);
    glb_add_vector(colours, "dome_top", above->dome_top);
    glb_add_vector(colours, "ambient_horizon", above->ambient_horizon);
    glb_add_vector(colours, "ambient_top", above->ambient_top);
    glb_add_vector(colours, "fill", above->fill);
    add_settings_json(extras, &frame->settings);
    return extras;
}

bool write_gltf_scene(const scene *world, const shot *frame, const char *path, failure *why) {
    scene_job job = {.world = world, .frame = frame};
    glb_start(&job.file);
    cJSON *only = glb_append(job.file.json, "scenes", job.file.json, "scene");
    cJSON_AddItemToObject(only, "extras", describe_frame(frame));
    job.root_nodes = cJSON_AddArrayToObject(only, "nodes");
    if (world->surfaces.count > 0) {
        add_gltf_mesh(&job.file, add_node(&job, "surfaces", splat(0)), world, frame);
    }
    add_camera(&job);
    add_sun(&job);
    add_lamps(&job);
    bool ok = glb_write(&job.file, path, why);
    glb_free(&job.file);
    return ok;
}
