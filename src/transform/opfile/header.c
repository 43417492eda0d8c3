/* The header of an op file, which declares the op's name, handles and attributes. */
#include "transform/opfile/reader.h"

const char *const HANDLE_KINDS[] = {"op", "value", "param", "any", NULL};

static const char *const SETTING_KINDS[] = {"integer", "float", "string",     "flag", "symbol",
                                            "type",    "list",  "dictionary", "text", NULL};

int definition_slot(const Definition *definition, const char *name, size_t length) {
    for (int i = 0; i < definition->slot_count; i++)
        if (!strncmp(definition->slots[i].name, name, length) && !definition->slots[i].name[length])
            return i;
    return -1;
}

const char *setting_mismatch(const Setting *setting, const Attribute *attribute) {
    static const struct {
        AttributeKind kind;
        const char *phrase;
    } WANTED[] = {
        [SETTING_INTEGER] = {ATTRIBUTE_INTEGER, "64-bit signless integer attribute"},
        [SETTING_FLOAT] = {ATTRIBUTE_FLOAT, "float attribute"},
        [SETTING_STRING] = {ATTRIBUTE_STRING, "string attribute"},
        [SETTING_FLAG] = {ATTRIBUTE_UNIT, "unit attribute or bool attribute"},
        [SETTING_SYMBOL] = {ATTRIBUTE_SYMBOL, "symbol reference attribute"},
        [SETTING_TYPE] = {ATTRIBUTE_TYPE, "any type attribute"},
        [SETTING_LIST] = {ATTRIBUTE_ARRAY, "array attribute"},
        [SETTING_DICTIONARY] = {ATTRIBUTE_DICTIONARY, "dictionary of named attribute values"},
    };
    bool is_bool = attribute->kind == ATTRIBUTE_INTEGER && attribute->type->width == 1;
    bool is_integers =
        attribute->kind == ATTRIBUTE_DENSE_ARRAY && attribute->type->kind == TYPE_INTEGER;
    if (setting->kind == SETTING_TEXT || (setting->kind == SETTING_FLAG && is_bool) ||
        (setting->kind == SETTING_LIST && is_integers))
        return NULL;
    bool fits = attribute->kind == WANTED[setting->kind].kind && !attribute->is_wide;
    return fits ? NULL : WANTED[setting->kind].phrase;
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

static int read_default(Reader *reader, Setting *setting) {
    Ir *ir = reader->builder->transformer->ir;
    skip_blanks(reader);
    Capture reason = {0};
    capture_begin(ir->diagnostics, &reason);
    int status = attribute_from_text(ir->context, reader->next, strcspn(reader->next, "\r\n"),
                                     &setting->fallback);
    status = capture_end(ir->diagnostics, &reason, status);
    capture_free(&reason);
    if (status == IRDB_ERROR || (status == IRDB_OK && setting_mismatch(setting, setting->fallback)))
        return REFUSE(reader, "the default of '%s' is not an MLIR attribute of the kind %s",
                      setting->name, SETTING_KINDS[setting->kind]);
    skip_line(reader);
    return status;
}

static int read_setting(Reader *reader) {
    Setting setting = {0};
    TRY(read_name(reader, "", &setting.name));
    const Buffer *earlier = &reader->builder->settings;
    for (size_t i = 0; i < BUFFER_COUNT(earlier, Setting); i++)
        if (!strcmp(BUFFER_ITEMS(earlier, Setting)[i].name, setting.name))
            return REFUSE(reader, "there is already an attribute named '%s'", setting.name);
    int kind = take_one_of(reader, SETTING_KINDS);
    if (kind < 0)
        return REFUSE(reader, "expected the kind of attribute: integer, float, string, flag, "
                              "symbol, type, list, dictionary or text");
    setting.kind = (SettingKind)kind;
    if (take(reader, "="))
        TRY(read_default(reader, &setting));
    setting.is_optional = take(reader, "optional") || setting.fallback || kind == SETTING_FLAG;
    buffer_append(&reader->builder->settings, &setting, sizeof setting);
    return buffer_status(&reader->builder->settings);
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
    Definition *definition = &reader->builder->definition;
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
        return read_setting(reader);
    if (key == KEY_SUMMARY)
        skip_line(reader);
    definition->edits |= key == KEY_EDITS;
    definition->is_matcher |= key == KEY_MATCHER;
    return IRDB_OK;
}
