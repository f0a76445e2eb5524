// The modifiers' fields. Luanti forgives a great deal here, and games rely on it: a missing number
// is 0, spare fields are ignored, and a name only has to begin with a modifier's.
#include "texture/expression/color.h"
#include "texture/expression/geometry.h"
#include "texture/expression/parser.h"

enum {
    LARGEST_SIDE = 23000, // pixels: Luanti's, whatever the host allows
    HUE_LEAST = -180,     // degrees
    HUE_MOST = 360,
    SATURATION_MOST = 1000, // per cent
    COLORIZE_SATURATION = 50,
    CONTRAST_MOST = 127,
};

static int32_t take_number(span *fields, char separator) {
    return skink_read_number(skink_take_field(fields, separator));
}

static int32_t take_clamped(span *fields, int32_t least, int32_t most) {
    int32_t number = take_number(fields, ':');
    return number < least ? least : number > most ? most : number;
}

static step_id take_texture(chain *to, span *fields) {
    return skink_parse_escaped_chain(to->parser, skink_take_argument(fields));
}

static void add(chain *to, step added) {
    skink_add_step(to, to->part.start, added);
}

static bool take_size(chain *to, span *fields, step *sized) {
    span size = *fields;
    sized->box.width = (uint32_t)take_number(fields, 'x');
    span height = skink_take_field(fields, ':');
    sized->box.height = (uint32_t)skink_read_number(height);
    bool valid = sized->box.width >= 1 && sized->box.width <= LARGEST_SIDE &&
                 sized->box.height >= 1 && sized->box.height <= LARGEST_SIDE;
    if (!valid) {
        size.end = height.end;
        skink_add_mistake(to, "a side is not from 1 to 23000 in the size", size);
    }
    return valid;
}

static void take_position(span *fields, char end, step *placed) {
    placed->box.x = take_number(fields, ',');
    placed->box.y = take_number(fields, end);
}

static bool take_color(chain *to, span *fields, pixel *color) {
    span text = skink_take_field(fields, ':');
    bool valid = skink_read_color(text, color);
    if (!valid) {
        skink_add_mistake(to, "unknown colour", text);
    }
    return valid;
}

static void parse_combine(chain *to, span fields) {
    skink_take_field(&fields, ':');
    step canvas = {STEP_FILL};
    if (to->first) { // the base is the canvas, and the size is passed over
        skink_take_field(&fields, 'x');
        skink_take_field(&fields, ':');
    } else if (take_size(to, &fields, &canvas)) {
        add(to, canvas);
    }
    while (!span_is_empty(fields)) {
        const char *start = fields.start;
        step part = {STEP_PART};
        take_position(&fields, '=', &part);
        part.arguments[0] = take_texture(to, &fields);
        skink_add_step(to, start, part);
    }
}

static void parse_fill(chain *to, span fields) {
    skink_take_field(&fields, ':');
    step fill = {STEP_FILL};
    if (!take_size(to, &fields, &fill)) {
        return;
    }
    span after_comma = fields;
    span before_comma = skink_take_field(&after_comma, ',');
    if (skink_read_color(before_comma, &fill.box.color)) {
        add(to, fill);
    } else if (before_comma.end == fields.end) {
        skink_add_mistake(to, "unknown colour", fields);
    } else {
        take_position(&fields, ':', &fill);
        if (take_color(to, &fields, &fill.box.color)) {
            add(to, fill);
        }
    }
}

static void parse_png(chain *to, span fields) {
    if (skink_decode_base64(&fields)) {
        add(to, (step){STEP_PNG, .png.bytes = fields});
    } else {
        skink_add_mistake(to, "malformed base64 after", (span){to->part.start, fields.start});
    }
}

static void parse_lowpart(chain *to, span fields) {
    step low = {STEP_LOWPART, .percent = (uint32_t)take_clamped(&fields, 0, 100)};
    low.arguments[0] = take_texture(to, &fields);
    add(to, low);
}

static void parse_cube(chain *to, span fields) {
    if (to->first) {
        skink_add_mistake(to, "no image may stand before", (span){to->part.start, fields.start});
        return;
    }
    for (char *at = fields.start; at < fields.end; at++) {
        if (*at == '&') {
            *at = '^';
        }
    }
    skink_take_field(&fields, '{');
    step cube = {STEP_CUBE};
    for (int face = 0; face < CUBE_FACES; face++) {
        cube.arguments[face] = skink_parse_chain(to->parser, skink_take_field(&fields, '{'));
    }
    add(to, cube);
}

