// What a pack says of its buffers and programs: in constants, in comments and in
// shaders.properties.
#include "engines/iris/pack.h"

#include "opengl/blending.h"
#include "support/text.h"

#include <sys/param.h>

enum {
    OLD_NAMES = 8,
    NAME_BYTES = 64,
    MOST_SIDE = 4096, // of a buffer
};

static const char *const old_names[OLD_NAMES] = {"gcolor", "gdepth", "gnormal", "composite",
                                                 "gaux1",  "gaux2",  "gaux3",   "gaux4"};

static const char *constant_in(const pack_program *own, const char *name) {
    const char *found = constant_of(&own->code->stages[FRAGMENT_STAGE], name);
    return found ? found : constant_of(&own->code->stages[VERTEX_STAGE], name);
}

const char *pack_constant(const shader_pack *pack, const char *name) {
    const char *found = NULL;
    for (size_t i = pack->programs.count; !found && i-- > 0;) {
        found = constant_in(pack->programs.items[i], name);
    }
    return found;
}

double pack_number(const shader_pack *pack, const char *name, double otherwise) {
    const char *text = pack_constant(pack, name);
    char *end = NULL;
    double number = text ? strtod(text, &end) : 0;
    bool is_plain = text && end > text && !end[*end == 'f'] && isfinite(number);
    if (text && !is_plain) {
        say("warning: %s: Iris reads only a plain number for %s, so it is %g and not %s",
            pack->gl.files.root, name, otherwise, text);
    }
    return is_plain ? number : otherwise;
}

int buffer_named(const char *name, bool of_shadows) {
    const char *stem = of_shadows ? "shadowcolor" : "colortex";
    for (int i = 0; !of_shadows && i < OLD_NAMES; i++) {
        if (strcmp(name, old_names[i]) == 0) {
            return i;
        }
    }
    if (!starts_with(name, stem)) {
        return -1;
    }
    char *end = NULL;
    unsigned long number = strtoul(name + strlen(stem), &end, 10);
    return !*end && number < (of_shadows ? SHADOW_BUFFERS : COLOUR_BUFFERS) ? (int)number : -1;
}

// Which buffer a constant such as "gaux1Format" is of. Below 0 if it has another ending.
static int buffer_before(const char *name, const char *ending, bool of_shadows) {
    size_t length = strlen(name) - MIN(strlen(ending), strlen(name));
    char stem[NAME_BYTES];
    snprintf(stem, sizeof stem, "%.*s", (int)length, name);
    return strcmp(name + length, ending) == 0 ? buffer_named(stem, of_shadows) : -1;
}

static void read_colour(const char *text, texel *colour) {
    const char *at = strchrnul(text, '(');
    for (size_t i = 0; i < COUNT_OF(colour->rgba); i++) {
        char *end = NULL;
        colour->rgba[i] = *at == '(' || *at == ',' ? strtof(at + 1, &end)
                          : i > 0                  ? colour->rgba[0]
                                                   : 0;
        at = end ? end + (*end == 'f') : at;
    }
}

static bool read_buffer_constant(pack_program *own, const char *name, const char *value,
                                 bool of_shadows, failure *why) {
    pack_buffer *all = of_shadows ? own->pack->shadow_colours : own->pack->colours;
    int number = buffer_before(name, "Format", of_shadows);
    if (number >= 0 && !format_named(value, &all[number].sides->format)) {
        return FAIL(why, "%s: %s: Skink has no format '%s'",
                    first_users_label(&own->code->stages[FRAGMENT_STAGE].source), name, value);
    }
    if ((number = buffer_before(name, "Clear", of_shadows)) >= 0) {
        all[number].is_kept = strcmp(value, "false") == 0;
    } else if ((number = buffer_before(name, "ClearColor", of_shadows)) >= 0) {
        all[number].has_clear_colour = true;
        read_colour(value, &all[number].clear_colour);
    } else if ((number = buffer_before(name, "MipmapEnabled", of_shadows)) >= 0 &&
               strcmp(value, "true") == 0 && !is_of_geometry(own->stage) &&
               of_shadows == is_of_shadows(own->stage)) {
        own->mipped |= 1U << number;
        all[number].sides->has_mips = true;
    }
    return true;
}

