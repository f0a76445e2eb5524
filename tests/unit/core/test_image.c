#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/image.h>
#include <string.h>

static void assert_refused(const skink_host *host, uint32_t width, uint32_t height,
                           const char *cause) {
    skink_image image;
    skink_error error;
    ck_assert_int_ne(skink_image_create(host, width, height, &image, &error), SKINK_OK);
    ck_assert_ptr_null(image.rgba);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
}

START_TEST(a_refusal_names_the_limit) {
    assert_refused(NULL, 0, 4, "empty");
    assert_refused(NULL, 4, 0, "empty");
    assert_refused(NULL, 1, 23001, "23000 pixels a side");
    assert_refused(NULL, 23001, 1, "23000 pixels a side");
    assert_refused(NULL, 20000, 20000, "67108864 pixels");
    assert_refused(&(skink_host){.limits.image_side = 8}, 9, 1, "8 pixels a side");
}

static void create_and_copy(const skink_host *host) {
    skink_image image;
    skink_image copy;
    SWEPT_INTO(&image, skink_image_create, host, 3, 2);
    if (sweep_goes_on()) {
        image.rgba[23] = 7;
    }
    SWEPT_INTO(&copy, skink_image_copy, host, &image);
    if (sweep_goes_on()) {
        ck_assert_mem_eq(copy.rgba, &(uint8_t[24]){[23] = 7}, 24);
    }
    sweep_record_image(&copy);
    skink_image_free(host, &image);
    skink_image_free(host, &copy);
}

START_TEST(images_use_the_host_allocator) {
    sweep_allocations(create_and_copy);
}

TEST_SUITE(a_refusal_names_the_limit, images_use_the_host_allocator)
