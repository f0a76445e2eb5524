#include "skink/media.h"

#include "base/engine_images.h"
#include "base/error.h"
#include "base/mask_name.h"
#include "base/memory.h"
#include "base/text_set.h"
#include "skink/relief.h"
#include "skink/resample.h"
#include "texture/alpha.h"
#include "texture/media_changes.h"

#include <inttypes.h>

#define NAME_SEPARATORS "^()[=:,{&\\" // in an expression

// The one image of a kind that stands for a name.
typedef struct slot {
    skink_image image;
    double relief_depth;
    bool settled[SKINK_MEDIA_SOURCE_COUNT]; // that source has given its image, or said it has none
    bool reduced;
    bool lent; // to a caller, so it may no longer change
} slot;

typedef struct image_set {
    slot slots[SKINK_IMAGE_KIND_COUNT];
    uint32_t art_width;
    uint32_t art_height;
    uint64_t game_bytes;
    uint64_t revision; // of its last change
} image_set;

struct skink_media {
    skink_host host;
    skink_media_options options;
    bool finished;
    bool was_ever_finished;
    skink_text_set names;
    image_set **sets; // by name. Each has its own block, since its images are lent by address
    size_t set_capacity;
    uint64_t game_bytes; // as they arrived
    uint64_t revision;
    uint64_t odd_revision; // of the last change that no search of an expression would find
};

static image_set *existing_set(const skink_media *media, const char *name) {
    uint32_t number = skink_text_set_find(&media->names, skink_text_of(name));
    return number == SKINK_NOT_FOUND ? NULL : media->sets[number];
}

// NULL if memory runs out.
static image_set *set_for(skink_media *media, const char *name, skink_error *error) {
    image_set *set = existing_set(media, name);
    if (set) {
        return set;
    }
    const skink_host *host = &media->host;
    uint32_t number = media->names.count;
    image_set **sets = skink_reserve(host, media->sets, &media->set_capacity, (size_t)number + 1,
                                     sizeof(image_set *), error);
    if (!sets) {
        return NULL;
    }
    media->sets = sets;
    set = skink_allocate_zeroed(host, 1, sizeof *set, error);
    if (!set ||
        skink_text_set_add(host, &media->names, skink_text_of(name), &number, error) != SKINK_OK) {
        skink_release(host, set);
        return NULL;
    }
    sets[number] = set;
    return set;
}

skink_status skink_media_create(const skink_host *host, const skink_media_options *options,
                                skink_media **media, skink_error *error) {
    *media = NULL;
    *media = skink_allocate_zeroed(host, 1, sizeof **media, error);
    if (!*media) {
        return SKINK_ERROR_MEMORY;
    }
    (*media)->host = host_copy(host);
    (*media)->options = options ? *options : (skink_media_options){0};
    return SKINK_OK;
}

void skink_media_free(skink_media *media) {
    if (!media) {
        return;
    }
    skink_host host = media->host;
    for (size_t i = 0; i < media->names.count; i++) {
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            skink_image_free(&host, &media->sets[i]->slots[kind].image);
        }
        skink_release(&host, media->sets[i]);
    }
    skink_release(&host, media->sets);
    skink_text_set_free(&host, &media->names);
    skink_release(&host, media);
}

// Puts a reduced image in the slot if the cap calls for one. The image before it is not freed.
static skink_status cap_slot(const skink_media *media, image_set *set, skink_image_kind kind,
                             skink_error *error) {
    slot *held = &set->slots[kind];
    uint32_t width = held->image.width;
    uint32_t height = held->image.height;
    if (held->lent || held->reduced ||
        !skink_capped_size(media->options.texture_size, set->art_width, set->art_height, &width,
                           &height)) {
        return SKINK_OK;
    }
    const skink_image whole = held->image;
    held->reduced = true;
    skink_status status =
        kind == SKINK_IMAGE_NORMAL
            ? skink_relief_depth(&media->host, &whole, NULL, &held->relief_depth, error)
            : SKINK_OK;
    return status == SKINK_OK ? skink_image_resample(&media->host, &whole, kind, width, height,
                                                     &held->image, error)
                              : status;
}

// Frees each image of `dropped` that is neither in `kept` nor the one that has just arrived.
static void drop_images(const skink_media *media, image_set dropped, const image_set *kept,
                        const skink_image *arrived) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_image *image = &dropped.slots[kind].image;
        if (image->rgba != kept->slots[kind].image.rgba && image->rgba != arrived->rgba) {
            skink_image_free(&media->host, image);
        }
    }
}

