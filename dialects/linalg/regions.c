/* linalg.generic, and the ops that have a result for each init that is a tensor: linalg.map and
 * linalg.reduce, whose bodies have a short form, and linalg.transpose and linalg.broadcast. */
#include "dialects/linalg/linalg.h"

void read_extra_attributes(OpReader *reader, Field *const *fields) {
    (void)fields;
    if (!accept_word(reader->parser, "attrs"))
        return;
    expect(reader->parser, '=');
    read_attributes(reader, false);
}

void write_extra_attributes(const OpView *view, const Part *const *parts) {
    (void)parts;
    const AttributeSet *set = view->op->attributes;
    for (int i = 0; i < set->count; i++) {
        if (!set->entries[i].is_property) {
            print_text(view->printer, " attrs = ");
            write_attributes(view, false);
            return;
        }
    }
}

static void name_generic_argument(const Block *block, int index, Buffer *out) {
    const Attribute *sizes =
        attribute_set_get(block->region->op->attributes, "operandSegmentSizes");
    if (block == block->region->first && sizes && sizes->integers && sizes->count == 2)
        buffer_puts(out, index < sizes->integers[0] ? "in" : "out");
}

const OpHooks generic_hooks = {.name_argument = name_generic_argument};

static bool is_reduction(const Op *op) {
    return has_trait(op->name, TRAIT_EQUAL_LISTS);
}

static void name_init_argument(const Block *block, int index, Buffer *out) {
    const Op *op = block->region->op;
    int input_count = is_reduction(op) ? op->operand_count / 2 : op->operand_count - 1;
    if (block == block->region->first)
        buffer_puts(out, index < input_count ? "in" : "init");
}

static bool is_ranked_tensor(const Type *type) {
    return type->kind == TYPE_TENSOR && type->rank >= 0;
}

/* These ops' variables begin with their inputs and their inits, and end with their results. */
enum { INPUTS, INITS };

static void infer_results(OpReader *reader) {
    const Field *inits = &reader->fields[INITS];
    Field *results = &reader->fields[reader->def->variable_count - 1];
    take_types(reader, results, 0);
    for (int i = 0; i < inits->type_count; i++) {
        if (is_ranked_tensor(field_type(reader, inits, i)))
            add_type(reader, results, field_type(reader, inits, i));
    }
}

static bool check_results(const OpView *view) {
    const Part *inits = &view->parts[INITS];
    int count = 0;
    for (int i = 0; i < inits->count; i++) {
        const Type *type = inits->values[i]->type;
        if (is_ranked_tensor(type) &&
            (count == view->op->result_count || view->op->results[count++]->type != type))
            return false;
    }
    return count == view->op->result_count;
}

/* The op is left without operands until the types of the block's arguments have been read. */
void read_payload(OpReader *reader, Field *const *fields) {
    (void)fields;
    Parser *parser = reader->parser;
    if (!accept(parser, '{'))
        return;
    if (!at(parser, TOKEN_WORD))
        fail_expected(parser, "the name of an op");
    Block *block = append_block(parser, reader->op->regions, NULL);
    Op *payload = new_op(parser, parse_custom_name(parser), block, reader->op->location);
    size_t mark = parser->entries.length;
    if (at(parser, '{'))
        parse_entries(parser, false);
    set_attributes(parser, payload, mark);
    append_op(block, payload);
    expect(parser, '}');
}

/* Which argument is a payload's operand. A map leaves out its init; a reduction puts it first. */
static int payload_argument(const Op *op, int argument_count, int operand) {
    return is_reduction(op) ? (operand + argument_count - 1) % argument_count : operand;
}

static void complete_payload(OpReader *reader, Block *block) {
    Parser *parser = reader->parser;
    int count = reader->fields[INPUTS].type_count + reader->fields[INITS].type_count;
    block->arguments = NEW(reader->context, parser->arena, Value *, count);
    for (const Field *field = reader->fields; field <= &reader->fields[INITS]; field++) {
        for (int i = 0; i < field->type_count; i++)
            add_block_argument(parser, block, scalar_type(field_type(reader, field, i)));
    }
    Op *payload = block->first;
    payload->operand_count = count - !is_reduction(reader->op);
    payload->operands = NEW(reader->context, parser->arena, Value *, count);
    for (int i = 0; i < payload->operand_count; i++)
        payload->operands[i] = block->arguments[payload_argument(reader->op, count, i)];
    set_results(parser, payload, &block->arguments[count - 1]->type, 1);
    append_yield(parser, block, "linalg.yield", payload->results, 1)->location = payload->location;
}

