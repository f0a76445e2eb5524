// A client, from packets to meshes. The input is packets, each after its size in one byte. They
// follow a greeting, and zeros follow each so that a short one can reach a block's nodes. A packet
// of one byte moves the eye instead, and does a few jobs.
#include "fuzz/support.h"
#include "support/copy_through.h"

#include <skink/client.h>

enum {
    PADDING_BYTES = 4 * SKINK_BLOCK_VOXELS,
    BUDGET_BYTES = 1 << 18,
    FOCAL_PIXELS = 100,
    NODES_A_STEP = 4,
    MOST_PACKETS = 64,
};

// As wide as the file's first byte, and as high as its second.
static skink_status decode_image(void *user, const skink_host *host, skink_bytes file,
                                 skink_image_kind kind, skink_image *image, skink_error *error) {
    (void)user, (void)kind;
    return file.size < 2 ? SKINK_ERROR_INPUT
                         : skink_image_create(host, file.start[0], file.start[1], image, error);
}

static void work(skink_client *client, size_t steps) {
    const skink_content *fresh = NULL;
    skink_map *map = skink_client_map(client);
    if (skink_client_prepare(client, steps, &fresh, NULL) == SKINK_OK) {
        REQUIRE(skink_map_work(map, steps, NULL) != SKINK_ERROR_ARGUMENT);
    }
    for (skink_piece piece = {0}; skink_map_next_piece(map, &piece);) {
        for (size_t i = 0; i < piece.mesh.surface_count; i++) {
            const skink_surface *surface = &piece.mesh.surfaces[i].surface;
            touch_bytes(surface->indices, surface->index_count * sizeof *surface->indices);
        }
    }
    REQUIRE(skink_map_count(map).bytes <= BUDGET_BYTES || steps > 0);
}

static bool receive(skink_client *client, const uint8_t *bytes, size_t size) {
    static uint8_t padded[UINT8_MAX + PADDING_BYTES];
    memset(padded, 0, UINT8_MAX);
    memcpy(padded, bytes, size);
    skink_error error;
    skink_status status =
        skink_client_receive(client, (skink_bytes){padded, size + PADDING_BYTES}, &error);
    REQUIRE(status == SKINK_OK || strncmp(error.message, "TOCLIENT_", strlen("TOCLIENT_")) == 0);
    return status == SKINK_OK;
}

bool try_input(const uint8_t *bytes, size_t size) {
    static const uint8_t hello[] = {0, 2, 29, 0, 0, 0, 41};
    const skink_client_desc desc = {copy_through, decode_image, .map.budget_bytes = BUDGET_BYTES};
    skink_client *client = NULL;
    REQUIRE(skink_client_create(NULL, &desc, &client, NULL) == SKINK_OK);
    bool is_valid = receive(client, hello, sizeof hello);
    for (size_t at = 0, count = 0; count < MOST_PACKETS && at < size && bytes[at] < size - at;
         at += 1 + (size_t)bytes[at], count++) {
        if (bytes[at] == 1) {
            skink_map_set_view(skink_client_map(client),
                               &(skink_lod_view){{NODES_A_STEP * bytes[at + 1]}, FOCAL_PIXELS});
            work(client, 1 + bytes[at + 1] % 8);
        } else {
            is_valid &= receive(client, bytes + at + 1, bytes[at]);
        }
    }
    work(client, 0);
    skink_client_free(client);
    return is_valid;
}
