#include "model/mpi_builder.h"

#include "base/memory.h"
#include "model/mpi_names.h"

#include <math.h>
#include <string.h>

#define MOST_SECONDS 1e9

/* A function as the file spells it. */
typedef struct px_mpi_spelling {
    uint32_t function;
    uint32_t next; /* the spelling that followed it last time, as it will in most ranks */
    px_mpi_kind kind;
} spelling;

bool px_mpi_keep_every(const void *context, uint32_t process) {
    (void)context;
    (void)process;
    return true;
}

proffx_status px_mpi_enter(px_mpi_builder *builder, const char *region, size_t length, int64_t number,
                           uint32_t spawn, uint32_t process, proffx_error *error) {
    px_mpi *mpi = &builder->mpi;
    uint32_t name = px_strings_add(&mpi->names, region, length);
    uint32_t numbering = px_map_number(&builder->numbering, px_pair((uint32_t)number, spawn));
    if (name == PX_NONE || numbering == PX_NONE ||
        !PX_RESERVE(mpi->regions, builder->region_capacity, mpi->region_count + 1))
        return px_no_memory(error);
    builder->region = px_map_number(&builder->region_index, px_pair(name, numbering));
    if (builder->region == PX_NONE)
        return px_no_memory(error);
    if (builder->region == mpi->region_count)
        mpi->regions[mpi->region_count++] = (px_region){.name = mpi->names.items[name].text,
                                                        .spawn = spawn,
                                                        .number = number,
                                                        .appearance = builder->region};
    builder->process = process;
    builder->rank = PX_NONE;
    builder->kept = builder->keeps && builder->keeps(builder->context, process);
    return PROFFX_OK;
}

static bool spell(px_mpi_builder *builder, const px_mpi_call *call, spelling *out) {
    px_buffer name = {0};
    px_mpi_spell(call->function, call->length, &name);
    const char *text = px_buffer_text(&name);
    *out = (spelling){.function = name.failed ? PX_NONE : px_strings_add_text(&builder->mpi.functions, text),
                      .kind = px_mpi_kind_of(text)};
    px_buffer_clear(&name);
    return out->function != PX_NONE;
}

/* NULL when out of memory, as for the others that give a pointer. */
static spelling *look_up_spelling(px_mpi_builder *builder, const px_mpi_call *call) {
    size_t known = builder->spellings.count;
    uint32_t id = PX_RESERVE(builder->spelt, builder->spelt_capacity, known + 1)
                      ? px_strings_add(&builder->spellings, call->function, call->length)
                      : PX_NONE;
    if (id == PX_NONE || (id == known && !spell(builder, call, &builder->spelt[id])))
        return NULL;
    builder->last_spelling = builder->spelt[builder->last_spelling].next = id;
    return &builder->spelt[id];
}

static spelling *find_spelling(px_mpi_builder *builder, const px_mpi_call *call) {
    if (builder->spellings.count == 0)
        return look_up_spelling(builder, call);
    uint32_t id = builder->spelt[builder->last_spelling].next;
    const px_string *likely = &builder->spellings.items[id];
    if (likely->length != call->length || memcmp(likely->text, call->function, call->length) != 0)
        return look_up_spelling(builder, call);
    builder->last_spelling = id;
    return &builder->spelt[id];
}

/* PX_NONE when out of memory, as for the two below. */
static uint32_t add_step(px_mpi_builder *builder, px_mpi_step step) {
    px_mpi *mpi = &builder->mpi;
    if (mpi->step_count == PX_NONE || !PX_RESERVE(mpi->steps, builder->step_capacity, mpi->step_count + 1))
        return PX_NONE;
    mpi->steps[mpi->step_count] = step;
    return (uint32_t)mpi->step_count++;
}

