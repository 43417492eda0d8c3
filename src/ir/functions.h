/* irdb's SQL functions. */
#ifndef IR_FUNCTIONS_H
#define IR_FUNCTIONS_H

#include "ir/ir.h"

typedef struct SqlFunction SqlFunction;

/* One call of an SQL function. */
typedef struct Call {
    Ir *ir;
    const SqlFunction *function;
    sqlite3_context *result;
    int count;
    sqlite3_value **arguments;
    Buffer text, ids; /* scratch space, freed after the call */
} Call;

enum {
    FUNCTION_EDITS = 1,       /* only under ACCESS_EDIT, inside a step */
    FUNCTION_NULL_IF_NULL = 2 /* any NULL argument makes the result NULL */
};

struct SqlFunction {
    const char *name;
    int arity; /* -1 for any */
    unsigned flags;
    int (*run)(Call *call); /* sets the result, or reports a failure and returns its status */
};

/* `functions` must outlive the connection. */
int register_functions(Ir *ir, const SqlFunction *functions, size_t count);
int register_read_functions(Ir *ir);
int register_edit_functions(Ir *ir);

/* Argument `index`; an error if it is of another type. */
int call_integer(Call *call, int index, int64_t *integer);
int call_text(Call *call, int index, const char **text);
/* Appends to call->ids an argument that is one id, or a JSON array of them. */
int call_ids(Call *call, int index);
/* Makes call->text the result. */
int call_return_text(Call *call);

#endif
