#include "material/classifier.h"

#include "base/error.h"
#include "base/memory.h"
#include "material/phrase.h"

enum {
    MAX_TABLES = 16 // in a chain of bases, which might otherwise be a loop
};

typedef struct step {
    skink_rule_step rule;
    const skink_lexicon *lexicon;
} step;

struct skink_classifier {
    skink_host host;
    const skink_rules *rules;
    skink_texture_vote texture_vote;
    step steps[SKINK_MAX_RULE_STEPS];
    size_t step_count;
    skink_lexicon lexicons[SKINK_MAX_RULE_STEPS];
    size_t lexicon_count;
};

// One step's look at one node.
typedef struct inquiry {
    const skink_classifier *classifier;
    const step *step;
    const skink_node *node;
    skink_match_memo *memo;
} inquiry;

static skink_status add_step(const skink_host *host, skink_classifier *classifier,
                             const skink_rule_step *rule, skink_error *error) {
    if (classifier->step_count == SKINK_MAX_RULE_STEPS) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "the rules are past the limit of %d steps",
                          SKINK_MAX_RULE_STEPS);
    }
    if (rule->signal == SKINK_SIGNAL_NONE || (unsigned)rule->signal >= SKINK_SIGNAL_COUNT ||
        (unsigned)rule->match >= SKINK_MATCH_COUNT || rule->weight > SKINK_MAX_RULE_WEIGHT ||
        !rule->vocabulary) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT,
                          "step %zu: its signal, match, vocabulary or weight is out of range",
                          classifier->step_count + 1);
    }
    step *added = &classifier->steps[classifier->step_count++];
    added->rule = *rule;
    for (const step *earlier = classifier->steps; earlier < added; earlier++) {
        if (strcmp(earlier->rule.vocabulary, rule->vocabulary) == 0) {
            added->lexicon = earlier->lexicon;
            return SKINK_OK;
        }
    }
    skink_lexicon *lexicon = &classifier->lexicons[classifier->lexicon_count++];
    added->lexicon = lexicon;
    return skink_lexicon_build(host, classifier->rules, rule->vocabulary, lexicon, error);
}

// A pattern that can never match would otherwise be lost in silence.
static skink_status check_patterns(const step *checked, skink_error *error) {
    const skink_lexicon *lexicon = checked->lexicon;
    for (uint32_t i = 0; checked->rule.match == SKINK_MATCH_PHRASE && i < lexicon->sense_count;
         i++) {
        skink_text pattern = lexicon->senses[i].pattern;
        if (!skink_is_phrase_pattern(pattern)) {
            return SKINK_FAIL(error, SKINK_ERROR_INPUT,
                              "vocabulary '%s': '%.*s' is not one word of the letters a to z, or "
                              "two joined by '_'",
                              checked->rule.vocabulary, (int)pattern.length, pattern.start);
        }
    }
    return SKINK_OK;
}

static skink_status add_tables(const skink_host *host, skink_classifier *classifier,
                               skink_error *error) {
    size_t table_count = 0;
    for (const skink_rules *table = classifier->rules; table; table = table->base) {
        if (++table_count > MAX_TABLES) {
            return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                              "the rules and their bases are past the limit of %d tables",
                              MAX_TABLES);
        }
        if (classifier->texture_vote == SKINK_VOTE_AS_BASE) {
            classifier->texture_vote = table->texture_vote;
        }
    }
    skink_status status = SKINK_OK;
    for (const skink_rules *table = classifier->rules; table; table = table->base) {
        for (size_t i = 0; i < table->step_count && status == SKINK_OK; i++) {
            status = add_step(host, classifier, &table->steps[i], error);
        }
    }
    for (size_t i = 0; i < classifier->step_count && status == SKINK_OK; i++) {
        status = check_patterns(&classifier->steps[i], error);
    }
    return status;
}

skink_status skink_classifier_create(const skink_host *host, const skink_rules *rules,
                                     skink_classifier **classifier, skink_error *error) {
    *classifier = skink_allocate_zeroed(host, 1, sizeof **classifier, error);
    if (!*classifier) {
        return SKINK_ERROR_MEMORY;
    }
    (*classifier)->host = host_copy(host);
    (*classifier)->rules = rules ? rules : skink_rules_built_in("default");
    skink_status status = add_tables(host, *classifier, error);
    if (status != SKINK_OK) {
        skink_classifier_free(*classifier);
        *classifier = NULL;
    }
    return status;
}

