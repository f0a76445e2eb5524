// The composer's public face, and its cache.
#include "skink/compose.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "base/text.h"
#include "texture/expression/build.h"

#define DEFAULT_CACHE_BYTES (UINT64_C(256) << 20)

enum {
    KNOWN_FLAGS = SKINK_COMPOSE_PAST_MISTAKES | SKINK_COMPOSE_NODE_TILE |
                  SKINK_COMPOSE_NO_COMPANIONS | SKINK_COMPOSE_FINE_ALBEDO,
};

typedef struct entry {
    skink_texture texture; // first, so that a texture leads back to its entry
    built_texture built;
    struct entry *older, *newer; // while nobody holds it
    size_t holders;
    uint64_t bytes;
    uint32_t number;
    uint32_t hash;
    uint32_t flags;
    char expression[]; // and after it the first image's name
} entry;

struct skink_composer {
    skink_host host;
    skink_composer_options options;
    skink_media *media;
    entry **entries; // by number
    size_t entry_capacity;
    uint32_t entry_count;
    skink_hash_index index;
    entry *oldest, *newest; // of the released entries
    uint64_t released_bytes;
};

typedef struct sought_entry {
    const skink_composer *composer;
    const char *expression;
    uint32_t flags;
} sought_entry;

static bool is_sought(const void *key, uint32_t number) {
    const sought_entry *sought = key;
    const entry *held = sought->composer->entries[number];
    return held->flags == sought->flags && strcmp(held->expression, sought->expression) == 0;
}

static bool reserve_entry(skink_composer *composer, skink_error *error) {
    size_t count = composer->entry_count;
    entry **entries = skink_reserve(&composer->host, composer->entries, &composer->entry_capacity,
                                    count + 1, sizeof(entry *), error);
    composer->entries = entries ? entries : composer->entries;
    return entries && skink_index_reserve(&composer->host, &composer->index, count, error);
}

static void place_entry(skink_composer *composer, entry *placed, uint32_t number) {
    placed->number = number;
    composer->entries[number] = placed;
    skink_index_add(&composer->index, placed->hash, number);
}

// The last entry takes its number.
static void free_entry(skink_composer *composer, entry *freed) {
    entry *last = composer->entries[--composer->entry_count];
    skink_index_remove(&composer->index, freed->hash, freed->number, last->hash, last->number);
    last->number = freed->number;
    composer->entries[last->number] = last;
    skink_free_built_texture(&composer->host, &freed->built);
    skink_release(&composer->host, freed);
}

skink_status skink_composer_create(const skink_host *host, skink_media *media,
                                   const skink_composer_options *options, skink_composer **composer,
                                   skink_error *error) {
    *composer = NULL;
    if (!media) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a composer needs media");
    }
    skink_composer *made = skink_allocate(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    *made =
        (skink_composer){host_copy(host), options ? *options : (skink_composer_options){0}, media};
    if (made->options.cache_bytes == 0) {
        made->options.cache_bytes = DEFAULT_CACHE_BYTES;
    }
    *composer = made;
    return SKINK_OK;
}

void skink_composer_free(skink_composer *composer) {
    if (!composer) {
        return;
    }
    while (composer->entry_count > 0) {
        free_entry(composer, composer->entries[composer->entry_count - 1]);
    }
    skink_host host = composer->host;
    skink_release(&host, composer->entries);
    skink_index_free(&host, &composer->index);
    skink_release(&host, composer);
}

static void leave_released_list(skink_composer *composer, entry *leaving) {
    *(leaving->older ? &leaving->older->newer : &composer->oldest) = leaving->newer;
    *(leaving->newer ? &leaving->newer->older : &composer->newest) = leaving->older;
    composer->released_bytes -= leaving->bytes;
}

void skink_composer_release(skink_composer *composer, const skink_texture *texture) {
    entry *released = (entry *)texture;
    if (!released || --released->holders > 0) {
        return;
    }
    if (released->bytes > composer->options.cache_bytes) { // it would only push out all the rest
        free_entry(composer, released);
        return;
    }
    while (composer->released_bytes + released->bytes > composer->options.cache_bytes) {
        entry *oldest = composer->oldest;
        leave_released_list(composer, oldest);
        free_entry(composer, oldest);
    }
    released->older = composer->newest;
    released->newer = NULL;
    *(composer->newest ? &composer->newest->newer : &composer->oldest) = released;
    composer->newest = released;
    composer->released_bytes += released->bytes;
}

static const skink_image *image_or_null(const entry *owner, map_kind kind) {
    const picture *held = &owner->built.images[kind];
    return is_present(held) ? &held->image : NULL;
}

