/* Telling where each dump begins and ends, and what the log says between them. */
#include "bridge/dumps/lines.h"

#include "model/text.h"

enum { LONGEST_ERRORS = 1 << 13 };

static const char CUT_OFF[] = "it is cut off";

typedef struct Scanner {
    const Source *source;
    Dumps *dumps;
    Lines lines;
    Buffer errors; /* what has been printed outside dumps, from an error on */
} Scanner;

/* Output that did not end its line may come before a header. */
static const char *header_at(const Scanner *scanner) {
    const Lines *lines = &scanner->lines;
    return lines->whole.text && lines->next[-1] == '\n' ? find_header(lines->whole) : NULL;
}

static bool is_in_dump(const Scanner *scanner) {
    return scanner->lines.line.text && !header_at(scanner);
}

static const char *keep(Scanner *scanner, Line line) {
    return arena_text(&scanner->dumps->arena, line.text, line.length);
}

int dumps_note_nested_module(Dumps *dumps, const char *symbol) {
    if (map_get(&dumps->nested_modules, symbol, strlen(symbol)))
        return IRDB_OK;
    char *name = arena_string(&dumps->arena, symbol);
    return name ? map_put(&dumps->nested_modules, name, strlen(name), name) : IRDB_NOMEM;
}

static bool is_module_line(Line line) {
    return line_begins(line, "module ") || line_begins(line, "builtin.module ") ||
           line_begins(line, "\"builtin.module\"");
}

/* Of a line inside the op that opens a region. */
static int note_inner_op(Scanner *scanner, Dump *dump, Line line) {
    Line symbol = line_symbol(line);
    dump->is_container |= symbol.length && !dump->is_whole_module;
    if (!is_module_line(line))
        return IRDB_OK;
    dump->holds_module = true;
    const char *name = keep(scanner, symbol);
    return name ? dumps_note_nested_module(scanner->dumps, name) : IRDB_NOMEM;
}

static int note_stray_line(Scanner *scanner, Dump *dump) {
    if (!dump->fault)
        dump->fault = arena_printf(&scanner->dumps->arena, "line %d is other output, and not IR",
                                   scanner->lines.number);
    return dump->fault ? IRDB_OK : IRDB_NOMEM;
}

/* Moves to the op's last line. Its other lines are indented, or are block labels or go from one
 * region to the next. */
static int skip_op(Scanner *scanner, Dump *dump) {
    Lines *lines = &scanner->lines;
    for (lines_next(lines); is_in_dump(scanner); lines_next(lines)) {
        Line line = lines->line;
        if (line.length && (lines->lacks_prefix || !strchr(" \t^}", *line.text)))
            TRY(note_stray_line(scanner, dump));
        else if (line_ends(line, "{"))
            TRY(note_inner_op(scanner, dump, line_unindented(line)));
        else if (line_begins(line, "}"))
            return IRDB_OK;
    }
    dump->fault = CUT_OFF;
    return IRDB_OK;
}

/* Skips the aliases of locations and the resources that follow the op. */
static void skip_trailer(Scanner *scanner, Dump *dump) {
    Lines *lines = &scanner->lines;
    bool is_in_resources = false;
    bool is_past_blank = false;
    for (; is_in_dump(scanner); lines_next(lines)) {
        is_in_resources |= line_begins(lines->line, "{-#");
        if (is_in_resources || (!is_past_blank && line_is_alias(lines->line)))
            dump->end = (size_t)(lines->next - scanner->source->text);
        else if (lines->line.length > 0)
            break;
        is_past_blank |= lines->line.length == 0;
        is_in_resources &= !line_begins(lines->line, "#-}");
    }
}

static int read_anchor(Scanner *scanner, Dump *dump) {
    Line line = scanner->lines.line;
    if (dump->is_whole_module)
        return IRDB_OK;
    dump->anchor = (Anchor){keep(scanner, line_op_name(line)), keep(scanner, line_symbol(line))};
    return dump->anchor.op && dump->anchor.symbol ? IRDB_OK : IRDB_NOMEM;
}

