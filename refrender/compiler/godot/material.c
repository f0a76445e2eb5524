#include "compiler/godot/draft.h"
#include "compiler/godot/omissions.h"
#include "formats/json_field.h"
#include "shaders/runtime/runtime.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FED_ATTRIBUTES "CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3"

const godot_uniform *find_godot_uniform(const godot_material *material, const char *name) {
    size_t length = strcspn(name, "[");
    for (size_t i = 0; i < material->uniforms.count; i++) {
        const char *own = material->uniforms.items[i].name;
        if (strncmp(own, name, length) == 0 && !own[length]) {
            return &material->uniforms.items[i];
        }
    }
    return NULL;
}

static bool fail_at_symbol(material_draft *draft, const symbol *declared) {
    return FAIL_WITHIN(draft->why, "%s: error", place_of_line(&draft->syntax, declared->line));
}

// A binding serves many shaders, so what does not fit one is not meant for it.
static bool take_feed(material_draft *draft, const symbol *declared, const uniform_choice *choice,
                      bool must_fit, godot_uniform *uniform) {
    feed found;
    if (!find_feed(choice->value, &found, draft->why)) {
        return fail_at_symbol(draft, declared);
    }
    if (can_feed(found, declared, draft->syntax.is_sky)) {
        uniform->feed = found;
        uniform->hints.sampler_state |= found.sampler_state;
    } else if (must_fit) {
        describe_failure(draft->why, EXIT_BAD_INPUT, "the uniform '%s' cannot take '%s'",
                         declared->name, choice->value);
        return fail_at_symbol(draft, declared);
    }
    return true;
}

static bool take_bound_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                             bool *is_found) {
    const uniform_choice *bound = find_choice(&draft->request->bound, declared->name);
    if (bound && *bound->value != FEED_MARK) {
        LIST_APPEND(&draft->made->presets, *bound);
    } else if (bound && !take_feed(draft, declared, bound, false, uniform)) {
        return false;
    }
    *is_found = bound && (*bound->value != FEED_MARK || uniform->feed.name);
    return true;
}

// The user's wins, then a .tres file's, the binding's and the project's.
static bool find_value(material_draft *draft, const symbol *declared, godot_uniform *uniform) {
    const uniform_choice *given = find_choice(&draft->request->given, declared->name);
    if (given) {
        note_hidden_texture(draft, declared);
        return *given->value != FEED_MARK || take_feed(draft, declared, given, true, uniform);
    }
    bool is_global = declared->hints.scope == SCOPE_GLOBAL;
    bool is_found = false;
    if (!(is_global || take_stored_value(draft, declared, uniform, &is_found)) ||
        !(is_found || take_bound_value(draft, declared, uniform, &is_found)) ||
        !(is_found || !is_global || take_global_value(draft, declared, uniform, &is_found))) {
        return false;
    }
    if (is_global && !is_found) {
        char *cause =
            format_text("the global uniform '%s', as no project.godot has it,", declared->name);
        LIST_APPEND(&draft->syntax.needs,
                    (need){OMISSION_GLOBALS, arena_adopt(&draft->syntax.memory, cause),
                           place_of_line(&draft->syntax, declared->line)});
    }
    return true;
}

static uint32_t identity_side_of(const symbol *declared) {
    const char *type = declared->type.name;
    bool is_lone_matrix = starts_with(type, "mat") && !declared->is_array;
    return is_lone_matrix && declared->hints.scope != SCOPE_GLOBAL
               ? (uint32_t)(type[strlen("mat")] - '0')
               : 0;
}

