// Reduces each kind of image from 4096 to 1024 pixels a side, beside the plain filters and, where
// its library is installed, OpenCV's INTER_AREA. Times are the least CPU time of several runs.
// Usage: bench_reduce [FROM TO]
#include "support/made_images.h"
#include "support/plain_resample.h"

#include <dlfcn.h>
#include <glob.h>
#include <math.h>
#include <skink/resample.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    RUNS = 9,
    FEW_MATERIALS = 4,
    OPENCV_8UC4 = 24,
    OPENCV_INTER_AREA = 3,
};

static double cpu_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static double skink_ms(const skink_image *source, skink_image_kind kind, uint32_t side) {
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        skink_image result;
        skink_error error;
        double start = cpu_ms();
        if (skink_image_resample(&any_size_host, source, kind, side, side, &result, &error) !=
            SKINK_OK) {
            (void)fprintf(stderr, "%s\n", error.message);
            exit(EXIT_FAILURE);
        }
        least = fmin(least, cpu_ms() - start);
        skink_image_free(NULL, &result);
    }
    return least;
}

static double plain_ms(const skink_image *source, skink_image_kind kind, uint32_t side) {
    double start = cpu_ms();
    skink_image result = plain_resample(source, kind, side, side);
    double elapsed = cpu_ms() - start;
    skink_image_free(NULL, &result);
    return elapsed;
}

// OpenCV's C interface, found at run time so that nothing needs it to build.
typedef struct opencv {
    void *(*create_header)(int rows, int columns, int type);
    void (*set_data)(void *matrix, void *data, int row_bytes);
    void (*resize)(const void *from, void *to, int method);
    void (*release)(void **matrix);
} opencv;

static bool load_opencv(opencv *cv) {
    glob_t found;
    if (glob("/usr/lib/*/libopencv_imgproc.so.*", 0, NULL, &found) != 0) {
        return false;
    }
    setenv("OPENCV_FOR_THREADS_NUM", "1", true);
    void *library = dlopen(found.gl_pathv[0], RTLD_NOW);
    globfree(&found);
    if (!library) {
        return false;
    }
    *(void **)&cv->create_header = dlsym(library, "cvCreateMatHeader");
    *(void **)&cv->set_data = dlsym(library, "cvSetData");
    *(void **)&cv->resize = dlsym(library, "cvResize");
    *(void **)&cv->release = dlsym(library, "cvReleaseMat");
    return cv->create_header && cv->set_data && cv->resize && cv->release;
}

static void *as_matrix(const opencv *cv, const skink_image *image) {
    void *matrix = cv->create_header((int)image->height, (int)image->width, OPENCV_8UC4);
    cv->set_data(matrix, image->rgba, (int)image->width * SKINK_PIXEL_BYTES);
    return matrix;
}

static double opencv_ms(const opencv *cv, const skink_image *source, uint32_t side) {
    skink_image result = flat_image(side, side, TEXEL(0));
    void *from = as_matrix(cv, source);
    void *to = as_matrix(cv, &result);
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_ms();
        cv->resize(from, to, OPENCV_INTER_AREA);
        least = fmin(least, cpu_ms() - start);
    }
    cv->release(&from);
    cv->release(&to);
    skink_image_free(NULL, &result);
    return least;
}

int main(int argc, char **argv) {
    static const char *const names[] = {"albedo", "_n", "_s"};
    uint32_t from = argc > 2 ? (uint32_t)strtoul(argv[1], NULL, 10) : 4096;
    uint32_t to = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 1024;
    uint64_t seed = 1;
    // Noise in alpha too, so that no block can take the albedo's short cut for opaque ones.
    skink_image source = noise_image(from, from, UINT8_MAX + 1, &seed);
    printf("Reduce %u to %u\n", from, to);
    double times[SKINK_IMAGE_KIND_COUNT];
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        times[kind] = skink_ms(&source, (skink_image_kind)kind, to);
        printf("  %-7s %7.1f ms  %4.1f x the albedo's time  %5.1f x as fast as the plain filter\n",
               names[kind], times[kind], times[kind] / times[SKINK_IMAGE_ALBEDO],
               plain_ms(&source, (skink_image_kind)kind, to) / times[kind]);
    }
    skink_image materials = noise_image(from, from, FEW_MATERIALS, &seed);
    printf("  _s      %7.1f ms  with %d values to a channel\n",
           skink_ms(&materials, SKINK_IMAGE_SPECULAR, to), FEW_MATERIALS);
    skink_image_free(NULL, &materials);
    opencv cv;
    if (load_opencv(&cv)) {
        double peer = opencv_ms(&cv, &source, to);
        printf("  OpenCV  %7.1f ms  the albedo is %.1f x as fast\n", peer,
               peer / times[SKINK_IMAGE_ALBEDO]);
    } else {
        puts("  OpenCV is not installed");
    }
    skink_image_free(NULL, &source);
    return EXIT_SUCCESS;
}
