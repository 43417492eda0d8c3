/* Running the library's own SQL, through a cache of prepared statements. */
#include "db/private.h"

#include "db/rows.h"
#include "db/storage/background_write.h"

/* One statement of an Sql. Each is prepared when it is first reached, as it may name a table that
 * the one before it makes. */
struct Statement {
    const char *text;
    sqlite3_stmt *handle;
    Statement *next; /* known once it is prepared; NULL for the last */
    size_t *argument_of_parameter;
    bool is_running;
};

int prepare_as(Db *db, Access access, const char *text, sqlite3_stmt **statement,
               const char **tail) {
    Access outer = db->access;
    db->access = access;
    db->refusal = NULL;
    int code =
        sqlite3_prepare_v3(db->connection, text, -1, SQLITE_PREPARE_PERSISTENT, statement, tail);
    db->access = outer;
    return code;
}

int step_as(Db *db, Access access, sqlite3_stmt *statement) {
    Access outer = db->access;
    db->access = access;
    int code = sqlite3_step(statement);
    db->access = outer;
    return code;
}

static int fail_in(Db *db, const Sql *sql, int code) {
    bool is_sql_error = code == SQLITE_ERROR && db->function_status == IRDB_OK;
    int status = db_fail(db, code, NOWHERE);
    if (is_sql_error)
        diagnose(db->diagnostics, IRDB_NOTE, NOWHERE, "in %s", sql->name);
    return status;
}

/* The position of `name` in a list such as "a, b", or SIZE_MAX. */
static size_t position_in(const char *list, const char *name) {
    for (size_t position = 0; *list; position++) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(name) && !memcmp(list, name, length))
            return position;
        list += length + strspn(list + length, ", ");
    }
    return SIZE_MAX;
}

static int describe(Db *db, const Sql *sql, Statement *statement, sqlite3_stmt *handle,
                    const char *tail) {
    int count = sqlite3_bind_parameter_count(handle);
    statement->argument_of_parameter = ARENA_ARRAY(&db->arena, size_t, count);
    if (!statement->argument_of_parameter)
        return IRDB_NOMEM;
    for (int i = 0; i < count; i++) {
        const char *name = sqlite3_bind_parameter_name(handle, i + 1);
        statement->argument_of_parameter[i] =
            name ? position_in(sql->parameters, name + 1) : SIZE_MAX;
    }
    tail = db_skip_to_statement(tail);
    if (*tail) {
        statement->next = ARENA_NEW(&db->arena, Statement);
        if (!statement->next)
            return IRDB_NOMEM;
        statement->next->text = tail;
    }
    return IRDB_OK;
}

/* Gives the query the cached statement or, if that is running, a copy of its own. */
static int acquire(Query *query, const Sql *sql, Statement *statement) {
    Db *db = query->db;
    if (!statement->handle || statement->is_running) {
        const char *tail = NULL;
        int code = prepare_as(db, ACCESS_ALL, statement->text, &query->statement, &tail);
        if (code != SQLITE_OK)
            return fail_in(db, sql, code);
        if (statement->is_running)
            return IRDB_OK;
        TRY(describe(db, sql, statement, query->statement, tail));
        statement->handle = query->statement;
    }
    query->statement = statement->handle;
    query->cached = statement;
    statement->is_running = true;
    return IRDB_OK;
}

static int bind(Query *query, const Sql *sql, const Statement *statement, Args args) {
    for (int i = 0, count = sqlite3_bind_parameter_count(query->statement); i < count; i++) {
        size_t argument = statement->argument_of_parameter[i];
        if (argument >= args.count)
            return FAIL_WITH(IRDB_MISUSE, query->db->diagnostics, NOWHERE,
                             "%s has no argument for parameter %d", sql->name, i + 1);
        int code = arg_bind(query->statement, i + 1, args.items[argument]);
        if (code != SQLITE_OK)
            return db_fail(query->db, code, NOWHERE);
    }
    return IRDB_OK;
}

static int find_first_statement(Db *db, const Sql *sql, Statement **first) {
    int64_t key = address_key(sql) + db->muting; /* an Sql is larger than any */
    *first = idmap_get(&db->programs, key);
    if (*first)
        return IRDB_OK;
    *first = ARENA_NEW(&db->arena, Statement);
    if (!*first)
        return IRDB_NOMEM;
    (*first)->text = sql->text;
    return idmap_put(&db->programs, key, *first);
}

static int drain(Query *query) {
    while (query_next(query))
        continue;
    return query_end(query);
}

