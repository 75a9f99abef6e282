#include "formats/listing/marker.h"

#include "base/memory.h"
#include "formats/listing/words.h"

#include <strings.h>

static bool is_named(const char *call, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(call, name, length) == 0;
}

/* A name or number that is only part of an expression is no literal. */
static void read_arguments(px_compiled *compiled, px_marker *marker, const char *at) {
    const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    const char *next = end ? px_past_blanks(end + 1) : "";
    if (*next != ',' && *next != ')')
        return;
    marker->name = px_compiled_name(compiled, at + 1, (size_t)(end - at) - 1);
    end = next + 1;
    uint32_t number = px_take_number(&end);
    marker->number = *px_past_blanks(end) == ',' ? number : PX_NONE;
}

void px_note_call(px_compiled *compiled, px_unit *unit, uint32_t line, const char *call) {
    size_t length = px_word_length(call);
    bool start = is_named(call, length, "fapp_start") || is_named(call, length, "start_collection");
    bool stop = is_named(call, length, "fapp_stop") || is_named(call, length, "stop_collection");
    const char *arguments = start || stop ? px_past(px_past_blanks(call + length), "(") : NULL;
    if (!arguments) {
        px_call plain = {line, px_compiled_name(compiled, call, length)};
        PX_APPEND(compiled, unit, call, plain);
        return;
    }
    px_marker marker = {line, PX_NONE, PX_NONE, start};
    read_arguments(compiled, &marker, px_past_blanks(arguments));
    PX_APPEND(compiled, unit, marker, marker);
}
