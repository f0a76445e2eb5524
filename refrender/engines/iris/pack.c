// Opening a pack: its folder, its profile and its options, and what it needs that Skink lacks.
#include "engines/iris/pack.h"

#include "engines/iris/iris.h"
#include "engines/iris/sky.h"
#include "formats/engine_folder.h"
#include "support/files.h"

#include <fnmatch.h>

#define SETTINGS_FILE "shaders.properties"
#define PROFILE "profile"

// Those of Iris's feature flags that Skink has.
#define FEATURES                                                                                   \
    "SEPARATE_HARDWARE_SAMPLERS PER_BUFFER_BLENDING ENTITY_TRANSLUCENT HIGHER_SHADOWCOLOR "        \
    "REVERSED_CULLING BLOCK_EMISSION_ATTRIBUTE"

// Iris 1.8 on Minecraft 1.21.1, with a LabPBR resource pack.
static const char standard_macros[] =
    "#define IS_IRIS\n#define IRIS_VERSION 10800\n#define MC_VERSION 12101\n#define MC_OS_LINUX\n"
    "#define MC_GL_VERSION 330\n#define MC_GLSL_VERSION 330\n#define MC_GL_VENDOR_OTHER\n"
    "#define MC_GL_RENDERER_OTHER\n#define MC_GL_ARB_shader_texture_lod\n#define MC_NORMAL_MAP\n"
    "#define MC_SPECULAR_MAP\n#define MC_TEXTURE_FORMAT_LAB_PBR\n#define "
    "MC_TEXTURE_FORMAT_LAB_PBR_1_3\n"
    "#define MC_RENDER_QUALITY 1.0\n#define MC_SHADOW_QUALITY 1.0\n#define MC_HAND_DEPTH 0.125\n"
    "#define MC_MIPMAP_LEVEL 4\n#define IRIS_HAS_TRANSLUCENCY_SORTING\n";

static const struct {
    const char *name;
    const char *feature;
    const char *keys; // of shaders.properties
} lacks[] = {
    {"compute programs", "COMPUTE_SHADERS", "indirect.*"},
    {"custom images", "CUSTOM_IMAGES", "image.*"},
    {"storage buffers", "SSBO", "bufferObject.*"},
};

enum {
    MOST_PROFILE_DEPTH = 32
};

const char *expanded(const shader_pack *pack, const char *word) {
    const pack_option *option = find_option(&pack->options, word);
    return option ? option->value : word;
}

bool is_switched_on(const shader_pack *pack, const char *key, bool otherwise) {
    const property *stated = find_property(&pack->settings, "%s", key);
    return stated ? strcmp(expanded(pack, stated->value), "true") == 0 : otherwise;
}

// With the options, they are those of a .properties file.
static const char *write_macros(shader_pack *pack, bool with_options) {
#define NAME(name) #name,
    static const char *const render_stages[] = {RENDER_STAGES(NAME)};
#undef NAME
    char *text = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&text, &size));
    fputs(standard_macros, out);
    for (size_t i = 0; i < COUNT_OF(render_stages); i++) {
        fprintf(out, "#define MC_RENDER_STAGE_%s %zu\n", render_stages[i], i);
    }
    FOR_EACH_WORD(feature, FEATURES, &pack->memory) {
        fprintf(out, "#define IRIS_FEATURE_%s\n", feature);
    }
    if (with_options) {
        write_options_as_macros(&pack->options, out);
    }
    fclose(out);
    return arena_adopt(&pack->memory, text);
}

static bool refuse_profile(const properties *all, const char *name, failure *why) {
    name_table names = {0};
    for (size_t i = 0; i < all->list.count; i++) {
        if (fnmatch(PROFILE ".*", all->list.items[i].key, 0) == 0) {
            name_table_add(&names, all->list.items[i].key + strlen(PROFILE "."));
        }
    }
    char *list = join_names(&names);
    describe_failure(why, EXIT_BAD_INPUT, "the pack has no profile '%s'%s%s", name,
                     *list ? ", but " : "", list);
    free(list);
    name_table_free(&names);
    return false;
}

static bool choose_profile(shader_pack *pack, const properties *all, const char *name, int depth,
                           failure *why) {
    if (depth == MOST_PROFILE_DEPTH) {
        return FAIL(why, "%s: the profile '%s' includes itself", all->file->label, name);
    }
    const property *stated = find_property(all, PROFILE ".%s", name);
    if (!stated) {
        return refuse_profile(all, name, why);
    }
    bool ok = true;
    FOR_EACH_WORD(word, stated->value, &pack->memory) {
        char *mark = strpbrk(word, "=:");
        if (fnmatch(PROFILE ".*", word, 0) == 0) {
            ok = ok && choose_profile(pack, all, word + strlen(PROFILE "."), depth + 1, why);
        } else if (mark) {
            *mark = '\0';
            LIST_APPEND(&pack->options.chosen, (uniform_choice){word, mark + 1});
        } else {
            LIST_APPEND(&pack->options.chosen,
                        (uniform_choice){word + (*word == '!'), *word == '!' ? "false" : "true"});
        }
    }
    return ok;
}

