/* The `fields` line of an op: its operands, properties, successors, regions and results. */
#include "catalog/private.h"

#include "base/suggest.h"
#include "catalog/checks/constraint.h"
#include "syntax/parametric/parametric.h"

typedef struct FieldList {
    Cursor cursor;
    OpDef *def;
    const char
        *sources[MOST_VARIABLES]; /* where each rule names a variable, which may come later */
} FieldList;

int take_variable(Cursor *cursor, const OpDef *def) {
    take_expected(cursor, "$");
    const char *name = take_name(cursor, " ,^()`&[]{}:<>=!+-*/%\"", "the name of a field");
    int index = find_variable(def, name, strlen(name));
    if (index >= 0)
        return index;
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < def->variable_count; i++)
        suggestion_consider(&suggestion, def->variables[i].name);
    fail_unknown(cursor, "field", name, suggestion.best);
}

static Arity take_arity(Cursor *cursor) {
    if (take_text(cursor, "?"))
        return OPTIONAL;
    return take_text(cursor, "*") ? VARIADIC : SINGLE;
}

const char *take_balanced(Cursor *cursor, const char *what) {
    const char *start = cursor->next;
    const char *end = start + strlen(start);
    while (*cursor->next && !is_space(*cursor->next)) {
        const char *next = cursor->next + 1;
        if (*cursor->next == '"')
            next = skip_string(cursor->next);
        else if (strchr("<([{", *cursor->next))
            next = skip_brackets(cursor->next, end);
        if (!next)
            fail_cursor(cursor, 0, "this is never closed");
        cursor->next = next;
    }
    if (cursor->next == start)
        fail_cursor(cursor, 0, "expected %s", what);
    return intern_string(cursor->context, start, (size_t)(cursor->next - start));
}

Attribute *try_attribute(Context *context, const char *text) {
    Attribute *attribute = NULL;
    Capture unheard = {0};
    capture_begin(context->diagnostics, &unheard);
    int status = attribute_from_text(context, text, strlen(text), &attribute);
    status = capture_end(context->diagnostics, &unheard, status);
    capture_free(&unheard);
    if (status == IRDB_ERROR)
        return NULL;
    require(context, status);
    return attribute;
}

/* Reads the text as an attribute. Its faults are put at the cursor, which has just taken it. */
static Attribute *attribute_at(const Cursor *cursor, const char *text, const char *what) {
    Attribute *attribute = try_attribute(cursor->context, text);
    if (!attribute)
        fail_cursor(cursor, strlen(text), "expected %s, not '%.200s'", what, text);
    return attribute;
}

/* `RULE`, `RULE&CONSTRAINT` or `CONSTRAINT`. */
static void compile_rule(FieldList *list, Variable *variable) {
    static const char *const STARTS[] = {
        [RULE_SAME] = "$",           [RULE_ELEMENT] = "element($", [RULE_BOOL] = "bool($",
        [RULE_TENSOR] = "tensor($",  [RULE_POINTEE] = "pointee($", [RULE_INPUTS] = "inputs($",
        [RULE_RESULTS] = "results($"};
    Cursor *cursor = &list->cursor;
    variable->is_lenient = starts_with(cursor->next, "~$") && take_text(cursor, "~");
    for (TypeRule rule = RULE_SAME; rule <= RULE_RESULTS; rule++) {
        if (take_text(cursor, STARTS[rule])) {
            variable->rule = rule;
            list->sources[list->def->variable_count] = cursor->next - 1;
            take_until(cursor, ")& ");
            take_expected(cursor, rule == RULE_SAME ? "" : ")");
            if (take_text(cursor, "&"))
                variable->constraint = take_constraint(cursor, list->def->dialect);
            return;
        }
    }
    const Constraint *constraint = take_constraint(cursor, list->def->dialect);
    variable->type = constraint_as_type(constraint);
    if (variable->type)
        variable->rule = RULE_FIXED;
    else
        variable->constraint = constraint;
}

static Attribute *take_default(Cursor *cursor, const Variable *property) {
    const PropertyKind *kind = property->kind;
    const char *text = take_balanced(cursor, "a default value");
    const EnumCase *found = kind->cases ? find_case(kind, text, strlen(text)) : NULL;
    if (kind->cases && !found)
        fail_unknown(cursor, "case", text, NULL);
    Context *context = cursor->context;
    Attribute *value = found ? make_enumerator(context, kind, found->value)
                             : parameter_from_text(context, property, text);
    if (!value)
        value = attribute_at(cursor, text, "an attribute");
    if (value->kind == ATTRIBUTE_INTEGER && kind->kind == ATTRIBUTE_INTEGER && property->type)
        value = make_integer(context, property->type, value->integer);
    if (!property_accepts(property, value))
        fail_cursor(cursor, strlen(text), "the default is not of the kind '%s'", kind->name);
    return value;
}

static void compile_property(FieldList *list, Variable *variable) {
    Cursor *cursor = &list->cursor;
    take_expected(cursor, ":");
    const PropertyKind *kind = variable->kind = take_kind(cursor, list->def->dialect);
    variable->type = kind->type ? type_named(cursor->context, kind->type) : NULL;
    variable->arity = take_text(cursor, "?") || is_flag(variable) ? OPTIONAL : SINGLE;
    if (take_text(cursor, "="))
        variable->default_value = take_default(cursor, variable);
}

