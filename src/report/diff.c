#include "report/diff.h"

#include "history/past.h"
#include "report/excerpt.h"
#include "report/hunks.h"
#include "report/listing.h"
#include "sql/report/diff.sql.h"

/* Something that a piece prints as: an op, or a line that stands for another piece. */
typedef struct Part {
    Op *op;
    int64_t other_piece;
    bool is_module; /* so the ops in it are printed separately */
} Part;

/* The diff of one piece. */
typedef struct Diff {
    Comparison *comparison;
    const Piece *piece;
    Arena arena;
    Naming naming;
    Rows excerpt; /* the ops to print; none stands for all */
    Buffer parts[SIDES];
    Buffer lines[SIDES]; /* of DiffLine */

    /* Where printed lines go. */
    int side;
    const char *indent;
} Diff;

/* ---- From a piece to its lines ---- */

static int add_part(Diff *diff, int side, int64_t id, bool is_module) {
    Ir *ir = diff->comparison->sides[side];
    Op *op = NULL;
    if (rows_count(&diff->excerpt))
        TRY(ir_load_chosen(ir, &diff->arena, id, &diff->excerpt, &op));
    else
        TRY((is_module ? ir_load_shallow : ir_load)(ir, &diff->arena, id, &op));
    /* With no block it would be malformed, and print in generic form. */
    if (is_module && op->region_count == 1) {
        Region *body = op->regions;
        body->first = body->last =
            arena_copy(&diff->arena, &(Block){.region = body}, sizeof(Block));
        body->block_count = 1;
        if (!body->first)
            return IRDB_NOMEM;
    }
    BUFFER_PUSH(&diff->parts[side], Part, .op = op, .is_module = is_module);
    return naming_add(&diff->naming, side, op);
}

/* A piece that only one side has is left out, as it has a diff of its own. */
static int add_child(Diff *diff, int side, int64_t child) {
    const PlacedOp *versions[SIDES] = {0};
    for (int each = 0; each < SIDES; each++)
        TRY(comparison_find_op(diff->comparison, each, child, &versions[each]));
    if (versions[side]->piece != versions[side])
        return add_part(diff, side, child, false);
    if (versions[!side])
        BUFFER_PUSH(&diff->parts[side], Part, .other_piece = child);
    return IRDB_OK;
}

static int load_parts(Diff *diff, int side) {
    const PlacedOp *placed = diff->piece->versions[side];
    if (!placed)
        return IRDB_OK;
    TRY(add_part(diff, side, placed->op, placed->is_module));
    if (placed->is_module) {
        Query query = db_query(&diff->comparison->sides[side]->db, &SQL_CHILDREN, ARGS(placed->op));
        while (query_next(&query))
            query.status = add_child(diff, side, query_integer(&query, 0));
        TRY(query_end(&query));
    }
    return buffer_status(&diff->parts[side]);
}

static int keep_line(void *context, const Line *line) {
    Diff *diff = context;
    size_t indent = strlen(diff->indent);
    char *text = arena_alloc(&diff->arena, indent + line->length + 1);
    if (!text)
        return IRDB_NOMEM;
    memcpy(text, diff->indent, indent + 1);
    memcpy(text + indent, line->text, line->length);
    BUFFER_PUSH(&diff->lines[diff->side], DiffLine, text, indent + line->length, line->op, false);
    return buffer_status(&diff->lines[diff->side]);
}

/* Adds the one line that stands for a nested piece. It is the same on both sides, so that only its
 * place can differ. */
static int keep_outline(Diff *diff, int64_t piece) {
    Query query = db_query(&diff->comparison->sides[AFTER]->db, &SQL_OUTLINE, ARGS(piece));
    if (query_next(&query)) {
        const char *text = query_text(&query, 0);
        if (query.status == IRDB_OK)
            query.status = keep_line(diff, &(Line){text, strlen(text), piece, true});
    }
    return query_end(&query);
}

static int print_parts(Diff *diff, int side) {
    const Part *parts = BUFFER_ITEMS(&diff->parts[side], Part);
    diff->side = side;
    for (size_t i = 0; i < BUFFER_COUNT(&diff->parts[side], Part); i++) {
        diff->indent = i && parts[i].op ? "  " : "";
        PrintOptions options = {.no_aliases = true,
                                .skip_regions = parts[i].is_module,
                                .name_value = naming_put,
                                .number_block = naming_block_number,
                                .hook_context = &diff->naming};
        TRY(parts[i].op ? listing_of_tree(diff->comparison->sides[side], parts[i].op, &options,
                                          keep_line, diff)
                        : keep_outline(diff, parts[i].other_piece));
    }
    return IRDB_OK;
}

