#include "transform/script/knobs.h"

#include "model/context.h"

static bool is_alternatives(const Op *op) {
    return op_is(op, "transform.tune.alternatives");
}

static const char *selection_name(const Op *knob) {
    return is_alternatives(knob) ? "selected_region_attr" : "selected";
}

const char *knob_name(const Op *op) {
    if (op->operand_count || !(is_alternatives(op) || op_is(op, "transform.tune.knob")))
        return NULL;
    const Attribute *name = attribute_set_get(op->attributes, "name");
    return name && name->kind == ATTRIBUTE_STRING ? name->string : NULL;
}

bool knob_is_selected(const Op *knob) {
    return attribute_set_get(knob->attributes, selection_name(knob)) != NULL;
}

static void list_within(Op *root, Buffer *knobs) {
    for (Op *op = root; op; op = op_following(op, root))
        if (knob_name(op))
            BUFFER_PUSH(knobs, Op *, op);
}

int knobs_list(Script *script, Op *entry, Buffer *knobs) {
    Buffer symbols = {0};
    int status = entry ? script_collect_symbols(script, entry, &symbols) : IRDB_OK;
    list_within(entry, knobs);
    for (size_t i = 0; i < BUFFER_COUNT(&symbols, Op *); i++)
        list_within(BUFFER_ITEMS(&symbols, Op *)[i], knobs);
    buffer_free(&symbols);
    return status == IRDB_OK ? buffer_status(knobs) : status;
}

static int number_regions(Context *context, const Op *op, Attribute **numbers) {
    Buffer text = {0};
    buffer_putc(&text, '[');
    for (int i = 0; i < op->region_count; i++)
        buffer_printf(&text, "%s%d", i ? ", " : "", i);
    buffer_putc(&text, ']');
    int status =
        text.failed ? IRDB_NOMEM : attribute_from_text(context, text.data, text.length, numbers);
    buffer_free(&text);
    return status;
}

int knob_options(Script *script, const Op *knob, const Attribute **options) {
    Attribute *given = attribute_set_get(knob->attributes, "options");
    if (is_alternatives(knob))
        TRY(number_regions(script->transformer->ir->context, knob, &given));
    *options = given && given->kind == ATTRIBUTE_ARRAY ? given : NULL;
    return IRDB_OK;
}

static bool is_same_number(const Attribute *a, const Attribute *b) {
    return a->kind == b->kind && (a->kind == ATTRIBUTE_INTEGER || a->kind == ATTRIBUTE_FLOAT) &&
           a->bare_length == b->bare_length && !memcmp(a->text, b->text, a->bare_length);
}

static Attribute *find_option(const Attribute *options, const Attribute *value) {
    Attribute *found = NULL;
    for (int i = 0; i < options->count; i++) {
        if (is_same_number(options->elements[i], value))
            found = options->elements[i];
        if (options->elements[i] == value)
            return options->elements[i];
    }
    return found;
}

int knob_select(Script *script, Op *knob, Attribute *value) {
    const Attribute *options = NULL;
    TRY(knob_options(script, knob, &options));
    Attribute *option = options ? find_option(options, value) : value;
    NamedAttribute selection = {selection_name(knob), option, .is_property = true};
    if (option || !options)
        return attribute_set_put(script->transformer->ir->context, selection, &knob->attributes);
    return FAIL(script->transformer->ir->diagnostics, knob->location.place,
                "the knob \"%s\" cannot be %s: its options are %s", knob_name(knob), value->text,
                options->text);
}
