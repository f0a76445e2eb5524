#include "material/phrase.h"

// Lengths in letters. A short word turns up inside others by chance, as "ice" does in "lattice", so
// it is half of a compound only if the other half is known too.
enum {
    LONGEST_WORD = 31,
    SHORTEST_HALF = 3,
    SHORTEST_LONE_HEAD = 4,     // the "wood" of "rosewood"
    SHORTEST_LONE_MODIFIER = 5, // the "steel" of "steelgrate"
};

enum {
    ESCAPE = 0x1B
};

typedef struct phrase {
    const skink_lexicon *lexicon;
    skink_drawtype drawtype;
    const skink_sense *best;
    const skink_sense *best_before_pair; // to take back the first word, if a pair is completed
    char pair[2 * LONGEST_WORD + 1];     // the last word and `_`, if that word may begin a pair
    size_t pair_length;
    bool has_ended;
} phrase;

typedef struct word {
    skink_text text;
    const skink_headword *headword; // NULL if it is unknown
    size_t stem_length;
} word;

// Finds a word or its singular.
static word look_up(const phrase *reading, const char *start, size_t length) {
    word found = {{start, length}, NULL, length};
    found.headword = skink_lexicon_find(reading->lexicon, found.text);
    if (found.headword || length <= SHORTEST_HALF || start[length - 1] != 's') {
        return found;
    }
    found.headword = skink_lexicon_find(reading->lexicon, (skink_text){start, --found.stem_length});
    bool takes_es = start[length - 2] == 'e' && strchr("hosx", start[length - 3]);
    if (!found.headword && takes_es) {
        found.headword =
            skink_lexicon_find(reading->lexicon, (skink_text){start, --found.stem_length});
    }
    return found;
}

static void take_word(phrase *reading, word next) {
    if (reading->pair_length > 0) {
        memcpy(reading->pair + reading->pair_length, next.text.start, next.text.length);
        word pair = look_up(reading, reading->pair, reading->pair_length + next.text.length);
        reading->pair_length = 0;
        if (skink_lexicon_sense(reading->lexicon, pair.headword, reading->drawtype)) {
            reading->best = reading->best_before_pair;
            next.headword = pair.headword;
        }
    }
    if (next.headword && next.headword->begins_pair) {
        memcpy(reading->pair, next.text.start, next.text.length);
        reading->pair[next.text.length] = '_';
        reading->pair_length = next.text.length + 1;
        reading->best_before_pair = reading->best;
    }
    const skink_sense *sense =
        skink_lexicon_sense(reading->lexicon, next.headword, reading->drawtype);
    if (!sense || reading->has_ended) {
        return;
    }
    if (sense->role == SKINK_WORD_STOP) {
        reading->has_ended = reading->best != NULL;
    } else if (sense->role == SKINK_WORD_MATERIAL &&
               (!reading->best || sense->weight >= reading->best->weight)) {
        reading->best = sense;
    }
}

// Takes a word, or else the two halves of a compound. Two known halves are the best split, then the
// longest head, then the longest modifier. A half that is unknown may itself be a compound.
static void take_compound(phrase *reading, word whole) {
    size_t length = whole.text.length;
    word halves[2] = {0};
    for (size_t cut = SHORTEST_HALF; !whole.headword && cut + SHORTEST_HALF <= length; cut++) {
        word modifier = look_up(reading, whole.text.start, cut);
        word head = look_up(reading, whole.text.start + cut, length - cut);
        bool both_known = modifier.headword && head.headword;
        bool can_stand_alone =
            (head.headword && head.stem_length >= SHORTEST_LONE_HEAD) ||
            (modifier.headword && modifier.stem_length >= SHORTEST_LONE_MODIFIER);
        if (both_known || (can_stand_alone && !halves[1].headword)) {
            halves[0] = modifier;
            halves[1] = head;
        }
        if (both_known) {
            break;
        }
    }
    if (halves[0].text.length > 0) {
        take_compound(reading, halves[0]);
        take_compound(reading, halves[1]);
    } else {
        take_word(reading, whole);
    }
}

// A small letter for a letter of either case, and otherwise 0.
static char small_letter(char c) {
    char small = (char)(c | ('a' - 'A'));
    return (char)(small >= 'a' && small <= 'z' ? small : '\0');
}

bool skink_is_phrase_pattern(skink_text pattern) {
    size_t joints = 0;
    for (size_t i = 0; i < pattern.length; i++) {
        char c = pattern.start[i];
        bool is_joint = c == '_' && i > 0 && i + 1 < pattern.length;
        if (is_joint ? ++joints > 1 : small_letter(c) != c) {
            return false;
        }
    }
    return true;
}

// Luanti marks translations and colours with ESC and one character, or ESC and a parenthesis.
static const char *skip_escape(const char *at, const char *end) {
    if (end - at < 2) {
        return end;
    }
    const char *last = at[1] == '(' ? memchr(at, ')', (size_t)(end - at)) : at + 1;
    return last ? last + 1 : end;
}

const skink_sense *skink_match_phrase(const skink_lexicon *lexicon, skink_text text,
                                      skink_drawtype drawtype) {
    phrase reading = {.lexicon = lexicon, .drawtype = drawtype};
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end && *at != '\n' && !reading.has_ended;) {
        char letters[LONGEST_WORD];
        size_t length = 0;
        for (; at < end && length < LONGEST_WORD && small_letter(*at); at++) {
            letters[length++] = small_letter(*at);
        }
        if (length > 0) {
            take_compound(&reading, look_up(&reading, letters, length));
        } else {
            at = *at == ESCAPE ? skip_escape(at, end) : at + 1;
        }
    }
    return reading.best;
}
