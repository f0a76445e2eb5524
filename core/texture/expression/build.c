#include "texture/expression/build.h"

typedef struct pass_plan {
    bool runs;
    bool keeps_base_map;
} pass_plan;

static void run_pass(evaluator *pass, map_kind kind, pass_plan plan, built_texture *built) {
    pass->keeps_base_map = plan.keeps_base_map;
    composite result = skink_evaluate_chain(pass, pass->tree->root, kind);
    picture *wanted = kind == MAP_NONE ? &result.albedo : &result.map;
    if (kind == MAP_NORMAL && !wanted->owned) {
        built->relief_depth = result.relief_depth;
    }
    built->images[kind] = *wanted;
    *wanted = (picture){0};
    skink_drop_composite(&pass->space, &result);
}

// Rehearses every pass that might give an image, and plans those that do. True if the texture is
// incomplete.
static bool rehearse(evaluator *pass, uint32_t flags, pass_plan plans[MAP_KIND_COUNT]) {
    built_texture sizes = {0};
    survey seen = {.wants_companions = !(flags & SKINK_COMPOSE_NO_COMPANIONS),
                   .first_image = skink_first_image(pass->tree, pass->tree->root)};
    pass->space.rehearsing = true;
    pass->survey = &seen;
    plans[MAP_NONE].runs = true;
    run_pass(pass, MAP_NONE, plans[MAP_NONE], &sizes);
    pass->survey = NULL;

    bool is_plain_tile = (flags & SKINK_COMPOSE_NODE_TILE) && skink_is_plain_stack(pass->tree);
    for (map_kind kind = MAP_NORMAL; kind < MAP_KIND_COUNT; kind++) {
        bool is_fine = kind == MAP_FINE_ALBEDO;
        if (is_fine ? flags & SKINK_COMPOSE_FINE_ALBEDO : seen.has_map[kind]) {
            plans[kind].keeps_base_map = !is_fine && is_plain_tile && !seen.has_overlay_map[kind];
            run_pass(pass, kind, plans[kind], &sizes);
            plans[kind].runs = is_present(&sizes.images[kind]);
        }
    }
    return seen.passed_missing_image;
}

skink_status skink_build_texture(const skink_host *host, skink_media *media,
                                 const skink_composer_options *options, const tree *parsed,
                                 uint32_t flags, built_texture *built, skink_error *error) {
    workspace fresh = {host, skink_host_limits(host), .error = error};
    evaluator pass = {fresh, parsed, media, options};
    pass_plan plans[MAP_KIND_COUNT] = {0};
    *built = (built_texture){.incomplete = rehearse(&pass, flags, plans)};
    if (pass.space.status == SKINK_OK) {
        pass.space = fresh;
    }
    for (map_kind kind = MAP_NONE; kind < MAP_KIND_COUNT; kind++) {
        if (plans[kind].runs && pass.space.status == SKINK_OK) {
            run_pass(&pass, kind, plans[kind], built);
        }
    }
    if (pass.space.status != SKINK_OK) {
        skink_free_built_texture(host, built);
    }
    return pass.space.status;
}

void skink_free_built_texture(const skink_host *host, built_texture *built) {
    for (map_kind kind = MAP_NONE; kind < MAP_KIND_COUNT; kind++) {
        if (built->images[kind].owned) {
            skink_image_free(host, &built->images[kind].image);
        }
    }
    *built = (built_texture){0};
}
