// What the parts of the exact pass share: the module that is being written, and ways to add to it.
#ifndef COMPILER_LOWERING_H
#define COMPILER_LOWERING_H

#include "compiler/exact.h"
#include "compiler/spirv.h"
#include "shaders/runtime/runtime.h"

#define RUNTIME_PREFIX "skink_"
#define RAW_PREFIX RUNTIME_PREFIX "raw_"

typedef struct value {
    uint32_t id;
    uint32_t type;
} value;

// What is known of one of the source module's ids.
typedef struct id_state {
    bool is_unsupported; // a type with no exact form, or a global of one
    bool is_reached;     // these two, of a function or a global variable
    bool is_written;
    source_line line;    // these three, of a function
    uint32_t operations; // with all its calls inlined
    uint32_t nesting;
    bool is_uniform; // a pointer that has become a place in the uniform buffer
    uint32_t offset; // in words, plus the value `moving_offset` unless that is 0
    uint32_t moving_offset;
    uint32_t loop;        // of a loop's merge block, counted from 1
    uint32_t loop_start;  // of its header and merge block: the iterations before it
    uint32_t loop_repeat; // of a do-while's header: the variable that holds its condition
    bool is_fallen_into;  // of a case's block
    uint32_t next_guard;  // of the same: the block that decides whether the next case runs
} id_state;

// A branch, a switch or a loop whose end has not been reached.
typedef struct open_construct {
    uint32_t merge;
    uint32_t continuation; // of a loop
    uint32_t exits;        // its breaks and continues so far
    uint32_t next_guard;   // of a switch: where the case that is being written ends
} open_construct;

// The function that is being written.
typedef struct function_draft {
    spirv_words code;
    uint32_t id;
    uint32_t block;
    source_line line;
    bool is_raw;          // one of the runtime's primitives, which is left as it is written
    uint32_t hidden_zero; // a uint that is 0, though no driver can know that
    value zero;           // the same as a float
    LIST(open_construct) constructs;
    uint32_t exits; // its returns so far
} function_draft;

enum {
    MAX_VECTOR_SIZE = 4,
    MAX_ARGUMENTS = 8,
    CONSTANT_SLOTS = 1021,
    MOST_VARIABLE_WORDS = 1024, // Mesa 22 would take minutes to compile an index into more
    MOST_NESTING = 64,
    MOST_OPERATIONS = 2000000,
    SAMPLING_OPERATIONS = 4000, // of those, for a texture read
    MOST_TABLE_WORDS = SKINK_UNIFORM_WORDS / 2,
};

typedef struct lowering {
    spirv_module module;
    const exact_options *options;
    exact_shader *made;
    failure *why;
    bool has_failed;
    id_state *ids;
    uint32_t next_id;
    spirv_words interface;
    spirv_words decorations;
    spirv_words globals;
    spirv_words functions;
    function_draft function;
    name_table signatures; // of the runtime's functions, whose ids follow in the same order
    spirv_words runtime;
    uint32_t types[SCALAR_NONE][MAX_VECTOR_SIZE + 1]; // by size
    uint32_t constants[CONSTANT_SLOTS][2];            // recent uints: the bits, then the id
    uint32_t glsl_functions;                          // the id of GLSL.std.450
    uint32_t workgroup;                               // the variable
    uint32_t uniform_buffer;
    uint32_t uniform_word_pointer;
    uint32_t uniform_words; // taken so far
    uint32_t table_words;   // of those
    uint32_t flag_pointer;
} lowering;

// A list of values, as two arguments.
#define VALUES(...) (const value[]){__VA_ARGS__}, COUNT_OF(((const value[]){__VA_ARGS__}))

// lowering.c

// Keeps the first refusal, which names the line in hand. The pass runs on, but its code is not
// used.
PRINTF_LIKE(2) void refuse(lowering *pass, const char *format, ...);

// Each adds an instruction with a new id: a type, a global with a type, or a step of the function.
uint32_t add_type(lowering *pass, SpvOp op, const uint32_t *operands, size_t count);
value add_global(lowering *pass, SpvOp op, uint32_t type, const uint32_t *operands, size_t count);
value emit(lowering *pass, SpvOp op, uint32_t type, const uint32_t *operands, size_t count);

// Gives an instruction's id to the value that takes its place.
void define(lowering *pass, const uint32_t *instruction, value result);

value uint_constant(lowering *pass, uint32_t bits);
value null_constant(lowering *pass, uint32_t type);
value extract(lowering *pass, value composite, uint32_t index);
value construct(lowering *pass, uint32_t type, const value *parts, size_t count);
value splat_to(lowering *pass, uint32_t type, value scalar);

// An operand of the source module. The first may be a literal; the second hides any float in one.
value operand(lowering *pass, uint32_t id);
value hidden_operand(lowering *pass, uint32_t id);
value hide_float(lowering *pass, value bits, uint32_t type);
value zero_of(lowering *pass, uint32_t type);

// functions.c

void index_functions(lowering *pass);
void reach_function(lowering *pass, uint32_t id);

// 0 if the runtime has no such function. The name has no prefix.
uint32_t find_runtime(const lowering *pass, const char *name, const value *arguments, size_t count);

// Where the runtime has no overload for vectors, it calls the scalar one for each component.
value call_runtime(lowering *pass, const char *name, uint32_t type, const value *arguments,
                   size_t count);
value call_by_id(lowering *pass, uint32_t function, const value *arguments, size_t count);

// reserved.c

bool is_runtimes(const lowering *pass, uint32_t function);
void check_definition(lowering *pass, uint32_t function);
void check_use(lowering *pass, uint32_t id);

// overrides.c

uint32_t overridden_function(const lowering *pass, uint32_t id);
void list_overrides(lowering *pass);

// memory.c

value initial_value(lowering *pass, const uint32_t *variable);

// variables.c

void copy_types_and_constants(lowering *pass);
void reach_variable(lowering *pass, uint32_t id);
void run_stage(lowering *pass);

// uniforms.c

void place_uniform(lowering *pass, uint32_t variable);
bool place_table(lowering *pass, const uint32_t *store);
value load_uniform(lowering *pass, uint32_t type, uint32_t offset, uint32_t moving_offset);
uint32_t place_samplers(lowering *pass, uint32_t type, const char *name);

// nesting.c. `further` is the depth of a function that is called here.
void follow_nesting(lowering *pass, const uint32_t *instruction);
void count_nesting(lowering *pass, uint32_t further);
open_construct *innermost_construct(const function_draft *function); // NULL in none

// loops.c

void declare_loop_flags(lowering *pass, const uint32_t *function);

// Each of these lowers the instructions of its own kind, and returns false for any other.
bool lower_arithmetic(lowering *pass, const uint32_t *instruction);
bool lower_memory(lowering *pass, const uint32_t *instruction);
bool lower_image(lowering *pass, const uint32_t *instruction);
bool lower_switch(lowering *pass, const uint32_t *instruction);
bool lower_flow(lowering *pass, const uint32_t *instruction);
bool lower_print(lowering *pass, const uint32_t *instruction);

// arithmetic.c. Both operands are floats of one type.
value float_operation(lowering *pass, SpvOp op, value a, value b);

#endif
