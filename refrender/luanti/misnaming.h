// The one rule on slips: a file or a texture map's row is misnamed if it nearly names an image that
// is looked for and missed, and is no other texture's. Two real words, such as glass and grass, are
// no slip. Two or more wrong letters count only if the folder gave nothing.
#ifndef LUANTI_MISNAMING_H
#define LUANTI_MISNAMING_H

#include "luanti/media.h"
#include "luanti/node_dump.h"

// What is searched, and what tells another texture's name from a slip.
typedef struct name_search {
    const media_library *game;
    const media_folder *pack;
    const texture_map *map;
    const media_sources *sources; // which names the pack and the map
    const node_dump *nodes;       // these two may be NULL
    const name_table *drawn;
    bool doubts_spelling; // what is sought may itself be mistyped, so only its form is judged
} name_search;

// Zeroed, it is empty.
typedef struct misnamings {
    name_table places;               // a file's path from its folder, or a row's file and line
    LIST(const char *) messages;     // one a place
    LIST(const char *) proper_names; // one a place: NULL for a row
    arena text;
} misnamings;

bool check_none_misnamed(const misnamings *found, failure *why);
void misnamings_free(misnamings *found);

name_search search_of(const media_library *library, const node_dump *nodes);

// `sought` has the names of albedos and of their maps, as the game would call them. The first finds
// files and the pack's side of rows, and the second the game's side.
void find_misnamed_in_pack(const name_search *search, const name_table *sought, misnamings *found);
void find_misnamed_rows(const name_search *search, const name_table *sought, misnamings *found);

// Adds a message for each slip in the pack, the map, the media and the overrides that bears on what
// the library has been asked for. `nodes` may be NULL.
void list_slips(const media_library *library, const node_dump *nodes, name_table *messages);

// For one texture that is read from beside `path`, with no game or pack around it.
bool check_names_beside(const char *path, const char *albedo, failure *why);

// Adds a texture's albedo and both its maps to what is sought.
void seek_texture(const char *albedo, name_table *sought);
void seek_game_textures(const media_library *library, name_table *sought);

#endif
