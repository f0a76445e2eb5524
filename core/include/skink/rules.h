// The classifier's rules, as data that a host can replace or extend (docs/classifier.md).
//
// A table is a list of steps. Each reads one signal of a node, such as its footstep or its name,
// and looks it up in a vocabulary. A step that finds a rule there either decides the class at once
// or casts a vote for it.
//
// Ownership: a host's rules stay its own, and must outlive any classifier made from them. The
//   built-in tables are in static memory.
// Threads: any number may read a table, while none writes to it.
// Errors: no call here fails. Rules are checked when a classifier, a material table or content is
//   made from them.
#ifndef SKINK_RULES_H
#define SKINK_RULES_H

#include "skink/class.h"
#include "skink/node.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum skink_signal {
    SKINK_SIGNAL_NONE = 0, // no step found a rule
    SKINK_SIGNAL_FOOTSTEP,
    SKINK_SIGNAL_GROUP,
    SKINK_SIGNAL_DRAWTYPE,
    SKINK_SIGNAL_NAME,  // what follows the first colon
    SKINK_SIGNAL_TILES, // each up to its first `^`; of a rooted plant, the plant's alone
    SKINK_SIGNAL_DESCRIPTION,
    SKINK_SIGNAL_MOD,       // what precedes the first colon
    SKINK_SIGNAL_LIQUID,    // "source" or "flowing"
    SKINK_SIGNAL_FULL_NAME, // for rules about one node
    SKINK_SIGNAL_COUNT
} skink_signal;

// Where several rules match, the heaviest wins, and then the first listed.
typedef enum skink_match {
    SKINK_MATCH_EXACT = 0,
    SKINK_MATCH_SUBSTRING,
    SKINK_MATCH_WORD, // bounded by `_` or the text's ends
    // Reads the text's first line as an English noun phrase, in any case, through plurals and
    // compounds. Patterns are one word or two ("baked_clay"), of up to 31 small letters each. Among
    // words of one weight the last wins, since it is the head of the phrase.
    SKINK_MATCH_PHRASE,
    SKINK_MATCH_COUNT
} skink_match;

// What a word does in a phrase. Other kinds of match see materials alone.
typedef enum skink_word_role {
    SKINK_WORD_MATERIAL = 0,
    SKINK_WORD_FILLER, // names no material, but may be half of a compound, and is never split
    SKINK_WORD_STOP,   // ends the phrase if a material came before it, as "with" does
    SKINK_WORD_COUNT
} skink_word_role;

enum {
    SKINK_MAX_RULE_WEIGHT = 1000, // of a rule or a step
    SKINK_MAX_RULE_STEPS = 64,    // in a table and its bases together
};

typedef struct skink_rule {
    skink_class material_class;
    uint32_t weight;      // 0 selects 1
    const char *patterns; // separated by spaces; a pattern's first listing for a drawtype holds
    uint32_t drawtypes;   // the SKINK_DRAW_BITs of the nodes that it applies to: 0 for all
    skink_word_role role;
} skink_rule;

typedef struct skink_vocabulary {
    const char *name;
    const skink_rule *rules;
    size_t rule_count;
} skink_vocabulary;

typedef struct skink_rule_step {
    skink_signal signal;
    skink_match match;
    const char *vocabulary;
    uint32_t weight; // times the rule's, gives its vote: 0 decides at once
    bool any_rating; // counts a group whose rating is 0
    bool for_items;  // also reads the names of items and skins
} skink_rule_step;

// A shape that a block comes in, which tells apart nodes with the same tiles.
typedef struct skink_block_form {
    const char *name;     // "stairs" makes "oak_stairs" of "oak_planks"
    const char *patterns; // groups, or whole words of the node's name, separated by spaces
} skink_block_form;

typedef enum skink_texture_vote {
    SKINK_VOTE_AS_BASE = 0, // SKINK_VOTE_OWNERS where there is no base
    SKINK_VOTE_OWNERS,      // a node that only borrows a texture yields to one that owns it
    SKINK_VOTE_FLAT,        // every tile slot has one vote
    SKINK_VOTE_COUNT
} skink_texture_vote;

typedef struct skink_rules {
    // The table that this one extends, or NULL. This one's steps and forms come before the base's,
    // and its rules before those of the base's vocabulary of the same name.
    const struct skink_rules *base;
    const skink_rule_step *steps;
    size_t step_count;
    const skink_vocabulary *vocabularies;
    size_t vocabulary_count;
    const skink_block_form *forms; // the first that matches holds
    size_t form_count;
    skink_texture_vote texture_vote;
} skink_rules;

// The table "default" or "goanna", in static memory. NULL for any other name.
SKINK_API const skink_rules *skink_rules_built_in(const char *name);

// NULL for a value outside the enum.
SKINK_API const char *skink_signal_name(skink_signal signal);

#ifdef __cplusplus
}
#endif
#endif