// Caps `changed` and puts it in the place of `set`, which a failure leaves as it was.
static skink_status commit(const skink_media *media, image_set *set, image_set changed,
                           const skink_image *arrived, skink_error *error) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_status status = cap_slot(media, &changed, (skink_image_kind)kind, error);
        if (status != SKINK_OK) {
            drop_images(media, changed, set, arrived);
            return status;
        }
    }
    drop_images(media, *set, &changed, arrived);
    *set = changed;
    return SKINK_OK;
}

static bool pack_may_replace(const skink_media *media, const skink_image *pack,
                             const skink_image *game) {
    return !media->options.withhold_companions || !alpha_is_everywhere(pack, 0) ||
           alpha_is_everywhere(game, 0);
}

static bool replaces(const skink_media *media, const skink_media_key *key,
                     const skink_image *arriving, const skink_image *held) {
    if (key->kind != SKINK_IMAGE_ALBEDO && media->options.withhold_companions) {
        return false;
    }
    if (!held->rgba) {
        return true;
    }
    return key->source == SKINK_MEDIA_PACK ? pack_may_replace(media, arriving, held)
                                           : !pack_may_replace(media, held, arriving);
}

// Moves the file's image into its slot if it wins there and the cap lets it stay.
static skink_status accept(skink_media *media, image_set *set, const skink_media_key *key,
                           skink_media_file *file, skink_error *error) {
    if (!file->image.rgba || pixel_count(&file->image) == 0) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "%s: the image is empty", key->name);
    }
    // A few kilobytes from a server can unpack to the largest image. A pack is the player's choice.
    uint64_t bytes = key->source == SKINK_MEDIA_GAME
                         ? (uint64_t)pixel_count(&file->image) * SKINK_PIXEL_BYTES
                         : 0;
    uint64_t limit = skink_host_limits(&media->host).media_bytes;
    if (bytes > limit - media->game_bytes) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "%s: the game's images are past the limit of %" PRIu64 " bytes",
                          key->name, limit);
    }
    image_set changed = *set;
    slot *held = &changed.slots[key->kind];
    bool wins = replaces(media, key, &file->image, &held->image);
    if (wins && held->lent) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "%s: the image to replace is in use",
                          key->name);
    }
    held->settled[key->source] = true;
    changed.game_bytes += bytes;
    if (key->kind == SKINK_IMAGE_ALBEDO && key->source == SKINK_MEDIA_GAME) {
        changed.art_width = file->image.width;
        changed.art_height = file->image.height;
    }
    if (wins) {
        if (key->kind == SKINK_IMAGE_NORMAL && file->green_down) {
            skink_normal_flip_green(&file->image);
        }
        held->image = file->image;
        held->relief_depth = 0;
        held->reduced = false;
    }
    skink_status status = commit(media, set, changed, &file->image, error);
    media->game_bytes += status == SKINK_OK ? bytes : 0;
    if (set->slots[key->kind].image.rgba == file->image.rgba) {
        file->image = (skink_image){0};
    }
    return status;
}

static bool is_valid(const skink_media_key *key) {
    return key->name && (unsigned)key->kind < SKINK_IMAGE_KIND_COUNT &&
           (unsigned)key->source < SKINK_MEDIA_SOURCE_COUNT;
}

static void note_change(skink_media *media, image_set *set, const char *name) {
    set->revision = ++media->revision;
    media->odd_revision = strpbrk(name, NAME_SEPARATORS) ? media->revision : media->odd_revision;
}

static skink_status insert(skink_media *media, const skink_media_key *key, skink_media_file *file,
                           skink_error *error) {
    if (!is_valid(key)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "an image needs a name, kind and source");
    }
    if (media->finished) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "%s: the media is finished", key->name);
    }
    image_set *set = set_for(media, key->name, error);
    if (!set) {
        return SKINK_ERROR_MEMORY;
    }
    if (set->slots[key->kind].settled[key->source]) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "%s: its source has already answered for it",
                          key->name);
    }
    note_change(media, set, key->name);
    return accept(media, set, key, file, error);
}

skink_status skink_media_insert(skink_media *media, const skink_media_key *key,
                                skink_media_file *file, skink_error *error) {
    skink_status status = insert(media, key, file, error);
    skink_image_free(&media->host, &file->image);
    return status;
}

void skink_media_finish(skink_media *media) {
    media->finished = true;
}

void skink_media_forget(skink_media *media, const char *name) {
    media->was_ever_finished |= media->finished;
    media->finished = false;
    image_set *set = name ? existing_set(media, name) : NULL;
    if (set) {
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            skink_image_free(&media->host, &set->slots[kind].image);
        }
        media->game_bytes -= set->game_bytes;
        *set = (image_set){0};
        note_change(media, set, name);
    } else if (media->options.load && media->was_ever_finished) {
        // Finished media keeps no record of what was sought, so anything may have lacked it.
        media->odd_revision = ++media->revision;
    }
}

