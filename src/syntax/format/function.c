/* `private @name(%a: type {attributes}) -> (type {attributes}) attributes {...} { body }` */
#include "syntax/format/function.h"

enum { NAME, VISIBILITY, TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, BODY };

static bool is_visibility(const char *text, size_t length) {
    return text_is(text, length, "private") || text_is(text, length, "public") ||
           text_is(text, length, "nested");
}

/* Pushes a type, and on `parser->stack` the dictionary that follows it or an empty one. */
static Type *read_annotated_type(Parser *parser) {
    Type *type = parse_type(parser);
    PUSH(parser->context, &parser->types, Type *, type);
    PUSH(parser->context, &parser->stack, Attribute *,
         at(parser, '{') ? parse_attribute(parser) : make_dictionary(parser->context, NULL, 0));
    return type;
}

static bool any_has_entries(Attribute *const *dictionaries, int count) {
    for (int i = 0; i < count; i++) {
        if (dictionaries[i]->count)
            return true;
    }
    return false;
}

/* Pops the dictionaries. NULL if all are empty. */
static Attribute *take_dictionaries(Parser *parser, size_t mark) {
    Attribute **dictionaries = ITEMS_SINCE(&parser->stack, mark, Attribute *);
    int count = COUNT_SINCE(&parser->stack, mark, Attribute *);
    parser->stack.length = mark;
    return any_has_entries(dictionaries, count) ? make_array(parser->context, dictionaries, count)
                                                : NULL;
}

/* Returns how many there are. Either all have names, or none has. */
static int read_arguments(OpReader *reader, bool *is_variadic) {
    Parser *parser = reader->parser;
    int count = 0;
    bool more = open_list(parser, '(', ')');
    for (bool are_named = at(parser, TOKEN_VALUE); more; more = continue_list(parser, ')')) {
        if (is_variadic && accept(parser, TOKEN_ELLIPSIS)) {
            *is_variadic = true;
            expect(parser, ')');
            break;
        }
        Argument argument = are_named ? parse_argument_name(parser) : (Argument){.type = NULL};
        if (are_named)
            expect(parser, ':');
        Type *type = read_annotated_type(parser);
        parse_trailing_location(parser, &argument.location);
        if (are_named)
            declare_argument(reader, argument, type);
        count++;
    }
    return count;
}

static void read_results(Parser *parser) {
    if (!at(parser, '(')) {
        PUSH(parser->context, &parser->types, Type *, parse_type(parser));
        return;
    }
    for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')'))
        read_annotated_type(parser);
}

Type *read_signature(OpReader *reader, Field *const *dictionaries, bool *is_variadic) {
    Parser *parser = reader->parser;
    size_t type_mark = parser->types.length;
    size_t mark = parser->stack.length;
    int input_count = read_arguments(reader, is_variadic);
    dictionaries[0]->attribute = take_dictionaries(parser, mark);
    if (accept(parser, TOKEN_ARROW))
        read_results(parser);
    dictionaries[1]->attribute = take_dictionaries(parser, mark);
    return make_function_type(reader->context, ITEMS_SINCE(&parser->types, type_mark, Type *),
                              input_count, COUNT_SINCE(&parser->types, type_mark, Type *));
}

void read_function_body(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (at(parser, '{')) {
        const char *start = parser->token.text;
        read_region(reader, fields[0]);
        if (!reader->op->regions->first)
            fail_at(parser, start, "custom op '%s' expected non-empty function body",
                    reader->op->name->text);
    }
    parser->arguments.length = reader->argument_mark;
}

void read_visibility(OpReader *reader, Field *const *fields) {
    Token first = reader->parser->token;
    if (is_visibility(first.text, first.length) && accept(reader->parser, TOKEN_WORD))
        fields[0]->attribute = make_string(reader->context, first.text, first.length, NULL);
}

void write_visibility(const OpView *view, const Part *const *parts) {
    print_text(view->printer, parts[0]->attribute ? parts[0]->attribute->string : "public");
}

bool check_visibility(const OpView *view, const Part *const *parts) {
    (void)view;
    const Attribute *visibility = parts[0]->attribute;
    return !visibility || is_visibility(visibility->string, visibility->string_length);
}

/* A declaration drops the names of its arguments, to which another project's C++ may give meaning.
 */
static bool loses_names(const OpReader *reader) {
    int named_count = 0;
    declared_arguments(reader, &named_count);
    const DialectDef *dialect = reader->def->dialect;
    return named_count && !at(reader->parser, '{') && !dialect->is_complete &&
           !dialect->is_built_in;
}

