#include "gate/statistics.h"

void count_pixel(pixel_statistics *statistics, vector colour) {
    statistics->count++;
    statistics->sum = plus(statistics->sum, colour);
    statistics->luma_square_sum += luma(colour) * luma(colour);
}

pixel_statistics albedo_statistics(const skink_image *albedo) {
    pixel_statistics statistics = {0};
    for (uint32_t y = 0; y < albedo->height; y++) {
        for (uint32_t x = 0; x < albedo->width; x++) {
            const uint8_t *texel = pixel_of(albedo, x, y);
            if (texel[3] > UINT8_MAX / 2) {
                count_pixel(&statistics, colour_of(texel));
            }
        }
    }
    return statistics;
}

vector mean_colour(const pixel_statistics *statistics) {
    return scaled(statistics->sum, 1 / statistics->count);
}

double luma_deviation(const pixel_statistics *statistics) {
    double mean = luma(mean_colour(statistics));
    double variance = statistics->luma_square_sum / statistics->count - mean * mean;
    return variance < 0 ? 0 : sqrt(variance);
}
