#include "support/recording.h"

#include "support/byte_reader.h"
#include "support/files.h"

#include <check.h>
#include <stdlib.h>

enum {
    HELLO = 0x02,
    NODEDEF = 0x3a,
    ITEMDEF = 0x3d,
};

static void add_packet(recording *all, byte_reader packet) {
    LIST_APPEND(&all->packets, (skink_bytes){packet.next, packet.left});
    uint32_t command = take_big_endian(&packet, sizeof(uint16_t));
    skink_bytes bytes = {packet.next, packet.left};
    if (command == HELLO) {
        all->block_version = take_big_endian(&packet, sizeof(uint8_t));
        take_bytes(&packet, sizeof(uint16_t));
        all->protocol = take_big_endian(&packet, sizeof(uint16_t));
    }
    all->nodes = command == NODEDEF ? bytes : all->nodes;
    all->items = command == ITEMDEF ? bytes : all->items;
}

const recording *the_recording(void) {
    static recording all;
    if (!all.folder) {
        const char *chosen = getenv("SKINK_RECORDING");
        all.folder = chosen ? chosen : SKINK_TESTS_DIR "/data/recording";
        char *path = join_path(all.folder, "packets.bin");
        failure why;
        byte_reader from = {0};
        from.next = (const uint8_t *)read_file(path, &from.left, &why);
        free(path);
        ck_assert_msg(from.next, "%s", why.message);
        while (has_more_bytes(&from)) {
            add_packet(&all, take_part(&from, take_big_endian(&from, sizeof(uint32_t))));
        }
    }
    return &all;
}
