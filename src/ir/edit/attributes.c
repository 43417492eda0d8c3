/* Setting attributes. */
#include "ir/edit/state.h"

#include "db/checksum.h"
#include "ir/store/intern.h"
#include "ir/verify/harmless.h"
#include "model/op_def.h"
#include "sql/ir/edit/attributes.sql.h"
#include "syntax/written/template.h"

#include <inttypes.h>

/* The columns of op_row. */
enum { NAME = 1, ATTRS = 6, LOCATION, LINE, COLUMN, WIDTH };

typedef struct OpRow {
    Arg cells[WIDTH];
    bool is_sound; /* they hold all of it: no other client has left text in a column of integers */
    OpName *name;
    AttributeSet *attributes;
} OpRow;

static int read_cells(Ir *ir, Query *query, OpRow *row) {
    const char *name = query_text(query, NAME);
    TRY(op_name_intern(ir->context, name, query_length(query, NAME), &row->name));
    row->cells[NAME] = arg_bytes(row->name->text, row->name->length);
    row->is_sound = true;
    for (int i = 0; i < WIDTH; i++) {
        int type = sqlite3_column_type(query->statement, i);
        if (i == NAME || type == SQLITE_NULL)
            continue;
        row->cells[i] = arg_integer(query_integer(query, i));
        row->is_sound &= type == SQLITE_INTEGER;
    }
    return IRDB_OK;
}

static int read_op_row(Ir *ir, int64_t op, OpRow *row) {
    *row = (OpRow){0};
    Query query = db_query(&ir->db, &SQL_OP_ROW, ARGS(op));
    if (query_next(&query))
        query.status = read_cells(ir, &query, row);
    TRY(query_end(&query));
    if (!row->name)
        return FAIL(ir->diagnostics, NOWHERE, "there is no op %" PRId64, op);
    return ir_attribute_set(ir, row->cells[ATTRS].as.integer, &row->attributes);
}

static int refuse_change(Ir *ir, const OpRow *row, const char *name, const char *refusal) {
    Location location;
    TRY(ir_location(ir, row->cells[LOCATION].as.integer, (int)row->cells[LINE].as.integer,
                    (int)row->cells[COLUMN].as.integer, &location));
    return FAIL(ir->diagnostics, location.place,
                "cannot change the attribute '%s' of '%s', which is held as written: %s", name,
                row->name->text, refusal);
}

/* Gives a held op's template what the attribute needs, and says whether that is a property. */
static int revise_template(Ir *ir, const OpRow *row, NamedAttribute *added, Attribute **template) {
    Buffer text = {0};
    const char *refusal = template_with_attribute(row->name, row->attributes, added->name,
                                                  added->value, &text, &added->is_property);
    int status = refusal ? refuse_change(ir, row, added->name, refusal) : buffer_status(&text);
    if (status == IRDB_OK)
        status = attribute_from_string(ir->context, text.data, text.length, template);
    buffer_free(&text);
    return status;
}

/* Follows the step's first write, which gave the op that set. */
static int note_if_annotation(Ir *ir, OpRow *row, int64_t set) {
    int64_t old_set = row->cells[ATTRS].as.integer;
    bool is_annotation = false;
    if (row->is_sound && old_set >= 0 && set >= 0 && set != old_set)
        TRY(differ_in_annotations(ir, row->name, old_set, set, &is_annotation));
    if (!is_annotation)
        return IRDB_OK;
    uint64_t seed = checksum_seed("ops");
    uint64_t before = checksum_row(seed, row->cells, WIDTH);
    row->cells[ATTRS] = arg_integer(set);
    ir->edits->annotation =
        (Annotation){row->cells[0].as.integer, checksum_row(seed, row->cells, WIDTH) - before};
    ir->edits->changes = db_total_changes(&ir->db);
    return IRDB_OK;
}

bool edits_are_one_annotation(const Ir *ir) {
    return ir->edits->annotation.op && ir->edits->changes == db_total_changes(&ir->db);
}

static int set_attribute(Ir *ir, int64_t op, const char *name, Attribute *value, Buffer *entries) {
    OpRow row;
    TRY(read_op_row(ir, op, &row));
    NamedAttribute added = {context_string(ir->context, name, strlen(name)), value,
                            op_name_has_property(row.name, name)};
    if (!added.name)
        return IRDB_NOMEM;
    Attribute *template = NULL;
    if (written_template(row.attributes))
        TRY(revise_template(ir, &row, &added, &template));
    for (int i = 0; row.attributes && i < row.attributes->count; i++) {
        NamedAttribute entry = row.attributes->entries[i];
        entry.value = template && !i ? template : entry.value;
        if (entry.name == added.name)
            added.is_property |= entry.is_property;
        else
            buffer_append(entries, &entry, sizeof entry);
    }
    if (value)
        buffer_append(entries, &added, sizeof added);
    TRY(buffer_status(entries));
    AttributeSet *set;
    int64_t id;
    TRY(attribute_set_from_entries(ir->context, BUFFER_ITEMS(entries, NamedAttribute),
                                   (int)BUFFER_COUNT(entries, NamedAttribute), &set));
    if (set == row.attributes)
        return IRDB_OK;
    bool is_first = !ir->edits->annotation.op && ir->edits->changes == db_total_changes(&ir->db);
    TRY(ir_attribute_set_id(ir, set, &id));
    TRY(db_run(&ir->db, &SQL_SET_ATTRIBUTES, ARGS(op, id)));
    return is_first ? note_if_annotation(ir, &row, id) : IRDB_OK;
}

int ir_set_attribute(Ir *ir, int64_t op, const char *name, Attribute *value) {
    if (!*name)
        return FAIL(ir->diagnostics, NOWHERE, "an attribute needs a name");
    Buffer entries = {0};
    int status = set_attribute(ir, op, name, value, &entries);
    buffer_free(&entries);
    return status;
}
