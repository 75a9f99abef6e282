/* Where and on what the threads run. */
#ifndef PX_MARK_MACHINE_H
#define PX_MARK_MACHINE_H

#include "state.h"

/* Notes the CPU and its vector length, and makes room for the descriptors of its events. */
void px_machine_survey(px_recorder *recorder);
/* Gives their fate to events whose codes would count something else here. */
void px_machine_refuse(const px_recorder *recorder, uint8_t *fates);
/* Notes the cores and the CPU time of a thread that is alive. */
void px_machine_note_thread(px_thread *thread);

#endif
