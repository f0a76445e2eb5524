// The GitHub workflow that checks a folder's fixtures.
#ifndef TOOLS_STARTER_CI_JOB_H
#define TOOLS_STARTER_CI_JOB_H

#include "support/failure.h"

// At the top of the repository that `home` lies in, or else in `home`. One that is there stays.
bool add_ci_job(const char *home, failure *why);

#endif
