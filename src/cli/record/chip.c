#include "cli/record/chip.h"

#include "host/cpuinfo.h"

#include <strings.h>

static bool complain(const proffx_error *error) {
    fprintf(stderr, "proffx: error: %s\n", error->message);
    return false;
}

static bool open_family(record_chip *chip, const char *name, const px_host *host) {
    proffx_error error;
    *chip = (record_chip){.name = name};
    if (proffx_profile_open_cpu(name, NULL, &chip->catalog, &error) != PROFFX_OK ||
        proffx_list(chip->catalog, "counters", NULL, &chip->counters, &error) != PROFFX_OK)
        return complain(&error);
    for (size_t i = 0; i < proffx_table_attribute_count(chip->counters); i++)
        if (strcmp(proffx_table_attribute_name(chip->counters, i), "cpu_id") == 0)
            sscanf(proffx_table_attribute_json(chip->counters, i), "\"%47[^\"]", chip->id);
    chip->here = strcmp(chip->id, host->cpu_id) == 0;
    return true;
}

bool record_chip_load(record_chip *chip) {
    if (chip->name)
        return true;
    px_host host = px_read_host();
    bool sound = true;
    for (size_t i = 0; sound && !chip->here && proffx_cpu_name(i); i++) {
        record_chip other;
        sound = open_family(&other, proffx_cpu_name(i), &host);
        bool better = sound && (other.here || !*chip->id);
        record_chip_clear(better ? chip : &other);
        if (better)
            *chip = other;
    }
    return sound;
}

bool record_chip_require(const record_chip *chip, const char *what) {
    if (!chip->here)
        fprintf(stderr,
                "proffx: error: %s needs an A64FX, and this machine is none: here the same codes would count "
                "something else. Run it on a compute node, or choose events that every CPU has, as 'proffx "
                "record --help' lists them\n",
                what);
    return chip->here;
}

const char *record_chip_event(const record_chip *chip, const char *name, uint64_t *code) {
    size_t names = proffx_table_find_column(chip->counters, "name"),
           codes = proffx_table_find_column(chip->counters, "code");
    for (size_t row = 0; row < proffx_table_row_count(chip->counters); row++) {
        const char *known = proffx_table_string(chip->counters, names, row),
                   *text = proffx_table_string(chip->counters, codes, row);
        if (text && strcasecmp(name, known) == 0) {
            *code = strtoull(text, NULL, 16);
            return known;
        }
    }
    return NULL;
}

proffx_table *record_chip_plan(const record_chip *chip, const char *names) {
    proffx_table *plan;
    proffx_error error;
    if (proffx_plan(chip->catalog, names, NULL, &plan, &error) != PROFFX_OK)
        complain(&error);
    return plan;
}

void record_chip_clear(record_chip *chip) {
    proffx_table_free(chip->counters);
    proffx_profile_free(chip->catalog);
    *chip = (record_chip){0};
}
