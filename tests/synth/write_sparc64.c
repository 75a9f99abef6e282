/* The layout of output_prof_N.csv. */
#include "output.h"

#include <errno.h>
#include <stdlib.h>

#define BLOCK "\"Performance monitor - Procedures profile - "

struct region {
    char name[SYNTH_NAME_SIZE];
    struct synth_row sum;
    struct synth_row threads[16];
};

static void put_header(const struct synth_model *m, struct synth_output *out) {
    static const char *const programs[] = {
        [SYNTH_HYBRID] = "MPI & Thread (OpenMP)",
        [SYNTH_FLAT] = "MPI",
        [SYNTH_THREADS] = "Thread (OpenMP)",
        [SYNTH_SERIAL] = "SERIAL",
    };
    synth_put_line(out, "\"Fujitsu Performance Profiler Version 1.2.0\"");
    synth_put_line(out, "\"Measured time\",\"Sat Jan  1 00:%02u:00 2000\"", m->run);
    synth_put_line(out, "\"CPU frequency\",\"Process %u - %u  %u (MHz)\"", synth_rank_at(m, 0, 0),
                   synth_rank_at(m, 0, m->options.ranks - 1), m->chip->mhz);
    synth_put_line(out, "\"Type of program\",\"%s\"", programs[m->options.layout]);
    synth_put_line(out, "\"Measured range\",\"Selected range\"");
}

static void put_title(struct synth_output *out, const char *title, uint32_t id) {
    synth_put(out, title);
    synth_put_number(out, id);
    synth_put(out, "\"");
    synth_end_line(out);
}

/* The rows of `thread`, or the sums if that is negative; `callers` threads are in each. */
static void put_block(const struct synth_model *m, struct synth_output *out, const struct region *regions,
                      int thread, uint64_t callers) {
    for (unsigned first = 0; first < 8; first += 4) {
        synth_put(out, "\"Range\"");
        for (unsigned c = first; c < first + 4; c++)
            synth_put_field(out, m->chip->events[m->set[c]].code);
        synth_end_line(out);
        for (uint32_t r = 0; r < m->options.regions; r++) {
            const struct synth_row *row = thread < 0 ? &regions[r].sum : &regions[r].threads[thread];
            synth_put(out, "\"");
            synth_put(out, regions[r].name);
            synth_put(out, "\"");
            for (unsigned c = first; c < first + 4; c++)
                synth_put_field(out, row->count[c]);
            if (first)
                synth_put_field(out, callers * synth_region_calls(m, r));
            synth_end_line(out);
        }
    }
}

static void put_process(const struct synth_model *m, struct synth_output *out, struct region *regions,
                        struct synth_process process) {
    const struct synth_options *o = &m->options;
    for (uint32_t r = 0; r < o->regions; r++) {
        synth_thread_rows(m, process, r, regions[r].threads);
        regions[r].sum = (struct synth_row){{0}};
        for (uint32_t t = 0; t < o->threads; t++)
            synth_row_add(&regions[r].sum, &regions[r].threads[t]);
    }
    if (o->layout == SYNTH_HYBRID || o->layout == SYNTH_FLAT) {
        put_title(out, BLOCK "Process ", process.rank);
        put_block(m, out, regions, -1, o->threads);
    }
    if (o->layout != SYNTH_HYBRID && o->layout != SYNTH_THREADS)
        return;
    for (uint32_t i = 0; i < o->threads; i++) {
        uint32_t thread = synth_thread_at(m, process, i);
        put_title(out, BLOCK "Thread ", thread);
        put_block(m, out, regions, (int)thread, 1);
    }
}

void synth_write_sparc64(const struct synth_model *model, struct synth_output *out) {
    const struct synth_options *o = &model->options;
    struct region *regions = calloc(o->regions, sizeof *regions);
    if (!regions) {
        out->error = ENOMEM;
        return;
    }
    /* The totals come first in the file. Computing every row twice spares keeping them or seeking back. */
    for (uint32_t r = 0; r < o->regions; r++) {
        synth_region_name(model, r, regions[r].name);
        regions[r].sum = synth_total(model, 0, r);
    }
    put_header(model, out);
    synth_put_line(out, BLOCK "Application event-Internal\"");
    put_block(model, out, regions, -1, (uint64_t)o->ranks * o->threads);
    for (uint32_t i = 0; i < o->ranks && !out->error; i++)
        put_process(model, out, regions, (struct synth_process){0, synth_rank_at(model, 0, i)});
    free(regions);
}
