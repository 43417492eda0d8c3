/* The `type` and `attribute` entries of a description. Each is compiled when first asked for. */
#include "catalog/private.h"

#include "syntax/parametric/parametric.h"

static const char *const KEYS[] = {"summary", "parameters", "format", "alias", NULL};

typedef struct ParametricEntry {
    ParametricDef def;
    const Entry *entry;
    Context *context;
    bool is_begun;
} ParametricEntry;

static Map *entries_of(Dialect *dialect, int sigil) {
    return sigil == '!' ? &dialect->types : &dialect->attributes;
}

/* The entry that results from laying one over another. Its `parameters` and `format` go together.
 */
static const Entry *lay_over(Context *context, const Entry *under, const Entry *over) {
    bool has_syntax = find_line(over->lines, over->line_count, "parameters") ||
                      find_line(over->lines, over->line_count, "format");
    Entry *both = COPY(context, &context->arena, Entry, over, 1);
    both->lines = NEW(context, &context->arena, DefLine, COUNT_OF(KEYS));
    both->line_count = 0;
    for (const char *const *key = KEYS; *key; key++) {
        const DefLine *line = find_line(over->lines, over->line_count, *key);
        if (!line && (!has_syntax || !strcmp(*key, "alias") || !strcmp(*key, "summary")))
            line = find_line(under->lines, under->line_count, *key);
        if (line)
            both->lines[both->line_count++] = *line;
    }
    return both;
}

void add_parametric(Context *context, Dialect *dialect, const Entry *entry) {
    char sigil = strcmp(entry->head.key, "type") ? '#' : '!';
    Cursor names = cursor_on(context, &entry->head);
    check_keys(context, entry, KEYS);
    do {
        const char *mnemonic = take_name(&names, ", ", "a name");
        take_text(&names, ",");
        const char *name = allocated(
            context, arena_printf(&context->arena, "%c%s.%s", sigil, dialect->def.name, mnemonic));
        ParametricEntry *earlier = map_get(entries_of(dialect, sigil), mnemonic, strlen(mnemonic));
        if (earlier && dialect->has_built_in && is_built_in(&earlier->entry->head) &&
            !is_built_in(&entry->head)) {
            if (dialect->is_in_overlay)
                fail_cursor(&names, 0, "an overlay can't change '%s', on which built-in C relies",
                            name);
            continue;
        }
        if (earlier) {
            earlier->entry = lay_over(context, earlier->entry, entry);
            continue;
        }
        ParametricEntry *added = NEW(context, &context->arena, ParametricEntry, 1);
        *added = (ParametricEntry){
            {.name = name, .mnemonic = mnemonic, .dialect = &dialect->def}, entry, context, false};
        require(context, map_put(entries_of(dialect, sigil), mnemonic, strlen(mnemonic), added));
    } while (has_more(&names));
}

static void compile_parameter(Cursor *cursor, ParametricDef *def, Variable *parameter) {
    Context *context = cursor->context;
    *parameter = (Variable){.name = take_name(cursor, ": ", "the name of a parameter"),
                            .category = PROPERTY};
    for (const Variable *other = def->parameters; other < parameter; other++) {
        if (other->name == parameter->name)
            fail_cursor(cursor, strlen(other->name), "there is a parameter named '%s' already",
                        other->name);
    }
    take_expected(cursor, ":");
    parameter->kind = take_kind(cursor, def->dialect);
    parameter->type = parameter->kind->type ? type_named(context, parameter->kind->type) : NULL;
    if (take_text(cursor, "*")) {
        parameter->arity = VARIADIC;
        parameter->default_value = make_array(context, NULL, 0);
    } else if (take_text(cursor, "?") || is_flag(parameter)) {
        parameter->arity = OPTIONAL;
    } else if (take_text(cursor, "=")) {
        const char *text = take_balanced(cursor, "a default value");
        parameter->default_value = parameter_from_text(context, parameter, text);
        if (!parameter->default_value)
            fail_cursor(cursor, strlen(text), "the default is not of the kind '%s'",
                        parameter->kind->name);
    }
    if (*cursor->next && !is_space(*cursor->next))
        fail_cursor(cursor, 0, "expected a space between two parameters");
}

static void compile_parameters(Context *context, ParametricDef *def, const DefLine *line) {
    Cursor cursor = cursor_on(context, line);
    size_t most = 1;
    for (const char *next = line->value; *next; next++)
        most += *next == ':';
    def->parameters = NEW(context, &context->arena, Variable, most);
    for (def->parameter_count = 0; has_more(&cursor); def->parameter_count++) {
        if (def->parameter_count == MOST_VARIABLES)
            fail_cursor(&cursor, 0, "there may be at most %d parameters", MOST_VARIABLES);
        compile_parameter(&cursor, def, &def->parameters[def->parameter_count]);
    }
}

static const char *compile_alias(Context *context, const ParametricDef *def, const DefLine *line) {
    Cursor cursor = cursor_on(context, line);
    const char *name = *line->value ? line->value : def->mnemonic;
    if (!starts_identifier(*name) || *skip_suffix(name) || strchr(name, '.'))
        fail_cursor(&cursor, 0, "expected the name of an alias, with no '#', '!' or '.'");
    /* As in MLIR, a last digit is kept apart from the number that follows. */
    const char *gap = is_digit(name[strlen(name) - 1]) ? "_" : "";
    return allocated(context, arena_printf(&context->arena, "%c%s%s", def->name[0], name, gap));
}

static void compile_entry(void *argument) {
    ParametricEntry *found = argument;
    Context *context = found->context;
    const Entry *entry = found->entry;
    const DefLine *parameters = find_line(entry->lines, entry->line_count, "parameters");
    const DefLine *format = find_line(entry->lines, entry->line_count, "format");
    const DefLine *alias = find_line(entry->lines, entry->line_count, "alias");
    if (alias)
        found->def.alias = compile_alias(context, &found->def, alias);
    if (parameters)
        compile_parameters(context, &found->def, parameters);
    if (parameters && !format) {
        Cursor cursor = cursor_on(context, parameters);
        fail_cursor(&cursor, 0, "parameters need a format");
    }
    found->def.is_bracketed = true;
    if (format)
        compile_pieces(context, &found->def, format);
}

/* An entry is there while it is compiled, so that those which name each other have an end. */
const ParametricDef *look_up_parametric(Context *context, DialectDef *dialect, Token name) {
    ParametricEntry *found =
        map_get(entries_of((Dialect *)dialect, name.kind), name.text, name.length);
    if (found && !found->is_begun) {
        found->is_begun = true;
        int status = compile_nested(context, found->entry, compile_entry, found);
        found->is_begun = status == IRDB_OK;
        require(context, status);
    }
    return found ? &found->def : NULL;
}

const ParametricDef *take_parametric(Cursor *cursor, DialectDef *own) {
    char sigil = take_text(cursor, "!") ? '!' : '#';
    take_expected(cursor, sigil == '#' ? "#" : "");
    const char *start = cursor->next;
    const char *name = take_name(cursor, KIND_STOPS, "a name");
    const ParametricDef *def =
        look_up_parametric(cursor->context, own, (Token){sigil, name, strlen(name)});
    if (!def)
        def = find_parametric(cursor->context, start - 1, strlen(name) + 1);
    if (!def)
        fail_unknown(cursor, sigil == '!' ? "type" : "attribute", name,
                     nearest_key(entries_of((Dialect *)own, sigil), name));
    return def;
}
