// Verdicts, for programs and for people.
#ifndef GATE_RESULT_H
#define GATE_RESULT_H

#include "gate/verdict.h"
#include "gpu/device_info.h"

// Name, driver and type.
cJSON *device_json(const device_info *device);

// The contents of result.json. `device` may be NULL. Release them with cJSON_Delete().
cJSON *result_json(const device_info *device, const verdict *verdicts, size_t count);

// To standard output: a line for the fixture, then one for each problem and each check shown.
void print_verdict(const verdict *found, bool shows_passed_checks);

#endif
