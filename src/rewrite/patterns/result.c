/* From the terms of a result to ops in memory. Those go through generic text, as the parser
 * completes some ops. */
#include "rewrite/patterns/result.h"

#include "catalog/catalog.h"
#include "model/literal.h"
#include "syntax/parse/parse.h"

#include <strings.h>

#define DRAFT_NEW(draft, type, count) NEW((draft)->context, &(draft)->arena, type, (count) + 1)

/* Ends the draft: matches like this one are skipped. */
#define REFUSE(draft, ...)                                                                         \
    do {                                                                                           \
        (draft)->recipe->refusal =                                                                 \
            allocated((draft)->context, arena_printf(&(draft)->pattern->arena, __VA_ARGS__));      \
        context_escape((draft)->context, IRDB_ERROR);                                              \
    } while (0)

/* ---- Attributes ---- */

/* NULL if the type has no such constant. */
static Attribute *make_literal(Draft *draft, const Type *type, const char *literal) {
    buffer_truncate(&draft->text, 0);
    bool fits = put_literal_attribute(&draft->text, type, literal);
    require(draft->context, buffer_status(&draft->text));
    return fits ? attribute_named(draft->context, draft->text.data) : NULL;
}

/* A number has the type of its field, or else the one that MLIR would give it. */
static Attribute *make_attribute(Draft *draft, const OpDef *def, const AttributeTerm *term) {
    if (!term->literal)
        return term->name ? draft->inputs[term->name->index].attribute : term->value;
    int field = def ? find_property(def, term->key) : -1;
    const Type *type = field < 0 ? NULL : def->variables[field].type;
    static const char *const FALLBACKS[] = {"i64", "f64", "i1"};
    Attribute *number = type ? make_literal(draft, type, term->literal) : NULL;
    for (size_t i = 0; !type && !number && i < COUNT_OF(FALLBACKS); i++)
        number = make_literal(draft, type_named(draft->context, FALLBACKS[i]), term->literal);
    if (!number)
        REFUSE(draft, "'%s' cannot be %s", term->key, term->literal);
    return number;
}

static Attribute *find_entry(const Draft *draft, const char *key) {
    const NamedAttribute *entries = BUFFER_ITEMS(&draft->entries, NamedAttribute);
    for (size_t i = 0; i < BUFFER_COUNT(&draft->entries, NamedAttribute); i++) {
        if (entries[i].name == key)
            return entries[i].value;
    }
    return NULL;
}

/* Unless there is one of that name, which is interned. */
static void add_entry(Draft *draft, const OpName *op, const char *key, Attribute *value) {
    if (value && !find_entry(draft, key))
        PUSH(draft->context, &draft->entries, NamedAttribute,
             {key, value, op_name_has_property(op, key)});
}

/* Gives the op the entries, and the defaults of its other fields. */
static void take_entries(Draft *draft, Op *op) {
    const OpDef *def = op->name->def;
    FOR_EACH_VARIABLE (i, def ? def->categories[PROPERTY] : 0)
        add_entry(draft, op->name, def->variables[i].name, def->variables[i].default_value);
    op->attributes =
        intern_attribute_set(draft->context, BUFFER_ITEMS(&draft->entries, NamedAttribute),
                             (int)BUFFER_COUNT(&draft->entries, NamedAttribute));
    draft->entries.length = 0;
}

/* ---- Ops ---- */

/* Shares out the operands or the results among their fields. Unless the pattern gives the segment
 * sizes, what the single fields leave goes to the first lists that take it. */
