#include "dialects/cf/cf.h"

int read_typed_uses(OpReader *reader, Field *operands) {
    Parser *parser = reader->parser;
    int before = operands->use_count;
    if (accept(parser, '(') && !accept(parser, ')')) {
        read_uses(reader, operands);
        expect(parser, ':');
        do
            add_type(reader, operands, parse_type(parser));
        while (accept(parser, ','));
        expect(parser, ')');
    }
    if (operands->use_count != operands->type_count)
        fail_op(reader, "needs one type for each operand of a destination");
    return operands->use_count - before;
}

int read_destination(OpReader *reader, Field *operands) {
    PUSH(reader->context, &reader->parser->successors, Block *, parse_successor(reader->parser));
    return read_typed_uses(reader, operands);
}

static Type *case_values_type(Context *context, Type *flag, int64_t count) {
    return make_shaped_type(
        context, &(Type){.kind = TYPE_VECTOR, .rank = 1, .shape = &count, .element = flag});
}

static bool is_switchable(const Type *flag) {
    return flag->kind == TYPE_INTEGER && flag->width <= 64;
}

void read_case_list(OpReader *reader, Field *const *fields, bool has_any) {
    Parser *parser = reader->parser;
    Type *flag = field_type(reader, fields[FLAG], 0);
    size_t mark = parser->stack.length;
    int count = 0;
    for (bool more = has_any; more; more = accept(parser, ','), count++) {
        if (!is_switchable(flag))
            fail_op(reader,
                    "needs an integer flag of at most 64 bits; wider ones need generic form");
        PUSH(reader->context, &parser->stack, int64_t, parse_integer_bits(parser, flag->width));
        expect(parser, ':');
        PUSH(reader->context, &parser->stack, int64_t,
             read_destination(reader, fields[CASE_OPERANDS]));
    }
    /* The stack has each value and then its number of operands. */
    int64_t *sizes = NEW(reader->context, parser->arena, int64_t, count);
    int64_t *values = ITEMS_SINCE(&parser->stack, mark, int64_t);
    for (size_t i = 0; i < (size_t)count; i++) {
        sizes[i] = values[2 * i + 1];
        values[i] = values[2 * i];
    }
    fields[CASE_SEGMENTS]->attribute = make_integer_array(reader->context, 32, sizes, count);
    if (count)
        fields[CASE_VALUES]->attribute = make_dense_integers(
            reader->context, case_values_type(reader->context, flag, count), values);
    parser->stack.length = mark;
}

static void read_cases(OpReader *reader, Field *const *fields) {
    expect_word(reader->parser, "default");
    expect(reader->parser, ':');
    read_destination(reader, fields[DEFAULT_OPERANDS]);
    read_case_list(reader, fields, accept(reader->parser, ','));
}

void write_typed_uses(Printer *printer, const Part *operands, int first, int count) {
    if (!count)
        return;
    print_text(printer, "(");
    print_values(printer, operands->values + first, count);
    print_text(printer, " : ");
    print_types_of(printer, operands->values + first, count);
    print_text(printer, ")");
}

void write_destination(Printer *printer, const Block *block, const Part *operands, int first,
                       int count) {
    print_successor(printer, block);
    write_typed_uses(printer, operands, first, count);
}

static void write_cases(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Attribute *sizes = parts[CASE_SEGMENTS]->attribute;
    int width = parts[FLAG]->values[0]->type->width;
    print_text(printer, "  default: ");
    write_destination(printer, view->op->successors[0], parts[DEFAULT_OPERANDS], 0,
                      parts[DEFAULT_OPERANDS]->count);
    for (int i = 0, first = 0; i < sizes->count; first += (int)sizes->integers[i++]) {
        uint64_t value = (uint64_t)parts[CASE_VALUES]->attribute->integers[i];
        print_text(printer, ",");
        print_newline(printer);
        print_text(printer, "  ");
        /* As MLIR does, but it can't read back the largest 64-bit values without a sign. */
        buffer_put_integer(&printer->out,
                           (int64_t)(width < 64 ? value & ~(UINT64_MAX << width) : value));
        print_text(printer, ": ");
        write_destination(printer, view->op->successors[i + 1], parts[CASE_OPERANDS], first,
                          (int)sizes->integers[i]);
    }
    if (sizes->count)
        print_newline(printer);
}

bool check_segments(const Attribute *sizes, const Part *operands) {
    int64_t total = 0;
    for (int i = 0; i < sizes->count; i++) {
        if (sizes->integers[i] < 0)
            return false;
        total += sizes->integers[i];
    }
    return total == operands->count;
}

bool check_cases(const OpView *view, const Part *const *parts) {
    const Attribute *sizes = parts[CASE_SEGMENTS]->attribute;
    const Attribute *values = parts[CASE_VALUES]->attribute;
    Type *flag = parts[FLAG]->values[0]->type;
    if (!check_segments(sizes, parts[CASE_OPERANDS]) ||
        sizes->count != view->op->successor_count - 1)
        return false;
    if (!sizes->count)
        return !values;
    return values && values->integers && is_switchable(flag) &&
           values->type == case_values_type(view->context, flag, sizes->count);
}

static const Directive directives[] = {
    {"Cases", read_cases, write_cases, check_cases},
    {NULL},
};

const DialectCode cf_code = {"cf", .directives = directives};
