#include "support/formula.h"
#include "unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A path's value is the number of its keys, plus a tenth for each letter of the last.
static bool count_keys(const void *context, const formula_path *path, double *value, failure *why) {
    (void)context, (void)why;
    *value = (double)path->key_count + (double)strlen(path->keys[path->key_count - 1]) / 10;
    return true;
}

static double value_of(const char *text) {
    arena memory = {0};
    failure why;
    double value = 0;
    const formula *parsed = parse_formula(text, &memory, &why);
    ck_assert_msg(parsed && evaluate_formula(parsed, count_keys, NULL, &value, &why), "%s",
                  why.message);
    arena_free(&memory);
    return value;
}

static void assert_value(const char *text, double expected) {
    ck_assert_msg(fabs(value_of(text) - expected) < 1e-6, "%s gave %.9g", text, value_of(text));
}

static void assert_refused(const char *text, const char *cause) {
    arena memory = {0};
    failure why;
    ck_assert_ptr_null(parse_formula(text, &memory, &why));
    ck_assert_msg(strstr(why.message, cause), "%s", why.message);
    arena_free(&memory);
}

START_TEST(operators_bind_as_in_mathematics) {
    assert_value("1 + 2 * 3", 7);
    assert_value("(1 + 2) * 3", 9);
    assert_value("8 - 3 - 2", 3);
    assert_value("8 / 4 / 2", 1);
    assert_value("2 ^ 3 ^ 2", 512);
    assert_value("-2 ^ 2", -4);
    assert_value("(-2) ^ 3", -8);
    assert_value("2 ^ -1 * 4", 2);
    assert_value("1.5e1 - -1", 16);
    assert_value("1 + 1 == 2 and 3 <= 2 or 2 >= 2", 1);
    assert_value("1 < 2 and 2 > 3", 0);
    assert_value("1 != 1", 0);
}

START_TEST(functions_give_their_textbook_values) {
    assert_value("abs(-3) + min(1, 2) + max(10, 20)", 24);
    assert_value("hypot(3, 4) + sqrt(16) + floor(-0.5)", 8);
    assert_value("sin(30) + cos(60) + exp(1)", 3.7182818);
    assert_value("linear(128)", 0.2158605);
    assert_value("srgb(0.5)", 187.5160307);
}

START_TEST(what_is_not_a_number_stays_so) {
    const char *texts[] = {"min(0/0, 1)", "max(1, 0/0)", "srgb(0/0)", "linear(0/0)",
                           "(0/0) ^ 2",   "(-1) ^ 0.5",  "1 ^ (0/0)", "0/0 > 5",
                           "0/0 != 5",    "0/0 and 1",   "0 or 0/0"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ck_assert_msg(isnan(value_of(texts[i])), "%s", texts[i]);
    }
    assert_value("1 or 0/0 > 2", 1);
    assert_value("0/0 > 2 and 0", 0);
}

START_TEST(paths_split_at_dots_and_brackets) {
    assert_value("noon[open/stone top].rgb[2]", 4.1);
    assert_value("[a.b]", 1.3);
    assert_value("order + android", 1.5 + 1.7);
}

START_TEST(a_refusal_gives_the_place) {
    assert_refused("1 +", "a missing value at character 4");
    assert_refused("0.2 < u < 0.4", "a second comparison without 'and' at character 9");
    assert_refused("(1", "a missing ')'");
    assert_refused("min(1)", "a missing ','");
    assert_refused("log(2)", "an unknown function at character 1");
    assert_refused("a[b", "an unfinished name");
    assert_refused("1,5", "unexpected text at character 2");
    char *endless = memset(allocate(100000, 1), '(', 99999);
    assert_refused(endless, "limit of 4096 bytes");
    free(endless);
}

TEST_SUITE(operators_bind_as_in_mathematics, functions_give_their_textbook_values,
           what_is_not_a_number_stays_so, paths_split_at_dots_and_brackets,
           a_refusal_gives_the_place)
