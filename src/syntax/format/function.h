/* The pieces of a function's syntax, for an op that puts them together in a way of its own. */
#ifndef SYNTAX_FORMAT_FUNCTION_H
#define SYNTAX_FORMAT_FUNCTION_H

#include "syntax/format/format.h"

/* `(%a: type {attributes}, ...) -> (type {attributes})`, as a function type. `dictionaries` are
 * arg_attrs and res_attrs. A NULL `is_variadic` allows no `...`; a NULL `entry` prints no names. */
Type *read_signature(OpReader *reader, Field *const *dictionaries, bool *is_variadic);
void write_signature(Printer *printer, const Type *type, const Part *const *dictionaries,
                     const Block *entry, bool is_variadic);
bool can_write_signature(const Type *type, const Part *const *dictionaries, const Block *entry);
/* One type of a signature, with its dictionary; and whether that many would give back the array. */
void write_annotated_type(Printer *printer, const Type *type, const Part *dictionaries, int index);
bool can_write_dictionaries(const Part *dictionaries, int count);

/* A directive for the region that may follow, whose arguments the signature has declared. */
void read_function_body(OpReader *reader, Field *const *fields);
void write_function_body(const OpView *view, const Part *const *parts);

/* The directives `SymbolVisibility` and `PublicFunction`. */
void read_visibility(OpReader *reader, Field *const *fields);
void write_visibility(const OpView *view, const Part *const *parts);
bool check_visibility(const OpView *view, const Part *const *parts);
void read_public_function(OpReader *reader, Field *const *fields);
void write_public_function(const OpView *view, const Part *const *parts);
bool check_public_function(const OpView *view, const Part *const *parts);

#endif
