#include "assets/attribution.h"

#include "assets/pack_output.h"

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

static bool is_text_of_terms(const media_file *file) {
    const char *extension = strrchr(file->name, '.');
    bool is_binary = extension && strcasestr(".pdf .doc .docx .odt .ogg .zip", extension);
    return is_attribution_name(file->name) && !is_binary;
}

static bool quote_terms(const pack_source *source, bool top_only, size_t *count, FILE *page,
                        failure *why) {
    for (size_t i = 0; i < source->folder.files.count; i++) {
        const media_file *file = &source->folder.files.items[i];
        if (!is_attribution_name(file->name) || (top_only && strchr(file->relative_path, '/'))) {
            continue;
        }
        fprintf(page, "## Source file %zu\n\n", ++*count);
        quote(file->relative_path, strlen(file->relative_path), page);
        if (!is_text_of_terms(file)) {
            say("warning: %s is not text: ATTRIBUTION.md only names it", file->path);
            continue;
        }
        size_t size = 0;
        char *text = pack_source_read(source, file, &size, why);
        bool ok = text && ((size_t)ftell(page) + size <= (size_t)MAX_QUOTED_MIB << 20 ||
                           FAIL(why, "%s: past the limit of %d MiB of licence files", file->path,
                                MAX_QUOTED_MIB));
        if (ok) {
            quote(text, size, page);
        }
        free(text);
        if (!ok) {
            return false;
        }
    }
    return true;
}

static bool quote_terms_above(const char *folder, size_t *count, FILE *page, failure *why) {
    char *top = minecraft_pack_above(folder);
    pack_source whole = {0};
    bool ok =
        !top || (pack_source_open(top, &whole, why) && quote_terms(&whole, true, count, page, why));
    pack_source_close(&whole);
    free(top);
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
    bool ok = quote_terms(&pack->source, false, &count, page, why) &&
              (pack->source.archive || quote_terms_above(pack->path, &count, page, why));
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
