#include "analysis/compare/notation.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

enum { LONGEST = 63 };

bool px_is_blank_cell(const char *text) {
    static const char *const blanks[] = {"", "-", "NA", "N/A", "#N/A", "NaN", "null"};
    for (size_t i = 0; i < PX_COUNT(blanks); i++)
        if (px_text_equal_nocase(text, blanks[i]))
            return true;
    return false;
}

/* Full-width forms, as a Japanese keyboard types them, and the typographer's signs and spaces. */
static uint32_t to_ascii(uint32_t point) {
    static const uint32_t twins[][2] = {
        {0xa0, ' '}, {0x202f, ' '}, {0x3000, ' '}, {0x2019, '\''}, {0x2212, '-'}};
    for (size_t i = 0; i < PX_COUNT(twins); i++)
        if (point == twins[i][0])
            return twins[i][1];
    return point >= 0xff01 && point <= 0xff5e ? point - 0xff01 + '!' : point;
}

/* Without blanks at either end. False if the text is too long or has no ASCII form. */
static bool spell_in_ascii(const char *text, char *ascii) {
    size_t length = 0;
    for (uint32_t point; *text; length += length || point != ' ') {
        text += px_utf8_decode(text, strnlen(text, 4), &point);
        point = to_ascii(point);
        if (point > '~' || length == LONGEST)
            return false;
        ascii[length] = (char)point;
    }
    while (length && ascii[length - 1] == ' ')
        length--;
    ascii[length] = '\0';
    return true;
}

static double read_ascii(const char *text, char point) {
    char plain[LONGEST + 1] = {0};
    size_t length = 0, sign = strspn(text, "+-"), lead = strspn(text + sign, DIGITS);
    bool grouped = lead >= 1 && lead <= 3 && text[sign] != '0';
    double value;
    for (; *text; text++) {
        grouped &= *text != point;
        if (grouped && strchr(",. '", *text) && strspn(text + 1, DIGITS) == 3)
            continue;
        if (*text == '.' && point != '.')
            return NAN;
        plain[length++] = (char)(*text == point ? '.' : *text);
    }
    return px_parse_real(plain, length, &value) && isfinite(value) ? value : NAN;
}

double px_read_notation(const char *text, char point) {
    char ascii[LONGEST + 1] = {0};
    return spell_in_ascii(text, ascii) ? read_ascii(ascii, point) : NAN;
}
