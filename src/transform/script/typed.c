/* The syntax in which the user typed an op that only the opt tool can read: see Op.typed. In the
 * database such an op is in generic form, which irdb can read alone, with that text as one more
 * attribute. */
#include "transform/script/script.h"

int typed_restore(Context *context, Op *root) {
    for (Op *op = root; op; op = op_following(op, root)) {
        const Attribute *text = attribute_set_get(op->attributes, TYPED_ATTRIBUTE);
        if (!text)
            continue;
        op->typed = text->string;
        TRY(attribute_set_put(context, (NamedAttribute){.name = TYPED_ATTRIBUTE}, &op->attributes));
    }
    return IRDB_OK;
}

int typed_store(Context *context, Op *root, const Value *payload_root, Buffer *out) {
    for (Op *op = root; op; op = op_following(op, root)) {
        NamedAttribute typed = {.name = TYPED_ATTRIBUTE};
        if (!op->typed)
            continue;
        TRY(attribute_from_string(context, op->typed, strlen(op->typed), &typed.value));
        TRY(attribute_set_put(context, typed, &op->attributes));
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
