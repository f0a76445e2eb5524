#include "luanti/rules_file.h"

#include "formats/json.h"
#include "formats/json_field.h"
#include "support/files.h"

#include <skink/classify.h>
#include <stdlib.h>
#include <string.h>

enum {
    RULES_VERSION = 1
};

// Gives the name of each value of an enum, and NULL past the last.
typedef const char *(*namer)(unsigned value);

#define NAMER(function, ...)                                                                       \
    static const char *function(unsigned value) {                                                  \
        static const char *const names[] = {__VA_ARGS__};                                          \
        return value < COUNT_OF(names) ? names[value] : NULL;                                      \
    }

NAMER(match_name, "exact", "substring", "word", "phrase")
NAMER(role_name, "material", "filler", "stop")
NAMER(vote_name, "as_base", "owners", "flat")
NAMER(table_name, "default", "goanna")

static const char *class_name(unsigned value) {
    return value < SKINK_CLASS_COUNT ? skink_class_traits_of(value)->name : NULL;
}

static const char *signal_name(unsigned value) {
    return skink_signal_name(value);
}

static const char *drawtype_name(unsigned value) {
    return skink_drawtype_name(value);
}

// ---- Reading

// 0 where the field is absent.
static unsigned read_name(json_field field, namer name_of) {
    char *names = NULL;
    for (unsigned i = 0; field.value && name_of(i); i++) {
        names = add_word(names, name_of(i));
    }
    int value = read_choice(field, names, 0);
    free(names);
    return (unsigned)value;
}

// The rules outlive their document.
static const char *keep_text(json_field object, const char *key) {
    const char *text = read_text(required(field_member(object, key)), "");
    return arena_adopt(object.reader->memory, or_exit(strdup(text)));
}

static uint32_t read_weight(json_field object) {
    return (uint32_t)read_whole(field_member(object, "weight"), 0, 1, SKINK_MAX_RULE_WEIGHT);
}

static void *read_list(json_field list, size_t item_size, void (*read_item)(json_field, void *),
                       size_t *count) {
    char *items = arena_allocate(list.reader->memory, list_size(list), item_size);
    FOR_EACH_FIELD(item, list) {
        read_item(item, items + (*count)++ * item_size);
    }
    return items;
}

static uint32_t read_drawtypes(json_field list) {
    uint32_t drawtypes = 0;
    list_size(list);
    FOR_EACH_FIELD(item, list) {
        drawtypes |= SKINK_DRAW_BIT(read_name(item, drawtype_name));
    }
    return drawtypes;
}

static void read_rule(json_field item, void *read) {
    skink_rule *rule = read;
    expect_keys(item, "class weight patterns drawtypes role");
    rule->role = read_name(field_member(item, "role"), role_name);
    if (rule->role == SKINK_WORD_MATERIAL) {
        rule->material_class = read_name(required(field_member(item, "class")), class_name);
    }
    rule->weight = read_weight(item);
    rule->patterns = keep_text(item, "patterns");
    rule->drawtypes = read_drawtypes(field_member(item, "drawtypes"));
}

static void read_step(json_field item, void *read) {
    skink_rule_step *step = read;
    expect_keys(item, "signal match vocabulary weight any_rating for_items");
    step->signal = read_name(required(field_member(item, "signal")), signal_name);
    step->match = read_name(field_member(item, "match"), match_name);
    step->vocabulary = keep_text(item, "vocabulary");
    step->weight = read_weight(item);
    step->any_rating = read_switch(field_member(item, "any_rating"), false);
    step->for_items = read_switch(field_member(item, "for_items"), false);
}

static void read_form(json_field item, void *read) {
    skink_block_form *form = read;
    expect_keys(item, "name patterns");
    form->name = keep_text(item, "name");
    form->patterns = keep_text(item, "patterns");
}

