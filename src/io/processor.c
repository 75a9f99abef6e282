/* __builtin_cpu_supports would do, but it needs libgcc, which the archives' compiler does not link. */
#include "io/processor.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <pthread.h>

enum { SSE_AND_AVX_STATE = 6, WANTED = bit_AVX2 | bit_BMI | bit_BMI2 };

static bool supported;

static bool kernel_saves_vectors(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE;
}

static void ask_processor(void) {
    unsigned a, b, c, d;
    supported = kernel_saves_vectors() && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & WANTED) == WANTED;
}

/* Asked once, since a virtual machine traps each cpuid. */
bool px_has_avx2_and_bmi(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_processor);
    return supported;
}
#else
bool px_has_avx2_and_bmi(void) {
    return false;
}
#endif
