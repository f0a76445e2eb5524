// Mapblocks of each version, as they are sent and stored, and the room that they unpack into.
#include "support/memory.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/protocol.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(text) ((skink_bytes){(const uint8_t *)(text), sizeof(text) - 1})

// For callbacks. A ck_assert that passes calls malloc, which a sweep would blame on the library.
#define EXPECT(condition) ((condition) ? (void)0 : ck_abort_msg("expected %s", #condition))

enum {
    OLDEST = 25,
    NEWEST = 29,
    STREAM_HEAD_BYTES = 3,
    LAST = SKINK_BLOCK_VOXELS - 1,
};

static uint8_t made[1 << 15];
static size_t made_size;
static skink_decoder *decoder;
static skink_block block;
static skink_error error;

static void put(skink_bytes bytes) {
    memcpy(made + made_size, bytes.start, bytes.size);
    made_size += bytes.size;
}

// A stream here is not packed: it is its compression, its length and its bytes.
static size_t open_stream(skink_compression compression) {
    put((skink_bytes){(const uint8_t[STREAM_HEAD_BYTES]){compression}, STREAM_HEAD_BYTES});
    return made_size;
}

static void close_stream(size_t start) {
    made[start - 2] = (uint8_t)((made_size - start) >> 8);
    made[start - 1] = (uint8_t)(made_size - start);
}

static skink_status read_stream(void *user, skink_inflation *job) {
    (void)user;
    const uint8_t *head = job->packed.start;
    EXPECT(job->unpacked);
    if (job->packed.size < STREAM_HEAD_BYTES || head[0] != job->compression) {
        return SKINK_ERROR_INPUT;
    }
    job->unpacked_size = (size_t)head[1] << 8 | head[2];
    job->packed_size = STREAM_HEAD_BYTES + job->unpacked_size;
    if (job->packed_size > job->packed.size) {
        return SKINK_ERROR_INPUT;
    }
    if (job->unpacked_size > job->room) {
        return SKINK_ERROR_LIMIT;
    }
    memcpy(job->unpacked, head + STREAM_HEAD_BYTES, job->unpacked_size);
    return SKINK_OK;
}

static void start(skink_decoder_desc desc) {
    skink_decoder_free(decoder);
    ck_assert_int_eq(skink_decoder_create(NULL, &desc, &decoder, NULL), SKINK_OK);
}

// A part that is left out is the usual one.
typedef struct parts {
    unsigned version;
    skink_bytes widths, names, metadata, objects;
} parts;

static void put_or(skink_bytes given, skink_bytes usual) {
    put(given.start ? given : usual);
}

// The last node has the highest ID, and the rest the IDs 0 and 0x102 in turn.
static skink_voxel voxel_at(size_t i) {
    return (skink_voxel){i == LAST ? UINT16_MAX : i % 2 * 0x102, i % 251, i % 241};
}

static void put_nodes(parts given) {
    put_or(given.widths, TEXT("\2\2"));
    size_t stream = given.version < NEWEST ? open_stream(SKINK_COMPRESSION_ZLIB) : 0;
    uint8_t *ids = made + made_size;
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        ids[2 * i] = (uint8_t)(voxel_at(i).content >> 8);
        ids[2 * i + 1] = (uint8_t)voxel_at(i).content;
        ids[2 * (size_t)SKINK_BLOCK_VOXELS + i] = voxel_at(i).param1;
        ids[3 * (size_t)SKINK_BLOCK_VOXELS + i] = voxel_at(i).param2;
    }
    made_size += 4 * (size_t)SKINK_BLOCK_VOXELS;
    if (stream) {
        close_stream(stream);
    }
}

static void put_flags(unsigned version) {
    put(version < 27 ? TEXT("\1") : TEXT("\1\377\377"));
}

static skink_bytes sent_block(parts given) {
    made_size = 0;
    put(TEXT("\0\1\377\376\0\3"));
    size_t stream = given.version == NEWEST ? open_stream(SKINK_COMPRESSION_ZSTD) : 0;
    put_flags(given.version);
    put_nodes(given);
    if (stream) {
        close_stream(stream);
    }
    return (skink_bytes){made, made_size};
}

