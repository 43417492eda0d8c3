/* Ops, regions and blocks, and the generic syntax. */
#include "syntax/format/format.h"

#include "base/limits.h"
#include "syntax/written/written.h"

#include <limits.h>

Op *new_op(Parser *parser, OpName *name, Block *block, Location location) {
    Op *op = NEW(parser->context, parser->arena, Op, 1);
    op->name = name;
    op->block = block;
    op->location = location;
    return op;
}

void append_op(Block *block, Op *op) {
    op->block = block;
    *(block->last ? &block->last->next : &block->first) = op;
    block->last = op;
}

Block *append_block(Parser *parser, Region *region, Block *block) {
    if (!block)
        block = NEW(parser->context, parser->arena, Block, 1);
    block->region = region;
    block->index = region->block_count++;
    *(region->last ? &region->last->next : &region->first) = block;
    region->last = block;
    return block;
}

/* The array has room for a power of two. */
void add_regions(Parser *parser, Op *op, int count) {
    for (int index = op->region_count; index < count; index++) {
        if (!(index & (index - 1))) {
            Region *regions = NEW(parser->context, parser->arena, Region, index ? index * 2 : 1);
            for (int i = 0; i < index; i++) {
                regions[i] = op->regions[i];
                for (Block *block = regions[i].first; block; block = block->next)
                    block->region = &regions[i];
            }
            op->regions = regions;
        }
        op->regions[op->region_count++] = (Region){.op = op, .index = index};
    }
}

/* Whether the block's ops are handed to `flush`. Such blocks are the ones made in `kept`. */
static bool is_streamed(const Parser *parser) {
    return parser->options->flush && parser->arena == parser->kept;
}

void set_results(Parser *parser, Op *op, Type *const *types, int count) {
    if (!count)
        return;
    Arena *arena = op == parser->flushed_op ? parser->kept : parser->arena;
    op->results = NEW(parser->context, arena, Value *, count);
    Value *values = NEW(parser->context, arena, Value, count);
    op->result_count = count;
    for (int i = 0; i < count; i++) {
        op->results[i] = &values[i];
        values[i].type = types[i];
        values[i].op = op;
        values[i].index = i;
    }
}

static void add_arguments(Parser *parser, Block *block, size_t mark) {
    const Argument *arguments = ITEMS_SINCE(&parser->arguments, mark, Argument);
    block->argument_count = COUNT_SINCE(&parser->arguments, mark, Argument);
    block->arguments = NEW(parser->context, parser->arena, Value *, block->argument_count);
    for (int i = 0; i < block->argument_count; i++) {
        Value *value = block->arguments[i] = NEW(parser->context, parser->arena, Value, 1);
        *value = (Value){.type = arguments[i].type,
                         .block = block,
                         .index = i,
                         .location = arguments[i].location};
        define_values(parser, arguments[i].name, &block->arguments[i], 1);
    }
    parser->arguments.length = mark;
}

Argument parse_argument_name(Parser *parser) {
    Argument argument = {.name = {parser->token.text, parser->token.length, 0}};
    if (!accept(parser, TOKEN_VALUE))
        fail_expected(parser, "SSA identifier");
    argument.location = location_at(parser, argument.name.text);
    parse_trailing_location(parser, &argument.location);
    return argument;
}

void parse_typed_arguments(Parser *parser) {
    for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')')) {
        Argument argument = parse_argument_name(parser);
        expect(parser, ':');
        argument.type = parse_type(parser);
        parse_trailing_location(parser, &argument.location);
        PUSH(parser->context, &parser->arguments, Argument, argument);
    }
}

static Block *parse_block_header(Parser *parser, Region *region) {
    Block *block = append_block(parser, region, parse_block_name(parser));
    size_t mark = parser->arguments.length;
    if (at(parser, '('))
        parse_typed_arguments(parser);
    add_arguments(parser, block, mark);
    expect(parser, ':');
    return block;
}

void parse_region(Parser *parser, Region *region, size_t mark) {
    enter_region(parser);
    if (!accept(parser, '{'))
        fail_expected(parser, "'{' to begin a region");
    open_scope(parser, region->op);
    Block *block = NULL;
    if (parser->arguments.length > mark) {
        if (at(parser, TOKEN_BLOCK))
            fail_at(parser, parser->token.text,
                    "invalid block name in region with named arguments");
        block = append_block(parser, region, NULL);
        add_arguments(parser, block, mark);
    }
    while (!at(parser, '}')) {
        if (at(parser, TOKEN_BLOCK)) {
            block = parse_block_header(parser, region);
            continue;
        }
        if (!block)
            block = append_block(parser, region, NULL);
        finish_op(parser, parse_op(parser, block));
    }
    close_scope(parser);
    advance(parser);
    parser->region_depth--;
}

