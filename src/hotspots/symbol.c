#include "hotspots/symbol.h"

#include "base/frames.h"
#include "base/text.h"

#include <strings.h>

static const px_word any_operator = {"operator", sizeof "operator" - 1};

static void push(px_qualified *symbol, px_word part) {
    *symbol = (px_qualified){part, symbol->name};
}

/* "3abc" */
static px_word take_counted(const char **at, const char *end) {
    size_t length = 0;
    for (; *at < end && px_is_digit(**at); ++*at)
        length = PX_MIN(length * 10 + (size_t)(**at - '0'), (size_t)UINT32_MAX);
    px_word word = {*at, PX_MIN(length, (size_t)(end - *at))};
    *at += word.length;
    return word;
}

static const char *past_byte(const char *at, const char *end, char byte) {
    const char *found = memchr(at, byte, (size_t)(end - at));
    return found ? found + 1 : end;
}

/* From the I that opens template arguments to past their E. */
static const char *past_arguments(const char *at, const char *end) {
    for (size_t depth = 0; at < end;) {
        char code = *at++;
        if (px_is_digit(code))
            at--, take_counted(&at, end);
        else if (code == 'L')
            at = past_byte(at, end, 'E');
        else if (strchr("STA", code) && !(*at >= 'a' && *at <= 'z'))
            at = past_byte(at, end, '_');
        else if (strchr("INXJF", code))
            depth++;
        else if (code == 'E' && --depth == 0)
            break;
    }
    return at;
}

static const char *take_part(px_qualified *symbol, const char *at, const char *end) {
    if (px_is_digit(*at)) {
        push(symbol, take_counted(&at, end));
        return at;
    }
    if (*at == 'I')
        return past_arguments(at, end);
    if (*at == 'B') /* an ABI tag */
        return at++, take_counted(&at, end), at;
    if (*at != 'S') /* a constructor or destructor has its class's name */
        push(symbol, *at == 'C' || *at == 'D' ? symbol->name : any_operator);
    return at + 2;
}

static px_qualified demangle(const char *at, const char *end) {
    px_qualified symbol = {{"", 0}, {"", 0}};
    at += strspn(at, "Z");
    bool nested = *at == 'N';
    for (at += strspn(at, "NKVRO"); at < end && *at != 'E' && (nested || !symbol.name.length);)
        at = take_part(&symbol, at + (*at == 'L' && at + 1 < end), end);
    return symbol;
}

static const char *past_brackets(const char *at, const char *end) {
    for (size_t depth = 0; at < end; at++) {
        depth += (size_t)(*at == '<') - (size_t)(*at == '>');
        if (!depth)
            return at + 1;
    }
    return end;
}

/* GCC and LLVM add suffixes such as .constprop.0 and .12 to copies of a function. */
static bool is_suffix(px_word word) {
    return px_is_digit(*word.text) || px_text_starts(word.text, "constprop.") ||
           px_text_starts(word.text, "isra.") || px_text_starts(word.text, "part.");
}

static px_qualified split(const char *at, const char *end) {
    static const char anonymous[] = "(anonymous namespace)";
    px_qualified symbol = {{"", 0}, {"", 0}};
    while (at < end && (*at != '(' || px_text_starts(at, anonymous))) {
        px_word word = {at, PX_MIN(strcspn(at, " :.<(~*&["), (size_t)(end - at))};
        if (word.length && !is_suffix(word))
            push(&symbol, word);
        if (word.length >= any_operator.length && px_text_starts(at, "operator") &&
            !strchr("_abcdefghijklmnopqrstuvwxyz", at[any_operator.length]))
            return (px_qualified){any_operator, symbol.scope};
        if (*at == ' ') /* after the type that it returns */
            symbol = (px_qualified){{"", 0}, {"", 0}};
        at = *at == '<'   ? past_brackets(at, end)
             : *at == '[' ? past_byte(at, end, ']')
                          : at + (*at == '(' ? strlen(anonymous) : PX_MAX(word.length, 1));
    }
    return symbol;
}

/* gfortran's __m_MOD_f and flang's _QMmPf and _QPf. The name is empty for other symbols. */
static px_qualified split_fortran(const char *at, const char *end) {
    const char *mark = px_text_starts(at, "__")   ? strstr(at, "_MOD_")
                       : px_text_starts(at, "_Q") ? strchr(at, 'P')
                                                  : NULL;
    if (!mark || mark < at + 2 || mark >= end)
        return (px_qualified){{"", 0}, {"", 0}};
    const char *name = mark + (*mark == 'P' ? 1 : strlen("_MOD_")), *scope = *mark == 'P' ? mark : at + 2;
    while (*mark == 'P' && scope > at + 2 && scope[-1] != 'M' && scope[-1] != 'F')
        scope--;
    return (px_qualified){{name, strcspn(name, ".")}, {scope, (size_t)(mark - scope)}};
}

px_qualified px_qualified_of(const char *printed) {
    const char *end = printed + px_procedure_length(printed);
    px_qualified fortran = split_fortran(printed, end);
    if (fortran.name.length)
        return fortran;
    return px_text_starts(printed, "_Z") ? demangle(printed + 2, end) : split(printed, end);
}

/* Fortran's symbols are in lower case, and gain an underscore. */
static bool spells(px_word word, const char *name, bool fortran) {
    size_t length = strlen(name);
    if (!fortran)
        return word.length == length && memcmp(word.text, name, length) == 0;
    return (word.length == length || (word.length == length + 1 && word.text[length] == '_')) &&
           strncasecmp(word.text, name, length) == 0;
}

static bool is_main(px_word word) {
    return word.length >= strlen("MAIN_") && word.length <= strlen("MAIN__") &&
           strncmp(word.text, "MAIN__", word.length) == 0;
}

bool px_qualified_names(px_qualified symbol, const px_compiled *compiled, const px_unit *unit,
                        const px_procedure *procedure) {
    if (is_main(symbol.name))
        return procedure->main;
    return spells(symbol.name, px_compiled_text(compiled, procedure->name), unit->fortran) &&
           (!symbol.scope.length || is_main(symbol.scope) || procedure->scope == PX_NONE ||
            spells(symbol.scope, px_compiled_text(compiled, procedure->scope), unit->fortran));
}

bool px_qualified_is_within(const char *printed, const char *program) {
    const char *end = printed + px_procedure_length(printed);
    for (const char *at = printed; at < end; at = past_byte(at, end, '.'))
        if (spells((px_word){at, strcspn(at, ".")}, program, true))
            return true;
    return false;
}

bool px_qualified_is_of_main(px_qualified symbol) {
    return is_main(symbol.name) || is_main(symbol.scope);
}
