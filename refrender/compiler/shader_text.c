#include "compiler/shader_text.h"

#include "compiler/built_in_shaders.h"
#include "formats/godot_project.h"
#include "support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPENING VERSION_LINE "#extension GL_GOOGLE_cpp_style_line_directive : require\n"
#define BLANKS " \t"
#define BODY_MACRO "SHADER"

enum {
    MOST_TEXT_BYTES = 16 << 20,
    MOST_INCLUDE_DEPTH = 32,
};

typedef struct splice_job {
    shader_files *files;
    const shader_file *body;
    shader_text *spliced;
    FILE *out;
    failure *why;
} splice_job;

// Where in a file the work has got to.
typedef struct cursor {
    const shader_file *file;
    size_t number; // of the file
    size_t depth;
    const char *at;
    size_t line;
    const struct cursor *outer;
} cursor;

static size_t place_of(const shader_text *spliced, const shader_file *file) {
    size_t place = 0;
    while (place < spliced->files.count && spliced->files.items[place] != file) {
        place++;
    }
    return place;
}

static size_t add_file(shader_text *spliced, const shader_file *file) {
    size_t place = place_of(spliced, file);
    if (place == spliced->files.count) {
        LIST_APPEND(&spliced->files, file);
        LIST_APPEND(&spliced->labels, file->label);
    }
    return place;
}

static void mark_line(const splice_job *job, const cursor *here) {
    fprintf(job->out, "#line %zu \"%zu\"\n", here->line, here->number);
}

// What follows a directive's name, or NULL for a line that is another.
static const char *after_directive(const char *line, const char *name) {
    line += strspn(line, BLANKS);
    if (*line++ != '#') {
        return NULL;
    }
    line += strspn(line, BLANKS);
    return starts_with(line, name) ? line + strlen(name) : NULL;
}

static void copy_string(const splice_job *job, cursor *here) {
    char *string = arena_allocate(&job->spliced->strings, strcspn(here->at, "\n") + 1, 1);
    for (here->at++; *here->at && !strchr("\"\n", *here->at); here->at++) {
        bool is_escaped = *here->at == '\\' && here->at[1] && here->at[1] != '\n';
        here->at += is_escaped;
        *string++ = (char)(is_escaped && strchr("nt", *here->at) ? ' ' : *here->at);
    }
    here->at += *here->at == '"';
    fprintf(job->out, "\"%zu\"", job->spliced->strings.count - 1);
}

// Keeps the comment's line breaks. An open one runs to the end of its file.
static void skip_block_comment(cursor *here, FILE *out) {
    const char *end = strstr(here->at + 2, "*/");
    end = end ? end + 2 : strchr(here->at, '\0');
    fputc(' ', out);
    for (; here->at < end; here->at++) {
        if (*here->at == '\n') {
            fputc('\n', out);
            here->line++;
        }
    }
}

// Leaves out comments, so that an #include in one is none, and editing one keeps the cache good.
static void copy_line(const splice_job *job, cursor *here) {
    while (*here->at && *here->at != '\n') {
        size_t plain = strcspn(here->at, "/\"\n");
        fwrite(here->at, 1, plain, job->out);
        here->at += plain;
        if (*here->at == '"') {
            copy_string(job, here);
        } else if (strncmp(here->at, "//", 2) == 0) {
            here->at += strcspn(here->at, "\n");
        } else if (strncmp(here->at, "/*", 2) == 0) {
            skip_block_comment(here, job->out);
        } else if (*here->at == '/') {
            fputc(*here->at++, job->out);
        }
    }
    here->at += *here->at == '\n';
    here->line++;
    fputc('\n', job->out);
}

static bool splice_file(const splice_job *job, const shader_file *file, const cursor *outer);

static const char *why_not_included(const cursor *here, const char *name, const shader_file *file) {
    bool is_godots = is_godot_code(here->file->path);
    char *path = is_godots ? resolve_godot_path(here->file->path, name) : NULL;
    bool lacks_root = is_godots && !path;
    free(path);
    return file         ? "includes itself"
           : lacks_root ? "cannot be found, as no " GODOT_PROJECT_FILE " lies above this file"
                        : "cannot be found";
}

// Godot includes a file only once.
static bool splice_once(const splice_job *job, const shader_file *file, const cursor *here) {
    fprintf(job->out, "#ifndef once_%.16s\n#define once_%.16s\n", file->digest.text,
            file->digest.text);
    bool ok = splice_file(job, file, here);
    fputs("#endif\n", job->out);
    return ok;
}

// Guards may end a circle of includes, so one is for the compiler to meet, as is a missing file.
static bool splice_include(const splice_job *job, const cursor *here, const char *name) {
    const shader_file *file = NULL;
    if (!find_shader_file(job->files, name, here->file, &file, job->why)) {
        return false;
    }
    size_t visits = 0;
    for (const cursor *each = here; each; each = each->outer) {
        visits += each->file == file;
    }
    if (!file || visits > 1 || here->depth == MOST_INCLUDE_DEPTH) {
        char *cause = format_text("'%s' %s", name, why_not_included(here, name, file));
        arena_adopt(&job->spliced->strings, cause);
        fprintf(job->out, "#error " STRING_ERROR "%zu\n", job->spliced->strings.count - 1);
        return true;
    }
    if (is_godot_code(here->file->path)) {
        return splice_once(job, file, here);
    }
    bool is_repeat = visits == 0 && !(file->path && job->files->root) &&
                     find_built_in_shader(file->name) &&
                     place_of(job->spliced, file) < job->spliced->files.count;
    return is_repeat || splice_file(job, file, here);
}

