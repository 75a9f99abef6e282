/* The words for what stands for a thread's work. */
#ifndef PX_RENDER_WORDS_MEASURES_H
#define PX_RENDER_WORDS_MEASURES_H

#include "render/sections.h"

typedef struct px_measure_words {
    const char *name;    /* in the part `balance`; "" if the work is unknown */
    const char *basis;   /* of the threads' balance, or why there is none */
    const char *caption; /* of the heat map */
} px_measure_words;

const px_measure_words *px_measure_of(const px_section *section);

#endif
