#include "cli/number_flags.h"

#include <stdlib.h>
#include <string.h>

bool read_number_flag(const arguments *args, const char *name, double least, double most,
                      double *number, failure *why) {
    const char *text = flag_value(args, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return (!*end && *number >= least && *number <= most) ||
           FAIL(why, "--%s is a number from %.0f to %.0f, not '%s'", name, least, most, text);
}

bool read_whole_flag(const arguments *args, const char *name, long least, long most, long *number,
                     failure *why) {
    const char *text = flag_value(args, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *number = strtol(text, &end, 10);
    return (!*end && *number >= least && *number <= most) ||
           FAIL(why, "--%s is a whole number from %ld to %ld, not '%s'", name, least, most, text);
}

bool read_pair_flag(const arguments *args, const char *name, const char *marks, const char *form,
                    long pair[2], failure *why) {
    const char *text = flag_value(args, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    pair[0] = strtol(text, &end, 10);
    pair[1] = *end && strchr(marks, *end) ? strtol(end + 1, &end, 10) : 0;
    return (!*end && pair[0] > 0 && pair[1] > 0) ||
           FAIL(why, "--%s is %s, not '%s'", name, form, text);
}
