/* Notices a region that one thread marks while an OpenMP team works inside it. Under fapp it would cover the
 * whole team. No runtime-neutral hook tells of a parallel block, so the sign is the other threads' CPU time.
 */
#ifndef PX_MARK_TEAM_H
#define PX_MARK_TEAM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int calls_left; /* only a region's first calls are watched, as each takes four system calls */
    int64_t own_ns, process_ns, elapsed_ns;
    int64_t own_start, process_start, elapsed_start;
} px_team_watch;

/* Watches nothing inside a parallel block, or without OpenMP. */
void px_team_watch_init(px_team_watch *watch);
__attribute__((cold)) void px_team_watch_begin(px_team_watch *watch);
__attribute__((cold)) void px_team_watch_end(px_team_watch *watch);
bool px_team_was_busy(const px_team_watch *watch);

#endif
