// The fixtures that a folder has already, and names for new ones.
#ifndef TOOLS_STARTER_FIXTURE_NAMES_H
#define TOOLS_STARTER_FIXTURE_NAMES_H

#include "tools/starter/survey.h"

// A check passes over a fixture whose name ends so.
#define DISABLED_ENDING ".disabled"

// Zeroed, it is empty.
typedef struct known_fixtures {
    name_table names;   // in lower case, as some file systems take them
    name_table shaders; // the paths that they name
    name_table disabled_shaders;
} known_fixtures;

// Those in and under `home`'s fixtures, and the disabled ones that lie directly there.
void read_known_fixtures(const char *home, known_fixtures *known);
void known_fixtures_free(known_fixtures *known);

// Whether one of the paths is that shader, or a material of it.
bool names_shader(const name_table *paths, const found_shader *shader);

// The shader's own name, after as many of its folders' as tell it apart. Release it with free().
char *claim_fixture_name(known_fixtures *known, const project_survey *survey,
                         const found_shader *shader);

#endif
