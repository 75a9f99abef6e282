/* Programs for the recorder's tests: mark-scenarios NAME [ARGUMENT]. Work is counted in fresh pages, as page
 * faults, unlike time, do not depend on the machine's load. */
#include <fj_tool/fapp.h>
#include <fj_tool/fipp.h>
#include <proffx_mark.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), _exit(99)))

static const char *argument = "";
static pthread_barrier_t barrier;

/* Not instrumented: a sanitizer's shadow memory would take faults of its own. */
__attribute__((no_sanitize("address"))) static void touch(size_t pages) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = mmap(NULL, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    madvise(memory, pages * page, MADV_NOHUGEPAGE);
    for (size_t i = 0; i < pages; i++)
        ((volatile char *)memory)[i * page] = 1;
    munmap(memory, pages * page);
}

static void nap(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static void work(const char *name, int calls, size_t pages) {
    for (int i = 0; i < calls; i++) {
        proffx_mark_begin(name);
        if (pages)
            touch(pages);
        proffx_mark_end(name);
    }
}

static pthread_t start(void *(*body)(void *), void *data) {
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, body, data) == 0);
    return thread;
}

static void meet(void) {
    pthread_barrier_wait(&barrier);
}

static void simple(void) {
    work("work", *argument ? (int)strtol(argument, NULL, 10) : 3, 200);
}

static void nothing(void) {}

static void inactive(void) {
    REQUIRE(!proffx_mark_active());
    proffx_mark_pause();
    proffx_mark_resume();
    simple();
    proffx_mark_detach();
}

static void sleeper(void) {
    for (int i = 0; i < 5; i++) {
        proffx_mark_begin("sleep");
        nap(20);
        proffx_mark_end("sleep");
    }
}

static void shapes(void) {
    proffx_mark_begin("outer");
    touch(300);
    work("inner", 2, 400);
    proffx_mark_end("outer");

    for (int depth = 0; depth < 5; depth++) {
        proffx_mark_begin("recursive");
        touch(200);
    }
    for (int depth = 0; depth < 5; depth++)
        proffx_mark_end("recursive");

    proffx_mark_begin("left");
    touch(200);
    proffx_mark_begin("right");
    touch(400);
    proffx_mark_end("left");
    touch(800);
    proffx_mark_end("right");
}

static void names(void) {
    char buffer[32];
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < 300; i++) {
            snprintf(buffer, sizeof buffer, "name%d", i);
            work(buffer, 1 + i % 3, 0);
        }
    work("name0", 5, 0);
    work("tab\t, \"line\"\n\\x41 \xc3\xa9", 1, 0);
    for (int number = -1; number < 100; number++) {
        fapp_start("numbered", number, 0);
        fapp_stop("numbered", number, 0);
    }
    work(NULL, 1, 0);
    work("", 1, 0);
}

static void levels(void) {
    for (int level = 0; level < 3; level++) {
        fapp_start("level", level, level);
        fapp_stop("level", level, level);
    }
}

static void unbalanced(void) {
    proffx_mark_end("never_begun");
    work("work", 2, 200);
    proffx_mark_end("work");
    proffx_mark_begin("work"); /* its end is forgotten, so the next call looks like recursion */
    work("work", 1, 200);
    proffx_mark_begin("never_ended");
}

static void *leave_early(void *unused) {
    work("work", 2, 200);
    proffx_mark_begin("work");
    touch(500);
    pthread_exit(unused);
}

static void thread_exit(void) {
    pthread_join(start(leave_early, NULL), NULL);
    simple();
}

static void end_late(void) {
    proffx_mark_end("late");
}

static void exit_handler(void) {
    proffx_mark_begin("late");
    atexit(end_late);
}

static void pauses(void) {
    work("before", 1, 200);
    proffx_mark_begin("around");
    touch(1000);
    proffx_mark_resume();
    proffx_mark_resume();
    work("work", 2, 200);
    proffx_mark_pause();
    proffx_mark_pause();
    work("work", 7, 200);
    work("around", 4, 200);
    nap(500);
    proffx_mark_resume();
    touch(300);
    proffx_mark_detach();
    REQUIRE(!proffx_mark_active());
    proffx_mark_resume();
    work("after", 1, 200);
    proffx_mark_end("around");
    _exit(0); /* the detach has written the file */
}

static void *work_through_pause(void *unused) {
    static const size_t pages[] = {300, 1000, 400, 2000};
    proffx_mark_begin("work");
    for (int i = 0; i < 4; i++) {
        touch(pages[i]);
        meet();
        meet();
    }
    proffx_mark_end("work");
    return unused;
}

static void pause_others(void) {
    void (*const steps[])(void) = {proffx_mark_pause, proffx_mark_resume, proffx_mark_detach, nothing};
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_t worker = start(work_through_pause, NULL);
    for (int i = 0; i < 4; i++) {
        meet();
        steps[i]();
        meet();
    }
    pthread_join(worker, NULL);
}

