/* The types and attributes that a dialect's description has: a name, parameters and a format. The
 * catalog makes a ParametricDef from each such entry, and syntax/parametric/ reads and prints by
 * it.
 *
 * The value of a parameter is an attribute: a type is a type attribute, a list is an array, and a
 * shape is an `array<i64>`. */
#ifndef MODEL_PARAMETRIC_H
#define MODEL_PARAMETRIC_H

#include "model/op_def.h"

/* What a format asks for with `custom<NAME>(...)`. Each function is given those parameters. */
typedef struct ParameterDirective {
    const char *name;
    void (*read)(Parser *parser, Attribute **values); /* one that it leaves NULL is absent */
    void (*write)(Printer *printer, Attribute *const *values);
} ParameterDirective;

typedef enum PieceKind {
    PIECE_LITERAL,
    PIECE_SPACE,
    PIECE_PARAMETERS, /* one, or several with commas between */
    PIECE_STRUCT,
    PIECE_GROUP,
    PIECE_DIRECTIVE
} PieceKind;

/* One element of a format. */
typedef struct Piece {
    PieceKind kind;
    bool has_space_before;
    const char *literal;
    const ParameterDirective *directive;
    uint8_t arguments[MOST_VARIABLES]; /* parameters, in the format's order */
    int argument_count;
    VariableSet anchor;  /* of a group, which is printed if any of these is present */
    bool is_inverted;    /* or, if the anchor is in its second branch, if none is */
    int size, else_size; /* of a group: how many of the next pieces are in each of its branches */
} Piece;

struct ParametricDef {
    const char *name;     /* such as "!llvm.ptr" or "#llvm.di_file" */
    const char *mnemonic; /* the end of `name`, after the dialect's */
    DialectDef *dialect;
    const char *alias; /* such as "#di_file", or NULL */
    Variable *parameters;
    int parameter_count;
    VariableSet qualified; /* those that are printed whole, with their dialect and name */
    const Piece *pieces;
    int piece_count;
    bool is_bracketed; /* all that follows the name is within one `<` and `>` */
};

static inline bool defines_type(const ParametricDef *def) {
    return def->name[0] == '!';
}

/* The definition of the type or attribute that the text begins with, in either of the forms
 * `#dialect.name` and `#dialect<name`; or NULL. */
const ParametricDef *find_parametric(Context *context, const char *text, size_t length);

/* Whether it goes by this name, such as "!llvm.ptr", and its text fits the description. */
bool is_described_as(const Described *described, const char *name);
/* NULL if the parameter is absent, or the text has no description or does not fit it. */
Attribute *parameter_named(const Described *described, const char *name);
/* The same for a parameter that is a type. */
Type *type_parameter_named(const Described *described, const char *name);

#endif
