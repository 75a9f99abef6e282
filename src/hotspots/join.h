/* Which compiled loop is the one that was sampled? fipp names a procedure and lines, but no file. For perf,
 * which names a file and a line but no loop, see hot_lines.h. */
#ifndef PX_HOTSPOTS_JOIN_H
#define PX_HOTSPOTS_JOIN_H

#include "hotspots/hot_loop.h"

/* The application's loops, costliest first. A loop that another took in counts with that. A unit that they
 * contradict becomes stale. PROFFX_ERROR_LACKING if the profile has no sampled loops. Clear `hot` even after
 * a failure. */
proffx_status px_join_hot_loops(px_hot_loops *hot, px_build *build, const proffx_profile *profile,
                                proffx_error *error);
/* Adds why the loop is not joined, or what limits its join; nothing for a sure one. */
void px_say_match(px_buffer *text, const px_build *build, const px_hot_loop *hot);
void px_hot_loops_clear(px_hot_loops *hot);

#endif
