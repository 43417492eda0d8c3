/* The `format` line of an op, which has the notation of MLIR's assemblyFormat. */
#include "catalog/private.h"

enum { MOST_ELEMENTS = 256 };

typedef struct Compiler {
    Cursor cursor;
    OpDef *def;
    Element elements[MOST_ELEMENTS];
    VariableSet anchor;
    bool wants_space, after_punctuation;
} Compiler;

static void insist(const Compiler *compiler, bool holds) {
    if (!holds)
        fail_cursor(&compiler->cursor, 0, "the format of '%s' is faulty here", compiler->def->name);
}

/* `$name`, `operands` or `results`, whose types the format thereby has. */
static VariableSet take_typed(Compiler *compiler) {
    OpDef *def = compiler->def;
    has_more(&compiler->cursor);
    VariableSet set = *compiler->cursor.next == '$'
                          ? variable_bit(take_variable(&compiler->cursor, compiler->def))
                          : 0;
    Category category = !set && take_text(&compiler->cursor, "operands") ? OPERAND : RESULT;
    bool is_all = !set;
    insist(compiler, !is_all || category == OPERAND || take_text(&compiler->cursor, "results"));
    for (int i = 0; i < def->variable_count; i++) {
        set |= (VariableSet)(is_all && def->variables[i].category == category) << i;
        def->variables[i].is_spelt |= set >> i & 1;
    }
    return set;
}

static void add_argument(Compiler *compiler, Element *element, int index) {
    Variable *variable = &compiler->def->variables[index];
    insist(compiler, element->argument_count < MOST_DIRECTIVE_ARGUMENTS);
    element->arguments[element->argument_count++] = (uint8_t)index;
    element->variables |= variable_bit(index);
    variable->is_spelt |= variable->category == PROPERTY ||
                          (variable->category == REGION && element->kind == ELEMENT_DIRECTIVE);
}

static void compile_directive(Compiler *compiler, Element *element) {
    element->kind = ELEMENT_DIRECTIVE;
    element->directive = take_directive(&compiler->cursor, compiler->def);
    take_expected(&compiler->cursor, ">(");
    while (!take_text(&compiler->cursor, ")")) {
        bool is_type = take_text(&compiler->cursor, "type(");
        int index = take_variable(&compiler->cursor, compiler->def);
        add_argument(compiler, element, index);
        compiler->def->variables[index].is_spelt |= is_type;
        insist(compiler, !is_type || take_text(&compiler->cursor, ")"));
        take_text(&compiler->cursor, ",");
        has_more(&compiler->cursor);
    }
}

static void compile_literal(Compiler *compiler, Element *element) {
    const char *text = take_until(&compiler->cursor, "`");
    size_t length = strlen(text);
    take_expected(&compiler->cursor, "`");
    if (!strcmp(text, "\\n")) {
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
    int first = compiler->def->element_count;
    compiler->anchor = 0;
    for (has_more(&compiler->cursor); !take_text(&compiler->cursor, ")");
         has_more(&compiler->cursor))
        compile_element(compiler);
    group->size = compiler->def->element_count - first;
    for (int i = 1; i <= group->size; i++)
        group->variables |= group[i].variables;
    group->others = compiler->anchor;
    compiler->anchor = outer_anchor;
    if (group->kind == ELEMENT_GROUP)
        insist(compiler, group->size && take_text(&compiler->cursor, group->others ? "?" : "!"));
}

/* A variable, types or a directive. */
static void compile_operand_like(Compiler *compiler, Element *element) {
    bool is_silent = false;
    if (take_text(&compiler->cursor, "custom<")) {
        compile_directive(compiler, element);
    } else if (take_text(&compiler->cursor, "type(")) {
        *element = (Element){.kind = ELEMENT_TYPES, .variables = take_typed(compiler)};
        take_expected(&compiler->cursor, ")");
    } else if (take_text(&compiler->cursor, "functional-type(")) {
        *element = (Element){.kind = ELEMENT_FUNCTIONAL_TYPE, .variables = take_typed(compiler)};
        take_expected(&compiler->cursor, ",");
        element->others = take_typed(compiler);
        take_expected(&compiler->cursor, ")");
    } else {
        element->kind = ELEMENT_VARIABLE;
        add_argument(compiler, element, take_variable(&compiler->cursor, compiler->def));
        is_silent = is_flag(&compiler->def->variables[element->arguments[0]]);
    }
    if (take_text(&compiler->cursor, "^"))
        compiler->anchor = element->variables;
    if (is_silent)
        return;
    element->has_space_before = (compiler->wants_space || !compiler->after_punctuation) &&
                                !(element->directive && element->directive->spaces_itself);
    compiler->wants_space = true;
    compiler->after_punctuation = false;
}

static void compile_element(Compiler *compiler) {
    insist(compiler, compiler->def->element_count < MOST_ELEMENTS);
    Element *element = &compiler->elements[compiler->def->element_count++];
    if (take_text(&compiler->cursor, "`")) {
        compile_literal(compiler, element);
    } else if (take_text(&compiler->cursor, "attr-dict")) {
        element->kind = ELEMENT_ATTRIBUTES;
        element->literal.kind =
            take_text(&compiler->cursor, "-with-keyword") ? TOKEN_WORD : TOKEN_END;
        compiler->after_punctuation = false;
    } else if (take_text(&compiler->cursor, "oilist(")) {
        element->kind = ELEMENT_ANY_ORDER;
        compile_group(compiler, element);
    } else if (take_text(&compiler->cursor, "(")) {
        element->kind = ELEMENT_GROUP;
        compile_group(compiler, element);
    } else {
        compile_operand_like(compiler, element);
    }
}

void compile_format(Context *context, OpDef *def, const DefLine *line) {
    Compiler compiler = {.cursor = cursor_on(context, line), .def = def, .wants_space = true};
    if (!def->has_fields)
        fail_cursor(&compiler.cursor, 0, "an op with a format needs a 'fields' line");
    while (has_more(&compiler.cursor))
        compile_element(&compiler);
    for (int i = 0; i < def->variable_count; i++) {
        const Variable *variable = &def->variables[i];
        if (variable->category <= RESULT && !variable->is_spelt && !variable->rule &&
            !def->hooks->finish)
            fail_cursor(&compiler.cursor, 0, "nothing gives the type of '%s'", variable->name);
        if (variable->category == REGION || (variable->rule && !variable->is_spelt))
            def->checked |= variable_bit(i);
    }
    def->elements = COPY(context, &context->arena, Element, compiler.elements, def->element_count);
    def->has_format = true;
}
