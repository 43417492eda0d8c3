/* Proves that a sum is not negative, by replacing the atom that is defined last with a bound on it,
 * again and again, until only a constant is left. A failure to prove means nothing. */
#include "rewrite/loops/formula.h"
#include "sql/rewrite/loops/values.sql.h"

/* How many replacements one proof may try. */
enum { MOST_STEPS = 100 };

typedef struct Prover {
    Algebra *algebra;
    int steps;
    int64_t pivot; /* 0 if the facts come from the IR, and not from `given` */
    Sum given;
} Prover;

/* What is to be shown: rest + coefficient * atom >= 0. */
typedef struct Goal {
    Sum rest;
    int64_t coefficient;
    Atom atom;
} Goal;

static bool prove(Prover *prover, Sum sum);

/* `bound` is below the atom if the coefficient is positive, and else above it. */
static bool prove_with(Prover *prover, const Goal *goal, Sum bound) {
    return prove(prover, sum_add(prover->algebra, goal->rest, bound, goal->coefficient));
}

static Sum plus(Prover *prover, Sum sum, int64_t number) {
    return sum_add(prover->algebra, sum, sum_constant(number), 1);
}

/* The goal is multiplied by the divisor, which leaves the dividend but for a remainder. */
static bool prove_quotient(Prover *prover, const Goal *goal) {
    int64_t most = goal->atom.right.constant - 1;
    Sum dividend = goal->atom.left;
    if (goal->coefficient > 0 && goal->atom.kind == AFFINE_FLOORDIV)
        dividend = plus(prover, dividend, -most);
    if (goal->coefficient < 0 && goal->atom.kind == AFFINE_CEILDIV)
        dividend = plus(prover, dividend, most);
    Goal scaled = *goal;
    scaled.rest = sum_add(prover->algebra, sum_constant(most), goal->rest, most + 1);
    return prove_with(prover, &scaled, dividend);
}

/* Affine expressions only ever divide by positive numbers. */
static bool prove_compound(Prover *prover, const Goal *goal) {
    const Atom *atom = &goal->atom;
    bool wants_lower = goal->coefficient > 0;
    Sum zero = sum_constant(0);
    if (atom->kind == AFFINE_ADD)
        return false;
    if (atom->kind == AFFINE_MUL)
        return wants_lower && prove(prover, atom->left) && prove(prover, atom->right) &&
               prove_with(prover, goal, zero);
    if (atom->kind == AFFINE_MOD) {
        if (prove_with(prover, goal, wants_lower ? zero : plus(prover, atom->right, -1)))
            return true;
    } else if (!atom->right.count && atom->right.constant > 0) {
        return prove_quotient(prover, goal);
    }
    return prove(prover, atom->left) && prove_with(prover, goal, wants_lower ? zero : atom->left);
}

/* A value is at least the greatest of some formulas, or at least their least. In the first case one
 * of them has to do, and in the second all. */
static bool prove_with_list(Prover *prover, const Goal *goal, const char *formulas,
                            bool needs_all) {
    Buffer sums = {0};
    formulas_read(prover->algebra, formulas, &sums);
    bool holds = needs_all;
    for (size_t i = 0; i < BUFFER_COUNT(&sums, Sum) && holds == needs_all; i++)
        holds = prove_with(prover, goal, BUFFER_ITEMS(&sums, Sum)[i]);
    buffer_free(&sums);
    return holds;
}

static bool prove_from_definition(Prover *prover, const Goal *goal) {
    Algebra *algebra = prover->algebra;
    bool wants_lower = goal->coefficient > 0;
    bool holds = false;
    Query facts = db_query(&algebra->ir->db, &SQL_BOUNDS, ARGS(goal->atom.value, wants_lower));
    while (!holds && algebra->status == IRDB_OK && query_next(&facts)) {
        const char *formulas = query_text(&facts, 0);
        Goal shifted = *goal;
        shifted.rest =
            sum_add(algebra, goal->rest, sum_constant(query_integer(&facts, 2)), goal->coefficient);
        holds = *formulas && prove_with_list(prover, &shifted, formulas, query_int(&facts, 1));
    }
    return algebra_check(algebra, query_end(&facts)) && holds;
}

static bool prove_from_given(Prover *prover, const Goal *goal, Sum sum) {
    for (int i = 0; goal->atom.value == prover->pivot && i < prover->given.count; i++) {
        Term term = prover->given.terms[i];
        int64_t factor = goal->coefficient / term.coefficient;
        if (algebra_atom(prover->algebra, term.atom)->value == prover->pivot && factor > 0)
            return prove(prover, sum_add(prover->algebra, sum, prover->given, -factor));
    }
    return false;
}

/* The index of the term whose atom is defined last. A compound atom comes after all its parts. */
static int last_term(const Prover *prover, Sum sum, int64_t *rank) {
    int last = 0;
    *rank = INT64_MIN;
    for (int i = 0; i < sum.count; i++) {
        const Atom *atom = algebra_atom(prover->algebra, sum.terms[i].atom);
        int64_t left = prover->pivot ? atom->value == prover->pivot : atom->rank;
        int64_t right = left;
        if (!atom->value) {
            last_term(prover, atom->left, &left);
            last_term(prover, atom->right, &right);
        }
        if (left >= *rank || right >= *rank) {
            *rank = left > right ? left : right;
            last = i;
        }
    }
    return last;
}

static bool prove(Prover *prover, Sum sum) {
    Algebra *algebra = prover->algebra;
    if (!sum.count)
        return sum.constant >= 0;
    if (algebra->status != IRDB_OK || ++prover->steps > MOST_STEPS)
        return false;
    int64_t rank = 0;
    Term term = sum.terms[last_term(prover, sum, &rank)];
    Goal goal = {.coefficient = term.coefficient, .atom = *algebra_atom(algebra, term.atom)};
    goal.rest = sum_add(algebra, sum, sum_atom(algebra, goal.atom), -term.coefficient);
    if (!goal.atom.value)
        return prove_compound(prover, &goal);
    return prover->pivot ? prove_from_given(prover, &goal, sum)
                         : prove_from_definition(prover, &goal);
}

bool prove_nonnegative(Algebra *algebra, Sum sum) {
    return prove(&(Prover){.algebra = algebra}, sum);
}

bool prove_nonnegative_given(Algebra *algebra, Sum sum, Sum given, int64_t pivot) {
    return prove(&(Prover){.algebra = algebra, .pivot = pivot, .given = given}, sum);
}