void read_long_body(OpReader *reader, Field *const *fields) {
    int init_count = reader->fields[INITS].type_count;
    if (!init_count || (is_reduction(reader->op) &&
                        reader->fields[INPUTS].use_count != reader->fields[INITS].use_count))
        fail_op(reader, "needs as many inits as inputs, and at least one");
    if (reader->op->regions->first) {
        complete_payload(reader, reader->op->regions->first);
        return;
    }
    parse_typed_arguments(reader->parser);
    read_region(reader, fields[0]);
}

/* The op that the short form names, or NULL if that form would not give back this region. */
static const Op *find_payload(const OpView *view) {
    const Op *op = view->op;
    const Block *block = op->regions->first;
    const Op *payload = block ? block->first : NULL;
    int count = op->operand_count;
    if (!payload || block->next || block->argument_count != count || !payload->operand_count ||
        payload->operand_count != count - !is_reduction(op) || payload->result_count != 1 ||
        payload->results[0]->type != block->arguments[count - 1]->type || payload->region_count ||
        payload->successor_count ||
        !is_final_yield(payload->next, "linalg.yield", payload->results, 1))
        return NULL;
    for (int i = 0; i < count; i++) {
        if (block->arguments[i]->type != scalar_type(op->operands[i]->type) ||
            (i < payload->operand_count &&
             payload->operands[i] != block->arguments[payload_argument(op, count, i)]))
            return NULL;
    }
    OpView inner;
    return has_format(payload->name) && view_op(view->printer, payload, &inner) ? payload : NULL;
}

/* Of the properties that are at their defaults, MLIR leaves out only this one. */
static bool is_default_fastmath(const Op *payload, const NamedAttribute *entry) {
    const OpDef *def = payload->name->def;
    return entry->is_property && !strcmp(entry->name, "fastmath") &&
           entry->value == def->variables[find_property(def, entry->name)].default_value;
}

void write_payload(const OpView *view, const Part *const *parts) {
    (void)parts;
    Printer *printer = view->printer;
    const Op *payload = find_payload(view);
    if (!payload)
        return;
    print_text(printer, " { ");
    print_text(printer, payload->name->text);
    bool is_open = false;
    for (int i = 0; payload->attributes && i < payload->attributes->count; i++) {
        const NamedAttribute *entry = &payload->attributes->entries[i];
        if (is_default_fastmath(payload, entry))
            continue;
        print_text(printer, is_open ? ", " : " {");
        print_entry(printer, entry->name, entry->value);
        is_open = true;
    }
    print_text(printer, is_open ? "} }" : " }");
}

void write_long_body(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Block *block = view->op->regions->first;
    if (find_payload(view) || printer->options->skip_regions)
        return;
    printer->indent += 2;
    print_newline(printer);
    print_text(printer, "(");
    for (int i = 0; i < block->argument_count; i++) {
        print_text(printer, i ? ", " : "");
        print_argument(printer, block->arguments[i], NULL);
    }
    print_text(printer, ") ");
    write_region(view, parts[0], 0);
    printer->indent -= 2;
}

static bool check_with_body(const OpView *view) {
    return view->parts[INITS].count && check_results(view) &&
           (view->op->regions->first || view->printer->options->skip_regions);
}

/* Until MLIR 21, the body of a map had no argument for its init. */
static bool is_earlier_map(const Op *op) {
    const Block *body = op_body(op);
    return !is_reduction(op) && body && body->argument_count == op->operand_count - 1;
}

const OpHooks long_body_hooks = {infer_results, check_with_body,
                                 .name_argument = name_init_argument,
                                 .is_of_earlier_version = is_earlier_map};

static const NamedOp identity = {1, "0"};

static Location location_of_value(const Value *value) {
    return value->op ? value->op->location : value->location;
}

/* The block's arguments are located where the operands are defined. */
static void finish_identity(OpReader *reader) {
    Body body = {reader->context};
    for (int i = INPUTS; i <= INITS; i++)
        add_body_argument(&body, field_type(reader, &reader->fields[i], 0));
    plan_body(&body, &identity);
    if (body.fault)
        fail_op(reader, body.fault);
    Block *block = build_body(reader->parser, reader->op, &body);
    block->last->location = reader->op->location;
    for (int i = INPUTS; i <= INITS; i++) {
        const Field *field = &reader->fields[i];
        block->arguments[i]->location = location_of_value(
            resolve_use(reader->parser, field_use(reader, field, 0), field_type(reader, field, 0)));
    }
    infer_results(reader);
}

static bool check_identity(const OpView *view) {
    Body body = {view->context};
    for (int i = INPUTS; i <= INITS; i++)
        add_body_argument(&body, view->op->operands[i]->type);
    plan_body(&body, &identity);
    return !body.fault && check_results(view) &&
           (view->printer->options->skip_regions || has_body(view->op, &body));
}

const OpHooks identity_hooks = {finish_identity, check_identity};
