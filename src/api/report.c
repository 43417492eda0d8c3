/* The HTML report, and the files of the user's that go into it. */
#include "api/connection.h"
#include "base/system/source.h"
#include "report/html.h"

/* Adds a row with the file's path and its text, which lives in `arena`. */
static int read_source(irdb *db, const char *path, Arena *arena, Rows *sources) {
    Source source;
    int status = source_open(&source, &db->diagnostics, path);
    const char *text = status == IRDB_OK ? arena_text(arena, source.text, source.length) : NULL;
    source_close(&source);
    TRY(status);
    while (starts_with(path, "./") || starts_with(path, "../"))
        path = strchr(path, '/') + 1;
    rows_add(sources, ARGS(path, text));
    return text ? buffer_status(&sources->cells) : IRDB_NOMEM;
}

int irdb_report_with_sources(irdb *db, const char *const *paths, irdb_write_fn *write,
                             void *context) {
    TRY(api_begin_read(db));
    TextOutput out = {.diagnostics = &db->diagnostics, .write = write, .context = context};
    Arena arena = {0};
    Rows sources = {.width = 2};
    int status = IRDB_OK;
    for (; paths && *paths && status == IRDB_OK; paths++)
        status = read_source(db, *paths, &arena, &sources);
    if (status == IRDB_OK)
        status = report_print(&db->ir, &sources, &out);
    buffer_free(&sources.cells);
    arena_free(&arena);
    return api_end_read(db, output_end(&out, status));
}

int irdb_report(irdb *db, irdb_write_fn *write, void *context) {
    return irdb_report_with_sources(db, NULL, write, context);
}
