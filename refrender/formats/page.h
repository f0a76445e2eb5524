// An HTML page in one file, in which a user's text stays text.
#ifndef FORMATS_PAGE_H
#define FORMATS_PAGE_H

#include "support/output.h"

#include <skink/image.h>
#include <stdio.h>

// One that Skink or one of its scripts wrote.
extern const output_kind page_output;

typedef struct page {
    FILE *html;
    char *text;
    size_t size;
} page;

// As check_output(). It also refuses an extension that promises another kind of file.
bool check_page_path(const char *path, failure *why);

// It stays where it is until it has ended.
void start_page(page *made, const char *title);

// Each %s takes a text, which is escaped. There is no other directive.
PRINTF_LIKE(2) void put_html(page *made, const char *format, ...);

// An <img> of that class.
void put_image(page *made, const skink_image *image, const char *class_name, const char *alt);

// Adds the style sheet and the script, and writes the page if `is_complete`. Returns whether it
// did.
bool end_page(page *made, const char *path, bool is_complete, failure *why);

bool is_page_name(const char *path);

#endif
