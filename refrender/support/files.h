// Whole files and folders, on the disk or in a zip. Every failure names the path.
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include "support/memory.h"

#include <stddef.h>

#define LEADS_NOWHERE " is a link that leads nowhere"

// The bytes are followed by a NUL that `size` does not count. Release them with free().
char *read_file(const char *path, size_t *size, failure *why);

// The same for an earlier run's output, which read_file() would keep from being replaced.
char *peek_file(const char *path, size_t *size, failure *why);

// With no guard, for a scratch folder, which is then not watched. What a command gives its user
// goes through support/output.h.
bool write_file(const char *path, const void *bytes, size_t size, failure *why);

// Makes the folder and any missing parents.
bool make_folders(const char *path, failure *why);

// The same for the folder that a file is to go in.
bool make_parent_folder(const char *path, failure *why);

// Adds the names in a folder that do not start with a dot, in order.
bool list_folder(const char *path, arena *names, failure *why);

// The same names on the disk as one text, each with a slash after it, or NULL. Release it with
// free().
char *read_names_in(const char *folder);

bool is_file(const char *path);
bool is_folder(const char *path);
bool is_broken_link(const char *path);
bool is_same_file(const char *a, const char *b);

// Release these three with free().
char *join_path(const char *folder, const char *name);
char *folder_of_file(const char *path);

// Where a path leads, or would once its missing folders were made: absolute, and through no link.
char *resolve_path(const char *path);

// By any link. A folder is within itself.
bool lies_within(const char *path, const char *folder);

// The path of one of Skink's own folders, such as "fixtures", wherever the program was started
// from: under $SKINK_HOME, else in the installation, else in the source tree. Release with free().
char *built_in_path(const char *name);

// Whether a path leads into that folder of Skink's own.
bool is_built_in(const char *path, const char *name);

#endif
