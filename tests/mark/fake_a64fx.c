/* Preloaded, it stands in for the kernel of an A64FX node: /proc/cpuinfo, the cores, the vector length, and a
 * perf_event interface with eight counters and one for cycles. It replays the counts of the file $FAKE_A64FX,
 * whose lines are: THREAD CORE KHZ NANOSECONDS CYCLES, and eight times CODE COUNT, with code 0 for none. A
 * group gets the line that has all its codes. A thread's counts and its time leap from 0 to those when it
 * calls fake_work. */
#include "fake_a64fx.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { COUNTERS = 8, MOST_LINES = 1024, MOST_GROUPS = 2048, MOST_THREADS = 256, CYCLES = -1 };

typedef struct {
    uint64_t thread, core, khz, ns, cycles, events[COUNTERS][2];
} line;

typedef struct {
    long tid;
    uint64_t turns, ns; /* the groups that were enabled while it worked, and for how long that was */
    int number;
    bool frozen;
} thread;

typedef struct {
    thread *owner;
    int size, raw, reads;
    bool enabled, counted;
    long codes[COUNTERS + 1];
} group;

static line lines[MOST_LINES];
static group groups[MOST_GROUPS];
static thread threads[MOST_THREADS];
static _Atomic int group_count, thread_count;
static int line_count;
static _Thread_local thread *self;
static struct timespec start;

#define NEXT(function, name) (*(void **)&(function) = dlsym(RTLD_NEXT, name))

static void load(void) {
    const char *path = getenv("FAKE_A64FX");
    FILE *file = path ? fopen(path, "re") : NULL;
    for (char text[512]; file && line_count < MOST_LINES && fgets(text, sizeof text, file); line_count++) {
        uint64_t numbers[sizeof(line) / sizeof(uint64_t)];
        char *at = text;
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
            numbers[i] = strtoull(at, &at, 0);
        memcpy(&lines[line_count], numbers, sizeof numbers);
    }
    if (file)
        fclose(file);
    clock_gettime(CLOCK_MONOTONIC, &start);
}

static thread *me(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!self) {
        self = &threads[thread_count++];
        self->tid = syscall(SYS_gettid);
    }
    return self;
}

void fake_enter(int number, bool frozen) {
    me()->number = number;
    self->frozen = frozen;
}

static bool count_in(const line *each, long code, uint64_t *count) {
    *count = each->cycles;
    for (int i = 0; code != CYCLES && i < COUNTERS; i++)
        if (each->events[i][0] == (uint64_t)code && code) {
            *count = each->events[i][1];
            return true;
        }
    return code == CYCLES;
}

static const line *line_of(const group *wanted) {
    static const line none;
    for (const line *each = lines; each < lines + line_count; each++) {
        bool fits = each->thread == (uint64_t)wanted->owner->number;
        for (int i = 0; fits && i < wanted->size; i++)
            fits = count_in(each, wanted->codes[i], &(uint64_t){0});
        if (fits)
            return each;
    }
    return &none;
}

void fake_work(void) {
    for (group *each = groups; each < groups + group_count; each++)
        if (each->owner == me() && each->raw && each->enabled) {
            each->counted = true;
            self->ns = self->turns++ ? self->ns : line_of(each)->ns;
        }
}

/* A descriptor's offset is its group, and so survives a dup. */
static group *group_of(long fd) {
    return &groups[lseek((int)fd, 0, SEEK_CUR)];
}

static long open_event(const struct perf_event_attr *attr, long leader) {
    bool raw = attr->type == PERF_TYPE_RAW;
    if (getenv("FAKE_BUSY") ||
        (!raw && (attr->type != PERF_TYPE_HARDWARE || attr->config != PERF_COUNT_HW_CPU_CYCLES))) {
        errno = getenv("FAKE_BUSY") ? EBUSY : ENOENT;
        return -1;
    }
    group *joined = leader < 0 ? &groups[group_count++] : group_of(leader);
    if (joined->raw + raw > COUNTERS || joined->size > COUNTERS) {
        errno = EINVAL;
        return -1;
    }
    joined->owner = me();
    joined->raw += raw;
    joined->codes[joined->size++] = raw ? (long)attr->config : CYCLES;
    int fd = memfd_create("event", MFD_CLOEXEC);
    lseek(fd, joined - groups, SEEK_SET);
    return fd;
}

