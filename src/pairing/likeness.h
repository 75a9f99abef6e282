/* Whether the times of a region in two of a matching's jobs are times of the same thing. Jobs are indices,
 * and their summaries may have dropped their ranks. */
#ifndef PX_PAIRING_LIKENESS_H
#define PX_PAIRING_LIKENESS_H

#include "pairing/matching.h"

typedef enum px_unlike {
    PX_UNLIKE_CALLS = 1 << 0,
    PX_UNLIKE_WORK = 1 << 1,
    PX_UNLIKE_SIZE = 1 << 2,
    PX_UNLIKE_MACHINE = 1 << 3,
    PX_UNLIKE_DISTURBED = 1 << 4, /* this and the rest are of either job by itself */
    PX_UNLIKE_RUNS = 1 << 5,      /* its runs do not belong together */
    PX_UNLIKE_UNSTEADY = 1 << 6,  /* it has no usual time; known only while a summary has its ranks */
    PX_UNLIKE_ANY = (1 << 7) - 1
} px_unlike;

typedef struct px_pairing {
    const px_matching *matching;
    size_t region;
    size_t jobs[2];       /* the reference, and the job that is held against it */
    const char *names[2]; /* what a sentence calls them */
    double growth;        /* how many times the reference's work is expected of the other; 0 means 1 */
    bool allows_tuning;   /* less work is not unlike, if the counts show that the code changed and not the
                             problem */
} px_pairing;

/* Adds the figures that the tests need to those of a summary's request. False when out of memory. */
bool px_add_likeness_figures(px_strings *figures);
/* True if a part of one job is held against the whole of a larger one, so that only counts a thread compare.
 */
bool px_pairs_by_thread(const px_pairing *pair);
/* A figure of the region in the first (0) or the second (1) job. */
double px_paired_figure(const px_pairing *pair, int side, const char *name);
/* A count of one of them, or where it has none, what its rate, unless NULL, comes to.
 * It is that of the mean thread if the jobs pair by thread. */
double px_paired_total(const px_pairing *pair, int side, const char *count, const char *billions_a_second);
/* The second job's total over the first's. */
double px_paired_ratio(const px_pairing *pair, const char *count, const char *rate);
/* The second job's clock over the first's; 1 if they are alike, unknown, or of two CPUs. */
double px_clock_ratio(const px_pairing *pair);
/* Which of the `kinds` hold. None, if a job lacks the region. Unless `text` is NULL, adds a clause for each.
 */
unsigned px_unlikeness(const px_pairing *pair, unsigned kinds, px_buffer *text);
/* One warning for all the regions, from the pairing's on, in which any of the `kinds` hold. */
void px_warn_of_unlikeness(px_pairing pair, unsigned kinds, proffx_table *table);
/* Adds the published names of the kinds, as in "calls,work". */
void px_name_unlikeness(unsigned kinds, px_buffer *text);
/* Adds a clause, after "; " unless it is the first. */
void px_add_clause(px_buffer *text, const char *format, ...) PX_PRINTF(2, 3);
/* True if the files hold fewer processes than the job had, so that its totals are too small. */
bool px_lacks_ranks(const px_summary *job);

#endif
