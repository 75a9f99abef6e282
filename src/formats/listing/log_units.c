#include "formats/listing/log_units.h"

#include "formats/listing/commands.h"
#include "formats/listing/words.h"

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
    } else if (strstr(line, " -c ") || strstr(line, " -K") || strstr(line, " -Rpass") ||
               strstr(line, " -fopt-info")) {
        read_command(log, line);
    }
}

void px_log_follow(px_log *log, const char *line) {
    read_folder(log, line);
    read_heading(log, line);
}

static char suffix_letter(const px_log *log, uint32_t file) {
    const char *suffix = strrchr(px_compiled_text(log->compiled, file), '.');
    return px_lower(*(suffix ? suffix + 1 : "h"));
}

uint32_t px_log_add_unit(px_log *log, uint32_t file) {
    uint32_t unit = px_compiled_add(log->compiled, file, log->name);
    if (unit == PX_NONE)
        return unit;
    if (unit)
        px_unit_trim(&log->compiled->units[unit - 1]);
    log->compiled->failed |= !px_map_put(&log->unit_of, file, unit);
    px_bind_command(log->compiled, &log->compiled->units[unit]);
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

uint32_t px_log_unit_for(px_log *log, uint32_t file) {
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
