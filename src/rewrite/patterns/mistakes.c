/* Holding a pattern's ops to the catalog. A misspelt one would match nothing, and that would look
 * like an answer. */
#include "rewrite/patterns/pattern.h"

#include "base/suggest.h"
#include "catalog/catalog.h"
#include "model/op_def.h"
#include "sql/rewrite/patterns/mistakes.sql.h"

/* ---- Names of ops ---- */

/* The nearest name. A word with no dot is compared with what follows each dialect. */
typedef struct NameGuess {
    Suggestion near;
    const char *best;
} NameGuess;

static void consider_name(NameGuess *guess, const char *name) {
    const char *dot = strchr(guess->near.word, '.') ? NULL : strchr(name, '.');
    const char *part = dot ? dot + 1 : name;
    suggestion_consider(&guess->near, part);
    if (guess->near.best == part)
        guess->best = name;
}

static int guess_from_dialect(const DialectDef *dialect, NameGuess *guess) {
    Buffer names = {0};
    int status = catalog_list_op_names(dialect, &names);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&names, const char *); i++)
        consider_name(guess, BUFFER_ITEMS(&names, const char *)[i]);
    buffer_free(&names);
    return status;
}

static int guess_from_ir(Pattern *pattern, NameGuess *guess) {
    Query query = db_query(&pattern->ir->db, &SQL_NAMES_IN_USE, NO_ARGS);
    while (query_next(&query)) {
        const char *name = arena_string(&pattern->arena, query_text(&query, 0));
        if (name)
            consider_name(guess, name);
        else
            query.status = IRDB_NOMEM;
    }
    return query_end(&query);
}

int check_op_name(Pattern *pattern, const Term *term) {
    const char *name = term->op->text;
    int64_t is_known = term->op->def != NULL;
    if (!is_known)
        TRY(db_integer(&pattern->ir->db, &SQL_HAS_OP, ARGS(name), &is_known));
    if (is_known)
        return IRDB_OK;

    NameGuess guess = {.near = {.word = name}};
    DialectDef *dialect = NULL;
    bool has_dialect = strchr(name, '.') != NULL;
    if (has_dialect)
        TRY(catalog_find_dialect(pattern->ir->context, name, &dialect));
    if (dialect)
        TRY(guess_from_dialect(dialect, &guess));
    TRY(guess_from_ir(pattern, &guess));
    const char *hint = guess.best
                           ? arena_printf(&pattern->arena, "; did you mean '%s'?", guess.best)
                       : has_dialect ? ""
                                     : "; an op has a dialect before it, and a name has a '$'";
    if (!hint)
        return IRDB_NOMEM;
    if (!has_dialect || (dialect && dialect->is_complete))
        return FAIL_IN_PATTERN(pattern, term->at, "there is no op '%s'%s", name, hint);
    if (guess.best)
        diagnose(pattern->ir->diagnostics, IRDB_WARNING, place_in(&pattern->source, term->at),
                 "no op is named '%s', in the IR or in a description%s", name, hint);
    return IRDB_OK;
}

/* ---- Fields ---- */

static int check_operand_count(Pattern *pattern, const Term *term) {
    const OpDef *def = term->op->def;
    int fixed = def->fixed_counts[OPERAND];
    bool has_lists = def->list_counts[OPERAND] > 0;
    bool has_too_few = term->operand_count < fixed && !term->has_rest;
    if (!has_too_few && (has_lists || term->operand_count <= fixed))
        return IRDB_OK;
    return FAIL_IN_PATTERN(pattern, term->at, "'%s' takes %s%d operand%s, not %d%s", def->name,
                           has_lists ? "at least " : "", fixed, fixed == 1 ? "" : "s",
                           term->operand_count,
                           has_too_few ? "; '_' stands for any one, and '...' for the rest" : "");
}

/* Any op may have any attribute, so only a near miss of a field is suspect. */
static void check_key(Pattern *pattern, const OpDef *def, const AttributeTerm *attribute) {
    Suggestion near = {.word = attribute->key};
    FOR_EACH_VARIABLE (i, def->categories[PROPERTY])
        suggestion_consider(&near, def->variables[i].name);
    if (near.best && near.distance)
        diagnose(pattern->ir->diagnostics, IRDB_WARNING, place_in(&pattern->source, attribute->at),
                 "'%s' has no field '%s'; did you mean '%s'?", def->name, attribute->key,
                 near.best);
}

