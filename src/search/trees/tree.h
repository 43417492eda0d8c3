/* A private copy of a module in memory, which `extract` and `reduce` cut down. Here a failure
 * escapes, as model/context.h says, so all memory belongs to the Tree. */
#ifndef SEARCH_TREES_TREE_H
#define SEARCH_TREES_TREE_H

#include "catalog/checks/check.h"
#include "syntax/print/print.h"

/* Start with tree_init(), and end with tree_free(). */
typedef struct Tree {
    Checker checker; /* first, so that it leads back here */
    Context *context;
    Arena arena;
    Op *root;
    const OpLoader *loader; /* for deferred ops, which are never unloaded; or NULL */

    IdMap copies;   /* of values and blocks, by the address of the original */
    IdMap symbols;  /* see symbols.c */
    IdMap needs;    /* see needs.c */
    Buffer pending; /* of Op *: see needs.c */
    Buffer text;    /* for brief use */
} Tree;

/* ---- build.c ---- */

void tree_init(Tree *tree, Context *context);
void tree_free(Tree *tree);

#define FOR_EACH_OP(op, top) for (Op * (op) = (top); (op); (op) = op_following(op, top))
#define FOR_EACH_BLOCK(block, op)                                                                  \
    for (int region_index = 0; region_index < (op)->region_count; region_index++)                  \
        for (Block * (block) = (op)->regions[region_index].first; (block); (block) = (block)->next)

/* A copy of the op and all that is in it, in no block. It uses the `copies` of outside values that
 * have one. */
Op *copy_op(Tree *tree, const Op *op);
/* An op with its default attributes and nothing else, in no block. */
Op *make_bare_op(Tree *tree, OpName *name, Location location);
/* Gives an op that has no regions one region of one block. */
Block *add_body(Tree *tree, Op *op);
/* Puts the op after `previous`, or first if that is NULL. */
void insert_op(Block *block, Op *previous, Op *op);
/* Takes each op for which `is_dropped` holds out of the blocks of `op`, at any depth. */
void drop_ops(Op *op, bool (*is_dropped)(const void *context, const Op *op), const void *context);

void add_operand(Tree *tree, Op *op, Value *value);
Value *add_argument(Tree *tree, Block *block, Type *type, Location location);
/* It keeps operandSegmentSizes right. */
void remove_operand(Tree *tree, Op *op, int index);
/* From an op's results or a block's arguments. */
void remove_value(Value **values, int *count, int index);

/* Sets an attribute, or removes it if `value` is NULL. False if the op is held as written and its
 * text can't say that. */
bool set_attribute(Tree *tree, Op *op, const char *name, Attribute *value);

/* Whether the op is a terminator, or is not described and stands where one is likely. */
bool ends_block(const Op *op);

/* ---- symbols.c ---- */

/* Whether it is the root, or a symbol table with only such tables around it. */
bool holds_symbols(const Op *op);
/* Whether it is a symbol or a table of them, directly in an op that holds_symbols(). */
bool is_member(const Op *op);
/* The op itself, or the one around it, that is directly in an op that holds_symbols(). */
Op *outermost_around(Op *op);

/* Makes the symbols in `top`, and that op itself, known to the functions below. */
void index_symbols(Tree *tree, Op *top);
/* Loads and indexes the regions of an op, if they are deferred. */
void load_regions(Tree *tree, Op *op);
/* The symbol directly in `scope` that is spelt so, with its @; or NULL. */
Op *find_symbol_in(const Tree *tree, const Op *scope, const char *spelling, size_t length);

typedef void SymbolVisitor(void *context, Op *symbol);
/* Visits the symbols that the op's attributes, types and text name, also inside a dialect's own. */
void visit_references(Tree *tree, const Op *op, SymbolVisitor *visit, void *context);

/* Hands over each fault that the op has by its description. */
void check_in_tree(Tree *tree, const Op *op, FaultHandler *handle, void *context);
bool is_faultless(Tree *tree, const Op *op);

/* ---- needs.c ---- */

/* Marks an op to be kept whole. Its parent must hold symbols. */
void keep_op(Tree *tree, Op *op);
/* Drops all but the marked ops, the tables around them, and the symbols and values that those
 * need. With `declares`, a function that is only referred to loses its body if it can. */
void drop_unneeded(Tree *tree, bool declares);
/* Takes the body from a function. False, with nothing changed, if it can't be without one. */
bool declare_function(Tree *tree, Op *function);

/* ---- text.c ---- */

/* Appends the module as text, with those of the aliases and dialect resources in
 * `options->resources` that it mentions, and all other resources. This does not escape. */
int print_module(Tree *tree, const PrintOptions *options, Buffer *out);

#endif
