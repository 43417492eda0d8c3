#include "transform/handles/listing.h"

#include "base/sheet.h"
#include "base/suggest.h"
#include "db/results.h"
#include "ir/store/export.h"
#include "sql/transform/handles/listing.sql.h"

#include <inttypes.h>

/* ---- Rows ---- */

static int fail_on_unknown_handle(Db *db, const char *name) {
    Arena arena = {0};
    Suggestion suggestion = {.word = name};
    Query query = db_query(db, &SQL_HANDLE_NAMES, NO_ARGS);
    while (query_next(&query)) {
        const char *candidate = arena_string(&arena, query_text(&query, 0));
        if (candidate)
            suggestion_consider(&suggestion, candidate);
        else
            query.status = IRDB_NOMEM;
    }
    int status = query_end(&query);
    if (status == IRDB_OK && suggestion.best)
        status = FAIL(db->diagnostics, NOWHERE,
                      "the session has no handle %%%s; did you mean %%%s?", name, suggestion.best);
    else if (status == IRDB_OK)
        status = FAIL(db->diagnostics, NOWHERE, "the session has no handle %%%s", name);
    arena_free(&arena);
    return status;
}

static int check_name(Db *db, const char **name, int64_t *invalidated_by) {
    int64_t found[2] = {0};
    *name += **name == '%';
    TRY(db_integers(db, &SQL_FIND_HANDLE, ARGS(*name), found, COUNT_OF(found)));
    *invalidated_by = found[1];
    return found[0] ? IRDB_OK : fail_on_unknown_handle(db, *name);
}

enum { ITEM_POS, ITEM_ID, ITEM_ROLE, ITEM_INDEX, ITEM_OP, ITEM_TEXT, ITEM_PLACE, ITEM_COLUMNS };

typedef struct Items {
    Ir *ir;
    RowSink sink;
    Buffer text, place;
} Items;

/* Fills in the text and the place of the row's op. */
static int complete_item(void *context, int count, const char *const *names,
                         const irdb_value *values) {
    Items *items = context;
    if (!values || !values[ITEM_OP].integer)
        return items->sink.row(items->sink.context, count, names, values);
    Place place;
    buffer_truncate(&items->text, 0);
    buffer_truncate(&items->place, 0);
    TRY(ir_describe(items->ir, values[ITEM_OP].integer, &items->text));
    TRY(ir_op_place(items->ir, values[ITEM_OP].integer, &place));
    if (place.file)
        buffer_printf(&items->place, "%s:%d:%d", place.file, place.line, place.column);
    TRY(buffer_status(&items->place));
    irdb_value row[ITEM_COLUMNS];
    memcpy(row, values, sizeof row);
    row[ITEM_TEXT] = text_value(buffer_text(&items->text));
    row[ITEM_PLACE] = text_value(place.file ? items->place.data : NULL);
    return items->sink.row(items->sink.context, count, names, row);
}

static int give_items(Ir *ir, const char *name, RowSink sink) {
    Items items = {.ir = ir, .sink = sink};
    int status = db_give_rows(&ir->db, &SQL_ITEMS, ARGS(name), (RowSink){complete_item, &items});
    buffer_free(&items.text);
    buffer_free(&items.place);
    return status;
}

int handles_give(Ir *ir, const char *name, RowSink sink) {
    if (!name)
        return db_give_rows(&ir->db, &SQL_HANDLES, ARGS(name), sink);
    int64_t invalidated_by = 0;
    TRY(check_name(&ir->db, &name, &invalidated_by));
    if (invalidated_by)
        return FAIL(ir->diagnostics, NOWHERE, "%%%s was invalidated by step %" PRId64, name,
                    invalidated_by);
    return give_items(ir, name, sink);
}

/* ---- Text ---- */

static int add_handle(void *sheet, int count, const char *const *names, const irdb_value *row) {
    enum { NAME, KIND, TYPE, SIZE, STEP = 5, STEP_NAME, OP, OP_NAME };
    (void)count, (void)names;
    if (!row)
        return IRDB_OK;
    sheet_printf(sheet, STYLE_PLAIN, "%%%s", value_text(&row[NAME]));
    sheet_add_value(sheet, STYLE_PLAIN, &row[TYPE]);
    if (row[STEP].type == IRDB_NULL)
        sheet_printf(sheet, STYLE_PLAIN, "%" PRId64 " %s%s", row[SIZE].integer,
                     value_text(&row[KIND]), row[SIZE].integer == 1 ? "" : "s");
    else if (row[OP_NAME].type == IRDB_NULL)
        sheet_printf(sheet, STYLE_PLAIN, "invalidated by step %" PRId64 " (%s)", row[STEP].integer,
                     value_text(&row[STEP_NAME]));
    else
        sheet_printf(sheet, STYLE_PLAIN,
                     "invalidated by step %" PRId64 " (%s) through op %" PRId64 " (%s)",
                     row[STEP].integer, value_text(&row[STEP_NAME]), row[OP].integer,
                     value_text(&row[OP_NAME]));
    return IRDB_OK;
}

static int print_item(void *out, int count, const char *const *names, const irdb_value *row) {
    (void)count, (void)names;
    if (!row)
        return IRDB_OK;
    output_text(out, STYLE_PLAIN, "  ");
    if (row[ITEM_ROLE].type != IRDB_NULL)
        output_printf(out, STYLE_PLAIN, "value %" PRId64 ", %s %" PRId64 " of ",
                      row[ITEM_ID].integer, value_text(&row[ITEM_ROLE]), row[ITEM_INDEX].integer);
    if (row[ITEM_OP].type != IRDB_NULL)
        output_printf(out, STYLE_PLAIN, "op %" PRId64 ": ", row[ITEM_OP].integer);
    output_text(out, STYLE_PLAIN, value_text(&row[ITEM_TEXT]));
    if (row[ITEM_PLACE].type != IRDB_NULL)
        output_printf(out, STYLE_PLAIN, "  at %s", value_text(&row[ITEM_PLACE]));
    return output_line(out);
}

int handles_print(Ir *ir, const char *name, TextOutput *out) {
    int64_t invalidated_by = 0;
    if (name)
        TRY(check_name(&ir->db, &name, &invalidated_by));
    Sheet sheet = {.width = 3};
    TRY(sheet_print(
        &sheet, out, "",
        db_give_rows(&ir->db, &SQL_HANDLES, ARGS(name), (RowSink){add_handle, &sheet})));
    return name && !invalidated_by ? give_items(ir, name, (RowSink){print_item, out}) : IRDB_OK;
}
