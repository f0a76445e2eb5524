#include "tools/match/texture_names.h"

#include "support/sorted.h"

#include <string.h>

#define IMPLIED_COST 0.02F
#define OF_NO_NODE "ui gui hud formspec icon inv inventory item wield particle weather mob"
#define ESCAPE '\x1b'
#define FACE(name) (1 << SKINK_FACE_##name)

static size_t length_if_prefix(const char *name, const char *mod, size_t length) {
    return length > 0 && strncmp(name, mod, length) == 0 && name[length] == '_' ? length : 0;
}

// A name starts with its mod's, by convention, though games borrow each other's. Many mods' names
// start with their game's, as mcl_core does.
static size_t mod_length_of(const named_texture *texture) {
    const char *name = texture->file->name;
    const char *mod = texture->use ? texture->use->owner->name : texture->file->mod_name;
    size_t length = mod ? length_if_prefix(name, mod, strcspn(mod, ":")) : 0;
    if (length > 0) {
        return length;
    }
    size_t game = length_if_prefix(name, "mcl", strlen("mcl"));
    const char *end = strchr(name + game + (game > 0), '_');
    return end ? (size_t)(end - name) : game;
}

// Its first line, without the codes that translate and colour it. Release it with free().
static char *plain_description(const texture_use *use) {
    const char *from = use && use->owner->description ? use->owner->description : "";
    char *plain = allocate(strlen(from) + 1, 1);
    for (char *to = plain; *from && *from != '\n'; from++) {
        if (*from != ESCAPE) {
            *to++ = *from;
        } else if (from[1]) {
            from += from[1] == '(' && strchr(from, ')') ? strchr(from, ')') - from : 1;
        }
    }
    return plain;
}

// NULL for an image that is only some part of its node.
static const char *face_word(const texture_use *use) {
    const int sides = FACE(RIGHT) | FACE(LEFT) | FACE(BACK);
    if (use->is_alone) {
        return "";
    }
    if (use->is_overlay || use->owner->drawtype != SKINK_DRAW_NORMAL) {
        return NULL;
    }
    return (use->faces & sides) == sides ? "side"
           : use->faces & FACE(TOP)      ? "top"
           : use->faces == FACE(BOTTOM)  ? "bottom"
           : use->faces == FACE(FRONT)   ? "front"
                                         : NULL;
}

static void name_texture(named_texture *texture, vocabulary *known) {
    const char *name = texture->file->name;
    char *stem = or_exit(strndup(name, (size_t)(strrchr(name, '.') - name)));
    size_t mod_length = mod_length_of(texture);
    texture->by_file = phrase_of_texture(known, stem, mod_length < strlen(stem) ? mod_length : 0);
    free(stem);
    const char *face = texture->use ? face_word(texture->use) : NULL;
    char *description = plain_description(texture->use);
    if (face && texture->by_file.number == NO_NUMBER) {
        char *text = format_text("%s %s", description, face);
        texture->by_node = phrase_of_texture(known, text, 0);
        free(text);
    }
    phrase described = phrase_of_texture(known, description, 0);
    count_mod_words_in(&texture->by_file, &described);
    free(description);
}

// Whether the game has the name with `letters` taken out at `at`, and `added` put there.
static bool has_sibling(const media_library *game, const char *name, const char *at, size_t letters,
                        const char *added) {
    char *sibling = format_text("%.*s%s%s", (int)(at - name), name, added, at + letters);
    bool has = media_locate(game, &(skink_media_key){sibling}) != NULL;
    free(sibling);
    return has;
}

static bool is_variant(const media_library *game, const char *name, const char *word) {
    const char *at = strstr(name, word);
    return at && has_sibling(game, name, at, strlen(word), "");
}

// Beside grass_side, grass is the top. Beside door, door_side is only its edge.
static void read_between_names(named_texture *texture, const media_library *game,
                               vocabulary *known) {
    const char *name = texture->file->name;
    phrase *own = &texture->by_file;
    const texture_use *use = texture->use;
    texture->is_no_side = use && use->owner->drawtype != SKINK_DRAW_MESH &&
                                  use->owner->tiles[SKINK_TILES_BASE].count > 1
                              ? !(use->faces & ~(FACE(TOP) | FACE(BOTTOM)))
                              : has_sibling(game, name, strrchr(name, '.'), 0, "_side");
    if (texture->is_no_side && !has_sense(known, own, "top bottom end front back")) {
        imply_word(known, own, "top", IMPLIED_COST);
    }
    if (use && use->is_overlay) {
        imply_word(known, own, "overlay", IMPLIED_COST);
    }
    if (is_variant(game, name, "_side")) {
        weigh_word(known, own, "side", 1);
    }
}

// Beside stone, a stone block is something else.
static void tell_blocks_apart(const named_textures *textures, const vocabulary *known) {
    for (named_texture *own = textures->items; own < textures->items + textures->count; own++) {
        bool has_plain = false;
        size_t count = has_sense(known, &own->by_file, "block") ? textures->count : 0;
        for (size_t i = 0; !has_plain && i < count; i++) {
            has_plain = adds_only(known, &own->by_file, &textures->items[i].by_file, "block");
        }
        if (has_plain) {
            weigh_word(known, &own->by_file, "block", 1);
            weigh_word(known, &own->by_node, "block", 1);
        }
    }
}

// Without node definitions, only its name can say that an image is on no node.
static bool may_dress_node(const named_texture *texture, const texture_uses *uses,
                           const vocabulary *known) {
    return texture->use ||
           (uses->list.count == 0 && !has_sense(known, &texture->by_file, OF_NO_NODE));
}

static int by_file_name(const void *a, const void *b) {
    return strcmp(((const named_texture *)a)->file->name, ((const named_texture *)b)->file->name);
}

named_textures name_textures(const media_library *game, const texture_uses *uses,
                             vocabulary *known) {
    named_textures textures = {0};
    const media_folder *folder = NULL;
    for (size_t number = 0; (folder = media_game_files(game, number)); number++) {
        for (size_t i = 0; i < folder->files.count; i++) {
            const media_file *file = &folder->files.items[i];
            named_texture texture = {.file = file, .use = use_of_texture(uses, file->name)};
            size_t stem = 0;
            if (skink_kind_of_file(file->name, &stem) == SKINK_IMAGE_ALBEDO &&
                file == media_locate(game, &(skink_media_key){file->name}) &&
                (texture.use || uses->list.count == 0) && !strpbrk(file->name, "\r\n\x1b")) {
                name_texture(&texture, known);
                read_between_names(&texture, game, known);
                if (may_dress_node(&texture, uses, known)) {
                    LIST_APPEND(&textures, texture);
                }
            }
        }
    }
    LIST_SORT(&textures, by_file_name);
    tell_blocks_apart(&textures, known);
    if (textures.count > 0) {
        find_series(&textures.items->by_file, textures.count, sizeof *textures.items);
    }
    return textures;
}
