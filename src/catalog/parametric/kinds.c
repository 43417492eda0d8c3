/* The kinds of attribute that are made from something else: a builtin type, another kind, or a
 * `type` or `attribute` entry. */
#include "catalog/private.h"

#include "model/number.h"

static const PropertyKind *keep_kind(const Cursor *cursor, const char *start, PropertyKind kind) {
    Context *context = cursor->context;
    kind.name = intern_string(context, start, (size_t)(cursor->next - start));
    return COPY(context, &context->arena, PropertyKind, &kind, 1);
}

static bool names_integer_type(const char *name) {
    name += *name == 's' || *name == 'u';
    return name[0] == 'i' && is_digit(name[1]) && !*skip_suffix(name + 1);
}

static PropertyKind take_list(Cursor *cursor, DialectDef *own, const char *closing, int depth);

static const PropertyKind *take_enumeration(Cursor *cursor, DialectDef *own) {
    const PropertyKind *kind = take_named_kind(cursor, own);
    if (!kind->cases)
        fail_cursor(cursor, strlen(kind->name), "expected an enumeration");
    take_expected(cursor, ")");
    return kind;
}

static const PropertyKind *take_nested_kind(Cursor *cursor, DialectDef *own, int depth) {
    enum { DEEPEST_KIND = 16 };
    const char *start = cursor->next;
    PropertyKind kind = {0};
    if (depth > DEEPEST_KIND)
        fail_cursor(cursor, 0, "lists may be at most %d deep", DEEPEST_KIND);
    if (*start == '#' || *start == '!') {
        kind.kind = *start == '#' ? ATTRIBUTE_DIALECT : ATTRIBUTE_TYPE;
        kind.def = take_parametric(cursor, own);
    } else if (take_text(cursor, "[")) {
        kind = take_list(cursor, own, "]", depth);
        kind.is_bare = true;
    } else if (take_text(cursor, "array(")) {
        kind = take_list(cursor, own, ")", depth);
    } else if (take_text(cursor, "case(")) {
        const PropertyKind *enumeration = take_enumeration(cursor, own);
        kind = (PropertyKind){
            .type = "i64", .cases = enumeration->cases, .separator = enumeration->separator};
    } else if (take_text(cursor, "string(")) {
        kind = (PropertyKind){.kind = ATTRIBUTE_STRING, .words = take_enumeration(cursor, own)};
    } else {
        const char *name = take_until(cursor, KIND_STOPS);
        bool is_float = find_float_format(name, strlen(name)) != NULL;
        if (find_kind_in(shared_kinds, name) || (!is_float && !names_integer_type(name))) {
            cursor->next = start;
            return take_named_kind(cursor, own);
        }
        kind = (PropertyKind){.kind = is_float ? ATTRIBUTE_FLOAT : ATTRIBUTE_INTEGER, .type = name};
    }
    return keep_kind(cursor, start, kind);
}

static PropertyKind take_list(Cursor *cursor, DialectDef *own, const char *closing, int depth) {
    Context *context = cursor->context;
    Variable *element = NEW(context, &context->arena, Variable, 1);
    const PropertyKind *kind = take_nested_kind(cursor, own, depth + 1);
    *element = (Variable){.name = kind->name,
                          .category = PROPERTY,
                          .kind = kind,
                          .type = kind->type ? type_named(context, kind->type) : NULL};
    take_expected(cursor, closing);
    return (PropertyKind){.kind = ATTRIBUTE_ARRAY, .element = element};
}

const PropertyKind *take_kind(Cursor *cursor, DialectDef *own) {
    return take_nested_kind(cursor, own, 0);
}
