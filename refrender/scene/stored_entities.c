#include "scene/stored_entities.h"

#include "scene/entities.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    REACH_NODES = 8, // how far from its position an entity is taken to show
};

static bool may_show(const voxel_region *region, culling cull, vector position) {
    grid_point node = nearest_node(position);
    grid_point block = block_of_node(node);
    if (!voxel_region_node(region, node) || !voxel_region_draws(region, block) ||
        tier_of_block(&region->shape.tiers, block) != SKINK_NEAR_TIER) {
        return false;
    }
    return !culls_box(&cull, box_grown((grid_box){node, node}, REACH_NODES));
}

entity_list choose_entities(const stored_entities *stored, const node_dump *game,
                            const voxel_region *region, const culling *cull, node_kinds *kinds) {
    entity_list made = {0};
    if (!stored || stored->count == 0 || region->blocks.count == 0) {
        return made;
    }
    culling own = *cull;
    own.bounds = voxel_region_bounds(region);
    made.air = kind_of(kinds, "air");
    for (size_t i = 0; i < stored->count; i++) {
        const stored_entity *entity = &stored->items[i];
        if (may_show(region, own, entity->position)) {
            appearance shown = appearance_of(game, entity, &made.memory);
            uint16_t kind = shown.kind == APPEARS_AS_NODE ? kind_of(kinds, shown.node) : 0;
            LIST_APPEND(&made.chosen, (chosen_entity){entity->name, shown, kind});
        }
    }
    return made;
}

void entity_list_free(entity_list *entities) {
    free(entities->chosen.items);
    arena_free(&entities->memory);
}

typedef struct crowd {
    entity_context context;
    handover *to;
    size_t vertex_count;  // of the scene
    name_table costumes;  // what entities that share an outfit have in common
    LIST(outfit) outfits; // numbered as those are
    name_table unknown;   // these two, to warn of
    name_table faults;
    arena memory;
} crowd;

static uint8_t light_around(const lit_map *map, const double position[3]) {
    grid_point node = nearest_node((vector){position[0], position[1], position[2]});
    return voxel_region_node(map->region, node)->param1;
}

// The node is meshed alone in a block of air that has the light of its place, and then moved there.
static bool add_as_node(crowd *all, const chosen_entity *entity, uint16_t air, failure *why) {
    const skink_entity_desc *desc = &entity->shown.desc;
    const grid_point middle = {SKINK_BLOCK_SIDE / 2, SKINK_BLOCK_SIDE / 2, SKINK_BLOCK_SIDE / 2};
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
    uint8_t light = light_around(all->context.map, desc->position);
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i] = (skink_voxel){air, light};
    }
    voxels[voxel_index(middle)] = (skink_voxel){entity->kind, light, entity->shown.param2};
    skink_neighbourhood around = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels};
    skink_mesh mesh = {0};
    bool ok = mesh_one_node(all->context.map, &around, middle,
                            (int32_t[]){middle.x, middle.y, middle.z}, &mesh, why);
    vector at = to_mesh_space((vector){desc->position[0], desc->position[1], desc->position[2]},
                              all->context.world->origin);
    const double centre[] = {at.x, at.y, at.z};
    for (size_t i = 0; i < mesh.surface_count; i++) {
        skink_surface *surface = &mesh.surfaces[i].surface;
        for (size_t j = 0; j < 3 * (size_t)surface->vertex_count; j++) {
            surface->positions[j] =
                (float)(centre[j % 3] + surface->positions[j] * fabs(desc->visual_size[j % 3]));
        }
        all->vertex_count += surface->vertex_count;
        mesh.surfaces[i].material.wave = SKINK_WAVE_NONE;
        hand_over_surface(all->to, &mesh.surfaces[i], SKINK_NEAR_TIER);
    }
    skink_mesh_free(NULL, &mesh);
    return ok;
}

