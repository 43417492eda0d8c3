/* Each function that takes `why` says whether the op keeps a rule, and if not, appends why. */
#include "catalog/checks/check.h"

#include "catalog/checks/constraint.h"
#include "catalog/checks/lines.h"
#include "catalog/checks/roles.h"

#include <stdlib.h>

Symbol resolve_symbol(Checker *checker, const Op *op, const char *attribute,
                      const Attribute *reference) {
    Symbol symbol = {.name = NULL};
    checker->is_particular = true;
    if (reference->kind == ATTRIBUTE_SYMBOL)
        require(checker->context, checker->resolve(checker, op, attribute, reference, &symbol));
    return symbol;
}

static bool is_listed(const char *names, const OpName *name) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (text_is(names, length, name->text))
            return true;
    }
    return false;
}

/* Appends "a b" as 'a' or 'b'. */
static void put_alternatives(Buffer *why, const char *names) {
    buffer_putc(why, '\'');
    for (; *names; names++) {
        if (*names == ' ')
            buffer_puts(why, "' or '");
        else
            buffer_putc(why, *names);
    }
    buffer_putc(why, '\'');
}

/* ---- Fields ---- */

static void put_member(Buffer *why, const Part *part, int index) {
    buffer_printf(why, "%s '%s'", category_name(part->variable->category), part->variable->name);
    if (part->variable->arity == VARIADIC)
        buffer_printf(why, " #%d", index);
}

static bool meets_constraint(const Part *part, Buffer *why) {
    const Constraint *constraint = part->variable->constraint;
    for (int i = 0; constraint && i < part->count; i++) {
        const Type *type = part->values[i]->type;
        if (type && !constraint_holds(constraint, type)) {
            put_member(why, part, i);
            return fault(why, " must be %s, not '%.200s'", constraint_wording(constraint),
                         type->text);
        }
    }
    return true;
}

static bool may_be_same_tensor(const Type *a, const Type *b) {
    for (int i = 0; i < a->rank && i < b->rank; i++) {
        if (a->shape[i] != b->shape[i] && a->shape[i] != DYNAMIC_SIZE &&
            b->shape[i] != DYNAMIC_SIZE)
            return false;
    }
    return a->kind == TYPE_TENSOR && b->kind == TYPE_TENSOR && a->element == b->element &&
           (a->rank == b->rank || a->rank < 0 || b->rank < 0);
}

static bool keeps_rule(const OpView *view, const Part *part, Buffer *why) {
    const Variable *variable = part->variable;
    const Part *source = &view->parts[variable->source];
    const char *source_name = source->variable->name;
    bool is_fixed = variable->rule == RULE_FIXED;
    Type *from = is_fixed ? NULL : first_type(source);
    if (!is_fixed && !from && !variable->is_pairwise)
        return true;
    int count = rule_count(variable, from, source->count);
    if (count >= 0 && count != part->count)
        return fault(why, "has %d in '%s', but '%s' calls for %d", part->count, variable->name,
                     source_name, count);
    for (int i = 0; i < part->count; i++) {
        const Type *type = part->values[i]->type;
        Type *each = variable->is_pairwise ? source->values[i]->type : from;
        const Type *wanted = apply_rule(view->context, variable, each, i);
        if (!type || !wanted || type == wanted ||
            (variable->is_lenient && may_be_same_tensor(type, wanted)))
            continue;
        put_member(why, part, i);
        buffer_printf(why, " must be '%.200s'", wanted->text);
        if (!is_fixed)
            buffer_printf(why, " to go with '%s'", source_name);
        return fault(why, ", not '%.200s'", type->text);
    }
    return true;
}

static bool has_shape_of_region(const Part *part, int index, Buffer *why) {
    const Variable *variable = part->variable;
    const Region *region = &part->regions[index];
    const Op *last = region->first ? region->first->last : NULL;
    bool is_counted_right = region->first ? !region->first->next : variable->arity == OPTIONAL;
    if (variable->has_one_block && !is_counted_right) {
        put_member(why, part, index);
        return fault(why, " must have one block, not %d", region->block_count);
    }
    /* A block with no terminator at all is the fault of another rule. */
    if (variable->terminator && last && last->name != variable->terminator &&
        (is_terminator(last) || !last->name->def)) {
        put_member(why, part, index);
        return fault(why, " must end with '%s', not '%s'", variable->terminator->text,
                     last->name->text);
    }
    return true;
}

