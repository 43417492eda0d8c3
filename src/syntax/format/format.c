/* Compiles a row of a dialect's table, the first time that its op is met. */
#include "syntax/format/format.h"

enum { MOST_ELEMENTS = 64 };

typedef struct Compiler {
    Context *context;
    Format *format;
    const char *next;
    const char *sources[MOST_VARIABLES]; /* of rules, which may name a later variable */
    Element elements[MOST_ELEMENTS];
    VariableSet anchor;
    bool wants_space, after_punctuation;
} Compiler;

_Noreturn static void fail_here(const Compiler *compiler) {
    context_escape(compiler->context, FAIL(compiler->context->diagnostics, NOWHERE,
                                           "the syntax of '%s' is faulty at \"%.30s\"",
                                           compiler->format->syntax->name, compiler->next));
}

static void insist(const Compiler *compiler, bool holds) {
    if (!holds)
        fail_here(compiler);
}

static bool take(Compiler *compiler, const char *text) {
    if (!starts_with(compiler->next, text))
        return false;
    compiler->next += strlen(text);
    return true;
}

static void skip_spaces(Compiler *compiler) {
    compiler->next += strspn(compiler->next, " ");
}

static const char *take_until(Compiler *compiler, const char *stops) {
    const char *start = compiler->next;
    compiler->next += strcspn(start, stops);
    return intern_string(compiler->context, start, (size_t)(compiler->next - start));
}

int find_variable(const Format *format, const char *name, size_t length) {
    for (int i = 0; i < format->variable_count; i++) {
        if (text_is(name, length, format->variables[i].name))
            return i;
    }
    return -1;
}

int find_property(const Format *format, const char *name) {
    FOR_EACH_VARIABLE (i, format->roles[PROPERTY]) {
        if (format->variables[i].name == name)
            return (int)i;
    }
    return format->segments >= 0 && !strcmp(name, "operand_segment_sizes") ? format->segments : -1;
}

const PropertyKind *find_kind_in(const PropertyKind *kinds, const char *name) {
    while (kinds && kinds->name && strcmp(kinds->name, name) != 0)
        kinds++;
    return kinds && kinds->name ? kinds : NULL;
}

static const Directive *find_directive_in(const Directive *directives, const char *name) {
    while (directives && directives->name && strcmp(directives->name, name) != 0)
        directives++;
    return directives && directives->name ? directives : NULL;
}

/* The op's own dialect is searched first, and then all of them. */
static const Dialect *searched_dialect(const Compiler *compiler, size_t index) {
    const char *own = compiler->format->dialect;
    return index ? dialect_at(index - 1) : find_dialect(own, strlen(own));
}

static const PropertyKind *find_kind(const Compiler *compiler, const char *name) {
    const PropertyKind *kind = find_kind_in(shared_kinds, name);
    for (size_t i = 0; !kind && searched_dialect(compiler, i); i++)
        kind = find_kind_in(searched_dialect(compiler, i)->kinds, name);
    if (!kind)
        fail_here(compiler);
    return kind;
}

static const Directive *find_directive(const Compiler *compiler, const char *name) {
    const Directive *directive = find_directive_in(shared_directives, name);
    for (size_t i = 0; !directive && searched_dialect(compiler, i); i++)
        directive = find_directive_in(searched_dialect(compiler, i)->directives, name);
    insist(compiler, directive != NULL);
    return directive;
}

static Arity take_arity(Compiler *compiler) {
    if (take(compiler, "?"))
        return OPTIONAL;
    return take(compiler, "*") ? VARIADIC : SINGLE;
}

static void compile_rule(Compiler *compiler, Variable *variable) {
    static const char *const starts[] = {
        [RULE_SAME] = "$",          [RULE_ELEMENT] = "element($", [RULE_BOOL] = "bool($",
        [RULE_TENSOR] = "tensor($", [RULE_INPUTS] = "inputs($",   [RULE_RESULTS] = "results($"};
    for (TypeRule rule = RULE_SAME; rule <= RULE_RESULTS; rule++) {
        if (take(compiler, starts[rule])) {
            variable->rule = rule;
            compiler->sources[compiler->format->variable_count] = take_until(compiler, ") ");
            take(compiler, ")");
            return;
        }
    }
    variable->rule = RULE_FIXED;
    variable->type = type_named(compiler->context, take_until(compiler, " "));
}