/* Before properties, the generic form had the symbol after the regions. */
static int read_late_symbol(Scanner *scanner, Dump *dump) {
    if (!dump->is_whole_module && !*dump->anchor.symbol && line_begins(scanner->lines.line, "})"))
        dump->anchor.symbol = keep(scanner, line_symbol(scanner->lines.line));
    return dump->anchor.symbol ? IRDB_OK : IRDB_NOMEM;
}

/* An op's first line begins with its name, which but for a few has a dot in it. */
static bool may_begin_op(Line line) {
    Line name = line_op_name(line);
    return !line_begins(line, " ") && name.length && line_span_not(name, ":/[") == name.length &&
           (line_find(name, ".") || line_begins(line, "func "));
}

/* Starts at the line after the header, and stops at the first that is not the dump's. */
static int read_body(Scanner *scanner, Dump *dump) {
    Lines *lines = &scanner->lines;
    dump->begin = dump->end = (size_t)(lines->start - scanner->source->text);
    for (; is_in_dump(scanner); lines_next(lines)) {
        if (!lines->line.length || line_is_alias(lines->line))
            continue;
        if (may_begin_op(lines->line))
            break;
        TRY(note_stray_line(scanner, dump));
    }
    if (!is_in_dump(scanner) || (lines->next[-1] != '\n' && !line_ends(lines->line, "{"))) {
        dump->fault = dump->fault ? dump->fault : CUT_OFF;
        return IRDB_OK;
    }
    TRY(read_anchor(scanner, dump));
    dump->has_regions = line_ends(lines->line, "{");
    if (dump->has_regions)
        TRY(skip_op(scanner, dump));
    if (dump->fault == CUT_OFF)
        return IRDB_OK;
    TRY(read_late_symbol(scanner, dump));
    dump->has_locations = line_ends(lines->line, ")") && line_find(lines->line, " loc(");
    dump->end = (size_t)(lines->next - scanner->source->text);
    lines_next(lines);
    skip_trailer(scanner, dump);
    return IRDB_OK;
}

static int take_errors(Scanner *scanner, Dump *dump) {
    TRY(buffer_status(&scanner->errors));
    if (!scanner->errors.length)
        return IRDB_OK;
    dump->errors = arena_string(&scanner->dumps->arena, scanner->errors.data);
    buffer_truncate(&scanner->errors, 0);
    return dump->errors ? IRDB_OK : IRDB_NOMEM;
}

static int read_dump_at(Scanner *scanner, const char *header) {
    Lines *lines = &scanner->lines;
    Dump dump = {
        .file = scanner->source->name, .line = lines->number, .anchor = {"builtin.module", ""}};
    TRY(read_header(line_from(lines->whole, header), &scanner->dumps->arena, &dump));
    Line prefix = {lines->whole.text, (size_t)(header - lines->whole.text)};
    if (prefix.length && !(dump.prefix = keep(scanner, prefix)))
        return IRDB_NOMEM;
    lines_next(lines);
    lines_set_prefix(lines, dump.prefix);
    if (lines->lacks_prefix)
        lines_set_prefix(lines, dump.prefix = NULL);
    TRY(read_body(scanner, &dump));
    if (dump.is_failed)
        TRY(take_errors(scanner, &dump));
    else if (is_module_anchor(dump.anchor))
        buffer_truncate(&scanner->errors, 0);
    buffer_append(&scanner->dumps->list, &dump, sizeof dump);
    source_release(scanner->source, dump.end);
    return buffer_status(&scanner->dumps->list);
}

static void note_other_output(Scanner *scanner) {
    Line line = scanner->lines.line;
    Buffer *errors = &scanner->errors;
    if (line.length && (errors->length || line_find(line, "error: ")) &&
        errors->length < LONGEST_ERRORS) {
        buffer_append(errors, line.text, line.length);
        buffer_putc(errors, '\n');
    }
    lines_next(&scanner->lines);
}