static bool read_constants(pack_program *own, failure *why) {
    bool ok = true;
    for (stage_kind kind = 0; kind < STAGE_KINDS; kind++) {
        const gl_stage *read = &own->code->stages[kind];
        for (size_t i = 0; ok && i < 2 * read->constants.count; i++) {
            ok = read_buffer_constant(own, read->constant_names.names.items[i / 2],
                                      read->constants.items[i / 2], i % 2, why);
        }
    }
    return ok;
}

// "D" and a digit for each, or "R" and numbers with commas between.
static bool read_draw_buffers(pack_program *own, failure *why) {
    const gl_stage *fragment = &own->code->stages[FRAGMENT_STAGE];
    const char *stated = constant_of(fragment, "DRAWBUFFERS");
    const char *list = stated ? stated : own->stage == SHADOW_STAGE ? "D01" : "D0";
    for (const char *at = list + 1; *at; at += *at == ',') {
        char *end = NULL;
        unsigned long number =
            *list == 'R' ? strtoul(at, &end, 10) : strtoul((char[]){*at, '\0'}, NULL, 16);
        if (end == at || *at == 'N' || own->buffer_count == MAX_DRAW_BUFFERS ||
            number >= (is_of_shadows(own->stage) ? SHADOW_BUFFERS : COLOUR_BUFFERS)) {
            return FAIL(why, "%s: it cannot draw to the buffers %s",
                        first_users_label(&fragment->source), list + 1);
        }
        own->buffers[own->buffer_count++] = (uint8_t)number;
        own->flips |= 1U << number;
        at = end ? end : at + 1;
    }
    return true;
}

// What follows "KIND.PROGRAM" in a key: nothing, or a dot and a buffer. NULL for another key.
static const char *past_program(const char *key, const char *kind, const pack_program *own) {
    char *start = format_text("%s.%s", kind, own->name);
    size_t length = strlen(start);
    bool fits = strncmp(key, start, length) == 0 && (!key[length] || key[length] == '.');
    free(start);
    return fits && *own->name ? key + length : NULL;
}

// A buffer's own wins over the program's.
static bool read_blend(pack_program *own, const char *target, const char *value, failure *why) {
    gl_blend blend;
    if (!blend_named(value, &blend)) {
        return FAIL(why, "expected off, or two or four blend factors");
    }
    for (size_t i = 0; i < own->buffer_count; i++) {
        if (*target ? buffer_named(target + 1, is_of_shadows(own->stage)) == own->buffers[i]
                    : !(own->stated_blends >> i & 1)) {
            own->blends[i] = blend;
            own->stated_blends |= 1U << i;
        }
    }
    return true;
}

static bool read_alpha_test(pack_program *own, const char *value, failure *why) {
    char test[NAME_BYTES] = "", reference[NAME_BYTES] = "0";
    sscanf(value, "%63s %63s", test, reference);
    own->states_alpha = true;
    own->least_alpha = strtof(expanded(own->pack, reference), NULL);
    if (strcmp(test, "off") == 0 || strcmp(test, "false") == 0 || strcmp(test, "ALWAYS") == 0) {
        own->least_alpha = -INFINITY;
    } else if (strcmp(test, "GEQUAL") == 0) {
        own->least_alpha = nextafterf(own->least_alpha, -INFINITY);
    } else if (strcmp(test, "GREATER") != 0) {
        return FAIL(why, "Skink has the alpha tests off, ALWAYS, GREATER and GEQUAL");
    }
    return true;
}

static bool read_program_setting(pack_program *own, const property *each, failure *why) {
    const char *rest = past_program(each->key, "flip", own);
    int flipped = rest && *rest ? buffer_named(rest + 1, is_of_shadows(own->stage)) : -1;
    if (flipped >= 0) {
        own->flips = (own->flips & ~(1U << flipped)) | (uint32_t)(strcmp(each->value, "true") == 0)
                                                           << flipped;
    } else if (past_program(each->key, "scale", own)) {
        char *offsets = NULL;
        own->scale = strtod(expanded(own->pack, each->value), &offsets);
        return (own->scale > 0 && own->scale <= 1 && !strpbrk(offsets, "123456789")) ||
               FAIL(why, "expected a number above 0, up to 1, and no offset");
    } else if (past_program(each->key, "alphaTest", own)) {
        return read_alpha_test(own, each->value, why);
    }
    rest = past_program(each->key, "blend", own);
    return !rest || read_blend(own, rest, each->value, why);
}

