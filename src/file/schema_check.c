#include "file/schema_check.h"

#include "base/embedded.h"
#include "history/tracked.h"
#include "sql/file/schema_check.sql.h"

#include <ctype.h>

typedef struct Comparison {
    Ir *ir;
    bool of_triggers;
    IdMap stored; /* the fingerprints of the file's definitions */
    size_t matched;
} Comparison;

/* A hash of the definition that `text` begins with: of a table, only its name. */
static int64_t fingerprint(const char *text) {
    bool is_table = starts_with(text, "CREATE TABLE ");
    bool is_trigger = starts_with(text, "CREATE TRIGGER ");
    bool is_in_string = false;
    uint64_t hash = 0;
    for (const char *next = text; *next; next++) {
        is_in_string ^= *next == '\'';
        if (!is_in_string && next[0] == '-' && next[1] == '-') {
            next += strcspn(next, "\n") - 1;
        } else if (is_in_string || !isspace((unsigned char)*next)) {
            bool is_end = is_table
                              ? *next == '('
                              : *next == ';' && (!is_trigger || starts_with(next - 4, "\nEND"));
            if (is_end && !is_in_string)
                break;
            hash = hash_combine(hash, (unsigned char)*next);
        }
    }
    return (int64_t)(hash | 1);
}

static int read_stored(Comparison *comparison) {
    Query query = db_query(&comparison->ir->db, &SQL_DEFINITIONS, NO_ARGS);
    while (query_next(&query)) {
        if (query_int(&query, 1) == comparison->of_triggers)
            query.status = idmap_put_id(&comparison->stored, fingerprint(query_text(&query, 0)), 1);
    }
    return query_end(&query);
}

/* Looks for each definition of the kind being compared that starts a line of `script`. */
static int find_definitions(Comparison *comparison, const char *script) {
    for (const char *line = script; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        bool is_wanted = comparison->of_triggers ? starts_with(line, "CREATE TRIGGER ")
                                                 : starts_with(line, "CREATE TABLE ") ||
                                                       starts_with(line, "CREATE VIEW ");
        if (is_wanted && !idmap_get_id(&comparison->stored, fingerprint(line))) {
            const char *kind = line + strlen("CREATE ");
            size_t length = strcspn(kind, " ") + 1;
            length += strcspn(kind + length, " \n");
            return FAIL_WITH(IRDB_CORRUPT, comparison->ir->diagnostics, NOWHERE,
                             "'%s' is damaged: %.*s has been dropped or altered",
                             comparison->ir->db.path, (int)length, kind);
        }
        comparison->matched += is_wanted;
    }
    return IRDB_OK;
}

static int compare(Comparison *comparison) {
    Ir *ir = comparison->ir;
    TRY(read_stored(comparison));
    for (const EmbeddedFile *file = NULL; (file = embedded_next("schema/", file)) != NULL;)
        TRY(find_definitions(comparison, file->text));
    if (!comparison->of_triggers)
        return IRDB_OK;
    for (size_t table = 0; table < TRACKED_TABLE_COUNT; table++) {
        const char *script;
        TRY(tracked_triggers(ir, table, &script));
        TRY(find_definitions(comparison, script));
    }
    if (comparison->matched != comparison->stored.count)
        return FAIL_WITH(IRDB_CORRUPT, ir->diagnostics, NOWHERE,
                         "'%s' has a trigger that is not irdb's; drop it", ir->db.path);
    return IRDB_OK;
}

static int check(Ir *ir, bool of_triggers) {
    Comparison comparison = {.ir = ir, .of_triggers = of_triggers};
    int status = compare(&comparison);
    idmap_free(&comparison.stored);
    return status;
}

int schema_check_views(Ir *ir) {
    return check(ir, false);
}

int schema_check_triggers(Ir *ir) {
    return check(ir, true);
}
