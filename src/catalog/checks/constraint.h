/* Constraints on types, such as `vector(float)&rank(2)`: see docs/checks.md. */
#ifndef CATALOG_CHECKS_CONSTRAINT_H
#define CATALOG_CHECKS_CONSTRAINT_H

#include "catalog/description.h"

/* Takes a constraint, in which a name with no prefix is of this dialect or of `builtin`. */
const Constraint *take_constraint(Cursor *cursor, DialectDef *dialect);

/* The type, if the constraint is no more than a type's name; else NULL. */
Type *constraint_as_type(const Constraint *constraint);
/* The `type` entry of all that it allows, if it is `!dialect.name<...>`; or NULL. */
const ParametricDef *constraint_as_parametric(Context *context, const Constraint *constraint);

bool constraint_holds(const Constraint *constraint, const Type *type);

/* For a message: the summary of a named constraint, or else its text. */
const char *constraint_wording(const Constraint *constraint);

#endif
