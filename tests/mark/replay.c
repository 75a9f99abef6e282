/* replay THREADS [REGION NUMBER]: each thread does the stand-in's work, in that region or without markers. */
#include "fake_a64fx.h"

#include <fj_tool/fapp.h>

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_THREADS = 48 };

static const char *region;
static int region_number;

static void *work(void *data) {
    int number = *(int *)data;
    fake_enter(number, region != NULL);
    if (region)
        fapp_start(region, region_number, 0);
    for (struct timespec used = {0}; used.tv_nsec < 1000000 && !used.tv_sec;)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    fake_work();
    if (region)
        fapp_stop(region, region_number, 0);
    fake_enter(number, false);
    return NULL;
}

int main(int argc, char **argv) {
    static int numbers[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    int count = (int)strtol(argv[1], NULL, 10);
    region = argc > 3 ? argv[2] : NULL;
    region_number = region ? (int)strtol(argv[3], NULL, 10) : 0;
    for (int i = 1; i < count; i++) {
        numbers[i] = i;
        pthread_create(&threads[i], NULL, work, &numbers[i]);
    }
    work(numbers);
    for (int i = 1; i < count; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
