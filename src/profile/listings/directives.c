#include "profile/listings/directives.h"

#include "formats/listing/words.h"

#include <strings.h>

static const char *text_at(const px_unit *unit, uint32_t line) {
    const px_source_row *row = px_unit_row(unit, line);
    return row ? px_past_blanks(px_row_text(unit, row)) : "";
}

/* Not the END form, which closes what is above it. */
static bool is_directive(const px_unit *unit, const char *text) {
    if (!unit->fortran)
        return px_past(text, "_Pragma") || (*text == '#' && px_past(px_past_blanks(text + 1), "pragma"));
    return *text && strchr("!cC*", *text) &&
           (strncasecmp(text + 1, "$omp", 4) == 0 || strncasecmp(text + 1, "ocl ", 4) == 0 ||
            strncasecmp(text + 1, "gcc$", 4) == 0 || strncasecmp(text + 1, "dir$", 4) == 0) &&
           strncasecmp(px_past_blanks(text + 5), "end", 3) != 0;
}

static bool is_code(const px_unit *unit, uint32_t line) {
    const char *text = text_at(unit, line), *above = text_at(unit, line - 1);
    if (!*text || *text == '#' || is_directive(unit, text))
        return false;
    if (unit->fortran)
        return !strchr("!*", *text) &&
               !(px_lower(*text) == 'c' && px_word_length(text) == 1 && !strchr(text, '='));
    return *text != '/' && !px_past(text, "* ") && !px_past(text, "*/") &&
           !(*above && above[px_trimmed_length(above) - 1] == '\\');
}

uint32_t px_line_of_loop(const px_unit *unit, uint32_t line) {
    enum { FARTHEST = 32 };
    const px_loop *own = px_unit_loop(unit, line);
    if (!is_directive(unit, text_at(unit, line)) || (own && own->end != PX_NONE))
        return line;
    uint32_t next = line + 1;
    while (next < line + FARTHEST && !is_code(unit, next))
        next++;
    return px_unit_loop(unit, next) || px_may_bring_code(unit, next) ? next : line;
}

static bool has_capital_call(const char *text) {
    for (const char *open = strchr(text, '('); open; open = strchr(open + 1, '('))
        if (open > text && open[-1] >= 'A' && open[-1] <= 'Z')
            return true;
    return false;
}

bool px_may_bring_code(const px_unit *unit, uint32_t line) {
    const char *text = text_at(unit, line);
    size_t length = px_word_length(text);
    char next = *px_past_blanks(text + length);
    if (strncasecmp(*text == '#' ? px_past_blanks(text + 1) : text, "include", strlen("include")) == 0)
        return true;
    if (unit->fortran)
        return memchr(text, '_', length) && !strchr(text, '=');
    bool keyword = (length == 2 && px_past(text, "if")) || (length == 3 && px_past(text, "for"));
    return has_capital_call(text) ||
           (length && !keyword && (next == '(' || next == '{' || (!next && *text <= 'Z')));
}

bool px_may_hide_a_loop(const px_unit *unit, uint32_t line) {
    const char *text = text_at(unit, line);
    if (px_may_bring_code(unit, line) || is_directive(unit, text))
        return true;
    if (!unit->fortran)
        return strstr(text, "while") || strstr(text, "goto");
    return *text == '!' ? text[1] == '$' : strpbrk(text, "=(&") != NULL;
}