static void parse_crack(chain *to, span fields) {
    bool opaque_only = !span_is_empty(fields) && *fields.start == 'o';
    skink_take_field(&fields, ':');
    int32_t first = take_number(&fields, ':');
    int32_t second = take_number(&fields, ':');
    span third = skink_take_field(&fields, ':');
    if (span_is_empty(third)) {
        add(to, (step){STEP_CRACK, .crack = {1, first, second, opaque_only}});
    } else {
        int32_t stage = skink_read_number(third);
        add(to, (step){STEP_CRACK, .crack = {(uint8_t)first, second, stage, opaque_only}});
    }
}

static void parse_mask(chain *to, span fields) {
    add(to, (step){STEP_FILTER, .arguments = {take_texture(to, &fields)}, .filter = BLEND_MASK});
}

static void parse_overlay(chain *to, span fields) {
    add(to, (step){STEP_FILTER, .arguments = {take_texture(to, &fields)}, .filter = BLEND_OVERLAY});
}

static void parse_hardlight(chain *to, span fields) {
    add(to,
        (step){STEP_FILTER, .arguments = {take_texture(to, &fields)}, .filter = BLEND_HARDLIGHT});
}

static bool take_transform(span *fields, unsigned *transform) {
    static const struct {
        char word[sizeof "r180"];
        unsigned transform;
    } words[] = {{"i", 0}, {"r90", 1}, {"r180", 2}, {"r270", 3}, {"fx", 4}, {"fy", 6}, {"0", 0},
                 {"1", 1}, {"2", 2},   {"3", 3},    {"4", 4},    {"5", 5},  {"6", 6},  {"7", 7}};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (skink_take_word(fields, words[i].word)) {
            *transform = words[i].transform;
            return true;
        }
    }
    return false;
}

static void parse_transform(chain *to, span fields) {
    unsigned product = 0;
    for (unsigned next = 0; take_transform(&fields, &next);) {
        product = skink_transform_product(product, next);
    }
    add(to, (step){STEP_TRANSFORM, .transform = product});
}

static void parse_resize(chain *to, span fields) {
    skink_take_field(&fields, ':');
    step resize = {STEP_RESIZE};
    if (take_size(to, &fields, &resize)) {
        add(to, resize);
    }
}

static void parse_frame(chain *to, span fields) {
    uint32_t count = (uint32_t)take_number(&fields, ':');
    uint32_t index = (uint32_t)take_number(&fields, ':');
    if (count == 0) {
        skink_add_mistake(to, "the number of frames is 0 in", to->part);
    } else {
        add(to,
            (step){STEP_FRAME, .box = {1, count, 0, (int32_t)(index < count ? index : count - 1)}});
    }
}

static void parse_sheet(chain *to, span fields) {
    step sheet = {STEP_SHEET};
    if (!take_size(to, &fields, &sheet)) {
        return;
    }
    take_position(&fields, ':', &sheet);
    if ((uint32_t)sheet.box.x >= sheet.box.width || (uint32_t)sheet.box.y >= sheet.box.height) {
        skink_add_mistake(to, "the cell is outside the grid in", to->part);
    } else {
        add(to, sheet);
    }
}

static void add_recoloring(chain *to, recoloring how) {
    add(to, (step){STEP_RECOLOR, .recoloring = how});
}

static void parse_brighten(chain *to, span fields) {
    (void)fields;
    add_recoloring(to, (recoloring){RECOLOR_BRIGHTEN});
}

static void parse_noalpha(chain *to, span fields) {
    (void)fields;
    add_recoloring(to, (recoloring){RECOLOR_NOALPHA});
}

// With texture filtering off, `[applyfiltersformesh` does nothing.
static void parse_filters(chain *to, span fields) {
    (void)to;
    (void)fields;
}

static void parse_opacity(chain *to, span fields) {
    add_recoloring(to, (recoloring){RECOLOR_OPACITY, .ratio = take_clamped(&fields, 0, FULL)});
}

static void parse_makealpha(chain *to, span fields) {
    uint32_t red = (uint32_t)take_number(&fields, ',');
    uint32_t green = (uint32_t)take_number(&fields, ',');
    uint32_t blue = (uint32_t)take_number(&fields, ',');
    if ((red | green | blue) <= FULL) { // or no pixel could match
        add_recoloring(to, (recoloring){RECOLOR_MAKEALPHA, make_pixel(red, green, blue, 0)});
    }
}

static uint32_t full_if_named(span letters, char name) {
    return memchr(letters.start, name, span_length(letters)) ? FULL : 0;
}

