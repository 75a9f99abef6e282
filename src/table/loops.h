/* The columns of compiled loops and of their parts, as in parts.h. */
#ifndef PX_TABLE_LOOPS_H
#define PX_TABLE_LOOPS_H

#include "table/parts.h"

/* clang-format off */

#define PX_LOOPS_COLUMNS(X) \
    X(STRING, file, "", PX_KEY) \
    X(U64, line, "", PX_KEY) \
    X(U64, end_line, "", PX_VALUE) \
    X(STRING, procedure, "", PX_VALUE) \
    X(U64, cost, "samples", PX_VALUE) \
    X(F64, percent, "%", PX_VALUE) \
    X(STRING, simd, "", PX_VALUE) \
    X(STRING, pipelined, "", PX_VALUE) \
    X(U64, least_trips, "", PX_VALUE) \
    X(STRING, unrolled, "", PX_VALUE) \
    X(U64, spills, "", PX_VALUE) \
    X(STRING, obstacle, "", PX_VALUE) \
    X(STRING, codes, "", PX_VALUE) \
    X(STRING, reason, "", PX_VALUE) \
    X(STRING, match, "", PX_VALUE) \
    X(STRING, note, "", PX_VALUE)
PX_SCHEMA(PX_LOOPS, "loops", PX_LOOPS_COLUMNS);
/* An attribute: the sentence that the build is not optimised, if so. */
#define PX_LOOPS_UNOPTIMISED "unoptimised"

/* The same as a part of a report. */
#define PX_REGION_LOOPS_COLUMNS(X) PX_REGION_COLUMNS(X) PX_LOOPS_COLUMNS(X)
PX_SCHEMA(PX_REGION_LOOPS, "loops", PX_REGION_LOOPS_COLUMNS);

/* The rule of the advice that quotes the compiler. */
#define PX_QUOTE_RULE "compiler"

/* The techniques, where there are listings. `row` is that of the hot loop, or of the advice that quotes a loop. */
#define PX_ANSWERS_COLUMNS(X) PX_TECHNIQUES_COLUMNS(X) X(U64, row, "", PX_VALUE)
PX_SCHEMA(PX_ANSWERS, "techniques", PX_ANSWERS_COLUMNS);

#define PX_CODES_COLUMNS(X) \
    X(STRING, code, "", PX_KEY) \
    X(STRING, cause, "", PX_VALUE) \
    X(STRING, text, "", PX_VALUE)
PX_SCHEMA(PX_CODES, "codes", PX_CODES_COLUMNS);

/* The lines of the hot loops; `row` is the loop's, from 0. */
#define PX_SOURCE_COLUMNS(X) \
    X(U64, row, "", PX_KEY) \
    X(U64, line, "", PX_KEY) \
    X(STRING, text, "", PX_VALUE)
PX_SCHEMA(PX_SOURCE, "source", PX_SOURCE_COLUMNS);

/* clang-format on */

#endif
