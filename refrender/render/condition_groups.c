#include "render/condition_groups.h"

#include <string.h>

static bool is_same_sky(const sky *a, const sky *b) {
    return same_vector(a->to_sun, b->to_sun) && same_vector(a->sun_light, b->sun_light) &&
           same_vector(a->dome_horizon, b->dome_horizon) && same_vector(a->dome_top, b->dome_top) &&
           same_vector(a->fill, b->fill) && a->is_moon == b->is_moon;
}

static bool is_same_light(const uint8_t *a, const uint8_t *b, const scene *world) {
    return a && b ? memcmp(a, b, scene_vertex_count(world) * LIGHT_BYTES) == 0 : a == b;
}

static bool look_alike(const condition *a, const condition *b, const scene *world,
                       const godot_material *all) {
    return !all->screen_images && (!(all->reads & READS_SKY) || is_same_sky(&a->sky, &b->sky)) &&
           (!(all->reads & READS_VERTEX_LIGHT) ||
            is_same_light(a->vertex_light, b->vertex_light, world));
}

size_t group_conditions(const shot *whole, const scene *world, const material_table *materials,
                        condition_group groups[MAX_CONDITIONS]) {
    godot_material all = reads_of(materials);
    size_t count = 0;
    for (size_t i = 0; i < whole->condition_count; i++) {
        const condition *own = &whole->conditions[i];
        condition_group *group = groups;
        while (group < groups + count && !look_alike(own, group->part.conditions, world, &all)) {
            group++;
        }
        if (group == groups + count) {
            groups[count++] = (condition_group){
                {whole->camera, whole->settings, .shifts_alike = whole->shifts_alike}};
        }
        group->places[group->part.condition_count] = i;
        group->part.conditions[group->part.condition_count++] = *own;
    }
    return count;
}
