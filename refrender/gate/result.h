// Verdicts as JSON.
#ifndef GATE_RESULT_H
#define GATE_RESULT_H

#include "gate/verdict.h"
#include "gpu/device_info.h"

extern const output_kind result_output;

// Name, driver and type.
cJSON *device_json(const device_info *device);

// One of the `fixtures` of a result.
cJSON *verdict_json(const verdict *found);

// The contents of result.json. `device` may be NULL. Release them with cJSON_Delete().
cJSON *result_json(const device_info *device, const verdict *verdicts, size_t count,
                   const run_faults *faults);

// Release it with cJSON_Delete().
cJSON *read_result(const char *path, failure *why);

#endif
