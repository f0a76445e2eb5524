#include "support/shown_pieces.h"

#include "support/made_game.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

skink_piece *shown_at(const shown_pieces *shown, skink_lod_region region) {
    for (size_t i = 0; i < shown->count; i++) {
        if (memcmp(&shown->items[i].region, &region, sizeof region) == 0) {
            return &shown->items[i];
        }
    }
    return NULL;
}

size_t take_pieces(skink_map *map, shown_pieces *shown) {
    size_t count = 0;
    for (skink_piece piece = {0}; skink_map_next_piece(map, &piece); count++) {
        skink_piece *old = shown_at(shown, piece.region);
        bool is_empty = piece.mesh.surface_count == 0 && piece.mesh.light_count == 0;
        if (old) {
            skink_mesh_free(NULL, &old->mesh);
            *old = shown->items[--shown->count];
        } else if (is_empty) {
            ck_abort_msg("a piece that was never shown has gone");
        }
        if (!is_empty) {
            LIST_APPEND(shown, piece);
            piece = (skink_piece){0};
        }
    }
    return count;
}

size_t settle(skink_map *map, shown_pieces *shown) {
    size_t count = 0;
    for (int round = 0; round < 2; round++) { // a change of tiers waits for the last to be taken
        skink_error error;
        if (skink_map_work(map, 0, &error) != SKINK_OK) {
            ck_abort_msg("%s", error.message);
        }
        count += take_pieces(map, shown);
    }
    return count;
}

bool shown_alike(const shown_pieces *one, const shown_pieces *other) {
    bool alike = one->count == other->count;
    for (size_t i = 0; alike && i < one->count; i++) {
        const skink_piece *twin = shown_at(other, one->items[i].region);
        alike = twin && meshes_match(&one->items[i].mesh, &twin->mesh);
    }
    return alike;
}

void free_shown(shown_pieces *shown) {
    for (size_t i = 0; i < shown->count; i++) {
        skink_mesh_free(NULL, &shown->items[i].mesh);
    }
    free(shown->items);
    *shown = (shown_pieces){0};
}
