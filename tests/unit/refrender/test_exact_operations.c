// Every operation, at edge values and seeded ones, against support/plain_operations.c. It prints
// the worst errors, for docs/exactness.md.
#include "render/dispatch.h"
#include "support/made_images.h"
#include "support/plain_operations.h"
#include "support/shader_rig.h"
#include "unit/suite.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

#define ONE 0x3F800000U
#define SIGN 0x80000000U
#define ENDLESS 0x7F800000U
#define NOT_A_NUMBER 0x7FC00000U

// Each is there with either sign. As floats the first are denormals, and the last NaNs.
static const uint32_t edges[] = {
    0,          1,          2,          7,          31,           32,         33,
    0x007FFFFF, 0x00800000, 0x00800001, 0x00FFFFFF, 0x1FFFFFFF,   0x20000000, // the least normals
    0x33000000, 0x33800000, 0x387FE000, 0x477FF000,                           // the ends of a half
    0x3EFFFFFF, 0x3F000000, 0x3F7FFFFF, ONE,        0x3F800001,   0x3FC00000, 0x40000000,
    0x40200000, 0x40400000, 0x3FC90FDB, 0x40490FDB, // 2.5, 3, and a half and a whole pi
    0x42B17218, 0x42B2D4FC, 0x42FC0000, 0x43000000, // where exp(), cosh() and exp2() end
    0x4AFFFFFF, 0x4B800000, 0x4EFFFFFF, 0x4F000000, 0x4F800000, // and fractions and integers
    0x6F79BE45,                                                 // the nearest to a multiple of pi/2
    0x7E800000, 0x7F7FFFFF, ENDLESS,    0x7F800001, NOT_A_NUMBER, 0x7FFFFFFF,
};

enum {
    EDGE_COUNT = 2 * COUNT_OF(edges),
    PAIR_LANES = EDGE_COUNT * EDGE_COUNT,
    SEEDED_LANES = 8192,
    LITERAL_LANES = 2 * SKINK_WORKGROUP_LANES, // room for each edge
    OPERAND_TEXELS = OPERAND_WORDS / TEXEL_WORDS,
    SCALAR_OPERANDS = 3,
    MOST_ROWS = 64,
};

static uint32_t edge_at(uint32_t index) {
    return edges[index / 2 % COUNT_OF(edges)] | (index % 2 ? SIGN : 0);
}

static uint32_t seeded_word(uint64_t *seed, uint32_t kind) {
    uint32_t bits = seeded_below(seed, UINT32_MAX);
    float share = (float)(int32_t)bits * 0x1p-31F;
    const uint32_t words[] = {
        bits,
        bits_of(share),
        bits_of(4 * share),
        bits_of(100 * share),
        bits_of(1 + ldexpf(share, -(int)(bits % 24))),
        (bits & 0x87FFFFFF) + 0x3B800000, // about 1, by factors up to 256
        bits & 0x81FFFFFF,                // about the least normal
        bits % 44 - 4,
        (uint32_t)((int32_t)bits >> bits % 32),
    };
    return words[kind % COUNT_OF(words)];
}

// Every pair of edges where `pairs` says so, and then lanes of one seeded kind or of several.
static uint32_t *make_operands(uint32_t pairs, uint32_t lanes, uint64_t seed) {
    uint32_t *words = allocate((size_t)lanes * OPERAND_WORDS, sizeof *words);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint32_t *own = &words[lane * OPERAND_WORDS];
        for (uint32_t i = 0; i < OPERAND_WORDS; i++) {
            own[i] = lane < pairs
                         ? edge_at(seeded_below(&seed, EDGE_COUNT))
                         : seeded_word(&seed, lane % 4 ? lane / 4 : seeded_below(&seed, 99));
        }
        if (lane < pairs) {
            own[0] = edge_at(lane);
            own[1] = edge_at(lane + lane / EDGE_COUNT);
        }
    }
    return words;
}

typedef enum operand_form {
    FROM_BUFFER,
    AS_LITERAL,
    IN_VARIABLE,
    AS_BITS_IN_VARIABLE,
    NEVER_SET,
} operand_form;

// A group of operations, with some of the first three words written into the shader.
typedef struct trial {
    operation_group group;
    operand_form forms[SCALAR_OPERANDS];
    uint32_t words[SCALAR_OPERANDS];
} trial;