static void compile_property(Compiler *compiler, Variable *variable) {
    insist(compiler, take(compiler, ":"));
    const PropertyKind *kind = variable->kind = find_kind(compiler, take_until(compiler, "?= "));
    variable->type = kind->type ? type_named(compiler->context, kind->type) : NULL;
    variable->arity = take(compiler, "?") || is_flag(variable) ? OPTIONAL : SINGLE;
    if (!take(compiler, "="))
        return;
    const char *text = take_until(compiler, " ");
    if (!kind->cases) {
        variable->default_value = attribute_named(compiler->context, text);
        return;
    }
    int number = find_case(kind, text, strlen(text));
    insist(compiler, number >= 0 && (!kind->separator || !number));
    variable->default_value = make_enumerator(compiler->context, kind, (uint64_t)number);
}

static void compile_region(Compiler *compiler, Variable *variable) {
    variable->has_one_block = take(compiler, ":");
    if (variable->has_one_block && !take(compiler, "none")) {
        const char *name = take_until(compiler, "!}");
        variable->terminator = intern_op_name(compiler->context, name, strlen(name));
        variable->shows_terminator = take(compiler, "!");
        insist(compiler, variable->terminator->syntax != NULL);
    }
    insist(compiler, take(compiler, "}"));
    variable->arity = take_arity(compiler);
}

static void compile_variable(Compiler *compiler, Role value_role) {
    Format *format = compiler->format;
    insist(compiler, format->variable_count < MOST_VARIABLES);
    Variable *variable = &format->variables[format->variable_count];
    variable->role = PROPERTY;
    if (take(compiler, "%"))
        variable->role = value_role;
    else if (take(compiler, "^"))
        variable->role = SUCCESSOR;
    else if (take(compiler, "{"))
        variable->role = REGION;
    variable->name = take_until(compiler, ":?*} ");
    if (variable->role == PROPERTY) {
        compile_property(compiler, variable);
    } else {
        if (variable->role == REGION)
            compile_region(compiler, variable);
        else
            variable->arity = take_arity(compiler);
        if (take(compiler, ":"))
            compile_rule(compiler, variable);
        Role role = variable->role;
        bool is_list = variable->arity == VARIADIC || (variable->arity && role != REGION);
        variable->position = format->fixed_counts[role] + format->list_counts[role];
        (is_list ? format->list_counts : format->fixed_counts)[role]++;
    }
    format->variable_count++;
}

static void compile_signature(Compiler *compiler) {
    Format *format = compiler->format;
    Role value_role = OPERAND;
    compiler->next = format->syntax->signature;
    for (skip_spaces(compiler); *compiler->next; skip_spaces(compiler)) {
        if (take(compiler, "->"))
            value_role = RESULT;
        else
            compile_variable(compiler, value_role);
    }
    bool has_segments = format->list_counts[OPERAND] > 1 && !(format->syntax->flags & EQUAL_LISTS);
    format->segments = has_segments ? format->variable_count : -1;
    if (format->segments >= 0) {
        compiler->next = "operandSegmentSizes:i32_array";
        compile_variable(compiler, OPERAND);
        format->variables[format->segments].is_spelt = true;
    }
    for (int i = 0; i < format->variable_count; i++) {
        Variable *variable = &format->variables[i];
        if (!compiler->sources[i])
            continue;
        variable->source =
            find_variable(format, compiler->sources[i], strlen(compiler->sources[i]));
        insist(compiler, variable->source >= 0);
        const Variable *source = &format->variables[variable->source];
        variable->is_pairwise = variable->rule < RULE_INPUTS && variable->arity != SINGLE &&
                                source->arity != SINGLE && source->role != PROPERTY;
    }
}

static int take_variable(Compiler *compiler) {
    insist(compiler, take(compiler, "$"));
    const char *name = take_until(compiler, " ,^)`(");
    int index = find_variable(compiler->format, name, strlen(name));
    insist(compiler, index >= 0);
    return index;
}

