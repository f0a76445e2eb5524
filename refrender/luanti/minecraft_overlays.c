#include "luanti/minecraft_overlays.h"

#include "formats/json.h"
#include "support/files.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// A format is a number, or a list of its major and minor parts. NaN if it is neither.
static double major_of(const cJSON *format) {
    return cJSON_GetNumberValue(cJSON_IsArray(format) ? format->child : format);
}

// One end of `formats`, which is a number, a pair or an object.
static double end_of(const cJSON *formats, int place, const char *key) {
    return cJSON_GetNumberValue(cJSON_IsArray(formats)    ? cJSON_GetArrayItem(formats, place)
                                : cJSON_IsObject(formats) ? member(formats, key)
                                                          : formats);
}

static bool applies(const cJSON *entry, double format) {
    const cJSON *formats = member(entry, "formats");
    return format >= (formats ? end_of(formats, 0, "min_inclusive")
                              : major_of(member(entry, "min_format"))) &&
           format <= (formats ? end_of(formats, 1, "max_inclusive")
                              : major_of(member(entry, "max_format")));
}

static void mark_folder(media_folder *folder, const char *start, int32_t overlay) {
    for (size_t i = 0; i < folder->files.count; i++) {
        media_file *file = &folder->files.items[i];
        // A folder may be listed once for each range of formats.
        if (starts_with(file->path, start) && (overlay > 0 || file->overlay == 0)) {
            file->overlay = overlay;
        }
    }
}

static bool mark_entries(media_folder *folder, const char *marker, const cJSON *document,
                         failure *why) {
    const cJSON *pack = member(document, "pack");
    const cJSON *own = member(pack, "pack_format");
    double format = major_of(own ? own : member(pack, "max_format"));
    int32_t number = 0;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, member(member(document, "overlays"), "entries")) {
        const char *name = json_text_at(entry, "directory");
        if (!name || isnan(format)) {
            return FAIL(why, "%s: %s", marker,
                        name ? "it has overlays, but neither pack_format nor max_format"
                             : "an overlay has no directory");
        }
        number++;
        char *start = format_text("%.*s%s/", (int)(basename(marker) - marker), marker, name);
        mark_folder(folder, start, applies(entry, format) ? number : OVERLAY_OF_OTHER_FORMAT);
        free(start);
    }
    return true;
}

// Without overlays it is only a marker, and need not be sound.
static bool read_marker(media_folder *folder, const char *marker, failure *why) {
    size_t size = 0;
    char *text = read_file(marker, &size, why);
    cJSON *document = text && size > 0 ? json_read_file(marker, why) : NULL;
    bool ok = document ? mark_entries(folder, marker, document, why)
                       : text && !strstr(text, "\"overlays\"");
    if (ok && !document && size > 0) {
        say("warning: %s", why->message);
    }
    cJSON_Delete(document);
    free(text);
    return ok;
}

bool mark_overlays(media_folder *folder, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < folder->files.count; i++) {
        const media_file *file = &folder->files.items[i];
        ok = strcmp(file->name, MINECRAFT_MARKER) != 0 || file->is_broken ||
             file->role == MEDIA_IGNORED || read_marker(folder, file->path, why);
    }
    return ok;
}
