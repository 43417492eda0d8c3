/* Shrinking a file or a unit. */
#include "api/connection.h"

#include "bridge/tool/read.h"
#include "ir/store/export.h"
#include "search/reduce/reduce.h"

static int export_unit(irdb *db, Buffer *text) {
    int64_t root;
    TRY(ir_find_unit(&db->ir, db->unit, &root));
    int status = ir_export(&db->ir, root, &(PrintOptions){.locations = true}, buffer_write, text);
    TRY(buffer_status(text));
    return status;
}

/* A unit goes through its text, so that no lock is held while the command runs. */
static int open_unit(irdb *db, Source *source) {
    Buffer text = {0};
    TRY(api_begin_read(db));
    int status = api_end_read(db, export_unit(db, &text));
    if (status == IRDB_OK)
        status = source_from_text(source, &db->diagnostics, "<unit>", text.data, text.length);
    buffer_free(&text);
    return status;
}

/* What a unit holds as written stays so, and the tool is asked only about a file. */
static int read_and_reduce(irdb *db, const Source *source, Arena *arena, Reduction reduction) {
    ParseOptions options = {.holding = HOLD_ANYTHING};
    Parsed parsed;
    reduction.context = db->ir.context;
    reduction.input = &parsed;
    TRY(reduction.file ? read_dump(&db->tool, db->ir.context, arena, source, &options, &parsed)
                       : parse_source(db->ir.context, arena, source, &options, &parsed));
    return reduce_module(&reduction);
}

int irdb_reduce(irdb *db, const char *path, const irdb_command *command, irdb_reduce_fn *report,
                void *context) {
    TRY(api_enter(db));
    if (!command || !report)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE,
                         "a command and a function to report to are needed");
    Source source = {0};
    Arena arena = {0};
    int status = path ? source_open(&source, &db->diagnostics, path) : open_unit(db, &source);
    if (status == IRDB_OK)
        status = api_leave(db, read_and_reduce(db, &source, &arena,
                                               (Reduction){.db = &db->ir.db,
                                                           .file = path ? &source : NULL,
                                                           .command = *command,
                                                           .report = report,
                                                           .report_context = context}));
    source_close(&source);
    arena_free(&arena);
    return status;
}
