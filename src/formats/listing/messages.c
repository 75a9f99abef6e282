#include "formats/listing/messages.h"

#include "formats/listing/words.h"

enum { CODE_LENGTH = sizeof "jwd6001s" - 1 };

/* No byte of an EUC-JP or Shift-JIS character is a digit, so the language does not matter. A number at the
 * very end belongs to a line that was cut. */
uint32_t px_only_number(const char *text) {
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
                                     .number = px_only_number(text)};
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

bool px_is_about_a_loop(const char *option, const char *text) {
    return strstr(option, "=loop-") || strstr(option, "pipel") || px_past(text, "loop ") ||
           px_past(text, "vectorized ") || px_past(text, "interleaved loop") ||
           px_past(text, "the cost-model");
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

/* FILE:LINE:COLUMN, or FILE:LINE */
static bool read_place(const char *file, const char *end, px_compiler_message *message) {
    end = read_piece(file, end, &message->piece, &message->pieces);
    uint32_t column = take_last_number(file, &end), line = take_last_number(file, &end);
    message->file = file;
    message->file_length = (size_t)(end - file);
    message->line = line == PX_NONE ? column : line;
    message->column = line == PX_NONE ? 0 : column;
    return column != PX_NONE;
}

static void set_words(px_compiler_message *message, const char *code, const char *text, size_t length) {
    *message = (px_compiler_message){.code = code,
                                     .code_length = strcspn(code, "],"),
                                     .text = text,
                                     .text_length = length,
                                     .number = px_only_number(text)};
}

/* PLACE: remark: TEXT [-Rpass=PASS]. Where the text takes two lines, the second has the option. */
static bool parse_remark(const char *file, const char *place_end, px_compiler_message *message) {
    const char *text = px_past_blanks(strchr(place_end + 1, ':') + 1), *option = strstr(text, "[-Rpass");
    option = option ? option : strstr(text, "[-Wpass-failed");
    if (option)
        set_words(message, option + 1, text, (size_t)(option - text) - (option > text));
    else
        set_words(message, "-Rpass-analysis=loop-vectorize", text, px_trimmed_length(text));
    message->unfinished = !option;
    return (option ? px_is_about_a_loop(option, text) : px_past(text, "loop not vectorized: ") != NULL) &&
           read_place(file, place_end, message);
}

/* PLACE: missed: TEXT */
static bool parse_info(const char *file, const char *place_end, px_compiler_message *message) {
    const char *text = px_past_blanks(strchr(place_end + 1, ':') + 1);
    set_words(message, place_end[2] == 'm' ? "-fopt-info-missed" : "-fopt-info-optimized", text,
              px_trimmed_length(text));
    return read_place(file, place_end, message);
}

size_t px_count_places(const char *line) {
    size_t count = 0;
    for (const char *colon = strstr(line, ": "); colon; colon = strstr(colon + 2, ": ")) {
        const char *end = colon;
        uint32_t column = take_last_number(line, &end);
        count += column != PX_NONE && take_last_number(line, &end) != PX_NONE;
    }
    return count;
}

/* A job's log can put a time or a rank before a jwd message. */
bool px_compiler_message_parse(const char *line, px_compiler_message *message) {
    const char *code = strstr(line, "jwd");
    while (code && !px_is_digit(code[3]))
        code = strstr(code + 3, "jwd");
    if (code && parse_coded(code, message))
        return true;
    for (const char *kind = strstr(line, ": "); kind; kind = strstr(kind + 2, ": ")) {
        if (px_past(kind, ": remark:") || (px_past(kind, ": warning:") && strstr(kind, "[-Wpass-failed")))
            return parse_remark(px_past_blanks(line), kind, message);
        if (px_past(kind, ": missed:") || px_past(kind, ": optimized:"))
            return parse_info(px_past_blanks(line), kind, message);
    }
    return false;
}
