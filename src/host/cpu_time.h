/* Only a header, as cpuinfo.h is. */
#ifndef PX_HOST_CPU_TIME_H
#define PX_HOST_CPU_TIME_H

#include <stdint.h>
#include <sys/resource.h>

/* User and system time of RUSAGE_SELF or RUSAGE_CHILDREN. */
static inline uint64_t px_cpu_ns(int who) {
    struct rusage used = {0};
    getrusage(who, &used);
    return (uint64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000000 +
           (uint64_t)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1000;
}

#endif
