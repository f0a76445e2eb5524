// Each test_TOPIC.c is a program of its own that ends with TEST_SUITE(its tests).
#ifndef TESTS_UNIT_SUITE_H
#define TESTS_UNIT_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <stddef.h>

// Adds the file's tests, or returns false to be reported as skipped.
bool add_tests(TCase *tests);

#define TEST_SUITE_IF(can_run, ...)                                                                \
    bool add_tests(TCase *tests) {                                                                 \
        const TTest *all[] = {__VA_ARGS__, NULL};                                                  \
        for (const TTest **test = all; *test; test++) {                                            \
            tcase_add_test(tests, *test);                                                          \
        }                                                                                          \
        return can_run;                                                                            \
    }

#define TEST_SUITE(...) TEST_SUITE_IF(true, __VA_ARGS__)

#endif
