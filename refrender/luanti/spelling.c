#include "luanti/spelling.h"

#include "support/memory.h"
#include "support/near_miss.h"

#include <ctype.h>
#include <string.h>

#define SEPARATORS " _-.,:"

enum {
    LEAST_WORD_LETTERS = 3 // shorter ones, such as bg and fg, tell variants apart
};

// Each list has a space before and after every word. An editor's own files, such as .xcf, and those
// that are set aside, such as .bak, are not meant to be drawn.
static const char picture_extensions[] =
    " png jpg jpeg tga tif tiff bmp webp gif dds exr ktx ktx2 avif jxl qoi ";

// Words of real textures that are one letter from another such.
static const char real_words[] =
    " glass grass brass stone stones store stove wood wool coal coral sand stand red reed bed ore "
    "core ice rice rail trail pane panel pine vine pipe gold mold lead leaf head beet beef boat "
    "boot book hook bow bowl box wall well dig dug ";

// How Skink and other tools end the name of each kind.
static const struct {
    const char *text;
    skink_image_kind kind;
    bool is_doubtful;
} endings[] = {
    {"_n", SKINK_IMAGE_NORMAL},          {"_normal", SKINK_IMAGE_NORMAL, true},
    {"_nm", SKINK_IMAGE_NORMAL},         {"_nrm", SKINK_IMAGE_NORMAL},
    {"_nor", SKINK_IMAGE_NORMAL},        {"_norm", SKINK_IMAGE_NORMAL},
    {"_normals", SKINK_IMAGE_NORMAL},    {"_normalmap", SKINK_IMAGE_NORMAL},
    {"_normal_map", SKINK_IMAGE_NORMAL}, {"_normalgl", SKINK_IMAGE_NORMAL},
    {"_normaldx", SKINK_IMAGE_NORMAL},   {"n", SKINK_IMAGE_NORMAL, true},
    {"_s", SKINK_IMAGE_SPECULAR},        {"_spec", SKINK_IMAGE_SPECULAR},
    {"_specular", SKINK_IMAGE_SPECULAR}, {"_albedo", SKINK_IMAGE_ALBEDO},
    {"_basecolor", SKINK_IMAGE_ALBEDO},  {"_diffuse", SKINK_IMAGE_ALBEDO},
};

static spelling spell(const char *name, size_t length) {
    spelling spelt = {.length = length < NAME_MAX ? length : NAME_MAX};
    for (size_t i = 0; i < spelt.length; i++) {
        bool is_letter = !strchr(SEPARATORS, name[i]);
        spelt.text[i] = (char)(is_letter ? tolower((unsigned char)name[i]) : '_');
        spelt.letters += is_letter;
    }
    return spelt;
}

spelling spelling_of(const char *name) {
    return spell(name, strlen(name));
}

static bool is_among(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++) {
        if (at > list && at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

// A file manager that hides extensions doubles them, and one that keeps both files adds " copy".
static bool is_tail(char separator, const char *word) {
    bool is_extension =
        is_among(word, picture_extensions) || is_one_edit(word, "png") || is_one_edit(word, "jpg");
    return !*word || strcmp(word, "png") == 0 || (separator == '.' && is_extension) ||
           (separator == ' ' && (*word == '(' || strcmp(word, "copy") == 0));
}

spelling spelling_of_image(const char *path) {
    const char *name = basename(path);
    spelling spelt = spelling_of(name);
    for (char *last;
         (last = strrchr(spelt.text, '_')) && is_tail(name[last - spelt.text], last + 1);) {
        *last = '\0';
    }
    return spell(name, strlen(spelt.text));
}

static bool have_same_letters(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

static bool is_slip_in_word(const spelling *a, const spelling *b) {
    return is_one_edit(a->text, b->text) &&
           (a->length >= LEAST_WORD_LETTERS || b->length >= LEAST_WORD_LETTERS) &&
           !strpbrk(a->text, "0123456789") && !strpbrk(b->text, "0123456789") &&
           !(is_among(a->text, real_words) && is_among(b->text, real_words));
}

static bool differ_by_slip(const char *a, const char *b) {
    size_t start = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        start = a[i] == '_' ? i + 1 : start;
    }
    const size_t lengths[] = {strcspn(a + start, "_"), strcspn(b + start, "_")};
    if (strcmp(a + start + lengths[0], b + start + lengths[1]) != 0) {
        return false;
    }
    const spelling words[] = {spell(a + start, lengths[0]), spell(b + start, lengths[1])};
    return is_slip_in_word(&words[0], &words[1]);
}

likeness likeness_of(const spelling *a, const spelling *b) {
    if (a->letters > b->letters + 1 || b->letters > a->letters + 1) {
        return UNLIKE;
    }
    if (a->letters == b->letters && have_same_letters(a->text, b->text)) {
        return SAME_LETTERS;
    }
    return differ_by_slip(a->text, b->text) ? ONE_SLIP : UNLIKE;
}

readings readings_of(const char *name) {
    spelling whole = spelling_of_image(name);
    readings found = {0};
    for (size_t i = 0; found.count == 0 && i < COUNT_OF(endings); i++) {
        size_t length = strlen(endings[i].text);
        if (whole.length > length &&
            strcmp(whole.text + whole.length - length, endings[i].text) == 0) {
            found.items[found.count++] = (reading){spell(name, whole.length - length),
                                                   endings[i].kind, endings[i].is_doubtful};
        }
    }
    if (found.count == 0 || found.items[0].is_doubtful) {
        found.items[found.count++] = (reading){whole, SKINK_IMAGE_ALBEDO};
    }
    return found;
}
