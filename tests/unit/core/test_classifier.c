#include "support/nodes.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/classify.h>
#include <string.h>

#define STEP(sound) .footstep = "default_" #sound "_footstep"

typedef struct example {
    const char *material_class;
    const char *signal; // NULL for any
    skink_node node;
} example;

static void assert_examples(const skink_rules *rules, const example *examples, size_t count) {
    skink_classifier *classifier = NULL;
    ck_assert_int_eq(skink_classifier_create(NULL, rules, &classifier, NULL), SKINK_OK);
    for (const example *next = examples; next < examples + count; next++) {
        skink_verdict verdict;
        skink_classify_node(classifier, &next->node, &verdict);
        const char *found = skink_class_traits_of(verdict.material_class)->name;
        const char *signal = skink_signal_name(verdict.signal);
        ck_assert_msg(strcmp(found, next->material_class) == 0 &&
                          (!next->signal || strcmp(signal, next->signal) == 0),
                      "%s is %s by its %s", next->node.name, found, signal);
    }
    skink_classifier_free(classifier);
}

START_TEST(goannas_first_match_wins) {
    const example examples[] = {
        {"none", "none", {"air", STEP(hard)}},
        {"none", "none", {NULL, STEP(hard)}},
        {"ice", "name", {"m:thin_ice", STEP(hard)}},
        {"stone", "footstep", {"ice:lattice", STEP(hard), GROUPS({"choppy", 1})}},
        {"snow", "footstep", {"m:a", .footstep = "wood_in_snow"}},
        {"stone", "group", {"m:a", GROUPS({"wool", 1}, {"cracky", 0}), DRAWN_AS(PLANTLIKE)}},
        {"leaves", "drawtype", {"m:glass", DRAWN_AS(FIRELIKE)}},
        {"sand", "name", {"m:sandstone"}},
        {"metal", "name", {"m:iron_ore"}},
        {"ice", "name", {"m:lattice"}},
        {"none", "none", {"stone:STONE", TILES({"stone.png"})}},
    };
    assert_examples(skink_rules_built_in("goanna"), examples, COUNT_OF(examples));
}

START_TEST(words_overrule_a_weak_signal_and_not_a_strong_one) {
    const example examples[] = {
        {"stone", "footstep", {"m:stone", STEP(hard), GROUPS({"cracky", 3})}},
        {"metal", "footstep", {"m:chair", STEP(metal)}},
        {"cloth", "name", {"m:red_wool", STEP(wood), GROUPS({"choppy", 2})}},
        {"cloth", "tiles", {"m:red", STEP(wood), GROUPS({"choppy", 2}), TILES({"wool_red.png"})}},
        {"metal", NULL, {"m:steel_bottle", STEP(grass), DRAWN_AS(PLANTLIKE), TILES({"steel.png"})}},
        {"soil", NULL, {"m:dirt_with_grass", STEP(grass)}},
        {"soil", NULL, {"m:meadow_grass", STEP(grass)}},
        {"leaves", NULL, {"m:meadow_grass", STEP(grass), DRAWN_AS(PLANTLIKE)}},
        {"none", "drawtype", {"m:blaze", DRAWN_AS(FIRELIKE)}},
        {"leaves", NULL, {"m:fire_flower", DRAWN_AS(FIRELIKE), GROUPS({"flora", 1})}},
        {"none", "drawtype", {"m:stone", DRAWN_AS(AIRLIKE)}},
        {"none", "liquid", {"m:mud", DRAWN_AS(LIQUID), .liquid_type = SKINK_LIQUID_SOURCE}},
        {"ice", "name", {"m:thin_ice", DRAWN_AS(LIQUID)}},
        {"ice", "name", {"m:blue_ice", STEP(hard), GROUPS({"cracky", 3})}},
        {"none", "none", {"m:a", GROUPS({"wool", 0})}},
        {"leaves",
         NULL,
         {"m:a", DRAWN_AS(PLANTLIKE_ROOTED), STEP(sand), TILES({"sand.png"}),
          SPECIAL_TILES({"kelp.png"})}},
    };
    assert_examples(NULL, examples, COUNT_OF(examples));
}

START_TEST(names_are_read_as_phrases) {
    const example examples[] = {
        {"stone", "name", {"m:sandstone"}},
        {"stone", "name", {"m:iron_ore"}},
        {"stone", "name", {"m:ore_iron"}},
        {"none", "none", {"m:lattice"}},
        {"none", "none", {"m:core"}},
        {"wood", "name", {"m:iron_wood"}},
        {"glass", "name", {"m:glass_door"}},
        {"stone", "name", {"m:stone_with_tin"}},
        {"metal", "name", {"m:with_tin"}},
        {"soil", "name", {"m:clay"}},
        {"stone", "name", {"m:baked_clay_red"}},
        {"stone", "name", {"m:bakedclay"}},
        {"stone", "name", {"m:ironore"}},
        {"wood", "name", {"m:mallornwood"}},
        {"metal", "name", {"m:steelthing"}},
        {"leaves", "name", {"m:Bushes2"}},
        {"wood", "name", {"m:an_extraordinarilylongwordthatgoesonandonandon_planks"}},
        {"wood", "description", {"m:a", "\033(T@steel)Oak Planks\033E\nDrops stone"}},
        {"none", "none", {"m:a", "\033(T@steel"}},
        {"cloth", "mod", {"wool:red"}},
    };
    assert_examples(NULL, examples, COUNT_OF(examples));
}

