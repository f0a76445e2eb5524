#include "tools/lint/mending.h"

#include "formats/image_file.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"
#include "tools/pack/pack_copy.h"

#include <stdlib.h>
#include <string.h>

#define WORD_ENDS " \t\r\n,^():=\\{}&"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct mend_job {
    const media_folder *pack;
    const findings *found;
    pack_output output;
} mend_job;

// Release it with free().
static char *path_after(const finding *found) {
    return format_text("%.*s%s", (int)(basename(found->file) - found->file), found->file,
                       found->mend.name);
}

void settle_renamings(findings *found) {
    name_table claimed = {0};
    name_table disputed = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (finding *each = found->list.items; each < found->list.items + found->list.count;
             each++) {
            char *path = each->mend.name ? path_after(each) : NULL;
            if (path && pass == 0) {
                name_table_add(has_name(&claimed, path) ? &disputed : &claimed, path);
            } else if (path && has_name(&disputed, path)) {
                each->mend.name = NULL;
            }
            free(path);
        }
    }
    name_table_free(&claimed);
    name_table_free(&disputed);
}

static const char *start_of_line(const char *text, size_t line) {
    text += starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (; line > 1 && *text; line--) {
        text += strcspn(text, "\r\n");
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    return text;
}

// Takes over `text`. All else in it stays as it was saved.
static char *with_word_mended(char *text, const finding *found) {
    const char *word = found->mend.word;
    const char *line = start_of_line(text, found->line);
    const char *end = line + strcspn(line, "\r\n");
    for (const char *at = line; (at = strstr(at, word)) && at < end; at++) {
        if ((at == line || strchr(WORD_ENDS, at[-1])) && strchr(WORD_ENDS, at[strlen(word)])) {
            char *mended = format_text("%.*s%s%s", (int)(at - text), text, found->mend.new_word,
                                       at + strlen(word));
            free(text);
            return mended;
        }
    }
    return text;
}

// One file, as far as its findings have changed it.
typedef struct mended_file {
    char *path;
    skink_image image;
    char *text;
    bool is_dropped;
} mended_file;

static bool apply(const finding *found, const media_file *file, mended_file *made, failure *why) {
    const mend *answer = &found->mend;
    made->is_dropped |= answer->drops_file;
    if (answer->name) {
        free(made->path);
        made->path = path_after(found);
    }
    if (answer->change) {
        if (!made->image.rgba && !image_read_file(file->path, IMAGE_AS_DATA, &made->image, why)) {
            return false;
        }
        answer->change(&made->image, answer->green_down);
    }
    if (answer->word) {
        if (!made->text && !(made->text = read_file(file->path, &(size_t){0}, why))) {
            return false;
        }
        made->text = with_word_mended(made->text, found);
    }
    return true;
}

static bool write_one_file(void *context, size_t index, failure *why) {
    mend_job *job = context;
    const media_file *file = &job->pack->files.items[index];
    mended_file made = {format_text("%s", file->relative_path), .is_dropped = file->is_broken};
    bool ok = true;
    for (size_t i = 0; ok && i < job->found->list.count; i++) {
        const finding *found = &job->found->list.items[i];
        ok = !can_be_mended(found) || strcmp(found->file, file->relative_path) != 0 ||
             apply(found, file, &made, why);
    }
    if (ok && !made.is_dropped) {
        ok = made.image.rgba ? add_as_png(&job->output, made.path, file, &made.image, why)
             : made.text     ? pack_output_add(&job->output, made.path, file->path, made.text,
                                               strlen(made.text), why)
                             : pack_output_add_copy(&job->output, made.path, file->path, why);
    }
    skink_image_free(NULL, &made.image);
    free(made.text);
    free(made.path);
    return ok;
}

bool write_mended_pack(const media_library *library, const findings *found, const char *out,
                       failure *why) {
    const media_sources *sources = media_sources_of(library);
    mend_job job = {media_pack_files(library), found};
    bool ok = pack_output_open(out, sources, library, &job.output, why) &&
              parallel_in_order(job.pack->files.count, write_one_file, &job, why) &&
              carry_surroundings(sources->pack, job.pack, &job.output, &(size_t){0}, why);
    return pack_output_end(&job.output, ok, why);
}
