#include "model/printed_ranks.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/printed_finish.h"

#include <math.h>
#include <string.h>

proffx_status px_ranks_init(px_ranks *ranks, const char *file, px_printed **printed, proffx_error *error) {
    *ranks =
        (px_ranks){.mpi = {.file = file, .keeps = px_mpi_keep_every}, .printed = malloc(sizeof **printed)};
    *printed = ranks->printed;
    if (!*printed)
        return px_no_memory(error);
    **printed = (px_printed){.modern = true, .samples.sample_ms = NAN, .samples.unknown_stack = PX_NONE};
    return PROFFX_OK;
}

/* PX_NONE when out of memory. */
static uint32_t find_region(px_ranks *ranks, const px_rank_time *time) {
    px_printed *printed = ranks->printed;
    uint32_t name = px_strings_add(&printed->names, time->region, time->length);
    if (name == PX_NONE || !PX_RESERVE(printed->regions, ranks->region_capacity, printed->region_count + 1))
        return PX_NONE;
    uint32_t region = px_map_number(&ranks->region_index, px_pair(name, (uint32_t)time->number));
    if (region == printed->region_count)
        printed->regions[printed->region_count++] = (px_region){
            .name = printed->names.items[name].text, .number = time->number, .appearance = region};
    return region;
}

/* With PX_NONE, the application's. NULL when out of memory; it moves with the next call. */
static px_draft_figures *find_draft(px_ranks *ranks, uint32_t region, uint32_t process) {
    uint32_t index = region != PX_NONE && PX_RESERVE(ranks->drafts, ranks->capacity, ranks->count + 1)
                         ? px_map_number(&ranks->draft_index, px_pair(region, process))
                         : PX_NONE;
    if (index == ranks->count)
        px_draft_figures_init(&ranks->drafts[ranks->count++], region, (px_scope){process, PX_NONE});
    return index == PX_NONE ? NULL : &ranks->drafts[index];
}

static bool add_to_application(px_ranks *ranks, uint32_t region, const px_rank_time *time) {
    px_draft_figures *whole = find_draft(ranks, region, PX_NONE);
    if (!whole)
        return false;
    uint64_t *calls = &whole->row.counts[PX_FIGURE_CALLS];
    whole->row.reals[PX_FIGURE_ELAPSED] = fmax(whole->row.reals[PX_FIGURE_ELAPSED], time->elapsed);
    *calls = *calls == PX_NO_COUNT ? time->calls : PX_MAX(*calls, px_count_or_zero(time->calls));
    return true;
}

static void set_figures(px_figures *row, const px_rank_time *time) {
    row->reals[PX_FIGURE_ELAPSED] = time->elapsed;
    row->reals[PX_FIGURE_USER] = time->user;
    row->reals[PX_FIGURE_SYSTEM] = time->system;
    row->counts[PX_FIGURE_CALLS] = time->calls;
}

proffx_status px_ranks_add(px_ranks *ranks, const px_rank_time *time, proffx_error *error) {
    ranks->spawned |= time->spawn != 0;
    if (time->spawn)
        return PROFFX_OK;
    uint32_t region = find_region(ranks, time);
    px_draft_figures *own = find_draft(ranks, region, time->process);
    if (!own || px_map_number(&ranks->printed->mpi_processes, time->process) == PX_NONE)
        return px_no_memory(error);
    if (!(time->elapsed >= 0) || !isnan(own->row.reals[PX_FIGURE_ELAPSED]))
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, ranks->mpi.file, time->line,
            "process %u has no elapsed time in this region, or two; write the file again with fapppx",
            time->process);
    set_figures(&own->row, time);
    return add_to_application(ranks, region, time) ? PROFFX_OK : px_no_memory(error);
}

static bool has_time(const px_ranks *ranks, const px_region *region, uint32_t process) {
    uint32_t name = px_strings_find(&ranks->printed->names, region->name, strlen(region->name));
    uint32_t index = px_map_get(&ranks->region_index, px_pair(name, (uint32_t)region->number));
    return px_map_get(&ranks->draft_index, px_pair(index, process)) != PX_NONE;
}

static proffx_status refuse_strays(const px_ranks *ranks, const px_mpi *mpi, proffx_error *error) {
    for (size_t i = 0; i < mpi->rank_count; i++) {
        const px_mpi_rank *rank = &mpi->ranks[i];
        const px_region *region = &mpi->regions[rank->region];
        if (region->spawn == 0 && !has_time(ranks, region, rank->process))
            return px_fail_at(error, PROFFX_ERROR_INPUT, ranks->mpi.file, rank->line,
                              "process %u has MPI records in region '%.200s', but no time there; write the "
                              "file again with fapppx",
                              rank->process, region->name);
    }
    return PROFFX_OK;
}

/* It ends the type of program, as in "MPI & Thread (AUTO)  8". 0 if it does not. */
static uint32_t count_threads(const char *type) {
    const char *last = type ? strrchr(type, ' ') : NULL;
    uint64_t threads;
    return last && !px_parse_count(last + 1, strlen(last + 1), &threads) && threads <= PX_MAX_ID
               ? (uint32_t)threads
               : 0;
}

static bool settle(px_ranks *ranks, uint64_t declared_processes, const px_header *header) {
    px_printed *printed = ranks->printed;
    printed->threaded = header->program_type && px_text_contains(header->program_type, "Thread");
    printed->thread_count = count_threads(header->program_type);
    printed->covered_processes = printed->mpi_processes.count;
    printed->process_count = PX_MAX(declared_processes, printed->covered_processes);
    for (size_t i = 0; i < ranks->count; i++)
        if (printed->process_count == 1 && ranks->drafts[i].row.scope.process != PX_NONE)
            printed->first_process = ranks->drafts[i].row.scope.process;
    printed->last_process = printed->first_process + (uint32_t)printed->process_count - 1;
    return px_printed_take_figures(printed, ranks->drafts, ranks->count) && px_printed_finish(printed);
}

static bool note_gaps(const px_ranks *ranks, px_messages *warnings) {
    unsigned long long covered = ranks->printed->covered_processes, all = ranks->printed->process_count;
    return (covered == all ||
            px_warn(warnings, PX_W_processes_left_out,
                    "the job had %llu processes, but only %llu are in the file; application figures cover "
                    "those alone. fapppx -p all writes every process",
                    all, covered)) &&
           (!ranks->spawned || px_warn(warnings, PX_W_spawned_processes,
                                       "spawned processes are passed over: the figures are "
                                       "of the processes that the job started with"));
}

proffx_status px_ranks_finish(px_ranks *ranks, uint64_t declared_processes, px_header *header,
                              proffx_error *error) {
    px_printed *printed = ranks->printed;
    header->column_count = 0;
    header->time_column = header->cycles_column = PX_NO_COLUMN;
    PX_TRY(px_mpi_finish(&ranks->mpi, &printed->mpi, error));
    PX_TRY(refuse_strays(ranks, printed->mpi, error));
    if (ranks->count == 0)
        return px_fail_at(error, PROFFX_ERROR_INPUT, ranks->mpi.file, 0,
                          "has neither counters nor times; write the file again with fapppx");
    if (!settle(ranks, declared_processes, header) || !note_gaps(ranks, &header->warnings))
        return px_no_memory(error);
    return px_printed_refuse_mpi_losses(printed, ranks->mpi.file, error);
}

void px_ranks_clear(px_ranks *ranks) {
    px_mpi_builder_clear(&ranks->mpi);
    px_map_clear(&ranks->region_index);
    px_map_clear(&ranks->draft_index);
    free(ranks->drafts);
}
