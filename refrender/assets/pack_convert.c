#include "assets/pack_convert.h"

#include "assets/attribution.h"
#include "assets/mod_order.h"
#include "assets/pack_output.h"
#include "assets/text_lines.h"
#include "assets/texture_fit.h"
#include "support/files.h"
#include "support/progress.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DESCRIPTION "description = Converted from a Minecraft pack: see ATTRIBUTION.md\n"

enum {
    ART_TEXELS = 16 // to which a texture size counts its pixels
};

typedef struct output_file {
    const char *relative_path;
    const void *bytes; // NULL for an image that the result must not hold
    size_t size;
} output_file;

typedef struct convert_job {
    const conversion *request;
    const minecraft_pack *pack;
    const media_library *game;
    conversion_counts *counts;
    LIST(const char *) maps_only;
    name_table dressed_mods;
    FILE *origins;
    LIST(output_file) files;
    arena memory;
} convert_job;

static bool read_maps_only(convert_job *job, failure *why) {
    text_lines lines;
    if (!job->request->maps_only) {
        return true;
    }
    if (!text_lines_open(job->request->maps_only, &lines, why)) {
        return false;
    }
    arena_adopt(&job->memory, lines.text);
    for (char *line; (line = text_lines_next(&lines));) {
        line = trim_blanks(strsep(&line, "#"));
        if (is_image_name(line)) {
            *strrchr(line, '.') = '\0';
        }
        LIST_APPEND(&job->maps_only, line);
    }
    return true;
}

static bool is_maps_only(const convert_job *job, const char *stem) {
    for (size_t i = 0; i < job->maps_only.count; i++) {
        if (fnmatch(job->maps_only.items[i], stem, 0) == 0) {
            return true;
        }
    }
    return false;
}

// A name in the output is always that of one of the game's own files, never one from the pack. A
// server's file replaces only its exact namesake, and a client tells the format by the content.
static void add_images(convert_job *job, const media_file *art_file, const char *stem,
                       const texture_images *images) {
    const char *folder = job->request->mod_name ? "textures/" : "";
    for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        const char *own_ending = job->request->mod_name ? strrchr(art_file->path, '.') : ".png";
        const char *ending = kind == SKINK_IMAGE_ALBEDO ? own_ending : skink_companion_suffix(kind);
        output_file file = {arena_adopt(&job->memory, format_text("%s%s%s", folder, stem, ending))};
        if (images->kinds[kind].rgba) {
            file.bytes =
                arena_adopt(&job->memory, png_encode(&images->kinds[kind], PNG_SMALL, &file.size));
            job->counts->images++;
        }
        LIST_APPEND(&job->files, file);
    }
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
                     const char *name) {
    say("warning: %s:%zu: skipped: %s %s", job->request->sources->texture_map, row->line, cause,
        name);
    job->counts->rows_skipped++;
    return true;
}

static bool is_empty(const texture_images *images) {
    return !images->kinds[SKINK_IMAGE_ALBEDO].rgba && !images->kinds[SKINK_IMAGE_NORMAL].rgba &&
           !images->kinds[SKINK_IMAGE_SPECULAR].rgba;
}

static bool dress(convert_job *job, const texture_map_row *row, const media_file *art_file,
                  const skink_image *art, texture_images *images, failure *why) {
    const char *name = art_file->name;
    char *stem =
        arena_adopt(&job->memory, format_text("%.*s", (int)(strrchr(name, '.') - name), name));
    if (is_empty(images)) {
        return skip_row(job, row, "the pack has no", row->pack_path);
    }
    if (is_maps_only(job, stem)) {
        skink_image_free(NULL, &images->kinds[SKINK_IMAGE_ALBEDO]);
    }
    if (is_empty(images)) {
        return skip_row(job, row, "it is maps only, and the pack has no maps for", row->pack_path);
    }
    if (!texture_fits_art(images, art)) {
        return skip_row(job, row, "the game's art has another shape than", row->pack_path);
    }
    if (!fit_texture_to_art(images, art, job->request->sources->texture_size / ART_TEXELS, why)) {
        return FAIL_WITHIN(why, "%s for %s", row->pack_path, name);
    }
    add_images(job, art_file, stem, images);
    fprintf(job->origins, "%s from %s\n", name, row->pack_path);
    return true;
}

