/* Between types, attributes and locations in memory and their rows. Both ways are cached. A row id
 * that was added since a savepoint is not good after a rollback to it; the objects always are. */
#ifndef IR_STORE_INTERN_H
#define IR_STORE_INTERN_H

#include "ir/ir.h"

struct Interned {
    Buffer known_rows;             /* of int64_t *: every `row` that has been set */
    IdMap types, attributes, sets; /* by row */
    const char *last_file;         /* the location that was asked for last, and its row */
    int64_t last_file_row;

    /* Of frames.c: the ids of the stacks that it has added, by their frames, and scratch space. */
    Map stacks;
    Arena stack_arena;
    Buffer frames;
};

/* Sets the `row` of a type, attribute or set, until intern_forget(). */
int intern_remember(Ir *ir, int64_t *row, int64_t id);

int intern_init(Ir *ir);
void intern_free(Ir *ir);
/* Empties the caches. */
void intern_forget(Ir *ir);

/* These add the row if there is none. A NULL set is row 0. */
int ir_type_id(Ir *ir, Type *type, int64_t *id);
int ir_attribute_set_id(Ir *ir, AttributeSet *set, int64_t *id);

/* Adds the rows of `dims` for the type in the row `id`. ir_type_id() does so for a new one. */
int ir_store_dims(Ir *ir, int64_t id, const Type *type);

/* The column "values".type, which is NULL for a type that is not known. */
int ir_store_value_type(Ir *ir, Type *type, Arg *stored);

/* Adds the rows of `_symbol_refs` for one entry of a set. ir_attribute_set_id() does so for a new
 * set. */
int ir_store_symbol_refs(Ir *ir, int64_t set, const char *name, const Attribute *value);

/* The columns _location, _line and _col. */
typedef struct StoredLocation {
    Arg id, line, column;
} StoredLocation;
int ir_store_location(Ir *ir, Location location, StoredLocation *stored);

/* Row 0 is the type that is not known. */
int ir_type(Ir *ir, int64_t id, Type **type);
int ir_attribute(Ir *ir, int64_t id, Attribute **attribute);
int ir_attribute_set(Ir *ir, int64_t id, AttributeSet **set);
/* Reads a set into `arena`, and the names of symbols in it into `symbols`, and keeps neither. There
 * are as many of those as functions. */
int ir_passing_attribute_set(Ir *ir, int64_t id, Context *symbols, Arena *arena,
                             AttributeSet **set);
int ir_location(Ir *ir, int64_t id, int line, int column, Location *location);

/* What `attrs.value` shows for the attribute. */
Arg attribute_as_arg(const Attribute *attribute);

#endif
