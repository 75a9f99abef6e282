/* A metric from the catalog and one of your own, for each process.
 *
 *     cc metric.c $(pkg-config --cflags --libs proffx) -o metric
 *     ./metric data
 */
#include <proffx.h>

int main(int argc, char **argv) {
    proffx_error error = {PROFFX_ERROR_MEMORY, "out of memory"};
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    proffx_query *query = proffx_query_new();
    if (query)
        proffx_query_set_level(query, PROFFX_LEVEL_PROCESS);
    int failed = !query || proffx_query_define(query, "bytes_per_flop = memory_bytes / flop", &error) ||
                 proffx_profile_open(argc > 1 ? argv[1] : "data", &profile, &error) ||
                 proffx_get(profile, "gflops,bytes_per_flop", query, &table, &error) ||
                 proffx_table_write(table, PROFFX_FORMAT_TABLE, stdout, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    proffx_table_free(table);
    proffx_profile_free(profile);
    proffx_query_free(query);
    return failed;
}
