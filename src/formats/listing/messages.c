#include "formats/listing/messages.h"

#include "formats/listing/words.h"

enum { CODE_LENGTH = sizeof "jwd6001s" - 1 };

/* No byte of an EUC-JP or Shift-JIS character is a digit, so the language does not matter. A number at the
 * very end belongs to a line that was cut. */
static uint32_t only_number(const char *text) {
    const char *at = text + strcspn(text, "0123456789");
    uint32_t number = px_take_number(&at);
    return *at && !strpbrk(at, "0123456789") ? number : PX_NONE;
}

/* jwd6001s-i  "FILE", line 82, column 9: text */
static bool parse_coded(const char *code, px_compiler_message *message) {
    if (strspn(code + 3, "0123456789") != 4 || px_word_length(code) != CODE_LENGTH ||
        code[CODE_LENGTH] != '-' || !code[CODE_LENGTH + 1])
        return false;
    const char *file = px_past(px_past_blanks(code + CODE_LENGTH + 2), "\"");
    const char *quote = file ? strchr(file, '"') : NULL, *at = px_past(quote, "\", line");
    uint32_t line = at ? px_take_number(&at) : PX_NONE;
    if (line == PX_NONE || !(at = strchr(at, ':')))
        return false;
    const char *text = px_past_blanks(at + 1);
    *message = (px_compiler_message){code,
                                     file,
                                     text,
                                     CODE_LENGTH,
                                     (size_t)(quote - file),
                                     px_trimmed_length(text),
                                     line,
                                     only_number(text),
                                     0,
                                     0};
    return true;
}

/* Moves `*end` back over ":12". */
static uint32_t take_last_number(const char *start, const char **end) {
    const char *at = *end;
    while (at > start && px_is_digit(at[-1]))
        at--;
    if (at == *end || at == start || at[-1] != ':')
        return PX_NONE;
    *end = at - 1;
    return px_take_number(&at);
}

static bool is_about_a_loop(const char *option, const char *text) {
    return strstr(option, "=loop-") || strstr(option, "pipel") || px_past(text, "loop ") ||
           px_past(text, "vectorized loop");
}

/* Returns where the place ends, before any "ldist(1/3)". */
static const char *read_piece(const char *file, const char *end, uint32_t *piece, uint32_t *pieces) {
    const char *mark = strstr(file, "ldist(");
    if (!mark || mark > end)
        return end;
    const char *at = mark + strlen("ldist(");
    *piece = px_take_number(&at);
    at += *at == '/';
    *pieces = px_take_number(&at);
    while (mark > file && strchr(": ", mark[-1]))
        mark--;
    return mark;
}

/* FILE:LINE:COLUMN: remark: TEXT [-Rpass=PASS] */
static bool parse_remark(const char *file, const char *place_end, px_compiler_message *message) {
    const char *text = px_past_blanks(place_end + strlen(": remark:")), *option = strstr(text, "[-Rpass");
    uint32_t piece = 0, pieces = 0;
    place_end = read_piece(file, place_end, &piece, &pieces);
    uint32_t column = take_last_number(file, &place_end), line = take_last_number(file, &place_end);
    if (!option || column == PX_NONE || !is_about_a_loop(option, text))
        return false;
    *message = (px_compiler_message){option + 1,
                                     file,
                                     text,
                                     strcspn(option + 1, "]"),
                                     (size_t)(place_end - file),
                                     (size_t)(option - text) - (option > text),
                                     line == PX_NONE ? column : line,
                                     only_number(text),
                                     piece,
                                     pieces};
    return true;
}

/* A job's log can put a time or a rank before a jwd message. */
bool px_compiler_message_parse(const char *line, px_compiler_message *message) {
    const char *code = strstr(line, "jwd"), *remark = strstr(line, ": remark:");
    while (code && !px_is_digit(code[3]))
        code = strstr(code + 3, "jwd");
    return (code && parse_coded(code, message)) ||
           (remark && parse_remark(px_past_blanks(line), remark, message));
}
