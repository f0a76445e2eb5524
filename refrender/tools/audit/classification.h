// What the classifier made of a game, as JSON and as text.
#ifndef TOOLS_AUDIT_CLASSIFICATION_H
#define TOOLS_AUDIT_CLASSIFICATION_H

#include "luanti/node_dump.h"

#include <cJSON.h>
#include <skink/classify.h>

typedef struct classified_game {
    const skink_rules *rules;
    node_dump dump;
    skink_material_table *table;
} classified_game;

// Every node and texture, and the coverage of each signal. Release the JSON with cJSON_Delete().
cJSON *classification_json(const classified_game *game);
void print_classification(const classified_game *game);

// The same for one node, with the votes on it.
cJSON *explanation_json(const classified_game *game, const skink_node *node,
                        const skink_verdict *verdict);
void print_explanation(const classified_game *game, const skink_node *node,
                       const skink_verdict *verdict);

#endif
