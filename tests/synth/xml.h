/* What the writers of fapp's and fipp's XML share. */
#ifndef PROFFX_SYNTH_XML_H
#define PROFFX_SYNTH_XML_H

#include "output.h"

typedef void synth_process_writer(const struct synth_model *m, struct synth_output *out,
                                  struct synth_process p, uint32_t what);

/* A line at that depth: `before`, the number and `after`. */
void synth_xml_number(struct synth_output *out, unsigned depth, const char *before, uint64_t value,
                      const char *after);
void synth_xml_line(struct synth_output *out, unsigned depth, const char *text);
/* An element that holds seconds. */
void synth_xml_seconds(struct synth_output *out, unsigned depth, const char *name, uint64_t microseconds);

/* The start of the file and of its environment. */
void synth_xml_open(const struct synth_model *m, struct synth_output *out, const char *type);
/* Every spawn and process, with what `put` writes inside. It gets `what` as it is. */
void synth_xml_processes(const struct synth_model *m, struct synth_output *out, unsigned depth,
                         synth_process_writer *put, uint32_t what);
void synth_xml_frequency(const struct synth_model *m, struct synth_output *out);

static inline bool synth_has_mpi(const struct synth_options *o) {
    return o->layout == SYNTH_HYBRID || o->layout == SYNTH_FLAT;
}

static inline bool synth_has_threads(const struct synth_options *o) {
    return o->layout == SYNTH_HYBRID || o->layout == SYNTH_THREADS;
}

#endif
