#include "tools/pack/pack_convert.h"

#include "luanti/mod_order.h"
#include "luanti/pack_usage.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "tools/pack/attribution.h"
#include "tools/pack/pack_maps_only.h"
#include "tools/pack/pack_output.h"
#include "tools/pack/pack_tree.h"
#include "tools/pack/texture_fit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DESCRIPTION "description = Converted from a Minecraft pack: see ATTRIBUTION.md\n"

enum {
    ART_TEXELS = 16 // to which a texture size counts its pixels
};

// A row that was skipped for a name that is nearly right.
typedef struct mistyped_row {
    const media_file *art_file; // that it was meant to dress
    const char *cause;
} mistyped_row;

typedef struct convert_job {
    const conversion *request;
    const minecraft_pack *pack;
    const media_library *game;
    conversion_counts *counts;
    maps_only_list maps_only;
    name_table dressed;
    name_table dressed_mods;
    FILE *origins;
    arena skipped; // for each such row, its line and the cause
    LIST(mistyped_row) mistyped;
    pack_output output;
} convert_job;

// A name in the output is always that of one of the game's own files, never one from the pack. A
// server's file replaces only its exact namesake, and a client tells the format by the content.
static char *path_in_output(const convert_job *job, const media_file *art_file,
                            skink_image_kind kind) {
    const char *name = art_file->name;
    bool is_mod = job->request->mod_name != NULL;
    const char *own_ending = is_mod ? strrchr(art_file->path, '.') : ".png";
    return format_text("%s%.*s%s", is_mod ? "textures/" : "", (int)(strrchr(name, '.') - name),
                       name,
                       kind == SKINK_IMAGE_ALBEDO ? own_ending : skink_companion_suffix(kind));
}

// Encodes on this job's thread, and then waits for its turn.
static bool add_images(convert_job *job, const media_file *art_file, texture_images *images,
                       failure *why) {
    arena files = {0};
    size_t sizes[SKINK_IMAGE_KIND_COUNT] = {0};
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_image *image = &images->kinds[kind];
        arena_adopt(&files, image->rgba ? png_encode(image, PNG_TEXTURE, &sizes[kind]) : NULL);
        skink_image_free(NULL, image);
    }
    wait_for_turn();
    bool ok = true;
    for (skink_image_kind kind = 0; ok && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        if (sizes[kind] > 0) {
            char *path = path_in_output(job, art_file, kind);
            ok = pack_output_add(&job->output, path, art_file->name, files.items[kind], sizes[kind],
                                 why);
            free(path);
            job->output.has_green_up |= kind == SKINK_IMAGE_NORMAL;
            job->counts->images++;
        }
    }
    arena_free(&files);
    return ok;
}

static void note_dressed(convert_job *job, const texture_map_row *row, const media_file *art_file) {
    name_table_add(&job->dressed, row->game_texture);
    fprintf(job->origins, "%s from %s\n", art_file->name, row->pack_path);
    job->counts->textures++;
    if (art_file->mod_name) {
        name_table_add(&job->dressed_mods, art_file->mod_name);
    }
    if (job->request->mod_name && art_file->role == MEDIA_OF_GAME) {
        say("warning: %s is in the game's own textures folder, which wins over a mod",
            art_file->path);
    }
}

static bool skip_row(convert_job *job, const texture_map_row *row, const char *cause,
                     const char *name, const char *hint) {
    const char *map = job->request->sources->texture_map;
    char *place =
        map ? format_text("%s:%zu", map, row->line) : format_text("%s", row->game_texture);
    wait_for_turn();
    arena_adopt(&job->skipped, format_text("%s: skipped: %s %s%s", place, cause, name, hint));
    free(place);
    return true;
}

// Of the row that was last skipped. `art_file` may be NULL.
static void suspect_row(convert_job *job, const media_file *art_file) {
    if (art_file) {
        LIST_APPEND(&job->mistyped,
                    (mistyped_row){art_file, job->skipped.items[job->skipped.count - 1]});
    }
}

static bool is_empty(const texture_images *images) {
    return !images->kinds[SKINK_IMAGE_ALBEDO].rgba && !images->kinds[SKINK_IMAGE_NORMAL].rgba &&
           !images->kinds[SKINK_IMAGE_SPECULAR].rgba;
}

static bool dress(convert_job *job, const texture_map_row *row, const media_file *art_file,
                  const skink_image *art, texture_images *images, failure *why) {
    const char *name = art_file->name;
    if (is_empty(images)) {
        near_miss near = nearest_in_pack(&job->pack->source.folder, row->pack_path);
        skip_row(job, row, "the pack has no", row->pack_path, near.hint);
        suspect_row(job, *near.hint && near.edits <= 1 ? art_file : NULL);
        return true;
    }
    if (is_maps_only(&job->maps_only, row->game_texture)) {
        skink_image_free(NULL, &images->kinds[SKINK_IMAGE_ALBEDO]);
    }
    if (is_empty(images)) {
        return skip_row(job, row, "it is maps only, and the pack has no maps for", row->pack_path,
                        "");
    }
    if (!texture_fits_art(images, art)) {
        return skip_row(job, row, "the game's art has another shape than", row->pack_path, "");
    }
    const texture_use *use = use_of_texture(job->request->uses, name);
    if (!fit_texture_to_art(images, art, job->request->sources->texture_size / ART_TEXELS,
                            use && use->is_laid_down, why)) {
        return FAIL_WITHIN(why, "%s for %s", row->pack_path, name);
    }
    bool ok = add_images(job, art_file, images, why);
    note_dressed(job, row, art_file);
    return ok;
}

