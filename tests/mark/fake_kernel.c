/* Takes the place of syscall() in mark-scenarios, to play machines that the tests do not run on.
 * $FAKE_KERNEL: no_pmu       offers no hardware event paranoid     permits user mode only, as
 * kernel.perf_event_paranoid = 2 does forbidden    permits nothing pmu          counts page faults under the
 * name of any hardware event multiplexed  the same, and reports that each event ran for half of the time
 *   starved      the same, and reports that it never ran */
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static long (*real_syscall)(long, ...);

static bool playing(const char *kind) {
    const char *chosen = getenv("FAKE_KERNEL");
    return chosen && strcmp(chosen, kind) == 0;
}

static long open_event(va_list arguments) {
    struct perf_event_attr attr = *va_arg(arguments, struct perf_event_attr *);
    long rest[4];
    for (int i = 0; i < 4; i++)
        rest[i] = va_arg(arguments, long);
    bool hardware = attr.type != PERF_TYPE_SOFTWARE;
    if (playing("forbidden") || (playing("paranoid") && !attr.exclude_kernel) ||
        (playing("no_pmu") && hardware)) {
        errno = playing("no_pmu") ? ENOENT : EACCES;
        return -1;
    }
    if (hardware && (playing("pmu") || playing("multiplexed") || playing("starved"))) {
        attr.type = PERF_TYPE_SOFTWARE;
        attr.config = PERF_COUNT_SW_PAGE_FAULTS;
    }
    return real_syscall(SYS_perf_event_open, &attr, rest[0], rest[1], rest[2], rest[3]);
}

static long read_group(va_list arguments) {
    enum { ENABLED = 1, RUNNING, COUNT };
    long fd = va_arg(arguments, long);
    uint64_t *values = va_arg(arguments, uint64_t *);
    long result = real_syscall(SYS_read, fd, values, va_arg(arguments, long));
    if (result > 0 && playing("multiplexed"))
        values[ENABLED] *= 2;
    if (result > 0 && playing("starved"))
        values[RUNNING] = values[COUNT] = 0;
    return result;
}

static long pass_on(long number, va_list arguments) {
    long values[6];
    for (int i = 0; i < 6; i++)
        values[i] = va_arg(arguments, long);
    return real_syscall(number, values[0], values[1], values[2], values[3], values[4], values[5]);
}

long syscall(long sysno, ...) {
    if (!real_syscall) /* first called while the library loads, before there are threads */
        *(void **)&real_syscall = dlsym(RTLD_NEXT, "syscall");
    va_list arguments;
    va_start(arguments, sysno);
    long result = sysno == SYS_perf_event_open ? open_event(arguments)
                  : sysno == SYS_read          ? read_group(arguments)
                                               : pass_on(sysno, arguments);
    va_end(arguments);
    return result;
}