static int check_can_be_made(Pattern *pattern, const Term *term) {
    const OpDef *def = term->op->def;
    if (def->fixed_counts[REGION] || def->fixed_counts[SUCCESSOR])
        return FAIL_IN_PATTERN(pattern, term->at, "a result cannot make '%s', which has %s",
                               def->name, def->fixed_counts[REGION] ? "a region" : "a successor");
    if (term->user && (def->fixed_counts[RESULT] > 1 || !def->categories[RESULT]))
        return FAIL_IN_PATTERN(pattern, term->at, "'%s' has %d results, so it is not an operand",
                               def->name, def->fixed_counts[RESULT]);
    VariableSet given = 0;
    for (const AttributeTerm *attribute = term->attributes; attribute;
         attribute = attribute->next) {
        int field = find_property(def, attribute->key);
        given |= field < 0 ? 0 : variable_bit(field);
    }
    FOR_EACH_VARIABLE (i, def->categories[PROPERTY] & ~given) {
        const Variable *field = &def->variables[i];
        if (field->arity == SINGLE && !field->default_value && i != def->segments &&
            i != def->result_segments)
            return FAIL_IN_PATTERN(pattern, term->at,
                                   "'%s' needs {%s = ...}, as a result has only the attributes "
                                   "that it is given",
                                   def->name, field->name);
    }
    return IRDB_OK;
}

int check_op_fields(Pattern *pattern, const Term *term, bool is_result) {
    const OpDef *def = term->op->def;
    if (!def || !def->has_fields)
        return IRDB_OK;
    TRY(check_operand_count(pattern, term));
    for (const AttributeTerm *attribute = term->attributes; attribute; attribute = attribute->next)
        check_key(pattern, def, attribute);
    return is_result ? check_can_be_made(pattern, term) : IRDB_OK;
}

int read_enum_case(Pattern *pattern, const Term *term, AttributeTerm *attribute, const char *word,
                   const char *at) {
    const OpDef *def = term->op->def;
    int field = def && def->has_fields ? find_property(def, attribute->key) : -1;
    const PropertyKind *kind = field < 0 ? NULL : def->variables[field].kind;
    if (!kind || !kind->cases)
        return IRDB_OK;
    const char *all = "";
    for (const EnumCase *each = kind->cases; each->name && all; each++) {
        if (!strcmp(each->name, word)) {
            const char *text = kind->prefix
                                   ? arena_printf(&pattern->arena, "%s%s>", kind->prefix, word)
                                   : arena_printf(&pattern->arena, "%llu : %s",
                                                  (unsigned long long)each->value, kind->type);
            return text ? attribute_from_text(pattern->ir->context, text, strlen(text),
                                              &attribute->value)
                        : IRDB_NOMEM;
        }
        all = arena_printf(&pattern->arena, "%s%s%s", all, *all ? ", " : "", each->name);
    }
    return all ? FAIL_IN_PATTERN(pattern, at, "'%s' is one of %s", attribute->key, all)
               : IRDB_NOMEM;
}

int note_known_faults(Pattern *pattern) {
    int64_t may_stray = true;
    TRY(db_integer(&pattern->ir->db, &SQL_MAY_STRAY, NO_ARGS, &may_stray));
    pattern->has_known_faults = may_stray;
    return IRDB_OK;
}

/* An op of an added dialect may have come in before its description did. */
const OpDef *trusted_description(const Pattern *pattern, const OpName *op) {
    const OpDef *def = op->def;
    bool is_built_in = def && def->dialect->is_built_in;
    return !pattern->has_known_faults && is_built_in && def->dialect->is_complete && def->has_fields
               ? def
               : NULL;
}

bool may_have_blocks(const Pattern *pattern, const OpName *op) {
    const OpDef *def = trusted_description(pattern, op);
    return !def || def->categories[REGION] || def->categories[SUCCESSOR];
}

bool is_plain_producer(const Pattern *pattern, const OpName *op) {
    const OpDef *def = trusted_description(pattern, op);
    return def && !may_have_blocks(pattern, op) && def->effects &&
           (!strcmp(def->effects, "none") || !strcmp(def->effects, "read")) &&
           def->fixed_counts[RESULT] == 1 && !def->list_counts[RESULT] &&
           !has_trait(op, TRAIT_TERMINATOR);
}
