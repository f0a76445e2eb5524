#include "support/test_data.h"

#include "support/memory.h"

#include <stdlib.h>
#include <unistd.h>

char *test_data_path(const char *name) {
    const char *root = getenv("SKINK_TEST_DATA");
    return format_text("%s/%s", root ? root : SKINK_TESTS_DIR "/../../shared/data", name);
}

bool has_test_data(const char *name) {
    char *path = test_data_path(name);
    bool found = access(path, R_OK) == 0;
    free(path);
    return found;
}
