/* Reads an op by its format. */
#include "syntax/format/format.h"

_Noreturn void fail_op(OpReader *reader, const char *message) {
    fail_at(reader->parser, reader->start, "custom op '%s' %s", reader->op->name->text, message);
}

_Noreturn static void fail_on_repeat(OpReader *reader, const char *name) {
    fail_op(reader, SCRATCH_TEXT(reader->parser, "has attribute '%s' twice", name));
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

static bool at_variable(const Parser *parser, const Variable *variable) {
    if (variable->category == PROPERTY)
        return at_property(parser, variable);
    if (variable->category == OPERAND)
        return at_use(parser);
    return at(parser, variable->category == REGION ? '{' : TOKEN_BLOCK);
}

static void read_variable(OpReader *reader, Field *field) {
    Parser *parser = reader->parser;
    const Variable *variable = field->variable;
    if (variable->category == PROPERTY) {
        if (field->attribute)
            fail_on_repeat(reader, variable->name);
        field->attribute =
            is_flag(variable) ? make_unit(reader->context) : parse_property(parser, variable);
        return;
    }
    bool is_needed =
        variable->arity == SINGLE || (variable->category == REGION && variable->arity == OPTIONAL);
    for (bool more = is_needed || at_variable(parser, variable); more;
         more = variable->arity == VARIADIC && accept(parser, ',')) {
        if (variable->category == OPERAND)
            read_use(reader, field);
        else if (variable->category == REGION)
            read_region(reader, field);
        else
            PUSH(reader->context, &parser->successors, Block *, parse_successor(parser));
    }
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
    while (element->kind == ELEMENT_SPACE)
        element++;
    if (element->kind == ELEMENT_VARIABLE)
        return at_variable(parser, reader->fields[element->arguments[0]].variable);
    if (element->kind == ELEMENT_TYPES)
        return at_type(parser);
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
        read_variable(reader, &reader->fields[element->arguments[0]]);
        break;
    case ELEMENT_TYPES:
        read_types(reader, element->variables);
        break;
    case ELEMENT_FUNCTIONAL_TYPE:
        read_functional_type(reader, element);
        break;
    case ELEMENT_ATTRIBUTES:
        read_attributes(reader, element->literal.kind == TOKEN_WORD);
        break;
    case ELEMENT_GROUP:
        if (at_element(reader, element + 1))
            read_elements(reader, element + 1, element->size);
        break;
    case ELEMENT_ANY_ORDER:
        for (const char *before = NULL; before != parser->token.text;) {
            before = parser->token.text;
            read_elements(reader, element + 1, element->size);
        }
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

static int implied_count(const OpReader *reader, const Field *field) {
    const Variable *variable = field->variable;
    if (variable->category == OPERAND)
        return field->use_count;
    int spare = reader->named_count - reader->def->fixed_counts[RESULT];
    if (variable->arity == VARIADIC)
        return spare > 0 ? spare : 0;
    return variable->arity == SINGLE || spare > 0 || !reader->named_count;
}

/* False if the rule's source has no types yet. */
static bool infer_types(OpReader *reader, Field *field) {
    const Variable *variable = field->variable;
    const Field *source = &reader->fields[variable->source];
    Type *from = NULL;
    if (variable->rule != RULE_FIXED) {
        if (!source->has_types && !source->attribute)
            return false;
        if (source->attribute)
            from = source->attribute->type;
        else if (source->type_count)
            from = field_type(reader, source, 0);
    }
    int count = rule_count(variable, from, source->type_count);
    count = count < 0 ? implied_count(reader, field) : count;
    for (int i = 0; i < count; i++) {
        Type *type = apply_rule(reader->context, variable,
                                variable->is_pairwise ? field_type(reader, source, i) : from, i);
        if (!type)
            fail_op(reader, SCRATCH_TEXT(reader->parser, "has an invalid kind of type for '%s'",
                                         source->variable->name));
        add_type(reader, field, type);
    }
    field->has_types = true;
    return true;
}

/* Takes the operands and results that may have no types, and returns those that still have none. */
static VariableSet apply_rules(OpReader *reader, VariableSet untyped) {
    for (VariableSet before = 0; untyped && untyped != before;) {
        before = untyped;
        FOR_EACH_VARIABLE (i, before) {
            Field *field = &reader->fields[i];
            if (field->has_types || (field->variable->rule && infer_types(reader, field)))
                untyped &= ~(variable_bit(i));
        }
    }
    return untyped;
}

static void complete_types(OpReader *reader) {
    const OpDef *def = reader->def;
    const OpHooks *hooks = def->hooks;
    VariableSet untyped = apply_rules(reader, def->categories[OPERAND] | def->categories[RESULT]);
    if (hooks->finish) {
        hooks->finish(reader);
        untyped = apply_rules(reader, untyped);
    }
    /* Operands whose types were left out have those of their values. */
    FOR_EACH_VARIABLE (i, untyped & def->categories[OPERAND]) {
        Field *field = &reader->fields[i];
        for (int j = 0; j < field->use_count; j++)
            add_type(reader, field,
                     resolve_use(reader->parser, field_use(reader, field, j), NULL)->type);
        field->has_types = true;
    }
    apply_rules(reader, untyped);
}

static void build_operands(OpReader *reader) {
    const OpDef *def = reader->def;
    Op *op = reader->op;
    int64_t sizes[MOST_VARIABLES];
    int count = 0;
    int total = 0;
    FOR_EACH_VARIABLE (i, def->categories[OPERAND]) {
        sizes[count++] = reader->fields[i].use_count;
        total += reader->fields[i].use_count;
    }
    op->operands = NEW(reader->context, reader->parser->arena, Value *, total);
    FOR_EACH_VARIABLE (i, def->categories[OPERAND]) {
        const Field *field = &reader->fields[i];
        if (field->use_count != field->type_count)
            fail_op(reader, SCRATCH_TEXT(reader->parser, "has %d operands present, but expected %d",
                                         field->use_count, field->type_count));
        for (int j = 0; j < field->use_count; j++)
            op->operands[op->operand_count++] = resolve_use(
                reader->parser, field_use(reader, field, j), field_type(reader, field, j));
    }
    if (def->segments >= 0)
        reader->fields[def->segments].attribute =
            make_integer_array(reader->context, 32, sizes, count);
}

static void build_results(OpReader *reader) {
    Field all = {0};
    int64_t sizes[MOST_VARIABLES];
    int count = 0;
    FOR_EACH_VARIABLE (i, reader->def->categories[RESULT]) {
        const Field *field = &reader->fields[i];
        sizes[count++] = field->type_count;
        if (!all.type_count) {
            all = *field;
            continue;
        }
        for (int j = 0; j < field->type_count; j++)
            add_type(reader, &all, field_type(reader, field, j));
    }
    if (reader->def->result_segments >= 0)
        reader->fields[reader->def->result_segments].attribute =
            make_integer_array(reader->context, 32, sizes, count);
    if (all.type_count)
        set_results(reader->parser, reader->op,
                    BUFFER_ITEMS(&reader->parser->types, Type *) + all.first_type, all.type_count);
}

static AttributeSet *build_attributes(OpReader *reader) {
    size_t mark = reader->entry_mark;
    Buffer *entries = &reader->parser->entries;
    bool has_only_defaults = entries->length == mark;
    FOR_EACH_VARIABLE (i, reader->def->categories[PROPERTY]) {
        const Field *field = &reader->fields[i];
        const Variable *variable = field->variable;
        Attribute *value = field->attribute ? field->attribute : variable->default_value;
        has_only_defaults &= !field->attribute;
        if (value)
            PUSH(reader->context, entries, NamedAttribute, {variable->name, value, true});
        else if (variable->arity == SINGLE)
            fail_at(reader->parser, reader->start, "'%s' op requires attribute '%s'",
                    reader->op->name->text, variable->name);
    }
    if (has_only_defaults)
        return reader->def->defaults;
    AttributeSet *set =
        intern_attribute_set(reader->context, ITEMS_SINCE(entries, mark, NamedAttribute),
                             COUNT_SINCE(entries, mark, NamedAttribute));
    for (int i = 1; set && i < set->count; i++) {
        if (set->entries[i].name == set->entries[i - 1].name)
            fail_on_repeat(reader, set->entries[i].name);
    }
    return set;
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
    complete_types(&reader);
    build_operands(&reader);
    build_results(&reader);
    op->attributes = build_attributes(&reader);
    set_successors(parser, op, successor_mark);

    parser->default_dialect = outer_dialect;
    parser->uses.length = use_mark;
    parser->types.length = type_mark;
    parser->entries.length = reader.entry_mark;
}

/* Makes properties of inherent attributes, and adds the defaults of those that are absent. */
static void gather_properties(Parser *parser, const OpDef *def, size_t mark) {
    NamedAttribute *entries = ITEMS_SINCE(&parser->entries, mark, NamedAttribute);
    int count = COUNT_SINCE(&parser->entries, mark, NamedAttribute);
    VariableSet given = 0;
    for (int i = 0; i < count; i++) {
        int index = find_property(def, entries[i].name);
        if (index < 0 || given >> index & 1)
            continue;
        given |= variable_bit(index);
        entries[i] = (NamedAttribute){def->variables[index].name, entries[i].value, true};
    }
    for (int i = 0; i < def->variable_count; i++) {
        const Variable *variable = &def->variables[i];
        if (variable->default_value && !(given >> i & 1))
            PUSH(parser->context, &parser->entries, NamedAttribute,
                 {variable->name, variable->default_value, true});
    }
}

void set_attributes(Parser *parser, Op *op, size_t mark) {
    if (op->name->def)
        gather_properties(parser, op->name->def, mark);
    op->attributes =
        intern_attribute_set(parser->context, ITEMS_SINCE(&parser->entries, mark, NamedAttribute),
                             COUNT_SINCE(&parser->entries, mark, NamedAttribute));
    parser->entries.length = mark;
}
