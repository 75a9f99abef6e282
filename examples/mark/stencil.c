/* C and OpenMP, with fapp's markers in serial code and proffx's inside a parallel block.
 *
 *   cc -O2 -fopenmp stencil.c -o stencil $(pkg-config --cflags --libs proffx-mark)
 *   OMP_NUM_THREADS=4 proffx record -o prof -- ./stencil
 *   proffx get calls,elapsed_time,page_faults prof -T
 *
 * "first_touch" shows one call and about 2,000 page faults on thread 0; "sweep" shows 50 calls on every
 * thread. */
#include <fj_tool/fapp.h>
#include <proffx_mark.h>

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGES = 2000, STEPS = 50 };

static void sweep(const double *from, double *to, long count) {
#pragma omp parallel
    {
        /* A region is measured on the threads that call its markers. Fujitsu does not support fapp_start
         * here. */
        proffx_mark_begin("sweep");
#pragma omp for nowait
        for (long i = 1; i < count - 1; i++)
            to[i] = (from[i - 1] + from[i] + from[i + 1]) / 3;
        proffx_mark_end("sweep");
    }
}

int main(void) {
    size_t bytes = PAGES * (size_t)sysconf(_SC_PAGESIZE);
    double *grid = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (grid == MAP_FAILED) {
        perror("mmap");
        return 1;
    }
    madvise(grid, bytes, MADV_NOHUGEPAGE); /* a huge page would take one fault for hundreds of pages */
    long half = (long)(bytes / sizeof *grid / 2);

    fapp_start("first_touch", 1, 0);
    for (long i = 0; i < 2 * half; i++)
        grid[i] = (double)(i % 7);
    fapp_stop("first_touch", 1, 0);

    for (int step = 0; step < STEPS; step++)
        sweep(grid + step % 2 * half, grid + (step + 1) % 2 * half, half);
    printf("centre: %.3f\n", grid[half / 2]);
    return 0;
}
