// The record, kept in an output folder, of the files that Skink wrote there. Its paths are only
// compared with those found in the folder, so a false one leads nowhere.
#ifndef TOOLS_PACK_PACK_RECORD_H
#define TOOLS_PACK_PACK_RECORD_H

#include "support/digest.h"
#include "support/name_table.h"
#include "support/output.h"

#define PACK_RECORD ".skink-files.json"

// Zeroed, it is empty. A path has several digests while one result is replacing another.
typedef struct pack_record {
    name_table paths;
    name_table digests;
    name_table pairs; // a digest, then its path
} pack_record;

void pack_record_add(pack_record *record, const char *path, const hex_digest *digest);
bool pack_record_has(const pack_record *record, const char *path, const hex_digest *digest);

// A folder may have none. It must be freed even if this fails.
bool pack_record_read(const char *folder, pack_record *record, failure *why);

// As one record with `other`, which may be NULL.
bool pack_record_stage(output_set *set, const char *folder, const pack_record *record,
                       const pack_record *other, failure *why);

void pack_record_free(pack_record *record);

#endif
