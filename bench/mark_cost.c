/* The cost of a begin and end pair, against the bare clock and counter reads that it needs.
 *
 *   bench-mark PROFFX    measures each case, by running itself under `PROFFX record`; fails if one is too
 * slow
 *
 * Batches of the two kinds alternate, and the fastest batch of each counts, which leaves out other load. */
#include <proffx_mark.h>

#include <linux/perf_event.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BATCHES = 300, PAIRS = 2000 };
static const double max_ratio = 1.5, max_idle_ns = 10;

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int open_counter(uint64_t config, int leader) {
    struct perf_event_attr attr = {
        .size = sizeof attr,
        .type = PERF_TYPE_SOFTWARE,
        .config = config,
        .read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = leader < 0,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attr, 0L, -1L, (long)leader, 0L);
}

static double time_bare(int group) {
    double start = now_ns();
    for (int i = 0; i < 2 * PAIRS; i++) {
        struct timespec now;
        uint64_t values[5];
        clock_gettime(CLOCK_MONOTONIC, &now);
        if (group >= 0 && read(group, values, sizeof values) < 0)
            abort();
    }
    return (now_ns() - start) / PAIRS;
}

static double time_marked(const char *name) {
    double start = now_ns();
    for (int i = 0; i < PAIRS; i++) {
        proffx_mark_begin(name);
        proffx_mark_end(name);
    }
    return (now_ns() - start) / PAIRS;
}

static int measure(const char *events) {
    int group = -1;
    if (strcmp(events, "none") != 0) {
        group = open_counter(PERF_COUNT_SW_TASK_CLOCK, -1);
        if (group < 0 || open_counter(PERF_COUNT_SW_PAGE_FAULTS, group) < 0) {
            printf("-e %-24s not measured: perf_event_open is not permitted\n", events);
            return 0;
        }
        ioctl(group, PERF_EVENT_IOC_ENABLE, 0);
    }
    char buffer[] = "matrix_vector";
    double bare = 1e9, marked = 1e9, buffered = 1e9;
    for (int batch = 0; batch < BATCHES; batch++) {
        double a = time_bare(group), b = time_marked("matrix_vector"), c = time_marked(buffer);
        bare = a < bare ? a : bare;
        marked = b < marked ? b : marked;
        buffered = c < buffered ? c : buffered;
    }
    if (!proffx_mark_active()) {
        printf("%-27s %7.1f ns a pair (limit %.0f ns)\n", "not recording", marked, max_idle_ns);
        return marked > max_idle_ns;
    }
    printf("-e %-24s %7.1f ns a pair, bare reads %7.1f ns: %.2f x (limit %.1f x)\n", events, marked, bare,
           marked / bare, max_ratio);
    printf("%-27s %7.1f ns a pair: %.2f x\n", "   with a name in a buffer", buffered, buffered / bare);
    return marked / bare > max_ratio;
}

static bool succeeds(char **command) {
    pid_t child;
    int status;
    fflush(stdout);
    return posix_spawnp(&child, command[0], NULL, NULL, command, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

static int measure_recorded(char *proffx, char *self, char *events) {
    char folder[] = "/tmp/proffx-bench-XXXXXX";
    if (!mkdtemp(folder))
        return 1;
    bool ok =
        succeeds((char *[]){proffx, "record", "-e", events, "-o", folder, "--", self, "-e", events, NULL});
    return !(succeeds((char *[]){"rm", "-r", folder, NULL}) && ok);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "-e") == 0)
        return proffx_mark_active() ? measure(argv[2]) : 1;
    if (argc != 2) {
        fputs("usage: bench-mark PROFFX\n", stderr);
        return 2;
    }
    int failures = measure("none");
    failures += measure_recorded(argv[1], argv[0], "none");
    failures += measure_recorded(argv[1], argv[0], "task_clock,page_faults");
    return failures > 0;
}
