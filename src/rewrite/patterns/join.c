/* From a pattern to one SELECT. The term with index N is the rows `_opN` of ops, `_valueN` of
 * "values" and `_useN` of uses, as far as it needs them. CROSS JOIN fixes their order: from the
 * rarest op up to the root, then down to the other ops, and last the plain operands. */
#include "rewrite/patterns/pattern.h"

#include "db/text/sql_tokens.h"
#include "model/op_def.h"
#include "rewrite/patterns/match_batch.h"

#include <inttypes.h>

typedef struct Join {
    const Pattern *pattern;
    Columns columns;
    Buffer *sql;
    bool has_op[MOST_TERMS], has_use[MOST_TERMS]; /* which rows have been joined */
    int last_use[MOST_TERMS];                     /* of each op: the operand joined last, or 0 */
} Join;

/* ---- Expressions ---- */

/* `format` is SQLite's, with one %Q or %w. */
static void put_quoted(Buffer *sql, const char *format, const char *text) {
    char *quoted = sqlite3_mprintf(format, text);
    sql->failed |= !quoted;
    buffer_puts(sql, quoted ? quoted : "");
    sqlite3_free(quoted);
}

static void put_value(Buffer *sql, const Term *term) {
    if (term->user)
        buffer_printf(sql, "_use%d.value", term->index);
    else
        buffer_puts(sql, "(SELECT id FROM \"values\" WHERE op = _op0.id AND idx = 0)");
}

/* A column of a view or table that has the term's value as its `id`. */
static void put_of_value(Buffer *sql, const char *column, const char *table, const Term *term) {
    buffer_printf(sql, "(SELECT %s FROM %s WHERE id = ", column, table);
    put_value(sql, term);
    buffer_putc(sql, ')');
}

/* Its row in _attributes, or NULL. */
static void put_attribute(Buffer *sql, const Term *op, const AttributeTerm *attribute) {
    buffer_printf(sql, "(SELECT attribute FROM _attribute_entries WHERE attrs = _op%d._attrs",
                  op->index);
    put_quoted(sql, " AND name = %Q ORDER BY is_property DESC)", attribute->key);
}

static void put_of_attribute(Buffer *sql, const char *column, const Term *op,
                             const AttributeTerm *attribute) {
    buffer_printf(sql, "(SELECT %s FROM _attributes WHERE id = ", column);
    put_attribute(sql, op, attribute);
    buffer_putc(sql, ')');
}

/* ---- FROM ---- */

/* Two free operands match in the pattern's order whenever they match at all. */
static bool may_swap(const Term *operand) {
    const Term *first = operand->user->operands;
    return operand->position < 2 && has_trait(operand->user->op, TRAIT_COMMUTATIVE) &&
           !(first->is_free && (!first->next || first->next->is_free));
}

/* Of the first two operands. */
static const Term *partner_of(const Term *operand) {
    const Term *first = operand->user->operands;
    return operand == first ? first->next : first;
}

/* Whether the query has the operand's row of `uses`. */
static bool is_joined(Columns columns, const Term *operand) {
    return !operand->is_free ||
           (operand->name && (columns == COLUMNS_SHOWN || columns == COLUMNS_IDS));
}

/* Ends the line that joins a use, with which operand it must be. */
static void put_position(Join *join, const Term *term) {
    const Term *other = partner_of(term);
    buffer_printf(join->sql, " AND _use%d.idx ", term->index);
    if (!may_swap(term))
        buffer_printf(join->sql, "= %d\n", term->position);
    else if (other && join->has_use[other->index])
        buffer_printf(join->sql, "= 1 - _use%d.idx\n", other->index);
    else
        buffer_puts(join->sql, "< 2\n");
    join->has_use[term->index] = true;
    join->last_use[term->user->index] = term->index;
}

static void join_op(Join *join, const Term *op, const char *row, const Term *from) {
    buffer_printf(join->sql, "CROSS JOIN ops AS _op%d ON _op%d.id = %s%d.op\n", op->index,
                  op->index, row, from->index);
    join->has_op[op->index] = true;
}

static void join_user(Join *join, const Term *term) {
    int n = term->index;
    buffer_printf(join->sql, "CROSS JOIN \"values\" AS _value%d ON _value%d.op = _op%d.id\n", n, n,
                  n);
    buffer_printf(join->sql, "CROSS JOIN uses AS _use%d ON _use%d.value = _value%d.id", n, n, n);
    put_position(join, term);
    join_op(join, term->user, "_use", term);
}

static void join_operand(Join *join, const Term *term) {
    int n = term->index;
    buffer_printf(join->sql, "CROSS JOIN uses AS _use%d ON _use%d.op = _op%d.id", n, n,
                  term->user->index);
    put_position(join, term);
    if (!term->op)
        return;
    buffer_printf(join->sql, "CROSS JOIN \"values\" AS _value%d ON _value%d.id = _use%d.value\n", n,
                  n, n);
    join_op(join, term, "_value", term);
}

