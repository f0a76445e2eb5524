#include "luanti/mod_order.h"

#include "formats/text_lines.h"
#include "support/files.h"
#include "support/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LONG_VALUE_QUOTES "\"\"\""
// depends.txt marks an optional mod with `?`. No mod's name holds a quote.
#define NAME_SEPARATORS ", \t?\"'"

typedef struct mod {
    const char *name;
    LIST(const char *) dependencies;
    const char *first_mod, *last_mod; // of a game
    bool visited;
} mod;

static void add_dependencies(mod *described, char *names) {
    char *rest = NULL;
    for (char *name = strtok_r(names, NAME_SEPARATORS, &rest); name;
         name = strtok_r(NULL, NAME_SEPARATORS, &rest)) {
        LIST_APPEND(&described->dependencies, name);
    }
}

static void read_setting(mod *described, const char *key, char *value) {
    if (strcmp(key, "name") == 0) {
        char *rest = NULL;
        const char *name = strtok_r(value, NAME_SEPARATORS, &rest);
        described->name = name ? name : described->name;
    } else if (strcmp(key, "depends") == 0 || strcmp(key, "optional_depends") == 0) {
        add_dependencies(described, value);
    } else if (strcmp(key, "first_mod") == 0) {
        described->first_mod = value;
    } else if (strcmp(key, "last_mod") == 0) {
        described->last_mod = value;
    }
}

static void read_mod_conf(mod *described, text_lines *lines) {
    for (char *line; (line = text_lines_next(lines));) {
        const char *key = trim_blanks(strsep(&line, "="));
        char *value = line ? trim_blanks(line) : NULL;
        if (value && strcmp(value, LONG_VALUE_QUOTES) == 0) {
            while ((value = text_lines_next(lines)) && strcmp(value, LONG_VALUE_QUOTES) != 0) {
                read_setting(described, key, value);
            }
        } else if (value) {
            read_setting(described, key, value);
        }
    }
}

// Either file may be absent.
static bool open_in(const char *folder, const char *name, arena *memory, text_lines *lines) {
    failure why;
    const char *path = arena_adopt(memory, format_text("%s/%s", folder, name));
    if (!is_file(path)) {
        return false;
    }
    if (!text_lines_open(path, lines, &why)) {
        say("warning: %s", why.message);
        return false;
    }
    return arena_adopt(memory, lines->text);
}

static mod read_mod(const char *folder, arena *memory) {
    mod described = {.name = basename(folder)};
    text_lines lines;
    if (open_in(folder, "mod.conf", memory, &lines)) {
        read_mod_conf(&described, &lines);
    }
    if (described.dependencies.count == 0 && open_in(folder, "depends.txt", memory, &lines)) {
        for (char *line; (line = text_lines_next(&lines));) {
            add_dependencies(&described, line);
        }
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

static void put_first_and_last(const char *game, const mod *mods, size_t count, size_t *ranks,
                               arena *memory) {
    mod own = {.first_mod = "", .last_mod = ""};
    text_lines lines;
    if (game && open_in(game, "game.conf", memory, &lines)) {
        read_mod_conf(&own, &lines);
    }
    for (size_t i = 0; i < count; i++) {
        ranks[i] = strcmp(mods[i].name, own.first_mod) == 0  ? 0
                   : strcmp(mods[i].name, own.last_mod) == 0 ? SIZE_MAX
                                                             : ranks[i] + 1;
    }
    free(own.dependencies.items);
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
    put_first_and_last(game, mods, count, ranks, &memory);
    arena_free(&memory);
    return ranks;
}
