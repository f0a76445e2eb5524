#include "formats/page.h"

#include "formats/image_file.h"
#include "support/files.h"

#include <fnmatch.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>

#define TITLE_START "<title>Skink: "

const output_kind page_output = {"a page of Skink's", TITLE_START};

bool is_page_name(const char *path) {
    return fnmatch("*.htm?(l)", path, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool check_page_path(const char *path, failure *why) {
    return (is_page_name(path) || FAIL(why, "%s: a page's name ends with .html", path)) &&
           check_output(path, &page_output, why);
}

void start_page(page *made, const char *title) {
    made->html = or_exit(open_memstream(&made->text, &made->size));
    put_html(made,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" TITLE_START
             "%s</title>\n<meta name=\"viewport\" content=\"width=device-width\">\n<h1>%s</h1>\n",
             title, title);
}

void put_html(page *made, const char *format, ...) {
    va_list texts;
    va_start(texts, format);
    for (const char *directive; (directive = strstr(format, "%s")); format = directive + 2) {
        fwrite(format, 1, (size_t)(directive - format), made->html);
        for (const char *c = va_arg(texts, const char *); *c; c++) {
            fprintf(made->html, strchr("<>&\"'\r", *c) ? "&#%d;" : "%c", *c);
        }
    }
    fputs(format, made->html);
    va_end(texts);
}

void put_image(page *made, const skink_image *image, const char *class_name, const char *alt) {
    size_t size = 0;
    uint8_t *png = png_encode(image, PNG_QUICK, &size);
    char *digits = allocate(BASE64_ENCODE_RAW_LENGTH(size) + 1, 1);
    base64_encode_raw(digits, size, png);
    put_html(made, "<img class=\"%s\" alt=\"%s\" ", class_name, alt);
    fprintf(made->html, "src=\"data:image/png;base64,%s\">", digits);
    free(digits);
    free(png);
}

static bool put_built_in(page *made, const char *element, const char *name, failure *why) {
    char *path = built_in_path(name);
    size_t size = 0;
    char *text = read_file(path, &size, why);
    bool ok = text && fprintf(made->html, "<%s>\n%s</%s>\n", element, text, element) > 0;
    free(text);
    free(path);
    return ok;
}

bool end_page(page *made, const char *path, bool is_complete, failure *why) {
    bool ok = is_complete && put_built_in(made, "style", "scripts/pack_page.css", why) &&
              put_built_in(made, "script", "scripts/pack_page.js", why);
    fclose(made->html);
    ok = ok && write_output(path, &page_output, made->text, made->size, why);
    free(made->text);
    return ok;
}