/* `text` is the sink's context, if the sink prints. */
static int give_piece(Diff *diff, int64_t *count, RowSink sink, DiffText *text) {
    DiffLines lines[SIDES];
    if (diff->comparison->may_excerpt)
        TRY(excerpt_choose(diff->comparison, diff->piece, &diff->excerpt));
    for (int side = 0; side < SIDES; side++)
        TRY(load_parts(diff, side));
    TRY(naming_choose(&diff->naming));
    for (int side = 0; side < SIDES; side++) {
        TRY(print_parts(diff, side));
        lines[side] = diff_lines_of(&diff->lines[side]);
    }
    TRY(align_lines(lines[BEFORE], lines[AFTER]));
    if (!lines_differ(lines))
        return IRDB_OK;
    DiffPiece piece = {.number = ++*count};
    for (int side = 0; side < SIDES; side++)
        piece.names[side] = diff->piece->versions[side] ? diff->piece->versions[side]->label : NULL;
    if (text)
        text->hides_numbers = rows_count(&diff->excerpt);
    return hunks_give(lines, &piece, sink);
}

static int give_pieces(Comparison *comparison, RowSink sink, DiffText *text) {
    int64_t count = 0;
    TRY(comparison_find_pieces(comparison));
    const Piece *pieces = BUFFER_ITEMS(&comparison->pieces, Piece);
    for (size_t i = 0; i < BUFFER_COUNT(&comparison->pieces, Piece); i++) {
        Diff diff = {.comparison = comparison, .piece = &pieces[i], .excerpt.width = 1};
        int status = give_piece(&diff, &count, sink, text);
        for (int side = 0; side < SIDES; side++) {
            buffer_free(&diff.parts[side]);
            buffer_free(&diff.lines[side]);
        }
        buffer_free(&diff.excerpt.cells);
        naming_free(&diff.naming);
        arena_free(&diff.arena);
        TRY(status);
    }
    return IRDB_OK;
}

int diff_print(Comparison *comparison, TextOutput *out) {
    DiffText text = {.out = out, .steps = {comparison->steps[BEFORE], comparison->steps[AFTER]}};
    return give_pieces(comparison, (RowSink){hunks_print_row, &text}, &text);
}

/* ---- From versions to a comparison ---- */

/* A run of steps that covers all that differs. */
static int route_between(Ir *ir, const Version *versions, Route *route) {
    int64_t last[SIDES] = {0};
    for (int side = 0; side < SIDES; side++)
        TRY(versions[side].is_present
                ? timeline_next_step(ir, &last[side])
                : timeline_last_with(ir, versions[side].moment.state, &last[side]));
    int later = last[AFTER] >= last[BEFORE] ? AFTER : BEFORE;
    *route = (Route){last[later], last[!later]};
    if (versions[later].is_present)
        return IRDB_OK;
    return timeline_route(ir, versions[later].moment.state, versions[!later].moment.state, route);
}

static int compare(Ir *ir, const Version *versions, Ir *copies, Comparison *comparison) {
    for (int side = 0; side < SIDES; side++) {
        comparison->sides[side] = ir;
        comparison->steps[side] = versions[side].is_present ? STEP_NOW : versions[side].moment.step;
        if (versions[side].is_present)
            continue;
        comparison->sides[side] = &copies[side];
        TRY(past_open(ir, ir->diagnostics, &copies[side]));
        TRY(past_go(&copies[side], versions[side].moment.state));
    }
    return comparison_find_touched(comparison);
}

static int list_differences(Comparison *comparison, bool is_stat, Audience to) {
    if (to.out)
        return is_stat ? diff_print_stat(comparison, to.out) : diff_print(comparison, to.out);
    return is_stat ? diff_give_stat(comparison, to.sink) : give_pieces(comparison, to.sink, NULL);
}

int diff_versions(Ir *ir, const Version versions[SIDES], const Focus *focus, bool is_stat,
                  Audience to) {
    Comparison comparison = {.focus = focus};
    if (!to.out)
        TRY(is_stat ? diff_give_stat_header(to.sink) : hunks_give_header(to.sink));
    TRY(route_between(ir, versions, &comparison.route));
    if (comparison.route.from == comparison.route.to)
        return IRDB_OK;
    Ir copies[SIDES] = {0};
    int status = compare(ir, versions, copies, &comparison);
    if (status == IRDB_OK)
        status = list_differences(&comparison, is_stat, to);
    comparison_free(&comparison);
    for (int side = 0; side < SIDES; side++)
        ir_close(&copies[side]);
    return status;
}
