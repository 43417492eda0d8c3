/* The kinds of attributes and parameters, with their enumerations and default values. */
#include "catalog/tablegen/private.h"

#include "model/parametric.h"
#include "syntax/format/format.h"

#include <stdlib.h>

static const Translation BUILTIN_KINDS[] = {{"Attribute", "any"},
                                            {"TypedAttr", "any"},
                                            {"UnitAttr", "unit"},
                                            {"BoolAttr", "bool"},
                                            {"IntegerAttr", "integer"},
                                            {"FloatAttr", "float"},
                                            {"StringAttr", "string"},
                                            {"SymbolRefAttr", "symbol"},
                                            {"FlatSymbolRefAttr", "flat_symbol"},
                                            {"TypeAttr", "type"},
                                            {"ArrayAttr", "array"},
                                            {"DictionaryAttr", "dictionary"},
                                            {"AffineMapAttr", "map"},
                                            {"IntegerSetAttr", "set"},
                                            {"LocationAttr", "location"},
                                            {"DenseElementsAttr", "elements"},
                                            {"DenseIntElementsAttr", "elements"},
                                            {"DenseFPElementsAttr", "elements"},
                                            {"DenseBoolArrayAttr", "bool_array"},
                                            {"DenseI8ArrayAttr", "i8_array"},
                                            {"DenseI16ArrayAttr", "i16_array"},
                                            {"DenseI32ArrayAttr", "i32_array"},
                                            {"DenseI64ArrayAttr", "i64_array"},
                                            {"DenseF32ArrayAttr", "f32_array"},
                                            {"DenseF64ArrayAttr", "f64_array"},
                                            {NULL, NULL}};

static const Kind UNKNOWN_KIND = {"any", .is_spelt_in_cpp = true};

/* ---- Enumerations ---- */

static bool is_plain_case(const char *name) {
    size_t length = starts_identifier(*name);
    while (length && continues_identifier(name[length]))
        length++;
    return length && !name[length];
}

/* The `cases` or `flags` of an enum, or NULL if a description cannot spell them. */
static const char *case_lines(Importer *importer, const Record *enumeration) {
    bool are_flags = is_a(enumeration, "BitEnumBase") || is_a(enumeration, "BitEnumAttr");
    const char *cases = NULL;
    uint64_t implied = 0;
    FOR_EACH_ITEM (item, enumeration, "enumerants") {
        const Record *each = record_of(importer, item);
        const char *name = text_of(each, "str");
        const char *number = text_of(each, "value");
        uint64_t value = (uint64_t)strtoll(number, NULL, 10);
        if (strpbrk(name, "\"\\\n") || !*number)
            return NULL;
        name = is_plain_case(name) ? name : text(importer, "\"%s\"", name);
        cases = joined(importer, cases, " ",
                       value == implied ? name : text(importer, "%s=%s", name, number));
        implied = are_flags && value ? value << 1 : value + 1;
    }
    if (!cases || !are_flags)
        return cases ? keyed_line(importer, "cases", cases) : NULL;
    const char *separator = text_of(enumeration, "separator");
    return text(importer, "%s  separator \"%s\"\n", keyed_line(importer, "flags", cases),
                strpbrk(separator, ",|") ? separator : "|");
}

/* An enum that is stored as an integer belongs to no dialect, so each has its own copy. */
static Kind integer_enum_kind(Importer *importer, const Record *enumeration, bool is_quoted) {
    const char *cases = case_lines(importer, enumeration);
    const char *type = built_type(importer, record_at(importer, enumeration, "valueType"));
    if (!cases)
        return UNKNOWN_KIND;
    const char *lines = text(importer, "%s%s%s  integer %s\n", summary_line(importer, enumeration),
                             cases, is_quoted ? "  quoted\n" : "", type ? type : "i64");
    return (Kind){share_entry(importer, "enum", text_of(enumeration, "className"), lines),
                  .enumeration = enumeration};
}

