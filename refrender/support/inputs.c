#include "support/inputs.h"

#include "support/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The time tells a file from an earlier one whose inode it has been given.
typedef struct input {
    uint64_t identity[4];
    input_role role;
} input;

static void *inputs; // a tsearch tree
static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;

static input input_of(const struct stat *about) {
    return (input){{about->st_dev, about->st_ino, (uint64_t)about->st_mtim.tv_sec,
                    (uint64_t)about->st_mtim.tv_nsec}};
}

static int by_identity(const void *a, const void *b) {
    const input *first = a;
    const input *second = b;
    return memcmp(first->identity, second->identity, sizeof first->identity);
}

void note_input(const struct stat *about, input_role role) {
    input *added = allocate(1, sizeof *added);
    *added = input_of(about);
    pthread_mutex_lock(&inputs_lock);
    input *kept = *(input **)or_exit(tsearch(added, &inputs, by_identity));
    kept->role = role > kept->role ? role : kept->role;
    pthread_mutex_unlock(&inputs_lock);
    if (kept != added) {
        free(added);
    }
}

void note_input_read(const char *path) {
    struct stat about;
    if (stat(path, &about) == 0) {
        note_input(&about, INPUT_READ);
    }
}

input_role role_of_file(const struct stat *about) {
    input sought = input_of(about);
    pthread_mutex_lock(&inputs_lock);
    input *const *found = tfind(&sought, &inputs, by_identity);
    input_role role = found ? (*found)->role : INPUT_NONE;
    pthread_mutex_unlock(&inputs_lock);
    return role;
}
