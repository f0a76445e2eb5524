// The shaders of Godot projects, and the materials that give them their parameters.
#ifndef TOOLS_STARTER_SURVEY_H
#define TOOLS_STARTER_SURVEY_H

#include "fixture/fixture_search.h"
#include "support/name_table.h"

#include <cJSON.h>

#define GODOT_IGNORE_FILE ".gdignore"

typedef struct material_source {
    const char *path; // a .tres or a .tscn, or the shader itself
    cJSON *part;      // the id of a material that is embedded there, or NULL
} material_source;

typedef struct found_shader {
    const char *path;                // a .gdshader, or a .tres that holds its own code
    LIST(material_source) materials; // those that are files come first
} found_shader;

// Zeroed, it is empty.
typedef struct project_survey {
    path_list roots;
    LIST(found_shader) shaders;
    size_t embedded_count; // of shaders whose code lies in a scene
    arena memory;
} project_survey;

// The project that a folder is or lies in, or else those up to two folders below. Gives whether
// there is any.
bool find_godot_projects(const char *folder, project_survey *survey);

// Searches them as Godot's editor does. What cannot be read gets a warning.
void survey_projects(project_survey *survey);
void project_survey_free(project_survey *survey);

// Whether the file is that shader, or a material of it.
bool stands_for_shader(const char *path, const found_shader *shader);

#endif
