/* The canonical text of affine expressions, maps and sets. */
#include "model/affine.h"

typedef struct ExprWriter {
    Buffer *out;
    LeafWriter *write_leaf;
    void *context;
} ExprWriter;

static void write_expr(const ExprWriter *writer, const AffineExpr *expr, bool binds_tightly);

static bool is_negative(const AffineExpr *expr) {
    return expr->kind == AFFINE_CONSTANT && expr->value < 0 && expr->value != INT64_MIN;
}

/* Adding something negative is written as a subtraction. */
static void write_sum(const ExprWriter *writer, const AffineExpr *left, const AffineExpr *right) {
    bool is_negated = right->kind == AFFINE_MUL && is_negative(right->right);
    write_expr(writer, left, false);
    buffer_puts(writer->out, is_negated || is_negative(right) ? " - " : " + ");
    if (is_negative(right)) {
        buffer_put_integer(writer->out, -right->value);
    } else if (!is_negated) {
        write_expr(writer, right, false);
    } else if (right->right->value == -1) {
        write_expr(writer, right->left, right->left->kind == AFFINE_ADD);
    } else {
        write_expr(writer, right->left, true);
        buffer_puts(writer->out, " * ");
        buffer_put_integer(writer->out, -right->right->value);
    }
}

static void write_binary(const ExprWriter *writer, const AffineExpr *expr) {
    static const char *const operators[] = {[AFFINE_MUL] = " * ",
                                            [AFFINE_MOD] = " mod ",
                                            [AFFINE_FLOORDIV] = " floordiv ",
                                            [AFFINE_CEILDIV] = " ceildiv "};
    if (expr->kind == AFFINE_ADD) {
        write_sum(writer, expr->left, expr->right);
    } else if (expr->kind == AFFINE_MUL && is_negative(expr->right) && expr->right->value == -1) {
        buffer_putc(writer->out, '-');
        write_expr(writer, expr->left, true);
    } else {
        write_expr(writer, expr->left, true);
        buffer_puts(writer->out, operators[expr->kind]);
        write_expr(writer, expr->right, true);
    }
}

static void write_expr(const ExprWriter *writer, const AffineExpr *expr, bool binds_tightly) {
    if (expr->left) {
        buffer_puts(writer->out, binds_tightly ? "(" : "");
        write_binary(writer, expr);
        buffer_puts(writer->out, binds_tightly ? ")" : "");
    } else if (expr->kind != AFFINE_CONSTANT && writer->write_leaf) {
        writer->write_leaf(writer->context, expr, writer->out);
    } else {
        if (expr->kind != AFFINE_CONSTANT)
            buffer_putc(writer->out, expr->kind == AFFINE_DIMENSION ? 'd' : 's');
        buffer_put_integer(writer->out, expr->value);
    }
}

void put_affine_expr(Buffer *out, const AffineExpr *expr, LeafWriter *write_leaf, void *context) {
    write_expr(&(ExprWriter){out, write_leaf, context}, expr, false);
}

static void put_names(Buffer *out, const char *brackets, char letter, int count) {
    buffer_putc(out, brackets[0]);
    for (int i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : "");
        buffer_putc(out, letter);
        buffer_put_integer(out, i);
    }
    buffer_putc(out, brackets[1]);
}

Attribute *make_affine_map(Context *context, const AffineMap *map) {
    Buffer *out = begin_text(context);
    buffer_puts(out, map->is_equality ? "affine_set<" : "affine_map<");
    put_names(out, "()", 'd', map->dimension_count);
    if (map->symbol_count)
        put_names(out, "[]", 's', map->symbol_count);
    buffer_puts(out, map->is_equality ? " : (" : " -> (");
    for (int i = 0; i < map->result_count; i++) {
        buffer_puts(out, i ? ", " : "");
        put_affine_expr(out, map->results[i], NULL, NULL);
        if (map->is_equality)
            buffer_puts(out, map->is_equality[i] ? " == 0" : " >= 0");
    }
    buffer_puts(out, ")>");
    AttributeKind kind = map->is_equality ? ATTRIBUTE_INTEGER_SET : ATTRIBUTE_AFFINE_MAP;
    return intern_attribute(context, &(Attribute){.kind = kind, .map = map});
}

Attribute *make_constant_map(Context *context, int64_t value) {
    const AffineExpr *result = affine_leaf(context, AFFINE_CONSTANT, value);
    return make_affine_map(context, &(AffineMap){.result_count = 1, .results = &result});
}

bool is_identity_map(const AffineMap *map) {
    for (int i = 0; i < map->result_count; i++) {
        if (map->results[i]->kind != AFFINE_DIMENSION || map->results[i]->value != i)
            return false;
    }
    return map->dimension_count == map->result_count;
}
