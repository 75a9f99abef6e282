#include "base/parallel.h"

#include "base/limits.h"
#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

/* The default stack, times the threads, would not fit under a tight `ulimit -v`. */
enum { STACK_SIZE = 1 << 20 };

typedef struct work {
    pthread_mutex_t lock;
    size_t next, end; /* a failure lowers `end` to its own index */
    px_task_fn task;
    void *context;
    proffx_status status;
    proffx_error *error;
} work;

static void *run_tasks(void *argument) {
    work *shared = argument;
    pthread_mutex_lock(&shared->lock);
    while (shared->next < shared->end) {
        size_t index = shared->next++;
        proffx_error error = {0};
        pthread_mutex_unlock(&shared->lock);
        proffx_status status = shared->task(shared->context, index, &error);
        pthread_mutex_lock(&shared->lock);
        if (status != PROFFX_OK && index < shared->end) {
            shared->end = index;
            shared->status = status;
            if (shared->error)
                *shared->error = error;
        }
    }
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

proffx_status px_parallel(unsigned jobs, size_t count, px_task_fn task, void *context, proffx_error *error) {
    work shared = {PTHREAD_MUTEX_INITIALIZER, 0, count, task, context, PROFFX_OK, error};
    pthread_t threads[PX_MAX_JOBS];
    size_t started = 0, wanted = PX_MIN(PX_MIN(jobs, count), PX_MAX_JOBS);
    pthread_attr_t attributes;
    if (wanted > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        while (started + 1 < wanted &&
               pthread_create(&threads[started], &attributes, run_tasks, &shared) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    run_tasks(&shared);
    while (started)
        pthread_join(threads[--started], NULL);
    pthread_mutex_destroy(&shared.lock);
    return shared.status;
}

unsigned px_default_jobs(void) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)PX_MAX(1, PX_MIN(cores, 8));
}
