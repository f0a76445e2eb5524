// Translates the shader that a user has most likely just edited, while the driver starts and the
// scene is built. It only fills the compiler's cache.
#ifndef RENDER_PREFETCH_H
#define RENDER_PREFETCH_H

#include "support/shader_choices.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct prefetch {
    pthread_t thread;
    bool is_running;
} prefetch;

// The flags must last until it is finished.
void start_prefetch(prefetch *work, shader_choices *flags);

// It may be called again.
void finish_prefetch(prefetch *work);

#endif
