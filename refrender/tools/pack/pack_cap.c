#include "tools/pack/pack_cap.h"

#include "formats/image_file.h"
#include "luanti/minecraft_animation.h"
#include "luanti/pack_usage.h"
#include "support/parallel.h"
#include "tools/pack/pack_copy.h"
#include "tools/pack/texture_fit.h"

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
    pack_cap_counts *counts;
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
    bool ok = add_as_png(job->output, file->relative_path, file, &reduced, why);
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
    char *mcmeta = file->in_minecraft_pack ? find_mcmeta(job->pack, file) : NULL;
    uint32_t frames = square_frames(&source.image);
    frames = mcmeta && frames > 0 && as->art_width == as->art_height ? frames : 1;
    free(mcmeta);
    *reduced = skink_capped_size(job->sources->texture_size, as->art_width, as->art_height * frames,
                                 &width, &height);
    bool ok = !*reduced || write_reduced(job, file, as->key.kind, &source, width, height, why);
    skink_image_free(NULL, &source.image);
    return ok;
}

static bool write_one_file(void *context, size_t index, failure *why) {
    const cap_job *job = context;
    const media_file *file = &job->pack->files.items[index];
    const use *as = &job->uses[index];
    bool reduced = false;
    if ((as->art_width > 0 && !cap_image(job, file, as, &reduced, why)) ||
        (!reduced && !pack_output_add_copy(job->output, file->relative_path, file->path, why))) {
        return false;
    }
    job->output->has_green_up |= as->key.kind == SKINK_IMAGE_NORMAL && !file->in_minecraft_pack &&
                                 job->sources->pack_normal_y != NORMAL_Y_DOWN;
    bool is_image = is_image_name(file->name);
    job->counts->images += is_image;
    job->counts->reduced += reduced;
    job->counts->art_unknown += is_image && as->art_width == 0;
    job->counts->other_files += !is_image;
    return true;
}

bool pack_cap(const media_sources *sources, const char *out, pack_cap_counts *counts,
              failure *why) {
    *counts = (pack_cap_counts){0};
    media_library *library = media_open(sources, why);
    if (!library) {
        return false;
    }
    pack_output output = {0};
    cap_job job = {sources, &output, library, media_pack_files(library), counts};
    job.uses = allocate(job.pack->files.count, sizeof *job.uses);
    bool ok = (job.pack->files.count > 0 || FAIL(why, "%s: the pack is empty", sources->pack)) &&
              check_pack_dresses_media(sources, library, why) &&
              pack_output_open(out, sources, library, &output, why) && find_uses(&job, why) &&
              parallel_in_order(job.pack->files.count, write_one_file, &job, why) &&
              carry_surroundings(sources->pack, job.pack, &output, &counts->other_files, why);
    ok = pack_output_end(&output, ok, why);
    free(job.uses);
    media_close(library);
    return ok;
}
