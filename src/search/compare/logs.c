/* Comparing two pass logs: where their pipelines part, and where their IR does. */
#include "search/compare/compare.h"

#include "history/past.h"
#include "report/align.h"
#include "search/bisect/line.h"
#include "search/compare/outline.h"
#include "sql/search/compare/logs.sql.h"

/* One log. The arrays have an entry for each step of the line, of which the first is the import. */
typedef struct Log {
    const ComparedUnit *unit;
    StepLine line;
    const char **titles;    /* `cse` if there is one, or else `cse#2` */
    uint64_t *fingerprints; /* of the IR after the step */
    DiffLine *names;        /* is_kept if the other log has the pass too */
    Ir copy;
} Log;

/* A step of each log, by index. */
typedef struct Position {
    size_t at[SIDES];
    int last_side; /* whose pass ran last; either, if both ran it */
} Position;

/* ---- Reading a log ---- */

static int take_fingerprint(void *context, size_t index) {
    Log *log = context;
    return unit_fingerprint(&log->copy, log->unit->root, &log->fingerprints[index]);
}

static int open_copy(Log *log) {
    ir_close(&log->copy);
    log->copy = (Ir){0};
    return past_open(log->unit->ir, log->unit->ir->diagnostics, &log->copy);
}

static void give_titles(Log *log) {
    const LineStep *steps = log->line.steps;
    for (size_t i = 0; i < log->line.count; i++) {
        int namesakes = 0;
        int number = 0;
        for (size_t other = 0; other < log->line.count; other++) {
            namesakes += !strcmp(steps[i].name, steps[other].name);
            number = other == i ? namesakes : number;
        }
        log->titles[i] = namesakes > 1
                             ? arena_printf(&log->line.arena, "%s#%d", steps[i].name, number)
                             : steps[i].name;
    }
}

static int read_log(Log *log) {
    StepLine *line = &log->line;
    TRY(line_read(log->unit->ir, line));
    log->titles = ARENA_ARRAY(&line->arena, const char *, line->count);
    log->fingerprints = ARENA_ARRAY(&line->arena, uint64_t, line->count);
    log->names = ARENA_ARRAY(&line->arena, DiffLine, line->count);
    if (!log->titles || !log->fingerprints || !log->names)
        return IRDB_NOMEM;
    give_titles(log);
    TRY(open_copy(log));
    TRY(line_walk_back(line, &log->copy, take_fingerprint, log));
    for (size_t i = 0; i < line->count; i++) {
        if (!log->titles[i])
            return IRDB_NOMEM;
        log->names[i] = (DiffLine){line->steps[i].name, strlen(line->steps[i].name), 0, false};
        if (!line->steps[i].changes_ir)
            log->fingerprints[i] = log->fingerprints[i - 1];
    }
    return IRDB_OK;
}

/* ---- Where the IR parts ---- */

static bool is_same(const Log *logs, Position position) {
    return logs[BEFORE].fingerprints[position.at[BEFORE]] ==
           logs[AFTER].fingerprints[position.at[AFTER]];
}

/* Whether the pass after step `at` ran in this log alone. */
static bool is_next_alone(const Log *log, size_t at) {
    return at + 1 < log->line.count && !log->names[at + 1].is_kept;
}

/* Moves past the passes that only one log has, unless the IR differs after them: passes of other
 * names may well do the same. Then it moves to the first of them that changed it. */
static bool pass_lone_passes(const Log *logs, Position *position) {
    Position end = *position;
    for (int side = 0; side < SIDES; side++) {
        while (is_next_alone(&logs[side], end.at[side]))
            end.at[side]++;
    }
    if (is_same(logs, end)) {
        *position = end;
        return true;
    }
    for (int side = 0; side < SIDES; side++) {
        Position tried = *position;
        tried.last_side = side;
        while (is_same(logs, tried) && tried.at[side] < end.at[side])
            tried.at[side]++;
        if (!is_same(logs, tried)) {
            *position = tried;
            break;
        }
    }
    return false;
}

