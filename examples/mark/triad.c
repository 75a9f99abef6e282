/* A triad with known flop and bytes, to check a machine's counters against. Build it with -fopenmp. */
#include <proffx_mark.h>

#include <stdio.h>

#ifndef LENGTH
#define LENGTH 50000000
#endif
enum { REPEATS = 100 };

static double a[LENGTH], b[LENGTH], c[LENGTH];

int main(void) {
#pragma omp parallel
    {
#pragma omp for schedule(static)
        for (int i = 0; i < LENGTH; i++)
            a[i] = b[i] = c[i] = 1;
        proffx_mark_begin("triad");
        for (int repeat = 1; repeat <= REPEATS; repeat++) {
#pragma omp for schedule(static)
            for (int i = 0; i < LENGTH; i++)
                a[i] = b[i] + repeat * c[i];
        }
        proffx_mark_end("triad");
    }
    /* A line of `a` is read before it is written, so a trip moves four doubles. */
    double trips = (double)LENGTH * REPEATS;
    printf("flop %.0f, bytes %.0f\n", 2 * trips, 4 * sizeof *a * trips);
    return a[LENGTH - 1] != 1 + REPEATS;
}
