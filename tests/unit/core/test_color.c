#include "support/memory.h"
#include "unit/suite.h"

#include <skink/color.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The names' values are those of CSS Color 4.
START_TEST(each_form_gives_its_bytes) {
    static const struct {
        const char *text;
        uint8_t rgba[4];
    } examples[] = {
        {"#1aF", {0x11, 0xAA, 0xFF, 0xFF}},    {"#1aF8", {0x11, 0xAA, 0xFF, 0x88}},
        {"#0a1B2c", {0x0A, 0x1B, 0x2C, 0xFF}}, {"#0a1B2c3D", {0x0A, 0x1B, 0x2C, 0x3D}},
        {"aliceblue", {240, 248, 255, 255}},   {"YellowGreen", {154, 205, 50, 255}},
        {"teal#4", {0, 128, 128, 0x44}},       {"lightgoldenrodyellow#7f", {250, 250, 210, 0x7F}},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        uint8_t rgba[4];
        ck_assert_msg(skink_color_parse(examples[i].text, rgba), "%s", examples[i].text);
        ck_assert_mem_eq(rgba, examples[i].rgba, 4);
    }
}

START_TEST(anything_else_leaves_the_bytes_alone) {
    static const char *const texts[] = {"",        "#",    "#12",  "#12345",
                                        "#12345g", "#12-", "123",  "red#123",
                                        " red",    "re",   "reds", "lightgoldenrodyellow#7f00"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint8_t rgba[4] = {1, 2, 3, 4};
        ck_assert_msg(!skink_color_parse(texts[i], rgba), "%s", texts[i]);
        ck_assert_mem_eq(rgba, "\1\2\3\4", 4);
    }
}

START_TEST(the_text_may_end_where_readable_memory_does) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    uint8_t rgba[4];
    ck_assert(skink_color_parse(memcpy(pages + page - sizeof "red", "red", sizeof "red"), rgba));
    munmap(pages, 2 * page);
}

TEST_SUITE(each_form_gives_its_bytes, anything_else_leaves_the_bytes_alone,
           the_text_may_end_where_readable_memory_does)
