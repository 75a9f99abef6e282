#include "formats/listing/log.h"

#include "formats/listing/commands.h"
#include "formats/listing/log_remarks.h"
#include "formats/listing/words.h"

/* Past ESC [ 0;1m, ESC ( B, or a link's ESC ] ... BEL. */
static const char *past_escape(const char *at) {
    if (at[1] == ']')
        at += 2 + strcspn(at + 2, "\a\033"), at += *at == '\033';
    else if (at[1] == '[' || at[1] == '(')
        at += 2 + strspn(at + 2, "0123456789;:?");
    return at + (*at != '\0');
}

void px_strip_colours(char *line) {
    char *out = strchr(line, '\033');
    if (!out)
        return;
    for (const char *at = out; (*out = *at);)
        at = *at == '\033' ? past_escape(at) : (out++, at + 1);
}

static bool has_word(const char *line, const char *word) {
    for (const char *at = strstr(line, word); at; at = strstr(at + 1, word))
        if ((at == line || !px_is_word_byte(at[-1]) || *word == '0') && !px_is_word_byte(at[strlen(word)]))
            return true;
    return false;
}

/* This message has no known code, so it is told by its words. */
static bool says_unoptimised(const char *line) {
    const char *level = has_word(line, "-g") ? strstr(line, "-O") : NULL;
    return level && (has_word(line, "changed") || strstr(line, "変更")) && has_word(level, "0");
}

static void note_unoptimised(px_log *log, uint64_t number) {
    px_compiled *compiled = log->compiled;
    if (!log->unoptimised)
        compiled->failed |=
            !px_warn(&compiled->unoptimised, PX_W_unoptimised,
                     "The build is not optimised at all: -g made the compiler change -O to 0 (%s, "
                     "line %llu). Drop -g, or put "
                     "-Kfast after it; then build and measure again.",
                     px_compiled_text(compiled, log->name), (unsigned long long)number);
    log->unoptimised = true;
}

bool px_log_read(px_log *log, const char *line, uint64_t number) {
    if (says_unoptimised(line))
        return note_unoptimised(log, number), true;
    if (px_log_take_message(log, line, number))
        return true;
    px_log_follow(log, line);
    px_read_command(log->compiled, line, log->name, number);
    return false;
}

px_log px_log_start(px_compiled *compiled, const char *name, px_judge judge) {
    return (px_log){compiled, px_compiled_name(compiled, name, strlen(name)), PX_NONE,
                    .first_unit = compiled->count, .judge = judge};
}

void px_log_finish(px_log *log) {
    px_compiled *compiled = log->compiled;
    size_t kept = log->first_unit;
    for (size_t i = log->first_unit; i < compiled->count; i++) {
        px_log_finish_remarks(log, (uint32_t)i);
        if (compiled->units[i].listed || compiled->units[i].remark_count)
            compiled->units[kept++] = compiled->units[i];
        else
            px_unit_clear(&compiled->units[i]);
    }
    compiled->count = kept;
    if (log->mixed)
        compiled->failed |= !px_warn(
            &compiled->warnings, PX_W_mixed_lines,
            "%s: compilers wrote into each other's lines, so loops or reasons may be missing or misplaced "
            "(lines left out: "
            "%llu, from line %llu). Build with 'make -O' or Ninja, which keep them apart",
            px_compiled_text(compiled, log->name), (unsigned long long)log->mixed,
            (unsigned long long)log->first_mixed);
    px_map_clear(&log->unit_of);
    px_map_clear(&log->begun);
    px_map_clear(&log->skips);
    px_buffer_clear(&log->words);
}
