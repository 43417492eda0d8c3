/* Handles, and the temp tables that hold them. */
#ifndef TRANSFORM_HANDLES_HANDLE_H
#define TRANSFORM_HANDLES_HANDLE_H

#include "transform/opfile/routines.h"

/* Tables are made before a script starts, since DDL makes every statement be prepared again, and
 * are kept for the connection's next script. */
typedef struct HandleTable {
    const char *name; /* as SQL */
    IdMap statements; /* its instances of templates, by the template's address */
} HandleTable;

/* A table that this run has not taken yet. It may hold rows. */
int table_take(Run *run, unsigned shape, HandleTable **table);
void tables_free(Transformer *transformer);

/* The template with this table for its {handle}. */
int table_sql(Run *run, HandleTable *table, const Sql *template, const Sql **sql);
int table_run(Run *run, HandleTable *table, const Sql *template, Args args);
Query table_query(Run *run, HandleTable *table, const Sql *template, Args args);

/* One thing that a handle holds. */
typedef union Item {
    int64_t id;
    Attribute *attribute;
} Item;

typedef enum Cause {
    STILL_VALID,
    INSIDE_CONSUMED, /* it holds something that was consumed, or was nested in such an op */
    SAME_VALUE,      /* it holds a value that was consumed */
    CONSUMED_EMPTY,  /* it was consumed itself, and held nothing */
    EARLIER_COMMAND
} Cause;

/* Why a handle may not be used. */
typedef struct Invalidation {
    Cause cause;
    const Op *consumer;
    int operand;
    int64_t step;     /* of an earlier command */
    int64_t ancestor; /* the payload op that was consumed */
    int64_t op;       /* the op that the handle holds, or that defines its value */
    /* Values leave nothing to ask once they are erased, so these are looked up at once. */
    Place value_place, through_place;
    bool is_through_value;
    int index, block, region; /* of the value; `block` is -1 for a result */
} Invalidation;

typedef struct Handle {
    HandleKind kind;
    Type *type;
    const Value *value;
    const char *name; /* in the script or the session; may be NULL */
    Place place;      /* where it is defined */
    HandleTable *table;
    int64_t epoch; /* its table is stale unless this is the run's: see handle_refresh() */
    Invalidation invalidation;
    IdMap members; /* empty, or a superset of the ids that it holds: see consume.c */

    bool is_saved;      /* it is the session's handle of its name */
    bool is_unsaved;    /* it has changed since it was saved */
    int64_t saved_list; /* the row of _handle_lists that its table has yet to be filled from */

    const struct PlannedOp *consumer; /* the first op that consumes it, for the script's verifier */
    int consumer_operand;
} Handle;

/* HANDLE_ANY if it is not the type of a handle. */
HandleKind handle_kind_of(const Type *type);

/* Brings the table up to date: it follows the ops and values that have been replaced, and loses
 * those that have been erased. Doing so only before a use keeps erasing in a loop linear. */
int handle_refresh(Run *run, Handle *handle);

/* Between an item and the `id` column of its handle's table. */
Arg item_as_arg(const Handle *handle, Item item);
int item_from_column(Run *run, const Handle *handle, Query *query, int column, Item *item);

/* Empties the handle, and makes it valid. */
int handle_reset(Run *run, Handle *handle);
int handle_append(Run *run, Handle *handle, const Item *items, size_t count);
/* Resets it, and appends. */
int handle_write(Run *run, Handle *handle, const Item *items, size_t count);
/* Refreshes it, and appends what it holds, as Item. */
int handle_read(Run *run, Handle *handle, Buffer *items);
int handle_copy(Run *run, Handle *to, Handle *from);
int handle_size(Run *run, Handle *handle, int64_t *size);

/* Fails definitely unless what the handle holds suits its type. */
int handle_check_type(Run *run, Handle *handle);
/* For a handle that a user's SQL filled: fails at `place` unless each row is a real op, value or
 * attribute, and puts attributes in their canonical spelling. */
int handle_check_rows(Run *run, Handle *handle, Place place);

/* Records what the step that has just ended erased and replaced. */
int handles_note_erasures(Run *run);

/* Adds the SQL functions of handle tables and op files, unless that has been done. */
int handles_register_functions(Transformer *transformer);
/* Makes the temp tables and SQL functions that every script needs. */
int handles_prepare(Transformer *transformer);

#endif