void skink_classifier_free(skink_classifier *classifier) {
    if (!classifier) {
        return;
    }
    const skink_host host = classifier->host;
    for (size_t i = 0; i < classifier->lexicon_count; i++) {
        skink_lexicon_free(&host, &classifier->lexicons[i]);
    }
    skink_release(&host, classifier);
}

skink_texture_vote skink_texture_vote_of(const skink_classifier *classifier) {
    return classifier->texture_vote == SKINK_VOTE_FLAT ? SKINK_VOTE_FLAT : SKINK_VOTE_OWNERS;
}

const skink_rules *skink_rules_of(const skink_classifier *classifier) {
    return classifier->rules;
}

static skink_drawtype drawtype_of(const skink_node *node) {
    return (unsigned)node->drawtype < SKINK_DRAW_COUNT ? node->drawtype : SKINK_DRAW_NORMAL;
}

static const skink_sense *match(const inquiry *asked, skink_text text) {
    return skink_lexicon_match(asked->step->lexicon, asked->step->rule.match, text,
                               drawtype_of(asked->node));
}

// For a text that other nodes are likely to have too.
static const skink_sense *match_shared(const inquiry *asked, skink_text text) {
    if (!asked->memo || asked->step->rule.match == SKINK_MATCH_EXACT) {
        return match(asked, text);
    }
    uint32_t step_number = (uint32_t)(asked->step - asked->classifier->steps);
    uint32_t question = 1 + step_number * SKINK_DRAW_COUNT + drawtype_of(asked->node);
    struct skink_memo_entry *entry =
        &asked->memo->entries[(skink_text_hash(text) + question) % SKINK_MEMO_ENTRIES];
    if (entry->question != question || !skink_text_equals(entry->text, text)) {
        *entry = (struct skink_memo_entry){text, match(asked, text), question};
    }
    return entry->sense;
}

static const skink_sense *match_groups(const inquiry *asked) {
    const skink_sense *best = NULL;
    for (size_t i = 0; i < asked->node->group_count; i++) {
        const skink_group *group = &asked->node->groups[i];
        bool may_match = asked->step->rule.match != SKINK_MATCH_EXACT ||
                         skink_text_set_may_hold(&asked->step->lexicon->patterns, group->name);
        if (may_match && (group->rating != 0 || asked->step->rule.any_rating)) {
            best = skink_stronger_sense(best, match(asked, skink_text_of(group->name)));
        }
    }
    return best;
}

// The class that most of the node's surface shows, with a weight in proportion to its share.
static const skink_sense *match_tiles(const inquiry *asked, uint32_t *points) {
    const skink_node *node = asked->node;
    bool is_rooted = node->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED;
    const skink_tile_list *tiles = &node->tiles[is_rooted ? SKINK_TILES_SPECIAL : SKINK_TILES_BASE];
    size_t count = tiles->count < SKINK_FACE_COUNT ? tiles->count : SKINK_FACE_COUNT;
    // A mesh has as many materials as tiles, where a box repeats its last tile.
    size_t slots = is_rooted || node->drawtype == SKINK_DRAW_MESH ? count : SKINK_FACE_COUNT;
    uint32_t weights[SKINK_CLASS_COUNT] = {0};
    const skink_sense *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const skink_sense *sense = match_shared(asked, skink_tile_base(tiles->items[i].name));
        if (!sense) {
            continue;
        }
        weights[sense->material_class] += sense->weight * (uint32_t)(i + 1 < count ? 1 : slots - i);
        if (!best || weights[sense->material_class] > weights[best->material_class]) {
            best = sense;
        }
        *points = asked->step->rule.weight * weights[best->material_class] / (uint32_t)slots;
    }
    return best;
}

static const skink_sense *match_signal(const inquiry *asked) {
    const skink_node *node = asked->node;
    switch (asked->step->rule.signal) {
    case SKINK_SIGNAL_FOOTSTEP:
        return match_shared(asked, skink_text_of(node->footstep));
    case SKINK_SIGNAL_GROUP:
        return match_groups(asked);
    case SKINK_SIGNAL_DRAWTYPE:
        return match(asked, skink_text_of(skink_drawtype_name(node->drawtype)));
    case SKINK_SIGNAL_NAME:
        return match(asked, skink_local_name(node->name));
    case SKINK_SIGNAL_DESCRIPTION:
        return match(asked, skink_text_of(node->description));
    case SKINK_SIGNAL_MOD: {
        size_t length = strcspn(node->name, ":");
        return node->name[length] ? match_shared(asked, (skink_text){node->name, length}) : NULL;
    }
    case SKINK_SIGNAL_LIQUID: {
        const char *type = node->liquid_type == SKINK_LIQUID_SOURCE ? "source" : "flowing";
        return node->liquid_type == SKINK_LIQUID_NONE ? NULL : match(asked, skink_text_of(type));
    }
    default:
        return match(asked, skink_text_of(node->name));
    }
}

