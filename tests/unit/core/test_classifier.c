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
        {"stone", "description", {"m:a", "Stone\033"}},
        {"cloth", "mod", {"wool:red"}},
        {"none", "none", {"ignore", STEP(hard)}},
        {"none", "none", {"unknown", STEP(hard)}},
        {"none", "none", {"", STEP(hard)}},
    };
    assert_examples(NULL, examples, COUNT_OF(examples));
}

START_TEST(a_word_is_not_found_in_one_that_only_looks_like_its_plural_or_compound) {
    const example examples[] = {
        {"none", "none", {"m:tint"}},
        {"none", "none", {"m:tines"}},
        {"wood", "name", {"m:torches"}},
        {"leaves", "name", {"m:roses"}},
        {"none", "none", {"m:mudin"}},      // "in" is too short for a half
        {"none", "none", {"m:woodpecker"}}, // and "wood" to modify a word that is unknown
        {"stone", "name", {"m:marblething"}},
        {"leaves", "name", {"m:baked_hay_rick"}}, // nothing is left of a pair that came to nothing
    };
    assert_examples(NULL, examples, COUNT_OF(examples));
}

#define LONGEST_WORD "dichlorodiphenyltrichloroethane"

START_TEST(a_phrases_words_have_from_1_to_31_letters) {
    const skink_rule words[] = {{SKINK_CLASS_SAND, 1, "a_b " LONGEST_WORD},
                                {SKINK_CLASS_SNOW, 1, "z"}};
    const skink_vocabulary mine = {"mine", words, COUNT_OF(words)};
    const skink_rule_step step = {SKINK_SIGNAL_NAME, SKINK_MATCH_PHRASE, "mine"};
    const example examples[] = {{"sand", "name", {"m:a_b"}},
                                {"sand", "name", {"m:" LONGEST_WORD}},
                                {"snow", "name", {"m:" LONGEST_WORD "z"}}};
    assert_examples(&(skink_rules){NULL, &step, 1, &mine, 1}, examples, COUNT_OF(examples));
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
    assert_refused(&rules, "vocabulary 'mine', rule 1:");
    const skink_rule bad_rules[] = {{.role = SKINK_WORD_COUNT}, {.weight = 1001}};
    for (size_t i = 0; i < COUNT_OF(bad_rules); i++) {
        rules.vocabularies = &(skink_vocabulary){"mine", &bad_rules[i], 1};
        assert_refused(&rules, "vocabulary 'mine', rule 1:");
    }
    rules.vocabulary_count = 0;
    const skink_rule_step bad_steps[] = {
        {SKINK_SIGNAL_NONE, SKINK_MATCH_WORD, "mine"},
        {SKINK_SIGNAL_COUNT, SKINK_MATCH_WORD, "mine"},
        {SKINK_SIGNAL_NAME, SKINK_MATCH_COUNT, "mine"},
        {SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, NULL},
        {SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, "mine", .weight = 1001},
    };
    for (size_t i = 0; i < COUNT_OF(bad_steps); i++) {
        step = bad_steps[i];
        assert_refused(&rules, "step 1:");
    }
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

START_TEST(a_phrase_pattern_that_could_never_match_is_refused) {
    static const char *const patterns[] = {"Oak", "oak2", "_oak", "oak_", "_", "a_b_c"};
    const skink_rule_step step = {SKINK_SIGNAL_NAME, SKINK_MATCH_PHRASE, "mine"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const skink_vocabulary mine = {"mine", &(skink_rule){.patterns = patterns[i]}, 1};
        assert_refused(&(skink_rules){NULL, &step, 1, &mine, 1}, "is not one word");
    }
}

START_TEST(the_limit_of_steps_counts_the_bases_too) {
    skink_rule_step steps[SKINK_MAX_RULE_STEPS];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        steps[i] = (skink_rule_step){SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, "mine", 1};
    }
    const skink_vocabulary vocabularies[] = {
        {NULL}, {"mine", &(skink_rule){SKINK_CLASS_ICE, .patterns = "a"}, 1}};
    const skink_rules full = {NULL, steps, COUNT_OF(steps), vocabularies, 2};
    assert_examples(&full, &(example){"ice", "name", {"m:a"}}, 1);
    assert_refused(&(skink_rules){&full, steps, 1}, "limit of 64 steps");
}

