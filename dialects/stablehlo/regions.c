/* All that follows the name of stablehlo.reduce and of stablehlo.while. */
#include "dialects/stablehlo/stablehlo.h"

enum { INPUTS, INITS, DIMENSIONS, REDUCER };

/* The tensor of rank 0 with the elements of this one; NULL if it is not a tensor. */
static Type *scalar_tensor_of(Context *context, const Type *type) {
    if (type->kind != TYPE_TENSOR)
        return NULL;
    return make_shaped_type(context, &(Type){.kind = TYPE_TENSOR, .element = type->element});
}

static Op *append_user(OpReader *reader, Block *block, OpName *name, Value **operands, int count) {
    Op *op = new_op(reader->parser, name, block, reader->op->location);
    op->operands = COPY(reader->context, reader->parser->arena, Value *, operands, count);
    op->operand_count = count;
    append_op(block, op);
    return op;
}

/* The region for which `applies NAME` stands. All of it is located where the reduction is. */
static void build_reducer(OpReader *reader, const Field *inputs, OpName *applied) {
    Parser *parser = reader->parser;
    Context *context = reader->context;
    Type *type =
        inputs->use_count == 1 ? scalar_tensor_of(context, field_type(reader, inputs, 0)) : NULL;
    if (!type)
        fail_op(reader, "needs one input, a tensor, to use 'applies'");
    parse_trailing_location(parser, &reader->op->location);
    add_regions(parser, reader->op, 1);
    Block *block = append_block(parser, reader->op->regions, NULL);
    block->argument_count = 2;
    block->arguments = NEW(context, parser->arena, Value *, 2);
    for (int i = 0; i < 2; i++) {
        Value argument = {
            .type = type, .block = block, .index = i, .location = reader->op->location};
        block->arguments[i] = COPY(context, parser->arena, Value, &argument, 1);
    }
    Op *inner = append_user(reader, block, applied, block->arguments, 2);
    set_results(parser, inner, &type, 1);
    OpName *terminator = intern_op_name(context, "stablehlo.return", strlen("stablehlo.return"));
    append_user(reader, block, terminator, inner->results, 1);
}

/* The text has the arguments in pairs. The block takes the first of each, and then the seconds. */
static void read_reducer(OpReader *reader, const Field *region) {
    Parser *parser = reader->parser;
    expect_word(parser, "reducer");
    int count = 0;
    for (int pairs = 1; at(parser, '('); pairs++) {
        parse_typed_arguments(parser);
        Argument *arguments = declared_arguments(reader, &count);
        if (count != 2 * pairs)
            fail_op(reader, "needs the arguments of its reducer in pairs");
        Argument first = arguments[count - 2];
        memmove(arguments + pairs, arguments + pairs - 1, (size_t)(pairs - 1) * sizeof first);
        arguments[pairs - 1] = first;
    }
    read_region(reader, region);
}

static OpName *parse_applied_name(OpReader *reader) {
    if (!at(reader->parser, TOKEN_WORD))
        fail_expected(reader->parser, "the name of an op");
    return parse_custom_name(reader->parser);
}

void read_reduction(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    for (bool more = at(parser, '('); more; more = accept(parser, ',')) {
        expect(parser, '(');
        read_use(reader, fields[INPUTS]);
        expect_word(parser, "init");
        expect(parser, ':');
        read_use(reader, fields[INITS]);
        expect(parser, ')');
    }
    OpName *applied = accept_word(parser, "applies") ? parse_applied_name(reader) : NULL;
    expect_word(parser, "across");
    expect_word(parser, "dimensions");
    expect(parser, '=');
    read_property(reader, fields + DIMENSIONS);
    read_attributes(reader, false);
    expect(parser, ':');
    read_op_signature(reader);
    if (applied)
        build_reducer(reader, fields[INPUTS], applied);
    else
        read_reducer(reader, fields[REDUCER]);
}

static bool is_plain(const Op *op, int operand_count, int result_count) {
    return op && op->operand_count == operand_count && op->result_count == result_count &&
           !op->attributes && !op->region_count && !op->successor_count;
}

/* The op that `applies` names, or NULL if that would not give back this region. */
static const Op *find_applied(const OpView *view) {
    const Block *block = op_body(view->op);
    const Op *inner = block ? block->first : NULL;
    if (view->op->operand_count != 2 || !is_plain(inner, 2, 1) || block->next ||
        !has_trait(inner->name, TRAIT_COMMUTATIVE) ||
        inner->name->def->dialect != view->def->dialect || !is_plain(inner->next, 1, 0) ||
        inner->next->next || !op_is(inner->next, "stablehlo.return"))
        return NULL;
    const Type *type = scalar_tensor_of(view->context, view->op->operands[0]->type);
    bool is_same = inner->operands[0] == block->arguments[0] &&
                   inner->operands[1] == block->arguments[1] &&
                   inner->next->operands[0] == inner->results[0] &&
                   all_have_type(block->arguments, 2, type) && inner->results[0]->type == type;
    return is_same ? inner : NULL;
}

