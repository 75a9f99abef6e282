/* The layout of paN.xml, as the Profiler User's Guide describes it. */
#include "mpi.h"
#include "xml.h"

static void put_places(const struct synth_model *m, struct synth_output *out, struct synth_process p,
                       uint32_t unused) {
    uint32_t node = synth_place_of(m, p, 0).node;
    (void)unused;
    synth_put_line(out, "    <host name=\"s%02u-%04uc\"/>", node / 10000, node % 10000);
    synth_xml_frequency(m, out);
    synth_xml_line(out, 4, "<cntfrq unit=\"Hz\">100000000</cntfrq>");
    for (uint32_t i = 0; i < m->options.threads; i++) {
        uint32_t thread = synth_thread_at(m, p, i);
        struct synth_place place = synth_place_of(m, p, thread);
        synth_xml_number(out, 4, "<thread id=\"", thread, "\">");
        synth_xml_number(out, 5, "<cmg id=\"", place.cmg, "\"/>");
        synth_xml_number(out, 5, "<core id=\"", place.core, "\"/>");
        synth_xml_line(out, 4, "</thread>");
    }
}

static void put_function(struct synth_output *out, const struct synth_mpi_call *call) {
    static const char *const bins[] = {"<call_count min_length=\"0\" max_length=\"4096\">",
                                       "<call_count min_length=\"4096\" max_length=\"65536\">",
                                       "<call_count min_length=\"65536\" max_length=\"1048576\">",
                                       "<call_count min_length=\"1048576\" max_length=\"-\">"};
    synth_put_line(out, "      <function name=\"%s\">", call->function);
    synth_xml_line(out, 7, "<time>");
    synth_xml_seconds(out, 8, "elapsed", call->microseconds);
    synth_xml_seconds(out, 8, "wait", call->wait_microseconds);
    synth_xml_line(out, 7, "</time>");
    synth_xml_number(out, 7, "<call_count>", call->calls, "</call_count>");
    synth_xml_number(out, 7, "<total_message_length>", call->bytes, "</total_message_length>");
    synth_xml_line(out, 7, "<message_length_histogram>");
    for (unsigned bin = 0; bin < 4; bin++)
        synth_xml_number(out, 8, bins[bin], call->bins[bin], "</call_count>");
    synth_xml_line(out, 7, "</message_length_histogram>");
    synth_xml_line(out, 6, "</function>");
}

static void put_mpi(const struct synth_model *m, struct synth_output *out, struct synth_process p,
                    uint32_t region) {
    struct synth_mpi_call calls[SYNTH_MOST_MPI_CALLS];
    unsigned count = synth_mpi_calls(m, p, region, calls);
    if (count == 0)
        return;
    synth_xml_line(out, 5, "<mpi>");
    for (unsigned i = 0; i < count; i++)
        put_function(out, &calls[i]);
    synth_xml_line(out, 5, "</mpi>");
}

static void put_events(const struct synth_model *m, struct synth_output *out, const struct synth_row *row) {
    synth_xml_line(out, 6, "<cpupa>");
    synth_xml_number(out, 7, "<event name=\"CNTVCT\">", row->count[0], "</event>");
    synth_xml_number(out, 7, "<event name=\"PMCCNTR\">", row->count[1], "</event>");
    for (unsigned c = 2; c < m->chip->columns; c++) {
        char tag[32];
        if (m->set[c] == SYNTH_UNUSED)
            continue;
        snprintf(tag, sizeof tag, "<event name=\"0x%04x\">", m->chip->events[m->set[c]].code);
        synth_xml_number(out, 7, tag, row->count[c], "</event>");
    }
    synth_xml_line(out, 6, "</cpupa>");
}

static void put_process(const struct synth_model *m, struct synth_output *out, struct synth_process p,
                        uint32_t region) {
    struct synth_row rows[SYNTH_MAX_THREADS];
    uint64_t ticks = 0;
    synth_thread_rows(m, p, region, rows);
    for (uint32_t t = 0; t < m->options.threads; t++)
        ticks = rows[t].count[0] > ticks ? rows[t].count[0] : ticks;
    synth_xml_line(out, 5, "<time>");
    synth_xml_seconds(out, 6, "elapsed", (ticks + 50) / 100);
    synth_xml_line(out, 5, "</time>");
    for (uint32_t i = 0; i < m->options.threads; i++) {
        uint32_t thread = synth_thread_at(m, p, i);
        synth_xml_number(out, 5, "<thread id=\"", thread, "\">");
        synth_xml_number(out, 6, "<call_count>", synth_region_calls(m, region), "</call_count>");
        put_events(m, out, &rows[thread]);
        synth_xml_line(out, 5, "</thread>");
    }
    put_mpi(m, out, p, region);
}

void synth_write_fapp_xml(const struct synth_model *model, struct synth_output *out) {
    synth_xml_open(model, out, "fapp");
    synth_xml_line(out, 2, "<vector_length vlen=\"512\"/>");
    synth_xml_processes(model, out, 2, put_places, 0);
    synth_xml_line(out, 1, "</environment>");
    synth_xml_line(out, 1, "<information item=\"advanced\">");
    for (uint32_t number = 0; number <= model->options.regions; number++) {
        uint32_t region = number ? number - 1 : model->options.regions;
        char name[SYNTH_NAME_SIZE];
        synth_region_name(model, region, name);
        synth_put_line(out, "  <region name=\"%s\" id=\"%u\">", name, number);
        synth_xml_processes(model, out, 3, put_process, region);
        synth_xml_line(out, 2, "</region>");
    }
    synth_xml_line(out, 1, "</information>");
    synth_xml_line(out, 0, "</profile>");
}
