/* Four threads spend 50 ms each in two regions: in one at the same time, in the other one after another. */
#define _POSIX_C_SOURCE 200809L

#include <proffx_mark.h>
#include <pthread.h>
#include <time.h>

enum { THREADS = 4 };

static pthread_barrier_t together;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

static void *work(void *unused) {
    proffx_mark_begin("side_by_side");
    pthread_barrier_wait(&together);
    nap();
    proffx_mark_end("side_by_side");
    pthread_mutex_lock(&turn);
    proffx_mark_begin("in_turn");
    nap();
    proffx_mark_end("in_turn");
    pthread_mutex_unlock(&turn);
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    pthread_barrier_init(&together, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
