#include "formats/recording/file.h"

#include "base/memory.h"
#include "base/number.h"

#include <string.h>

#define ADVICE "; the file was cut short or edited. Copy it again, or record again"

typedef struct parser {
    px_lines lines;
    char *rest; /* of the line; NULL after its last field */
    px_recording_file *file;
    px_recording_sink *sink;
    uint32_t process, group;
    size_t events_before, events_after; /* those of other groups */
    uint64_t version;
    bool ended;
    proffx_error *error;
} parser;

#define damaged(p, format, ...) px_lines_fail(&(p)->lines, (p)->error, format ADVICE, __VA_ARGS__)

static proffx_status take_field(parser *p, const char *what, char **field) {
    *field = strsep(&p->rest, "\t");
    return *field && **field ? PROFFX_OK : damaged(p, "the %s is lacking", what);
}

static proffx_status parse_count(parser *p, const char *what, const char *text, uint64_t most,
                                 uint64_t *value) {
    const char *problem = px_parse_count(text, strlen(text), value);
    if (!problem && *value <= most)
        return PROFFX_OK;
    return damaged(p, "the %s '%.40s' %s", what, text, problem ? problem : "is too large");
}

static proffx_status take_count(parser *p, const char *what, uint64_t most, uint64_t *value) {
    char *field;
    PX_TRY(take_field(p, what, &field));
    return parse_count(p, what, field, most, value);
}

static proffx_status take_id(parser *p, const char *what, int64_t *id) {
    uint64_t value;
    PX_TRY(take_count(p, what, PX_MAX_ID, &value));
    *id = (int64_t)value;
    return PROFFX_OK;
}

static proffx_status take_word(parser *p, const char *what, char *out, size_t size) {
    char *field;
    PX_TRY(take_field(p, what, &field));
    if (strlen(field) >= size)
        return damaged(p, "the %s is too long", what);
    memcpy(out, field, strlen(field) + 1);
    return PROFFX_OK;
}

static proffx_status take_text(parser *p, const char *what, char **text) {
    PX_TRY(take_field(p, what, text));
    char *out = *text;
    for (const char *in = *text; *in; in++) {
        uint64_t byte = (unsigned char)*in;
        if (*in == '\\') {
            char hex[5] = "0";
            strncat(hex, in + 1, 3);
            if (strlen(hex) != 4 || !px_parse_hex(hex, &byte) || byte == 0)
                return damaged(p, "the %s has a bad escape", what);
            in += 3;
        }
        *out++ = (char)byte;
    }
    *out = '\0';
    return PROFFX_OK;
}

static proffx_status take_state(parser *p) {
    static const char *const names[] = {"", "loaded", "started", "finished"};
    char *field;
    PX_TRY(take_field(p, "state", &field));
    for (size_t i = 1; i < PX_COUNT(names); i++)
        if (strcmp(field, names[i]) == 0) {
            p->file->state = (px_recording_state)i;
            return PROFFX_OK;
        }
    return damaged(p, "the state '%.40s' is unknown", field);
}

static proffx_status take_event(parser *p) {
    px_strings *events = &p->file->events;
    size_t before = events->count;
    char name[sizeof(((px_heading *)0)->name)];
    PX_TRY(take_word(p, "event name", name, sizeof name));
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
        return damaged(p, "'%s' is no event name", name);
    p->file->group_count += *p->file->cpu && strcmp(name, "cycles") == 0 && p->events_before + before > 0;
    if (p->file->group_count != p->group + 1) {
        ++*(p->file->group_count <= p->group ? &p->events_before : &p->events_after);
        return PROFFX_OK;
    }
    if (px_strings_add_text(events, name) == PX_NONE)
        return px_no_memory(p->error);
    if (events->count == before || events->count > PX_MAX_COLUMNS - PX_RECORDING_FIRST_EVENT ||
        p->file->row_count)
        return damaged(p, "the event '%s' is repeated, follows the rows or is one too many", name);
    return PROFFX_OK;
}

static proffx_status take_warning(parser *p) {
    char *kind, *text;
    PX_TRY(take_field(p, "kind of warning", &kind));
    PX_TRY(take_text(p, "warning", &text));
    px_code code = strcmp(kind, "refused") == 0 ? PX_W_events_refused : PX_W_recorder_warns;
    return px_messages_add(&p->file->warnings, (px_message){code, text, text}) ? PROFFX_OK
                                                                               : px_no_memory(p->error);
}

