// Other people's data, which is not in the repository: under $SKINK_TEST_DATA, by default
// ../shared/data beside the checkout.
#ifndef TESTS_SUPPORT_TEST_DATA_H
#define TESTS_SUPPORT_TEST_DATA_H

#include <stdbool.h>

// Release it with free().
char *test_data_path(const char *name);

bool has_test_data(const char *name);

#endif