typedef LIST(trial) trials;

static const char *const operand_names[SCALAR_OPERANDS] = {"xiu", "yjv", "zkw"};

static void write_float(FILE *out, uint32_t bits) {
    double number = float_of(bits);
    if (isfinite(number)) {
        fprintf(out, "%.9e", number);
    } else {
        fprintf(out, "%.1f / 0.0", isnan(number) ? 0 : copysign(1, number));
    }
}

static void declare_operand(FILE *out, const trial *given, int place) {
    const char *names = operand_names[place];
    operand_form form = given->forms[place];
    const char *qualifier = form == AS_LITERAL ? "const" : "";
    if (form == NEVER_SET) {
        fprintf(out, "float %c; int %c; uint %c;\n", names[0], names[1], names[2]);
        return;
    }
    fprintf(out, "%s uint %c = ", qualifier, names[2]);
    fprintf(out, form == FROM_BUFFER ? "words[0][%u]" : "%uu",
            form == FROM_BUFFER ? (uint32_t)place : given->words[place]);
    fprintf(out, "; %s int %c = int(%c); %s float %c = ", qualifier, names[1], names[2], qualifier,
            names[0]);
    if (form == AS_LITERAL || form == IN_VARIABLE) {
        write_float(out, given->words[place]);
    } else {
        fprintf(out, "uintBitsToFloat(%c)", names[2]);
    }
    fputs(";\n", out);
}

static size_t count_operands(const char *expression, const char *names) {
    size_t count = 0;
    for (const char *at = expression; *at; at++) {
        bool starts_word = at == expression || !(isalnum(at[-1]) || at[-1] == '.');
        count += starts_word && strchr(names, *at) && !isalnum(at[1]);
    }
    return count;
}

// What has only literals is worked out by glslang, and never reaches the pass.
static bool takes_part(const trial *given, const expectation *row) {
    bool has_literal = given->forms[0] == AS_LITERAL || given->forms[1] == AS_LITERAL;
    return !has_literal || (count_operands(row->expression, operand_names[0]) > 0 &&
                            count_operands(row->expression, operand_names[1]) > 0);
}

// `words` are the lane's, and take the trial's own.
static void list_expectations(const trial *given, uint32_t *words, expectations *list) {
    for (int place = 0; place < SCALAR_OPERANDS; place++) {
        words[place] = given->forms[place] == FROM_BUFFER ? words[place] : given->words[place];
    }
    list->count = 0;
    given->group(list, words);
}

static size_t rows_of(const char *type) {
    char last = type[strlen(type) - 1];
    return isdigit(last) ? (size_t)(last - '0') : 1;
}

static size_t size_of(const char *type) {
    return rows_of(type) * (*type == 'm' ? (size_t)(type[strlen("mat")] - '0') : 1);
}

static bool is_float(const char *type) {
    return !strchr("iu", *type);
}

// Four results go to a store, which lavapipe is slow to compile.
static void write_row(FILE *out, const expectation *row, size_t *results) {
    size_t rows = rows_of(row->type);
    fprintf(out, "{ %s r = %s;", row->type, row->expression);
    for (size_t i = 0; i < size_of(row->type); i++) {
        fprintf(out, " r%zu = %s(r", *results % TEXEL_WORDS,
                is_float(row->type) ? "floatBitsToUint" : "uint");
        if (*row->type == 'm') {
            fprintf(out, "[%zu]", i / rows);
        }
        fprintf(out, ".%c);", "xyzw"[i % rows]);
        fputs(++*results % TEXEL_WORDS ? "" : " put(uvec4(r0, r1, r2, r3));", out);
    }
    fputs(" }\n", out);
}

static char *write_shader(const trials *all, size_t *results) {
    text_draft draft;
    FILE *out = start_text(&draft);
    expectations list = {0};
    fprintf(out,
            "void main() { uint r0, r1, r2, r3;\n"
            "uvec4 words[] = uvec4[](given(0), given(1), given(2), given(3));\n%s",
            wide_operands);
    for (const trial *given = all->items; given < all->items + all->count; given++) {
        fputs("{\n", out);
        for (int place = 0; place < SCALAR_OPERANDS; place++) {
            declare_operand(out, given, place);
        }
        list_expectations(given, (uint32_t[OPERAND_WORDS]){0}, &list);
        for (size_t i = 0; i < list.count; i++) {
            if (takes_part(given, &list.items[i])) {
                write_row(out, &list.items[i], results);
            }
        }
        fputs("}\n", out);
    }
    fputs("put(uvec4(r0, r1, r2, r3)); }\n", out);
    fclose(out);
    free(list.items);
    return draft.text;
}

