/* The `format` line of an op, which has the notation and the spacing of MLIR's assemblyFormat. */
#include "catalog/private.h"

#include "catalog/checks/constraint.h"

enum { MOST_ELEMENTS = 256, MOST_CLAUSES = 64 };

typedef struct Compiler {
    Cursor cursor;
    OpDef *def;
    Element elements[MOST_ELEMENTS];
    VariableSet anchor; /* of the innermost open group */
    int group_depth;
    VariableSet shown;       /* the variables that the text has, and not only their types */
    VariableSet handed_over; /* those that directives are given */
    bool has_attributes;
    bool wants_space, after_punctuation;
} Compiler;

/* These two allow white space before the punctuation. */
static bool take_mark(Compiler *compiler, const char *mark) {
    const char *before = compiler->cursor.next;
    if (has_more(&compiler->cursor) && take_text(&compiler->cursor, mark))
        return true;
    compiler->cursor.next = before;
    return false;
}

static void expect_mark(Compiler *compiler, const char *mark) {
    has_more(&compiler->cursor);
    take_expected(&compiler->cursor, mark);
}

/* Takes `name(`. */
static bool take_call(Compiler *compiler, const char *name) {
    const char *before = compiler->cursor.next;
    if (take_mark(compiler, name) && take_mark(compiler, "("))
        return true;
    compiler->cursor.next = before;
    return false;
}

static Element *add_element(Compiler *compiler, ElementKind kind) {
    if (compiler->def->element_count == MOST_ELEMENTS)
        fail_cursor(&compiler->cursor, 0, "a format may have at most %d elements", MOST_ELEMENTS);
    Element *element = &compiler->elements[compiler->def->element_count++];
    element->kind = kind;
    return element;
}

static int take_field(Compiler *compiler) {
    has_more(&compiler->cursor);
    return take_variable(&compiler->cursor, compiler->def);
}

static void mark_spelt(OpDef *def, VariableSet set) {
    FOR_EACH_VARIABLE (i, set)
        def->variables[i].is_spelt = true;
}

/* `$name`, `operands` or `results`, whose types the format thereby has. */
static VariableSet take_typed(Compiler *compiler) {
    OpDef *def = compiler->def;
    VariableSet set;
    if (take_mark(compiler, "operands"))
        set = def->categories[OPERAND];
    else if (take_mark(compiler, "results"))
        set = def->categories[RESULT];
    else
        set = variable_bit(take_field(compiler));
    if (set & ~(def->categories[OPERAND] | def->categories[RESULT]))
        fail_cursor(&compiler->cursor, 1, "only operands and results have types");
    mark_spelt(def, set);
    return set;
}

static void add_argument(Compiler *compiler, Element *element, int index) {
    if (element->argument_count == MOST_DIRECTIVE_ARGUMENTS)
        fail_cursor(&compiler->cursor, 0, "a directive may have at most %d arguments",
                    MOST_DIRECTIVE_ARGUMENTS);
    element->arguments[element->argument_count++] = (uint8_t)index;
}

/* `$name`, `type($name)`, or either within `ref()`, which the directive only looks at. */
static void compile_argument(Compiler *compiler, Element *element) {
    bool is_reference = take_call(compiler, "ref");
    bool is_type = take_call(compiler, "type");
    int index = take_field(compiler);
    Variable *variable = &compiler->def->variables[index];
    add_argument(compiler, element, index);
    for (int open = is_reference + is_type; open; open--)
        expect_mark(compiler, ")");
    if (is_reference)
        return;
    element->variables |= variable_bit(index);
    compiler->handed_over |= variable_bit(index);
    variable->is_spelt |= is_type || variable->category >= REGION;
}

