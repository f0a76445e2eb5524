#include "tools/starter/survey.h"

#include "compiler/shader_files.h"
#include "formats/godot_project.h"
#include "formats/godot_text.h"
#include "formats/json.h"
#include "support/files.h"
#include "support/relative_path.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define MATERIAL_TYPE "ShaderMaterial"

enum {
    LEVELS_BELOW = 2
};

typedef struct project_walk {
    project_survey *survey;
    path_list resources;
    name_table entered; // real paths, since a link may lead round in a circle
} project_walk;

static char *keep(project_survey *survey, char *text) {
    return arena_adopt(&survey->memory, text);
}

static bool has_file(project_survey *survey, const char *folder, const char *name) {
    return is_file(keep(survey, join_path(folder, name)));
}

// Hidden ones are left out.
static arena list_paths(const char *folder) {
    arena paths = {0};
    failure why;
    if (!list_folder(folder, &paths, &why)) {
        say("warning: %s", why.message);
    }
    for (size_t i = 0; i < paths.count; i++) {
        char *name = paths.items[i];
        paths.items[i] = join_path(folder, name);
        free(name);
    }
    return paths;
}

static void find_projects_below(const char *folder, int levels, project_survey *survey) {
    if (has_file(survey, folder, GODOT_PROJECT_FILE)) {
        LIST_APPEND(&survey->roots, keep(survey, format_text("%s", folder)));
    } else if (levels > 0 && is_folder(folder)) {
        arena paths = list_paths(folder);
        for (size_t i = 0; i < paths.count; i++) {
            find_projects_below(paths.items[i], levels - 1, survey);
        }
        arena_free(&paths);
    }
}

bool find_godot_projects(const char *folder, project_survey *survey) {
    char *real = keep(survey, resolve_path(folder));
    const char *there = real;
    while (!is_folder(there)) {
        there = keep(survey, folder_of_file(there));
    }
    const char *above = keep(survey, find_godot_root(there));
    const char *start = above ? above : real;
    find_projects_below(*folder == '/' ? start : keep(survey, path_from(".", start)), LEVELS_BELOW,
                        survey);
    return survey->roots.count > 0;
}

static void walk_folder(project_walk *walk, const char *folder) {
    project_survey *survey = walk->survey;
    size_t known = walk->entered.names.count;
    if (name_table_add(&walk->entered, keep(survey, resolve_path(folder))) < known) {
        return;
    }
    arena paths = list_paths(folder);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = keep(survey, paths.items[i]);
        if (is_folder(path)) {
            if (!has_file(survey, path, GODOT_IGNORE_FILE) &&
                !has_file(survey, path, GODOT_PROJECT_FILE)) {
                walk_folder(walk, path);
            }
        } else if (fnmatch("*.gdshader", path, FNM_CASEFOLD) == 0) {
            LIST_APPEND(&survey->shaders, (found_shader){path});
        } else if (fnmatch("*.@(tres|tscn)", path, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
            LIST_APPEND(&walk->resources, path);
        }
    }
    free(paths.items);
}

static void add_material(found_shader *shader, material_source added) {
    LIST_APPEND(&shader->materials, added);
    material_source *place = &shader->materials.items[shader->materials.count - 1];
    for (; !added.part && place > shader->materials.items && place[-1].part; place--) {
        *place = place[-1];
    }
    *place = added;
}

// `values` is a ShaderMaterial's section.
static void note_material(project_survey *survey, const char *path, const cJSON *sections,
                          const cJSON *values) {
    const cJSON *id = cJSON_GetObjectItem(values, "id");
    const cJSON *shader = follow_godot_link(sections, cJSON_GetObjectItem(values, "shader"));
    const char *named = json_text_at(shader, "path");
    const char *file = named ? keep(survey, resolve_godot_path(path, named)) : NULL;
    if (json_text_at(shader, "code") && !id) {
        LIST_APPEND(&survey->shaders, (found_shader){path});
        return;
    }
    survey->embedded_count += json_text_at(shader, "code") != NULL;
    for (size_t i = 0; file && i < survey->shaders.count; i++) {
        if (is_same_file(file, survey->shaders.items[i].path) && is_godot_code(file)) {
            add_material(&survey->shaders.items[i],
                         (material_source){path, cJSON_Duplicate(id, true)});
        }
    }
}

static bool is_material(const cJSON *section) {
    const char *type = json_text_at(section, "type");
    return type && strcmp(type, MATERIAL_TYPE) == 0;
}

static void read_resource(project_survey *survey, const char *path) {
    failure why = {0};
    char *text = read_shader_text(path, &why);
    // Most are scenes and meshes without one, and some are very large.
    cJSON *sections =
        text && strstr(text, MATERIAL_TYPE) ? parse_godot_text(text, path, &why) : NULL;
    if (why.status != EXIT_GOOD) {
        say("warning: %s; its materials are passed over", why.message);
    }
    const cJSON *section = NULL;
    cJSON_ArrayForEach (section, sections) {
        if (is_material(section) && has_godot_tag(section, "gd_resource")) {
            note_material(survey, path, sections, find_godot_section(sections, "resource", NULL));
        } else if (is_material(section)) {
            note_material(survey, path, sections, section);
        }
    }
    cJSON_Delete(sections);
    free(text);
}

void survey_projects(project_survey *survey) {
    project_walk walk = {survey};
    for (size_t i = 0; i < survey->roots.count; i++) {
        walk_folder(&walk, survey->roots.items[i]);
    }
    for (size_t i = 0; i < walk.resources.count; i++) {
        read_resource(survey, walk.resources.items[i]);
    }
    free(walk.resources.items);
    name_table_free(&walk.entered);
}

void project_survey_free(project_survey *survey) {
    for (size_t i = 0; i < survey->shaders.count; i++) {
        const found_shader *shader = &survey->shaders.items[i];
        for (size_t j = 0; j < shader->materials.count; j++) {
            cJSON_Delete(shader->materials.items[j].part);
        }
        free(shader->materials.items);
    }
    free(survey->shaders.items);
    free(survey->roots.items);
    arena_free(&survey->memory);
}

bool stands_for_shader(const char *path, const found_shader *shader) {
    bool does = is_same_file(path, shader->path);
    for (size_t i = 0; !does && i < shader->materials.count; i++) {
        const material_source *material = &shader->materials.items[i];
        does = !material->part && is_same_file(path, material->path);
    }
    return does;
}