// Near either end of the floats' range, zero or infinity may be the nearest that is allowed.
static bool is_near(double got, double wanted, double slack) {
    if (isnan(wanted) || isnan(got)) {
        return isnan(wanted) && isnan(got);
    }
    return (got >= wanted - slack && got <= wanted + slack) ||
           (got == 0 && fabs(wanted) - slack < FLT_MIN) ||
           (isinf(got) && (got > 0 ? wanted : -wanted) + slack > FLT_MAX);
}

static bool is_right(const expectation *row, double wanted, uint32_t got) {
    if (!is_float(row->type)) {
        return got == (uint32_t)(int64_t)wanted;
    }
    if (row->slack == 0) {
        return got == (isnan(wanted) ? NOT_A_NUMBER : bits_of((float)rounded(wanted)));
    }
    return isinf(row->slack) || is_near(float_of(got), wanted, row->slack);
}

// Of one expression.
typedef struct tally {
    size_t faults;
    double worst_ulps;
    double worst_error; // where the value is under 1
} tally;

// Of every lane.
typedef struct outcome {
    shader_job job;
    uint32_t *native;
    uint32_t *emulated;
    size_t faults;
} outcome;

static void check_row(const expectation *row, const uint32_t *words, const outcome *run, size_t at,
                      tally *seen) {
    const uint32_t *got = &run->native[at];
    for (size_t i = 0; i < size_of(row->type); i++) {
        double wanted = row->values[i];
        uint32_t emulated = run->emulated[at + i];
        if ((got[i] != emulated || !is_right(row, wanted, got[i])) && seen->faults++ == 0) {
            printf("part %zu of %s, of %08X %08X %08X %08X, should be %.9g: it is %08X (%.9g) "
                   "natively and %08X emulated\n",
                   i, row->expression, words[0], words[1], words[2], words[3], wanted, got[i],
                   (double)float_of(got[i]), emulated);
        }
        if (row->slack > 0 && isnormal(float_of(got[i]))) {
            double error = fabs(float_of(got[i]) - wanted);
            seen->worst_ulps = fmax(seen->worst_ulps, error / ulp_at(wanted));
            seen->worst_error = fmax(seen->worst_error, fabs(wanted) < 1 ? error : 0);
        }
    }
}

