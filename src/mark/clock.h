/* The process's clock, which stands still during a pause. Its whole state is one word, so that markers read
 * it without a lock while another thread pauses or resumes. */
#ifndef PX_MARK_CLOCK_H
#define PX_MARK_CLOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* Bit 0: paused. The rest: the time shown while paused, else the lag behind the system's clock. No two pauses
 * have the same phase. */
typedef uint64_t px_phase;
typedef _Atomic px_phase px_clock;

static inline bool px_phase_paused(px_phase phase) {
    return phase & 1;
}

static inline uint64_t px_system_time(clockid_t id) {
    struct timespec now;
    clock_gettime(id, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline px_phase px_clock_phase(px_clock *clock) {
    return atomic_load_explicit(clock, memory_order_acquire);
}

/* Nanoseconds, and the phase that they belong to. */
static inline uint64_t px_clock_read(px_clock *clock, px_phase *phase) {
    for (;;) {
        *phase = px_clock_phase(clock);
        if (px_phase_paused(*phase))
            return *phase >> 1;
        uint64_t now = px_system_time(CLOCK_MONOTONIC);
        if (px_clock_phase(clock) == *phase)
            return now - (*phase >> 1);
    }
}

/* Pauses a running clock or resumes a paused one. One thread at a time. */
static inline void px_clock_toggle(px_clock *clock) {
    px_phase phase = px_clock_phase(clock);
    uint64_t now = px_system_time(CLOCK_MONOTONIC);
    uint64_t other = now > phase >> 1 ? now - (phase >> 1) : 0;
    /* The added nanosecond keeps pauses apart where the system's clock is coarse. */
    atomic_store(clock, px_phase_paused(phase) ? other << 1 : (other + 1) << 1 | 1);
}

#endif
