#include "tools/pack/pack_tree.h"

#include "support/zip_folder.h"

#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

bool is_content_folder(const char *name) {
    return fnmatch(".@(git|hg|svn)", name, FNM_EXTMATCH) != 0;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static name_table list_zipped_tree(const char *root, folder_filter *enters) {
    name_table all = {0};
    name_table paths = {0};
    list_in_zip(root, &all, &(failure){0});
    for (size_t i = 0; i < all.names.count; i++) {
        char *path = format_text("%s", all.names.items[i]);
        char *rest = path;
        const char *part = strsep(&rest, "/");
        while (rest && enters(part)) {
            part = strsep(&rest, "/");
        }
        if (!rest && *part) {
            name_table_add(&paths, all.names.items[i]);
        }
        free(path);
    }
    name_table_free(&all);
    return paths;
}

name_table list_tree(const char *root, folder_filter *enters) {
    name_table paths = {0};
    char *start = format_text("%s/.", root); // so `root` itself may be a link
    if (is_in_zip(start)) {
        free(start);
        return list_zipped_tree(root, enters);
    }
    FTS *walk = or_exit(fts_open((char *[]){start, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name));
    for (FTSENT *entry; (entry = fts_read(walk));) {
        int type = entry->fts_info;
        if (type == FTS_D && entry->fts_level > FTS_ROOTLEVEL && !enters(entry->fts_name)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (type == FTS_F || type == FTS_SL || type == FTS_DEFAULT) {
            name_table_add(&paths, entry->fts_path + strlen(start) + 1);
        }
    }
    fts_close(walk);
    free(start);
    return paths;
}

bool is_hidden_path(const char *relative_path) {
    return *relative_path == '.' || strstr(relative_path, "/.");
}
