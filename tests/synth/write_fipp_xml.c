/* The layout of fipppx -txml, as the Profiler User's Guide describes it. */
#include "samples.h"
#include "xml.h"

#include <inttypes.h>

enum item { TIME, CPUPA, COST, CALL };
enum table { PROCEDURES, LOOPS, LINES, FRAMES };

static const char *const items[] = {"time", "cpupa", "cost", "call"};

/* A thread, and the writer's tools. */
struct thread {
    const struct synth_model *model;
    struct synth_output *out;
    struct synth_process process;
    uint32_t id;
};

static void put_interval(const struct synth_model *m, struct synth_output *out, struct synth_process p,
                         uint32_t unused) {
    (void)p, (void)unused;
    synth_xml_number(out, 4, "<sampling_interval unit=\"ms\">", SYNTH_SAMPLE_MS, "</sampling_interval>");
    synth_xml_frequency(m, out);
}

static void put_time(struct thread t, const struct synth_tally *work) {
    synth_xml_seconds(t.out, 6, "elapsed", work->microseconds);
    if (synth_has_threads(&t.model->options))
        return;
    synth_xml_seconds(t.out, 6, "user", work->microseconds - 100);
    synth_xml_seconds(t.out, 6, "system", 100);
}

static void put_real(struct thread t, const char *name, const char *unit, double value) {
    synth_put_line(t.out, "      <%s unit=\"%s\">%.4f</%s>", name, unit, value, name);
}

static void put_statistics(struct thread t, const struct synth_tally *work) {
    struct synth_statistics s = synth_statistics_of(t.model, work, 1);
    put_real(t, "execution_time", "s", s.seconds);
    put_real(t, "gflops", "GFLOPS", s.gflops);
    put_real(t, "floating_point_peak_ratio", "%", s.peak);
    put_real(t, "mem_throughput", "GB/s", s.memory);
    put_real(t, "mem_throughput_peak_ratio", "%", 100 * s.memory / 1024);
    synth_xml_number(t.out, 6, "<effective_instruction unit=\"instructions\">", work->instructions,
                     "</effective_instruction>");
    synth_xml_number(t.out, 6, "<floating_point_operation unit=\"operations\">", work->flop,
                     "</floating_point_operation>");
    put_real(t, "simd_inst_rate", "%", s.simd);
    put_real(t, "sve_operation_rate", "%", s.sve);
    put_real(t, "ipc", "IPC", s.ipc);
    put_real(t, "gips", "GIPS", s.gips);
}

static void put_hits(struct thread t, const char *row, const char *kind, uint64_t hits) {
    synth_put_line(t.out, "        <%s%s_cost unit=\"hits\">%" PRIu64 "</%s%s_cost>", row, kind, hits, row,
                   kind);
}

static void open_row(struct thread t, enum table table, uint32_t region) {
    char name[SYNTH_NAME_SIZE];
    uint32_t first = synth_first_line(region);
    synth_region_name(t.model, region, name);
    if (table == PROCEDURES)
        synth_put_line(t.out, "       <procedure func=\"%s\" start=\"%u\" end=\"%u\">", name, first,
                       first + 9);
    else if (table == LOOPS)
        synth_put_line(
            t.out, "       <loop func=\"%s\" start=\"%u\" end=\"%u\" nest=\"1\" kind=\"DO\" exec=\"SERIAL\">",
            name, first + 1, first + 8);
    else if (table == LINES)
        synth_put_line(t.out, "       <line func=\"%s\" line_number=\"%u\">", name, first + 1);
    else
        synth_put_line(t.out, "       <frame func=\"%s\">", name);
}

static void put_rows(struct thread t, enum table table, const char *row) {
    for (uint32_t region = 0; region < t.model->options.regions; region++) {
        struct synth_cost costs[SYNTH_MAX_THREADS];
        synth_thread_costs(t.model, t.process, region, costs);
        struct synth_cost own = costs[t.id];
        if (table == LOOPS)
            own = (struct synth_cost){own.cost - own.barrier, 0};
        open_row(t, table, region);
        put_hits(t, table == FRAMES ? "procedure" : row, table == FRAMES ? "" : "_base", own.cost);
        if (table != FRAMES && synth_has_threads(&t.model->options))
            put_hits(t, row, "_barrier", own.barrier);
        synth_put_line(t.out, "       </%s>", row);
    }
}

static void put_costs(struct thread t) {
    static const char *const rows[] = {"procedure", "loop", "line"};
    for (enum table table = PROCEDURES; table <= LINES; table++) {
        synth_put_line(t.out, "      <%ss>", rows[table]);
        put_rows(t, table, rows[table]);
        synth_put_line(t.out, "      </%ss>", rows[table]);
    }
}

static void put_calls(struct thread t) {
    synth_xml_line(t.out, 6, "<frames><frame func=\"main\">");
    put_hits(t, "procedure", "", 0);
    put_rows(t, FRAMES, "frame");
    synth_xml_line(t.out, 6, "</frame></frames>");
}

static void put_threads(const struct synth_model *m, struct synth_output *out, struct synth_process p,
                        uint32_t item) {
    struct synth_tally work[SYNTH_MAX_THREADS];
    synth_thread_work(m, p, work);
    for (uint32_t i = 0; i < m->options.threads; i++) {
        struct thread t = {m, out, p, synth_thread_at(m, p, i)};
        synth_put_line(out, "    <thread id=\"%u\">\n     <%s>", t.id, items[item]);
        if (item == TIME)
            put_time(t, &work[t.id]);
        else if (item == CPUPA)
            put_statistics(t, &work[t.id]);
        else if (item == COST)
            put_costs(t);
        else
            put_calls(t);
        synth_put_line(out, "     </%s>\n    </thread>", items[item]);
    }
}

void synth_write_fipp_xml(const struct synth_model *model, struct synth_output *out) {
    synth_xml_open(model, out, "fipp");
    synth_xml_line(out, 2, "<measured_region region=\"All\"/>");
    synth_xml_processes(model, out, 2, put_interval, 0);
    synth_xml_line(out, 1, "</environment>");
    for (enum item item = TIME; item <= CALL; item++) {
        synth_put_line(out, " <information item=\"%s\">", items[item]);
        synth_xml_processes(model, out, 2, put_threads, item);
        synth_xml_line(out, 1, "</information>");
    }
    synth_xml_line(out, 0, "</profile>");
}
