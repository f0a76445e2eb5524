#include "unit/suite.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    SKIP_STATUS = 77,
    HANG_SECONDS = 300, // catches a hang; no test is timed
    MEMORY_CAP_MIB = 1024,
};

// So that each of the library's limits is met in bounded memory. A sanitizer reserves terabytes.
static bool cap_memory(void) {
    struct rlimit cap = {(rlim_t)MEMORY_CAP_MIB << 20, (rlim_t)MEMORY_CAP_MIB << 20};
    return dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") ||
           setrlimit(RLIMIT_DATA, &cap) == 0;
}

int main(int argc, char **argv) {
    const char *name = argc > 0 ? basename(argv[0]) : "unit";
    if (strncmp(name, "core.", strlen("core.")) == 0 && !cap_memory()) {
        perror("setrlimit");
    }
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, HANG_SECONDS);
    bool can_run = add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    int status = SKIP_STATUS;
    if (can_run) {
        srunner_run_all(runner, CK_ENV);
        status = srunner_ntests_failed(runner) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    } else {
        printf("%s: skipped: its data is absent\n", name);
    }
    srunner_free(runner);
    return status;
}
