/* From the text of a pattern to its terms:
 *
 *     rule  = term `->` term
 *     term  = `$name` | [`$name` `:`] (`_` | number | op) [`:` (type | `$name`)]
 *     op    = op-name [`(` terms, and perhaps `...` `)`] [`{` key [`=` value], ... `}`]
 */
#include "rewrite/patterns/pattern.h"

#include "base/suggest.h"
#include "model/literal.h"
#include "model/op_def.h"

typedef struct Reader {
    Pattern *pattern;
    const char *at;
    bool is_result;
    int term_count, table_count;
} Reader;

/* ---- Tokens ---- */

static const char *next_token(Reader *reader) {
    return reader->at += strspn(reader->at, " \t\r\n");
}

static bool take(Reader *reader, const char *token) {
    bool is_there = starts_with(next_token(reader), token);
    reader->at += is_there ? strlen(token) : 0;
    return is_there;
}

static size_t word_length(const char *text, bool has_dots) {
    size_t length = 0;
    while (starts_identifier(text[length]) || is_digit(text[length]) ||
           (has_dots && length && text[length] == '.'))
        length++;
    return length;
}

static int expected(Reader *reader, const char *what) {
    const char *at = next_token(reader);
    size_t sigil = *at == '%' || *at == '$';
    size_t length = sigil + word_length(at + sigil, true);
    if (!*at)
        return FAIL_IN_PATTERN(reader->pattern, at, "expected %s, but the pattern ends", what);
    if (*at == '%')
        return FAIL_IN_PATTERN(reader->pattern, at,
                               "expected %s, saw '%.*s'; did you mean '$%.*s'?", what, (int)length,
                               at, (int)length - 1, at + 1);
    return FAIL_IN_PATTERN(reader->pattern, at, "expected %s, saw '%.*s'", what,
                           (int)(length ? length : strcspn(at + 1, " \t\r\n$(),{}") + 1), at);
}

/* Takes `length` bytes as a string. */
static int take_text(Reader *reader, size_t length, const char **text) {
    *text = arena_text(&reader->pattern->arena, reader->at, length);
    reader->at += length;
    return *text ? IRDB_OK : IRDB_NOMEM;
}

/* Takes a word with dots, or a string, interned. */
static int take_identifier(Reader *reader, const char *what, const char **text) {
    const char *start = next_token(reader);
    bool is_quoted = *start == '"';
    size_t length = is_quoted ? strcspn(start + 1, "\"\\\n") : word_length(start, true);
    if (!length || (is_quoted ? start[1 + length] != '"' : is_digit(*start)))
        return expected(reader, what);
    reader->at += length + (is_quoted ? 2 : 0);
    *text = context_string(reader->pattern->ir->context, start + is_quoted, length);
    return *text ? IRDB_OK : IRDB_NOMEM;
}

/* The length of MLIR's text for a type or an attribute, by what may follow it in a pattern. */
static size_t mlir_length(const Reader *reader) {
    const Source *source = &reader->pattern->source;
    const char *end = reader->at;
    while (*end && !strchr(",)}", *end) && !starts_with(end, "->")) {
        bool is_signature = *end == '(';
        const char *next = *end == '"' ? skip_string(end)
                           : strchr("<([{", *end)
                               ? skip_brackets(end, source->text + source->length)
                               : end + 1;
        end = next ? next : end + strlen(end);
        if (is_signature && starts_with(end + strspn(end, " "), "->"))
            end += strspn(end, " ") + strlen("->");
    }
    while (end > reader->at && is_space(end[-1]))
        end--;
    return (size_t)(end - reader->at);
}

