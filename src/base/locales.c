#include "base/locales.h"

#include <pthread.h>

static locale_t numbers, text;

static void load_numbers(void) {
    numbers = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static void load_text(void) {
    text = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t px_locale_of_numbers(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_numbers);
    return numbers;
}

locale_t px_locale_of_text(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_text);
    return text ? text : px_locale_of_numbers();
}
