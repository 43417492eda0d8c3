/* The header of an op file, which declares the op's name, handles and attributes. */
#include "transform/opfile/reader.h"

const char *const HANDLE_KINDS[] = {"op", "value", "param", "any", NULL};

static const char *const DECLARED_KINDS[] = {"integer", "float", "string",     "flag", "symbol",
                                             "type",    "list",  "dictionary", "text", NULL};

int definition_slot(const OpFile *definition, const char *name, size_t length) {
    for (int i = 0; i < definition->slot_count; i++)
        if (!strncmp(definition->slots[i].name, name, length) && !definition->slots[i].name[length])
            return i;
    return -1;
}

const char *attribute_mismatch(const DeclaredAttribute *declared, const Attribute *attribute) {
    static const struct {
        AttributeKind kind;
        const char *phrase;
    } WANTED[] = {
        [DECLARED_INTEGER] = {ATTRIBUTE_INTEGER, "64-bit signless integer attribute"},
        [DECLARED_FLOAT] = {ATTRIBUTE_FLOAT, "float attribute"},
        [DECLARED_STRING] = {ATTRIBUTE_STRING, "string attribute"},
        [DECLARED_FLAG] = {ATTRIBUTE_UNIT, "unit attribute or bool attribute"},
        [DECLARED_SYMBOL] = {ATTRIBUTE_SYMBOL, "symbol reference attribute"},
        [DECLARED_TYPE] = {ATTRIBUTE_TYPE, "any type attribute"},
        [DECLARED_LIST] = {ATTRIBUTE_ARRAY, "array attribute"},
        [DECLARED_DICTIONARY] = {ATTRIBUTE_DICTIONARY, "dictionary of named attribute values"},
    };
    bool is_bool = attribute->kind == ATTRIBUTE_INTEGER && attribute->type->width == 1;
    bool is_integers =
        attribute->kind == ATTRIBUTE_DENSE_ARRAY && attribute->type->kind == TYPE_INTEGER;
    if (declared->kind == DECLARED_TEXT || (declared->kind == DECLARED_FLAG && is_bool) ||
        (declared->kind == DECLARED_LIST && is_integers))
        return NULL;
    bool fits = attribute->kind == WANTED[declared->kind].kind && !attribute->is_wide;
    return fits ? NULL : WANTED[declared->kind].phrase;
}

static int read_slot(Reader *reader, bool is_result) {
    Builder *builder = reader->builder;
    Slot slot = {.is_result = is_result};
    TRY(read_name(reader, "", &slot.name));
    if (definition_slot(&builder->definition, slot.name, strlen(slot.name)) >= 0)
        return REFUSE(reader, "there is already a handle named '%s'", slot.name);
    int kind = take_one_of(reader, HANDLE_KINDS);
    if (kind < 0)
        return REFUSE(reader, "expected the kind of handle: op, value, param or any");
    slot.kind = (HandleKind)kind;
    slot.is_consumed = !is_result && take(reader, "consumed");
    slot.arity = (Arity)(take_one_of(reader, (const char *[]){"optional", "variadic", NULL}) + 1);
    buffer_append(&builder->slots, &slot, sizeof slot);
    builder->definition.slots = BUFFER_ITEMS(&builder->slots, Slot);
    builder->definition.slot_count = (int)BUFFER_COUNT(&builder->slots, Slot);
    return buffer_status(&builder->slots);
}

static int read_default(Reader *reader, DeclaredAttribute *declared) {
    Ir *ir = reader->builder->transformer->ir;
    skip_blanks(reader);
    Capture reason = {0};
    capture_begin(ir->diagnostics, &reason);
    int status = attribute_from_text(ir->context, reader->next, strcspn(reader->next, "\r\n"),
                                     &declared->fallback);
    status = capture_end(ir->diagnostics, &reason, status);
    capture_free(&reason);
    if (status == IRDB_ERROR ||
        (status == IRDB_OK && attribute_mismatch(declared, declared->fallback)))
        return REFUSE(reader, "the default of '%s' is not an MLIR attribute of the kind %s",
                      declared->name, DECLARED_KINDS[declared->kind]);
    skip_line(reader);
    return status;
}

static int read_attribute(Reader *reader) {
    DeclaredAttribute declared = {0};
    TRY(read_name(reader, "", &declared.name));
    const Buffer *earlier = &reader->builder->attributes;
    for (size_t i = 0; i < BUFFER_COUNT(earlier, DeclaredAttribute); i++)
        if (!strcmp(BUFFER_ITEMS(earlier, DeclaredAttribute)[i].name, declared.name))
            return REFUSE(reader, "there is already an attribute named '%s'", declared.name);
    int kind = take_one_of(reader, DECLARED_KINDS);
    if (kind < 0)
        return REFUSE(reader, "expected the kind of attribute: integer, float, string, flag, "
                              "symbol, type, list, dictionary or text");
    declared.kind = (DeclaredKind)kind;
    if (take(reader, "="))
        TRY(read_default(reader, &declared));
    declared.is_optional = take(reader, "optional") || declared.fallback || kind == DECLARED_FLAG;
    buffer_append(&reader->builder->attributes, &declared, sizeof declared);
    return buffer_status(&reader->builder->attributes);
}

static int read_op_name(Reader *reader) {
    const char **name = &reader->builder->definition.name;
    if (*name)
        return REFUSE(reader, "a file defines only one op");
    TRY(read_name(reader, ".$", name));
    if (!starts_with(*name, "transform."))
        return REFUSE(reader, "the op's name must begin with 'transform.'");
    return IRDB_OK;
}

enum { KEY_OP, KEY_SUMMARY, KEY_OPERAND, KEY_RESULT, KEY_ATTRIBUTE, KEY_EDITS, KEY_MATCHER };
const char *const HEADER_KEYS[] = {"op",        "summary", "operand", "result",
                                   "attribute", "edits",   "matcher", NULL};

int read_header_line(Reader *reader, int key) {
    OpFile *definition = &reader->builder->definition;
    if (reader->call_depth)
        return REFUSE(reader, "@%s belongs in an op; a procedure has @input, @output and @handle",
                      HEADER_KEYS[key]);
    if (reader->builder->instructions.length)
        return REFUSE(reader, "@%s must come before the first statement", HEADER_KEYS[key]);
    if (key == KEY_OP)
        return read_op_name(reader);
    if (key == KEY_OPERAND || key == KEY_RESULT)
        return read_slot(reader, key == KEY_RESULT);
    if (key == KEY_ATTRIBUTE)
        return read_attribute(reader);
    if (key == KEY_SUMMARY)
        skip_line(reader);
    definition->edits |= key == KEY_EDITS;
    definition->is_matcher |= key == KEY_MATCHER;
    return IRDB_OK;
}
