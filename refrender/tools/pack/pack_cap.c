#include "tools/pack/pack_cap.h"

#include "formats/image_file.h"
#include "luanti/pack_usage.h"
#include "tools/pack/pack_output.h"
#include "tools/pack/pack_terms.h"
#include "tools/pack/pack_tree.h"

#include <skink/relief.h>
#include <skink/resample.h>
#include <stdlib.h>
#include <string.h>

// What the game would use one of the pack's files as.
typedef struct use {
    skink_media_key key;
    uint32_t art_width; // 0 if it would not be used
    uint32_t art_height;
} use;

typedef struct cap_job {
    const media_sources *sources;
    pack_output *output;
    const media_library *library;
    const media_folder *pack;
    use *uses; // one for each of the pack's files
} cap_job;

// "arrow_n.png" is art where the game has no "arrow.png".
static bool is_art(const media_library *library, const char *name) {
    size_t stem = 0;
    if (skink_kind_of_file(name, &stem) == SKINK_IMAGE_ALBEDO) {
        return true;
    }
    bool has_albedo = false;
    for (const char *const *extension = image_extensions; *extension; extension++) {
        char *albedo = format_text("%.*s%s", (int)stem, name, *extension);
        has_albedo |= media_locate(library, &(skink_media_key){albedo}) != NULL;
        free(albedo);
    }
    return !has_albedo;
}

// A file that dresses several of the game's textures keeps enough for the largest. Files of the
// same name in a Luanti pack's other folders are alternatives to it, and are held likewise.
static void record_use(cap_job *job, const media_file *file, use added) {
    for (; file; file = file->in_minecraft_pack ? NULL : media_folder_next(job->pack, file)) {
        use *known = &job->uses[file - job->pack->files.items];
        if (added.art_width > known->art_width) {
            *known = added;
        }
    }
}

static bool find_uses_of(cap_job *job, const media_file *art_file, failure *why) {
    skink_image art = {0};
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_media_key key = {art_file->name, (skink_image_kind)kind, SKINK_MEDIA_PACK};
        const media_file *file = media_locate(job->library, &key);
        if (file && !art.rgba && !image_read_file(art_file->path, IMAGE_AS_DATA, &art, why)) {
            return false;
        }
        record_use(job, file, (use){key, art.width, art.height});
    }
    skink_image_free(NULL, &art);
    return true;
}

static bool find_uses(cap_job *job, failure *why) {
    for (size_t i = 0; i < job->sources->folder_count; i++) {
        const media_folder *game = media_game_files(job->library, i);
        for (size_t j = 0; j < game->files.count; j++) {
            const media_file *file = &game->files.items[j];
            if (file == media_locate(job->library, &(skink_media_key){file->name}) &&
                is_art(job->library, file->name) && !find_uses_of(job, file, why)) {
                return false;
            }
        }
    }
    return true;
}

// Luanti finds a pack's image under any extension, so a JPEG or TGA may become a PNG.
static bool write_png(const cap_job *job, const media_file *file, const skink_image *image,
                      failure *why) {
    const char *name = file->relative_path;
    const char *extension = strrchr(name, '.');
    char *renamed = format_text("%.*s%s", (int)(extension - name), name,
                                strcasecmp(extension, ".png") == 0 ? extension : ".png");
    bool ok = pack_output_add_image(job->output, renamed, file->path, image, why);
    free(renamed);
    return ok;
}

// Filtered green up, so that the result is the one that the cap gives on load.
static bool write_reduced(const cap_job *job, const media_file *file, skink_image_kind kind,
                          skink_media_file *source, uint32_t width, uint32_t height, failure *why) {
    if (source->green_down) {
        skink_normal_flip_green(&source->image);
    }
    skink_image reduced;
    skink_error error;
    if (skink_image_resample(NULL, &source->image, kind, width, height, &reduced, &error) !=
        SKINK_OK) {
        return FAIL(why, "%s: %s", file->path, error.message);
    }
    if (source->green_down) {
        skink_normal_flip_green(&reduced);
    }
    bool ok = write_png(job, file, &reduced, why);
    skink_image_free(NULL, &reduced);
    return ok;
}

