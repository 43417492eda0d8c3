/* Splits an op into the fields of its description, for the printer and the verifier. */
#include "syntax/format/format.h"

bool fault(Buffer *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (why)
        buffer_vprintf(why, format, arguments);
    va_end(arguments);
    return false;
}

const char *category_name(Category category) {
    static const char *const NAMES[] = {"operand", "result", "successor", "region", "attribute"};
    return NAMES[category];
}

Type *first_type(const Part *part) {
    if (part->variable->category == PROPERTY)
        return part->attribute ? part->attribute->type : NULL;
    return part->count ? part->values[0]->type : NULL;
}

bool types_agree(Value *const *first, int first_count, Value *const *second, int second_count) {
    for (int i = 0; i < first_count && first_count == second_count; i++) {
        if (first[i]->type != second[i]->type && first[i]->type && second[i]->type)
            return false;
    }
    return first_count == second_count;
}

static void put_types_of(Buffer *out, Value *const *values, int count) {
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s%.200s", i ? ", " : "",
                      values[i]->type ? values[i]->type->text : "?");
}

bool passes_arguments(Value *const *values, int count, const Block *block, const char *successor,
                      Buffer *why) {
    if (types_agree(values, count, block->arguments, block->argument_count))
        return true;
    buffer_puts(why, "passes (");
    put_types_of(why, values, count);
    buffer_printf(why, ") to successor '%s', whose block takes (", successor);
    put_types_of(why, block->arguments, block->argument_count);
    return fault(why, ")");
}

static bool bind_properties(OpView *view, Buffer *why) {
    const OpDef *def = view->def;
    const AttributeSet *set = view->op->attributes;
    for (int i = 0; i < def->variable_count; i++)
        view->parts[i] = (Part){&def->variables[i], .attribute = NULL};
    for (int i = 0; set && set != def->defaults && i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        int index = find_property(def, entry->name);
        view->is_irregular |= entry->is_property != (index >= 0);
        if (index < 0 || entry->value == def->variables[index].default_value)
            continue;
        const Variable *variable = &def->variables[index];
        view->is_irregular |= variable->name != entry->name;
        if (!property_accepts(variable, entry->value))
            return fault(why, "attribute '%s' must be of the kind '%s', not %.200s", entry->name,
                         variable->kind->name, entry->value->text);
        view->parts[index].attribute = entry->value;
        view->present |= variable_bit(index);
    }
    FOR_EACH_VARIABLE (i, def->categories[PROPERTY] & ~view->present) {
        const Variable *variable = &def->variables[i];
        view->parts[i].attribute = variable->default_value;
        /* MLIR takes the sizes of lists to be 0 if they are absent. */
        if (i == def->segments || i == def->result_segments)
            view->is_irregular = true;
        else if (!variable->default_value && variable->arity == SINGLE)
            return fault(why, "needs the attribute '%s'", variable->name);
    }
    return true;
}

/* The property that gives the size of each field of the category, or -1. */
static int segments_of(const OpDef *def, Category category) {
    if (category > RESULT)
        return -1;
    return category == RESULT ? def->result_segments : def->segments;
}

static bool fail_count(const OpView *view, Category category, int total, Buffer *why) {
    static const char *const MARKS[] = {[SINGLE] = "", [OPTIONAL] = "?", [VARIADIC] = "*"};
    const OpDef *def = view->def;
    int segments = segments_of(def, category);
    const char *separator = "";
    fault(why, "has %d %s%s, but takes %s", total, category_name(category), total == 1 ? "" : "s",
          def->categories[category] ? "(" : "none");
    FOR_EACH_VARIABLE (i, def->categories[category]) {
        fault(why, "%s%s%s", separator, def->variables[i].name, MARKS[def->variables[i].arity]);
        separator = ", ";
    }
    fault(why, "%s", def->categories[category] ? ")" : "");
    const Attribute *sizes = segments >= 0 ? view->parts[segments].attribute : NULL;
    if (segments >= 0)
        fault(why, ", and '%s' is %.200s", def->variables[segments].name,
              sizes ? sizes->text : "absent");
    return false;
}

/* How many operands, results, successors or regions the variable has; negative if it can't tell. */
static int64_t count_for(const OpView *view, const Variable *variable, int total) {
    const OpDef *def = view->def;
    int fixed = def->fixed_counts[variable->category];
    int lists = def->list_counts[variable->category];
    int segments = segments_of(def, variable->category);
    if (segments >= 0) {
        const Attribute *sizes = view->parts[segments].attribute;
        if (!sizes)
            return 0;
        return sizes->count == fixed + lists ? sizes->integers[variable->position] : -1;
    }
    if (variable->arity == SINGLE || (variable->category == REGION && variable->arity == OPTIONAL))
        return 1;
    return (total - fixed) / lists;
}

static bool bind_lists(OpView *view, Buffer *why) {
    const Op *op = view->op;
    const int totals[] = {op->operand_count, op->result_count, op->successor_count,
                          op->region_count};
    int used[COUNT_OF(totals)] = {0};
    for (int i = 0; i < view->def->variable_count; i++) {
        Part *part = &view->parts[i];
        const Variable *variable = part->variable;
        Category category = variable->category;
        if (category == PROPERTY)
            continue;
        int64_t count = count_for(view, variable, totals[category]);
        if (count < (variable->arity == SINGLE) || count > totals[category] - used[category] ||
            (count > 1 && variable->arity != VARIADIC))
            return fail_count(view, category, totals[category], why);
        if (!count)
            continue;
        if (category == REGION)
            part->regions = op->regions + used[category];
        else if (category == SUCCESSOR)
            part->successors = op->successors + used[category];
        else
            part->values = (category == OPERAND ? op->operands : op->results) + used[category];
        part->count = (int)count;
        used[category] += part->count;
        view->present |= (VariableSet)(category != REGION || part->regions->first) << i;
    }
    for (Category category = OPERAND; category < PROPERTY; category++) {
        if (used[category] != totals[category])
            return fail_count(view, category, totals[category], why);
    }
    return true;
}

bool bind_fields(Context *context, const Op *op, OpView *view, Buffer *why) {
    view->printer = NULL;
    view->context = context;
    view->op = op;
    view->def = op->name->def;
    view->present = 0;
    view->is_irregular = false;
    return bind_properties(view, why) && bind_lists(view, why);
}
