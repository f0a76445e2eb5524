#include "compiler/shader_survey.h"

#include "compiler/built_in_shaders.h"
#include "support/files.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

typedef void (*text_visitor)(void *context, const char *text);

static void visit_file(shader_files *files, const char *name_or_path, text_visitor visit,
                       void *context) {
    failure ignored; // the renderer meets it again
    shader_text spliced = {0};
    const shader_file *file = open_shader_file(files, name_or_path, &ignored);
    if (file && splice_shader(files, file, NULL, &spliced, &ignored)) {
        visit(context, spliced.text);
    }
    shader_text_free(&spliced);
}

// A folder's files count where a material or a pass leads to them.
static void visit_texts(shader_files *files, const char *path, text_visitor visit, void *context) {
    if (path && is_folder(path)) {
        for (const built_in_shader *own = built_in_shaders; own->name; own++) {
            if (strstr(own->path, "materials/") || strstr(own->path, "passes/")) {
                visit_file(files, own->name, visit, context);
            }
        }
    } else if (path) {
        char *own = as_shader_path(path);
        visit_file(files, own, visit, context);
        free(own);
    }
}

static void look_for_vertex(void *context, const char *text) {
    regex_t definition;
    regcomp(&definition, "void[[:space:]]+vertex[[:space:]]*\\(", REG_EXTENDED | REG_NOSUB);
    *(bool *)context |= regexec(&definition, text, 0, NULL, 0) == 0;
    regfree(&definition);
}

bool may_move_vertices(const char *path) {
    bool may = false;
    shader_files files = {0};
    if (is_for_godot(path)) {
        return true;
    }
    add_shader_folder(&files, path);
    visit_texts(&files, path, look_for_vertex, &may);
    shader_files_free(&files);
    return may;
}

static void absorb(void *hash, const char *text) {
    absorb_text(hash, text);
}

void absorb_shaders(struct sha256_ctx *hash, shader_files *files, const char *path,
                    const char *folder) {
    char *chosen = path && !is_folder(path) ? fixtures_shader_path(path, folder) : NULL;
    visit_texts(files, chosen ? chosen : path, absorb, hash);
    free(chosen);
}