static bool include(const splice_job *job, const cursor *here, const char *operand) {
    operand += strspn(operand, BLANKS);
    if (starts_with(operand, BODY_MACRO) && here->file != job->body) {
        job->spliced->first_body_file = job->spliced->files.count;
        job->spliced->body_offset = (size_t)ftell(job->out);
        return !job->body || splice_file(job, job->body, here);
    }
    bool is_quoted = *operand == '"' || *operand == '<';
    char *name = or_exit(strndup(operand + is_quoted, strcspn(operand + is_quoted, "\">\n")));
    bool ok = splice_include(job, here, name);
    free(name);
    return ok;
}

// Where a front end's line came from.
static void follow_origin(const splice_job *job, cursor *here, const char *numbers) {
    char *rest = NULL;
    here->line = strtoul(numbers, &rest, 10);
    here->number = add_file(job->spliced, here->file->origins[strtoul(rest, &rest, 10)]);
    here->at = rest + 1;
    mark_line(job, here);
}

// OpenGL's drivers let a macro be defined again, and glslang does not.
static void forget_macro(const splice_job *job, const cursor *here, const char *name) {
    name += strspn(name, BLANKS);
    fprintf(job->out, "#undef %.*s\n", (int)strcspn(name, BLANKS "(/\\\n"), name);
    mark_line(job, here);
}

static bool splice_line(const splice_job *job, cursor *here) {
    const char *origin = here->file->origins ? after_directive(here->at, "line") : NULL;
    if (origin) {
        follow_origin(job, here, origin);
        return true;
    }
    const char *included = after_directive(here->at, "include");
    // The lines that the compiler skips may hold marks.
    bool ends_skip = after_directive(here->at, "el") || after_directive(here->at, "endif");
    if (included && !include(job, here, included)) {
        return false;
    }
    bool is_opengls = job->files->root && here->file->path;
    if (is_opengls && after_directive(here->at, "define")) {
        forget_macro(job, here, after_directive(here->at, "define"));
    }
    // A message gives the line that an editor shows, whatever a #line says.
    if (included || (is_opengls && after_directive(here->at, "extension")) ||
        after_directive(here->at, "version") || after_directive(here->at, "line")) {
        size_t length = strcspn(here->at, "\n");
        const char *comment = memmem(here->at, length, "/*", 2);
        here->at = comment ? comment : here->at + length;
    }
    copy_line(job, here);
    if (included || ends_skip) {
        mark_line(job, here);
    }
    return ftell(job->out) < MOST_TEXT_BYTES ||
           FAIL(job->why, "%s: with what it includes, it passes the limit of %d MiB",
                here->file->label, MOST_TEXT_BYTES >> 20);
}

static bool splice_file(const splice_job *job, const shader_file *file, const cursor *outer) {
    cursor here = {file, add_file(job->spliced, file), outer ? outer->depth + 1 : 0, file->text, 1,
                   outer};
    for (const shader_file *const *origin = file->origins; origin && *origin; origin++) {
        add_file(job->spliced, *origin);
    }
    mark_line(job, &here);
    bool ok = true;
    while (ok && *here.at) {
        ok = splice_line(job, &here);
    }
    // Only the top level takes this, so whatever the file leaves open is an error in that file.
    if (file->is_edited && outer && !outer->file->is_edited) {
        fprintf(job->out, "uniform int skink_end_%ld;\n", ftell(job->out));
    }
    return ok;
}

// `first` may be NULL.
static bool splice_all(shader_files *files, const shader_file *first, const shader_file *pass,
                       const shader_file *body, shader_text *spliced, failure *why) {
    *spliced = (shader_text){.first_body_file = SIZE_MAX,
                             .godot = body ? body->godot : NULL,
                             .is_translated = body && body->origins};
    size_t size = 0;
    splice_job job = {files, body, spliced, or_exit(open_memstream(&spliced->text, &size)), why};
    fputs(OPENING, job.out);
    bool ok = (!first || splice_file(&job, first, NULL)) && splice_file(&job, pass, NULL);
    fclose(job.out);
    return ok;
}

bool splice_shader(shader_files *files, const shader_file *pass, const shader_file *body,
                   shader_text *spliced, failure *why) {
    const shader_file *runtime = open_built_in_file(files, RUNTIME_FOLDER "runtime.glsl");
    return splice_all(files, runtime, pass, body, spliced, why);
}

bool splice_alone(shader_files *files, const shader_file *header, const shader_file *file,
                  shader_text *spliced, failure *why) {
    return splice_all(files, header, file, NULL, spliced, why);
}

const char *last_users_label(const shader_text *source) {
    if (source->godot) {
        return source->labels.items[source->first_body_file + 1];
    }
    size_t place = source->files.count - 1;
    while (place > 0 && !source->files.items[place]->is_edited) {
        place--;
    }
    return source->labels.items[place];
}

const char *first_users_label(const shader_text *source) {
    size_t place = 0;
    while (place + 1 < source->files.count && !source->files.items[place]->is_edited) {
        place++;
    }
    return source->labels.items[place];
}

static bool is_of_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

const char *find_word(const char *text, const char *word) {
    const char *at = strstr(text, word);
    while (at && ((at > text && is_of_word(at[-1])) || is_of_word(at[strlen(word)]))) {
        at = strstr(at + 1, word);
    }
    return at;
}

void shader_text_free(shader_text *spliced) {
    free(spliced->text);
    free(spliced->files.items);
    free(spliced->labels.items);
    arena_free(&spliced->strings);
    *spliced = (shader_text){0};
}
