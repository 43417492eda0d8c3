/* For the C of a built-in dialect, which does what its description cannot. dialects/NAME/NAME.c
 * defines `const DialectCode NAME_code`, and the build finds it by that file's name. */
#ifndef DIALECTS_DIALECTS_H
#define DIALECTS_DIALECTS_H

#include "syntax/format/format.h"

/* A row of a table gives only the members that it needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#endif
