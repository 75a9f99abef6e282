#include "analysis/compare/notation.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

bool px_is_blank_cell(const char *text) {
    static const char *const blanks[] = {"", "-", "NA", "N/A", "#N/A", "NaN", "null"};
    for (size_t i = 0; i < PX_COUNT(blanks); i++)
        if (px_text_equal_nocase(text, blanks[i]))
            return true;
    return false;
}

/* The length of a thousands separator at the start of the text, or 0. */
static size_t separator_length(const char *text, char point) {
    static const char *const signs[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < PX_COUNT(signs); i++)
        if (*text != point && px_text_starts(text, signs[i]) && strspn(text + strlen(signs[i]), DIGITS) == 3)
            return strlen(signs[i]);
    return 0;
}

double px_read_notation(const char *text, char point) {
    char plain[64];
    size_t length = 0, sign = strspn(text, "+-"), lead = strspn(text + sign, DIGITS);
    bool grouped = lead >= 1 && lead <= 3 && text[sign] != '0';
    double value;
    for (; *text && length < sizeof plain - 1; text++) {
        text += grouped ? separator_length(text, point) : 0;
        if (*text == '.' && point != '.')
            return NAN;
        grouped &= *text != point;
        plain[length++] = (char)(*text == point ? '.' : *text);
    }
    plain[length] = '\0';
    return !*text && px_parse_real(plain, length, &value) && isfinite(value) ? value : NAN;
}
