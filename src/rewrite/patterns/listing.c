/* Ops of one name with the same attributes and types read alike but for the names of their values.
 * So the first is printed with holes for those, and that form is filled in for the others. */
#include "rewrite/patterns/listing.h"

#include "db/scan.h"
#include "ir/store/export.h"
#include "ir/store/intern.h"
#include "rewrite/patterns/match_batch.h"
#include "rewrite/relay.h"
#include "sql/rewrite/patterns/listing.sql.h"

#include <stdlib.h>

enum { LEADING_COLUMNS = 3, PAGE_ROWS = 512, HELD_PAGES = 8, MOST_FORMS = 4096, MOST_SLOTS = 32 };

/* In a form, it is followed by FIRST_SLOT plus the index of a slot. */
#define HOLE '\x01'
#define FIRST_SLOT 'A'

typedef struct ListedOp {
    int64_t attributes;
    int64_t file, line, column; /* `file` is an attribute, or 0 if one of them is not known */
    bool has_blocks;
} ListedOp;

/* What has been read for some of the rows. */
typedef struct Page {
    Buffer ops; /* of ListedOp */
    MatchBatch batch;
} Page;

typedef struct Listing {
    const Pattern *pattern;
    const Matches *matches;
    bool shows_ids;
    RowSink sink;
    const char *headings[LEADING_COLUMNS + MOST_NAMES];
    Page pages[HELD_PAGES];
    size_t page_count; /* of those, that are used */
    Map forms;         /* the text of ops without the names of their values, by `signature` */
    Arena form_arena;
    int64_t file;     /* the last that a place had */
    Buffer file_name; /* its text */
    bool has_file_name;

    /* The row. */
    const Page *page;
    Buffer slots; /* of const ValueRow *: the op's results, and then its operands */
    Buffer signature, text;
} Listing;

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
    const ListedOp *op = BUFFER_ITEMS(&listing->page->ops, ListedOp) + index;
    Buffer *signature = &listing->signature;
    ValueIds results = match_results(&listing->page->batch, index);
    ValueIds operands = match_operands(&listing->page->batch, index, listing->pattern->terms[0]);
    bool is_plain = !op->has_blocks;
    buffer_truncate(signature, 0);
    buffer_truncate(&listing->slots, 0);
    for (size_t i = 0; i < results.count + operands.count; i++) {
        const ValueRow *value = match_batch_value(
            &listing->page->batch,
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
    Value named = {.id = value->id, .name = value_row_name(&listing->page->batch, value)};
    name_as_in_source(NULL, &named, &listing->text);
}

/* Appends what ir_describe() would. */
static int put_op(Listing *listing, size_t index, int64_t op) {
    const char *form = NULL;
    TRY(find_form(listing, index, &form));
    if (!*form)
        return ir_describe(listing->pattern->ir, op, &listing->text);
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
    const ValueRow *value = match_batch_value(&listing->page->batch, id);
    if (listing->shows_ids || !value->exists) {
        *cell = listing->shows_ids ? id_value(id) : NULL_VALUE;
        return IRDB_OK;
    }
    buffer_putc(&listing->text, '%');
    put_name(listing, value);
    return IRDB_OK;
}

/* Appends what locations.place has, or else sets the cell. */
static int put_place(Listing *listing, const ListedOp *op, irdb_value *cell) {
    if (op->file != listing->file) {
        Query query = db_query(&listing->pattern->ir->db, &SQL_FILE_NAME, ARGS(op->file));
        buffer_truncate(&listing->file_name, 0);
        listing->has_file_name = query_next(&query);
        if (listing->has_file_name) {
            const char *name = query_text(&query, 0);
            buffer_append(&listing->file_name, name, query_length(&query, 0));
        }
        TRY(query_end(&query));
        listing->file = op->file;
    }
    if (!listing->has_file_name) {
        *cell = NULL_VALUE;
        return IRDB_OK;
    }
    buffer_append(&listing->text, listing->file_name.data, listing->file_name.length);
    buffer_putc(&listing->text, ':');
    buffer_put_integer(&listing->text, op->line);
    buffer_putc(&listing->text, ':');
    buffer_put_integer(&listing->text, op->column);
    return buffer_status(&listing->file_name);
}

static int give_row(Listing *listing, size_t index) {
    enum { OP, PLACE, TEXT };
    const Pattern *pattern = listing->pattern;
    const Page *page = listing->page;
    const int64_t *bindings = match_bindings(&page->batch, pattern, index);
    int count = LEADING_COLUMNS + pattern->name_count;
    irdb_value cells[LEADING_COLUMNS + MOST_NAMES];
    Buffer *text = &listing->text;
    cells[OP] = integer_value(bindings[0]);
    buffer_truncate(text, 0);
    for (int i = PLACE; i < count; i++) {
        size_t start = text->length;
        int name = i - LEADING_COLUMNS;
        cells[i] = (irdb_value){.type = IRDB_TEXT};
        TRY(i == PLACE  ? put_place(listing, BUFFER_ITEMS(&page->ops, ListedOp) + index, &cells[i])
            : i == TEXT ? put_op(listing, index, bindings[0])
                        : put_bound(listing, pattern->names[name],
                                    bindings[pattern->op_count + name], &cells[i]));
        cells[i].length = text->length - start;
        buffer_putc(text, '\0');
    }
    TRY(buffer_status(text));
    /* Only now has the buffer stopped moving. */
    const char *next = text->data;
    for (int i = PLACE; i < count; next += cells[i++].length + 1)
        cells[i].bytes = cells[i].type == IRDB_TEXT ? next : NULL;
    return listing->sink.row(listing->sink.context, count, listing->headings, cells);
}

/* ---- A page ---- */

static ListedOp *listed_at(const Page *page, sqlite3_value *position) {
    return BUFFER_ITEMS(&page->ops, ListedOp) + sqlite3_value_int64(position);
}

static int take_op(void *page, sqlite3_value **row) {
    enum { POSITION, ATTRIBUTES, FILE_NAME, LINE, COLUMN };
    bool has_place = sqlite3_value_type(row[LINE]) != SQLITE_NULL &&
                     sqlite3_value_type(row[COLUMN]) != SQLITE_NULL;
    *listed_at(page, row[POSITION]) = (ListedOp){
        sqlite3_value_int64(row[ATTRIBUTES]), has_place ? sqlite3_value_int64(row[FILE_NAME]) : 0,
        sqlite3_value_int64(row[LINE]), sqlite3_value_int64(row[COLUMN]), false};
    return IRDB_OK;
}

static int note_blocks(void *page, sqlite3_value **row) {
    listed_at(page, row[0])->has_blocks = true;
    return IRDB_OK;
}

static int read_page(void *context, Ir *reader, size_t number) {
    Listing *listing = context;
    const Matches *matches = listing->matches;
    Page *page = &listing->pages[number % listing->page_count];
    size_t first = number * PAGE_ROWS;
    size_t count = matches->count - first < PAGE_ROWS ? matches->count - first : PAGE_ROWS;
    TRY(match_batch_read(&page->batch, &reader->db, listing->pattern, matches_row(matches, first),
                         count));
    TRY(buffer_reset(&page->ops, count * sizeof(ListedOp), 0));
    TRY(db_scan(&reader->db, &SQL_OPS, ARGS(&page->batch.roots), take_op, page));
    if (!may_have_blocks(listing->pattern, listing->pattern->terms[0]->op))
        return IRDB_OK;
    return db_scan(&reader->db, &SQL_WITH_BLOCKS, ARGS(&page->batch.roots), note_blocks, page);
}

static int give_page(void *context, size_t number) {
    Listing *listing = context;
    const Page *page = listing->page = &listing->pages[number % listing->page_count];
    TRY(db_check_interrupt(&listing->pattern->ir->db));
    for (size_t i = 0; i < BUFFER_COUNT(&page->ops, ListedOp); i++) {
        if (match_has_its_operands(&page->batch, listing->pattern, i))
            TRY(give_row(listing, i));
    }
    return IRDB_OK;
}

static int give_all(Listing *listing) {
    static const char *const LEADING[LEADING_COLUMNS] = {"op", "place", "text"};
    const Pattern *pattern = listing->pattern;
    int count = LEADING_COLUMNS + pattern->name_count;
    for (int i = 0; i < count; i++)
        listing->headings[i] =
            i < LEADING_COLUMNS ? LEADING[i] : pattern->names[i - LEADING_COLUMNS]->text;
    TRY(listing->sink.row(listing->sink.context, count, listing->headings, NULL));
    return relay_run(&(Relay){.ir = pattern->ir,
                              .batch_count = (listing->matches->count + PAGE_ROWS - 1) / PAGE_ROWS,
                              .slot_count = listing->page_count,
                              .is_one_pass = true,
                              .context = listing,
                              .read = read_page,
                              .use = give_page});
}

int pattern_list(const Pattern *pattern, const Matches *matches, bool shows_ids, RowSink sink) {
    Listing *listing = calloc(1, sizeof *listing);
    if (!listing)
        return IRDB_NOMEM;
    listing->pattern = pattern;
    listing->matches = matches;
    listing->shows_ids = shows_ids;
    listing->sink = sink;
    listing->page_count = matches->count >= FEWEST_SHARED_OPS ? HELD_PAGES : 1;
    int status = give_all(listing);
    for (Page *page = listing->pages; page < listing->pages + listing->page_count; page++) {
        buffer_free(&page->ops);
        match_batch_free(&page->batch);
    }
    Buffer *buffers[] = {&listing->file_name, &listing->slots, &listing->signature, &listing->text};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    map_free(&listing->forms);
    arena_free(&listing->form_arena);
    free(listing);
    return status;
}
