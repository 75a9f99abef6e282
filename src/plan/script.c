#include "plan/script.h"

#include "table/rows.h"

#include <string.h>

typedef enum field {
    COUNT,
    NOTE,
    SAMPLING_NOTE,
    SHAPE,
    NODES,
    SMALL_NODES,
    MANY_NODES, /* empty for a small job */
    GROUP,
    CLOCK,
    PROCESSES,
    PER_NODE,
    THREADS,
    OUTPUTS,
    MEASURE,
    CONVERT,
    STEPS,
    PREPARE,
    PROGRAM,
    LATER, /* empty without conversions */
    FIELDS
} field;

static const char *const field_names[FIELDS] = {[COUNT] = "@COUNT@",
                                                [SHAPE] = "@SHAPE@",
                                                [NODES] = "@NODES@",
                                                [PER_NODE] = "@PER_NODE@",
                                                [THREADS] = "@THREADS@",
                                                [OUTPUTS] = "@OUTPUTS@",
                                                [MEASURE] = "@MEASURE@",
                                                [CONVERT] = "@CONVERT@",
                                                [STEPS] = "@STEPS@",
                                                [PREPARE] = "@PREPARE@",
                                                [PROGRAM] = "@PROGRAM@",
                                                [LATER] = "@LATER@",
                                                [NOTE] = "@NOTE@",
                                                [SAMPLING_NOTE] = "@SAMPLING_NOTE@",
                                                [SMALL_NODES] = "@SMALL_NODES@",
                                                [MANY_NODES] = "@MANY_NODES@",
                                                [GROUP] = "@GROUP@",
                                                [CLOCK] = "@CLOCK@",
                                                [PROCESSES] = "@PROCESSES@"};

/* What a command's pattern stands for. */
typedef struct step {
    const px_catalog *catalog;
    unsigned run; /* 0 for the sampling run */
    bool by_cpu;  /* the runs that are there name their cores */
} step;

/* Those that have a code: the time and the cycles have counters of their own. */
static void list_events(px_buffer *list, step of, bool codes) {
    const char *comma = "";
    for (const px_symbol *event = of.catalog->symbols;
         of.run && event < of.catalog->symbols + of.catalog->count; event++) {
        if (!(event->standard_runs >> (of.run - 1) & 1) || (event->code == PX_NONE && *event->generic))
            continue;
        if (codes)
            px_buffer_printf(list, "%sr%04x", comma, event->code);
        else
            px_buffer_printf(list, "%s%s", comma, event->name);
        comma = ",";
    }
}

static void append(px_buffer *list, const char *separator, const char *pattern, step of) {
    static const char codes[] = "@CODES@", split[] = "@SPLIT@";
    px_buffer_put(list, list->length && *pattern ? separator : "");
    for (; *pattern; pattern++) {
        if (*pattern == '#') {
            px_buffer_printf(list, "%u", of.run);
        } else if (strncmp(pattern, codes, strlen(codes)) == 0) {
            list_events(list, of, true);
            pattern += strlen(codes) - 1;
        } else if (strncmp(pattern, split, strlen(split)) == 0) {
            px_buffer_put(list, of.by_cpu ? "-a -A " : "");
            pattern += strlen(split) - 1;
        } else {
            px_buffer_add(list, pattern, 1);
        }
    }
}

static void set_cell(proffx_table *plan, px_text_column column, const char *pattern, step of) {
    px_buffer text = {0};
    append(&text, "", pattern, of);
    px_set_buffer(plan, column, &text);
}

static void add_run(proffx_table *plan, px_buffer *fields, const px_commands *commands, step run, bool mpi) {
    const char *convert = mpi ? commands->convert : commands->convert_without_mpi;
    px_buffer events = {0};
    list_events(&events, run, false);
    px_add_row(plan);
    px_set_count(plan, PX_PLAN.run, run.run);
    set_cell(plan, PX_PLAN.file, commands->file, run);
    set_cell(plan, PX_PLAN.measure, commands->measure, run);
    set_cell(plan, PX_PLAN.convert, convert, run);
    px_set_buffer(plan, PX_PLAN.events, &events);
    append(&fields[OUTPUTS], " ", commands->folder, run);
    append(&fields[OUTPUTS], " ", commands->file, run);
    append(&fields[MEASURE], "\n", commands->measure, run);
    append(&fields[CONVERT], "\n", convert, run);
    append(&fields[STEPS], "\n", commands->measure, run);
    append(&fields[STEPS], "\n", convert, run);
}

/* Without placement, the fewest nodes that hold the job. The usual job fills its nodes. */
static px_job_shape choose_shape(px_job_shape had, px_job_shape usual) {
    size_t cores = usual.processes * usual.threads / usual.nodes;
    if (!had.processes)
        return usual;
    had.threads = had.threads ? had.threads : usual.threads;
    size_t per_node = had.threads < cores ? cores / had.threads : 1;
    had.nodes = had.nodes ? had.nodes : (had.processes + per_node - 1) / per_node;
    return had;
}

