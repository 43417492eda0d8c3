/* Reads an op by its format. */
#include "syntax/format/format.h"
#include "syntax/parametric/parametric.h"

_Noreturn void fail_op(OpReader *reader, const char *message) {
    fail_at(reader->parser, reader->start, "custom op '%s' %s", reader->op->name->text, message);
}

_Noreturn void fail_on_repeat(OpReader *reader, const char *attribute) {
    fail_op(reader, SCRATCH_TEXT(reader->parser, "has attribute '%s' twice", attribute));
}

Field *field_named(OpReader *reader, const char *name) {
    return &reader->fields[find_variable(reader->def, name, strlen(name))];
}

/* Makes room for one more item at the end of a run, first moving the run to the top if need be. */
static inline void *extend_run(Context *context, Buffer *stack, size_t size, int *first,
                               int *count) {
    size_t length = (size_t)*count * size;
    if (!length) {
        *first = (int)(stack->length / size);
    } else if ((size_t)*first * size + length != stack->length) {
        char *copy = stack_extend(context, stack, length);
        memcpy(copy, stack->data + (size_t)*first * size, length);
        *first = (int)((stack->length - length) / size);
    }
    ++*count;
    return stack_extend(context, stack, size);
}

void add_use(OpReader *reader, Field *field, Use use) {
    *(Use *)extend_run(reader->context, &reader->parser->uses, sizeof use, &field->first_use,
                       &field->use_count) = use;
}

void add_type(OpReader *reader, Field *field, Type *type) {
    *(Type **)extend_run(reader->context, &reader->parser->types, sizeof(Type *),
                         &field->first_type, &field->type_count) = type;
    field->has_types = true;
}

Type *field_type(const OpReader *reader, const Field *field, int index) {
    return BUFFER_ITEMS(&reader->parser->types, Type *)[field->first_type + index];
}

Use field_use(const OpReader *reader, const Field *field, int index) {
    return BUFFER_ITEMS(&reader->parser->uses, Use)[field->first_use + index];
}

void take_types(OpReader *reader, Field *field, int count) {
    field->first_type = COUNT_SINCE(&reader->parser->types, 0, Type *) - count;
    field->type_count = count;
    field->has_types = true;
}

void read_use(OpReader *reader, Field *field) {
    add_use(reader, field, parse_use(reader->parser));
}

void read_uses(OpReader *reader, Field *field) {
    for (bool more = at_use(reader->parser); more; more = accept(reader->parser, ','))
        read_use(reader, field);
}

void read_uses_in(OpReader *reader, Field *field, const char *brackets) {
    for (bool more = open_list(reader->parser, brackets[0], brackets[1]); more;
         more = continue_list(reader->parser, brackets[1]))
        read_use(reader, field);
}

void read_attributes(OpReader *reader, bool with_keyword) {
    Parser *parser = reader->parser;
    if (with_keyword ? !accept_word(parser, "attributes") : !at(parser, '{'))
        return;
    size_t mark = parser->entries.length;
    int count = parse_entries(parser, false);
    NamedAttribute *entries = ITEMS_SINCE(&parser->entries, mark, NamedAttribute);
    parser->entries.length = mark;
    for (int i = 0, kept = 0; i < count; i++) {
        int index = find_property(reader->def, entries[i].name);
        if (index < 0) {
            entries[kept++] = entries[i];
            parser->entries.length += sizeof *entries;
        } else if (reader->fields[index].attribute) {
            fail_on_repeat(reader, entries[i].name);
        } else {
            reader->fields[index].attribute = entries[i].value;
        }
    }
}

void declare_argument(OpReader *reader, Argument argument, Type *type) {
    argument.type = type;
    PUSH(reader->context, &reader->parser->arguments, Argument, argument);
}

Argument *declared_arguments(const OpReader *reader, int *count) {
    *count = COUNT_SINCE(&reader->parser->arguments, reader->argument_mark, Argument);
    return ITEMS_SINCE(&reader->parser->arguments, reader->argument_mark, Argument);
}

