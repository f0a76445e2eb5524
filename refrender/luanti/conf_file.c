#include "luanti/conf_file.h"

#include "formats/text_lines.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONG_VALUE_QUOTES "\"\"\""

static char *read_long_value(text_lines *lines) {
    char *value = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&value, &size));
    for (char *line; (line = text_lines_next(lines)) && strcmp(line, LONG_VALUE_QUOTES) != 0;) {
        fprintf(stream, "%s%s", ftell(stream) > 0 ? " " : "", line);
    }
    fclose(stream);
    return or_exit(value);
}

static void set_value(conf_file *file, const char *key, char *value) {
    size_t number = name_table_add(&file->keys, key);
    if (number == file->values.count) {
        arena_adopt(&file->values, value);
    } else {
        free(file->values.items[number]);
        file->values.items[number] = value;
    }
}

bool conf_file_read(const char *folder, const char *name, conf_file *file, failure *why) {
    *file = (conf_file){join_path(folder, name)};
    text_lines lines = {0};
    if (!is_file(file->path)) {
        return true;
    }
    bool ok = text_lines_open(file->path, &lines, why);
    for (char *line; ok && (line = text_lines_next(&lines));) {
        const char *key = trim_blanks(strsep(&line, "="));
        const char *value = line ? trim_blanks(line) : NULL;
        if (value) {
            set_value(file, key,
                      strcmp(value, LONG_VALUE_QUOTES) == 0 ? read_long_value(&lines)
                                                            : format_text("%s", value));
        }
    }
    free(lines.text);
    return ok;
}

void conf_file_free(conf_file *file) {
    free(file->path);
    name_table_free(&file->keys);
    arena_free(&file->values);
}

const char *conf_value(const conf_file *file, const char *key, const char *otherwise) {
    size_t number = 0;
    return name_table_find(&file->keys, key, &number) ? file->values.items[number] : otherwise;
}