// Adds the step's vote, if it has one. Returns whether it decides the class.
static bool ask(const inquiry *asked, skink_verdict *verdict) {
    const skink_rule_step *rule = &asked->step->rule;
    uint32_t points = 0;
    const skink_sense *sense = NULL;
    if (rule->signal == SKINK_SIGNAL_TILES) {
        sense = match_tiles(asked, &points);
    } else if ((sense = match_signal(asked))) {
        points = rule->weight * sense->weight;
    }
    if (!sense || (points == 0 && rule->weight > 0)) {
        return false;
    }
    verdict->votes[verdict->vote_count++] =
        (skink_vote){rule->signal, sense->material_class, points, (uint32_t)sense->pattern.length,
                     sense->pattern.start};
    verdict->material_class = sense->material_class;
    verdict->signal = rule->signal;
    return rule->weight == 0;
}

// A tie goes to the class that was voted for first.
static void count_votes(skink_verdict *verdict) {
    const skink_vote *end = verdict->votes + verdict->vote_count;
    uint32_t totals[SKINK_CLASS_COUNT] = {0};
    for (const skink_vote *vote = verdict->votes; vote < end; vote++) {
        totals[vote->material_class] += vote->points;
    }
    uint32_t most = 0;
    uint32_t runner_up = 0;
    for (const skink_vote *vote = verdict->votes; vote < end; vote++) {
        uint32_t total = totals[vote->material_class];
        if (total > most) {
            runner_up = most;
            most = total;
            verdict->material_class = vote->material_class;
        } else if (vote->material_class != verdict->material_class && total > runner_up) {
            runner_up = total;
        }
    }
    uint32_t heaviest = 0;
    for (const skink_vote *vote = verdict->votes; vote < end && heaviest <= runner_up; vote++) {
        if (vote->material_class == verdict->material_class && vote->points > heaviest) {
            heaviest = vote->points;
            verdict->signal = vote->signal;
        }
    }
}

static bool is_placeholder(const char *name) {
    return !name || !*name || strcmp(name, "air") == 0 || strcmp(name, "ignore") == 0 ||
           strcmp(name, "unknown") == 0;
}

static void judge(inquiry asked, bool is_item, skink_verdict *verdict) {
    verdict->material_class = SKINK_CLASS_NONE;
    verdict->signal = SKINK_SIGNAL_NONE;
    verdict->vote_count = 0;
    if (is_placeholder(asked.node->name)) {
        return;
    }
    for (size_t i = 0; i < asked.classifier->step_count; i++) {
        asked.step = &asked.classifier->steps[i];
        if ((!is_item || asked.step->rule.for_items) && ask(&asked, verdict)) {
            return;
        }
    }
    count_votes(verdict);
}

void skink_judge_node(const skink_classifier *classifier, const skink_node *node,
                      skink_match_memo *memo, skink_verdict *verdict) {
    judge((inquiry){.classifier = classifier, .node = node, .memo = memo}, false, verdict);
}

bool skink_judge_tile(const skink_classifier *classifier, const skink_node *node, skink_text base,
                      skink_match_memo *memo, skink_class *material_class) {
    for (size_t i = 0; i < classifier->step_count; i++) {
        const step *next = &classifier->steps[i];
        const skink_sense *sense =
            next->rule.signal == SKINK_SIGNAL_TILES
                ? match_shared(&(inquiry){classifier, next, node, memo}, base)
                : NULL;
        if (sense) {
            *material_class = sense->material_class;
            return true;
        }
    }
    return false;
}

void skink_classify_node(const skink_classifier *classifier, const skink_node *node,
                         skink_verdict *verdict) {
    skink_judge_node(classifier, node, NULL, verdict);
}

skink_class skink_classify_item(const skink_classifier *classifier, const char *name) {
    skink_node item = {.name = name};
    skink_verdict verdict;
    judge((inquiry){.classifier = classifier, .node = &item}, true, &verdict);
    return verdict.material_class;
}
