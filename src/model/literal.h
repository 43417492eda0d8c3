/* Numbers that are written without a type, and so may stand for a constant of any: `2`, `-0x1F`,
 * `0.1`, `1e-5`, `-inf`, `true`. A float is rounded to its type, and is never an integer. */
#ifndef MODEL_LITERAL_H
#define MODEL_LITERAL_H

#include "model/attribute.h"

/* The end of the literal at `text`; `text` itself if there is none. */
const char *skip_literal(const char *text);

/* Appends the text of the attribute that is this number of `type`, or a splat of it. False if the
 * type has no such constant. */
bool put_literal_attribute(Buffer *out, const Type *type, const char *literal);

/* Whether the attribute is that constant of its own type. 0.0 and -0.0 differ. */
bool attribute_is_literal(const Attribute *attribute, const char *literal, Buffer *scratch);

#endif
