// Replays a recording, and then changes nodes, blocks, media and the view while threads mesh. It
// prints hashes of what is left, which must not depend on how the race went.
// Usage: race THREADS BUDGET_BYTES < RECORDING
#include "host.h"
#include "workers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE_BLOCKS = 8, // of the map, which repeats the recording's two by two
    CHANGES = 400,
    FOCAL_PIXELS = 100,
    FILE_BYTES = 1 << 16,
};

typedef struct piece_hash {
    skink_lod_region region;
    uint64_t hash;
} piece_hash;

static skink_client *client;
static skink_map *map;
static const skink_content *content;
static skink_error error;
static piece_hash *pieces;
static size_t piece_count;
static skink_voxel blocks[2][2][2][SKINK_BLOCK_VOXELS];

static struct {
    char name[64];
    uint8_t bytes[FILE_BYTES];
    size_t size;
} files[64];
static size_t file_count;

static uint32_t random_below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(state >> 33) % limit;
}

static uint64_t hashed(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        hash = (hash ^ word ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    }
    return hash;
}

static uint64_t hash_of_mesh(const skink_mesh *mesh) {
    uint64_t hash = 0;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        const skink_surface *surface = &mesh->surfaces[i].surface;
        size_t word_each = sizeof(uint32_t) * surface->vertex_count;
        hash = hashed(hash, surface->positions, 3 * word_each);
        hash = hashed(hash, surface->normals, 3 * word_each);
        hash = hashed(hash, surface->tangents, 4 * word_each);
        hash = hashed(hash, surface->uvs, 2 * word_each);
        hash = hashed(hash, surface->uv2s, 2 * word_each);
        hash = hashed(hash, surface->colors, word_each);
        hash = hashed(hash, surface->custom0, word_each);
        hash = hashed(hash, surface->custom2, word_each);
        hash = hashed(hash, surface->indices, sizeof(uint32_t) * surface->index_count);
    }
    return hash;
}

static void take_pieces(void) {
    for (skink_piece piece = {0}; skink_map_next_piece(map, &piece);) {
        size_t i = 0;
        while (i < piece_count &&
               memcmp(&pieces[i].region, &piece.region, sizeof piece.region) != 0) {
            i++;
        }
        pieces = i < piece_count ? pieces : grow(pieces, &piece_count, sizeof *pieces);
        pieces[i] = (piece_hash){piece.region, hash_of_mesh(&piece.mesh)};
    }
}

static void hear_file(void *user, const char *name, skink_bytes file) {
    (void)user;
    if (file_count < sizeof files / sizeof *files && file.size <= FILE_BYTES &&
        strstr(name, ".png")) {
        (void)snprintf(files[file_count].name, sizeof files->name, "%s", name);
        memcpy(files[file_count].bytes, file.start, file.size);
        files[file_count++].size = file.size;
    }
}

static void prepare(size_t steps) {
    const skink_content *fresh = NULL;
    check(skink_client_prepare(client, steps, &fresh, &error), &error);
    content = fresh ? fresh : content;
}

static void insert(int32_t x, int32_t y, int32_t z) {
    check(skink_map_insert(map, (int32_t[]){x - 1, y - 1, z}, blocks[x % 2][y][z % 2],
                           SKINK_BLOCK_LIVE, &error),
          &error);
}

static void fill_map(void) {
    for (skink_bytes packet; read_packet(stdin, &packet);) {
        check(skink_client_receive(client, packet, &error), &error);
    }
    for (int32_t i = 0; i < 8; i++) {
        const skink_voxel *voxels =
            skink_map_voxels(map, (int32_t[]){i / 4 - 1, i / 2 % 2 - 1, i % 2});
        memcpy(blocks[i / 4][i / 2 % 2][i % 2], voxels, sizeof ***blocks);
    }
    for (int32_t i = 0; i < 2 * SIDE_BLOCKS * SIDE_BLOCKS; i++) {
        insert(i % SIDE_BLOCKS, i / SIDE_BLOCKS % 2, i / SIDE_BLOCKS / 2);
    }
    prepare(0);
}

