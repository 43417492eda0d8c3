/* The choices that a script leaves open: its transform.tune.knob ops, and those of its
 * transform.tune.alternatives ops that no param decides. */
#ifndef TRANSFORM_SCRIPT_KNOBS_H
#define TRANSFORM_SCRIPT_KNOBS_H

#include "transform/script/script.h"

/* Appends, as Op *, those that `entry` can reach. It may be NULL. */
int knobs_list(Script *script, Op *entry, Buffer *knobs);

/* NULL if the op is not a knob. */
const char *knob_name(const Op *op);
bool knob_is_selected(const Op *knob);

/* Gives an array of the options, or NULL if the knob does not list them. */
int knob_options(Script *script, const Op *knob, const Attribute **options);

/* It fails unless `value` is an option. A number need not have the option's type. */
int knob_select(Script *script, Op *knob, Attribute *value);

#endif
