#include "api/connection.h"

#include "file/upgrade.h"
#include "history/audit.h"
#include "ir/verify/verify.h"
#include "sql/api/check.sql.h"

#include <stdlib.h>

/* SQLite lists a page that it could not read among its findings, with the reason as a number. */
static int code_of_finding(const char *finding) {
    static const char UNREAD[] = "unable to get the page. error code=";
    const char *found = strstr(finding, UNREAD);
    return found ? (int)strtol(found + strlen(UNREAD), NULL, 10) : SQLITE_CORRUPT;
}

static int check_file(Db *db) {
    int status = IRDB_OK;
    Query query = db_query(db, &SQL_DAMAGE, NO_ARGS);
    while (query_next(&query)) {
        const char *finding = query_text(&query, 0);
        int code = code_of_finding(finding);
        if ((code & 0xFF) == SQLITE_IOERR || code == SQLITE_NOMEM)
            query.status = db_fail(db, code, NOWHERE);
        else if (strcmp(finding, "ok") != 0)
            status = FAIL_WITH(IRDB_CORRUPT, db->diagnostics, NOWHERE, "'%s' is damaged: %s",
                               db->path, finding);
    }
    TRY(query_end(&query));
    return status;
}

static int check(irdb *db) {
    TRY(check_file(&db->ir.db));
    TRY(upgrade_refuse_other_triggers(&db->ir));
    int of_ir = verify_everything(&db->ir);
    if (of_ir != IRDB_OK && of_ir != IRDB_ERROR)
        return of_ir;
    TRY(audit_history(&db->ir));
    return of_ir;
}

int irdb_check(irdb *db) {
    TRY(api_begin_check(db));
    return api_end_read(db, check(db));
}
