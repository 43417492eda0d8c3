/* The entries for a dialect's types and attributes. One whose syntax is C++ gets only its name:
 * its text is kept as it is written, and a format can still strip it and put it back. */
#include "catalog/tablegen/private.h"

/* What follows `name:` in `parameters`, or NULL if C++ reads the parameter. */
static const char *describe_parameter(Importer *importer, const Item *item) {
    const Record *parameter = record_of(importer, item);
    const char *cpp = compact(importer, parameter ? text_of(parameter, "cppType") : item->text);
    const char *fallback = text_of(parameter, "defaultValue");
    bool is_string = is_a(parameter, "StringRefParameter");
    bool has_code = *text_of(parameter, "parser") || *text_of(parameter, "printer");
    if (is_a(parameter, "AttributeSelfTypeParameter") ||
        (has_code && !is_string && !is_a(parameter, "EnumParameter")))
        return NULL;
    const char *element = between(importer, strstr(cpp, "ArrayRef<"), "ArrayRef<", ">");
    Kind kind =
        is_string ? (Kind){.name = "string"} : parameter_kind(importer, element ? element : cpp);
    if (!kind.name)
        return NULL;
    if (element)
        return text(importer, "%s*", kind.name);
    if (!*fallback)
        return kind.name;
    const char *value = default_value(importer, kind, fallback);
    if (value)
        return text(importer, "%s=%s", kind.name, value);
    /* An optional parameter is absent at the value that C++ gives it by default. */
    return is_a(parameter, "OptionalParameter") ? text(importer, "%s?", kind.name) : NULL;
}

/* The `parameters` and `format` lines, or NULL. */
static const char *syntax_lines(Importer *importer, const Record *definition) {
    const char *format = one_line(importer, text_of(definition, "assemblyFormat"));
    const char *parameters = NULL;
    if (!*format || strstr(format, "custom<"))
        return NULL;
    FOR_EACH_ITEM (item, definition, "parameters") {
        const char *kind = describe_parameter(importer, item);
        if (!kind)
            return NULL;
        parameters = joined(importer, parameters, " ", text(importer, "%s:%s", item->label, kind));
    }
    return text(importer, "%s%s", keyed_line(importer, "parameters", parameters),
                keyed_line(importer, "format", format));
}

void describe_definition(Importer *importer, const Record *definition) {
    const char *kind = is_a(definition, "TypeDef") ? "type" : "attribute";
    const char *name = text_of(definition, "mnemonic");
    const char *enumeration = enum_attribute_lines(importer, definition);
    if (enumeration) {
        offer_entry(importer, "enum", text_of(definition, "cppClassName"), enumeration, false);
        return;
    }
    const char *summary = summary_line(importer, definition);
    const char *syntax = syntax_lines(importer, definition);
    const char *alias = is_set(definition, "genMnemonicAlias") ? "  alias\n" : "";
    if (syntax)
        offer_entry(importer, kind, name, text(importer, "%s%s%s", summary, syntax, alias), false);
    offer_entry(importer, kind, name, summary, false);
}
