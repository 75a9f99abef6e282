/* A lock for state that outlives a call. A mutex that another thread held at fork() stays locked in the child
 * for ever. This one is free there, so what it guards must be sound at every moment. A zeroed lock is free.
 */
#ifndef PX_LOCK_H
#define PX_LOCK_H

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

typedef struct px_lock {
    _Atomic pid_t holder; /* the process of the thread that has it */
} px_lock;

static inline void px_lock_take(px_lock *lock) {
    pid_t self = getpid();
    while (atomic_exchange(&lock->holder, self) == self)
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

static inline void px_lock_release(px_lock *lock) {
    atomic_store(&lock->holder, 0);
}

#endif
