/* Everything that runs on several threads. This is the suite to run under ThreadSanitizer. */
#include "jobs.h"

#include "base/text.h"
#include "table/table.h"

#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ASKERS = 6 };

/* Past 4 MiB, so that it is read on demand, and with files large enough to be read in blocks. */
static const char *large_job(enum synth_cpu cpu) {
    struct synth_options job = cpu == SYNTH_FX10 ? job_of(cpu, 96, 16, 8) : job_of(cpu, 120, 12, 6);
    job.runs = 7;
    return job_folder(&job);
}

static const char *const names = "elapsed_time,calls";

static proffx_status ask(const proffx_profile *profile, size_t question, char **text) {
    proffx_table *table;
    proffx_query *query = proffx_query_new();
    proffx_query_set_level(query, PROFFX_LEVEL_PROCESS);
    proffx_status status = question == 0
                               ? proffx_get_range(profile, names, "dense*", "1", "0-3", &table, NULL)
                           : question == 1 ? proffx_get(profile, names, NULL, &table, NULL)
                           : question == 3 ? proffx_report(profile, NULL, 0, &table, NULL)
                                           : proffx_export(profile, query, &table, NULL);
    *text = NULL;
    if (status == PROFFX_OK)
        status = proffx_table_render(table, PROFFX_FORMAT_JSON, text, NULL);
    proffx_table_free(table);
    proffx_query_free(query);
    return status;
}

enum { QUESTIONS = 4 };

static void answer_all(const char *folder, unsigned jobs, char **answers) {
    proffx_profile *profile = job_open(folder, jobs);
    for (size_t i = 0; i < QUESTIONS; i++)
        REQUIRE(ask(profile, i, &answers[i]) == PROFFX_OK);
    proffx_profile_free(profile);
}

static void free_all(char **answers) {
    for (size_t i = 0; i < QUESTIONS; i++)
        proffx_string_free(answers[i]);
}

static void the_thread_count_changes_nothing(void) {
    for (int i = 0; i < 2; i++) {
        const char *folder = large_job(i ? SYNTH_A64FX : SYNTH_FX10);
        char *expected[QUESTIONS], *answers[QUESTIONS];
        answer_all(folder, 1, expected);
        for (unsigned jobs = 2; jobs <= 8; jobs *= 4) {
            answer_all(folder, jobs, answers);
            for (size_t k = 0; k < QUESTIONS; k++)
                REQUIRE_TEXT(answers[k], expected[k]);
            free_all(answers);
        }
        free_all(expected);
    }
}

static void a_table_is_written_the_same_on_many_threads(void) {
    proffx_profile *profile = job_open(large_job(SYNTH_FX10), 1);
    proffx_table *table;
    REQUIRE_OK(proffx_export(profile, NULL, &table, &unit_error));
    for (proffx_format format = PROFFX_FORMAT_CSV; format <= PROFFX_FORMAT_JSON; format++) {
        char *texts[2];
        for (unsigned i = 0; i < 2; i++) {
            table->jobs = 1 + 2 * i;
            REQUIRE_OK(proffx_table_render(table, format, &texts[i], &unit_error));
        }
        size_t rows = 0;
        for (const char *at = texts[1]; *at; at++)
            rows += *at == '\n' && at[1] &&
                    (format == PROFFX_FORMAT_CSV || px_text_starts(at, "\n{\"region\":\""));
        REQUIRE(rows == proffx_table_row_count(table));
        REQUIRE_TEXT(texts[1], texts[0]);
        proffx_string_free(texts[0]);
        proffx_string_free(texts[1]);
    }
    proffx_table_free(table);
    proffx_profile_free(profile);
}

typedef struct asker {
    const proffx_profile *profile;
    size_t first;
    char *answers[QUESTIONS];
} asker;

static void *ask_in_turn(void *context) {
    asker *self = context;
    for (size_t i = self->first; i < self->first + QUESTIONS; i++)
        (void)ask(self->profile, i % QUESTIONS, &self->answers[i % QUESTIONS]);
    return NULL;
}

/* Not atomic: the library promises never to call it from two threads at once. */
static void count_call(void *context, uint64_t done, uint64_t total) {
    *(uint64_t *)context += done <= total;
}