// Release it with free().
static char *costume_of(const appearance *shown) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    fprintf(stream, "%d %d %d %u %u %s", shown->desc.visual, shown->desc.blended,
            shown->is_double_sided, shown->desc.sheet_size[0], shown->desc.sheet_size[1],
            shown->model ? shown->model : "");
    for (size_t i = 0; i < shown->textures.count; i++) {
        fprintf(stream, "\n%s", shown->textures.items[i] ? shown->textures.items[i] : "");
    }
    fclose(stream);
    return or_exit(text);
}

// A slot with no texture is a flat colour with no alpha.
static outfit *outfit_for(crowd *all, const appearance *shown) {
    size_t number = name_table_add(&all->costumes, arena_adopt(&all->memory, costume_of(shown)));
    if (number == all->outfits.count) {
        fixture_material *materials =
            arena_allocate(&all->memory, shown->textures.count, sizeof *materials);
        for (size_t i = 0; i < shown->textures.count; i++) {
            materials[i] =
                (fixture_material){.name = arena_adopt(&all->memory, format_text("%zu", i)),
                                   .texture = shown->textures.items[i],
                                   .alpha = shown->desc.blended ? ALPHA_BLEND : ALPHA_BY_TEXTURE,
                                   .double_sided = shown->is_double_sided};
        }
        LIST_APPEND(&all->outfits, (outfit){materials});
    }
    return &all->outfits.items[number];
}

static void add_textured(crowd *all, const chosen_entity *chosen) {
    const appearance *shown = &chosen->shown;
    fixture_entity entity = {
        chosen->name,          shown->desc,
        shown->model,          .tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
        .light = shown->light, .stated_light = {-1, -1, -1}};
    entity.materials.count = shown->textures.count;
    entity.materials.items = arena_allocate(&all->memory, shown->textures.count, sizeof(size_t));
    for (size_t i = 0; i < shown->textures.count; i++) {
        entity.materials.items[i] = i;
    }
    failure why;
    if (!add_entity(&all->context, &entity, outfit_for(all, shown), all->vertex_count, &why)) {
        add_failure_context(&why, "the entity %s is left out", chosen->name);
        name_table_add(&all->faults, why.message);
    }
    const scene *drawn = all->context.world;
    all->vertex_count += drawn->objects.items[drawn->objects.count - 1].vertex_count;
}

static void warn_of_left_out(const crowd *all) {
    for (size_t i = 0; i < all->faults.names.count; i++) {
        say("warning: %s", all->faults.names.items[i]);
    }
    if (all->unknown.names.count > 0) {
        char *names = join_names(&all->unknown);
        say("warning: these entities are left out, as the map does not tell their look: %s", names);
        free(names);
    }
}

static void crowd_free(crowd *all) {
    for (size_t i = 0; i < all->outfits.count; i++) {
        free(all->outfits.items[i].skins.items);
    }
    free(all->outfits.items);
    name_table_free(&all->costumes);
    name_table_free(&all->unknown);
    name_table_free(&all->faults);
    arena_free(&all->memory);
}

bool add_stored_entities(const entity_list *entities, const camera_pose *pose, const lit_map *map,
                         media_library *media, handover *to, failure *why) {
    if (entities->chosen.count == 0) {
        return true;
    }
    texture_source textures = {.library = media, .composer = composer_open(media, NULL, why)};
    crowd all = {{to->drawn, to->settings, pose, &textures, skink_content_table(to->content), map},
                 to,
                 scene_vertex_count(to->drawn)};
    bool ok = textures.composer != NULL;
    for (size_t i = 0; ok && i < entities->chosen.count; i++) {
        const chosen_entity *entity = &entities->chosen.items[i];
        if (entity->shown.kind == APPEARS_TEXTURED) {
            add_textured(&all, entity);
        } else if (entity->shown.kind == APPEARS_AS_NODE) {
            ok = add_as_node(&all, entity, entities->air, why);
        } else if (entity->shown.kind == APPEARS_UNKNOWN) {
            name_table_add(&all.unknown, *entity->name ? entity->name : "one without a name");
        }
    }
    warn_of_left_out(&all);
    crowd_free(&all);
    skink_composer_free(textures.composer);
    return ok;
}
