#include "catalog/checks/constraint.h"

#include "base/suggest.h"
#include "catalog/private.h"

#include <limits.h>
#include <stdlib.h>

/* Of the terms in one constraint, with those of the constraints that it names. */
enum { MOST_TERMS = 400 };

typedef enum Test {
    TEST_KIND, /* of one of `kinds`, with elements that meet `first` if there is one */
    TEST_SIGNEDNESS,
    TEST_LIKE,
    TEST_RANK,
    TEST_WIDTH,
    TEST_STATIC,
    TEST_SCALABLE,
    TEST_TYPE,
    TEST_DIALECT_TYPE,
    TEST_GROUP, /* in brackets, or named */
    TEST_NOT,
    TEST_BOTH,
    TEST_EITHER
} Test;

struct Constraint {
    Test test;
    unsigned kinds;   /* a bit for each TypeKind */
    int least, most;  /* a rank or a width; `least` is also a Signedness */
    const char *name; /* of a class, or of a dialect type */
    Type *type;
    const Constraint *first, *second;
    const char *wording;
};

#define KIND(name) (1U << TYPE_##name)

static const Constraint CLASSES[] = {
    {TEST_KIND, UINT_MAX, .name = "any"},
    {TEST_KIND, KIND(INTEGER), .name = "integer"},
    {TEST_KIND, KIND(FLOAT), .name = "float"},
    {TEST_KIND, KIND(COMPLEX), .name = "complex"},
    {TEST_KIND, KIND(TUPLE), .name = "tuple"},
    {TEST_KIND, KIND(FUNCTION), .name = "function"},
    {TEST_KIND, KIND(VECTOR), .name = "vector"},
    {TEST_KIND, KIND(TENSOR), .name = "tensor"},
    {TEST_KIND, KIND(MEMREF), .name = "memref"},
    {TEST_KIND, KIND(VECTOR) | KIND(TENSOR) | KIND(MEMREF), .name = "shaped"},
    {TEST_KIND, KIND(DIALECT), .name = "dialect"},
    {TEST_SIGNEDNESS, .least = SIGNLESS, .name = "signless"},
    {TEST_SIGNEDNESS, .least = SIGNED, .name = "signed"},
    {TEST_SIGNEDNESS, .least = UNSIGNED, .name = "unsigned"},
    {TEST_LIKE, .name = "like"},
    {TEST_RANK, .most = INT_MAX, .name = "ranked"},
    {TEST_RANK, .name = "rank"},
    {TEST_WIDTH, .name = "width"},
    {TEST_STATIC, .name = "static"},
    {TEST_SCALABLE, .name = "scalable"},
};

/* ---- Reading ---- */

typedef struct Reader {
    Cursor *cursor;
    DialectDef *dialect;
    int *term_count;
} Reader;

static const char STOPS[] = " &|(),<";

static Constraint *take_either(const Reader *reader);

static Constraint *make(const Reader *reader, Constraint constraint) {
    Context *context = reader->cursor->context;
    return COPY(context, &context->arena, Constraint, &constraint, 1);
}

static int take_bound(Cursor *cursor) {
    size_t length = strspn(cursor->next, "0123456789");
    if (!length || length > 9)
        fail_cursor(cursor, 0, "expected a number of at most 9 digits");
    cursor->next += length;
    return (int)strtol(cursor->next - length, NULL, 10);
}

static Constraint *take_class(const Reader *reader, Constraint class) {
    Cursor *cursor = reader->cursor;
    bool has_range = (class.test == TEST_RANK && !class.most) || class.test == TEST_WIDTH;
    bool has_elements = class.test == TEST_KIND && *cursor->next == '(';
    if (!has_range && !has_elements && class.test != TEST_LIKE)
        return make(reader, class);
    take_expected(cursor, "(");
    if (has_range) {
        class.least = class.most = take_bound(cursor);
        if (take_text(cursor, ".."))
            class.most = is_digit(*cursor->next) ? take_bound(cursor) : INT_MAX;
    } else {
        class.first = take_either(reader);
    }
    take_expected(cursor, ")");
    return make(reader, class);
}

/* The `constraint` entry of that name, or NULL. */
static Constraint *take_named(const Reader *reader, const char *word) {
    Context *context = reader->cursor->context;
    const char *dot = strchr(word, '.');
    const char *name = dot ? dot + 1 : word;
    DialectDef *homes[] = {dot ? find_dialect(context, word, strlen(word)) : reader->dialect,
                           dot ? NULL : find_dialect(context, "builtin", strlen("builtin"))};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        const Mention *mention =
            homes[i] ? map_get(&((Dialect *)homes[i])->constraints, name, strlen(name)) : NULL;
        if (!mention)
            continue;
        while (mention->again)
            mention = mention->again;
        const Entry *entry = mention->entry;
        const DefLine *summary = find_line(entry->lines, entry->line_count, "summary");
        Cursor cursor = cursor_on(context, find_line(entry->lines, entry->line_count, "is"));
        Constraint *meaning = take_either(&(Reader){&cursor, homes[i], reader->term_count});
        if (has_more(&cursor))
            fail_cursor(&cursor, 0, "expected the end of the constraint");
        return make(reader, (Constraint){TEST_GROUP, .first = meaning,
                                         .wording = summary ? summary->value : word});
    }
    return NULL;
}