static void compile_directive(Compiler *compiler, Element *element) {
    const Directive *directive = element->directive =
        take_directive(&compiler->cursor, compiler->def);
    const char *name_end = compiler->cursor.next;
    expect_mark(compiler, ">");
    expect_mark(compiler, "(");
    for (bool more = !take_mark(compiler, ")"); more; more = !take_mark(compiler, ")")) {
        if (element->argument_count)
            expect_mark(compiler, ",");
        compile_argument(compiler, element);
    }
    if (directive->fits && !directive->fits(compiler->def, element))
        fail_cursor(&compiler->cursor, (size_t)(compiler->cursor.next - name_end),
                    "'%s' does not take these fields", directive->name);
}

static int token_kind_of(const Cursor *cursor, const char *text) {
    size_t length = strlen(text);
    if (!strcmp(text, "->"))
        return TOKEN_ARROW;
    if (length == 1 && strchr("()[]{}<>,:=+-*?|", *text))
        return *text;
    size_t in_word = starts_identifier(*text);
    while (in_word && continues_identifier(text[in_word]))
        in_word++;
    if (in_word != length)
        fail_cursor(cursor, length + 1, "a literal is a word, '->' or one punctuation mark");
    return TOKEN_WORD;
}

static void compile_literal(Compiler *compiler) {
    const char *text = take_until(&compiler->cursor, "`");
    size_t length = strlen(text);
    take_expected(&compiler->cursor, "`");
    if (!strcmp(text, "\\n")) {
        add_element(compiler, ELEMENT_NEWLINE);
    } else if (*text == ' ' || !length) {
        add_element(compiler, ELEMENT_SPACE)->has_space_before = length;
        compiler->wants_space = false;
        compiler->after_punctuation = !length;
    } else {
        Element *element = add_element(compiler, ELEMENT_LITERAL);
        const char *tight = compiler->after_punctuation ? ">)}]," : "<>(){}[],";
        element->literal = (Token){token_kind_of(&compiler->cursor, text), text, length};
        element->has_space_before = compiler->wants_space && !strchr(tight, *text);
        compiler->wants_space = !strchr("<({[", *text);
        compiler->after_punctuation = element->literal.kind != TOKEN_WORD;
    }
}

static void compile_element(Compiler *compiler);

/* Compiles elements into the group up to one of the `ends`, which it leaves. */
static void compile_inside(Compiler *compiler, Element *group, const char *ends) {
    compiler->group_depth++;
    while (has_more(&compiler->cursor) && !strchr(ends, *compiler->cursor.next))
        compile_element(compiler);
    compiler->group_depth--;
    group->size = (int)(compiler->elements + compiler->def->element_count - group) - 1;
    for (int i = 1; i <= group->size; i++)
        group->variables |= group[i].variables;
}

/* The parser goes by this element to tell whether the group is there. */
static void check_first_element(const Compiler *compiler, const Element *group, const char *start) {
    const Element *first = group + 1;
    const Element *end = first + group->size;
    while (first < end && (first->kind == ELEMENT_SPACE || first->kind == ELEMENT_NEWLINE))
        first++;
    bool is_telling =
        first < end && (first->kind == ELEMENT_LITERAL || first->kind == ELEMENT_VARIABLE ||
                        first->kind == ELEMENT_TYPES || first->kind == ELEMENT_ALL ||
                        (first->directive && first->directive->is_next));
    if (!is_telling)
        fail_cursor(&compiler->cursor, (size_t)(compiler->cursor.next - start),
                    "a group begins with a literal, a field or types");
}

/* After the `(` of `(...)?`, `(...):(...)?` or `(...)!`. */
static void compile_group(Compiler *compiler) {
    VariableSet outer_anchor = compiler->anchor;
    const char *start = compiler->cursor.next;
    Element *group = add_element(compiler, ELEMENT_GROUP);
    compiler->anchor = 0;
    compile_inside(compiler, group, ")");
    expect_mark(compiler, ")");
    check_first_element(compiler, group, start);
    group->then_size = group->size;
    if (take_mark(compiler, ":")) {
        group->is_inverted = !compiler->anchor;
        expect_mark(compiler, "(");
        compile_inside(compiler, group, ")");
        expect_mark(compiler, ")");
    }
    group->others = compiler->anchor;
    group->is_always_printed = !group->others;
    compiler->anchor = outer_anchor;
    if (!take_mark(compiler, group->others ? "?" : "!"))
        fail_cursor(
            &compiler->cursor, 0,
            "a group ends with '?' and has an element marked '^', or ends with '!' and has none");
}

