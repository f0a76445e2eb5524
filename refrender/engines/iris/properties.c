#include "engines/iris/properties.h"

#include "compiler/tokens.h"
#include "formats/json_field.h"
#include "formats/text_lines.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

static bool is_directive(const char *line) {
    char word[sizeof "ifndef" + 1] = "";
    return sscanf(line, "#%7[a-z]", word) == 1 &&
           has_word("if ifdef ifndef elif else endif define undef", word);
}

// Ends the line at `*rest`, with those that it runs on into, and counts them.
static char *take_line(char **rest, size_t *line_count) {
    char *line = *rest, *kept = line, *at = line;
    bool is_comment =
        line[strspn(line, BLANKS)] == '#' && !is_directive(line + strspn(line, BLANKS));
    while (*at && *at != '\n') {
        if (!is_comment && *at == '\\' && at[1 + strspn(at + 1, BLANKS)] == '\n') {
            at = strchr(at, '\n') + 1;
            at += strspn(at, BLANKS);
            ++*line_count;
        } else {
            *kept++ = *at++;
        }
    }
    *rest = *at ? at + 1 : NULL;
    *kept = '\0';
    ++*line_count;
    return trim_blanks(line);
}

// For the preprocessor, each property is only its place in the list. Release it with free().
static char *split_lines(properties *read) {
    char *outline = NULL;
    size_t size = 0, line_count = 0;
    FILE *out = or_exit(open_memstream(&outline, &size));
    for (char *rest = arena_adopt(&read->text, format_text("%s", read->file->text)); rest;) {
        size_t first = line_count + 1;
        char *line = take_line(&rest, &line_count);
        char *equals = strchr(line, '=');
        if (is_directive(line)) {
            fputs(line, out);
        } else if (equals && *line != '#' && *line != '!') {
            *equals = '\0';
            fprintf(out, "%zu", read->list.count);
            LIST_APPEND(&read->list, (property){trim_blanks(line), trim_blanks(equals + 1), first});
        }
        for (size_t i = first; i <= line_count; i++) {
            fputc('\n', out);
        }
    }
    fclose(out);
    return outline;
}

static bool keep_chosen_lines(shader_files *files, const char *outline, const char *macros,
                              properties *read, failure *why) {
    shader_file own = *read->file;
    const shader_file header = {"header", NULL, "the header", macros};
    own.text = outline;
    shader_text source = {0};
    token_list tokens = {0};
    bool ok = splice_alone(files, &header, &own, &source, why) &&
              read_tokens(&source, "#define true 1\n#define false 0\n", &tokens, &read->text, why);
    size_t count = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        size_t place = strtoul(tokens.items[i].text, NULL, 10);
        if (tokens.items[i].kind == TOKEN_INT && place >= count && place < read->list.count) {
            read->list.items[count++] = read->list.items[place];
        }
    }
    read->list.count = count;
    free(tokens.items);
    shader_text_free(&source);
    return ok;
}

bool read_properties(shader_files *files, const char *name, const char *macros, properties *read,
                     failure *why) {
    char *path = join_path(files->root, name);
    bool is_there = is_file(path) || is_broken_link(path);
    free(path);
    shader_files plain = *files;
    files->rewrite = NULL;
    *read = (properties){is_there ? open_rooted_file(files, name, why) : NULL};
    files->rewrite = plain.rewrite;
    if (!read->file) {
        return !is_there;
    }
    char *outline = split_lines(read);
    bool ok = !macros || keep_chosen_lines(files, outline, macros, read, why);
    free(outline);
    return ok;
}

void properties_free(properties *read) {
    free(read->list.items);
    arena_free(&read->text);
    *read = (properties){0};
}

const property *find_property(const properties *read, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *key = format_values(format, values);
    va_end(values);
    const property *found = NULL;
    for (size_t i = 0; i < read->list.count; i++) {
        found = strcmp(read->list.items[i].key, key) == 0 ? &read->list.items[i] : found;
    }
    free(key);
    return found;
}

bool fail_in_property(const properties *read, const property *faulty, failure *why) {
    return FAIL_WITHIN(why, "%s:%zu: %s", read->file->label, faulty->line, faulty->key);
}