/* Takes a type, or if that is NULL an attribute. MLIR's parser knows nothing of their place. */
static int take_mlir(Reader *reader, Type **type, Attribute **attribute) {
    Ir *ir = reader->pattern->ir;
    const char *start = next_token(reader);
    const char *text = NULL;
    size_t length = mlir_length(reader);
    if (!length)
        return expected(reader, type ? "a type" : "an attribute");
    TRY(take_text(reader, length, &text));
    Capture said = {0};
    capture_begin(ir->diagnostics, &said);
    int status = type ? type_from_text(ir->context, text, length, type)
                      : attribute_from_text(ir->context, text, length, attribute);
    status = capture_end(ir->diagnostics, &said, status);
    if (status == IRDB_ERROR && said.items.length)
        status = FAIL_IN_PATTERN(reader->pattern, start, "%s",
                                 BUFFER_ITEMS(&said.items, irdb_diagnostic)->message);
    capture_close(ir->diagnostics, &said, status != IRDB_ERROR);
    return status;
}

/* ---- Names ---- */

const Name *pattern_find_name(const Pattern *pattern, const char *text, size_t length) {
    for (int i = 0; i < pattern->name_count; i++) {
        if (text_is(text, length, pattern->names[i]->text))
            return pattern->names[i];
    }
    return NULL;
}

int fail_on_unbound_name(Pattern *pattern, const Source *source, const char *at, size_t length) {
    Suggestion near = {.word = arena_text(&pattern->arena, at + 1, length - 1)};
    const char *all = "";
    for (int i = 0; near.word && all && i < pattern->name_count; i++) {
        suggestion_consider(&near, pattern->names[i]->text);
        all = arena_printf(&pattern->arena, "%s%s$%s", all, i ? ", " : "; it has ",
                           pattern->names[i]->text);
    }
    if (!near.word || !all)
        return IRDB_NOMEM;
    if (near.best)
        return FAIL(pattern->ir->diagnostics, place_in(source, at),
                    "the pattern binds no '$%s'; did you mean '$%s'?", near.word, near.best);
    return FAIL(pattern->ir->diagnostics, place_in(source, at), "the pattern binds no '$%s'%s",
                near.word, all);
}

static int add_name(Pattern *pattern, const char *at, Name binder, const Name **name) {
    if (!strcmp(binder.text, "op") || !strcmp(binder.text, "place") || !strcmp(binder.text, "text"))
        return FAIL_IN_PATTERN(pattern, at, "each match has a column '%s'; pick another name",
                               binder.text);
    if (pattern->name_count == MOST_NAMES)
        return FAIL_IN_PATTERN(pattern, at, "a pattern may have at most %d names", MOST_NAMES);
    binder.index = pattern->name_count;
    *name = pattern->names[pattern->name_count++] =
        arena_copy(&pattern->arena, &binder, sizeof binder);
    return *name ? IRDB_OK : IRDB_NOMEM;
}

/* After a `$`. A new name is bound to what `binder` has, if that has a term. */
static int take_name(Reader *reader, Name binder, const Name **name) {
    Pattern *pattern = reader->pattern;
    const char *at = reader->at - 1;
    size_t length = word_length(reader->at, false);
    if (!length)
        return expected(reader, "a name after the '$'");
    *name = pattern_find_name(pattern, reader->at, length);
    TRY(take_text(reader, length, &binder.text));
    if (!*name)
        return reader->is_result || !binder.term
                   ? fail_on_unbound_name(pattern, &pattern->source, at, length + 1)
                   : add_name(pattern, at, binder, name);
    if (!(*name)->attribute != !binder.attribute)
        return FAIL_IN_PATTERN(pattern, at, "'$%s' stands for %s", binder.text,
                               binder.attribute ? "a value, and this must be an attribute"
                                                : "an attribute, and this must be a value");
    return IRDB_OK;
}

/* ---- Terms ---- */

static int read_attribute_value(Reader *reader, Term *op, AttributeTerm *attribute) {
    if (take(reader, "$"))
        return take_name(reader, (Name){.term = op, .attribute = attribute}, &attribute->name);
    const char *start = reader->at;
    size_t length = mlir_length(reader);
    if (text_is(start, length, "_") && !reader->is_result) {
        reader->at++;
        return IRDB_OK;
    }
    const char *word = arena_text(&reader->pattern->arena, start, length);
    if (!word)
        return IRDB_NOMEM;
    if (starts_identifier(*word))
        TRY(read_enum_case(reader->pattern, op, attribute, word, start));
    if (!attribute->value && (!length || *skip_literal(word)))
        return take_mlir(reader, NULL, &attribute->value);
    attribute->literal = attribute->value ? NULL : word;
    reader->at += length;
    return IRDB_OK;
}

