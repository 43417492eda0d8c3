/* The SQL condition of a pattern. It is checked by itself, before it goes into the join, so that
 * its errors point at what the user typed, and so that it can't see the join's own columns. */
#include "rewrite/patterns/pattern.h"

#include "db/text/sql_tokens.h"
#include "model/text.h"

/* `IN` may have just the name of a table after it. */
static bool begins_subquery(const char *token, size_t length) {
    return sql_token_is(token, "SELECT") || sql_token_is(token, "VALUES") ||
           (sql_token_is(token, "IN") && *db_skip_to_statement(token + length) != '(');
}

static int check_tokens(Pattern *pattern) {
    const Source *source = &pattern->condition;
    int depth = 0;
    for (const char *at = source->text; *at; at = sql_skip_token(at)) {
        size_t length = (size_t)(sql_skip_token(at) - at);
        depth += (*at == '(') - (*at == ')');
        if (depth < 0 || *at == ';')
            return FAIL(source->diagnostics, place_in(source, at),
                        "unexpected '%c': a condition is one SQL expression", *at);
        pattern->has_subquery |= begins_subquery(at, length);
        if (*at != '$' || text_is(at, length, "$op"))
            continue;
        const Name *name = pattern_find_name(pattern, at + 1, length - 1);
        if (!name)
            return fail_on_unbound_name(pattern, source, at, length);
        pattern->terms[name->term->index]->is_free = false;
    }
    return IRDB_OK;
}

static int check_by_preparing(Pattern *pattern, const char *opening, const char *closing) {
    const Source *source = &pattern->condition;
    const char *text = arena_printf(&pattern->arena, "%s%s%s", opening, source->text, closing);
    if (!text)
        return IRDB_NOMEM;
    sqlite3_stmt *statement = NULL;
    const char *cursor = text;
    int status = db_prepare(&pattern->ir->db, ACCESS_READ, (Place){source->name, 1, 1},
                            text + strlen(opening), &cursor, &statement);
    sqlite3_finalize(statement);
    return status;
}

int pattern_set_condition(Pattern *pattern, const char *text, size_t length) {
    Source *source = &pattern->condition;
    TRY(source_from_text(source, pattern->ir->diagnostics, "<where>", text, length));
    TRY(sql_refuse_hidden_text(source->diagnostics, place_in(source, source->text), true,
                               source->text, source->length));
    TRY(check_tokens(pattern));
    /* The first has the clearer errors, and the second refuses clauses after the expression. */
    TRY(check_by_preparing(pattern, "SELECT 1 WHERE ", ""));
    return check_by_preparing(pattern, "SELECT 1 WHERE (", "\n)");
}
