// A connection to one of a world's PostgreSQL databases, in one read-only transaction.
#ifndef LUANTI_POSTGRES_LINK_H
#define LUANTI_POSTGRES_LINK_H

#include "luanti/conf_file.h"
#include "luanti/libpq.h"

typedef struct postgres_link {
    char *name; // the file and the key, since the value may hold a password
    PGconn *connection;
} postgres_link;

// `key` is the setting that holds the connection string. It must be closed even if this fails.
bool postgres_link_open(const conf_file *world_mt, const char *key, postgres_link *link,
                        failure *why);
void postgres_link_close(postgres_link *link);

// Passes on a result that is no error, and otherwise gives NULL. Release it with PQclear().
// `is_damaged` may be NULL.
PGresult *check_postgres(const postgres_link *link, PGresult *result, bool *is_damaged,
                         failure *why);

#endif
