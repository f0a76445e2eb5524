#include "support/scratch_folder.h"

#include "support/files.h"
#include "support/memory.h"

#include <check.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STDERR_FILE ".stderr"

enum {
    OPEN_FOLDERS = 16
};

static char *scratch;

static int remove_one(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about;
    (void)type;
    (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    if (scratch) {
        nftw(scratch, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    free(scratch);
    scratch = NULL;
}

void enter_scratch_folder(void) {
    remove_scratch();
    const char *parent = getenv("TMPDIR");
    scratch = format_text("%s/skink-test-XXXXXX", parent ? parent : P_tmpdir);
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0 && atexit(remove_scratch) == 0);
}

const char *put_text(const char *path, const char *text) {
    char *copy = format_text("%s", path);
    failure why;
    bool ok = make_folders(dirname(copy), &why) && write_file(path, text, strlen(text), &why);
    free(copy);
    ck_assert_msg(ok, "%s", why.message);
    return path;
}

void listen_to_stderr(void) {
    ck_assert(freopen(STDERR_FILE, "w", stderr));
}

char *heard_on_stderr(void) {
    fflush(stderr);
    size_t size = 0;
    failure why;
    char *text = read_file(STDERR_FILE, &size, &why);
    ck_assert_msg(text, "%s", why.message);
    return text;
}
