/* Randomness as a pure function of what it is for, so that nothing depends on the order of writing. */
#ifndef PROFFX_SYNTH_RANDOM_H
#define PROFFX_SYNTH_RANDOM_H

#include <stdint.h>

/* Derives a key from a key and a value, with the finaliser of SplitMix64. */
static inline uint64_t synth_mix(uint64_t key, uint64_t value) {
    uint64_t x = key + (value + 1) * 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

/* One of a key's two uniform numbers in [0, 1); `half` is 0 or 1. */
static inline double synth_uniform(uint64_t key, unsigned half) {
    return (uint32_t)(key >> (32 * half)) * 0x1p-32;
}

/* Element `index` of the key's permutation of 0 .. count - 1, without a table: a bijection on the next power
 * of two, repeated until it lands in range. */
static inline uint32_t synth_shuffle(uint64_t key, uint32_t index, uint32_t count) {
    unsigned bits = 4;
    while ((UINT64_C(1) << bits) < count)
        bits++;
    uint64_t mask = (UINT64_C(1) << bits) - 1;
    uint64_t x = index;
    do {
        for (unsigned round = 0; round < 3; round++) {
            uint64_t k = key >> (20 * round);
            x = (x * ((k >> 10) | 1) + k) & mask;
            x ^= x >> (bits / 2);
        }
    } while (x >= count);
    return (uint32_t)x;
}

#endif