static uint32_t first_step(px_mpi_builder *builder) {
    uint32_t step = px_map_get(&builder->first_steps, builder->region);
    if (step != PX_NONE)
        return step;
    step = add_step(builder, (px_mpi_step){PX_NONE, 0, PX_NONE, PX_NONE, PX_NONE});
    return step != PX_NONE && px_map_put(&builder->first_steps, builder->region, step) ? step : PX_NONE;
}

static uint32_t step_after(px_mpi_builder *builder, uint32_t last, uint32_t function, uint64_t calls) {
    last = last == PX_NONE ? first_step(builder) : last;
    if (last == PX_NONE)
        return PX_NONE;
    px_mpi_step wanted = {function, (uint32_t)PX_MIN(calls, UINT32_MAX), last, PX_NONE, PX_NONE};
    const px_mpi_step *steps = builder->mpi.steps;
    uint32_t next = steps[last].next;
    if (next != PX_NONE && steps[next].function == function && steps[next].calls == wanted.calls)
        return next;
    next = add_step(builder, wanted);
    return builder->mpi.steps[last].next = next;
}

static px_mpi_rank *find_rank(px_mpi_builder *builder, uint64_t line) {
    px_mpi *mpi = &builder->mpi;
    if (builder->rank == PX_NONE && PX_RESERVE(mpi->ranks, builder->rank_capacity, mpi->rank_count + 1))
        builder->rank = px_arrivals_number(&builder->rank_index, builder->region, builder->process);
    if (builder->rank == mpi->rank_count)
        mpi->ranks[mpi->rank_count++] = (px_mpi_rank){
            .region = builder->region, .process = builder->process, .last_step = PX_NONE, .line = line};
    return builder->rank == PX_NONE ? NULL : &mpi->ranks[builder->rank];
}

/* That of the rank entered, or with `process` PX_NONE that of its region. */
static px_mpi_sum *find_sum(px_mpi_builder *builder, uint32_t process, uint32_t function) {
    px_mpi *mpi = &builder->mpi;
    px_map *index = process == PX_NONE ? &builder->sum_index : &builder->own_index;
    uint64_t key = px_pair(process == PX_NONE ? builder->region : builder->rank, function);
    uint32_t id = px_map_get(index, key);
    if (id != PX_NONE)
        return &mpi->sums[id];
    if (!PX_RESERVE(mpi->sums, builder->sum_capacity, mpi->sum_count + 1) ||
        !px_map_put(index, key, (uint32_t)mpi->sum_count))
        return NULL;
    mpi->sums[mpi->sum_count] = (px_mpi_sum){.region = builder->region,
                                             .process = process,
                                             .function = function,
                                             .most_process = PX_NONE,
                                             .last_process = PX_NONE,
                                             .least = INFINITY};
    return &mpi->sums[mpi->sum_count++];
}

static px_mpi_sum *find_whole(px_mpi_builder *builder, px_mpi_step *step) {
    if (step->sum != PX_NONE)
        return &builder->mpi.sums[step->sum];
    px_mpi_sum *sum = find_sum(builder, PX_NONE, step->function);
    step->sum = sum ? (uint32_t)(sum - builder->mpi.sums) : PX_NONE;
    return sum;
}

static double nanoseconds(double seconds) {
    return (double)(int64_t)(seconds * PX_NANO + 0.5);
}

static void close_rank(px_mpi_sum *sum) {
    if (sum->last_process == PX_NONE)
        return;
    if (sum->last > sum->most || (sum->last == sum->most && sum->last_process < sum->most_process)) {
        sum->most = sum->last;
        sum->most_process = sum->last_process;
    }
    sum->least = PX_MIN(sum->least, sum->last);
    sum->ranks++;
    sum->last = 0;
}

