/* From a dialect's text, or from parameters, to the one type or attribute that they stand for. */
#include "syntax/parametric/parametric.h"

/* Interns what `context->text` holds. */
static DialectValue intern_value(Context *context, Described described) {
    require(context, buffer_status(&context->text));
    if (context->text.data[0] == '!')
        return (DialectValue){
            .type = intern_type(context, &(Type){.kind = TYPE_DIALECT, .described = described})};
    Attribute prototype = {.kind = ATTRIBUTE_DIALECT, .described = described};
    return (DialectValue){.attribute = intern_attribute(context, &prototype)};
}

typedef struct Making {
    Printer printer;
    const ParametricDef *def;
    Attribute **values;
    DialectValue made;
} Making;

static void spell_and_intern(void *argument) {
    Making *making = argument;
    const ParametricDef *def = making->def;
    Context *context = making->printer.context;
    const Buffer *data = &making->printer.out;
    print_text(&making->printer, def->mnemonic);
    print_parameters(&making->printer, def, making->values);
    require(context, buffer_status(data));

    bool is_pretty = is_pretty_dialect_data(data->data, data->data + data->length);
    Buffer *out = begin_text(context);
    buffer_printf(out, "%c%s%c", def->name[0], def->dialect->name, is_pretty ? '.' : '<');
    buffer_append(out, data->data, data->length);
    buffer_puts(out, is_pretty ? "" : ">");
    require(context, buffer_status(out));
    making->made = find_dialect_value(context, out->data, out->length);
    if (making->made.type || making->made.attribute)
        return;
    Attribute **kept =
        COPY(context, &context->arena, Attribute *, making->values, def->parameter_count + 1);
    making->made = intern_value(context, (Described){def, kept});
}

/* The part of it that is in use is a key of Context.parametric. */
typedef struct Recipe {
    const ParametricDef *def;
    Attribute *values[MOST_VARIABLES + 1];
} Recipe;

DialectValue make_parametric(Context *context, const ParametricDef *def, Attribute *const *values) {
    Recipe recipe = {def, {NULL}};
    size_t size = offsetof(Recipe, values) + (size_t)def->parameter_count * sizeof(Attribute *);
    for (int i = 0; i < def->parameter_count; i++)
        recipe.values[i] = values[i] ? values[i] : def->parameters[i].default_value;
    const DialectValue *known = map_get(&context->parametric, (const char *)&recipe, size);
    if (known)
        return *known;

    Making making = {{.context = context}, def, recipe.values, {0}};
    int status = context_guard(context, spell_and_intern, &making);
    buffer_free(&making.printer.out);
    require(context, status);
    const char *key = COPY(context, &context->arena, char, (const char *)&recipe, size);
    DialectValue *made = COPY(context, &context->arena, DialectValue, &making.made, 1);
    require(context, map_put(&context->parametric, key, size, made));
    return *made;
}

Type *make_described_type(Context *context, const char *name, Attribute *const *values) {
    return make_parametric(context, find_parametric(context, name, strlen(name)), values).type;
}

Attribute *make_described_attribute(Context *context, const char *name, Attribute *const *values) {
    return make_parametric(context, find_parametric(context, name, strlen(name)), values).attribute;
}

typedef struct Fitting {
    Parser parser;
    const ParametricDef *def;
    Attribute **values;
} Fitting;

static void parse_whole_text(void *argument) {
    Fitting *fitting = argument;
    Parser *parser = &fitting->parser;
    if (parser->text[1 + strlen(fitting->def->dialect->name)] == '<')
        parser->end--;
    lex_from(parser, parser->text + strlen(fitting->def->name));
    parse_parameters(parser, fitting->def, fitting->values);
    if (!at(parser, TOKEN_END))
        fail_expected(parser, "nothing more");
}

/* The text is read by a parser of its own, within the limits that `outer` has left. */
static bool fits(Parser *outer, const ParametricDef *def, Token text, Attribute **values) {
    Fitting fitting = {.def = def, .values = values};
    parser_init(&fitting.parser, outer->context, text.text, text.length);
    fitting.parser.depth = outer->depth + 1;
    fitting.parser.allowance = outer->allowance;
    bool is_read = try_parsing(&fitting.parser, parse_whole_text, &fitting);
    if (!outer->source)
        outer->allowance = fitting.parser.allowance;
    return is_read;
}

DialectValue intern_dialect_text(Parser *parser, const char *text, size_t length) {
    Context *context = parser->context;
    DialectValue value = find_dialect_value(context, text, length);
    if (value.type || value.attribute)
        return value;
    if (!parser->source)
        spend(parser, length);
    const ParametricDef *def = find_parametric(context, text, length);
    Attribute *values[MOST_VARIABLES] = {0};
    if (!def || !fits(parser, def, (Token){*text, text, length}, values)) {
        buffer_append(begin_text(context), text, length);
        return intern_value(context, (Described){def, NULL});
    }
    value = make_parametric(context, def, values);
    Map *known = value.type ? &context->types : &context->attributes;
    if (!map_get(known, text, length)) {
        const char *spelling = COPY(context, &context->arena, char, text, length);
        void *meaning = value.type ? (void *)value.type : (void *)value.attribute;
        require(context, map_put(known, spelling, length, meaning));
    }
    return value;
}