static bool add_uniform(material_draft *draft, const symbol *declared) {
    godot_material *made = draft->made;
    godot_uniform uniform = {arena_adopt(&draft->files->memory, format_text("%s", declared->name)),
                             declared->hints, strcmp(declared->type.name, "vec4") == 0,
                             .instance_slot = -1, .identity_side = identity_side_of(declared)};
    size_t slot = 0;
    if (declared->hints.scope == SCOPE_INSTANCE && draft->request->instanced &&
        name_table_find(draft->request->instanced, declared->name, &slot)) {
        uniform.instance_slot = (int)slot;
    }
    uniform.hints.sampler_state |= declared->hints.is_colour ? SKINK_SAMPLER_SRGB : 0;
    if (!find_value(draft, declared, &uniform)) {
        return false;
    }
    if (uniform.feed.name) {
        made->reads |= uniform.feed.kind == FEED_OF_SKY            ? READS_SKY
                       : uniform.feed.kind == FEED_OF_VERTEX_LIGHT ? READS_VERTEX_LIGHT
                                                                   : 0;
    }
    made->screen_images |= declared->hints.stock >= STOCK_SCREEN ? 1U << declared->hints.stock : 0;
    LIST_APPEND(&made->uniforms, uniform);
    return true;
}

static const char *list_declared(material_draft *draft) {
    char *names = add_word(NULL, FED_ATTRIBUTES);
    for (size_t i = 0; i < draft->syntax.symbols.count; i++) {
        const symbol *each = draft->syntax.symbols.items[i];
        names = each->kind == SYMBOL_UNIFORM ? add_word(names, each->name) : names;
    }
    return arena_adopt(&draft->files->memory, names);
}

// An attribute that may be fed counts as a uniform.
static bool list_uniforms(material_draft *draft) {
    draft->made->declared = list_declared(draft);
    bool ok = check_stored_names(draft);
    for (size_t i = 0; ok && i < draft->syntax.symbols.count; i++) {
        symbol *each = draft->syntax.symbols.items[i];
        const uniform_choice *given = find_choice(&draft->request->given, each->name);
        bool is_attribute = each->kind == SYMBOL_BUILT_IN && has_word(FED_ATTRIBUTES, each->name) &&
                            !find_godot_uniform(draft->made, each->name) &&
                            (!given || *given->value == FEED_MARK);
        each->type.name = is_attribute ? "vec4" : each->type.name;
        ok = !(is_attribute || (each->kind == SYMBOL_UNIFORM && each->is_reached)) ||
             add_uniform(draft, each);
    }
    return ok;
}

static bool has_any(const name_table *table, const char *words) {
    bool has = false;
    for (size_t i = 0; i < table->names.count; i++) {
        has |= has_word(words, table->names.items[i]);
    }
    return has;
}

static bool is_clipped(const godot_syntax *syntax) {
    return has_any(&syntax->built_ins, "ALPHA_SCISSOR_THRESHOLD ALPHA_HASH_SCALE");
}

// As Godot's Forward+ renderer sorts a material into its passes.
static void read_modes(const godot_syntax *syntax, godot_material *made) {
    const name_table *modes = &syntax->modes;
    bool lacks_depth = has_any(modes, "depth_draw_never depth_test_disabled depth_test_inverted");
    made->is_blended = (has_name(&syntax->built_ins, "ALPHA") && !is_clipped(syntax)) ||
                       made->screen_images || lacks_depth ||
                       has_any(modes, "blend_add blend_sub blend_mul blend_premul_alpha");
    made->casts_shadow =
        !made->is_blended || (has_name(modes, "depth_prepass_alpha") && !lacks_depth);
    made->shows_front = !has_name(modes, "cull_front");
    made->shows_back = has_any(modes, "cull_front cull_disabled");
    made->depth_test = has_name(modes, "depth_test_disabled")   ? DEPTH_TEST_NONE
                       : has_name(modes, "depth_test_inverted") ? DEPTH_TEST_FURTHER
                                                                : DEPTH_TEST_NEARER;
    made->writes_depth = has_name(&syntax->built_ins, "DEPTH");
    made->has_vertex_stage =
        syntax->stages & STAGE_VERTEX || has_name(modes, "skip_vertex_transform");
    made->takes_light_from_behind =
        syntax->stages & STAGE_LIGHT || has_any(&syntax->built_ins, "BACKLIGHT NORMAL") ||
        has_any(modes, "diffuse_lambert_wrap diffuse_toon shadow_to_opacity");
    const godot_uniform *light = find_godot_uniform(made, "CUSTOM0");
    made->reads |= light && !light->feed.name ? READS_VERTEX_LIGHT : 0;
}