static void parse_invert(chain *to, span fields) {
    pixel channels = make_pixel(full_if_named(fields, 'r'), full_if_named(fields, 'g'),
                                full_if_named(fields, 'b'), full_if_named(fields, 'a'));
    add_recoloring(to, (recoloring){RECOLOR_INVERT, channels});
}

static void parse_multiply(chain *to, span fields) {
    recoloring how = {RECOLOR_MULTIPLY};
    if (take_color(to, &fields, &how.color)) {
        add_recoloring(to, how);
    }
}

static void parse_screen(chain *to, span fields) {
    recoloring how = {RECOLOR_SCREEN};
    if (take_color(to, &fields, &how.color)) {
        add_recoloring(to, how);
    }
}

static void parse_colorize(chain *to, span fields) {
    recoloring how = {RECOLOR_COLORIZE};
    if (!take_color(to, &fields, &how.color)) {
        return;
    }
    span ratio = skink_take_field(&fields, ':');
    bool says_alpha = span_length(ratio) == strlen("alpha") &&
                      memcmp(ratio.start, "alpha", span_length(ratio)) == 0;
    how.keeps_alpha = says_alpha && channel(how.color, ALPHA) == FULL;
    how.ratio = skink_is_all_digits(ratio) ? take_clamped(&ratio, 0, FULL)
                                           : (int32_t)channel(how.color, ALPHA);
    add_recoloring(to, how);
}

static void add_hsl(chain *to, span fields, recolor_kind kind, int32_t default_saturation) {
    recoloring how = {kind};
    how.hsl.hue = take_clamped(&fields, HUE_LEAST, HUE_MOST);
    how.hsl.saturation =
        span_is_empty(fields) ? default_saturation : take_clamped(&fields, -100, SATURATION_MOST);
    how.hsl.lightness = take_clamped(&fields, -100, 100);
    add_recoloring(to, how);
}

static void parse_hsl(chain *to, span fields) {
    add_hsl(to, fields, RECOLOR_HSL, 0);
}

static void parse_colorize_hsl(chain *to, span fields) {
    add_hsl(to, fields, RECOLOR_COLORIZE_HSL, COLORIZE_SATURATION);
}

static void parse_contrast(chain *to, span fields) {
    int32_t contrast = take_clamped(&fields, -CONTRAST_MOST, CONTRAST_MOST);
    int32_t brightness = take_clamped(&fields, -CONTRAST_MOST, CONTRAST_MOST);
    add_recoloring(
        to, (recoloring){RECOLOR_CONTRAST, .line = skink_contrast_line(contrast, brightness)});
}

typedef struct modifier {
    const char *prefix;
    void (*parse)(chain *to, span fields);
    bool needs_no_base;
} modifier;

static const modifier modifiers[] = {
    {"[applyfiltersformesh", parse_filters},
    {"[brighten", parse_brighten},
    {"[colorize:", parse_colorize},
    {"[colorizehsl:", parse_colorize_hsl},
    {"[combine", parse_combine, .needs_no_base = true},
    {"[contrast:", parse_contrast},
    {"[crack", parse_crack},
    {"[fill", parse_fill, .needs_no_base = true},
    {"[hardlight:", parse_hardlight},
    {"[hsl:", parse_hsl},
    {"[inventorycube", parse_cube, .needs_no_base = true},
    {"[invert:", parse_invert},
    {"[lowpart:", parse_lowpart, .needs_no_base = true},
    {"[makealpha:", parse_makealpha},
    {"[mask:", parse_mask},
    {"[multiply:", parse_multiply},
    {"[noalpha", parse_noalpha},
    {"[opacity:", parse_opacity},
    {"[overlay:", parse_overlay},
    {"[png:", parse_png, .needs_no_base = true},
    {"[resize", parse_resize},
    {"[screen:", parse_screen},
    {"[sheet:", parse_sheet},
    {"[transform", parse_transform},
    {"[verticalframe:", parse_frame},
};

static bool take_prefix(span *text, const char *prefix) {
    char *at = text->start;
    for (; *prefix; prefix++, at++) {
        if (at == text->end || *at != *prefix) {
            return false;
        }
    }
    text->start = at;
    return true;
}

void skink_parse_modifier(chain *to) {
    span fields = to->part;
    for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++) {
        if (!take_prefix(&fields, modifiers[i].prefix)) {
            continue;
        }
        if (to->first || modifiers[i].needs_no_base) {
            modifiers[i].parse(to, fields);
        } else {
            skink_add_mistake(to, "an image must stand before", to->part);
        }
        return;
    }
    skink_add_mistake(to, "unknown modifier", to->part);
}
