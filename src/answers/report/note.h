#ifndef PX_ANSWERS_REPORT_NOTE_H
#define PX_ANSWERS_REPORT_NOTE_H

#include "diagnosis/accounting.h"

/* Says why a region has no verdict, and what its figures rest on. It may add nothing. */
void px_write_note(const px_summary *summary, size_t region, const px_accounting *accounting,
                   px_buffer *note);

#endif