/* After `oilist(`. Each clause is a group that is printed if it has anything. */
static void compile_clauses(Compiler *compiler) {
    Element *list = add_element(compiler, ELEMENT_ANY_ORDER);
    int count = 0;
    do {
        const char *start = compiler->cursor.next;
        Element *clause = add_element(compiler, ELEMENT_GROUP);
        if (++count > MOST_CLAUSES)
            fail_cursor(&compiler->cursor, 0, "an oilist may have at most %d clauses",
                        MOST_CLAUSES);
        compile_inside(compiler, clause, "|)");
        check_first_element(compiler, clause, start);
        clause->then_size = clause->size;
        clause->others = clause->variables;
    } while (take_mark(compiler, "|"));
    compile_inside(compiler, list, ")");
    expect_mark(compiler, ")");
}

/* `operands`, `regions` or `successors`; NULL if none of those is next. */
static Element *compile_whole_category(Compiler *compiler) {
    static const char *const WORDS[] = {
        [OPERAND] = "operands", [SUCCESSOR] = "successors", [REGION] = "regions"};
    OpDef *def = compiler->def;
    for (Category category = OPERAND; category <= REGION; category++) {
        if (!WORDS[category] || !take_mark(compiler, WORDS[category]))
            continue;
        Element *element = add_element(compiler, ELEMENT_ALL);
        element->category = category;
        element->variables = def->categories[category];
        /* Nothing in the text sets the lists apart, so the attributes have their sizes. */
        if (category == OPERAND && def->segments >= 0)
            def->variables[def->segments].is_spelt = false;
        return element;
    }
    return NULL;
}

static Element *compile_variable(Compiler *compiler) {
    Element *element = add_element(compiler, ELEMENT_VARIABLE);
    int index = take_field(compiler);
    Variable *variable = &compiler->def->variables[index];
    if (variable->category == RESULT)
        fail_cursor(&compiler->cursor, strlen(variable->name),
                    "a format can show only the type of a result");
    if (compiler->shown & variable_bit(index))
        fail_cursor(&compiler->cursor, strlen(variable->name), "the format has '%s' already",
                    variable->name);
    add_argument(compiler, element, index);
    element->variables = variable_bit(index);
    variable->is_spelt |= variable->category == PROPERTY;
    /* In a group, a flag is set by the group's being there. */
    element->is_silent = is_flag(variable) && compiler->group_depth;
    return element;
}

/* Fields, types or a directive. */
static Element *compile_content(Compiler *compiler) {
    Element *element = NULL;
    if (take_call(compiler, "qualified")) {
        if (take_call(compiler, "qualified"))
            fail_cursor(&compiler->cursor, 1, "one 'qualified' is enough");
        element = compile_content(compiler);
        element->is_qualified = true;
        expect_mark(compiler, ")");
    } else if (take_mark(compiler, "custom<")) {
        element = add_element(compiler, ELEMENT_DIRECTIVE);
        compile_directive(compiler, element);
    } else if (take_call(compiler, "type")) {
        element = add_element(compiler, ELEMENT_TYPES);
        element->variables = take_typed(compiler);
        expect_mark(compiler, ")");
    } else if (take_call(compiler, "functional-type")) {
        element = add_element(compiler, ELEMENT_FUNCTIONAL_TYPE);
        element->variables = take_typed(compiler);
        expect_mark(compiler, ",");
        element->others = take_typed(compiler);
        expect_mark(compiler, ")");
    } else {
        element = compile_whole_category(compiler);
        element = element ? element : compile_variable(compiler);
        compiler->shown |= element->variables;
    }
    return element;
}

