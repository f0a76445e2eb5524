// Which of a pack's programs draws what, with Iris's fallbacks.
#include "engines/iris/pack.h"

#include "support/files.h"
#include "support/near_miss.h"
#include "support/text.h"

#include <fnmatch.h>

#define AS_LIT " gbuffers_textured_lit gbuffers_textured gbuffers_basic"
#define AS_TERRAIN " gbuffers_terrain" AS_LIT

enum {
    PASSES_A_STAGE = 100
};

const char *const stage_names[PACK_STAGES] = {"begin",    "shadow",   "shadowcomp", "prepare",
                                              "gbuffers", "deferred", "composite",  "final"};

// The first that the pack has is used. `fixed` is the header of OpenGL's own, where it has none.
static const struct {
    const char *programs;
    const char *casters;
    const char *fixed;
} roles[GEOMETRY_ROLES] = {
    [SOLID_ROLE] = {"gbuffers_terrain_solid" AS_TERRAIN, "shadow_solid shadow"},
    [CUTOUT_ROLE] = {"gbuffers_terrain_cutout" AS_TERRAIN, "shadow_cutout shadow"},
    [OVERLAY_ROLE] = {"gbuffers_terrain_cutout" AS_TERRAIN, "shadow_cutout shadow"},
    [ENTITY_ROLE] = {"gbuffers_entities" AS_LIT, "shadow_entities shadow"},
    [WATER_ROLE] = {"gbuffers_water" AS_TERRAIN, "shadow_water shadow"},
    [BLENDED_ENTITY_ROLE] = {"gbuffers_entities_translucent gbuffers_entities" AS_LIT,
                             "shadow_entities shadow"},
    [PLAIN_SKY_ROLE] = {"gbuffers_skybasic gbuffers_basic", NULL, "#define FOGGED\n"},
    [TEXTURED_SKY_ROLE] = {"gbuffers_skytextured gbuffers_textured gbuffers_basic", NULL, "\n"},
};

typedef struct program_search {
    shader_pack *pack;
    arena files; // the names in its folder
    LIST(program_request) requests;
    failure *why;
} program_search;

static bool list_programs(const shader_pack *pack, arena *names, failure *why) {
    char *folder = join_path(pack->gl.files.root, pack->folder);
    bool ok = list_folder(folder, names, why);
    free(folder);
    return ok;
}

static const shader_file *open_in_folder(shader_pack *pack, const char *name, const char *ending,
                                         failure *why) {
    char *whole = format_text("%s%s%s", pack->folder, name, ending);
    const shader_file *file = open_rooted_file(&pack->gl.files, whole, why);
    free(whole);
    return file;
}

static bool open_includes(shader_files *files, const shader_file *file, failure *why) {
    bool ok = true;
    for (const char *at = file->text; ok && (at = strstr(at, "#include")); at++) {
        const char *start = at + strcspn(at, "\"\n");
        char *name =
            or_exit(strndup(start + (*start == '"'), strcspn(start + (*start == '"'), "\"\n")));
        const shader_file *found = NULL;
        ok = find_shader_file(files, name, file, &found, why);
        free(name);
    }
    return ok;
}

bool read_all_files(shader_pack *pack, failure *why) {
    shader_files *files = &pack->gl.files;
    size_t first = files->read.count;
    arena names = {0};
    bool ok = list_programs(pack, &names, why);
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = fnmatch("*.[vfgc]sh", names.items[i], 0) != 0 ||
             open_in_folder(pack, names.items[i], "", why);
    }
    for (size_t i = first; ok && i < files->read.count; i++) {
        ok = open_includes(files, files->read.items[i], why);
    }
    arena_free(&names);
    return ok;
}

// The first file whose name is the program's and then fits the pattern, or NULL.
static const char *file_of(const program_search *search, const char *name, const char *pattern) {
    for (size_t i = 0; i < search->files.count; i++) {
        const char *file = search->files.items[i];
        if (starts_with(file, name) && fnmatch(pattern, file + strlen(name), FNM_EXTMATCH) == 0) {
            return file;
        }
    }
    return NULL;
}

// A profile may turn one off too.
static bool is_enabled(const program_search *search, const char *name, bool *is) {
    const shader_pack *pack = search->pack;
    const property *stated =
        find_property(&pack->settings, "program.%s%s.enabled", pack->folder, name);
    char *key = format_text("program.%s%s", pack->folder, name);
    const uniform_choice *chosen = find_choice(&pack->options.chosen, key);
    free(key);
    *is = !chosen || strcmp(chosen->value, "false") != 0;
    return !*is || !stated || holds_for_options(pack, stated, is, search->why);
}

static bool check_stages(const program_search *search, const char *name) {
    static const struct {
        const char *pattern;
        const char *lack;
    } others[] = {{"?(_[a-z]).csh", "compute programs"},
                  {".gsh", "geometry shaders"},
                  {".t[ce]s", "tessellation"}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const char *file = file_of(search, name, others[i].pattern);
        if (file) {
            return FAIL(search->why, "%s/%s%s: the pack requires %s, which Skink does not have",
                        search->pack->gl.files.root, search->pack->folder, file, others[i].lack);
        }
    }
    return true;
}

static pack_program *add_program(program_search *search, const char *name, pack_stage own,
                                 const char *header) {
    shader_pack *pack = search->pack;
    pack_program *made = arena_allocate(&pack->memory, 1, sizeof *made);
    *made = (pack_program){pack, arena_adopt(&pack->memory, format_text("%s", name)), own};
    LIST_APPEND(&pack->programs, made);
    LIST_APPEND(&search->requests, fixed_function(&pack->gl, header, &made->code));
    return made;
}

