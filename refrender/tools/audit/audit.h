// The audit: a record and a swatch for each node of a game.
#ifndef TOOLS_AUDIT_AUDIT_H
#define TOOLS_AUDIT_AUDIT_H

#include "engines/renderer.h"
#include "luanti/media.h"
#include "luanti/node_dump.h"
#include "support/name_table.h"
#include "support/output.h"

typedef struct audit_request {
    const node_dump *game;
    const name_table *names; // of the game's nodes to audit
    media_library *media;
    const settings *settings;
    frame_renderer *renderer;
    const char *out;
    output_set *files;
} audit_request;

// Stages the swatches under `out`, and adds each node's record to `records` under its name. What is
// wrong with a node goes into its record, and is no failure.
bool audit_nodes(const audit_request *request, cJSON *records, failure *why);

#endif
