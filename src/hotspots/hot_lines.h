/* Which compiled loop holds the lines that perf sampled? It names a procedure, a file and a line, but no
 * loop.
 */
#ifndef PX_HOTSPOTS_HOT_LINES_H
#define PX_HOTSPOTS_HOT_LINES_H

#include "hotspots/hot_loop.h"

/* As px_join_hot_loops. Each loop gets the lines that are in no loop within it. A hot line that is in none
 * stands for itself. */
proffx_status px_join_hot_lines(px_hot_loops *hot, px_build *build, const proffx_profile *profile,
                                proffx_error *error);
/* As px_say_match. */
void px_say_match_of_lines(px_buffer *text, const px_build *build, const px_hot_loop *hot);

#endif
