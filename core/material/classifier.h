// What the material table needs of the classifier beyond its public calls.
#ifndef SKINK_MATERIAL_CLASSIFIER_H
#define SKINK_MATERIAL_CLASSIFIER_H

#include "material/lexicon.h"
#include "skink/classify.h"

enum {
    SKINK_MEMO_ENTRIES = 4096
};

// Recent matches. Nodes share their sounds and tiles, so most are read only once.
typedef struct skink_match_memo {
    struct skink_memo_entry {
        skink_text text;
        const skink_sense *sense;
        uint32_t question; // which step asked, and of which drawtype: 0 in an unused entry
    } entries[SKINK_MEMO_ENTRIES];
} skink_match_memo;

// As skink_classify_node(). `memo` starts zeroed, or is NULL; it points into the nodes it has seen.
void skink_judge_node(const skink_classifier *classifier, const skink_node *node,
                      skink_match_memo *memo, skink_verdict *verdict);

// The class that one of a node's tiles has by its own name. False if no step on tiles gives one.
bool skink_judge_tile(const skink_classifier *classifier, const skink_node *node, skink_text base,
                      skink_match_memo *memo, skink_class *material_class);

// Never SKINK_VOTE_AS_BASE.
skink_texture_vote skink_texture_vote_of(const skink_classifier *classifier);

const skink_rules *skink_rules_of(const skink_classifier *classifier);

#endif
