/* An op that both built-in and added lines describe. A built-in line was written for the built-in
 * fields, and its C takes them on trust. */
#include "catalog/private.h"

static bool has_key(const DefLine *line, const char *key) {
    return !strcmp(line->key, key);
}

static const DefLine *last_line(const OpLines *op, const char *key, bool built_in) {
    for (int i = op->count; i--;) {
        if (has_key(&op->lines[i], key) && is_built_in(&op->lines[i]) == built_in)
            return &op->lines[i];
    }
    return NULL;
}

static bool shapes_fields(const DefLine *line) {
    return has_key(line, "fields") ||
           ((has_key(line, "traits") || has_key(line, "role")) &&
            (strstr(line->value, "equal_lists") || strstr(line->value, "result_segments")));
}

static bool names_fields(const DefLine *line) {
    return has_key(line, "format") || (!has_key(line, "summary") && strchr(line->value, '$'));
}

static bool calls_code(const DefLine *line) {
    return has_key(line, "hooks") || strstr(line->value, "custom<");
}

void give_way(Context *context, DefLine *line) {
    size_t role_length = strcspn(line->value, " \n");
    if (has_key(line, "role") && line->value[role_length])
        line->value = intern_string(context, line->value, role_length);
    else
        *line = (DefLine){"like", "", line->key_place, line->place};
}

static _Noreturn void refuse_change(Context *context, const DefLine *line, const char *name,
                                    const char *what) {
    context_escape(context, FAIL(context->diagnostics, line->key_place,
                                 "an overlay can't change the %s of '%s', on which built-in C "
                                 "relies; a whole description with 'replaces' can",
                                 what, name));
}

/* Of an op whose fields are those of a built-in description. */
static void refuse_changes(Context *context, const OpLines *op, const char *name) {
    for (const DefLine *line = op->lines; line < op->lines + op->count; line++) {
        if (is_built_in(line))
            continue;
        if (shapes_fields(line))
            refuse_change(context, line, name, "fields");
        if (has_key(line, "format") && last_line(op, "hooks", true))
            refuse_change(context, line, name, "format");
    }
}

/* A built-in overlay that gives an op a syntax takes it over from an added whole description. */
static void take_over(Context *context, const OpLines *op, const DefLine *fields) {
    for (DefLine *line = op->lines; line < fields; line++) {
        if (!is_built_in(line) && (shapes_fields(line) || names_fields(line)))
            give_way(context, line);
    }
}

void settle_layers(Context *context, const OpLines *op, const Mention *mention) {
    const DefLine *built_in = last_line(op, "fields", true);
    const DefLine *added = last_line(op, "fields", false);
    bool is_own = built_in && mention->is_whole && is_built_in(&mention->entry->head);
    bool takes_over = built_in && (!added || (added < built_in && last_line(op, "format", true)));
    if (takes_over && !is_own)
        take_over(context, op, built_in);
    if (is_own || takes_over) {
        refuse_changes(context, op, mention->name);
        return;
    }
    for (DefLine *line = op->lines; line < op->lines + op->count; line++) {
        if (is_built_in(line) && (shapes_fields(line) || calls_code(line)))
            give_way(context, line);
    }
}

DefLine *built_in_line_at(const OpLines *op, const irdb_diagnostic *fault) {
    const DefLine *line = line_at(op->lines, op->count, fault);
    return line && is_built_in(line) && !has_key(line, "like") ? &op->lines[line - op->lines]
                                                               : NULL;
}
