/* The layout of paN.csv, CSV version 2. */
#include "mpi.h"
#include "output.h"

#include <inttypes.h>

typedef void process_writer(const struct synth_model *m, struct synth_output *out, struct synth_process p);

static void put_info(const struct synth_model *m, struct synth_output *out) {
    const struct synth_options *o = &m->options;
    bool mpi = o->layout == SYNTH_HYBRID || o->layout == SYNTH_FLAT;
    synth_put_line(out, "\"LABEL-FAPP-info\",\"Name\",\"Value\"");
    synth_put_line(out, "\"FAPP-info\",\"Profiler version\",\"4.2.5\"");
    synth_put_line(out, "\"FAPP-info\",\"CSV version\",\"2\"");
    synth_put_line(out, "\"FAPP-info\",\"Measured time\",\"Sat Jan  1 00:%02u:00 2000\"", m->run);
    if (o->layout == SYNTH_HYBRID || o->layout == SYNTH_THREADS)
        synth_put_line(out, "\"FAPP-info\",\"Type of program\",\"%sThread (OpenMP)  %u\"",
                       mpi ? "MPI & " : "", o->threads);
    else
        synth_put_line(out, "\"FAPP-info\",\"Type of program\",\"%s\"", mpi ? "MPI" : "SERIAL");
    if (mpi)
        synth_put_line(out, "\"FAPP-info\",\"Virtual coordinate\",\"%u.0.0\"",
                       (o->ranks - 1) / o->ranks_per_node + 1);
    else
        synth_put_line(out, "\"FAPP-info\",\"Virtual coordinate\",\"-\"");
    synth_put_line(out, "\"FAPP-info\",\"Timer clock frequency\",\"100000000\"");
    synth_put_line(out, "\"FAPP-info\",\"Vector length\",\"512\"");
}

static void put_frequencies(const struct synth_model *m, struct synth_output *out) {
    char mhz[16] = "-";
    if (!m->options.no_frequency)
        snprintf(mhz, sizeof mhz, "%u", m->chip->mhz);
    synth_put_line(out, "\"LABEL-FAPP-cpu-freq\",\"Spawn\",\"Process-start\",\"Process-end\",\"Frequency\"");
    for (uint32_t spawn = 0; spawn <= m->options.spawns; spawn++)
        synth_put_line(out, "\"FAPP-cpu-freq\",\"%u\",\"0\",\"%u\",\"%s\"", spawn, m->options.ranks - 1, mhz);
}

static void put_start(struct synth_output *out, const char *type, struct synth_process p) {
    synth_put(out, type);
    synth_put_field(out, p.spawn);
    synth_put_field(out, p.rank);
}

static void put_cores(const struct synth_model *m, struct synth_output *out, struct synth_process p) {
    char node[32];
    uint32_t number = synth_place_of(m, p, 0).node;
    snprintf(node, sizeof node, ",\"s%02u-%04uc\"", number / 10000, number % 10000);
    for (uint32_t i = 0; i < m->options.threads; i++) {
        uint32_t thread = synth_thread_at(m, p, i);
        struct synth_place place = synth_place_of(m, p, thread);
        put_start(out, "\"FAPP-core\"", p);
        synth_put_field(out, thread);
        synth_put(out, node);
        synth_put_field(out, place.cmg);
        synth_put_field(out, place.core);
        synth_end_line(out);
    }
}

/* Files list `all` first, as number 0, and region N - 1 as number N. */
static uint32_t region_numbered(const struct synth_model *m, uint32_t number) {
    return number ? number - 1 : m->options.regions;
}

static void put_region(struct synth_output *out, const char *name, uint32_t number) {
    synth_put(out, ",\"");
    synth_put(out, name);
    synth_put(out, "\"");
    synth_put_field(out, number);
}

static void put_times(const struct synth_model *m, struct synth_output *out, struct synth_process p) {
    for (uint32_t number = 0; number <= m->options.regions; number++) {
        uint32_t region = region_numbered(m, number);
        struct synth_row rows[SYNTH_MAX_THREADS];
        char name[SYNTH_NAME_SIZE];
        uint64_t ticks = 0;
        synth_region_name(m, region, name);
        synth_thread_rows(m, p, region, rows);
        for (uint32_t t = 0; t < m->options.threads; t++)
            ticks = rows[t].count[0] > ticks ? rows[t].count[0] : ticks;
        uint64_t microseconds = (ticks + 50) / 100;
        put_start(out, "\"FAPP-time-stat\"", p);
        put_region(out, name, number);
        synth_put_line(out, ",\"%" PRIu64 ".%06" PRIu64 "\",\"-\",\"-\",\"%u\"", microseconds / 1000000,
                       microseconds % 1000000, synth_region_calls(m, region));
    }
}

static void put_seconds(struct synth_output *out, uint64_t microseconds) {
    synth_put(out, ",\"");
    synth_put_number(out, microseconds / 1000000);
    size_t point = out->used;
    synth_put_number(out, 1000000 + microseconds % 1000000);
    out->buffer[point] = '.';
    synth_put(out, "\"");
}

