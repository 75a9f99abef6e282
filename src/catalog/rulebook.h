/* data/rules/rules.json: the limits that the analyses judge by, and the rules for findings. A rulebook owns
 * all that it points to and needs no profile. */
#ifndef PX_RULEBOOK_H
#define PX_RULEBOOK_H

#include "catalog/rule.h"

typedef struct px_limits {
    double disturbed_percent;     /* how far a rank's time in one run may be from its median over the runs */
    double outlier_percent;       /* how far a rank or thread may be from its peers */
    double share_noise;           /* percentage points by which a rank's share may leave 0 to 100 */
    double thread_share_noise;    /* the same for a thread */
    double same_percent;          /* a smaller change between two jobs is none */
    double unlike_work_percent;   /* of flop: vectorising or reordering one problem mostly changes less */
    double shortest_call_seconds; /* below it the measurement distorts a region */
    double even_percent;          /* a balance of at least this is even */
    double serial_percent;    /* of a loss; a thread or cause that accounts for this much is the only one */
    double same_work_percent; /* counts that explain less of an extra time leave it to a lower speed */
    double least_flop_rate;   /* a thread's flop per second, about 0.01 a cycle, below which they are not its
                                 work */
    double least_flop_per_instruction; /* with fewer, a rank's flop do not measure its work */
    double least_cpu_percent;          /* of its time; a thread that is on a CPU for less mostly sleeps */
    double least_samples;              /* with fewer, a share is uncertain by over 10 points (95 %) */
    double least_thread_samples;    /* of the busiest thread; with fewer, chance alone makes threads uneven */
    double mostly_mpi_percent;      /* of a region's time; above it the counters are mostly the library's */
    double many_messages;           /* of a rank; fewer cannot cost much by their latency */
    double longest_latency_seconds; /* a small message that takes longer waits for its partner */
    double large_message_bytes;     /* from here the bandwidth counts for more than the latency */
    double least_transfer_rate; /* bytes per second, a hundredth of a Tofu link's; a slower transfer mostly
                                   waits */
} px_limits;

typedef struct px_family_limits {
    const char *family;
    px_limits limits;
} px_family_limits;

typedef struct px_rule_list {
    px_rule *items;
    size_t count;
    px_strings figures; /* all that the conditions and texts name, in order of first use */
} px_rule_list;

/* A zeroed rulebook is empty. */
typedef struct px_rulebook {
    px_limits limits;
    px_family_limits *family_limits;
    size_t family_count;
    px_strings figures; /* those that a report shows for each region */
    px_rule_list findings;
    px_strings texts;
} px_rulebook;

/* Clear the rulebook even after a failure. */
proffx_status px_rulebook_load(px_rulebook *book, proffx_error *error);
void px_rulebook_clear(px_rulebook *book);
/* The limits for a family of CPUs: its own where it has some, else the general ones. */
px_limits px_rulebook_limits(const px_rulebook *book, const char *family);

#endif
