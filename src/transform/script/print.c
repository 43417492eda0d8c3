/* Printing an op of a script under the names that its values have there. */
#include "transform/script/script.h"

#include "model/text.h"
#include "syntax/print/print.h"

#include <stdlib.h>

static const char OWN_ROOT_PREFIX[] = "own.";

typedef struct Namer {
    const Op *op;
    const Value *root;
    IdMap numbers; /* of the values that have no name */
    Buffer spelt;
} Namer;

bool names_root(const char *name) {
    return strcspn(name, "#") == strlen(ROOT_NAME) && starts_with(name, ROOT_NAME);
}

int group_size(const Op *op, int first) {
    int end = first + 1;
    for (; end < op->result_count && op->results[end]->name; end++) {
        const char *number = strchr(op->results[end]->name, '#');
        if (!number || !strcmp(number, "#0"))
            break;
    }
    return end - first;
}

static void name_value(void *context, const Value *value, Buffer *out) {
    Namer *namer = context;
    int64_t key = address_key(value);
    if (value == namer->root) {
        buffer_puts(out, ROOT_NAME);
        return;
    }
    if (!value->name) {
        if (!idmap_get_id(&namer->numbers, key))
            out->failed |=
                idmap_put_id(&namer->numbers, key, (int64_t)namer->numbers.count + 1) != IRDB_OK;
        buffer_printf(out, "unnamed.%lld", (long long)idmap_get_id(&namer->numbers, key));
        return;
    }
    /* The printer defines the results of a group one by one, so those in the op lose their #. */
    const Op *around = value->op;
    while (around && around != namer->op)
        around = op_parent(around);
    buffer_puts(out, namer->root && names_root(value->name) ? OWN_ROOT_PREFIX : "");
    buffer_puts(out, around && is_digit(*value->name) && strchr(value->name, '#') ? "v" : "");
    for (const char *next = value->name; *next; next++)
        buffer_putc(out, (char)(around && *next == '#' ? '.' : *next));
}

void script_put_results(const Op *op, Buffer *out) {
    for (int i = 0, size = 0; i < op->result_count && op->results[0]->name; i += size) {
        const char *name = op->results[i]->name ? op->results[i]->name : "unnamed";
        size = group_size(op, i);
        buffer_printf(out, "%%%s%.*s", names_root(name) ? OWN_ROOT_PREFIX : "",
                      (int)strcspn(name, "#"), name);
        if (size > 1)
            buffer_printf(out, ":%d", size);
        buffer_puts(out, i + size < op->result_count ? ", " : " = ");
    }
}

static const char *spell_as_typed(void *context, const Op *op) {
    Namer *namer = context;
    Buffer *out = &namer->spelt;
    buffer_truncate(out, 0);
    for (char *next = (char *)op->typed; next && *next;) {
        char byte = *next++;
        const Value *used = byte == *TYPED_USE ? typed_use(op, strtol(next, &next, 10)) : NULL;
        buffer_putc(out, (char)(byte == *TYPED_USE || byte == *TYPED_NAME ? '%' : byte));
        if (used)
            name_value(namer, used, out);
    }
    return op->typed ? buffer_text(out) : NULL;
}

static int print(Context *context, Op *op, const Value *root, bool as_typed, Buffer *out) {
    Namer namer = {.op = op, .root = root};
    PrintOptions options = {.no_aliases = true,
                            .name_value = name_value,
                            .spell_op = as_typed ? spell_as_typed : NULL,
                            .hook_context = &namer};
    Buffer printed = {0};
    int status = print_op(context, op, &options, buffer_write, &printed);
    if (printed.length)
        buffer_truncate(&printed, printed.length - 1);
    const char *equals = op->result_count ? strstr(buffer_text(&printed), " = ") : NULL;
    script_put_results(op, out);
    buffer_puts(out, equals ? equals + strlen(" = ") : buffer_text(&printed));
    status = printed.failed || namer.spelt.failed || out->failed ? IRDB_NOMEM : status;
    buffer_free(&printed);
    buffer_free(&namer.spelt);
    idmap_free(&namer.numbers);
    return status;
}

int script_print_op(Context *context, Op *op, const Value *root, Buffer *out) {
    return print(context, op, root, false, out);
}

int script_print_as_typed(Context *context, Op *op, const Value *root, Buffer *out) {
    return print(context, op, root, true, out);
}
