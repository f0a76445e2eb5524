// What a client holds.
#ifndef SKINK_CLIENT_CLIENT_H
#define SKINK_CLIENT_CLIENT_H

#include "client/files.h"

struct skink_client {
    skink_host host;
    skink_client_desc desc;
    skink_decoder *decoder;
    skink_media *media;
    skink_map *map;
    file_store files;

    uint32_t protocol; // 0 until the server has said hello
    uint32_t block_version;
    uint8_t *items; // their packet, until the nodes come
    size_t items_size;
    skink_definitions definitions;
    skink_content *content;
    skink_content *next_content; // while it is being built
    skink_block block;           // the last that came
};

#endif
