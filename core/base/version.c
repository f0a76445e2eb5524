#include "skink/base.h"

const char *skink_version(void) {
    return SKINK_VERSION;
}
