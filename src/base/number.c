#include "base/number.h"

#include "base/locales.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The size of what some locale groups digits with, or 0. A lone 0xa0 is a no-break space in Latin-1. */
static size_t separator_size(const char *text, size_t length) {
    uint32_t point;
    size_t size = px_utf8_decode(text, length, &point);
    bool plain = *text && strchr(",.' _\xa0", *text);
    return plain || point == 0xa0 || point == 0x2009 || point == 0x202f || point == 0x2019 ? size : 0;
}

static const char *why_not_a_count(const char *text, size_t length) {
    size_t exponents = 0, separators = 0, others = 0;
    if (length > 1 && text[0] == '-' && px_is_digit(text[1]))
        return "is negative, where a whole number from 0 is expected. Use the profiler's own file";
    for (size_t i = 0; i < length; i++) {
        size_t separator = separator_size(text + i, length - i);
        if (px_lower(text[i]) == 'e' && i > 0 && i + 1 < length && px_is_digit(text[i - 1]))
            exponents++;
        else if (separator)
            separators++, i += separator - 1;
        else if (!px_is_digit(text[i]) && !(exponents && (text[i] == '+' || text[i] == '-')))
            others++;
    }
    if (exponents == 1 && !others)
        return "has lost digits: a spreadsheet rewrote it in scientific notation. Use the profiler's own "
               "file, or write it again with fapppx";
    if (separators && !others)
        return "is not a whole number: it has a fraction or a thousands separator. Use the profiler's own "
               "file";
    return "is not a whole number. Use the profiler's own file";
}

/* Such as 0.00E+00 or 1.28E+02: scientific notation that shows every digit. */
static bool parse_exact_scientific(const char *text, size_t length, uint64_t *value) {
    double real;
    size_t digits = 0;
    if (length < 5 || length > 20 || px_lower(text[length - 4]) != 'e' || text[length - 3] != '+' ||
        !px_is_digit(text[0]) || !px_parse_real(text, length, &real))
        return false;
    for (size_t i = 0; i < length - 4; i++)
        digits += px_is_digit(text[i]);
    if (real != floor(real) || real >= pow(10, fmin((double)digits, 15)))
        return false;
    *value = (uint64_t)real;
    return true;
}

const char *px_parse_count(const char *text, size_t length, uint64_t *value) {
    bool overflow = false;
    *value = 0;
    if (length == 0)
        return "is empty where a whole number is expected; the file may be cut short";
    for (size_t i = 0; i < length; i++) {
        if (!px_is_digit(text[i]))
            return parse_exact_scientific(text, length, value) ? NULL : why_not_a_count(text, length);
        overflow |= __builtin_mul_overflow(*value, 10, value);
        overflow |= __builtin_add_overflow(*value, (uint64_t)(text[i] - '0'), value);
    }
    return overflow ? "does not fit in 64 bits; the file is damaged" : NULL;
}

/* strtod also takes blanks, "nan", hexadecimal, and an id such as 0e123456 for zero. */
static bool is_plainly_decimal(const char *text, size_t length) {
    const char *exponent = strpbrk(text, "eE");
    return strspn(text, "0123456789+-.eE") == length &&
           (!exponent || fabs((double)strtol(exponent + 1, NULL, 10)) <= 9999);
}

