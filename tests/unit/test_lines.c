/* UTF-16 as lines of UTF-8. */
#include "unit.h"

#include "io/lines.h"

static void put_unit(px_buffer *out, unsigned unit, bool big) {
    unsigned char bytes[2] = {(unsigned char)(big ? unit >> 8 : unit),
                              (unsigned char)(big ? unit : unit >> 8)};
    px_buffer_add(out, (const char *)bytes, sizeof bytes);
}

/* `expected` is NULL if the line must be refused. */
static void require_first_line(const px_buffer *bytes, size_t padding, const char *expected) {
    px_source source;
    px_lines lines;
    unsigned char start[4];
    char *line;
    size_t size;
    REQUIRE_OK(px_source_from_memory(&source, "wide", bytes->bytes, bytes->length, &unit_error));
    REQUIRE_OK(px_source_peek(&source, start, sizeof start, &size, &unit_error));
    REQUIRE_OK(px_lines_open_whole(&lines, &source, &unit_error));
    proffx_status status = px_lines_next(&lines, &line, &size, &unit_error);
    if (expected) {
        REQUIRE(status == PROFFX_OK && line && strspn(line, "x") == padding);
        REQUIRE_TEXT(line + padding, expected);
    } else {
        REQUIRE(status == PROFFX_ERROR_INPUT && strstr(unit_error.message, "wide:1: half a character"));
    }
    px_lines_close(&lines);
    px_source_clear(&source);
}

/* The first read takes 2,048 units, so the paddings put its end before, between and after all of `units`. */
static void require_decoded(const unsigned *units, const char *expected) {
    for (int big = 0; big < 2; big++)
        for (size_t padding = 2040; padding <= 2050; padding++) {
            px_buffer bytes = {0};
            put_unit(&bytes, 0xfeff, big);
            for (size_t i = 0; i < padding; i++)
                put_unit(&bytes, 'x', big);
            for (const unsigned *unit = units; *unit; unit++)
                put_unit(&bytes, *unit, big);
            require_first_line(&bytes, padding, expected);
            px_buffer_clear(&bytes);
        }
}

static void characters_survive_the_end_of_a_read(void) {
    require_decoded((const unsigned[]){0xe9, 0x5bcc, 0xd83d, 0xde00, '!', '\r', '\n', 0},
                    "\u00e9\u5bcc\U0001f600!");
}

static void a_lone_surrogate_is_refused(void) {
    require_decoded((const unsigned[]){0xd83d, '1', 0xde00, '2', '\n', 0}, NULL);
    require_decoded((const unsigned[]){0xd83d, 0xd83d, 0xde00, 0xd83d, '\n', 0}, NULL);
}

static void half_a_character_at_the_end_is_refused(void) {
    require_decoded((const unsigned[]){'1', 0xd83d, 0}, NULL);
}

const unit_case unit_cases[] = {
    UNIT_CASE(characters_survive_the_end_of_a_read),
    UNIT_CASE(a_lone_surrogate_is_refused),
    UNIT_CASE(half_a_character_at_the_end_is_refused),
    {0},
};