static void *mark_for_ever(void *unused) {
    work("outer", 1, 0);
    work("inner", 1, 0);
    meet();
    for (;;) {
        proffx_mark_begin("outer");
        work("inner", 1, 0);
        proffx_mark_end("outer");
    }
    return unused;
}

/* Pauses, resumes and exits while other threads are in the middle of their markers. */
static void race(void) {
    pthread_barrier_init(&barrier, NULL, 4);
    for (int i = 0; i < 3; i++)
        start(mark_for_ever, NULL);
    meet();
    for (int i = 0; i < 200; i++) {
        proffx_mark_pause();
        proffx_mark_resume();
    }
    nap(5);
    if (*argument)
        proffx_mark_detach();
}

static void fipp(void) {
    work("work", 1, 200);
    for (int i = 0; i < 2; i++) {
        fipp_start();
        work("work", 1, 200);
        fipp_stop();
        work("work", 3, 200);
    }
}

static atomic_int turn;

static void *mark_in_turn(void *data) {
    int number = *(int *)data;
    while (turn != number)
        nap(1);
    work("work", number, 0);
    turn--;
    return NULL;
}

static void thread_order(void) {
    int numbers[] = {1, 2, 3};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        threads[i] = start(mark_in_turn, &numbers[i]);
    turn = 3;
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    work("work", 9, 0);
}

static void forks(void) {
    proffx_mark_begin("parent");
    pid_t child = fork();
    if (child == 0) {
        REQUIRE(!proffx_mark_active());
        work("work", 50, 10);
        proffx_mark_end("parent");
        proffx_mark_pause();
        exit(0);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    proffx_mark_end("parent");
    simple();
}

static void execs(void) {
    if (*argument)
        simple();
    execl("/proc/self/exe", "mark-scenarios", "simple", "5", (char *)NULL);
    _exit(99);
}

/* Dies if it is the rank that the argument names, or if that is empty. */
static void killed(void) {
    const char *rank = getenv("PMI_RANK");
    work("work", 3, 200);
    if (!*argument || (rank && strcmp(rank, argument) == 0))
        raise(SIGKILL);
}

static void *work_and_wait(void *unused) {
    work("work", 1, 200);
    meet();
    meet();
    return unused;
}

static void few_descriptors(void) {
    pthread_t threads[12];
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32}) == 0);
    pthread_barrier_init(&barrier, NULL, 13);
    for (int i = 0; i < 12; i++)
        threads[i] = start(work_and_wait, NULL);
    meet();
    for (int i = 0; i < 8; i++)
        REQUIRE(open("/dev/null", O_RDONLY) >= 0);
    meet();
    for (int i = 0; i < 12; i++)
        pthread_join(threads[i], NULL);
}

static void *work_once(void *unused) {
    work("work", 1, 200);
    return unused;
}

static void many_threads(void) {
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32}) == 0);
    for (int i = 0; i < 100; i++)
        pthread_join(start(work_once, NULL), NULL);
}

static void closes_all(void) {
    simple();
    for (int fd = 3; fd < 2048; fd++)
        close(fd);
    errno = EDOM;
    work("work", 1, 0);
    REQUIRE(errno == EDOM);
}

/* The argument is the path of another copy of the library. */
static void second_copy(void) {
    void *copy = dlopen(argument, RTLD_NOW | RTLD_LOCAL);
    void (*begin)(const char *), (*pause_copy)(void);
    REQUIRE(copy);
    *(void **)&begin = dlsym(copy, "proffx_mark_begin");
    *(void **)&pause_copy = dlsym(copy, "proffx_mark_pause");
    REQUIRE(begin && pause_copy && begin != proffx_mark_begin);
    begin("work");
    touch(200);
    proffx_mark_end("work");
    pause_copy();
    dlclose(copy);
    simple();
}

#define SCENARIO(name)                                                                                       \
    { #name, name }

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        SCENARIO(simple),      SCENARIO(nothing),      SCENARIO(inactive),        SCENARIO(sleeper),
        SCENARIO(shapes),      SCENARIO(names),        SCENARIO(levels),          SCENARIO(unbalanced),
        SCENARIO(thread_exit), SCENARIO(exit_handler), SCENARIO(pauses),          SCENARIO(pause_others),
        SCENARIO(race),        SCENARIO(fipp),         SCENARIO(thread_order),    SCENARIO(forks),
        SCENARIO(execs),       SCENARIO(killed),       SCENARIO(few_descriptors), SCENARIO(many_threads),
        SCENARIO(closes_all),  SCENARIO(second_copy),
    };
    if (argc > 2)
        argument = argv[2];
    for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof *scenarios; i++)
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].run();
            return 0;
        }
    fputs("usage: mark-scenarios NAME [ARGUMENT]\n", stderr);
    return 2;
}
