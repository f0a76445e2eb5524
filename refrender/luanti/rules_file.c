#include "luanti/rules_file.h"

#include "formats/json.h"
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

typedef bool (*item_reader)(const cJSON *json, void *item, arena *memory, failure *why);

static const cJSON *field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// `keys` has a space on both sides of each. A misspelt key would otherwise be lost in silence.
static bool check_keys(const cJSON *object, const char *keys, failure *why) {
    if (!cJSON_IsObject(object)) {
        return FAIL(why, "expected an object");
    }
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        char *spaced = format_text(" %s ", member->string);
        bool is_known = strstr(keys, spaced) != NULL;
        free(spaced);
        if (!is_known) {
            return FAIL(why, "unknown key '%s'; the keys are%.*s", member->string,
                        (int)strlen(keys) - 1, keys);
        }
    }
    return true;
}

static bool find_name(const cJSON *json, namer name_of, unsigned *value, failure *why) {
    for (*value = 0; name_of(*value); ++*value) {
        if (cJSON_IsString(json) && strcmp(json->valuestring, name_of(*value)) == 0) {
            return true;
        }
    }
    describe_failure(why, EXIT_BAD_INPUT, "expected one of");
    for (unsigned i = 0; name_of(i); i++) {
        failure so_far = *why;
        describe_failure(why, EXIT_BAD_INPUT, "%s %s", so_far.message, name_of(i));
    }
    return cJSON_IsString(json) ? FAIL_WITHIN(why, "'%s' is unknown", json->valuestring) : false;
}

static bool read_name(const cJSON *object, const char *key, namer name_of, unsigned *value,
                      failure *why) {
    return find_name(field(object, key), name_of, value, why) || FAIL_WITHIN(why, "%s", key);
}

static bool read_optional_name(const cJSON *object, const char *key, namer name_of, unsigned *value,
                               failure *why) {
    return !field(object, key) || read_name(object, key, name_of, value, why);
}

static bool read_text(const cJSON *object, const char *key, const char **text, arena *memory,
                      failure *why) {
    const char *found = cJSON_GetStringValue(field(object, key));
    if (!found) {
        return FAIL(why, "%s: expected a string", key);
    }
    *text = arena_adopt(memory, format_text("%s", found));
    return true;
}

static bool read_weight(const cJSON *object, uint32_t *weight, failure *why) {
    const cJSON *json = field(object, "weight");
    if (json && (!cJSON_IsNumber(json) || json->valuedouble != json->valueint ||
                 json->valueint < 1 || json->valueint > SKINK_MAX_RULE_WEIGHT)) {
        return FAIL(why, "weight: expected a whole number from 1 to %d", SKINK_MAX_RULE_WEIGHT);
    }
    *weight = json ? (uint32_t)json->valueint : 0;
    return true;
}

static bool read_flag(const cJSON *object, const char *key, bool *flag, failure *why) {
    const cJSON *json = field(object, key);
    *flag = cJSON_IsTrue(json);
    return !json || cJSON_IsBool(json) || FAIL(why, "%s: expected true or false", key);
}

// Returns the items of a list that may be absent, or NULL on a failure.
static void *read_list(const cJSON *list, size_t item_size, item_reader read_item, size_t *count,
                       arena *memory, failure *why) {
    if (list && !cJSON_IsArray(list)) {
        describe_failure(why, EXIT_BAD_INPUT, "%s: expected a list", list->string);
        return NULL;
    }
    char *items = arena_allocate(memory, cJSON_GetArraySize(list), item_size);
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        if (!read_item(json, items + *count * item_size, memory, why)) {
            add_failure_context(why, "%s[%zu]", list->string, *count);
            return NULL;
        }
        ++*count;
    }
    return items;
}

static bool read_drawtypes(const cJSON *list, uint32_t *drawtypes, failure *why) {
    if (list && !cJSON_IsArray(list)) {
        return FAIL(why, "drawtypes: expected a list");
    }
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, list) {
        unsigned drawtype = 0;
        if (!find_name(json, drawtype_name, &drawtype, why)) {
            return FAIL_WITHIN(why, "drawtypes");
        }
        *drawtypes |= SKINK_DRAW_BIT(drawtype);
    }
    return true;
}

