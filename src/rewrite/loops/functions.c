/* None of these functions edits the IR, and each gives NULL if an argument is NULL. For formulas,
 * see formula.h. A list of them has commas in between. */
#include "rewrite/loops/functions.h"

#include "base/limits.h"
#include "ir/functions.h"
#include "rewrite/loops/formula.h"
#include "sql/rewrite/loops/values.sql.h"

#include <stdio.h>

static int64_t integer_argument(const Call *call, int index) {
    return sqlite3_value_int64(call->arguments[index]);
}

/* The first argument. A failure to read it is left in the algebra. */
static const char *formula_argument(Call *call, Algebra *algebra) {
    const char *text = NULL;
    return algebra_check(algebra, call_text(call, 0, &text)) ? text : "0";
}

/* Frees the algebra, and makes call->text the result if there is any. */
static int finish(Call *call, Algebra *algebra) {
    TRY(algebra_end(algebra));
    return call->text.length ? call_return_text(call) : buffer_status(&call->text);
}

/* _formulas(op, attribute): the results of one of the op's affine maps. */
static int formulas(Call *call) {
    const char *name;
    TRY(call_text(call, 1, &name));
    TRY(formulas_of_map(call->ir, integer_argument(call, 0), name, &call->text));
    return call_return_text(call);
}

/* _simplify(formula): the formula with constants folded and affine.apply ops looked through; an
 * integer if that is all that is left. */
static int simplify(Call *call) {
    Algebra algebra = {.ir = call->ir, .insight = SEES_APPLIES};
    Sum sum = formula_read(&algebra, formula_argument(call, &algebra));
    if (sum.count)
        formula_write(&algebra, sum, &call->text);
    else
        sqlite3_result_int64(call->result, sum.constant);
    return finish(call, &algebra);
}

/* _is_nonnegative(formula): whether that can be proved. */
static int is_nonnegative(Call *call) {
    Algebra algebra = {.ir = call->ir, .insight = SEES_APPLIES};
    Sum sum = formula_read(&algebra, formula_argument(call, &algebra));
    sqlite3_result_int(call->result, prove_nonnegative(&algebra, sum));
    return finish(call, &algebra);
}

static int convert_to_map(Call *call, Buffer *map, Buffer *operands) {
    Algebra algebra = {.ir = call->ir, .insight = SEES_CONSTANTS};
    formulas_to_map(&algebra, formula_argument(call, &algebra), map, operands);
    return finish(call, &algebra);
}

/* _affine_map(formulas): the affine map with those results. */
static int affine_map(Call *call) {
    return convert_to_map(call, &call->text, &call->ids);
}

/* _affine_operands(formulas): the operands for that map, as a JSON array. */
static int affine_operands(Call *call) {
    return convert_to_map(call, &call->ids, &call->text);
}

/* _is_affine_dimension(value): whether it varies with an affine loop, and so cannot be a symbol. */
static int is_affine_dimension(Call *call) {
    int64_t answer;
    TRY(db_integer(&call->ir->db, &SQL_AFFINE_ROLE, ARGS(integer_argument(call, 0)), &answer));
    sqlite3_result_int64(call->result, answer);
    return IRDB_OK;
}

/* Makes the value stand for its constant, if it has one, even where constants are not seen. */
static void pin(Algebra *algebra, int64_t value, Sum *sum) {
    char formula[32];
    snprintf(formula, sizeof formula, "s%lld", (long long)value);
    algebra->insight = SEES_CONSTANTS;
    *sum = formula_read(algebra, formula);
    algebra->insight = SEES_NOTHING;
    if (algebra->status == IRDB_OK)
        algebra->status = idmap_put(&algebra->known, value, sum);
}

static bool is_linear(const Algebra *algebra, Sum sum) {
    for (int i = 0; i < sum.count; i++)
        if (!algebra_atom(algebra, sum.terms[i].atom)->value)
            return false;
    return true;
}

/* The first of the sums that is linear and that, times `sign`, is the least of them, given that
 * `given` is at least 0; NULL if there is none. */
static const Sum *find_least(Algebra *algebra, const Buffer *sums, int64_t sign, Sum given,
                             int64_t pivot) {
    const Sum *results = BUFFER_ITEMS(sums, Sum);
    size_t count = BUFFER_COUNT(sums, Sum);
    for (size_t i = 0; i < count; i++) {
        bool wins = is_linear(algebra, results[i]);
        for (size_t j = 0; j < count && wins; j++) {
            Sum lead = sum_add(algebra, results[j], results[i], -1);
            lead = sum_add(algebra, sum_constant(0), lead, sign);
            wins = prove_nonnegative_given(algebra, lead, given, pivot);
        }
        if (wins)
            return &results[i];
    }
    return NULL;
}

