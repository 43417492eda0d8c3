/* From rows to ops in memory, and to text. */
#ifndef IR_STORE_EXPORT_H
#define IR_STORE_EXPORT_H

#include "ir/ir.h"
#include "syntax/print/print.h"

/* Loads an op and all that is in it, with every `id` set. A value from outside has its id, type
 * and name, and neither op nor block. Rows that don't form a tree are an error. */
int ir_load(Ir *ir, Arena *arena, int64_t id, Op **op);
/* The same with only those of the ops in it whose ids are chosen, as their parents' must be. */
int ir_load_chosen(Ir *ir, Arena *arena, int64_t id, const Rows *chosen, Op **op);
/* The same for the op alone: it has its regions, but they have no blocks. */
int ir_load_shallow(Ir *ir, Arena *arena, int64_t id, Op **op);

/* Prints an op. A module is loaded one function at a time, and a unit's root is followed by its
 * resources, as is any other op by those that it uses, unless `no_aliases` is set; `loader` and
 * `resources` of the options are ignored. */
int ir_export(Ir *ir, int64_t id, const PrintOptions *options, irdb_write_fn *write, void *context);

/* Fails at the first op held as written, among this one and those in it. */
int ir_require_generic_form(Ir *ir, int64_t id);

/* For PrintOptions.name_value: the name in the source, or else v<id>. Copies share a name. */
void name_as_in_source(void *context, const Value *value, Buffer *out);

/* Appends the op on one line, without its regions or aliases: for messages and listings. */
int ir_describe(Ir *ir, int64_t id, Buffer *out);

#endif