static Constraint *take_type(const Reader *reader, const char *word) {
    Cursor *cursor = reader->cursor;
    Context *context = cursor->context;
    const char *start = cursor->next - strlen(word);
    if (*word == '!' && take_text(cursor, "<...>"))
        return make(reader, (Constraint){TEST_DIALECT_TYPE, .name = word});
    if (*cursor->next == '<') {
        const char *end = skip_brackets(cursor->next, start + strlen(start));
        if (!end)
            fail_cursor(cursor, 0, "this is never closed");
        cursor->next = end;
    }
    const char *text = intern_string(context, start, (size_t)(cursor->next - start));
    const Attribute *type = try_attribute(context, text);
    if (type && type->kind == ATTRIBUTE_TYPE)
        return make(reader, (Constraint){TEST_TYPE, .type = type->type});
    Suggestion suggestion = {.word = text};
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
        suggestion_consider(&suggestion, CLASSES[i].name);
    fail_unknown(cursor, "type or constraint", text, suggestion.best);
}

static Constraint *take_term(const Reader *reader) {
    Cursor *cursor = reader->cursor;
    if (++*reader->term_count > MOST_TERMS)
        fail_cursor(cursor, 0, "a constraint may have at most %d terms, and may not name itself",
                    MOST_TERMS);
    if (take_text(cursor, "~"))
        return make(reader, (Constraint){TEST_NOT, .first = take_term(reader)});
    if (take_text(cursor, "(")) {
        const Constraint *inner = take_either(reader);
        take_expected(cursor, ")");
        return make(reader, (Constraint){TEST_GROUP, .first = inner});
    }
    const char *word = take_name(cursor, STOPS, "a type or a constraint");
    if (*cursor->next == '<' || *word == '!')
        return take_type(reader, word);
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        if (!strcmp(CLASSES[i].name, word))
            return take_class(reader, CLASSES[i]);
    }
    Constraint *named = take_named(reader, word);
    return named ? named : take_type(reader, word);
}

/* A line may be broken after the operator. */
static bool take_operator(Cursor *cursor, const char *sign) {
    return take_text(cursor, sign) && (has_more(cursor), true);
}

static Constraint *take_both(const Reader *reader) {
    Constraint *first = take_term(reader);
    if (!take_operator(reader->cursor, "&"))
        return first;
    return make(reader, (Constraint){TEST_BOTH, .first = first, .second = take_both(reader)});
}

static Constraint *take_either(const Reader *reader) {
    Constraint *first = take_both(reader);
    if (!take_operator(reader->cursor, "|"))
        return first;
    return make(reader, (Constraint){TEST_EITHER, .first = first, .second = take_either(reader)});
}

const Constraint *take_constraint(Cursor *cursor, DialectDef *dialect) {
    const char *start = cursor->next;
    int term_count = 0;
    Constraint *constraint = take_either(&(Reader){cursor, dialect, &term_count});
    if (!constraint->wording)
        constraint->wording = intern_string(cursor->context, start, (size_t)(cursor->next - start));
    return constraint;
}

/* ---- Testing ---- */

static bool elements_hold(const Constraint *constraint, const Type *type) {
    for (int i = 0; i < type->member_count; i++) {
        if (!constraint_holds(constraint, type->members[i]))
            return false;
    }
    return !type->element || constraint_holds(constraint, type->element);
}

static bool is_static(const Type *type) {
    for (int i = 0; i < type->rank; i++) {
        if (type->shape[i] == DYNAMIC_SIZE)
            return false;
    }
    return is_shaped(type) && type->rank >= 0;
}

static bool is_scalable(const Type *type) {
    for (int i = 0; type->scalable && i < type->rank; i++) {
        if (type->scalable[i])
            return true;
    }
    return false;
}

static bool is_within(const Constraint *range, int number) {
    return number >= range->least && number <= range->most;
}

bool constraint_holds(const Constraint *constraint, const Type *type) {
    const Constraint *first = constraint->first;
    switch (constraint->test) {
    case TEST_KIND:
        return constraint->kinds >> type->kind & 1 && (!first || elements_hold(first, type));
    case TEST_SIGNEDNESS:
        return type->kind == TYPE_INTEGER && (int)type->signedness == constraint->least;
    case TEST_LIKE:
        return constraint_holds(
            first, type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR ? type->element : type);
    case TEST_RANK:
        return is_shaped(type) && is_within(constraint, type->rank);
    case TEST_WIDTH:
        return type->kind <= TYPE_FLOAT && is_within(constraint, type->width);
    case TEST_STATIC:
        return is_static(type);
    case TEST_SCALABLE:
        return is_scalable(type);
    case TEST_TYPE:
        return type == constraint->type;
    case TEST_DIALECT_TYPE:
        return type->described.def
                   ? !strcmp(type->described.def->name, constraint->name)
                   : text_is(type->text, strcspn(type->text, "<"), constraint->name);
    case TEST_GROUP:
        return constraint_holds(first, type);
    case TEST_NOT:
        return !constraint_holds(first, type);
    case TEST_BOTH:
        return constraint_holds(first, type) && constraint_holds(constraint->second, type);
    default:
        return constraint_holds(first, type) || constraint_holds(constraint->second, type);
    }
}

const ParametricDef *constraint_as_parametric(Context *context, const Constraint *constraint) {
    while (constraint->test == TEST_GROUP)
        constraint = constraint->first;
    return constraint->test == TEST_DIALECT_TYPE
               ? find_parametric(context, constraint->name, strlen(constraint->name))
               : NULL;
}

Type *constraint_as_type(const Constraint *constraint) {
    return constraint->type;
}

const char *constraint_wording(const Constraint *constraint) {
    return constraint->wording;
}
