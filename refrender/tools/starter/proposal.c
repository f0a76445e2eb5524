#include "tools/starter/proposal.h"

#include "compiler/godot/binding.h"
#include "formats/json_field.h"
#include "support/files.h"
#include "support/relative_path.h"
#include "tools/preview/shader_scene.h"

#include <math.h>
#include <skink/maths.h>

enum {
    ALPHA = 3,
    FLOAT_DIGITS = 9,
    COLOUR_DIGITS = 7, // fewer, to hide the rounding of decoding and encoding
};

typedef struct proposal_job {
    shader_files files;
    const char *folder;
    const godot_binding *binding;
    godot_request request;
    proposal *made;
} proposal_job;

void add_proposal_note(proposal *made, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *note = format_values(format, values);
    va_end(values);
    name_table_add(&made->notes, note);
    free(note);
}

static char *keep(proposal_job *job, char *text) {
    return arena_adopt(&job->files.memory, text);
}

static const godot_material *open_material(proposal_job *job, failure *why) {
    const shader_file *file = open_godot_material(&job->files, &job->request, why);
    return file ? file->godot : NULL;
}

static cJSON *uniforms_of(const proposal_job *job) {
    return cJSON_GetObjectItem(job->made->document, "uniforms");
}

static bool is_generated(proposal_job *job, const godot_material *material, const char *name) {
    const char *cause = keep(job, format_text("the texture of '%s'", name));
    bool is = false;
    for (size_t i = 0; i < material->needs.count; i++) {
        is |= strcmp(material->needs.items[i].cause, cause) == 0;
    }
    return is;
}

static bool is_blank(const godot_material *material, const godot_uniform *uniform) {
    return !uniform->feed.name && !find_choice(&material->presets, uniform->name) &&
           (uniform->hints.stock == STOCK_WHITE || uniform->hints.stock == STOCK_NORMAL);
}

// A plain texture would hide every edit to how it is sampled.
static void add_stand_ins(proposal_job *job, const godot_material *material, bool fills_blanks) {
    uniform_choices *given = &job->request.given;
    for (size_t i = 0; i < material->uniforms.count; i++) {
        const godot_uniform *uniform = &material->uniforms.items[i];
        bool is_lost = is_generated(job, material, uniform->name);
        if (!is_lost && !(fills_blanks && is_blank(material, uniform))) {
            continue;
        }
        const char *tile = uniform->hints.stock == STOCK_NORMAL ? "@normal" : "@albedo";
        LIST_APPEND(given, (uniform_choice){uniform->name, tile, "."});
        if (!open_material(job, &(failure){0})) { // it is no sampler that can take a tile
            given->count--;
            continue;
        }
        cJSON_AddStringToObject(uniforms_of(job), uniform->name, tile);
        add_proposal_note(job->made, "Skink's tile stands in for '%s', which %s", uniform->name,
                          is_lost ? "is no PNG, JPEG or TGA" : "no material sets");
    }
}

// A fixture gives a source_color in sRGB, and anything else as the shader reads it.
static void carry_numbers(proposal_job *job, const godot_uniform *uniform) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < uniform->number_count; i++) {
        bool is_encoded =
            uniform->hints.is_colour && !(uniform->has_alpha && i % (ALPHA + 1) == ALPHA);
        double number = uniform->numbers[i];
        const char *text =
            keep(job, is_encoded ? format_text("%.*g", COLOUR_DIGITS, skink_linear_to_srgb(number))
                                 : format_text("%.*g", FLOAT_DIGITS, number));
        bool is_whole = !is_encoded && number == floor(number);
        cJSON_AddItemToArray(list, cJSON_CreateNumber(is_whole ? number : strtod(text, NULL)));
    }
    bool is_one = uniform->number_count == 1;
    cJSON_AddItemToObject(uniforms_of(job), uniform->name,
                          cJSON_Duplicate(is_one ? list->child : list, true));
    cJSON_Delete(list);
}

