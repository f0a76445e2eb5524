// One of a world's databases. Nothing is written in the file or beside it, and a server may have it
// open.
#ifndef LUANTI_SQLITE_FILE_H
#define LUANTI_SQLITE_FILE_H

#include "support/failure.h"

#include <sqlite3.h>

typedef struct sqlite_file {
    char *path;
    sqlite3 *connection;
} sqlite_file;

// It must be closed even if this fails.
bool sqlite_file_open(const char *path, sqlite_file *database, failure *why);
void sqlite_file_close(sqlite_file *database);

// Describes the connection's last error, and gives false.
bool fail_in_sqlite(const sqlite_file *database, failure *why);

#endif
