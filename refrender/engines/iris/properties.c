#include "engines/iris/properties.h"

#include "compiler/tokens.h"
#include "formats/json_field.h"
#include "formats/text_lines.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_directive(const char *line) {
    char word[sizeof "ifndef" + 1] = "";
    return sscanf(line, "#%7[a-z]", word) == 1 &&
           has_word("if ifdef ifndef elif else endif define undef", word);
}

typedef struct file_line {
    char *text;
    bool is_kept;
} file_line;

typedef LIST(file_line) line_list;

static bool runs_on(const char *line) {
    return *line && line[strlen(line) - 1] == '\\';
}

// For the preprocessor, a line that is no directive or comment is only its place in the list.
// Release it with free().
static char *split_lines(char *text, line_list *lines) {
    char *outline = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&outline, &size));
    bool is_in_directive = false;
    for (char *line; (line = strsep(&text, "\n"));) {
        line = trim_blanks(line);
        is_in_directive |= is_directive(line);
        bool is_kept = !is_in_directive && *line != '#' && *line != '!';
        if (is_kept) {
            fprintf(out, "%zu", lines->count);
        }
        fprintf(out, "%s\n", is_in_directive ? line : "");
        LIST_APPEND(lines, (file_line){line, is_kept});
        is_in_directive &= runs_on(line);
    }
    fclose(out);
    return outline;
}

static bool keep_chosen_lines(shader_files *files, const char *outline, const char *macros,
                              properties *read, line_list *lines, failure *why) {
    shader_file own = *read->file;
    const shader_file header = {"header", NULL, "the header", macros};
    own.text = outline;
    shader_text source = {0};
    token_list tokens = {0};
    bool ok = splice_alone(files, &header, &own, &source, why) &&
              read_tokens(&source, "#define true 1\n#define false 0\n", &tokens, &read->text, why);
    for (size_t i = 0, next = 0; ok && i < lines->count; i++) {
        const glsl_token *token = &tokens.items[next];
        lines->items[i].is_kept = token->kind == TOKEN_INT && strtoul(token->text, NULL, 10) == i;
        next += lines->items[i].is_kept;
    }
    free(tokens.items);
    shader_text_free(&source);
    return ok;
}

// A line that ends with a backslash runs on into the next that is kept, past any directive.
static void join_lines(const line_list *lines, properties *read) {
    char *start = NULL, *end = NULL;
    size_t first = 0;
    for (size_t i = 0; i < lines->count; i++) {
        char *line = lines->items[i].text;
        if (!lines->items[i].is_kept) {
            continue;
        }
        bool continues = runs_on(line);
        size_t length = strlen(line) - continues;
        line[length] = '\0';
        first = start ? first : i;
        end = (char *)memmove(start ? end : line, line, length + 1) + length;
        start = start ? start : line;
        char *equals = continues ? NULL : strchr(start, '=');
        if (equals) {
            *equals = '\0';
            LIST_APPEND(&read->list,
                        (property){trim_blanks(start), trim_blanks(equals + 1), first + 1});
        }
        start = continues ? start : NULL;
    }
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
    line_list lines = {0};
    char *outline =
        split_lines(arena_adopt(&read->text, format_text("%s\n", read->file->text)), &lines);
    bool ok = !macros || keep_chosen_lines(files, outline, macros, read, &lines, why);
    join_lines(&lines, read);
    free(lines.items);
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
