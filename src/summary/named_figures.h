/* A misspelt figure would be unknown, and its rule would never speak. */
#ifndef PX_SUMMARY_NAMED_FIGURES_H
#define PX_SUMMARY_NAMED_FIGURES_H

#include "catalog/catalog.h"
#include "catalog/playbook.h"

/* Fails if a user's entry that applies to this CPU names a figure which no CPU has. */
proffx_status px_check_named_figures(const px_playbook *book, const px_catalog *catalog, proffx_error *error);

#endif
