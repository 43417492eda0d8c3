/* Ops held as written: reading and printing custom syntax that the catalog does not have.
 * docs/written.md has the rules. A failure escapes: see model/context.h. */
#ifndef SYNTAX_WRITTEN_WRITTEN_H
#define SYNTAX_WRITTEN_WRITTEN_H

#include "syntax/parse/parser.h"
#include "syntax/print/printer.h"

/* The start of an op in custom syntax. */
typedef struct OpHead {
    const char *start; /* of the names of its results, or else of its own name */
    Token name;        /* as written */
    int result_count;
} OpHead;

/* parse/op_name.c */

/* The op that the parser's token names inside `parent`. Fails if there is no way to read it. */
OpName *resolve_custom_name(Parser *parser, const Op *parent_or_null);
/* Whether such an op is held as written if the catalog cannot read it. */
bool may_hold(const Parser *parser, const OpName *name);

/* This folder */

/* Reads all that follows the name, up to the op's location. */
void parse_written_op(Parser *parser, Op *op, const OpHead *head);

/* Whether the parser's token may be what follows a whole op, and is not more of that op's text. */
bool at_end_of_op(Parser *parser, const Op *op, const OpHead *head);

/* The dialect that a name with no dot has directly inside this op, if that may be one that the
 * catalog lacks; or NULL. The op may be NULL. */
const char *open_dialect_inside(Parser *parser, const Op *op);

/* The index of the scope of its open region. */
int first_scope_of(const Held *held);

/* Prints the op without its results' names or its location. */
void print_written_op(Printer *printer, const Op *op);

#endif
