#include "support/inputs.h"

#include "support/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The time tells a file from an earlier one whose inode it has been given.
typedef struct input {
    uint64_t identity[4];
} input;

static void *inputs; // a tsearch tree
static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;

static bool identify(const char *path, input *file) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return false;
    }
    *file = (input){{about.st_dev, about.st_ino, (uint64_t)about.st_mtim.tv_sec,
                     (uint64_t)about.st_mtim.tv_nsec}};
    return true;
}

static int by_identity(const void *a, const void *b) {
    return memcmp(a, b, sizeof(input));
}

void note_input_read(const char *path) {
    input *added = allocate(1, sizeof *added);
    bool exists = identify(path, added);
    pthread_mutex_lock(&inputs_lock);
    bool is_kept = exists && *(input **)or_exit(tsearch(added, &inputs, by_identity)) == added;
    pthread_mutex_unlock(&inputs_lock);
    if (!is_kept) {
        free(added);
    }
}

bool is_input(const char *path) {
    input sought;
    bool exists = identify(path, &sought);
    pthread_mutex_lock(&inputs_lock);
    bool is = exists && tfind(&sought, &inputs, by_identity);
    pthread_mutex_unlock(&inputs_lock);
    return is;
}
