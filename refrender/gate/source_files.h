// The images, models and shaders that a drawing was made from, as a golden records them.
#ifndef GATE_SOURCE_FILES_H
#define GATE_SOURCE_FILES_H

#include "luanti/media_log.h"
#include "render/shader_use.h"

typedef struct source_file {
    const char *name; // as a scene or an #include asks for it
    const char *from; // "media" or "pack", or as in a used_source
    const char *path; // NULL for a built-in shader
    hex_digest digest;
} source_file;

// Zeroed, it is empty.
typedef struct source_files {
    LIST(source_file) list; // by name, and each once
    arena text;
} source_files;

void add_media_sources(source_files *files, const media_log *log);

// The images that a fixture gave its samplers count as media.
void add_shader_sources(source_files *shaders, source_files *media, const shader_use *used);

// NULL if there is none.
const source_file *find_source(const source_files *files, const char *name, const char *from);

void source_files_free(source_files *files);

#endif
