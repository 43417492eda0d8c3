/* irdb_reread_dialects(): each unit is printed, and read again with the installed descriptions. The
 * ids travel in locations, as they do through the opt tool. */
#include "api/connection.h"

#include "bridge/tool/tags.h"
#include "catalog/kept.h"
#include "catalog/tables.h"
#include "file/open.h"
#include "history/command.h"
#include "ir/store/export.h"
#include "sql/api/dialect/reread.sql.h"

#include <stdio.h>

typedef struct Rereading {
    Arena arena;
    Buffer text;
    Source source;
    Revision revision;
} Rereading;

static int print_and_merge(Ir *ir, int64_t root, Rereading *unit) {
    const PrintOptions options = {.locations = true, .no_aliases = true, .tag_locations = true};
    Parsed parsed = {0};
    TRY(ir_load(ir, &unit->arena, root, &unit->revision.before));
    TRY(ir_export(ir, root, &options, buffer_write, &unit->text));
    TRY(source_from_text(&unit->source, ir->diagnostics, "<export>", unit->text.data,
                         unit->text.length));
    TRY(parse_source(ir->context, &unit->arena, &unit->source,
                     &(ParseOptions){.holding = HOLD_ANYTHING}, &parsed));
    unit->revision.after = parsed.root;
    TRY(tags_collect(ir->context, &unit->revision));
    TRY(revision_match(&unit->revision));
    return ir_merge(ir, &unit->revision);
}

static int reread_unit(Ir *ir, int64_t root) {
    Rereading unit = {.revision.keeps_locations = true};
    int status = print_and_merge(ir, root, &unit);
    revision_free(&unit.revision);
    source_close(&unit.source);
    buffer_free(&unit.text);
    arena_free(&unit.arena);
    return status;
}

static int reread_units(Ir *ir) {
    Buffer roots = {0};
    int status = db_ids(&ir->db, &SQL_ROOTS, NO_ARGS, &roots);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&roots, int64_t); i++)
        status = reread_unit(ir, BUFFER_ITEMS(&roots, int64_t)[i]);
    buffer_free(&roots);
    return status;
}

typedef struct HeldCounts {
    int64_t before, after;
} HeldCounts;

static int reread_in(Command *command, HeldCounts *held) {
    static const Step STEP = {.kind = "reread", .flags = STEP_TOLERANT | STEP_IF_CHANGED};
    Ir *ir = command->ir;
    TRY(catalog_renew_added(&ir->db, ir->context));
    TRY(db_integer(&ir->db, &SQL_HELD_OPS, NO_ARGS, &held->before));
    TRY(step_begin(command, &STEP));
    TRY(step_end(command, reread_units(ir)));
    return db_integer(&ir->db, &SQL_HELD_OPS, NO_ARGS, &held->after);
}

/* On a connection of its own, since a Context never changes what it has made of a dialect. */
static int reread_file(irdb *db, Ir *ir, HeldCounts *held) {
    bool is_new;
    TRY(database_open(ir, &db->diagnostics, db->path, false, &is_new));
    ir->db.interrupted = &db->interrupted;
    catalog_prefer_installed(ir->context);
    Command command;
    int status = command_begin(&command, ir, COMMAND_UNLOGGED);
    return command_end(&command, status == IRDB_OK ? reread_in(&command, held) : status);
}

int irdb_reread_dialects(irdb *db, irdb_write_fn *write, void *context) {
    TRY(api_enter(db));
    if (!db->path || db->ir.db.overlay)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE,
                         "only a database file, as it is now, can be read again");
    Ir ir = {.dialect_folders = db->ir.dialect_folders};
    HeldCounts held = {0};
    int status = reread_file(db, &ir, &held);
    ir_close(&ir);
    if (status != IRDB_OK || !write)
        return api_leave(db, status);
    char line[sizeof "9223372036854775807" * 2 + 50];
    int length = held.before
                     ? snprintf(line, sizeof line, "%lld of %lld held ops are now exact\n",
                                (long long)(held.before - held.after), (long long)held.before)
                     : snprintf(line, sizeof line, "no op was held as written\n");
    return api_leave(db, write_output(&db->diagnostics, write, context, line, (size_t)length));
}
