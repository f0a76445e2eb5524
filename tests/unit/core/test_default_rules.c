// How far the default rules trust each signal.
#include "support/nodes.h"
#include "unit/suite.h"

#include <skink/classify.h>
#include <string.h>

#define STEP(sound) .footstep = "default_" #sound "_footstep"
#define IN(group) GROUPS({#group, 1})

// A node that shows evidence of one class.
typedef struct rung {
    char trust; // beside the rung above: '=' for as much, and '<' for less
    const char *material_class;
    skink_node node;
} rung;

static uint32_t points_for(const skink_classifier *classifier, const rung *step) {
    skink_node node = step->node;
    node.name = node.name ? node.name : "m:a";
    skink_verdict verdict;
    skink_classify_node(classifier, &node, &verdict);
    uint32_t points = 0;
    for (const skink_vote *vote = verdict.votes; vote < verdict.votes + verdict.vote_count;
         vote++) {
        const char *voted = skink_class_traits_of(vote->material_class)->name;
        points += strcmp(voted, step->material_class) == 0 ? vote->points : 0;
    }
    return points;
}

static void assert_ladder(uint32_t top_points, const rung *rungs, size_t count) {
    skink_classifier *classifier = NULL;
    ck_assert_int_eq(skink_classifier_create(NULL, NULL, &classifier, NULL), SKINK_OK);
    uint32_t above = top_points;
    for (size_t i = 0; i < count; i++) {
        uint32_t points = points_for(classifier, &rungs[i]);
        ck_assert_msg(rungs[i].trust == '=' ? points == above : points > 0 && points < above,
                      "rung %zu has %u points, after %u", i, points, above);
        above = points;
    }
    skink_classifier_free(classifier);
}

START_TEST(plants_trees_and_flames_outweigh_a_chosen_footstep) {
    const rung rungs[] = {
        {'<', "leaves", {IN(sapling)}},
        {'=', "wood", {"m:wood", IN(tree)}}, // so a sapling holds its own against both
        {'<', "leaves", {IN(crop), DRAWN_AS(FIRELIKE)}},
        {'=', "none", {DRAWN_AS(FIRELIKE)}},
        {'<', "wood", {IN(tree)}},
        {'=', "leaves", {IN(tree), DRAWN_AS(FIRELIKE)}},
        {'=', "none", {IN(fire), DRAWN_AS(PLANTLIKE)}},
        {'<', "metal", {STEP(metal)}},
    };
    assert_ladder(UINT32_MAX, rungs, COUNT_OF(rungs));
}

START_TEST(a_chosen_footstep_has_32_points_and_a_materials_group_as_many_as_its_name) {
    const rung rungs[] = {
        {'=', "metal", {STEP(metal)}}, {'=', "snow", {STEP(snow)}}, {'=', "ice", {STEP(ice)}},
        {'<', "metal", {"m:steel"}},   {'=', "wood", {IN(wood)}},   {'=', "stone", {IN(stone)}},
        {'=', "glass", {IN(glass)}},   {'=', "metal", {IN(metal)}}, {'=', "cloth", {IN(wool)}},
        {'=', "ice", {IN(ice)}},
    };
    assert_ladder(32, rungs, COUNT_OF(rungs));
}

START_TEST(loose_ground_and_shapes_weigh_less_than_a_name_and_more_than_a_description) {
    const rung rungs[] = {
        {'=', "metal", {"m:steel"}},
        {'<', "cloth", {STEP(wool)}},
        {'=', "wood", {IN(choppy), TILES({"wood.png"})}},
        {'<', "leaves", {DRAWN_AS(PLANTLIKE)}},
        {'=', "wood", {STEP(wood), TILES({"crate.png"})}},
        {'<', "leaves", {IN(plant)}},
        {'=', "sand", {IN(sand)}},
        {'=', "soil", {IN(soil)}},
        {'=', "gravel", {IN(gravel)}},
        {'<', "metal", {TILES({"steel.png"})}},
        {'=', "metal", {DRAWN_AS(RAILLIKE)}},
        {'=', "glass", {STEP(glass)}},
        {'=', "soil", {STEP(dirt), IN(crumbly)}},
        {'<', "sand", {STEP(sand)}},
        {'=', "gravel", {STEP(gravel)}},
        {'<', "none", {DRAWN_AS(LIQUID)}},
        {'=', "leaves", {DRAWN_AS(ALLFACES_OPTIONAL)}},
        {'<', "metal", {.description = "Steel"}},
    };
    assert_ladder(30, rungs, COUNT_OF(rungs));
}

START_TEST(a_footstep_that_comes_by_default_has_14_points_at_most_and_digging_fewer) {
    const rung rungs[] = {
        {'=', "wood", {STEP(wood)}},
        {'<', "stone", {STEP(hard)}},
        {'=', "soil", {STEP(dirt)}},
        {'<', "snow", {IN(snowy)}},
        {'=', "cloth", {IN(bed)}},
        {'=', "glass", {DRAWN_AS(GLASSLIKE_FRAMED)}},
        {'<', "soil", {IN(crumbly)}},
        {'<', "leaves", {STEP(grass)}},
        {'<', "glass", {DRAWN_AS(GLASSLIKE)}},
        {'<', "leaves", {DRAWN_AS(ALLFACES)}},
        {'<', "metal", {"steel:a"}},
        {'<', "wood", {IN(choppy)}},
        {'=', "stone", {IN(cracky)}},
        {'=', "wood", {DRAWN_AS(FENCELIKE)}},
        {'<', "cloth", {IN(shearsy_wool)}},
        {'=', "leaves", {IN(snappy), DRAWN_AS(SIGNLIKE)}},
        {'=', "leaves", {IN(hoey)}},
    };
    assert_ladder(14, rungs, COUNT_OF(rungs));
}

// A host's own step may borrow their vocabularies, and then votes with its own weight.
START_TEST(the_rules_that_decide_at_once_have_the_least_weight) {
    const skink_rule_step steps[] = {{SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, "invisible", 7},
                                     {SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, "liquids", 7}};
    const skink_rules rules = {skink_rules_built_in("default"), steps, COUNT_OF(steps)};
    skink_classifier *classifier = NULL;
    ck_assert_int_eq(skink_classifier_create(NULL, &rules, &classifier, NULL), SKINK_OK);
    skink_verdict verdict;
    skink_classify_node(classifier, &(skink_node){"m:airlike_source", DRAWN_AS(LIQUID)}, &verdict);
    ck_assert(verdict.votes[0].points == 7 && verdict.votes[1].points == 7);
    skink_classifier_free(classifier);
}

TEST_SUITE(plants_trees_and_flames_outweigh_a_chosen_footstep,
           a_chosen_footstep_has_32_points_and_a_materials_group_as_many_as_its_name,
           loose_ground_and_shapes_weigh_less_than_a_name_and_more_than_a_description,
           a_footstep_that_comes_by_default_has_14_points_at_most_and_digging_fewer,
           the_rules_that_decide_at_once_have_the_least_weight)
