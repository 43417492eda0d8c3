#include "transform/script/params.h"

#include "base/suggest.h"
#include "model/text.h"
#include "transform/handles/handle.h"
#include "transform/script/knobs.h"

static const char INTEGER_PARAM[] = "!transform.param<";

/* ---- Values ---- */

static int try_attribute(Script *script, const char *text, Attribute **value) {
    Ir *ir = script->transformer->ir;
    Capture errors = {0};
    capture_begin(ir->diagnostics, &errors);
    int status = attribute_from_text(ir->context, text, strlen(text), value);
    status = capture_end(ir->diagnostics, &errors, status);
    capture_free(&errors);
    return status;
}

/* An integer with no type of its own gets that of the param, which may be NULL. */
static int read_value(Script *script, const GivenParam *param, const Type *type,
                      Attribute **value) {
    Ir *ir = script->transformer->ir;
    const char *text = param->value;
    bool wants_integer = type && starts_with(type->text, INTEGER_PARAM);
    if (wants_integer && !strchr(text, ':') && (is_digit(*text) || *text == '-')) {
        const char *width = type->text + strlen(INTEGER_PARAM);
        text = arena_printf(&script->arena, "%s : %.*s", text, (int)strlen(width) - 1, width);
    }
    int status = text ? try_attribute(script, text, value) : IRDB_NOMEM;
    if (status == IRDB_ERROR && starts_identifier(*text) && !strpbrk(text, "<\""))
        status = attribute_from_string(ir->context, text, strlen(text), value);
    if (status == IRDB_OK && wants_integer && (*value)->kind != ATTRIBUTE_INTEGER)
        status = IRDB_ERROR;
    if (status != IRDB_ERROR)
        return status;
    return FAIL(ir->diagnostics, NOWHERE, "the param %%%s cannot be '%s': that is not %s%s",
                param->name, param->value,
                wants_integer ? "a value of " : "a number, a word or an MLIR attribute",
                wants_integer ? type->text : "");
}

static int declare(Script *script, const GivenParam *param) {
    Attribute *given = NULL;
    TRY(read_value(script, param, NULL, &given));
    bool is_integer = given->kind == ATTRIBUTE_INTEGER && given->type->kind == TYPE_INTEGER;
    const char *type = is_integer
                           ? arena_printf(&script->arena, "%s%s>", INTEGER_PARAM, given->type->text)
                           : ANY_PARAM;
    Value *value = ARENA_NEW(&script->arena, Value);
    if (!type || !value)
        return IRDB_NOMEM;
    value->name = param->name;
    TRY(type_from_text(script->transformer->ir->context, type, strlen(type), &value->type));
    BUFFER_PUSH(&script->bindings, Binding, .name = param->name, .value = value);
    BUFFER_PUSH(&script->given, Value *, value);
    return script->given.failed ? IRDB_NOMEM : buffer_status(&script->bindings);
}

int params_declare(Script *script, const GivenParam *params, size_t count) {
    for (size_t i = 0; i < count; i++)
        TRY(declare(script, &params[i]));
    return IRDB_OK;
}

/* ---- Constants ---- */

static int make_constant(Script *script, const GivenParam *param, const Type *type, Op **constant) {
    Attribute *value = NULL;
    TRY(read_value(script, param, type, &value));
    const char *text = arena_printf(&script->arena, "%%%s = transform.param.constant %s -> %s",
                                    param->name, value->text, type->text);
    return text ? script_make_op(script, "<-p>", text, constant) : IRDB_NOMEM;
}

static bool replace_uses(Op *root, const Value *old, Value *replacement) {
    bool is_used = false;
    for (Op *op = root; op; op = op_following(op, root)) {
        for (int i = 0; i < op->operand_count; i++) {
            is_used |= op->operands[i] == old;
            op->operands[i] = op->operands[i] == old ? replacement : op->operands[i];
        }
    }
    return is_used;
}

/* Has a constant in the body of `owner` stand for `value`. A named sequence sees nothing outside
 * it, so each gets its own. */
static int define_in(Script *script, Op *owner, const GivenParam *param, const Value *value,
                     bool *is_used) {
    Block *block = op_body(owner);
    Op *constant = NULL;
    TRY(make_constant(script, param, value->type, &constant));
    for (Op **link = block ? &block->first : NULL; link && *link; link = &(*link)->next) {
        if (op_is(*link, "builtin.module") || op_is(*link, NAMED_SEQUENCE) ||
            op_is_top_sequence(*link)) {
            TRY(define_in(script, *link, param, value, is_used));
        } else if (replace_uses(*link, value, constant->results[0]) && !constant->block) {
            constant->block = block;
            constant->next = *link;
            *link = constant;
            *is_used = true;
        }
    }
    return IRDB_OK;
}

static bool is_param_named(const Value *value, const char *name, Suggestion *suggestion) {
    if (!value->name || handle_kind_of(value->type) != HANDLE_PARAM)
        return false;
    suggestion_consider(suggestion, value->name);
    return !strcmp(value->name, name);
}

static int select_knobs(Script *script, Op *entry, const GivenParam *param, Suggestion *suggestion,
                        bool *is_used) {
    Buffer knobs = {0};
    int status = knobs_list(script, entry, &knobs);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&knobs, Op *); i++) {
        Op *knob = BUFFER_ITEMS(&knobs, Op *)[i];
        Attribute *value = NULL;
        suggestion_consider(suggestion, knob_name(knob));
        if (strcmp(knob_name(knob), param->name) != 0)
            continue;
        *is_used = true;
        status = read_value(
            script, param,
            knob->result_count && !knob->region_count ? knob->results[0]->type : NULL, &value);
        if (status == IRDB_OK)
            status = knob_select(script, knob, value);
    }
    buffer_free(&knobs);
    return status;
}

static int define(Script *script, Op *entry, const GivenParam *param, const Value *undefined) {
    const Block *block = entry ? op_body(entry) : NULL;
    Suggestion suggestion = {.word = param->name};
    bool is_used = false;
    TRY(select_knobs(script, entry, param, &suggestion, &is_used));
    if (is_used)
        return IRDB_OK;
    for (Op *op = block ? block->first : NULL; op; op = op->next) {
        Op *constant = NULL;
        if (!op_is(op, "transform.param.constant") || op->result_count != 1 ||
            !is_param_named(op->results[0], param->name, &suggestion))
            continue;
        TRY(make_constant(script, param, op->results[0]->type, &constant));
        op->attributes = constant->attributes;
        is_used = true;
    }
    for (int i = 1; block && i < block->argument_count; i++) {
        if (!is_param_named(block->arguments[i], param->name, &suggestion))
            continue;
        TRY(define_in(script, entry, param, block->arguments[i], &is_used));
        TRY(idmap_put_id(&script->given_arguments, address_key(block->arguments[i]), 1));
        is_used = true;
    }
    TRY(define_in(script, script->root, param, undefined, &is_used));
    if (is_used)
        return IRDB_OK;
    return FAIL(script->transformer->ir->diagnostics, NOWHERE, "the script has no param %%%s%s%s%s",
                param->name, suggestion.best ? "; did you mean %" : "",
                suggestion.best ? suggestion.best : "", suggestion.best ? "?" : "");
}

int params_define(Script *script, Op *entry, const GivenParam *params, size_t count) {
    for (size_t i = 0; i < count; i++)
        TRY(define(script, entry, &params[i], BUFFER_ITEMS(&script->given, Value *)[i]));
    return count ? script_list_outermost(script) : IRDB_OK;
}
