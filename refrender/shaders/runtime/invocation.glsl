// One invocation: its lane, its quad, its budget of iterations, and what it prints.

flat in uvec3 skink_workgroup;
flat in uint skink_subgroup;
flat in uint skink_subgroup_size;
flat in uint skink_subgroup_lane;

layout(binding = SKINK_BINDING_STATUS, std430) buffer SkinkStatus {
    uint skink_alarm; // the loop that ran too long, or 0
    uint skink_print_count;
    uint skink_printed[SKINK_PRINT_WORDS];
};

uniform uint skink_first_lane; // of this dispatch

// A pass sets these two. A helper runs only so that its neighbours can take derivatives.
bool skink_is_helper;
bool skink_is_watched;

uint skink_iterations;
uint skink_longest_loop;

// Each four that start at a multiple of four are a quad: top left, top right, then the row below.
uint skink_lane() {
    return skink_first_lane + skink_workgroup.x * uint(SKINK_WORKGROUP_LANES) +
           skink_subgroup * skink_subgroup_size + skink_subgroup_lane;
}

// The invocation goes on as a helper, but not for long in a loop that only this was to end.
void skink_discard() {
    const uint ITERATIONS_LEFT = 1024u;
    skink_is_helper = true;
    skink_iterations = max(skink_iterations, SKINK_MOST_ITERATIONS - ITERATIONS_LEFT);
}

// For a pass that runs a material many times. Says whether it had discarded.
bool skink_undo_discard(const uint iterations_before) {
    bool had = skink_is_helper;
    skink_iterations = had ? iterations_before : skink_iterations;
    skink_is_helper = false;
    return had;
}

bool skink_raw_has_lane(const uint lane) {
    return subgroupBallotBitExtract(subgroupBallot(true), lane);
}

// A neighbour that has taken another branch counts as equal.
// clang-format off
#define SKINK_DERIVATIVES(type)                                                                    \
    type skink_raw_beside(const type v) { return subgroupQuadSwapHorizontal(v); }                  \
    type skink_raw_over(const type v) { return subgroupQuadSwapVertical(v); }                      \
    type skink_difference(const type own, const type other, const uint step) {                     \
        bool is_there = skink_raw_has_lane(skink_subgroup_lane ^ step);                            \
        type ahead = other - own;                                                                  \
        type behind = own - other;                                                                 \
        type change = (skink_subgroup_lane & step) == 0u ? ahead : behind;                         \
        return is_there ? change : type(0.0);                                                      \
    }                                                                                              \
    type skink_dFdx(const type v) { return skink_difference(v, skink_raw_beside(v), 1u); }         \
    type skink_dFdy(const type v) { return skink_difference(v, skink_raw_over(v), 2u); }           \
    type skink_fwidth(const type v) { return abs(skink_dFdx(v)) + abs(skink_dFdy(v)); }
SKINK_DERIVATIVES(float) SKINK_DERIVATIVES(vec2) SKINK_DERIVATIVES(vec3) SKINK_DERIVATIVES(vec4)

uint skink_raw_start_loop() {
    return skink_iterations;
}
// clang-format on

bool skink_raw_iterate() {
    return skink_iterations++ < SKINK_MOST_ITERATIONS;
}

// The innermost loop that took half of the budget is the one to name.
void skink_raw_end_loop(const uint start, const uint loop) {
    bool is_long = skink_iterations - start > SKINK_MOST_ITERATIONS / 2u;
    skink_longest_loop = mix(skink_longest_loop, loop, skink_longest_loop == 0u && is_long);
}

// Mesa 22 counts the iterations of a whole subgroup, which may be more than any one lane made. Once
// it has run out, a loop ends after one iteration.
bool skink_raw_loops_still_run() {
    uint wanted = skink_workgroup.z + 2u;
    uint counted = 0u;
    while (counted * counted < wanted * wanted) {
        counted++;
    }
    return counted == wanted;
}

void skink_raw_raise_alarm() {
    atomicMax(skink_alarm,
              mix(skink_longest_loop, SKINK_ALARM_IN_NO_LOOP, skink_longest_loop == 0u));
}

void skink_print(const uint word) {
    if (skink_is_watched && !skink_is_helper) {
        uint place = skink_print_count++;
        if (place < SKINK_PRINT_WORDS) {
            skink_printed[place] = word;
        }
    }
}

void skink_print(const int number) {
    skink_print(uint(number));
}

void skink_print(const bool flag) {
    skink_print(uint(flag));
}

void skink_print(const float number) {
    skink_print(floatBitsToUint(number));
}

// The pass puts a constant of the program's choice in place of a call of this.
uint skink_features() {
    return 0u;
}

// The pass puts the shader's own main() in place of a call of this.
void skink_stage() {
}

// Once one invocation has raised the alarm, the rest make haste.
void skink_entry() {
    bool is_alarmed = skink_alarm != 0u;
    skink_iterations = is_alarmed ? SKINK_MOST_ITERATIONS : 0u;
    skink_stage();
    bool is_spent = skink_iterations > SKINK_MOST_ITERATIONS && !skink_is_helper;
    bool was_cut = !skink_raw_loops_still_run();
    if ((is_spent || was_cut) && !is_alarmed) {
        skink_raw_raise_alarm();
    }
}
