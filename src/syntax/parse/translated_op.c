/* Ops whose custom syntax another program reads: see ParseOptions.translate.
 *
 * The program is given the op alone, with the aliases that it uses before it and the values that it
 * uses after it, where they cannot clash with names inside it:
 *
 *     #map = ... "irdb.op"() ({ transform.structured.pad
 *                               %matmul {...} : (...) -> (...)
 *     }) : () -> ()
 *     %matmul:1 = "irdb.values"() : () -> (!transform.any_op)
 */
#include "syntax/format/format.h"

#include <stdlib.h>

static const char TRANSFORM[] = "transform.";

/* The families of transform ops that are found in the regions of others. */
static const char *const NESTED_FAMILIES[] = {"apply_conversion_patterns.",
                                              "apply_patterns.",
                                              "debug.",
                                              "match.",
                                              "param.",
                                              "structured.",
                                              "type_conversion."};

/* ---- Where the op ends ---- */

/* The end of the comment, string, name or lone character that starts here. */
static const char *skip_piece(const char *next) {
    if (starts_with(next, "//"))
        return next + strcspn(next, "\n");
    if (*next == '"' && skip_string(next))
        return skip_string(next);
    if (strchr("%^#!@", *next))
        return skip_suffix(next + 1);
    const char *end = next + 1;
    while (continues_identifier(*next) && continues_identifier(*end))
        end++;
    return end;
}

/* What follows `%a, %b:2 =`, or NULL. */
static const char *skip_result_names(const char *next) {
    if (*next != '%')
        return NULL;
    while (*next == '%') {
        next = skip_suffix(next + 1);
        next += strspn(next, " \t\r\n,:0123456789");
    }
    return *next == '=' ? next + 1 + strspn(next + 1, " \t\r\n") : NULL;
}

static bool has_dialect(const char *word) {
    return starts_identifier(*word) && memchr(word, '.', (size_t)(skip_piece(word) - word));
}

/* Custom syntax has no end mark, so this is a judgement. If it is wrong, the program that reads the
 * op reports an error. */
static bool starts_next_op(Parser *parser, const char *next, bool starts_line) {
    const char *end = skip_piece(next);
    const char *name = skip_result_names(next);
    if (starts_with(next, TRANSFORM) || (name && (starts_line || has_dialect(name))))
        return true;
    if (!starts_line)
        return false;
    if (*next == '#' || *next == '!')
        return end[strspn(end, " ")] == '=';
    return *next == '^' || starts_with(next, "{-#") || (*next == '"' && *end == '(') ||
           has_dialect(next) || (parser->in_transform && starts_with(next, "apply_")) ||
           (starts_identifier(*next) &&
            find_custom_name(parser, (Token){TOKEN_WORD, next, (size_t)(end - next)}));
}

/* A trailing location is left for the parser, as its alias may be defined later. */
static const char *find_end(Parser *parser, const char *next) {
    const char *end = next;
    bool starts_line = false;
    for (int depth = 0; next < parser->end && *next; next = skip_piece(next)) {
        starts_line |= *next == '\n';
        if (is_space(*next) || starts_with(next, "//"))
            continue;
        bool may_end = depth == 0 && !strchr(",:=", end[-1]);
        if (may_end && (starts_with(next, "loc(") || starts_next_op(parser, next, starts_line)))
            break;
        depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
        if (depth < 0)
            break;
        end = skip_piece(next);
        starts_line = false;
    }
    return end;
}

/* ---- The text for the program ---- */

typedef struct Foreign {
    Parser *parser;
    Op *op;
    const char *name, *rest, *end; /* the op's name, and what follows it */
    Place start;
    Buffer text, definitions, generic, typed;
    Map seen;     /* the names of values and aliases */
    Buffer outer; /* of Value *: the values that `definitions` stand for, in order */
    IdMap values; /* each of those, by the address of its stand-in */
} Foreign;