// A number with a point is a share of the frame.
static bool read_size(shader_pack *pack, const property *each, failure *why) {
    const char *start = "size.buffer.";
    int number =
        starts_with(each->key, start) ? buffer_named(each->key + strlen(start), false) : -1;
    char sides[2][NAME_BYTES] = {""};
    sscanf(each->value, "%63s %63s", sides[0], sides[1]);
    for (size_t axis = 0; number >= 0 && axis < COUNT_OF(sides); axis++) {
        pack_buffer *own = &pack->colours[number];
        const char *side = expanded(pack, sides[axis]);
        own->size[axis] = strtod(side, NULL);
        own->is_relative[axis] = strchr(side, '.') != NULL;
        if (!(own->size[axis] > 0 && own->size[axis] <= (own->is_relative[axis] ? 2 : MOST_SIDE))) {
            return FAIL(why, "expected two shares of the frame up to 2.0, or two sides up to %d",
                        MOST_SIDE);
        }
    }
    return true;
}

// Such as "flip.composite_pre.colortex4".
static void read_early_flip(shader_pack *pack, const property *each) {
    for (pack_stage own = 0; own < PACK_STAGES; own++) {
        char *start = format_text("flip.%s_pre.", stage_names[own]);
        int number =
            starts_with(each->key, start) ? buffer_named(each->key + strlen(start), false) : -1;
        pack->early_flips[own] |=
            number >= 0 && strcmp(each->value, "true") == 0 ? 1U << number : 0;
        free(start);
    }
}

static bool read_settings(shader_pack *pack, failure *why) {
    for (size_t i = 0; i < pack->settings.list.count; i++) {
        const property *each = &pack->settings.list.items[i];
        read_early_flip(pack, each);
        bool ok = read_size(pack, each, why);
        for (size_t j = 0; ok && j < pack->programs.count; j++) {
            ok = read_program_setting(pack->programs.items[j], each, why);
        }
        if (!ok) {
            return fail_in_property(&pack->settings, each, why);
        }
    }
    return true;
}

static bool size_shadows(shader_pack *pack, failure *why) {
    const double usual_side = 1024;
    double side = pack_number(pack, "shadowMapResolution", usual_side);
    for (size_t i = 0; i < SHADOW_BUFFERS; i++) {
        pack_buffer *own = &pack->shadow_colours[i];
        own->size[0] = own->size[1] = side;
        own->clear_colour = own->has_clear_colour ? own->clear_colour : (texel){{1, 1, 1, 1}};
    }
    return (side >= 1 && side <= MOST_SIDE) ||
           FAIL(why, "%s: a shadowMapResolution of %g is past the limit of %d", pack->gl.files.root,
                side, MOST_SIDE);
}

bool read_directives(shader_pack *pack, failure *why) {
    for (size_t i = 0; i < COLOUR_BUFFERS; i++) {
        pack->colours[i].sides->format = pack->shadow_colours[i % SHADOW_BUFFERS].sides->format =
            RGBA8_FORMAT;
    }
    pack->colours[1].clear_colour = (texel){{1, 1, 1, 1}};
    bool ok = true;
    for (size_t i = 0; i < pack->programs.count; i++) {
        pack_program *own = pack->programs.items[i];
        own->scale = 1;
        if (count_mentions(&own->code->stages[FRAGMENT_STAGE], "gdepth") > 0) {
            format_named("RGBA32F", &pack->colours[1].sides->format); // as the oldest packs expect
        }
    }
    for (size_t i = 0; ok && i < pack->programs.count; i++) {
        ok = read_constants(pack->programs.items[i], why) &&
             read_draw_buffers(pack->programs.items[i], why);
    }
    ok = ok && read_settings(pack, why) && size_shadows(pack, why);
    for (size_t i = 1; ok && i < pack->programs.count; i++) {
        const pack_program *before = pack->programs.items[i - 1];
        pack_program *own = pack->programs.items[i];
        bool follows =
            !is_of_geometry(own->stage) && MIN(own->stage, COMPOSITE_STAGE) == before->stage;
        own->rewritten = follows ? before->rewritten | before->flips : 0;
    }
    return ok;
}
