#include "render/prints.h"

#include "support/byte_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 20
};

// A conversion's width and flags are passed over. Its letter and precision count where they suit
// the value, so that no format can misread one.
typedef struct conversion {
    char letter;
    int precision; // below 0 where there is none
} conversion;

static void print_scalar(FILE *out, conversion how, scalar_kind kind, uint32_t word) {
    float number = as_float(word);
    if (kind == SCALAR_BOOL) {
        fputs(word ? "true" : "false", out);
    } else if (kind != SCALAR_FLOAT) {
        fprintf(out, how.letter == 'x' ? "%x" : kind == SCALAR_INT ? "%d" : "%u", word);
    } else {
        fprintf(out,
                how.letter == 'f'   ? "%.*f"
                : how.letter == 'e' ? "%.*e"
                                    : "%.*g",
                how.precision, (double)number);
    }
}

// Copies the format up to its next conversion, and moves past that. At the end, it leaves a space.
static conversion next_conversion(FILE *out, const char **format) {
    const char *at = *format;
    for (; *at && (*at != '%' || at[1] == '%'); at += *at == '%' ? 2 : 1) {
        fputc(*at, out);
    }
    conversion how = {'g', -1};
    if (*at) {
        at += 1 + strspn(at + 1, "-+ #0123456789");
        long digits = *at == '.' ? strtol(at + 1, NULL, 10) : -1;
        at += strspn(at, ".0123456789vl");
        how = (conversion){*at, digits > MOST_DIGITS ? MOST_DIGITS : (int)digits};
        at += *at != '\0';
    } else {
        fputc(' ', out);
    }
    *format = at;
    return how;
}

static char *format_print(const program *chosen, const shader_print *print, const uint32_t *words) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&text, &size));
    const char *format = chosen->source.strings.items[print->format];
    fprintf(out, "%s:%u: ", chosen->source.labels.items[print->line.file], print->line.number);
    for (uint32_t i = 0; i < print->argument_count; i++) {
        conversion how = next_conversion(out, &format);
        for (uint32_t j = 0; j < print->sizes[i]; j++) {
            fputs(j > 0 ? ", " : "", out);
            print_scalar(out, how, print->kinds[i], *words++);
        }
    }
    while (*format) {
        next_conversion(out, &format);
    }
    fclose(out);
    while (size > 0 && text[size - 1] == ' ') {
        text[--size] = '\0';
    }
    return text;
}

void format_prints(const program *chosen, const uint32_t *words, uint32_t count, arena *lines) {
    for (uint32_t at = 0; at < count;) {
        const shader_print *print =
            at < SKINK_PRINT_WORDS ? &chosen->shader.prints.items[words[at]] : NULL;
        uint32_t end = at + 1;
        for (uint32_t i = 0; print && i < print->argument_count; i++) {
            end += print->sizes[i];
        }
        if (!print || end > SKINK_PRINT_WORDS) {
            arena_adopt(lines, format_text("%s printed more than there is room for", chosen->name));
            return;
        }
        arena_adopt(lines, format_print(chosen, print, &words[at + 1]));
        at = end;
    }
}
