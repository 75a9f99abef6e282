/* How a program drives the stand-in for an A64FX. */
#ifndef FAKE_A64FX_H
#define FAKE_A64FX_H

#include <stdbool.h>

/* Says which thread this is. A frozen thread's clock moves only by fake_work. */
void fake_enter(int number, bool frozen);
void fake_work(void);

#endif
