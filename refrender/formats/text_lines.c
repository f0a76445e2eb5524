#include "formats/text_lines.h"

#include "support/files.h"
#include "support/memory.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool text_lines_of(char *text, size_t size, text_lines *lines, failure *why) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    *lines = (text_lines){text, strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text};
    return strlen(text) == size ||
           FAIL(why, "not UTF-8 text (it has NUL bytes, as UTF-16 does); save it as UTF-8");
}

bool text_lines_open(const char *path, text_lines *lines, failure *why) {
    size_t size = 0;
    char *text = read_file(path, &size, why);
    if (text && (text_lines_of(text, size, lines, why) || FAIL_WITHIN(why, "%s", path))) {
        return true;
    }
    free(text);
    *lines = (text_lines){0};
    return false;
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

bool is_utf8(char *text) {
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    size_t left = strlen(text);
    size_t room = left;
    char *copy = allocate(room + 1, 1);
    char *end = copy;
    iconv(converter, &text, &left, &end, &room);
    iconv_close(converter);
    free(copy);
    return left == 0;
}
