#include "recorder.h"
#include "machine.h"
#include "numbering.h"
#include "output.h"

#include <errno.h>
#include <link.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

px_recorder px_recording;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t exit_key;
static void (*retire_thread)(void), (*make_way)(void);

/* The calling thread's state, to put back on unlocking. */
typedef struct {
    sigset_t signals;
    int cancel_state;
    int error;
} guard;

static void unlock(const guard *saved) {
    pthread_mutex_unlock(&mutex);
    pthread_setcancelstate(saved->cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &saved->signals, NULL);
    errno = saved->error;
}

/* False, and not locked, once the recording has ended. A forked child shares our counters and may have
 * inherited a held lock, so it gets no further either. Signals wait, as a handler may call exit or a marker.
 */
static bool lock(guard *saved) {
    if (px_recording.closed || getpid() != px_recording.pid)
        return false;
    sigset_t all;
    sigfillset(&all);
    saved->error = errno;
    pthread_sigmask(SIG_SETMASK, &all, &saved->signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &saved->cancel_state);
    pthread_mutex_lock(&mutex);
    if (!px_recording.closed)
        return true;
    unlock(saved);
    return false;
}

static void on_thread_exit(void *data) {
    px_thread *thread = data;
    guard saved;
    /* Wait one round, for the program's own destructors may still end a region. */
    if (!thread->exiting) {
        thread->exiting = true;
        if (pthread_setspecific(exit_key, thread) == 0)
            return;
    }
    retire_thread();
    if (!lock(&saved))
        return;
    px_machine_note_thread(thread);
    px_counters_close(thread->counters);
    free(thread->counters);
    thread->counters = NULL;
    thread->exited = true;
    unlock(&saved);
}

static px_thread *new_thread(void) {
    const px_settings *settings = &px_recording.settings;
    px_thread *thread = calloc(1, sizeof *thread + (size_t)settings->event_count * sizeof(px_reading));
    if (!thread)
        return NULL;
    px_machine_refuse(&px_recording, thread->fates);
    thread->counters = px_counters_open(settings, thread->fates);
    if (!thread->counters) {
        free(thread);
        return NULL;
    }
    thread->tid = (pid_t)syscall(SYS_gettid);
    pthread_getcpuclockid(pthread_self(), &thread->cpu_clock);
    thread->openmp_number = px_openmp_number();
    px_phase phase;
    thread->first_time = thread->last_time = px_clock_read(&px_recording.clock, &phase);
    px_counters_run(thread->counters, !px_phase_paused(phase));
    return thread;
}

px_thread *px_recorder_add_thread(void) {
    guard saved;
    if (!lock(&saved))
        return NULL;
    if (!px_recording.threads && make_way)
        make_way();
    if (!px_recording.threads && !px_recording.whole)
        px_output_write(&px_recording, PX_STARTED);
    px_thread *thread = new_thread();
    if (thread) {
        thread->next = px_recording.threads;
        px_recording.threads = thread;
        pthread_setspecific(exit_key, thread);
    }
    unlock(&saved);
    return thread;
}

/* Whenever the clock shows a pause the counters already, and still, stand: markers rely on that. */
static void set_running(bool run) {
    if (px_phase_paused(px_clock_phase(&px_recording.clock)) != run)
        return;
    if (run)
        px_clock_toggle(&px_recording.clock);
    for (px_thread *thread = px_recording.threads; thread; thread = thread->next)
        if (thread->counters)
            px_counters_run(thread->counters, run);
    if (!run)
        px_clock_toggle(&px_recording.clock);
}

void px_recorder_run(bool run) {
    guard saved;
    if (!lock(&saved))
        return;
    px_recording.resumed |= run;
    set_running(run);
    unlock(&saved);
}

static void sleep_a_millisecond(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

/* After the barrier each thread either sees `closed` or shows that it is inside a marker, which we wait out.
 * Where the kernel lacks the barrier, a millisecond is ample for a CPU's stores to drain. */
static void stop_markers(void) {
    px_recording.closed = true;
    if (syscall(SYS_membarrier, (long)MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0L, 0L) != 0)
        sleep_a_millisecond();
    pid_t self = (pid_t)syscall(SYS_gettid);
    int patience_ms = 3000;
    for (px_thread *thread = px_recording.threads; thread; thread = thread->next) {
        if (thread->tid == self || thread->exited) { /* inside a marker only if a signal interrupted it */
            thread->unreadable = thread->activity == PX_WRITING;
            continue;
        }
        bool idle;
        while (!(idle = thread->activity == PX_IDLE) && patience_ms-- > 0)
            sleep_a_millisecond();
        thread->unreadable = !idle;
    }
}

static void end_open_calls(px_thread *thread) {
    px_phase phase;
    uint64_t time = px_clock_read(&px_recording.clock, &phase);
    px_counters_read(thread->counters, thread->now);
    for (px_region *region = thread->regions.first; region; region = region->next) {
        uint64_t live = region->depth - px_region_dormant(region, phase);
        region->inner_calls += live;
        region->depth = region->dormant = 0;
        if (live) {
            px_region_commit(region, time, thread->now, px_recording.settings.event_count);
            thread->last_time = time;
        }
    }
}

void px_recorder_write(void) {
    if (px_recording.settings.cpu && px_recording.threads)
        px_recording.clock_khz = px_measure_clock();
    px_threads_number(&px_recording);
    px_output_write(&px_recording, PX_FINISHED);
}

void px_recorder_stop(bool detach, void (*conclude)(void)) {
    guard saved;
    if (!lock(&saved))
        return;
    set_running(false);
    stop_markers();
    for (px_thread *thread = px_recording.threads; thread; thread = thread->next) {
        if (thread->exited || thread->unreadable)
            continue;
        if (detach)
            end_open_calls(thread);
        px_machine_note_thread(thread);
        px_counters_close(thread->counters);
    }
    if (conclude)
        conclude();
    unlock(&saved);
}

void px_recorder_finish(bool detach) {
    px_recorder_stop(detach, px_recorder_write);
}

static void after_fork_in_parent(void) {
    px_recording.forks++;
}

static void after_fork_in_child(void) {
    px_recording.closed = true;
}

/* Looks at the first object only, the program itself: a library can be unloaded, and its addresses reused. */
static int find_literals(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD)
            continue;
        if (segment->p_flags & PF_W)
            break;
        if (!px_recording.literals_end)
            px_recording.literals_start = program->dlpi_addr + segment->p_vaddr;
        px_recording.literals_end = program->dlpi_addr + segment->p_vaddr + segment->p_memsz;
    }
    return 1;
}

bool px_recorder_start(void (*retire)(void), void (*before_first_thread)(void)) {
    retire_thread = retire;
    make_way = before_first_thread;
    if (px_recording.settings.cpu)
        px_machine_survey(&px_recording);
    dl_iterate_phdr(find_literals, NULL);
    px_recording.pid = getpid();
    px_recording.start_date = px_system_time(CLOCK_REALTIME);
    if (px_recording.settings.start_paused)
        px_clock_toggle(&px_recording.clock);
    syscall(SYS_membarrier, (long)MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0L, 0L);
    return (px_recording.whole || px_output_write(&px_recording, PX_LOADED)) &&
           pthread_key_create(&exit_key, on_thread_exit) == 0 &&
           pthread_atfork(NULL, after_fork_in_parent, after_fork_in_child) == 0;
}
