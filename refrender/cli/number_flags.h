// Flags whose values are numbers. Each reader leaves its output as it was if the flag is not given.
#ifndef CLI_NUMBER_FLAGS_H
#define CLI_NUMBER_FLAGS_H

#include "cli/command.h"

// Both ends of the range are allowed.
bool read_number_flag(const arguments *args, const char *name, double least, double most,
                      double *number, failure *why);
bool read_whole_flag(const arguments *args, const char *name, long least, long most, long *number,
                     failure *why);

// Two whole numbers above 0 around one of `marks`. A refusal gives `form`, such as "WIDTHxHEIGHT".
bool read_pair_flag(const arguments *args, const char *name, const char *marks, const char *form,
                    long pair[2], failure *why);

#endif
