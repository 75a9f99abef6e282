#include "xml.h"

#include <inttypes.h>

static void indent(struct synth_output *out, unsigned depth) {
    memset(out->buffer + out->used, ' ', depth);
    out->used += depth;
}

void synth_xml_number(struct synth_output *out, unsigned depth, const char *before, uint64_t value,
                      const char *after) {
    indent(out, depth);
    synth_put(out, before);
    synth_put_number(out, value);
    synth_put(out, after);
    synth_end_line(out);
}

void synth_xml_line(struct synth_output *out, unsigned depth, const char *text) {
    indent(out, depth);
    synth_put(out, text);
    synth_end_line(out);
}

void synth_xml_seconds(struct synth_output *out, unsigned depth, const char *name, uint64_t microseconds) {
    synth_put_line(out, "%*s<%s unit=\"s\">%" PRIu64 ".%06" PRIu64 "</%s>", (int)depth, "", name,
                   microseconds / 1000000, microseconds % 1000000, name);
}

void synth_xml_open(const struct synth_model *m, struct synth_output *out, const char *type) {
    static const char *const programs[] = {[SYNTH_HYBRID] = "MPI+Thread(OpenMP)",
                                           [SYNTH_FLAT] = "MPI",
                                           [SYNTH_THREADS] = "Thread(OpenMP)",
                                           [SYNTH_SERIAL] = "SERIAL"};
    const struct synth_options *o = &m->options;
    synth_put_line(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    synth_put_line(out, "<!-- Synthetic: written by proffx-synth. -->");
    synth_put_line(out, "<profile type=\"%s\" version=\"4.2.5\" output_version=\"1.0\">", type);
    synth_put_line(out, " <environment>");
    synth_put_line(out, "  <measured_time unit=\"date\">2000-01-01T00:%02u:00</measured_time>", m->run);
    synth_put_line(out, "  <type_of_program program=\"%s\"/>", programs[o->layout]);
    if (synth_has_mpi(o))
        synth_put_line(out, "  <coordinate x=\"%u\" y=\"0\" z=\"0\"/>",
                       (o->ranks - 1) / o->ranks_per_node + 1);
}

void synth_xml_processes(const struct synth_model *m, struct synth_output *out, unsigned depth,
                         synth_process_writer *put, uint32_t what) {
    for (uint32_t spawn = 0; spawn <= m->options.spawns; spawn++) {
        synth_xml_number(out, depth, "<spawn id=\"", spawn, "\">");
        for (uint32_t i = 0; i < m->options.ranks && !out->error; i++) {
            struct synth_process p = {spawn, synth_rank_at(m, spawn, i)};
            synth_xml_number(out, depth + 1, "<process id=\"", p.rank, "\">");
            put(m, out, p, what);
            synth_xml_line(out, depth + 1, "</process>");
        }
        synth_xml_line(out, depth, "</spawn>");
    }
}

void synth_xml_frequency(const struct synth_model *m, struct synth_output *out) {
    if (m->options.no_frequency)
        synth_xml_line(out, 4, "<frequency unit=\"MHz\">-</frequency>");
    else
        synth_xml_number(out, 4, "<frequency unit=\"MHz\">", m->chip->mhz, "</frequency>");
}
