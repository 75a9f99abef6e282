/* The locales that the library works in, whatever its caller has set. They last as long as the process. */
#ifndef PX_LOCALES_H
#define PX_LOCALES_H

#include <locale.h>

/* "C": a full stop in numbers. It is built into libc, so it cannot fail. */
locale_t px_locale_of_numbers(void);
/* "C.UTF-8": text is characters. Where that cannot be loaded it is "C", and text is bytes. */
locale_t px_locale_of_text(void);

#endif
