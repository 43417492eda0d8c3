/* What the log keeps of an op, so that it can be read and replayed. */
#include "transform/run.h"

#include "sql/interpreter/record.sql.h"
#include "syntax/print.h"

#include <stdlib.h>

typedef struct Namer {
    Run *run;
    const Op *op;
    IdMap numbers; /* of the values that have no name */
} Namer;

/* The entry's argument is %root, whatever the script calls it, and nothing else is. */
static void name_value(void *context, const Value *value, Buffer *out) {
    Namer *namer = context;
    intptr_t key = (intptr_t)value;
    if (idmap_get(&namer->run->handle_of, key) == namer->run->root) {
        buffer_puts(out, "root");
        return;
    }
    if (!value->name) {
        if (!idmap_get_id(&namer->numbers, key))
            out->failed |=
                idmap_put_id(&namer->numbers, key, (int64_t)namer->numbers.count + 1) != IRDB_OK;
        buffer_printf(out, "unnamed.%lld", (long long)idmap_get_id(&namer->numbers, key));
        return;
    }
    /* The printer defines the results of a group one by one, so those inside the op lose their #.
     */
    const Op *around = value->op;
    while (around && around != namer->op)
        around = op_parent(around);
    for (const char *next = value->name; *next; next++)
        buffer_putc(out, around && *next == '#' ? '.' : *next);
    if (!strcmp(value->name, "root"))
        buffer_puts(out, ".1");
}

/* Appends `%a, %b:2 = `, as the script had it. */
static void put_results(Namer *namer, Buffer *out) {
    const Op *op = namer->op;
    for (int i = 0; i < op->result_count && op->results[0]->name; i++) {
        const char *name = op->results[i]->name;
        const char *mark = name ? strchr(name, '#') : NULL;
        const char *next = i + 1 < op->result_count ? op->results[i + 1]->name : NULL;
        const char *next_mark = next ? strchr(next, '#') : NULL;
        if (mark && next_mark && strcmp(next_mark, "#0") != 0)
            continue;
        buffer_putc(out, '%');
        if (mark)
            buffer_printf(out, "%.*s:%ld", (int)(mark - name), name,
                          strtol(mark + 1, NULL, 10) + 1);
        else
            name_value(namer, op->results[i], out);
        buffer_puts(out, i + 1 < op->result_count ? ", " : " = ");
    }
}

int record_text(Run *run, Node *node) {
    if (node->text)
        return IRDB_OK;
    Namer namer = {.run = run, .op = node->op};
    PrintOptions options = {.no_aliases = true, .name_value = name_value, .hook_context = &namer};
    Buffer printed = {0};
    Buffer text = {0};
    int status = print_op(run->ir->context, node->op, &options, buffer_write, &printed);
    const char *equals = node->op->result_count ? strstr(buffer_text(&printed), " = ") : NULL;
    put_results(&namer, &text);
    buffer_puts(&text, equals ? equals + strlen(" = ") : buffer_text(&printed));
    if (status == IRDB_OK && !text.failed && !printed.failed)
        node->text = arena_text(&run->arena, text.data, text.length - 1);
    buffer_free(&printed);
    buffer_free(&text);
    idmap_free(&namer.numbers);
    return node->text || status != IRDB_OK ? status : IRDB_NOMEM;
}

/* The result that holds the unit's root alone, or NULL. */
static int find_new_root(Run *run, const Node *node, Arg *index) {
    *index = NULL_ARG;
    for (int i = 0; run->consumed_unit && i < node->op->result_count; i++) {
        const Sql *sql = NULL;
        int64_t holds_root = 0;
        TRY(table_sql(run, node->results[i]->table, &SQL_HOLDS_ONLY, &sql));
        TRY(db_integer(run->db, sql, ARGS(run->unit), &holds_root));
        if (holds_root && node->results[i]->kind == HANDLE_OP)
            *index = arg_integer(i);
    }
    return IRDB_OK;
}

int record_for_replay(Run *run, const Node *node, bool was_silenced) {
    Arg new_root;
    TRY(find_new_root(run, node, &new_root));
    Buffer symbols = {0};
    Buffer text = {0};
    int status = script_collect_symbols(&run->script, node->op, &symbols);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&symbols, Op *); i++)
        status = print_op(run->ir->context, BUFFER_ITEMS(&symbols, Op *)[i],
                          &(PrintOptions){.no_aliases = true}, buffer_write, &text);
    if (status == IRDB_OK)
        status = db_run(run->db, &SQL_RECORD_REPLAY,
                        ARGS(run->command.step_id, run->root->type->text, run->consumed_unit,
                             new_root, was_silenced, buffer_text(&text)));
    buffer_free(&symbols);
    buffer_free(&text);
    return status;
}
