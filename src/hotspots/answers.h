/* Techniques as they suit a build: in its dialects, and without the options that it has already. */
#ifndef PX_HOTSPOTS_ANSWERS_H
#define PX_HOTSPOTS_ANSWERS_H

#include "catalog/playbook.h"
#include "profile/listings/build.h"

/* The code that techniques are meant for. With a zeroed build they are given as the playbook has them. */
typedef struct px_audience {
    const px_build *build;
    const px_loop_site *sites; /* without any, the whole build is meant */
    size_t count;
    px_choice chosen; /* overrides what the files show */
    const char *family;
} px_audience;

/* Completes the choice from source files, where the compiler has said nothing. */
px_choice px_choose_by_sources(const px_build *build, px_choice chosen);
/* A bit for each of px_dialects. */
unsigned px_dialects_for(const px_audience *audience);
/* Tells a table's views which dialects to show. */
void px_note_dialects(proffx_table *table, const px_audience *audience);
/* False if it is for another CPU, compiler or language, or in use already. */
bool px_is_worth_trying(const px_audience *audience, const px_technique *technique);
/* Fills the last row of a table of PX_TECHNIQUES, but for its cause. `registers` is as in px_meaning. */
void px_set_technique(proffx_table *table, const px_audience *audience, const px_technique *technique,
                      const char *registers);
/* The obstacle's technique at `index`, or NULL if that is not worth trying. */
const px_technique *px_answer_to(const px_audience *audience, const px_playbook *book,
                                 const px_meaning *obstacle, size_t index);

#endif
