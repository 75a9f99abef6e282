/* The fast path's scanner: eight digits at a time, on any byte order. Each function returns the position
 * after what it read, or NULL for anything but the plainest spelling, which the caller then leaves to libcsv.
 * They may look up to 24 bytes ahead (see PX_LINES_SLACK). */
#ifndef PX_DIGITS_H
#define PX_DIGITS_H

#include "base/text.h"

#include <string.h>

/* Eight characters, the first in the lowest byte, with '0' to '9' mapped to 0 to 9. */
static inline uint64_t px_load_digits(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word ^ 0x3030303030303030u;
}

/* The top bit of the first byte that is no digit is set, and no bit below it. */
static inline uint64_t px_non_digits(uint64_t word) {
    return ((word + 0x7676767676767676u) | word) & 0x8080808080808080u;
}

static inline uint64_t px_eight_digits(uint64_t word) {
    word = (word * (10 * 256 + 1)) >> 8 & 0x00ff00ff00ff00ffu;
    word = (word * (100 * 65536 + 1)) >> 16 & 0x0000ffff0000ffffu;
    return (word * (((uint64_t)10000 << 32) + 1)) >> 32;
}

/* One to nineteen digits, which cannot overflow. The caller tests what follows. */
static inline char *px_scan_digits(char *at, uint64_t *value) {
    static const uint32_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint64_t first = px_load_digits(at), stop = px_non_digits(first);
    if (stop) {
        unsigned bits = (unsigned)__builtin_ctzll(stop) - 7;
        if (bits == 0)
            return NULL;
        *value = px_eight_digits(first << (64 - bits));
        return at + bits / 8;
    }
    uint64_t second = px_load_digits(at + 8);
    stop = px_non_digits(second);
    if (stop) {
        unsigned bits = (unsigned)__builtin_ctzll(stop) - 7;
        *value = px_eight_digits(first) * powers[bits / 8] + px_eight_digits(second << (56 - bits) << 8);
        return at + 8 + bits / 8;
    }
    *value = px_eight_digits(first) * 100000000 + px_eight_digits(second);
    const char *limit = at + 19;
    for (at += 16; at < limit && px_is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

/* `count` times "," and digits, from the quote that closes a field to the one that closes the last. */
static inline char *px_scan_counts(char *at, uint64_t *values, int count) {
    for (int i = 0; i < count; i++) {
        if (memcmp(at, "\",", 2) != 0 || at[2] != '"')
            return NULL;
        at = px_scan_digits(at + 3, &values[i]);
        if (!at)
            return NULL;
    }
    return at;
}

/* The closing quote and the line end. */
static inline char *px_scan_line_end(char *at) {
    return at && memcmp(at, "\"\n", 2) == 0 ? at + 2 : NULL;
}

/* A literal of at most PX_LINES_SLACK bytes. */
static inline char *px_scan_literal(char *at, const char *literal) {
    return memcmp(at, literal, strlen(literal)) == 0 ? at + strlen(literal) : NULL;
}

#endif
