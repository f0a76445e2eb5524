#include "gate/trace_text.h"

void print_trace_figures(const char *start, trace_figures figures) {
    if (figures.samples == 1) {
        print_line("%straced 1 sample a pixel, which is too few for a standard error", start);
    } else if (figures.samples > 1) {
        print_line("%straced %u samples a pixel; a pixel's standard error is %.3g%%", start,
                   figures.samples, 100 * figures.relative_error);
    }
}

void add_trace_json(cJSON *frame, trace_figures figures) {
    if (figures.samples > 0) {
        cJSON *trace = cJSON_AddObjectToObject(frame, "trace");
        cJSON_AddNumberToObject(trace, "samples", figures.samples);
        cJSON_AddNumberToObject(trace, "mean_luma", figures.mean_luma);
        cJSON_AddNumberToObject(trace, "standard_error", figures.pixel_error);
        cJSON_AddNumberToObject(trace, "relative_error", figures.relative_error);
    }
}
