#include "tools/pack/pixelgraph_properties.h"

#include "support/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    MAX_PROPERTIES_KIB = 64 // libyaml's time grows with the square of the nesting
};

typedef struct reading {
    const pack_source *source;
    const media_file *file;
    yaml_document_t document;
    material_recipe *recipe;
} reading;

// Empty for a list or a mapping.
static const char *text_at(reading *from, int index) {
    const yaml_node_t *node = yaml_document_get_node(&from->document, index);
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

// NULL for a key that holds no number of the channel's.
static double *number_named(material_recipe *recipe, source_channel channel, const char *key) {
    static const char *const colour_keys[] = {"scale-red", "scale-green", "scale-blue"};
    if (channel == SOURCE_COLOR) {
        for (size_t i = 0; i < COUNT_OF(colour_keys); i++) {
            if (strcmp(key, colour_keys[i]) == 0) {
                return &recipe->colour_scales[i];
            }
        }
    }
    if (channel == SOURCE_COLOR || channel == SOURCE_NORMAL) {
        return NULL;
    }
    if (strcmp(key, "value") == 0) {
        recipe->channels[channel].has_value = true;
        return &recipe->channels[channel].value;
    }
    return strcmp(key, "scale") == 0 ? &recipe->channels[channel].scale : NULL;
}

static bool read_setting(reading *from, source_channel channel, const char *key, const char *text,
                         failure *why) {
    const char *name = source_channel_name(channel);
    channel_recipe *recipe = &from->recipe->channels[channel];
    if (strcmp(key, "texture") == 0) {
        recipe->file = pack_source_beside(from->source, from->file, text);
        return recipe->file || FAIL(why, "%s: texture: the pack has no '%s'", name, text);
    }
    double *number = number_named(from->recipe, channel, key);
    if (!number) {
        say("warning: %s: %s: %s is not applied", from->file->path, name, key);
        return true;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    if (*end || !isfinite(*number)) {
        return FAIL(why, "%s: %s: expected a number, not '%s'", name, key, text);
    }
    if (number == &recipe->value && *number > 1) { // a byte, as a metal's code is
        *number /= UINT8_MAX;
    }
    return true;
}

static bool read_section(reading *from, const char *name, const yaml_node_t *section,
                         failure *why) {
    source_channel channel = 0;
    while (channel < SOURCE_CHANNEL_COUNT && strcmp(name, source_channel_name(channel)) != 0) {
        channel++;
    }
    if (channel == SOURCE_CHANNEL_COUNT || section->type != YAML_MAPPING_NODE) {
        say("warning: %s: %s is not applied", from->file->path, name);
        return true;
    }
    bool ok = true;
    for (const yaml_node_pair_t *pair = section->data.mapping.pairs.start;
         ok && pair < section->data.mapping.pairs.top; pair++) {
        const char *text = text_at(from, pair->value);
        ok = !*text || read_setting(from, channel, text_at(from, pair->key), text, why);
    }
    return ok;
}

static bool read_sections(reading *from, failure *why) {
    const yaml_node_t *root = yaml_document_get_root_node(&from->document);
    if (!root) {
        return true;
    }
    bool ok = root->type == YAML_MAPPING_NODE || FAIL(why, "expected keys such as 'color:'");
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         ok && pair < root->data.mapping.pairs.top; pair++) {
        ok = read_section(from, text_at(from, pair->key),
                          yaml_document_get_node(&from->document, pair->value), why);
    }
    return ok;
}

static bool parse(reading *from, const char *text, size_t size, failure *why) {
    if (size > (size_t)MAX_PROPERTIES_KIB << 10) {
        return FAIL(why, "past the limit of %d KiB for a material's YAML", MAX_PROPERTIES_KIB);
    }
    yaml_parser_t parser;
    or_exit(yaml_parser_initialize(&parser) ? &parser : NULL);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    bool ok = yaml_parser_load(&parser, &from->document) ||
              FAIL(why, "line %zu: %s", parser.problem_mark.line + 1,
                   parser.problem ? parser.problem : "not YAML");
    if (ok) {
        ok = read_sections(from, why);
        yaml_document_delete(&from->document);
    }
    yaml_parser_delete(&parser);
    return ok;
}

bool read_material_recipe(const pack_source *source, const source_material *material,
                          material_recipe *recipe, failure *why) {
    *recipe = (material_recipe){.colour_scales = {1, 1, 1}};
    for (source_channel channel = 0; channel < SOURCE_CHANNEL_COUNT; channel++) {
        recipe->channels[channel] = (channel_recipe){material->channels[channel], .scale = 1};
    }
    if (!material->properties) {
        return true;
    }
    reading from = {source, material->properties, .recipe = recipe};
    size_t size = 0;
    char *text = read_file(from.file->path, &size, why);
    bool ok = text && (parse(&from, text, size, why) || FAIL_WITHIN(why, "%s", from.file->path));
    free(text);
    return ok;
}
