/* The peak of memory for a text report, as counters of the same job would give it. */
#ifndef PX_MEMORY_ROOF_H
#define PX_MEMORY_ROOF_H

#include "catalog/catalog.h"
#include "model/printed.h"

/* Gives each row its peak, and sets the figures that rest on the profiler's own idea of it. */
void px_settle_memory_roof(px_printed *printed, const px_catalog *catalog);

#endif
