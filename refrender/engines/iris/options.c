#include "engines/iris/options.h"

#include "compiler/opengl/stage.h"
#include "formats/json_field.h"
#include "support/near_miss.h"
#include "support/text.h"

#define BLANKS " \t"
#define DIGITS "0123456789"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define VALUE_CHARACTERS NAME_CHARACTERS ".-+"

// A line that may hold an option.
typedef struct option_line {
    bool is_macro;
    bool is_commented_out;
    const char *name;
    int name_length;
    const char *value;
    int value_length;
} option_line;

static const char *past_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

// What follows the word and any blanks, or NULL if the text starts otherwise or is NULL.
static const char *past(const char *text, const char *word) {
    return text && starts_with(text, word) ? past_blanks(text + strlen(word)) : NULL;
}

static const char *past_type(const char *text) {
    return text ? past_blanks(text + strspn(text, NAME_CHARACTERS)) : NULL;
}

// A macro with no value is a switch. Any other needs a comment that lists its values in brackets.
static bool read_option_line(const char *line, option_line *read) {
    const char *start = past_blanks(line);
    const char *macro = past(past_blanks(start + strspn(start, "/")), "#define");
    const char *name = macro ? macro : past_type(past(start, "const"));
    if (!name) {
        return false;
    }
    *read = (option_line){macro != NULL, *start == '/', name, (int)strspn(name, NAME_CHARACTERS)};
    read->value = macro ? past_blanks(name + read->name_length)
                        : past(past_blanks(name + read->name_length), "=");
    read->value_length = read->value ? (int)strspn(read->value, VALUE_CHARACTERS) : 0;
    const char *end = read->value ? past_blanks(read->value + read->value_length) : NULL;
    end = macro ? end : past(end, ";");
    if (!end || read->name_length == 0 || (*end && !past(end, "//"))) {
        return false;
    }
    bool is_flag = past(read->value, "true") || past(read->value, "false");
    return read->value_length == 0
               ? read->is_macro
               : !read->is_commented_out && (strchr(end, '[') || (is_flag && !macro));
}

static bool is_true(const char *value) {
    return strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
}

static void write_option(pack_options *options, const char *line, option_line read, FILE *out) {
    char *name = format_text("%.*s", read.name_length, read.name);
    const uniform_choice *chosen = find_choice(&options->chosen, name);
    bool is_switch = read.value_length == 0;
    char *value = is_switch ? format_text((chosen ? is_true(chosen->value) : !read.is_commented_out)
                                              ? "true"
                                              : "false")
                  : chosen  ? format_text("%s", chosen->value)
                            : format_text("%.*s", read.value_length, read.value);
    arena_adopt(&options->text, value);
    if (name_table_add(&options->names, name) == options->values.count) {
        LIST_APPEND(
            &options->values,
            (pack_option){value, is_switch, !is_switch && strchr(DIGITS ".-", *read.value)});
    }
    if (is_switch) {
        fprintf(out, "%s#define %s", is_true(value) ? "" : "//", name);
    } else {
        fprintf(out, "%.*s%s%s", (int)(read.value - line), line, value,
                read.value + read.value_length);
    }
    free(name);
}

// The text is in a comment, up to `length`. So is what this leaves off in.
static void write_directives(const char *text, size_t length, FILE *out) {
    static const char *const lists[] = {"DRAWBUFFERS", "RENDERTARGETS"};
    static const char *const old_constants[][2] = {{"SHADOWRES", "shadowMapResolution"},
                                                   {"SHADOWHPL", "shadowDistance"},
                                                   {"SHADOWFOV", "shadowMapFov"}};
    const char *start = past_blanks(text);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *list = past(past(start, lists[i]), ":");
        if (list) {
            fprintf(out, "*/ " NOTED_CONSTANT " int DRAWBUFFERS = %c%.*s; /*", *lists[i],
                    (int)strspn(list, DIGITS "ABCDEFN, "), list);
        }
    }
    for (size_t i = 0; i < COUNT_OF(old_constants); i++) {
        const char *value = past(past(start, old_constants[i][0]), ":");
        if (value) {
            fprintf(out, "*/ " NOTED_CONSTANT " float %s = %.*s; /*", old_constants[i][1],
                    (int)strspn(value, DIGITS "."), value);
        }
    }
    const char *constant = past(start, "const ");
    const char *end = constant ? memchr(text, ';', length) : NULL;
    if (end && memchr(text, '=', length) &&
        strspn(constant, VALUE_CHARACTERS BLANKS "=(),") == (size_t)(end - constant)) {
        fprintf(out, "*/ " NOTED_CONSTANT " %.*s; /*", (int)(end - constant), constant);
    }
}

// `is_in_comment` goes from one line to the next.
static void write_line(const char *line, bool *is_in_comment, FILE *out) {
    bool may_hold_code = *is_in_comment || *past_blanks(line) != '#';
    while (*line) {
        const char *mark = strstr(line, *is_in_comment ? "*/" : "/*");
        const char *rest = *is_in_comment ? NULL : strstr(line, "//");
        bool has_mark = mark && (!rest || mark < rest);
        size_t length = has_mark ? (size_t)(mark - line) + 2 : strlen(line);
        if (*is_in_comment && may_hold_code) {
            write_directives(line, length, out);
        }
        fwrite(line, 1, length, out);
        line += length;
        *is_in_comment ^= has_mark;
    }
}

char *rewrite_pack_file(void *options, char *text) {
    char *changed = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&changed, &size));
    bool is_in_comment = false;
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        option_line read;
        if (!is_in_comment && read_option_line(line, &read)) {
            write_option(options, line, read, out);
        } else {
            write_line(line, &is_in_comment, out);
        }
        fputs(rest ? "\n" : "", out);
    }
    fclose(out);
    free(text);
    return changed;
}

const pack_option *find_option(const pack_options *options, const char *name) {
    size_t place = 0;
    return name_table_find(&options->names, name, &place) ? &options->values.items[place] : NULL;
}

bool check_option(const pack_options *options, const uniform_choice *given, failure *why) {
    const pack_option *own = find_option(options, given->name);
    if (!own) {
        near_miss meant = {0};
        for (size_t i = 0; i < options->names.names.count; i++) {
            consider_name(&meant, given->name, options->names.names.items[i]);
        }
        return FAIL(why, "the pack has no option '%s'%s", given->name, meant.hint);
    }
    if (own->is_switch) {
        return has_word("true false 1 0", given->value) ||
               FAIL(why, "%s is true or false, not '%s'", given->name, given->value);
    }
    if (own->is_number &&
        (!strpbrk(given->value, DIGITS) || given->value[strspn(given->value, DIGITS ".-+ef")])) {
        return FAIL(why, "%s is a number, not '%s'", given->name, given->value);
    }
    return !given->value[strspn(given->value, VALUE_CHARACTERS)] ||
           FAIL(why, "%s is one number or word, not '%s'", given->name, given->value);
}

void write_options_as_macros(const pack_options *options, FILE *out) {
    for (size_t i = 0; i < options->values.count; i++) {
        const pack_option *own = &options->values.items[i];
        const char *name = options->names.names.items[i];
        if (!own->is_switch || is_true(own->value)) {
            fprintf(out, "#undef %s\n#define %s %s\n", name, name,
                    own->is_switch ? "1" : own->value);
        }
    }
}

void pack_options_free(pack_options *options) {
    free(options->chosen.items);
    free(options->values.items);
    name_table_free(&options->names);
    arena_free(&options->text);
}
