/* A program without markers: busy THREADS MILLISECONDS. One more thread only sleeps. */
#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static long milliseconds;

static void *work(void *unused) {
    for (struct timespec used = {0}; used.tv_sec * 1000 + used.tv_nsec / 1000000 < milliseconds;)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return unused;
}

static void *sleep_on(void *unused) {
    pause();
    return unused;
}

int main(int argc, char **argv) {
    pthread_t threads[8];
    long count = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    milliseconds = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    for (long i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, i ? work : sleep_on, NULL);
    work(NULL);
    for (long i = 1; i < count; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
