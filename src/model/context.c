/* Interning. */
#include "model/context.h"

#include "base/limits.h"
#include "model/parametric.h"

#include <stdlib.h>

Context *context_create(Diagnostics *diagnostics) {
    Context *context = calloc(1, sizeof *context);
    if (context)
        context->diagnostics = diagnostics;
    return context;
}

void context_destroy(Context *context) {
    if (!context)
        return;
    if (context->lookup)
        context->lookup->destroy(context->catalog);
    map_free(&context->strings);
    map_free(&context->types);
    map_free(&context->attributes);
    map_free(&context->attribute_sets);
    map_free(&context->op_names);
    map_free(&context->expressions);
    map_free(&context->parametric);
    buffer_free(&context->text);
    arena_free(&context->arena);
    free(context);
}

int context_guard(Context *context, void (*work)(void *argument), void *argument) {
    jmp_buf escape;
    jmp_buf *outer = context->escape;
    context->escape = &escape;
    if (setjmp(escape)) {
        context->escape = outer;
        return context->status;
    }
    work(argument);
    context->escape = outer;
    return IRDB_OK;
}

_Noreturn void context_escape(Context *context, int status) {
    buffer_free(&context->text); /* a failed buffer would stay failed */
    context->status = status;
    longjmp(*context->escape, 1);
}

const char *context_string(Context *context, const char *bytes, size_t length) {
    char *string = map_get(&context->strings, length ? bytes : "", length);
    if (string)
        return string;
    string = arena_text(&context->arena, bytes, length);
    return string && map_put(&context->strings, string, length, string) == IRDB_OK ? string : NULL;
}

const char *intern_string(Context *context, const char *bytes, size_t length) {
    const char *string = context_string(context, bytes, length);
    require(context, string ? IRDB_OK : IRDB_NOMEM);
    return string;
}

DialectDef *find_dialect(Context *context, const char *text, size_t length) {
    const char *dot = memchr(text, '.', length);
    length = dot ? (size_t)(dot - text) : length;
    return context->lookup ? context->lookup->find_dialect(context, text, length) : NULL;
}

typedef struct NameRequest {
    Context *context;
    OpName *name;
} NameRequest;

static void describe_requested_name(void *argument) {
    const NameRequest *request = argument;
    request->name->def = request->context->lookup->describe_op(request->context, request->name);
}

int op_name_intern(Context *context, const char *text, size_t length, OpName **name) {
    *name = map_get(&context->op_names, text, length);
    if (*name)
        return IRDB_OK;
    OpName *added = ARENA_NEW(&context->arena, OpName);
    const char *copy = arena_text(&context->arena, text, length);
    if (!added || !copy)
        return IRDB_NOMEM;
    *added = (OpName){.text = copy, .length = length};
    /* It is there while it is described, so that a description that names itself has an end. */
    TRY(map_put(&context->op_names, copy, length, added));
    int status = context_guard(context, describe_requested_name, &(NameRequest){context, added});
    if (status == IRDB_OK)
        *name = added;
    else
        map_remove(&context->op_names, copy, length);
    return status;
}

OpName *intern_op_name(Context *context, const char *text, size_t length) {
    OpName *name;
    require(context, op_name_intern(context, text, length, &name));
    return name;
}

Buffer *begin_text(Context *context) {
    buffer_truncate(&context->text, 0);
    return &context->text;
}

void check_text_length(Context *context, size_t length) {
    if (length > MEGABYTES(LIMIT_ATTRIBUTE_MEGABYTES))
        require(context, FAIL(context->diagnostics, NOWHERE,
                              "an attribute is larger than the limit of %d MB; use a resource",
                              LIMIT_ATTRIBUTE_MEGABYTES));
}

static void *find_text(Context *context, const Map *map) {
    require(context, buffer_status(&context->text));
    check_text_length(context, context->text.length);
    return map_get(map, context->text.data, context->text.length);
}

DialectValue find_dialect_value(const Context *context, const char *text, size_t length) {
    if (*text == '!')
        return (DialectValue){.type = map_get(&context->types, text, length)};
    return (DialectValue){.attribute = map_get(&context->attributes, text, length)};
}

/* Whether any of a new text is printed as an alias. Its parts are interned already. */
static bool holds_alias(const Context *context, const char *text, size_t length, Described own) {
    const char *end = text + length;
    if (own.def && own.def->alias)
        return true;
    if (own.def && own.parameters)
        text += strlen(own.def->name);
    while ((text = find_aliasable(text, end)) != NULL) {
        if (starts_identifier(*text))
            return true;
        const char *after = skip_dialect_text(text, end);
        DialectValue part = find_dialect_value(context, text, (size_t)(after - text));
        if (part.type ? part.type->has_aliases : part.attribute && part.attribute->has_aliases)
            return true;
        text = after;
    }
    return false;
}

/* Makes the text permanent. The buffer is not kept at the size of a huge one. */
static const char *keep_text(Context *context, size_t *length) {
    *length = context->text.length;
    const char *text = allocated(context, arena_text(&context->arena, context->text.data, *length));
    if (*length > MEGABYTES(1))
        buffer_free(&context->text);
    return text;
}

static void *keep_array(Context *context, const void *items, size_t size, int count) {
    if (!items || count <= 0)
        return NULL;
    return allocated(context, arena_copy(&context->arena, items, size * (size_t)count));
}