uint64_t skink_media_revision(const skink_media *media) {
    return media->revision;
}

static bool has_changed(const skink_media *media, uint64_t revision, skink_text name) {
    uint32_t number = skink_text_set_find(&media->names, name);
    return number != SKINK_NOT_FOUND && media->sets[number]->revision > revision;
}

bool skink_media_outdates(const skink_media *media, uint64_t revision, const char *expression) {
    bool found =
        media->odd_revision > revision ||
        (strstr(expression, "[crack") && has_changed(media, revision, skink_text_of(CRACK_STRIP)));
    while (!found && *expression) {
        size_t length = strcspn(expression, NAME_SEPARATORS);
        char part[LONGEST_NAME_BYTES + 1];
        found = has_changed(media, revision, (skink_text){expression, length}) ||
                (name_of_masked_part(expression, length, part) &&
                 has_changed(media, revision, skink_text_of(part)));
        expression += length + (expression[length] != '\0');
    }
    return found;
}

static skink_status ask(skink_media *media, image_set *set, const char *name, skink_image_kind kind,
                        skink_media_source source, skink_error *error) {
    if (set->slots[kind].settled[source]) {
        return SKINK_OK;
    }
    skink_media_key key = {name, kind, source};
    skink_media_file file = {0};
    skink_error cause = {0};
    skink_status status =
        media->options.load(media->options.user, &media->host, &key, &file, &cause);
    if (status == SKINK_OK) {
        status = accept(media, set, &key, &file, error);
    } else if (status == SKINK_ERROR_MISSING) {
        set->slots[kind].settled[source] = true;
        status = SKINK_OK;
    } else {
        skink_describe(error, status, cause.position, "%s", cause.message);
    }
    skink_image_free(&media->host, &file.image);
    return status;
}

// The game's companion is not read where the pack has one; its albedo always is, as the art.
static skink_status load(skink_media *media, const char *name, skink_image_kind kind,
                         skink_error *error) {
    image_set *set = set_for(media, name, error);
    if (!set) {
        return SKINK_ERROR_MEMORY;
    }
    const skink_image *image = &set->slots[kind].image;
    skink_status status = ask(media, set, name, kind, SKINK_MEDIA_PACK, error);
    if (status == SKINK_OK && !image->rgba) {
        status = ask(media, set, name, kind, SKINK_MEDIA_GAME, error);
    }
    if (status == SKINK_OK && image->rgba) {
        status = ask(media, set, name, SKINK_IMAGE_ALBEDO, SKINK_MEDIA_GAME, error);
    }
    return status;
}

static skink_status report_missing(const char *name, skink_image_kind kind, skink_error *error) {
    return kind == SKINK_IMAGE_ALBEDO
               ? SKINK_FAIL(error, SKINK_ERROR_MISSING, "no image is named \"%s\"", name)
               : SKINK_FAIL(error, SKINK_ERROR_MISSING, "\"%s\" has no %s", name,
                            skink_companion_suffix(kind));
}

skink_status skink_media_find(skink_media *media, const char *name, skink_image_kind kind,
                              skink_media_image *found, skink_error *error) {
    *found = (skink_media_image){0};
    if (!is_valid(&(skink_media_key){name, kind})) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "an image needs a name and a kind");
    }
    if (kind != SKINK_IMAGE_ALBEDO && media->options.withhold_companions) {
        return report_missing(name, kind, error);
    }
    skink_status status =
        media->options.load && !media->finished ? load(media, name, kind, error) : SKINK_OK;
    if (status != SKINK_OK) {
        return status;
    }
    image_set *set = existing_set(media, name);
    if (!set || !set->slots[kind].image.rgba) {
        return report_missing(name, kind, error);
    }
    slot *held = &set->slots[kind];
    if (!media->finished) { // after that, other threads may be reading
        held->lent = true;
    }
    *found = (skink_media_image){&held->image, set->art_width, set->art_height, held->relief_depth};
    return SKINK_OK;
}

skink_media_counts skink_media_count(const skink_media *media) {
    skink_media_counts counts = {0};
    for (size_t i = 0; i < media->names.count; i++) {
        const image_set *set = media->sets[i];
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            const slot *held = &set->slots[kind];
            counts.images += held->image.rgba != NULL;
            counts.reduced += held->reduced;
            counts.art_unknown += held->image.rgba && set->art_width == 0;
            counts.bytes += pixel_count(&held->image) * SKINK_PIXEL_BYTES;
        }
    }
    return counts;
}

uint32_t skink_media_texture_size(const skink_media *media) {
    return media->options.texture_size;
}