/* What comes before the case in the attribute, if it has one of the two usual formats. */
static const char *enum_prefix(Importer *importer, const Record *definition) {
    const char *format = compact(importer, text_of(definition, "assemblyFormat"));
    const char *dialect = dialect_of(importer, definition);
    const char *mnemonic = text_of(definition, "mnemonic");
    if (!is_a(definition, "EnumAttr"))
        return NULL;
    if (!strcmp(format, "$value"))
        return text(importer, "#%s<%s ", dialect, mnemonic);
    return strcmp(format, "`<`$value`>`") ? NULL : text(importer, "#%s.%s<", dialect, mnemonic);
}

const char *enum_attribute_lines(Importer *importer, const Record *definition) {
    const Record *enumeration = record_at(importer, definition, "enum");
    const char *prefix = enum_prefix(importer, definition);
    const char *cases = prefix ? case_lines(importer, enumeration) : NULL;
    return cases ? text(importer, "%s%s  attribute %s...>\n", summary_line(importer, enumeration),
                        cases, prefix)
                 : NULL;
}

/* ---- Kinds ---- */

/* The name of a dialect's entry, as the present dialect refers to it. */
static const char *reference(Importer *importer, const char *sigil, const char *dialect,
                             const char *name) {
    return strcmp(dialect, importer->dialect) ? text(importer, "%s%s.%s", sigil, dialect, name)
                                              : text(importer, "%s%s", sigil, name);
}

static const char *built_in_enum(Importer *importer, const char *dialect, const char *prefix) {
    const DialectDef *def = find_dialect(importer->context, dialect, strlen(dialect));
    for (const PropertyKind *kind = def->enums; prefix && kind->name; kind++) {
        if (kind->prefix && !strcmp(kind->prefix, prefix))
            return kind->name;
    }
    return NULL;
}

static Kind definition_kind(Importer *importer, const Record *definition) {
    const char *dialect = dialect_of(importer, definition);
    const char *mnemonic = text_of(definition, "mnemonic");
    const char *sigil = is_a(definition, "TypeDef") ? "!" : "#";
    const char *name = NULL;
    bool is_built_in = stays_built_in(importer, dialect);
    if (is_built_in)
        name = built_in_enum(importer, dialect, enum_prefix(importer, definition));
    else if (enum_attribute_lines(importer, definition))
        name = text_of(definition, "cppClassName");
    if (name)
        return (Kind){reference(importer, "", dialect, name),
                      record_at(importer, definition, "enum"), .is_stripped = true};
    const char *whole = text(importer, "%s%s.%s", sigil, dialect, mnemonic);
    if (is_built_in && !find_parametric(importer->context, whole, strlen(whole)))
        return UNKNOWN_KIND;
    return (Kind){reference(importer, sigil, dialect, mnemonic), .is_stripped = true};
}

static bool has_name_in_ir(Importer *importer, const Record *definition) {
    return is_a(definition, "AttrOrTypeDef") && *text_of(definition, "mnemonic") &&
           strcmp(dialect_of(importer, definition), "builtin") != 0;
}

/* Of a property that is not an attribute. Any but the simplest is read and printed by C++. */
static Kind property_kind(Importer *importer, const Record *property) {
    static const Translation KINDS[] = {{"I32Prop", "i32"},       {"I64Prop", "i64"},
                                        {"BoolProp", "bool"},     {"UnitProp", "unit"},
                                        {"StringProp", "string"}, {NULL, NULL}};
    while (is_a(property, "DefaultValuedProp") || is_a(property, "ConfinedProp"))
        property = record_at(importer, property, "baseProperty");
    const char *name = property ? translate(KINDS, property->name) : NULL;
    return name ? (Kind){.name = name} : UNKNOWN_KIND;
}