/* `$name`, `operands` or `results`, whose types the format thereby has. */
static VariableSet take_typed(Compiler *compiler) {
    Format *format = compiler->format;
    skip_spaces(compiler);
    VariableSet set = *compiler->next == '$' ? 1U << take_variable(compiler) : 0;
    Role role = !set && take(compiler, "operands") ? OPERAND : RESULT;
    bool is_all = !set;
    insist(compiler, !is_all || role == OPERAND || take(compiler, "results"));
    for (int i = 0; i < format->variable_count; i++) {
        set |= (VariableSet)(is_all && format->variables[i].role == role) << i;
        format->variables[i].is_spelt |= set >> i & 1;
    }
    return set;
}

static void add_argument(Compiler *compiler, Element *element, int index) {
    Variable *variable = &compiler->format->variables[index];
    insist(compiler, element->argument_count < MOST_DIRECTIVE_ARGUMENTS);
    element->arguments[element->argument_count++] = (uint8_t)index;
    element->variables |= 1U << index;
    variable->is_spelt |= variable->role == PROPERTY ||
                          (variable->role == REGION && element->kind == ELEMENT_DIRECTIVE);
}

static void compile_directive(Compiler *compiler, Element *element) {
    element->kind = ELEMENT_DIRECTIVE;
    element->directive = find_directive(compiler, take_until(compiler, ">"));
    insist(compiler, take(compiler, ">("));
    while (!take(compiler, ")")) {
        bool is_type = take(compiler, "type(");
        int index = take_variable(compiler);
        add_argument(compiler, element, index);
        compiler->format->variables[index].is_spelt |= is_type;
        insist(compiler, !is_type || take(compiler, ")"));
        take(compiler, ",");
        skip_spaces(compiler);
    }
}

static void compile_literal(Compiler *compiler, Element *element) {
    const char *text = take_until(compiler, "`");
    size_t length = strlen(text);
    insist(compiler, take(compiler, "`"));
    if (*text == '\n') {
        element->kind = ELEMENT_NEWLINE;
    } else if (*text == ' ' || !length) {
        element->kind = ELEMENT_SPACE;
        element->has_space_before = length;
        compiler->wants_space = false;
        compiler->after_punctuation = !length;
    } else {
        bool is_word = starts_identifier(*text);
        const char *tight = compiler->after_punctuation ? ">)}]," : "<>(){}[],";
        element->literal = (Token){length > 1 ? TOKEN_ARROW : *text, text, length};
        if (is_word)
            element->literal.kind = TOKEN_WORD;
        element->has_space_before = compiler->wants_space && !strchr(tight, *text);
        compiler->wants_space = !strchr("<({[", *text);
        compiler->after_punctuation = !is_word;
    }
}

static void compile_element(Compiler *compiler);

static void compile_group(Compiler *compiler, Element *group) {
    VariableSet outer_anchor = compiler->anchor;
    int first = compiler->format->element_count;
    compiler->anchor = 0;
    for (skip_spaces(compiler); !take(compiler, ")"); skip_spaces(compiler))
        compile_element(compiler);
    group->size = compiler->format->element_count - first;
    for (int i = 1; i <= group->size; i++)
        group->variables |= group[i].variables;
    group->others = compiler->anchor;
    compiler->anchor = outer_anchor;
    if (group->kind == ELEMENT_GROUP)
        insist(compiler, group->size && take(compiler, group->others ? "?" : "!"));
}