static void compile_region(Cursor *cursor, Variable *variable) {
    variable->has_one_block = take_text(cursor, ":");
    if (variable->has_one_block && !take_text(cursor, "none")) {
        const char *name = take_name(cursor, "!} ", "a terminator, or 'none'");
        variable->terminator = intern_op_name(cursor->context, name, strlen(name));
        if (!variable->terminator->def)
            fail_unknown(cursor, "terminator", name, NULL);
        variable->shows_terminator = take_text(cursor, "!");
    }
    take_expected(cursor, "}");
}

static Category take_category(Cursor *cursor, Category of_values) {
    if (take_text(cursor, "%"))
        return of_values;
    if (take_text(cursor, "^"))
        return SUCCESSOR;
    return take_text(cursor, "{") ? REGION : PROPERTY;
}

static void compile_variable(FieldList *list, Category of_values) {
    Cursor *cursor = &list->cursor;
    OpDef *def = list->def;
    Variable *variable = &def->variables[def->variable_count];
    Category category = variable->category = take_category(cursor, of_values);
    const char *name = variable->name = take_name(cursor, ":?*} ", "the name of a field");
    if (find_variable(def, name, strlen(name)) >= 0)
        fail_cursor(cursor, strlen(name), "there is a field named '%s' already", name);
    if (category == PROPERTY) {
        compile_property(list, variable);
    } else {
        if (category == REGION)
            compile_region(cursor, variable);
        variable->arity = take_arity(cursor);
        if (category <= RESULT && take_text(cursor, ":"))
            compile_rule(list, variable);
        bool is_list = variable->arity == VARIADIC || (variable->arity && category != REGION);
        variable->position = def->fixed_counts[category] + def->list_counts[category];
        (is_list ? def->list_counts : def->fixed_counts)[category]++;
    }
    if (*cursor->next && !is_space(*cursor->next))
        fail_cursor(cursor, 0, "expected a space between two fields");
    def->categories[category] |= variable_bit(def->variable_count++);
}

/* Adds the property that gives the size of each list, and returns its index. */
static int add_sizes_property(Context *context, OpDef *def, const char *name) {
    const PropertyKind *kind = find_kind_in(shared_kinds, "i32_array");
    def->variables[def->variable_count] =
        (Variable){.name = intern_string(context, name, strlen(name)),
                   .category = PROPERTY,
                   .is_spelt = true,
                   .kind = kind,
                   .type = type_named(context, kind->type)};
    def->categories[PROPERTY] |= variable_bit(def->variable_count);
    return def->variable_count++;
}

static void link_rules(FieldList *list) {
    OpDef *def = list->def;
    for (int i = 0; i < def->variable_count; i++) {
        Variable *variable = &def->variables[i];
        if (!list->sources[i])
            continue;
        list->cursor.next = list->sources[i];
        variable->source = take_variable(&list->cursor, def);
        const Variable *source = &def->variables[variable->source];
        if (source->category == REGION || source->category == SUCCESSOR)
            fail_cursor(&list->cursor, strlen(source->name), "'%s' has no type", source->name);
        variable->is_pairwise = variable->rule < RULE_INPUTS && variable->arity != SINGLE &&
                                source->arity != SINGLE && source->category != PROPERTY;
    }
}

static AttributeSet *gather_defaults(Context *context, const OpDef *def) {
    NamedAttribute defaults[MOST_VARIABLES];
    int count = 0;
    FOR_EACH_VARIABLE (i, def->categories[PROPERTY]) {
        const Variable *variable = &def->variables[i];
        if (variable->default_value)
            defaults[count++] = (NamedAttribute){variable->name, variable->default_value, true};
    }
    return intern_attribute_set(context, defaults, count);
}

void compile_fields(Context *context, OpDef *def, const DefLine *line) {
    enum { MOST_DECLARED = MOST_VARIABLES - 2 }; /* the rest is for the sizes of lists */
    Variable variables[MOST_VARIABLES] = {0};
    FieldList list = {.cursor = cursor_on(context, line), .def = def};
    def->variables = variables;
    for (Category of_values = OPERAND; has_more(&list.cursor);) {
        if (def->variable_count == MOST_DECLARED)
            fail_cursor(&list.cursor, 0, "an op may have at most %d fields", MOST_DECLARED);
        if (take_text(&list.cursor, "->"))
            of_values = RESULT;
        else
            compile_variable(&list, of_values);
    }
    if (def->list_counts[OPERAND] > 1 && !(def->traits >> TRAIT_EQUAL_LISTS & 1))
        def->segments = add_sizes_property(context, def, "operandSegmentSizes");
    if (def->traits >> TRAIT_RESULT_SEGMENTS & 1)
        def->result_segments = add_sizes_property(context, def, "resultSegmentSizes");
    link_rules(&list);
    def->variables = COPY(context, &context->arena, Variable, variables, def->variable_count);
    def->defaults = gather_defaults(context, def);
    def->has_fields = true;
}
