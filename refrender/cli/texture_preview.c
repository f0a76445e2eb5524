#include "cli/texture_preview.h"

#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "formats/image_file.h"
#include "formats/image_name.h"
#include "luanti/misnaming.h"
#include "support/files.h"
#include "support/progress.h"
#include "tools/preview/preview.h"
#include "tools/preview/preview_page.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PAGE_TEXTURES = 1000 // of which each adds about 300 kB
};

const flag texture_preview_flags[] = {
    {"before", "PATH", "an earlier texture, or a pack or a game that has it, to show too"},
    {"normal-y", "up|down", "where green points in the normal map"},
    {"class", "CLASS", "the material class; by default, what the file's name suggests"},
    {NULL},
};

typedef struct preview_job {
    const arguments *args;
    settings values;
    normal_y direction;
    media_folder before; // empty unless --before is a folder
    size_t befores_shown;
    frame_renderer *renderer;
} preview_job;

// A texture, and its earlier self if it has one.
typedef struct texture_pair {
    texture_images images[2];
    preview_request requests[2];
    size_t count;
} texture_pair;

bool is_folder_of_textures(const char *path) {
    return is_folder(path) || fnmatch("*.zip", path, FNM_CASEFOLD) == 0;
}

bool write_preview(const char *out, const skink_image *picture, failure *why) {
    bool ok = png_write_file(out, picture, PNG_PICTURE, why);
    if (ok) {
        print_line("%s %ux%u", out, picture->width, picture->height);
    }
    return ok;
}

static bool choose_class(const char *stated, skink_class *chosen, failure *why) {
    for (skink_class each = 0; stated && each < SKINK_CLASS_COUNT; each++) {
        if (strcmp(skink_class_traits_of(each)->name, stated) == 0) {
            *chosen = each;
            return true;
        }
    }
    return !stated ||
           FAIL(why, "--class: '%s' is no material class, as stone, wood and metal are", stated);
}

// NULL if it has none.
static const char *find_before(const preview_job *job, const char *path) {
    if (!job->before.root) {
        return flag_value(job->args, "before");
    }
    char *albedo = albedo_name(path);
    const media_file *found = NULL;
    for (skink_image_kind kind = 0; !found && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        found = media_find_in_pack(&job->before, albedo, kind);
    }
    free(albedo);
    return found ? found->path : NULL;
}

// `name` is its path from the folder that it is in. The pair must be freed even if this fails.
static bool read_pair(preview_job *job, const char *path, const char *name, texture_pair *pair,
                      failure *why) {
    const char *paths[] = {path, find_before(job, name)};
    *pair = (texture_pair){.count = paths[1] ? 2 : 1};
    job->befores_shown += pair->count - 1;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(paths) && paths[i]; i++) {
        pair->requests[i] = preview_of_texture(path, &pair->images[i], &job->values);
        ok = choose_class(flag_value(job->args, "class"), &pair->requests[i].material_class, why) &&
             texture_files_read(paths[i], job->direction, &pair->images[i], why);
    }
    return ok;
}

static void free_pair(texture_pair *pair) {
    texture_images_free(&pair->images[0]);
    texture_images_free(&pair->images[1]);
}

static bool start_renderer(preview_job *job, failure *why) {
    job->renderer = job->renderer ? job->renderer : open_renderer(job->args, why);
    return job->renderer != NULL;
}

static bool check_all_used(const preview_job *job, failure *why) {
    const char *before = flag_value(job->args, "before");
    return (!before || job->befores_shown > 0 ||
            FAIL(why, "--before would go unused: %s has no texture of the same name", before)) &&
           check_shader_flags_used(job->args, job->renderer, why);
}

static bool put_pair(preview_job *job, page *made, const char *name, const texture_pair *pair,
                     failure *why) {
    put_html(made, "<article><h2>%s</h2>\n", name);
    bool ok = start_renderer(job, why);
    if (ok && pair->count > 1) {
        ok = put_views(made, job->renderer, &pair->requests[1], "before: ", why);
        put_html(made, "<p></p>\n");
    }
    ok = ok &&
         put_views(made, job->renderer, &pair->requests[0], pair->count > 1 ? "after: " : "", why);
    put_html(made, "</article>\n");
    return ok;
}

static bool end_preview_page(preview_job *job, page *made, const char *out, size_t count, bool ok,
                             failure *why) {
    ok = end_page(made, out, ok && check_all_used(job, why), why);
    if (ok) {
        print_line("%s: %zu %s", out, count, count == 1 ? "texture" : "textures");
    }
    return ok;
}

