/* Between formulas, sums and affine maps. */
#include "base/limits.h"
#include "ir/store/intern.h"
#include "model/affine.h"
#include "model/text.h"
#include "rewrite/loops/formula.h"
#include "sql/rewrite/loops/values.sql.h"

#include <errno.h>
#include <stdlib.h>

/* Past this many in one algebra, the result of an affine.apply is an atom like any other value. */
enum { MOST_COMPOSED = 16 };

/* All but the last bind as tightly as a product. */
static const struct {
    const char *text;
    AffineKind kind;
} OPERATORS[] = {
    {"*", AFFINE_MUL},           {"mod", AFFINE_MOD}, {"floordiv", AFFINE_FLOORDIV},
    {"ceildiv", AFFINE_CEILDIV}, {"+", AFFINE_ADD},
};

typedef struct Reader {
    Algebra *algebra;
    const char *next;
    int depth;
    bool is_symbolic; /* it is the definition of a symbol, so all its values are symbols */
} Reader;

static Sum read_sum(Reader *reader);

static Sum reject(Reader *reader) {
    Algebra *algebra = reader->algebra;
    if (algebra->status == IRDB_OK)
        algebra->status = FAIL(algebra->ir->diagnostics, NOWHERE,
                               "cannot read the affine expression at '%.20s'", reader->next);
    reader->next = "";
    return sum_constant(0);
}

static bool accept(Reader *reader, const char *token) {
    while (*reader->next == ' ')
        reader->next++;
    if (!starts_with(reader->next, token))
        return false;
    reader->next += strlen(token);
    return true;
}

static int64_t read_number(Reader *reader) {
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(reader->next, &end, 10);
    if (!is_digit(*reader->next) || errno)
        return reject(reader).constant;
    reader->next = end;
    return number;
}

/* Reads the definition of the result of an affine.apply. */
static Sum compose(const Reader *outer, int64_t apply, AffineKind kind) {
    Algebra *algebra = outer->algebra;
    Buffer formula = {0};
    algebra->composed++;
    algebra_check(algebra, formulas_of_map(algebra->ir, apply, "map", &formula));
    Reader reader = {algebra, buffer_text(&formula), outer->depth, kind == AFFINE_SYMBOL};
    Sum sum = read_sum(&reader);
    buffer_free(&formula);
    return sum;
}

static Sum read_value(Reader *reader, AffineKind kind) {
    Algebra *algebra = reader->algebra;
    Atom atom = {.kind = reader->is_symbolic ? AFFINE_SYMBOL : kind, .value = read_number(reader)};
    if (!atom.value)
        return reject(reader);
    const Sum *known = idmap_get(&algebra->known, atom.value);
    if (known)
        return *known;
    enum { IS_CONSTANT, CONSTANT, APPLY, RANK, COLUMNS };
    int64_t row[COLUMNS] = {0};
    if (algebra->insight != SEES_NOTHING && algebra->status == IRDB_OK)
        algebra->status =
            db_integers(&algebra->ir->db, &SQL_DEFINITION, ARGS(atom.value), row, COLUMNS);
    if (row[IS_CONSTANT] && row[CONSTANT] != INT64_MIN)
        return sum_constant(row[CONSTANT]);
    if (row[APPLY] && algebra->insight == SEES_APPLIES && algebra->composed < MOST_COMPOSED)
        return compose(reader, row[APPLY], atom.kind);
    atom.rank = row[RANK];
    return sum_atom(algebra, atom);
}

static Sum read_factor(Reader *reader) {
    if (++reader->depth > LIMIT_NESTING)
        return reject(reader);
    Sum sum;
    if (accept(reader, "-")) {
        sum = sum_add(reader->algebra, sum_constant(0), read_factor(reader), -1);
    } else if (accept(reader, "(")) {
        sum = read_sum(reader);
        if (!accept(reader, ")"))
            reject(reader);
    } else if (accept(reader, "d")) {
        sum = read_value(reader, AFFINE_DIMENSION);
    } else if (accept(reader, "s")) {
        sum = read_value(reader, AFFINE_SYMBOL);
    } else {
        sum = sum_constant(read_number(reader));
    }
    reader->depth--;
    return sum;
}

static Sum read_product(Reader *reader) {
    Sum sum = read_factor(reader);
    for (size_t i = 0; OPERATORS[i].kind != AFFINE_ADD;) {
        if (accept(reader, OPERATORS[i].text)) {
            sum = sum_binary(reader->algebra, OPERATORS[i].kind, sum, read_factor(reader));
            i = 0;
        } else {
            i++;
        }
    }
    return sum;
}

static Sum read_sum(Reader *reader) {
    Sum sum = read_product(reader);
    for (;;) {
        bool is_plus = accept(reader, "+");
        if (!is_plus && !accept(reader, "-"))
            return sum;
        sum = sum_add(reader->algebra, sum, read_product(reader), is_plus ? 1 : -1);
    }
}

Sum formula_read(Algebra *algebra, const char *formula) {
    Reader reader = {algebra, formula, 0, false};
    Sum sum = read_sum(&reader);
    return *reader.next ? reject(&reader) : sum;
}

void formulas_read(Algebra *algebra, const char *formulas, Buffer *sums) {
    Reader reader = {algebra, formulas, 0, false};
    do {
        Sum sum = read_sum(&reader);
        buffer_append(sums, &sum, sizeof sum);
    } while (accept(&reader, ","));
    if (*reader.next)
        reject(&reader);
    algebra_check(algebra, buffer_status(sums));
}

