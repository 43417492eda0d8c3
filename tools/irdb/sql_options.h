/* The options that the commands which run users' SQL share. */
#ifndef SQL_OPTIONS_H
#define SQL_OPTIONS_H

#include "cli.h"

#define PARAMETER_OPTION                                                                           \
    { "-p", "NAME=VALUE", "bind :NAME, as a number if VALUE is plainly one and else as text" }
#define WHERE_OPTION                                                                               \
    { "--where", "SQL", "a condition, in which $a is that value's id and $op the op's" }

/* From each -p. free_parameters() must follow, even after a failure. */
int parse_parameters(const Call *call, irdb_parameter **parsed);
void free_parameters(irdb_parameter *parameters);

#endif