static bool show_pair(preview_job *job, const texture_pair *pair, const char *out, failure *why) {
    if (is_page_name(out)) {
        page made;
        start_page(&made, job->args->operands[0]);
        bool ok = check_page_path(out, why) &&
                  put_pair(job, &made, basename(job->args->operands[0]), pair, why);
        return end_preview_page(job, &made, out, 1, ok, why);
    }
    skink_image picture = {0};
    bool ok = check_picture_path(out, why) && start_renderer(job, why) &&
              draw_preview(job->renderer, &pair->requests[0],
                           pair->count > 1 ? &pair->requests[1] : NULL, &picture, why) &&
              check_all_used(job, why) && write_preview(out, &picture, why);
    skink_image_free(NULL, &picture);
    return ok;
}

static bool preview_one(preview_job *job, const char *out, failure *why) {
    const arguments *args = job->args;
    const char *path = args->operands[0];
    char *name = albedo_name(basename(path));
    texture_pair pair;
    bool ok = read_pair(job, path, name, &pair, why) &&
              (pair.images[0].kinds[SKINK_IMAGE_NORMAL].width > 0 ||
               !flag_value(args, "normal-y") || flag_value(args, ALLOW_UNUSED) ||
               FAIL(why, "--normal-y would go unused: %s has no normal map", path)) &&
              (flag_value(args, ALLOW_UNUSED) || check_names_beside(path, name, why)) &&
              show_pair(job, &pair, out, why);
    free_pair(&pair);
    free(name);
    return ok;
}

// One file of each. Of a Minecraft pack, only the blocks are tiles.
static name_table list_textures(const media_folder *folder) {
    name_table albedos = {0};
    name_table files = {0};
    bool is_whole_pack = media_folder_find(folder, MINECRAFT_MARKER) != NULL;
    for (const media_file *file = folder->files.items;
         file < folder->files.items + folder->files.count; file++) {
        bool is_tile =
            !file->in_minecraft_pack || !is_whole_pack || strstr(file->path, "/textures/block");
        char *albedo = albedo_name(file->relative_path);
        if (is_tile && file->role != MEDIA_IGNORED && is_image_name(file->name) &&
            name_table_add(&albedos, albedo) == files.names.count) {
            name_table_add(&files, file->relative_path);
        }
        free(albedo);
    }
    name_table_free(&albedos);
    return files;
}

static bool put_folder(preview_job *job, const media_folder *folder, const name_table *files,
                       const char *out, failure *why) {
    page made;
    start_page(&made, job->args->operands[0]);
    bool ok = true;
    for (size_t i = 0; ok && i < files->names.count; i++) {
        const char *name = files->names.items[i];
        char *path = join_path(folder->root, name);
        texture_pair pair;
        show_progress("drawing", i, files->names.count);
        ok = read_pair(job, path, name, &pair, why) && put_pair(job, &made, name, &pair, why);
        free_pair(&pair);
        free(path);
    }
    end_progress();
    return end_preview_page(job, &made, out, files->names.count, ok, why);
}

static bool preview_folder(preview_job *job, const char *out, failure *why) {
    const char *path = job->args->operands[0];
    media_folder folder;
    bool ok = media_folder_open(path, &folder, why) && check_page_path(out, why);
    name_table files = list_textures(&folder);
    ok = ok && (files.names.count > 0 || FAIL(why, "%s holds no textures", path)) &&
         (files.names.count <= MOST_PAGE_TEXTURES ||
          FAIL(why, "%s has %zu textures, past the limit of %d for a page; give one of its folders",
               path, files.names.count, MOST_PAGE_TEXTURES)) &&
         (job->before.root || !flag_value(job->args, "before") ||
          FAIL(why, "--before is a folder or a zip, as %s is", path)) &&
         put_folder(job, &folder, &files, out, why);
    name_table_free(&files);
    media_folder_close(&folder);
    return ok;
}

bool preview_textures(const arguments *args, const char *out, failure *why) {
    const char *before = flag_value(args, "before");
    media_sources sources = {.pack = args->operands[0]};
    arena memory = {0};
    preview_job job = {args};
    bool ok =
        settings_from_flags(args, LOOK_NATURAL, &job.values, why) &&
        read_media_flags(args, &sources, &memory, why) &&
        (!before || !is_folder_of_textures(before) || media_folder_open(before, &job.before, why));
    job.direction = sources.pack_normal_y;
    ok = ok && (is_folder_of_textures(sources.pack) ? preview_folder : preview_one)(&job, out, why);
    renderer_close(job.renderer);
    media_folder_close(&job.before);
    arena_free(&memory);
    return ok;
}