static void write_atom(const Algebra *algebra, const Atom *atom, Buffer *out) {
    if (atom->value) {
        buffer_putc(out, atom->kind == AFFINE_DIMENSION ? 'd' : 's');
        buffer_put_integer(out, atom->position < 0 ? atom->value : atom->position);
        return;
    }
    size_t row = 0;
    while (OPERATORS[row].kind != atom->kind)
        row++;
    buffer_puts(out, "((");
    formula_write(algebra, atom->left, out);
    buffer_printf(out, ") %s (", OPERATORS[row].text);
    formula_write(algebra, atom->right, out);
    buffer_puts(out, "))");
}

/* In the order of MLIR's flattened expressions: dimensions, symbols, the rest, the constant. */
void formula_write(const Algebra *algebra, Sum sum, Buffer *out) {
    const char *separator = "";
    for (int group = 0; group < 3; group++) {
        for (int i = 0; i < sum.count; i++) {
            const Atom *atom = algebra_atom(algebra, sum.terms[i].atom);
            if ((atom->value ? atom->kind == AFFINE_SYMBOL : 2) != group)
                continue;
            buffer_puts(out, separator);
            write_atom(algebra, atom, out);
            if (sum.terms[i].coefficient != 1)
                buffer_printf(out, " * %lld", (long long)sum.terms[i].coefficient);
            separator = " + ";
        }
    }
    if (sum.constant || !sum.count)
        buffer_printf(out, "%s%lld", separator, (long long)sum.constant);
}

typedef struct MapInputs {
    const AffineMap *map;
    const int64_t *values;
} MapInputs;

static void write_input(void *context, const AffineExpr *leaf, Buffer *out) {
    const MapInputs *inputs = context;
    bool is_symbol = leaf->kind == AFFINE_SYMBOL;
    buffer_putc(out, is_symbol ? 's' : 'd');
    buffer_put_integer(
        out, inputs->values[leaf->value + (is_symbol ? inputs->map->dimension_count : 0)]);
}

static int write_results(Ir *ir, int64_t op, const char *name, const Buffer *operands,
                         Buffer *out) {
    int64_t row = 0;
    Attribute *attribute = NULL;
    TRY(db_integer(&ir->db, &SQL_ATTRIBUTE, ARGS(op, name), &row));
    if (row)
        TRY(ir_attribute(ir, row, &attribute));
    const AffineMap *map = attribute ? attribute->map : NULL;
    if (!map || !map->result_count ||
        map->dimension_count + map->symbol_count > (int)BUFFER_COUNT(operands, int64_t)) {
        Place place;
        TRY(ir_op_place(ir, op, &place));
        return FAIL(ir->diagnostics, place, "'%s' is not an affine map of the op's operands", name);
    }
    MapInputs inputs = {map, BUFFER_ITEMS(operands, int64_t)};
    for (int i = 0; i < map->result_count; i++) {
        buffer_puts(out, i ? ", " : "");
        put_affine_expr(out, map->results[i], write_input, &inputs);
    }
    return buffer_status(out);
}

int formulas_of_map(Ir *ir, int64_t op, const char *name, Buffer *out) {
    Buffer operands = {0};
    int status = db_ids(&ir->db, &SQL_MAP_OPERANDS, ARGS(op, name), &operands);
    if (status == IRDB_OK)
        status = write_results(ir, op, name, &operands, out);
    buffer_free(&operands);
    return status;
}

/* Gives a position, for now 0, to each atom in the sum, and to each value the kind it must have. */
static void mark_inputs(Algebra *algebra, Sum sum) {
    for (int i = 0; i < sum.count; i++) {
        Atom *atom = algebra_atom(algebra, sum.terms[i].atom);
        if (!atom->position)
            continue;
        atom->position = 0;
        mark_inputs(algebra, atom->left);
        mark_inputs(algebra, atom->right);
        enum { IS_DIMENSION, IS_SYMBOL, COLUMNS };
        int64_t row[COLUMNS] = {0};
        if (atom->value && algebra->status == IRDB_OK)
            algebra->status =
                db_integers(&algebra->ir->db, &SQL_AFFINE_ROLE, ARGS(atom->value), row, COLUMNS);
        if (row[IS_DIMENSION] || row[IS_SYMBOL])
            atom->kind = row[IS_DIMENSION] ? AFFINE_DIMENSION : AFFINE_SYMBOL;
    }
}

static void write_inputs(Algebra *algebra, AffineKind kind, Buffer *map, Buffer *operands) {
    int count = 0;
    for (int i = 0; i < algebra_atom_count(algebra); i++) {
        Atom *atom = algebra_atom(algebra, i);
        if (atom->kind != kind || atom->position < 0)
            continue;
        buffer_puts(map, count ? ", " : "");
        atom->position = count++;
        write_atom(algebra, atom, map);
        buffer_puts(operands, operands->length > 1 ? "," : "");
        buffer_put_integer(operands, atom->value);
    }
}

void formulas_to_map(Algebra *algebra, const char *formulas, Buffer *map, Buffer *operands) {
    Buffer sums = {0};
    formulas_read(algebra, formulas, &sums);
    const Sum *results = BUFFER_ITEMS(&sums, Sum);
    for (size_t i = 0; i < BUFFER_COUNT(&sums, Sum); i++)
        mark_inputs(algebra, results[i]);
    buffer_putc(operands, '[');
    buffer_puts(map, "affine_map<(");
    write_inputs(algebra, AFFINE_DIMENSION, map, operands);
    buffer_puts(map, ")[");
    write_inputs(algebra, AFFINE_SYMBOL, map, operands);
    buffer_puts(map, "] -> (");
    for (size_t i = 0; i < BUFFER_COUNT(&sums, Sum); i++) {
        buffer_puts(map, i ? ", " : "");
        formula_write(algebra, results[i], map);
    }
    buffer_puts(map, ")>");
    buffer_putc(operands, ']');
    buffer_free(&sums);
}
