/* Ops of one name with the same attributes and types read alike but for the names of their values.
 * So the first is printed with holes for those, and that form is filled in for the others. */
#include "rewrite/patterns/listing.h"

#include "db/scan.h"
#include "ir/store/export.h"
#include "ir/store/intern.h"
#include "sql/rewrite/patterns/listing.sql.h"

enum { BATCH_OPS = 512, MOST_FORMS = 4096, MOST_SLOTS = 32 };

/* In a form, it is followed by FIRST_SLOT plus the index of a slot. */
#define HOLE '\x01'
#define FIRST_SLOT 'A'

typedef struct ListedOp {
    int64_t attributes;
    size_t place, place_length; /* in Listing.places; the length is 0 for NULL */
    bool has_blocks;
} ListedOp;

/* ---- Forms ---- */

static void put_hole(void *hole_count, const Value *value, Buffer *out) {
    ++*(size_t *)hole_count;
    buffer_putc(out, HOLE);
    buffer_putc(out, (char)(FIRST_SLOT + value->id - 1));
}

/* Whether it is one line, and none of the op's own text could be taken for a hole. */
static bool is_plain_form(const char *form, size_t length, size_t hole_count) {
    for (const char *at = form; (at = strchr(at, HOLE)) != NULL; at++)
        hole_count--;
    return !hole_count && length > 1 && strcspn(form, "\n") == length - 1;
}

/* Appends the form of the op whose values are in `slots`; nothing if it can have none. */
static int print_form(Listing *listing, int64_t attributes, size_t result_count, Buffer *out) {
    Ir *ir = listing->pattern->ir;
    int count = (int)BUFFER_COUNT(&listing->slots, const ValueRow *);
    Value values[MOST_SLOTS], *slots[MOST_SLOTS];
    Op op = {.name = listing->pattern->terms[0]->op,
             .results = slots,
             .result_count = (int)result_count,
             .operands = slots + result_count,
             .operand_count = count - (int)result_count};
    TRY(ir_attribute_set(ir, attributes, &op.attributes));
    if (op_is_written(&op))
        return IRDB_OK;
    for (int i = 0; i < count; i++) {
        bool is_result = i < op.result_count;
        values[i] = (Value){.id = i + 1, .op = is_result ? &op : NULL, .index = is_result ? i : 0};
        slots[i] = &values[i];
        TRY(ir_type(ir, BUFFER_ITEMS(&listing->slots, const ValueRow *)[i]->type, &values[i].type));
    }
    size_t hole_count = 0;
    size_t start = out->length;
    PrintOptions options = {.no_aliases = true,
                            .skip_regions = true,
                            .name_value = put_hole,
                            .hook_context = &hole_count};
    int status = print_op(ir->context, &op, &options, buffer_write, out);
    TRY(buffer_status(out));
    bool is_plain = is_plain_form(buffer_text(out) + start, out->length - start, hole_count);
    buffer_truncate(out, is_plain ? out->length - 1 : start);
    return status;
}

static int add_form(Listing *listing, int64_t attributes, size_t result_count, const char **form) {
    const Buffer *signature = &listing->signature;
    if (listing->forms.count == MOST_FORMS) {
        map_free(&listing->forms);
        arena_reset(&listing->form_arena);
    }
    size_t start = listing->text.length;
    TRY(print_form(listing, attributes, result_count, &listing->text));
    char *text = arena_string(&listing->form_arena, buffer_text(&listing->text) + start);
    char *key = arena_copy(&listing->form_arena, signature->data, signature->length);
    buffer_truncate(&listing->text, start);
    if (!text || !key)
        return IRDB_NOMEM;
    *form = text;
    return map_put(&listing->forms, key, signature->length, text);
}

