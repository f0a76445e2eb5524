#include "support/counting_host.h"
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
    assert_refused(NULL, 23001, 1, "23000 pixels a side");
    assert_refused(NULL, 20000, 20000, "67108864 pixels");
    assert_refused(&(skink_host){.limits.image_side = 8}, 9, 1, "8 pixels a side");
}

static skink_status create_and_copy(const skink_host *host, skink_error *error) {
    skink_image image;
    skink_image copy = {0};
    skink_status status = skink_image_create(host, 3, 2, &image, error);
    if (status == SKINK_OK) {
        image.rgba[23] = 7;
        status = skink_image_copy(host, &image, &copy, error);
    }
    if (status == SKINK_OK) {
        ck_assert_mem_eq(copy.rgba, &(uint8_t[24]){[23] = 7}, 24);
    }
    skink_image_free(host, &image);
    skink_image_free(host, &copy);
    return status;
}

START_TEST(images_use_the_host_allocator) {
    assert_survives_each_refusal(create_and_copy);
}

TEST_SUITE(a_refusal_names_the_limit, images_use_the_host_allocator)
