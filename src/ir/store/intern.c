/* From types, attributes and locations to their rows. lookup.c goes the other way. */
#include "ir/store/intern.h"

#include "base/utf8.h"
#include "ir/store/facts.h"
#include "ir/store/frames.h"
#include "model/text.h"
#include "sql/ir/store/intern.sql.h"

/* Longer arrays are data, not operand segments or loop bounds, and get no parts. */
enum { MOST_PARTS = 64 };

int intern_init(Ir *ir) {
    ir->interned = ARENA_NEW(&ir->db.arena, Interned);
    return ir->interned ? IRDB_OK : IRDB_NOMEM;
}

void intern_forget(Ir *ir) {
    Interned *interned = ir->interned;
    for (size_t i = 0; i < BUFFER_COUNT(&interned->known_rows, int64_t *); i++)
        *BUFFER_ITEMS(&interned->known_rows, int64_t *)[i] = 0;
    intern_free(ir);
}

void intern_free(Ir *ir) {
    Interned *interned = ir->interned;
    if (!interned)
        return;
    buffer_free(&interned->known_rows);
    idmap_free(&interned->types);
    idmap_free(&interned->attributes);
    idmap_free(&interned->sets);
    map_free(&interned->stacks);
    arena_free(&interned->stack_arena);
    buffer_free(&interned->frames);
    *interned = (Interned){0};
}

int intern_remember(Ir *ir, int64_t *row, int64_t id) {
    BUFFER_PUSH(&ir->interned->known_rows, int64_t *, row);
    TRY(buffer_status(&ir->interned->known_rows));
    *row = id;
    return IRDB_OK;
}

static int insert_row(Ir *ir, const Sql *sql, Args args, int64_t *id) {
    TRY(db_run(&ir->db, sql, args));
    *id = db_last_id(&ir->db);
    return IRDB_OK;
}

static bool has_static_size(const Type *type, int dimension) {
    return type->shape[dimension] != DYNAMIC_SIZE && !(type->scalable && type->scalable[dimension]);
}

static Arg static_size(const Type *type) {
    int64_t size = 1;
    for (int i = 0; i < type->rank; i++) {
        if (!has_static_size(type, i) || __builtin_mul_overflow(size, type->shape[i], &size))
            return NULL_ARG;
    }
    return type->rank < 0 ? NULL_ARG : arg_integer(size);
}

int ir_store_dims(Ir *ir, int64_t id, const Type *type) {
    for (int i = 0; i < type->rank; i++)
        TRY(db_run(&ir->db, &SQL_ADD_DIM,
                   ARGS(id, i, has_static_size(type, i) ? arg_integer(type->shape[i]) : NULL_ARG)));
    return IRDB_OK;
}

static int add_type(Ir *ir, Type *type, int64_t *id) {
    const Type *scalar = type->element && type->kind != TYPE_COMPLEX ? type->element : type;
    bool has_width =
        scalar->kind == TYPE_INTEGER || scalar->kind == TYPE_INDEX || scalar->kind == TYPE_FLOAT;
    int64_t element = 0; /* one that is not a scalar gets a row, which gives its size */
    if (type->element && !has_width)
        TRY(ir_type_id(ir, type->element, &element));
    TRY(insert_row(ir, &SQL_ADD_TYPE,
                   ARGS(arg_bytes(type->text, type->length), type_kind_name(type->kind),
                        type->rank < 0 ? NULL_ARG : arg_integer(type->rank),
                        arg_text(type->element ? type->element->text : NULL),
                        has_width ? arg_integer(scalar->width) : NULL_ARG, static_size(type)),
                   id));
    TRY(ir_store_dims(ir, *id, type));
    for (int i = 0; type->kind == TYPE_FUNCTION && i < type->member_count; i++) {
        bool is_result = i >= type->input_count;
        int64_t member;
        TRY(ir_type_id(ir, type->members[i], &member));
        TRY(db_run(&ir->db, &SQL_ADD_TYPE_MEMBER,
                   ARGS(*id, is_result, is_result ? i - type->input_count : i, member)));
    }
    return IRDB_OK;
}

int ir_type_id(Ir *ir, Type *type, int64_t *id) {
    *id = type->row;
    if (*id)
        return IRDB_OK;
    TRY(db_integer(&ir->db, &SQL_FIND_TYPE, ARGS(arg_bytes(type->text, type->length)), id));
    if (!*id)
        TRY(add_type(ir, type, id));
    return intern_remember(ir, &type->row, *id);
}

