// A binary glTF 2.0 file in the making: its JSON and its one buffer.
#ifndef FORMATS_GLB_H
#define FORMATS_GLB_H

#include "support/failure.h"
#include "support/vector.h"

#include <cJSON.h>
#include <stdio.h>

typedef struct glb {
    cJSON *json;
    FILE *stream; // fills `bytes`
    char *bytes;
    size_t size;
} glb;

// The glb must not move until it is freed.
void glb_start(glb *file);
void glb_free(glb *file);

bool glb_write(glb *file, const char *path, failure *why);

// Adds an object to the list `key` of `parent`, which is made if need be: glTF allows no empty
// list. Its index in the list is put under `reference` in `referrer`, unless that is NULL.
cJSON *glb_append(cJSON *parent, const char *key, cJSON *referrer, const char *reference);

// Copies the bytes into the buffer, points `user` at a view of them, and returns the view.
cJSON *glb_add_view(glb *file, cJSON *user, const void *bytes, size_t size);

// The object of that extension in `owner`, made and declared if need be.
cJSON *glb_extension(glb *file, cJSON *owner, const char *name);

void glb_add_vector(cJSON *object, const char *key, vector value);

#endif
