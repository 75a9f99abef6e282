/* Replaces malloc and its kin for the whole process, so that allocations in libc, libcsv, cJSON, GSL and zlib
 * fail and are counted too. The memory itself comes from AddressSanitizer if it is there, else from glibc. */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts watching. The calling thread's allocation number `failing`, from 0, fails; with `for_good`, so do
 * all after it. Those of other threads never fail, since the sanitizer would not survive that. */
void allocator_start(size_t failing, bool for_good);
/* Starts watching with no failure, and notes a hash of the call stack of each of the first `most`. */
void allocator_trace(uint64_t *stacks, size_t most);

typedef struct allocator_report {
    size_t requests, leaks;
} allocator_report;

allocator_report allocator_stop(void);

#endif
