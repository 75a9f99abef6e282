/* Writing a table that has a schema, row by row and by named column. As in table.h, nothing is done to a NULL
 * or failed table, and px_table_finish reports a lack of memory. */
#ifndef PX_ROWS_H
#define PX_ROWS_H

#include "table/parts.h"
#include "table/table.h"

/* `variant` has the PX_IF_* flags that hold. NULL when out of memory. */
proffx_table *px_table_of(const px_schema *schema, unsigned variant);
/* The same for a table from px_table_new, where warnings come before the variant is known. */
void px_table_declare(proffx_table *table, const px_schema *schema, unsigned variant);
/* Gives a metric's column its unit, and before any row adds it if the schema has not. */
void px_table_add_figure(proffx_table *table, const char *name, const char *unit);

/* Starts a row in which every value is missing. */
void px_add_row(proffx_table *table);
/* Each sets a cell of the last row, and does nothing if this variant has no such column. A number is
 * converted to the column's type. NaN, an infinity, PX_NONE as an id and NULL leave the value missing. */
void px_set_real(proffx_table *table, px_number_column column, double value);
void px_set_count(proffx_table *table, px_number_column column, uint64_t value);
void px_set_id(proffx_table *table, px_number_column column, uint32_t id);
void px_set_missing(proffx_table *table, px_number_column column, px_missing reason);
void px_set_text(proffx_table *table, px_text_column column, const char *text);
void px_set_format(proffx_table *table, px_text_column column, const char *format, ...) PX_PRINTF(3, 4);
/* Takes the buffer's text and clears the buffer. An empty or NULL buffer leaves the value missing. */
void px_set_buffer(proffx_table *table, px_text_column column, px_buffer *buffer);
void px_set_region(proffx_table *table, const char *name, int64_t number, uint32_t spawn);

#endif
