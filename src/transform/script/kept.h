/* The aliases and named sequences that bare ops have defined, which later ones may use. They
 * belong to a step, so they come and go with undo, restore and the sessions. */
#ifndef TRANSFORM_SCRIPT_KEPT_H
#define TRANSFORM_SCRIPT_KEPT_H

#include "history/command.h"
#include "transform/script/script.h"

/* Before `text` is read: binds the aliases that it may use. */
int kept_bind_aliases(Script *script, const char *text, size_t length);
/* Once it and the libraries are: adds the sequences that it refers to and they lack. */
int kept_add_sequences(Script *script);
/* Once it has run: keeps what it defined, in a step of its own if the command has made none. */
int kept_save(Script *script, Command *command, bool has_steps);

#endif
