/* The columns of a comparison of many profiles, and of the tables that it is made from. */
#ifndef PX_PARTS_COMPARE_H
#define PX_PARTS_COMPARE_H

#include "table/parts_plot.h"

/* clang-format off */

/* A row for each path, followed by a column for each parameter. A task has the further names to get on its
 * first line, and on each other line a definition that gives a parameter its value, or after PX_NO_NUMBER says
 * why it has none. `sort_number` is the value of the parameter to sort by, if it is of numbers. */
#define PX_NO_NUMBER "=!"
#define PX_PROFILES_COLUMNS(X) \
    X(STRING, profile, "", PX_KEY) \
    X(STRING, task, "", PX_KEY) \
    X(F64, sort_number, "", PX_KEY)
PX_SCHEMA(PX_PROFILES, "profiles", PX_PROFILES_COLUMNS);

/* What a report says of a region. */
#define PX_REPORTED_COLUMNS(X) \
    X(U64, processes, "", PX_VALUE) \
    X(U64, threads, "", PX_VALUE) \
    X(F64, elapsed_median, "s", PX_VALUE) \
    X(F64, speedup, "", PX_VALUE) \
    X(F64, gflops, "GFLOP/s", PX_VALUE) \
    X(F64, peak_ratio, "%", PX_VALUE) \
    X(F64, precision_peak_ratio, "%", PX_VALUE) \
    X(F64, memory_throughput, "GB/s", PX_VALUE) \
    X(STRING, bound, "", PX_VALUE) \
    X(STRING, cause, "", PX_VALUE)

/* The parameters follow the profile, and the columns that were asked for stand before `unlike`. */
#define PX_COMPARE_COLUMNS(X) \
    X(STRING, profile, "", PX_KEY) \
    PX_REGION_COLUMNS(X) \
    PX_REPORTED_COLUMNS(X) \
    X(STRING, unlike, "", PX_VALUE) \
    X(STRING, note, "", PX_VALUE) \
    X(STRING, error, "", PX_VALUE) \
    X(STRING, why, "", PX_VALUE)
PX_SCHEMA(PX_COMPARE, "compare", PX_COMPARE_COLUMNS);

/* Its keys are the region and the columns that it is grouped by. An attribute names the figure. */
#define PX_GROUPS_COLUMNS(X) \
    X(U64, count, "", PX_VALUE) \
    X(F64, median, "", PX_VALUE) \
    X(F64, least, "", PX_VALUE) \
    X(F64, most, "", PX_VALUE)
PX_SCHEMA(PX_GROUPS, "groups", PX_GROUPS_COLUMNS);
#define PX_GROUPS_OF "of"

/* A region's place under its job's roofs, and the mean thread's time by group of cycle accounting. */
#define PX_DRAWN_COLUMNS(X) \
    PX_ROOF_POINTS_COLUMNS(X) \
    PX_ROOFS_COLUMNS(X) \
    X(F64, memory, "s", PX_VALUE) \
    X(F64, load, "s", PX_VALUE) \
    X(F64, cache, "s", PX_VALUE) \
    X(F64, execution, "s", PX_VALUE) \
    X(F64, frontend, "s", PX_VALUE) \
    X(F64, barrier, "s", PX_VALUE) \
    X(F64, commit, "s", PX_VALUE) \
    X(F64, other, "s", PX_VALUE)

/* All that is kept of one profile. The figures that tell unlike work are added to it, and `doubts` has the
 * kinds of unlikeness that hold of the profile by itself. By `noise`, the logarithms of the times of two such
 * jobs may differ by chance. */
#define PX_DIGEST_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    PX_REPORTED_COLUMNS(X) \
    PX_DRAWN_COLUMNS(X) \
    X(F64, elapsed_mean, "s", PX_VALUE) \
    X(F64, noise, "", PX_VALUE) \
    X(F64, in_computation, "s", PX_VALUE) \
    X(F64, in_mpi, "s", PX_VALUE) \
    X(F64, in_thread_waits, "s", PX_VALUE) \
    X(F64, in_uncounted, "s", PX_VALUE) \
    X(U64, doubts, "", PX_VALUE)
PX_SCHEMA(PX_DIGEST, "digest", PX_DIGEST_COLUMNS);

/* A part of a digest: the names that its files cannot give. */
#define PX_REFUSALS_COLUMNS(X) \
    X(STRING, name, "", PX_KEY) \
    X(U64, status, "", PX_VALUE) \
    X(STRING, message, "", PX_VALUE)
PX_SCHEMA(PX_REFUSALS, "refusals", PX_REFUSALS_COLUMNS);

/* Unpublished, with a row for each row of the comparison. A section is a region; profiles that could not be
 * read are in the first. `given` is the profile's place among the paths. A `tied` row would be
 * the best, but for the noise. The last row that a limit keeps has the number `left_out`. */
#define PX_COMPARED_COLUMNS(X) \
    X(U64, section, "", PX_VALUE) \
    X(U64, given, "", PX_VALUE) \
    X(U64, best, "", PX_VALUE) \
    X(U64, base, "", PX_VALUE) \
    X(U64, tied, "", PX_VALUE) \
    X(U64, left_out, "", PX_VALUE) \
    X(F64, noise, "", PX_VALUE) \
    PX_DRAWN_COLUMNS(X)
PX_SCHEMA(PX_COMPARED, "compared", PX_COMPARED_COLUMNS);

/* clang-format on */

#endif
