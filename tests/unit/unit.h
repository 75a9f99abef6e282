/* Each test program defines `unit_cases`; unit.c runs them under CUnit, or only the one named as argument. */
#ifndef UNIT_H
#define UNIT_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"

#include <CUnit/CUnit.h>
#include <string.h>

typedef struct unit_case {
    const char *name;
    void (*run)(void);
} unit_case;

#define UNIT_CASE(function)                                                                                  \
    { #function, function }

/* Ends with a zeroed entry. */
extern const unit_case unit_cases[];

/* Fails the case and leaves it. Unlike CUnit's fatal assertions, the analyser sees that it does not return.
 */
_Noreturn void unit_abandon(const char *file, unsigned line, const char *format, ...) PX_PRINTF(3, 4);

#define REQUIRE_THAT(condition, ...)                                                                         \
    ((condition) ? (void)CU_assertImplementation(CU_TRUE, __LINE__, "", __FILE__, "", CU_FALSE)              \
                 : unit_abandon(__FILE__, __LINE__, __VA_ARGS__))
#define REQUIRE(condition) REQUIRE_THAT(condition, "%s", #condition)
#define REQUIRE_OK(call) REQUIRE_THAT((call) == PROFFX_OK, "%s: %s", #call, unit_error.message)
#define REQUIRE_TEXT(actual, expected) unit_require_text(__FILE__, __LINE__, actual, expected)

void unit_require_text(const char *file, unsigned line, const char *actual, const char *expected);

/* For calls on the main thread, so that REQUIRE_OK can show the cause. */
extern proffx_error unit_error;

/* A seeded stream that starts again with each case. */
uint64_t unit_random(void);
size_t unit_below(size_t bound);

/* A new path in a folder that is removed at the end; the text lasts as long. */
const char *unit_path(void);
/* Writes a file at a new path. */
const char *unit_file(const void *bytes, size_t size);

#endif