#define FIRST_TWO_NAMES "\0\0\0\3air\1\2\0\5stone"

static void put_names(parts given) {
    put(TEXT("time"));
    put_or(given.names, TEXT("\0\0\3" FIRST_TWO_NAMES "\377\377\0\4lava"));
}

static skink_bytes stored_block(parts given) {
    made[0] = (uint8_t)given.version;
    made_size = 1;
    if (given.version == NEWEST) {
        size_t whole = open_stream(SKINK_COMPRESSION_ZSTD);
        put_flags(given.version);
        put_names(given);
        put_nodes(given);
        put_or(given.metadata, TEXT("\0"));
        put_or(given.objects, TEXT("\0\0\0"));
        close_stream(whole);
    } else {
        put_flags(given.version);
        put_nodes(given);
        size_t metadata = open_stream(SKINK_COMPRESSION_ZLIB);
        put_or(given.metadata, TEXT("\0"));
        close_stream(metadata);
        put_or(given.objects, TEXT("\0\0\0"));
        put_names(given);
    }
    return (skink_bytes){made, made_size};
}

static skink_status number_by_length(void *user, skink_bytes name, uint16_t *content,
                                     skink_error *why) {
    (void)user;
    EXPECT(why && name.size > 0);
    *content = (uint16_t)name.size;
    return name.start[0] == '?' ? SKINK_ERROR_MISSING : SKINK_OK;
}

static size_t entities_heard;
static skink_stored_entity last_entity;

static void hear_cow(void *user, const skink_stored_entity *entity) {
    (void)user;
    EXPECT(entity->name.size == 3 && memcmp(entity->name.start, "cow", 3) == 0);
    EXPECT(entity->state.size == 1 && entity->state.start[0] == 's');
    last_entity = *entity;
    entities_heard++;
}

static const skink_block_callbacks callbacks = {number_by_length, hear_cow};

static skink_status read_stored(skink_bytes stored) {
    entities_heard = 0;
    return skink_decode_stored_block(decoder, stored, &callbacks, block.voxels, &error);
}

static skink_status read_sent(parts given) {
    return skink_decode_block(decoder, given.version, sent_block(given), &block, &error);
}

static void assert_failure(skink_status given, skink_status status, const char *cause) {
    ck_assert_int_eq(given, status);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
}

static void assert_corrupt(parts given, const char *cause) {
    assert_failure(read_stored(stored_block(given)), SKINK_ERROR_INPUT, cause);
}

static bool has_the_voxels(bool are_renumbered) {
    bool are_alike = true;
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        skink_voxel voxel = voxel_at(i);
        if (are_renumbered) {
            voxel.content = (uint16_t)strlen(i == LAST ? "lava" : i % 2 ? "stone" : "air");
        }
        are_alike &= memcmp(&voxel, &block.voxels[i], sizeof voxel) == 0;
    }
    return are_alike;
}

START_TEST(every_version_gives_the_same_nodes) {
    start((skink_decoder_desc){read_stream});
    for (unsigned version = OLDEST; version <= NEWEST; version++) {
        ck_assert_int_eq(read_sent((parts){version}), SKINK_OK);
        ck_assert(block.position[0] == 1 && block.position[1] == -2 && block.position[2] == 3);
        ck_assert(has_the_voxels(false));
        ck_assert_int_eq(read_stored(stored_block((parts){version})), SKINK_OK);
        ck_assert(has_the_voxels(true));
    }
    assert_failure(read_sent((parts){OLDEST - 1}), SKINK_ERROR_INPUT, "24 is older");
    assert_failure(read_sent((parts){NEWEST + 1}), SKINK_ERROR_INPUT, "30 is newer");
    assert_corrupt((parts){OLDEST - 1}, "24 is older");
    assert_corrupt((parts){NEWEST + 1}, "30 is newer");
}