void set_successors(Parser *parser, Op *op, size_t mark) {
    op->successor_count = COUNT_SINCE(&parser->successors, mark, Block *);
    if (op->successor_count)
        op->successors = COPY(parser->context, parser->arena, Block *,
                              parser->successors.data + mark, op->successor_count);
    parser->successors.length = mark;
}

/* What is between `<` and `>`. A dictionary that has entries is taken apart. */
static void parse_properties(Parser *parser, const Op *op) {
    Context *context = parser->context;
    Attribute *whole = NULL;
    if (!at(parser, '{'))
        whole = parse_attribute(parser);
    else if (!parse_entries(parser, true))
        whole = make_dictionary(context, NULL, 0);
    if (!whole)
        return;
    bool has_fields = op->name->def && op->name->def->has_fields;
    if (whole->kind != ATTRIBUTE_DICTIONARY && has_fields)
        fail_at(parser, parser->token.text,
                "invalid properties for op %s: expected DictionaryAttr to set properties",
                op->name->text);
    if (whole->kind != ATTRIBUTE_DICTIONARY || (!whole->count && !has_fields)) {
        PUSH(context, &parser->entries, NamedAttribute,
             {intern_string(context, "", 0), whole, true});
        return;
    }
    for (int i = 0; i < whole->count; i++)
        PUSH(context, &parser->entries, NamedAttribute,
             {whole->names[i], whole->elements[i], true});
}

static void parse_generic_signature(Parser *parser, Op *op, size_t use_mark) {
    size_t mark = parser->types.length;
    if (!accept(parser, ':'))
        fail_expected(parser, "':' followed by operation type");
    const char *start = parser->token.text;
    int input_count = parse_function_type_parts(parser);
    int count = COUNT_SINCE(&parser->uses, use_mark, Use);
    if (input_count != count)
        fail_at(parser, start, "expected %d operand type%s but had %d", count,
                count == 1 ? "" : "s", input_count);
    Type **types = ITEMS_SINCE(&parser->types, mark, Type *);
    op->operands = NEW(parser->context, parser->arena, Value *, count);
    op->operand_count = count;
    const Use *uses = ITEMS_SINCE(&parser->uses, use_mark, Use);
    for (int i = 0; uses && types && i < count; i++)
        op->operands[i] = resolve_use(parser, uses[i], types[i]);
    if (types)
        set_results(parser, op, types + count, COUNT_SINCE(&parser->types, mark, Type *) - count);
    parser->types.length = mark;
    parser->uses.length = use_mark;
}

static void parse_generic_op(Parser *parser, Op *op) {
    size_t use_mark = parser->uses.length;
    size_t entry_mark = parser->entries.length;
    size_t successor_mark = parser->successors.length;
    for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')'))
        PUSH(parser->context, &parser->uses, Use, parse_use(parser));
    for (bool more = accept(parser, '['); more; more = continue_list(parser, ']'))
        PUSH(parser->context, &parser->successors, Block *, parse_successor(parser));
    set_successors(parser, op, successor_mark);
    if (accept(parser, '<')) {
        parse_properties(parser, op);
        expect(parser, '>');
    }
    for (bool more = accept(parser, '('); more; more = continue_list(parser, ')')) {
        add_regions(parser, op, op->region_count + 1);
        parse_region(parser, &op->regions[op->region_count - 1], parser->arguments.length);
    }
    if (at(parser, '{'))
        parse_entries(parser, false);
    parse_generic_signature(parser, op, use_mark);
    set_attributes(parser, op, entry_mark);
}

/* Pushes each name with its count for a `number`, and returns the sum of the counts. */
static int parse_result_names(Parser *parser) {
    int total = 0;
    for (bool more = at(parser, TOKEN_VALUE); more;) {
        Use name = {parser->token.text, parser->token.length, 1};
        if (!accept(parser, TOKEN_VALUE))
            fail_expected(parser, "valid ssa identifier");
        if (accept(parser, ':'))
            name.number = (int)parse_integer_between(parser, 1, INT_MAX / 2 - total);
        total += name.number;
        PUSH(parser->context, &parser->uses, Use, name);
        more = accept(parser, ',');
        if (!more && !accept(parser, '='))
            fail_expected(parser, "'=' after SSA name");
    }
    return total;
}

static void name_results(Parser *parser, Op *op, size_t mark, int named_count) {
    const Use *names = ITEMS_SINCE(&parser->uses, mark, Use);
    if (named_count && !op->result_count)
        fail_at(parser, names->text, "cannot name an operation with no results");
    if (named_count && named_count != op->result_count)
        fail_at(parser, names->text, "operation defines %d results but was provided %d to bind",
                op->result_count, named_count);
    for (int done = 0; done < named_count; done += names++->number)
        define_values(parser, *names, op->results + done, names->number);
    parser->uses.length = mark;
}

