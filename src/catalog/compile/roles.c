/* The parts that a `role` line names. */
#include "catalog/private.h"

#include "base/suggest.h"

#include <stdlib.h>

/* What may play a part. One that nothing may play is a flag. */
enum { OPERANDS = 1 << OPERAND, REGIONS = 1 << REGION, ATTRIBUTES = 1 << PROPERTY };

typedef struct PartKind {
    const char *name;
    Trait role;
    unsigned players;
    const char *default_attribute;
} PartKind;

static const PartKind PART_KINDS[] = {
    {"type", TRAIT_FUNCTION, ATTRIBUTES, "function_type"},
    {"callee", TRAIT_CALL, ATTRIBUTES, "callee"},
    {"value", TRAIT_CONSTANT, ATTRIBUTES, "value"},
    {"lower", TRAIT_LOOP, OPERANDS | ATTRIBUTES, NULL},
    {"upper", TRAIT_LOOP, OPERANDS | ATTRIBUTES, NULL},
    {"step", TRAIT_LOOP, OPERANDS | ATTRIBUTES, NULL},
    {"inclusive", TRAIT_LOOP, 0, NULL},
    {"unsigned", TRAIT_LOOP, ATTRIBUTES, NULL},
    {"inits", TRAIT_LOOP, OPERANDS, NULL},
    {"yield", TRAIT_LOOP, REGIONS, NULL},
    {"results", TRAIT_LOOP, 0, NULL},
};

static const PartKind *take_part_kind(Cursor *cursor, Trait role) {
    const char *name = take_name(cursor, "= ", "the name of a part");
    Suggestion suggestion = {.word = name};
    for (const PartKind *kind = PART_KINDS; kind < PART_KINDS + COUNT_OF(PART_KINDS); kind++) {
        if (kind->role != role)
            continue;
        if (!strcmp(kind->name, name))
            return kind;
        suggestion_consider(&suggestion, kind->name);
    }
    fail_unknown(cursor, "part", name, suggestion.best);
}

static int take_position(Cursor *cursor) {
    enum { MOST_DIGITS = 4 };
    size_t digits = strspn(cursor->next, "0123456789");
    if (!digits || digits > MOST_DIGITS)
        fail_cursor(cursor, 0, "expected a position, such as 0; a field is named as in '$name'");
    int position = (int)strtol(cursor->next, NULL, 10);
    cursor->next += digits;
    return position;
}

/* Takes `$field`, `%0`, `%0*`, `{0}` or an attribute's name. */
static Category take_player(Cursor *cursor, const OpDef *def, RolePart *part) {
    if (*cursor->next == '$') {
        const Variable *field = part->variable = &def->variables[take_variable(cursor, def)];
        part->arity = field->arity;
        if (field->category == PROPERTY)
            part->attribute = field->name;
        else
            part->position = field->position;
        return field->category;
    }
    if (take_text(cursor, "%")) {
        part->position = take_position(cursor);
        part->arity = take_text(cursor, "*") ? VARIADIC : SINGLE;
        return OPERAND;
    }
    if (take_text(cursor, "{")) {
        part->position = take_position(cursor);
        take_expected(cursor, "}");
        return REGION;
    }
    part->attribute = take_name(cursor, ", ", "a field, a position or the name of an attribute");
    return PROPERTY;
}

static bool takes_last_operands(const OpDef *def, const RolePart *part) {
    return part->variable
               ? part->position == def->fixed_counts[OPERAND] + def->list_counts[OPERAND] - 1
               : part->arity == VARIADIC;
}

/* Makes way for what a later line says of the same part. */
static void forget_part(OpDef *def, RolePart *parts, const PartKind *kind) {
    int kept = 0;
    for (int i = 0; i < def->role_part_count; i++) {
        if (parts[i].role != kind->role || parts[i].part != kind->name)
            parts[kept++] = parts[i];
    }
    def->role_part_count = kept;
}

/* `FLAG`, or `PART=PLAYER,PLAYER` with at most one player of each category. */
static void compile_part(Cursor *cursor, OpDef *def, RolePart *parts, Trait role) {
    const PartKind *kind = take_part_kind(cursor, role);
    const RolePart blank = {.role = role, .part = kind->name, .position = -1};
    forget_part(def, parts, kind);
    if (!kind->players) {
        if (*cursor->next == '=')
            fail_cursor(cursor, 0, "'%s' stands alone, with no '='", kind->name);
        parts[def->role_part_count++] = blank;
        return;
    }
    take_expected(cursor, "=");
    unsigned allowed = kind->players;
    do {
        const char *start = cursor->next;
        RolePart part = blank;
        unsigned player = 1U << take_player(cursor, def, &part);
        if (!(allowed & player))
            fail_cursor(cursor, (size_t)(cursor->next - start), "this can't play the part '%s'",
                        kind->name);
        if (!strcmp(kind->name, "inits") && !takes_last_operands(def, &part))
            fail_cursor(cursor, (size_t)(cursor->next - start),
                        "the inits must be the last operands: the last field, or as in '%%3*'");
        allowed &= ~player;
        parts[def->role_part_count++] = part;
    } while (take_text(cursor, ","));
}

static void add_default_parts(Context *context, OpDef *def, RolePart *parts) {
    for (const PartKind *kind = PART_KINDS; kind < PART_KINDS + COUNT_OF(PART_KINDS); kind++) {
        const char *name = kind->default_attribute;
        if (name && def->traits >> kind->role & 1)
            parts[def->role_part_count++] =
                (RolePart){.role = kind->role,
                           .part = kind->name,
                           .attribute = intern_string(context, name, strlen(name)),
                           .position = -1};
    }
}

void compile_roles(Context *context, OpDef *def) {
    RolePart parts[COUNT_OF(PART_KINDS) * (PROPERTY + 1)];
    add_default_parts(context, def, parts);
    for (int i = 0; i < def->line_count; i++) {
        if (strcmp(def->lines[i].key, "role") != 0)
            continue;
        Cursor cursor = cursor_on(context, &def->lines[i]);
        Trait role = take_trait(&cursor);
        /* The parts of a branch are named after its successors: see checks/lines.c. */
        while (role != TRAIT_BRANCH && has_more(&cursor))
            compile_part(&cursor, def, parts, role);
    }
    def->role_parts = COPY(context, &context->arena, RolePart, parts, def->role_part_count);
}