START_TEST(a_chain_may_have_16_tables) {
    skink_rules chain[16] = {{skink_rules_built_in("default")}};
    for (size_t i = 1; i < COUNT_OF(chain); i++) {
        chain[i].base = &chain[i - 1];
    }
    assert_examples(&chain[14], &(example){"stone", "name", {"m:stone"}}, 1);
    assert_refused(&chain[15], "limit of 16 tables");
}

START_TEST(the_heaviest_rule_wins_and_then_the_first_listed) {
    const skink_rule words[] = {{SKINK_CLASS_SAND, 1, "aa"},
                                {SKINK_CLASS_SNOW, 1, "bb"},
                                {SKINK_CLASS_METAL, 2, "cc"},
                                {SKINK_CLASS_WOOD, 3, "dd", .role = SKINK_WORD_FILLER}};
    const skink_vocabulary mine = {"mine", words, COUNT_OF(words)};
    const example examples[] = {
        {"sand", "name", {"m:aa_bb"}},
        {"sand", "name", {"m:bb_aa"}},
        {"metal", "name", {"m:aa_cc"}},
        {"metal", "name", {"m:cc_aa"}},
        {"snow", "name", {"m:bb_dd"}},
        {"none", "none", {"m:dd"}},
        {"metal", "group", {"m:x", GROUPS({"x_aa", 1}, {"x_cc", 1}, {"x", 1})}},
    };
    for (skink_match match = SKINK_MATCH_SUBSTRING; match <= SKINK_MATCH_WORD; match++) {
        const skink_rule_step steps[] = {{SKINK_SIGNAL_NAME, match, "mine"},
                                         {SKINK_SIGNAL_GROUP, match, "mine"}};
        assert_examples(&(skink_rules){NULL, steps, 2, &mine, 1}, examples, COUNT_OF(examples));
    }
}

// One side in six, at a weight of 1, rounds down to no points.
START_TEST(a_vote_of_no_points_decides_nothing) {
    const skink_vocabulary mine = {"mine", &(skink_rule){SKINK_CLASS_ICE, 1, "a.png"}, 1};
    const skink_rule_step step = {SKINK_SIGNAL_TILES, SKINK_MATCH_EXACT, "mine", 1};
    const example examples[] = {{"none", "none", {"m:x", TILES({"a.png"}, {"b.png"})}},
                                {"ice", "tiles", {"m:x", TILES({"a.png"})}}};
    assert_examples(&(skink_rules){NULL, &step, 1, &mine, 1}, examples, COUNT_OF(examples));
    ck_assert_ptr_null(skink_rules_built_in("mine"));
    ck_assert_ptr_null(skink_signal_name(SKINK_SIGNAL_COUNT));
}

START_TEST(goannas_rules_weigh_every_word_alike) {
    const skink_rules *rules = skink_rules_built_in("goanna");
    ck_assert_uint_gt(rules->vocabulary_count, 0);
    for (size_t i = 0; i < rules->vocabulary_count; i++) {
        for (size_t rule = 0; rule < rules->vocabularies[i].rule_count; rule++) {
            ck_assert_uint_eq(rules->vocabularies[i].rules[rule].weight, 1);
        }
    }
}

// Each letter names a class. Its weight is left out for a small one, and is 3 for a capital.
static const skink_rule letters[] = {{SKINK_CLASS_WOOD, 0, "w source"},
                                     {SKINK_CLASS_SAND, 0, "s flowing"},
                                     {SKINK_CLASS_NONE, 0, "x"},
                                     {SKINK_CLASS_WOOD, 3, "W"},
                                     {SKINK_CLASS_SAND, 3, "S"}};
static const skink_vocabulary by_letter = {"letters", letters, COUNT_OF(letters)};

START_TEST(a_liquid_is_a_source_or_flowing_and_a_substring_may_be_one_letter) {
    const skink_rule_step steps[] = {{SKINK_SIGNAL_LIQUID, SKINK_MATCH_EXACT, "letters"},
                                     {SKINK_SIGNAL_NAME, SKINK_MATCH_SUBSTRING, "letters"}};
    const example examples[] = {{"wood", "liquid", {"m:a", .liquid_type = SKINK_LIQUID_SOURCE}},
                                {"sand", "liquid", {"m:a", .liquid_type = SKINK_LIQUID_FLOWING}},
                                {"sand", "name", {"m:ash"}},
                                {"none", "none", {"m:a"}}};
    assert_examples(&(skink_rules){NULL, steps, 2, &by_letter, 1}, examples, COUNT_OF(examples));
}