static OpName *parse_generic_name(Parser *parser) {
    Token literal = parser->token;
    const Buffer *name = decode_string(parser, literal.text, literal.length);
    if (!name->length)
        fail_at(parser, literal.text, "empty operation name is invalid");
    if (strlen(name->data) != name->length)
        fail_at(parser, literal.text, "null character not allowed in operation name");
    advance(parser);
    return intern_op_name(parser->context, name->data, name->length);
}

/* ---- Custom syntax: by the catalog, by another program, or as written ---- */

typedef struct Formatted {
    Parser *parser;
    Op *op;
    const OpHead *head;
} Formatted;

static void parse_formatted_op(const Formatted *formatted) {
    advance(formatted->parser);
    parse_custom_op(formatted->parser, formatted->op, formatted->head->name.text,
                    formatted->head->result_count);
}

/* A format that reads only the start of an op's text does not fit it. */
static void parse_whole_formatted_op(void *argument) {
    const Formatted *formatted = argument;
    Parser *parser = formatted->parser;
    Op *op = formatted->op;
    int named_count = formatted->head->result_count;
    parse_formatted_op(formatted);
    parse_trailing_location(parser, &op->location);
    if ((named_count && named_count != op->result_count) ||
        !at_end_of_op(parser, op, formatted->head))
        context_escape(parser->context, IRDB_ERROR);
}

/* A misfit is remembered, as an op around it may be read twice, and the op around that too. */
static bool try_formatted_op(Parser *parser, Op *op, const OpHead *head) {
    int64_t place = address_key(head->start);
    Op blank = *op;
    if (idmap_get(&parser->misfits, place))
        return false;
    if (parse_or_back_out(parser, parse_whole_formatted_op, &(Formatted){parser, op, head}))
        return true;
    *op = blank;
    require(parser->context, idmap_put(&parser->misfits, place, op->name));
    return false;
}

static void parse_named_op(Parser *parser, Op *op, const OpHead *head) {
    const OpDef *def = op->name->def;
    if (!has_format(op->name) && parser->options->translate) {
        advance(parser);
        parse_foreign_op(parser, op, head->name.text);
    } else if (!has_format(op->name) || may_hold(parser, op->name)) {
        if (!has_format(op->name) || !try_formatted_op(parser, op, head))
            parse_written_op(parser, op, head);
    } else {
        parser->lenient_depth += !def->dialect->is_complete;
        parse_formatted_op(&(Formatted){parser, op, head});
        parser->lenient_depth -= !def->dialect->is_complete;
    }
}

Op *parse_op(Parser *parser, Block *block) {
    size_t mark = parser->uses.length;
    const char *first = parser->token.text;
    int named_count = parse_result_names(parser);
    bool is_generic = at(parser, TOKEN_STRING);
    if (!is_generic && !at(parser, TOKEN_WORD))
        fail_expected(parser, at(parser, TOKEN_END) && !named_count ? "'}' to end the region"
                                                                    : "operation name in quotes");
    OpHead head = {first, parser->token, named_count};
    Location location = location_at(parser, head.name.text);
    OpName *name = is_generic ? parse_generic_name(parser)
                              : resolve_custom_name(parser, block ? block->region->op : NULL);

    Arena *outer_arena = parser->arena;
    bool was_in_transform = parser->in_transform;
    bool is_transient = is_streamed(parser) && !is_module(name);
    parser->arena = is_transient ? &parser->transient : outer_arena;
    parser->in_transform |= starts_with(name->text, "transform.");
    Op *op = new_op(parser, name, block, location);
    if (is_transient)
        parser->flushed_op = op;
    if (is_generic)
        parse_generic_op(parser, op);
    else
        parse_named_op(parser, op, &head);
    if (name->def && name->def->hooks->complete && !op_is_written(op))
        name->def->hooks->complete(parser, op);
    parse_trailing_location(parser, &op->location);
    parser->arena = outer_arena;
    parser->in_transform = was_in_transform;
    name_results(parser, op, mark, named_count);
    if (parser->options->original)
        name_as_in_original(parser, op);
    return op;
}

void release_text(Parser *parser) {
    size_t offset = (size_t)(parser->token.text - parser->text);
    if (offset - parser->released > MEGABYTES(1)) {
        source_release(parser->source, offset);
        parser->released = offset;
    }
}

void finish_op(Parser *parser, Op *op) {
    if (!is_streamed(parser)) {
        append_op(op->block, op);
        return;
    }
    require(parser->context, parser->options->flush(parser->options->flush_context, op));
    for (int i = 0; i < op->result_count; i++)
        op->results[i]->op = NULL;
    parser->flushed_op = NULL;
    arena_reset(&parser->transient);
    release_text(parser);
}

bool at_module(const Parser *parser) {
    return at_word(parser, "module") || at_word(parser, "builtin.module") ||
           text_is(parser->token.text, parser->token.length, "\"builtin.module\"");
}
