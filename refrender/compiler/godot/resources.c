// The values that Godot keeps outside a shader: a ShaderMaterial's, and a project's globals.
#include "compiler/godot/draft.h"
#include "compiler/godot/omissions.h"
#include "formats/godot_project.h"
#include "formats/godot_text.h"
#include "formats/image_name.h"
#include "formats/json.h"
#include "formats/json_field.h"
#include "support/files.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

#define PARAMETER_PREFIX "shader_parameter/"
#define OVERRIDES_FILE "override.cfg"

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

static const cJSON *stored_values(const material_draft *draft) {
    const cJSON *id = draft->request->part;
    return find_godot_section(draft->stored.sections, id ? "sub_resource" : "resource", id);
}

static const cJSON *stored_value(const material_draft *draft, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(stored_values(draft), key);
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
    const cJSON *priority = stored_value(draft, "render_priority");
    if (priority && priority->valueint != 0) {
        add_need(draft, OMISSION_PRIORITY, "its place among blended materials", &draft->stored);
    }
    return open_stored_shader(draft);
}

// Names that differ only at their ends, as color_1 and color_2 do, are a series.
static bool is_slip_of(const char *given, const char *meant) {
    size_t length = strlen(meant);
    return is_one_edit(given, meant) && strncmp(given, meant, length - 1) != 0;
}

static bool is_of_uniform(const material_draft *draft, const char *key) {
    size_t length = strlen(PARAMETER_PREFIX);
    return strncmp(key, PARAMETER_PREFIX, length) == 0 &&
           has_word(draft->made->declared, key + length);
}

bool check_stored_names(material_draft *draft) {
    const cJSON *values = stored_values(draft);
    for (size_t i = 0; values && i < draft->syntax.symbols.count; i++) {
        const symbol *each = draft->syntax.symbols.items[i];
        const char *key = keep(draft, format_text(PARAMETER_PREFIX "%s", each->name));
        bool is_unset = each->kind == SYMBOL_UNIFORM && each->hints.scope == SCOPE_MATERIAL &&
                        !cJSON_GetObjectItemCaseSensitive(values, key);
        for (const cJSON *item = values->child; is_unset && item; item = item->next) {
            if (is_slip_of(item->string, key) && !is_of_uniform(draft, item->string)) {
                return FAIL(draft->why, "%s: its shader has no '%s'; did you mean '%s'?",
                            draft->stored.file->label, item->string, key);
            }
        }
    }
    return true;
}

static void note_processing(material_draft *draft, const resource *import, const cJSON *settings) {
    static const struct {
        const char *key;
        int plain;
    } options[] = {{"process/normal_map_invert_y"},
                   {"process/premult_alpha"},
                   {"process/size_limit"},
                   {"process/channel_remap/red"},
                   {"process/channel_remap/green", 1},
                   {"process/channel_remap/blue", 2},
                   {"process/channel_remap/alpha", 3}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const cJSON *value = cJSON_GetObjectItem(settings, options[i].key);
        if (cJSON_IsTrue(value) || (cJSON_IsNumber(value) && value->valueint != options[i].plain)) {
            add_need(draft, OMISSION_IMPORT, options[i].key, import);
        }
    }
}