static pack_program *program_named(const shader_pack *pack, const char *name) {
    for (size_t i = 0; *name && i < pack->programs.count; i++) {
        if (strcmp(pack->programs.items[i]->name, name) == 0) {
            return pack->programs.items[i];
        }
    }
    return NULL;
}

// Leaves `found` NULL where the pack has no such program. One with no vertex shader has OpenGL's.
static bool find_pack_program(program_search *search, const char *name, pack_stage own,
                              pack_program **found) {
    shader_pack *pack = search->pack;
    *found = program_named(pack, name);
    bool is_on = false;
    if (*found || !file_of(search, name, "?(_[a-z]).?sh")) {
        return true;
    }
    if (!is_enabled(search, name, &is_on) || (is_on && !check_stages(search, name))) {
        return false;
    }
    if (!is_on || !file_of(search, name, ".fsh")) {
        return true;
    }
    *found = add_program(search, name, own, pack->macros);
    const shader_file **files = search->requests.items[search->requests.count - 1].files;
    if (file_of(search, name, ".vsh")) {
        files[VERTEX_STAGE] = open_in_folder(pack, name, ".vsh", search->why);
    }
    files[FRAGMENT_STAGE] = open_in_folder(pack, name, ".fsh", search->why);
    return files[VERTEX_STAGE] && files[FRAGMENT_STAGE];
}

// Without one of the names, it is `*fixed`, which is made when it is first needed.
static bool find_first(program_search *search, const char *names, pack_stage own,
                       const char *header, pack_program **fixed, pack_program **found) {
    bool ok = true;
    FOR_EACH_WORD(name, names, &search->pack->memory) {
        ok = ok && (*found || find_pack_program(search, name, own, found));
    }
    if (!*found) {
        *found = *fixed = *fixed ? *fixed : add_program(search, "", own, header);
    }
    return ok;
}

static bool find_geometry(program_search *search) {
    shader_pack *pack = search->pack;
    pack_program *lit = NULL, *caster = NULL;
    bool ok = true;
    for (geometry_role role = 0; ok && role < GEOMETRY_ROLES; role++) {
        const char *fixed = roles[role].fixed;
        ok = find_first(search, roles[role].programs, GBUFFERS_STAGE,
                        fixed ? fixed : "#define LIT\n#define FOGGED\n",
                        fixed ? &(pack_program *){NULL} : &lit, &pack->geometry[role]) &&
             (role >= FACE_ROLES || find_first(search, roles[role].casters, SHADOW_STAGE, NULL,
                                               &caster, &pack->casters[role]));
    }
    return ok;
}

static bool find_passes(program_search *search, const char *stem, pack_stage own) {
    bool ok = true;
    for (int i = 0; ok && i < PASSES_A_STAGE; i++) {
        char *name = format_text("%s%.0d", stem, i);
        ok = find_pack_program(search, name, own, &(pack_program *){NULL});
        free(name);
    }
    return ok;
}

// One that is switched off is no slip.
static bool is_slip(const program_search *search, const char *name) {
    char *stem = or_exit(strndup(name, strcspn(name, "0123456789")));
    bool is = false;
    for (pack_stage own = 0; own < PACK_STAGES; own++) {
        bool is_spelt = strcmp(stem, stage_names[own]) == 0;
        is |= is_spelt ? name[strlen(stem)] == '0' || !file_of(search, name, ".fsh")
                       : is_one_edit(stem, stage_names[own]);
    }
    free(stem);
    return is;
}

static bool check_unread(const program_search *search) {
    const shader_pack *pack = search->pack;
    name_table unread = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < search->files.count; i++) {
        const char *file = search->files.items[i];
        char *name = or_exit(strndup(file, strcspn(file, ".")));
        if (fnmatch(".[vf]sh", file + strlen(name), 0) == 0 && !program_named(pack, name)) {
            name_table_add(&unread, name);
            ok = !is_slip(search, name) ||
                 FAIL(search->why,
                      "%s/%s%s would go unused: a pass is named as composite1 is, and has a .fsh",
                      pack->gl.files.root, pack->folder, file);
        }
        free(name);
    }
    if (ok && unread.names.count > 0) {
        char *list = join_names(&unread);
        say("warning: %s: these programs have nothing to draw, and go unchecked: %s",
            pack->gl.files.root, list);
        free(list);
    }
    name_table_free(&unread);
    return ok;
}

bool read_pack_programs(shader_pack *pack, failure *why) {
    program_search search = {pack, .why = why};
    bool ok = list_programs(pack, &search.files, why) && find_geometry(&search) &&
              find_passes(&search, "setup", BEGIN_STAGE);
    for (pack_stage own = 0; ok && own < FINAL_STAGE; own++) {
        ok = is_of_geometry(own) || find_passes(&search, stage_names[own], own);
    }
    ok = ok &&
         find_first(&search, stage_names[FINAL_STAGE], FINAL_STAGE, NULL, &(pack_program *){NULL},
                    &(pack_program *){NULL}) &&
         read_programs(&pack->gl, search.requests.items, search.requests.count, why) &&
         check_unread(&search);
    for (size_t i = 0; ok && i < pack->programs.count; i++) {
        pack->programs.items[i]->code->samplers =
            (gl_binder){bind_pack_sampler, pack->programs.items[i]};
    }
    free(search.requests.items);
    arena_free(&search.files);
    return ok;
}