static bool fields_hold(const OpView *view, Buffer *why) {
    const OpDef *def = view->def;
    VariableSet values = def->categories[OPERAND] | def->categories[RESULT];
    FOR_EACH_VARIABLE (i, values) {
        if (!meets_constraint(&view->parts[i], why))
            return false;
    }
    FOR_EACH_VARIABLE (i, values & ~def->checks->defaults) {
        if (def->variables[i].rule && !keeps_rule(view, &view->parts[i], why))
            return false;
    }
    FOR_EACH_VARIABLE (i, def->categories[REGION]) {
        for (int j = 0; j < view->parts[i].count; j++) {
            if (!has_shape_of_region(&view->parts[i], j, why))
                return false;
        }
    }
    return true;
}

/* ---- `check` lines ---- */

static bool are_typed(Value *const *values, int count) {
    while (count && values[count - 1]->type)
        count--;
    return !count;
}

static bool knows_every_type(const Op *op) {
    for (int i = 0; i < op->region_count; i++) {
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            if (!are_typed(block->arguments, block->argument_count) ||
                (block->last && !are_typed(block->last->operands, block->last->operand_count)))
                return false;
        }
    }
    return are_typed(op->operands, op->operand_count) && are_typed(op->results, op->result_count);
}

static void put_message(Evaluation *evaluation, const Check *check, Buffer *why) {
    const OpDef *def = evaluation->view->def;
    VariableSet shown = check->message->hole ? 0 : check->named & ~def->categories[REGION];
    for (const Phrase *phrase = check->message; phrase; phrase = phrase->next) {
        buffer_puts(why, phrase->text);
        if (phrase->hole)
            put_datum(why, evaluate(evaluation, phrase->hole));
    }
    const char *separator = ": ";
    FOR_EACH_VARIABLE (i, shown) {
        buffer_printf(why, "%s'%s' is ", separator, def->variables[i].name);
        put_datum(why, field_datum(evaluation, i));
        separator = ", ";
    }
}

static bool checks_hold(Checker *checker, const OpView *view, Buffer *why) {
    Evaluation evaluation = {.view = view, .checker = checker};
    for (const Check *check = view->def->checks->first; check; check = check->next) {
        if (check->custom) {
            if (knows_every_type(view->op) && !check->custom->holds(view, why))
                return false;
        } else if (is_false(evaluate(&evaluation, check->condition))) {
            put_message(&evaluation, check, why);
            return false;
        }
    }
    return true;
}

static bool is_rightly_placed(const Op *op, Buffer *why) {
    const char *parents = op->name->def->checks->parents;
    const Op *parent = op_parent(op);
    if (!parents || !parent || is_listed(parents, parent->name))
        return true;
    buffer_puts(why, "must be directly in ");
    put_alternatives(why, parents);
    return fault(why, ", not in '%s'", parent->name->text);
}

static bool references_resolve(Checker *checker, const OpView *view, Buffer *why) {
    for (const Reference *each = view->def->checks->references; each; each = each->next) {
        const char *field = view->def->variables[each->variable].name;
        const Attribute *reference = view->parts[each->variable].attribute;
        if (!reference)
            continue;
        Symbol symbol = resolve_symbol(checker, view->op, field, reference);
        if (symbol.is_missing)
            return fault(why, "attribute '%s' names %.200s, which does not exist", field,
                         reference->text);
        if (symbol.name && *each->ops && !is_listed(each->ops, symbol.name)) {
            buffer_printf(why, "attribute '%s' must name a ", field);
            put_alternatives(why, each->ops);
            return fault(why, ", but %.200s is a '%s'", reference->text, symbol.name->text);
        }
    }
    return true;
}

/* ---- One op ---- */

typedef struct Request {
    Checker *checker;
    const Op *op;
    FaultHandler *handle;
    void *context;
} Request;

/* Returns `holds`. */
static bool conclude(const Request *request, OpRule rule, bool holds) {
    Checker *checker = request->checker;
    if (holds)
        return true;
    checker->is_particular = true;
    require(checker->context, buffer_status(&checker->why));
    require(checker->context,
            request->handle(request->context, request->op, rule, buffer_text(&checker->why)));
    buffer_truncate(&checker->why, 0);
    return false;
}

