/* Comparing two files, pass logs or states. Each side gets a connection of its own: to the database
 * that it names, or to a temporary one that it is imported into. */
#include "api/import.h"

#include "api/sql/sql.h"
#include "base/system/folder.h"
#include "bridge/dumps/dumps.h"
#include "bridge/passlog/import.h"
#include "search/compare/compare.h"

#include <sys/stat.h>

typedef struct Side {
    irdb *caller; /* has the settings */
    irdb *db;
    Buffer path;
    const char *step; /* or NULL */
    bool is_database, is_log, is_reading;
} Side;

/* ---- Opening the sides ---- */

/* PATH:STEP, unless a file has the whole name. Either half may have colons of its own. */
static int split_name(Side *side, const char *name) {
    struct stat about;
    buffer_puts(&side->path, name);
    TRY(buffer_status(&side->path));
    if (!stat(name, &about))
        return IRDB_OK;
    for (size_t length = side->path.length; length--;) {
        if (name[length] != ':')
            continue;
        side->path.data[length] = '\0';
        if (!stat(side->path.data, &about)) {
            side->step = name + length + 1;
            return IRDB_OK;
        }
        side->path.data[length] = ':';
    }
    return IRDB_OK;
}

/* A text with one dump's header may be IR that was copied out of a log, so that is tried first. */
static int import_text(Side *side, Command *command, const Source *source) {
    irdb *db = side->db;
    side->is_log = dumps_suspect_log(source, false);
    if (!side->is_log) {
        Capture errors = {0};
        Chunk whole = {0};
        int64_t root = 0;
        chunk_next(source, false, &whole);
        capture_begin(&db->diagnostics, &errors);
        int status =
            import_chunk(db, command, source, &whole, (Leniency){.holding = HOLD_UNKNOWN}, &root);
        status = capture_end(&db->diagnostics, &errors, status);
        side->is_log = status == IRDB_ERROR && dumps_suspect_log(source, true);
        capture_close(&db->diagnostics, &errors, !side->is_log);
        if (!side->is_log)
            return status;
    }
    return pass_log_import_text(&db->tool, command, source);
}

static int import_path(Side *side, Command *command) {
    const char *path = side->path.data;
    if (is_folder(path)) {
        side->is_log = true;
        return pass_log_import(&side->db->tool, command, path, 0);
    }
    Source source;
    int status = source_open(&source, &side->db->diagnostics, path);
    if (status == IRDB_OK)
        status = import_text(side, command, &source);
    source_close(&source);
    return status;
}

/* The caller's opt tool is lent for the import. */
static int import_side(Side *side) {
    irdb *db = side->db;
    db->tool = side->caller->tool;
    db->progress = side->caller->progress;
    Command command;
    int status = command_begin(&command, &db->ir, COMMAND_UNLOGGED);
    if (status == IRDB_OK)
        status = import_path(side, &command);
    status = command_end(&command, status);
    side->caller->tool = db->tool;
    db->tool = (OptTool){.db = &db->ir.db};
    return status;
}

static int open_side(Side *side, const char *name, ComparedUnit *unit) {
    irdb *caller = side->caller;
    TRY(split_name(side, name));
    side->is_database = irdb_is_database(side->path.data);
    TRY(irdb_open(side->is_database ? side->path.data : NULL, 0, caller->diagnostics.handler,
                  caller->diagnostics.context, &side->db));
    side->db->ir.db.interrupted = &caller->interrupted;
    if (!side->is_database)
        TRY(import_side(side));
    if (side->step) {
        irdb *present = side->db;
        int status = irdb_open_at(present, side->step, &side->db);
        irdb_close(present);
        TRY(status);
        side->is_log = false;
    }
    TRY(api_begin_read(side->db));
    side->is_reading = true;
    side->db->ir.db.interrupted = &caller->interrupted;
    *unit = (ComparedUnit){.ir = &side->db->ir, .name = name};
    TRY(api_warn_of_external_edits(side->db));
    return ir_find_unit(unit->ir, side->is_database ? caller->unit : NULL, &unit->root);
}