START_TEST(blocks_are_read_whole_or_not_at_all) {
    start((skink_decoder_desc){read_stream});
    for (unsigned version = OLDEST; version <= NEWEST; version++) {
        for (size_t cut = 1; cut <= stored_block((parts){version}).size; cut += 1 + cut / 2) {
            ck_assert_int_eq(read_stored((skink_bytes){made, made_size - cut}), SKINK_ERROR_INPUT);
        }
        size_t whole = sent_block((parts){version}).size;
        for (size_t size = 0; size < whole; size += 1 + size / 2) {
            ck_assert_int_eq(
                skink_decode_block(decoder, version, (skink_bytes){made, size}, &block, NULL),
                SKINK_ERROR_INPUT);
            ck_assert_int_eq(block.position[0], 0);
        }
    }
}

START_TEST(a_corrupt_block_says_what_is_wrong) {
    start((skink_decoder_desc){read_stream});
    for (unsigned version = NEWEST - 1; version <= NEWEST; version++) {
        assert_corrupt((parts){version, .widths = TEXT("\1\2")}, "1 + 2 bytes wide");
        assert_corrupt((parts){version, .widths = TEXT("\2\1")}, "2 + 1 bytes wide");
        assert_corrupt((parts){version, .names = TEXT("\1\0\0")}, "unknown version 1");
        assert_corrupt((parts){version, .names = TEXT("\0\0\1\0\0\377\377")}, "ends too early");
    }
    assert_failure(read_stored(TEXT("")), SKINK_ERROR_INPUT, "it is empty");
    assert_failure(read_stored(TEXT("\34")), SKINK_ERROR_INPUT, "ends too early");
    assert_failure(read_stored(TEXT("\34\0\0\0\2\2bad")), SKINK_ERROR_INPUT, "bad zlib data");
    assert_failure(read_stored(TEXT("\35bad")), SKINK_ERROR_INPUT, "bad zstd data");
    assert_failure(read_stored(TEXT("\35\1\0\14\0\0\0time\0\0\0\2\2")), SKINK_ERROR_INPUT,
                   "ends too early");
}

START_TEST(a_block_cannot_use_the_names_of_the_one_before) {
    start((skink_decoder_desc){read_stream});
    ck_assert_int_eq(read_stored(stored_block((parts){NEWEST})), SKINK_OK);
    assert_corrupt((parts){NEWEST, .names = TEXT("\0\0\2" FIRST_TWO_NAMES)},
                   "ID 65535 has no name");
}

