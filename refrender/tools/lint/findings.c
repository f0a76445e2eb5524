#include "tools/lint/findings.h"

#include "support/sorted.h"

#include <stdarg.h>

#include <stdlib.h>
#include <string.h>

static const rule_traits rules[RULE_COUNT] = {
    [RULE_UNREADABLE] = {"unreadable", SEVERITY_ERROR, "Save the file again from its source."},
    [RULE_MISNAMED] =
        {"misnamed", SEVERITY_ERROR,
         "Mend the name. If it is that of a texture of the game, say so with --media."},
    [RULE_OVERRIDE] = {"override", SEVERITY_ERROR, "Mend or delete the line."},
    [RULE_SWAPPED] = {"swapped", SEVERITY_ERROR,
                      "Name the normals _n, and smoothness and metal _s."},
    [RULE_HEIGHT_AS_NORMAL] = {"height-as-normal", SEVERITY_ERROR,
                               "Make a normal map from the heights, and keep them in its alpha."},
    [RULE_NORMAL_X] = {"normal-x", SEVERITY_ERROR,
                       "Invert the red channel, or the height if green is reported too."},
    [RULE_NORMAL_Y] = {"normal-y", SEVERITY_ERROR,
                       "Invert the green channel. If most maps are reported, the pack's direction "
                       "is wrong: see --normal-y."},
    [RULE_CROPPED] = {"cropped", SEVERITY_ERROR,
                      "Ship only this texture's _n and _s, and leave its albedo to the game."},
    [RULE_SHAPE] = {"shape", SEVERITY_WARNING, "Give it the proportions of the game's art."},
    [RULE_GLOW] = {"glow", SEVERITY_WARNING,
                   "Alpha in an _s is emission: use 255 where there is none."},
    [RULE_SEAM] = {"seam", SEVERITY_WARNING,
                   "Shift the image by half its size, and paint the line out."},
    [RULE_UNUSED] = {"unused", SEVERITY_WARNING,
                     "Rename or delete it, unless it is for another version of the game."},
    [RULE_OLD_PBR] =
        {"old-pbr", SEVERITY_WARNING,
         "Export the pack as LabPBR, whose _n has occlusion in blue and whose _s has F0 in green."},
    [RULE_LONG_NORMAL] = {"long-normal", SEVERITY_WARNING,
                          "Normalise the map, or generate it at a lower strength."},
    [RULE_RESERVED_METAL] =
        {"reserved-metal", SEVERITY_WARNING,
         "Use 230 to 237 for a named metal, or 255 for one that reflects its albedo."},
    [RULE_BLURRED_CATEGORY] = {"blurred-category", SEVERITY_WARNING,
                               "Resize the _s by nearest neighbour, or with skink cap."},
    [RULE_NO_ART] = {"no-art", SEVERITY_WARNING,
                     "Name it after its albedo. If that is the game's, say where with --media."},
    [RULE_SIZE] = {"size", SEVERITY_WARNING,
                   "Make it the same whole multiple of its art on both sides."},
    [RULE_STRIP_FRAMES] = {"strip-frames", SEVERITY_WARNING,
                           "Give the map its albedo's frames and timing, or a single frame."},
    [RULE_NO_LICENCE] = {"no-licence", SEVERITY_WARNING,
                         "Add a LICENSE file; maps made from others' art carry that art's terms."},
    [RULE_FOR_OTHER_MODS] = {"other-mods", SEVERITY_NOTE,
                             "To check them, give their mods with --media."},
    [RULE_MEMORY] = {"memory", SEVERITY_NOTE, "skink cap writes the pack at a smaller size."},
};

const rule_traits *traits_of_rule(lint_rule rule) {
    return &rules[rule];
}

const char *severity_name(severity level) {
    static const char *const names[SEVERITY_COUNT] = {"error", "warning", "note"};
    return names[level];
}

const char *keep_text(findings *found, const char *text) {
    return arena_adopt(&found->text, format_text("%s", text));
}

finding *add_finding(findings *found, lint_rule rule, const char *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *message = arena_adopt(&found->text, format_values(format, values));
    va_end(values);
    LIST_APPEND(&found->list, (finding){rule, keep_text(found, file), message});
    return &found->list.items[found->list.count - 1];
}

void point_at(finding *found, const skink_image *image, size_t index) {
    found->has_texel = true;
    found->texel =
        (texel_place){(uint32_t)(index % image->width), (uint32_t)(index / image->width)};
}

void move_findings(findings *from, findings *to) {
    for (size_t i = 0; i < from->list.count; i++) {
        LIST_APPEND(&to->list, from->list.items[i]);
    }
    for (size_t i = 0; i < from->text.count; i++) {
        arena_adopt(&to->text, from->text.items[i]);
    }
    from->text.count = 0;
    findings_free(from);
}

static int by_rule_then_file(const void *left, const void *right) {
    const finding *a = left;
    const finding *b = right;
    int by_file = strcmp(a->file, b->file);
    return a->rule != b->rule ? (int)a->rule - (int)b->rule
           : by_file != 0     ? by_file
                              : strcmp(a->message, b->message);
}

void sort_findings(findings *found) {
    LIST_SORT(&found->list, by_rule_then_file);
}

size_t count_findings(const findings *found, severity level) {
    size_t count = 0;
    for (size_t i = 0; i < found->list.count; i++) {
        count += rules[found->list.items[i].rule].severity == level;
    }
    return count;
}

size_t count_mendable(const findings *found) {
    size_t count = 0;
    for (size_t i = 0; i < found->list.count; i++) {
        count += can_be_mended(&found->list.items[i]);
    }
    return count;
}

void findings_free(findings *found) {
    free(found->list.items);
    arena_free(&found->text);
    *found = (findings){0};
}
