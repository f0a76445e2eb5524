// The two looks. docs/looks.md says what each is for.
#ifndef SUPPORT_LOOK_H
#define SUPPORT_LOOK_H

#define LOOK_NAMES "goanna natural"

typedef enum look {
    LOOK_GOANNA,
    LOOK_NATURAL,
} look;

#endif