Kind attribute_kind(Importer *importer, const Record *constraint) {
    if (is_a(constraint, "Property"))
        return property_kind(importer, constraint);
    const Record *base = constraint;
    while (next_item(base, "baseAttr", NULL))
        base = record_at(importer, base, "baseAttr");
    if (base && !strcmp(base->name, "SymbolNameAttr"))
        return (Kind){.name = "symbol_name"};
    if (is_a(base, "EnumAttrInfo"))
        return integer_enum_kind(importer, base, is_a(base, "BitEnumAttr"));
    const char *class = compact(importer, text_of(base, "storageType"));
    const Record *definition = is_a(base, "AttrDef") ? base : record_of_class(importer, class);
    if (has_name_in_ir(importer, definition))
        return definition_kind(importer, definition);

    /* A format leaves out the type of an attribute that can have only one. */
    const char *name = translate(BUILTIN_KINDS, without_mlir(class));
    const Record *value_type = record_at(importer, base, "valueType");
    const char *type = built_type(importer, value_type);
    if (!*text_of(value_type, "builderCall") || (type && !strcmp(type, "none")))
        return (Kind){.name = name ? name : "any"};
    if (name && !strcmp(name, "bool"))
        return (Kind){.name = name};
    bool is_numeric = name && (!strcmp(name, "integer") || !strcmp(name, "float"));
    return is_numeric && type ? (Kind){.name = type} : UNKNOWN_KIND;
}

Kind parameter_kind(Importer *importer, const char *cpp) {
    static const Translation PLAIN[] = {{"bool", "bool"},     {"int", "i32"},
                                        {"int8_t", "i8"},     {"int16_t", "i16"},
                                        {"int32_t", "i32"},   {"int64_t", "i64"},
                                        {"unsigned", "ui32"}, {"unsignedint", "ui32"},
                                        {"uint16_t", "ui16"}, {"uint32_t", "ui32"},
                                        {"uint64_t", "ui64"}, {"size_t", "ui64"},
                                        {"Type", "type"},     {"std::string", "string"},
                                        {NULL, NULL}};
    const Record *record = record_of_class(importer, cpp);
    Kind kind = {.name = translate(PLAIN, without_mlir(cpp))};
    if (is_a(record, "EnumInfo") || is_a(record, "EnumAttrInfo"))
        kind = integer_enum_kind(importer, record, false);
    else if (has_name_in_ir(importer, record))
        kind = definition_kind(importer, record);
    else if (!kind.name && strcmp(without_mlir(cpp), "UnitAttr") != 0)
        kind.name = translate(BUILTIN_KINDS, without_mlir(cpp));
    return kind.is_spelt_in_cpp ? (Kind){.name = NULL} : kind;
}

/* ---- Default values ---- */

/* From `Enum::Case`. */
static const char *default_case(Importer *importer, const Record *enumeration, const char *cpp) {
    const char *colon = strrchr(cpp, ':');
    FOR_EACH_ITEM (item, enumeration, "enumerants") {
        const Record *each = record_of(importer, item);
        if (colon && !strpbrk(cpp, "|(") && !strcmp(text_of(each, "symbol"), colon + 1))
            return is_plain_case(text_of(each, "str")) ? text_of(each, "str") : NULL;
    }
    return NULL;
}

static bool is_integer_kind(const char *name) {
    return !strcmp(name, "index") ||
           is_number(name + (*name == 's' || *name == 'u') + (strchr(name, 'i') != NULL));
}

const char *default_value(Importer *importer, Kind kind, const char *cpp) {
    static const Translation TRUTHS[] = {
        {"true", "true"}, {"false", "false"}, {"1", "true"}, {"0", "false"}, {NULL, NULL}};
    const char *value = one_line(importer, cpp);
    const char *digits = value + (*value == '-');
    if (kind.enumeration)
        return default_case(importer, kind.enumeration, value);
    if (!strcmp(kind.name, "bool"))
        return translate(TRUTHS, value);
    if (is_integer_kind(kind.name))
        return is_number(digits) && (*digits != '0' || !digits[1]) ? value : NULL;
    const char *string = strcmp(kind.name, "string") ? NULL : between(importer, cpp, "\"", "\"");
    if (string)
        return strpbrk(string, "\"\\\n") ? NULL : cpp;
    bool is_list = !strcmp(kind.name, "array") || between(importer, kind.name, "", "_array");
    return is_list && !strcmp(value, "{}") ? "[]" : NULL;
}
