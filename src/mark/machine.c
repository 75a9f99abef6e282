#include "machine.h"

#include <linux/perf_event.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From linux/prctl.h, which has them only since Linux 4.15. */
enum { GET_VECTOR_LENGTH = 51, VECTOR_BYTES_MASK = 0xffff };

void px_machine_survey(px_recorder *recorder) {
    struct rlimit files;
    recorder->host = px_read_host();
    long length = syscall(SYS_prctl, (long)GET_VECTOR_LENGTH, 0L, 0L, 0L, 0L);
    recorder->vector_bits = length > 0 ? 8 * (length & VECTOR_BYTES_MASK) : 0;
    /* 48 threads with 99 events each need more than the usual 1024. */
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

void px_machine_refuse(const px_recorder *recorder, uint8_t *fates) {
    const px_settings *settings = &recorder->settings;
    if (!settings->cpu || strcmp(settings->cpu_id, recorder->host.cpu_id) == 0)
        return;
    for (int i = 0; i < settings->event_count; i++)
        fates[i] = settings->events[i].type == PERF_TYPE_SOFTWARE ? PX_COUNTED : PX_OTHER_CPU;
}

/* Where it may run, not where it happens to be: a thread that is not bound has no place. */
void px_machine_note_thread(px_thread *thread) {
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    syscall(SYS_sched_getaffinity, (long)thread->tid, (long)sizeof allowed, &allowed);
    thread->cpu_time = px_system_time(thread->cpu_clock);
    thread->lowest_core = thread->highest_core = -1;
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &allowed))
            continue;
        thread->lowest_core = thread->lowest_core < 0 ? core : thread->lowest_core;
        thread->highest_core = core;
    }
}
