// What a real server sent its client, as tests/parity/test_recording.py keeps it.
#ifndef TESTS_SUPPORT_RECORDING_H
#define TESTS_SUPPORT_RECORDING_H

#include "support/memory.h"

#include <skink/protocol.h>

typedef struct recording {
    const char *folder; // it has the world's nodes.json, map.sqlite and media too
    uint32_t block_version;
    uint32_t protocol;
    skink_bytes nodes;
    skink_bytes items;
    LIST(skink_bytes) packets; // all, with their commands
} recording;

// The one in $SKINK_RECORDING, or else the one in tests/data. It is never released.
const recording *the_recording(void);

#endif
