/* Numbers to and from text, whatever the locale. */
#ifndef PX_NUMBER_H
#define PX_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 px_i128;
__extension__ typedef unsigned __int128 px_u128;

/* Reads a whole number. Returns NULL, or why the text is not one, as a phrase to follow the quoted text. */
const char *px_parse_count(const char *text, size_t length, uint64_t *value);
/* Reads [-+]digits[.digits][e[-+]digits] and nothing else. */
bool px_parse_real(const char *text, size_t length, double *value);
/* Reads 0x and one to sixteen hexadecimal digits. */
bool px_parse_hex(const char *text, uint64_t *value);

enum { PX_NUMBER_SIZE = 48 };

/* These write no NUL into `out`, which has PX_NUMBER_SIZE bytes, and return the length. */
size_t px_write_u64(char *out, uint64_t value);
size_t px_write_i64(char *out, int64_t value);
/* Few enough digits to read well and enough to read back the same double. `value` is finite. */
size_t px_write_real(char *out, double value);

/* For messages: printf("%s", px_fixed(x, 1).text). NaN is "-". */
typedef struct px_number {
    char text[PX_NUMBER_SIZE];
} px_number;

px_number px_fixed(double value, int decimals);
/* To `digits` significant digits, but the whole part is kept whole. */
px_number px_rounded(double value, int digits);

#endif
