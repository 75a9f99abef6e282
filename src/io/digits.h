/* The fast path's scanner: eight digits at a time on any CPU and byte order, or with AVX2 where the CPU has
 * it. Each function returns the position after what it read, or NULL for anything but the plainest spelling,
 * which the caller then leaves to libcsv; given NULL, it returns NULL. They may look PX_LINES_SLACK bytes
 * ahead. */
#ifndef PX_DIGITS_H
#define PX_DIGITS_H

#include "base/memory.h"
#include "base/text.h"
#include "io/processor.h"

#include <string.h>

/* Eight characters, the first in the lowest byte, with '0' to '9' mapped to 0 to 9. */
static inline uint64_t px_load_digits(const char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return px_low_byte_first(word) ^ 0x3030303030303030u;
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
    if (!at)
        return NULL;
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
    for (int i = 0; at && i < count; i++)
        at = memcmp(at, "\",", 2) == 0 && at[2] == '"' ? px_scan_digits(at + 3, &values[i]) : NULL;
    return at;
}

typedef char *(*px_count_scanner)(char *at, uint64_t *values, int count);

#ifdef __x86_64__
#include <immintrin.h>

#define PX_AVX2 __attribute__((target("avx2,bmi,bmi2")))

/* A bit for each of 32 bytes, set for a digit. */
PX_AVX2 static inline uint64_t px_digit_bits(const char *at) {
    __m256i lowest_first =
        _mm256_add_epi8(_mm256_loadu_si256((const void *)at), _mm256_set1_epi8(0x80 - '0'));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(_mm256_set1_epi8(-128 + 10), lowest_first));
}

/* Shuffles a number of so many digits to the right of sixteen bytes. */
static inline const void *px_to_right(size_t length) {
    static const int8_t places[32] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                      0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15};
    return places + length;
}

/* Up to sixteen digits, without a branch: they are moved to the right and then joined in pairs. */
PX_AVX2 static inline uint64_t px_sixteen_digits(const char *at, size_t length) {
    __m128i digits = _mm_and_si128(_mm_loadu_si128((const void *)at), _mm_set1_epi8(0x0f));
    digits = _mm_shuffle_epi8(digits, _mm_loadu_si128(px_to_right(length)));
    digits = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 10));
    digits = _mm_madd_epi16(digits, _mm_set1_epi32(1 << 16 | 100));
    digits = _mm_madd_epi16(_mm_packus_epi32(digits, digits), _mm_set1_epi32(1 << 16 | 10000));
    uint64_t halves = (uint64_t)_mm_cvtsi128_si64(digits);
    return (halves & UINT32_MAX) * 100000000 + (halves >> 32);
}

PX_AVX2 static inline __m256i px_load_halves(const void *low, const void *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)), _mm_loadu_si128(high), 1);
}

/* The same for two numbers, as far as groups of four digits. */
PX_AVX2 static inline __m256i px_two_numbers(const char *a, size_t a_length, const char *b, size_t b_length) {
    __m256i digits = _mm256_and_si256(px_load_halves(a, b), _mm256_set1_epi8(0x0f));
    digits = _mm256_shuffle_epi8(digits, px_load_halves(px_to_right(a_length), px_to_right(b_length)));
    digits = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(digits, _mm256_set1_epi32(1 << 16 | 100));
}

/* Its low three bytes are 0 for a quote, a comma and a quote. */
static inline uint32_t px_lead_fault(const char *at) {
    uint32_t lead;
    memcpy(&lead, at, sizeof lead);
    return lead ^ 0x222c22;
}

/* Four numbers at once. Returns where the fourth ends, or 0 unless they all lie in 64 bytes and are plain. */
PX_AVX2 static inline size_t px_four_numbers(const char *at, uint64_t *values) {
    uint64_t digits = px_digit_bits(at) | px_digit_bits(at + 32) << 32, ends = ~digits & digits << 1;
    uint64_t second = _blsr_u64(ends), third = _blsr_u64(second), fourth = _blsr_u64(third);
    size_t a = _tzcnt_u64(ends), b = _tzcnt_u64(second), c = _tzcnt_u64(third), d = _tzcnt_u64(fourth);
    uint64_t misplaced = _bzhi_u64((digits & ~(digits << 1)) ^ (ends << 3 | 8), (unsigned)d);
    if (!fourth || misplaced || ((a - 4) | (b - a - 4) | (c - b - 4) | (d - c - 4)) >= 16 ||
        (px_lead_fault(at) | px_lead_fault(at + a) | px_lead_fault(at + b) | px_lead_fault(at + c)) << 8)
        return 0;
    __m256i fours = _mm256_packus_epi32(px_two_numbers(at + 3, a - 3, at + b + 3, c - b - 3),
                                        px_two_numbers(at + a + 3, b - a - 3, at + c + 3, d - c - 3));
    __m256i eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000));
    _mm256_storeu_si256((void *)values,
                        _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)),
                                         _mm256_srli_epi64(eights, 32)));
    return d;
}

