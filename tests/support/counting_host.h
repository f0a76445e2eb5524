// A host that counts its allocations and can refuse one, to show that no failure leaks.
#ifndef TESTS_SUPPORT_COUNTING_HOST_H
#define TESTS_SUPPORT_COUNTING_HOST_H

#include <skink/base.h>

// Does some work through `host`, frees all that it made, and returns the work's status.
typedef skink_status (*hosted_work)(const skink_host *host, skink_error *error);

// Runs `work` with its first allocation refused, then its second, and so on until it succeeds.
// Fails the test unless each refusal comes back as SKINK_ERROR_MEMORY with nothing leaked.
void assert_survives_each_refusal(hosted_work work);

#endif
