/* From the records of one dump to the entries of descriptions. */
#include "catalog/tablegen/private.h"

#include "catalog/added.h"
#include "sql/catalog/tablegen/entries.sql.h"

void offer_entry(Importer *importer, const char *kind, const char *name, const char *lines,
                 bool is_held) {
    require(importer->context, db_run(&importer->db, &SQL_OFFER_ENTRY,
                                      ARGS(importer->dialect, kind, name, lines, is_held)));
}

const char *share_entry(Importer *importer, const char *kind, const char *name, const char *lines) {
    const char *tried = name;
    for (int number = 2;; number++) {
        int64_t is_ours = 0;
        require(importer->context,
                db_integer(&importer->db, &SQL_SHARE_ENTRY,
                           ARGS(importer->dialect, kind, tried, lines), &is_ours));
        if (is_ours)
            return tried;
        tried = text(importer, "%s_%d", name, number);
    }
}

const char *defer_op_class(Importer *importer, const char *cpp) {
    const char *class = compact(importer, cpp);
    require(importer->context, db_run(&importer->db, &SQL_DEFER_OP_CLASS, ARGS(class)));
    return class;
}

bool stays_built_in(Importer *importer, const char *dialect) {
    int64_t stays = 0;
    require(importer->context,
            db_integer(&importer->db, &SQL_STAYS_BUILT_IN, ARGS(dialect), &stays));
    return stays;
}

/* Offers the op whole, then without its format, and then with only its meaning. */
static void describe_op(Importer *importer, const Record *record) {
    OpRecord op = {importer, record, .traits = gather_traits(importer, record)};
    const char *name = text_of(record, "opName");
    const char *summary = summary_line(importer, record);
    bool has_fields = gather_members(&op);
    const char *format = format_of(&op);
    if (format && find_trait(&op, "AttrSizedOperandSegments") &&
        count_members(&op, OPERAND, true) < 2)
        op.obstacle = "it has operandSegmentSizes, but not two lists";
    const char *ending = infer_types(&op, format && !op.obstacle);
    const char *fields = keyed_line(importer, "fields", fields_of(&op, false));
    const char *meaning = meaning_of(&op);
    bool has_syntax = format || is_set(record, "hasCustomAssemblyFormat");
    if (has_fields && format && !op.obstacle) {
        format = keyed_line(importer, "format", joined(importer, format, "", ending));
        offer_entry(importer, "op", name,
                    text(importer, "%s%s%s%s", summary,
                         keyed_line(importer, "fields", fields_of(&op, true)), format, meaning),
                    false);
    }
    if (has_syntax)
        summary = text(importer, "%s  // Held as written: %s.\n", summary,
                       op.obstacle ? op.obstacle : "irdb cannot follow its format");
    if (has_fields)
        offer_entry(importer, "op", name, text(importer, "%s%s%s", summary, fields, meaning),
                    has_syntax);
    offer_entry(importer, "op", name, text(importer, "%s%s", summary, meaning), has_syntax);
}

/* The record that comes first among those that the statement has not yet given, or NULL. */
static const Record *take_pending(Importer *importer, const Sql *sql) {
    buffer_truncate(&importer->items, 0);
    require(importer->context, db_text(&importer->db, sql, NO_ARGS, &importer->items));
    return importer->items.length
               ? record_named(importer, text(importer, "%s", importer->items.data))
               : NULL;
}

static void add_dialects(Importer *importer) {
    for (const Record *dialect; (dialect = take_pending(importer, &SQL_NEW_DIALECT)) != NULL;) {
        const char *name = text_of(dialect, "name");
        require(importer->context,
                db_run(&importer->db, &SQL_ADD_DIALECT,
                       ARGS(name, summary_line(importer, dialect), catalog_has_built_in(name))));
    }
}

static void describe_records(void *argument) {
    Importer *importer = argument;
    add_dialects(importer);
    require(importer->context, db_run(&importer->db, &SQL_CHOOSE_RECORDS,
                                      ARGS(importer->request->files.replaces_built_in)));
    for (const Record *record; (record = take_pending(importer, &SQL_TAKE_PENDING)) != NULL;) {
        importer->dialect = dialect_of(importer, record);
        if (is_a(record, "Op"))
            describe_op(importer, record);
        else
            describe_definition(importer, record);
    }
}

int describe_dump(Importer *importer, const char *json, size_t length) {
    TRY(db_run(&importer->db, &SQL_LOAD_DUMP, ARGS(arg_bytes(json, length))));
    int status = context_guard(importer->context, describe_records, importer);
    map_free(&importer->records);
    importer->records = (Map){0};
    arena_reset(&importer->arena);
    return status;
}