/* False if a count overflows. */
static inline bool add_to_sum(px_mpi_sum *sum, uint32_t process, const px_mpi_call *call) {
    bool overflows = __builtin_add_overflow(sum->calls, call->calls, &sum->calls);
    uint64_t binned = 0;
    overflows |= __builtin_add_overflow(sum->bytes, call->bytes, &sum->bytes);
    for (int i = 0; i < PX_MPI_BINS; i++) {
        overflows |= __builtin_add_overflow(sum->bins[i], call->bins[i], &sum->bins[i]);
        binned += call->bins[i];
    }
    if (binned != call->calls && !sum->unbinned_line && process != PX_NONE)
        sum->unbinned_line = call->line;
    if (process != sum->last_process)
        close_rank(sum);
    sum->last_process = process;
    sum->last += nanoseconds(call->seconds);
    sum->time += nanoseconds(call->seconds);
    sum->wait += nanoseconds(call->wait);
    return !overflows;
}

static bool add_to_rank(px_mpi_rank *rank, const spelling *name, const px_mpi_call *call) {
    rank->time += nanoseconds(call->seconds);
    rank->wait += nanoseconds(call->wait);
    rank->startup += name->kind == PX_MPI_STARTUP ? nanoseconds(call->seconds) : 0;
    return !__builtin_add_overflow(rank->calls, call->calls, &rank->calls) &&
           !__builtin_add_overflow(rank->bytes, call->bytes, &rank->bytes);
}

static proffx_status check_times(const px_mpi_builder *builder, const px_mpi_call *call,
                                 proffx_error *error) {
    if (call->seconds >= 0 && call->seconds < MOST_SECONDS && call->wait >= 0 && call->wait < MOST_SECONDS)
        return PROFFX_OK;
    return px_fail_at(error, PROFFX_ERROR_INPUT, builder->file, call->line,
                      "an MPI time is below 0, absent or impossibly long; write the file again with fapppx");
}

static proffx_status refuse_overflow(const px_mpi_builder *builder, const px_mpi_call *call,
                                     proffx_error *error) {
    return px_fail_at(error, PROFFX_ERROR_LIMIT, builder->file, call->line,
                      "the MPI calls or bytes add up to more than the limit of 64 bits");
}

/* Rows are told apart by their spelling: a program in two languages has mpi_bcast_ and MPI_Bcast. */
static proffx_status check_repeat(const px_mpi_builder *builder, px_mpi_rank *rank, const spelling *name,
                                  uint64_t line, proffx_error *error) {
    size_t id = (size_t)(name - builder->spelt);
    uint64_t bit = id < 64 && name->kind != PX_MPI_START ? (uint64_t)1 << id : 0;
    if (rank->seen & bit)
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, builder->file, line,
            "duplicate row for %.100s of process %u in region '%.200s'; were two files joined? Use "
            "the profiler's own file",
            builder->spellings.items[id].text, rank->process, builder->mpi.regions[rank->region].name);
    rank->seen |= bit;
    return PROFFX_OK;
}

static inline proffx_status add_to(px_mpi_builder *builder, px_mpi_sum *sum, const px_mpi_call *call,
                                   proffx_error *error) {
    if (!sum)
        return px_no_memory(error);
    return add_to_sum(sum, builder->process, call) ? PROFFX_OK : refuse_overflow(builder, call, error);
}

proffx_status px_mpi_add(px_mpi_builder *builder, const px_mpi_call *call, proffx_error *error) {
    PX_TRY(check_times(builder, call, error));
    spelling *name = find_spelling(builder, call);
    px_mpi_rank *rank = find_rank(builder, call->line);
    if (!name || !rank)
        return px_no_memory(error);
    PX_TRY(check_repeat(builder, rank, name, call->line, error));
    rank->last_step = step_after(builder, rank->last_step, name->function, call->calls);
    if (rank->last_step == PX_NONE)
        return px_no_memory(error);
    if (!add_to_rank(rank, name, call))
        return refuse_overflow(builder, call, error);
    if (builder->kept)
        PX_TRY(add_to(builder, find_sum(builder, builder->process, name->function), call, error));
    return add_to(builder, find_whole(builder, &builder->mpi.steps[rank->last_step]), call, error);
}

