/* Affine arithmetic on SSA values, for the loop transforms.
 *
 * A formula is the text of an affine expression whose leaves are value ids: `(-s12 + s15) ceildiv
 * 4`. The letter, d or s, says whether the value should be a dimension or a symbol of a map.
 * Reading a formula flattens it to a sum of atoms. The arithmetic is exact: a sum or product that
 * would overflow is left undone, as an atom. */
#ifndef REWRITE_LOOPS_FORMULA_H
#define REWRITE_LOOPS_FORMULA_H

#include "ir/ir.h"

typedef struct Term {
    int64_t coefficient; /* never 0 */
    int atom;            /* an index into the algebra's atoms */
} Term;

typedef struct Sum {
    int64_t constant;
    int count;
    const Term *terms; /* by atom */
} Sum;

/* A value, of kind AFFINE_DIMENSION or AFFINE_SYMBOL, or `left KIND right`. */
typedef struct Atom {
    AffineKind kind;
    int64_t value;
    Sum left, right;
    int64_t rank; /* the later it is defined, the higher */
    int position; /* among the dimensions or the symbols of the map being written; else -1 */
} Atom;

/* How far reading looks into the ops that define the values. */
typedef enum Insight { SEES_NOTHING, SEES_CONSTANTS, SEES_APPLIES } Insight;

/* Set `ir` and `insight` in a zeroed one. A failure is sticky: it is kept in `status`, and what is
 * computed after it is harmless and means nothing. */
typedef struct Algebra {
    Ir *ir;
    Insight insight;
    int status;
    Arena arena;
    Buffer atoms; /* of Atom */
    IdMap known;  /* from a value to a Sum that stands for it */
    int composed; /* how many affine.apply ops have been looked through */
} Algebra;

/* Returns the status. */
int algebra_end(Algebra *algebra);
/* Keeps the first failure. Returns whether all is still well. */
bool algebra_check(Algebra *algebra, int status);

static inline Atom *algebra_atom(const Algebra *algebra, int index) {
    return &BUFFER_ITEMS(&algebra->atoms, Atom)[index];
}

static inline int algebra_atom_count(const Algebra *algebra) {
    return (int)BUFFER_COUNT(&algebra->atoms, Atom);
}

static inline Sum sum_constant(int64_t constant) {
    return (Sum){constant, 0, NULL};
}

/* The sum that is just this atom, which is added to the algebra unless an equal one is there. */
Sum sum_atom(Algebra *algebra, Atom atom);
/* left + right * factor */
Sum sum_add(Algebra *algebra, Sum left, Sum right, int64_t factor);
Sum sum_binary(Algebra *algebra, AffineKind kind, Sum left, Sum right);

/* formula_text.c */

Sum formula_read(Algebra *algebra, const char *formula);
/* Appends a Sum for each of a list of formulas with commas between them. */
void formulas_read(Algebra *algebra, const char *formulas, Buffer *sums);
/* An atom with a position is written with that, in place of its value. */
void formula_write(const Algebra *algebra, Sum sum, Buffer *out);
/* Appends the results of the op's affine map of that name, as formulas with commas between them. */
int formulas_of_map(Ir *ir, int64_t op, const char *name, Buffer *out);
/* Writes a list of formulas as an `affine_map<...>`, and its inputs as a JSON array. */
void formulas_to_map(Algebra *algebra, const char *formulas, Buffer *map, Buffer *operands);

/* prover.c */

/* Whether the sum is sure to be at least 0, from how its values are defined. Values count as
 * signed, and arithmetic on 64 bits as not wrapping. */
bool prove_nonnegative(Algebra *algebra, Sum sum);
/* The same from one fact alone, that `given` is at least 0. `pivot` is a value whose coefficient
 * in `given` is 1 or -1. */
bool prove_nonnegative_given(Algebra *algebra, Sum sum, Sum given, int64_t pivot);

#endif