START_TEST(items_are_classed_by_name_alone) {
    skink_classifier *goanna = NULL;
    skink_classifier *standard = NULL;
    skink_classifier_create(NULL, skink_rules_built_in("goanna"), &goanna, NULL);
    skink_classifier_create(NULL, NULL, &standard, NULL);
    ck_assert_int_eq(skink_classify_item(goanna, "m:snow_ice"), SKINK_CLASS_SNOW);
    ck_assert_int_eq(skink_classify_item(standard, "tool_steelpick.png"), SKINK_CLASS_METAL);
    ck_assert_int_eq(skink_classify_item(standard, "wool:thing"), SKINK_CLASS_NONE);
    skink_classifier_free(goanna);
    skink_classifier_free(standard);
}

START_TEST(a_table_extends_its_base) {
    const skink_rule words[] = {{SKINK_CLASS_METAL, 6, "galvorn clay"}};
    const skink_rule nodes[] = {{SKINK_CLASS_SNOW, 0, "m:stone"}};
    const skink_vocabulary vocabularies[] = {{"words", words, 1}, {"nodes", nodes, 1}};
    const skink_rule_step step = {SKINK_SIGNAL_FULL_NAME, SKINK_MATCH_EXACT, "nodes"};
    const skink_rules rules = {skink_rules_built_in("default"), &step, 1, vocabularies, 2};
    const example examples[] = {
        {"metal", "name", {"m:galvorn_block"}},
        {"metal", "name", {"m:clay"}},
        {"snow", "full_name", {"m:stone"}},
        {"stone", "name", {"n:stone"}},
    };
    assert_examples(&rules, examples, COUNT_OF(examples));
}

START_TEST(the_verdict_lists_every_vote) {
    skink_classifier *classifier = NULL;
    skink_classifier_create(NULL, NULL, &classifier, NULL);
    skink_verdict verdict;
    skink_classify_node(classifier, &(skink_node){"m:rugs", STEP(wood)}, &verdict);
    ck_assert_uint_eq(verdict.vote_count, 2);
    ck_assert_int_eq(verdict.votes[0].material_class, SKINK_CLASS_WOOD);
    ck_assert_uint_gt(verdict.votes[1].points, verdict.votes[0].points);
    ck_assert_uint_eq(verdict.votes[1].pattern_length, 3);
    ck_assert_mem_eq(verdict.votes[1].pattern, "rug", 3);
    skink_classifier_free(classifier);
}

static void assert_refused(const skink_rules *rules, const char *cause) {
    skink_classifier *classifier = NULL;
    skink_error error;
    ck_assert_int_ne(skink_classifier_create(NULL, rules, &classifier, &error), SKINK_OK);
    ck_assert_ptr_null(classifier);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
}

START_TEST(malformed_rules_are_refused) {
    skink_rule_step step = {SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, "mine"};
    skink_rules rules = {.steps = &step, .step_count = 1};
    assert_refused(&rules, "no vocabulary is named 'mine'");
    rules.vocabularies = &(skink_vocabulary){"mine", &(skink_rule){SKINK_CLASS_COUNT}, 1};
    rules.vocabulary_count = 1;
    assert_refused(&rules, "vocabulary 'mine', rule 1");
    step.signal = SKINK_SIGNAL_NONE;
    assert_refused(&rules, "step 1");
    rules.base = &rules;
    assert_refused(&rules, "limit of 16 tables");
}

static void create_classifier(const skink_host *host) {
    skink_classifier *classifier = NULL;
    SWEPT_INTO(&classifier, skink_classifier_create, host, NULL);
    if (sweep_goes_on()) {
        skink_class found = skink_classify_item(classifier, "m:steel_ingot");
        SWEEP_RECORD(found);
    }
    skink_classifier_free(classifier);
}

START_TEST(a_classifier_uses_the_host_allocator) {
    sweep_allocations(create_classifier);
}

TEST_SUITE(goannas_first_match_wins, words_overrule_a_weak_signal_and_not_a_strong_one,
           names_are_read_as_phrases, items_are_classed_by_name_alone, a_table_extends_its_base,
           the_verdict_lists_every_vote, malformed_rules_are_refused,
           a_classifier_uses_the_host_allocator)
