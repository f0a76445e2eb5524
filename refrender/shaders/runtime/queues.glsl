// Queues, for a pass that hands work to a later one. Their order is the driver's, so nothing may
// depend on it.

layout(binding = SKINK_BINDING_RESULTS, std430) buffer SkinkQueues {
    uint skink_queue_words[];
};

// The lanes that want one queue share one atomic addition.
void skink_raw_enqueue(const uint length_word, const uint first_word, const uint item,
                       const bool is_wanted) {
    bool waits = is_wanted;
    while (waits) {
        if (subgroupBroadcastFirst(length_word) == length_word) {
            uvec4 peers = subgroupBallot(true);
            uint count = subgroupBallotBitCount(peers);
            uint place = subgroupBallotExclusiveBitCount(peers);
            uint start = 0u;
            if (place == 0u) {
                start = atomicAdd(skink_queue_words[length_word], count);
            }
            skink_queue_words[first_word + subgroupBroadcastFirst(start) + place] = item;
            waits = false;
        }
    }
}

void skink_enqueue(const uint length_word, const uint first_word, const uint item,
                   const bool is_wanted) {
    skink_raw_enqueue(length_word, first_word, item, is_wanted);
}
