#include "cli/game_flags.h"

#include "cli/media_flags.h"
#include "formats/json.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

const flag game_flags[] = {
    {"nodes", "FILE", "node definitions; by default, your Luanti server dumps them"},
    {"game", "DIR", "a world's game, if it is not installed"},
    {"mod", "DIR", "a mod or modpack to load as well", .repeatable = true},
    {"server", "PROGRAM", "the Luanti server that dumps them"},
    {0},
};

// All but the first are the script's.
static const flag *const nodes_flag = &game_flags[0];
static const flag *const script_flags = &game_flags[1];

// Ends with NULL.
static char **script_words(const arguments *args, char *game, arena *memory) {
    LIST(char *) words = {0};
    LIST_APPEND(&words, "python3");
    LIST_APPEND(&words, "-B");
    LIST_APPEND(&words, arena_adopt(memory, built_in_path("scripts/dump_nodes.py")));
    LIST_APPEND(&words, "--locate");
    for (const flag *each = script_flags; each->name; each++) {
        const char *value = NULL;
        for (size_t i = 0; (value = flag_value_at(args, each->name, i)); i++) {
            LIST_APPEND(&words, arena_adopt(memory, format_text("--%s=%s", each->name, value)));
        }
    }
    LIST_APPEND(&words, "--");
    LIST_APPEND(&words, game);
    LIST_APPEND(&words, NULL);
    return arena_adopt(memory, words.items);
}

// NULL if it printed nothing. Release it with free().
static char *output_of(char *const *words, failure *why) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", strerror(errno));
        return NULL;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    int cause = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *stream = or_exit(fdopen(ends[0], "r"));
    char *text = NULL;
    bool has_text = getdelim(&text, &(size_t){0}, '\0', stream) > 0;
    fclose(stream);
    if (cause == 0 && waitpid(child, NULL, 0) == child && has_text) {
        return text;
    }
    free(text);
    describe_failure(why, EXIT_BAD_INPUT, "%s, which dumps the nodes: %s", words[0],
                     cause ? strerror(cause) : "it gave no answer");
    return NULL;
}

static void add_path(arguments *args, const flag *kind, const char *path, arena *memory) {
    LIST_APPEND(&args->flags, (given_flag){kind, arena_adopt(memory, format_text("%s", path))});
}

static bool locate_game(arguments *args, char *game, arena *memory, failure *why) {
    char *text = output_of(script_words(args, game, memory), why);
    cJSON *answer = cJSON_Parse(text);
    const char *nodes = json_text_at(answer, "nodes");
    if (nodes) {
        add_path(args, nodes_flag, nodes, memory);
    } else if (text) {
        const char *cause = json_text_at(answer, "error");
        describe_failure(why, EXIT_BAD_INPUT, "%s", cause ? cause : text);
    }
    const cJSON *folder = NULL;
    cJSON_ArrayForEach (folder, cJSON_GetObjectItemCaseSensitive(answer, "media")) {
        add_path(args, &found_media_flag, cJSON_GetStringValue(folder), memory);
    }
    cJSON_Delete(answer);
    free(text);
    return nodes != NULL;
}

// Whatever dump is given, a world's own mods have their images with them.
static void add_worlds_own_media(arguments *args, const char *world, arena *memory) {
    static const char *const folders[] = {"game", "worldmods"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = arena_adopt(memory, join_path(world, folders[i]));
        if (is_folder(path)) {
            add_path(args, &found_media_flag, path, memory);
        }
    }
}

bool check_game_given(const arguments *args, failure *why) {
    if (args->operand_count == 0) {
        return flag_value(args, nodes_flag->name) ||
               FAIL(why, "a game, a world or --nodes FILE is required");
    }
    return !flag_value(args, nodes_flag->name) ||
           FAIL(why, "give '%s' or --nodes, and not both", args->operands[0]);
}

bool run_with_game(const arguments *args, size_t place, bool (*run)(const arguments *, failure *),
                   failure *why) {
    char *game = args->operand_count > place ? args->operands[place] : NULL;
    bool locates = game && !flag_value(args, nodes_flag->name);
    const char *idle = locates ? NULL : first_given(args, script_flags);
    if (idle) {
        return FAIL(why, "--%s would go unused: it is for a game or a world, without --nodes",
                    idle);
    }
    arguments own = without_flag(args, NULL);
    arena memory = {0};
    if (!locates && game) {
        add_worlds_own_media(&own, game, &memory);
    }
    bool ok = (!locates || locate_game(&own, game, &memory, why)) && run(&own, why);
    free(own.flags.items);
    arena_free(&memory);
    return ok;
}
