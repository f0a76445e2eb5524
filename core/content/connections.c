#include "content/connections.h"

#include "base/memory.h"
#include "material/text.h"

#include <limits.h>

#define GROUP_PREFIX "group:"

// Unlike a recipe's, a connection's group is one name, commas and all.
static skink_text split_target(const char *target, bool *is_group) {
    *is_group = skink_text_starts_with(skink_text_of(target), GROUP_PREFIX);
    return skink_text_of(*is_group ? target + strlen(GROUP_PREFIX) : target);
}

static skink_status list_targets(const skink_host *host, const skink_node *node,
                                 connection_index *index, skink_error *error) {
    skink_status status = SKINK_OK;
    for (size_t i = 0; status == SKINK_OK && i < node->connects_to_count; i++) {
        bool is_group = false;
        skink_text text = split_target(node->connects_to[i], &is_group);
        uint32_t number = 0;
        status = skink_text_set_add(host, is_group ? &index->groups.texts : &index->names.texts,
                                    text, &number, error);
    }
    return status;
}

static bool add_member(const skink_host *host, connection_index *index, uint32_t *first,
                       uint32_t node, skink_error *error) {
    target_member *members = skink_reserve(host, index->members, &index->member_capacity,
                                           index->member_count + 1, sizeof *members, error);
    if (members) {
        index->members = members;
        members[index->member_count++] = (target_member){node, *first};
        *first = (uint32_t)index->member_count;
    }
    return members != NULL;
}

static uint32_t *first_member(const target_set *set, skink_text text) {
    uint32_t number = skink_text_set_find(&set->texts, text);
    return number == SKINK_NOT_FOUND ? NULL : &set->firsts[number];
}

static bool enrol(const skink_host *host, const skink_node *node, uint32_t id,
                  connection_index *index, skink_error *error) {
    uint32_t *first = first_member(&index->names, skink_text_of(node->name));
    bool ok = !first || add_member(host, index, first, id, error);
    for (size_t i = 0; ok && i < node->group_count; i++) {
        const char *group = node->groups[i].name;
        first = skink_text_set_may_hold(&index->groups.texts, group)
                    ? first_member(&index->groups, skink_text_of(group))
                    : NULL;
        ok = !first || skink_node_group(node, group) == 0 ||
             add_member(host, index, first, id, error);
    }
    return ok;
}

skink_status skink_index_connections(const skink_host *host, const skink_node *nodes,
                                     size_t node_count, connection_index *index,
                                     skink_error *error) {
    index->node_count = node_count;
    bool ok = true;
    for (size_t id = 0; ok && id < node_count; id++) {
        ok = list_targets(host, &nodes[id], index, error) == SKINK_OK;
    }
    target_set *sets[] = {&index->names, &index->groups};
    for (size_t i = 0; ok && i < sizeof sets / sizeof(target_set *); i++) {
        sets[i]->firsts =
            skink_allocate_zeroed(host, sets[i]->texts.count, sizeof(uint32_t), error);
        ok = sets[i]->firsts != NULL;
    }
    for (uint32_t id = 0; ok && id < node_count; id++) {
        ok = enrol(host, &nodes[id], id, index, error);
    }
    return ok ? SKINK_OK : SKINK_ERROR_MEMORY;
}

void skink_connection_index_free(const skink_host *host, connection_index *index) {
    skink_text_set_free(host, &index->names.texts);
    skink_text_set_free(host, &index->groups.texts);
    skink_release(host, index->names.firsts);
    skink_release(host, index->groups.firsts);
    skink_release(host, index->members);
}

uint8_t *skink_find_connections(const skink_host *host, const connection_index *index,
                                const skink_node *node, skink_error *error) {
    uint8_t *bits = skink_allocate_zeroed(host, index->node_count / CHAR_BIT + 1, 1, error);
    for (size_t i = 0; bits && i < node->connects_to_count; i++) {
        bool is_group = false;
        skink_text text = split_target(node->connects_to[i], &is_group);
        const uint32_t *first = first_member(is_group ? &index->groups : &index->names, text);
        for (uint32_t place = *first; place > 0; place = index->members[place - 1].next) {
            uint32_t other = index->members[place - 1].node;
            bits[other / CHAR_BIT] |= 1U << other % CHAR_BIT;
        }
    }
    return bits;
}
