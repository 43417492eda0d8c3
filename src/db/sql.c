#include "db/sql.h"

#include <string.h>

Arg arg_text(const char *text) {
    return arg_bytes(text, text ? strlen(text) : 0);
}
