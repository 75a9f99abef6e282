/* Finding the document that describes a CPU: one of data/cpus, or a user's file, laid over what it extends.
 */
#ifndef PX_CATALOG_CPUS_H
#define PX_CATALOG_CPUS_H

#include "base/error.h"

#include <stdbool.h>

struct cJSON;

/* True if what the user gave for a CPU is a path, and not a name. */
bool px_is_cpu_file(const char *cpu);
/* `cpu` is a family, a chip or a path. An unknown name fails with the choices. For this folder. The caller
 * deletes the document, even after a failure. Its "family" then lists its own name and those that it extends.
 */
proffx_status px_cpu_open(const char *cpu, const char *encoding, struct cJSON **document,
                          proffx_error *error);
/* Fails for an unknown name. A file is read only with a profile. */
proffx_status px_check_cpu(const char *cpu, proffx_error *error);

#endif
