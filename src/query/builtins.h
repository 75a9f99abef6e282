/* The names that every profile has and no catalog defines. */
#ifndef PX_BUILTINS_H
#define PX_BUILTINS_H

typedef enum px_builtin_kind {
    PX_BUILTIN_THREAD_TIME,
    PX_BUILTIN_THREAD_CALLS,
    PX_BUILTIN_CYCLES,
    PX_BUILTIN_THREADS,
    PX_BUILTIN_PROCESSES,
    PX_BUILTIN_CMGS,
    PX_BUILTIN_NODES,
    PX_BUILTIN_CLOCK_MHZ,
    PX_BUILTIN_HARDWARE_HZ,
    PX_BUILTIN_VECTOR_SCALE
} px_builtin_kind;

typedef struct px_builtin {
    px_builtin_kind kind;
    const char *name, *unit, *description;
} px_builtin;

/* NULL if the name is none of them. */
const px_builtin *px_find_builtin(const char *name);

#endif