static void compile_dictionary(Compiler *compiler, ElementKind kind) {
    Element *element = add_element(compiler, kind);
    if (kind == ELEMENT_ATTRIBUTES && take_text(&compiler->cursor, "-with-keyword"))
        element->literal.kind = TOKEN_WORD;
    compiler->has_attributes |= kind == ELEMENT_ATTRIBUTES;
    compiler->def->has_property_dictionary |= kind == ELEMENT_PROPERTIES;
    compiler->after_punctuation = false;
}

static void compile_element(Compiler *compiler) {
    if (take_mark(compiler, "`")) {
        compile_literal(compiler);
    } else if (take_mark(compiler, "attr-dict")) {
        compile_dictionary(compiler, ELEMENT_ATTRIBUTES);
    } else if (take_mark(compiler, "prop-dict")) {
        compile_dictionary(compiler, ELEMENT_PROPERTIES);
    } else if (take_call(compiler, "oilist")) {
        compile_clauses(compiler);
    } else if (take_mark(compiler, "(")) {
        compile_group(compiler);
    } else {
        Element *element = compile_content(compiler);
        if (take_mark(compiler, "^"))
            compiler->anchor = element->variables | element->others;
        if (element->is_silent)
            return;
        element->has_space_before = (compiler->wants_space || !compiler->after_punctuation) &&
                                    !(element->directive && element->directive->spaces_itself);
        compiler->wants_space = true;
        compiler->after_punctuation = false;
    }
}

/* Printing by a format that leaves something out would lose it. C may show what it is not given. */
static void check_coverage(Compiler *compiler) {
    OpDef *def = compiler->def;
    bool has_code = def->hooks->finish;
    for (int i = 0; i < def->element_count; i++)
        has_code |= compiler->elements[i].directive && !compiler->elements[i].directive->fits;
    compiler->cursor.next = compiler->cursor.line->value;
    for (int i = 0; i < def->variable_count; i++) {
        const Variable *variable = &def->variables[i];
        bool is_listed = variable->category != RESULT && variable->category != PROPERTY;
        if (variable->category <= RESULT && !variable->is_spelt && !variable->rule &&
            !def->hooks->finish)
            fail_cursor(&compiler->cursor, 0, "nothing gives the type of '%s'", variable->name);
        if (is_listed && !((compiler->shown | compiler->handed_over) & variable_bit(i)) &&
            !has_code)
            fail_cursor(&compiler->cursor, 0, "the format leaves out '%s'", variable->name);
        if (variable->category == REGION || (variable->rule && !variable->is_spelt))
            def->checked |= variable_bit(i);
    }
    for (int i = 0; i < def->element_count; i++)
        compiler->has_attributes |=
            compiler->elements[i].directive && compiler->elements[i].directive->has_attributes;
    if (!compiler->has_attributes && !has_code)
        fail_cursor(&compiler->cursor, 0, "the format needs an attr-dict");
}

/* As in MLIR, the type of a lone operand or result is stripped if it can have only one name. */
static void note_stripped_type(Context *context, const OpDef *def, Element *element) {
    VariableSet set = element->variables;
    if (element->kind != ELEMENT_TYPES || element->is_qualified || !set || set & (set - 1))
        return;
    const Variable *variable = &def->variables[__builtin_ctzll(set)];
    if (variable->arity == SINGLE && variable->constraint)
        element->stripped = constraint_as_parametric(context, variable->constraint);
}

void compile_format(Context *context, OpDef *def, const DefLine *line) {
    Compiler compiler = {.cursor = cursor_on(context, line), .def = def, .wants_space = true};
    if (!def->has_fields)
        fail_cursor(&compiler.cursor, 0, "an op with a format needs a 'fields' line");
    while (has_more(&compiler.cursor))
        compile_element(&compiler);
    check_coverage(&compiler);
    for (int i = 0; i < def->element_count; i++)
        note_stripped_type(context, def, &compiler.elements[i]);
    def->elements = COPY(context, &context->arena, Element, compiler.elements, def->element_count);
    def->has_format = true;
}
