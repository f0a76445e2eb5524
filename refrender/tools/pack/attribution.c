#include "tools/pack/attribution.h"

#include "support/files.h"
#include "tools/pack/pack_terms.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_QUOTED_MIB = 16
};

// As a block of code, in which no markup counts.
static void quote(const char *text, size_t size, FILE *page) {
    bool starts_line = true;
    for (const char *at = text; at < text + size; at++) {
        bool ends_line = *at == '\n' || *at == '\r';
        if (starts_line && !ends_line) {
            fputs("    ", page);
        }
        // Without its NULs, UTF-16 is still readable.
        if (*at && !(*at == '\r' && at[1] == '\n')) {
            fputc(ends_line ? '\n' : *at, page);
        }
        starts_line = ends_line;
    }
    fputs(starts_line ? "\n" : "\n\n", page);
}

static bool is_text(const char *path) {
    const char *extension = strrchr(basename(path), '.');
    return !extension ||
           fnmatch(".@(pdf|doc|docx|odt|ogg|zip)", extension, FNM_EXTMATCH | FNM_CASEFOLD) != 0;
}

static bool quote_terms(const media_file *file, size_t *count, FILE *page, failure *why) {
    fprintf(page, "## Source file %zu\n\n", ++*count);
    quote(file->relative_path, strlen(file->relative_path), page);
    if (!is_text(file->path)) {
        say("warning: %s is not text: ATTRIBUTION.md only names it", file->path);
        return true;
    }
    size_t size = 0;
    char *text = read_file(file->path, &size, why);
    bool ok = text && ((size_t)ftell(page) + size <= (size_t)MAX_QUOTED_MIB << 20 ||
                       FAIL(why, "%s: past the limit of %d MiB of licence files", file->path,
                            MAX_QUOTED_MIB));
    if (ok) {
        quote(text, size, page);
    }
    free(text);
    return ok;
}

static bool quote_listed_terms(const pack_source *source, size_t *count, FILE *page, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < source->folder.files.count; i++) {
        const media_file *file = &source->folder.files.items[i];
        ok = !is_terms_path(file->relative_path) || quote_terms(file, count, page, why);
    }
    return ok;
}

static bool quote_outlying_terms(const minecraft_pack *pack, size_t *count, FILE *page,
                                 failure *why) {
    pack_terms terms = find_outlying_terms(&pack->source.folder);
    warn_of_guessed_licence(pack->path, &terms);
    bool ok = true;
    for (size_t i = 0; ok && i < terms.files.count; i++) {
        const terms_file *file = &terms.files.items[i];
        ok = quote_terms(&(media_file){file->path, file->relative_path}, count, page, why);
    }
    pack_terms_free(&terms);
    return ok;
}

char *compose_attribution(const minecraft_pack *pack, const char *origins, failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *page = or_exit(open_memstream(&text, &size));
    char *real = realpath(pack->path, NULL);
    const char *name = basename(real ? real : pack->path);
    fputs("# Attribution\n\nThese textures were renamed and resized, and their normal maps turned "
          "green up, from the pack\n\n",
          page);
    quote(name, strlen(name), page);
    fputs("They derive from its art, so its terms apply to them. Read those before you share or "
          "serve them.\n\n",
          page);
    size_t count = 0;
    bool ok = quote_listed_terms(&pack->source, &count, page, why) &&
              quote_outlying_terms(pack, &count, page, why);
    if (ok && count == 0) {
        say("warning: %s has no licence file: ask its authors before you share the result",
            pack->path);
        fputs("The pack has no licence file.\n\n", page);
    }
    fputs("## Textures\n\n", page);
    quote(origins, strlen(origins), page);
    fclose(page);
    free(real);
    if (!ok) {
        free(text);
    }
    return ok ? text : NULL;
}
