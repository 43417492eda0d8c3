/* The syntax in which the user typed an op that only the opt tool can read: see Op.typed. In the
 * database such an op is in generic form, which irdb can read alone, with that text as one more
 * attribute. */
#include "transform/script/script.h"

static int set_attribute(Context *context, Op *op, Attribute *value) {
    Buffer entries = {0};
    for (int i = 0; op->attributes && i < op->attributes->count; i++)
        if (strcmp(op->attributes->entries[i].name, TYPED_ATTRIBUTE) != 0)
            buffer_append(&entries, &op->attributes->entries[i], sizeof(NamedAttribute));
    const char *name = context_string(context, TYPED_ATTRIBUTE, strlen(TYPED_ATTRIBUTE));
    if (value)
        BUFFER_PUSH(&entries, NamedAttribute, .name = name, .value = value);
    int status = name ? buffer_status(&entries) : IRDB_NOMEM;
    if (status == IRDB_OK)
        status = attribute_set_from_entries(context, BUFFER_ITEMS(&entries, NamedAttribute),
                                            (int)BUFFER_COUNT(&entries, NamedAttribute),
                                            &op->attributes);
    buffer_free(&entries);
    return status;
}

int typed_restore(Context *context, Op *root) {
    for (Op *op = root; op; op = op_following(op, root)) {
        const Attribute *text = attribute_set_get(op->attributes, TYPED_ATTRIBUTE);
        if (!text)
            continue;
        op->typed = text->string;
        TRY(set_attribute(context, op, NULL));
    }
    return IRDB_OK;
}

int typed_store(Context *context, Op *root, const Value *payload_root, Buffer *out) {
    for (Op *op = root; op; op = op_following(op, root)) {
        Attribute *text = NULL;
        if (!op->typed)
            continue;
        TRY(attribute_from_string(context, op->typed, strlen(op->typed), &text));
        TRY(set_attribute(context, op, text));
    }
    TRY(script_print_op(context, root, payload_root, out));
    return typed_restore(context, root);
}

const Value *typed_use(const Op *root, long number) {
    for (const Op *op = root; op; number -= op->operand_count, op = op_following(op, root))
        if (number >= 0 && number < op->operand_count)
            return op->operands[number];
    return NULL;
}
