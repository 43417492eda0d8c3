/* Printing the entries of a replay as one script. */
#include "transform/replay/private.h"

#include "model/op_def.h"
#include "model/text.h"

#include <ctype.h>

typedef struct Writer {
    Replay *replay;
    Map taken; /* how often each name has been asked for */
    IdMap is_used;
    Buffer main, text;
} Writer;

/* ---- Names ---- */

/* `wanted` if that is free, and else with a number after it. */
static int take_name(Writer *writer, const char *wanted, size_t length, const char **name) {
    Arena *arena = &writer->replay->arena;
    int64_t *count = map_get(&writer->taken, wanted, length);
    *name = count ? NULL : arena_text(arena, wanted, length);
    while (count && (!*name || map_get(&writer->taken, *name, strlen(*name))))
        if (!(*name = arena_printf(arena, "%s%.*s_%lld", isdigit((unsigned char)*wanted) ? "v" : "",
                                   (int)length, wanted, (long long)++*count)))
            return IRDB_NOMEM;
    count = ARENA_NEW(arena, int64_t);
    return *name && count ? map_put(&writer->taken, *name, strlen(*name), count) : IRDB_NOMEM;
}

static int rename_results(Writer *writer, const Op *op, bool needs_names) {
    for (int i = 0, size = 0; i < op->result_count; i += size) {
        const char *old_name = op->results[i]->name;
        const char *wanted = old_name ? old_name : "result";
        const char *name = NULL;
        size = group_size(op, i);
        if (!old_name && !needs_names)
            continue;
        TRY(take_name(writer, wanted, strcspn(wanted, "#"), &name));
        for (int j = 0; j < size; j++)
            if (!(op->results[i + j]->name =
                      size == 1 ? name : arena_printf(&writer->replay->arena, "%s#%d", name, j)))
                return IRDB_NOMEM;
    }
    return IRDB_OK;
}

static int rename_arguments(Writer *writer, const Block *block) {
    for (int i = 0; i < block->argument_count; i++) {
        const char **name = &block->arguments[i]->name;
        const char *wanted = *name ? *name : "argument";
        TRY(take_name(writer, wanted, strlen(wanted), name));
    }
    return IRDB_OK;
}

/* The names inside an op's typed text stay, unless the script has other uses for them. */
static int rename_typed(Writer *writer, Op *op) {
    Buffer *out = &writer->text;
    buffer_truncate(out, 0);
    for (const char *next = op->typed; *next;) {
        buffer_putc(out, *next);
        if (*next++ != *TYPED_NAME)
            continue;
        size_t start = out->length;
        size_t length = (size_t)(skip_suffix(next) - next);
        bool is_taken = map_get(&writer->taken, next, length) != NULL;
        buffer_printf(out, "%s%.*s", is_taken ? "inner." : "", (int)length, next);
        while (!out->failed && map_get(&writer->taken, out->data + start, out->length - start))
            buffer_putc(out, '_');
        next += length;
    }
    op->typed = out->failed ? NULL : arena_string(&writer->replay->arena, buffer_text(out));
    return op->typed ? IRDB_OK : IRDB_NOMEM;
}

static bool is_in_typed(const Op *op) {
    return op && (op->typed || is_in_typed(op_parent(op)));
}

static int rename_inside(Writer *writer, const Entry *entry) {
    const Op *module = op_parent(entry->first);
    for (Op *op = entry->first; op; op = op_following(op, module)) {
        if (is_in_typed(op_parent(op)))
            continue;
        if (op != entry->last)
            TRY(rename_results(writer, op, true));
        if (op->typed)
            TRY(rename_typed(writer, op));
        for (int i = 0; !op->typed && i < op->region_count; i++)
            for (const Block *block = op->regions[i].first; block; block = block->next)
                TRY(rename_arguments(writer, block));
    }
    return IRDB_OK;
}

/* The last definition of a name keeps it, so a replay ends with the session's handles. */
static int rename_values(Writer *writer) {
    const Entry *entries = BUFFER_ITEMS(&writer->replay->entries, Entry);
    size_t count = BUFFER_COUNT(&writer->replay->entries, Entry);
    TRY(take_name(writer, ROOT_NAME, strlen(ROOT_NAME), &writer->replay->first_root->name));
    for (size_t i = count; i-- > 0;) {
        const Op *module = op_parent(entries[i].first);
        TRY(rename_results(writer, entries[i].last,
                           entries[i].is_isolated ||
                               idmap_get_id(&writer->is_used, address_key(entries[i].last))));
        for (const Op *op = module; op; op = op_following(op, module))
            for (int j = 0; j < op->operand_count; j++)
                if (op->operands[j]->op)
                    TRY(idmap_put_id(&writer->is_used, address_key(op->operands[j]->op), 1));
    }
    for (size_t i = 0; i < count; i++)
        TRY(rename_inside(writer, &entries[i]));
    return IRDB_OK;
}

