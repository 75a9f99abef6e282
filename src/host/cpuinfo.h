/* What this machine is. Only a header, since the command and libproffx-mark share no library. */
#ifndef PX_HOST_CPUINFO_H
#define PX_HOST_CPUINFO_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct px_host {
    char cpu_id[48]; /* an Arm chip's implementer and part, as "0x46:0x001"; "0x00:0x000" on others */
    long cores;      /* one more than the highest number of a core */
} px_host;

static inline void px_host_field(const char *line, const char *key, long *value) {
    const char *colon = strchr(line, ':');
    if (colon && strncmp(line, key, strlen(key)) == 0)
        *value = strtol(colon + 1, NULL, 0);
}

static inline px_host px_read_host(void) {
    long implementer = 0, part = 0, core = -1;
    FILE *file = fopen("/proc/cpuinfo", "re");
    for (char line[256]; file && fgets(line, sizeof line, file);) {
        px_host_field(line, "processor", &core);
        px_host_field(line, "CPU implementer", &implementer);
        px_host_field(line, "CPU part", &part);
    }
    if (file)
        fclose(file);
    px_host host = {.cores = core + 1};
    snprintf(host.cpu_id, sizeof host.cpu_id, "0x%02lx:0x%03lx", implementer, part);
    return host;
}

#endif