// `first` is the trial's first result among a lane's. Returns the next trial's.
static size_t check_trial(const trial *given, outcome *run, size_t first) {
    const shader_job *job = &run->job;
    tally seen[MOST_ROWS] = {0};
    expectations list = {0};
    size_t next = first;
    for (size_t lane = job->lanes; lane-- > 0;) {
        uint32_t words[OPERAND_WORDS];
        memcpy(words, (const uint32_t *)job->inputs + lane * OPERAND_WORDS, sizeof words);
        list_expectations(given, words, &list);
        next = first + lane * job->result_texels * TEXEL_WORDS;
        for (size_t i = 0; i < list.count; i++) {
            if (takes_part(given, &list.items[i])) {
                check_row(&list.items[i], words, run, next, &seen[i]);
                next += size_of(list.items[i].type);
            }
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        run->faults += seen[i].faults;
        if (given->group == expect_elementary && job->lanes > PAIR_LANES) {
            printf("%-14s errs by up to %.2f ULP, and under 1 by up to 2^%.1f\n",
                   list.items[i].expression, seen[i].worst_ulps, log2(seen[i].worst_error));
        }
    }
    free(list.items);
    return next;
}

// `pinned` may be NULL.
static void run_trials(const trials *all, uint32_t pairs, uint32_t lanes, const char *pinned) {
    shader_rig rig;
    rig_open(&rig);
    size_t count = 0;
    char *text = write_shader(all, &count);
    uint32_t *operands = make_operands(pairs, lanes, pinned ? 1 : 2);
    outcome run = {{text, lanes, operands, OPERAND_TEXELS, (uint32_t)count / TEXEL_WORDS + 1}};
    run.native = run_job(&rig, &run.job);
    run.job.is_emulated = true;
    run.emulated = run_job(&rig, &run.job);
    for (size_t i = 0, first = 0; i < all->count; i++) {
        first = check_trial(&all->items[i], &run, first);
    }
    fflush(stdout);
    ck_assert_msg(run.faults == 0, "%zu results are wrong", run.faults);
    if (pinned) {
        assert_pinned(run.native, (size_t)lanes * run.job.result_texels * TEXEL_WORDS, pinned);
    }
    free(run.native);
    free(run.emulated);
    free(operands);
    free(text);
    rig_close(&rig);
}

static void run_from_buffer(uint32_t seeded_lanes, const char *pinned) {
    trial all[] = {{expect_arithmetic}, {expect_integers}, {expect_common},  {expect_elementary},
                   {expect_packing},    {expect_geometry}, {expect_matrices}};
    run_trials(&(trials){all, COUNT_OF(all)}, PAIR_LANES,
               whole_workgroups(PAIR_LANES + seeded_lanes), pinned);
}

START_TEST(every_operation_is_right_on_values_from_a_buffer) {
    run_from_buffer(SEEDED_LANES, "47942f1cc4d276a4");
    if (extra_seeds() > 0) {
        run_from_buffer(8 * SEEDED_LANES, NULL);
    }
}

// Drivers have shortcuts for these: to drop a sum, to turn a quotient into a product or a shift.
START_TEST(a_literal_beside_an_unknown_changes_nothing) {
    const uint32_t floats[] = {0,          SIGN,       1,       ONE,         ONE | SIGN,
                               0x40400000, 0x7F000000, ENDLESS, NOT_A_NUMBER};
    const uint32_t integers[] = {0, 1, 7, 32, (uint32_t)-1, (uint32_t)-4, SIGN};
    trials all = {0};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        LIST_APPEND(&all, (trial){expect_arithmetic, {AS_LITERAL}, {floats[i]}});
        LIST_APPEND(&all, (trial){expect_arithmetic, {FROM_BUFFER, AS_LITERAL}, {0, floats[i]}});
    }
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        LIST_APPEND(&all, (trial){expect_integers, {FROM_BUFFER, AS_LITERAL}, {0, integers[i]}});
    }
    for (operand_form form = IN_VARIABLE; form <= NEVER_SET; form++) {
        LIST_APPEND(&all, (trial){expect_arithmetic, {form}});
        LIST_APPEND(&all, (trial){expect_arithmetic, {FROM_BUFFER, form}});
    }
    LIST_APPEND(&all, (trial){expect_elementary, {FROM_BUFFER, AS_LITERAL}, {0, bits_of(5)}});
    LIST_APPEND(&all, (trial){expect_elementary, {AS_LITERAL}, {bits_of(-1.5F)}});
    run_trials(&all, EDGE_COUNT, LITERAL_LANES, "f822d35bd6fdac85");
    free(all.items);
}

static void run_in_variables(uint64_t seed, const char *pinned) {
    const operation_group groups[] = {expect_arithmetic, expect_arithmetic, expect_arithmetic,
                                      expect_integers,   expect_common,     expect_elementary};
    trials all = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(groups); i++) {
        trial made = {groups[i / 2]};
        for (int place = 0; place < SCALAR_OPERANDS; place++) {
            made.forms[place] = i % 2 ? AS_BITS_IN_VARIABLE : IN_VARIABLE;
            made.words[place] = edge_at(seeded_below(&seed, EDGE_COUNT));
        }
        made.forms[2] = FROM_BUFFER;
        LIST_APPEND(&all, made);
    }
    run_trials(&all, SKINK_WORKGROUP_LANES, SKINK_WORKGROUP_LANES, pinned);
    free(all.items);
}

START_TEST(values_that_a_driver_could_fold_change_nothing) {
    run_in_variables(0, "aed9fbc218047fec");
    for (uint32_t seed = 1; seed <= extra_seeds() / 8; seed++) {
        run_in_variables(seed, NULL);
    }
}

TEST_SUITE(every_operation_is_right_on_values_from_a_buffer,
           a_literal_beside_an_unknown_changes_nothing,
           values_that_a_driver_could_fold_change_nothing)
