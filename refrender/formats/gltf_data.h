// A glTF's lists, and the numbers behind its accessors.
#ifndef FORMATS_GLTF_DATA_H
#define FORMATS_GLTF_DATA_H

#include "formats/json_field.h"
#include "support/byte_reader.h"

// One of the document's lists, by index: cJSON would walk to each item.
typedef struct gltf_list {
    json_field field;
    const cJSON **items;
    size_t count;
} gltf_list;

gltf_list gltf_list_at(json_field root, const char *key);

// The item that `index` names, and its place if that is wanted. It complains if there is none.
json_field gltf_item(const gltf_list *list, json_field index, size_t *place);

typedef struct gltf_data {
    gltf_list accessors, views, buffers;
    byte_reader *loaded; // each buffer, once it has been read
    const char *path;    // of the model. Only a plain file beside it may be a buffer
} gltf_data;

// `embedded` is a GLB's binary chunk.
gltf_data gltf_data_of(json_field root, const char *path, byte_reader embedded);

typedef struct gltf_values {
    float *numbers; // release it with free()
    size_t count;   // of items
} gltf_values;

// Empty where `index` is absent. It complains of more than `most` items.
gltf_values gltf_read_accessor(gltf_data *data, json_field index, size_t width, size_t most);

#endif