static void complete_region(Parser *parser, const Variable *variable, Region *region) {
    Block *block = region->last ? region->last : append_block(parser, region, NULL);
    if (!variable->terminator || (block->last && is_terminator(block->last)))
        return;
    Op *terminator = new_op(parser, variable->terminator, block, region->op->location);
    add_regions(parser, terminator, variable->terminator->def->fixed_counts[REGION]);
    for (int i = 0; i < terminator->region_count; i++)
        append_block(parser, &terminator->regions[i], NULL);
    append_op(block, terminator);
}

void read_region(OpReader *reader, const Field *field) {
    const Variable *variable = field->variable;
    Op *op = reader->op;
    int index = variable->arity == VARIADIC ? op->region_count : variable->position;
    add_regions(reader->parser, op, index + 1);
    parse_region(reader->parser, &op->regions[index], reader->argument_mark);
    if (variable->has_one_block)
        complete_region(reader->parser, variable, &op->regions[index]);
}

/* Whether an operand, a successor or a region is next. */
static bool at_item(const Parser *parser, Category category) {
    if (category == OPERAND)
        return at_use(parser);
    return at(parser, category == REGION ? '{' : TOKEN_BLOCK);
}

/* Outside a group, one that may be absent is read only if it is next. */
static void read_property_element(OpReader *reader, const Element *element, Field *field) {
    const Variable *variable = field->variable;
    bool may_be_absent =
        !reader->group_depth && (variable->arity == OPTIONAL || variable->default_value);
    if (may_be_absent && !at_property(reader->parser, variable))
        return;
    if (field->attribute)
        fail_on_repeat(reader, variable->name);
    field->attribute =
        element->is_silent ? make_unit(reader->context) : parse_property(reader->parser, variable);
}

/* Puts it before those of later fields, which the text may have given first. */
static void read_successor(OpReader *reader, Field *field) {
    Buffer *stack = &reader->parser->successors;
    int later = 0;
    FOR_EACH_VARIABLE (i, reader->def->categories[SUCCESSOR])
        later += &reader->fields[i] > field ? reader->fields[i].use_count : 0;
    Block *block = parse_successor(reader->parser);
    Block **place = (Block **)stack_extend(reader->context, stack, sizeof(Block *)) - later;
    memmove(place + 1, place, (size_t)later * sizeof(Block *));
    *place = block;
    field->use_count++;
}

static void read_item(OpReader *reader, Field *field) {
    if (field->variable->category == OPERAND)
        read_use(reader, field);
    else if (field->variable->category == REGION)
        read_region(reader, field);
    else
        read_successor(reader, field);
}

static void read_variable(OpReader *reader, const Element *element) {
    Parser *parser = reader->parser;
    Field *field = &reader->fields[element->arguments[0]];
    const Variable *variable = field->variable;
    if (variable->category == PROPERTY) {
        read_property_element(reader, element, field);
        return;
    }
    bool is_needed =
        variable->arity == SINGLE || (variable->category == REGION && variable->arity == OPTIONAL);
    for (bool more = is_needed || at_item(parser, variable->category); more;
         more = variable->arity == VARIADIC && accept(parser, ','))
        read_item(reader, field);
}

/* Shares out the uses that the first operand has, as deal_types() does types. */
static void deal_uses(OpReader *reader, VariableSet operands) {
    const OpDef *def = reader->def;
    Field all = reader->fields[__builtin_ctzll(operands)];
    int spare = all.use_count - def->fixed_counts[OPERAND];
    int lists = def->list_counts[OPERAND];
    if (spare < 0 || (lists ? spare % lists : spare))
        fail_op(reader, SCRATCH_TEXT(reader->parser, "cannot have %d operands", all.use_count));
    FOR_EACH_VARIABLE (i, operands) {
        Field *field = &reader->fields[i];
        field->first_use = all.first_use;
        field->use_count = field->variable->arity == SINGLE || !lists ? 1 : spare / lists;
        all.first_use += field->use_count;
    }
}

