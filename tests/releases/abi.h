// What the lines of a release's abi.inc mean. Each fails to compile once today's headers break it.
#include <skink/skink.h>

#define HAS_TYPE(thing, ...) __builtin_types_compatible_p(__typeof__(thing), __VA_ARGS__)
#define MEMBER(record, field) (((record *)0)->field)

// Sizes and offsets were taken with 64-bit pointers, and say nothing of other machines.
#define IS_LAID_OUT(condition) (sizeof(void *) != 8 || (condition))

#define FUNCTION(name, ...) _Static_assert(HAS_TYPE(name, __VA_ARGS__), #name " has another type");
#define ALIAS(name, ...) _Static_assert(HAS_TYPE(name, __VA_ARGS__), #name " is another type");
#define VALUE(name, value) _Static_assert((name) == (value), #name " has another value");
#define STRUCT(name, bytes)                                                                        \
    _Static_assert(IS_LAID_OUT(sizeof(name) == (bytes)), #name " has another size");
#define FIELD(record, field, offset, ...)                                                          \
    _Static_assert(IS_LAID_OUT(offsetof(record, field) == (offset)), #record "." #field " moved"); \
    _Static_assert(HAS_TYPE(MEMBER(record, field), __VA_ARGS__),                                   \
                   #record "." #field " has another type");
