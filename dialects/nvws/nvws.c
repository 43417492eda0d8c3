/* The regions of an nvws.warp_group. Each begins a line, and would otherwise pass for an op. */
#include "dialects/dialects.h"

enum { WARP_COUNTS, REGIONS };

/* Any number of `partition0 num_warps(4) {...}`. */
static void read_partitions(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    for (int i = 0; accept_word(parser, SCRATCH_TEXT(parser, "partition%d", i)); i++) {
        expect_word(parser, "num_warps");
        expect(parser, '(');
        int64_t count = parse_integer_between(parser, INT32_MIN, INT32_MAX);
        PUSH(reader->context, &parser->stack, int64_t, count);
        expect(parser, ')');
        read_region(reader, fields[REGIONS]);
    }
    if (fields[WARP_COUNTS]->attribute)
        fail_on_repeat(reader, fields[WARP_COUNTS]->variable->name);
    fields[WARP_COUNTS]->attribute = pop_integer_array(parser, mark, 32);
}

static void write_partitions(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[REGIONS]->count; i++) {
        print_newline(view->printer);
        buffer_printf(&view->printer->out, "partition%d num_warps(%d) ", i,
                      (int)parts[WARP_COUNTS]->attribute->integers[i]);
        write_region(view, parts[REGIONS], i);
    }
}

static bool check_partitions(const OpView *view, const Part *const *parts) {
    (void)view;
    for (int i = 0; i < parts[REGIONS]->count; i++) {
        const Block *entry = parts[REGIONS]->regions[i].first;
        if (entry && entry->argument_count)
            return false;
    }
    return parts[REGIONS]->count == parts[WARP_COUNTS]->attribute->count;
}

/* The op whose operands give the types of the results, which the text leaves out; or NULL. */
static const Op *yield_of(const Op *op) {
    return op->region_count && op->regions->last ? op->regions->last->last : NULL;
}

static void give_result_types(OpReader *reader) {
    const Op *yield = yield_of(reader->op);
    for (int i = 0; yield && i < yield->operand_count; i++)
        add_type(reader, field_named(reader, "results"), yield->operands[i]->type);
}

static bool has_yielded_types(const OpView *view) {
    const Op *op = view->op;
    const Op *yield = yield_of(op);
    if (!yield)
        return !op->result_count;
    return have_same_types(op->results, op->result_count, yield->operands, yield->operand_count);
}

static const OpHooks group_hooks = {.finish = give_result_types, .check = has_yielded_types};

static const NamedHooks hooks[] = {{"WarpGroup", &group_hooks}, {NULL}};

static const Directive directives[] = {
    {"Partitions", read_partitions, write_partitions, check_partitions, .spaces_itself = true},
    {NULL},
};

const DialectCode nvws_code = {"nvws", .directives = directives, .hooks = hooks};
