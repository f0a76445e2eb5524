#include "support/inputs.h"

#include "support/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

// A tsearch tree of stamps. The time tells a file from an earlier one whose inode it has been
// given.
static void *inputs;
static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;

static FILE *dependence_log;

void log_dependences_to(FILE *log) {
    dependence_log = log;
}

static void log_path(const char *path, dependence kind, file_stamp stamp, const char *names) {
    if (dependence_log) {
        flockfile(dependence_log);
        fwrite(&(logged_path){stamp, kind}, sizeof(logged_path), 1, dependence_log);
        fprintf(dependence_log, "%s%c%s%c", path, '\0', names, '\0');
        fflush(dependence_log); // the run may yet crash
        funlockfile(dependence_log);
    }
}

file_stamp stamp_path(const char *path, dependence kind) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return (file_stamp){0};
    }
    return kind == ON_TYPE ? (file_stamp){about.st_mode & S_IFMT}
                           : (file_stamp){about.st_mode,
                                          about.st_dev,
                                          about.st_ino,
                                          (uint64_t)about.st_size,
                                          (uint64_t)about.st_mtim.tv_sec,
                                          (uint64_t)about.st_mtim.tv_nsec};
}

mode_t note_type(const char *path) {
    file_stamp stamp = stamp_path(path, ON_TYPE);
    log_path(path, ON_TYPE, stamp, "");
    return (mode_t)stamp.mode;
}

void note_listing(const char *folder, const char *names) {
    log_path(folder, ON_NAMES, (file_stamp){0}, names);
}

void note_output(const char *path) {
    log_path(path, ON_NOTHING, (file_stamp){0}, "");
}

static int by_identity(const void *a, const void *b) {
    return memcmp(a, b, sizeof(file_stamp));
}

void note_input_read(const char *path) {
    file_stamp *added = allocate(1, sizeof *added);
    *added = stamp_path(path, ON_CONTENTS);
    log_path(path, ON_CONTENTS, *added, "");
    pthread_mutex_lock(&inputs_lock);
    bool is_kept =
        added->mode != 0 && *(file_stamp **)or_exit(tsearch(added, &inputs, by_identity)) == added;
    pthread_mutex_unlock(&inputs_lock);
    if (!is_kept) {
        free(added);
    }
}

bool is_input(const char *path) {
    file_stamp sought = stamp_path(path, ON_CONTENTS);
    pthread_mutex_lock(&inputs_lock);
    bool is = tfind(&sought, &inputs, by_identity) != NULL;
    pthread_mutex_unlock(&inputs_lock);
    return is;
}
