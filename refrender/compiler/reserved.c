// Keeps a shader from going round the pass: by the runtime's own names, or by a storage buffer,
// which other lanes share.
#include "compiler/lowering.h"

#include "compiler/built_in_shaders.h"
#include "support/text.h"

#include <string.h>

#define QUEUE_FUNCTION RUNTIME_PREFIX "enqueue(" // for the passes alone

// What the runtime offers to the passes, and what its macros stand for.
static const char *const offered[] = {
    "discard",    "features",   "first_lane", "frame_word",   "is_helper",
    "is_watched", "iterations", "lane",       "undo_discard",
};

static bool is_reserved(const char *name) {
    if (!starts_with(name, RUNTIME_PREFIX)) {
        return false;
    }
    name += strlen(RUNTIME_PREFIX);
    size_t length = strcspn(name, "(");
    bool is_offered = false;
    for (size_t i = 0; i < COUNT_OF(offered); i++) {
        is_offered |= strlen(offered[i]) == length && strncmp(name, offered[i], length) == 0;
    }
    return !is_offered;
}

static void refuse_name(lowering *pass, const char *name) {
    refuse(pass, "'%.*s' is a name of Skink's own, as is any that starts with " RUNTIME_PREFIX,
           (int)strcspn(name, "("), name);
}

bool is_runtimes(const lowering *pass, uint32_t function) {
    const shader_file *file = pass->options->source->files.items[pass->ids[function].line.file];
    return !file->path && starts_with(file->name, RUNTIME_FOLDER);
}

void check_definition(lowering *pass, uint32_t function) {
    if (starts_with(pass->module.names[function], RUNTIME_PREFIX) && !is_runtimes(pass, function)) {
        pass->function.line = pass->ids[function].line;
        refuse_name(pass, pass->module.names[function]);
    }
}

void check_use(lowering *pass, uint32_t id) {
    const uint32_t *definition = pass->module.definitions[id];
    const shader_text *source = pass->options->source;
    bool is_variable = op_of(definition) == SpvOpVariable;
    if (is_runtimes(pass, pass->function.id) ||
        (is_variable ? definition[3] == SpvStorageClassFunction
                     : op_of(definition) != SpvOpFunction)) {
        return;
    }
    bool is_in_pass = pass->ids[pass->function.id].line.file < source->first_body_file;
    if (is_in_pass && starts_with(pass->module.names[id], QUEUE_FUNCTION)) {
        pass->made->has_queues = true;
    } else if (is_variable && definition[3] == SpvStorageClassStorageBuffer && !is_in_pass) {
        refuse(pass, "a storage buffer has no exact form: give a shader uniforms or images");
    } else if (is_reserved(pass->module.names[id])) {
        refuse_name(pass, pass->module.names[id]);
    }
}
