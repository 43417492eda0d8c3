/* The end of a !ttg.memdesc, the partitions of a ttg.warp_specialize, and a check on buffers. */
#include "dialects/dialects.h"

/* ---- !ttg.memdesc ---- */

enum { IS_MUTABLE, ALLOCATED_SHAPE };

/* `, mutable, 2x64x64`, of which either may be absent. */
static void read_mutable_and_whole(Parser *parser, Attribute **values) {
    if (!accept(parser, ','))
        return;
    if (accept_word(parser, "mutable")) {
        values[IS_MUTABLE] = make_unit(parser->context);
        if (!accept(parser, ','))
            return;
    }
    Variable sizes = {.kind = find_kind_in(shared_kinds, "dimensions")};
    values[ALLOCATED_SHAPE] = parse_property(parser, &sizes);
}

static void write_mutable_and_whole(Printer *printer, Attribute *const *values) {
    print_text(printer, values[IS_MUTABLE] ? ", mutable" : "");
    if (!values[ALLOCATED_SHAPE])
        return;
    Variable sizes = {.kind = find_kind_in(shared_kinds, "dimensions")};
    print_text(printer, ", ");
    print_property(printer, &sizes, values[ALLOCATED_SHAPE]);
}

/* For an op that moves data between its `src` and one other value: a tensor and a buffer. */
static bool holds_tensor(const OpView *view, Buffer *why) {
    const Op *op = view->op;
    if (!op->operand_count)
        return true;
    const Type *from = op->operands[0]->type;
    const Type *to = (op->result_count ? op->results[0] : op->operands[1])->type;
    const Type *tensor = from->kind == TYPE_TENSOR ? from : to;
    const Type *buffer = tensor == from ? to : from;
    const Attribute *shape = parameter_named(&buffer->described, "shape");
    bool fits = !shape || (shape->count == tensor->rank &&
                           type_parameter_named(&buffer->described, "element") == tensor->element);
    for (int i = 0; shape && fits && i < shape->count; i++)
        fits = shape->integers[i] == tensor->shape[i];
    return fits ||
           fault(why, "needs a buffer with the shape and the elements of '%.200s'", tensor->text);
}

/* ---- ttg.warp_specialize ---- */

enum { WARP_COUNTS, HOLDER };

static const char PARTITIONS[] = "ttg.warp_specialize.partitions";

/* Any number of `partition0(%a: type) num_warps(4) {...}`. They are the regions of an op that the
 * text leaves out, which is alone in the holder. */
static void read_partitions(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Op *op = reader->op;
    int position = fields[HOLDER]->variable->position;
    add_regions(parser, op, position + 1);
    Block *block = append_block(parser, &op->regions[position], NULL);
    OpName *name = intern_op_name(reader->context, PARTITIONS, strlen(PARTITIONS));
    Op *partitions = new_op(parser, name, block, op->location);
    size_t mark = parser->stack.length;
    for (int i = 0; accept_word(parser, SCRATCH_TEXT(parser, "partition%d", i)); i++) {
        parse_typed_arguments(parser);
        expect_word(parser, "num_warps");
        expect(parser, '(');
        int64_t count = parse_integer_between(parser, INT32_MIN, INT32_MAX);
        PUSH(reader->context, &parser->stack, int64_t, count);
        expect(parser, ')');
        add_regions(parser, partitions, i + 1);
        parse_region(parser, &partitions->regions[i], reader->argument_mark);
    }
    append_op(block, partitions);
    if (fields[WARP_COUNTS]->attribute)
        fail_on_repeat(reader, fields[WARP_COUNTS]->variable->name);
    fields[WARP_COUNTS]->attribute = pop_integer_array(parser, mark, 32);
}

static void write_partitions(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Op *partitions = parts[HOLDER]->regions->first->first;
    for (int i = 0; i < partitions->region_count; i++) {
        const Block *entry = partitions->regions[i].first;
        print_newline(printer);
        buffer_printf(&printer->out, "partition%d(", i);
        for (int j = 0; j < entry->argument_count; j++) {
            print_text(printer, j ? ", " : "");
            print_argument(printer, entry->arguments[j], NULL);
        }
        buffer_printf(&printer->out, ") num_warps(%d) ",
                      (int)parts[WARP_COUNTS]->attribute->integers[i]);
        print_region(printer, &partitions->regions[i], REGION_ARGUMENTS_DECLARED, "");
    }
}

static bool check_partitions(const OpView *view, const Part *const *parts) {
    (void)view;
    const Block *block = parts[HOLDER]->regions->first;
    const Op *op = block ? block->first : NULL;
    if (!op || block->next || block->argument_count || op->next ||
        strcmp(op->name->text, PARTITIONS) != 0 || op->operand_count || op->result_count ||
        op->successor_count || op->attributes)
        return false;
    for (int i = 0; i < op->region_count; i++) {
        if (!op->regions[i].first)
            return false;
    }
    return op->region_count == parts[WARP_COUNTS]->attribute->count;
}

static const Directive directives[] = {
    {"Partitions", read_partitions, write_partitions, check_partitions, .spaces_itself = true},
    {NULL},
};

static const ParameterDirective parameter_directives[] = {
    {"MutableAndWhole", read_mutable_and_whole, write_mutable_and_whole},
    {NULL},
};

static const NamedCheck checks[] = {{"HoldsTensor", holds_tensor}, {NULL}};

const DialectCode ttg_code = {"ttg", .directives = directives,
                              .parameter_directives = parameter_directives, .checks = checks};