void read_function(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (fields[VISIBILITY])
        read_visibility(reader, fields + VISIBILITY);
    fields[NAME]->attribute = parse_symbol_name(parser);
    Type *type = read_signature(reader, fields + ARGUMENT_ATTRIBUTES, NULL);
    fields[TYPE]->attribute = make_type_attribute(reader->context, type);
    read_attributes(reader, true);
    if (loses_names(reader))
        fail_expected(parser, "a body for the named arguments");
    read_function_body(reader, fields + BODY);
}

static const Attribute *dictionary_at(const Part *dictionaries, int index) {
    const Attribute *array = dictionaries->attribute;
    return array && array->elements[index]->count ? array->elements[index] : NULL;
}

void write_annotated_type(Printer *printer, const Type *type, const Part *dictionaries, int index) {
    const Attribute *dictionary = dictionary_at(dictionaries, index);
    print_type(printer, type);
    if (dictionary) {
        print_text(printer, " ");
        print_attribute(printer, dictionary);
    }
}

static void write_results(Printer *printer, const Type *type, const Part *dictionaries) {
    int count = type->member_count - type->input_count;
    Type *const *results = type->members + type->input_count;
    bool is_bare = count == 1 && results[0]->kind != TYPE_FUNCTION && !dictionaries->attribute;
    print_text(printer, is_bare ? " -> " : " -> (");
    for (int i = 0; i < count; i++) {
        print_text(printer, i ? ", " : "");
        write_annotated_type(printer, results[i], dictionaries, i);
    }
    print_text(printer, is_bare ? "" : ")");
}

void write_signature(Printer *printer, const Type *type, const Part *const *dictionaries,
                     const Block *entry, bool is_variadic) {
    print_text(printer, "(");
    for (int i = 0; i < type->input_count; i++) {
        print_text(printer, i ? ", " : "");
        if (entry)
            print_argument(printer, entry->arguments[i], dictionary_at(dictionaries[0], i));
        else
            write_annotated_type(printer, type->members[i], dictionaries[0], i);
    }
    if (is_variadic)
        print_text(printer, type->input_count ? ", ..." : "...");
    print_text(printer, ")");
    if (type->member_count > type->input_count)
        write_results(printer, type, dictionaries[1]);
}

void write_function_body(const OpView *view, const Part *const *parts) {
    if (!parts[0]->regions->first)
        return;
    print_text(view->printer, " ");
    write_region(view, parts[0], 0);
}

void write_function(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    if (parts[VISIBILITY]->attribute) {
        print_text(printer, parts[VISIBILITY]->attribute->string);
        print_text(printer, " ");
    }
    print_property(printer, parts[NAME]->variable, parts[NAME]->attribute);
    write_signature(printer, parts[TYPE]->attribute->type, parts + ARGUMENT_ATTRIBUTES,
                    parts[BODY]->regions->first, false);
    write_attributes(view, true);
    write_function_body(view, parts + BODY);
}

bool can_write_dictionaries(const Part *dictionaries, int count) {
    const Attribute *array = dictionaries->attribute;
    for (int i = 0; array && i < array->count; i++) {
        if (array->elements[i]->kind != ATTRIBUTE_DICTIONARY)
            return false;
    }
    return !array || (array->count == count && any_has_entries(array->elements, count));
}

bool can_write_signature(const Type *type, const Part *const *dictionaries, const Block *entry) {
    if (type->kind != TYPE_FUNCTION || (entry && entry->argument_count != type->input_count))
        return false;
    for (int i = 0; entry && i < type->input_count; i++) {
        if (entry->arguments[i]->type != type->members[i])
            return false;
    }
    return can_write_dictionaries(dictionaries[0], type->input_count) &&
           can_write_dictionaries(dictionaries[1], type->member_count - type->input_count);
}

bool check_function(const OpView *view, const Part *const *parts) {
    return check_visibility(view, parts + VISIBILITY) &&
           can_write_signature(parts[TYPE]->attribute->type, parts + ARGUMENT_ATTRIBUTES,
                               parts[BODY]->regions->first);
}

/* ---- A function that has no field for its visibility ---- */

void read_public_function(OpReader *reader, Field *const *fields) {
    read_function(reader,
                  (Field *const[]){fields[0], NULL, fields[1], fields[2], fields[3], fields[4]});
}

void write_public_function(const OpView *view, const Part *const *parts) {
    const Part absent = {.attribute = NULL};
    write_function(
        view, (const Part *const[]){parts[0], &absent, parts[1], parts[2], parts[3], parts[4]});
}

bool check_public_function(const OpView *view, const Part *const *parts) {
    return !attribute_set_get(view->op->attributes, "sym_visibility") &&
           can_write_signature(parts[1]->attribute->type, parts + 2, parts[4]->regions->first);
}
