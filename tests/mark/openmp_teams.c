/* Only threads 2 and 3 mark. Between the rounds the team shrinks, and libgomp replaces them by new threads.
 */
#include <proffx_mark.h>

#include <stdio.h>

int omp_get_thread_num(void); /* not omp.h, which the linter's compiler may lack */

int main(void) {
    for (int round = 0; round < 3; round++) {
#pragma omp parallel num_threads(4)
        for (int call = 0; omp_get_thread_num() >= 2 && call < omp_get_thread_num(); call++) {
            proffx_mark_begin("work");
            proffx_mark_end("work");
        }
#pragma omp parallel num_threads(2)
        fflush(stdout);
    }
    return 0;
}