/* Fills `slots`, and sets *form; to "" if the op has to be printed by itself. */
static int find_form(Listing *listing, size_t index, const char **form) {
    const ListedOp *op = BUFFER_ITEMS(&listing->listed, ListedOp) + index;
    Buffer *signature = &listing->signature;
    ValueIds results = match_results(&listing->batch, index);
    ValueIds operands = match_operands(&listing->batch, index, listing->pattern->terms[0]);
    bool is_plain = !op->has_blocks;
    buffer_truncate(signature, 0);
    buffer_truncate(&listing->slots, 0);
    for (size_t i = 0; i < results.count + operands.count; i++) {
        const ValueRow *value = match_batch_value(
            &listing->batch,
            i < results.count ? results.items[i] : operands.items[i - results.count]);
        is_plain &= value->exists;
        BUFFER_PUSH(&listing->slots, const ValueRow *, value);
        BUFFER_PUSH(signature, int64_t, value->type);
    }
    BUFFER_PUSH(signature, int64_t, op->attributes);
    BUFFER_PUSH(signature, int64_t, (int64_t)results.count);
    TRY(buffer_status(signature));
    TRY(buffer_status(&listing->slots));
    *form = is_plain && results.count + operands.count <= MOST_SLOTS
                ? map_get(&listing->forms, signature->data, signature->length)
                : "";
    return *form ? IRDB_OK : add_form(listing, op->attributes, results.count, form);
}

/* ---- A row ---- */

static void put_name(Listing *listing, const ValueRow *value) {
    Value named = {.id = value->id, .name = value_row_name(&listing->batch, value)};
    name_as_in_source(NULL, &named, &listing->text);
}

/* Appends what ir_describe() would. */
static int put_op(Listing *listing, size_t index) {
    const char *form = NULL;
    TRY(find_form(listing, index, &form));
    if (!*form)
        return ir_describe(listing->pattern->ir, rows_at(&listing->batch.roots, index)->as.integer,
                           &listing->text);
    for (const char *hole; (hole = strchr(form, HOLE)) != NULL; form = hole + 2) {
        buffer_append(&listing->text, form, (size_t)(hole - form));
        put_name(listing, BUFFER_ITEMS(&listing->slots, const ValueRow *)[hole[1] - FIRST_SLOT]);
    }
    buffer_puts(&listing->text, form);
    return IRDB_OK;
}

/* Appends the text of the name's cell, or else sets the cell. */
static int put_bound(Listing *listing, const Name *name, int64_t id, irdb_value *cell) {
    if (name->attribute)
        return db_text(&listing->pattern->ir->db, &SQL_ATTRIBUTE_TEXT, ARGS(id), &listing->text);
    const ValueRow *value = match_batch_value(&listing->batch, id);
    if (listing->shows_ids || !value->exists) {
        *cell = listing->shows_ids ? id_value(id) : NULL_VALUE;
        return IRDB_OK;
    }
    buffer_putc(&listing->text, '%');
    put_name(listing, value);
    return IRDB_OK;
}

static int give_row(Listing *listing, size_t index) {
    enum { OP, PLACE, TEXT };
    const Pattern *pattern = listing->pattern;
    const ListedOp *op = BUFFER_ITEMS(&listing->listed, ListedOp) + index;
    int count = LEADING_COLUMNS + pattern->name_count;
    irdb_value cells[LEADING_COLUMNS + MOST_NAMES];
    Buffer *text = &listing->text;
    cells[OP] = integer_value(rows_at(&listing->batch.roots, index)->as.integer);
    cells[PLACE] = op->place_length
                       ? bytes_value(listing->places.data + op->place, op->place_length)
                       : NULL_VALUE;
    buffer_truncate(text, 0);
    const int64_t *bound =
        BUFFER_ITEMS(&listing->rows, int64_t) + index * bindings_width(pattern) + pattern->op_count;
    for (int i = TEXT; i < count; i++) {
        size_t start = text->length;
        int name = i - LEADING_COLUMNS;
        cells[i] = (irdb_value){.type = IRDB_TEXT};
        TRY(i == TEXT ? put_op(listing, index)
                      : put_bound(listing, pattern->names[name], bound[name], &cells[i]));
        cells[i].length = text->length - start;
        buffer_putc(text, '\0');
    }
    TRY(buffer_status(text));
    /* Only now has the buffer stopped moving. */
    const char *next = text->data;
    for (int i = TEXT; i < count; next += cells[i++].length + 1)
        cells[i].bytes = cells[i].type == IRDB_TEXT ? next : NULL;
    return listing->sink.row(listing->sink.context, count, listing->headings, cells);
}

