/* Most samples repeat the text of an earlier one. Those are known by its hash and added up here, which spares
 * taking their frames apart. It is a cache of bounded size: what it drops goes into the tally.
 *
 * The texts are not kept. A new one is mistaken for another with a chance of about 1 in 10^14. */
#ifndef PX_STACKS_MEMO_H
#define PX_STACKS_MEMO_H

#include "formats/stacks/tally.h"

typedef struct px_memo {
    px_stacks_tally *tally; /* borrowed */
    struct px_memo_slot *slots;
    size_t slot_count;
    px_map path_of; /* by hash */
    struct px_memo_path *paths;
    uint32_t *names; /* of the paths */
    size_t path_capacity, name_count, name_capacity;
} px_memo;

/* Those that return a bool give false when out of memory. Clear the memo even then. */

/* For a file of that many bytes. */
bool px_memo_open(px_memo *memo, px_stacks_tally *tally, uint64_t size);
/* Notes the stack and the line that a text stands for, and how many lines of the file it takes. */
bool px_memo_learn(px_memo *memo, uint64_t hash, const px_stack *stack, uint32_t lines);
/* Adds weight to a track for a text that is known, and gives its lines. Otherwise `*lines` is PX_NONE. */
bool px_memo_add(px_memo *memo, uint64_t hash, uint32_t track, uint64_t weight, uint32_t *lines);
/* Hands all weights to the tally, and forgets the texts. */
bool px_memo_flush(px_memo *memo);
void px_memo_clear(px_memo *memo);

#endif
