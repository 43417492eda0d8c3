#include "transform/sql_limit.h"

#include "ir/edit.h"
#include "transform/opfile.h"

#include <ctype.h>
#include <inttypes.h>

static bool has_outer_limit(const char *sql) {
    for (int depth = 0; *sql;) {
        const char *end = sql_skip_opaque(sql);
        bool is_opaque = end != sql;
        while (!is_opaque && (isalnum((unsigned char)*end) || (*end && strchr("_:@$", *end))))
            end++;
        if (!depth && (size_t)(end - sql) == strlen("LIMIT") &&
            !strncasecmp(sql, "LIMIT", strlen("LIMIT")))
            return true;
        depth += (*sql == '(') - (*sql == ')');
        sql = end == sql ? sql + 1 : end;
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
