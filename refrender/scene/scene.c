#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

void scene_free(scene *world) {
    for (size_t i = 0; i < world->layers.count; i++) {
        skink_layer_free(NULL, &world->layers.items[i]);
    }
    for (size_t i = 0; i < world->surfaces.count; i++) {
        skink_surface_free(NULL, &world->surfaces.items[i].mesh);
        free(world->surfaces.items[i].contacts);
        free(world->surfaces.items[i].nodes.marks);
    }
    free(world->layers.items);
    free(world->surfaces.items);
    free(world->unseen.items);
    free(world->objects.items);
    free(world->lamps.items);
    free(world->traits.items);
    free(world->kinds.items);
    arena_free(&world->names);
    placeholder_list_free(&world->placeholders);
    *world = (scene){0};
}

// A surface's arrays share one block, so only their pages can go.
static void forget_array(float **values, size_t count) {
    release_pages(*values, count * sizeof **values);
    *values = NULL;
}

void scene_forget_attributes(scene *world) {
    for (size_t i = 0; i < world->surfaces.count; i++) {
        skink_surface *mesh = &world->surfaces.items[i].mesh;
        size_t count = mesh->vertex_capacity;
        forget_array(&mesh->normals, 3 * count);
        forget_array(&mesh->tangents, 4 * count);
        forget_array(&mesh->uvs, 2 * count);
        forget_array(&mesh->uv2s, 2 * count);
    }
}

void scene_describe_layer(scene *world, layer_traits traits) {
    while (world->traits.count < world->layers.count) {
        bool is_last = world->traits.count + 1 == world->layers.count;
        LIST_APPEND(&world->traits, is_last ? traits : (layer_traits){0});
    }
}

layer_traits scene_layer_traits(const scene *world, size_t layer) {
    return layer < world->traits.count ? world->traits.items[layer] : (layer_traits){0};
}

size_t scene_vertex_count(const scene *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->surfaces.count; i++) {
        count += world->surfaces.items[i].mesh.vertex_count;
    }
    return count;
}

uint8_t *copy_vertex_light(const scene *world, uint8_t *bytes) {
    for (size_t i = 0; i < world->surfaces.count; i++) {
        const skink_surface *mesh = &world->surfaces.items[i].mesh;
        if (mesh->vertex_count > 0) {
            bytes = mempcpy(bytes, mesh->custom0, (size_t)mesh->vertex_count * LIGHT_BYTES);
        }
    }
    return bytes;
}
