#include "allocator.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

/* The sanitizer allocates before its shadow memory exists. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define REAL(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)

void *__libc_malloc(size_t size), *__interceptor_malloc(size_t size) __attribute__((weak));
void *__libc_calloc(size_t count, size_t size),
    *__interceptor_calloc(size_t count, size_t size) __attribute__((weak));
void *__libc_realloc(void *old, size_t size),
    *__interceptor_realloc(void *old, size_t size) __attribute__((weak));
void __libc_free(void *block), __interceptor_free(void *block) __attribute__((weak));

/* The blocks allocated while watching, in a table with linear probing. */
enum { SLOTS = 1 << 16 };

static struct {
    pthread_mutex_t lock;
    bool watching, for_good;
    pthread_t thread;
    size_t failing, stack_count;
    uint64_t *stacks;
    allocator_report report;
    void *live[SLOTS];
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

UNCHECKED static size_t find(const void *block) {
    size_t slot = (size_t)((uint64_t)(uintptr_t)block * 0x9e3779b97f4a7c15u >> 48);
    while (state.live[slot] && state.live[slot] != block)
        slot = (slot + 1) % SLOTS;
    return slot;
}

UNCHECKED static void *remember(void *block) {
    if (!state.watching || !block)
        return block;
    pthread_mutex_lock(&state.lock);
    state.live[find(block)] = block;
    if (++state.report.leaks > SLOTS / 2)
        abort();
    pthread_mutex_unlock(&state.lock);
    return block;
}

UNCHECKED static void forget(const void *block) {
    if (!state.watching || !block)
        return;
    pthread_mutex_lock(&state.lock);
    size_t slot = find(block);
    if (state.live[slot]) {
        state.live[slot] = NULL;
        state.report.leaks--;
        for (void *next; (next = state.live[slot = (slot + 1) % SLOTS]) != NULL;) {
            state.live[slot] = NULL;
            state.live[find(next)] = next;
        }
    }
    pthread_mutex_unlock(&state.lock);
}

typedef struct stack {
    uint64_t hash;
    int depth;
} stack;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *context) {
    stack *so_far = context;
    so_far->hash = so_far->hash * 0x100000001b3u + _Unwind_GetIP(frame);
    return ++so_far->depth < 8 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Not backtrace, which loads a library and so allocates. */
static uint64_t hash_of_stack(void) {
    stack whole = {0};
    _Unwind_Backtrace(add_frame, &whole);
    return whole.hash;
}

UNCHECKED static bool fails(void) {
    if (!state.watching || !pthread_equal(pthread_self(), state.thread))
        return false;
    size_t number = state.report.requests++;
    if (number < state.stack_count)
        state.stacks[number] = hash_of_stack();
    bool failing = number == state.failing || (state.for_good && number > state.failing);
    errno = failing ? ENOMEM : errno;
    return failing;
}

void allocator_start(size_t failing, bool for_good) {
    if (state.report.leaks)
        memset(state.live, 0, sizeof state.live);
    state.report = (allocator_report){0};
    state.failing = failing;
    state.for_good = for_good;
    state.thread = pthread_self();
    state.stack_count = 0;
    state.watching = true;
}

void allocator_trace(uint64_t *stacks, size_t most) {
    allocator_start(SIZE_MAX, false);
    state.stacks = stacks;
    state.stack_count = most;
}

allocator_report allocator_stop(void) {
    state.watching = false;
    return state.report;
}

UNCHECKED void *malloc(size_t size) {
    return fails() ? NULL : remember(REAL(malloc)(size));
}

UNCHECKED void *calloc(size_t nmemb, size_t size) {
    return fails() ? NULL : remember(REAL(calloc)(nmemb, size));
}

UNCHECKED void *realloc(void *ptr, size_t size) {
    if (fails())
        return NULL;
    forget(ptr);
    return remember(REAL(realloc)(ptr, size));
}

UNCHECKED void free(void *ptr) {
    forget(ptr);
    REAL(free)(ptr);
}

/* The sanitizer's versions of these three would not go through the functions above. */
void *reallocarray(void *ptr, size_t nmemb, size_t size) {
    size_t bytes;
    return __builtin_mul_overflow(nmemb, size, &bytes) ? NULL : realloc(ptr, bytes ? bytes : 1);
}

char *strndup(const char *string, size_t n) {
    size_t length = strnlen(string, n);
    char *copy = malloc(length + 1);
    if (copy)
        *(char *)mempcpy(copy, string, length) = '\0';
    return copy;
}

char *strdup(const char *s) {
    return strndup(s, strlen(s));
}
