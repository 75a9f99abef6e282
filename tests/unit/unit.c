#include "unit.h"

#include "base/strings.h"

#include <CUnit/Basic.h>
#include <ftw.h>

proffx_error unit_error;
static uint64_t random_state;
static char folder[4096];
static px_strings paths;

void unit_abandon(const char *file, unsigned line, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    CU_assertImplementation(CU_FALSE, line, text, file, "", CU_TRUE);
    abort();
}

void unit_require_text(const char *file, unsigned line, const char *actual, const char *expected) {
    if (!actual || strcmp(actual, expected) != 0)
        unit_abandon(file, line, "'%.900s' is not '%.900s'", actual ? actual : "(null)", expected);
    CU_PASS("equal");
}

uint64_t unit_random(void) {
    return px_mix(random_state += 0x9e3779b97f4a7c15u);
}

size_t unit_below(size_t bound) {
    return (size_t)(unit_random() % bound);
}

const char *unit_path(void) {
    char path[sizeof folder + 32];
    snprintf(path, sizeof path, "%s/%zu", folder, paths.count);
    uint32_t id = px_strings_add_text(&paths, path);
    REQUIRE(id != PX_NONE);
    return paths.items[id].text;
}

const char *unit_file(const void *bytes, size_t size) {
    const char *path = unit_path();
    FILE *file = fopen(path, "w");
    REQUIRE(file);
    size_t written = fwrite(bytes, 1, size, file);
    REQUIRE(fclose(file) == 0 && written == size);
    return path;
}

static void reseed(void) {
    random_state = 0;
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *position) {
    (void)facts, (void)type, (void)position;
    return remove(path);
}

int main(int argc, char **argv) {
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/proffx-unit-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder) || CU_initialize_registry() != CUE_SUCCESS)
        return 1;
    CU_pSuite suite = CU_add_suite_with_setup_and_teardown(argv[0], NULL, NULL, reseed, NULL);
    for (const unit_case *each = unit_cases; each->name; each++)
        if (argc < 2 || strcmp(argv[1], each->name) == 0)
            CU_add_test(suite, each->name, each->run);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    bool passed =
        CU_basic_run_tests() == CUE_SUCCESS && CU_get_number_of_tests_run() && !CU_get_number_of_failures();
    CU_cleanup_registry();
    px_strings_clear(&paths);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return !passed;
}
