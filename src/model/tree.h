/* Ops in memory, on their way between text and tables, and the form in which scripts run. Nodes
 * live in an arena. `id` is the node's row: 0 after parsing, and set when loaded or stored. */
#ifndef MODEL_TREE_H
#define MODEL_TREE_H

#include "model/attribute.h"

typedef struct Op Op;
typedef struct Block Block;
typedef struct Region Region;
typedef struct OpDef OpDef;
typedef struct DialectDef DialectDef;

/* An op name, interned in a Context. */
typedef struct OpName {
    const char *text;
    size_t length;
    const OpDef *def; /* NULL if the catalog does not describe it: see model/op_def.h */
} OpName;

/* The name that the printer last gave to a value. Nobody else reads or writes it. */
typedef struct PrintedName {
    int64_t scope;    /* tells this naming of the value's region from every other */
    const char *text; /* NULL for a number alone */
    int number;       /* follows the text, unless it is negative */
    int group_index;  /* the N of `#N`, or -1 */
    int depth;        /* of the region */
} PrintedName;

typedef struct Value {
    int64_t id;
    Type *type;
    Op *op;       /* the op whose result this is, or NULL */
    Block *block; /* the block whose argument this is, or NULL */
    /* With neither, it is defined outside the tree, or later in a text that is being streamed. */
    int index;
    const char *name;  /* as in the source, without the %: "x", or "x#1" in a group; or NULL */
    Location location; /* of a block argument */
    PrintedName printed;
} Value;

struct Op {
    int64_t id;
    OpName *name;
    Block *block; /* NULL for a root */
    Op *next;     /* in its block */
    Value **operands, **results;
    Block **successors;
    Region *regions;
    int operand_count, result_count, successor_count, region_count;
    AttributeSet *attributes;
    Location location;
    /* If another program read its custom syntax: that, from its name on, with aliases expanded.
     * Each % is one of the marks below. */
    const char *typed;
    bool is_deferred; /* its regions are not loaded yet: see OpLoader */
};

#define TYPED_USE "\x01"  /* before N: the Nth operand among the op and those in it, from 0 */
#define TYPED_NAME "\x02" /* before the name of a value that is defined inside it */

struct Block {
    int64_t id;
    Region *region; /* NULL for a successor that is outside the tree */
    Block *next;    /* in its region */
    int index;
    Value **arguments;
    int argument_count;
    Op *first, *last;
    int printed_index; /* the printer's */
};

struct Region {
    int64_t id;
    Op *op;
    int index;
    Block *first, *last;
    int block_count;
};

/* Another dialect's type or attribute is stored with the aliases in it expanded. To a tool that
 * lacks the dialect that is a different text, so a file's own spellings are kept as resources of
 * this section, and printed back. In the group "aliases" the key is a name and the value its
 * expansion; in "texts" the key is an expanded text and the value is how it was written. */
#define SPELLINGS "spellings"

/* One entry of a file's `{-# ... #-}` section. */
typedef struct Resource Resource;
struct Resource {
    const char *section; /* "dialect_resources" or "external_resources" */
    const char *group;   /* the dialect, or the external group */
    const char *key;
    const char *value; /* as written, quotes included; it may point into the source */
    size_t value_length;
    Resource *next;
};

/* It fails if the op's description has a fault. */
int op_name_intern(Context *context, const char *text, size_t length, OpName **name);

/* The op after this one in text order, among `root` and all that is in it; or NULL. */
Op *op_following(const Op *op, const Op *root);

/* The op around this one, or NULL. */
static inline Op *op_parent(const Op *op) {
    return op->block && op->block->region ? op->block->region->op : NULL;
}

/* The entry block of its first region, or NULL. */
static inline Block *op_body(const Op *op) {
    return op->region_count ? op->regions[0].first : NULL;
}

static inline bool op_is(const Op *op, const char *name) {
    return !strcmp(op->name->text, name);
}

/* An op whose custom syntax irdb does not know is held as written. Its template, for which see
 * syntax/written/template.h, is then among its attributes: the one entry with no name that is not a
 * property. NULL for any other op. */
static inline const char *written_template(const AttributeSet *set) {
    const NamedAttribute *first = set && set->count ? set->entries : NULL;
    return first && !*first->name && !first->is_property ? first->value->string : NULL;
}

static inline bool op_is_written(const Op *op) {
    return written_template(op->attributes) != NULL;
}

/* Stands for the type of a value where no text has settled it, and is stored as NULL. */
Type *unknown_type(Context *context);

static inline bool type_is_known(const Type *type) {
    return *type->text != '?';
}

/* Its sym_name, or NULL. */
const char *op_symbol_name(const Op *op);

#endif
