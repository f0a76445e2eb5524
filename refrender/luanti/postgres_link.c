#include "luanti/postgres_link.h"

#include <stdlib.h>
#include <string.h>

#define CONNECT_SECONDS "10"

static bool fail_in_postgres(const postgres_link *link, failure *why) {
    const char *message = PQerrorMessage(link->connection);
    return FAIL(why, "%s: %.*s", link->name, (int)strcspn(message, "\n"), message);
}

PGresult *check_postgres(const postgres_link *link, PGresult *result, failure *why) {
    if (PQresultStatus(result) == PGRES_TUPLES_OK || PQresultStatus(result) == PGRES_COMMAND_OK) {
        return result;
    }
    PQclear(result);
    fail_in_postgres(link, why);
    return NULL;
}

bool postgres_link_open(const conf_file *world_mt, const char *key, postgres_link *link,
                        failure *why) {
    *link = (postgres_link){format_text("%s: %s", world_mt->path, key)};
    const char *stated = conf_value(world_mt, key, "");
    // libpq's own complaint would quote the text, password and all.
    PQconninfoOption *parts = *stated ? PQconninfoParse(stated, NULL) : NULL;
    if (!parts) {
        return FAIL(why, "%s is %s", link->name, *stated ? "no connection string" : "not set");
    }
    PQconninfoFree(parts);
    // What the string says goes over what comes before it.
    link->connection = or_exit(PQconnectdbParams(
        (const char *[]){"connect_timeout", "fallback_application_name", "dbname", NULL},
        (const char *[]){CONNECT_SECONDS, "skink", stated, NULL}, true));
    if (PQstatus(link->connection) != CONNECTION_OK) {
        return fail_in_postgres(link, why);
    }
    PGresult *begun = check_postgres(
        link, PQexec(link->connection, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"), why);
    bool ok = begun != NULL;
    PQclear(begun);
    return ok;
}

void postgres_link_close(postgres_link *link) {
    PQfinish(link->connection);
    free(link->name);
}