static void assign_fields(Draft *draft, NewOp *made, Category category) {
    const OpDef *def = made->op.name->def;
    bool is_operand = category == OPERAND;
    int segments = is_operand ? def->segments : def->result_segments;
    int count = is_operand ? made->op.operand_count : made->op.result_count;
    const Variable **fields = made->fields + (is_operand ? 0 : made->op.operand_count);
    const Attribute *given = segments < 0 ? NULL : find_entry(draft, def->variables[segments].name);
    int64_t sizes[MOST_VARIABLES];
    int spare = count - def->fixed_counts[category];
    int share = segments < 0 && def->list_counts[category] ? spare / def->list_counts[category] : 0;
    int field_count = 0;
    int slot = 0;
    FOR_EACH_VARIABLE (i, def->categories[category]) {
        const Variable *field = &def->variables[i];
        int64_t size = field->arity == SINGLE     ? 1
                       : segments < 0             ? share
                       : field->arity == OPTIONAL ? spare > 0
                                                  : spare;
        if (given && given->integers && field_count < given->count)
            size = given->integers[field_count];
        size = sizes[field_count++] = size < 0 ? 0 : size > count - slot ? count - slot : size;
        spare -= field->arity == SINGLE ? 0 : (int)size;
        while (size--)
            fields[slot++] = field;
    }
    if (segments >= 0)
        add_entry(draft, made->op.name, def->variables[segments].name,
                  make_integer_array(draft->context, 32, sizes, field_count));
}

static Value *make_input(Draft *draft, int index) {
    Value *value = DRAFT_NEW(draft, Value, 0);
    *value = (Value){.id = index + 1, .type = draft->inputs[index].type};
    if (!type_is_known(value->type))
        REFUSE(draft, "the type of an operand is not known");
    return value;
}

static void add_results(Draft *draft, NewOp *made) {
    const Term *term = made->term;
    Type *stated = term->type_of ? make_input(draft, term->type_of->index)->type : term->type;
    for (int i = 0; i < made->op.result_count; i++) {
        Value *result = made->op.results[i] = DRAFT_NEW(draft, Value, 0);
        *result = (Value){.op = &made->op, .type = term->user ? stated : draft->results[i]};
        if (stated && !i && result->type != stated)
            REFUSE(draft, "the result is %s, and the op gives %s", stated->text,
                   result->type->text);
    }
}

/* Adds the op or the number, after its operands. */
static NewOp *make_op(Draft *draft, const Term *term) {
    int first_rest = draft->pattern->name_count;
    int operand_count =
        term->operand_count + (term->has_rest ? draft->input_count - first_rest : 0);
    int result_count = term->user ? 1 : draft->result_count;
    NewOp *made = DRAFT_NEW(draft, NewOp, 0);
    made->term = term;
    made->slot_count = operand_count + result_count;
    made->slots = DRAFT_NEW(draft, Value *, made->slot_count);
    made->fields = DRAFT_NEW(draft, const Variable *, made->slot_count);
    made->op = (Op){.name = term->op,
                    .operands = made->slots,
                    .operand_count = operand_count,
                    .results = made->slots + operand_count,
                    .result_count = result_count};
    for (const Term *operand = term->operands; operand; operand = operand->next)
        made->slots[operand->position] = operand->name ? make_input(draft, operand->name->index)
                                                       : make_op(draft, operand)->op.results[0];
    for (int i = term->operand_count; i < operand_count; i++)
        made->slots[i] = make_input(draft, first_rest + i - term->operand_count);
    add_results(draft, made);
    made->op.id = draft->op_count;
    draft->ops[draft->op_count++] = made;
    if (!term->op)
        return made;
    for (const AttributeTerm *each = term->attributes; each; each = each->next)
        add_entry(draft, term->op, each->key, make_attribute(draft, term->op->def, each));
    if (term->op->def && term->op->def->has_fields) {
        assign_fields(draft, made, OPERAND);
        assign_fields(draft, made, RESULT);
    }
    take_entries(draft, &made->op);
    return made;
}

/* ---- Constants ---- */

/* The attribute that is the op's value, if it is one that holds numbers; else NULL. Without fields
 * there is only its name to go by. */
