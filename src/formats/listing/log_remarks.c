#include "formats/listing/log_remarks.h"

#include "formats/listing/words.h"

static uint32_t name_of(px_log *log, const char *text) {
    return px_compiled_name(log->compiled, text, strlen(text));
}

/* Sets the remark's meaning and text from `words`. */
static px_role judge(px_log *log, px_remark *remark) {
    const char *code = px_buffer_text(&log->words), *text = code + strlen(code) + 1;
    log->compiled->failed |= log->words.failed;
    if (log->compiled->failed)
        return PX_ROLE_NOISE;
    px_reading reading = log->judge.read(log->judge.context, code, text);
    remark->meaning = reading.meaning;
    remark->text = reading.quoted ? name_of(log, text) : PX_NONE;
    return reading.role;
}

static void set_words(px_log *log, const char *code, size_t code_length, const char *text, size_t length) {
    log->words.length = 0;
    px_buffer_add(&log->words, code, code_length);
    px_buffer_add(&log->words, "", 1);
    px_buffer_add(&log->words, text, length);
}

void px_log_add(px_log *log, const px_compiler_message *message) {
    px_compiled *compiled = log->compiled;
    px_remark remark = {message->line,
                        px_compiled_name(compiled, message->code, message->code_length),
                        .number = message->number,
                        .loop = PX_NONE,
                        .piece = (uint8_t)PX_MIN(message->piece, UINT8_MAX),
                        .pieces = (uint8_t)PX_MIN(message->pieces, UINT8_MAX),
                        .column = (uint16_t)PX_MIN(message->column, UINT16_MAX),
                        .statement = PX_NONE,
                        .unfinished = message->unfinished};
    set_words(log, message->code, message->code_length, message->text, message->text_length);
    px_role role = judge(log, &remark);
    if (message->unfinished)
        remark.text = px_compiled_name(compiled, message->text, message->text_length);
    uint32_t index = px_log_unit_for(log, px_compiled_name(compiled, message->file, message->file_length));
    if (compiled->failed || !message->line)
        return;
    px_unit *unit = &compiled->units[index];
    remark.program = unit->fortran ? log->program : PX_NONE;
    if (*message->code != '-') {
        PX_APPEND(compiled, unit, remark, remark);
    } else if (message->code[1] == 'f') {
        unit->compiler = PX_GCC;
        px_add_gcc_remark(&log->reasons, compiled, index, remark, role);
    } else {
        unit->clang = true;
        log->quoted = px_pair(index, message->line);
        px_add_llvm_remark(&log->reasons, compiled, index, remark, role);
    }
}

/* The second line of a remark names a place in its file, which tells it from another file's under make -j. */
static px_remark *find_unfinished(const px_log *log, const char *line) {
    px_remark *found = NULL;
    size_t count = 0;
    for (size_t i = log->reasons.count; i--;) {
        const px_unit *unit = &log->compiled->units[log->reasons.waiting[i].unit];
        px_remark *remark = &unit->remarks[log->reasons.waiting[i].index];
        const char *base = px_base_name(px_compiled_text(log->compiled, unit->file));
        const char *named = remark->unfinished ? strstr(line, base) : NULL;
        if (named && named > line && strchr(" /", named[-1]) && named[strlen(base)] == ':')
            return remark;
        if (remark->unfinished)
            found = remark, count++;
    }
    return count == 1 ? found : NULL;
}

static bool finish_remark(px_log *log, const char *line) {
    const char *option = strstr(line, " [-Rpass-analysis");
    px_remark *remark = option && !strstr(line, ": remark:") ? find_unfinished(log, line) : NULL;
    if (!remark)
        return false;
    const char *code = px_compiled_text(log->compiled, remark->code),
               *text = px_compiled_text(log->compiled, remark->text);
    set_words(log, code, strlen(code), text, strlen(text));
    px_buffer_printf(&log->words, " %.*s", (int)PX_MIN(option - line, INT32_MAX), line);
    remark->unfinished = false;
    judge(log, remark);
    return true;
}

/* Clang quotes the line below its remark, perhaps after "12 | ", but not twice running. */
static void read_quote(px_log *log, const char *line) {
    const char *text = line + strspn(line, " \t0123456789|");
    if (*text == '#' && px_past(px_past_blanks(text + 1), "pragma"))
        log->compiled->failed |=
            !px_map_put(&log->skips, log->quoted, 1 + (text[px_trimmed_length(text) - 1] == '\\'));
    log->quoted = 0;
}

/* GCC and clang write a message in pieces, so under make -j one can start inside another. No line can be
 * trusted until each of them has ended. */
static bool is_mixed(px_log *log, const char *line, const px_compiler_message *message, uint64_t number) {
    enum { PATIENCE = 8 };
    bool ours = strstr(line, "missed: ") || strstr(line, "optimized: ") || strstr(line, "remark: ");
    size_t places = ours || log->begun_messages ? px_count_places(line) : 0;
    log->patience = places > 1 ? PATIENCE : log->patience - (log->patience > 0);
    log->begun_messages = (log->patience ? log->begun_messages : 0) + places;
    bool mixed = log->begun_messages > 1 ||
                 (message && *message->code == '-' &&
                  (!message->file_length || memchr(message->file, '|', message->file_length) ||
                   memchr(message->file, '^', message->file_length) ||
                   memmem(message->file, message->file_length, ": ", 2)));
    log->begun_messages -= log->begun_messages > 0;
    if (!mixed)
        return false;
    log->first_mixed = log->mixed++ ? log->first_mixed : number;
    log->reasons.count = log->reasons.run = 0;
    return true;
}

bool px_log_take_message(px_log *log, const char *line, uint64_t number) {
    px_compiler_message message;
    if (log->quoted)
        read_quote(log, line);
    bool parsed = px_compiler_message_parse(line, &message);
    if (is_mixed(log, line, parsed ? &message : NULL, number) || finish_remark(log, line))
        return true;
    if (parsed)
        px_log_add(log, &message);
    return parsed;
}

/* Where lines were mixed, what is unknown or out of place is likelier a fragment than a message. */
static bool is_fragment(const px_log *log, const px_unit *unit, const px_remark *remark) {
    return log->mixed && *px_compiled_text(log->compiled, remark->code) == '-' &&
           (remark->astray || remark->meaning == PX_NONE ||
            !strchr(px_base_name(px_compiled_text(log->compiled, unit->file)), '.'));
}

void px_log_finish_remarks(const px_log *log, uint32_t index) {
    px_unit *unit = &log->compiled->units[index];
    size_t kept = 0;
    for (const px_remark *each = unit->remarks; each != unit->remarks + unit->remark_count; each++) {
        if (each->line == PX_NONE || is_fragment(log, unit, each))
            continue;
        unit->remarks[kept] = *each;
        unit->remarks[kept++].skip =
            (uint8_t)px_greater_known(px_map_get(&log->skips, px_pair(index, each->line)), 0);
    }
    unit->remark_count = kept;
}
