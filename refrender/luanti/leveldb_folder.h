// One of a world's LevelDB databases. LevelDB cannot open one without locking it and writing to it,
// so it is given a scratch folder that has copies of the logs and links to the tables.
#ifndef LUANTI_LEVELDB_FOLDER_H
#define LUANTI_LEVELDB_FOLDER_H

#include "support/failure.h"

#include <leveldb/c.h>

typedef struct leveldb_folder {
    char *path;
    char *scratch;
    leveldb_options_t *options;
    leveldb_readoptions_t *reading;
    leveldb_t *database;
    char *damage; // LevelDB's words for what it had to pass over to open it, or NULL
} leveldb_folder;

// It must be closed even if this fails.
bool leveldb_folder_open(const char *path, leveldb_folder *folder, failure *why);
void leveldb_folder_close(leveldb_folder *folder);

// True if LevelDB's `error` is NULL. It releases the error. `is_damaged` may be NULL.
bool check_leveldb(const leveldb_folder *folder, char *error, bool *is_damaged, failure *why);

#endif
