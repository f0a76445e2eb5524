#include "engines/luanti/options.h"

#include "formats/json_field.h"
#include "opengl/context.h"
#include "support/near_miss.h"

#include <stddef.h>

typedef struct option_row {
    const char *name;
    size_t offset;
    double initial, least, most;
    const char *macro;
    macro_style style;
    bool is_flag;
    const char *needs;
} option_row;

#define ROW(type, name, initial, least, most, macro, style, needs)                                 \
    {#name, offsetof(luanti_options, name), initial, least, most, macro,                           \
     style, sizeof(type) == sizeof(bool),   #needs},
static const option_row rows[] = {LUANTI_OPTIONS(ROW)};
#undef ROW

static const option_row *row_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

static double value_of(const luanti_options *options, const option_row *row) {
    const void *field = (const char *)options + row->offset;
    return row->is_flag ? *(const bool *)field : *(const double *)field;
}

static bool refuse_name(const char *name, failure *why) {
    near_miss meant = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        consider_name(&meant, name, rows[i].name);
    }
    return FAIL(why, "'%s' is no setting of Luanti's that Skink follows%s", name, meant.hint);
}

static bool read_option(const uniform_choice *given, luanti_options *options, failure *why) {
    const option_row *row = row_named(given->name);
    if (!row) {
        return refuse_name(given->name, why);
    }
    void *field = (char *)options + row->offset;
    if (row->is_flag) {
        *(bool *)field = has_word("true 1", given->value);
        return has_word("true 1 false 0", given->value) ||
               FAIL(why, "%s is true or false, not '%s'", row->name, given->value);
    }
    char *end = NULL;
    double value = *(double *)field = strtod(given->value, &end);
    if (*end || !(value >= row->least && value <= row->most)) {
        return FAIL(why, "%s is a number from %g to %g, not '%s'", row->name, row->least, row->most,
                    given->value);
    }
    return true;
}

bool read_luanti_options(const uniform_choices *given, luanti_options *options, failure *why) {
#define INITIAL(type, name, initial, ...) initial,
    *options = (luanti_options){LUANTI_OPTIONS(INITIAL)};
#undef INITIAL
    bool ok = true;
    for (size_t i = 0; ok && i < given->count; i++) {
        ok = read_option(&given->items[i], options, why);
    }
    for (size_t i = 0; ok && i < given->count; i++) {
        const option_row *row = row_named(given->items[i].name);
        ok = value_of(options, row_named(row->needs)) != 0 ||
             value_of(options, row) == row->initial ||
             FAIL(why, "%s would go unused without %s=true", row->name, row->needs);
    }
    return ok;
}

void write_option_macros(const luanti_options *options, FILE *out) {
    for (const option_row *row = rows; row < rows + COUNT_OF(rows); row++) {
        double value = value_of(options, row);
        if (row->style == AS_NUMBER) {
            fprintf(out, "#define %s %#g\n", row->macro, value);
        } else if (row->style == AS_WHOLE || (row->style == IF_ON && value != 0)) {
            fprintf(out, "#define %s %d\n", row->macro, (int)value);
        }
    }
}

bool is_of_post_passes(const char *name) {
    return strcmp(name, "enable_post_processing") == 0 ||
           (!has_word("tone_mapping frames", name) && is_of_post_passes(row_named(name)->needs));
}

const char *macro_of_option(const char *name) {
    const option_row *row = row_named(name);
    return row ? row->macro : NULL;
}
