/* Sampled loops, and the compiled ones that they are joined to. */
#ifndef PX_HOTSPOTS_HOT_LOOP_H
#define PX_HOTSPOTS_HOT_LOOP_H

#include "profile/listings/build.h"

typedef enum px_match {
    PX_MATCH_NONE,
    PX_MATCH_PROCEDURE, /* by its name and lines */
    PX_MATCH_LINES,     /* by lines alone, where the compiler named no procedure */
    PX_MATCH_AMBIGUOUS,
    PX_MATCH_STALE,
    PX_MATCH_INLINED /* its code is from elsewhere: a header, an INCLUDE, a macro or another procedure */
} px_match;

typedef struct px_hot_loop {
    const char *procedure; /* as printed */
    const char *file;      /* of the lines that perf sampled; NULL for a loop of fipp */
    uint32_t line, end;    /* PX_NONE if not printed */
    uint32_t first, last;  /* of its procedure; the same */
    double cost, percent;
    bool written; /* a DO, FOR or WHILE, which the source must show */
    px_match match;
    px_unit *unit, *rival;     /* the one that it is joined to, or those that its match blames */
    const px_loop *loop;       /* NULL unless it is joined */
    const px_procedure *named; /* of its name, in `unit`; NULL if there is none */
    bool sole;                 /* no other unit has one */
    uint32_t guest, guests; /* the first of the loops fused or collapsed into it, and how many were sampled */
} px_hot_loop;

/* A zeroed one is empty. */
typedef struct px_hot_loops {
    proffx_table *top; /* holds the names, and the profile's warnings */
    px_hot_loop *items;
    size_t count;
} px_hot_loops;

#endif
