/* The edit primitives as SQL functions. docs/writing-ops.md describes them. */
#include "ir/functions.h"

#include "ir/edit/state.h"
#include "ir/store/intern.h"
#include "sql/ir/edit/erase.sql.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

/* The first two arguments: a side, and an op or block. */
static int call_position(Call *call, Position *position) {
    static const char *const SIDES[] = {[BEFORE_OP] = "before",
                                        [AFTER_OP] = "after",
                                        [START_OF_BLOCK] = "start",
                                        [END_OF_BLOCK] = "end"};
    const char *side;
    TRY(call_text(call, 0, &side));
    TRY(call_integer(call, 1, &position->anchor));
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        position->side = (Side)i;
        if (!strcmp(side, SIDES[i]))
            return self_edits_check_position(call->ir, call->function->name, *position);
    }
    return FAIL(call->ir->diagnostics, NOWHERE,
                "%s() expected 'before' or 'after' an op, or 'start' or 'end' of a block, saw '%s'",
                call->function->name, side);
}

static int call_attribute(Call *call, int index, Attribute **attribute) {
    const char *text;
    TRY(call_text(call, index, &text));
    return attribute_from_text(call->ir->context, text, strlen(text), attribute);
}

static int expand_values(Call *call, int index, bool as_types) {
    size_t first = BUFFER_COUNT(&call->ids, int64_t);
    TRY(call_ids(call, index));
    for (size_t i = first; i < BUFFER_COUNT(&call->ids, int64_t); i++) {
        int64_t value = BUFFER_ITEMS(&call->ids, int64_t)[i];
        buffer_puts(&call->text, i > first ? ", " : "");
        if (as_types) {
            Type *type;
            TRY(ir_value_type(call->ir, value, &type));
            if (!type_is_known(type))
                return FAIL(call->ir->diagnostics, NOWHERE,
                            "the type of value %lld is not known, as it comes from an op that is "
                            "held as written",
                            (long long)value);
            buffer_append(&call->text, type->text, type->length);
        } else {
            buffer_puts(&call->text, "%v");
            buffer_put_integer(&call->text, value);
        }
    }
    if (as_types)
        buffer_truncate(&call->ids, first * sizeof(int64_t));
    return IRDB_OK;
}

/* Appends argument `index` as the sigil asks. What goes in is never read for placeholders. */
static int expand_placeholder(Call *call, char sigil, int index) {
    const char *text;
    Attribute *attribute;
    if (sigil == '%' || sigil == '!')
        return expand_values(call, index, sigil == '!');
    TRY(call_text(call, index, &text));
    if (sigil == '@') {
        put_symbol_name(&call->text, text, (size_t)sqlite3_value_bytes(call->arguments[index]));
    } else if (sqlite3_value_type(call->arguments[index]) != SQLITE_TEXT) {
        buffer_puts(&call->text, text);
    } else {
        TRY(call_attribute(call, index, &attribute));
        buffer_append(&call->text, attribute->text, attribute->length);
    }
    return IRDB_OK;
}

static size_t string_literal_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] != '\0');
}

/* Fills call->text from the template, and call->ids with the values that it uses. */
static int expand(Call *call, const char *template, int first_argument) {
    for (const char *next = template; *next;) {
        /* The # of %x#1 picks a result. */
        bool is_attached = *next == '#' && next > template &&
                           (isalnum((unsigned char)next[-1]) || next[-1] == '_');
        if (strchr("%!@#", *next) && isdigit((unsigned char)next[1]) && !is_attached) {
            char *end;
            long number = strtol(next + 1, &end, 10);
            if (number < 1 || number > call->count - first_argument)
                return FAIL(call->ir->diagnostics, NOWHERE,
                            "ir_create() has no argument for %.*s; they count from 1, and the "
                            "text's own values need names that are not numbers",
                            (int)(end - next), next);
            TRY(expand_placeholder(call, *next, first_argument + (int)number - 1));
            next = end;
        } else {
            size_t length = *next == '"' ? string_literal_length(next) : 1;
            buffer_append(&call->text, next, length);
            next += length;
        }
    }
    return buffer_status(&call->text);
}

/* ir_create(side, anchor, text, argument, ...) */
static int create(Call *call) {
    Position position;
    const char *template;
    int64_t op;
    TRY(call_position(call, &position));
    TRY(call_text(call, 2, &template));
    TRY(expand(call, template, 3));
    TRY(ir_create(call->ir, position, buffer_text(&call->text), BUFFER_ITEMS(&call->ids, int64_t),
                  BUFFER_COUNT(&call->ids, int64_t), &op));
    sqlite3_result_int64(call->result, op);
    return IRDB_OK;
}

/* ir_clone(side, anchor, op) */
static int clone_op(Call *call) {
    Position position;
    int64_t op;
    TRY(call_position(call, &position));
    TRY(call_integer(call, 2, &op));
    TRY(self_edits_check_op(call->ir, call->function->name, op));
    TRY(ir_clone(call->ir, position, op, &op));
    sqlite3_result_int64(call->result, op);
    return IRDB_OK;
}

/* ir_move(side, anchor, op) */
static int move_op(Call *call) {
    Position position;
    int64_t op;
    TRY(call_position(call, &position));
    TRY(call_integer(call, 2, &op));
    TRY(self_edits_check_move(call->ir, call->function->name, op));
    sqlite3_result_int64(call->result, op);
    return ir_move(call->ir, position, op);
}

typedef int SpliceFunction(Ir *, Position, int64_t, const int64_t *, size_t, Buffer *);

