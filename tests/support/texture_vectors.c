#include "support/texture_vectors.h"

#include "support/files.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

// The data is part of the repository, and benchmarks use it too, outside any test.
static void *or_give_up(void *read, const failure *why) {
    if (!read) {
        say("%s", why->message);
        exit(EXIT_FAILURE);
    }
    return read;
}

cJSON *read_texture_vectors(void) {
    failure why = {0};
    size_t size = 0;
    char *text = or_give_up(read_file(VECTORS_FOLDER "/vectors.jsonl", &size, &why), &why);
    cJSON *vectors = or_exit(cJSON_CreateArray());
    for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        cJSON_AddItemToArray(vectors, cJSON_Parse(line));
    }
    free(text);
    return vectors;
}

media_library *open_vector_media(void) {
    static const char *const folders[] = {VECTORS_FOLDER "/media"};
    failure why = {0};
    return or_give_up(media_open(&(media_sources){folders, COUNT_OF(folders)}, &why), &why);
}
