#include "luanti/mod_order.h"

#include "formats/text_lines.h"
#include "luanti/conf_file.h"
#include "support/files.h"
#include "support/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// depends.txt marks an optional mod with `?`. No mod's name holds a quote.
#define NAME_SEPARATORS ", \t?\"'"

typedef struct mod {
    const char *name;
    LIST(const char *) dependencies;
    bool visited;
} mod;

static void add_dependencies(mod *described, char *names) {
    char *rest = NULL;
    for (char *name = strtok_r(names, NAME_SEPARATORS, &rest); name;
         name = strtok_r(NULL, NAME_SEPARATORS, &rest)) {
        LIST_APPEND(&described->dependencies, name);
    }
}

static conf_file read_conf(const char *folder, const char *name) {
    conf_file conf;
    failure why;
    if (!conf_file_read(folder, name, &conf, &why)) {
        say("warning: %s", why.message);
    }
    return conf;
}

static void read_depends_txt(const char *folder, mod *described, arena *memory) {
    const char *path = arena_adopt(memory, join_path(folder, "depends.txt"));
    text_lines lines;
    failure why;
    if (!is_file(path)) {
        return;
    }
    if (!text_lines_open(path, &lines, &why)) {
        say("warning: %s", why.message);
        return;
    }
    arena_adopt(memory, lines.text);
    for (char *line; (line = text_lines_next(&lines));) {
        add_dependencies(described, line);
    }
}

static mod read_mod(const char *folder, arena *memory) {
    conf_file conf = read_conf(folder, "mod.conf");
    char *stated = arena_adopt(memory, format_text("%s", conf_value(&conf, "name", "")));
    const char *name = strtok_r(stated, NAME_SEPARATORS, &(char *){0});
    mod described = {name ? name : basename(folder)};
    add_dependencies(&described,
                     arena_adopt(memory, format_text("%s %s", conf_value(&conf, "depends", ""),
                                                     conf_value(&conf, "optional_depends", ""))));
    conf_file_free(&conf);
    if (described.dependencies.count == 0) {
        read_depends_txt(folder, &described, memory);
    }
    arena_adopt(memory, described.dependencies.items);
    return described;
}

const char *name_of_mod(const char *folder, arena *memory) {
    return read_mod(folder, memory).name;
}

bool is_mod_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

// A mod is marked before its dependencies are, so a cycle ends.
static size_t rank_of(mod *mods, size_t count, size_t index, size_t *ranks) {
    mod *ranked = &mods[index];
    if (ranked->visited) {
        return ranks[index];
    }
    ranked->visited = true;
    for (size_t i = 0; i < ranked->dependencies.count; i++) {
        for (size_t other = 0; other < count; other++) {
            if (strcmp(mods[other].name, ranked->dependencies.items[i]) == 0) {
                size_t above = rank_of(mods, count, other, ranks) + 1;
                ranks[index] = above > ranks[index] ? above : ranks[index];
            }
        }
    }
    return ranks[index];
}

static void put_first_and_last(const char *game, const mod *mods, size_t count, size_t *ranks) {
    conf_file conf = game ? read_conf(game, "game.conf") : (conf_file){0};
    const char *first = conf_value(&conf, "first_mod", "");
    const char *last = conf_value(&conf, "last_mod", "");
    for (size_t i = 0; i < count; i++) {
        ranks[i] = strcmp(mods[i].name, first) == 0  ? 0
                   : strcmp(mods[i].name, last) == 0 ? SIZE_MAX
                                                     : ranks[i] + 1;
    }
    conf_file_free(&conf);
}

size_t *rank_mods(const char *game, const char *const *folders, size_t count) {
    arena memory = {0};
    mod *mods = arena_allocate(&memory, count, sizeof *mods);
    for (size_t i = 0; i < count; i++) {
        mods[i] = read_mod(folders[i], &memory);
    }
    size_t *ranks = allocate(count, sizeof *ranks);
    for (size_t i = 0; i < count; i++) {
        rank_of(mods, count, i, ranks);
    }
    put_first_and_last(game, mods, count, ranks);
    arena_free(&memory);
    return ranks;
}
