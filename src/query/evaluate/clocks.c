#include "query/evaluate/clocks.h"

#include <math.h>

/* Of the threads that were timed for at least so many ticks. 0 if there is none. */
static double fastest_thread(const px_header *header, const px_rows *rows, double least_ticks) {
    uint32_t both = 1u << header->cycles_column | 1u << header->time_column;
    double most = 0;
    for (size_t row = 0; row < rows->count; row++) {
        double ticks = (double)px_rows_count(rows, header->time_column, row);
        if (ticks >= least_ticks && !(rows->missing && rows->missing[row] & both))
            most = fmax(most, (double)px_rows_count(rows, header->cycles_column, row) / ticks);
    }
    return most * header->ticks_per_second;
}

/* The timer and the counter are not read at one instant, so a short stay counts only if all are short. */
double px_measured_hz(const px_family *family, const px_header *header, const px_rows *rows) {
    const double long_stay_seconds = 1e-3;
    double hz = fastest_thread(header, rows, long_stay_seconds * header->ticks_per_second);
    double mhz = px_family_clock_near(family, (hz > 0 ? hz : fastest_thread(header, rows, 1)) / 1e6);
    return mhz > 0 ? mhz * 1e6 : NAN;
}

static double hz_of(const px_clocked *threads, size_t member) {
    return 1e6 *
           px_clock_of(threads->header, threads->spawn, threads->rows->process[threads->members[member]]);
}

double px_mean_hz(const px_clocked *threads) {
    double sum = 0;
    for (size_t i = 0; i < threads->count; i++)
        sum += hz_of(threads, i);
    return sum / (double)threads->count;
}

double px_counted_seconds(const px_clocked *threads) {
    double sum = 0;
    for (size_t i = 0; i < threads->count; i++)
        sum += (double)px_rows_count(threads->rows, threads->header->cycles_column, threads->members[i]) /
               hz_of(threads, i);
    return sum;
}
