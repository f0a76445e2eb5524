// What an audit says of one node (docs/audit.md).
#ifndef TOOLS_AUDIT_NODE_RECORD_H
#define TOOLS_AUDIT_NODE_RECORD_H

#include "tools/audit/swatch.h"

// Set the first three and zero the rest.
typedef struct node_recorder {
    const node_kinds *kinds;
    const skink_content *content;
    media_library *media;
    name_table expressions;
    LIST(struct texture_findings) findings; // by the expression's number
} node_recorder;

void node_recorder_free(node_recorder *recorder);

// All but the swatch's file and colour. Call it before the swatch is drawn.
cJSON *record_node(node_recorder *recorder, const swatch *made);

// The same keys, for a node whose definition could not be read.
cJSON *record_refused_node(const refused_node *refused);

// Unless the record has it already. `name` is the file or the expression at fault.
void record_problem(cJSON *record, const char *kind, const char *name, const char *message);

#endif