static void one_profile_answers_many_threads(void) {
    const char *folder = large_job(SYNTH_A64FX);
    char *expected[QUESTIONS];
    answer_all(folder, 1, expected);
    uint64_t calls = 0;
    proffx_profile *profile;
    proffx_options *options = proffx_options_new();
    proffx_options_set_jobs(options, 2);
    proffx_options_set_progress(options, count_call, &calls);
    REQUIRE_OK(proffx_profile_open_paths(&folder, 1, options, &profile, &unit_error));
    pthread_t threads[ASKERS];
    asker askers[ASKERS];
    for (size_t i = 0; i < ASKERS; i++) {
        askers[i] = (asker){.profile = profile, .first = i};
        REQUIRE(pthread_create(&threads[i], NULL, ask_in_turn, &askers[i]) == 0);
    }
    for (size_t i = 0; i < ASKERS; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < ASKERS; i++) {
        for (size_t k = 0; k < QUESTIONS; k++)
            REQUIRE_TEXT(askers[i].answers[k], expected[k]);
        free_all(askers[i].answers);
    }
    REQUIRE(calls > 0);
    free_all(expected);
    proffx_profile_free(profile);
    proffx_options_free(options);
}

static void *open_and_ask(void *context) {
    proffx_profile *profile;
    char *text = NULL;
    if (proffx_profile_open(context, &profile, NULL) == PROFFX_OK)
        (void)ask(profile, 2, &text);
    proffx_profile_free(profile);
    return text;
}

static void profiles_open_side_by_side(void) {
    struct synth_options job = job_of(SYNTH_FX10, 2, 4, 2);
    void *folder = (void *)job_folder(&job), *texts[ASKERS];
    pthread_t threads[ASKERS];
    for (size_t i = 0; i < ASKERS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, open_and_ask, folder) == 0);
    for (size_t i = 0; i < ASKERS; i++)
        pthread_join(threads[i], &texts[i]);
    char *expected = open_and_ask(folder);
    REQUIRE(expected);
    for (size_t i = 0; i < ASKERS; i++) {
        REQUIRE_TEXT(texts[i], expected);
        proffx_string_free(texts[i]);
    }
    proffx_string_free(expected);
}

typedef struct stall {
    sem_t reached, released;
    bool over;
} stall;

static void stall_once(void *context, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    stall *at = context;
    if (at->over)
        return;
    at->over = true;
    sem_post(&at->reached);
    sem_wait(&at->released);
}

static void *load_whole(void *profile) {
    return proffx_profile_load(profile, NULL) == PROFFX_OK ? profile : NULL;
}

static proffx_profile *open_stalling(stall *at) {
    const char *folder = large_job(SYNTH_FX10);
    proffx_profile *profile;
    proffx_options *options = proffx_options_new();
    proffx_options_set_jobs(options, 1);
    proffx_options_set_progress(options, stall_once, at);
    REQUIRE_OK(proffx_profile_open_paths(&folder, 1, options, &profile, &unit_error));
    proffx_options_free(options);
    return profile;
}

static void a_child_forked_during_a_load_can_load(void) {
    stall at = {.over = false};
    pthread_t loader;
    int outcome = -1;
    REQUIRE(sem_init(&at.reached, 0, 0) == 0 && sem_init(&at.released, 0, 0) == 0);
    proffx_profile *profile = open_stalling(&at);
    REQUIRE(pthread_create(&loader, NULL, load_whole, profile) == 0);
    sem_wait(&at.reached);
    pid_t child = fork();
    if (child == 0) {
        alarm(120);
        _exit(load_whole(profile) ? 0 : 1);
    }
    waitpid(child, &outcome, 0);
    sem_post(&at.released);
    pthread_join(loader, NULL);
    proffx_profile_free(profile);
    REQUIRE(outcome == 0);
}

const unit_case unit_cases[] = {
    UNIT_CASE(a_child_forked_during_a_load_can_load),
    UNIT_CASE(the_thread_count_changes_nothing),
    UNIT_CASE(a_table_is_written_the_same_on_many_threads),
    UNIT_CASE(one_profile_answers_many_threads),
    UNIT_CASE(profiles_open_side_by_side),
    {0},
};
