#include "formats/godot_text.h"

#include "formats/json.h"
#include "formats/text_lines.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 64
};

typedef struct reader {
    const char *at;
    const char *fault; // where reading stopped, or NULL
    int depth;
} reader;

static cJSON *read_value(reader *in);

static void stop(reader *in) {
    in->fault = in->fault ? in->fault : in->at;
    in->at = "";
}

// The next character that is neither a blank nor in a comment.
static char peek(reader *in) {
    while (isspace((unsigned char)*in->at) || *in->at == ';' || *in->at == '#') {
        in->at += isspace((unsigned char)*in->at) ? 1 : strcspn(in->at, "\n");
    }
    return *in->at;
}

static bool take(reader *in, char mark) {
    bool is_there = peek(in) == mark;
    in->at += is_there;
    return is_there;
}

static void demand(reader *in, char mark) {
    if (!take(in, mark)) {
        stop(in);
    }
}

// Release it with free().
static char *read_string(reader *in) {
    const char *end = in->at;
    while (*end && *end != '"') {
        end += 1 + (*end == '\\' && end[1]);
    }
    char *text = allocate((size_t)(end - in->at) + 1, 1);
    for (char *out = text; in->at < end; in->at++) {
        bool is_escaped = *in->at == '\\' && in->at[1];
        in->at += is_escaped;
        *out++ = (char)(!is_escaped      ? *in->at
                        : *in->at == 'n' ? '\n'
                        : *in->at == 't' ? '\t'
                                         : *in->at);
    }
    demand(in, '"');
    return text;
}

// Up to one of the `ends`, unless it is quoted. Release it with free().
static char *read_name(reader *in, const char *ends) {
    if (take(in, '"')) {
        return read_string(in);
    }
    char *name = or_exit(strndup(in->at, strcspn(in->at, ends)));
    in->at += strlen(name);
    const char *trimmed = trim_blanks(name);
    return memmove(name, trimmed, strlen(trimmed) + 1);
}

// Whatever has a key, as in a dictionary, is a member of the result. The rest are its `items`.
static void read_items(reader *in, char end, cJSON *members, cJSON *items) {
    while (!in->fault && !take(in, end)) {
        cJSON *item = read_value(in);
        if (take(in, ':')) {
            cJSON_AddItemToObject(members, cJSON_IsString(item) ? item->valuestring : "",
                                  read_value(in));
            cJSON_Delete(item);
        } else {
            cJSON_AddItemToArray(items, item);
        }
        if (!take(in, ',') && peek(in) != end) {
            stop(in);
        }
    }
}

static cJSON *read_constructor(reader *in, const char *name) {
    cJSON *made = cJSON_CreateObject();
    cJSON_AddStringToObject(made, GODOT_TAG, name);
    read_items(in, ')', made, cJSON_AddArrayToObject(made, GODOT_ARGUMENTS));
    return made;
}

static cJSON *read_word(reader *in) {
    char *word = read_name(in, " \t\n,:()[]{}");
    char *end = NULL;
    double number = strtod(word, &end);
    // As in Array[float]([1.0]), whose types say nothing that its items do not.
    if (*in->at == '[' && isalpha((unsigned char)*word)) {
        in->at = strchrnul(in->at, '(');
    }
    cJSON *value = *in->at == '(' && take(in, '(') ? read_constructor(in, word)
                   : strcmp(word, "true") == 0     ? cJSON_CreateTrue()
                   : strcmp(word, "false") == 0    ? cJSON_CreateFalse()
                   : strcmp(word, "inf_neg") == 0  ? cJSON_CreateNumber(-INFINITY)
                   : *word && !*end                ? cJSON_CreateNumber(number)
                                                   : cJSON_CreateNull();
    if (!*word) {
        stop(in);
    }
    free(word);
    return value;
}

static cJSON *read_value(reader *in) {
    if (++in->depth > MOST_DEPTH) {
        stop(in);
    }
    in->at += peek(in) == '&' || *in->at == '^'; // of a name or a node's path
    cJSON *value = NULL;
    if (take(in, '"')) {
        char *text = read_string(in);
        value = cJSON_CreateString(text);
        free(text);
    } else if (take(in, '[')) {
        value = cJSON_CreateArray();
        read_items(in, ']', value, value);
    } else if (take(in, '{')) {
        value = cJSON_CreateObject();
        read_items(in, '}', value, value);
    } else {
        value = read_word(in);
    }
    in->depth--;
    return value;
}

static void read_member(reader *in, cJSON *section) {
    char *key = read_name(in, "=\n]");
    demand(in, '=');
    cJSON *value = read_value(in);
    // Of two with one key Godot takes the last, and cJSON finds the first.
    if (cJSON_AddItemToObject(section, key, value)) {
        cJSON_InsertItemInArray(section, 0, cJSON_DetachItemViaPointer(section, value));
    }
    free(key);
}

static void read_heading(reader *in, cJSON *section) {
    char *tag = read_name(in, " \n]");
    cJSON_AddStringToObject(section, GODOT_TAG, tag);
    free(tag);
    while (!in->fault && !take(in, ']')) {
        read_member(in, section);
    }
}

cJSON *parse_godot_text(const char *text, const char *label, failure *why) {
    reader in = {text};
    cJSON *sections = cJSON_CreateArray();
    cJSON *section = json_append_object(sections);
    while (peek(&in)) {
        if (take(&in, '[')) {
            section = json_append_object(sections);
            read_heading(&in, section);
        } else {
            read_member(&in, section);
        }
    }
    if (!in.fault) {
        return sections;
    }
    size_t line = 1;
    for (const char *c = text; c < in.fault; c++) {
        line += *c == '\n';
    }
    describe_failure(why, EXIT_BAD_INPUT, "%s:%zu: error: this is not Godot's text format", label,
                     line);
    cJSON_Delete(sections);
    return NULL;
}

bool has_godot_tag(const cJSON *value, const char *tag) {
    const char *own = json_text_at(value, GODOT_TAG);
    return own && strcmp(own, tag) == 0;
}

const cJSON *find_godot_section(const cJSON *sections, const char *tag, const cJSON *id) {
    const cJSON *section = NULL;
    cJSON_ArrayForEach (section, sections) {
        if (has_godot_tag(section, tag) &&
            (!id || cJSON_Compare(cJSON_GetObjectItem(section, "id"), id, true))) {
            return section;
        }
    }
    return NULL;
}

const cJSON *follow_godot_link(const cJSON *sections, const cJSON *value) {
    const cJSON *id = cJSON_GetArrayItem(cJSON_GetObjectItem(value, GODOT_ARGUMENTS), 0);
    const char *tag = has_godot_tag(value, "ExtResource") ? "ext_resource" : "sub_resource";
    return id ? find_godot_section(sections, tag, id) : NULL;
}
