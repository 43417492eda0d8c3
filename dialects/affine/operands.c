#include "dialects/affine/operands.h"

Attribute *read_applied_map(OpReader *reader, Field *operands, AttributeKind kind) {
    Parser *parser = reader->parser;
    const char *start = parser->token.text;
    Attribute *map = parse_attribute(parser);
    if (map->kind != kind)
        fail_at(parser, start, "expected an affine %s",
                kind == ATTRIBUTE_AFFINE_MAP ? "map" : "set");
    read_uses_in(reader, operands, "()");
    int dimension_count = operands->use_count;
    if (at(parser, '['))
        read_uses_in(reader, operands, "[]");
    if (dimension_count != map->map->dimension_count || operands->use_count != input_count(map))
        fail_op(reader, SCRATCH_TEXT(parser, "needs %d dimension and %d symbol operands",
                                     map->map->dimension_count, map->map->symbol_count));
    return map;
}

void write_applied_map(Printer *printer, const Attribute *map, Value *const *operands) {
    print_attribute(printer, map);
    print_text(printer, "(");
    print_values(printer, operands, map->map->dimension_count);
    print_text(printer, ")");
    if (!map->map->symbol_count)
        return;
    print_text(printer, "[");
    print_values(printer, operands + map->map->dimension_count, map->map->symbol_count);
    print_text(printer, "]");
}

void take_affine_values(OpReader *reader, const AffineNames *names, Field *operands) {
    Buffer *stack = &reader->parser->stack;
    const Use *uses = ITEMS_SINCE(stack, names->mark, Use);
    for (int takes_symbols = 0; takes_symbols < 2; takes_symbols++) {
        for (int i = 0; i < names->dimension_count + names->symbol_count; i++) {
            Use use = uses[i];
            use.number = takes_symbols ? ~use.number : use.number;
            if (use.number >= 0)
                add_use(reader, operands, use);
        }
    }
    stack->length = names->mark;
}

Attribute *read_subscripts(OpReader *reader, Field *operands) {
    AffineNames names = begin_affine_values(reader->parser);
    Attribute *map = parse_affine_results(reader->parser, &names, '[', ']');
    take_affine_values(reader, &names, operands);
    return map;
}

typedef struct Substitution {
    Printer *printer;
    Value *const *operands;
    int dimension_count;
} Substitution;

static void write_operand(void *context, const AffineExpr *leaf, Buffer *out) {
    const Substitution *substitution = context;
    bool is_symbol = leaf->kind == AFFINE_SYMBOL;
    buffer_puts(out, is_symbol ? "symbol(" : "");
    print_value(
        substitution->printer,
        substitution->operands[leaf->value + (is_symbol ? substitution->dimension_count : 0)]);
    buffer_puts(out, is_symbol ? ")" : "");
}

void write_expressions(Printer *printer, const AffineMap *map, Value *const *operands, int first,
                       int count) {
    Substitution substitution = {printer, operands, map->dimension_count};
    for (int i = 0; i < count; i++) {
        print_text(printer, i ? ", " : "");
        put_affine_expr(&printer->out, map->results[first + i], write_operand, &substitution);
    }
}

void write_subscripts(Printer *printer, const Attribute *map, Value *const *operands) {
    print_text(printer, "[");
    write_expressions(printer, map->map, operands, 0, map->map->result_count);
    print_text(printer, "]");
}

/* `seen` counts the dimensions, and the symbols, that have appeared so far. */
static bool appear_in_order(const AffineExpr *expr, int64_t seen[2]) {
    if (expr->left)
        return appear_in_order(expr->left, seen) && appear_in_order(expr->right, seen);
    if (expr->kind == AFFINE_CONSTANT)
        return true;
    int64_t *count = &seen[expr->kind == AFFINE_SYMBOL];
    *count += expr->value == *count;
    return expr->value < *count;
}

bool check_expressions(const Attribute *map, Value *const *operands, int count) {
    int64_t seen[2] = {0, 0};
    for (int i = 0; i < map->map->result_count; i++) {
        if (!appear_in_order(map->map->results[i], seen))
            return false;
    }
    if (count != input_count(map) || seen[0] + seen[1] != count)
        return false;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            if (operands[i] == operands[j])
                return false;
        }
    }
    return true;
}
