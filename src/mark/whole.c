/* libproffx-whole, which `proffx record` preloads into every process of its command. It measures each thread
 * from start to end as the region "all", until a marker shows that the program has regions of its own. The
 * command then chooses among the processes' files. */
#include "host/cpu_time.h"
#include "markers.h"
#include "recorder.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>

#define EXPORTED __attribute__((visibility("default")))

/* libproffx-mark calls it before it opens counters of its own. */
EXPORTED void proffx_whole_private_stop(void);

static const char region[] = "all";
static bool measuring;

typedef struct {
    void *(*function)(void *);
    void *argument;
} thread_start;

static void *run_thread(void *data) {
    thread_start start = *(thread_start *)data;
    free(data);
    px_mark_begin(region, 0, 0);
    return start.function(start.argument);
}

static void end_thread(void) {
    px_mark_end(region, 0, 0);
    px_mark_retire_thread();
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
EXPORTED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                            void *argument) {
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    thread_start *start = measuring && !px_recording.closed ? malloc(sizeof *start) : NULL;
    if (!start)
        return create(thread, attributes, function, argument);
    *start = (thread_start){function, argument};
    int status = create(thread, attributes, run_thread, start);
    if (status != 0)
        free(start);
    return status;
}

void proffx_whole_private_stop(void) {
    if (measuring)
        px_recorder_stop(false, NULL);
}

/* Such as MPI's helpers, which would pass for cores in use. Together they did under a hundredth of the work.
 */
static void drop_idle_threads(void) {
    uint64_t allowance = px_cpu_ns(RUSAGE_SELF) / 100;
    for (px_thread **link = &px_recording.threads; *link;) {
        px_thread *thread = *link;
        if (thread->tid == px_recording.pid || thread->cpu_time > allowance) {
            link = &thread->next;
        } else {
            allowance -= thread->cpu_time;
            *link = thread->next;
        }
    }
}

/* A script is not the program, nor is a launcher, whose ranks need not be its children. */
static bool is_wrapper(void) {
    static const char *const launchers[] = {"mpiexec", "mpirun", "srun", "orte", "prte", "plexec", "hydra"};
    for (size_t i = 0; i < sizeof launchers / sizeof *launchers; i++)
        if (strncmp(program_invocation_short_name, launchers[i], strlen(launchers[i])) == 0)
            return true;
    return px_cpu_ns(RUSAGE_CHILDREN) > px_cpu_ns(RUSAGE_SELF);
}

static void conclude(void) {
    if (is_wrapper())
        return;
    drop_idle_threads();
    px_recorder_write();
}

__attribute__((constructor)) static void load(void) {
    int saved_errno = errno;
    px_recording.whole = true;
    measuring = px_settings_read(&px_recording.settings) && px_recorder_start(end_thread, NULL);
    if (measuring)
        px_mark_begin(region, 0, 0);
    errno = saved_errno;
}

__attribute__((destructor)) static void unload(void) {
    if (measuring)
        px_recorder_stop(true, conclude);
}