static bool read_rule(const cJSON *json, void *item, arena *memory, failure *why) {
    skink_rule *rule = item;
    return check_keys(json, " class weight patterns drawtypes role ", why) &&
           read_optional_name(json, "role", role_name, &rule->role, why) &&
           (rule->role != SKINK_WORD_MATERIAL ||
            read_name(json, "class", class_name, &rule->material_class, why)) &&
           read_weight(json, &rule->weight, why) &&
           read_text(json, "patterns", &rule->patterns, memory, why) &&
           read_drawtypes(field(json, "drawtypes"), &rule->drawtypes, why);
}

static bool read_step(const cJSON *json, void *item, arena *memory, failure *why) {
    skink_rule_step *step = item;
    return check_keys(json, " signal match vocabulary weight any_rating for_items ", why) &&
           read_name(json, "signal", signal_name, &step->signal, why) &&
           read_optional_name(json, "match", match_name, &step->match, why) &&
           read_text(json, "vocabulary", &step->vocabulary, memory, why) &&
           read_weight(json, &step->weight, why) &&
           read_flag(json, "any_rating", &step->any_rating, why) &&
           read_flag(json, "for_items", &step->for_items, why);
}

static bool read_form(const cJSON *json, void *item, arena *memory, failure *why) {
    skink_block_form *form = item;
    return check_keys(json, " name patterns ", why) &&
           read_text(json, "name", &form->name, memory, why) &&
           read_text(json, "patterns", &form->patterns, memory, why);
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

static bool read_vocabularies(const cJSON *object, skink_rules *rules, arena *memory,
                              failure *why) {
    if (object && !cJSON_IsObject(object)) {
        return FAIL(why, "vocabularies: expected an object of lists of rules");
    }
    skink_vocabulary *next = arena_allocate(memory, cJSON_GetArraySize(object), sizeof *next);
    rules->vocabularies = next;
    const cJSON *list = NULL;
    cJSON_ArrayForEach (list, object) {
        if (!is_read(rules, list->string)) {
            return FAIL(why, "vocabularies: no step reads '%s'", list->string);
        }
        next->name = arena_adopt(memory, format_text("%s", list->string));
        next->rules =
            read_list(list, sizeof(skink_rule), read_rule, &next->rule_count, memory, why);
        if (!next++->rules) {
            return FAIL_WITHIN(why, "vocabularies");
        }
        rules->vocabulary_count++;
    }
    return true;
}

static bool read_rules(const cJSON *json, skink_rules *rules, arena *memory, failure *why) {
    if (cJSON_GetNumberValue(field(json, "version")) != RULES_VERSION) {
        return FAIL(why, "version: expected %d, the version that this program reads",
                    RULES_VERSION);
    }
    unsigned base = 0;
    if (!check_keys(json, " version extends texture_vote steps vocabularies forms ", why) ||
        !read_optional_name(json, "extends", table_name, &base, why) ||
        !read_optional_name(json, "texture_vote", vote_name, &rules->texture_vote, why)) {
        return false;
    }
    rules->base = field(json, "extends") ? skink_rules_built_in(table_name(base)) : NULL;
    rules->steps = read_list(field(json, "steps"), sizeof(skink_rule_step), read_step,
                             &rules->step_count, memory, why);
    if (!rules->steps || !read_vocabularies(field(json, "vocabularies"), rules, memory, why)) {
        return false;
    }
    rules->forms = read_list(field(json, "forms"), sizeof(skink_block_form), read_form,
                             &rules->form_count, memory, why);
    return rules->forms != NULL;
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
    bool ok = (json_check_keys(json, why) && read_rules(json, rules, memory, why) &&
               check_rules(rules, why)) ||
              FAIL_WITHIN(why, "%s", source);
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