static Arg string_arg(const Attribute *string) {
    return arg_bytes(string->string, string->string_length);
}

/* A string that is not UTF-8 is stored as a blob, as other SQLite clients refuse it as text. */
static bool is_bytes(const Attribute *attribute) {
    size_t at = 0;
    size_t length = attribute->kind == ATTRIBUTE_STRING ? attribute->string_length : 0;
    uint32_t character;
    for (size_t step = 1; step && at < length; at += step)
        step = utf8_decode(attribute->string + at, length - at, &character);
    return at < length;
}

Arg attribute_as_arg(const Attribute *attribute) {
    switch (attribute->kind) {
    case ATTRIBUTE_INTEGER:
        return attribute->is_wide ? NULL_ARG : arg_integer(attribute->integer);
    case ATTRIBUTE_FLOAT:
        return arg_real(attribute->real);
    case ATTRIBUTE_STRING:
        return string_arg(attribute);
    default:
        return NULL_ARG;
    }
}

static int part_count(const Attribute *attribute) {
    switch (attribute->kind) {
    case ATTRIBUTE_SYMBOL:
        return attribute->count;
    case ATTRIBUTE_AFFINE_MAP:
        return attribute->map->result_count;
    case ATTRIBUTE_DENSE_ARRAY:
        return attribute->integers && attribute->count <= MOST_PARTS ? attribute->count : 0;
    case ATTRIBUTE_ARRAY:
        return attribute->count && attribute->count <= MOST_PARTS &&
                       attribute->elements[0]->kind == ATTRIBUTE_INTEGER
                   ? attribute->count
                   : 0;
    default:
        return 0;
    }
}

static Arg part(const Attribute *attribute, int index) {
    if (attribute->kind == ATTRIBUTE_SYMBOL || attribute->kind == ATTRIBUTE_ARRAY)
        return attribute_as_arg(attribute->elements[index]);
    if (attribute->kind == ATTRIBUTE_DENSE_ARRAY)
        return arg_integer(attribute->integers[index]);
    const AffineExpr *result = attribute->map->results[index];
    return result->kind == AFFINE_CONSTANT ? arg_integer(result->value) : NULL_ARG;
}

static int add_attribute(Ir *ir, Attribute *attribute, int64_t hash, int64_t *id) {
    static const char *const KIND_NAMES[] = {
        [ATTRIBUTE_UNIT] = "unit",
        [ATTRIBUTE_INTEGER] = "integer",
        [ATTRIBUTE_FLOAT] = "float",
        [ATTRIBUTE_STRING] = "string",
        [ATTRIBUTE_SYMBOL] = "symbol",
        [ATTRIBUTE_TYPE] = "type",
        [ATTRIBUTE_ARRAY] = "array",
        [ATTRIBUTE_DICTIONARY] = "dictionary",
        [ATTRIBUTE_DENSE_ARRAY] = "dense_array",
        [ATTRIBUTE_ELEMENTS] = "elements",
        [ATTRIBUTE_AFFINE_MAP] = "affine_map",
        [ATTRIBUTE_INTEGER_SET] = "integer_set",
        [ATTRIBUTE_STRIDED] = "strided",
        [ATTRIBUTE_LOCATION] = "location",
        [ATTRIBUTE_DISTINCT] = "distinct",
        [ATTRIBUTE_DIALECT] = "dialect",
    };
    int64_t type = 0;
    if (attribute->type)
        TRY(ir_type_id(ir, attribute->type, &type));
    int64_t stack = 0;
    if (attribute->kind == ATTRIBUTE_LOCATION)
        TRY(ir_store_frames(ir, attribute, &stack));
    Arg value = attribute->kind == ATTRIBUTE_LOCATION ? arg_text(attribute->place.file)
                                                      : attribute_as_arg(attribute);
    TRY(insert_row(ir, &SQL_ADD_ATTRIBUTE,
                   ARGS(hash, KIND_NAMES[attribute->kind], arg_id(type), value, is_bytes(attribute),
                        arg_bytes(attribute->text, attribute->length), arg_id(stack)),
                   id));
    for (int i = 0, count = part_count(attribute); i < count; i++)
        TRY(db_run(&ir->db, &SQL_ADD_ATTRIBUTE_PART, ARGS(*id, i, part(attribute, i))));
    return ir_store_facts(ir, *id, attribute);
}