static void put_alias(Foreign *foreign, const char *name, size_t length) {
    Parser *parser = foreign->parser;
    const Alias *alias = map_get(&parser->aliases, name, length);
    if (alias)
        buffer_printf(&foreign->text, "%.*s = %s ", (int)length, name,
                      alias_expansion(parser, alias).text);
}

/* The program is strict about types, so a param gets the one that the op's text has for it. */
static void settle_param_type(Foreign *foreign, Use use, Value *value) {
    static const char *const TYPES[] = {"!transform.any_param", "!transform.param<i64>"};
    const char *text = buffer_text(&foreign->typed);
    for (size_t i = 0; i < COUNT_OF(TYPES) && !strstr(text, value->type->text); i++)
        if (strstr(text, TYPES[i]) && may_retype(foreign->parser, use, TYPES[i]))
            require(foreign->parser->context, type_from_text(foreign->parser->context, TYPES[i],
                                                             strlen(TYPES[i]), &value->type));
}

static void put_values(Foreign *foreign, const char *name, size_t length) {
    int count = 0;
    Value **values = find_values(foreign->parser, (Use){name, length, 0}, &count);
    if (!values)
        return;
    for (int i = 0; i < count; i++)
        settle_param_type(foreign, (Use){name, length, i}, values[i]);
    buffer_printf(&foreign->definitions, "%.*s:%d = \"irdb.values\"() : () -> (", (int)length, name,
                  count);
    for (int i = 0; i < count; i++)
        buffer_printf(&foreign->definitions, "%s%s", i ? ", " : "", values[i]->type->text);
    buffer_puts(&foreign->definitions, ")\n");
    buffer_append(&foreign->outer, (const void *)values, sizeof(Value *) * (size_t)count);
}

static void put_surroundings(Foreign *foreign) {
    for (const char *next = foreign->rest; next < foreign->end; next = skip_piece(next)) {
        size_t length = (size_t)(skip_piece(next) - next);
        if (!strchr("%#!", *next) || map_get(&foreign->seen, next, length))
            continue;
        require(foreign->parser->context, map_put(&foreign->seen, next, length, foreign));
        (*next == '%' ? put_values : put_alias)(foreign, next, length);
    }
}

static bool lacks_prefix(const char *word) {
    for (size_t i = 0; i < COUNT_OF(NESTED_FAMILIES); i++)
        if (starts_with(word, NESTED_FAMILIES[i]))
            return true;
    return false;
}

/* Appends the op as a script file would have it: see Op.typed. Comments are left out. */
static void put_standalone(Foreign *foreign, bool needs_prefix) {
    Parser *parser = foreign->parser;
    Buffer *out = &foreign->typed;
    size_t indent = strspn(foreign->name - (foreign->start.column - 1), " \t");
    buffer_printf(out, "%s%.*s", needs_prefix ? TRANSFORM : "",
                  (int)(foreign->rest - foreign->name), foreign->name);
    for (const char *next = foreign->rest, *end; next < foreign->end; next = end) {
        end = skip_piece(next);
        const Alias *alias =
            strchr("#!", *next) ? map_get(&parser->aliases, next, (size_t)(end - next)) : NULL;
        buffer_puts(out, parser->in_transform && lacks_prefix(next) ? TRANSFORM : "");
        if (alias)
            buffer_puts(out, alias_expansion(parser, alias).text);
        else if (*next != '\r' && !starts_with(next, "//"))
            buffer_append(out, next, (size_t)(end - next));
        size_t blanks = *next == '\n' ? strspn(end, " \t") : 0;
        end += blanks < indent ? blanks : indent;
    }
}

