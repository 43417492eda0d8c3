/* Comparing two units, a part at a time. Once their ops are paired, and so have the same ids, they
 * are named and aligned as two states of one database are. */
#include "search/compare/compare.h"

#include "report/hunks.h"
#include "search/compare/distinct.h"
#include "search/compare/outline.h"
#include "search/compare/pairing.h"

typedef struct Comparer {
    const ComparedUnit *units;
    OpCounts *counts; /* NULL for a diff */
    TextOutput *out;
    Outline outlines[SIDES];
    int64_t last_id;
    bool differs;

    /* Of the part at hand. */
    Naming naming;
    Buffer lines[SIDES]; /* of DiffLine */
    int side;            /* where printed lines go */
    Arena texts;
} Comparer;

static int keep_line(void *context, const Line *line) {
    Comparer *comparer = context;
    const char *text = arena_text(&comparer->texts, line->text, line->length);
    BUFFER_PUSH(&comparer->lines[comparer->side], DiffLine, text, line->length, line->op, false);
    return text ? buffer_status(&comparer->lines[comparer->side]) : IRDB_NOMEM;
}

static int list_trees(Comparer *comparer, Op *const *trees) {
    Ir *irs[SIDES] = {comparer->units[BEFORE].ir, comparer->units[AFTER].ir};
    TRY(pair_trees(irs, trees, &comparer->last_id));
    for (int side = 0; side < SIDES; side++) {
        if (trees[side])
            TRY(naming_add(&comparer->naming, side, trees[side]));
    }
    TRY(naming_choose(&comparer->naming));
    for (int side = 0; side < SIDES; side++) {
        PrintOptions options = {.no_aliases = true,
                                .name_value = naming_put,
                                .number_block = naming_block_number,
                                .hook_context = &comparer->naming};
        comparer->side = side;
        if (trees[side])
            TRY(list_with_distinct_in_order(irs[side], trees[side], &options, keep_line, comparer));
    }
    return IRDB_OK;
}

/* Aligns the lines and, unless they are to be counted, prints their diff. */
static int diff_lines(Comparer *comparer, const char *label, const DiffLines *lines) {
    TRY(align_lines(lines[BEFORE], lines[AFTER]));
    if (!lines_differ(lines))
        return IRDB_OK;
    comparer->differs = true;
    if (comparer->counts)
        return IRDB_OK;
    for (int side = 0; side < SIDES; side++) {
        output_text(comparer->out, STYLE_HEADING, side == BEFORE ? "--- " : "+++ ");
        if (lines[side].count)
            output_printf(comparer->out, STYLE_HEADING, "%s%s%s", comparer->units[side].name,
                          *label ? " " : "", label);
        else
            output_text(comparer->out, STYLE_HEADING, "/dev/null");
        TRY(output_line(comparer->out));
    }
    return hunks_print(lines, comparer->out);
}

static int compare_part(Comparer *comparer, const char *label) {
    Op *trees[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const UnitPart *part = map_get(&comparer->outlines[side].by_label, label, strlen(label));
        trees[side] = part ? part->op : NULL;
        buffer_truncate(&comparer->lines[side], 0);
    }
    arena_reset(&comparer->texts);
    naming_free(&comparer->naming);
    comparer->naming = (Naming){0};
    TRY(db_check_interrupt(&comparer->units[BEFORE].ir->db));
    TRY(list_trees(comparer, trees));
    DiffLines lines[SIDES] = {diff_lines_of(&comparer->lines[BEFORE]),
                              diff_lines_of(&comparer->lines[AFTER])};
    TRY(diff_lines(comparer, label, lines));
    for (int side = 0; side < SIDES && comparer->counts; side++)
        TRY(counts_add(comparer->counts, side, trees[side], lines[side]));
    return IRDB_OK;
}

/* Resources are not ops, so counts can't show that they differ. */
static int compare_resources(Comparer *comparer) {
    DiffLines lines[SIDES] = {diff_lines_of(&comparer->outlines[BEFORE].resources),
                              diff_lines_of(&comparer->outlines[AFTER].resources)};
    TRY(diff_lines(comparer, "(resources)", lines));
    if (comparer->counts && lines_differ(lines))
        diagnose(comparer->out->diagnostics, IRDB_WARNING, NOWHERE,
                 "the resources differ, which only the diff shows");
    return IRDB_OK;
}

static int compare_outlines(Comparer *comparer) {
    Outline *outlines = comparer->outlines;
    for (int side = 0; side < SIDES; side++) {
        outlines[side].ir = comparer->units[side].ir;
        TRY(outline_load(&outlines[side], comparer->units[side].root));
    }
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < BUFFER_COUNT(&outlines[side].parts, UnitPart *); i++) {
            const char *label = BUFFER_ITEMS(&outlines[side].parts, UnitPart *)[i]->label;
            if (side == BEFORE || !map_get(&outlines[BEFORE].by_label, label, strlen(label)))
                TRY(compare_part(comparer, label));
        }
    }
    TRY(compare_resources(comparer));
    if (comparer->counts)
        counts_finish(comparer->counts);
    return IRDB_OK;
}

int compare_units(const ComparedUnit units[SIDES], OpCounts *counts, TextOutput *out,
                  bool *differs) {
    Comparer comparer = {.units = units, .counts = counts, .out = out};
    int status = compare_outlines(&comparer);
    *differs = comparer.differs;
    for (int side = 0; side < SIDES; side++) {
        outline_free(&comparer.outlines[side]);
        buffer_free(&comparer.lines[side]);
    }
    naming_free(&comparer.naming);
    arena_free(&comparer.texts);
    return status;
}
