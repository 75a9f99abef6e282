#include "answers/compare/notation.h"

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

/* Full-width forms, as a Japanese keyboard types them, and the typographer's signs. Nobody types a list with
 * no-break spaces: like the apostrophe, they part thousands. */
static uint32_t to_ascii(uint32_t point) {
    static const uint32_t twins[][2] = {
        {0xa0, '\''}, {0x202f, '\''}, {0x3000, ' '}, {0x2019, '\''}, {0x2212, '-'}};
    for (size_t i = 0; i < PX_COUNT(twins); i++)
        if (point == twins[i][0])
            return twins[i][1];
    return point >= 0xff01 && point <= 0xff5e ? point - 0xff01 + '!' : point;
}

static bool is_padding(uint32_t point) {
    return point == ' ' || point == '\'';
}

/* Without blanks at either end. False if the text is too long or has no ASCII form. */
static bool spell_in_ascii(const char *text, char *ascii) {
    size_t length = 0;
    for (uint32_t point; *text; length += length || !is_padding(point)) {
        text += px_utf8_decode(text, strnlen(text, 4), &point);
        point = to_ascii(point);
        if (point > '~' || length == LONGEST)
            return false;
        ascii[length] = (char)point;
    }
    while (length && is_padding((uint32_t)ascii[length - 1]))
        length--;
    ascii[length] = '\0';
    return true;
}

/* Copies the number as C spells it. False if a point stands where it is no decimal sign. */
static bool drop_separators(const char *text, char point, char *plain, px_notation *read) {
    size_t sign = strspn(text, "+-"), lead = strspn(text + sign, DIGITS);
    for (bool grouped = lead >= 1 && lead <= 3 && text[sign] != '0'; *text; text++) {
        grouped &= *text != point;
        read->thousands |= read->list_sign && *text == point;
        if (grouped && strchr(",. '", *text) && strspn(text + 1, DIGITS) == 3) {
            read->thousands |= text[1] == '0' || *text == '\'';
            read->list_sign = *text;
        } else if (*text == '.' && point != '.') {
            return false;
        } else {
            *plain++ = (char)(*text == point ? '.' : *text);
        }
    }
    return true;
}

/* The zeros of 2.0 and of 0,50 can mean nothing else. */
static void note_spelling(const char *plain, bool has_point, px_notation *read) {
    size_t whole = strspn(plain, DIGITS), length = strlen(plain);
    bool dotted = has_point && plain[whole] == '.' && whole + 1 + strspn(plain + whole + 1, DIGITS) == length;
    bool padded = dotted && plain[length - 1] == '0' && read->number != floor(read->number);
    read->decimals = dotted ? (int)(length - whole - 1) : 0;
    read->version = padded && read->number >= 1;
    read->lossy = padded || (whole > 1 && *plain == '0') || (whole == length && read->number >= 0x1p53);
}

px_notation px_read_notation(const char *text, char point) {
    char ascii[LONGEST + 1] = {0}, plain[LONGEST + 1] = {0};
    px_notation read = {0};
    if (!spell_in_ascii(text, ascii) || !drop_separators(ascii, point, plain, &read) ||
        !px_parse_real(plain, strlen(plain), &read.number) || !isfinite(read.number))
        return (px_notation){.number = NAN};
    note_spelling(plain, point == '.', &read);
    return read;
}