/* COUNT/RUNNING/ENABLED: the count is scaled up to the whole time, as perf does. */
static proffx_status parse_multiplexed(parser *p, char *field, int column, px_values *values) {
    uint64_t parts[3];
    for (int i = 0; i < 3; i++) {
        const char *part = i < 2 ? strsep(&field, "/") : field;
        PX_TRY(parse_count(p, "multiplexed count", part ? part : "", UINT64_MAX, &parts[i]));
    }
    uint64_t running = parts[1], enabled = parts[2];
    px_u128 scaled = running ? ((px_u128)parts[0] * enabled + running / 2) / running : 0;
    if (running >= enabled || scaled > UINT64_MAX)
        return damaged(p, "the %s is impossible", "multiplexed count");
    uint32_t bit = (uint32_t)1 << column;
    values->counts[column] = (uint64_t)scaled;
    values->missing |= running ? 0 : bit;
    if (p->sink && !running) {
        p->sink->starved |= bit;
    } else if (p->sink) {
        double share = (double)running / (double)enabled, *least = &p->sink->least_share[column];
        *least = p->sink->scaled & bit ? PX_MIN(*least, share) : share;
        p->sink->scaled |= bit;
    }
    return PROFFX_OK;
}

static proffx_status skip_counts(parser *p, size_t count) {
    for (char *field; count; count--)
        PX_TRY(take_field(p, "count of an event", &field));
    return PROFFX_OK;
}

static proffx_status take_values(parser *p, px_values *values) {
    PX_TRY(take_count(p, "call count", UINT64_MAX, &values->counts[PX_CALLS_COLUMN]));
    PX_TRY(take_count(p, "time", UINT64_MAX, &values->counts[PX_RECORDING_TIME_COLUMN]));
    PX_TRY(skip_counts(p, p->events_before));
    for (size_t i = 0; i < p->file->events.count; i++) {
        int column = PX_RECORDING_FIRST_EVENT + (int)i;
        char *field;
        PX_TRY(take_field(p, "count of an event", &field));
        if (strcmp(field, "-") == 0)
            values->missing |= (uint32_t)1 << column;
        else if (strchr(field, '/'))
            PX_TRY(parse_multiplexed(p, field, column, values));
        else
            PX_TRY(parse_count(p, "count", field, UINT64_MAX, &values->counts[column]));
    }
    PX_TRY(skip_counts(p, p->events_after));
    return p->rest ? damaged(p, "the row has more than its %zu counts",
                             p->events_before + p->file->events.count + p->events_after)
                   : PROFFX_OK;
}

static bool note_time(px_recording_sink *sink, uint32_t region, uint64_t ns) {
    if (!PX_RESERVE(sink->longest, sink->region_capacity, (size_t)region + 1))
        return false;
    while (sink->region_count <= region)
        sink->longest[sink->region_count++] = 0;
    sink->longest[region] = PX_MAX(sink->longest[region], ns);
    return true;
}

/* The lowest and the highest core that the thread could run on. */
static proffx_status take_place(parser *p) {
    uint64_t thread, low, high;
    PX_TRY(take_count(p, "thread", PX_MAX_ID, &thread));
    PX_TRY(take_count(p, "core", PX_MAX_ID, &low));
    PX_TRY(take_count(p, "core", PX_MAX_ID, &high));
    if (!p->sink)
        return PROFFX_OK;
    uint32_t cores = (uint32_t)p->file->cores, cmg = px_cmg_of(&p->sink->layout, cores, low);
    cmg = cmg == px_cmg_of(&p->sink->layout, cores, high) ? cmg : PX_NONE;
    p->sink->unbound |= cmg == PX_NONE;
    return px_builder_place(
        &p->sink->builder,
        (px_place){0, p->process, (uint32_t)thread, PX_NONE, low == high ? (uint32_t)low : PX_NONE},
        p->file->host, cmg, p->lines.number, p->error);
}

static proffx_status take_row(parser *p) {
    px_values values = {.line = p->lines.number};
    char *name, *number_text;
    uint64_t magnitude, thread;
    PX_TRY(take_text(p, "region", &name));
    PX_TRY(take_field(p, "region number", &number_text));
    bool negative = *number_text == '-';
    PX_TRY(
        parse_count(p, "region number", number_text + negative, (uint64_t)INT32_MAX + negative, &magnitude));
    PX_TRY(take_count(p, "thread", PX_MAX_ID, &thread));
    PX_TRY(take_values(p, &values));
    p->file->row_count++;
    if (!p->sink)
        return PROFFX_OK;
    px_builder *builder = &p->sink->builder;
    int64_t number = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    uint32_t region, group;
    PX_TRY(px_builder_region(builder, name, strlen(name), number, 0, &region, p->error));
    if (!note_time(p->sink, region, values.counts[PX_RECORDING_TIME_COLUMN]))
        return px_no_memory(p->error);
    PX_TRY(px_builder_group(builder, region, p->process, values.line, &group, p->error));
    return px_builder_bare_row(builder, group, (uint32_t)thread, &values, p->error);
}

