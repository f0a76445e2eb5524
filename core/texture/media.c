#include "skink/media.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/reserved.h"
#include "skink/relief.h"
#include "skink/resample.h"
#include "texture/alpha.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIRST_TABLE_SIZE = 64
};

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
} image_set;

typedef struct entry {
    image_set images;
    char name[];
} entry;

struct skink_media {
    skink_host host;
    skink_media_options options;
    bool finished;
    entry **table; // open addressing, at most half full
    size_t table_size;
    size_t entry_count;
    uint64_t game_bytes; // as they arrived
};

static entry **place_in(entry **table, size_t size, const char *name) {
    size_t i = (size_t)fnv1a(name) & (size - 1);
    while (table[i] && strcmp(table[i]->name, name) != 0) {
        i = (i + 1) & (size - 1);
    }
    return &table[i];
}

static skink_status resize_table(skink_media *media, size_t size, skink_error *error) {
    entry **table = skink_allocate_zeroed(&media->host, size, sizeof(entry *), error);
    if (!table) {
        return SKINK_ERROR_MEMORY;
    }
    for (size_t i = 0; i < media->table_size; i++) {
        if (media->table[i]) {
            *place_in(table, size, media->table[i]->name) = media->table[i];
        }
    }
    skink_release(&media->host, media->table);
    media->table = table;
    media->table_size = size;
    return SKINK_OK;
}

static entry *existing_entry(const skink_media *media, const char *name) {
    return *place_in(media->table, media->table_size, name);
}

// NULL if memory runs out.
static entry *entry_for(skink_media *media, const char *name, skink_error *error) {
    entry *named = existing_entry(media, name);
    if (named) {
        return named;
    }
    if (2 * (media->entry_count + 1) > media->table_size &&
        resize_table(media, 2 * media->table_size, error) != SKINK_OK) {
        return NULL;
    }
    size_t name_bytes = strlen(name) + 1;
    named = skink_allocate_zeroed(&media->host, 1, sizeof *named + name_bytes, error);
    if (named) {
        memcpy(named->name, name, name_bytes);
        *place_in(media->table, media->table_size, name) = named;
        media->entry_count++;
    }
    return named;
}

skink_status skink_media_create(const skink_host *host, const skink_media_options *options,
                                skink_media **media, skink_error *error) {
    *media = NULL;
    if (USES_RESERVED(options)) {
        return REFUSE_RESERVED(error, skink_media_options);
    }
    *media = skink_allocate_zeroed(host, 1, sizeof **media, error);
    if (!*media) {
        return SKINK_ERROR_MEMORY;
    }
    (*media)->host = host_copy(host);
    (*media)->options = options ? *options : (skink_media_options){0};
    skink_status status = resize_table(*media, FIRST_TABLE_SIZE, error);
    if (status != SKINK_OK) {
        skink_release(host, *media);
        *media = NULL;
    }
    return status;
}

void skink_media_free(skink_media *media) {
    if (!media) {
        return;
    }
    skink_host host = media->host;
    for (size_t i = 0; i < media->table_size; i++) {
        for (int kind = 0; media->table[i] && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            skink_image_free(&host, &media->table[i]->images.slots[kind].image);
        }
        skink_release(&host, media->table[i]);
    }
    skink_release(&host, media->table);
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

static skink_status insert(skink_media *media, const skink_media_key *key, skink_media_file *file,
                           skink_error *error) {
    if (!is_valid(key)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "an image needs a name, kind and source");
    }
    if (media->finished) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "%s: the media is finished", key->name);
    }
    entry *named = entry_for(media, key->name, error);
    if (!named) {
        return SKINK_ERROR_MEMORY;
    }
    if (named->images.slots[key->kind].settled[key->source]) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "%s: its source has already answered for it",
                          key->name);
    }
    return accept(media, &named->images, key, file, error);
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

static skink_status ask(skink_media *media, entry *named, skink_image_kind kind,
                        skink_media_source source, skink_error *error) {
    if (named->images.slots[kind].settled[source]) {
        return SKINK_OK;
    }
    skink_media_key key = {named->name, kind, source};
    skink_media_file file = {0};
    skink_error cause = {0};
    skink_status status =
        media->options.load(media->options.user, &media->host, &key, &file, &cause);
    if (status == SKINK_OK) {
        status = accept(media, &named->images, &key, &file, error);
    } else if (status == SKINK_ERROR_MISSING) {
        named->images.slots[kind].settled[source] = true;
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
    entry *named = entry_for(media, name, error);
    if (!named) {
        return SKINK_ERROR_MEMORY;
    }
    const skink_image *image = &named->images.slots[kind].image;
    skink_status status = ask(media, named, kind, SKINK_MEDIA_PACK, error);
    if (status == SKINK_OK && !image->rgba) {
        status = ask(media, named, kind, SKINK_MEDIA_GAME, error);
    }
    if (status == SKINK_OK && image->rgba) {
        status = ask(media, named, SKINK_IMAGE_ALBEDO, SKINK_MEDIA_GAME, error);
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
    entry *named = existing_entry(media, name);
    if (!named || !named->images.slots[kind].image.rgba) {
        return report_missing(name, kind, error);
    }
    slot *held = &named->images.slots[kind];
    if (!media->finished) { // after that, other threads may be reading
        held->lent = true;
    }
    *found = (skink_media_image){&held->image, named->images.art_width, named->images.art_height,
                                 held->relief_depth};
    return SKINK_OK;
}

skink_media_counts skink_media_count(const skink_media *media) {
    skink_media_counts counts = {0};
    for (size_t i = 0; i < media->table_size; i++) {
        const entry *named = media->table[i];
        for (int kind = 0; named && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            const slot *held = &named->images.slots[kind];
            counts.images += held->image.rgba != NULL;
            counts.reduced += held->reduced;
            counts.art_unknown += held->image.rgba && named->images.art_width == 0;
            counts.bytes += pixel_count(&held->image) * SKINK_PIXEL_BYTES;
        }
    }
    return counts;
}

uint32_t skink_media_texture_size(const skink_media *media) {
    return media->options.texture_size;
}
