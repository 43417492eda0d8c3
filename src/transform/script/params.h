/* The params that a script is given from outside, as with `apply -p`. Each becomes a
 * transform.param.constant just before its first use, so that the log, a replay and the opt tool
 * see an ordinary script, and the steps before that use are the same whatever its value. */
#ifndef TRANSFORM_SCRIPT_PARAMS_H
#define TRANSFORM_SCRIPT_PARAMS_H

#include "transform/script/script.h"

typedef struct GivenParam {
    const char *name;  /* without its % */
    const char *value; /* an attribute, or a bare word for a string */
} GivenParam;

/* Puts the params in scope for a script that is yet to be read, in script->bindings. */
int params_declare(Script *script, const GivenParam *params, size_t count);

/* Gives each its value, where it is used without a definition, is an argument of the entry point,
 * is the result of a constant directly in it, or names a knob. Any other param is an error.
 * `entry` is the entry point, or the module around bare ops. */
int params_define(Script *script, Op *entry, const GivenParam *params, size_t count);

#endif
