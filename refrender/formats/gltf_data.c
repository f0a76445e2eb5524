#include "formats/gltf_data.h"

#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    UNSIGNED_BYTE = 5121,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
};

gltf_list gltf_list_at(json_field root, const char *key) {
    gltf_list list = {field_member(root, key)};
    list.items = arena_allocate(root.reader->memory, list_size(list.field), sizeof(cJSON *));
    const cJSON *item = cJSON_IsArray(list.field.value) ? list.field.value->child : NULL;
    for (; item; item = item->next) {
        list.items[list.count++] = item;
    }
    return list;
}

json_field gltf_item(const gltf_list *list, json_field index, size_t *place) {
    uint32_t own = (uint32_t)read_whole(required(index), UINT32_MAX, 0, UINT32_MAX);
    if (own >= list->count) {
        complain(index, "there is no such item");
    }
    if (place) {
        *place = own;
    }
    return field_within(&list->field, own < list->count ? list->items[own] : NULL,
                        (field_step){.place = own, .is_item = true});
}

gltf_data gltf_data_of(json_field root, const char *path, byte_reader embedded) {
    gltf_data data = {gltf_list_at(root, "accessors"), gltf_list_at(root, "bufferViews"),
                      gltf_list_at(root, "buffers"), .path = path};
    data.loaded = arena_allocate(root.reader->memory, data.buffers.count + 1, sizeof *data.loaded);
    data.loaded[0] = embedded;
    return data;
}

// A space in a file's name is written %20.
static char *unescaped(const char *uri, arena *memory) {
    char *name = arena_allocate(memory, strlen(uri) + 1, 1);
    for (char *out = name; *uri; out++) {
        bool is_escape =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *out = (char)(is_escape ? strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
        uri += is_escape ? strlen("%20") : 1;
    }
    return name;
}

static byte_reader read_beside(const char *model, json_field uri, const char *text) {
    arena *memory = uri.reader->memory;
    const char *name = unescaped(text, memory);
    const char *path =
        arena_adopt(memory, join_path(arena_adopt(memory, folder_of_file(model)), name));
    struct stat about;
    failure why = {.message = "it is no plain file beside the model"};
    size_t size = 0;
    bool is_barred = strchr(name, '/') || (lstat(path, &about) == 0 && !S_ISREG(about.st_mode));
    const uint8_t *bytes = is_barred ? NULL : arena_adopt(memory, read_file(path, &size, &why));
    if (!bytes) {
        complain(uri, "%s: %s", text, why.message);
    }
    return (byte_reader){bytes, bytes ? size : 0};
}

static byte_reader load_buffer(const char *model, json_field uri) {
    const char *text = read_text(required(uri), "");
    const char *digits = starts_with(text, "data:") ? strchr(text, ',') : NULL;
    if (!digits) {
        return read_beside(model, uri, text);
    }
    digits++;
    size_t size = BASE64_DECODE_LENGTH(strlen(digits));
    uint8_t *bytes = arena_allocate(uri.reader->memory, size, 1);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &size, bytes, strlen(digits), digits)) {
        complain(uri, "malformed base64");
    }
    return (byte_reader){bytes, size};
}

static size_t size_at(json_field object, const char *key) {
    return (size_t)read_whole(field_member(object, key), 0, 0, UINT32_MAX);
}

typedef struct number_run {
    byte_reader bytes;
    size_t stride; // 0 where the items are packed
    size_t type;
    bool is_normalized;
} number_run;

// `owner` has a `bufferView` and a `byteOffset`, and `typed` their type.
static number_run open_run(gltf_data *data, json_field owner, json_field typed) {
    json_field view = gltf_item(&data->views, field_member(owner, "bufferView"), NULL);
    size_t place = 0;
    json_field buffer = gltf_item(&data->buffers, field_member(view, "buffer"), &place);
    if (owner.reader->failed) {
        return (number_run){0};
    }
    if (!data->loaded[place].next) {
        data->loaded[place] = load_buffer(data->path, field_member(buffer, "uri"));
    }
    byte_reader whole = data->loaded[place];
    take_bytes(&whole, size_at(view, "byteOffset"));
    number_run run = {take_part(&whole, size_at(view, "byteLength")), size_at(view, "byteStride"),
                      size_at(typed, "componentType"),
                      read_switch(field_member(typed, "normalized"), false)};
    take_bytes(&run.bytes, size_at(owner, "byteOffset"));
    if (run.type != UNSIGNED_BYTE && run.type != UNSIGNED_SHORT && run.type != UNSIGNED_INT &&
        run.type != FLOAT) {
        complain(typed, "Luanti reads no componentType of %zu here", run.type);
    }
    return run;
}

// False past the end of the buffer's view.
static bool read_item(const number_run *run, size_t index, size_t width, float *numbers) {
    size_t size = run->type == UNSIGNED_BYTE ? 1 : run->type == UNSIGNED_SHORT ? 2 : 4;
    double whole = run->is_normalized ? ldexp(1, CHAR_BIT * (int)size) - 1 : 1;
    byte_reader from = run->bytes;
    take_bytes(&from, index * (run->stride > 0 ? run->stride : size * width));
    for (size_t i = 0; i < width; i++) {
        numbers[i] = run->type == FLOAT ? take_float(&from)
                                        : (float)((double)take_little_endian(&from, size) / whole);
    }
    return !from.overrun;
}

static bool replace_sparse_items(gltf_data *data, json_field accessor, size_t width,
                                 gltf_values *values) {
    json_field sparse = field_member(accessor, "sparse");
    json_field indices = field_member(sparse, "indices");
    number_run places = open_run(data, indices, indices);
    number_run items = open_run(data, field_member(sparse, "values"), accessor);
    size_t count = size_at(sparse, "count");
    bool ok = count <= values->count;
    for (size_t i = 0; ok && i < count; i++) {
        float place = 0;
        ok = read_item(&places, i, 1, &place) && place >= 0 && place < (double)values->count &&
             read_item(&items, i, width, &values->numbers[(size_t)place * width]);
    }
    return ok;
}

gltf_values gltf_read_accessor(gltf_data *data, json_field index, size_t width, size_t most) {
    if (!index.value || index.reader->failed) {
        return (gltf_values){0};
    }
    json_field accessor = gltf_item(&data->accessors, index, NULL);
    gltf_values values = {.count = size_at(accessor, "count")};
    if (values.count > most) {
        complain(accessor, "%zu items are past the limit of %zu", values.count, most);
        return (gltf_values){0};
    }
    values.numbers = allocate(values.count * width, sizeof *values.numbers);
    bool ok = true;
    if (field_member(accessor, "bufferView").value) {
        number_run run = open_run(data, accessor, accessor);
        for (size_t i = 0; ok && i < values.count; i++) {
            ok = read_item(&run, i, width, &values.numbers[i * width]);
        }
    }
    if (!ok || (field_member(accessor, "sparse").value &&
                !replace_sparse_items(data, accessor, width, &values))) {
        complain(accessor, "it reaches past the end of its data");
    }
    return values;
}
