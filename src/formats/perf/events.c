#include "formats/perf/events.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define MODIFIERS "ukhIGHpPSDWeb"

/* They follow the last colon or slash. A tracepoint has a colon too, but other letters. */
static const char *modifiers_of(const char *spelt) {
    const char *end = spelt + strlen(spelt), *at = end;
    while (at > spelt && strchr(MODIFIERS, at[-1]))
        at--;
    return at > spelt && strchr(":/", at[-1]) ? at : end;
}

bool px_perf_is_user_only(const char *spelt) {
    return strchr(modifiers_of(spelt), 'u') && !strchr(modifiers_of(spelt), 'k');
}

static uint32_t code_of(const char *name) {
    char hex[24];
    uint64_t code;
    const char *digits = px_text_starts(name, "event=0x")    ? name + strlen("event=0x")
                         : px_text_starts(name, "config=0x") ? name + strlen("config=0x")
                         : px_text_starts(name, "r0x")       ? name + strlen("r0x")
                         : *name == 'r'                      ? name + 1
                                                             : "";
    snprintf(hex, sizeof hex, "0x%.20s", digits);
    return px_parse_hex(hex, &code) && code < PX_NONE ? (uint32_t)code : PX_NONE;
}

static void make_name(char *name, size_t size, const char *text) {
    static const char *const synonyms[][2] = {{"cpu-cycles", PX_PERF_CYCLES},
                                              {"branch-instructions", "branches"},
                                              {"cs", "context_switches"},
                                              {"faults", "page_faults"},
                                              {"migrations", "cpu_migrations"}};
    for (size_t i = 0; i < PX_COUNT(synonyms); i++)
        text = strcmp(text, synonyms[i][0]) == 0 ? synonyms[i][1] : text;
    snprintf(name, size, "%.*s", (int)size - 1, text);
    for (; *name; name++)
        if (!px_is_alphanumeric(*name))
            *name = '_';
}

px_heading px_perf_heading(const char *spelt) {
    const char *modifiers = modifiers_of(spelt);
    char bare[128];
    size_t length = (size_t)(modifiers - spelt);
    while (length && strchr(":/", spelt[length - 1]))
        length--;
    snprintf(bare, sizeof bare, "%.*s", (int)PX_MIN(length, sizeof bare), spelt);
    /* Only the cores' own unit can go unnamed: another has other events under the same codes. */
    bool of_cores = px_text_starts(bare, "cpu/") || px_text_starts(bare, "armv8_");
    const char *name = of_cores && strchr(bare, '/') ? strchr(bare, '/') + 1 : bare;
    px_heading heading = {.code = code_of(name), .slot = PX_NONE};
    if (heading.code != PX_NONE && *name != 'r')
        snprintf(heading.name, sizeof heading.name, "r%04x", heading.code);
    else
        make_name(heading.name, sizeof heading.name - strlen("_k"), name);
    if (strpbrk(modifiers, "kh") && !strchr(modifiers, 'u')) {
        memcpy(heading.name + strlen(heading.name), "_k", sizeof "_k");
        heading.code = PX_NONE;
    }
    return heading;
}
