#include "tools/pack/pack_record.h"

#include "formats/json.h"
#include "formats/json_field.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define RECORD_FORMAT "skink-files"

enum {
    RECORD_VERSION = 1,
    DIGEST_LETTERS = BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE),
};

static char *pair_of(const char *path, const hex_digest *digest) {
    return format_text("%s%s", digest->text, path);
}

void pack_record_add(pack_record *record, const char *path, const hex_digest *digest) {
    char *pair = pair_of(path, digest);
    name_table_add(&record->paths, path);
    name_table_add(&record->digests, digest->text);
    name_table_add(&record->pairs, pair);
    free(pair);
}

bool pack_record_has(const pack_record *record, const char *path, const hex_digest *digest) {
    char *pair = pair_of(path, digest);
    bool found = has_name(&record->pairs, pair);
    free(pair);
    return found;
}

static void read_entry(json_field entry, pack_record *record) {
    const char *path = read_text(required(field_member(entry, "path")), "");
    json_field sum = required(field_member(entry, "sha256"));
    const char *text = read_text(sum, "");
    if (strlen(text) != DIGEST_LETTERS) {
        complain(sum, "expected %d hexadecimal digits", DIGEST_LETTERS);
        return;
    }
    hex_digest digest;
    memcpy(digest.text, text, sizeof digest.text);
    pack_record_add(record, path, &digest);
}

static bool read_document(const cJSON *document, pack_record *record, failure *why) {
    arena memory = {0};
    json_reader reader = {&memory, why};
    json_field root = {document, &reader};
    expect_format(root, RECORD_FORMAT, RECORD_VERSION);
    json_field files = required(field_member(root, "files"));
    list_size(files);
    FOR_EACH_FIELD(entry, files) {
        read_entry(entry, record);
    }
    arena_free(&memory);
    return !reader.failed;
}

// Not by json_read_file(), which would make the record an input that nothing may replace.
static bool read_record(const char *path, pack_record *record, failure *why) {
    size_t size = 0;
    char *text = peek_file(path, &size, why);
    if (!text) {
        return false;
    }
    cJSON *document = cJSON_Parse(text);
    failure cause;
    bool ok = document ? read_document(document, record, &cause) : FAIL(&cause, "malformed JSON");
    cJSON_Delete(document);
    free(text);
    return ok ||
           FAIL(why, "%s: %s; delete this record, or choose another --out", path, cause.message);
}

bool pack_record_read(const char *folder, pack_record *record, failure *why) {
    *record = (pack_record){0};
    char *path = format_text("%s/" PACK_RECORD, folder);
    struct stat about;
    bool ok = lstat(path, &about) != 0 ||
              (S_ISREG(about.st_mode) ? read_record(path, record, why)
                                      : FAIL(why, "%s is not a plain file; move it away", path));
    free(path);
    return ok;
}

static void list_pairs(const pack_record *record, cJSON *files) {
    for (size_t i = 0; record && i < record->pairs.names.count; i++) {
        const char *pair = record->pairs.names.items[i];
        hex_digest digest = {0};
        memcpy(digest.text, pair, DIGEST_LETTERS);
        cJSON *entry = json_append_object(files);
        cJSON_AddStringToObject(entry, "path", pair + DIGEST_LETTERS);
        cJSON_AddStringToObject(entry, "sha256", digest.text);
    }
}

bool pack_record_stage(output_set *set, const char *folder, const pack_record *record,
                       const pack_record *other, failure *why) {
    cJSON *document = start_document(RECORD_FORMAT, RECORD_VERSION);
    cJSON *files = cJSON_AddArrayToObject(document, "files");
    list_pairs(record, files);
    list_pairs(other, files);
    char *path = format_text("%s/" PACK_RECORD, folder);
    bool ok = json_stage_file(set, path, &own_output, document, why);
    free(path);
    cJSON_Delete(document);
    return ok;
}

void pack_record_free(pack_record *record) {
    name_table_free(&record->paths);
    name_table_free(&record->digests);
    name_table_free(&record->pairs);
}
