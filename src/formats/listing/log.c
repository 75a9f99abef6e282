#include "formats/listing/log.h"

#include "formats/listing/messages.h"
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

/* Unknown where folders that do not hold each other are open, as under make -j. */
static uint32_t current_folder(const px_log *log) {
    uint32_t last = log->folder_count ? log->folders[log->folder_count - 1] : PX_NONE;
    for (size_t i = 0; i < log->folder_count; i++) {
        const char *rest =
            px_past(px_compiled_text(log->compiled, last), px_compiled_text(log->compiled, log->folders[i]));
        if (!rest || (*rest && *rest != '/'))
            return PX_NONE;
    }
    return last;
}

static void leave_folder(px_log *log, uint32_t folder) {
    size_t at = log->folder_count;
    while (at && log->folders[at - 1] != folder)
        at--;
    if (at)
        memmove(log->folders + at - 1, log->folders + at, (log->folder_count-- - at) * sizeof folder);
}

/* make[1]: Entering directory '/a/b' */
static void read_folder(px_log *log, const char *line) {
    bool enters = strstr(line, ": Entering directory") || strstr(line, "に入ります");
    const char *path = enters || strstr(line, ": Leaving directory") || strstr(line, "から出ます")
                           ? strchr(line, '/')
                           : NULL;
    uint32_t folder = path ? px_compiled_name(log->compiled, path, strcspn(path, "'")) : PX_NONE;
    if (folder != PX_NONE && enters && log->folder_count < PX_MOST_FOLDERS)
        log->folders[log->folder_count++] = folder;
    else if (folder != PX_NONE && !enters)
        leave_folder(log, folder);
}

static void note_begun(px_log *log, const char *file, size_t length) {
    uint32_t name = px_strings_find(&log->compiled->names, file, length);
    if (name != PX_NONE)
        log->compiled->failed |= !px_map_put(&log->begun, name, (uint32_t)log->compiled->count);
}

/* Messages may give the path of the command, or its last part. */
static void read_command(px_log *log, const char *at) {
    for (size_t length; (length = strcspn(at = px_past_blanks(at), " \t;")) || *at; at += PX_MAX(length, 1)) {
        const char *slash = memrchr(at, '/', length);
        note_begun(log, at, length);
        if (slash)
            note_begun(log, slash + 1, length - (size_t)(slash + 1 - at));
    }
}

static void read_heading(px_log *log, const char *line) {
    const char *program = px_past(strstr(line, "program name("), "program name(");
    if (program) {
        log->program = px_compiled_name(log->compiled, program, px_word_length(program));
    } else if (strstr(line, "Optimization messages") || strstr(line, "Parallelization messages")) {
        log->heading = log->compiled->count;
        log->program = PX_NONE;
    } else if (strstr(line, " -c ") || strstr(line, " -K") || strstr(line, " -Rpass")) {
        read_command(log, line);
    }
}

static char suffix_letter(const px_log *log, uint32_t file) {
    const char *suffix = strrchr(px_compiled_text(log->compiled, file), '.');
    return px_lower(*(suffix ? suffix + 1 : "h"));
}

uint32_t px_log_add_unit(px_log *log, uint32_t file) {
    uint32_t unit = px_compiled_add(log->compiled, file, log->name);
    if (unit != PX_NONE)
        log->compiled->failed |= !px_map_put(&log->unit_of, file, unit);
    return unit;
}

/* A header is met in many compilations, whereas a source file of the same name may be another one. A
 * Fortran listing holds its own messages. */
static bool is_over(const px_log *log, uint32_t index) {
    const px_unit *unit = &log->compiled->units[index];
    uint32_t folder = current_folder(log), begun = px_map_get(&log->begun, unit->file);
    if (unit->listed && unit->fortran)
        return false;
    if (!unit->listed && *px_compiled_text(log->compiled, unit->file) != '/' && folder != unit->folder &&
        folder != PX_NONE && unit->folder != PX_NONE)
        return true;
    char letter = suffix_letter(log, unit->file);
    return (letter == 'f' || letter == 'c') &&
           ((letter == 'c' && index < log->heading) || (begun != PX_NONE && index < begun));
}

static uint32_t unit_for(px_log *log, uint32_t file) {
    uint32_t index = px_map_get(&log->unit_of, file);
    if (index != PX_NONE && !is_over(log, index))
        return index;
    if ((index = px_log_add_unit(log, file)) == PX_NONE)
        return index;
    char letter = suffix_letter(log, file);
    log->compiled->units[index].fortran = letter == 'f' || (letter != 'c' && log->program != PX_NONE);
    log->compiled->units[index].folder = current_folder(log);
    return index;
}

static void add_message(px_log *log, const px_compiler_message *message) {
    px_compiled *compiled = log->compiled;
    px_remark remark = {message->line,
                        px_compiled_name(compiled, message->code, message->code_length),
                        px_compiled_name(compiled, message->text, message->text_length),
                        message->number,
                        PX_NONE,
                        PX_NONE,
                        message->piece,
                        message->pieces,
                        0};
    uint32_t index = unit_for(log, px_compiled_name(compiled, message->file, message->file_length));
    if (compiled->failed)
        return;
    px_unit *unit = &compiled->units[index];
    remark.program = unit->fortran ? log->program : PX_NONE;
    if (unit->remark_count && unit->remarks[unit->remark_count - 1].line == remark.line)
        remark.skip = unit->remarks[unit->remark_count - 1].skip;
    unit->clang |= *message->code == '-';
    PX_APPEND(compiled, unit, remark, remark);
    log->quoted = compiled->failed ? PX_NONE : index;
}

/* Clang quotes the line below its remark, perhaps after "12 | ", but not twice running. */
static void read_quote(px_log *log, const char *line) {
    px_unit *unit = &log->compiled->units[log->quoted];
    const char *text = line + strspn(line, " \t0123456789|");
    if (*text == '#' && px_past(px_past_blanks(text + 1), "pragma"))
        unit->remarks[unit->remark_count - 1].skip = 1 + (text[px_trimmed_length(text) - 1] == '\\');
    log->quoted = PX_NONE;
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
    px_compiler_message message;
    if (log->quoted != PX_NONE)
        read_quote(log, line);
    if (says_unoptimised(line))
        return note_unoptimised(log, number), true;
    if (px_compiler_message_parse(line, &message))
        return add_message(log, &message), true;
    read_folder(log, line);
    read_heading(log, line);
    return false;
}

void px_log_clear(px_log *log) {
    px_map_clear(&log->unit_of);
    px_map_clear(&log->begun);
}
