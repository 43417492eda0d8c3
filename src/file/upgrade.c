#include "file/upgrade.h"

#include "base/embedded.h"
#include "catalog/tables.h"
#include "file/migrate.h"
#include "file/open.h"
#include "file/rebuild.h"
#include "ir/store/intern.h"
#include "sql/file/upgrade.sql.h"

enum { APPLICATION_ID = 0x69726462, FORMAT_VERSION = 2 };

static int read_header(Db *db, int64_t *application, int64_t *format) {
    TRY(db_integer(db, &SQL_APPLICATION, NO_ARGS, application));
    return db_integer(db, &SQL_FORMAT, NO_ARGS, format);
}

int upgrade_is_blank(Ir *ir, bool *is_blank) {
    int64_t application;
    int64_t format;
    int64_t has_schema;
    TRY(read_header(&ir->db, &application, &format));
    TRY(db_integer(&ir->db, &SQL_HAS_SCHEMA, NO_ARGS, &has_schema));
    *is_blank = !application && !format && !has_schema;
    return IRDB_OK;
}

int upgrade_blank(Ir *ir) {
    TRY(db_script(&ir->db, SQL_STAMP.text));
    for (const EmbeddedFile *file = NULL; (file = embedded_next("schema/tables/", file)) != NULL;)
        TRY(db_script(&ir->db, file->text));
    Schema schema;
    int status = schema_read(&schema, ir, FOR_WRITING);
    if (status == IRDB_OK)
        status = rebuild_derived(&schema);
    schema_free(&schema);
    return status == IRDB_OK ? catalog_refresh_tables(&ir->db, ir->context) : status;
}

static int read_format(Ir *ir, int64_t *format) {
    int64_t application;
    TRY(read_header(&ir->db, &application, format));
    if (application != APPLICATION_ID || *format < 1)
        return FAIL_WITH(IRDB_CORRUPT, ir->diagnostics, NOWHERE, "'%s' is not an irdb database",
                         ir->db.path);
    if (*format > FORMAT_VERSION)
        return FAIL(
            ir->diagnostics, NOWHERE,
            "'%s' has format version %lld, which is newer than this irdb's %d; upgrade irdb",
            ir->db.path, (long long)*format, FORMAT_VERSION);
    return IRDB_OK;
}

/* Every query was written for the plan that irdb's own statistics give it. */
static int has_other_statistics(Db *db, bool *has_others) {
    int64_t has_any;
    int64_t is_analyzed = false;
    TRY(db_integer(db, &SQL_HAS_STATISTICS, NO_ARGS, &has_any));
    if (has_any)
        TRY(db_integer(db, &SQL_IS_ANALYZED, NO_ARGS, &is_analyzed));
    *has_others = !has_any || is_analyzed;
    return IRDB_OK;
}

/* Fills a zeroed Schema, which the caller frees. */
static int inspect(Ir *ir, Purpose purpose, Schema *schema, int64_t *format) {
    TRY(read_format(ir, format));
    TRY(schema_read(schema, ir, purpose));
    ir->is_outdated = *format < FORMAT_VERSION || !schema_is_current(schema);
    if (!ir->is_outdated)
        TRY(has_other_statistics(&ir->db, &ir->is_outdated));
    if (!ir->is_outdated)
        return catalog_has_outdated_tables(&ir->db, ir->context, &ir->is_outdated);
    return *format == 1 ? migrate_check_format_1(schema) : schema_check_tables(schema);
}

int upgrade_inspect(Ir *ir, Purpose purpose) {
    int64_t changes;
    TRY(db_integer(&ir->db, &SQL_SCHEMA_CHANGES, NO_ARGS, &changes));
    if (purpose == FOR_READING && changes && changes == ir->schema_known_good && !ir->is_outdated)
        return IRDB_OK;
    Schema schema = {0};
    int64_t format;
    int status = inspect(ir, purpose, &schema, &format);
    schema_free(&schema);
    ir->schema_known_good = status == IRDB_OK && !ir->is_outdated ? changes : 0;
    return status;
}

static int upgrade(Schema *schema, int64_t format) {
    Ir *ir = schema->ir;
    db_forget_stored_names(&ir->db);
    if (format == 1)
        TRY(migrate_tables(schema));
    TRY(schema_check_tables(schema));
    TRY(rebuild_derived(schema));
    TRY(db_script(&ir->db, embedded_next("schema/tables/statistics.sql", NULL)->text));
    TRY(catalog_refresh_tables(&ir->db, ir->context));
    if (format == 1)
        TRY(migrate_rows(ir));
    intern_forget(ir);
    return db_script(&ir->db, SQL_STAMP.text);
}

static int inspect_and_upgrade(Ir *ir, Schema *schema) {
    int64_t format;
    TRY(inspect(ir, FOR_WRITING, schema, &format));
    if (!ir->is_outdated)
        return IRDB_OK;
    TRY(db_set_triggers(&ir->db, false));
    int status = upgrade(schema, format);
    TRY(db_set_triggers(&ir->db, true));
    return status;
}

int upgrade_if_outdated(Ir *ir) {
    Schema schema = {0};
    int status = inspect_and_upgrade(ir, &schema);
    schema_free(&schema);
    return status;
}

int upgrade_refuse_other_triggers(Ir *ir) {
    Schema schema;
    int status = schema_read(&schema, ir, FOR_WRITING);
    if (status == IRDB_OK)
        status = schema_refuse_other_triggers(&schema);
    schema_free(&schema);
    return status;
}
