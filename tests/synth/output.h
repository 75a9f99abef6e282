/* Buffered text output, and the file layouts that use it. printf would take most of the time. */
#ifndef PROFFX_SYNTH_OUTPUT_H
#define PROFFX_SYNTH_OUTPUT_H

#include "model.h"

#include <string.h>

#define SYNTH_LINE_SIZE 512 /* no line is longer */
#define SYNTH_FLUSH_SIZE 65536

struct synth_output {
    FILE *file;
    int error; /* errno of the first failure, after which nothing is written */
    size_t used;
    char buffer[SYNTH_FLUSH_SIZE + SYNTH_LINE_SIZE];
};

void synth_flush(struct synth_output *out);
void synth_put_number(struct synth_output *out, uint64_t value);

/* Writes one whole line; the format has no newline. */
void synth_put_line(struct synth_output *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline void synth_put(struct synth_output *out, const char *text) {
    size_t length = strlen(text);
    memcpy(out->buffer + out->used, text, length);
    out->used += length;
}

/* A further field of a record: a comma and the quoted number. */
static inline void synth_put_field(struct synth_output *out, uint64_t value) {
    synth_put(out, ",\"");
    synth_put_number(out, value);
    synth_put(out, "\"");
}

static inline void synth_end_line(struct synth_output *out) {
    synth_put(out, "\n");
    if (out->used >= SYNTH_FLUSH_SIZE)
        synth_flush(out);
}

/* Each writes a run's whole file and reports failure in `out->error`. */
void synth_write_sparc64(const struct synth_model *model, struct synth_output *out);
void synth_write_a64fx(const struct synth_model *model, struct synth_output *out);
void synth_write_fapp_xml(const struct synth_model *model, struct synth_output *out);
void synth_write_fipp_xml(const struct synth_model *model, struct synth_output *out);
void synth_write_fipp_text(const struct synth_model *model, struct synth_output *out);

#endif
