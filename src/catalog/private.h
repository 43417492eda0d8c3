/* What the files of this folder share. A failure escapes: see model/context.h. */
#ifndef CATALOG_PRIVATE_H
#define CATALOG_PRIVATE_H

#include "catalog/catalog.h"
#include "catalog/description.h"
#include "model/parametric.h"
#include "syntax/format/format.h"

/* One name that an entry describes. */
typedef struct Mention Mention;
struct Mention {
    const char *name; /* interned; an op's has its dialect's prefix */
    const Entry *entry;
    bool is_whole;  /* of an op's first: some entry of it is not in an overlay */
    Mention *again; /* the same name's next entry, which is laid over this one */
    Mention *next;  /* the next op of the dialect */
};

/* A dialect whose description and overlays have been split. */
typedef struct Dialect Dialect;
struct Dialect {
    DialectDef def;        /* first, so that a DialectDef leads back here */
    Map ops, forms;        /* of Mention; ops go by their whole names */
    Map constraints;       /* of Mention */
    Map types, attributes; /* see parametric/entry.c */
    Mention *first_op, *last_op;
    bool is_in_overlay; /* the file that is being added */
    Buffer enums;       /* of PropertyKind, while they are read */
    Dialect *next;
};

/* catalog.c */

/* Whether the line is from a description that is built into the library. */
bool is_built_in(const DefLine *line);

/* dialect.c */

/* Adds one file's entries. The first file that is not an overlay names the dialect's source. */
void add_description(Context *context, Dialect *dialect, const char *source, const char *file,
                     const char *text, size_t length);
/* Ends the adding. */
void close_dialect(Context *context, Dialect *dialect);
void free_dialect(Dialect *dialect);

/* enums.c */

PropertyKind compile_enum(Context *context, const Entry *entry);

/* parametric/ */

void add_parametric(Context *context, Dialect *dialect, const Entry *entry);
/* As CatalogLookup.find_parametric. */
const ParametricDef *look_up_parametric(Context *context, DialectDef *dialect, Token name);
/* Takes a name such as `!ptr` or `#llvm.di_file`. */
const ParametricDef *take_parametric(Cursor *cursor, DialectDef *own);
void compile_pieces(Context *context, ParametricDef *def, const DefLine *line);
/* Takes any kind of attribute, which ends before one of KIND_STOPS. */
const PropertyKind *take_kind(Cursor *cursor, DialectDef *own);
#define KIND_STOPS "?=*]) "

/* op.c */

/* From the lines of its entries. */
const OpDef *compile_op(Context *context, Dialect *dialect, const Mention *mention);
/* Takes a name such as `fastmath` or `arith.fastmath`. Gives the dialect that it is in, which is
 * `own` if it names none, and leaves the rest in *name. */
Dialect *take_qualified(Cursor *cursor, DialectDef *own, const char *stops, const char **name);

/* Each of these fills in its part of an OpDef, in this order. */
void compile_traits(Context *context, OpDef *def);                      /* meaning.c */
void compile_fields(Context *context, OpDef *def, const DefLine *line); /* fields.c */
void compile_roles(Context *context, OpDef *def);                       /* roles.c */
void compile_format(Context *context, OpDef *def, const DefLine *line); /* format.c */
void compile_checks(Context *context, OpDef *def);                      /* checks/lines.c */

/* meaning.c */

/* As descriptions and `op_traits` spell it. */
const char *trait_name(Trait trait);
/* Takes the name of a trait or a role. */
Trait take_trait(Cursor *cursor);

/* fields.c */

/* Takes text up to white space that is outside brackets and strings. */
const char *take_balanced(Cursor *cursor, const char *what);
/* NULL if the text is not an attribute or a type. */
Attribute *try_attribute(Context *context, const char *text);
/* Takes `$name`, and gives that variable's index. */
int take_variable(Cursor *cursor, const OpDef *def);

/* code.c: each takes the name of something in a dialect's C, or shared by all. */

const Directive *take_directive(Cursor *cursor, const OpDef *def);
const NamedCheck *take_custom_check(Cursor *cursor, const OpDef *def);
const OpHooks *take_hooks(Cursor *cursor, const OpDef *def);
const ParameterDirective *take_parameter_directive(Cursor *cursor, DialectDef *own);
const PropertyKind *take_named_kind(Cursor *cursor, DialectDef *own);

#endif
