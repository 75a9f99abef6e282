#include "catalog/family.h"

#include "base/memory.h"
#include "base/text.h"
#include "catalog/document.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void read_chip(px_keeper *keeper, const cJSON *entry, const char *title, px_chip *chip) {
    *chip = (px_chip){.name = px_keep_member(keeper, entry, "name", ""),
                      .title = px_keep_member(keeper, entry, "title", title),
                      .is_default = px_json_flag(entry, "default"),
                      .aliases = px_keep_room(keeper, entry, "aliases", sizeof *chip->aliases),
                      .clocks_mhz = px_keep_room(keeper, entry, "clocks", sizeof *chip->clocks_mhz),
                      .constants = px_keep_room(keeper, entry, "constants", sizeof *chip->constants)};
    if (keeper->failed)
        return;
    PX_JSON_EACH (alias, entry, "aliases")
        chip->aliases[chip->alias_count++] = px_keep(keeper, alias->valuestring);
    PX_JSON_EACH (clock, entry, "clocks")
        chip->clocks_mhz[chip->clock_count++] = clock->valuedouble;
    PX_JSON_EACH (constant, entry, "constants")
        chip->constants[chip->constant_count++] = (px_constant){
            px_keep(keeper, constant->string), cJSON_IsNumber(constant) ? constant->valuedouble : NAN};
}

static proffx_status read_runs(px_keeper *keeper, const cJSON *document, px_family *family,
                               proffx_error *error) {
    static const char *const keys[PX_RUN_TEXT_COUNT] = {"file", "measure", "convert"};
    for (size_t i = 0; i < PX_RUN_TEXT_COUNT; i++)
        family->run_texts[i] = px_keep_member(keeper, document, keys[i], "run #");
    PX_JSON_EACH (run, document, "runs") {
        if (family->run_count == PX_MOST_STANDARD_RUNS)
            return px_fail(error, PROFFX_ERROR_LIMIT, "a CPU has more standard runs than the limit of %d",
                           PX_MOST_STANDARD_RUNS);
        family->run_sizes[family->run_count++] = cJSON_GetArraySize(run);
    }
    return px_keeper_status(keeper, error);
}

proffx_status px_family_read(px_family *family, const cJSON *document, proffx_error *error) {
    px_keeper keeper = {.texts = &family->texts};
    family->name = px_keep_member(&keeper, document, "family", "");
    family->title = px_keep_member(&keeper, document, "title", "");
    family->cpu_id = px_keep_member(&keeper, document, "cpu_id", "");
    family->chips = px_keep_room(&keeper, document, "chips", sizeof *family->chips);
    PX_TRY(px_keeper_status(&keeper, error));
    PX_JSON_EACH (entry, document, "chips")
        read_chip(&keeper, entry, family->title, &family->chips[family->chip_count++]);
    return read_runs(&keeper, document, family, error);
}

void px_family_clear(px_family *family) {
    for (size_t i = 0; i < family->chip_count; i++) {
        free(family->chips[i].aliases);
        free(family->chips[i].clocks_mhz);
        free(family->chips[i].constants);
    }
    free(family->chips);
    px_strings_clear(&family->texts);
    *family = (px_family){0};
}

static bool answers_to(const px_chip *chip, const char *name) {
    for (size_t i = 0; i < chip->alias_count; i++)
        if (px_text_equal_nocase(chip->aliases[i], name))
            return true;
    return px_text_equal_nocase(chip->name, name);
}

const px_chip *px_family_chip_named(const px_family *family, const char *name) {
    for (size_t i = 0; i < family->chip_count; i++)
        if (answers_to(&family->chips[i], name))
            return &family->chips[i];
    return NULL;
}

/* Clocks lie a tenth apart, and the kernel takes a percent or so from a count of user cycles. */
double px_family_clock_near(const px_family *family, double measured_mhz) {
    const double tolerance = 0.02;
    for (size_t chip = 0; chip < family->chip_count; chip++)
        for (size_t i = 0; i < family->chips[chip].clock_count; i++)
            if (fabs(measured_mhz / family->chips[chip].clocks_mhz[i] - 1) <= tolerance)
                return family->chips[chip].clocks_mhz[i];
    return 0;
}

double px_family_slowest_clock(const px_family *family) {
    double least = NAN;
    for (size_t chip = 0; chip < family->chip_count; chip++)
        for (size_t i = 0; i < family->chips[chip].clock_count; i++)
            least = fmin(least, family->chips[chip].clocks_mhz[i]);
    return least;
}

const px_chip *px_family_chip_of_clock(const px_family *family, double clock_mhz) {
    const px_chip *fallback = NULL;
    for (size_t i = 0; i < family->chip_count; i++) {
        const px_chip *chip = &family->chips[i];
        for (size_t k = 0; k < chip->clock_count; k++)
            if (chip->clocks_mhz[k] == clock_mhz)
                return chip;
        fallback = chip->is_default ? chip : fallback;
    }
    return fallback;
}

void px_family_run_text(const px_family *family, px_run_text which, unsigned run, char *out, size_t size) {
    size_t used = 0;
    for (const char *at = family->run_texts[which]; *at && used + 12 < size; at++)
        used +=
            (size_t)(*at == '#' ? snprintf(out + used, 12, "%u", run) : snprintf(out + used, 2, "%c", *at));
    out[used] = '\0';
}

bool px_suits_family(const char *wanted, const char *family) {
    for (size_t length; wanted && *family; family += length + (family[length] == ' ')) {
        length = strcspn(family, " ");
        if (length == strlen(wanted) && strncmp(family, wanted, length) == 0)
            return true;
    }
    return !wanted;
}

bool px_family_adopt(px_family *family, const char *base) {
    if (!px_strings_note(&family->texts, "%s %s", family->name, base))
        return false;
    family->name = family->texts.items[family->texts.count - 1].text;
    return true;
}
