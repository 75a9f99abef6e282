#include "profile/runs.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "profile/perf_runs.h"

/* Reading this much takes milliseconds, so a small job is verified whole whatever is asked of it. */
enum { SMALL_JOB_BYTES = 4 << 20 };

static const char *file_of(const px_run *run) {
    return run->input.sources->name;
}

static const px_symbol *listed_event(const px_catalog *catalog, const px_heading *heading) {
    const px_symbol *symbol = heading->code == PX_NONE
                                  ? px_catalog_find(catalog, heading->name)
                                  : px_catalog_find_event(catalog, heading->code, heading->slot);
    return symbol && symbol->kind == PX_EVENT ? symbol : px_catalog_find_generic(catalog, heading->name);
}

/* The number of the standard set that the run measures, or 0. The kernel's own events, which have no code,
 * take no counter from it. */
static unsigned standard_number(const px_catalog *catalog, const px_stored_run *run) {
    const px_header *header = &run->header;
    uint32_t candidates = UINT32_MAX;
    int size = 0;
    for (int i = 1; i < header->column_count; i++) {
        const px_symbol *event = listed_event(catalog, &header->headings[i]);
        if (!event && header->headings[i].code == PX_NONE && run->format->tool)
            continue;
        size++;
        candidates &= event ? event->standard_runs : 0;
        for (int j = 1; event && j < i; j++)
            if (listed_event(catalog, &header->headings[j]) == event)
                return 0;
    }
    for (unsigned i = 0; i < catalog->family.run_count; i++)
        if (candidates >> i & 1 && catalog->family.run_sizes[i] == size)
            return i + 1;
    return 0;
}

static proffx_status name_columns(proffx_profile *profile, px_run *run, proffx_error *error) {
    px_header *header = &run->input.header;
    px_catalog *catalog = &profile->catalog;
    run->symbols[PX_CALLS_COLUMN] = PX_NONE;
    if (profile->undecoded)
        header->time_column = header->cycles_column = PX_NO_COLUMN;
    for (int i = 1; i < header->column_count; i++) {
        px_heading *heading = &header->headings[i];
        const px_symbol *event = profile->undecoded ? NULL : listed_event(catalog, heading);
        if (!event) {
            PX_TRY(px_catalog_add_unlisted(catalog, heading->name,
                                           heading->slot == PX_NONE ? heading->code : PX_NONE,
                                           &run->symbols[i], error));
            continue;
        }
        run->symbols[i] = (uint32_t)(event - catalog->symbols);
        if (heading->slot != PX_NONE || (run->input.format->tool && px_can_alias(catalog, heading->name)))
            PX_TRY(px_catalog_add_alias(catalog, heading->name, run->symbols[i], error));
        snprintf(heading->name, sizeof heading->name, "%s", event->name);
    }
    return PROFFX_OK;
}

static bool holds_all_of(const proffx_profile *profile, size_t a, size_t b) {
    for (int i = 1; i < profile->runs[b].input.header.column_count; i++)
        if (px_run_column(profile, a, &profile->catalog.symbols[profile->runs[b].symbols[i]]) == PX_NO_COLUMN)
            return false;
    return true;
}

static int compare_runs(const void *a, const void *b) {
    const px_run *x = a, *y = b;
    if (x->standard != y->standard)
        return x->standard ? -1 : 1;
    return x->number != y->number ? PX_ORDER(x->number, y->number)
                                  : px_text_compare_natural(file_of(x), file_of(y));
}

static proffx_status number_runs(proffx_profile *profile, proffx_error *error) {
    px_sort(profile->runs, profile->run_count, sizeof *profile->runs, compare_runs);
    unsigned next = profile->undecoded ? 1 : profile->catalog.family.run_count + 1;
    for (size_t i = 0; i < profile->run_count; i++) {
        if (!profile->runs[i].standard)
            profile->runs[i].number = next++;
        for (size_t j = 0; j < i; j++)
            if (holds_all_of(profile, i, j) && holds_all_of(profile, j, i))
                return px_fail(error, PROFFX_ERROR_INPUT,
                               "%s and %s measure the same event set, so they are duplicates or of different "
                               "jobs; name the files of one job, or compare the jobs with 'proffx compare'",
                               file_of(&profile->runs[j]), file_of(&profile->runs[i]));
    }
    return PROFFX_OK;
}

/* Thread counts may differ; `check` reports that. */
static proffx_status check_program_types(const proffx_profile *profile, proffx_error *error) {
    const px_run *first = profile->runs;
    for (const px_run *run = first + 1; run < first + profile->run_count; run++) {
        const char *a = first->input.header.program_type, *b = run->input.header.program_type;
        if (a && b &&
            (px_text_contains(a, "MPI") != px_text_contains(b, "MPI") ||
             px_text_contains(a, "Thread") != px_text_contains(b, "Thread")))
            return px_fail(error, PROFFX_ERROR_INPUT,
                           "%s is of a program of type '%.60s' but %s of '%.60s': files of different jobs "
                           "are never merged; name one job's files",
                           file_of(first), a, file_of(run), b);
    }
    return PROFFX_OK;
}

