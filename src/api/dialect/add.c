#include "api/connection.h"

#include "catalog/added.h"
#include "catalog/tablegen/tablegen.h"

static int add_dialects(irdb *db, TablegenRequest *request) {
    const char *folders = catalog_store_of(db->ir.context).folders;
    request->folders = folders = folders ? folders : "";
    if (!request->files.paths || !*request->files.paths)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "there is no .td file to read");
    if (!request->files.folder) {
        folders += strspn(folders, ":");
        request->files.folder = arena_text(&db->arena, folders, strcspn(folders, ":"));
    }
    if (!request->files.folder)
        return IRDB_NOMEM;
    if (!*request->files.folder)
        return FAIL(&db->diagnostics, NOWHERE,
                    "there is no folder for dialects; name one with --to or IRDB_DIALECTS");
    return tablegen_add_dialects(request);
}

int irdb_add_dialects(irdb *db, const irdb_tablegen *files, irdb_write_fn *write, void *context) {
    TRY(api_enter(db));
    TextOutput out = {&db->diagnostics, write, context, .has_colour = false};
    TablegenRequest request = {*files,
                               .diagnostics = &db->diagnostics,
                               .out = &out,
                               .progress = db->progress.report,
                               .progress_context = db->progress.context,
                               .interrupted = &db->interrupted};
    return api_leave(db, output_end(&out, add_dialects(db, &request)));
}