START_TEST(a_stored_block_needs_its_host_to_number_each_name) {
    start((skink_decoder_desc){read_stream});
    skink_bytes stored = stored_block((parts){NEWEST, .names = TEXT("\0\0\1\0\0\0\1?")});
    ck_assert_int_eq(skink_decode_stored_block(decoder, stored, &callbacks, block.voxels, NULL),
                     SKINK_ERROR_MISSING);
    ck_assert_int_eq(skink_decode_stored_block(decoder, stored, NULL, block.voxels, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(
        skink_decode_stored_block(decoder, stored, &(skink_block_callbacks){0}, block.voxels, NULL),
        SKINK_ERROR_ARGUMENT);
}

// Thousandths: 10, -20 and 5 tenths of a node, and then a yaw of 1, a pitch of 2 and a roll of -3.
#define PLACE "\0\0\47\20\377\377\261\340\0\0\23\210"
#define COW_DATA "\1\0\3cow\0\0\0\1s"
#define OLD_COW "\7" PLACE "\0\13" COW_DATA
#define COW "\7" PLACE "\0\46" COW_DATA "hpvelocity.xyz\0\0\3\350\1\0\0\7\320\377\377\364\110"
#define OTHER_OBJECT "\10" PLACE "\0\1?"

START_TEST(only_a_mods_entities_are_heard_of) {
    start((skink_decoder_desc){read_stream});
    for (unsigned version = NEWEST - 1; version <= NEWEST; version++) {
        skink_bytes stored =
            stored_block((parts){version, .objects = TEXT("\0\0\3" OLD_COW OTHER_OBJECT COW)});
        ck_assert_int_eq(read_stored(stored), SKINK_OK);
        ck_assert_uint_eq(entities_heard, 2);
        const double *at = last_entity.position;
        ck_assert(at[0] == 1 && at[1] == -2 && at[2] == 0.5);
        const double *turn = last_entity.rotation;
        ck_assert(turn[0] == 2 && turn[1] == 1 && turn[2] == -3);
        ck_assert(!skink_decode_stored_block(
            decoder, stored, &(skink_block_callbacks){number_by_length}, block.voxels, NULL));
    }
}

START_TEST(an_entity_that_is_cut_short_costs_the_block_nothing_else) {
    start((skink_decoder_desc){read_stream});
    const parts cut = {NEWEST, .objects = TEXT("\0\0\2" OLD_COW "\7" PLACE "\0\13\1")};
    ck_assert_int_eq(read_stored(stored_block(cut)), SKINK_OK);
    ck_assert_uint_eq(entities_heard, 1);
    ck_assert_mem_eq(last_entity.rotation, ((double[3]){0}), 3 * sizeof(double));
}

START_TEST(what_follows_a_fault_is_not_taken_for_entities) {
    start((skink_decoder_desc){read_stream});
    assert_corrupt((parts){NEWEST, .names = TEXT("\1\0\0\0\1" COW)}, "unknown version");
    ck_assert_uint_eq(entities_heard, 0);
}

// A node's place and its count of fields, a field, and the end of its inventory.
#define NODE_OF(count) "\0\0\0\0\0" count
#define FIELD "\0\1k\0\0\0\16\nEndInventory\n"
#define END "EndInventory\n"

START_TEST(entities_are_found_after_any_node_metadata) {
    const skink_bytes all[] = {
        TEXT("\1\0\1" NODE_OF("\2") FIELD FIELD END),
        TEXT("\2\0\1" NODE_OF("\2") FIELD "\1" FIELD "\0" END),
        TEXT("\2\0\2" NODE_OF("\0") "\n" END NODE_OF("\1") FIELD "\1" END),
        TEXT("\2\0\1" NODE_OF("\0") "List main 12\nEndInventoryList\n" END),
    };
    start((skink_decoder_desc){read_stream});
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        read_stored(stored_block((parts){NEWEST, .metadata = all[i], TEXT("\0\0\1" COW)}));
        ck_assert_msg(entities_heard == 1, "case %zu", i);
    }
    const parts endless = {NEWEST, .metadata = TEXT("\2\0\1\0\0\377\377\377\377")};
    ck_assert_int_eq(read_stored(stored_block(endless)), SKINK_OK);
}

// ---- Room

typedef struct answer {
    skink_status status;
    size_t excess; // of the size that is claimed, over the room
    size_t most_room;
} answer;

static skink_status give_answer(void *user, skink_inflation *job) {
    answer *given = user;
    ck_assert_uint_gt(job->room, given->most_room);
    given->most_room = job->room;
    job->unpacked_size = job->room + given->excess;
    return given->status;
}

static void assert_room_grows_to(size_t asked, size_t most, const char *message) {
    answer never_enough = {SKINK_ERROR_LIMIT};
    start((skink_decoder_desc){give_answer, &never_enough, asked});
    assert_failure(read_sent((parts){NEWEST}), SKINK_ERROR_LIMIT, message);
    ck_assert_uint_eq(never_enough.most_room, most);
    never_enough = (answer){SKINK_ERROR_INPUT, .most_room = most - 1}; // the room is kept
    assert_failure(read_sent((parts){NEWEST}), SKINK_ERROR_INPUT, "bad zstd data");
}

START_TEST(the_room_grows_as_far_as_the_limit) {
    assert_room_grows_to(0, 64 << 20, "limit of 64 MiB");
    assert_room_grows_to(3 << 20, 3 << 20, "limit of 3 MiB");
    assert_room_grows_to(300001, 300001, "limit of 300001 bytes");
    assert_room_grows_to(1, 1, "limit of 1 bytes");
}

START_TEST(a_block_may_fill_the_room_exactly) {
    size_t unpacked = sent_block((parts){NEWEST}).size - 3 * sizeof(int16_t) - STREAM_HEAD_BYTES;
    start((skink_decoder_desc){read_stream, .max_unpacked_bytes = unpacked});
    ck_assert_int_eq(read_sent((parts){NEWEST}), SKINK_OK);
    start((skink_decoder_desc){read_stream, .max_unpacked_bytes = unpacked - 1});
    ck_assert_int_eq(read_sent((parts){NEWEST}), SKINK_ERROR_LIMIT);
}

START_TEST(an_inflater_that_fails_or_overflows_is_not_tried_again) {
    answer given = {SKINK_ERROR_MEMORY};
    start((skink_decoder_desc){give_answer, &given});
    assert_failure(read_sent((parts){NEWEST}), SKINK_ERROR_MEMORY, "no memory to inflate");
    ck_assert_uint_le(given.most_room, 1 << 20);
    given = (answer){SKINK_OK, .excess = 1};
    assert_failure(read_sent((parts){NEWEST}), SKINK_ERROR_INPUT, "bad zstd data");
}

static const char fence[64] = "Nothing may be written past the end of a block.";

// A block's size stands before it, and the fence after it.
static void *allocate_fenced(void *user, size_t bytes) {
    (void)user;
    max_align_t *head = allocate(sizeof *head + bytes + sizeof fence, 1);
    memcpy(head, &bytes, sizeof bytes);
    memcpy((char *)(head + 1) + bytes, fence, sizeof fence);
    return head + 1;
}

static void release_fenced(void *user, void *released) {
    (void)user;
    max_align_t *head = (max_align_t *)released - 1;
    size_t bytes = 0;
    memcpy(&bytes, head, sizeof bytes);
    ck_assert_mem_eq((char *)released + bytes, fence, sizeof fence);
    free(head);
}

START_TEST(there_is_room_to_name_the_highest_id) {
    const skink_host host = {.allocator = {allocate_fenced, release_fenced}};
    skink_decoder *fenced = NULL;
    ck_assert(!skink_decoder_create(&host, &(skink_decoder_desc){read_stream}, &fenced, NULL));
    ck_assert(!skink_decode_stored_block(fenced, stored_block((parts){NEWEST}), &callbacks,
                                         block.voxels, NULL));
    skink_decoder_free(fenced);
}

static void decode_each_kind(const skink_host *host) {
    skink_decoder *swept = NULL;
    SWEPT_INTO(&swept, skink_decoder_create, host, &(skink_decoder_desc){read_stream});
    skink_bytes sent = sent_block((parts){NEWEST});
    SWEPT_INTO(&block, skink_decode_block, swept, NEWEST, sent);
    SWEEP_RECORD(block);
    skink_bytes stored = stored_block((parts){NEWEST});
    SWEPT(skink_decode_stored_block, swept, stored, &callbacks, block.voxels);
    SWEEP_RECORD(block);
    skink_decoder_free(swept);
}

START_TEST(decoding_survives_each_refusal) {
    sweep_allocations(decode_each_kind);
}

TEST_SUITE(every_version_gives_the_same_nodes, blocks_are_read_whole_or_not_at_all,
           a_corrupt_block_says_what_is_wrong, a_block_cannot_use_the_names_of_the_one_before,
           a_stored_block_needs_its_host_to_number_each_name, only_a_mods_entities_are_heard_of,
           an_entity_that_is_cut_short_costs_the_block_nothing_else,
           what_follows_a_fault_is_not_taken_for_entities,
           entities_are_found_after_any_node_metadata, the_room_grows_as_far_as_the_limit,
           a_block_may_fill_the_room_exactly,
           an_inflater_that_fails_or_overflows_is_not_tried_again,
           there_is_room_to_name_the_highest_id, decoding_survives_each_refusal)
