#include "cli/approve_line.h"

#include "cli/frames_flag.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "gate/golden_search.h"
#include "support/files.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GOLDEN_FLAG " --golden"
#define ANY_GOLDEN GOLDEN_FLAG " DIR"

static const flag golden_flags[] = {{"golden", "DIR"}, {NULL}};

bool has_drawing_overrides(const arguments *args) {
    return first_given(args, media_flags) || first_given(args, setting_flags) ||
           first_given(args, trace_flags);
}

static bool has_built_in_golden(const arguments *args, const char *fixture_path) {
    char *golden = golden_folder(fixture_path, flag_value(args, "golden"));
    bool has = is_built_in(golden, GOLDENS_FOLDER);
    free(golden);
    return has;
}

bool would_spoil_built_in_golden(const arguments *args, const char *fixture_path) {
    return has_built_in_golden(args, fixture_path) &&
           (has_drawing_overrides(args) || first_given(args, shader_flags) ||
            flag_value(args, "frames") || !is_built_in(fixture_path, FIXTURES_FOLDER));
}

static bool is_in_skink_itself(void) {
    char *project = find_project_fixtures();
    char *build_file = built_in_path("CMakeLists.txt"); // which an installation lacks
    bool is = project && is_built_in(project, FIXTURES_FOLDER) && is_built_in(".", ".") &&
              is_file(build_file);
    free(build_file);
    free(project);
    return is;
}

// The built-in goldens are offered only to those who work on Skink.
static bool needs_own_goldens(const arguments *args, const char *fixture_path) {
    return (has_drawing_overrides(args) && !flag_value(args, "golden")) ||
           would_spoil_built_in_golden(args, fixture_path) ||
           (has_built_in_golden(args, fixture_path) && !is_in_skink_itself());
}

// A search reads every fixture, so one serves them all, in whichever worker they are drawn.
static char *find_by_name(const char *name) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static fixture_index index;
    pthread_mutex_lock(&lock);
    char *found = look_up_fixture(&index, name, &(failure){0});
    pthread_mutex_unlock(&lock);
    return found;
}

static bool is_found_by_name(const fixture *source) {
    char *found = is_built_in(source->path, FIXTURES_FOLDER) ? find_by_name(source->name) : NULL;
    bool is = found && strcmp(found, source->path) == 0;
    free(found);
    return is;
}

static void print_shell_word(const char *word, FILE *stream) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./";
    if (word[strspn(word, plain)] == '\0') {
        fprintf(stream, " %s", word);
        return;
    }
    fputs(" '", stream);
    for (const char *c = word; *c; c++) {
        fputs(*c == '\'' ? "'\\''" : (char[]){*c, '\0'}, stream);
    }
    fputc('\'', stream);
}

static void print_given(const arguments *args, const flag *list, FILE *stream) {
    for (const flag *listed = list; listed->name; listed++) {
        const char *value = NULL;
        for (size_t i = 0; (value = flag_value_at(args, listed->name, i)); i++) {
            fprintf(stream, " --%s", listed->name);
            if (listed->value_name) {
                print_shell_word(value, stream);
            }
        }
    }
}

char *approve_command_for(const arguments *args, const verdict *found, bool uses_every_input) {
    const fixture *source = found->fixture;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    fputs("skink approve", stream);
    char *operand = format_text("%s%s", *source->path == '-' ? "./" : "",
                                is_found_by_name(source) ? source->name : source->path);
    print_shell_word(operand, stream);
    free(operand);
    print_given(args, frames_flags, stream);
    print_given(args, media_flags, stream);
    print_given(args, setting_flags, stream);
    print_given(args, trace_flags, stream);
    print_given(args, shader_flags, stream);
    fputs(uses_every_input ? "" : " --" ALLOW_UNUSED, stream);
    if (found->has_foreign_golden || needs_own_goldens(args, source->path)) {
        fputs(ANY_GOLDEN, stream);
    } else {
        print_given(args, golden_flags, stream);
    }
    fclose(stream);
    return text;
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

bool names_same_goldens(const arguments *args, const char *line) {
    char *own = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&own, &size));
    print_given(args, golden_flags, stream);
    fclose(stream);
    bool same = size > 0 ? ends_with(line, own) || ends_with(line, ANY_GOLDEN)
                         : !strstr(line, GOLDEN_FLAG " ");
    free(own);
    return same;
}
