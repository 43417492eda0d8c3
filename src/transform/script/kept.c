#include "transform/script/kept.h"

#include "sql/transform/script/kept.sql.h"

static int bind_alias(Script *script, const char *name, const char *text) {
    Context *context = script->transformer->ir->context;
    Binding alias = {.name = arena_string(&script->arena, name + 1)};
    TRY(*name == '!' ? type_from_text(context, text, strlen(text), &alias.type)
                     : attribute_from_text(context, text, strlen(text), &alias.attribute));
    buffer_append(&script->bindings, &alias, sizeof alias);
    return alias.name ? buffer_status(&script->bindings) : IRDB_NOMEM;
}

int kept_bind_aliases(Script *script, const char *text, size_t length) {
    if (!memchr(text, '!', length) && !memchr(text, '#', length))
        return IRDB_OK;
    Query query =
        db_query(&script->transformer->ir->db, &SQL_KEPT_ALIASES, ARGS(arg_bytes(text, length)));
    while (query_next(&query))
        query.status = bind_alias(script, query_text(&query, 0), query_text(&query, 1));
    return query_end(&query);
}

static int add_sequence(Script *script, const char *name) {
    Buffer text = {0};
    Op *sequence = NULL;
    int status = db_text(&script->transformer->ir->db, &SQL_KEPT_SEQUENCE, ARGS(name), &text);
    const char *copy = arena_string(&script->arena, buffer_text(&text));
    const char *file = arena_printf(&script->arena, "<@%s>", name);
    buffer_free(&text);
    TRY(copy && file ? status : IRDB_NOMEM);
    if (!*copy)
        return IRDB_OK;
    TRY(script_make_op(script, file, copy, &sequence));
    TRY(typed_restore(script->transformer->ir->context, sequence));
    return script_append(script, sequence);
}

static int add_referred(Script *script, const Op *user, const Attribute *value) {
    for (int i = 0; value->kind == ATTRIBUTE_ARRAY && i < value->count; i++)
        TRY(add_referred(script, user, value->elements[i]));
    if (value->kind != ATTRIBUTE_SYMBOL || value->count != 1)
        return IRDB_OK;
    Op *symbol = NULL;
    TRY(script_resolve(script, user, value, &symbol));
    const char *name = value->elements[0]->string;
    return symbol || script_find_sequence(script, name) ? IRDB_OK : add_sequence(script, name);
}

/* What is added comes last, so the walk goes on to what that refers to. */
int kept_add_sequences(Script *script) {
    script->last_own = op_body(script->root)->last;
    for (const Op *op = script->root; op; op = op_following(op, script->root)) {
        if (!op->attributes || op_is(op, "transform.structured.match"))
            continue;
        for (int i = 0; i < op->attributes->count; i++)
            TRY(add_referred(script, op, op->attributes->entries[i].value));
    }
    return IRDB_OK;
}

typedef struct Kept {
    const char *name, *text; /* the name has its sigil */
} Kept;

static int add_kept(Script *script, char sigil, const char *name, const char *text, Buffer *list) {
    Kept kept = {arena_printf(&script->arena, "%c%s", sigil, name),
                 arena_string(&script->arena, text)};
    buffer_append(list, &kept, sizeof kept);
    return kept.name && kept.text ? buffer_status(list) : IRDB_NOMEM;
}

static int list_definitions(Script *script, Buffer *list, Buffer *text) {
    for (size_t i = 0; i < BUFFER_COUNT(&script->aliases, Binding); i++) {
        const Binding *alias = BUFFER_ITEMS(&script->aliases, Binding) + i;
        TRY(add_kept(script, alias->type ? '!' : '#', alias->name,
                     alias->type ? alias->type->text : alias->attribute->text, list));
    }
    const Op *end = script->last_own ? script->last_own->next : NULL;
    for (Op *op = op_body(script->root)->first; op != end; op = op->next) {
        if (!op_is(op, NAMED_SEQUENCE) || !op_body(op) || !op_symbol_name(op))
            continue;
        buffer_truncate(text, 0);
        TRY(typed_store(script->transformer->ir->context, op, NULL, text));
        TRY(add_kept(script, '@', op_symbol_name(op), buffer_text(text), list));
    }
    return IRDB_OK;
}

static int save(Script *script, Command *command, bool has_steps, Buffer *list, Buffer *text) {
    TRY(list_definitions(script, list, text));
    const Kept *kept = BUFFER_ITEMS(list, Kept);
    size_t count = BUFFER_COUNT(list, Kept);
    if (count && !has_steps) {
        buffer_truncate(text, 0);
        for (size_t i = 0; i < count; i++)
            buffer_printf(text, "%s%s", i ? " " : "", kept[i].name);
        TRY(step_begin(command, &(Step){.kind = "define", .text = buffer_text(text)}));
        TRY(step_end(command, buffer_status(text)));
    }
    for (size_t i = 0; i < count; i++)
        TRY(db_run(&command->ir->db, &SQL_KEEP,
                   ARGS(command->step_id, kept[i].name, kept[i].text)));
    return IRDB_OK;
}

int kept_save(Script *script, Command *command, bool has_steps) {
    Buffer list = {0};
    Buffer text = {0};
    int status = save(script, command, has_steps, &list, &text);
    buffer_free(&list);
    buffer_free(&text);
    return status;
}
