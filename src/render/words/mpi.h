/* The headlines on where a region's time goes. Each adds nothing where the report has no such figures. */
#ifndef PX_RENDER_WORDS_MPI_H
#define PX_RENDER_WORDS_MPI_H

#include "render/sections.h"

void px_say_time_split(px_buffer *text, const px_section *section);
void px_say_efficiencies(px_buffer *text, const px_section *section);
void px_say_costliest_calls(px_buffer *text, const px_section *section);
/* For a region's rows of a scaling's losses. */
void px_say_loss(px_buffer *text, px_slice losses);

#endif