static int attribute_id(Ir *ir, Attribute *attribute, int64_t *id) {
    *id = attribute->row;
    if (*id)
        return IRDB_OK;
    int64_t hash = (int64_t)hash_bytes(attribute->text, attribute->length);
    TRY(db_integer(&ir->db, &SQL_FIND_ATTRIBUTE,
                   ARGS(hash, arg_bytes(attribute->text, attribute->length)), id));
    if (!*id)
        TRY(add_attribute(ir, attribute, hash, id));
    return intern_remember(ir, &attribute->row, *id);
}

static Token first_symbol(const Attribute *attribute) {
    return find_symbol_reference(attribute->text, attribute->text + attribute->length);
}

int ir_store_symbol_refs(Ir *ir, int64_t set, const char *name, const Attribute *value) {
    for (Token found = first_symbol(value); found.text;
         found = find_symbol_reference(found.text + found.length, value->text + value->length)) {
        Attribute *symbol;
        int64_t reference;
        TRY(attribute_from_text(ir->context, found.text, found.length, &symbol));
        TRY(attribute_id(ir, symbol, &reference));
        TRY(db_run(&ir->db, &SQL_ADD_SYMBOL_REF,
                   ARGS(set, name, reference, part(symbol, 0), part(symbol, symbol->count - 1),
                        symbol->count)));
    }
    return IRDB_OK;
}

static Arg string_entry(const AttributeSet *set, const char *name, Arg otherwise) {
    const Attribute *value = attribute_set_get(set, name);
    return value && value->kind == ATTRIBUTE_STRING ? string_arg(value) : otherwise;
}

/* The entries' values have their rows already. */
static int add_set(Ir *ir, const AttributeSet *set, const Buffer *key, int64_t *id) {
    Arg symbol = string_entry(set, "sym_name", NULL_ARG);
    bool has_symbols = symbol.kind != ARG_NULL;
    Arg visibility =
        has_symbols ? string_entry(set, "sym_visibility", arg_text("public")) : NULL_ARG;
    for (int i = 0; i < set->count; i++)
        has_symbols |= first_symbol(set->entries[i].value).text != NULL;
    TRY(insert_row(ir, &SQL_ADD_SET, ARGS(buffer_text(key), has_symbols, symbol, visibility), id));
    for (int i = 0; i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        TRY(db_run(&ir->db, &SQL_ADD_ENTRY,
                   ARGS(*id, entry->name, entry->is_property, entry->value->row)));
        TRY(ir_store_symbol_refs(ir, *id, entry->name, entry->value));
    }
    return IRDB_OK;
}

static int find_or_add_set(Ir *ir, AttributeSet *set, Buffer *key, int64_t *id) {
    for (int i = 0; i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        int64_t value;
        TRY(attribute_id(ir, entry->value, &value));
        put_string_literal(key, entry->name, strlen(entry->name));
        buffer_putc(key, entry->is_property ? ':' : '=');
        buffer_put_integer(key, value);
    }
    TRY(buffer_status(key));
    TRY(db_integer(&ir->db, &SQL_FIND_SET, ARGS(buffer_text(key)), id));
    if (!*id)
        TRY(add_set(ir, set, key, id));
    return intern_remember(ir, &set->row, *id);
}

int ir_attribute_set_id(Ir *ir, AttributeSet *set, int64_t *id) {
    *id = set ? set->row : 0;
    if (*id || !set || set->count == 0)
        return IRDB_OK;
    Buffer key = {0};
    int status = find_or_add_set(ir, set, &key, id);
    buffer_free(&key);
    return status;
}

static int location_id(Ir *ir, Location location, int64_t *id) {
    Interned *interned = ir->interned;
    const char *file = location.place.file;
    if (location.detail)
        return attribute_id(ir, location.detail, id);
    if (file && file != interned->last_file) {
        Attribute *name;
        TRY(attribute_from_string(ir->context, file, strlen(file), &name));
        TRY(attribute_id(ir, name, id));
        interned->last_file = file;
        interned->last_file_row = *id;
    }
    *id = file ? interned->last_file_row : 0;
    return IRDB_OK;
}

int ir_store_location(Ir *ir, Location location, StoredLocation *stored) {
    int64_t id = 0;
    TRY(location_id(ir, location, &id));
    bool has_place = location.place.file != NULL;
    *stored = (StoredLocation){arg_id(id), has_place ? arg_integer(location.place.line) : NULL_ARG,
                               has_place ? arg_integer(location.place.column) : NULL_ARG};
    return IRDB_OK;
}