static void put_tables(Join *join, const Term *start) {
    const Pattern *pattern = join->pattern;
    buffer_printf(join->sql, "FROM ops AS _op%d\n", start->index);
    join->has_op[start->index] = true;
    for (const Term *term = start; term->user; term = term->user)
        join_user(join, term);
    for (int i = 1; i < pattern->term_count; i++) {
        if (pattern->terms[i]->op && !join->has_op[i])
            join_operand(join, pattern->terms[i]);
    }
    for (int i = 1; i < pattern->term_count; i++) {
        if (!pattern->terms[i]->op && is_joined(join->columns, pattern->terms[i]))
            join_operand(join, pattern->terms[i]);
    }
}

/* ---- WHERE ---- */

static const char AND[] = "\n  AND ";

static void put_attribute_test(Buffer *sql, const Term *op, const AttributeTerm *attribute) {
    const Name *name = attribute->name;
    buffer_puts(sql, AND);
    if (attribute->value) {
        put_of_attribute(sql, "text", op, attribute);
        put_quoted(sql, " = %Q", attribute->value->text);
        return;
    }
    buffer_puts(sql, attribute->literal ? "_is_number(" : "");
    put_attribute(sql, op, attribute);
    if (attribute->literal) {
        put_quoted(sql, ", %Q)", attribute->literal);
    } else if (name && name->attribute != attribute) {
        buffer_puts(sql, " = ");
        put_attribute(sql, name->term, name->attribute);
    } else {
        buffer_puts(sql, " IS NOT NULL");
    }
}

/* Whether the query has to count the op's operands. It need not if the description fixes their
 * number, and a MatchBatch will find the op that an older irdb let in with another. */
static bool needs_counting(const Join *join, const Term *op) {
    bool is_counted_later = join->columns == COLUMNS_BINDINGS && join->pattern->is_batched &&
                            match_batch_reads_operands(join->pattern, op);
    const OpDef *def = is_counted_later ? trusted_description(join->pattern, op->op) : NULL;
    int fewest = def ? def->fixed_counts[OPERAND] : 0;
    return op->has_rest ? fewest < op->operand_count
                        : !def || def->list_counts[OPERAND] || fewest != op->operand_count;
}

static void put_op_tests(const Join *join, const Term *op) {
    Buffer *sql = join->sql;
    buffer_printf(sql, "%s_op%d.name = ", op->user ? AND : "WHERE ", op->index);
    put_quoted(sql, "%Q", op->op->text);
    if (needs_counting(join, op)) {
        /* This seldom fails, so it is tied to the latest row that has the op's id. */
        int use = join->last_use[op->index];
        buffer_printf(sql, "%s(SELECT count(*) FROM uses WHERE op = ", AND);
        buffer_printf(sql, use ? "_use%d.op" : "_op%d.id", use ? use : op->index);
        buffer_printf(sql, ") %s %d", op->has_rest ? ">=" : "=", op->operand_count);
    }
    for (const AttributeTerm *attribute = op->attributes; attribute; attribute = attribute->next)
        put_attribute_test(sql, op, attribute);
}

static void put_value_tests(Buffer *sql, const Term *term) {
    if (term->name && term->name->term != term) {
        buffer_puts(sql, AND);
        put_value(sql, term);
        buffer_puts(sql, " = ");
        put_value(sql, term->name->term);
    }
    if (term->literal) {
        buffer_printf(sql, "%s_is_number(", AND);
        put_of_value(sql, "attribute", "_constants", term);
        put_quoted(sql, ", %Q)", term->literal);
    }
    if (term->type || term->type_of) {
        buffer_puts(sql, AND);
        put_of_value(sql, "type", "vals", term);
        buffer_puts(sql, " = ");
        if (term->type)
            put_quoted(sql, "%Q", term->type->text);
        else
            put_of_value(sql, "type", "vals", term->type_of->term);
    }
}

/* Without the CAST, SQLite may go through all of `$a IN (...)` to look for each use. */
static void put_value_to_test(Buffer *sql, const Term *term) {
    buffer_puts(sql, "CAST(");
    put_value(sql, term);
    buffer_puts(sql, " AS INTEGER)");
}

static void put_condition(Buffer *sql, const Pattern *pattern) {
    buffer_printf(sql, "%s(", AND);
    for (const char *at = pattern->condition.text, *end = NULL; *at; at = end) {
        end = sql_skip_token(at);
        const Name *name = pattern_find_name(pattern, at + 1, (size_t)(end - at) - 1);
        if (*at != '$')
            buffer_append(sql, at, (size_t)(end - at));
        else if (!name)
            buffer_puts(sql, "_op0.id");
        else if (name->attribute)
            put_of_attribute(sql, "coalesce(value, text)", name->term, name->attribute);
        else
            put_value_to_test(sql, name->term);
    }
    buffer_puts(sql, "\n  )"); /* it may end in a comment */
}

