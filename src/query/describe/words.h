/* explain, for the words that name no figure. */
#ifndef PX_QUERY_DESCRIBE_WORDS_H
#define PX_QUERY_DESCRIBE_WORDS_H

#include "query/ask/query.h"
#include "table/table.h"

/* Adds a row for each meaning of the word to a table that has explain's columns. With `advice_only`, just
 * those as a cause or a finding. */
proffx_status px_explain_word(const char *word, const proffx_query *query, bool advice_only,
                              proffx_table *table, proffx_error *error);

#endif
