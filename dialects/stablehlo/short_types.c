/* The types after an op's colon. Each short form stands for one pattern of them; an op that doesn't
 * have that pattern shows its functional type. */
#include "dialects/stablehlo/stablehlo.h"

static Field *result_field(OpReader *reader) {
    return &reader->fields[__builtin_ctzll(reader->def->categories[RESULT])];
}

void read_op_signature(OpReader *reader) {
    Parser *parser = reader->parser;
    int next = COUNT_SINCE(&parser->types, 0, Type *);
    int input_count = parse_function_type_parts(parser);
    int result_count = COUNT_SINCE(&parser->types, 0, Type *) - next - input_count;
    int use_count = 0;
    FOR_EACH_VARIABLE (i, reader->def->categories[OPERAND]) {
        Field *field = &reader->fields[i];
        take_types(reader, field, field->use_count);
        field->first_type = next + use_count;
        use_count += field->use_count;
    }
    if (use_count != input_count)
        fail_op(reader, SCRATCH_TEXT(parser, "has %d operands present, but expected %d", use_count,
                                     input_count));
    if (result_field(reader)->variable->arity == SINGLE && result_count != 1)
        fail_op(reader, "needs one result type");
    take_types(reader, result_field(reader), result_count);
}

void write_op_signature(const OpView *view) {
    const Op *op = view->op;
    print_functional_type(view->printer, op->operands, op->operand_count, op->results,
                          op->result_count);
}

/* The first type of the short form, or NULL after reading a functional type. */
static Type *read_short_type(OpReader *reader) {
    if (!at(reader->parser, '('))
        return parse_type(reader->parser);
    read_op_signature(reader);
    return NULL;
}

static void write_result_type_if(const OpView *view, bool is_short) {
    const Type *type = view->op->results[0]->type;
    if (is_short && type->kind != TYPE_FUNCTION)
        print_type(view->printer, type);
    else
        write_op_signature(view);
}

/* Gives the type to each value of the fields, whose list ends with NULL. */
static void give_type(OpReader *reader, Field *const *fields, Type *type) {
    for (; *fields; fields++) {
        int count = (*fields)->variable->arity == SINGLE ? 1 : (*fields)->use_count;
        take_types(reader, *fields, 0);
        for (int i = 0; i < count; i++)
            add_type(reader, *fields, type);
    }
}

void read_same_types(OpReader *reader, Field *const *fields) {
    Type *type = read_short_type(reader);
    if (type)
        give_type(reader, fields, type);
}

void write_same_types(const OpView *view, const Part *const *parts) {
    (void)parts;
    const Op *op = view->op;
    write_result_type_if(view,
                         all_have_type(op->operands, op->operand_count, op->results[0]->type));
}

void read_predicated_types(OpReader *reader, Field *const *fields) {
    Type *predicate = read_short_type(reader);
    if (!predicate)
        return;
    add_type(reader, fields[0], predicate);
    expect(reader->parser, ',');
    give_type(reader, fields + 1, parse_type(reader->parser));
}

void write_predicated_types(const OpView *view, const Part *const *parts) {
    const Op *op = view->op;
    const Type *predicate = parts[0]->values[0]->type;
    if (predicate->kind == TYPE_FUNCTION ||
        !all_have_type(op->operands + 1, op->operand_count - 1, op->results[0]->type)) {
        write_op_signature(view);
        return;
    }
    print_type(view->printer, predicate);
    print_text(view->printer, ", ");
    print_type(view->printer, op->results[0]->type);
}

/* The type of the real part of a tensor of complex numbers; NULL for any other type. */
static Type *real_part_of(Context *context, const Type *type) {
    if (type->kind != TYPE_TENSOR || type->element->kind != TYPE_COMPLEX)
        return NULL;
    return make_shaped_type(context, &(Type){.kind = TYPE_TENSOR,
                                             .rank = type->rank,
                                             .shape = type->shape,
                                             .element = type->element->element,
                                             .layout = type->layout});
}

void read_complex_types(OpReader *reader, Field *const *fields) {
    Type *result = read_short_type(reader);
    if (!result)
        return;
    Type *part = real_part_of(reader->context, result);
    if (!part)
        fail_op(reader, "needs a tensor of complex numbers, or a functional type");
    add_type(reader, fields[0], part);
    add_type(reader, fields[1], part);
    add_type(reader, fields[2], result);
}

void write_complex_types(const OpView *view, const Part *const *parts) {
    const Type *part = real_part_of(view->context, parts[2]->values[0]->type);
    write_result_type_if(view, part && all_have_type(view->op->operands, 2, part));
}

void read_tuple_types(OpReader *reader, Field *const *fields) {
    Type *tuple = read_short_type(reader);
    if (!tuple)
        return;
    if (tuple->kind != TYPE_TUPLE)
        fail_op(reader, "needs a tuple type");
    take_types(reader, fields[0], 0);
    for (int i = 0; i < tuple->member_count; i++)
        add_type(reader, fields[0], tuple->members[i]);
    add_type(reader, fields[1], tuple);
}

void write_tuple_types(const OpView *view, const Part *const *parts) {
    const Type *tuple = parts[1]->values[0]->type;
    bool is_short = tuple->kind == TYPE_TUPLE && tuple->member_count == parts[0]->count;
    for (int i = 0; is_short && i < tuple->member_count; i++)
        is_short = tuple->members[i] == parts[0]->values[i]->type;
    write_result_type_if(view, is_short);
}