/* Cycles alone run at the clock, for a millisecond between readings. The other groups of a thread take turns.
 */
static long read_group(group *read, uint64_t *out) {
    const line *replayed = line_of(read);
    uint64_t turns = read->counted ? read->owner->turns : 1, ms = (uint64_t)++read->reads;
    out[0] = (uint64_t)read->size;
    out[1] = read->raw ? read->counted * read->owner->ns : ms * 1000000;
    out[2] = read->raw ? out[1] / turns : out[1];
    for (int i = 0; i < read->size; i++) {
        count_in(replayed, read->codes[i], &out[3 + i]);
        out[3 + i] = !read->raw ? ms * replayed->khz : read->counted ? out[3 + i] / turns : 0;
    }
    return (3L + read->size) * (long)sizeof *out;
}

static long give_cores(long tid, cpu_set_t *cores) {
    for (thread *each = threads; each < threads + thread_count; each++)
        if (each->tid == tid)
            CPU_SET(line_of(&(group){.owner = each})->core, cores);
    if (getenv("FAKE_UNBOUND"))
        CPU_SET(59, cores);
    return sizeof *cores;
}

long syscall(long sysno, ...) {
    enum { GET_VECTOR_LENGTH = 51, VECTOR_BYTES = 64 };
    long (*real)(long, ...), values[6];
    void *pointers[6];
    va_list arguments;
    va_start(arguments, sysno);
    for (int i = 0; i < 6; i++)
        values[i] = va_arg(arguments, long);
    va_end(arguments);
    memcpy(pointers, values, sizeof pointers);
    if (sysno == SYS_perf_event_open)
        return open_event(pointers[0], values[3]);
    if (sysno == SYS_read && thread_count)
        return read_group(group_of(values[0]), pointers[1]);
    if (sysno == SYS_sched_getaffinity && thread_count)
        return give_cores(values[0], pointers[2]);
#ifndef __aarch64__ /* the emulator knows it */
    if (sysno == SYS_prctl && values[0] == GET_VECTOR_LENGTH)
        return VECTOR_BYTES;
#endif
    NEXT(real, "syscall");
    return real(sysno, values[0], values[1], values[2], values[3], values[4], values[5]);
}

int ioctl(int fd, unsigned long request, ...) {
    int (*real)(int, unsigned long, ...);
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (request == PERF_EVENT_IOC_ID)
        *(uint64_t *)argument = (uint64_t)(group_of(fd) - groups);
    if (request == PERF_EVENT_IOC_ENABLE || request == PERF_EVENT_IOC_DISABLE)
        group_of(fd)->enabled = request == PERF_EVENT_IOC_ENABLE;
    if (request == PERF_EVENT_IOC_ID || request == PERF_EVENT_IOC_ENABLE || request == PERF_EVENT_IOC_DISABLE)
        return 0;
    NEXT(real, "ioctl");
    return real(fd, request, argument);
}

int clock_gettime(clockid_t clock_id, struct timespec *tp) {
    int (*real)(clockid_t, struct timespec *);
    NEXT(real, "clock_gettime");
    int status = real(clock_id, tp);
    if (clock_id != CLOCK_MONOTONIC || !self)
        return status;
    *tp = self->frozen ? start : *tp;
    uint64_t ns = (uint64_t)tp->tv_nsec + self->ns;
    *tp = (struct timespec){tp->tv_sec + (time_t)(ns / 1000000000), (long)(ns % 1000000000)};
    return status;
}

/* The build asks for 64-bit offsets, so this is what fopen becomes. */
FILE *fopen64(const char *filename, const char *modes) {
    static char a64fx[] =
        "processor\t: 0\nprocessor\t: 59\nCPU implementer\t: 0x46\nCPU variant\t: 0x1\nCPU part\t: 0x001\n",
                other[] = "processor\t: 59\nCPU implementer\t: 0x41\nCPU part\t: 0x001\n";
    FILE *(*real)(const char *, const char *);
    char *text = getenv("FAKE_OTHER_CPU") ? other : a64fx;
    if (strcmp(filename, "/proc/cpuinfo") == 0)
        return fmemopen(text, strlen(text), "r");
    NEXT(real, "fopen64");
    return real(filename, modes);
}