/* ---- Text ---- */

static void put_indented(Buffer *out, const char *indent, const char *text) {
    for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        buffer_printf(out, "%s%.*s\n", indent, (int)length, text);
    }
}

static bool needs_irdb(const Op *op) {
    const char *name = op->name->text;
    return starts_with(name, "transform.sql.") || starts_with(name, "transform.pattern.") ||
           (op->name->def && op->name->def->is_from_op_file);
}

static int put_op(Writer *writer, Op *root, const Value *payload_root, const char *indent,
                  Buffer *out) {
    for (const Op *op = root; op; op = op_following(op, root))
        writer->replay->needs_irdb |= needs_irdb(op);
    buffer_truncate(&writer->text, 0);
    TRY(script_print_as_typed(writer->replay->ir->context, root, payload_root, &writer->text));
    put_indented(out, indent, buffer_text(&writer->text));
    return IRDB_OK;
}

/* A named sequence is needed if a needed op refers to it, or to a module that has it. */
static int want_symbols(Writer *writer, const Attribute *value);

static int want_symbols_in(Writer *writer, const Op *root) {
    for (const Op *op = root; op; op = op_following(op, root))
        for (int i = 0; op->attributes && i < op->attributes->count; i++)
            TRY(want_symbols(writer, op->attributes->entries[i].value));
    return IRDB_OK;
}

static int want_symbols(Writer *writer, const Attribute *value) {
    if (value->kind == ATTRIBUTE_ARRAY || value->kind == ATTRIBUTE_DICTIONARY)
        for (int i = 0; i < value->count; i++)
            TRY(want_symbols(writer, value->elements[i]));
    const Buffer *sequences = &writer->replay->sequences;
    for (size_t i = 0; value->kind == ATTRIBUTE_SYMBOL && i < BUFFER_COUNT(sequences, Op *); i++) {
        const Op *symbol = BUFFER_ITEMS(sequences, Op *)[i];
        if (!op_symbol_name(symbol) ||
            strcmp(op_symbol_name(symbol), value->elements[0]->string) != 0 ||
            idmap_get_id(&writer->is_used, address_key(symbol)))
            continue;
        TRY(idmap_put_id(&writer->is_used, address_key(symbol), 1));
        TRY(want_symbols_in(writer, symbol));
    }
    return IRDB_OK;
}

static int put_symbols(Writer *writer) {
    Replay *replay = writer->replay;
    TRY(buffer_status(&replay->sequences));
    for (size_t i = 0; i < BUFFER_COUNT(&replay->entries, Entry); i++)
        TRY(want_symbols_in(writer, op_parent(BUFFER_ITEMS(&replay->entries, Entry)[i].first)));
    for (size_t i = 0; i < BUFFER_COUNT(&replay->sequences, Op *); i++) {
        Op *symbol = BUFFER_ITEMS(&replay->sequences, Op *)[i];
        if (idmap_get_id(&writer->is_used, address_key(symbol)))
            TRY(put_op(writer, symbol, NULL, "", &replay->definitions));
    }
    return IRDB_OK;
}

static int put_ops(Writer *writer, const Entry *entry, Buffer *out) {
    if (entry->comment)
        buffer_printf(out, "  // %s\n", entry->comment);
    for (Op *op = entry->first; op; op = op->next)
        TRY(put_op(writer, op, writer->replay->first_root, "  ", out));
    return IRDB_OK;
}

static void put_names(Buffer *out, Value *const *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%%%s", i ? ", " : "", values[i]->name);
}

static void put_types(Buffer *out, Value *const *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", values[i]->type->text);
}

/* The values that the entry uses and earlier ones define, each once. */
static int find_inputs(const Entry *entry, int64_t number, Buffer *inputs) {
    const Op *module = op_parent(entry->first);
    IdMap seen = {0};
    int status = IRDB_OK;
    for (const Op *op = module; op; op = op_following(op, module)) {
        for (int i = 0; status == IRDB_OK && i < op->operand_count; i++) {
            Value *value = op->operands[i];
            if (value->id < number && !idmap_get(&seen, address_key(value)))
                BUFFER_PUSH(inputs, Value *, value);
            status = idmap_put(&seen, address_key(value), value);
        }
    }
    idmap_free(&seen);
    return status == IRDB_OK ? buffer_status(inputs) : status;
}

