/* Makes an op from the fields that have been read: the types that rules imply, and then its
 * operands, results and attributes. */
#include "syntax/format/format.h"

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
    if (def->segments >= 0 && def->variables[def->segments].is_spelt)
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

void build_op(OpReader *reader) {
    complete_types(reader);
    build_operands(reader);
    build_results(reader);
    reader->op->attributes = build_attributes(reader);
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

/* Whether the text is from before MLIR had properties, and is to stay readable by its compiler. */
static bool keeps_plain_attributes(const Parser *parser, const OpDef *def, size_t mark) {
    const NamedAttribute *entries = ITEMS_SINCE(&parser->entries, mark, NamedAttribute);
    int count =
        def->dialect->keeps_spelling ? COUNT_SINCE(&parser->entries, mark, NamedAttribute) : 0;
    for (int i = 0; entries && i < count; i++) {
        if (!entries[i].is_property && find_property(def, entries[i].name) >= 0)
            return true;
    }
    return false;
}

void set_attributes(Parser *parser, Op *op, size_t mark) {
    if (op->name->def && !keeps_plain_attributes(parser, op->name->def, mark))
        gather_properties(parser, op->name->def, mark);
    op->attributes =
        intern_attribute_set(parser->context, ITEMS_SINCE(&parser->entries, mark, NamedAttribute),
                             COUNT_SINCE(&parser->entries, mark, NamedAttribute));
    parser->entries.length = mark;
}
