#include "tools/match/phrase.h"

#include "formats/json_field.h"
#include "tools/match/lexicon.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LIKENESS_COST 0.08      // of a word that is matched by its sense alone
#define MOD_WORD_CREDIT 0.1     // for a word of the mod's that the block has too
#define LONE_NUMBER_COST 0.1    // several heights of a plant may all take the one that the pack has
#define UNASKED_NUMBER_COST 0.8 // an item is often named as its crop is
#define SERIES_COST 0.3         // from one end of a series to the other

enum {
    LEAST_PART_LETTERS = 3
};

// Grass and cactus are no plurals.
static size_t singular_length(const char *word, size_t length) {
    bool is_plural =
        length > LEAST_PART_LETTERS && word[length - 1] == 's' && !strchr("sui", word[length - 2]);
    return length - is_plural;
}

// The next run of letters or of digits, in lower case and singular, or NULL. Release it with
// free().
static char *next_word(const char **text) {
    while (**text && !isalnum((unsigned char)**text)) {
        ++*text;
    }
    const char *start = *text;
    while (isalnum((unsigned char)**text) &&
           !isdigit((unsigned char)**text) == !isdigit((unsigned char)*start)) {
        ++*text;
    }
    if (*text == start) {
        return NULL;
    }
    char *word = or_exit(strndup(start, (size_t)(*text - start)));
    for (char *c = word; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    word[singular_length(word, strlen(word))] = '\0';
    return word;
}

static void learn_text(vocabulary *known, const char *text) {
    for (char *word; (word = next_word(&text)); free(word)) {
        name_table_add(&known->whole, word);
    }
}

void learn_words(vocabulary *known, const char *block) {
    if (known->whole.names.count == 0) {
        for (const rewording *each = rewordings; each->from; each++) {
            learn_text(known, each->from);
            learn_text(known, each->to);
        }
        for (const rewording *each = likenesses; each->from; each++) {
            learn_text(known, each->from);
        }
        for (const word_group *group = modifiers; group->words; group++) {
            learn_text(known, group->words);
        }
    }
    learn_text(known, block);
}

void vocabulary_free(vocabulary *known) {
    name_table_free(&known->words);
    name_table_free(&known->whole);
}

// Where "junglewood" comes apart into two known words, or 0.
static size_t find_joint(const vocabulary *known, const char *word) {
    size_t joint = 0;
    size_t length = has_name(&known->whole, word) ? 0 : strlen(word);
    for (size_t at = LEAST_PART_LETTERS; joint == 0 && at + LEAST_PART_LETTERS <= length; at++) {
        char *start = or_exit(strndup(word, at));
        joint = has_name(&known->whole, start) && has_name(&known->whole, word + at) ? at : 0;
        free(start);
    }
    return joint;
}

// Takes over `text`.
static char *reworded(char *text, const rewording *rule) {
    size_t length = strlen(rule->from);
    for (const char *at = text; (at = strstr(at + 1, rule->from));) {
        if (at[-1] == ' ' && at[length] == ' ') {
            char *changed = format_text("%.*s%s%s", (int)(at - text), text, rule->to, at + length);
            free(text);
            return changed;
        }
    }
    return text;
}

// With a space on either side of each word. Release it with free().
static char *plain_words(const vocabulary *known, const char *name) {
    char *text = format_text(" ");
    for (char *word; (word = next_word(&name)); free(word)) {
        size_t joint = find_joint(known, word);
        char *longer =
            format_text("%s%.*s%s%s ", text, (int)joint, word, joint ? " " : "", word + joint);
        free(text);
        text = longer;
    }
    for (const rewording *rule = rewordings; rule->from; rule++) {
        text = reworded(text, rule);
    }
    return text;
}

static const word_group *group_of(const word_group *groups, const char *word) {
    while (groups->words && !has_word(groups->words, word)) {
        groups++;
    }
    return groups->words ? groups : NULL;
}

static term term_of(vocabulary *known, const char *word, bool is_of_block) {
    const rewording *like = likenesses;
    while (like->from && strcmp(like->from, word) != 0) {
        like++;
    }
    const word_group *modifier = group_of(modifiers, word);
    const word_group *group = modifier ? modifier : group_of(light_nouns, word);
    bool is_wood = strcmp(word, "wood") == 0; // in a block's name, as in door_wood, it means oak
    if (is_wood && is_of_block) {
        return term_of(known, "oak", true);
    }
    return (term){name_table_add(&known->words, like->from ? like->to : word),
                  name_table_add(&known->words, word),
                  !group        ? 1
                  : is_of_block ? group->missed_by_texture
                                : group->missed_by_block,
                  !modifier};
}

static const term *find_sense(const phrase *name, size_t sense) {
    for (size_t i = 0; i < name->count; i++) {
        if (name->terms[i].sense == sense) {
            return &name->terms[i];
        }
    }
    return NULL;
}

static void add_terms(vocabulary *known, const char *name, bool is_of_block, bool is_of_mod,
                      phrase *made) {
    char *text = plain_words(known, name);
    char *rest = NULL;
    for (const char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        term added = term_of(known, word, is_of_block);
        added.is_of_mod = is_of_mod;
        if (isdigit((unsigned char)*word)) {
            made->number = is_of_mod ? made->number : (int)(strtoul(word, NULL, 10) % INT16_MAX);
        } else if (made->count < MAX_TERMS && !find_sense(made, added.sense)) {
            made->terms[made->count++] = added;
        }
    }
    free(text);
    made->first = made->last = made->number;
}

phrase phrase_of_block(vocabulary *known, const char *name) {
    phrase made = {.number = NO_NUMBER};
    add_terms(known, name, true, false, &made);
    return made;
}

phrase phrase_of_texture(vocabulary *known, const char *name, size_t mod_length) {
    phrase made = {.number = NO_NUMBER};
    add_terms(known, name + mod_length, false, false, &made);
    // The whole name again, as a rewording may reach into the mod's.
    add_terms(known, mod_length > 0 ? name : "", false, true, &made);
    return made;
}

void imply_word(vocabulary *known, phrase *name, const char *word, float missed) {
    if (!has_sense(known, name, word)) {
        add_terms(known, word, false, false, name);
        weigh_word(known, name, word, missed);
    }
}

void weigh_word(const vocabulary *known, phrase *name, const char *word, float missed) {
    for (term *own = name->terms; own < name->terms + name->count; own++) {
        own->missed =
            strcmp(known->words.names.items[own->sense], word) == 0 ? missed : own->missed;
    }
}

void count_mod_words_in(phrase *name, const phrase *description) {
    for (term *own = name->terms; own < name->terms + name->count; own++) {
        own->is_of_mod &= !find_sense(description, own->sense);
    }
}

bool adds_only(const vocabulary *known, const phrase *name, const phrase *plain, const char *word) {
    bool does = has_sense(known, name, word) && !has_sense(known, plain, word);
    for (const term *own = name->terms; does && own < name->terms + name->count; own++) {
        does = own->is_of_mod || find_sense(plain, own->sense) ||
               strcmp(known->words.names.items[own->sense], word) == 0;
    }
    for (const term *own = plain->terms; does && own < plain->terms + plain->count; own++) {
        does = own->is_of_mod || find_sense(name, own->sense);
    }
    return does;
}

bool have_same_senses(const phrase *a, const phrase *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = find_sense(b, a->terms[i].sense) != NULL;
    }
    return same;
}