static void put_text(Foreign *foreign) {
    Buffer *text = &foreign->text;
    bool in_transform = foreign->parser->in_transform;
    bool needs_prefix = in_transform && !starts_with(foreign->name, TRANSFORM) &&
                        !starts_with(foreign->name, "pdl.");
    int name_length = (int)(foreign->rest - foreign->name);
    put_standalone(foreign, needs_prefix);
    put_surroundings(foreign);
    buffer_printf(text, "\"irdb.op\"() ({ %s%.*s\n%*s", needs_prefix ? TRANSFORM : "", name_length,
                  foreign->name, foreign->start.column - 1 + name_length, "");
    for (const char *next = foreign->rest; next < foreign->end; next = skip_piece(next)) {
        buffer_puts(text, in_transform && lacks_prefix(next) ? TRANSFORM : "");
        buffer_append(text, next, (size_t)(skip_piece(next) - next));
    }
    buffer_printf(text, "\n}) : () -> ()\n%s", buffer_text(&foreign->definitions));
    require(foreign->parser->context,
            text->failed || foreign->definitions.failed || foreign->outer.failed ? IRDB_NOMEM
                                                                                 : IRDB_OK);
}

/* ---- Its answer ---- */

static Op *first_inside(const Op *op) {
    return op && op_body(op) ? op_body(op)->first : NULL;
}

static void connect_values(Foreign *foreign, const Op *definitions, Op *root) {
    Value **outer = BUFFER_ITEMS(&foreign->outer, Value *);
    size_t count = BUFFER_COUNT(&foreign->outer, Value *);
    size_t next = 0;
    for (const Op *op = definitions; op; op = op->next)
        for (int i = 0; i < op->result_count && next < count; i++)
            require(foreign->parser->context,
                    idmap_put(&foreign->values, address_key(op->results[i]), outer[next++]));
    for (Op *op = root; op; op = op_following(op, root)) {
        for (int i = 0; i < op->operand_count; i++) {
            Value *value = idmap_get(&foreign->values, address_key(op->operands[i]));
            op->operands[i] = value ? value : op->operands[i];
        }
    }
}

static void adopt(Parser *parser, Op *op, const Op *read) {
    op->name = read->name;
    op->operands = read->operands;
    op->operand_count = read->operand_count;
    op->attributes = read->attributes;
    op->regions = read->regions;
    op->region_count = read->region_count;
    for (int i = 0; i < op->region_count; i++)
        op->regions[i].op = op;
    Type **types = NEW(parser->context, &parser->scratch, Type *, read->result_count + 1);
    for (int i = 0; i < read->result_count; i++)
        types[i] = read->results[i]->type;
    set_results(parser, op, types, read->result_count);
}

/* Where the value first is among the operands of the op and those in it, or -1. */
static int number_use(const Op *root, const Value *value) {
    int number = 0;
    for (const Op *op = root; op; op = op_following(op, root))
        for (int i = 0; i < op->operand_count; i++, number++)
            if (op->operands[i] == value)
                return number;
    return -1;
}

static void keep_typed(Foreign *foreign) {
    Parser *parser = foreign->parser;
    Buffer *out = &foreign->text;
    buffer_truncate(out, 0);
    for (const char *next = buffer_text(&foreign->typed), *end; *next; next = end) {
        end = skip_piece(next);
        int count = 0;
        Value **group =
            *next == '%' ? find_values(parser, (Use){next, (size_t)(end - next), 0}, &count) : NULL;
        char *after = (char *)end;
        long member = group && *end == '#' ? strtol(end + 1, &after, 10) : 0;
        int number = group && member < count ? number_use(foreign->op, group[member]) : -1;
        if (number >= 0)
            buffer_printf(out, TYPED_USE "%d", number);
        else if (*next == '%')
            buffer_printf(out, TYPED_NAME "%.*s", (int)(end - next - 1), next + 1);
        else
            buffer_append(out, next, (size_t)(end - next));
        end = number >= 0 ? after : end;
    }
    require(parser->context, foreign->typed.failed ? IRDB_NOMEM : buffer_status(out));
    foreign->op->typed = allocated(parser->context, arena_string(parser->arena, buffer_text(out)));
}