static int read_attributes(Reader *reader, Term *op) {
    if (take(reader, "}"))
        return IRDB_OK;
    AttributeTerm **link = &op->attributes;
    do {
        AttributeTerm *attribute = ARENA_NEW(&reader->pattern->arena, AttributeTerm);
        if (!attribute)
            return IRDB_NOMEM;
        attribute->at = next_token(reader);
        TRY(take_identifier(reader, "the name of an attribute", &attribute->key));
        for (const AttributeTerm *other = op->attributes; other; other = other->next) {
            if (other->key == attribute->key)
                return FAIL_IN_PATTERN(reader->pattern, attribute->at, "'%s' is given twice",
                                       other->key);
        }
        if (take(reader, "="))
            TRY(read_attribute_value(reader, op, attribute));
        else if (reader->is_result)
            TRY(attribute_from_text(reader->pattern->ir->context, "unit", strlen("unit"),
                                    &attribute->value));
        *link = attribute;
        link = &attribute->next;
    } while (take(reader, ","));
    return take(reader, "}") ? IRDB_OK : expected(reader, "',' or '}'");
}

/* After a `...` in a result. */
static int find_rest(Reader *reader) {
    Pattern *pattern = reader->pattern;
    const char *at = reader->at - strlen("...");
    int count = 0;
    for (int i = 0; i < pattern->term_count; i++) {
        count += pattern->terms[i]->has_rest;
        pattern->rest = pattern->terms[i]->has_rest ? pattern->terms[i] : pattern->rest;
    }
    if (count != 1)
        return FAIL_IN_PATTERN(pattern, at, "to use '...' here, the pattern needs one, and has %d",
                               count);
    if (pattern->rest->operand_count == 1 && has_trait(pattern->rest->op, TRAIT_COMMUTATIVE))
        return FAIL_IN_PATTERN(pattern, at, "'%s' is commutative, so name both its operands",
                               pattern->rest->op->text);
    return IRDB_OK;
}

static int read_term(Reader *reader, Term *user, Term **read);

static int read_operands(Reader *reader, Term *op) {
    if (take(reader, ")"))
        return IRDB_OK;
    Term **link = &op->operands;
    do {
        if ((op->has_rest = take(reader, "..."))) {
            TRY(reader->is_result ? find_rest(reader) : IRDB_OK);
            return take(reader, ")") ? IRDB_OK : expected(reader, "')' after '...'");
        }
        if (*reader->at == ',' || *reader->at == ')')
            return expected(reader, "an operand (in a shell, $names need single quotes)");
        TRY(read_term(reader, op, link));
        link = &(*link)->next;
    } while (take(reader, ","));
    return take(reader, ")") ? IRDB_OK : expected(reader, "',' or ')'");
}

static int read_op(Reader *reader, Term *term) {
    const char *name = "";
    term->at = next_token(reader);
    TRY(take_identifier(reader,
                        term->user || reader->is_result ? "an op, a $name or a number"
                                                        : "the name of an op",
                        &name));
    TRY(op_name_intern(reader->pattern->ir->context, name, strlen(name), &term->op));
    TRY(check_op_name(reader->pattern, term));
    if (take(reader, "("))
        TRY(read_operands(reader, term));
    else
        term->has_rest = !reader->is_result;
    if (take(reader, "{"))
        TRY(read_attributes(reader, term));
    return check_op_fields(reader->pattern, term, reader->is_result);
}

