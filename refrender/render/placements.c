#include "render/placements.h"

#include "scene/shader_types.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXEL_BYTES = 16,
    HALF_BITS = 16,
};

typedef struct placement_record {
    struct {
        vec3 direction;
        float origin; // one of its numbers, among the meshes
    } axes[3];
    vec3 origin; // in the world
    float first_vertex;
    skink_uv_rect bounds;
    float tier;
    float slots;
    float unused[2];
} placement_record;

static_assert(sizeof(placement_record) == (size_t)PLACEMENT_TEXELS * TEXEL_BYTES,
              "see interface.h");

typedef struct placed_vertex {
    uint32_t placement;
    uint32_t uv2;
} placed_vertex;

static placement_record record_of(const scene *world, const scene_surface *surface,
                                  const scene_object *object) {
    const object_pose *pose = &object->pose;
    vec3 origin = to_vec3(to_mesh_space(pose->at, world->origin));
    return (placement_record){{{to_vec3(mirror_z(pose->axes[0])), origin.x},
                               {to_vec3(mirror_z(pose->axes[1])), origin.y},
                               {to_vec3(scaled(mirror_z(pose->axes[2]), -1)), origin.z}},
                              to_vec3(mirror_z(pose->at)),
                              (float)object->first_vertex,
                              surface->uv_bounds,
                              (float)surface->style.tier,
                              pose->values ? (float)pose->values->slots : 0};
}

static uint32_t uv2_of(const scene_surface *surface, size_t vertex) {
    const float *uv2 = &surface->mesh.uv2s[2 * vertex];
    uint32_t x =
        surface->contacts ? surface->contacts[vertex] : (uint32_t)uv2[0] % SKINK_ARRAY_LAYERS;
    return x | (uint32_t)uv2[1] << HALF_BITS;
}

typedef struct placement_writer {
    const scene *world;
    placed_vertex *vertices;
    size_t vertex; // these two are the next
    size_t object;
    size_t first_texel; // of the records
    FILE *records;
} placement_writer;

// NULL for a vertex that is in the world's space.
static const scene_object *next_object(placement_writer *to) {
    const scene *world = to->world;
    for (; to->object < world->objects.count; to->object++) {
        const scene_object *object = &world->objects.items[to->object];
        if (to->vertex < object->first_vertex + object->vertex_count) {
            return to->vertex >= object->first_vertex ? object : NULL;
        }
    }
    return NULL;
}

static void write_surface(placement_writer *to, const scene_surface *surface) {
    const scene_object in_world = {to->vertex, 0, unturned_pose(splat(0))};
    const scene_object *last = NULL;
    uint32_t placement = 0;
    for (size_t i = 0; i < surface->mesh.vertex_count; i++, to->vertex++) {
        const scene_object *object = next_object(to);
        object = object ? object : &in_world;
        if (object != last) {
            placement_record record = record_of(to->world, surface, object);
            placement = (uint32_t)(to->first_texel + (size_t)ftell(to->records) / TEXEL_BYTES);
            fwrite(&record, sizeof record, 1, to->records);
            if (object->pose.values) {
                fwrite(object->pose.values->numbers, TEXEL_BYTES, INSTANCE_SLOTS, to->records);
            }
        }
        last = object;
        to->vertices[to->vertex] = (placed_vertex){placement, uv2_of(surface, i)};
    }
}

bool upload_placements(const device *gpu, const scene *world, buffer *made, failure *why) {
    size_t texels = (scene_vertex_count(world) + 1) * sizeof(placed_vertex) / TEXEL_BYTES;
    char *records = NULL;
    size_t size = 0;
    placement_writer to = {world, allocate(texels, TEXEL_BYTES), .first_texel = texels,
                           .records = or_exit(open_memstream(&records, &size))};
    for (size_t i = 0; i < world->surfaces.count; i++) {
        write_surface(&to, &world->surfaces.items[i]);
    }
    fclose(to.records);
    bool ok = buffer_create(gpu, BUFFER_RECORDS, texels * TEXEL_BYTES + size, made, why);
    if (ok) {
        memcpy(mempcpy(made->bytes, to.vertices, texels * TEXEL_BYTES), records, size);
    }
    free(to.vertices);
    free(records);
    return ok;
}
