#include "dialects/dialects.h"

/* The operands of chlo.scan are its inputs and then its inits; so are its body's arguments. */
static int count_inits(const Op *op) {
    const Attribute *sizes = attribute_set_get(op->attributes, "operandSegmentSizes");
    bool is_sound = sizes && sizes->integers && sizes->count == 2 && sizes->integers[1] >= 0 &&
                    sizes->integers[1] <= op->operand_count;
    return is_sound ? (int)sizes->integers[1] : 0;
}

static void name_scan_argument(const Block *block, int index, Buffer *out) {
    bool is_input = index < block->argument_count - count_inits(block->region->op);
    buffer_puts(out, is_input ? "input" : "carry");
}

/* The functional type doesn't say which results are carries: there is one for each init. */
static void read_scan_types(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    int next = COUNT_SINCE(&parser->types, 0, Type *);
    int input_count = parse_function_type_parts(parser);
    int result_count = COUNT_SINCE(&parser->types, 0, Type *) - next - input_count;
    int inits = fields[1]->use_count;
    if (input_count != fields[0]->use_count + inits || result_count < inits)
        fail_op(reader, "needs a type for each operand, and a result for each init");
    const int counts[] = {fields[0]->use_count, inits, result_count - inits, inits};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        take_types(reader, fields[i], counts[i]);
        fields[i]->first_type = next;
        next += counts[i];
    }
}

static void write_scan_types(const OpView *view, const Part *const *parts) {
    (void)parts;
    const Op *op = view->op;
    print_functional_type(view->printer, op->operands, op->operand_count, op->results,
                          op->result_count);
}

static bool check_scan_types(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[1]->count == parts[3]->count;
}

static const OpHooks scan_hooks = {.name_argument = name_scan_argument};

static const Directive directives[] = {
    {"ScanTypes", read_scan_types, write_scan_types, check_scan_types},
    {NULL},
};

static const NamedHooks hooks[] = {
    {"Scan", &scan_hooks},
    {NULL},
};

const DialectCode chlo_code = {"chlo", .directives = directives, .hooks = hooks};