static void change_something(void) {
    const uint32_t choice = random_below(20);
    const int32_t x = (int32_t)random_below(SIDE_BLOCKS * SKINK_BLOCK_SIDE);
    const int32_t y = (int32_t)random_below(8);
    const int32_t z = (int32_t)random_below(SIDE_BLOCKS * SKINK_BLOCK_SIDE);
    const size_t named = random_below((uint32_t)file_count);
    const size_t shown = random_below((uint32_t)file_count);
    const skink_voxel voxel = {(uint16_t)random_below(SKINK_CONTENT_AIR + 1)};
    if (choice == 0) {
        skink_map_remove(map, (int32_t[]){x / SKINK_BLOCK_SIDE, 0, z / SKINK_BLOCK_SIDE});
    } else if (choice == 1) {
        const skink_bytes file = {files[shown].bytes, files[shown].size};
        check(skink_client_add_file(client, SKINK_MEDIA_GAME, files[named].name, file, &error),
              &error);
    } else if (choice < 4) {
        insert(x / SKINK_BLOCK_SIDE, y % 2, z / SKINK_BLOCK_SIDE);
    } else if (choice < 7) {
        skink_map_set_view(map, &(skink_lod_view){{x, y, z}, FOCAL_PIXELS});
    } else if (skink_map_set_node(map, (int32_t[]){x, y, z}, voxel, &error) != SKINK_OK &&
               error.status != SKINK_ERROR_MISSING) {
        quit(error.message);
    }
    prepare(20);
}

// From near, a block's tier depends on the view alone.
static uint64_t hash_when_seen(double focal_pixels) {
    skink_map_set_view(map, &(skink_lod_view){{0}, focal_pixels});
    for (int round = 0; round < 2; round++) { // a change of tiers waits for the last to be taken
        wait_for_workers();
        take_pieces();
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < piece_count; i++) {
        sum +=
            pieces[i].hash ? hashed(pieces[i].hash, &pieces[i].region, sizeof pieces->region) : 0;
    }
    return sum;
}

static uint64_t hash_of_layers(void) {
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(content, &count);
    uint64_t hash = 0;
    for (size_t i = 0; i < count * SKINK_IMAGE_KIND_COUNT; i++) {
        const skink_layer *layer = &layers[i % count];
        for (uint32_t level = 0; level < layer->level_count; level++) {
            const skink_image *mip = &layer->mips[i / count][level];
            hash = hashed(hash, mip->rgba, (size_t)mip->width * mip->height * SKINK_PIXEL_BYTES);
        }
    }
    return hash;
}

int main(int argc, char **argv) {
    const uint32_t threads = argc == 3 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    if (threads == 0 || threads > MOST_WORKERS) {
        quit("usage: race THREADS BUDGET_BYTES");
    }
    const skink_client_desc desc = {
        inflate_stream, decode_image, .hear_file = hear_file,
        .map = {.workers = threads, .budget_bytes = strtoull(argv[2], NULL, 10)}};
    check(skink_client_create(NULL, &desc, &client, &error), &error);
    map = skink_client_map(client);
    fill_map();
    start_workers(map, threads);
    for (int i = 0; i < CHANGES; i++) {
        lock_map();
        change_something();
        take_pieces();
        unlock_map();
        (void)hash_of_layers(); // as a frame is drawn, which gives the workers their turn
    }
    lock_map();
    prepare(0);
    prepare(0);
    const uint64_t near = hash_when_seen(0);
    const uint64_t far = hash_when_seen(FOCAL_PIXELS);
    printf("%zu %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", skink_map_count(map).blocks,
           hash_of_layers(), near, far);
    unlock_map();
    stop_workers();
    skink_client_free(client);
    free(pieces);
    return EXIT_SUCCESS;
}