static proffx_status assume_vector_length(proffx_profile *profile, proffx_error *error) {
    const px_symbol *usual = px_catalog_find(&profile->catalog, "vector_bits");
    for (size_t i = 0; usual && usual->kind == PX_CONSTANT && i < profile->run_count; i++) {
        px_header *header = &profile->runs[i].input.header;
        if (header->vector_bits)
            continue;
        header->vector_bits = (unsigned)usual->value;
        if (!px_warn(&profile->warnings, PX_W_vector_length_assumed,
                     "the files give no vector length; the chip's %u bits are assumed", header->vector_bits))
            return px_no_memory(error);
    }
    return PROFFX_OK;
}

static proffx_status check_clocks(proffx_profile *profile, proffx_error *error) {
    const px_run *first = profile->runs;
    for (const px_run *run = first + 1; run < first + profile->run_count; run++) {
        double a = first->input.header.clock_mhz, b = run->input.header.clock_mhz;
        if (a == b || a == 0 || b == 0)
            continue;
        if (px_family_chip_of_clock(&profile->catalog.family, a) !=
            px_family_chip_of_clock(&profile->catalog.family, b))
            return px_fail(
                error, PROFFX_ERROR_INPUT,
                "%s (%s MHz) and %s (%s MHz) come from different CPUs: files of different jobs are "
                "never merged; name one job's files",
                file_of(first), px_fixed(a, 0).text, file_of(run), px_fixed(b, 0).text);
        if (!px_warn(&profile->warnings, PX_W_mixed_clocks,
                     "the runs were made at different clocks (%s and %s MHz), so figures that combine "
                     "runs are not reliable",
                     px_fixed(a, 0).text, px_fixed(b, 0).text))
            return px_no_memory(error);
    }
    return PROFFX_OK;
}

/* Where cycles are the timer, check_clocks has spoken. */
static proffx_status check_timers(proffx_profile *profile, proffx_error *error) {
    const px_run *first = profile->runs;
    for (const px_run *run = first + 1; run < first + profile->run_count; run++) {
        const px_header *a = &first->input.header, *b = &run->input.header;
        if (a->ticks_per_second == b->ticks_per_second || a->time_column == a->cycles_column)
            continue;
        return px_warn(&profile->warnings, PX_W_mixed_timers,
                       "the timer's frequency is %s Hz in %s but %s Hz in %s: the runs are of different "
                       "machines or a file was edited, so their times may not be comparable",
                       px_fixed(a->ticks_per_second, 0).text, file_of(first),
                       px_fixed(b->ticks_per_second, 0).text, file_of(run))
                   ? PROFFX_OK
                   : px_no_memory(error);
    }
    return PROFFX_OK;
}

/* Where the chip is uncertain, only the known event sets show that the codes mean what the catalog says. */
static proffx_status recognise_sets(proffx_profile *profile, proffx_error *error) {
    bool uncertain = profile->catalog.family.chip_count && !profile->catalog.chip;
    for (size_t i = 0; i < profile->run_count; i++) {
        profile->runs[i].number = standard_number(&profile->catalog, &profile->runs[i].input);
        profile->undecoded |= uncertain && profile->runs[i].number == 0;
    }
    for (size_t i = 0; i < profile->run_count; i++) {
        px_run *run = &profile->runs[i];
        run->number = profile->undecoded ? 0 : run->number;
        run->standard = run->number != 0;
        PX_TRY(name_columns(profile, run, error));
        if (!px_messages_merge(&profile->warnings, &run->input.header.warnings))
            return px_no_memory(error);
    }
    px_number clock = px_fixed(profile->runs->input.header.clock_mhz, 0);
    if (uncertain &&
        !px_warn(&profile->warnings, PX_W_unknown_chip,
                 "no known chip runs at %s MHz%s. --cpu names the chip, or a file that describes it",
                 clock.text,
                 profile->undecoded ? " and the event sets are not the standard ones, so events are not "
                                      "decoded: columns go by slot and code, as 'proffx list counters' shows"
                                    : ", so memory peaks are missing"))
        return px_no_memory(error);
    return PROFFX_OK;
}

/* The profile sorts the runs and names their columns, so it takes them out of the job. */
static proffx_status take_runs(proffx_profile *profile, proffx_error *error) {
    px_job *job = &profile->job;
    profile->runs = px_zeroed(job->run_count, sizeof *profile->runs);
    if (!profile->runs)
        return px_no_memory(error);
    for (size_t i = 0; i < job->run_count; i++)
        profile->runs[profile->run_count++].input = job->runs[i];
    job->run_count = 0;
    return PROFFX_OK;
}

proffx_status px_runs_adopt(proffx_profile *profile, proffx_error *error) {
    PX_TRY(take_runs(profile, error));
    if (profile->format->tool)
        PX_TRY(px_prepare_perf_runs(profile, error));
    PX_TRY(check_clocks(profile, error));
    PX_TRY(check_timers(profile, error));
    PX_TRY(check_program_types(profile, error));
    PX_TRY(assume_vector_length(profile, error));
    PX_TRY(recognise_sets(profile, error));
    PX_TRY(number_runs(profile, error));
    return profile->job.stored_bytes <= SMALL_JOB_BYTES ? px_profile_read_all(profile, error) : PROFFX_OK;
}
