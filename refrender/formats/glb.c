#include "formats/glb.h"

#include "formats/json.h"
#include "support/digest.h"
#include "support/memory.h"
#include "support/output.h"

#include <assert.h>
#include <skink/base.h>
#include <stdlib.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are copied as they are");

#define GENERATOR "skink "
#define DIGEST_KEY "skink_digest"
#define DIGEST_START "\"" DIGEST_KEY "\":\""
#define BLANK_DIGEST "0000000000000000"
#define GLB_MAGIC "glTF"

enum {
    GLB_VERSION = 2,
    ALIGNMENT = 4,
};

typedef struct glb_header {
    char magic[4];
    uint32_t version;
    uint32_t file_size;
} glb_header;

typedef struct chunk_header {
    uint32_t size;
    char kind[4];
} chunk_header;

void glb_start(glb *file) {
    *file = (glb){or_exit(cJSON_CreateObject())};
    file->stream = or_exit(open_memstream(&file->bytes, &file->size));
    cJSON *asset = cJSON_AddObjectToObject(file->json, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", GENERATOR SKINK_VERSION);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(asset, "extras"), DIGEST_KEY, BLANK_DIGEST);
}

void glb_free(glb *file) {
    fclose(file->stream);
    free(file->bytes);
    cJSON_Delete(file->json);
}

static cJSON *member(cJSON *parent, const char *key,
                     cJSON *(*add)(cJSON *parent, const char *key)) {
    cJSON *found = cJSON_GetObjectItemCaseSensitive(parent, key);
    return found ? found : or_exit(add(parent, key));
}

cJSON *glb_append(cJSON *parent, const char *key, cJSON *referrer, const char *reference) {
    cJSON *list = member(parent, key, cJSON_AddArrayToObject);
    if (referrer) {
        cJSON_AddNumberToObject(referrer, reference, cJSON_GetArraySize(list));
    }
    return json_append_object(list);
}

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

cJSON *glb_add_view(glb *file, cJSON *user, const void *bytes, size_t size) {
    cJSON *view = glb_append(file->json, "bufferViews", user, "bufferView");
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)ftell(file->stream));
    cJSON_AddNumberToObject(view, "byteLength", (double)size);
    fwrite(bytes, 1, size, file->stream);
    fwrite((char[ALIGNMENT]){0}, 1, aligned(size) - size, file->stream);
    return view;
}

cJSON *glb_extension(glb *file, cJSON *owner, const char *name) {
    cJSON *used = member(file->json, "extensionsUsed", cJSON_AddArrayToObject);
    const cJSON *declared = used->child;
    while (declared && strcmp(declared->valuestring, name) != 0) {
        declared = declared->next;
    }
    if (!declared) {
        cJSON_AddItemToArray(used, cJSON_CreateString(name));
    }
    return member(member(owner, "extensions", cJSON_AddObjectToObject), name,
                  cJSON_AddObjectToObject);
}

void glb_add_vector(cJSON *object, const char *key, vector value) {
    cJSON_AddItemToObject(object, key,
                          cJSON_CreateDoubleArray((double[]){value.x, value.y, value.z}, 3));
}

static char *put_chunk(char *at, chunk_header header, const char *bytes, size_t size,
                       char padding) {
    at = mempcpy(at, &header, sizeof header);
    memset(mempcpy(at, bytes, size), padding, header.size - size);
    return at + header.size;
}

// A model holds the digest of itself with that left blank. 0.1.0's have none.
static void seal(char *bytes, size_t size) {
    char *key = memmem(bytes, size, DIGEST_START, strlen(DIGEST_START));
    if (key && (size_t)(bytes + size - key) >= strlen(DIGEST_START BLANK_DIGEST)) {
        char *digits = key + strlen(DIGEST_START);
        memset(digits, '0', strlen(BLANK_DIGEST));
        memcpy(digits, digest_of(bytes, size).text, sizeof BLANK_DIGEST - 1);
    }
}

static bool is_untouched_model(const char *bytes, size_t size) {
    static const char mark[] = "\"generator\":\"" GENERATOR;
    char *copy = memcpy(allocate(size, 1), bytes, size);
    seal(copy, size);
    bool is = memmem(bytes, size, mark, strlen(mark)) && memcmp(copy, bytes, size) == 0;
    free(copy);
    return is;
}

static bool write_chunks(const glb *file, const char *text, const char *path, failure *why) {
    static const output_kind glb_output = {"a model that Skink wrote, and nobody has edited",
                                           .matches = is_untouched_model,
                                           .is_placed_by_user = true};
    size_t length = strlen(text);
    size_t size = sizeof(glb_header) + sizeof(chunk_header) + aligned(length) +
                  (file->size > 0 ? sizeof(chunk_header) + file->size : 0);
    if (size > UINT32_MAX) {
        return FAIL(why, "%s: past the limit of 4 GiB for a binary glTF", path);
    }
    char *whole = allocate(size, 1);
    char *at = mempcpy(whole, &(glb_header){GLB_MAGIC, GLB_VERSION, size}, sizeof(glb_header));
    at = put_chunk(at, (chunk_header){aligned(length), "JSON"}, text, length, ' ');
    if (file->size > 0) {
        put_chunk(at, (chunk_header){file->size, "BIN"}, file->bytes, file->size, '\0');
    }
    seal(whole, size);
    bool ok = write_output(path, &glb_output, whole, size, why);
    free(whole);
    return ok;
}

bool glb_write(glb *file, const char *path, failure *why) {
    if (fflush(file->stream) != 0 || ferror(file->stream)) {
        return FAIL(why, "%s: out of memory", path);
    }
    if (file->size > 0) {
        cJSON *buffer = glb_append(file->json, "buffers", NULL, NULL);
        cJSON_AddNumberToObject(buffer, "byteLength", (double)file->size);
    }
    char *text = or_exit(cJSON_PrintUnformatted(file->json));
    bool ok = write_chunks(file, text, path, why);
    cJSON_free(text);
    return ok;
}
