#include "tools/lint/lint.h"

#include "formats/image_file.h"
#include "luanti/texture_class.h"
#include "support/parallel.h"
#include "tools/lint/coverage.h"
#include "tools/lint/mending.h"
#include "tools/lint/rules.h"
#include "tools/pack/pack_terms.h"

#include <skink/resample.h>
#include <stdlib.h>
#include <string.h>

#define BYTES_PER_MIB 1048576.0

enum {
    USUAL_ART_WIDTH = 16
};

const uint32_t texture_sizes[TEXTURE_SIZE_COUNT] = {128, 256, 512};

static loaded_set load_set(const texture_set *set, normal_y stated, findings *found) {
    loaded_set loaded = {set};
    failure why;
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        const media_file *file = set->files[kind];
        if (file && !image_read_file(file->path, IMAGE_AS_DATA, &loaded.images[kind], &why)) {
            add_finding(found, RULE_UNREADABLE, file->relative_path, "%s", why.message);
        }
    }
    if (set->game_art &&
        !image_read_file(set->game_art->path, IMAGE_AS_DATA, &loaded.game_art, &why)) {
        add_finding(found, RULE_UNREADABLE, ".", "the game's art: %s", why.message);
    }
    const media_file *normal = set->files[SKINK_IMAGE_NORMAL];
    loaded.green_down =
        stated == NORMAL_Y_AUTO ? normal && normal->in_minecraft_pack : stated == NORMAL_Y_DOWN;
    return loaded;
}

static uint64_t bytes_with_mips(uint32_t width, uint32_t height) {
    uint64_t own = (uint64_t)width * height * SKINK_PIXEL_BYTES;
    return width > 1 || height > 1
               ? own + bytes_with_mips(width > 1 ? width / 2 : 1, height > 1 ? height / 2 : 1)
               : own;
}

// An image whose art is unknown is counted as that of a tile of the usual width.
static void count_memory(const skink_image *image, const skink_image *art, lint_result *result) {
    uint32_t art_width = art->rgba ? art->width : USUAL_ART_WIDTH;
    uint32_t art_height = art->rgba
                              ? art->height
                              : (USUAL_ART_WIDTH * image->height + image->width - 1) / image->width;
    result->images++;
    for (size_t i = 0; i < TEXTURE_SIZE_COUNT; i++) {
        uint32_t width = image->width;
        uint32_t height = image->height;
        skink_capped_size(texture_sizes[i], art_width, art_height, &width, &height);
        result->bytes_at_size[i] += bytes_with_mips(width, height);
    }
}

typedef struct lint_job {
    const media_sources *sources;
    const texture_sets *sets;
    texture_uses uses;
    lint_result *result;
} lint_job;

static void note_use(const lint_job *job, loaded_set *loaded) {
    const media_file *art = loaded->set->game_art;
    loaded->has_nodes = job->uses.list.count > 0;
    loaded->use = art ? use_of_texture(&job->uses, art->name) : NULL;
    loaded->material_class = class_of_texture(basename(name_of_set(loaded->set)),
                                              loaded->use ? loaded->use->owner : NULL);
}

static bool lint_set(void *context, size_t index, failure *why) {
    (void)why;
    const lint_job *job = context;
    lint_result own = {0};
    loaded_set loaded =
        load_set(&job->sets->items[index], job->sources->pack_normal_y, &own.findings);
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        if (loaded.images[kind].rgba) {
            count_memory(&loaded.images[kind], &loaded.game_art, &own);
            own.maps += kind != SKINK_IMAGE_ALBEDO;
        }
    }
    note_use(job, &loaded);
    if (!loaded.set->is_spare) {
        check_shapes(&loaded, &own.findings);
    }
    check_map_kinds(&loaded, &own.findings);
    check_normal_map(&loaded, &own.findings);
    check_specular_map(&loaded, &own.findings);
    check_seams(&loaded, &own.findings);
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_image_free(NULL, &loaded.images[kind]);
    }
    skink_image_free(NULL, &loaded.game_art);
    wait_for_turn();
    move_findings(&own.findings, &job->result->findings);
    job->result->images += own.images;
    job->result->maps += own.maps;
    for (size_t i = 0; i < TEXTURE_SIZE_COUNT; i++) {
        job->result->bytes_at_size[i] += own.bytes_at_size[i];
    }
    return true;
}

static bool lint_sets(const media_library *library, const texture_sets *sets,
                      const node_dump *nodes, lint_result *result, failure *why) {
    lint_job job = {media_sources_of(library), sets,
                    find_texture_uses(nodes ? nodes : &(node_dump){.nodes = {0}}),
                    .result = result};
    bool ok = parallel_in_order(sets->count, lint_set, &job, why);
    texture_uses_free(&job.uses);
    return ok;
}

static void lint_whole(const media_library *library, lint_result *result) {
    pack_terms terms = find_outlying_terms(media_pack_files(library));
    if (!terms.has_licence) {
        add_finding(&result->findings, RULE_NO_LICENCE, ".", "the pack has no licence file");
    }
    pack_terms_free(&terms);
    for (size_t i = 0; i < TEXTURE_SIZE_COUNT; i++) {
        add_finding(&result->findings, RULE_MEMORY, ".",
                    "at a texture size of %u, its %zu images take %.2f MiB with mips",
                    texture_sizes[i], result->images,
                    (double)result->bytes_at_size[i] / BYTES_PER_MIB);
    }
}

bool lint_pack(const media_library *library, const node_dump *nodes, lint_result *result,
               failure *why) {
    *result = (lint_result){0};
    texture_sets sets = group_texture_sets(library);
    bool ok = check_coverage(media_sources_of(library), library, &sets, nodes, why) &&
              lint_sets(library, &sets, nodes, result, why);
    if (ok && nodes) {
        check_cropping(library, nodes, &result->findings);
    }
    name_table named = {0};
    check_names(library, nodes, &result->findings);
    check_overrides(library, nodes, &named, &result->findings);
    check_unused(library, &sets, &named, &result->findings);
    lint_whole(library, result);
    settle_renamings(&result->findings);
    sort_findings(&result->findings);
    name_table_free(&named);
    free(sets.items);
    return ok;
}