Type *intern_type(Context *context, const Type *prototype) {
    Type *type = find_text(context, &context->types);
    if (type)
        return type;
    type = COPY(context, &context->arena, Type, prototype, 1);
    type->text = keep_text(context, &type->length);
    type->has_aliases = holds_alias(context, type->text, type->length, type->described);
    context->has_aliases |= type->has_aliases;
    type->row = 0;
    if (!is_shaped(type))
        type->rank = -1;
    type->shape = keep_array(context, type->shape, sizeof(int64_t), type->rank);
    type->scalable = keep_array(context, type->scalable, sizeof(bool), type->rank);
    if (type->kind == TYPE_VECTOR && !type->scalable)
        type->scalable = NEW(context, &context->arena, bool, type->rank);
    type->members = keep_array(context, type->members, sizeof(Type *), type->member_count);
    require(context, map_put(&context->types, type->text, type->length, type));
    return type;
}

static const AffineMap *keep_map(Context *context, const AffineMap *prototype) {
    AffineMap *map = COPY(context, &context->arena, AffineMap, prototype, 1);
    map->results = keep_array(context, map->results, sizeof(AffineExpr *), map->result_count);
    map->is_equality = keep_array(context, map->is_equality, sizeof(bool), map->result_count);
    return map;
}

Attribute *intern_attribute(Context *context, const Attribute *prototype) {
    Attribute *kept = find_text(context, &context->attributes);
    if (kept)
        return kept;
    kept = COPY(context, &context->arena, Attribute, prototype, 1);
    kept->text = keep_text(context, &kept->length);
    kept->has_aliases = holds_alias(context, kept->text, kept->length, kept->described);
    context->has_aliases |= kept->has_aliases;
    if (!kept->bare_length)
        kept->bare_length = kept->length;
    if (kept->string)
        kept->string =
            allocated(context, arena_text(&context->arena, kept->string, kept->string_length));
    kept->elements = keep_array(context, kept->elements, sizeof(Attribute *), kept->count);
    kept->names = keep_array(context, kept->names, sizeof(char *), kept->count);
    kept->integers = keep_array(context, kept->integers, sizeof(int64_t), kept->count);
    if (kept->map)
        kept->map = keep_map(context, kept->map);
    require(context, map_put(&context->attributes, kept->text, kept->length, kept));
    return kept;
}

static int compare_entries(const void *first, const void *second) {
    const NamedAttribute *left = first;
    const NamedAttribute *right = second;
    int order = strcmp(left->name, right->name);
    return order ? order : right->is_property - left->is_property;
}

void sort_entries(NamedAttribute *entries, int count) {
    for (int i = 1; i < count; i++) {
        if (compare_entries(&entries[i - 1], &entries[i]) > 0) {
            qsort(entries, (size_t)count, sizeof *entries, compare_entries);
            return;
        }
    }
}

/* A set is looked up by the bytes of its entries, so their padding is cleared. */
AttributeSet *intern_attribute_set(Context *context, NamedAttribute *entries, int count) {
    if (!count)
        return NULL;
    sort_entries(entries, count);
    size_t used = offsetof(NamedAttribute, is_property) + sizeof(bool);
    for (int i = 0; i < count; i++)
        memset((char *)&entries[i] + used, 0, sizeof *entries - used);
    size_t size = sizeof *entries * (size_t)count;
    AttributeSet *set = map_get(&context->attribute_sets, (const char *)entries, size);
    if (set)
        return set;
    set = allocated(context, arena_alloc(&context->arena, sizeof *set + size));
    set->count = count;
    memcpy(set->entries, entries, size);
    require(context, map_put(&context->attribute_sets, (const char *)set->entries, size, set));
    return set;
}

typedef struct SetRequest {
    Context *context;
    NamedAttribute *entries;
    int count;
    AttributeSet **set;
} SetRequest;

static void intern_requested_set(void *argument) {
    const SetRequest *request = argument;
    for (int i = 0; i < request->count; i++) {
        NamedAttribute *entry = &request->entries[i];
        entry->name = intern_string(request->context, entry->name, strlen(entry->name));
    }
    *request->set = intern_attribute_set(request->context, request->entries, request->count);
}

int attribute_set_from_entries(Context *context, NamedAttribute *entries, int count,
                               AttributeSet **set) {
    return context_guard(context, intern_requested_set,
                         &(SetRequest){context, entries, count, set});
}

int attribute_set_put(Context *context, NamedAttribute entry, AttributeSet **set) {
    Buffer entries = {0};
    for (int i = 0; *set && i < (*set)->count; i++)
        if (strcmp((*set)->entries[i].name, entry.name) != 0)
            buffer_append(&entries, &(*set)->entries[i], sizeof entry);
    if (entry.value)
        buffer_append(&entries, &entry, sizeof entry);
    int status = buffer_status(&entries);
    if (status == IRDB_OK)
        status = attribute_set_from_entries(context, BUFFER_ITEMS(&entries, NamedAttribute),
                                            (int)BUFFER_COUNT(&entries, NamedAttribute), set);
    buffer_free(&entries);
    return status;
}

Attribute *attribute_set_get(const AttributeSet *set, const char *name) {
    for (int i = 0; set && i < set->count; i++) {
        if (!strcmp(set->entries[i].name, name))
            return set->entries[i].value;
    }
    return NULL;
}
