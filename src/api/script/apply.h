/* The part of applying a script that other commands share. */
#ifndef API_APPLY_H
#define API_APPLY_H

#include "api/connection.h"
#include "transform/interpreter/apply.h"

/* transform_apply(), with the connection's entry point and libraries. */
int apply_with_settings(irdb *db, Application application);

#endif
