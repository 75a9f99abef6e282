/* Which columns a comparison has. Their names ignore case, as those of metrics do. */
#ifndef PX_ANSWERS_COMPARE_COLUMNS_H
#define PX_ANSWERS_COMPARE_COLUMNS_H

#include "query/ask/query.h"
#include "table/table.h"

/* Added to a parameter whose name is taken. */
#define PX_PARAMETER_SUFFIX "_param"

bool px_is_standard_column(const char *name);
/* PROFFX_NO_COLUMN if there is none. */
size_t px_column_named(const proffx_table *table, const char *name);
/* A digest says which way each of its metrics is better, since only its profile has the catalog. */
void px_note_better(proffx_table *digest, const char *name, px_better better);
px_better px_noted_better(const proffx_table *digest, const char *name);
/* The names that the query asks for, defines or sorts by, less the standard columns and the parameters. */
proffx_status px_further_columns(const proffx_table *listing, const proffx_query *query, px_strings *names,
                                 proffx_error *error);

#endif
