#include "compiler/diagnostics.h"

#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define ERROR_MARK "ERROR: "
#define CALL_MARK "Function Call: "
#define DEFINITION_MARK "Function Definition: "
#define RECURSION_MARK " calling "

// A line of a log.
typedef struct log_entry {
    size_t file;
    size_t line; // 0 where it has no place
    const char *text;
    int length;
} log_entry;

// The errors after the first mostly follow from it.
static log_entry first_error(const shader_text *source, const char *log) {
    const char *start = strstr(log, ERROR_MARK);
    start = start ? start + strlen(ERROR_MARK) : log;
    char *rest = NULL;
    log_entry entry = {strtoul(start, &rest, 10)};
    entry.line =
        *rest == ':' && entry.file < source->files.count ? strtoul(rest + 1, &rest, 10) : 0;
    entry.text = entry.line ? rest + strspn(rest, ": ") : start;
    entry.text += starts_with(entry.text, "'' :") ? strspn(entry.text, "' :") : 0;
    entry.length = (int)strcspn(entry.text, "\n");
    while (entry.length > 0 && entry.text[entry.length - 1] == ' ') {
        entry.length--;
    }
    return entry;
}

static const char *find_in(log_entry entry, const char *text) {
    return memmem(entry.text, (size_t)entry.length, text, strlen(text));
}

static size_t line_count(const char *text) {
    size_t count = 0;
    for (const char *c = text; *c; c++) {
        count += *c == '\n' || !c[1];
    }
    return count;
}

// A built-in file has no mistake but by a user's doing.
static bool fail_with(const shader_text *source, log_entry entry, failure *why) {
    const char *users = last_users_label(source);
    if (entry.line == 0) {
        return FAIL(why, "%s: error: %.*s", users, entry.length, entry.text);
    }
    const shader_file *file = source->files.items[entry.file];
    size_t lines = line_count(file->text);
    if (!file->is_edited) {
        return FAIL(why, "%s: error: it breaks %s:%zu: %.*s", users, file->label, entry.line,
                    entry.length, entry.text);
    }
    if (entry.line > lines) {
        return FAIL(why, "%s:%zu: error: the file ends too soon: a '}', ')' or ';' is missing",
                    file->label, lines);
    }
    return FAIL(why, "%s:%zu: error: %.*s", file->label, entry.line, entry.length, entry.text);
}

// A linker's error has no place, so it goes where a user's file first names the function.
static bool fail_at_function(const shader_text *source, const char *signature, const char *cause,
                             failure *why) {
    char *name = or_exit(strndup(signature, strcspn(signature, "(")));
    char *text = format_text("%s() %s", name, cause);
    log_entry entry = {.text = text, .length = (int)strlen(text)};
    for (size_t i = 0; i < source->files.count && entry.line == 0; i++) {
        const shader_file *file = source->files.items[i];
        const char *at = file->is_edited ? find_word(file->text, name) : NULL;
        while (at && at[strlen(name) + strspn(at + strlen(name), " \t")] != '(') {
            at = find_word(at + strlen(name), name);
        }
        entry.file = i;
        entry.line = at ? line_count(file->text) - line_count(at) + 1 : 0;
    }
    fail_with(source, entry, why);
    free(text);
    free(name);
    return false;
}

// In the tree, a space ends a signature.
static void list_signatures(const char *tree, const char *mark, name_table *signatures) {
    for (const char *at = tree; (at = strstr(at, mark)); at++) {
        char *signature = or_exit(strndup(at + strlen(mark), strcspn(at + strlen(mark), " ")));
        name_table_add(signatures, signature);
        free(signature);
    }
}

bool check_calls(const shader_text *source, const char *tree, failure *why) {
    name_table signatures = {0};
    list_signatures(tree, DEFINITION_MARK, &signatures);
    size_t defined = signatures.names.count;
    list_signatures(tree, CALL_MARK, &signatures);
    bool ok = signatures.names.count == defined ||
              fail_at_function(source, signatures.names.items[defined],
                               "is declared, but never defined with those parameters", why);
    name_table_free(&signatures);
    return ok;
}

// A name in a message follows a quote or a space, and the file's before it is let be.
static void hide_prefix(char *message, const char *prefix) {
    for (char *at = strstr(message, ": error: "); at && (at = strstr(at + 1, prefix));) {
        if (strchr("' {", at[-1])) {
            memmove(at, at + strlen(prefix), strlen(at + strlen(prefix)) + 1);
        }
    }
}

bool describe_glslang_error(const shader_text *source, const char *log, failure *why) {
    log_entry entry = first_error(source, log);
    const char *recursion = entry.line == 0 ? strstr(log, RECURSION_MARK) : NULL;
    if (recursion) {
        return fail_at_function(source, recursion + strlen(RECURSION_MARK),
                                "calls itself, which no shader may", why);
    }
    const char *own = find_in(entry, STRING_ERROR);
    size_t string = own ? strtoul(own + strlen(STRING_ERROR), NULL, 10) : source->strings.count;
    const char *cause = string < source->strings.count          ? source->strings.items[string]
                        : find_in(entry, "Missing entry point") ? "it has no main()"
                                                                : NULL;
    if (cause) {
        entry = (log_entry){entry.file, entry.line, cause, (int)strlen(cause)};
    }
    fail_with(source, entry, why);
    if (source->is_translated) {
        hide_prefix(why->message, OWN_PREFIX);
        hide_prefix(why->message, GODOT_PREFIX);
    }
    return false;
}

char *redefined_name(const shader_text *source, const char *log) {
    log_entry entry = first_error(source, log);
    bool is_second = find_in(entry, "' : redefinition") || find_in(entry, "already has a body") ||
                     find_in(entry, "function name is redeclaration");
    if (!is_second || *entry.text != '\'' || entry.file < source->first_body_file) {
        return NULL;
    }
    return or_exit(strndup(entry.text + 1, strcspn(entry.text + 1, "'")));
}