/* What follows a `$name:`, or stands without one. */
static int read_unnamed(Reader *reader, Term *term) {
    const char *start = next_token(reader);
    if (*start == '_' && word_length(start, true) == 1) {
        if (reader->is_result)
            return FAIL_IN_PATTERN(
                reader->pattern, start,
                "a result cannot have '_'; give the value a $name on both sides");
        reader->at++;
    } else if (skip_literal(start) != start) {
        TRY(take_text(reader, (size_t)(skip_literal(start) - start), &term->literal));
    } else {
        TRY(read_op(reader, term));
    }
    if (!take(reader, ":"))
        return IRDB_OK;
    return take(reader, "$") ? take_name(reader, (Name){0}, &term->type_of)
                             : take_mlir(reader, &term->type, NULL);
}

static int read_named(Reader *reader, Term *term) {
    Pattern *pattern = reader->pattern;
    TRY(take_name(reader, (Name){.term = term}, &term->name));
    if (!reader->is_result)
        return take(reader, ":") ? read_unnamed(reader, term) : IRDB_OK;
    if (!term->name->term->user)
        return FAIL_IN_PATTERN(pattern, term->at, "'$%s' is what the result replaces",
                               term->name->text);
    return IRDB_OK;
}

static int read_term(Reader *reader, Term *user, Term **read) {
    Pattern *pattern = reader->pattern;
    Term *term = *read = ARENA_NEW(&pattern->arena, Term);
    if (!term)
        return IRDB_NOMEM;
    *term = (Term){.at = next_token(reader), .index = pattern->term_count, .user = user};
    term->position = user ? user->operand_count++ : 0;
    if (++reader->term_count > MOST_TERMS)
        return FAIL_IN_PATTERN(pattern, term->at, "a pattern may have at most %d terms",
                               MOST_TERMS);
    if (!reader->is_result)
        pattern->terms[pattern->term_count++] = term;
    TRY(take(reader, "$") ? read_named(reader, term) : read_unnamed(reader, term));
    if (reader->is_result || !user)
        return IRDB_OK;
    reader->table_count += term->op ? TABLES_OF_OP : is_constrained(term);
    if (reader->table_count >= MOST_TABLES)
        return FAIL_IN_PATTERN(pattern, term->at,
                               "the pattern is too large: it needs a join of over %d tables",
                               MOST_TABLES);
    return IRDB_OK;
}

static bool is_free(const Pattern *pattern, const Term *term) {
    for (int i = 0; term->name && i < pattern->term_count; i++) {
        const Term *other = pattern->terms[i];
        if (other != term && (other->name == term->name || other->type_of == term->name))
            return false;
    }
    return !term->op && !term->literal && !term->type && !term->type_of;
}

int pattern_read(Pattern *pattern, const char *text, size_t length, bool is_rule) {
    TRY(source_from_text(&pattern->source, pattern->ir->diagnostics, "<pattern>", text, length));
    Reader reader = {.pattern = pattern, .at = pattern->source.text};
    Term *root = NULL;
    TRY(read_term(&reader, NULL, &root));
    if (!root->op)
        return FAIL_IN_PATTERN(pattern, root->at,
                               "a pattern begins with an op, as in 'arith.addi($x, 0)'");
    for (int i = 0; i < pattern->term_count; i++) {
        pattern->op_count += pattern->terms[i]->op != NULL;
        pattern->terms[i]->is_free = is_free(pattern, pattern->terms[i]);
    }
    if (!is_rule && starts_with(next_token(&reader), "->"))
        return FAIL_IN_PATTERN(pattern, reader.at, "only a rewrite has '-> RESULT'");
    if (is_rule && !take(&reader, "->"))
        return expected(&reader, "'-> RESULT'");
    reader.is_result = true;
    if (is_rule)
        TRY(read_term(&reader, NULL, &pattern->result));
    if (next_token(&reader) != pattern->source.text + pattern->source.length)
        return expected(&reader, "nothing more");
    return note_known_faults(pattern);
}

void pattern_free(Pattern *pattern) {
    if (pattern->condition.diagnostics)
        source_close(&pattern->condition);
    if (pattern->source.diagnostics)
        source_close(&pattern->source);
    arena_free(&pattern->arena);
}