static void describe_nodes(px_buffer *fields, size_t nodes, size_t most_small) {
    px_buffer_printf(&fields[NODES], "%zu", nodes);
    px_buffer_printf(&fields[SMALL_NODES], "%zu", most_small);
    px_buffer_put(&fields[GROUP], nodes > most_small ? "large" : "small");
    if (nodes > most_small)
        px_buffer_printf(&fields[MANY_NODES], "%zu", nodes);
}

/* Runs of another size would not open together with those that are there. */
static void describe_shape(px_buffer *fields, px_job_shape had, const px_recipe *recipe) {
    px_job_shape shape = choose_shape(had, recipe->shape);
    if (had.processes) {
        px_buffer_printf(&fields[SHAPE], "%zu process%s", had.processes, had.processes == 1 ? "" : "es");
        if (had.threads)
            px_buffer_printf(&fields[SHAPE], " x %zu thread%s", had.threads, had.threads == 1 ? "" : "s");
        px_buffer_printf(&fields[PROCESSES], "%zu", had.processes);
    }
    describe_nodes(fields, shape.nodes, recipe->most_small_nodes);
    px_buffer_printf(&fields[PER_NODE], "%zu", (shape.processes + shape.nodes - 1) / shape.nodes);
    px_buffer_printf(&fields[THREADS], "%zu", shape.threads);
}

static field field_at(const char *text) {
    field found = 0;
    while (found < FIELDS && strncmp(text, field_names[found], strlen(field_names[found])) != 0)
        found++;
    return found;
}

/* Returns the next line. One with an empty field is left out. */
static const char *fill_line(px_buffer *script, const char *at, px_buffer *fields) {
    size_t start = script->length;
    bool whole = true;
    for (bool ended = false; *at && !ended;) {
        field found = field_at(at);
        ended = *at == '\n';
        whole &= found == FIELDS || fields[found].length;
        px_buffer_put(script, found == FIELDS ? (char[]){*at, 0} : px_buffer_text(&fields[found]));
        at += found == FIELDS ? 1 : strlen(field_names[found]);
    }
    script->length = whole ? script->length : start;
    return at;
}

/* Clears the fields. */
static void add_script(proffx_table *plan, const char *form, px_buffer *fields) {
    px_buffer script = {0};
    while (*form)
        form = fill_line(&script, form, fields);
    for (field i = 0; i < FIELDS; i++) {
        script.failed |= fields[i].failed;
        px_buffer_clear(&fields[i]);
    }
    proffx_table *part = px_table_of(&PX_SCRIPT.schema, 0);
    px_add_row(part);
    px_set_buffer(part, PX_SCRIPT.text, &script);
    px_table_add_part(plan, part);
}

void px_write_plan(proffx_table *plan, const px_recipe *recipe, const px_catalog *catalog,
                   const px_measured *measured, const px_wanted *wanted) {
    px_buffer fields[FIELDS] = {{0}};
    uint32_t runs = wanted->runs;
    int count = __builtin_popcount(runs) + wanted->sampling;
    /* Every run would repeat the MPI records, which grow with the ranks. */
    for (bool mpi = !measured->has_mpi_records; runs; runs &= runs - 1, mpi = false)
        add_run(plan, fields, &recipe->counters,
                (step){catalog, (unsigned)__builtin_ctz(runs) + 1, measured->shape.nodes > 0}, mpi);
    if (wanted->sampling)
        add_run(plan, fields, &recipe->sampling, (step){.catalog = catalog}, true);
    if (wanted->whole_report && *recipe->whole_report) {
        fields[MEASURE].length = fields[STEPS].length = 0;
        px_buffer_put(&fields[MEASURE], recipe->whole_report);
        px_buffer_put(&fields[STEPS], recipe->whole_report);
    }
    px_buffer_printf(&fields[COUNT], "%d run%s", count, count == 1 ? "" : "s");
    px_buffer_put(&fields[NOTE], recipe->note);
    px_buffer_put(&fields[PREPARE], recipe->prepare);
    px_buffer_put(&fields[PROGRAM], recipe->program);
    px_buffer_put(&fields[LATER], fields[CONVERT].length ? "On a login node, once the job has ended" : "");
    px_buffer_put(&fields[SAMPLING_NOTE], wanted->sampling ? recipe->sampling_note : "");
    if (wanted->clock_mhz == recipe->boost_mhz)
        px_buffer_printf(&fields[CLOCK], "%u", (unsigned)wanted->clock_mhz);
    describe_shape(fields, measured->shape, recipe);
    add_script(plan, count ? recipe->script : recipe->nothing, fields);
}
