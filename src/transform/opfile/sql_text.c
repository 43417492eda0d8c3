#include "transform/opfile/sql_text.h"

#include "ir/edit/edit.h"

#include <inttypes.h>

static bool has_outer_limit(const char *sql) {
    for (int depth = 0; *sql; sql = sql_skip_token(sql)) {
        if (!depth && sql_token_is(sql, "LIMIT"))
            return true;
        depth += (*sql == '(') - (*sql == ')');
    }
    return false;
}

int sql_check_limit(Ir *ir, sqlite3_stmt *statement, int64_t row_count, Place place) {
    if (edits_most_calls(ir) <= row_count || !sqlite3_stmt_readonly(statement) ||
        !has_outer_limit(sqlite3_sql(statement)))
        return IRDB_OK;
    return FAIL(ir->diagnostics, place,
                "this would edit for %" PRId64 " rows, though its LIMIT lets %" PRId64
                " through; put the ORDER BY and LIMIT in WITH chosen AS MATERIALIZED (SELECT ...)",
                edits_most_calls(ir), row_count);
}
