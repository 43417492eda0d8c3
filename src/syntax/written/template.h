/* The template of an op that is held as written: its text, with a hole for each part that is a row.
 *
 *     ${results 1} = ${name} ${argument 0} = $0 to $1 ${region} : i32
 *
 * `$N` is operand N, `$$` is a dollar sign, and `${word}` or `${word N}` is any other hole. A line
 * after the first is indented relative to the op. A template has no name of a value, block or
 * alias in it, so it means the same in every file. */
#ifndef SYNTAX_WRITTEN_TEMPLATE_H
#define SYNTAX_WRITTEN_TEMPLATE_H

#include "model/context.h"

typedef enum HoleKind {
    HOLE_NAME,
    HOLE_RESULTS,           /* N of them; the hole includes the ` = ` after it */
    HOLE_REGION,            /* the next one */
    HOLE_SHARING_REGION,    /* the next one, whose arguments have the names of those of region N */
    HOLE_ARGUMENT,          /* argument N of the next region */
    HOLE_ARGUMENT_LOCATION, /* that argument's ` loc(...)` */
    HOLE_SUCCESSOR,
    HOLE_VISIBILITY,  /* ` private`, or nothing */
    HOLE_SYMBOL_NAME, /* the symbol that the op defines */
    HOLE_DICTIONARY,  /* ` {...}`, or nothing if there are no attributes */
    HOLE_ATTRIBUTES,  /* the same, as ` attributes {...}` */
    /* Each of these four goes on to an `${end}`, and holds what is said of it. */
    HOLE_SPELT, /* the dictionary as written, until an attribute changes; N is 1 with the keyword */
    HOLE_SYMBOL, /* the name of the property that refers to a symbol here */
    HOLE_ALIAS,  /* what an alias stood for */
    HOLE_WITHIN, /* the op in which the name was written without its dialect */
    HOLE_END,
    HOLE_BREAK, /* a new line inside a dialect's type or attribute, where indentation is text */
    HOLE_OPERAND,
    HOLE_DOLLAR,
    HOLE_NONE /* the end of the template */
} HoleKind;

typedef struct Hole {
    HoleKind kind;
    int number;              /* or -1 */
    const char *start, *end; /* with all that it holds, except for HOLE_SPELT */
    const char *text;        /* what HOLE_SYMBOL, HOLE_ALIAS or HOLE_WITHIN holds */
    size_t length;
} Hole;

/* The first hole at or after `next`. */
Hole find_hole(const char *next);
/* `number` is -1 for none. */
void put_hole(Buffer *out, HoleKind kind, int number);
/* Appends a hole that holds this text. */
void put_filled_hole(Buffer *out, HoleKind kind, const char *text, size_t length);

/* Why the op's template cannot express its operands, results, successors, regions or arguments, as
 * in "has 2 operands"; or nothing is appended. The op's regions need only their entry blocks. */
void explain_misfit(const Op *op, Buffer *out);

/* For giving a held op, whose attributes are `set`, another value of the attribute `name`, or none
 * if `value` is NULL. Appends the template that it then has, and says whether the attribute is a
 * property. Returns NULL, or else why its text cannot say that. */
const char *template_with_attribute(const OpName *op, const AttributeSet *set, const char *name,
                                    const Attribute *value, Buffer *out, bool *is_property);

bool is_visibility_word(const char *text, size_t length);

#endif