static void put_extent(Buffer *sql, const Term *op, Extent extent) {
    if (extent.first != INT64_MIN || extent.last != INT64_MAX)
        buffer_printf(sql, "%s_op%d.pre BETWEEN %" PRId64 " AND %" PRId64, AND, op->index,
                      extent.first, extent.last);
}

static void put_tests(const Join *join, const JoinBounds *bounds) {
    const Pattern *pattern = join->pattern;
    Buffer *sql = join->sql;
    for (int i = 0; i < pattern->term_count; i++) {
        if (pattern->terms[i]->op)
            put_op_tests(join, pattern->terms[i]);
        put_value_tests(sql, pattern->terms[i]);
    }
    put_extent(sql, bounds->start, bounds->of_start);
    if (bounds->start->user)
        put_extent(sql, pattern->terms[0], bounds->of_root);
    if (pattern->condition.text)
        put_condition(sql, pattern);
}

/* ---- SELECT and GROUP BY ---- */

static const char COMMA[] = ",\n       ";

static void put_shown_columns(Buffer *sql, const Pattern *pattern, Columns columns) {
    buffer_printf(sql, "_op0.id AS op%s(SELECT place FROM locations WHERE op = _op0.id) AS place%s",
                  COMMA, COMMA);
    buffer_puts(sql, "ir_describe(_op0.id) AS text");
    for (int i = 0; i < pattern->name_count; i++) {
        const Name *name = pattern->names[i];
        buffer_puts(sql, COMMA);
        if (name->attribute)
            put_of_attribute(sql, "text", name->term, name->attribute);
        else if (columns == COLUMNS_IDS)
            put_value(sql, name->term);
        else
            put_of_value(sql, "'%' || coalesce(_name, 'v' || id)", "\"values\"", name->term);
        put_quoted(sql, " AS \"%w\"", name->text);
    }
}

/* Whether the operand is the one that tells which way round its op has matched. */
static bool tells_swap(const Term *term) {
    return may_swap(term) && !term->is_free && (!term->position || partner_of(term)->is_free);
}

static bool has_swaps(const Pattern *pattern) {
    for (int i = 1; i < pattern->term_count; i++) {
        if (tells_swap(pattern->terms[i]))
            return true;
    }
    return false;
}

/* A number with a bit for each op whose operands are swapped, the outermost highest. */
static void put_swaps(Buffer *sql, const Pattern *pattern) {
    int bit = MOST_TABLES / TABLES_OF_OP;
    const char *separator = "";
    for (int i = 1; i < pattern->term_count; i++) {
        if (!tells_swap(pattern->terms[i]))
            continue;
        buffer_printf(sql, "%s((_use%d.idx <> %d) << %d)", separator, i,
                      pattern->terms[i]->position, bit--);
        separator = " | ";
    }
    buffer_puts(sql, *separator ? "" : "0");
}

static void put_bindings(Buffer *sql, const Pattern *pattern) {
    buffer_puts(sql, "_op0.pre, ");
    put_swaps(sql, pattern);
    for (int i = 0; i < pattern->term_count; i++) {
        if (pattern->terms[i]->op)
            buffer_printf(sql, ", _op%d.id", i);
    }
    for (int i = 0; i < pattern->name_count; i++) {
        const Name *name = pattern->names[i];
        buffer_puts(sql, COMMA);
        if (name->attribute)
            put_attribute(sql, name->term, name->attribute);
        else if (!name->term->is_free)
            put_value(sql, name->term);
        else if (may_swap(name->term))
            buffer_printf(sql, "1 - _use%d.idx", partner_of(name->term)->index);
        else
            buffer_put_integer(sql, name->term->position);
    }
}

/* In a group with a min(), SQLite takes the other columns from the row that has it. */
static void put_order(Buffer *sql, const Pattern *pattern) {
    if (has_swaps(pattern)) {
        buffer_puts(sql, "\nGROUP BY _op0.pre\nHAVING min(");
        put_swaps(sql, pattern);
        buffer_puts(sql, ") >= 0 -- prefers operands in the pattern's order");
    }
    buffer_puts(sql, "\nORDER BY _op0.pre");
}

int pattern_put_join(const Pattern *pattern, const JoinBounds *bounds, Columns columns,
                     Buffer *sql) {
    buffer_puts(sql, "SELECT ");
    if (columns == COLUMNS_NONE)
        buffer_putc(sql, '1');
    else if (columns == COLUMNS_BINDINGS)
        put_bindings(sql, pattern);
    else
        put_shown_columns(sql, pattern, columns);
    buffer_putc(sql, '\n');
    Join join = {.pattern = pattern, .columns = columns, .sql = sql};
    put_tables(&join, bounds->start);
    put_tests(&join, bounds);
    if (columns == COLUMNS_SHOWN || columns == COLUMNS_IDS)
        put_order(sql, pattern);
    buffer_puts(sql, ";\n");
    return buffer_status(sql);
}
