#include "formats/listing/commands.h"

#include "formats/listing/words.h"

/* -Ka,b is -Ka -Kb. */
void px_add_options(px_buffer *options, const char *text) {
    for (const char *word = text, *at = text; *(at = px_past_blanks(at)); at += *at == ',') {
        int length = (int)strcspn(at, " \t,");
        word = at > word && at[-1] == ',' ? word : at;
        px_buffer_printf(options, "%.*s%.*s ", word == at ? 0 : 2, word, length, at);
        at += length;
    }
}

/* The next word without its quotes; false at the end. */
static bool next_word(const char **at, px_buffer *word) {
    *at += strspn(*at, " \t;'\"");
    size_t length = strcspn(*at, " \t;'\"");
    word->length = 0;
    px_buffer_add(word, *at, length);
    *at += length;
    return length && !word->failed;
}

/* Fujitsu's clang mode takes LLVM's options, and so is told by its commands: fcc, mpiFCCpx and so on. */
static bool is_fujitsus(const char *word) {
    const char *name = px_base_name(word);
    name = px_past(name, "mpi") ? name + strlen("mpi") : name;
    const char *rest = px_past(name, "fcc") ? name + 3 : px_past(name, "FCC");
    return (rest && (!*rest || strcmp(rest, "px") == 0)) || px_past(word, "-Nclang") ||
           px_past(word, "-ffj-");
}

static px_compiler compiler_in(const char *line) {
    if (strstr(line, "-fopt-info"))
        return PX_GCC;
    return strstr(line, "-Rpass") || strstr(line, "-fsave-optimization-record") ? PX_LLVM : PX_ANY_COMPILER;
}

/* A message can quote the option that asks for it, in brackets. */
void px_read_command(px_compiled *compiled, const char *line, uint32_t log, uint64_t number) {
    px_command command = {.log = log, .number = number, .compiler = compiler_in(line)};
    px_buffer word = {0}, options = {0};
    if (command.compiler == PX_ANY_COMPILER || strstr(line, "[-Rpass"))
        return;
    for (const char *at = line; next_word(&at, &word);) {
        command.compiler = is_fujitsus(px_buffer_text(&word)) ? PX_FUJITSU : command.compiler;
        command.open |= *word.bytes == '@';
        if (*word.bytes == '-' && !strchr("IDLlWo", word.bytes[1]))
            px_add_options(&options, word.bytes);
    }
    command.options = px_compiled_name(compiled, px_buffer_text(&options), options.length);
    for (const char *at = line; next_word(&at, &word) && !compiled->failed;) {
        const char *path = px_buffer_text(&word), *base = px_base_name(path);
        if (*path == '-' || !px_is_source_name(path) || strchr(path, '='))
            continue;
        command.file = px_compiled_name(compiled, path, word.length);
        compiled->failed |=
            !px_map_put(&compiled->command_of, command.file, (uint32_t)compiled->command_count) ||
            !px_map_put(&compiled->command_of, px_pair(1, px_compiled_name(compiled, base, strlen(base))),
                        (uint32_t)compiled->command_count);
        PX_APPEND(compiled, compiled, command, command);
    }
    compiled->failed |= word.failed || options.failed;
    px_buffer_clear(&word);
    px_buffer_clear(&options);
}

/* flang prints another path than it was given. */
void px_bind_command(const px_compiled *compiled, px_unit *unit) {
    const char *base = px_base_name(px_compiled_text(compiled, unit->file));
    if (unit->command == PX_NONE)
        unit->command = px_map_get(&compiled->command_of, unit->file);
    if (unit->command == PX_NONE)
        unit->command = px_map_get(&compiled->command_of,
                                   px_pair(1, px_strings_find(&compiled->names, base, strlen(base))));
}
