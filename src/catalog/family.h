/* A family of CPUs that share their events: its chips, and the standard runs that measure it. */
#ifndef PX_FAMILY_H
#define PX_FAMILY_H

#include "base/strings.h"

/* A set of standard runs is a uint32_t whose bit N - 1 stands for run N. */
enum { PX_MOST_STANDARD_RUNS = 31 };

typedef struct px_constant {
    const char *name;
    double value;
} px_constant;

typedef struct px_chip {
    const char *name, *title;
    bool is_default; /* stands for any clock that no chip lists */
    const char **aliases;
    double *clocks_mhz;
    px_constant *constants; /* those that differ from the family's */
    size_t alias_count, clock_count, constant_count;
} px_chip;

/* What a standard run is called, and the commands that measure and convert it. */
typedef enum px_run_text { PX_RUN_FILE, PX_RUN_MEASURE, PX_RUN_CONVERT, PX_RUN_TEXT_COUNT } px_run_text;

/* It owns its strings, and none is NULL once it is loaded. */
typedef struct px_family {
    const char *name; /* its own, then after blanks those that it extends */
    const char *title;
    const char
        *cpu_id; /* implementer and part in /proc/cpuinfo, as "0x46:0x001"; "" if it cannot be recorded */
    px_chip *chips;
    size_t chip_count;
    unsigned run_count;
    int run_sizes[PX_MOST_STANDARD_RUNS];     /* how many events each measures */
    const char *run_texts[PX_RUN_TEXT_COUNT]; /* '#' stands for the run's number */
    px_strings texts;
} px_family;

/* True if what is meant for `wanted`, which is NULL for every CPU, applies to the family of that name. */
bool px_suits_family(const char *wanted, const char *family);
/* Makes it suit what is meant for `base`. False when out of memory. */
bool px_family_adopt(px_family *family, const char *base);
/* For this folder. Clear the family even after a failure. */
struct cJSON;
proffx_status px_family_read(px_family *family, const struct cJSON *document, proffx_error *error);
void px_family_clear(px_family *family);

/* Both are NULL if there is no such chip. */
const px_chip *px_family_chip_named(const px_family *family, const char *name);
const px_chip *px_family_chip_of_clock(const px_family *family, double clock_mhz);
/* The clock of one of its chips that a measured one comes near, or 0: a thread that sleeps shows less. */
double px_family_clock_near(const px_family *family, double measured_mhz);
/* In MHz; NaN if it lists none. */
double px_family_slowest_clock(const px_family *family);
void px_family_run_text(const px_family *family, px_run_text which, unsigned run, char *out, size_t size);

#endif
