/* The limits that docs/input.md states. */
#ifndef PX_LIMITS_H
#define PX_LIMITS_H

enum {
    PX_MAX_LINE = 1 << 20,
    PX_MAX_ID = 2147483647, /* of a process, thread or spawn */
    PX_MAX_REGIONS = 1000000,
    PX_MAX_ROWS = 2000000000, /* in one run */
    PX_MAX_COLUMNS = 32,      /* in one run; also the width of a column mask */
    PX_MAX_FIELDS = 256,
    PX_MAX_RUNS = 256,
    PX_MAX_FORMULA = 4096,
    PX_MAX_NESTING = 64, /* of parentheses, and of metrics that use metrics */
    PX_MAX_STEPS = 30000,
    PX_MAX_METRIC_FILE = 4 << 20,
    PX_MAX_SHEET = 64 << 20, /* of parameters */
    PX_MAX_JOBS = 256,
    /* A .gz file may expand to PX_GZIP_ALLOWANCE plus PX_GZIP_RATIO times its size. */
    PX_GZIP_ALLOWANCE = 64 << 20,
    PX_GZIP_RATIO = 200
};

#endif
