/* Checks an op against its format, and prints it by that format. */
#include "syntax/format/format.h"
#include "syntax/parametric/parametric.h"

const Part *part_named(const OpView *view, const char *name) {
    return &view->parts[find_variable(view->def, name, strlen(name))];
}

bool all_have_type(Value *const *values, int count, const Type *type) {
    for (int i = 0; i < count; i++) {
        if (values[i]->type != type)
            return false;
    }
    return true;
}

bool have_same_types(Value *const *first, int first_count, Value *const *second, int second_count) {
    for (int i = 0; i < first_count && first_count == second_count; i++) {
        if (first[i]->type != second[i]->type)
            return false;
    }
    return first_count == second_count;
}

static bool follows_rule(const OpView *view, const Part *part) {
    const Variable *variable = part->variable;
    if (variable->rule == RULE_FIXED)
        return all_have_type(part->values, part->count, variable->type);
    const Part *source = &view->parts[variable->source];
    Type *from = first_type(source);
    int count = rule_count(variable, from, source->count);
    if (count >= 0 && count != part->count)
        return false;
    for (int i = 0; i < part->count; i++) {
        Type *each = variable->is_pairwise ? source->values[i]->type : from;
        if (part->values[i]->type != apply_rule(view->context, variable, each, i))
            return false;
    }
    return true;
}

static bool is_entry_a_successor(const Region *region) {
    for (const Block *block = region->first; block; block = block->next) {
        for (const Op *op = block->first; op; op = op->next) {
            for (int i = 0; i < op->successor_count; i++) {
                if (op->successors[i] == region->first)
                    return true;
            }
        }
    }
    return false;
}

static bool check_region(const Variable *variable, const Region *region) {
    const Block *entry = region->first;
    if (!entry)
        return !variable->has_one_block || variable->arity == OPTIONAL;
    if (variable->is_spelt && entry->argument_count && is_entry_a_successor(region))
        return false;
    if (variable->has_one_block && entry->next)
        return false;
    return !variable->terminator || (entry->last && is_terminator(entry->last));
}

static bool check_part(const OpView *view, const Part *part) {
    const Variable *variable = part->variable;
    if (variable->category != REGION)
        return follows_rule(view, part);
    for (int i = 0; i < part->count; i++) {
        if (!check_region(variable, &part->regions[i]))
            return false;
    }
    return true;
}

static void gather_parts(const OpView *view, const Element *element, const Part **parts) {
    for (int i = 0; i < element->argument_count; i++)
        parts[i] = &view->parts[element->arguments[i]];
}

/* A run of elements. */
typedef struct Branch {
    const Element *first, *end;
} Branch;

/* The elements of the group that are printed, or those that are not. */
static Branch branch_of(const OpView *view, const Element *group, bool is_printed) {
    bool has_anchor = view->present & group->others;
    bool is_there = group->is_always_printed || has_anchor != group->is_inverted;
    const Element *middle = group + 1 + group->then_size;
    return is_there == is_printed ? (Branch){group + 1, middle}
                                  : (Branch){middle, group + 1 + group->size};
}

static Branch whole_format(const OpDef *def) {
    return (Branch){def->elements, def->elements ? def->elements + def->element_count : NULL};
}

static bool can_write_variable(const OpView *view, const Element *element) {
    const Part *part = &view->parts[element->arguments[0]];
    /* Reading a group sets the flags in it. */
    if (element->is_silent)
        return part->attribute != NULL;
    /* A `{` that begins the attributes would be taken for the start of a region. */
    return part->variable->category != REGION || part->count || !view->op->attributes;
}

static bool check_elements(const OpView *view, Branch branch);

static bool check_group(const OpView *view, const Element *group) {
    Branch left_out = branch_of(view, group, false);
    for (const Element *element = left_out.first; element < left_out.end; element++) {
        if (view->present & element->variables)
            return false;
    }
    return check_elements(view, branch_of(view, group, true));
}

static bool check_elements(const OpView *view, Branch branch) {
    for (const Element *element = branch.first; element != branch.end; element++) {
        if (element->kind == ELEMENT_GROUP) {
            if (!check_group(view, element))
                return false;
            element += element->size;
        } else if (element->directive && element->directive->check) {
            const Part *parts[MOST_DIRECTIVE_ARGUMENTS + 1] = {0};
            gather_parts(view, element, parts);
            if (!element->directive->check(view, parts))
                return false;
        } else if (element->kind == ELEMENT_VARIABLE && !can_write_variable(view, element)) {
            return false;
        }
    }
    return true;
}

bool view_op(Printer *printer, const Op *op, OpView *view) {
    if (!bind_fields(printer->context, op, view, NULL) || view->is_irregular)
        return false;
    view->printer = printer;
    FOR_EACH_VARIABLE (i, view->def->checked) {
        if (!check_part(view, &view->parts[i]))
            return false;
    }
    const OpHooks *hooks = view->def->hooks;
    return check_elements(view, whole_format(view->def)) && (!hooks->check || hooks->check(view));
}

void write_attributes(const OpView *view, bool with_keyword) {
    write_attributes_except(view, with_keyword, NULL);
}

/* Whether a dictionary has to show the entry, as nothing else in the format does. */
static bool is_left_over(const OpView *view, const NamedAttribute *entry) {
    if (!entry->is_property)
        return true;
    int index = find_property(view->def, entry->name);
    return !view->def->variables[index].is_spelt && view->present >> index & 1;
}

static bool is_among(const char *name, const char *names) {
    for (size_t length = 0; names && *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (text_is(names, length, name))
            return true;
    }
    return false;
}