/* `operands`, `successors` or `regions`. With sizes for its lists, the first operand gets all. */
static void read_all(OpReader *reader, const Element *element) {
    Parser *parser = reader->parser;
    VariableSet left = element->variables;
    for (bool more = left && at_item(parser, element->category); more;
         more = left && accept(parser, ',')) {
        Field *field = &reader->fields[__builtin_ctzll(left)];
        read_item(reader, field);
        if (element->category != OPERAND && field->variable->arity != VARIADIC)
            left &= left - 1;
    }
    if (element->category == OPERAND && left && reader->def->segments < 0)
        deal_uses(reader, left);
}

/* `<{name = value}>` */
static void read_property_dictionary(OpReader *reader) {
    Parser *parser = reader->parser;
    size_t mark = parser->entries.length;
    if (!accept(parser, '<'))
        return;
    if (!at(parser, '{'))
        fail_expected(parser, "'{'");
    read_attributes(reader, false);
    if (parser->entries.length > mark)
        fail_op(reader, SCRATCH_TEXT(parser, "has no property '%.200s'",
                                     BUFFER_ITEMS(&parser->entries,
                                                  NamedAttribute)[mark / sizeof(NamedAttribute)]
                                         .name));
    expect(parser, '>');
}

/* Deals `count` types, from this index of the stack on, among the variables. Lists of results
 * share equally what the single ones leave. */
static void deal_types(OpReader *reader, VariableSet set, int first, int count) {
    int needed = 0;
    int lists = 0;
    FOR_EACH_VARIABLE (i, set) {
        const Field *field = &reader->fields[i];
        bool is_list = field->variable->category == RESULT && field->variable->arity != SINGLE;
        lists += is_list;
        needed += field->variable->category == OPERAND ? field->use_count : !is_list;
    }
    int share = lists && count > needed ? (count - needed) / lists : 0;
    if (needed + share * lists != count)
        fail_op(reader, SCRATCH_TEXT(reader->parser, "needs %d type%s here, but has %d", needed,
                                     needed == 1 ? "" : "s", count));
    FOR_EACH_VARIABLE (i, set) {
        Field *field = &reader->fields[i];
        const Variable *variable = field->variable;
        field->type_count = variable->arity == SINGLE ? 1 : share;
        if (variable->category == OPERAND)
            field->type_count = field->use_count;
        field->first_type = first;
        field->has_types = true;
        first += field->type_count;
    }
}

static void read_types(OpReader *reader, VariableSet set) {
    Parser *parser = reader->parser;
    Field *field = &reader->fields[set ? __builtin_ctzll(set) : 0];
    bool is_alone = set && !(set & (set - 1));
    if (is_alone && field->variable->arity != VARIADIC) {
        if (field->variable->arity == SINGLE || at_type(parser))
            add_type(reader, field, parse_type(parser));
        return;
    }
    int first = COUNT_SINCE(&parser->types, 0, Type *);
    int count = at_type(parser) ? parse_types(parser) : 0;
    if (is_alone)
        take_types(reader, field, count);
    else
        deal_types(reader, set, first, count);
}

static void read_functional_type(OpReader *reader, const Element *element) {
    int first = COUNT_SINCE(&reader->parser->types, 0, Type *);
    int input_count = parse_function_type_parts(reader->parser);
    int count = COUNT_SINCE(&reader->parser->types, 0, Type *) - first;
    deal_types(reader, element->variables, first, input_count);
    deal_types(reader, element->others, first + input_count, count - input_count);
}

static bool at_element(const OpReader *reader, const Element *element) {
    const Parser *parser = reader->parser;
    while (element->kind == ELEMENT_SPACE || element->kind == ELEMENT_NEWLINE)
        element++;
    if (element->kind == ELEMENT_VARIABLE) {
        const Variable *variable = reader->fields[element->arguments[0]].variable;
        return variable->category == PROPERTY ? at_property(parser, variable)
                                              : at_item(parser, variable->category);
    }
    if (element->kind == ELEMENT_ALL)
        return at_item(parser, element->category);
    if (element->kind == ELEMENT_DIRECTIVE)
        return element->directive->is_next(parser);
    if (element->kind == ELEMENT_TYPES)
        return at_type(parser) || (element->stripped && at_stripped(parser, element->stripped));
    return at(parser, element->literal.kind) && parser->token.length == element->literal.length &&
           (!at(parser, TOKEN_WORD) || at_word(parser, element->literal.text));
}

