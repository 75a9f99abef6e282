/* The call graph. */
#ifndef PX_PRINTED_GRAPH_H
#define PX_PRINTED_GRAPH_H

#include "formats/printed/reader.h"

/* A call graph has no tables: this takes every line. */
proffx_status px_graph_line(px_printed_reader *reader, const char *line);
proffx_status px_graph_close(px_printed_reader *reader);

#endif
