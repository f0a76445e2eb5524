#include "luanti/libpq.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#define LIBPQ_FILE "libpq.so.5"

libpq_functions pq;

static void load(void) {
    void *library = dlopen(LIBPQ_FILE, RTLD_NOW);
    if (library) {
#define LOAD(name) memcpy((void *)&pq.name, (void *[]){dlsym(library, #name)}, sizeof(void *));
        LIBPQ_FUNCTIONS(LOAD)
    }
}

bool load_libpq(failure *why) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return pq.PQclear ||
           FAIL(why, "reading PostgreSQL needs " LIBPQ_FILE ", which cannot be loaded");
}
