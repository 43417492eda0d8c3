/* Arithmetic on sums of atoms. No coefficient or constant is ever INT64_MIN, so each has a
 * negation, and a spelling in an affine map. */
#include "rewrite/loops/formula.h"

int algebra_end(Algebra *algebra) {
    arena_free(&algebra->arena);
    buffer_free(&algebra->atoms);
    idmap_free(&algebra->known);
    return algebra->status;
}

bool algebra_check(Algebra *algebra, int status) {
    if (algebra->status == IRDB_OK)
        algebra->status = status;
    return algebra->status == IRDB_OK;
}

static Term *new_terms(Algebra *algebra, int count) {
    Term *terms = ARENA_ARRAY(&algebra->arena, Term, count + 1);
    return algebra_check(algebra, terms ? IRDB_OK : IRDB_NOMEM) ? terms : NULL;
}

static bool sums_equal(Sum a, Sum b) {
    if (a.constant != b.constant || a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (a.terms[i].atom != b.terms[i].atom || a.terms[i].coefficient != b.terms[i].coefficient)
            return false;
    return true;
}

static bool atoms_equal(const Atom *a, const Atom *b) {
    if (a->value || b->value)
        return a->value == b->value;
    return a->kind == b->kind && sums_equal(a->left, b->left) && sums_equal(a->right, b->right);
}

Sum sum_atom(Algebra *algebra, Atom atom) {
    int index = 0;
    while (index < algebra_atom_count(algebra) && !atoms_equal(algebra_atom(algebra, index), &atom))
        index++;
    atom.position = -1;
    if (index == algebra_atom_count(algebra))
        buffer_append(&algebra->atoms, &atom, sizeof atom);
    algebra_check(algebra, buffer_status(&algebra->atoms));
    Term *term = new_terms(algebra, 1);
    if (!term)
        return sum_constant(0);
    if (atom.kind == AFFINE_SYMBOL) /* a symbol may stand wherever a dimension may */
        algebra_atom(algebra, index)->kind = AFFINE_SYMBOL;
    *term = (Term){1, index};
    return (Sum){0, 1, term};
}

static Sum compound(Algebra *algebra, AffineKind kind, Sum left, Sum right) {
    return sum_atom(algebra, (Atom){.kind = kind, .left = left, .right = right});
}

/* *result = base + number * factor, if that fits. */
static bool add_product(int64_t base, int64_t number, int64_t factor, int64_t *result) {
    int64_t product = 0;
    return !__builtin_mul_overflow(number, factor, &product) &&
           !__builtin_add_overflow(base, product, result) && *result != INT64_MIN;
}

Sum sum_add(Algebra *algebra, Sum left, Sum right, int64_t factor) {
    Term *terms = new_terms(algebra, left.count + right.count);
    if (!terms)
        return sum_constant(0);
    Sum sum = {0, 0, terms};
    bool fits = add_product(left.constant, right.constant, factor, &sum.constant);
    for (int i = 0, j = 0; fits && (i < left.count || j < right.count);) {
        bool takes_left =
            i < left.count && (j == right.count || left.terms[i].atom <= right.terms[j].atom);
        Term term = takes_left ? left.terms[i++] : (Term){0, right.terms[j].atom};
        if (j < right.count && right.terms[j].atom == term.atom)
            fits = add_product(term.coefficient, right.terms[j++].coefficient, factor,
                               &term.coefficient);
        if (term.coefficient)
            terms[sum.count++] = term;
    }
    if (fits)
        return sum;
    if (factor != 1)
        right = compound(algebra, AFFINE_MUL, right, sum_constant(factor));
    return compound(algebra, AFFINE_ADD, left, right);
}

/* The greatest number that divides `number` and every number in the sum. */
static int64_t common_factor(Sum sum, int64_t number) {
    number = common_divisor(number, sum.constant);
    for (int i = 0; i < sum.count; i++)
        number = common_divisor(number, sum.terms[i].coefficient);
    return number;
}

static Sum divide_exactly(Algebra *algebra, Sum sum, int64_t divisor) {
    Term *terms = new_terms(algebra, sum.count);
    if (!terms)
        return sum_constant(0);
    for (int i = 0; i < sum.count; i++)
        terms[i] = (Term){sum.terms[i].coefficient / divisor, sum.terms[i].atom};
    return (Sum){sum.constant / divisor, sum.count, terms};
}

static Sum multiply(Algebra *algebra, Sum left, Sum right) {
    if (!right.count)
        return sum_add(algebra, sum_constant(0), left, right.constant);
    if (!left.count)
        return multiply(algebra, right, left);
    if (left.count > 1 || left.constant || left.terms[0].coefficient == 1)
        return compound(algebra, AFFINE_MUL, left, right);
    int64_t factor = left.terms[0].coefficient;
    Sum product = compound(algebra, AFFINE_MUL, divide_exactly(algebra, left, factor), right);
    return multiply(algebra, product, sum_constant(factor));
}

static bool is_multiple(Algebra *algebra, Sum sum, Sum divisor);

/* Something congruent to the sum modulo the divisor, with the multiples that show taken out. */
static Sum residue(Algebra *algebra, Sum sum, Sum divisor) {
    Sum rest = sum_constant(sum.constant);
    for (int i = 0; i < sum.count; i++) {
        Atom atom = *algebra_atom(algebra, sum.terms[i].atom);
        Sum part = sum_atom(algebra, atom);
        if (atom.kind == AFFINE_MOD && is_multiple(algebra, atom.right, divisor))
            part = residue(algebra, atom.left, divisor);
        else if (sums_equal(part, divisor) ||
                 (atom.kind == AFFINE_MUL && (is_multiple(algebra, atom.left, divisor) ||
                                              is_multiple(algebra, atom.right, divisor))))
            continue;
        rest = sum_add(algebra, rest, part, sum.terms[i].coefficient);
    }
    return rest;
}

static bool is_multiple(Algebra *algebra, Sum sum, Sum divisor) {
    if (sums_equal(sum, divisor))
        return true;
    Sum rest = residue(algebra, sum, divisor);
    int64_t modulus = divisor.count ? 0 : divisor.constant;
    return common_factor(rest, modulus) == modulus;
}

/* By a positive constant. */
static Sum divide(Algebra *algebra, AffineKind kind, Sum left, int64_t divisor) {
    if (!left.count) {
        int64_t rest = left.constant % divisor;
        if (kind == AFFINE_MOD)
            return sum_constant(rest < 0 ? rest + divisor : rest);
        return sum_constant(left.constant / divisor +
                            (kind == AFFINE_CEILDIV ? rest > 0 : -(rest < 0)));
    }
    int64_t shared = kind == AFFINE_MOD ? 1 : common_factor(left, divisor);
    left = divide_exactly(algebra, left, shared);
    if (shared == divisor)
        return left;
    return compound(algebra, kind, left, sum_constant(divisor / shared));
}

Sum sum_binary(Algebra *algebra, AffineKind kind, Sum left, Sum right) {
    if (kind == AFFINE_ADD)
        return sum_add(algebra, left, right, 1);
    if (kind == AFFINE_MUL)
        return multiply(algebra, left, right);
    if (!right.count && right.constant < 1)
        return compound(algebra, kind, left, right);
    if (kind == AFFINE_MOD && is_multiple(algebra, left, right))
        return sum_constant(0);
    return right.count ? compound(algebra, kind, left, right)
                       : divide(algebra, kind, left, right.constant);
}