/* Follows the program's error with what only irdb can know: its own ops, and its own short forms.
 */
static void add_advice(const Foreign *foreign, const Capture *errors) {
    Parser *parser = foreign->parser;
    Diagnostics *diagnostics = parser->context->diagnostics;
    const char *message = BUFFER_ITEMS(&errors->items, irdb_diagnostic)->message;
    const char *near = suggest_op(parser, foreign->op->name->text);
    if (near && strstr(message, "is unknown"))
        diagnose(diagnostics, IRDB_NOTE, NOWHERE, "did you mean '%s'?", near);
    else if (parser->in_transform && strstr(message, "expected ':'"))
        diagnose(diagnostics, IRDB_NOTE, NOWHERE,
                 "'%s' is not a native op, so it needs its type signature",
                 foreign->op->name->text);
}

/* The program blames a wrong type on the value's stand-in, which is not in the user's text, and
 * adds a note at the use. Returns whether that was the error, which is then reported at the use. */
static bool report_wrong_type(Diagnostics *diagnostics, const Capture *errors) {
    static const char DEFINITION[] = "definition of SSA value ", USE[] = "previously used here ";
    const irdb_diagnostic *said = BUFFER_ITEMS(&errors->items, irdb_diagnostic);
    if (BUFFER_COUNT(&errors->items, irdb_diagnostic) < 2 ||
        !starts_with(said[0].message, DEFINITION) || !starts_with(said[1].message, USE))
        return false;
    diagnose(diagnostics, IRDB_FAILURE, (Place){said[1].file, said[1].line, said[1].column},
             "%s, but is used %s", said[0].message + strlen(DEFINITION),
             said[1].message + strlen(USE));
    return true;
}

static int translate(Foreign *foreign) {
    const ParseOptions *options = foreign->parser->options;
    Diagnostics *diagnostics = foreign->parser->context->diagnostics;
    Capture errors = {0};
    capture_begin(diagnostics, &errors);
    int status = options->translate(options->translate_context, &foreign->text, foreign->start,
                                    &foreign->generic);
    status = capture_end(diagnostics, &errors, status);
    if (!report_wrong_type(diagnostics, &errors))
        capture_replay(diagnostics, &errors);
    if (status == IRDB_ERROR && errors.items.length)
        add_advice(foreign, &errors);
    capture_free(&errors);
    return status;
}

static void read_foreign(void *argument) {
    Foreign *foreign = argument;
    Parser *parser = foreign->parser;
    put_text(foreign);
    require(parser->context, translate(foreign));
    Source generic = {.name = "<opt tool>",
                      .text = buffer_text(&foreign->generic),
                      .length = foreign->generic.length};
    Parsed parsed = {0};
    require(parser->context, parse_source(parser->context, parser->arena, &generic,
                                          &(ParseOptions){.original = parser->source}, &parsed));
    const Op *holder = first_inside(parsed.root);
    Op *read = first_inside(holder);
    if (!read || read->next)
        fail_at(parser, foreign->name,
                "cannot tell where this op ends; start the next one on a line of its own, with its "
                "full name");
    connect_values(foreign, holder->next, read);
    adopt(parser, foreign->op, read);
    keep_typed(foreign);
}

void parse_foreign_op(Parser *parser, Op *op, const char *name) {
    Foreign foreign = {.parser = parser,
                       .op = op,
                       .name = name,
                       .rest = name + op->name->length,
                       .start = place_at(parser, name)};
    foreign.end = find_end(parser, foreign.rest);
    int status = context_guard(parser->context, read_foreign, &foreign);
    buffer_free(&foreign.text);
    buffer_free(&foreign.definitions);
    buffer_free(&foreign.generic);
    buffer_free(&foreign.typed);
    buffer_free(&foreign.outer);
    map_free(&foreign.seen);
    idmap_free(&foreign.values);
    require(parser->context, status);
    lex_from(parser, foreign.end);
}
