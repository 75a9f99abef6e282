/* Which compiled loop is the one that fipp sampled? It names a procedure and lines, but no file. */
#ifndef PX_HOTSPOTS_JOIN_H
#define PX_HOTSPOTS_JOIN_H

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

/* The application's loops, costliest first. A loop that another took in counts with that. A unit that they
 * contradict becomes stale. PROFFX_ERROR_LACKING if the profile has no sampled loops. Clear `hot` even after
 * a failure. */
proffx_status px_join_hot_loops(px_hot_loops *hot, px_build *build, const proffx_profile *profile,
                                proffx_error *error);
/* Adds why the loop is not joined, or what limits its join; nothing for a sure one. */
void px_say_match(px_buffer *text, const px_build *build, const px_hot_loop *hot);
void px_hot_loops_clear(px_hot_loops *hot);

#endif
