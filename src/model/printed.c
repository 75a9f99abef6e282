#include "model/printed.h"

#include <stdlib.h>

void px_printed_free(px_printed *printed) {
    if (!printed)
        return;
    px_samples_clear(&printed->samples);
    free(printed->process_ids);
    free(printed->thread_ids);
    free(printed->regions);
    free(printed->figures);
    px_strings_clear(&printed->names);
    px_mpi_free(printed->mpi);
    px_mpi_free(printed->mpi_averages);
    px_map_clear(&printed->mpi_processes);
    free(printed);
}
