#ifndef PX_ERROR_H
#define PX_ERROR_H

#include "proffx.h"

#include <stdbool.h>

#define PX_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

/* Returns from the calling function unless `call` gives PROFFX_OK. Only for use where nothing is owned. */
#define PX_TRY(call)                                                                                         \
    do {                                                                                                     \
        proffx_status tried = (call);                                                                        \
        if (tried != PROFFX_OK)                                                                              \
            return tried;                                                                                    \
    } while (0)

void px_error_set(proffx_error *error, proffx_status code, const char *file, uint64_t line,
                  const char *format, ...) PX_PRINTF(5, 6);
/* True if the number says that memory ran out. */
bool px_error_set_errno(proffx_error *error, const char *file, const char *action, int number);

/* Macros, so that the compiler and the analyser see that a failure is never PROFFX_OK. */
#define px_fail(error, code, ...) (px_error_set(error, code, NULL, 0, __VA_ARGS__), code)
/* Line 0 means the file as a whole. */
#define px_fail_at(error, code, file, line, ...) (px_error_set(error, code, file, line, __VA_ARGS__), code)
#define px_fail_errno(error, file, action, number)                                                           \
    (px_error_set_errno(error, file, action, number) ? PROFFX_ERROR_MEMORY : PROFFX_ERROR_IO)
#define px_no_memory(error) px_fail(error, PROFFX_ERROR_MEMORY, "out of memory")

#endif
