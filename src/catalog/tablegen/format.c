/* The `format` line of an op, from its assemblyFormat. The notation is the same, so most is copied.
 *
 * A piece that is C++ becomes `custom<Held>` if the text can do without it, as in an optional group
 * or a clause. Only an op whose text has that piece is then held as written. */
#include "catalog/tablegen/private.h"

#include "syntax/parse/parser.h"

typedef struct Rewriting {
    OpRecord *op;
    const char *next;
    int depth;         /* of groups */
    bool starts_group; /* the next element is the first of one */
} Rewriting;

static const char *take_span(Rewriting *rewriting, size_t length) {
    rewriting->next += length;
    return text(rewriting->op->importer, "%.*s", (int)length, rewriting->next - length);
}

static size_t name_length(const char *name) {
    size_t length = 0;
    while (starts_identifier(name[length]) || is_digit(name[length]) || name[length] == '-')
        length++;
    return length;
}

/* Up to one of the `stops` that is outside parentheses and strings. */
static size_t balanced_length(const char *start, const char *stops) {
    const char *end = start;
    bool in_string = false;
    for (int depth = 0; *end && (in_string || depth || !strchr(stops, *end)); end++) {
        in_string ^= *end == '"';
        depth += in_string ? 0 : (*end == '(') - (*end == ')');
    }
    return (size_t)(end - start);
}

/* Takes `(...)`, and gives what is inside, without white space. */
static const char *take_arguments(Rewriting *rewriting) {
    rewriting->next += strspn(rewriting->next, " ");
    rewriting->next += *rewriting->next == '(';
    const char *arguments = take_span(rewriting, balanced_length(rewriting->next, ")"));
    rewriting->next += *rewriting->next == ')';
    return compact(rewriting->op->importer, arguments);
}

/* Whether `$name`, `operands` or `results` stands for the member. */
static bool stands_for(const char *word, const Member *member) {
    if (*word == '$')
        return !strcmp(word + 1, member->name);
    return member->category <= RESULT &&
           !strcmp(word, member->category == OPERAND ? "operands" : "results");
}

static void note_types(OpRecord *op, const char *word) {
    FOR_EACH_MEMBER (member, op)
        member->has_type |= word && stands_for(word, member);
}

/* MLIR strips a type by its C++ class, and only in `type($name)`; irdb goes by the constraint. */
static const char *rewrite_types(OpRecord *op, const char *word) {
    Importer *importer = op->importer;
    bool needs_prefix = false;
    note_types(op, word);
    FOR_EACH_MEMBER (member, op) {
        if (!stands_for(word, member) || member->arity != SINGLE || member->category > RESULT)
            continue;
        const char *is = type_constraint(importer, member->constraint);
        needs_prefix |=
            is && strchr(is, '!') && !strpbrk(is, "|&") &&
            (*word != '$' || !type_definition(importer, text_of(member->constraint, "cppType")));
    }
    return needs_prefix ? text(importer, "qualified(type(%s))", word)
                        : text(importer, "type(%s)", word);
}

static const char *rewrite_functional_type(OpRecord *op, const char *arguments) {
    int length = (int)strcspn(arguments, ",");
    const char *inputs = text(op->importer, "%.*s", length, arguments);
    const char *results = arguments + length + (arguments[length] == ',');
    note_types(op, inputs);
    note_types(op, results);
    return text(op->importer, "functional-type(%s, %s)", inputs, results);
}

static const char *hold(Rewriting *rewriting, const char *what, const char *fields) {
    Importer *importer = rewriting->op->importer;
    if (!rewriting->depth || rewriting->starts_group)
        rewriting->op->obstacle = text(importer, "%s is C++", what);
    return text(importer, "custom<Held>(%s)", fields);
}

/* One of ours that does what a directive of MLIR does with these C++ arguments, or NULL. */
static const char *shared_directive(const char *name, int field_count, const char *constants) {
    static const Translation BRACKETS[] = {
        {"", "DynamicIndexList"},
        {"\"::mlir::AsmParser::Delimiter::Square\"", "DynamicIndexList"},
        {"\"::mlir::AsmParser::Delimiter::Paren\"", "DynamicIndexTuple"},
        {NULL, NULL}};
    if (!strcmp(name, "DynamicIndexList") && field_count == 2)
        return translate(BRACKETS, constants);
    return !strcmp(name, "SymbolVisibility") && field_count == 1 && !*constants ? name : NULL;
}

/* After the word `custom`. */
static const char *rewrite_directive(Rewriting *rewriting) {
    Importer *importer = rewriting->op->importer;
    rewriting->next += strspn(rewriting->next, " <");
    const char *name = take_span(rewriting, strcspn(rewriting->next, " >"));
    rewriting->next += strspn(rewriting->next, " >");
    const char *fields = "";
    const char *constants = "";
    int field_count = 0;
    for (const char *next = take_arguments(rewriting); *next; next += *next == ',') {
        const char *argument = text(importer, "%.*s", (int)balanced_length(next, ","), next);
        next += strlen(argument);
        if (*argument != '"') {
            note_types(rewriting->op, between(importer, argument, "type(", ")"));
            fields = joined(importer, fields, ", ", argument);
            field_count++;
        } else if (strcmp(argument, "\"{}\"") != 0) {
            constants = joined(importer, constants, ",", argument);
        }
    }
    const char *ours = shared_directive(name, field_count, constants);
    return ours ? text(importer, "custom<%s>(%s)", ours, fields)
                : hold(rewriting, text(importer, "custom<%s>", name), fields);
}