static proffx_status take_cpu_line(parser *p, const char *key) {
    px_recording_file *file = p->file;
    if (strcmp(key, "place") == 0)
        return take_place(p);
    if (strcmp(key, "cpu") == 0)
        PX_TRY(take_word(p, key, file->cpu, sizeof file->cpu));
    /* Anything else could pass for the path of a file that describes a CPU. */
    if (file->cpu[strspn(file->cpu, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        return damaged(p, "'%s' is no CPU's name", file->cpu);
    uint64_t *number = strcmp(key, "run") == 0           ? &file->run
                       : strcmp(key, "cores") == 0       ? &file->cores
                       : strcmp(key, "clock_khz") == 0   ? &file->clock_khz
                       : strcmp(key, "vector_bits") == 0 ? &file->vector_bits
                                                         : NULL;
    return number ? take_count(p, key, PX_MAX_ID, number) : PROFFX_OK;
}

static proffx_status take_line(parser *p) {
    px_recording_file *file = p->file;
    const char *key = strsep(&p->rest, "\t");
    if (p->ended && *key)
        return px_lines_fail(&p->lines, p->error,
                             "text follows the end; give each process's file on its own");
    if (strcmp(key, "row") == 0)
        return take_row(p);
    if (strcmp(key, "recording") == 0)
        return take_word(p, key, file->recording, sizeof file->recording);
    if (strcmp(key, "invocation") == 0)
        return take_word(p, key, file->invocation, sizeof file->invocation);
    if (strcmp(key, "host") == 0 && p->rest && *p->rest)
        return take_word(p, key, file->host, sizeof file->host);
    if (strcmp(key, "rank") == 0)
        return take_id(p, key, &file->rank);
    if (strcmp(key, "ranks") == 0)
        return take_id(p, "number of ranks", &file->ranks);
    if (strcmp(key, "pid") == 0)
        return take_count(p, key, UINT64_MAX, &file->pid);
    if (strcmp(key, "date") == 0)
        return take_count(p, key, UINT64_MAX, &file->date);
    if (strcmp(key, "state") == 0)
        return take_state(p);
    if (strcmp(key, "event") == 0)
        return take_event(p);
    if (strcmp(key, "warning") == 0)
        return take_warning(p);
    p->ended |= strcmp(key, "end") == 0;
    return p->version > 1 ? take_cpu_line(p, key) : PROFFX_OK;
}

static proffx_status take_version(parser *p) {
    strsep(&p->rest, "\t");
    PX_TRY(take_count(p, "version", UINT64_MAX, &p->version));
    if (p->version == 1 || p->version == 2)
        return PROFFX_OK;
    return px_lines_fail(
        &p->lines, p->error,
        "this recording has format version %llu, and this proffx reads 1 and 2; use a newer proffx",
        (unsigned long long)p->version);
}

static proffx_status take_lines(parser *p) {
    const px_recording_file *file = p->file;
    for (bool first = true;; first = false) {
        size_t length;
        PX_TRY(px_lines_next(&p->lines, &p->rest, &length, p->error));
        if (!p->rest)
            break;
        if (strlen(p->rest) != length)
            return damaged(p, "the line holds a %s", "NUL byte");
        PX_TRY(first ? take_version(p) : take_line(p));
    }
    const char *lacking = !p->ended ? "end" : !*file->recording ? "recording" : !file->state ? "state" : NULL;
    if (lacking)
        return damaged(p, "the line '%s' is lacking", lacking);
    if (file->ranks >= 0 && (file->rank < 0 || file->rank >= file->ranks))
        return damaged(p, "the rank is not one of the %lld", (long long)file->ranks);
    if (file->row_count && file->state != PX_RECORDING_FINISHED)
        return damaged(p, "there are %zu rows of a process that did not finish", file->row_count);
    return PROFFX_OK;
}

proffx_status px_recording_read(const px_source *source, uint32_t group, px_recording_file *file,
                                px_recording_sink *sink, uint32_t process, proffx_error *error) {
    *file =
        (px_recording_file){.source = source, .rank = -1, .ranks = -1, .group_count = 1, .process = PX_NONE};
    parser p = {.file = file, .sink = sink, .process = process, .group = group, .error = error};
    proffx_status status = px_lines_open_whole(&p.lines, source, error);
    if (status == PROFFX_OK)
        status = take_lines(&p);
    px_lines_close(&p.lines);
    return status;
}

void px_recording_clear(px_recording_file *file) {
    px_strings_clear(&file->events);
    px_messages_clear(&file->warnings);
}
