#include "skink/layer.h"

#include "base/memory.h"
#include "texture/rank.h"

#include <math.h>

#define TARGET_LEAN 0.81915204428899178968 // sin 55 degrees, for the steeper maps of a pack
#define MAX_GAIN 4.0

enum {
    DEFAULT_ARRAY_LAYERS = 256,
    LEAST_AUTHORED_LAYERS = 8,
    GAIN_PERCENTILE = 90,
};

typedef struct layer_array {
    uint32_t width;
    uint32_t height;
    uint32_t layer_count;
    size_t authored_count;
    float *variances; // of its authored layers
    float gain;
} layer_array;

static const skink_image *size_of(const skink_layer *layer) {
    return &layer->mips[SKINK_IMAGE_ALBEDO][0];
}

static bool has_size(const skink_layer *layer, uint32_t width, uint32_t height) {
    return size_of(layer)->width == width && size_of(layer)->height == height;
}

// How many layers, from the first, are frames of one animation.
static uint32_t run_length(const skink_layer *layers, size_t count) {
    uint32_t length = 1;
    while (length < count && layers[length].frame == layers[0].frame + length &&
           has_size(&layers[length], size_of(layers)->width, size_of(layers)->height)) {
        length++;
    }
    return length;
}

static uint32_t deal(skink_layer *layers, size_t count, uint32_t capacity, layer_array *arrays) {
    uint32_t array_count = 0;
    for (size_t next = 0; next < count;) {
        const skink_image *size = size_of(&layers[next]);
        uint32_t run = run_length(&layers[next], count - next);
        uint32_t chosen = array_count;
        while (chosen > 0 &&
               !has_size(&layers[next], arrays[chosen - 1].width, arrays[chosen - 1].height)) {
            chosen--;
        }
        if (chosen == 0 || (uint64_t)arrays[chosen - 1].layer_count + run > capacity) {
            arrays[array_count++] = (layer_array){.width = size->width, .height = size->height};
            chosen = array_count;
        }
        for (; run > 0; run--, next++) {
            layers[next].array = chosen - 1;
            layers[next].index_in_array = arrays[chosen - 1].layer_count++;
        }
    }
    return array_count;
}

static float gain_of(const layer_array *array) {
    if (array->authored_count < LEAST_AUTHORED_LAYERS) {
        return 1;
    }
    size_t rank = array->authored_count * GAIN_PERCENTILE / 100;
    double lean = sqrt((double)skink_value_of_rank(array->variances, array->authored_count, rank));
    return (float)(lean * MAX_GAIN > TARGET_LEAN ? fmax(TARGET_LEAN / lean, 1) : MAX_GAIN);
}

static void set_gains(skink_layer *layers, size_t count, layer_array *arrays, uint32_t array_count,
                      float *variances) {
    for (uint32_t i = 0; i < array_count; i++) {
        arrays[i].variances = variances;
        variances += arrays[i].layer_count;
    }
    for (size_t i = 0; i < count; i++) {
        layer_array *array = &arrays[layers[i].array];
        if (layers[i].normal_origin == SKINK_ORIGIN_AUTHORED) {
            array->variances[array->authored_count++] = layers[i].averages.normal_variance;
        }
    }
    for (uint32_t i = 0; i < array_count; i++) {
        arrays[i].gain = gain_of(&arrays[i]);
    }
    for (size_t i = 0; i < count; i++) {
        layers[i].normal_gain = arrays[layers[i].array].gain;
    }
}

skink_status skink_layers_bunch(const skink_host *host, skink_layer *layers, size_t count,
                                const skink_bunch_options *options, uint32_t *array_count,
                                skink_error *error) {
    uint32_t capacity =
        options && options->array_layers ? options->array_layers : DEFAULT_ARRAY_LAYERS;
    layer_array *arrays = skink_allocate(host, count, sizeof *arrays, error);
    float *variances = arrays ? skink_allocate(host, count, sizeof *variances, error) : NULL;
    skink_status status = variances ? SKINK_OK : SKINK_ERROR_MEMORY;
    uint32_t dealt = 0;
    if (status == SKINK_OK) {
        dealt = deal(layers, count, capacity, arrays);
        set_gains(layers, count, arrays, dealt, variances);
    }
    if (array_count) {
        *array_count = dealt;
    }
    skink_release(host, arrays);
    skink_release(host, variances);
    return status;
}
