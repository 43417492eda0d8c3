/* The headers read like these:
 *
 *   // -----// IR Dump After CSE (cse) //----- //
 *   // -----// IR Dump After InterpreterPass Failed (transform-interpreter) //----- //
 *   // -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //
 *   // -----// IR Dump After CanonicalizerPass: canonicalize{max-iterations=10} //----- //
 */
#include "bridge/passlog/dumps.h"

#include <ctype.h>

static const char HEADER_START[] = "// -----// IR Dump ";
static const char HEADER_END[] = " //----- //";

/* A line without its ending. */
typedef struct Line {
    const char *text;
    size_t length;
    const char *next; /* the start of the line after it; NULL if there is no line */
    int number;
} Line;

static Line line_at(const Source *source, const char *text, int number) {
    const char *end = source->text + source->length;
    const char *newline = memchr(text, '\n', (size_t)(end - text));
    size_t length = (size_t)((newline ? newline : end) - text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return (Line){text, length, newline ? newline + 1 : text < end ? end : NULL, number};
}

static void advance(const Source *source, Line *line) {
    *line =
        line_at(source, line->next ? line->next : source->text + source->length, line->number + 1);
}

static bool begins(const Line *line, const char *prefix) {
    return line->length >= strlen(prefix) && !memcmp(line->text, prefix, strlen(prefix));
}

static bool ends(const Line *line, const char *suffix) {
    size_t length = strlen(suffix);
    return line->length >= length && !memcmp(line->text + line->length - length, suffix, length);
}

static const char *find(const Line *line, const char *text) {
    return memmem(line->text, line->length, text, strlen(text));
}

/* ---- Headers. The cut_ functions edit a copy of the line. ---- */

static void cut_anchor(char *title, Dump *dump) {
    static const char OPERATION[] = "' operation";
    char *open = strstr(title, " ('");
    char *close = open ? strstr(open, OPERATION) : NULL;
    if (!close || close < open + strlen(" ('"))
        return;
    char *symbol = strchr(close, '@');
    title[strlen(title) - 1] = '\0';
    *open = *close = '\0';
    dump->anchor = (Anchor){open + strlen(" ('"), symbol ? symbol + 1 : ""};
    dump->is_whole_module = true;
}

static void cut_failure(char *title, Dump *dump) {
    static const char FAILED[] = " Failed";
    for (char *at = title; (at = strstr(at, FAILED)) != NULL; at++) {
        char *rest = at + strlen(FAILED);
        if (!*rest || *rest == ' ' || *rest == ':') {
            memmove(at, rest, strlen(rest) + 1);
            dump->is_failed = true;
            return;
        }
    }
}

/* The pass with its options. */
static char *cut_pass(char *title) {
    char *colon = strstr(title, ": ");
    if (colon)
        return colon + strlen(": ");
    char *open = strrchr(title, '(');
    size_t length = strlen(title);
    if (!open || open == title || title[length - 1] != ')')
        return title;
    open[-1] = title[length - 1] = '\0';
    return open[1] ? open + 1 : title;
}

static bool is_header(const Line *line) {
    return begins(line, "// -----// IR Dump After ") || begins(line, "// -----// IR Dump Before ");
}

/* Output that did not end its line may come before a header. This drops it, and says if it did. */
static bool drop_prefix(Line *line) {
    const char *start = ends(line, HEADER_END) ? find(line, HEADER_START) : NULL;
    if (!start || start == line->text)
        return false;
    line->length -= (size_t)(start - line->text);
    line->text = start;
    return true;
}

static int read_header(const Line *line, Arena *arena, Dump *dump) {
    size_t length = line->length - (ends(line, HEADER_END) ? strlen(HEADER_END) : 0);
    char *copy = arena_text(arena, line->text, length);
    if (!copy)
        return IRDB_NOMEM;
    char *when = copy + strlen(HEADER_START);
    char *title = when + strcspn(when, " ");
    title += *title == ' ';
    dump->is_after = when[0] == 'A';
    dump->line = line->number;
    cut_anchor(title, dump);
    cut_failure(title, dump);
    dump->text = cut_pass(title);
    dump->pass = arena_text(arena, dump->text, strcspn(dump->text, "{"));
    return dump->pass ? IRDB_OK : IRDB_NOMEM;
}

/* ---- Bodies ---- */

/* The op's name and symbol, from its first line, in custom or generic form. */
static int read_anchor(const Line *line, Arena *arena, Anchor *anchor) {
    static const char GENERIC_SYMBOL[] = "sym_name = ";
    bool is_generic = line->text[0] == '"';
    const char *name = line->text + is_generic;
    size_t length = strcspn(name, "\" (\r\n");
    const char *symbol = is_generic ? find(line, GENERIC_SYMBOL) : find(line, "@");
    const char *attributes = is_generic ? NULL : find(line, "{");
    if (symbol && attributes && attributes < symbol)
        symbol = NULL;
    symbol = symbol ? symbol + (is_generic ? strlen(GENERIC_SYMBOL) : 1) : "";
    anchor->op = length == strlen("module") && begins(line, "module")
                     ? "builtin.module"
                     : arena_text(arena, name, length);
    anchor->symbol = *symbol == '"' ? arena_text(arena, symbol + 1, strcspn(symbol + 1, "\"\n"))
                                    : arena_text(arena, symbol, strcspn(symbol, " (<{:\r\n"));
    return anchor->op && anchor->symbol ? IRDB_OK : IRDB_NOMEM;
}

static bool is_alias(const Line *line) {
    return (begins(line, "#") || begins(line, "!")) && find(line, " = ");
}

/* Moves to the op's last line, and says whether there is one. Its other lines are indented, or are
 * block labels or go from one region to the next. */
static bool skip_op(const Source *source, Line *line) {
    if (!ends(line, "{"))
        return line->next[-1] == '\n';
    for (advance(source, line); line->next && !is_header(line); advance(source, line)) {
        if (begins(line, "}") && !ends(line, "{"))
            return true;
    }
    return false;
}

/* Skips the aliases of locations and the resources that follow the op. */
static void skip_trailer(const Source *source, Line *line, Dump *dump) {
    bool is_in_resources = false;
    bool is_past_blank = false;
    for (; line->next && !is_header(line); advance(source, line)) {
        is_in_resources |= begins(line, "{-#");
        if (is_in_resources || (!is_past_blank && is_alias(line)))
            dump->end = (size_t)(line->next - source->text);
        else if (line->length > 0)
            break;
        is_past_blank |= line->length == 0;
        dump->may_be_cut = is_in_resources || line->length > 0;
        is_in_resources &= !begins(line, "#-}");
    }
    dump->may_be_cut &= !line->next;
}

/* Starts at the line after the header, and stops at the first that is not the dump's. */
static int read_body(const Source *source, Line *line, Arena *arena, Dump *dump) {
    dump->begin = (size_t)(line->text - source->text);
    while (line->next && (line->length == 0 || is_alias(line)))
        advance(source, line);
    dump->is_cut = !line->next || is_header(line);
    if (dump->is_cut)
        return IRDB_OK;
    if (!dump->is_whole_module)
        TRY(read_anchor(line, arena, &dump->anchor));
    dump->has_regions = ends(line, "{");
    dump->is_cut = !skip_op(source, line);
    if (dump->is_cut)
        return IRDB_OK;
    dump->has_locations = ends(line, ")") && find(line, " loc(");
    dump->end = (size_t)(line->next - source->text);
    dump->may_be_cut = true;
    advance(source, line);
    skip_trailer(source, line, dump);
    return IRDB_OK;
}

int dumps_find(const Source *source, Arena *arena, Buffer *dumps) {
    for (Line line = line_at(source, source->text, 1); line.next;) {
        Dump dump = {.file = source->name, .has_prefix = drop_prefix(&line)};
        bool is_dump = is_header(&line);
        if (is_dump)
            TRY(read_header(&line, arena, &dump));
        advance(source, &line);
        if (is_dump) {
            TRY(read_body(source, &line, arena, &dump));
            buffer_append(dumps, &dump, sizeof dump);
        }
    }
    return buffer_status(dumps);
}

static const char *find_header(const char *text, const char *end) {
    return memmem(text, (size_t)(end - text), HEADER_START, strlen(HEADER_START));
}

/* A log that parses begins with a header, so the rest of a large file need not be read again. */
int dumps_suspect_log(const Source *source, bool has_failed) {
    enum { BEGINNING = 4096 };
    const char *text = source->text;
    const char *end = text + source->length;
    const char *first =
        find_header(text, has_failed || end - text < BEGINNING ? end : text + BEGINNING);
    if (!first || (!has_failed && !find_header(first + 1, end)))
        return 0;
    return place_within((Place){source->name, 1, 1}, text, first).line;
}