// NULL if memory runs out. Otherwise the entry has taken over `built`.
static entry *new_entry(const skink_composer *composer, const char *expression, const tree *parsed,
                        const built_texture *built, skink_error *error) {
    const step *first = skink_first_image(parsed, parsed->root);
    size_t expression_bytes = strlen(expression) + 1;
    size_t name_bytes = first ? span_length(first->name) + 1 : 0;
    size_t bytes = sizeof(entry) + expression_bytes + name_bytes;
    entry *made = skink_allocate(&composer->host, 1, bytes, error);
    if (!made) {
        return NULL;
    }
    *made = (entry){.built = *built, .holders = 1, .bytes = bytes};
    memcpy(made->expression, expression, expression_bytes);
    made->texture = (skink_texture){
        .albedo = image_or_null(made, MAP_NONE),
        .normal = image_or_null(made, MAP_NORMAL),
        .specular = image_or_null(made, MAP_SPECULAR),
        .fine_albedo = image_or_null(made, MAP_FINE_ALBEDO),
        .first_image =
            first ? memcpy(made->expression + expression_bytes, first->name.start, name_bytes)
                  : NULL,
        .relief_depth = built->relief_depth,
        .incomplete = built->incomplete,
    };
    for (map_kind kind = MAP_NONE; kind < MAP_KIND_COUNT; kind++) {
        const picture *held = &built->images[kind];
        made->bytes += held->owned ? pixel_count(&held->image) * SKINK_PIXEL_BYTES : 0;
    }
    return made;
}

static skink_status build_entry(skink_composer *composer, const char *expression, uint32_t flags,
                                entry **made, skink_error *error) {
    const skink_host *host = &composer->host;
    tree parsed;
    skink_status status = skink_parse_expression(
        host, expression, flags & SKINK_COMPOSE_PAST_MISTAKES, &parsed, error);
    if (status != SKINK_OK) {
        return status;
    }
    built_texture built;
    status = skink_build_texture(host, composer->media, &composer->options, &parsed, flags, &built,
                                 error);
    if (status == SKINK_OK) {
        *made = new_entry(composer, expression, &parsed, &built, error);
        if (!*made) {
            skink_free_built_texture(host, &built);
            status = SKINK_ERROR_MEMORY;
        }
    }
    skink_free_tree(host, &parsed);
    return status;
}

static entry *hold_cached(skink_composer *composer, const char *expression, uint32_t flags,
                          uint32_t hash) {
    uint32_t number = skink_index_find(&composer->index, hash, is_sought,
                                       &(sought_entry){composer, expression, flags});
    entry *cached = number == SKINK_NOT_FOUND ? NULL : composer->entries[number];
    if (cached && cached->holders++ == 0) {
        leave_released_list(composer, cached);
    }
    return cached;
}

static skink_status hold_new(skink_composer *composer, const char *expression, uint32_t flags,
                             uint32_t hash, entry **made, skink_error *error) {
    if (!reserve_entry(composer, error)) {
        return SKINK_ERROR_MEMORY;
    }
    skink_error cause;
    cause.message[0] = '\0'; // clearing all of it would show in the time of a small texture
    skink_status status = build_entry(composer, expression, flags, made, &cause);
    if (status != SKINK_OK && cause.position == 0) { // "offset 0" would read as a place in a file
        return SKINK_FAIL(error, status, "%s", cause.message);
    }
    if (status != SKINK_OK) {
        return SKINK_FAIL_AT(error, status, cause.position, "at offset %zu: %s", cause.position,
                             cause.message);
    }
    (*made)->hash = hash;
    (*made)->flags = flags;
    place_entry(composer, *made, composer->entry_count++);
    return SKINK_OK;
}

skink_status skink_compose(skink_composer *composer, const char *expression, uint32_t flags,
                           const skink_texture **texture, skink_error *error) {
    *texture = NULL;
    if (!expression || flags & ~(uint32_t)KNOWN_FLAGS) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "composing needs an expression and known flags");
    }
    uint32_t hash = skink_text_hash(skink_text_of(expression));
    entry *held = hold_cached(composer, expression, flags, hash);
    skink_status status =
        held ? SKINK_OK : hold_new(composer, expression, flags, hash, &held, error);
    if (status == SKINK_OK) {
        *texture = &held->texture;
    }
    return status;
}

skink_layer_desc skink_texture_layer_desc(const skink_texture *texture) {
    return (skink_layer_desc){.albedo = texture->albedo,
                              .normal = texture->normal,
                              .specular = texture->specular,
                              .relief_depth = texture->relief_depth};
}