static void put_mpi_call(struct synth_output *out, const struct synth_mpi_call *call) {
    synth_put(out, ",\"-\",\"");
    synth_put(out, call->function);
    synth_put(out, "\"");
    put_seconds(out, call->microseconds);
    put_seconds(out, call->wait_microseconds);
    synth_put_field(out, call->bytes);
    synth_put_field(out, call->calls);
    for (unsigned bin = 0; bin < 4; bin++)
        synth_put_field(out, call->bins[bin]);
    synth_end_line(out);
}

static void put_mpi(const struct synth_model *m, struct synth_output *out, struct synth_process p) {
    for (uint32_t number = 0; number <= m->options.regions; number++) {
        struct synth_mpi_call calls[SYNTH_MOST_MPI_CALLS];
        char name[SYNTH_NAME_SIZE];
        unsigned count = synth_mpi_calls(m, p, region_numbered(m, number), calls);
        synth_region_name(m, region_numbered(m, number), name);
        for (unsigned i = 0; i < count; i++) {
            put_start(out, "\"FAPP-mpi-cost\"", p);
            put_region(out, name, number);
            put_mpi_call(out, &calls[i]);
        }
    }
}

static void put_mpi_label(struct synth_output *out) {
    synth_put_line(
        out, "\"LABEL-FAPP-mpi-cost\",\"Spawn\",\"Process\",\"Name\",\"Number\",\"Startall_request_ID\","
             "\"MPIfunc\",\"Elapsed\",\"Wait\",\"Total_message_length\",\"Call\","
             "\"Call_length_0_to_4KB\",\"Call_length_4KB_to_64KB\",\"Call_length_64KB_to_1024KB\","
             "\"Call_length_1024KB_or_more\"");
}

static void put_counter_label(const struct synth_model *m, struct synth_output *out) {
    synth_put(out, "\"LABEL-FAPP-cpupa\",\"Level\",\"Spawn\",\"Process\",\"Thread\",\"Region_name\","
                   "\"Region_number\",\"Call\",\"CNTVCT\",\"PMCCNTR\"");
    for (unsigned c = 2; c < m->chip->columns; c++) {
        char heading[16] = ",\"-\"";
        if (m->set[c] != SYNTH_UNUSED)
            snprintf(heading, sizeof heading, ",\"0x%04x\"", m->chip->events[m->set[c]].code);
        synth_put(out, heading);
    }
    synth_end_line(out);
}

static void put_counts(struct synth_output *out, uint64_t calls, const struct synth_row *row) {
    synth_put_field(out, calls);
    for (unsigned c = 0; c < SYNTH_MAX_COLUMNS; c++)
        synth_put_field(out, row->count[c]);
    synth_end_line(out);
}

static void put_counters(const struct synth_model *m, struct synth_output *out, struct synth_process p) {
    uint32_t threads = m->options.threads;
    uint32_t order[SYNTH_MAX_THREADS];
    for (uint32_t i = 0; i < threads; i++)
        order[i] = synth_thread_at(m, p, i);
    for (uint32_t number = 0; number <= m->options.regions; number++) {
        uint32_t region = region_numbered(m, number);
        uint64_t calls = synth_region_calls(m, region);
        struct synth_row rows[SYNTH_MAX_THREADS];
        struct synth_row sum = {{0}};
        char name[SYNTH_NAME_SIZE];
        synth_region_name(m, region, name);
        synth_thread_rows(m, p, region, rows);
        for (uint32_t t = 0; t < threads; t++)
            synth_row_add(&sum, &rows[t]);
        put_start(out, "\"FAPP-cpupa\",\"Process\"", p);
        synth_put(out, ",\"-\"");
        put_region(out, name, number);
        put_counts(out, calls * threads, &sum);
        for (uint32_t i = 0; i < threads; i++) {
            put_start(out, "\"FAPP-cpupa\",\"Thread\"", p);
            synth_put_field(out, order[i]);
            put_region(out, name, number);
            put_counts(out, calls, &rows[order[i]]);
        }
    }
}

static void put_each_process(const struct synth_model *m, struct synth_output *out, process_writer *put) {
    for (uint32_t spawn = 0; spawn <= m->options.spawns; spawn++)
        for (uint32_t i = 0; i < m->options.ranks && !out->error; i++)
            put(m, out, (struct synth_process){spawn, synth_rank_at(m, spawn, i)});
}

void synth_write_a64fx(const struct synth_model *model, struct synth_output *out) {
    /* The times need only the timer, which is the first column. */
    struct synth_chip timer_chip = *model->chip;
    struct synth_model timer = *model;
    timer_chip.columns = 1;
    timer.chip = &timer_chip;
    timer.has_cmg_events = false;

    put_info(model, out);
    put_frequencies(model, out);
    synth_put_line(out, "\"LABEL-FAPP-core\",\"Spawn\",\"Process\",\"Thread\",\"Node\",\"CMG\",\"Core\"");
    put_each_process(model, out, put_cores);
    synth_put_line(out,
                   "\"LABEL-FAPP-time-stat\",\"Spawn\",\"Process\",\"Name\",\"Number\",\"Elapsed\",\"User\","
                   "\"System\",\"Call\"");
    put_each_process(&timer, out, put_times);
    if (model->options.mpi) {
        put_mpi_label(out);
        put_each_process(model, out, put_mpi);
    }
    put_counter_label(model, out);
    put_each_process(model, out, put_counters);
}
