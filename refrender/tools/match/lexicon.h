// The words of Luanti's games, and of Minecraft before and after version 1.13.
#ifndef TOOLS_MATCH_LEXICON_H
#define TOOLS_MATCH_LEXICON_H

// Each word of a text has a space on either side, and is singular.
typedef struct rewording {
    const char *from;
    const char *to;
} rewording;

typedef struct word_group {
    const char *words;
    float missed_by_block; // the cost if a texture's name has one, and the block's lacks it
    float missed_by_texture;
} word_group;

// Each list ends with NULL.
extern const rewording rewordings[];   // other names of the same thing, applied in order
extern const rewording likenesses[];   // a word, and the nearest thing that Minecraft has
extern const word_group modifiers[];   // the words that are no nouns
extern const word_group light_nouns[]; // that a name may well leave unsaid

#endif