/* ---- A batch ---- */

static ListedOp *listed_at(const Listing *listing, sqlite3_value *position) {
    return BUFFER_ITEMS(&listing->listed, ListedOp) + sqlite3_value_int64(position);
}

static int take_op(void *context, sqlite3_value **row) {
    enum { POSITION, ATTRIBUTES, FILE_NAME, LINE, COLUMN };
    Listing *listing = context;
    Buffer *places = &listing->places;
    ListedOp *op = listed_at(listing, row[POSITION]);
    op->attributes = sqlite3_value_int64(row[ATTRIBUTES]);
    for (int i = FILE_NAME; i <= COLUMN; i++) {
        if (sqlite3_value_type(row[i]) == SQLITE_NULL)
            return IRDB_OK;
    }
    const unsigned char *file = sqlite3_value_text(row[FILE_NAME]);
    if (!file)
        return IRDB_NOMEM;
    op->place = places->length;
    buffer_append(places, file, (size_t)sqlite3_value_bytes(row[FILE_NAME]));
    for (int i = LINE; i <= COLUMN; i++) {
        buffer_putc(places, ':');
        buffer_put_integer(places, sqlite3_value_int64(row[i]));
    }
    op->place_length = places->length - op->place;
    buffer_putc(places, '\0');
    return buffer_status(places);
}

static int note_blocks(void *listing, sqlite3_value **row) {
    listed_at(listing, row[0])->has_blocks = true;
    return IRDB_OK;
}

static size_t count_rows(const Listing *listing) {
    return BUFFER_COUNT(&listing->rows, int64_t) / bindings_width(listing->pattern);
}

int listing_flush(void *context) {
    Listing *listing = context;
    Db *db = &listing->pattern->ir->db;
    size_t count = count_rows(listing);
    if (!count)
        return IRDB_OK;
    TRY(match_batch_read(&listing->batch, listing->pattern, BUFFER_ITEMS(&listing->rows, int64_t),
                         count));
    TRY(buffer_reset(&listing->listed, count * sizeof(ListedOp), 0));
    TRY(db_scan(db, &SQL_OPS, ARGS(&listing->batch.roots), take_op, listing));
    if (may_have_blocks(listing->pattern, listing->pattern->terms[0]))
        TRY(db_scan(db, &SQL_WITH_BLOCKS, ARGS(&listing->batch.roots), note_blocks, listing));
    for (size_t i = 0; i < count; i++) {
        if (match_has_its_operands(&listing->batch, listing->pattern, i))
            TRY(give_row(listing, i));
    }
    buffer_truncate(&listing->rows, 0);
    buffer_truncate(&listing->places, 0);
    return IRDB_OK;
}

static int give_headings(Listing *listing) {
    static const char *const LEADING[LEADING_COLUMNS] = {"op", "place", "text"};
    const Pattern *pattern = listing->pattern;
    int count = LEADING_COLUMNS + pattern->name_count;
    for (int i = 0; i < count; i++)
        listing->headings[i] =
            i < LEADING_COLUMNS ? LEADING[i] : pattern->names[i - LEADING_COLUMNS]->text;
    return listing->sink.row(listing->sink.context, count, listing->headings, NULL);
}

int listing_add(void *context, int count, const char *const *names, const irdb_value *values) {
    Listing *listing = context;
    (void)names;
    if (!values)
        return give_headings(listing);
    for (int i = 1; i < count; i++)
        BUFFER_PUSH(&listing->rows, int64_t, values[i].integer);
    TRY(buffer_status(&listing->rows));
    return count_rows(listing) < BATCH_OPS ? IRDB_OK : listing_flush(listing);
}

void listing_free(Listing *listing) {
    Buffer *buffers[] = {&listing->rows,  &listing->listed,    &listing->places,
                         &listing->slots, &listing->signature, &listing->text};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    match_batch_free(&listing->batch);
    map_free(&listing->forms);
    arena_free(&listing->form_arena);
}
