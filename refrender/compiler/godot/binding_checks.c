// What a user's binding names must be able to take effect, whichever fixture is drawn.
#include "compiler/godot/binding.h"
#include "formats/godot_project.h"
#include "formats/json_field.h"
#include "support/files.h"
#include "support/near_miss.h"

#include <fts.h>
#include <stdlib.h>
#include <string.h>

#define WORD_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

static void add_words_of(const char *text, name_table *words) {
    while (text && *(text += strcspn(text, WORD_LETTERS))) {
        char *word = or_exit(strndup(text, strspn(text, WORD_LETTERS)));
        name_table_add(words, word);
        text += strlen(word);
        free(word);
    }
}

// A shader that no rule names may be of any type, and need not compile, so any word of it counts.
static void add_projects_words(const godot_binding *binding, name_table *words) {
    char *folder = folder_of_file(binding->file->path);
    FTS *walk = or_exit(fts_open((char *[]){folder, NULL}, FTS_LOGICAL, NULL));
    for (const FTSENT *found = NULL; (found = fts_read(walk));) {
        bool is_code = found->fts_info == FTS_F && is_godot_code(found->fts_path);
        char *text = is_code ? read_shader_text(found->fts_path, &(failure){0}) : NULL;
        add_words_of(text, words);
        free(text);
    }
    fts_close(walk);
    free(folder);
}

// Of the choices from `first` up to `end`.
static bool check_names(const uniform_choices *choices, size_t first, size_t end,
                        const name_table *known, const char *whose, failure *why) {
    bool ok = true;
    for (size_t i = first; ok && i < end; i++) {
        char *name = or_exit(strndup(choices->items[i].name, strcspn(choices->items[i].name, "[")));
        near_miss meant = {0};
        for (size_t j = 0; !has_name(known, name) && j < known->names.count; j++) {
            consider_name(&meant, name, known->names.items[j]);
        }
        ok = has_name(known, name) ||
             FAIL(why, "no uniform of %s is called '%s'%s", whose, name, meant.hint);
        free(name);
    }
    return ok;
}

static bool can_draw(const godot_binding *binding, const binding_rule *rule, bool is_sky,
                     failure *why) {
    name_table routes = {0};
    add_words_of(rule->routes, &routes);
    bool can = false;
    bool fits = true;
    for (size_t i = 0; i < routes.names.count; i++) {
        can |= find_rule_for_route(binding, routes.names.items[i]) == rule;
        fits &= is_sky == (strcmp(routes.names.items[i], ROUTE_SKY) == 0);
    }
    name_table_free(&routes);
    return !fits ? FAIL(why, "%s is %s sky shader, and cannot draw its routes", rule->path,
                        is_sky ? "a" : "no")
                 : can || FAIL(why, "%s has no route that an earlier rule lacks", rule->path);
}

static bool check_rule(shader_files *files, const godot_binding *binding, const binding_rule *rule,
                       name_table *all_declared, failure *why) {
    godot_request request = {rule->path, binding->file, .bound = rule->uniforms};
    const shader_file *file = open_godot_material(files, &request, why);
    if (!file) {
        return false;
    }
    name_table declared = {0};
    add_words_of(file->godot->declared, &declared);
    add_words_of(file->godot->declared, all_declared);
    bool ok = can_draw(binding, rule, file->godot->is_sky, why) &&
              check_names(&rule->uniforms, binding->of_each_rule.count, rule->uniforms.count,
                          &declared, rule->path, why);
    name_table_free(&declared);
    return ok || FAIL_WITHIN(why, "%s", binding->file->label);
}

static bool check_shared_names(const godot_binding *binding, name_table *known, failure *why) {
    const uniform_choices *all = &binding->of_each_rule;
    size_t of_any = binding->uniforms.count;
    if (!check_names(all, of_any, all->count, known, "a rule's shader", why)) {
        return false;
    }
    if (!check_names(all, 0, of_any, known, "", &(failure){0})) {
        add_projects_words(binding, known);
    }
    return check_names(all, 0, of_any, known, "the project's shaders", why);
}

bool check_binding(shader_files *files, const godot_binding *binding, failure *why) {
    name_table known = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < binding->rules.count; i++) {
        ok = check_rule(files, binding, &binding->rules.items[i], &known, why);
    }
    ok = ok &&
         (check_shared_names(binding, &known, why) || FAIL_WITHIN(why, "%s", binding->file->label));
    name_table_free(&known);
    return ok;
}