static int splice_block(Call *call, SpliceFunction *splice) {
    Position position;
    int64_t block;
    TRY(call_position(call, &position));
    TRY(call_integer(call, 2, &block));
    TRY(call_ids(call, 3));
    TRY(self_edits_check_position(call->ir, call->function->name,
                                  (Position){START_OF_BLOCK, block}));
    Buffer yielded = {0};
    int status = splice(call->ir, position, block, BUFFER_ITEMS(&call->ids, int64_t),
                        BUFFER_COUNT(&call->ids, int64_t), &yielded);
    buffer_putc(&call->text, '[');
    for (size_t i = 0; i < BUFFER_COUNT(&yielded, int64_t); i++) {
        buffer_puts(&call->text, i ? "," : "");
        buffer_put_integer(&call->text, BUFFER_ITEMS(&yielded, int64_t)[i]);
    }
    buffer_putc(&call->text, ']');
    buffer_free(&yielded);
    TRY(status);
    return call_return_text(call);
}

/* ir_clone_block(side, anchor, block, arguments) */
static int clone_block(Call *call) {
    return splice_block(call, ir_clone_block);
}

/* ir_inline_block(side, anchor, block, arguments) */
static int inline_block(Call *call) {
    return splice_block(call, ir_inline_block);
}

/* Calls a primitive on two ids, and returns the first. */
static int on_pair(Call *call, int (*primitive)(Ir *, int64_t, int64_t)) {
    int64_t first, second;
    TRY(call_integer(call, 0, &first));
    TRY(call_integer(call, 1, &second));
    if (first <= 0 || second <= 0)
        return FAIL(call->ir->diagnostics, NOWHERE, "%s() expected two ids", call->function->name);
    sqlite3_result_int64(call->result, first);
    return primitive(call->ir, first, second);
}

static int move_block(Call *call) {
    return on_pair(call, ir_move_block);
}

static int replace_uses(Call *call) {
    return on_pair(call, ir_replace_uses);
}

static int replace_op(Call *call) {
    return on_pair(call, ir_replace_op);
}

static int set_origin(Call *call) {
    return on_pair(call, ir_set_origin);
}

/* ir_erase(op). An op that has gone already, as with the op around it, is no mistake. */
static int erase(Call *call) {
    int64_t op, is_known;
    TRY(call_integer(call, 0, &op));
    TRY(db_integer(&call->ir->db, &SQL_WAS_EVER_OP, ARGS(op), &is_known));
    if (!is_known)
        return FAIL(call->ir->diagnostics, NOWHERE, "there is no op %" PRId64, op);
    sqlite3_result_int64(call->result, op);
    return ir_erase(call->ir, op);
}

/* ir_set_attr(op, name, text or NULL) */
static int set_attribute(Call *call) {
    int64_t op;
    const char *name;
    Attribute *value = NULL;
    TRY(call_integer(call, 0, &op));
    TRY(call_text(call, 1, &name));
    if (sqlite3_value_type(call->arguments[2]) != SQLITE_NULL)
        TRY(call_attribute(call, 2, &value));
    sqlite3_result_int64(call->result, op);
    return ir_set_attribute(call->ir, op, name, value);
}

/* _attr_text(value, old text or NULL): the attribute for an SQL value, of the old one's type. */
static int attribute_text(Call *call) {
    sqlite3_value *value = call->arguments[0];
    int kind = sqlite3_value_type(value);
    Attribute *old = NULL;
    const char *text;
    if (kind == SQLITE_NULL)
        return IRDB_OK;
    if (sqlite3_value_type(call->arguments[1]) != SQLITE_NULL)
        TRY(call_attribute(call, 1, &old));
    bool keeps_type = old && (old->kind == ATTRIBUTE_INTEGER || old->kind == ATTRIBUTE_FLOAT);
    if (kind == SQLITE_INTEGER && !(old && old->kind == ATTRIBUTE_FLOAT)) {
        buffer_put_integer(&call->text, sqlite3_value_int64(value));
    } else if (kind == SQLITE_INTEGER || kind == SQLITE_FLOAT) {
        buffer_printf(&call->text, "%.17e", sqlite3_value_double(value));
    } else {
        TRY(call_text(call, 0, &text));
        put_string_literal(&call->text, text, (size_t)sqlite3_value_bytes(value));
        keeps_type = false;
    }
    if (keeps_type && old->type)
        buffer_printf(&call->text, " : %s", old->type->text);
    return call_return_text(call);
}

/* ir_type(text) */
static int type_id(Call *call) {
    const char *text;
    Type *type;
    int64_t id;
    TRY(call_text(call, 0, &text));
    TRY(type_from_text(call->ir->context, text, strlen(text), &type));
    TRY(ir_type_id(call->ir, type, &id));
    sqlite3_result_int64(call->result, id);
    return IRDB_OK;
}

int register_edit_functions(Ir *ir) {
    static const SqlFunction FUNCTIONS[] = {
        {"ir_create", -1, FUNCTION_EDITS, create},
        {"ir_clone", 3, FUNCTION_EDITS, clone_op},
        {"ir_move", 3, FUNCTION_EDITS, move_op},
        {"ir_clone_block", 4, FUNCTION_EDITS, clone_block},
        {"ir_inline_block", 4, FUNCTION_EDITS, inline_block},
        {"ir_move_block", 2, FUNCTION_EDITS, move_block},
        {"ir_replace_uses", 2, FUNCTION_EDITS, replace_uses},
        {"ir_replace_op", 2, FUNCTION_EDITS, replace_op},
        {"ir_set_origin", 2, FUNCTION_EDITS, set_origin},
        {"ir_erase", 1, FUNCTION_EDITS, erase},
        {"ir_set_attr", 3, FUNCTION_EDITS, set_attribute},
        {"ir_type", 1, FUNCTION_EDITS, type_id},
        {"_attr_text", 2, 0, attribute_text},
    };
    return register_functions(ir, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
