#include "counters.h"
#include "clock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A group is read with one system call, but counts only while all of it fits on the CPU. Four fit nearly
 * everywhere, even beside the kernel's watchdog. */
enum { HARDWARE_GROUP_LIMIT = 4 };

typedef struct {
    int fd;
    int event;
    int group_size; /* on a group's first member, else 0 */
    uint64_t id;
} member;

struct px_counters {
    uint8_t *fates;
    int count;
    member members[]; /* group after group */
};

static px_fate fate_of(int error) {
    switch (error) {
    case EACCES:
    case EPERM:
        return PX_NOT_PERMITTED;
    case EMFILE:
    case ENFILE:
    case ENOMEM:
        return PX_NO_DESCRIPTORS;
    case EBUSY:
        return PX_BUSY;
    default:
        return PX_NOT_OFFERED;
    }
}

/* High numbers leave the program its share of descriptors, and a program that closes all descriptors is
 * unlikely to open a file of its own under a number that we still read. */
static int move_high(int fd) {
    struct rlimit limit;
    int lowest = 1024;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < 2048)
        lowest = (int)limit.rlim_cur / 2;
    int high = fcntl(fd, F_DUPFD_CLOEXEC, lowest);
    close(fd);
    errno = EMFILE;
    return high;
}

static int open_event(const px_event *event, int leader) {
    /* User mode needs no privilege and means the same on every machine. But a context switch happens in the
     * kernel: asked for in user mode, it would open and then count zero. */
    bool kernel = event->type == PERF_TYPE_SOFTWARE && event->config == PERF_COUNT_SW_CONTEXT_SWITCHES;
    struct perf_event_attr attr = {
        .size = sizeof attr,
        .type = event->type,
        .config = event->config,
        .read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = leader < 0,
        .exclude_kernel = !kernel,
        .exclude_hv = !kernel,
    };
    int fd = (int)syscall(SYS_perf_event_open, &attr, 0L, -1L, (long)leader, (long)PERF_FLAG_FD_CLOEXEC);
    return fd < 0 ? fd : move_high(fd);
}

/* The groups of one CPU's events come cut to its size. */
static bool has_room(const member *leader, const px_settings *settings, const px_event *event) {
    if (event->type == PERF_TYPE_SOFTWARE)
        return true;
    return settings->cpu ? strcmp(event->name, "cycles") != 0 : leader->group_size < HARDWARE_GROUP_LIMIT;
}

/* Software events get a group of their own, so that they are never multiplexed. */
static void open_kind(px_counters *counters, const px_settings *settings, bool software) {
    member *leader = NULL;
    for (int i = 0; i < settings->event_count; i++) {
        const px_event *event = &settings->events[i];
        if ((event->type == PERF_TYPE_SOFTWARE) != software || counters->fates[i] != PX_COUNTED)
            continue;
        member *added = &counters->members[counters->count];
        int fd = leader && has_room(leader, settings, event) ? open_event(event, leader->fd) : -1;
        if (fd < 0) {
            fd = open_event(event, -1);
            if (fd < 0) {
                counters->fates[i] = (uint8_t)fate_of(errno);
                continue;
            }
            leader = added;
        }
        *added = (member){.fd = fd, .event = i};
        ioctl(fd, PERF_EVENT_IOC_ID, &added->id);
        leader->group_size++;
        counters->count++;
    }
}

px_counters *px_counters_open(const px_settings *settings, uint8_t *fates) {
    px_counters *counters = calloc(1, sizeof *counters + (size_t)settings->event_count * sizeof(member));
    if (!counters)
        return NULL;
    counters->fates = fates;
    open_kind(counters, settings, true);
    open_kind(counters, settings, false);
    return counters;
}

static bool still_ours(const member *m) {
    uint64_t id = 0;
    return ioctl(m->fd, PERF_EVENT_IOC_ID, &id) == 0 && id == m->id;
}

void px_counters_run(const px_counters *counters, bool run) {
    for (int i = 0; i < counters->count; i += counters->members[i].group_size)
        if (still_ours(&counters->members[i]))
            ioctl(counters->members[i].fd, run ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

static bool read_group(const member *group, px_reading *readings) {
    struct {
        uint64_t size, enabled, running, counts[PX_MAX_EVENTS];
    } data;
    long bytes = (3L + group->group_size) * (long)sizeof(uint64_t);
    int saved_errno = errno;
    /* Not read(): a thread must not be cancelled in the middle of a marker. */
    if (syscall(SYS_read, (long)group->fd, &data, bytes) != bytes ||
        data.size != (uint64_t)group->group_size) {
        errno = saved_errno;
        return false;
    }
    for (int i = 0; i < group->group_size; i++)
        readings[group[i].event] = (px_reading){data.counts[i], data.enabled, data.running};
    return true;
}

void px_counters_read(const px_counters *counters, px_reading *readings) {
    for (int i = 0; i < counters->count; i += counters->members[i].group_size) {
        const member *group = &counters->members[i];
        if (counters->fates[group->event] == PX_COUNTED && !read_group(group, readings))
            for (int k = 0; k < group->group_size; k++)
                counters->fates[group[k].event] = PX_LOST;
    }
}

/* Interrupts only lower the rate, so the best try counts. */
uint64_t px_measure_clock(void) {
    enum { TRIES = 3, NS = 1000000 };
    member cycles = {open_event(&(px_event){"", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES}, -1),
                     .group_size = 1};
    if (cycles.fd < 0)
        return 0;
    uint64_t best = 0;
    px_reading before, after = {0};
    ioctl(cycles.fd, PERF_EVENT_IOC_ENABLE, 0);
    for (int i = 0; i < TRIES; i++) {
        for (uint64_t start = px_system_time(CLOCK_MONOTONIC); px_system_time(CLOCK_MONOTONIC) - start < NS;)
            continue;
        before = after;
        if (!read_group(&cycles, &after) || after.running == before.running)
            continue;
        uint64_t khz = (after.count - before.count) * 1000000 / (after.running - before.running);
        best = khz > best ? khz : best;
    }
    close(cycles.fd);
    return best;
}

void px_counters_close(px_counters *counters) {
    for (; counters->count > 0; counters->count--)
        if (still_ours(&counters->members[counters->count - 1]))
            close(counters->members[counters->count - 1].fd);
}