static const char *rewrite_variable(Rewriting *rewriting) {
    Importer *importer = rewriting->op->importer;
    const char *variable = take_span(rewriting, 1 + name_length(rewriting->next + 1));
    const Member *member = member_named(rewriting->op, variable + 1);
    if (!member || member->category != PROPERTY)
        return variable;
    if (member->kind.is_spelt_in_cpp ||
        (rewriting->starts_group && !strcmp(member->kind.name, "unit")))
        return hold(rewriting, text(importer, "the spelling of '%s'", member->name), variable);
    /* Where MLIR has to look whether an attribute is there, it knows it only by its prefix. */
    bool is_looked_for = rewriting->depth ? rewriting->starts_group : member->arity == OPTIONAL;
    return member->kind.is_stripped && is_looked_for ? text(importer, "qualified(%s)", variable)
                                                     : variable;
}

static const char *rewrite_word(Rewriting *rewriting) {
    OpRecord *op = rewriting->op;
    const char *word = take_span(rewriting, name_length(rewriting->next));
    if (!strcmp(word, "custom"))
        return rewrite_directive(rewriting);
    if (!strcmp(word, "type"))
        return rewrite_types(op, take_arguments(rewriting));
    if (!strcmp(word, "functional-type"))
        return rewrite_functional_type(op, take_arguments(rewriting));
    if (strcmp(word, "qualified") != 0)
        return word;
    const char *inner = take_arguments(rewriting);
    note_types(op, between(op->importer, inner, "type(", ")"));
    return text(op->importer, "qualified(%s)", inner);
}

static const char *rewrite_element(Rewriting *rewriting) {
    char first = *rewriting->next;
    if (first == '$')
        return rewrite_variable(rewriting);
    if (name_length(rewriting->next))
        return rewrite_word(rewriting);
    rewriting->depth += (first == '(') - (first == ')');
    const char *closing = first == '`' ? strchr(rewriting->next + 1, '`') : NULL;
    return take_span(rewriting, closing ? (size_t)(closing - rewriting->next) + 1 : 1);
}

static const char *rewrite_format(OpRecord *op, const char *theirs) {
    Rewriting rewriting = {op, one_line(op->importer, theirs), 0, false};
    const char *ours = "";
    while (*rewriting.next) {
        const char *element = rewrite_element(&rewriting);
        if (*element != ' ' && strcmp(element, "``") != 0 && strcmp(element, "` `") != 0)
            rewriting.starts_group = *element == '(';
        ours = joined(op->importer, ours, "", element);
    }
    return ours;
}

/* ---- Syntax that is C++, but that many ops share ---- */

/* One that verifies its own body has arguments that are not the inputs of its type. */
static bool is_standard_function(OpRecord *op) {
    const Member *type = member_named(op, "function_type");
    const Record *interface = find_trait(op, "FunctionOpInterface");
    FOR_EACH_ITEM (method, interface, "alwaysOverriddenMethods") {
        if (!strcmp(method->text, "verifyBody"))
            return false;
    }
    return interface && type && strstr(text_of(type->constraint, "summary"), "function type") &&
           member_named(op, "sym_name") && member_named(op, "arg_attrs") &&
           member_named(op, "res_attrs") && count_members(op, REGION, false) == 1 &&
           op->members[op->member_count - 1].category == REGION &&
           !strstr(text_of(op->record, "extraClassDeclaration"), "verifyBody");
}

static const char *function_format(OpRecord *op) {
    bool has_visibility = member_named(op, "sym_visibility");
    member_named(op, "sym_name")->kind.name = "symbol_name";
    return text(op->importer,
                "custom<%s>($sym_name, %s$function_type, $arg_attrs, $res_attrs, $%s)",
                has_visibility ? "Function" : "PublicFunction",
                has_visibility ? "$sym_visibility, " : "", op->members[op->member_count - 1].name);
}

/* The ops that torch-mlir generates all call one parser. */
static const char *torch_format(OpRecord *op) {
    const char *types = count_members(op, OPERAND, false) ? "qualified(type(operands))" : "";
    if (count_members(op, RESULT, false))
        types = joined(op->importer, types, " `->` ", "qualified(type(results))");
    return rewrite_format(op, text(op->importer, "operands attr-dict `:` %s", types));
}

const char *format_of(OpRecord *op) {
    const char *theirs = text_of(op->record, "assemblyFormat");
    if (*theirs)
        return rewrite_format(op, theirs);
    if (!is_set(op->record, "hasCustomAssemblyFormat") && !*text_of(op->record, "parser")) {
        op->obstacle = NULL;
        return NULL;
    }
    if (is_standard_function(op))
        return function_format(op);
    if (strstr(text_of(op->record, "extraClassDefinition"), "parseDefaultTorchOp("))
        return torch_format(op);
    op->obstacle = "its syntax is C++";
    return NULL;
}