START_TEST(a_tie_goes_to_the_first_vote_and_credit_to_the_first_that_would_win_unaided) {
    const skink_rule_step steps[] = {{SKINK_SIGNAL_MOD, SKINK_MATCH_EXACT, "letters", 1},
                                     {SKINK_SIGNAL_NAME, SKINK_MATCH_EXACT, "letters", 1},
                                     {SKINK_SIGNAL_DESCRIPTION, SKINK_MATCH_EXACT, "letters", 1},
                                     {SKINK_SIGNAL_FOOTSTEP, SKINK_MATCH_EXACT, "letters", 2}};
    const example examples[] = {
        {"wood", "mod", {"w:s"}},
        {"wood", "mod", {"w:x"}},
        {"none", "mod", {"x:w"}},
        {"wood", "mod", {"w:W"}},
        {"wood", "name", {"w:W", "s"}},
        {"wood", "name", {"w:W", .footstep = "s"}},
        {"wood", "name", {"s:W", .footstep = "W"}},
        // None would, so it goes to the heaviest, or the first of those.
        {"wood", "footstep", {"w:w", "S", "w"}},
        {"wood", "mod", {"w:w", "s"}},
    };
    assert_examples(&(skink_rules){NULL, steps, 4, &by_letter, 1}, examples, COUNT_OF(examples));
}

START_TEST(tiles_vote_by_their_share_of_the_sides_or_of_a_models_materials) {
    const skink_rule_step step = {SKINK_SIGNAL_TILES, SKINK_MATCH_EXACT, "letters", 60};
    const skink_rules rules = {NULL, &step, 1, &by_letter, 1};
    const struct {
        skink_class material_class;
        uint32_t points;
        skink_node node;
    } examples[] = {
        {SKINK_CLASS_WOOD, 10, {"m:a", TILES({"w"}, {"a"})}},
        {SKINK_CLASS_NONE, 10, {"m:a", TILES({"x"}, {"a"})}},
        {SKINK_CLASS_SAND, 50, {"m:a", TILES({"w"}, {"s"})}},
        {SKINK_CLASS_WOOD, 30, {"m:a", TILES({"w"}, {"w"}, {"w"}, {"s"})}},
        {SKINK_CLASS_WOOD, 30, {"m:a", DRAWN_AS(MESH), TILES({"a"}, {"w"})}},
        {SKINK_CLASS_WOOD, 30, {"m:a", DRAWN_AS(PLANTLIKE_ROOTED), SPECIAL_TILES({"w"}, {"s"})}},
    };
    skink_classifier *classifier = NULL;
    ck_assert_int_eq(skink_classifier_create(NULL, &rules, &classifier, NULL), SKINK_OK);
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        skink_verdict verdict;
        skink_classify_node(classifier, &examples[i].node, &verdict);
        ck_assert_uint_eq(verdict.vote_count, 1);
        ck_assert_int_eq(verdict.material_class, examples[i].material_class);
        ck_assert_uint_eq(verdict.votes[0].points, examples[i].points);
    }
    skink_classifier_free(classifier);
}

TEST_SUITE(goannas_first_match_wins, words_overrule_a_weak_signal_and_not_a_strong_one,
           names_are_read_as_phrases,
           a_word_is_not_found_in_one_that_only_looks_like_its_plural_or_compound,
           a_phrases_words_have_from_1_to_31_letters, items_are_classed_by_name_alone,
           a_table_extends_its_base, the_verdict_lists_every_vote, malformed_rules_are_refused,
           a_classifier_uses_the_host_allocator, a_phrase_pattern_that_could_never_match_is_refused,
           the_limit_of_steps_counts_the_bases_too, a_chain_may_have_16_tables,
           the_heaviest_rule_wins_and_then_the_first_listed, a_vote_of_no_points_decides_nothing,
           goannas_rules_weigh_every_word_alike,
           a_liquid_is_a_source_or_flowing_and_a_substring_may_be_one_letter,
           a_tie_goes_to_the_first_vote_and_credit_to_the_first_that_would_win_unaided,
           tiles_vote_by_their_share_of_the_sides_or_of_a_models_materials)