static void keep_needs(material_draft *draft) {
    arena *memory = &draft->files->memory;
    if (has_name(&draft->syntax.modes, "shadow_to_opacity") && is_clipped(&draft->syntax)) {
        LIST_APPEND(&draft->syntax.needs,
                    (need){OMISSION_CUT_SHADOWS, "shadow_to_opacity with alpha scissor or hash",
                           draft->request->path});
    }
    for (size_t i = 0; i < draft->syntax.needs.count; i++) {
        const need *each = &draft->syntax.needs.items[i];
        LIST_APPEND(&draft->made->needs,
                    (need){each->omission, arena_adopt(memory, format_text("%s", each->cause)),
                           arena_adopt(memory, format_text("%s", each->place))});
    }
}

// Its origins start with the syntax's files.
static const shader_file *finish(material_draft *draft, const char *label) {
    const shader_text *source = &draft->syntax.source;
    const shader_file *const others[] = {draft->stored.file, draft->project.file,
                                         draft->overrides.file, draft->request->binding};
    const shader_file **origins = arena_allocate(
        &draft->files->memory, source->files.count + COUNT_OF(others) + 1, sizeof(shader_file *));
    const shader_file **end =
        mempcpy(origins, source->files.items, source->files.count * sizeof(shader_file *));
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        *end = others[i];
        end += others[i] != NULL;
    }
    draft->made->is_sky = draft->syntax.is_sky;
    read_modes(&draft->syntax, draft->made);
    keep_needs(draft);
    char *text = arena_adopt(&draft->files->memory, write_as_glsl(draft));
    return text ? keep_shader_file(draft->files,
                                   (shader_file){basename(draft->request->path), NULL, label, text,
                                                 .origins = origins, .godot = draft->made})
                : NULL;
}

// It tells apart the requests that could give different materials. Release it with free().
static char *label_of(const godot_request *request) {
    char *key = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&key, &size));
    for (size_t i = 0; i < request->given.count; i++) {
        const uniform_choice *choice = &request->given.items[i];
        fprintf(out, "%s=%s\n", choice->name, *choice->value == FEED_MARK ? choice->value : "");
    }
    for (size_t i = 0; i < request->bound.count; i++) {
        fprintf(out, "%s:%s\n", request->bound.items[i].name, request->bound.items[i].value);
    }
    for (size_t i = 0; request->instanced && i < request->instanced->names.count; i++) {
        fprintf(out, "%s\n", request->instanced->names.items[i]);
    }
    fclose(out);
    char *label = format_text("%s as GLSL %.16s", request->path, digest_of(key, size).text);
    free(key);
    return label;
}

static const shader_file *translate(shader_files *files, const godot_request *request,
                                    const char *label, failure *why) {
    godot_material *made = arena_allocate(&files->memory, 1, sizeof *made);
    material_draft draft = {files, request, .made = made, .why = why};
    const shader_file *shader = open_material_shader(&draft);
    bool ok =
        shader && parse_godot_shader(files, shader, &draft.syntax, why) && list_uniforms(&draft);
    const shader_file *file = ok ? finish(&draft, label) : NULL;
    arena_adopt(&files->memory, made->uniforms.items);
    arena_adopt(&files->memory, made->presets.items);
    arena_adopt(&files->memory, made->needs.items);
    godot_syntax_free(&draft.syntax);
    cJSON_Delete(draft.stored.sections);
    cJSON_Delete(draft.project.sections);
    cJSON_Delete(draft.overrides.sections);
    return file;
}

const shader_file *open_godot_material(shader_files *files, const godot_request *request,
                                       failure *why) {
    char *label = label_of(request);
    const shader_file *file = find_kept_file(files, label);
    file = file ? file : translate(files, request, label, why);
    free(label);
    return file;
}
