/* A report does not say where its threads ran. Its nodes are those of its header, or else as few as hold the
 * threads. On a node, ranks are taken to be dealt round the CMGs, as Fujitsu's MPI does. */
#include "profile/memory_roof.h"

#include <math.h>

/* A node's memory has one part, or one for each CMG. */
typedef struct machine {
    double parts, cores, bandwidth; /* of a node; of a part; of a part */
    double ranks;                   /* on a node */
    bool chip_wide;                 /* each process prints the traffic of all that share its part */
} machine;

static double constant(const px_catalog *catalog, const char *name) {
    const px_symbol *symbol = px_catalog_find(catalog, name);
    return symbol ? symbol->value : NAN;
}

static double count_of(const px_figures *row, px_figure figure) {
    return row->counts[figure] == PX_NO_COUNT ? NAN : (double)row->counts[figure];
}

static machine machine_of(const px_printed *printed, const px_catalog *catalog, double threads) {
    machine made = {constant(catalog, "cmgs_per_node"), constant(catalog, "cores_per_cmg"),
                    constant(catalog, "cmg_bandwidth"), 0, false};
    if (isnan(made.parts))
        made =
            (machine){1, constant(catalog, "cores_per_node"), constant(catalog, "node_bandwidth"), 0, true};
    made.ranks = printed->node_count ? ceil((double)printed->process_count / (double)printed->node_count)
                                     : fmax(floor(made.parts * made.cores / threads), 1);
    return made;
}

static double parts_on_a_node(const machine *node, double ranks, double threads) {
    if (ranks == 0 || ranks >= node->parts)
        return fmin(ranks, node->parts);
    double parts = ranks * ceil(threads / node->cores);
    return parts > node->parts ? node->parts : parts;
}

/* Of a process. The printed ones speak for the rest. */
static double threads_of(const px_printed *printed, const px_figures *row) {
    double threads = count_of(row, PX_FIGURE_THREADS) / count_of(row, PX_FIGURE_PROCESSES);
    return isnan(threads) && printed->thread_id_count ? (double)printed->thread_id_count : threads;
}

static void settle_row(const px_printed *printed, const px_catalog *catalog, px_figures *row) {
    double *reals = row->reals, ranks = count_of(row, PX_FIGURE_PROCESSES),
           threads = threads_of(printed, row);
    machine node = machine_of(printed, catalog, threads);
    double parts = floor(ranks / node.ranks) * parts_on_a_node(&node, node.ranks, threads) +
                   parts_on_a_node(&node, fmod(ranks, node.ranks), threads);
    /* fipp's ratio is of a whole node even for one thread. */
    if (printed->sampled && !node.chip_wide)
        reals[PX_FIGURE_MEMORY_PEAK] = NAN;
    if (isnan(parts * node.bandwidth) || isnan(reals[PX_FIGURE_MEMORY]))
        return;
    reals[PX_FIGURE_MEMORY_ROOF] = parts * node.bandwidth;
    if (node.chip_wide) {
        reals[PX_FIGURE_MEMORY] *= parts / ranks;
        reals[PX_FIGURE_INTENSITY] *= ranks / parts;
    } else {
        reals[PX_FIGURE_MEMORY_PEAK] = 100 * reals[PX_FIGURE_MEMORY] / reals[PX_FIGURE_MEMORY_ROOF];
    }
}

void px_settle_memory_roof(px_printed *printed, const px_catalog *catalog) {
    for (size_t i = 0; i < printed->figure_count; i++) {
        px_figures *row = &printed->figures[i];
        settle_row(printed, catalog, row);
        if (!isnan(row->reals[PX_FIGURE_MEMORY_ROOF]))
            printed->known[px_scope_level(row->scope)] |=
                1u << PX_FIGURE_MEMORY_ROOF | 1u << PX_FIGURE_MEMORY_PEAK;
    }
}
