/* A handle that the SQL of an op reads as h_NAME becomes an operand that goes by that name. It is
 * then checked, logged and replayed like any other. */
#include "transform/opfile/sql_text.h"
#include "transform/script/script.h"

typedef struct Search {
    const char *name;
    size_t length;
    Value *exact, *alike; /* SQL takes no notice of case */
} Search;

static void consider(Search *search, Value *const *values, int count) {
    for (int i = 0; i < count; i++) {
        const char *name = values[i]->name;
        if (name && strlen(name) == search->length &&
            !strncasecmp(name, search->name, search->length))
            *(strncmp(name, search->name, search->length) ? &search->alike : &search->exact) =
                values[i];
    }
}

/* Outermost and earliest first, so that the nearest definition wins. */
static void consider_before(Search *search, const Op *user) {
    if (!user->block || op_is(user, NAMED_SEQUENCE))
        return;
    consider_before(search, op_parent(user));
    consider(search, user->block->arguments, user->block->argument_count);
    for (const Op *op = user->block->first; op != user; op = op->next)
        consider(search, op->results, op->result_count);
}

static bool is_in_sequence(const Op *op) {
    return op && (op_is(op, NAMED_SEQUENCE) || is_in_sequence(op_parent(op)));
}

static Value *find_handle(const Script *script, const Op *user, Search search) {
    for (size_t i = 0; !is_in_sequence(user) && i < BUFFER_COUNT(&script->bindings, Binding); i++) {
        const Binding *binding = BUFFER_ITEMS(&script->bindings, Binding) + i;
        consider(&search, binding->group, binding->group_size);
    }
    consider(&search, BUFFER_ITEMS(&script->given, Value *),
             (int)BUFFER_COUNT(&script->given, Value *));
    consider_before(&search, user);
    return search.exact ? search.exact : search.alike;
}

static int set_tables(Script *script, Op *op, const Buffer *text) {
    Context *context = script->transformer->ir->context;
    NamedAttribute tables = {.name = "tables"};
    TRY(buffer_status(text));
    TRY(attribute_from_text(context, text->data, text->length, &tables.value));
    return attribute_set_put(context, tables, &op->attributes);
}

static int add_operand(Script *script, Op *op, Value *handle, const char *table, size_t length) {
    const Attribute *names = attribute_set_get(op->attributes, "tables");
    int name_count = names && names->kind == ATTRIBUTE_ARRAY ? names->count : 0;
    for (int i = 0; i < name_count; i++) {
        const char *name = names->elements[i]->string;
        if (name && strlen(name) == length && !strncasecmp(name, table, length))
            return IRDB_OK;
    }
    Value **operands = ARENA_ARRAY(&script->arena, Value *, op->operand_count + 1);
    if (!operands)
        return IRDB_NOMEM;
    Buffer text = {0};
    buffer_putc(&text, '[');
    for (int i = 0; i < op->operand_count; i++) {
        operands[i] = op->operands[i];
        buffer_printf(&text, "%s, ", i < name_count ? names->elements[i]->text : "unit");
    }
    buffer_printf(&text, "\"%.*s\"]", (int)length, table);
    operands[op->operand_count++] = handle;
    op->operands = operands;
    int status = set_tables(script, op, &text);
    buffer_free(&text);
    return status;
}

static int pass_to(Script *script, Op *op, const char *sql) {
    for (const char *end = sql; *sql; sql = end) {
        end = sql_skip_token(sql);
        size_t quotes = strchr("\"`[", *sql) && end - sql > 2;
        const char *table = sql + quotes;
        size_t length = (size_t)(end - table) - quotes;
        if (length <= 2 || strncasecmp(table, "h_", 2) != 0)
            continue;
        Value *handle = find_handle(script, op, (Search){.name = table + 2, .length = length - 2});
        if (handle)
            TRY(add_operand(script, op, handle, table, length));
    }
    return IRDB_OK;
}

int script_pass_handles_to_sql(Script *script) {
    for (size_t i = 0; i < BUFFER_COUNT(&script->outermost, Op *); i++) {
        Op *root = BUFFER_ITEMS(&script->outermost, Op *)[i];
        for (Op *op = root; op; op = op_following(op, root)) {
            const Attribute *sql = attribute_set_get(op->attributes, "sql");
            if (sql && sql->string && starts_with(op->name->text, "transform.sql."))
                TRY(pass_to(script, op, sql->string));
        }
    }
    return IRDB_OK;
}
