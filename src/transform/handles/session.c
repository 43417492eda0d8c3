#include "transform/handles/session.h"

#include "sql/transform/handles/session.sql.h"
#include "transform/handles/handle.h"

#include <ctype.h>

/* Runs the SQL text in the rows of a query, once the query has ended. */
static int run_spelt(Db *db, const Sql *sql, Args args, Buffer *names) {
    Buffer statements = {0};
    Query query = db_query(db, sql, args);
    while (query_next(&query)) {
        buffer_printf(&statements, "%s;\n", query_text(&query, 0));
        if (names)
            buffer_printf(names, " %s", query_text(&query, 1));
    }
    int status = query_end(&query);
    if (status == IRDB_OK)
        status = statements.failed ? IRDB_NOMEM : db_script(db, buffer_text(&statements));
    buffer_free(&statements);
    return status;
}

/* Whether a word of the text begins as the name of a handle's table does. */
static bool may_name_handle(const char *sql) {
    for (const char *at = sql; *at; at++) {
        bool begins_word = at == sql || (!isalnum((unsigned char)at[-1]) && at[-1] != '_');
        if (begins_word && (*at == 'h' || *at == 'H') && at[1] == '_' &&
            (isalnum((unsigned char)at[2]) || (at[2] && strchr("$._-", at[2]))))
            return true;
    }
    return false;
}

int handles_expose(Transformer *transformer, const char *sql) {
    Db *db = &transformer->ir->db;
    TRY(handles_register_functions(transformer));
    /* Those that were there are made again, as the user's own views may depend on them. */
    Buffer mentions = {0};
    buffer_puts(&mentions, sql);
    int status = run_spelt(db, &SQL_EXPOSED_HANDLES, NO_ARGS, &mentions);
    if (status == IRDB_OK)
        status = buffer_status(&mentions);
    if (status == IRDB_OK && may_name_handle(buffer_text(&mentions)))
        status = run_spelt(db, &SQL_HANDLES_TO_EXPOSE, ARGS(buffer_text(&mentions)), NULL);
    buffer_free(&mentions);
    return status;
}
