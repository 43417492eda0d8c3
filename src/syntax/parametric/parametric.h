/* Reading, printing and making the types and attributes of dialects: see model/parametric.h.
 *
 * A text that fits its description is interned in the spelling that MLIR prints. Any other is
 * interned as written, since another version of its compiler may have printed it. */
#ifndef SYNTAX_PARAMETRIC_PARAMETRIC_H
#define SYNTAX_PARAMETRIC_PARAMETRIC_H

#include "model/parametric.h"
#include "syntax/format/format.h"

/* intern.c */

/* From a whole text with no aliases in it. One that was seen before costs one look-up. */
DialectValue intern_dialect_text(Parser *parser, const char *text, size_t length);
/* `values` has one for each parameter, in order; NULL stands for a default, or for none. */
DialectValue make_parametric(Context *context, const ParametricDef *def, Attribute *const *values);
/* The same by a name such as "!llvm.ptr", which a built-in description must have. */
Type *make_described_type(Context *context, const char *name, Attribute *const *values);
Attribute *make_described_attribute(Context *context, const char *name, Attribute *const *values);

/* read.c */

/* Reads what follows the name into `values`, which are NULL to begin with. */
void parse_parameters(Parser *parser, const ParametricDef *def, Attribute **values);
/* Reads the text as a value of the parameter, and reports nothing. NULL if it is not one. */
Attribute *parameter_from_text(Context *context, const Variable *parameter, const char *text);
/* Runs `work` on the parser and reports nothing. Gives false if it fails for its text. */
bool try_parsing(Parser *parser, void (*work)(void *argument), void *argument);

/* To be stripped is to be without the dialect and the name: `<f32>` for `!tt.ptr<f32>`. These read
 * that, or else a whole type or attribute, which may be of any definition. */
Type *parse_stripped_type(Parser *parser, const ParametricDef *def);
Attribute *parse_stripped_attribute(Parser *parser, const ParametricDef *def);
/* Whether one of this definition is next, stripped or whole. */
bool at_stripped(const Parser *parser, const ParametricDef *def);

/* write.c */

/* Prints what follows the name. */
void print_parameters(Printer *printer, const ParametricDef *def, Attribute *const *values);
/* As in MLIR, it is printed whole if it has an alias, or nothing follows its name. So is one of
 * another definition. */
void print_stripped_type(Printer *printer, const ParametricDef *def, const Type *type);
void print_stripped_attribute(Printer *printer, const ParametricDef *def,
                              const Attribute *attribute);

#endif