static bool convert_row(void *context, size_t index, failure *why) {
    convert_job *job = context;
    const texture_map_row *row = &job->request->map->rows.items[index];
    show_progress("converting", index, job->request->map->rows.count);
    const media_file *art_file = media_locate(job->game, &(skink_media_key){row->game_texture});
    if (!art_file) {
        near_miss near = nearest_in_game(job->game, row->game_texture);
        skip_row(job, row, "the game has no", row->game_texture, near.hint);
        suspect_row(job, media_locate(job->game, &(skink_media_key){near.name}));
        return true;
    }
    skink_image art = {0};
    texture_images images = {0};
    bool ok = image_read_file(art_file->path, IMAGE_AS_DATA, &art, why);
    if (ok) {
        texture_request request = {
            job->request->sources->pack_normal_y, square_frames(&art),
            !is_tinted_by_game(use_of_texture(job->request->uses, art_file->name), &art)};
        ok = minecraft_pack_read(job->pack, row->pack_path, &request, &images, why) &&
             dress(job, row, art_file, &art, &images, why);
    }
    texture_images_free(&images);
    skink_image_free(NULL, &art);
    return ok;
}

// A map may well have rows for other games and packs, but a slip must not undo an earlier run.
static bool check_nothing_dropped(const convert_job *job, const mistyped_row *row, failure *why) {
    bool ok = true;
    for (skink_image_kind kind = 0; ok && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        char *path = path_in_output(job, row->art_file, kind);
        ok = has_name(&job->dressed, row->art_file->name) ||
             !has_name(&job->output.earlier.paths, path) ||
             FAIL(why, "%s/%s would be removed, so mend or delete its row: %s", job->output.folder,
                  path, row->cause);
        free(path);
    }
    return ok;
}

static bool check_rows(const convert_job *job, const texture_map *map, failure *why) {
    const arena *skipped = &job->skipped;
    if (job->counts->textures == 0) {
        return FAIL(why, "no row dresses a texture: %s", (const char *)skipped->items[0]);
    }
    if (!check_maps_only_used(&job->maps_only, &job->dressed, why)) {
        return false;
    }
    for (size_t i = 0; i < job->mistyped.count; i++) {
        if (!check_nothing_dropped(job, &job->mistyped.items[i], why)) {
            return false;
        }
    }
    if (job->request->sources->texture_map && !job->request->allows_unused &&
        !check_pack_names(job->pack, job->game, map, job->request->sources, why)) {
        return false;
    }
    for (size_t i = 0; i < skipped->count; i++) {
        say("warning: %s", (const char *)skipped->items[i]);
    }
    job->counts->rows_skipped = skipped->count;
    return true;
}

static bool convert_rows(convert_job *job, failure *why) {
    const texture_map *map = job->request->map;
    const char *maps_only = job->request->maps_only;
    bool ok = (!maps_only || maps_only_read(maps_only, &job->maps_only, why)) &&
              parallel_in_order(map->rows.count, convert_row, job, why);
    end_progress();
    return ok && check_rows(job, map, why);
}

static bool add_text(convert_job *job, const char *name, const char *text, failure *why) {
    return pack_output_add(&job->output, name, name, text, strlen(text), why);
}

// Of two mods' files of one name, Luanti serves that of the mod that loads later.
static bool add_mod_files(convert_job *job, failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *conf = or_exit(open_memstream(&text, &size));
    fprintf(conf, "name = %s\n" DESCRIPTION "optional_depends =", job->request->mod_name);
    const char *separator = " ";
    for (size_t i = 0; i < job->dressed_mods.names.count; i++) {
        const char *name = job->dressed_mods.names.items[i];
        if (is_mod_name(name)) {
            fprintf(conf, "%s%s", separator, name);
            separator = ", ";
        }
    }
    fputc('\n', conf);
    fclose(conf);
    if (job->dressed_mods.names.count == 0) {
        say("warning: --media holds no mods: list those that are dressed in mod.conf's "
            "optional_depends");
    }
    bool ok = add_text(job, "mod.conf", text, why) &&
              add_text(job, "init.lua", "-- This mod only serves textures.\n", why);
    free(text);
    return ok;
}

bool pack_convert(const conversion *request, const minecraft_pack *pack, const media_library *game,
                  conversion_counts *counts, failure *why) {
    *counts = (conversion_counts){0};
    char *origins = NULL;
    size_t origins_size = 0;
    convert_job job = {request, pack, game, counts,
                       .origins = or_exit(open_memstream(&origins, &origins_size))};
    bool ok = pack_output_open(request->out, request->sources, game, &job.output, why) &&
              convert_rows(&job, why);
    fclose(job.origins);
    char *attribution = ok ? compose_attribution(pack, origins, why) : NULL;
    ok = attribution && add_text(&job, "ATTRIBUTION.md", attribution, why) &&
         (request->mod_name ? add_mod_files(&job, why)
                            : add_text(&job, "texture_pack.conf", DESCRIPTION, why));
    ok = pack_output_end(&job.output, ok, why);
    free(attribution);
    free(origins);
    maps_only_free(&job.maps_only);
    name_table_free(&job.dressed);
    name_table_free(&job.dressed_mods);
    arena_free(&job.skipped);
    free(job.mistyped.items);
    return ok;
}
