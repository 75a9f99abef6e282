#ifndef FUZZ_ANSWERS_H
#define FUZZ_ANSWERS_H

#include "proffx.h"

#include <stdbool.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts, so that libFuzzer keeps the input. */
void fuzz_require(bool condition, const char *promise, const char *detail);

/* Holds an answer to what every answer promises: a failure has a printable message and no table, and a table
 * renders as printable UTF-8 and as valid JSON. Frees the table. */
void fuzz_answer(proffx_status status, proffx_table **table, const proffx_error *error);

#endif
