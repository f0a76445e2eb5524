// A vocabulary, indexed for look-up, and the four ways to match a text against it.
#ifndef SKINK_MATERIAL_LEXICON_H
#define SKINK_MATERIAL_LEXICON_H

#include "base/text_set.h"
#include "material/text.h"
#include "skink/rules.h"

// One pattern of one rule.
typedef struct skink_sense {
    skink_text pattern;
    skink_class material_class;
    skink_word_role role;
    uint32_t weight;
    uint32_t drawtypes;
    uint32_t next; // sense of the same pattern, or SKINK_NOT_FOUND
} skink_sense;

typedef struct skink_headword {
    uint32_t first_sense; // or SKINK_NOT_FOUND
    bool begins_pair;     // as "baked" does in "baked_clay"
} skink_headword;

typedef struct skink_lexicon {
    skink_text_set patterns;
    skink_headword *headwords; // one for each of `patterns`
    skink_sense *senses;       // in the order of their listing
    uint32_t sense_count;
} skink_lexicon;

// Gathers the vocabularies of one name from a table and its bases. Free it even after a failure.
skink_status skink_lexicon_build(const skink_host *host, const skink_rules *rules, const char *name,
                                 skink_lexicon *lexicon, skink_error *error);

void skink_lexicon_free(const skink_host *host, skink_lexicon *lexicon);

// These return NULL where they find nothing.
const skink_headword *skink_lexicon_find(const skink_lexicon *lexicon, skink_text pattern);

const skink_sense *skink_lexicon_sense(const skink_lexicon *lexicon, const skink_headword *headword,
                                       skink_drawtype drawtype);

const skink_sense *skink_lexicon_match(const skink_lexicon *lexicon, skink_match match,
                                       skink_text text, skink_drawtype drawtype);

// The heavier of two senses of one lexicon, or else the first listed. Either may be NULL.
const skink_sense *skink_stronger_sense(const skink_sense *a, const skink_sense *b);

#endif
