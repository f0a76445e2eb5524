#include "assets/text_lines.h"

#include "support/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool text_lines_open(const char *path, text_lines *lines, failure *why) {
    *lines = (text_lines){0};
    size_t size = 0;
    char *text = read_file(path, &size, why);
    if (!text) {
        return false;
    }
    if (strlen(text) != size) {
        free(text);
        return FAIL(why, "%s: not UTF-8 text (it has NUL bytes, as UTF-16 does); save it as UTF-8",
                    path);
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    *lines = (text_lines){text, strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text};
    return true;
}

char *text_lines_next(text_lines *lines) {
    while (*lines->rest) {
        char *line = lines->rest;
        char *end = line + strcspn(line, "\r\n");
        lines->rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        lines->number++;
        *end = '\0';
        line = trim_blanks(line);
        if (*line && *line != '#') {
            return line;
        }
    }
    return NULL;
}

char *trim_blanks(char *text) {
    while (isspace((unsigned char)*text)) {
        text++;
    }
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1])) {
        *--end = '\0';
    }
    return text;
}
