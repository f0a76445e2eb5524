// A fixture for one shader, with the values of one of its materials.
#ifndef TOOLS_STARTER_PROPOSAL_H
#define TOOLS_STARTER_PROPOSAL_H

#include "tools/starter/survey.h"

typedef struct proposal {
    cJSON *document;
    char *origin;     // the shader, and where its values are from
    name_table notes; // on how it differs from what Godot draws
    bool is_sky;
} proposal;

// For a fixture in `folder`. It must be freed even if this fails.
bool propose_fixture(const char *shader, const material_source *source, const char *folder,
                     proposal *made, failure *why);
void proposal_free(proposal *made);

PRINTF_LIKE(2) void add_proposal_note(proposal *made, const char *format, ...);

#endif