static bool convert_row(convert_job *job, const texture_map_row *row, failure *why) {
    const media_file *art_file = media_locate(job->game, &(skink_media_key){row->game_texture});
    if (!art_file) {
        return skip_row(job, row, "the game has no", row->game_texture);
    }
    skink_image art = {0};
    texture_images images = {0};
    bool ok = image_read_file(art_file->path, IMAGE_AS_DATA, &art, why) &&
              minecraft_pack_read(job->pack, row->pack_path, job->request->sources->pack_normal_y,
                                  &images, why) &&
              dress(job, row, art_file, &art, &images, why);
    texture_images_free(&images);
    skink_image_free(NULL, &art);
    return ok;
}

static bool convert_rows(convert_job *job, failure *why) {
    const char *path = job->request->sources->texture_map;
    texture_map map;
    bool ok = texture_map_read(path, &map, why);
    for (size_t i = 0; ok && i < map.rows.count; i++) {
        show_progress("converting", i, map.rows.count);
        ok = convert_row(job, &map.rows.items[i], why);
    }
    end_progress();
    texture_map_free(&map);
    return ok && (job->counts->textures > 0 || FAIL(why, "%s: no row dresses a texture", path));
}

// Takes over the text.
static void add_text(convert_job *job, const char *name, char *text) {
    LIST_APPEND(&job->files, (output_file){name, arena_adopt(&job->memory, text), strlen(text)});
}

// Of two mods' files of one name, Luanti serves that of the mod that loads later.
static void add_mod_files(convert_job *job) {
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
    add_text(job, "mod.conf", text);
    add_text(job, "init.lua", format_text("-- This mod only serves textures.\n"));
}

static bool write_files(const convert_job *job, failure *why) {
    const char *out = job->request->out;
    bool ok = make_folders(out, why);
    for (size_t i = 0; ok && i < job->files.count; i++) {
        const output_file *file = &job->files.items[i];
        char *path = pack_output_path(out, file->relative_path, why);
        ok = path && (!file->bytes || write_file(path, file->bytes, file->size, why));
        if (ok && !file->bytes && is_file(path)) {
            say("warning: %s is left from before, and is no part of this result", path);
        }
        free(path);
    }
    return ok;
}

static void warn_of_marker(const char *out) {
    char *marker = minecraft_marker_over(out);
    if (marker) {
        say("warning: %s would have the new pack's green read as down; it points up", marker);
    }
    free(marker);
}

bool pack_convert(const conversion *request, const minecraft_pack *pack, const media_library *game,
                  conversion_counts *counts, failure *why) {
    *counts = (conversion_counts){0};
    char *origins = NULL;
    size_t origins_size = 0;
    convert_job job = {request, pack, game, counts,
                       .origins = or_exit(open_memstream(&origins, &origins_size))};
    bool ok = pack_output_check(request->out, request->sources, game, why) &&
              read_maps_only(&job, why) && convert_rows(&job, why);
    fclose(job.origins);
    char *attribution = ok ? compose_attribution(pack, origins, why) : NULL;
    if (attribution) {
        add_text(&job, "ATTRIBUTION.md", attribution);
        if (request->mod_name) {
            add_mod_files(&job);
        } else {
            add_text(&job, "texture_pack.conf", format_text(DESCRIPTION));
        }
    }
    ok = attribution && write_files(&job, why);
    if (ok) {
        warn_of_marker(request->out);
    }
    free(origins);
    free(job.files.items);
    free(job.maps_only.items);
    name_table_free(&job.dressed_mods);
    arena_free(&job.memory);
    return ok;
}
