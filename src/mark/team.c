#include "team.h"
#include "clock.h"

/* Null unless the program brings an OpenMP runtime. */
extern int omp_get_level(void) __attribute__((weak));

enum { WATCHED_CALLS = 64, LEAST_NS = 1000000 };

void px_team_watch_init(px_team_watch *watch) {
    watch->calls_left = omp_get_level && omp_get_level() == 0 ? WATCHED_CALLS : 0;
}

void px_team_watch_begin(px_team_watch *watch) {
    watch->elapsed_start = (int64_t)px_system_time(CLOCK_MONOTONIC);
    watch->own_start = (int64_t)px_system_time(CLOCK_THREAD_CPUTIME_ID);
    watch->process_start = (int64_t)px_system_time(CLOCK_PROCESS_CPUTIME_ID);
}

void px_team_watch_end(px_team_watch *watch) {
    watch->process_ns += (int64_t)px_system_time(CLOCK_PROCESS_CPUTIME_ID) - watch->process_start;
    watch->own_ns += (int64_t)px_system_time(CLOCK_THREAD_CPUTIME_ID) - watch->own_start;
    watch->elapsed_ns += (int64_t)px_system_time(CLOCK_MONOTONIC) - watch->elapsed_start;
    watch->calls_left--;
}

/* A team that shares work does at least as much as its first thread. An idle one spins only briefly. */
bool px_team_was_busy(const px_team_watch *watch) {
    int64_t others = watch->process_ns - watch->own_ns;
    return others >= LEAST_NS && others >= watch->own_ns / 2 && others >= watch->elapsed_ns / 20;
}