static const char *constant_key(Context *context, const OpName *name) {
    if (!has_trait(name, TRAIT_CONSTANT))
        return NULL;
    const OpDef *def = name->def;
    const RolePart *part = find_role_part(def, TRAIT_CONSTANT, "value");
    const char *key = part ? part->attribute : intern_string(context, "value", strlen("value"));
    if (!def->has_fields)
        return strcasecmp(strchr(name->text, '.'), ".constant") ? NULL : key;
    int field = find_property(def, key);
    return field >= 0 && !def->variables[field].default_value ? key : NULL;
}

/* Makes `op` the first constant that can hold the value, in the dialect of the op `like`. */
static bool find_constant(Draft *draft, const char *like, Op *op, Attribute *value) {
    const DialectDef *dialect = find_dialect(draft->context, like, strlen(like));
    Buffer *names = &draft->text;
    buffer_truncate(names, 0);
    if (dialect)
        require(draft->context, catalog_list_ops(draft->context, dialect, names));
    for (size_t i = 0; i < BUFFER_COUNT(names, OpName *); i++) {
        op->name = BUFFER_ITEMS(names, OpName *)[i];
        const char *key = constant_key(draft->context, op->name);
        if (!key)
            continue;
        add_entry(draft, op->name, key, value);
        take_entries(draft, op);
        if (!find_fault(draft, op))
            return true;
    }
    return false;
}

static void make_constant(Draft *draft, NewOp *made) {
    const Term *term = made->term;
    const Type *type = made->op.results[0]->type;
    Attribute *value = make_literal(draft, type, term->literal);
    if (!value)
        REFUSE(draft, "%s is not a constant of type %s", term->literal, type->text);
    if (!find_constant(draft, draft->pattern->terms[0]->op->text, &made->op, value) &&
        !(term->user && find_constant(draft, term->user->op->text, &made->op, value)) &&
        !find_constant(draft, "arith.constant", &made->op, value))
        REFUSE(draft, "no op is known for a constant of type %s", type->text);
}

/* ---- Text ---- */

static void put_entries(Buffer *text, const AttributeSet *set, bool are_properties) {
    const char *separator = are_properties ? " <{" : " {";
    for (int i = 0; set && i < set->count; i++) {
        const NamedAttribute *entry = &set->entries[i];
        if (entry->is_property != are_properties)
            continue;
        buffer_puts(text, separator);
        put_keyword_or_string(text, entry->name, strlen(entry->name));
        buffer_printf(text, " = %s", entry->value->text);
        separator = ", ";
    }
    if (*separator == ',')
        buffer_puts(text, are_properties ? "}>" : "}");
}

static void put_types(Buffer *text, const char *before, Value *const *values, int count) {
    buffer_printf(text, "%s(", before);
    for (int i = 0; i < count; i++)
        buffer_printf(text, "%s%s", i ? ", " : "", values[i]->type->text);
    buffer_putc(text, ')');
}

/* Returns the name that the input has in the text. */
static const char *bind_input(Draft *draft, int index) {
    Value **input = &draft->recipe->inputs[index];
    if (*input)
        return (*input)->name;
    Arena *arena = &draft->pattern->arena;
    const char *name = allocated(draft->context, arena_printf(arena, "v%d", index));
    *input = NEW(draft->context, arena, Value, 1);
    **input = (Value){.id = index + 1, .type = draft->inputs[index].type, .name = name};
    PUSH(draft->context, &draft->bindings, Binding, {.name = name, .value = *input});
    return name;
}

static void put_op(Draft *draft, const NewOp *made) {
    Buffer *text = &draft->text;
    const Op *op = &made->op;
    if (made->term->user)
        buffer_printf(text, "%%r%d = ", (int)op->id);
    put_string_literal(text, op->name->text, op->name->length);
    buffer_putc(text, '(');
    for (int i = 0; i < op->operand_count; i++) {
        buffer_puts(text, i ? ", " : "");
        if (op->operands[i]->op)
            buffer_printf(text, "%%r%d", (int)op->operands[i]->op->id);
        else
            buffer_printf(text, "%%%s", bind_input(draft, (int)op->operands[i]->id - 1));
    }
    buffer_putc(text, ')');
    put_entries(text, op->attributes, true);
    put_entries(text, op->attributes, false);
    put_types(text, " : ", op->operands, op->operand_count);
    put_types(text, " -> ", op->results, op->result_count);
    buffer_putc(text, '\n');
}

