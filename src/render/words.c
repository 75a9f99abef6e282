#include "render/words.h"

#include "base/memory.h"

#include <string.h>

static const struct {
    const char *name, *words;
} names[] = {
    {"wait_int_memory", "Memory wait, integer"},
    {"wait_fp_memory", "Memory wait, floating-point"},
    {"wait_prefetch_hw", "Prefetch port wait, hardware"},
    {"wait_prefetch_sw", "Prefetch port wait, software"},
    {"wait_prefetch", "Prefetch port wait"},
    {"wait_store", "Store port wait"},
    {"wait_load", "Load wait, cache or memory"},
    {"wait_int_l2", "L2 wait, integer"},
    {"wait_fp_l2", "L2 wait, floating-point"},
    {"wait_int_l1", "L1D wait, integer"},
    {"wait_fp_l1", "L1D wait, floating-point"},
    {"wait_int_cache", "Cache wait, integer"},
    {"wait_fp_cache", "Cache wait, floating-point"},
    {"wait_fp_op", "Operation wait, floating-point"},
    {"wait_int_op", "Operation wait, integer"},
    {"wait_int_write", "Integer register write limit"},
    {"wait_op", "Operation wait"},
    {"wait_fetch", "Instruction fetch wait"},
    {"wait_branch", "Branch wait"},
    {"wait_barrier", "Barrier wait"},
    {"wait_other", "Other wait"},
    {"wait_branch_other", "Branch and other wait"},
    {"commit_uop", "Micro-operation commit"},
    {"commit_1", "1 instruction commit"},
    {"commit_2", "2 instruction commit"},
    {"commit_3", "3 instruction commit"},
    {"commit_4", "4 instruction commit"},
    {"commit_2_3", "2 or 3 instruction commit"},
    {"commit_2_4", "2 to 4 instruction commit"},
    {"commit_other", "Other commit"},
    {"fp_pipe", "Floating-point"},
    {"int_pipe", "Integer"},
    {"l1", "L1"},
    {"l2", "L2"},
    {"floating_point", "Floating-point"},
    {"frontend", "Front end"},
    {"statistics", "Statistics"},
    {"accounting", "Cycle accounting"},
    {"busy", "Busy rates"},
    {"mix", "Instructions"},
    {"transfer", "Data transfer"},
    {"mpi", "MPI"},
    {"non_contiguous", "Non-contiguous access"},
    {"spills", "Register spills"},
    {"elapsed_median", "Time"},
    {"bound", "Bound by"},
    {"gflops", "Flop rate"},
    {"peak_ratio", "Of the double-precision peak"},
    {"precision_peak_ratio", "Of the peak for its precisions"},
    {"memory_peak_ratio", "Of the memory peak"},
    {"simd_ratio", "SIMD instructions"},
    {"gflops_active", "Flop rate without masked elements"},
    {"inter_cmg_ratio", "Traffic to other CMGs against that to memory"},
    {"uncounted_ratio", "Part of the time without cycles"},
    {"uncounted_time", "Time without cycles"},
    {"elapsed_time", "Time in the first run"},
};

const char *px_words_for(const char *name) {
    for (size_t i = 0; i < PX_COUNT(names); i++)
        if (strcmp(name, names[i].name) == 0)
            return names[i].words;
    return NULL;
}

void px_say_name(px_buffer *text, const char *name) {
    const char *words = px_words_for(name);
    px_buffer_put(text, words ? words : "");
    for (const char *at = name; !words && *at; at++) {
        bool capital = at == name && *at >= 'a' && *at <= 'z';
        px_buffer_printf(text, "%c", *at == '_' ? ' ' : capital ? *at - 'a' + 'A' : *at);
    }
}
