/* Light steps that wait to be recorded: see steps_settle() in history/command.h. Such a step has
 * its id, its change and its old row in the tables. What waits is its rows in steps, _changes and
 * _modified, and its part of the checksum. */
#ifndef HISTORY_WAITING_H
#define HISTORY_WAITING_H

#include "history/command.h"

/* Ends the open step, all of which was one annotation. */
int waiting_add(Command *command);

#endif
