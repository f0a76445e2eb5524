// The files in and under a folder of media, by name.
#ifndef LUANTI_MEDIA_FOLDER_H
#define LUANTI_MEDIA_FOLDER_H

#include "formats/image_name.h"
#include "support/memory.h"

#include <stdint.h>

#define MINECRAFT_MARKER "pack.mcmeta"

// Of two files with one name, the one whose role is later here is used.
typedef enum media_role {
    MEDIA_IGNORED, // under a folder whose name starts with `_`: listed, but never found
    MEDIA_LOOSE,
    MEDIA_OF_MOD,  // in a mod's own textures, sounds, media or models folder
    MEDIA_OF_GAME, // in a game's own textures folder
} media_role;

typedef struct media_file {
    const char *path;
    const char *relative_path; // from the folder
    const char *name;          // with its extension in lower case
    bool in_minecraft_pack;    // in or under a folder with a pack.mcmeta
    media_role role;
    size_t mod_rank;      // higher for a mod that loads after another
    size_t folder_rank;   // higher for a mod's textures than for its media, and then its models
    const char *mod_name; // NULL outside a mod
    bool is_broken;       // a link that leads nowhere, listed so that whatever wants it fails
    int32_t overlay;      // of a Minecraft pack: 0 outside any, and higher for one that wins
} media_file;

enum {
    OVERLAY_OF_OTHER_FORMAT = -1 // such a file is listed, but no path means it
};

// The path by which Minecraft knows a file, from "assets/" on. Outside such a folder, it is the
// relative path.
const char *resource_path(const media_file *file);

// Whether it is under a mod's folder of "assets", and not Minecraft's.
bool is_of_other_namespace(const media_file *file);

// Zeroed, it is empty.
typedef struct media_folder {
    LIST(media_file) files; // by name, and for each name the one to use first
    const char *root;       // what their relative paths start from, which in a zip may be a folder
    arena text;
} media_folder;

// Takes a folder or a zip. Follows links, but enters no folder twice. Passes over whatever starts
// with a dot.
bool media_folder_open(const char *path, media_folder *folder, failure *why);
void media_folder_close(media_folder *folder);

// The same for files that are not on a disk, from their paths under `root`. It knows of no mods.
void media_folder_of_names(const char *root, const char *const *paths, size_t count,
                           media_folder *folder);

// The nearest folder above this one that has a pack.mcmeta, or NULL. Release it with free().
char *minecraft_pack_above(const char *folder);

// The path of a pack.mcmeta in or above a folder, or NULL. Release it with free().
char *minecraft_marker_over(const char *folder);

// A link that leads nowhere and may have been to a subfolder, as its name has no extension.
bool may_be_lost_folder(const media_file *file);

// The next file of the same name, or NULL.
const media_file *media_folder_next(const media_folder *folder, const media_file *file);

// The file to use for a name, or NULL. The case of the extension does not matter.
const media_file *media_folder_find(const media_folder *folder, const char *name);

#endif