static void write_reducer(const OpView *view, const Part *region) {
    Printer *printer = view->printer;
    const Block *block = region->regions->first;
    int pairs = block->argument_count / 2;
    print_newline(printer);
    print_text(printer, " reducer");
    for (int i = 0; i < pairs; i++) {
        print_text(printer, "(");
        print_argument(printer, block->arguments[i], NULL);
        print_text(printer, ", ");
        print_argument(printer, block->arguments[pairs + i], NULL);
        print_text(printer, ") ");
    }
    print_text(printer, " ");
    write_region(view, region, 0);
}

void write_reduction(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    for (int i = 0; i < parts[INPUTS]->count; i++) {
        print_text(printer, i ? ", (" : "(");
        print_value(printer, parts[INPUTS]->values[i]);
        print_text(printer, " init: ");
        print_value(printer, parts[INITS]->values[i]);
        print_text(printer, ")");
    }
    const Op *applied = find_applied(view);
    if (applied) {
        print_text(printer, " applies ");
        print_text(printer, applied->name->text);
    }
    print_text(printer, " across dimensions = ");
    print_property(printer, parts[DIMENSIONS]->variable, parts[DIMENSIONS]->attribute);
    write_attributes(view, false);
    print_text(printer, " : ");
    write_op_signature(view);
    if (!applied && !printer->options->skip_regions)
        write_reducer(view, parts[REDUCER]);
}

bool check_reduction(const OpView *view, const Part *const *parts) {
    const Block *block = parts[REDUCER]->regions->first;
    if (!block)
        return view->printer->options->skip_regions;
    return block->argument_count == view->op->operand_count;
}

enum { CARRIED, CONDITION, BODY, RESULTS };

/* Both regions have the arguments that the text declares once. */
void read_while_loop(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    read_assignments(reader, fields[CARRIED]);
    take_types(reader, fields[CARRIED], accept(parser, ':') ? parse_types(parser) : 0);
    take_types(reader, fields[RESULTS], fields[CARRIED]->type_count);
    type_assignments(reader, fields[CARRIED], fields[RESULTS]);
    read_attributes(reader, true);
    int count = 0;
    const Argument *arguments = declared_arguments(reader, &count);
    if (count)
        arguments = COPY(reader->context, &parser->scratch, Argument, arguments, count);
    expect_word(parser, "cond");
    read_region(reader, fields[CONDITION]);
    for (int i = 0; i < count; i++)
        declare_argument(reader, arguments[i], arguments[i].type);
    expect_word(parser, "do");
    read_region(reader, fields[BODY]);
}

void write_while_loop(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    write_assignments(view, parts[BODY]->regions->first->arguments, parts[CARRIED]);
    print_text(printer, parts[CARRIED]->count ? " : " : "");
    print_types_of(printer, parts[CARRIED]->values, parts[CARRIED]->count);
    write_attributes(view, true);
    if (printer->options->skip_regions)
        print_text(printer, " ");
    else
        print_newline(printer);
    print_text(printer, "cond ");
    write_region(view, parts[CONDITION], 0);
    print_text(printer, " do ");
    write_region(view, parts[BODY], 0);
}

static bool print_alike(Printer *printer, const Value *first, const Value *second) {
    Buffer *out = &printer->out;
    size_t start = out->length;
    print_value(printer, first);
    size_t middle = out->length;
    print_value(printer, second);
    bool are_alike = out->length - middle == middle - start &&
                     !memcmp(buffer_text(out) + start, buffer_text(out) + middle, middle - start);
    buffer_truncate(out, start);
    return are_alike;
}

bool check_while_loop(const OpView *view, const Part *const *parts) {
    const Block *condition = parts[CONDITION]->regions->first;
    const Block *body = parts[BODY]->regions->first;
    if (!check_loop_arguments(body, 0, NULL, parts[RESULTS]) ||
        !check_loop_arguments(condition, 0, NULL, parts[CARRIED]) ||
        !check_loop_arguments(body, 0, NULL, parts[CARRIED]))
        return false;
    for (int i = 0; i < body->argument_count && !view->printer->options->skip_regions; i++) {
        if (!print_alike(view->printer, condition->arguments[i], body->arguments[i]))
            return false;
    }
    return true;
}
