// The values that Godot keeps outside a shader: a ShaderMaterial's, and a project's globals.
#include "compiler/godot/draft.h"
#include "compiler/godot/omissions.h"
#include "formats/godot_project.h"
#include "formats/godot_text.h"
#include "formats/image_name.h"
#include "formats/json.h"
#include "formats/json_field.h"
#include "support/files.h"

#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

#define PARAMETER_PREFIX "shader_parameter/"

typedef LIST(double) number_list;

static char *keep(material_draft *draft, char *text) {
    return arena_adopt(&draft->files->memory, text);
}

static bool open_resource(material_draft *draft, const char *path, resource *opened) {
    opened->file = open_users_file(draft->files, path, draft->why);
    opened->sections =
        opened->file ? parse_godot_text(opened->file->text, opened->file->label, draft->why) : NULL;
    return opened->sections != NULL;
}

static void add_need(material_draft *draft, const char *omission, const char *cause,
                     const resource *where) {
    LIST_APPEND(&draft->made->needs, (need){omission, cause, where->file->label});
}

// NULL on failure.
static const char *locate(material_draft *draft, const resource *within, const char *path) {
    const char *found = keep(draft, resolve_godot_path(within->file->path, path));
    if (!found) {
        describe_failure(draft->why, EXIT_BAD_INPUT,
                         "%s: no " GODOT_PROJECT_FILE " lies above it, "
                         "to find %s from",
                         within->file->label, path);
    }
    return found;
}

