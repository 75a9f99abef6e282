/* The CPU whose own events can be recorded, and whether this machine is one. */
#ifndef CLI_RECORD_CHIP_H
#define CLI_RECORD_CHIP_H

#include <proffx.h>

#include <stdbool.h>

/* A zeroed one is not loaded yet. */
typedef struct {
    const char *name;
    char id[48];
    bool here;
    proffx_profile *catalog;
    proffx_table *counters;
} record_chip;

/* This machine's if it is known, else the first that could be recorded. False comes with its reason on
 * standard error, here and below. */
bool record_chip_load(record_chip *chip);
/* `what` needs the chip. */
bool record_chip_require(const record_chip *chip, const char *what);
/* The event's name as the catalog spells it, or NULL. */
const char *record_chip_event(const record_chip *chip, const char *name, uint64_t *code);
/* `names` is as for proffx_plan. NULL after a failure. */
proffx_table *record_chip_plan(const record_chip *chip, const char *names);
void record_chip_clear(record_chip *chip);

#endif