/* A variable, types or a directive. */
static void compile_operand_like(Compiler *compiler, Element *element) {
    bool is_silent = false;
    if (take(compiler, "custom<")) {
        compile_directive(compiler, element);
    } else if (take(compiler, "type(")) {
        *element = (Element){.kind = ELEMENT_TYPES, .variables = take_typed(compiler)};
        insist(compiler, take(compiler, ")"));
    } else if (take(compiler, "functional-type(")) {
        *element = (Element){.kind = ELEMENT_FUNCTIONAL_TYPE, .variables = take_typed(compiler)};
        insist(compiler, take(compiler, ","));
        element->others = take_typed(compiler);
        insist(compiler, take(compiler, ")"));
    } else {
        element->kind = ELEMENT_VARIABLE;
        add_argument(compiler, element, take_variable(compiler));
        is_silent = is_flag(&compiler->format->variables[element->arguments[0]]);
    }
    if (take(compiler, "^"))
        compiler->anchor = element->variables;
    if (is_silent)
        return;
    element->has_space_before = (compiler->wants_space || !compiler->after_punctuation) &&
                                !(element->directive && element->directive->spaces_itself);
    compiler->wants_space = true;
    compiler->after_punctuation = false;
}

static void compile_element(Compiler *compiler) {
    insist(compiler, compiler->format->element_count < MOST_ELEMENTS);
    Element *element = &compiler->elements[compiler->format->element_count++];
    if (take(compiler, "`")) {
        compile_literal(compiler, element);
    } else if (take(compiler, "attr-dict")) {
        element->kind = ELEMENT_ATTRIBUTES;
        element->literal.kind = take(compiler, "-with-keyword") ? TOKEN_WORD : TOKEN_END;
        compiler->after_punctuation = false;
    } else if (take(compiler, "oilist(")) {
        element->kind = ELEMENT_ANY_ORDER;
        compile_group(compiler, element);
    } else if (take(compiler, "(")) {
        element->kind = ELEMENT_GROUP;
        compile_group(compiler, element);
    } else {
        compile_operand_like(compiler, element);
    }
}

static void summarize(const Compiler *compiler) {
    Format *format = compiler->format;
    const OpHooks *hooks = format->syntax->hooks;
    NamedAttribute defaults[MOST_VARIABLES];
    int default_count = 0;
    for (int i = 0; i < format->variable_count; i++) {
        const Variable *variable = &format->variables[i];
        insist(compiler, variable->role > RESULT || variable->is_spelt || variable->rule ||
                             (hooks && hooks->finish));
        format->roles[variable->role] |= 1U << i;
        if (variable->role == REGION || (variable->rule && !variable->is_spelt))
            format->checked |= 1U << i;
        if (variable->default_value)
            defaults[default_count++] =
                (NamedAttribute){variable->name, variable->default_value, true};
    }
    format->defaults = intern_attribute_set(compiler->context, defaults, default_count);
}

const Format *compile_format(Context *context, OpName *name) {
    Format *format = NEW(context, &context->arena, Format, 1);
    Compiler compiler = {.context = context, .format = format, .wants_space = true};
    format->syntax = name->syntax;
    format->dialect = intern_string(context, name->text, strcspn(name->text, "."));
    compile_signature(&compiler);
    compiler.next = name->syntax->format;
    for (skip_spaces(&compiler); *compiler.next; skip_spaces(&compiler))
        compile_element(&compiler);
    summarize(&compiler);
    format->elements =
        COPY(context, &context->arena, Element, compiler.elements, format->element_count);
    name->format = format;
    return format;
}

int rule_count(const Variable *variable, const Type *source, int source_count) {
    if (variable->rule == RULE_INPUTS && source)
        return source->input_count;
    if (variable->rule == RULE_RESULTS && source)
        return source->member_count - source->input_count;
    return variable->is_pairwise ? source_count : -1;
}

Type *apply_rule(Context *context, const Variable *variable, Type *source, int index) {
    if (variable->rule == RULE_FIXED)
        return variable->type;
    if (!source || variable->rule == RULE_SAME)
        return source;
    if (variable->rule == RULE_ELEMENT)
        return source->element;
    if (variable->rule == RULE_BOOL)
        return make_bool_like_type(context, source);
    if (variable->rule == RULE_TENSOR) {
        Type tensor = *source;
        tensor.kind = TYPE_TENSOR;
        tensor.layout = NULL;
        return source->kind == TYPE_MEMREF ? make_shaped_type(context, &tensor) : NULL;
    }
    if (source->kind != TYPE_FUNCTION)
        return NULL;
    return source->members[index + (variable->rule == RULE_RESULTS ? source->input_count : 0)];
}
