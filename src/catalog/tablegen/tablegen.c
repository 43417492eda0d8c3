/* The whole of an import, and the table that it ends with. */
#include "catalog/tablegen/private.h"

#include "base/sheet.h"
#include "catalog/catalog.h"
#include "sql/catalog/tablegen/scratch.sql.h"
#include "sql/catalog/tablegen/tablegen.sql.h"

static int print_dialects(Importer *importer) {
    Sheet sheet = {.width = 5, .numeric_columns = 1 << 1 | 1 << 2 | 1 << 3};
    sheet_add_headings(&sheet, (const char *const[]){"dialect", "ops", "exact", "held", "note"});
    Query query = db_query(&importer->db, &SQL_TABLE, NO_ARGS);
    while (query_next(&query)) {
        for (int column = 0; column < (int)sheet.width; column++)
            sheet_add(&sheet, STYLE_PLAIN, query_text(&query, column));
    }
    return sheet_print(&sheet, importer->request->out, "", query_end(&query));
}

/* Prints each row as a line. */
static int print_remarks(Importer *importer) {
    const TablegenRequest *request = importer->request;
    Query query = db_query(&importer->db, &SQL_REMARKS, ARGS(request->files.folder));
    while (query_next(&query)) {
        output_text(request->out, STYLE_PLAIN, query_text(&query, 0));
        query.status = output_line(request->out);
    }
    return query_end(&query);
}

static int import(Importer *importer) {
    const TablegenRequest *request = importer->request;
    int64_t has_dialect = 0;
    TRY(db_open(&importer->db, request->diagnostics, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                NULL));
    importer->db.interrupted = request->interrupted;
    TRY(db_begin(&importer->db));
    TRY(db_run(&importer->db, &SQL_CREATE_SCRATCH, NO_ARGS));
    TRY(load_files(importer));
    TRY(db_integer(&importer->db, &SQL_HAS_DIALECT, NO_ARGS, &has_dialect));
    if (!has_dialect)
        return fail_to_load(importer);
    TRY(write_descriptions(importer));
    TRY(print_dialects(importer));
    return print_remarks(importer);
}

int tablegen_add_dialects(const TablegenRequest *request) {
    Importer importer = {request, .context = catalog_create_context(request->diagnostics)};
    if (!importer.context)
        return IRDB_NOMEM;
    int status = import(&importer);
    db_close(&importer.db);
    buffer_free(&importer.items);
    arena_free(&importer.arena);
    context_destroy(importer.context);
    return status;
}