Query db_query(Db *db, const Sql *sql, Args args) {
    Statement *statement = NULL;
    Query query = {.db = db, .status = background_await(db)};
    if (query.status == IRDB_OK)
        query.status = find_first_statement(db, sql, &statement);
    for (; query.status == IRDB_OK; statement = statement->next) {
        query.status = acquire(&query, sql, statement);
        if (query.status == IRDB_OK)
            query.status = bind(&query, sql, statement, args);
        if (!statement->next)
            break;
        query.status = drain(&query);
    }
    return query;
}

bool query_next(Query *query) {
    if (query->status != IRDB_OK || query->lacks_memory)
        return false;
    int code = step_as(query->db, ACCESS_ALL, query->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        query->status = db_fail(query->db, code, NOWHERE);
    return code == SQLITE_ROW;
}

int query_end(Query *query) {
    int status = query->lacks_memory ? IRDB_NOMEM : query->status;
    int code = query->cached ? sqlite3_reset(query->statement) : sqlite3_finalize(query->statement);
    if (query->cached)
        query->cached->is_running = false;
    if (code != SQLITE_OK && status == IRDB_OK)
        status = db_fail(query->db, code, NOWHERE);
    *query = (Query){.db = query->db, .status = status};
    return status;
}

const char *query_text(Query *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    if (!text && sqlite3_errcode(query->db->connection) == SQLITE_NOMEM)
        query->lacks_memory = true;
    return text ? text : "";
}

int db_run(Db *db, const Sql *sql, Args args) {
    Query query = db_query(db, sql, args);
    return drain(&query);
}

int db_integers(Db *db, const Sql *sql, Args args, int64_t *integers, size_t count) {
    Query query = db_query(db, sql, args);
    bool has_row = query_next(&query);
    for (size_t i = 0; i < count; i++)
        integers[i] = has_row ? query_integer(&query, (int)i) : 0;
    return query_end(&query);
}

int db_integer(Db *db, const Sql *sql, Args args, int64_t *integer) {
    return db_integers(db, sql, args, integer, 1);
}

int db_text(Db *db, const Sql *sql, Args args, Buffer *text) {
    Query query = db_query(db, sql, args);
    if (query_next(&query)) {
        const char *bytes = query_text(&query, 0);
        buffer_append(text, bytes, query_length(&query, 0));
    }
    TRY(query_end(&query));
    return buffer_status(text);
}

int db_ids(Db *db, const Sql *sql, Args args, Buffer *ids) {
    Query query = db_query(db, sql, args);
    while (query_next(&query)) {
        for (int i = 0, count = sqlite3_column_count(query.statement); i < count; i++)
            BUFFER_PUSH(ids, int64_t, query_integer(&query, i));
    }
    TRY(query_end(&query));
    return buffer_status(ids);
}

int64_t db_changes(const Db *db) {
    return sqlite3_changes64(db->connection);
}

int64_t db_total_changes(const Db *db) {
    return sqlite3_total_changes64(db->connection);
}

int64_t db_last_id(const Db *db) {
    return sqlite3_last_insert_rowid(db->connection);
}

int db_script(Db *db, const char *text) {
    Access outer = db->access;
    db->access = ACCESS_ALL;
    int code = sqlite3_exec(db->connection, text, NULL, NULL, NULL);
    db->access = outer;
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

/* The entry of `holes` that the text at a `{` names, or NULL. */
static const char *const *find_hole(const char *text, const char *const *holes) {
    for (; *holes; holes += 2) {
        size_t length = strlen(*holes);
        if (!strncmp(text + 1, *holes, length) && text[length + 1] == '}')
            return holes;
    }
    return NULL;
}

int db_instantiate(Db *db, const Sql *template, const char *const *holes, const Sql **sql) {
    Buffer text = {0};
    for (const char *next = template->text; *next;) {
        const char *const *hole = *next == '{' ? find_hole(next, holes) : NULL;
        if (hole) {
            buffer_puts(&text, hole[1]);
            next += strlen(hole[0]) + 2;
        } else {
            buffer_putc(&text, *next++);
        }
    }
    Sql filled = *template;
    filled.text = text.failed ? NULL : arena_string(&db->arena, buffer_text(&text));
    buffer_free(&text);
    *sql = filled.text ? arena_copy(&db->arena, &filled, sizeof filled) : NULL;
    return *sql ? IRDB_OK : IRDB_NOMEM;
}

void statements_free(Db *db) {
    for (size_t i = 0; i < db->programs.capacity; i++) {
        for (Statement *next = db->programs.entries[i].value.pointer; next; next = next->next)
            sqlite3_finalize(next->handle);
    }
    idmap_free(&db->programs);
}
