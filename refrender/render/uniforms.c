#include "render/uniforms.h"

#include "compiler/godot/feeds.h"
#include "shaders/runtime/runtime.h"
#include "support/files.h"
#include "support/inputs.h"
#include "support/near_miss.h"
#include "support/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

static const struct {
    const char *name;
    uint32_t state;
} sampler_options[] = {
    {"nearest", SKINK_SAMPLER_NEAREST}, {"clamp", SKINK_SAMPLER_CLAMP},
    {"mirror", SKINK_SAMPLER_MIRROR},   {"no_mips", SKINK_SAMPLER_NO_MIPS},
    {"srgb", SKINK_SAMPLER_SRGB},       {"anisotropic", SKINK_SAMPLER_ANISOTROPIC},
};

bool next_scalar(const char **text, scalar *read) {
    const char *start = *text + strspn(*text, BLANKS);
    bool is_true = starts_with(start, "true");
    char *end = NULL;
    *read = (scalar){strtod(start, &end), is_true || starts_with(start, "false")};
    size_t length = read->is_flag ? strlen(is_true ? "true" : "false") : (size_t)(end - start);
    read->number = read->is_flag ? is_true : read->number;
    *text = start + length + strspn(start + length, BLANKS);
    bool has_more = **text == ',' && (*text)[1];
    *text += has_more;
    return length > 0 && (has_more || !**text);
}

bool names_image(const uniform_choice *choice) {
    scalar first;
    return *choice->value != FEED_MARK && !next_scalar(&(const char *){choice->value}, &first);
}

// A block's bool is a uint in SPIR-V, so that takes a flag too.
static bool encode(scalar given, scalar_kind kind, uint32_t *word) {
    double number = given.number;
    if (kind == SCALAR_FLOAT) {
        bool fits = !given.is_flag && fabs(number) <= FLT_MAX;
        float narrow = fits ? (float)number : 0;
        memcpy(word, &narrow, sizeof narrow);
        *word = flushed_float_bits(*word);
        return fits;
    }
    double least = kind == SCALAR_INT ? INT32_MIN : 0;
    double most = kind == SCALAR_INT ? INT32_MAX : kind == SCALAR_UINT ? UINT32_MAX : 1;
    bool fits = number >= least && number <= most && number == floor(number) &&
                !(given.is_flag && kind == SCALAR_INT);
    *word = fits ? (uint32_t)(int64_t)number : 0;
    return fits;
}

bool read_uniform(const uniform_choice *choice, const shader_uniform *uniform, uint32_t *words,
                  failure *why) {
    static const char *const kinds[] = {[SCALAR_FLOAT] = "finite number",
                                        [SCALAR_INT] = "whole number",
                                        [SCALAR_UINT] = "whole number from 0",
                                        [SCALAR_BOOL] = "flag, true or false"};
    const char *text = choice->value;
    bool ok = true;
    for (uint32_t i = 0; ok && i < uniform->size; i++) {
        scalar given;
        ok = next_scalar(&text, &given) && encode(given, uniform->kind, &words[i]);
    }
    if (ok && !*text) {
        return true;
    }
    if (uniform->size == 1) {
        return FAIL(why, "the uniform '%s' is one %s, not '%s'", choice->name, kinds[uniform->kind],
                    choice->value);
    }
    return FAIL(why, "the uniform '%s' is %u values with commas between, each a %s, not '%s'",
                choice->name, uniform->size, kinds[uniform->kind], choice->value);
}

// From the end, so that a path may have commas of its own. Returns the path's length.
static size_t split_options(const char *value, uint32_t *state) {
    size_t length = strlen(value);
    *state = 0;
    for (size_t i = 0; i < COUNT_OF(sampler_options); i++) {
        size_t own = strlen(sampler_options[i].name);
        if (length > own && value[length - own - 1] == ',' &&
            strncmp(&value[length - own], sampler_options[i].name, own) == 0) {
            *state |= sampler_options[i].state;
            length -= own + 1;
            i = SIZE_MAX;
        }
    }
    return length;
}

uint32_t sampler_state_of(const uniform_choice *choice) {
    uint32_t state = 0;
    split_options(choice->value, &state);
    return state;
}

char *image_path_of(const uniform_choice *choice) {
    char *given = or_exit(strndup(choice->value, split_options(choice->value, &(uint32_t){0})));
    char *path = join_path(*given == '/' ? "." : choice->folder, given);
    free(given);
    return path;
}

bool check_sampler_options(const uniform_choice *choice, failure *why) {
    const uint32_t wraps = SKINK_SAMPLER_CLAMP | SKINK_SAMPLER_MIRROR;
    char *path = image_path_of(choice);
    const char *last = strrchr(basename(path), ',');
    bool is_option = last && !strchr(last, '.') && !is_file(path);
    near_miss meant = {0};
    for (size_t i = 0; is_option && i < COUNT_OF(sampler_options); i++) {
        consider_name(&meant, last + 1, sampler_options[i].name);
    }
    bool ok = (!is_option || FAIL(why, "'%s' is no option of an image%s", last + 1, meant.hint)) &&
              ((sampler_state_of(choice) & wraps) != wraps ||
               FAIL(why, "it cannot both clamp and mirror"));
    free(path);
    return ok;
}

void note_images(const uniform_choices *choices) {
    for (size_t i = 0; i < choices->count; i++) {
        if (names_image(&choices->items[i])) {
            char *path = image_path_of(&choices->items[i]);
            note_input_read(path);
            free(path);
        }
    }
}