static void read_elements(OpReader *reader, const Element *element, int count);

static void read_directive(OpReader *reader, const Element *element) {
    Field *fields[MOST_DIRECTIVE_ARGUMENTS] = {0};
    for (int i = 0; i < element->argument_count; i++)
        fields[i] = &reader->fields[element->arguments[i]];
    element->directive->read(reader, fields);
}

/* Says whether the group was there. */
static bool read_group(OpReader *reader, const Element *group) {
    bool is_there = at_element(reader, group + 1);
    reader->group_depth++;
    if (is_there)
        read_elements(reader, group + 1, group->then_size);
    else
        read_elements(reader, group + 1 + group->then_size, group->size - group->then_size);
    reader->group_depth--;
    return is_there;
}

/* Each clause at most once. */
static void read_clauses(OpReader *reader, const Element *list) {
    const Element *end = list + 1 + list->size;
    for (uint64_t done = 0, before = 1; done != before;) {
        uint64_t bit = 1;
        before = done;
        for (const Element *clause = list + 1; clause < end;
             clause += 1 + clause->size, bit <<= 1) {
            if (!(done & bit) && read_group(reader, clause))
                done |= bit;
        }
    }
}

static void read_element(OpReader *reader, const Element *element) {
    Parser *parser = reader->parser;
    switch (element->kind) {
    case ELEMENT_LITERAL:
        if (element->literal.kind == TOKEN_WORD)
            expect_word(parser, element->literal.text);
        else
            expect(parser, element->literal.kind);
        break;
    case ELEMENT_VARIABLE:
        read_variable(reader, element);
        break;
    case ELEMENT_ALL:
        read_all(reader, element);
        break;
    case ELEMENT_TYPES:
        if (element->stripped)
            add_type(reader, &reader->fields[__builtin_ctzll(element->variables)],
                     parse_stripped_type(reader->parser, element->stripped));
        else
            read_types(reader, element->variables);
        break;
    case ELEMENT_FUNCTIONAL_TYPE:
        read_functional_type(reader, element);
        break;
    case ELEMENT_ATTRIBUTES:
        read_attributes(reader, element->literal.kind == TOKEN_WORD);
        break;
    case ELEMENT_PROPERTIES:
        read_property_dictionary(reader);
        break;
    case ELEMENT_GROUP:
        read_group(reader, element);
        break;
    case ELEMENT_ANY_ORDER:
        read_clauses(reader, element);
        break;
    case ELEMENT_DIRECTIVE:
        read_directive(reader, element);
        break;
    default:
        break;
    }
}

static void read_elements(OpReader *reader, const Element *element, int count) {
    for (const Element *end = element + count; element < end; element += 1 + element->size)
        read_element(reader, element);
}

void parse_custom_op(Parser *parser, Op *op, const char *start, int named_count) {
    const OpDef *def = op->name->def;
    OpReader reader; /* filled in by hand, as most of its fields go unused */
    reader.parser = parser;
    reader.context = parser->context;
    reader.op = op;
    reader.def = def;
    reader.start = start;
    reader.named_count = named_count;
    reader.group_depth = 0;
    reader.argument_mark = parser->arguments.length;
    reader.entry_mark = parser->entries.length;
    for (int i = 0; i < def->variable_count; i++)
        reader.fields[i] = (Field){.variable = &def->variables[i]};
    size_t use_mark = parser->uses.length;
    size_t type_mark = parser->types.length;
    size_t successor_mark = parser->successors.length;
    const char *outer_dialect = parser->default_dialect;

    parser->default_dialect =
        has_trait(op->name, TRAIT_OWN_DIALECT_INSIDE) ? def->dialect->name : "";
    add_regions(parser, op, def->fixed_counts[REGION]);
    parser->custom_depth++;
    read_elements(&reader, def->elements, def->element_count);
    parser->custom_depth--;
    build_op(&reader);
    set_successors(parser, op, successor_mark);

    parser->default_dialect = outer_dialect;
    parser->uses.length = use_mark;
    parser->types.length = type_mark;
    parser->entries.length = reader.entry_mark;
}
