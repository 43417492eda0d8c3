/* A script and its libraries, as ops in memory. */
#ifndef TRANSFORM_SCRIPT_SCRIPT_H
#define TRANSFORM_SCRIPT_SCRIPT_H

#include "syntax/parse/parse.h"
#include "transform/transformer.h"

#define DEFAULT_ENTRY "__transform_main"
#define ROOT_NAME "root"
#define ANY_OP "!transform.any_op"
#define ANY_PARAM "!transform.any_param"
#define NAMED_SEQUENCE "transform.named_sequence"

/* Set `transformer` in a zeroed one, and it is ready. script_free() must follow. */
typedef struct Script {
    Transformer *transformer;
    Arena arena;
    Op *root;         /* the module around the script */
    Buffer libraries; /* of Op *: the module around each */
    /* Of Op *, in text order, the script's and then the libraries': every transform op that has no
     * other around it. Most are named sequences. */
    Buffer outermost;
    Buffer bindings;       /* of Binding: what its text may use without defining it */
    Buffer aliases;        /* of Binding: those that its bare ops define */
    Op *last_own;          /* what follows it in the module around bare ops is from kept.h */
    Buffer given;          /* of Value *: those of the bindings that params_declare() made */
    IdMap given_arguments; /* the entry point's arguments that have a value, by address */

    /* The rest is private. */
    Buffer sources; /* of Source * */
    Map symbols;    /* by the address of their module, or a null one for libraries, and name */
    Buffer key;
} Script;

/* One of these three sets `root`, before any library is added. The text is bare ops. */
int script_read_file(Script *script, const char *path);
int script_read_text(Script *script, const char *name, const char *text, size_t length);
/* Loads the sequences that are stored in a unit, inside copies of the ops around them. */
int script_load_embedded(Script *script, int64_t unit);

/* Takes a file, or a folder of .mlir files. */
int script_add_library(Script *script, const char *path);
void script_free(Script *script);

/* Reads one op that uses no value, and is in no block yet. `name` stands for its file name. */
int script_make_op(Script *script, const char *name, const char *text, Op **op);
/* Adds such an op to the end of `root`. */
int script_append(Script *script, Op *op);
/* Fills `outermost` anew, after ops have been added. */
int script_list_outermost(Script *script);

/* The values of a failure_propagation_mode. */
enum { FAILURES_PROPAGATE = 1, FAILURES_SUPPRESS = 2 };

bool op_is_transform(const Op *op);
/* Whether it is a transform.sequence that takes the payload's root, as an entry point does. */
bool op_is_top_sequence(const Op *op);
/* Whether a named sequence's argument has the attribute. */
bool argument_is(const Op *sequence, int index, const char *attribute);

/* The op that a reference in `user` stands for, or NULL. A declaration gives way to a library's
 * definition, and a name that the script lacks is looked for in the libraries. */
int script_resolve(Script *script, const Op *user, const Attribute *reference, Op **symbol);

/* The named sequence of that name, or NULL: the script's least nested one, or else a library's. */
Op *script_find_sequence(const Script *script, const char *name);

/* The op whose body will run: the module around bare ops if it has any to run, or else the entry
 * point, whose `name` may be NULL. NULL if there is none. */
Op *script_find_entry(const Script *script, const char *name, bool is_fragment);

/* Appends, as Op *, the symbols that `op` refers to, directly or not. */
int script_collect_symbols(Script *script, Op *op, Buffer *symbols);

/* ---- print.c ---- */

/* Whether it is %root or %root#N. Neither is ever saved, as each command binds %root afresh. */
bool names_root(const char *name);
/* How many of the op's results, from `first` on, are one group such as %x:2. */
int group_size(const Op *op, int first);
/* Appends `%a, %b:2 = `, unless the results have no names. */
void script_put_results(const Op *op, Buffer *out);
/* Appends the op, with no newline. `root` is printed as %root, and nothing else is. */
int script_print_op(Context *context, Op *op, const Value *root, Buffer *out);
/* The same, with each op that has a `typed` text in that. */
int script_print_as_typed(Context *context, Op *op, const Value *root, Buffer *out);

/* ---- typed.c ---- */

#define TYPED_ATTRIBUTE "irdb.typed"

/* As script_print_op(), in a form from which typed_restore() gets each op's `typed` back. */
int typed_store(Context *context, Op *root, const Value *payload_root, Buffer *out);
int typed_restore(Context *context, Op *root);
/* What TYPED_USE and this number stand for in the op's text, or NULL. */
const Value *typed_use(const Op *root, long number);

/* ---- sql_handles.c ---- */

/* Gives each SQL op the handles in its scope that it reads as h_NAME. */
int script_pass_handles_to_sql(Script *script);

#endif