/* px_scan_counts, finding the ends of all numbers in 64 bytes at once, so that none waits for the last. Not
 * inline, since its registers would have to be saved for every four numbers too. */
PX_AVX2 __attribute__((noinline, unused)) static char *px_scan_singly_avx2(char *at, uint64_t *values,
                                                                           int count) {
    while (at && count) {
        uint64_t digits = px_digit_bits(at) | px_digit_bits(at + 32) << 32, ends = ~digits & digits << 1;
        size_t start = 0;
        for (; ends && count; ends &= ends - 1, count--) {
            size_t end = _tzcnt_u64(ends), length = end - start - 3;
            if (px_lead_fault(at + start) << 8 || !(digits >> start & 8) || length > 16)
                return px_scan_counts(at + start, values, count);
            *values++ = px_sixteen_digits(at + start + 3, length);
            start = end;
        }
        if (start == 0)
            return NULL;
        at += start;
    }
    return at;
}

PX_AVX2 static inline char *px_scan_counts_avx2(char *at, uint64_t *values, int count) {
    for (size_t taken; at && count >= 4 && (taken = px_four_numbers(at, values)) != 0;
         values += 4, count -= 4)
        at += taken;
    return count == 0   ? at
           : count == 1 ? px_scan_counts(at, values, 1)
                        : px_scan_singly_avx2(at, values, count);
}
#endif

static inline px_count_scanner px_best_count_scanner(void) {
#ifdef __x86_64__
    if (px_has_avx2_and_bmi())
        return px_scan_counts_avx2;
#endif
    return px_scan_counts;
}

/* The closing quote and the line end. */
static inline char *px_scan_line_end(char *at) {
    return at && memcmp(at, "\"\n", 2) == 0 ? at + 2 : NULL;
}

/* A literal of at most PX_LINES_SLACK bytes. */
static inline char *px_scan_literal(char *at, const char *literal) {
    return at && memcmp(at, literal, strlen(literal)) == 0 ? at + strlen(literal) : NULL;
}

/* Bytes of any length, which must lie before `end`. Names are too short to be worth a call of memcmp. */
static inline char *px_scan_bytes(char *at, const char *end, const char *bytes, size_t length) {
    if (!at || (size_t)(end - at) <= length)
        return NULL;
    bool same = length < 8 || memcmp(at + length - 8, bytes + length - 8, 8) == 0;
    for (size_t i = 0; i + 8 < length; i += 8)
        same &= memcmp(at + i, bytes + i, 8) == 0;
    for (size_t i = 0; length < 8 && i < length; i++)
        same &= at[i] == bytes[i];
    return same ? at + length : NULL;
}

/* The first quote, line end or NUL. Few other characters sort before '#', so words are searched for those. */
static inline char *px_find_text_end(char *at) {
    const uint64_t each = 0x0101010101010101u;
    for (;;) {
        uint64_t word = px_load_digits(at) ^ '0' * each, low = (word - '#' * each) & ~word & 0x80 * each;
        at += low ? __builtin_ctzll(low) / 8 : 8;
        if (low && (*at == '"' || *at == '\n' || !*at))
            return at;
        at += low != 0;
    }
}

/* "," and text that is not empty and needs no trimming, up to its closing quote. */
static inline char *px_scan_text(char *at, char **text, size_t *length) {
    *text = at = px_scan_literal(at, "\",\"");
    if (!at)
        return NULL;
    at = px_find_text_end(at);
    *length = (size_t)(at - *text);
    return *at == '"' && *length && !px_is_blank(**text) && !px_is_blank(at[-1]) ? at : NULL;
}

#endif
