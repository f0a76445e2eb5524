// A texture's name as a set of senses, so that Luanti's words and Minecraft's can be compared.
#ifndef TOOLS_MATCH_PHRASE_H
#define TOOLS_MATCH_PHRASE_H

#include "support/name_table.h"

enum {
    MAX_TERMS = 12,
    NO_NUMBER = -1,
};

// Costs are in words: 1 is a word that one name has and the other lacks.
typedef struct term {
    size_t sense;
    size_t word;    // as it was spelt
    float missed;   // the cost if the other name lacks the sense
    bool is_noun;   // it can make a match, where a face or a colour only narrows one
    bool is_of_mod; // it is from the mod's name, which may or may not say what the block is
} term;

typedef struct phrase {
    term terms[MAX_TERMS];
    size_t count;

    int number;      // the last in the name, as of a stage of growth
    int first, last; // of the numbers of the names that differ in nothing else
} phrase;

// Zeroed, it is empty.
typedef struct vocabulary {
    name_table words; // numbers every word and sense
    name_table whole; // the words into which a longer one may be split
} vocabulary;

void learn_words(vocabulary *known, const char *block);
void vocabulary_free(vocabulary *known);

phrase phrase_of_block(vocabulary *known, const char *name);

// The first `mod_length` letters are those of a mod's name.
phrase phrase_of_texture(vocabulary *known, const char *name, size_t mod_length);

// Adds a word that the name leaves unsaid, or changes what it costs to miss one that it has.
void imply_word(vocabulary *known, phrase *name, const char *word, float missed);
void weigh_word(const vocabulary *known, phrase *name, const char *word, float missed);

// Sets each one's `first` and `last`. They lie `stride` bytes apart.
void find_series(phrase *phrases, size_t count, size_t stride);

// A mod's name that the node's description repeats, as in "Toxic Log", says what the thing is.
void count_mod_words_in(phrase *name, const phrase *description);

// Whether the name is the plain one and that word, whatever their mods.
bool adds_only(const vocabulary *known, const phrase *name, const phrase *plain, const char *word);

bool have_same_senses(const phrase *a, const phrase *b);
bool has_sense(const vocabulary *known, const phrase *name, const char *senses);

// 0 for two names of one thing, and infinite if they share no noun.
double cost_of_names(const phrase *texture, const phrase *block);

#endif
