/* Uses of fapp's markers on which its manual has a rule. The argument picks one. */
#include <fj_tool/fapp.h>

#include <string.h>
#include <time.h>

static void burn(long ms) {
    struct timespec start, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000 < ms);
}

static void miss_a_stop(void) {
    for (int call = 0; call < 10; call++) {
        fapp_start("step", 1, 0);
        fapp_start("negative", 1, -1);
        fapp_stop("negative", 1, -1);
        if (call != 2)
            fapp_stop("step", 1, 0);
    }
}

static void span_a_team(void) {
    fapp_start("team", 1, 0);
#pragma omp parallel num_threads(3)
    burn(30);
    fapp_stop("team", 1, 0);
    fapp_start("alone", 1, 0);
    burn(60);
    fapp_stop("alone", 1, 0);
}

int main(int argc, char **argv) {
    (argc > 1 && strcmp(argv[1], "team") == 0 ? span_a_team : miss_a_stop)();
    return 0;
}