/* False if the IR is the same throughout. */
static bool find_first_difference(const Log *logs, Position *position) {
    *position = (Position){0};
    while (is_same(logs, *position) && pass_lone_passes(logs, position)) {
        if (position->at[BEFORE] + 1 == logs[BEFORE].line.count)
            return false;
        position->at[BEFORE]++, position->at[AFTER]++;
    }
    return true;
}

/* ---- Saying so ---- */

static int print_lone_passes(const Log *log, TextOutput *out) {
    size_t printed = 0;
    for (size_t i = 0; i < log->line.count; i++) {
        if (log->names[i].is_kept)
            continue;
        if (!printed++)
            output_printf(out, STYLE_PLAIN, "only in %s:", log->unit->name);
        output_printf(out, STYLE_STEP, " %s", log->titles[i]);
    }
    return printed ? output_line(out) : IRDB_OK;
}

static int print_failed_passes(const Log *log, TextOutput *out) {
    Query query = db_query(&log->unit->ir->db, &SQL_FAILED_PASSES, NO_ARGS);
    while (query_next(&query)) {
        output_printf(out, STYLE_PLAIN, "failed in %s: ", log->unit->name);
        output_text(out, STYLE_STEP, query_text(&query, 0));
        query.status = output_line(out);
    }
    return query_end(&query);
}

static int print_culprit(const Log *logs, Position position, TextOutput *out) {
    const Log *log = &logs[position.last_side];
    size_t at = position.at[position.last_side];
    Position end = {{logs[BEFORE].line.count - 1, logs[AFTER].line.count - 1}, BEFORE};
    if (at) {
        output_text(out, STYLE_PLAIN, "the IR first differs after ");
        output_text(out, STYLE_STEP, log->titles[at]);
    } else {
        output_text(out, STYLE_PLAIN, "the IR already differs in the first dumps");
    }
    if (!log->names[at].is_kept)
        output_printf(out, STYLE_PLAIN, " of %s", log->unit->name);
    if (is_same(logs, end))
        output_text(out, STYLE_PLAIN, ", and is the same again at the end");
    return output_line(out);
}

/* Each side is named as `compare` takes it, LOG:STEP. */
static int compare_at(Log *logs, Position position, OpCounts *counts, TextOutput *out) {
    ComparedUnit units[SIDES];
    for (int side = 0; side < SIDES; side++) {
        Log *log = &logs[side];
        size_t at = position.at[side];
        TRY(open_copy(log));
        TRY(past_go_back(&log->copy, log->line.steps[at].id));
        units[side] = (ComparedUnit){
            &log->copy, log->unit->root,
            arena_printf(&log->line.arena, "%s:%s", log->unit->name, log->titles[at])};
        if (!units[side].name)
            return IRDB_NOMEM;
    }
    bool differs = false;
    return compare_units(units, counts, out, &differs);
}

static int compare(Log *logs, OpCounts *counts, TextOutput *out, bool *differs) {
    for (int side = 0; side < SIDES; side++)
        TRY(read_log(&logs[side]));
    TRY(align_lines((DiffLines){logs[BEFORE].names, logs[BEFORE].line.count},
                    (DiffLines){logs[AFTER].names, logs[AFTER].line.count}));
    for (int side = 0; side < SIDES; side++) {
        TRY(print_lone_passes(&logs[side], out));
        TRY(print_failed_passes(&logs[side], out));
    }
    Position position;
    *differs = find_first_difference(logs, &position);
    if (!*differs) {
        output_text(out, STYLE_PLAIN, "the IR is the same after each pass that ran in both");
        return output_line(out);
    }
    TRY(print_culprit(logs, position, out));
    return compare_at(logs, position, counts, out);
}

int compare_logs(const ComparedUnit units[SIDES], OpCounts *counts, TextOutput *out,
                 bool *differs) {
    Log logs[SIDES] = {{.unit = &units[BEFORE]}, {.unit = &units[AFTER]}};
    int status = compare(logs, counts, out, differs);
    for (int side = 0; side < SIDES; side++) {
        ir_close(&logs[side].copy);
        line_free(&logs[side].line);
    }
    return status;
}