/* ---- The whole ---- */

static void finish_ops(Draft *draft) {
    for (int i = 0; i < draft->op_count; i++) {
        const NewOp *made = draft->ops[i];
        const Term *term = made->term;
        if (term->user && !made->op.results[0]->type)
            REFUSE(draft, "nothing settles the type of '%s'; put ': TYPE' or ': $name' after it",
                   term->op ? term->op->text : term->literal);
    }
    for (int i = 0; i < draft->op_count; i++) {
        NewOp *made = draft->ops[i];
        const char *fault = made->op.name ? find_fault(draft, &made->op) : NULL;
        if (fault)
            REFUSE(draft, "'%s' would not verify: %s", made->op.name->text, fault);
        if (!made->op.name)
            make_constant(draft, made);
    }
}

static void write_recipe(void *argument) {
    Draft *draft = argument;
    const Term *result = draft->pattern->result;
    for (int i = 0; i < draft->result_count; i++) {
        if (!type_is_known(draft->results[i]))
            REFUSE(draft, "the op is held as written, and its type is not known");
    }
    if (!result->op && draft->result_count != 1)
        REFUSE(draft, "the op has %d results, and the rule gives one", draft->result_count);
    if (result->name) {
        const Type *type = make_input(draft, result->name->index)->type;
        if (type != draft->results[0])
            REFUSE(draft, "$%s is %s, and the op gives %s", result->name->text, type->text,
                   draft->results[0]->text);
        return;
    }
    make_op(draft, result);
    settle_types(draft);
    finish_ops(draft);
    Recipe *recipe = draft->recipe;
    recipe->op_count = draft->op_count;
    recipe->input_count = draft->input_count;
    recipe->inputs = NEW(draft->context, &draft->pattern->arena, Value *, draft->input_count + 1);
    buffer_truncate(&draft->text, 0);
    for (int i = 0; i < draft->op_count; i++)
        put_op(draft, draft->ops[i]);
    require(draft->context, buffer_status(&draft->text));
}

static int read_back(Draft *draft) {
    Pattern *pattern = draft->pattern;
    ParseOptions options = {.is_fragment = true,
                            .bindings = BUFFER_ITEMS(&draft->bindings, Binding),
                            .binding_count = (int)BUFFER_COUNT(&draft->bindings, Binding)};
    Parsed parsed = {0};
    Source source;
    int status = source_from_text(&source, pattern->ir->diagnostics, "<result>", draft->text.data,
                                  draft->text.length);
    if (status == IRDB_OK)
        status = parse_source(draft->context, &pattern->arena, &source, &options, &parsed);
    if (status == IRDB_OK)
        draft->recipe->first = op_body(parsed.root)->first;
    source_close(&source);
    return status;
}

int recipe_make(Pattern *pattern, const Input *inputs, int input_count, Type **results,
                int result_count, Recipe **recipe) {
    Draft draft = {.pattern = pattern,
                   .context = pattern->ir->context,
                   .inputs = inputs,
                   .input_count = input_count,
                   .results = results,
                   .result_count = result_count,
                   .recipe = *recipe = ARENA_NEW(&pattern->arena, Recipe)};
    if (!*recipe)
        return IRDB_NOMEM;
    int status = context_guard(draft.context, write_recipe, &draft);
    if (status == IRDB_OK && draft.op_count)
        status = read_back(&draft);
    checker_free(&draft.checker);
    buffer_free(&draft.text);
    buffer_free(&draft.entries);
    buffer_free(&draft.bindings);
    arena_free(&draft.arena);
    return (*recipe)->refusal ? IRDB_OK : status;
}