static void check_requested_op(void *argument) {
    const Request *request = argument;
    Checker *checker = request->checker;
    const Op *op = request->op;
    Buffer *why = &checker->why;
    OpView view;
    conclude(request, OP_RULE_TERMINATOR, blocks_are_ended(op, why));
    if (!op->name->def)
        return;
    conclude(request, OP_RULE_FUNCTION, function_takes_inputs(op, why));
    bool calls_rightly = conclude(request, OP_RULE_CALL, call_fits_callee(checker, op, why));
    conclude(request, OP_RULE_RETURN, return_fits_function(op, why));
    bool is_in_place = conclude(request, OP_RULE_YIELD, yield_fits_parent(op, why));
    if (is_in_place && !conclude(request, OP_RULE_FIELDS, is_rightly_placed(op, why)))
        return;
    const OpHooks *hooks = op->name->def->hooks;
    if (hooks->is_of_earlier_version && hooks->is_of_earlier_version(op))
        return;
    if (!op->name->def->has_fields ||
        !conclude(request, OP_RULE_FIELDS, bind_fields(checker->context, op, &view, why)))
        return;
    if (calls_rightly)
        conclude(request, OP_RULE_SYMBOL, references_resolve(checker, &view, why));
    if (conclude(request, OP_RULE_FIELDS,
                 fields_hold(&view, why) && checks_hold(checker, &view, why)))
        conclude(request, OP_RULE_BRANCH, branch_fits_blocks(&view, why));
}

/* All that the verdict on most ops depends on. Few of these make up most of any IR. */
enum { MOST_LIKE_WORDS = 24, LIKENESS_COUNT = 512 };
typedef struct Likeness {
    size_t count; /* which may pass the limit */
    uintptr_t words[MOST_LIKE_WORDS];
} Likeness;

static void add_word(Likeness *likeness, uintptr_t word) {
    if (likeness->count < MOST_LIKE_WORDS)
        likeness->words[likeness->count] = word;
    likeness->count++;
}

static void add_types(Likeness *likeness, Value *const *values, int count) {
    add_word(likeness, (uintptr_t)count);
    for (int i = 0; i < count; i++)
        add_word(likeness, (uintptr_t)values[i]->type);
}

static void add_op(Likeness *likeness, const Op *op) {
    add_word(likeness, (uintptr_t)op->name);
    add_word(likeness, (uintptr_t)op->attributes);
    add_types(likeness, op->operands, op->operand_count);
    add_types(likeness, op->results, op->result_count);
}

/* False if the op's verdict depends on more. */
static bool take_likeness(const Op *op, Likeness *likeness) {
    const Op *parent = op_parent(op);
    if (op->successor_count || !parent || has_trait(op->name, TRAIT_RETURN) ||
        has_trait(op->name, TRAIT_YIELD))
        return false;
    likeness->count = 0;
    add_word(likeness, (uintptr_t)parent->name);
    add_op(likeness, op);
    for (int i = 0; i < op->region_count; i++) {
        const Block *block = op->regions[i].first;
        const Op *last = block ? block->last : NULL;
        if (!last || block->next || last->region_count || last->successor_count)
            return false;
        add_types(likeness, block->arguments, block->argument_count);
        add_op(likeness, last);
    }
    return likeness->count <= MOST_LIKE_WORDS;
}

static size_t slot_of(const Likeness *likeness) {
    uint64_t sum = 0;
    for (size_t i = 0; i < likeness->count; i++)
        sum = 5 * sum + likeness->words[i];
    return (size_t)(hash_combine(0, sum) >> 32) % LIKENESS_COUNT;
}

int check_op(Checker *checker, const Op *op, FaultHandler *handle, void *context) {
    Likeness likeness, *slot = NULL;
    /* A held op's operands are in text order, and its terminators may be implicit. */
    if (op_is_written(op) || (!op->name->def && !op->region_count))
        return IRDB_OK;
    if (take_likeness(op, &likeness)) {
        if (!checker->passed && !(checker->passed = calloc(LIKENESS_COUNT, sizeof(Likeness))))
            return IRDB_NOMEM;
        slot = &checker->passed[slot_of(&likeness)];
        if (slot->count == likeness.count &&
            !memcmp(slot->words, likeness.words, likeness.count * sizeof(uintptr_t)))
            return IRDB_OK;
    }
    checker->is_particular = false;
    arena_reset(&checker->scratch);
    TRY(context_guard(checker->context, check_requested_op,
                      &(Request){checker, op, handle, context}));
    if (slot && !checker->is_particular)
        *slot = likeness;
    return IRDB_OK;
}

const char *op_rule_name(OpRule rule) {
    static const char *const NAMES[OP_RULE_COUNT] = {
        "op_fields",  "function_type", "call_type",  "return_type",
        "yield_type", "branch_type",   "symbol_use", "missing_terminator"};
    return NAMES[rule];
}

void checker_free(Checker *checker) {
    free(checker->passed);
    arena_free(&checker->scratch);
    buffer_free(&checker->why);
}