/* Such as one with no-break spaces, or that other output has broken into. What a pass dumps by
 * itself, as under Triton's `-----// SoftwarePipeliner internal IR Dump`, is other output. */
static bool is_at_damaged_header(const Scanner *scanner) {
    static const char OPENING[] = "-----//";
    Line line = scanner->lines.line;
    const char *next = scanner->lines.next[-1] == '\n' ? line_find(line, OPENING) : NULL;
    if (!next)
        return false;
    for (next += strlen(OPENING); next < line.text + line.length && !starts_identifier(*next);)
        next++;
    return line_begins(line_from(line, next), "IR");
}

/* The dump is kept as a faulty one, so that the next pass is not silently blamed in its place. */
static int read_nameless_dump(Scanner *scanner) {
    Lines *lines = &scanner->lines;
    Dump dump = {.file = scanner->source->name,
                 .line = lines->number,
                 .anchor = {"builtin.module", ""},
                 .is_after = !line_find(lines->line, "Before"),
                 .text = "(unknown)",
                 .pass = "(unknown)",
                 .fault = "its header cannot be read"};
    lines_next(lines);
    TRY(read_body(scanner, &dump));
    buffer_append(&scanner->dumps->list, &dump, sizeof dump);
    return buffer_status(&scanner->dumps->list);
}

static int scan(Scanner *scanner) {
    Buffer *list = &scanner->dumps->list;
    size_t earlier = list->length;
    for (lines_next(&scanner->lines); scanner->lines.line.text;) {
        const char *header = header_at(scanner);
        if (header)
            TRY(read_dump_at(scanner, header));
        else if (is_at_damaged_header(scanner))
            TRY(read_nameless_dump(scanner));
        else
            note_other_output(scanner);
    }
    TRY(buffer_status(&scanner->lines.scratch));
    /* Where only the IR before each pass is dumped, errors at the end are those of the last. */
    Dump *last = list->length > earlier ? (Dump *)(void *)(list->data + list->length) - 1 : NULL;
    return last && !last->is_after ? take_errors(scanner, last) : IRDB_OK;
}

int dumps_find(const Source *source, Dumps *dumps) {
    Scanner scanner = {.source = source,
                       .dumps = dumps,
                       .lines = {.next = source->text, .end = source->text + source->length}};
    int status = scan(&scanner);
    buffer_free(&scanner.lines.scratch);
    buffer_free(&scanner.errors);
    return status;
}

/* A module with no name may be the outermost as well as one inside it: see what it holds. */
void dumps_mark_tops(Dumps *dumps) {
    bool is_holder_ahead = false;
    for (size_t i = BUFFER_COUNT(&dumps->list, Dump); i-- > 0;) {
        Dump *dump = &BUFFER_ITEMS(&dumps->list, Dump)[i];
        const char *symbol = dump->anchor.symbol;
        bool is_nested = map_get(&dumps->nested_modules, symbol, strlen(symbol)) &&
                         (*symbol || (!dump->holds_module && is_holder_ahead));
        dump->is_top = is_module_anchor(dump->anchor) && !is_nested;
        is_holder_ahead |= dump->holds_module;
    }
}

void dumps_free(Dumps *dumps) {
    buffer_free(&dumps->list);
    map_free(&dumps->nested_modules);
    arena_free(&dumps->arena);
}

/* A log that parses begins with a header, so the rest of a large file need not be read again. */
int dumps_suspect_log(const Source *source, bool has_failed) {
    enum { BEGINNING = 4096 };
    Line text = {source->text, source->length};
    const char *first =
        find_header(has_failed || text.length < BEGINNING ? text : (Line){text.text, BEGINNING});
    if (!first || (!has_failed && !find_header(line_from(text, first + 1))))
        return 0;
    return place_within((Place){source->name, 1, 1}, text.text, first).line;
}
