// Which files make up each material.
#include "tools/pack/pixelgraph.h"

#include <stdlib.h>
#include <string.h>

#define WORD_BREAKS " -_."

enum {
    MAX_CHANNEL_WORDS = 4
};

// The first is the channel's own name.
static const char *const channel_words[SOURCE_CHANNEL_COUNT][MAX_CHANNEL_WORDS] = {
    [SOURCE_COLOR] = {"color", "basecolor", "albedo", "diffuse"},
    [SOURCE_OPACITY] = {"opacity", "alpha"},
    [SOURCE_NORMAL] = {"normal", "normaldx", "normalgl"},
    [SOURCE_OCCLUSION] = {"occlusion", "ambientocclusion", "ao"},
    [SOURCE_HEIGHT] = {"height", "displacement"},
    [SOURCE_SMOOTH] = {"smooth", "smoothness"},
    [SOURCE_ROUGH] = {"rough", "roughness"},
    [SOURCE_F0] = {"f0"},
    [SOURCE_METAL] = {"metal", "metallic", "metalness"},
    [SOURCE_HCM] = {"hcm"},
    [SOURCE_POROSITY] = {"porosity"},
    [SOURCE_SSS] = {"sss", "subsurface", "scattering"},
    [SOURCE_EMISSIVE] = {"emissive", "emission"},
};

const char *source_channel_name(source_channel channel) {
    return channel_words[channel][0];
}

// SOURCE_CHANNEL_COUNT if it names none.
static source_channel channel_of_word(const char *word) {
    for (source_channel channel = 0; channel < SOURCE_CHANNEL_COUNT; channel++) {
        for (int i = 0; i < MAX_CHANNEL_WORDS && channel_words[channel][i]; i++) {
            if (strcasecmp(word, channel_words[channel][i]) == 0) {
                return channel;
            }
        }
    }
    return SOURCE_CHANNEL_COUNT;
}

// Of the last word that names one: "rough_metal_normal" is a normal map.
static source_channel channel_of_words(char *words) {
    source_channel found = SOURCE_CHANNEL_COUNT;
    for (const char *word; (word = strsep(&words, WORD_BREAKS));) {
        source_channel named = channel_of_word(word);
        found = named < SOURCE_CHANNEL_COUNT ? named : found;
    }
    return found;
}

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) &&
           strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

// The material that the first `length` bytes of a path name. NULL if there is none, nor is to be.
static source_material *material_at(source_materials *materials, const char *path, size_t length,
                                    bool may_add) {
    char *built = format_text("%.*s.png", (int)length, path);
    size_t number = 0;
    bool found = name_table_find(&materials->paths, built, &number);
    if (!found && may_add && length > 0) {
        number = name_table_add(&materials->paths, built);
        LIST_APPEND(&materials->list, (source_material){materials->paths.names.items[number]});
        found = true;
    }
    free(built);
    return found ? &materials->list.items[number] : NULL;
}

// NAME/mat.yml or NAME.mat.yml, and likewise the older pbr.yml.
static void add_properties(source_materials *materials, const media_file *file) {
    const char *path = file->relative_path;
    static const char *const endings[] = {"/mat.yml", "/pbr.yml", ".mat.yml", ".pbr.yml"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        source_material *material =
            ends_with(path, endings[i])
                ? material_at(materials, path, strlen(path) - strlen(endings[i]), true)
                : NULL;
        if (material) {
            material->properties = file;
        }
    }
}

static void set_channel(source_material *material, source_channel channel, const media_file *file) {
    if (material && channel < SOURCE_CHANNEL_COUNT && !material->channels[channel]) {
        material->channels[channel] = file;
    }
}

// NAME_CHANNEL.png beside NAME.mat.yml, or an image in NAME/ that has a channel among its words.
// Without a YAML file only an image that is named for a channel alone makes its folder a material,
// or a built pack's "smooth_stone.png" would.
static void add_image(source_materials *materials, const media_file *file) {
    const char *path = file->relative_path;
    char *stem = format_text("%.*s", (int)(strrchr(path, '.') - path), path);
    char *name = basename(stem);
    const char *last_word = strrchr(name, '_');
    source_material *beside =
        last_word ? material_at(materials, stem, (size_t)(last_word - stem), false) : NULL;
    if (beside) {
        set_channel(beside, channel_of_word(last_word + 1), file);
    } else if (name > stem && !ends_with(name, "-x") && !ends_with(name, ".ignore")) {
        source_material *around = material_at(materials, stem, (size_t)(name - stem - 1),
                                              channel_of_word(name) < SOURCE_CHANNEL_COUNT);
        set_channel(around, channel_of_words(name), file);
    }
    free(stem);
}

void find_source_materials(const pack_source *source, source_materials *materials) {
    *materials = (source_materials){0};
    const media_file *files = source->folder.files.items;
    for (size_t i = 0; i < source->folder.files.count; i++) {
        if (files[i].role != MEDIA_IGNORED) {
            add_properties(materials, &files[i]);
        }
    }
    for (size_t i = 0; i < source->folder.files.count; i++) {
        if (files[i].role != MEDIA_IGNORED && is_image_name(files[i].name)) {
            add_image(materials, &files[i]);
        }
    }
}

void source_materials_free(source_materials *materials) {
    free(materials->list.items);
    name_table_free(&materials->paths);
}
