/* One count of `perf stat`, in any of its three layouts. */
#ifndef PX_PERF_STAT_LINE_H
#define PX_PERF_STAT_LINE_H

#include <stdbool.h>
#include <stdint.h>

/* Whose count it is. A part of the machine is a core, a die, a socket or a node. */
typedef enum px_stat_owner { PX_STAT_ALL, PX_STAT_CPU, PX_STAT_THREAD, PX_STAT_PART } px_stat_owner;

typedef struct px_stat_line {
    uint64_t interval_ns; /* when its interval ended; 0 without -I */
    px_stat_owner owner;
    uint64_t id;   /* of the CPU or thread; of a part, a number that keeps their order */
    uint64_t cpus; /* in a part */
    bool counted;  /* it has a value */
    bool refused;  /* "not supported" */
    bool is_count; /* its unit is none or a time, which is then in ns */
    bool repeated; /* by -r */
    uint64_t value;
    double percent; /* of the time for which it had a counter */
    char event[128];
} px_stat_line;

/* Of -x or -j. False for any other line. */
bool px_stat_parse_data(const char *line, px_stat_line *out);
/* Of the aligned layout, which only its place below a heading tells from other text. */
bool px_stat_parse_plain(const char *line, px_stat_line *out);
/* "0.14 seconds time elapsed" */
bool px_stat_parse_elapsed(const char *line, uint64_t *ns);

#endif
