/* From tables 3.4 and 3.5 of the Profiler User's Guide. A length that only the root has is spread over all.
 */
#include "diagnosis/mpi_sizes.h"

#include "base/memory.h"
#include "base/text.h"

#define EACH "each"
#define TO_EACH_RANK "for each partner, if all ranks take part"

static bool mentions(const char *function, const char *word) {
    for (const char *at = function; *at && *at != '('; at++) {
        size_t same = 0;
        while (word[same] && px_lower(at[same]) == word[same])
            same++;
        if (!word[same])
            return true;
    }
    return false;
}

px_length_rule px_length_rule_of(const char *function, double ranks) {
    const struct {
        const char *word;
        px_length_rule rule;
    } rules[] = {{"neighbor", {2, "for all neighbours together"}},
                 {"alltoall", {2 * ranks, TO_EACH_RANK}},
                 {"allgather", {1 + ranks, TO_EACH_RANK}},
                 {"reduce_scatter", {1 + ranks, TO_EACH_RANK}},
                 {"sendrecv_replace", {2, "each way"}},
                 {"sendrecv", {2, "each way (twice that if the call has MPI_STATUS_IGNORE)"}},
                 {"allreduce", {2, EACH}},
                 {"scan", {2, EACH}},
                 {"gather", {2, EACH}},
                 {"scatter", {2, EACH}},
                 {"bcast", {1 + 1 / ranks, EACH}},
                 {"reduce", {1 + 1 / ranks, EACH}}};
    for (size_t i = 0; i < PX_COUNT(rules); i++)
        if (mentions(function, rules[i].word))
            return rules[i].rule;
    return (px_length_rule){1, EACH};
}