// Leaves `*reduced` false, and writes nothing, if the image is within the cap.
static bool cap_image(const cap_job *job, const media_file *file, const use *as, bool *reduced,
                      failure *why) {
    skink_media_file source;
    if (!media_read_image(job->library, &as->key, file, &source, why)) {
        return false;
    }
    uint32_t width = source.image.width;
    uint32_t height = source.image.height;
    // Over still art, each frame of a Minecraft strip counts on its own.
    uint32_t frames =
        as->art_width == as->art_height ? media_minecraft_frames(file, &source.image) : 1;
    *reduced = skink_capped_size(job->sources->texture_size, as->art_width, as->art_height * frames,
                                 &width, &height);
    bool ok = !*reduced || write_reduced(job, file, as->key.kind, &source, width, height, why);
    skink_image_free(NULL, &source.image);
    return ok;
}

static bool write_files(const cap_job *job, pack_cap_counts *counts, failure *why) {
    for (size_t i = 0; i < job->pack->files.count; i++) {
        const media_file *file = &job->pack->files.items[i];
        const use *as = &job->uses[i];
        bool reduced = false;
        if (as->art_width > 0 && !cap_image(job, file, as, &reduced, why)) {
            return false;
        }
        if (!reduced && !pack_output_add_copy(job->output, file->relative_path, file->path, why)) {
            return false;
        }
        job->output->has_green_up |= as->key.kind == SKINK_IMAGE_NORMAL &&
                                     !file->in_minecraft_pack &&
                                     job->sources->pack_normal_y != NORMAL_Y_DOWN;
        bool is_image = is_image_name(file->name);
        counts->images += is_image;
        counts->reduced += reduced;
        counts->art_unknown += is_image && as->art_width == 0;
        counts->other_files += !is_image;
    }
    return true;
}

// Part of a Minecraft pack takes its direction from the top of that pack.
static bool carry_marker(const cap_job *job, pack_cap_counts *counts, failure *why) {
    char *marker = minecraft_marker_over(job->pack->root);
    bool is_missing = marker && !has_name(&job->output->result.paths, MINECRAFT_MARKER);
    bool ok = !is_missing || pack_output_add_copy(job->output, MINECRAFT_MARKER, marker, why);
    counts->other_files += is_missing;
    free(marker);
    return ok;
}

// Terms from above the pack give way to a namesake that is nearer.
static bool carry_terms(const cap_job *job, pack_cap_counts *counts, failure *why) {
    pack_terms terms = find_outlying_terms(job->pack);
    warn_of_guessed_licence(job->sources->pack, &terms);
    bool ok = true;
    for (size_t i = 0; ok && i < terms.files.count; i++) {
        const char *name = terms.files.items[i].relative_path;
        while (has_name(&job->output->result.paths, name)) {
            name = arena_adopt(&terms.text, format_text("pack-%s", name));
        }
        ok = pack_output_add_copy(job->output, name, terms.files.items[i].path, why);
    }
    counts->other_files += terms.files.count;
    pack_terms_free(&terms);
    return ok;
}

bool pack_cap(const media_sources *sources, const char *out, pack_cap_counts *counts,
              failure *why) {
    *counts = (pack_cap_counts){0};
    media_library *library = media_open(sources, why);
    if (!library) {
        return false;
    }
    pack_output output = {0};
    cap_job job = {sources, &output, library, media_pack_files(library)};
    job.uses = allocate(job.pack->files.count, sizeof *job.uses);
    bool ok = (job.pack->files.count > 0 || FAIL(why, "%s: the pack is empty", sources->pack)) &&
              check_pack_dresses_media(sources, library, why) &&
              pack_output_open(out, sources, library, &output, why) && find_uses(&job, why) &&
              write_files(&job, counts, why) && carry_marker(&job, counts, why) &&
              carry_terms(&job, counts, why);
    ok = pack_output_end(&output, ok, why);
    free(job.uses);
    media_close(library);
    return ok;
}