/* _peeled_choice(formulas, sign, induction, upper, step, is_whole): the one of the formulas that is
 * the least (sign 1) or the greatest (sign -1) in every whole step of a loop, or else in its last
 * and partial step; NULL if that is not known. As in MLIR, it knows no constants but the bound and
 * the step, and only the induction variable stays a dimension. */
static int peeled_choice(Call *call) {
    Algebra algebra = {.ir = call->ir};
    int64_t pivot = integer_argument(call, 2);
    Sum induction, upper, step;
    pin(&algebra, pivot, &induction);
    pin(&algebra, integer_argument(call, 3), &upper);
    pin(&algebra, integer_argument(call, 4), &step);
    Sum given = sum_add(&algebra, sum_add(&algebra, upper, induction, -1), step, -1);
    if (!integer_argument(call, 5))
        given = sum_add(&algebra, sum_constant(-1), given, -1);

    Buffer *sums = &call->ids;
    formulas_read(&algebra, formula_argument(call, &algebra), sums);
    for (int i = 0; i < algebra_atom_count(&algebra); i++) {
        Atom *atom = algebra_atom(&algebra, i);
        if (atom->value)
            atom->kind = atom->value == pivot ? AFFINE_DIMENSION : AFFINE_SYMBOL;
    }
    const Sum *choice =
        find_least(&algebra, sums, integer_argument(call, 1) < 0 ? -1 : 1, given, pivot);
    if (choice)
        formula_write(&algebra, *choice, &call->text);
    return finish(call, &algebra);
}

/* _wrapped(width, base, count, step): base + count * step in that many bits, as a signed number;
 * NULL past 64 bits. */
static int wrapped(Call *call) {
    int64_t width = integer_argument(call, 0);
    if (width < 1 || width > 64)
        return IRDB_OK;
    uint64_t sign = (uint64_t)1 << (width - 1);
    uint64_t bits = (uint64_t)integer_argument(call, 1) +
                    (uint64_t)integer_argument(call, 2) * (uint64_t)integer_argument(call, 3);
    bits &= sign | (sign - 1);
    sqlite3_result_int64(call->result, (int64_t)((bits ^ sign) - sign));
    return IRDB_OK;
}

/* _trip_count(lower, upper, step, is_unsigned): as _loop_dimensions.trips, for a positive step;
 * NULL past 63 bits. */
static int trip_count(Call *call) {
    uint64_t shift = integer_argument(call, 3) ? 0 : (uint64_t)1 << 63; /* to the unsigned order */
    uint64_t lower = (uint64_t)integer_argument(call, 0) ^ shift;
    uint64_t upper = (uint64_t)integer_argument(call, 1) ^ shift;
    int64_t step = integer_argument(call, 2);
    if (step <= 0)
        return IRDB_OK;
    uint64_t trips = lower < upper ? (upper - lower - 1) / (uint64_t)step + 1 : 0;
    if (trips <= INT64_MAX)
        sqlite3_result_int64(call->result, (int64_t)trips);
    return IRDB_OK;
}

/* _growth_limit(is_for_one_loop): how many ops unrolling may add for a loop, or else in all. */
static int growth_limit(Call *call) {
    sqlite3_result_int(call->result, integer_argument(call, 0) ? LIMIT_OPS_ADDED_BY_LOOP
                                                               : LIMIT_OPS_ADDED_BY_STEP);
    return IRDB_OK;
}

int register_loop_functions(Ir *ir) {
    static const SqlFunction FUNCTIONS[] = {
        {"_formulas", 2, FUNCTION_NULL_IF_NULL, formulas},
        {"_simplify", 1, FUNCTION_NULL_IF_NULL, simplify},
        {"_is_nonnegative", 1, FUNCTION_NULL_IF_NULL, is_nonnegative},
        {"_affine_map", 1, FUNCTION_NULL_IF_NULL, affine_map},
        {"_affine_operands", 1, FUNCTION_NULL_IF_NULL, affine_operands},
        {"_is_affine_dimension", 1, FUNCTION_NULL_IF_NULL, is_affine_dimension},
        {"_peeled_choice", 6, FUNCTION_NULL_IF_NULL, peeled_choice},
        {"_wrapped", 4, FUNCTION_NULL_IF_NULL, wrapped},
        {"_trip_count", 4, FUNCTION_NULL_IF_NULL, trip_count},
        {"_growth_limit", 1, FUNCTION_NULL_IF_NULL, growth_limit},
    };
    return register_functions(ir, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
