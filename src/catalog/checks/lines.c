#include "catalog/checks/lines.h"

#include "catalog/private.h"

/* Takes the text up to a stop, with one space for each run of white space. */
static const char *take_words(Cursor *cursor, const char *stops) {
    const char *text = take_until(cursor, stops);
    char *words = allocated(cursor->context, arena_string(&cursor->context->arena, text));
    char *end = words;
    for (; *text; text++) {
        if (!is_space(*text))
            *end++ = *text;
        else if (!is_space(text[1]))
            *end++ = ' ';
    }
    *end = '\0';
    return words;
}

static const Phrase *take_message(Cursor *cursor, const OpDef *def) {
    Context *context = cursor->context;
    const Phrase *first = NULL;
    VariableSet named = 0;
    if (!has_more(cursor) || !take_text(cursor, "\""))
        fail_cursor(cursor, 0, "expected an operator, or a message in quotes");
    for (const Phrase **link = &first;;) {
        Phrase *phrase = NEW(context, &context->arena, Phrase, 1);
        *link = phrase;
        link = &phrase->next;
        phrase->text = take_words(cursor, "\"{");
        if (!take_text(cursor, "{"))
            break;
        phrase->hole = take_expression(cursor, def, &named);
        take_expected(cursor, "}");
    }
    take_expected(cursor, "\"");
    return first;
}

static Check *take_check(Cursor *cursor, const OpDef *def) {
    Check *check = NEW(cursor->context, &cursor->context->arena, Check, 1);
    if (!def->has_fields)
        fail_cursor(cursor, 0, "an op with a check needs a 'fields' line");
    if (take_text(cursor, "custom<")) {
        check->custom = take_custom_check(cursor, def);
        take_expected(cursor, ">");
    } else {
        check->condition = take_expression(cursor, def, &check->named);
        check->message = take_message(cursor, def);
    }
    if (has_more(cursor))
        fail_cursor(cursor, 0, "expected the end of the check");
    return check;
}

static const Reference *take_reference(Cursor *cursor, const OpDef *def, const Reference *next) {
    Reference reference = {.variable = take_variable(cursor, def), .next = next};
    const Variable *variable = &def->variables[reference.variable];
    if (variable->category != PROPERTY)
        fail_cursor(cursor, strlen(variable->name), "'%s' is not an attribute", variable->name);
    has_more(cursor);
    reference.ops = take_words(cursor, "");
    return COPY(cursor->context, &cursor->context->arena, Reference, &reference, 1);
}

/* `SUCCESSOR=$operands` */
static const Edge *take_edge(Cursor *cursor, const OpDef *def, const Edge *next) {
    const char *name = take_name(cursor, "= ", "the name of a successor");
    Edge edge = {.successor = find_variable(def, name, strlen(name)), .next = next};
    if (edge.successor < 0 || def->variables[edge.successor].category != SUCCESSOR ||
        def->variables[edge.successor].arity == VARIADIC)
        fail_cursor(cursor, strlen(name), "'%s' is not a field of one successor", name);
    take_expected(cursor, "=");
    edge.operands = take_variable(cursor, def);
    if (def->variables[edge.operands].category != OPERAND)
        fail_cursor(cursor, strlen(def->variables[edge.operands].name), "expected an operand");
    return COPY(cursor->context, &cursor->context->arena, Edge, &edge, 1);
}

/* Those whose types the format spells in a group that may be left out. */
static VariableSet fields_with_default_types(const OpDef *def) {
    VariableSet set = 0;
    for (const Element *group = def->elements; group && group < def->elements + def->element_count;
         group++) {
        for (int i = 1; group->kind == ELEMENT_GROUP && i <= group->size; i++)
            set |= group[i].variables | group[i].others;
    }
    return set & ~def->checked;
}

void compile_checks(Context *context, OpDef *def) {
    OpChecks *checks = NEW(context, &context->arena, OpChecks, 1);
    const Check **link = &checks->first;
    for (int i = 0; i < def->line_count; i++) {
        const char *key = def->lines[i].key;
        Cursor cursor = cursor_on(context, &def->lines[i]);
        if (!strcmp(key, "check")) {
            Check *check = take_check(&cursor, def);
            *link = check;
            link = &check->next;
        } else if (!strcmp(key, "refers")) {
            checks->references = take_reference(&cursor, def, checks->references);
        } else if (!strcmp(key, "role") && take_text(&cursor, "branch")) {
            while (has_more(&cursor))
                checks->edges = take_edge(&cursor, def, checks->edges);
        } else if (!strcmp(key, "parent")) {
            if (!has_more(&cursor))
                fail_cursor(&cursor, 0, "expected the name of an op");
            checks->parents = take_words(&cursor, "");
        }
    }
    checks->defaults = fields_with_default_types(def);
    def->checks = checks;
}