// Gives the options that the image's .import file asks for, or NULL on failure.
static const char *read_import(material_draft *draft, const char *image) {
    const char *path = keep(draft, format_text("%s.import", image));
    resource import = {0};
    if (is_file(path) && !open_resource(draft, path, &import)) {
        return NULL;
    }
    const cJSON *settings = find_godot_section(import.sections, "params", NULL);
    note_processing(draft, &import, settings);
    bool lacks_mips = cJSON_IsFalse(cJSON_GetObjectItem(settings, "mipmaps/generate"));
    cJSON_Delete(import.sections);
    return lacks_mips ? ",no_mips" : "";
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
    const char *options = found ? read_import(draft, found) : NULL;
    if (options) {
        LIST_APPEND(&draft->made->presets,
                    (uniform_choice){name,
                                     keep(draft, format_text("%s%s", basename(found), options)),
                                     keep(draft, folder_of_file(found))});
    }
    return options != NULL;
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

static bool take_value(material_draft *draft, const resource *within, const symbol *declared,
                       const cJSON *value, godot_uniform *uniform) {
    if (declared->type.is_sampler) {
        return take_images(draft, within, uniform->name, value);
    }
    // With source_color or without, Godot 4.5 decodes a material's Color, and no global one.
    bool decodes = within == &draft->stored && !declared->hints.keeps_colour;
    number_list numbers = {0};
    flatten_value(value, declared, decodes, &numbers);
    uniform->numbers = arena_adopt(&draft->files->memory, numbers.items);
    uniform->number_count = numbers.count;
    // Godot pads a shorter vector with zeros.
    return declared->is_array || numbers.count > (declared->type.size > 1) ||
           FAIL(draft->why, "%s: the value of '%s' is no %s", within->file->label, declared->name,
                declared->type.name);
}

static const cJSON *stored_parameter(material_draft *draft, const symbol *declared) {
    return stored_value(draft, keep(draft, format_text(PARAMETER_PREFIX "%s", declared->name)));
}

void note_hidden_texture(material_draft *draft, const symbol *declared) {
    const cJSON *value = declared->type.is_sampler ? stored_parameter(draft, declared) : NULL;
    const cJSON *link = value ? follow_godot_link(draft->stored.sections, value) : NULL;
    const char *path = json_text_at(link, "path");
    if (link && !(path && is_image_name(path))) {
        LIST_APPEND(&draft->made->needs, (need){OMISSION_TEXTURES, "", .is_met = true});
    }
}

bool take_stored_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found) {
    const cJSON *value = stored_parameter(draft, declared);
    *is_found = value != NULL;
    return !value || take_value(draft, &draft->stored, declared, value, uniform);
}

static bool open_project(material_draft *draft) {
    const char *from = draft->request->path;
    const char *path = keep(draft, resolve_godot_path(from, RESOURCE_SCHEME GODOT_PROJECT_FILE));
    const char *overrides = keep(draft, resolve_godot_path(from, RESOURCE_SCHEME OVERRIDES_FILE));
    return !path || draft->project.file ||
           (open_resource(draft, path, &draft->project) &&
            (!is_file(overrides) || open_resource(draft, overrides, &draft->overrides)));
}

static const cJSON *find_global(const resource *settings, const char *name) {
    const cJSON *globals = find_godot_section(settings->sections, "shader_globals", NULL);
    return cJSON_GetObjectItemCaseSensitive(globals, name);
}

static const char *shader_type_of(const char *setting) {
    return has_word("color rect2", setting)             ? "vec4"
           : strcmp(setting, "rect2i") == 0             ? "ivec4"
           : strcmp(setting, "transform_2d") == 0       ? "mat3"
           : strcmp(setting, "transform") == 0          ? "mat4"
           : strcmp(setting, "samplerExternalOES") == 0 ? "sampler2D"
                                                        : setting;
}

bool take_global_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found) {
    if (!open_project(draft)) {
        return false;
    }
    const resource *within =
        find_global(&draft->overrides, declared->name) ? &draft->overrides : &draft->project;
    const cJSON *global = find_global(within, declared->name);
    const char *type = json_text_at(global, "type");
    if (type && strcmp(shader_type_of(type), declared->type.name) != 0) {
        return FAIL(draft->why, "%s: error: %s has '%s' as %s",
                    place_of_line(&draft->syntax, declared->line), within->file->label,
                    declared->name, type);
    }
    const cJSON *value = cJSON_GetObjectItem(global, "value");
    *is_found = value != NULL;
    return !value || take_value(draft, within, declared, value, uniform);
}