static int close_side(Side *side, int status) {
    int ended = side->is_reading ? api_end_read(side->db, IRDB_OK) : IRDB_OK;
    irdb_close(side->db);
    buffer_free(&side->path);
    return status == IRDB_OK ? ended : status;
}

static int compare(Side *sides, const char *const *names, OpCounts *counts, TextOutput *out,
                   bool *differs) {
    if (!names[BEFORE] || !names[AFTER])
        return FAIL_WITH(IRDB_MISUSE, out->diagnostics, NOWHERE, "a comparison needs two sides");
    if (!strcmp(names[BEFORE], "-") && !strcmp(names[AFTER], "-"))
        return FAIL_WITH(IRDB_MISUSE, out->diagnostics, NOWHERE,
                         "only one side can be standard input");
    ComparedUnit units[SIDES];
    for (int side = 0; side < SIDES; side++)
        TRY(open_side(&sides[side], names[side], &units[side]));
    return (sides[BEFORE].is_log && sides[AFTER].is_log ? compare_logs : compare_units)(
        units, counts, out, differs);
}

/* ---- What is printed ---- */

typedef struct CountsRequest {
    Request request;
    const OpCounts *counts;
} CountsRequest;

static int give_counts(Request *request, const char *first_column) {
    const Buffer *list = &((const CountsRequest *)request)->counts->list;
    const char *const names[] = {first_column, "a", "b", "removed", "added"};
    TRY(request->row(request->context, COUNT_OF(names), names, NULL));
    for (size_t i = 0; i < BUFFER_COUNT(list, OpGroup *); i++) {
        const OpGroup *group = BUFFER_ITEMS(list, OpGroup *)[i];
        irdb_value values[] = {text_value(group->label),
                               {IRDB_INTEGER, .integer = group->ops[BEFORE]},
                               {IRDB_INTEGER, .integer = group->ops[AFTER]},
                               {IRDB_INTEGER, .integer = group->marked[BEFORE]},
                               {IRDB_INTEGER, .integer = group->marked[AFTER]}};
        TRY(request->row(request->context, COUNT_OF(names), names, values));
    }
    return request->end(request->context);
}

/* An irdb_write_fn for a TextOutput whose lines would spoil rows that are meant for a program. */
static int write_as_notes(void *diagnostics, const char *bytes, size_t length) {
    const char *end = bytes + length;
    for (const char *stop; (stop = memchr(bytes, '\n', (size_t)(end - bytes))); bytes = stop + 1)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE, "%.*s", (int)(stop - bytes), bytes);
    return 0;
}

int irdb_compare(irdb *db, const char *a, const char *b, unsigned flags, irdb_format format,
                 irdb_write_fn *write, void *context, bool *differs) {
    TRY(api_enter(db));
    Side sides[SIDES] = {{.caller = db}, {.caller = db}};
    OpCounts counts = {.is_by_line = flags & IRDB_COMPARE_BY_LINE};
    bool is_counted = flags & (IRDB_HISTORY_STAT | IRDB_COMPARE_BY_LINE);
    bool is_for_program = is_counted && format != IRDB_FORMAT_TABLE;
    TextOutput out = {.diagnostics = &db->diagnostics,
                      .write = is_for_program ? write_as_notes : write,
                      .context = is_for_program ? &db->diagnostics : context,
                      .has_colour = !is_for_program && (flags & IRDB_HISTORY_COLOR)};
    bool is_different = false;
    int status =
        compare(sides, (const char *[]){a, b}, is_counted ? &counts : NULL, &out, &is_different);
    status = output_end(&out, status);
    for (int side = 0; side < SIDES; side++)
        status = close_side(&sides[side], status);
    if (status == IRDB_OK && write && (counts.list.length || is_for_program))
        status = sql_print_rows(&(CountsRequest){{.db = db}, &counts}.request, give_counts,
                                counts.is_by_line ? "line" : "op", format, 0, write, context);
    counts_free(&counts);
    if (differs)
        *differs = is_different;
    return api_leave(db, status);
}
