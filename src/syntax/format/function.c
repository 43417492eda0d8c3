/* `private @name(%a: type {attributes}) -> (type {attributes}) attributes {...} { body }` */
#include "syntax/format/format.h"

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
static int read_arguments(OpReader *reader) {
    Parser *parser = reader->parser;
    int count = 0;
    bool more = open_list(parser, '(', ')');
    for (bool are_named = at(parser, TOKEN_VALUE); more; more = continue_list(parser, ')')) {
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

void read_function(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Token first = parser->token;
    if (is_visibility(first.text, first.length) && accept(parser, TOKEN_WORD))
        fields[VISIBILITY]->attribute =
            make_string(reader->context, first.text, first.length, NULL);
    fields[NAME]->attribute = parse_symbol_name(parser);

    size_t type_mark = parser->types.length;
    size_t mark = parser->stack.length;
    int input_count = read_arguments(reader);
    fields[ARGUMENT_ATTRIBUTES]->attribute = take_dictionaries(parser, mark);
    if (accept(parser, TOKEN_ARROW))
        read_results(parser);
    fields[RESULT_ATTRIBUTES]->attribute = take_dictionaries(parser, mark);
    Type *type = make_function_type(reader->context, ITEMS_SINCE(&parser->types, type_mark, Type *),
                                    input_count, COUNT_SINCE(&parser->types, type_mark, Type *));
    fields[TYPE]->attribute = make_type_attribute(reader->context, type);

    read_attributes(reader, true);
    if (at(parser, '{')) {
        const char *start = parser->token.text;
        read_region(reader, fields[BODY]);
        if (!reader->op->regions->first)
            fail_at(parser, start, "custom op '%s' expected non-empty function body",
                    reader->op->name->text);
    }
    parser->arguments.length = reader->argument_mark;
}

static const Attribute *dictionary_at(const Part *dictionaries, int index) {
    const Attribute *array = dictionaries->attribute;
    return array && array->elements[index]->count ? array->elements[index] : NULL;
}

static void write_annotated_type(Printer *printer, const Type *type, const Attribute *dictionary) {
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
        write_annotated_type(printer, results[i], dictionary_at(dictionaries, i));
    }
    print_text(printer, is_bare ? "" : ")");
}

void write_function(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Type *type = parts[TYPE]->attribute->type;
    const Block *entry = parts[BODY]->regions->first;
    if (parts[VISIBILITY]->attribute) {
        print_text(printer, parts[VISIBILITY]->attribute->string);
        print_text(printer, " ");
    }
    print_property(printer, parts[NAME]->variable, parts[NAME]->attribute);
    print_text(printer, "(");
    for (int i = 0; i < type->input_count; i++) {
        const Attribute *dictionary = dictionary_at(parts[ARGUMENT_ATTRIBUTES], i);
        print_text(printer, i ? ", " : "");
        if (entry)
            print_argument(printer, entry->arguments[i], dictionary);
        else
            write_annotated_type(printer, type->members[i], dictionary);
    }
    print_text(printer, ")");
    if (type->member_count > type->input_count)
        write_results(printer, type, parts[RESULT_ATTRIBUTES]);
    write_attributes(view, true);
    if (entry) {
        print_text(printer, " ");
        write_region(view, parts[BODY], 0);
    }
}

static bool check_dictionaries(const Attribute *array, int count) {
    for (int i = 0; array && i < array->count; i++) {
        if (array->elements[i]->kind != ATTRIBUTE_DICTIONARY)
            return false;
    }
    return !array || (array->count == count && any_has_entries(array->elements, count));
}

bool check_function(const OpView *view, const Part *const *parts) {
    (void)view;
    const Type *type = parts[TYPE]->attribute->type;
    const Attribute *visibility = parts[VISIBILITY]->attribute;
    const Block *entry = parts[BODY]->regions->first;
    if (type->kind != TYPE_FUNCTION || (entry && entry->argument_count != type->input_count))
        return false;
    for (int i = 0; entry && i < type->input_count; i++) {
        if (entry->arguments[i]->type != type->members[i])
            return false;
    }
    return (!visibility || is_visibility(visibility->string, visibility->string_length)) &&
           check_dictionaries(parts[ARGUMENT_ATTRIBUTES]->attribute, type->input_count) &&
           check_dictionaries(parts[RESULT_ATTRIBUTES]->attribute,
                              type->member_count - type->input_count);
}
