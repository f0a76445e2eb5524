#include "cli/approve_line.h"

#include "cli/media_flags.h"
#include "cli/render_flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flag location_flags[] = {{"shaders", "DIR"}, {"golden", "DIR"}, {NULL}};

static bool has_any(const arguments *args, const flag *list) {
    while (list->name && !flag_value(args, list->name)) {
        list++;
    }
    return list->name != NULL;
}

bool has_drawing_overrides(const arguments *args) {
    return has_any(args, media_flags) || has_any(args, setting_flags);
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

char *approve_command_for(const arguments *args, const fixture *source) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    failure ignored;
    char *built_in = find_fixture(source->name, &ignored);
    fputs("skink approve", stream);
    print_shell_word(built_in && strcmp(built_in, source->path) == 0 ? source->name : source->path,
                     stream);
    print_given(args, media_flags, stream);
    print_given(args, setting_flags, stream);
    print_given(args, location_flags, stream);
    if (has_drawing_overrides(args) && !flag_value(args, "golden")) {
        fputs(" --golden DIR", stream);
    }
    fclose(stream);
    free(built_in);
    return text;
}
