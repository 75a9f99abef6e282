#include "numbering.h"

/* Null unless the program brings an OpenMP runtime. */
extern int omp_get_level(void) __attribute__((weak));
extern int omp_get_ancestor_thread_num(int level) __attribute__((weak));

int px_openmp_number(void) {
    if (!omp_get_level || !omp_get_ancestor_thread_num)
        return 0;
    int levels = omp_get_level();
    for (int level = 2; level <= levels; level++)
        if (omp_get_ancestor_thread_num(level) != 0)
            return 0;
    return levels > 0 ? omp_get_ancestor_thread_num(1) : 0;
}

/* The kernel hands out ids in rising order, and wraps round to below the process's own. */
static uint32_t age_rank(const px_thread *thread, pid_t pid) {
    return (uint32_t)thread->tid - (uint32_t)pid;
}

static px_thread *sort_by_creation(px_thread *list, pid_t pid) {
    /* The list is nearly newest first, so nearly every thread goes in at the head. */
    px_thread *sorted = NULL;
    while (list) {
        px_thread *thread = list, **place = &sorted;
        list = list->next;
        while (*place && age_rank(*place, pid) < age_rank(thread, pid))
            place = &(*place)->next;
        thread->next = *place;
        *place = thread;
    }
    return sorted;
}

/* Moves the totals, and leaves what went wrong on `from` to be reported. */
static void take_over(px_recorder *recorder, px_thread *to, px_thread *from) {
    int event_count = recorder->settings.event_count;
    for (px_region *region = from->regions.first; region; region = region->next) {
        px_region *sum = px_regions_get(&to->regions, &region->key, event_count);
        if (sum) {
            sum->first_time = sum->calls ? sum->first_time : region->first_time;
            sum->last_time = region->calls ? region->last_time : sum->last_time;
            sum->calls += region->calls;
            sum->time += region->time;
            for (int i = 0; i < event_count; i++) {
                sum->total[i].count += region->total[i].count;
                sum->total[i].enabled += region->total[i].enabled;
                sum->total[i].running += region->total[i].running;
            }
        } else {
            recorder->dropped_markers += 2 * region->calls;
        }
        region->calls = 0;
    }
    for (int i = 0; i < event_count; i++)
        if (from->fates[i] != PX_COUNTED)
            to->fates[i] = from->fates[i];
    to->last_time = from->last_time;
}

/* Threads of two teams that ran side by side cannot share a number; the later one keeps none. */
static void give_openmp_number(px_recorder *recorder, px_thread *thread) {
    px_thread *holder = recorder->threads;
    while (holder != thread && holder->number != thread->openmp_number)
        holder = holder->next;
    if (holder != thread) {
        if (holder->unreadable || thread->unreadable || holder->last_time > thread->first_time)
            return;
        take_over(recorder, holder, thread);
    }
    thread->number = thread->openmp_number;
}

void px_threads_number(px_recorder *recorder) {
    int highest = 0;
    recorder->threads = sort_by_creation(recorder->threads, recorder->pid);
    for (px_thread *thread = recorder->threads; thread; thread = thread->next) {
        thread->number = thread->tid == recorder->pid ? 0 : -1;
        if (thread->number < 0 && thread->openmp_number > 0)
            give_openmp_number(recorder, thread);
        if (thread->number > highest)
            highest = thread->number;
    }
    for (px_thread *thread = recorder->threads; thread; thread = thread->next)
        if (thread->number < 0)
            thread->number = ++highest;
}
