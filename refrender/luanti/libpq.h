// PostgreSQL's client library, loaded when a world first needs it. Linked in, it and the twenty
// libraries under it would more than double the time that every command takes to start.
#ifndef LUANTI_LIBPQ_H
#define LUANTI_LIBPQ_H

#include "support/failure.h"

#include <libpq-fe.h>

// clang-format off
#define LIBPQ_FUNCTIONS(X)                                                                         \
    X(PQclear) X(PQconnectdbParams) X(PQconninfoFree) X(PQconninfoParse) X(PQerrorMessage)         \
    X(PQexec) X(PQexecParams) X(PQfinish) X(PQgetlength) X(PQgetvalue) X(PQntuples)                \
    X(PQresultErrorField) X(PQresultStatus) X(PQstatus)
// clang-format on

typedef struct libpq_functions {
#define AS_MEMBER(name) __typeof__(name) *(name);
    LIBPQ_FUNCTIONS(AS_MEMBER)
} libpq_functions;

// Each is NULL until load_libpq() has succeeded.
extern libpq_functions pq;

bool load_libpq(failure *why);

#endif
