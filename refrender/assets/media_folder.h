// The files in and under a folder of media, by name.
#ifndef ASSETS_MEDIA_FOLDER_H
#define ASSETS_MEDIA_FOLDER_H

#include "support/memory.h"

typedef struct media_file {
    const char *path;
    const char *relative_path; // from the folder
    const char *name;          // with its extension in lower case
    bool in_minecraft_pack;    // in or under a folder with a pack.mcmeta
    size_t rank;               // of two files with one name, the higher is used
} media_file;

// Zeroed, it is empty.
typedef struct media_folder {
    LIST(media_file) files; // by name, and for each name the one to use first
    arena text;
} media_folder;

// Follows links, but enters no folder twice. Like Luanti, it passes over folders whose names start
// with `.` or `_`.
bool media_folder_open(const char *path, media_folder *folder, failure *why);
void media_folder_close(media_folder *folder);

// The file to use for a name, or NULL. The case of the extension does not matter.
const media_file *media_folder_find(const media_folder *folder, const char *name);

// As media_folder_find, for a name with folders before it. It prefers a file whose path ends so,
// then one in a Minecraft pack's block folder.
const media_file *media_folder_find_path(const media_folder *folder, const char *path);

// The extensions of images, with their dots, in the order that Luanti tries them. NULL ends them.
extern const char *const image_extensions[];

bool is_image_name(const char *name);

#endif