proffx_status px_mpi_add_whole(px_mpi_builder *builder, const px_mpi_call *call, double most, double least,
                               proffx_error *error) {
    PX_TRY(check_times(builder, call, error));
    spelling *name = find_spelling(builder, call);
    px_mpi_sum *sum = name ? find_sum(builder, PX_NONE, name->function) : NULL;
    if (!sum)
        return px_no_memory(error);
    /* The extremes of two rows of one name need not be one rank's. */
    bool first = isinf(sum->least);
    sum->most = first ? rint(most * PX_NANO) : NAN;
    sum->least = first ? rint(least * PX_NANO) : NAN;
    return add_to_sum(sum, PX_NONE, call) ? PROFFX_OK : refuse_overflow(builder, call, error);
}

static int compare_sums(const void *a, const void *b) {
    const px_mpi_sum *x = a, *y = b;
    if (x->region != y->region || x->process != y->process)
        return PX_ORDER(px_pair(x->region, x->process), px_pair(y->region, y->process));
    return x->time != y->time ? PX_ORDER(y->time, x->time) : PX_ORDER(x->function, y->function);
}

static uint64_t key_of_rank(const void *item) {
    const px_mpi_rank *rank = item;
    return px_pair(rank->region, rank->process);
}

static bool sort_ranks(px_mpi *mpi) {
    if (!px_sort_by(mpi->ranks, mpi->rank_count, sizeof *mpi->ranks, key_of_rank))
        return false;
    for (size_t i = mpi->rank_count; i--;) {
        mpi->regions[mpi->ranks[i].region].first = (uint32_t)i;
        mpi->regions[mpi->ranks[i].region].count++;
    }
    return true;
}

static bool sort_regions(px_mpi *mpi) {
    uint32_t *place = px_array(mpi->region_count, sizeof *place);
    if (!place)
        return false;
    px_sort(mpi->regions, mpi->region_count, sizeof *mpi->regions, px_compare_regions);
    for (uint32_t i = 0; i < mpi->region_count; i++)
        place[mpi->regions[i].appearance] = i;
    for (size_t i = 0; i < mpi->rank_count; i++)
        mpi->ranks[i].region = place[mpi->ranks[i].region];
    for (size_t i = 0; i < mpi->sum_count; i++)
        mpi->sums[i].region = place[mpi->sums[i].region];
    free(place);
    return true;
}

/* The bins of MPI_Startall may count its requests rather than its calls. */
static void close_sum(const px_mpi *mpi, px_mpi_sum *sum) {
    close_rank(sum);
    if (sum->unbinned_line && px_mpi_kind_of(mpi->functions.items[sum->function].text) == PX_MPI_START)
        sum->unbinned_line = 0;
}

proffx_status px_mpi_finish(px_mpi_builder *builder, px_mpi **mpi, proffx_error *error) {
    px_mpi *built = &builder->mpi;
    px_arrivals_clear(&builder->rank_index);
    *mpi = sort_regions(built) && sort_ranks(built) ? malloc(sizeof **mpi) : NULL;
    if (!*mpi)
        return px_no_memory(error);
    for (size_t i = 0; i < built->sum_count; i++)
        close_sum(built, &built->sums[i]);
    px_sort(built->sums, built->sum_count, sizeof *built->sums, compare_sums);
    built->digest = builder->digest;
    **mpi = *built;
    *built = (px_mpi){0};
    return PROFFX_OK;
}

void px_mpi_builder_clear(px_mpi_builder *builder) {
    px_map *maps[] = {&builder->numbering, &builder->region_index, &builder->sum_index, &builder->own_index,
                      &builder->first_steps};
    for (size_t i = 0; i < PX_COUNT(maps); i++)
        px_map_clear(maps[i]);
    px_arrivals_clear(&builder->rank_index);
    px_mpi_clear(&builder->mpi);
    px_strings_clear(&builder->spellings);
    free(builder->spelt);
    *builder = (px_mpi_builder){0};
}
