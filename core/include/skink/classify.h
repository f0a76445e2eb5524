// The classifier: a material for every node and texture of a game.
//
// Ownership: rules, nodes and mappings stay the host's. A classifier reads its rules for as long as
//   it lives, while a table keeps no pointer to anything.
// Threads: classifiers and tables never change, so any number may share one.
// Errors: malformed rules are INPUT, a step that names no vocabulary MISSING, and too many nodes,
//   steps or bases LIMIT.
#ifndef SKINK_CLASSIFY_H
#define SKINK_CLASSIFY_H

#include "skink/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- A whole game

// A row of a texture map: which Minecraft block a texture resembles.
typedef struct skink_block_mapping {
    const char *game_texture; // "default_wood.png"
    const char *block;        // "oak_planks"
} skink_block_mapping;

typedef struct skink_material_table_desc {
    const skink_node *nodes;
    size_t node_count;
    const skink_rules *rules;            // NULL selects "default"
    const skink_block_mapping *mappings; // later rows win; without any, every block ID is 0
    size_t mapping_count;
} skink_material_table_desc;

typedef struct skink_node_material {
    skink_class material_class;
    skink_signal signal; // that decided the class
    uint32_t block_id;   // counted from 1 in the order of the nodes: 0 where nothing is known
    bool owns_light;     // it is a light source, so its faces must not shadow lamps
} skink_node_material;

typedef struct skink_texture_material {
    const char *name;
    skink_class material_class;
    uint8_t least_light;    // the lowest light_source of the nodes that show it
    uint8_t gem_code;       // of its name alone: a tile's is skink_gem_code() of the whole tile
    double emission;        // these two as skink_layer_desc takes them
    double roughness_floor; // above 0 for bark
} skink_texture_material;

typedef struct skink_material_table skink_material_table;

// Fails on malformed rules, and on more nodes than the host's limit.
SKINK_API skink_status skink_material_table_create(const skink_host *host,
                                                   const skink_material_table_desc *desc,
                                                   skink_material_table **table,
                                                   skink_error *error);

// `table` may be NULL.
SKINK_API void skink_material_table_free(skink_material_table *table);

// What these four return lives in the table. Each gives NULL for an index past the last, so a loop
// needs no count. Nodes are in the order given, and textures in that of their first use.
SKINK_API const skink_node_material *skink_material_table_node(const skink_material_table *table,
                                                               size_t index);
SKINK_API const skink_texture_material *
skink_material_table_texture(const skink_material_table *table, size_t index);

// The texture at the base of a tile's expression. NULL if no node shows it, or if the base is not
// an image's name ("[combine:..."): such a tile takes the class of its node.
SKINK_API const skink_texture_material *skink_material_table_find(const skink_material_table *table,
                                                                  const char *tile);

// Minecraft's name for a block ID, such as "oak_stairs". ID 0 is "".
SKINK_API const char *skink_material_table_block(const skink_material_table *table,
                                                 uint32_t block_id);

// ---- One node or item

typedef struct skink_classifier skink_classifier;

// NULL rules select "default".
SKINK_API skink_status skink_classifier_create(const skink_host *host, const skink_rules *rules,
                                               skink_classifier **classifier, skink_error *error);

// `classifier` may be NULL.
SKINK_API void skink_classifier_free(skink_classifier *classifier);

// What one step found.
typedef struct skink_vote {
    skink_signal signal;
    skink_class material_class;
    uint32_t points;         // 0 if the step decides at once
    uint32_t pattern_length; // the pattern lies in the rules, and does not end with a NUL
    const char *pattern;
} skink_vote;

typedef struct skink_verdict {
    skink_class material_class;
    // Of the first vote that would have won unaided, or else of the winner's heaviest.
    skink_signal signal;
    size_t vote_count;
    skink_vote votes[SKINK_MAX_RULE_STEPS]; // in the order of the steps
} skink_verdict;

// A node's class, with the reasons for it.
SKINK_API void skink_classify_node(const skink_classifier *classifier, const skink_node *node,
                                   skink_verdict *verdict);

// The class of an item or a skin, from its name or its texture's.
SKINK_API skink_class skink_classify_item(const skink_classifier *classifier, const char *name);

#ifdef __cplusplus
}
#endif
#endif
