#include "luanti/map_block.h"

#include "formats/text_lines.h"
#include "luanti/inflate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ID_COUNT = UINT16_MAX + 1
};

struct block_decoder {
    skink_decoder_desc inflater;
    skink_decoder *core;
};

// As far as the first NUL. Release it with free().
static char *copy_text(skink_bytes text) {
    return or_exit(strndup((const char *)text.start, text.size));
}

static skink_status number_name(void *user, skink_bytes bytes, uint16_t *content,
                                skink_error *error) {
    name_table *names = &((block_findings *)user)->names;
    char *name = copy_text(bytes);
    size_t number = 0;
    bool known = name_table_find(names, name, &number);
    error->status = SKINK_OK;
    if (strlen(name) != bytes.size || (!known && !is_utf8(name))) {
        *error =
            (skink_error){SKINK_ERROR_INPUT, .message = "corrupt: a node's name is not UTF-8 text"};
    } else if (!known && names->names.count == ID_COUNT) {
        error->status = SKINK_ERROR_LIMIT;
        snprintf(error->message, sizeof error->message, "past the limit of %d kinds of node",
                 ID_COUNT);
    } else {
        *content = (uint16_t)(known ? number : name_table_add(names, name));
    }
    free(name);
    return error->status;
}

static void keep_entity(void *user, const skink_stored_entity *entity) {
    const double *at = entity->position;
    const double *turn = entity->rotation;
    LIST_APPEND(&((block_findings *)user)->entities, (stored_entity){copy_text(entity->name),
                                                                     copy_text(entity->state),
                                                                     {at[0], at[1], at[2]},
                                                                     {turn[0], turn[1], turn[2]}});
}

bool decode_block(block_decoder *decoder, const uint8_t *bytes, size_t size, block_findings *found,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS], failure *why) {
    skink_block_callbacks callbacks = {number_name, found->keeps_entities ? keep_entity : NULL,
                                       found};
    skink_error error;
    skink_status status = skink_decode_stored_block(decoder->core, (skink_bytes){bytes, size},
                                                    &callbacks, voxels, &error);
    or_exit(status == SKINK_ERROR_MEMORY ? NULL : decoder); // that is no damage to pass over
    return status == SKINK_OK || FAIL(why, "%s", error.message);
}

block_decoder *block_decoder_create(void) {
    block_decoder *decoder = allocate(1, sizeof *decoder);
    decoder->inflater = inflater_open();
    skink_decoder_create(NULL, &decoder->inflater, &decoder->core, NULL);
    or_exit(decoder->core);
    return decoder;
}

void block_decoder_free(block_decoder *decoder) {
    skink_decoder_free(decoder->core);
    inflater_close(&decoder->inflater);
    free(decoder);
}

void stored_entities_free(stored_entities *entities) {
    for (size_t i = 0; i < entities->count; i++) {
        free(entities->items[i].name);
        free(entities->items[i].state);
    }
    free(entities->items);
    *entities = (stored_entities){0};
}
