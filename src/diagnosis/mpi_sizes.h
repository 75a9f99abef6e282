/* What fapp's message lengths mean. It adds up what a call sends and what it receives. */
#ifndef PX_DIAGNOSIS_MPI_SIZES_H
#define PX_DIAGNOSIS_MPI_SIZES_H

typedef struct px_length_rule {
    double copies;     /* how often the mean rank's length counts one message */
    const char *words; /* follow such a message's size, and say what was assumed */
} px_length_rule;

/* For a function as px_mpi_spell gives it, taking all of the job's ranks to be in its communicator. */
px_length_rule px_length_rule_of(const char *function, double ranks);

#endif