static bool read_frames(shader_pack *pack, const uniform_choice *given, failure *why) {
    char *end = NULL;
    pack->frames = given ? strtoul(given->value, &end, 10) : 1;
    return !given || (!*end && pack->frames > 0 && pack->frames <= MOST_FRAMES) ||
           FAIL(why, FRAMES_OPTION " is a whole number from 1 to %d, not '%s'", MOST_FRAMES,
                given->value);
}

static bool choose_options(shader_pack *pack, const uniform_choices *given, failure *why) {
    const uniform_choice *profile = find_choice(given, PROFILE);
    properties all;
    bool ok = read_properties(&pack->gl.files, SETTINGS_FILE, NULL, &all, why) &&
              (!profile || choose_profile(pack, &all, profile->value, 0, why)) &&
              read_frames(pack, find_choice(given, FRAMES_OPTION), why);
    properties_free(&all);
    for (size_t i = 0; i < given->count; i++) {
        LIST_APPEND(&pack->options.chosen, given->items[i]);
    }
    ok = ok && read_all_files(pack, why);
    for (size_t i = 0; ok && i < given->count; i++) {
        ok = has_word(PROFILE " " FRAMES_OPTION, given->items[i].name) ||
             check_option(&pack->options, &given->items[i], why) ||
             FAIL_WITHIN(why, "%s", pack->gl.files.root);
    }
    return ok;
}

// The overworld's.
static bool choose_folder(shader_pack *pack, failure *why) {
    properties dimensions;
    bool ok =
        read_properties(&pack->gl.files, "dimension.properties", pack->macros, &dimensions, why);
    const char *folder = dimensions.list.count > 0 ? "" : "world0";
    bool is_named = false;
    for (size_t i = 0; i < dimensions.list.count; i++) {
        const property *each = &dimensions.list.items[i];
        bool names_it =
            has_word(each->value, "minecraft:overworld") || has_word(each->value, "overworld");
        if (fnmatch("dimension.+([-_[:alnum:]])", each->key, FNM_EXTMATCH) == 0 &&
            (names_it || (!is_named && has_word(each->value, "*")))) {
            folder = each->key + strlen("dimension.");
            is_named = names_it;
        }
    }
    char *path = join_path(pack->gl.files.root, folder);
    pack->folder = *folder && folder_holds(path, "*.?sh")
                       ? arena_adopt(&pack->memory, format_text("%s/", folder))
                       : "";
    free(path);
    properties_free(&dimensions);
    return ok;
}

static bool check_needs(shader_pack *pack, failure *why) {
    const properties *stated = &pack->settings;
    const property *required = find_property(stated, "iris.features.required");
    FOR_EACH_WORD(feature, required ? required->value : "", &pack->memory) {
        const char *name = feature;
        for (size_t i = 0; i < COUNT_OF(lacks); i++) {
            name = strcmp(feature, lacks[i].feature) == 0 ? lacks[i].name : name;
        }
        if (!has_word(FEATURES, feature)) {
            describe_failure(why, EXIT_BAD_INPUT, "the pack requires %s, which Skink does not have",
                             name);
            return fail_in_property(stated, required, why);
        }
    }
    for (size_t i = 0; i < stated->list.count * COUNT_OF(lacks); i++) {
        const property *each = &stated->list.items[i / COUNT_OF(lacks)];
        if (fnmatch(lacks[i % COUNT_OF(lacks)].keys, each->key, 0) == 0) {
            describe_failure(why, EXIT_BAD_INPUT, "the pack requires %s, which Skink does not have",
                             lacks[i % COUNT_OF(lacks)].name);
            return fail_in_property(stated, each, why);
        }
    }
    return true;
}

static bool read_settings(shader_pack *pack, failure *why) {
    const char *macros = write_macros(pack, true);
    return read_properties(&pack->gl.files, SETTINGS_FILE, macros, &pack->settings, why) &&
           check_needs(pack, why) &&
           read_properties(&pack->gl.files, "block.properties", macros, &pack->blocks, why);
}

void *open_iris(const char *root, const uniform_choices *options, failure *why) {
    shader_pack *pack = allocate(1, sizeof *pack);
    pack->gl.files = (shader_files){
        .root = root, .rewrite = rewrite_pack_file, .rewrite_context = &pack->options};
    pack->gl.may_lack_varyings = true;
    pack->macros = write_macros(pack, false);
    if (choose_folder(pack, why) && choose_options(pack, options, why) &&
        read_settings(pack, why) && read_pack_programs(pack, why) && read_directives(pack, why) &&
        read_custom_textures(pack, why)) {
        return pack;
    }
    close_iris(pack, NULL);
    return NULL;
}

void close_iris(void *opened, const device *gpu) {
    shader_pack *pack = opened;
    for (size_t i = 0; i < pack->textures.count; i++) {
        skink_image_free(NULL, &pack->textures.items[i]->own.image);
    }
    gl_context_free(&pack->gl, gpu);
    pack_options_free(&pack->options);
    properties_free(&pack->settings);
    properties_free(&pack->blocks);
    free(pack->programs.items);
    free(pack->textures.items);
    arena_free(&pack->memory);
    free(pack);
}
