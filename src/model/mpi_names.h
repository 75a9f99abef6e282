/* What the name of an MPI function tells. */
#ifndef PX_MPI_NAMES_H
#define PX_MPI_NAMES_H

#include "base/buffer.h"

typedef enum px_mpi_kind {
    PX_MPI_OTHER,      /* moves data between some ranks, or is local */
    PX_MPI_AWAIT,      /* waits for a message, whose size it may not know */
    PX_MPI_STARTUP,    /* MPI_Init and MPI_Finalize */
    PX_MPI_COLLECTIVE, /* blocks until other ranks of the communicator arrive */
    PX_MPI_FILE,       /* reads or writes files */
    PX_MPI_SETUP,      /* makes or frees communicators, groups, datatypes and windows */
    PX_MPI_START       /* of persistent requests: it has a row for each list of them */
} px_mpi_kind;

/* Adds the name as C spells it: mpi_bcast_ becomes MPI_Bcast. A name that is not MPI's stays as it is. */
void px_mpi_spell(const char *name, size_t length, px_buffer *out);
/* Of a name so spelt. */
px_mpi_kind px_mpi_kind_of(const char *name);
/* True if it can make a communicator of only some ranks. */
bool px_mpi_regroups(const char *name);
/* True if how often it is called depends on timing. */
bool px_mpi_polls(const char *name);
bool px_mpi_finalizes(const char *name);

#endif