/* The sequence only reads its arguments: its ops consume copies of them. */
static int put_sequence(Writer *writer, const Entry *entry, Value **inputs, size_t count) {
    Buffer *out = &writer->replay->definitions;
    size_t result_count = (size_t)entry->last->result_count;
    buffer_printf(out, "transform.named_sequence @replay_step_%lld(", (long long)entry->step);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%%given.%zu: %s {transform.readonly}", i ? ", " : "", i,
                      inputs[i]->type->text);
    buffer_puts(out, ") -> (");
    put_types(out, entry->last->results, result_count);
    buffer_puts(out, ") {\n");
    for (size_t i = 0; i < count; i++) {
        /* A member of a group cannot be defined alone. */
        if (strchr(inputs[i]->name, '#') &&
            !(inputs[i]->name = arena_printf(&writer->replay->arena, "copy.%zu", i)))
            return IRDB_NOMEM;
        buffer_printf(out, "  %%%s = transform.merge_handles %%given.%zu : %s\n", inputs[i]->name,
                      i, inputs[i]->type->text);
    }
    TRY(put_ops(writer, entry, out));
    buffer_puts(out, result_count ? "  transform.yield " : "  transform.yield");
    put_names(out, entry->last->results, result_count);
    buffer_puts(out, result_count ? " : " : "");
    put_types(out, entry->last->results, result_count);
    buffer_puts(out, "\n}\n");
    return IRDB_OK;
}

static int put_isolated(Writer *writer, const Entry *entry, Value **inputs, size_t count) {
    Buffer *out = &writer->main;
    const char **names = ARENA_ARRAY(&writer->replay->arena, const char *, count + 1);
    if (!names)
        return IRDB_NOMEM;
    buffer_puts(out, "  ");
    script_put_results(entry->last, out);
    buffer_printf(out, "transform.include @replay_step_%lld failures(%s) (", (long long)entry->step,
                  entry->was_silenced ? "suppress" : "propagate");
    put_names(out, inputs, count);
    buffer_puts(out, ") : (");
    put_types(out, inputs, count);
    buffer_puts(out, ") -> (");
    put_types(out, entry->last->results, (size_t)entry->last->result_count);
    buffer_puts(out, ")\n");
    for (size_t i = 0; i < count; i++)
        names[i] = inputs[i]->name;
    TRY(put_sequence(writer, entry, inputs, count));
    for (size_t i = 0; i < count; i++)
        inputs[i]->name = names[i];
    return IRDB_OK;
}

static int put_entry(Writer *writer, const Entry *entry, int64_t number) {
    if (!entry->is_isolated)
        return put_ops(writer, entry, &writer->main);
    Buffer inputs = {0};
    int status = find_inputs(entry, number, &inputs);
    if (status == IRDB_OK)
        status = put_isolated(writer, entry, BUFFER_ITEMS(&inputs, Value *),
                              BUFFER_COUNT(&inputs, Value *));
    buffer_free(&inputs);
    return status;
}

static int put_script(Writer *writer, Buffer *out) {
    Replay *replay = writer->replay;
    TRY(rename_values(writer));
    TRY(put_symbols(writer));
    for (size_t i = 0; i < BUFFER_COUNT(&replay->entries, Entry); i++)
        TRY(put_entry(writer, BUFFER_ITEMS(&replay->entries, Entry) + i, (int64_t)i + 1));
    buffer_puts(out, "module attributes {transform.with_named_sequence} {\n");
    put_indented(out, "  ", buffer_text(&replay->definitions));
    buffer_printf(out, "  transform.named_sequence @%s(%%root: %s) {\n", DEFAULT_ENTRY,
                  replay->first_root->type->text);
    put_indented(out, "  ", buffer_text(&writer->main));
    buffer_puts(out, "    transform.yield\n  }\n}\n");
    return replay->definitions.failed || writer->main.failed ? IRDB_NOMEM : buffer_status(out);
}

int replay_write(Replay *replay, Buffer *out) {
    Writer writer = {.replay = replay};
    int status = put_script(&writer, out);
    map_free(&writer.taken);
    idmap_free(&writer.is_used);
    buffer_free(&writer.main);
    buffer_free(&writer.text);
    return status;
}
