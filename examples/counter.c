/* One counter for a range of threads.
 *
 *     cc counter.c $(pkg-config --cflags --libs proffx) -o counter
 *     ./counter data L2_miss_dm stream_triad 1 0-7
 */
#include <proffx.h>

int main(int argc, char **argv) {
    if (argc != 6) {
        fprintf(stderr, "usage: %s PATH NAME REGION PROCESSES THREADS\n", argv[0]);
        return 2;
    }
    proffx_error error;
    proffx_profile *profile = NULL;
    proffx_table *table = NULL;
    int failed = proffx_profile_open(argv[1], &profile, &error) ||
                 proffx_get_range(profile, argv[2], argv[3], argv[4], argv[5], &table, &error) ||
                 proffx_table_write(table, PROFFX_FORMAT_CSV, stdout, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    proffx_table_free(table);
    proffx_profile_free(profile);
    return failed;
}