void write_attributes_except(const OpView *view, bool with_keyword, const char *hidden) {
    const AttributeSet *set = view->op->attributes;
    bool is_open = false;
    for (int i = 0; set && i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        if (is_among(entry->name, hidden) || !is_left_over(view, entry) ||
            (entry->is_property && view->def->has_property_dictionary))
            continue;
        print_text(view->printer, !is_open && with_keyword ? " attributes" : "");
        print_text(view->printer, is_open ? ", " : " {");
        print_entry(view->printer, entry->name, entry->value);
        is_open = true;
    }
    if (is_open)
        print_text(view->printer, "}");
}

static void write_property_dictionary(const OpView *view) {
    const AttributeSet *set = view->op->attributes;
    bool is_open = false;
    for (int i = 0; set && i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        if (!entry->is_property || !is_left_over(view, entry))
            continue;
        print_text(view->printer, is_open ? ", " : " <{");
        print_entry(view->printer, entry->name, entry->value);
        is_open = true;
    }
    if (is_open)
        print_text(view->printer, "}>");
}

/* Whether the parser would put back just this op at the end of the block. */
static bool is_implied(const OpView *view, const Variable *variable, const Block *block) {
    const Op *last = block->last;
    if (view->op->result_count || last->name != variable->terminator || last->operand_count ||
        last->result_count || last->successor_count || last->attributes ||
        last->region_count != last->name->def->fixed_counts[REGION])
        return false;
    for (int i = 0; i < last->region_count; i++) {
        const Block *inner = last->regions[i].first;
        if (!inner || inner->next || inner->first || inner->argument_count)
            return false;
    }
    for (const Op *op = block->first; op != last; op = op->next) {
        if (op->next == last && is_terminator(op))
            return false;
    }
    return true;
}

void write_region(const OpView *view, const Part *part, int index) {
    const Variable *variable = part->variable;
    const Region *region = &part->regions[index];
    unsigned style = variable->is_spelt ? REGION_ARGUMENTS_DECLARED : 0;
    if (variable->has_one_block)
        style |= REGION_BLOCK_IMPLIED;
    if (variable->terminator && !variable->shows_terminator && region->first &&
        is_implied(view, variable, region->first))
        style |= REGION_TERMINATOR_IMPLIED;
    bool has_dialect = has_trait(view->op->name, TRAIT_OWN_DIALECT_INSIDE);
    print_region(view->printer, region, style, has_dialect ? view->def->dialect->name : "");
}

static void write_property(const OpView *view, const Element *element, const Part *part) {
    if (!part->attribute || element->is_silent)
        return;
    if (element->is_qualified)
        print_attribute(view->printer, part->attribute);
    else
        print_property(view->printer, part->variable, part->attribute);
}

/* Operands, successors or regions. */
static void write_items(const OpView *view, const Part *part) {
    const Variable *variable = part->variable;
    for (int i = 0; i < part->count; i++) {
        if (i)
            print_text(view->printer, ", ");
        if (variable->category == OPERAND)
            print_value(view->printer, part->values[i]);
        else if (variable->category == REGION)
            write_region(view, part, i);
        else
            print_successor(view->printer, part->successors[i]);
    }
}

static void write_variables(const OpView *view, const Element *element) {
    bool is_first = true;
    FOR_EACH_VARIABLE (i, element->variables) {
        const Part *part = &view->parts[i];
        if (part->variable->category == PROPERTY)
            write_property(view, element, part);
        if (!part->count)
            continue;
        if (!is_first)
            print_text(view->printer, ", ");
        write_items(view, part);
        is_first = false;
    }
}

/* The variables of a set are neighbours, so their values are one run. */
static Part joined(const OpView *view, VariableSet set) {
    Part run = {.values = NULL};
    FOR_EACH_VARIABLE (i, set) {
        const Part *part = &view->parts[i];
        if (!run.count)
            run.values = part->values;
        run.count += part->count;
    }
    return run;
}

static void write_types(const OpView *view, const Element *element) {
    Part first = joined(view, element->variables);
    Part second = joined(view, element->others);
    if (element->stripped)
        print_stripped_type(view->printer, element->stripped, first.values[0]->type);
    else if (element->kind == ELEMENT_TYPES)
        print_types_of(view->printer, first.values, first.count);
    else
        print_functional_type(view->printer, first.values, first.count, second.values,
                              second.count);
}

static void write_directive(const OpView *view, const Element *element) {
    const Part *parts[MOST_DIRECTIVE_ARGUMENTS + 1] = {0};
    gather_parts(view, element, parts);
    element->directive->write(view, parts);
}

static void write_elements(const OpView *view, Branch branch) {
    Buffer *out = &view->printer->out;
    for (const Element *element = branch.first; element != branch.end; element++) {
        if (element->has_space_before)
            buffer_putc(out, ' ');
        switch (element->kind) {
        case ELEMENT_LITERAL:
            buffer_append(out, element->literal.text, element->literal.length);
            break;
        case ELEMENT_NEWLINE:
            print_newline(view->printer);
            break;
        case ELEMENT_VARIABLE:
        case ELEMENT_ALL:
            write_variables(view, element);
            break;
        case ELEMENT_TYPES:
        case ELEMENT_FUNCTIONAL_TYPE:
            write_types(view, element);
            break;
        case ELEMENT_ATTRIBUTES:
            write_attributes(view, element->literal.kind == TOKEN_WORD);
            break;
        case ELEMENT_DIRECTIVE:
            write_directive(view, element);
            break;
        case ELEMENT_PROPERTIES:
            write_property_dictionary(view);
            break;
        case ELEMENT_GROUP:
            write_elements(view, branch_of(view, element, true));
            element += element->size;
            break;
        default:
            break;
        }
    }
}

void print_custom_op(const OpView *view) {
    write_elements(view, whole_format(view->def));
}
