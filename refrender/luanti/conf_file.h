// A file of Luanti's settings, such as a world.mt or a mod.conf: lines of `key = value`.
#ifndef LUANTI_CONF_FILE_H
#define LUANTI_CONF_FILE_H

#include "support/name_table.h"

typedef struct conf_file {
    char *path;
    name_table keys;
    arena values; // numbered as the keys are
} conf_file;

// A file that is absent has no settings. It must be freed even if this fails.
bool conf_file_read(const char *folder, const char *name, conf_file *file, failure *why);
void conf_file_free(conf_file *file);

// The last that the file gives for the key. The lines of a long value are joined by spaces.
const char *conf_value(const conf_file *file, const char *key, const char *otherwise);

#endif
