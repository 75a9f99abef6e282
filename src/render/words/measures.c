#include "render/words/measures.h"

#include <string.h>

#define WORK "Work by rank (down) and thread (across): "

static const px_measure_words measures[] = {
    {"busy_time", "time outside barriers", WORK "time less barrier wait [s]"},
    {"task_clock", "task_clock, in which spinning counts as work", WORK "time on a CPU (task_clock) [s]"},
    {"samples", "samples", WORK "samples outside MPI and barriers [s]"},
    {"flop", "flop, as no waiting was measured", WORK "flop, as time at the busiest thread's pace [s]"},
    {"elapsed_time", "time in the region, waits included", WORK "time, waits included [s]"},
    {"",
     "nothing here tells their work from their waiting (barrier waits, flop, task_clock or enough samples "
     "outside barriers would)",
     "Time by rank, waits included; the threads' work is unknown [s]"},
};

const px_measure_words *px_measure_of(const px_section *section) {
    px_slice balance = px_section_rows(section, &PX_BALANCE.schema);
    const char *name = px_get_text(balance.table, PX_BALANCE.measure, balance.first);
    const px_measure_words *words = measures;
    while (*words->name && strcmp(words->name, name) != 0)
        words++;
    return words;
}
