#include "profile/listings/options.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

static const char *first_option(const px_unit *unit) {
    return unit->options.length ? unit->options.bytes : "";
}

static const char *next_option(const char *at) {
    at += strcspn(at, " ");
    return at + (*at != '\0');
}

static bool is_same_up_to(const char *a, const char *b, const char *ends) {
    size_t length = strcspn(a, ends);
    return length == strcspn(b, ends) && strncmp(a, b, length) == 0;
}

/* As -Knoswp, -Kprefetch_nostride, -KNOSVE and -ffj-no-swp do. */
static bool negates(const char *given, const char *option) {
    for (size_t i = 0; given[i] != ' ' && given[i] && (!i || given[i - 1] == option[i - 1]); i++)
        if (strncasecmp(given + i, "no", 2) == 0 &&
            is_same_up_to(given + i + 2 + (given[i + 2] == '-'), option + i, " ,;="))
            return true;
    return false;
}

bool px_option_is_on(const px_build *build, const px_unit *unit, const char *option) {
    bool on = px_glossary_implies(&build->glossary, "", option),
         valued = option[strcspn(option, " ,;=")] == '=';
    for (const char *given = first_option(unit); *given; given = next_option(given))
        if (px_glossary_implies(&build->glossary, given, option))
            on = true;
        else if (is_same_up_to(given, option, " ,;="))
            on = !valued || is_same_up_to(given, option, " ,;");
        else if (negates(given, option))
            on = false;
    return on;
}

bool px_level_is_zero(const char *options, bool by_default) {
    bool off = by_default;
    for (const char *given = options; *given; given = next_option(given))
        if (px_text_starts(given, "-O") || px_text_starts(given, "-Kfast "))
            off = px_text_starts(given, "-O0 ");
    return off;
}

bool px_is_unoptimised(const px_unit *unit) {
    return unit->listed && px_level_is_zero(first_option(unit), false);
}