// A fixture cannot name an embedded material. Globals stay in the project, and the binding's values
// in the binding.
static void carry_values(proposal_job *job, const godot_material *material) {
    for (size_t i = 0; i < material->uniforms.count; i++) {
        const godot_uniform *uniform = &material->uniforms.items[i];
        if (uniform->numbers && uniform->hints.scope != SCOPE_GLOBAL) {
            carry_numbers(job, uniform);
        }
    }
    for (size_t i = 0; i < material->presets.count; i++) {
        const uniform_choice *image = &material->presets.items[i];
        const uniform_choice *bound = find_choice(&job->request.bound, image->name);
        if (find_godot_uniform(material, image->name)->hints.scope != SCOPE_GLOBAL &&
            !(bound && bound->value == image->value)) {
            const char *path = keep(job, join_path(image->folder, image->value));
            cJSON_AddStringToObject(uniforms_of(job), image->name,
                                    keep(job, path_from(job->folder, path)));
        }
    }
}

static void note_needs(proposal_job *job, const godot_material *material) {
    for (size_t i = 0; i < material->needs.count; i++) {
        const need *each = &material->needs.items[i];
        if (!each->is_met) {
            add_proposal_note(job->made, "drawn without '%s', which %s needs", each->omission,
                              each->cause);
        }
    }
}

static void accept_needs(proposal_job *job, const godot_material *material) {
    name_table listed = {0};
    for (size_t i = 0; i < material->needs.count; i++) {
        const char *omission = material->needs.items[i].omission;
        if (!has_word(job->binding->accepted, omission) && !has_name(&listed, omission)) {
            name_table_add(&listed, omission);
            cJSON_AddItemToArray(cJSON_GetObjectItem(job->made->document, "accept"),
                                 cJSON_CreateString(omission));
        }
    }
    name_table_free(&listed);
}

static void describe(proposal_job *job, const char *shader, const material_source *source) {
    const char *home = keep(job, folder_of_file(job->folder));
    const char *name = keep(job, path_from(home, shader));
    job->made->origin =
        source->path == shader
            ? format_text("%s", name)
            : format_text("%s, with %s%s", name, source->part ? "values copied from " : "",
                          keep(job, path_from(home, source->path)));
    cJSON_ReplaceItemInObject(job->made->document, "description",
                              cJSON_CreateString(job->made->origin));
}

// `named` is the file that the fixture names.
static bool fill_proposal(proposal_job *job, const char *named, bool fills_blanks, failure *why) {
    const godot_material *material = open_material(job, why);
    if (!material) {
        return false;
    }
    job->made->is_sky = material->is_sky;
    job->made->document =
        make_shader_scene(keep(job, path_from(job->folder, named)), material->is_sky, why);
    if (!job->made->document) {
        return false;
    }
    add_stand_ins(job, material, fills_blanks);
    material = open_material(job, why);
    if (material) {
        note_needs(job, material);
    }
    if (material && job->request.part) {
        carry_values(job, material);
        job->request.path = named;
        job->request.part = NULL;
        material = open_material(job, why);
    }
    if (material) {
        accept_needs(job, material);
    }
    return material != NULL;
}

bool propose_fixture(const char *shader, const material_source *source, const char *folder,
                     proposal *made, failure *why) {
    *made = (proposal){0};
    const char *named = source->part ? shader : source->path;
    proposal_job job = {.folder = folder, .made = made};
    job.binding = find_binding(&job.files, named, why);
    bool ok = job.binding != NULL;
    if (ok) {
        const binding_rule *rule = find_rule_for_file(job.binding, named);
        job.request = (godot_request){source->path, job.binding->file,
                                      .bound = rule ? rule->uniforms : job.binding->uniforms,
                                      .part = source->part};
        ok = fill_proposal(&job, named, !rule && source->path == shader, why);
    }
    if (ok) {
        describe(&job, shader, source);
    }
    free(job.request.given.items);
    shader_files_free(&job.files);
    return ok;
}

void proposal_free(proposal *made) {
    cJSON_Delete(made->document);
    free(made->origin);
    name_table_free(&made->notes);
    *made = (proposal){0};
}