static const cJSON *stored_value(const material_draft *draft, const char *key) {
    const cJSON *id = draft->request->part;
    const cJSON *values =
        find_godot_section(draft->stored.sections, id ? "sub_resource" : "resource", id);
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(values, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static const shader_file *open_stored_shader(material_draft *draft) {
    const resource *stored = &draft->stored;
    const cJSON *shader = follow_godot_link(stored->sections, stored_value(draft, "shader"));
    const char *code = json_text_at(shader, "code");
    const char *path = json_text_at(shader, "path");
    if (code) {
        return keep_shader_text(draft->files, stored->file, code);
    }
    if (!is_godot_code(path)) {
        describe_failure(draft->why, EXIT_BAD_INPUT,
                         "%s: its shader is no .gdshader file, but one of the "
                         "'other_shader_types', which Skink does not imitate",
                         stored->file->label);
        return NULL;
    }
    path = locate(draft, stored, path);
    return path ? open_users_file(draft->files, path, draft->why) : NULL;
}

const shader_file *open_material_shader(material_draft *draft) {
    const char *path = draft->request->path;
    if (is_godot_code(path)) {
        return open_users_file(draft->files, path, draft->why);
    }
    if (!open_resource(draft, path, &draft->stored)) {
        return NULL;
    }
    const char *type =
        json_text_at(find_godot_section(draft->stored.sections, "gd_resource", NULL), "type");
    if (!draft->request->part && (!type || strcmp(type, "ShaderMaterial") != 0)) {
        describe_failure(draft->why, EXIT_BAD_INPUT, "%s: it is a %s, not a ShaderMaterial",
                         draft->stored.file->label, type ? type : "file of another kind");
        return NULL;
    }
    if (stored_value(draft, "next_pass")) {
        add_need(draft, OMISSION_NEXT_PASS, "a second material", &draft->stored);
    }
    return open_stored_shader(draft);
}

static bool is_imported_without_mips(material_draft *draft, const char *image) {
    const char *path = keep(draft, format_text("%s.import", image));
    char *text = is_file(path) ? read_shader_text(path, &(failure){0}) : NULL;
    cJSON *sections = text ? parse_godot_text(text, path, &(failure){0}) : NULL;
    const cJSON *settings = find_godot_section(sections, "params", NULL);
    bool is = cJSON_IsFalse(cJSON_GetObjectItem(settings, "mipmaps/generate"));
    cJSON_Delete(sections);
    free(text);
    return is;
}

// The preset's value stays the same wherever the project lies, since a golden records it.
static bool take_image(material_draft *draft, const resource *within, const char *name,
                       const char *path) {
    if (!path || !is_image_name(path)) {
        add_need(draft, OMISSION_TEXTURES, keep(draft, format_text("the texture of '%s'", name)),
                 within);
        return true;
    }
    const char *found = locate(draft, within, path);
    if (found) {
        const char *options = is_imported_without_mips(draft, found) ? ",no_mips" : "";
        LIST_APPEND(&draft->made->presets,
                    (uniform_choice){name,
                                     keep(draft, format_text("%s%s", basename(found), options)),
                                     keep(draft, folder_of_file(found))});
    }
    return found != NULL;
}

static bool take_images(material_draft *draft, const resource *within, const char *name,
                        const cJSON *value) {
    const cJSON *arguments = cJSON_GetObjectItem(value, GODOT_ARGUMENTS);
    value = has_godot_tag(value, "Array") ? cJSON_GetArrayItem(arguments, 0) : value;
    if (cJSON_IsString(value)) {
        return !*value->valuestring || take_image(draft, within, name, value->valuestring);
    }
    if (!cJSON_IsArray(value)) {
        return cJSON_IsNull(value) ||
               take_image(draft, within, name,
                          json_text_at(follow_godot_link(within->sections, value), "path"));
    }
    bool ok = true;
    size_t index = 0;
    for (const cJSON *item = value->child; ok && item; item = item->next) {
        ok = take_images(draft, within, keep(draft, format_text("%s[%zu]", name, index++)), item);
    }
    return ok;
}

// Where each of a GLSL value's numbers stands among the constructor's: '_' is 0, and '!' is 1.
// NULL where they are the same.
static const char *order_of(const cJSON *value, const char *type) {
    static const struct {
        const char *tags;
        const char *types;
        const char *order;
    } orders[] = {
        {"Color PackedColorArray Vector4 Quaternion Plane", "vec3", "012x"},
        {"Vector3", "vec4", "012_"},
        {"Transform2D", "mat2", "0123xx"},
        {"Basis", "mat3", "036147258"},
        {"Transform3D", "mat4", "036_147_258_9ab!"},
    };
    const char *tag = json_text_at(value, GODOT_TAG);
    for (size_t i = 0; tag && i < COUNT_OF(orders); i++) {
        if (has_word(orders[i].tags, tag) && has_word(orders[i].types, type)) {
            return orders[i].order;
        }
    }
    return NULL;
}

// An 'x' in the order is a number that is passed over.
static void reorder(number_list *numbers, size_t first, const char *order) {
    size_t taken = 0;
    for (const char *c = order; *c; c++) {
        taken += !strchr("_!", *c);
    }
    number_list made = {0};
    for (size_t start = first; numbers->items && start + taken <= numbers->count; start += taken) {
        for (const char *c = order; *c && *c != 'x'; c++) {
            size_t place = strtoul((char[]){*c, '\0'}, NULL, 16);
            LIST_APPEND(&made, strchr("_!", *c) ? *c == '!' : numbers->items[start + place]);
        }
    }
    numbers->count = first;
    for (size_t i = 0; i < made.count; i++) {
        LIST_APPEND(numbers, made.items[i]);
    }
    free(made.items);
}

static void flatten(const cJSON *value, const symbol *declared, bool decodes,
                    number_list *numbers) {
    if (cJSON_IsNumber(value) || cJSON_IsBool(value)) {
        LIST_APPEND(numbers, cJSON_IsBool(value) ? cJSON_IsTrue(value) : value->valuedouble);
        return;
    }
    size_t first = numbers->count;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        flatten(item, declared, decodes, numbers);
    }
    bool is_colour = has_godot_tag(value, "Color") || has_godot_tag(value, "PackedColorArray");
    for (size_t i = first; decodes && is_colour && i < numbers->count; i++) {
        bool is_alpha = (i - first) % 4 == 3;
        numbers->items[i] = is_alpha ? numbers->items[i] : skink_srgb_to_linear(numbers->items[i]);
    }
    const char *order = order_of(value, declared->type.name);
    if (order) {
        reorder(numbers, first, order);
    }
}

static bool take_value(material_draft *draft, const resource *within, const symbol *declared,
                       const cJSON *value, godot_uniform *uniform) {
    if (declared->type.is_sampler) {
        return take_images(draft, within, uniform->name, value);
    }
    // With source_color or without, Godot 4.5 decodes a material's Color, and no global one.
    bool decodes = within != &draft->project && !declared->hints.keeps_colour;
    number_list numbers = {0};
    flatten(value, declared, decodes, &numbers);
    uniform->numbers = arena_adopt(&draft->files->memory, numbers.items);
    uniform->number_count = numbers.count;
    return true;
}

bool take_stored_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found) {
    const cJSON *value =
        stored_value(draft, keep(draft, format_text(PARAMETER_PREFIX "%s", declared->name)));
    *is_found = value != NULL;
    return !value || take_value(draft, &draft->stored, declared, value, uniform);
}

bool take_global_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found) {
    const char *path =
        keep(draft, resolve_godot_path(draft->request->path, RESOURCE_SCHEME GODOT_PROJECT_FILE));
    if (path && !draft->project.file && !open_resource(draft, path, &draft->project)) {
        return false;
    }
    const cJSON *globals = find_godot_section(draft->project.sections, "shader_globals", NULL);
    const cJSON *value =
        cJSON_GetObjectItem(cJSON_GetObjectItemCaseSensitive(globals, declared->name), "value");
    *is_found = value != NULL;
    return !value || take_value(draft, &draft->project, declared, value, uniform);
}