static bool is_read(const skink_rules *rules, const char *vocabulary) {
    for (; rules; rules = rules->base) {
        for (size_t i = 0; i < rules->step_count; i++) {
            if (strcmp(rules->steps[i].vocabulary, vocabulary) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void read_vocabularies(json_field object, skink_rules *rules) {
    arena *memory = object.reader->memory;
    skink_vocabulary *all = arena_allocate(memory, object_size(object), sizeof *all);
    rules->vocabularies = all;
    FOR_EACH_FIELD(list, object) {
        skink_vocabulary *next = &all[rules->vocabulary_count++];
        next->name = arena_adopt(memory, or_exit(strdup(list.value->string)));
        if (!is_read(rules, next->name)) {
            complain(object, "no step reads '%s'", next->name);
        }
        next->rules = read_list(list, sizeof(skink_rule), read_rule, &next->rule_count);
    }
}

static void read_rules(json_field root, skink_rules *rules) {
    json_field version = field_member(root, "version");
    if (cJSON_GetNumberValue(version.value) != RULES_VERSION) {
        complain(version, "expected %d, the version that this program reads", RULES_VERSION);
    }
    expect_keys(root, "version extends texture_vote steps vocabularies forms");
    json_field base = field_member(root, "extends");
    rules->base = base.value ? skink_rules_built_in(table_name(read_name(base, table_name))) : NULL;
    rules->texture_vote = read_name(field_member(root, "texture_vote"), vote_name);
    rules->steps = read_list(field_member(root, "steps"), sizeof(skink_rule_step), read_step,
                             &rules->step_count);
    read_vocabularies(field_member(root, "vocabularies"), rules);
    rules->forms = read_list(field_member(root, "forms"), sizeof(skink_block_form), read_form,
                             &rules->form_count);
}

static bool check_rules(const skink_rules *rules, failure *why) {
    skink_classifier *classifier = NULL;
    skink_error error;
    skink_status status = skink_classifier_create(NULL, rules, &classifier, &error);
    skink_classifier_free(classifier);
    return status == SKINK_OK || FAIL(why, "%s", error.message);
}

const skink_rules *rules_load(const char *source, arena *memory, failure *why) {
    const skink_rules *built_in = skink_rules_built_in(source ? source : "default");
    if (built_in) {
        return built_in;
    }
    cJSON *json = json_read_file(source, why);
    if (!json) {
        return NULL;
    }
    skink_rules *rules = arena_allocate(memory, 1, sizeof *rules);
    json_reader reader = {memory, why, .failed = !json_check_keys(json, why)};
    read_rules((json_field){json, &reader}, rules);
    bool ok = (!reader.failed && check_rules(rules, why)) || FAIL_WITHIN(why, "%s", source);
    cJSON_Delete(json);
    return ok ? rules : NULL;
}

// ---- Writing

static void write_rule(cJSON *json, const skink_rule *rule) {
    if (rule->role == SKINK_WORD_MATERIAL) {
        cJSON_AddStringToObject(json, "class", class_name(rule->material_class));
    } else {
        cJSON_AddStringToObject(json, "role", role_name(rule->role));
    }
    if (rule->weight > 1) {
        cJSON_AddNumberToObject(json, "weight", rule->weight);
    }
    cJSON *drawtypes = rule->drawtypes ? cJSON_AddArrayToObject(json, "drawtypes") : NULL;
    for (unsigned drawtype = 0; drawtype_name(drawtype); drawtype++) {
        if (rule->drawtypes & SKINK_DRAW_BIT(drawtype)) {
            cJSON_AddItemToArray(drawtypes, cJSON_CreateString(drawtype_name(drawtype)));
        }
    }
    cJSON_AddStringToObject(json, "patterns", rule->patterns);
}

static void write_step(cJSON *json, const skink_rule_step *step) {
    cJSON_AddStringToObject(json, "signal", signal_name(step->signal));
    cJSON_AddStringToObject(json, "match", match_name(step->match));
    cJSON_AddStringToObject(json, "vocabulary", step->vocabulary);
    if (step->weight > 0) {
        cJSON_AddNumberToObject(json, "weight", step->weight);
    }
    if (step->any_rating) {
        cJSON_AddTrueToObject(json, "any_rating");
    }
    if (step->for_items) {
        cJSON_AddTrueToObject(json, "for_items");
    }
}

cJSON *rules_to_json(const skink_rules *rules) {
    cJSON *json = or_exit(cJSON_CreateObject());
    cJSON_AddNumberToObject(json, "version", RULES_VERSION);
    for (unsigned table = 0; table_name(table); table++) {
        if (rules->base == skink_rules_built_in(table_name(table))) {
            cJSON_AddStringToObject(json, "extends", table_name(table));
        }
    }
    cJSON_AddStringToObject(json, "texture_vote", vote_name(rules->texture_vote));
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    for (size_t i = 0; i < rules->step_count; i++) {
        write_step(json_append_object(steps), &rules->steps[i]);
    }
    cJSON *vocabularies = cJSON_AddObjectToObject(json, "vocabularies");
    for (size_t i = 0; i < rules->vocabulary_count; i++) {
        const skink_vocabulary *vocabulary = &rules->vocabularies[i];
        cJSON *list = cJSON_AddArrayToObject(vocabularies, vocabulary->name);
        for (size_t r = 0; r < vocabulary->rule_count; r++) {
            write_rule(json_append_object(list), &vocabulary->rules[r]);
        }
    }
    cJSON *forms = cJSON_AddArrayToObject(json, "forms");
    for (size_t i = 0; i < rules->form_count; i++) {
        cJSON *form = json_append_object(forms);
        cJSON_AddStringToObject(form, "name", rules->forms[i].name);
        cJSON_AddStringToObject(form, "patterns", rules->forms[i].patterns);
    }
    return json;
}
