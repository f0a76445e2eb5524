// Folders of textures, and a pack over them, served to the core.
#ifndef LUANTI_MEDIA_H
#define LUANTI_MEDIA_H

#include "formats/model.h"
#include "luanti/media_folder.h"
#include "luanti/media_log.h"
#include "luanti/texture_map.h"
#include "luanti/texture_overrides.h"
#include "support/failure.h"

#include <skink/media.h>

#define ENGINE_BLANK "blank.png"

typedef enum normal_y {
    NORMAL_Y_AUTO, // down in or under a folder with a pack.mcmeta, otherwise up
    NORMAL_Y_UP,
    NORMAL_Y_DOWN,
} normal_y;

typedef struct media_sources {
    // Searched recursively; a later folder wins.
    const char *const *folders;
    size_t folder_count;
    // A fixture's own art, used for what the folders lack. Its companions go with its own albedos
    // only, never onto one from the folders or the pack.
    const char *const *fallback_folders;
    size_t fallback_count;
    const char *pack;        // may be NULL
    const char *texture_map; // may be NULL
    normal_y pack_normal_y;
    uint32_t texture_size; // 0 for no cap
    bool withhold_companions;
} media_sources;

// Zeroed, it is empty.
typedef struct media_use {
    name_table sources; // the folders, pack and texture map that gave anything, as they were named
    name_table sought;  // the images that were looked for
    name_table slips;   // a message for each file or line that seems misnamed
} media_use;

void media_use_free(media_use *use);

typedef struct media_library media_library;

// The text in `sources` must outlive the library.
media_library *media_open(const media_sources *sources, failure *why);
void media_close(media_library *library);

// Owned by the library. It reads each file when first asked for it, and an error from it names the
// file at fault.
skink_media *media_store(media_library *library);

// Frees the images in the store, which reads each again if it is asked for it.
void media_forget_images(media_library *library);

// The rules of every override.txt, in the order to apply them: each game's, then the pack's.
bool media_read_overrides(media_library *library, texture_overrides *overrides, failure *why);

// Empty if none was given.
const texture_map *media_texture_map(const media_library *library);

// The file for a node's or an entity's `mesh`, or NULL. As in Luanti, a pack replaces no model.
const media_file *media_find_model(const media_library *library, const char *name);

// As model_read_file(), and the model joins the log of what was read.
bool media_read_model(media_library *library, const media_file *file, model_use use,
                      skink_model *model, arena *memory, failure *why);

// The files behind the store, for commands that work on a pack as files.
const media_folder *media_pack_files(const media_library *library);
const media_folder *media_game_files(const media_library *library,
                                     size_t index); // NULL past the last
const media_folder *media_fallback_files(const media_library *library, size_t index);

// The file that the store reads for a key, or NULL.
const media_file *media_locate(const media_library *library, const skink_media_key *key);

// The file of one kind for an albedo's name or path in a pack, or NULL.
const media_file *media_find_in_pack(const media_folder *pack, const char *path,
                                     skink_image_kind kind);

// Reads a located file as it is stored: neither capped nor with its green turned. It warns of an
// `_n` that contradicts its direction. Release the image with skink_image_free(NULL, &file->image).
bool media_read_image(const media_library *library, const skink_media_key *key,
                      const media_file *from, skink_media_file *file, failure *why);

void media_warn_of_contradiction(const char *path, const skink_media_file *normal);

const media_log *media_files_read(const media_library *library);

// One line, if a fixture's own art was read for want of the user's.
void media_warn_of_stand_ins(const media_library *library);

const media_sources *media_sources_of(const media_library *library);

// The links that lead nowhere, in the place of a file that was looked for or of a pack's subfolder.
// The store takes such an image for missing.
void list_broken_links(const media_library *library, name_table *paths);
bool check_links_lead_somewhere(const media_library *library, failure *why);

const media_use *media_use_so_far(const media_library *library);

// While it is idle, reading a file is no use of its folder or pack.
void media_set_idle(media_library *library, bool is_idle);

// Where one who knows the nodes that are drawn adds the slips in an override.txt.
name_table *media_slips(media_library *library);

// Each counts the sources of that name as used, without reading them.
void media_want_texture(media_library *library, const char *name, bool with_companions);
void media_want_model(media_library *library, const char *name);

#endif
