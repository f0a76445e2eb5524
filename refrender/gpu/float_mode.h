// A driver that runs on the processor runs shaders on threads that it starts, and a thread begins
// with its parent's floating-point mode. Mesa 22 leaves that mode alone. So where denormals are
// flushed while a device opens, its shaders need no instructions of their own for that.
#ifndef GPU_FLOAT_MODE_H
#define GPU_FLOAT_MODE_H

#include <fenv.h>

// For this thread, until fesetenv() is given `saved`. It does nothing but on x86-64, whose way of
// flushing is the one that the runtime follows.
static inline void flush_denormals(fenv_t *saved) {
    fegetenv(saved);
#if defined(__x86_64__)
    const unsigned results_and_operands = 0x8040;
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | results_and_operands);
#endif
}

#endif
