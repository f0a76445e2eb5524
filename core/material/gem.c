#include "material/text.h"
#include "skink/route.h"

// The words of a tile that bear on its gem.
typedef struct gem_words {
    bool vetoed;
    bool solid;
    bool worked; // as the polished blocks of quartz are
    bool kinds[SKINK_GEM_QUARTZ + 1];
} gem_words;

static bool is_among(skink_text word, const char *list) {
    return skink_text_has_word(skink_text_of(list), ' ', word);
}

static void note_word(gem_words *words, skink_text word) {
    words->vetoed |=
        is_among(word, "lamp glass tinted ice glow post calcite bud cluster torch wire") ||
        skink_text_starts_with(word, "meselamp");
    words->solid |= is_among(word, "block budding");
    words->worked |= is_among(word, "bricks chiseled pillar smooth");
    words->kinds[SKINK_GEM_EMERALD] |= skink_text_starts_with(word, "emerald");
    words->kinds[SKINK_GEM_AMETHYST] |= skink_text_starts_with(word, "amethyst");
    words->kinds[SKINK_GEM_MESE] |=
        skink_text_starts_with(word, "mese") && !skink_text_starts_with(word, "mesecon");
    words->kinds[SKINK_GEM_QUARTZ] |= is_among(word, "quartz");
}

// Spares nearly every tile the reading of its words.
static bool may_name_gem(const char *tile) {
    return strstr(tile, "emerald") || strstr(tile, "amethyst") || strstr(tile, "mese") ||
           strstr(tile, "quartz");
}

uint8_t skink_gem_code(const char *tile) {
    if (tile && strstr(tile, "diamond")) {
        return strstr(tile, "diamond_block") ? SKINK_GEM_SOLID : SKINK_GEM_MASKED;
    }
    if (!tile || !may_name_gem(tile)) {
        return SKINK_GEM_NONE;
    }
    gem_words words = {0};
    while (*tile) {
        size_t length = strspn(tile, "abcdefghijklmnopqrstuvwxyz0123456789");
        note_word(&words, (skink_text){tile, length});
        tile += length > 0 ? length : 1;
    }
    words.kinds[SKINK_GEM_QUARTZ] &= !words.solid && !words.worked;
    skink_gem_mode mode = words.solid ? SKINK_GEM_SOLID : SKINK_GEM_MASKED;
    for (int kind = SKINK_GEM_EMERALD; kind <= SKINK_GEM_QUARTZ && !words.vetoed; kind++) {
        if (words.kinds[kind]) {
            return (uint8_t)(mode | kind << SKINK_GEM_KIND_SHIFT);
        }
    }
    return SKINK_GEM_NONE;
}
