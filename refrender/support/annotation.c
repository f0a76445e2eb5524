#include "support/annotation.h"

#include "support/files.h"
#include "support/relative_path.h"

#include <stdlib.h>
#include <string.h>

#define CHANGED " has changed"

// Nothing in a user's text can end the command, or start another.
static void print_escaped(const char *text, const char *reserved, FILE *out) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        fprintf(out, *c < ' ' || strchr(reserved, *c) ? "%%%02X" : "%c", *c);
    }
}

void print_annotation(annotation note, FILE *out) {
    flockfile(out);
    fprintf(out, "::%s ", note.level);
    if (note.path) {
        fputs("file=", out);
        print_escaped(note.path + (strncmp(note.path, "./", 2) == 0 ? 2 : 0), "%:,", out);
        fprintf(out, note.line > 0 ? ",line=%zu," : ",", note.line);
    }
    fputs("title=", out);
    print_escaped(note.title, "%:,", out);
    fputs("::", out);
    print_escaped(note.message, "%", out);
    fputc('\n', out);
    funlockfile(out);
}

static size_t line_naming(const char *path, const char *name, arena *memory) {
    const char *text = arena_adopt(memory, peek_file(path, &(size_t){0}, &(failure){0}));
    const char *found =
        text ? strstr(text, arena_adopt(memory, format_text("\"%s\"", name))) : NULL;
    size_t line = found != NULL;
    for (; found && text < found; text++) {
        line += *text == '\n';
    }
    return line;
}

// A message's parts end with colons.
static void find_place(annotation *note, arena *memory) {
    for (char *rest = arena_adopt(memory, format_text("%s", note->message)); rest;) {
        char *part = strsep(&rest, ":");
        char *ending = strstr(part, CHANGED);
        if (ending) {
            *ending = '\0';
        }
        if (is_file(part += *part == ' ')) {
            note->path = part;
            note->line = rest && *rest != ' ' ? strtoul(rest, NULL, 10) : 0;
        }
    }
}

void annotate_error(const char *title, const char *message, const char *path, const char *name) {
    const char *workspace = getenv("GITHUB_WORKSPACE");
    if (!workspace) {
        return;
    }
    arena memory = {0};
    annotation note = {"error", path, path && name ? line_naming(path, name, &memory) : 0, title,
                       message};
    find_place(&note, &memory);
    if (note.path) {
        const char *real = arena_adopt(&memory, resolve_path(note.path));
        note.path = arena_adopt(&memory, path_from(workspace, real));
    }
    print_annotation(note, stderr);
    arena_free(&memory);
}
