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
    cpu_set_t cores; /* the caller's */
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

static void *run_thread(void *argument) {
    work *shared = argument;
    sched_setaffinity(0, sizeof shared->cores, &shared->cores);
    return run_tasks(shared);
}

/* Linux can leave a new thread queued behind its maker for milliseconds, which is as long as most tasks take.
 */
static void start_elsewhere(work *shared, pthread_attr_t *attributes) {
    if (sched_getaffinity(0, sizeof shared->cores, &shared->cores) != 0 || CPU_COUNT(&shared->cores) < 2)
        return;
    cpu_set_t others = shared->cores;
    CPU_CLR(sched_getcpu(), &others);
    pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

proffx_status px_parallel(unsigned jobs, size_t count, px_task_fn task, void *context, proffx_error *error) {
    work shared = {
        .lock = PTHREAD_MUTEX_INITIALIZER, .end = count, .task = task, .context = context, .error = error};
    pthread_t threads[PX_MAX_JOBS];
    size_t started = 0, wanted = PX_MIN(PX_MIN(jobs, count), PX_MAX_JOBS);
    pthread_attr_t attributes;
    if (wanted > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        start_elsewhere(&shared, &attributes);
        while (started + 1 < wanted &&
               pthread_create(&threads[started], &attributes, run_thread, &shared) == 0)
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