bool px_parse_real(const char *text, size_t length, double *value) {
    char copy[65], *end;
    if (length == 0 || length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    double real = strtod_l(copy, &end, px_locale_of_numbers());
    if (*end || !is_plainly_decimal(copy, length))
        return false;
    *value = real;
    return isfinite(real);
}

bool px_parse_hex(const char *text, uint64_t *value) {
    if (text[0] != '0' || px_lower(text[1]) != 'x')
        return false;
    size_t digits = strspn(text + 2, "0123456789abcdefABCDEF");
    if (digits == 0 || digits > 16 || text[2 + digits])
        return false;
    *value = strtoull(text + 2, NULL, 16);
    return true;
}

/* The eight digits of a number below 10^8, one in each byte, the first in the lowest. The word is split in
 * halves three times; each multiplication divides all its parts at once. */
static inline uint64_t spread_digits(uint64_t value) {
    uint64_t word = (value << 32) - (uint32_t)value / 10000 * ((10000ull << 32) - 1);
    word = (word << 16) - (word * 10486 >> 20 & 0x0000007f0000007fu) * ((100 << 16) - 1);
    return (word << 8) - (word * 103 >> 10 & 0x000f000f000f000fu) * ((10 << 8) - 1);
}

static inline void store_digits(char *out, uint64_t word) {
    word |= 0x3030303030303030u;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(out, &word, sizeof word);
}

static inline size_t write_leading_digits(char *out, uint64_t value) {
    uint64_t word = spread_digits(value);
    unsigned zeros = (unsigned)__builtin_ctzll(word | (uint64_t)1 << 56) / 8;
    store_digits(out, word >> 8 * zeros);
    return 8 - zeros;
}

size_t px_write_u64(char *out, uint64_t value) {
    const uint64_t group = 100000000, high = value / group;
    if (high == 0)
        return write_leading_digits(out, value);
    size_t length = write_leading_digits(out, high < group ? high : high / group);
    if (high >= group) {
        store_digits(out + length, spread_digits(high % group));
        length += 8;
    }
    store_digits(out + length, spread_digits(value % group));
    return length + 8;
}

size_t px_write_i64(char *out, int64_t value) {
    if (value >= 0)
        return px_write_u64(out, (uint64_t)value);
    *out = '-';
    return 1 + px_write_u64(out + 1, 0 - (uint64_t)value);
}

/* `format` takes a precision and a real. */
static size_t print_real(char *out, const char *format, int precision, double value) {
    locale_t callers = uselocale(px_locale_of_numbers());
    snprintf(out, PX_NUMBER_SIZE, format, precision, value);
    uselocale(callers);
    return strlen(out);
}

static size_t write_real_slowly(char *out, double value) {
    size_t length = 0;
    double back = 0;
    for (int digits = 15; digits <= 17; digits++) {
        length = print_real(out, "%.*g", digits, value);
        if (px_parse_real(out, length, &back) && back == value)
            break;
    }
    return length;
}

/* Writes digits x 10^-scale, which is below 1 if `small`. */
static size_t write_decimal(char *out, uint64_t digits, int scale, bool small) {
    if (!small) {
        size_t length = px_write_u64(out + 1, digits), whole = length - (size_t)scale;
        /* Swapping keeps the compiler from calling memmove for a byte or two. */
        out[0] = '.';
        for (size_t i = 0; i < whole; i++) {
            out[i] = out[i + 1];
            out[i + 1] = '.';
        }
        return length + 1;
    }
    char text[PX_NUMBER_SIZE];
    int length = (int)px_write_u64(text, digits), whole = length - scale, used;
    if (whole > -4) {
        static const char zeros[] = {'0', '.', '0', '0', '0'};
        memcpy(out, zeros, sizeof zeros);
        memcpy(out + 2 - whole, text, 20);
        return (size_t)length + 2 + (size_t)-whole;
    }
    out[0] = text[0];
    out[1] = '.';
    memcpy(out + 2, text + 1, 20);
    used = length > 1 ? length + 1 : 1;
    out[used++] = 'e';
    out[used++] = '-';
    out[used++] = (char)('0' + (1 - whole) / 10);
    out[used++] = (char)('0' + (1 - whole) % 10);
    return (size_t)used;
}

static px_u128 power_of_five(int exponent) {
    static const uint64_t small[] = {1,         5,          25,         125,         625,         3125,
                                     15625,     78125,      390625,     1953125,     9765625,     48828125,
                                     244140625, 1220703125, 6103515625, 30517578125, 152587890625};
    return exponent <= 16 ? small[exponent] : (px_u128)small[16] * small[exponent - 16];
}

/* printf takes ten times as long, and exports are mostly reals. Between 1e-13 and 2^52 the value and the two
 * ends of its rounding interval, scaled to 18 or 19 digits, are exact in 128 bits; digits are then dropped
 * for as long as the interval still holds a shorter number. */
size_t px_write_real(char *out, double value) {
    double size = fabs(value);
    if (size < 9007199254740992.0 && value == (double)(int64_t)value)
        return px_write_i64(out, (int64_t)value);
    if (size < 1e-13 || size >= 4503599627370496.0)
        return write_real_slowly(out, value);
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    uint64_t fraction = bits & 0xfffffffffffffu, mantissa = (fraction | 0x10000000000000u) * 4;
    int binary = (int)(bits >> 52) - 1023;
    int scale = 17 - ((binary + 1000) * 30103 - 3000) / 100000 + 301;
    int shift = 54 - binary - scale;
    px_u128 five = power_of_five(scale), exact = mantissa * five;
    uint64_t digits = (uint64_t)(exact >> shift);
    uint64_t below = (uint64_t)((exact - (fraction ? 2 : 1) * five) >> shift);
    uint64_t high = (uint64_t)((exact + 2 * five - 1) >> shift);
    bool round_up = false;
    for (; high / 10000 > below / 10000 && scale > 4;
         high /= 10000, below /= 10000, digits /= 10000, scale -= 4)
        round_up = digits % 10000 >= 5000;
    for (; high / 10 > below / 10 && scale > 1; high /= 10, below /= 10, digits /= 10, scale--)
        round_up = digits % 10 >= 5;
    digits += (round_up && digits < high) || digits == below;
    *out = '-';
    return (value < 0) + write_decimal(out + (value < 0), digits, scale, size < 1);
}

px_number px_fixed(double value, int decimals) {
    px_number number = {"-"};
    if (!isfinite(value))
        return number;
    if (fabs(value) * pow(10, decimals) < 0.5)
        value = 0; /* not "-0.0" */
    print_real(number.text, fabs(value) < 1e20 ? "%.*f" : "%.*e", decimals, value);
    return number;
}

px_number px_rounded(double value, int digits) {
    if (!isfinite(value) || value == 0 || (fabs(value) >= pow(10, digits - 1) && fabs(value) < 1e20))
        return px_fixed(value, 0);
    px_number number;
    print_real(number.text, "%.*g", digits, value);
    return number;
}