bool has_sense(const vocabulary *known, const phrase *name, const char *senses) {
    bool has = false;
    for (size_t i = 0; !has && i < name->count; i++) {
        has = has_word(senses, known->words.names.items[name->terms[i].sense]);
    }
    return has;
}

void find_series(phrase *phrases, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++) {
        phrase *own = (phrase *)((char *)phrases + i * stride);
        for (size_t j = 0; own->number != NO_NUMBER && j < count; j++) {
            const phrase *other = (const phrase *)((const char *)phrases + j * stride);
            if (other->number != NO_NUMBER && have_same_senses(own, other)) {
                own->first = other->number < own->first ? other->number : own->first;
                own->last = other->number > own->last ? other->number : own->last;
                own->first = own->first > 1 ? 0 : own->first; // a pack may lack the early stages
            }
        }
    }
}

static double place_in_series(const phrase *name) {
    return (double)(name->number - name->first) / (name->last - name->first);
}

// Stages are matched by how far along they are, as the two may count from 0 or 1, and to any end.
static double cost_of_numbers(const phrase *texture, const phrase *block) {
    if (texture->number == NO_NUMBER || block->number == NO_NUMBER) {
        return block->number != NO_NUMBER     ? UNASKED_NUMBER_COST
               : texture->number != NO_NUMBER ? LONE_NUMBER_COST
                                              : 0;
    }
    if (texture->first == texture->last || block->first == block->last) {
        return texture->number != block->number;
    }
    return SERIES_COST * fabs(place_in_series(texture) - place_in_series(block));
}

double cost_of_names(const phrase *texture, const phrase *block) {
    double cost = 0;
    bool shares_noun = false;
    for (const term *own = texture->terms; own < texture->terms + texture->count; own++) {
        const term *other = find_sense(block, own->sense);
        shares_noun |= other && own->is_noun;
        if (other) {
            cost += (own->word != other->word) * LIKENESS_COST -
                    (own->is_of_mod && own->is_noun) * MOD_WORD_CREDIT;
        } else if (!own->is_of_mod) {
            cost += own->missed;
        }
    }
    if (!shares_noun) {
        return INFINITY;
    }
    for (const term *own = block->terms; own < block->terms + block->count; own++) {
        cost += find_sense(texture, own->sense) ? 0 : own->missed;
    }
    return cost + cost_of_numbers(texture, block);
}
