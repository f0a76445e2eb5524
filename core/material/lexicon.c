#include "material/lexicon.h"

#include "base/error.h"
#include "base/memory.h"
#include "material/phrase.h"

typedef struct builder {
    const skink_host *host;
    skink_lexicon *lexicon;
    size_t headword_capacity;
    size_t sense_capacity;
    skink_error *error;
} builder;

// NULL if memory ran out.
static skink_headword *add_headword(builder *build, skink_text pattern) {
    skink_lexicon *lexicon = build->lexicon;
    uint32_t known = lexicon->patterns.count;
    skink_headword *headwords =
        skink_reserve(build->host, lexicon->headwords, &build->headword_capacity, known + 1,
                      sizeof *headwords, build->error);
    if (!headwords) {
        return NULL;
    }
    lexicon->headwords = headwords;
    headwords[known] = (skink_headword){.first_sense = SKINK_NOT_FOUND};
    uint32_t number = 0;
    skink_status status =
        skink_text_set_add(build->host, &lexicon->patterns, pattern, &number, build->error);
    return status == SKINK_OK ? &headwords[number] : NULL;
}

static bool add_sense(builder *build, const skink_rule *rule, skink_text pattern) {
    skink_lexicon *lexicon = build->lexicon;
    skink_sense *senses = skink_reserve(build->host, lexicon->senses, &build->sense_capacity,
                                        lexicon->sense_count + 1, sizeof *senses, build->error);
    if (!senses) {
        return false;
    }
    lexicon->senses = senses;
    skink_headword *headword = add_headword(build, pattern);
    if (!headword) {
        return false;
    }
    uint32_t *link = &headword->first_sense;
    while (*link != SKINK_NOT_FOUND) {
        link = &senses[*link].next;
    }
    *link = lexicon->sense_count;
    senses[lexicon->sense_count++] = (skink_sense){
        .pattern = pattern,
        .material_class = rule->material_class,
        .role = rule->role,
        .weight = rule->weight > 0 ? rule->weight : 1,
        .drawtypes = rule->drawtypes ? rule->drawtypes : UINT32_MAX,
        .next = SKINK_NOT_FOUND,
    };
    return true;
}

static bool mark_pair(builder *build, skink_text pattern) {
    skink_text first_word;
    if (!skink_text_next(&pattern, '_', &first_word) || pattern.length == 0) {
        return true;
    }
    skink_headword *headword = add_headword(build, first_word);
    if (headword) {
        headword->begins_pair = true;
    }
    return headword != NULL;
}

static skink_status add_vocabulary(builder *build, const skink_vocabulary *vocabulary) {
    for (size_t i = 0; i < vocabulary->rule_count; i++) {
        const skink_rule *rule = &vocabulary->rules[i];
        if ((unsigned)rule->material_class >= SKINK_CLASS_COUNT ||
            (unsigned)rule->role >= SKINK_WORD_COUNT || rule->weight > SKINK_MAX_RULE_WEIGHT) {
            return SKINK_FAIL(
                build->error, SKINK_ERROR_INPUT,
                "vocabulary '%s', rule %zu: its class, role or weight is out of range",
                vocabulary->name, i + 1);
        }
        skink_text rest = skink_text_of(rule->patterns);
        for (skink_text pattern; skink_text_next(&rest, ' ', &pattern);) {
            if (!add_sense(build, rule, pattern) || !mark_pair(build, pattern)) {
                return SKINK_ERROR_MEMORY;
            }
        }
    }
    return SKINK_OK;
}

skink_status skink_lexicon_build(const skink_host *host, const skink_rules *rules, const char *name,
                                 skink_lexicon *lexicon, skink_error *error) {
    builder build = {.host = host, .lexicon = lexicon, .error = error};
    bool found = false;
    skink_status status = SKINK_OK;
    for (; rules; rules = rules->base) {
        for (size_t i = 0; i < rules->vocabulary_count && status == SKINK_OK; i++) {
            const skink_vocabulary *vocabulary = &rules->vocabularies[i];
            if (vocabulary->name && strcmp(vocabulary->name, name) == 0) {
                found = true;
                status = add_vocabulary(&build, vocabulary);
            }
        }
    }
    return found ? status
                 : SKINK_FAIL(error, SKINK_ERROR_MISSING, "no vocabulary is named '%s'", name);
}

void skink_lexicon_free(const skink_host *host, skink_lexicon *lexicon) {
    skink_text_set_free(host, &lexicon->patterns);
    skink_release(host, lexicon->headwords);
    skink_release(host, lexicon->senses);
}

const skink_headword *skink_lexicon_find(const skink_lexicon *lexicon, skink_text pattern) {
    uint32_t number = skink_text_set_find(&lexicon->patterns, pattern);
    return number == SKINK_NOT_FOUND ? NULL : &lexicon->headwords[number];
}

const skink_sense *skink_lexicon_sense(const skink_lexicon *lexicon, const skink_headword *headword,
                                       skink_drawtype drawtype) {
    uint32_t at = headword ? headword->first_sense : SKINK_NOT_FOUND;
    for (; at != SKINK_NOT_FOUND; at = lexicon->senses[at].next) {
        if (lexicon->senses[at].drawtypes & SKINK_DRAW_BIT(drawtype)) {
            return &lexicon->senses[at];
        }
    }
    return NULL;
}

const skink_sense *skink_stronger_sense(const skink_sense *a, const skink_sense *b) {
    if (!a || !b) {
        return a ? a : b;
    }
    if (a->weight != b->weight) {
        return a->weight > b->weight ? a : b;
    }
    return a < b ? a : b;
}

static const skink_sense *match_exact(const skink_lexicon *lexicon, skink_text text,
                                      skink_drawtype drawtype) {
    const skink_sense *sense =
        skink_lexicon_sense(lexicon, skink_lexicon_find(lexicon, text), drawtype);
    return sense && sense->role == SKINK_WORD_MATERIAL ? sense : NULL;
}

static const skink_sense *match_substring(const skink_lexicon *lexicon, skink_text text,
                                          skink_drawtype drawtype) {
    const skink_sense *best = NULL;
    for (uint32_t i = 0; i < lexicon->sense_count; i++) {
        const skink_sense *sense = &lexicon->senses[i];
        if ((!best || sense->weight > best->weight) && skink_text_contains(text, sense->pattern)) {
            best = skink_stronger_sense(best, match_exact(lexicon, sense->pattern, drawtype));
        }
    }
    return best;
}

static const skink_sense *match_word(const skink_lexicon *lexicon, skink_text text,
                                     skink_drawtype drawtype) {
    const skink_sense *best = NULL;
    for (skink_text word; skink_text_next(&text, '_', &word);) {
        best = skink_stronger_sense(best, match_exact(lexicon, word, drawtype));
    }
    return best;
}

const skink_sense *skink_lexicon_match(const skink_lexicon *lexicon, skink_match match,
                                       skink_text text, skink_drawtype drawtype) {
    switch (match) {
    case SKINK_MATCH_SUBSTRING:
        return match_substring(lexicon, text, drawtype);
    case SKINK_MATCH_WORD:
        return match_word(lexicon, text, drawtype);
    case SKINK_MATCH_PHRASE:
        return skink_match_phrase(lexicon, text, drawtype);
    default:
        return match_exact(lexicon, text, drawtype);
    }
}
