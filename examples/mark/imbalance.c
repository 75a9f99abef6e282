/* MPI with a planted imbalance: rank 2 computes three times as long as the others, which wait for it.
 *
 *   mpicc -O2 imbalance.c -o imbalance $(pkg-config --cflags --libs proffx-mark)
 *   proffx record -o prof -- mpirun -n 4 ./imbalance
 *   proffx get calls,elapsed_time prof -P
 *   proffx report prof */
#include <proffx_mark.h>

#include <mpi.h>
#include <stdio.h>

enum { STEPS = 5, SLOW_RANK = 2 };

/* Works by the clock, so that the imbalance is the same on any machine. */
static long compute(double seconds) {
    long rounds = 0;
    for (double until = MPI_Wtime() + seconds; MPI_Wtime() < until;)
        rounds++;
    return rounds;
}

int main(int argc, char **argv) {
    int rank;
    long total = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int step = 0; step < STEPS; step++) {
        proffx_mark_begin("compute");
        long rounds = compute(rank == SLOW_RANK ? 0.12 : 0.04), sum;
        proffx_mark_end("compute");

        proffx_mark_begin("exchange");
        MPI_Allreduce(&rounds, &sum, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
        proffx_mark_end("exchange");
        total += sum;
    }
    if (rank == 0)
        printf("%ld rounds\n", total);
    MPI_Finalize();
    return 0;
}
