#include "luanti/postgres_link.h"

#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define CONNECT_SECONDS "10"
#define CORRUPTION_CLASS "XX00" // of SQLSTATE
// A scan of a whole table would end at any corrupt page of it.
#define BEGIN_SQL                                                                                  \
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL lock_timeout = '10s'; "            \
    "SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SAVEPOINT sound"

static bool fail_in_postgres(const postgres_link *link, failure *why) {
    const char *message = pq.PQerrorMessage(link->connection);
    return FAIL(why, "%s: %.*s", link->name, (int)strcspn(message, "\n"), message);
}

PGresult *check_postgres(const postgres_link *link, PGresult *result, bool *is_damaged,
                         failure *why) {
    if (pq.PQresultStatus(result) == PGRES_TUPLES_OK ||
        pq.PQresultStatus(result) == PGRES_COMMAND_OK) {
        return result;
    }
    fail_in_postgres(link, why);
    const char *state = pq.PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (is_damaged) {
        *is_damaged = state && starts_with(state, CORRUPTION_CLASS);
        pq.PQclear(pq.PQexec(link->connection, "ROLLBACK TO sound"));
    }
    pq.PQclear(result);
    return NULL;
}

bool postgres_link_open(const conf_file *world_mt, const char *key, postgres_link *link,
                        failure *why) {
    *link = (postgres_link){format_text("%s: %s", world_mt->path, key)};
    if (!load_libpq(why)) {
        return FAIL_WITHIN(why, "%s", link->name);
    }
    const char *stated = conf_value(world_mt, key, "");
    // libpq's own complaint would quote the text, password and all.
    PQconninfoOption *parts = *stated ? pq.PQconninfoParse(stated, NULL) : NULL;
    if (!parts) {
        return FAIL(why, "%s is %s", link->name, *stated ? "no connection string" : "not set");
    }
    pq.PQconninfoFree(parts);
    // What the string says goes over what comes before it.
    link->connection = or_exit(pq.PQconnectdbParams(
        (const char *[]){"connect_timeout", "fallback_application_name", "dbname", NULL},
        (const char *[]){CONNECT_SECONDS, "skink", stated, NULL}, true));
    if (pq.PQstatus(link->connection) != CONNECTION_OK) {
        return fail_in_postgres(link, why);
    }
    PGresult *begun = check_postgres(link, pq.PQexec(link->connection, BEGIN_SQL), NULL, why);
    bool ok = begun != NULL;
    pq.PQclear(begun);
    return ok;
}

void postgres_link_close(postgres_link *link) {
    if (link->connection) {
        pq.PQfinish(link->connection);
    }
    free(link->name);
}
