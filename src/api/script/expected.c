#include "api/script/expected.h"

#include <regex.h>
#include <stdlib.h>

static const char MARK[] = "expected-";

/* Stands for the line of an expectation while the next line that has none is not yet known. */
enum { LINE_BELOW = -1, LINE_UNKNOWN = -2 };

typedef struct Expectation {
    irdb_severity severity;
    Place written; /* where the comment is */
    int line;      /* that it is about */
    const char *text;
    bool is_pattern, is_met;
} Expectation;

typedef struct Verifier {
    const Source *source;
    Buffer expectations;
    Arena arena;
    int status;
} Verifier;

static bool take(const char **cursor, const char *word) {
    bool is_there = starts_with(*cursor, word);
    *cursor += is_there ? strlen(word) : 0;
    return is_there;
}

/* Reads `error-re @below {{text}}` and its like, up to `end`. Returns where the text begins, or
 * NULL if it is no expectation. `above` is the last line that had none. */
static const char *read_designator(const char *cursor, const char *end, int above,
                                   Expectation *expectation) {
    irdb_severity severity = IRDB_NOTE;
    while (!take(&cursor, severity_name(severity)))
        if (severity++ == IRDB_FAILURE)
            return NULL;
    expectation->severity = severity;
    expectation->is_pattern = take(&cursor, "-re");
    expectation->line = expectation->written.line;
    cursor += strspn(cursor, " ");
    if (take(&cursor, "@above")) {
        expectation->line = above;
    } else if (take(&cursor, "@below")) {
        expectation->line = LINE_BELOW;
    } else if (take(&cursor, "@unknown")) {
        expectation->line = LINE_UNKNOWN;
    } else if (cursor[0] == '@' && (cursor[1] == '+' || cursor[1] == '-')) {
        char *after = NULL;
        long long line = expectation->line + (long long)(int)strtol(cursor + 1, &after, 10);
        expectation->line = line < 0 || line > INT32_MAX ? 0 : (int)line;
        cursor = after;
    }
    cursor += strspn(cursor, " ");
    return take(&cursor, "{{") && end - cursor >= 2 && !strncmp(end - 2, "}}", 2) ? cursor : NULL;
}

static int read_line(Verifier *verifier, const char *line, const char *end, int number, int above) {
    while (end > line && strchr(" \t\r", end[-1]))
        end--;
    for (const char *mark = line; (mark = memmem(mark, (size_t)(end - mark), MARK, strlen(MARK)));
         mark++) {
        Expectation expectation = {
            .written = {verifier->source->name, number, (int)(mark - line) + 1}};
        const char *text = read_designator(mark + strlen(MARK), end, above, &expectation);
        if (!text)
            continue;
        expectation.text = arena_text(&verifier->arena, text, (size_t)(end - text) - 2);
        buffer_append(&verifier->expectations, &expectation, sizeof expectation);
        return expectation.text ? buffer_status(&verifier->expectations) : IRDB_NOMEM;
    }
    return IRDB_OK;
}

static int read_expectations(Verifier *verifier, const char *text, const char *end, int number) {
    size_t settled = 0;
    for (int above = 0; text < end; number++) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        line_end = line_end ? line_end : end;
        size_t count = BUFFER_COUNT(&verifier->expectations, Expectation);
        TRY(read_line(verifier, text, line_end, number, above));
        text = line_end + 1;
        if (count < BUFFER_COUNT(&verifier->expectations, Expectation))
            continue;
        above = number;
        for (Expectation *all = BUFFER_ITEMS(&verifier->expectations, Expectation); settled < count;
             settled++)
            all[settled].line = all[settled].line == LINE_BELOW ? number : all[settled].line;
    }
    return IRDB_OK;
}

/* In a pattern, what is between {{ and }} is a regular expression, and the rest is literal. */
static void spell_regex(const char *pattern, Buffer *regex) {
    while (*pattern) {
        const char *close = strncmp(pattern, "{{", 2) ? NULL : strstr(pattern, "}}");
        if (close) {
            buffer_printf(regex, "(%.*s)", (int)(close - pattern) - 2, pattern + 2);
            pattern = close + 2;
            continue;
        }
        if (strchr("()^$|*+?.[]\\{}", *pattern))
            buffer_putc(regex, '\\');
        buffer_putc(regex, *pattern++);
    }
}

static int matches(const Verifier *verifier, const Expectation *expectation, const char *message,
                   bool *does) {
    *does = !expectation->is_pattern && strstr(message, expectation->text);
    if (!expectation->is_pattern)
        return IRDB_OK;
    Buffer spelling = {0};
    regex_t regex;
    spell_regex(expectation->text, &spelling);
    int code = spelling.failed ? REG_ESPACE
                               : regcomp(&regex, buffer_text(&spelling), REG_EXTENDED | REG_NOSUB);
    buffer_free(&spelling);
    if (code != 0)
        return code == REG_ESPACE ? IRDB_NOMEM
                                  : FAIL(verifier->source->diagnostics, expectation->written,
                                         "invalid regex: %s", expectation->text);
    *does = regexec(&regex, message, 0, NULL, 0) == 0;
    regfree(&regex);
    return IRDB_OK;
}

static int judge(Verifier *verifier, const irdb_diagnostic *said, bool allows_others) {
    Diagnostics *diagnostics = verifier->source->diagnostics;
    bool is_here = said->file && !strcmp(said->file, verifier->source->name);
    const Expectation *near_miss = NULL;
    if (said->severity == IRDB_NOTE && !said->file) /* irdb's own, such as which tool spoke */
        allows_others = true;
    for (size_t i = 0; i < BUFFER_COUNT(&verifier->expectations, Expectation); i++) {
        Expectation *expectation = BUFFER_ITEMS(&verifier->expectations, Expectation) + i;
        bool does = false;
        if (said->file ? is_here && expectation->line == said->line
                       : expectation->line == LINE_UNKNOWN)
            TRY(matches(verifier, expectation, said->message, &does));
        if (does && expectation->severity == said->severity) {
            expectation->is_met = true;
            return IRDB_OK;
        }
        near_miss = does ? expectation : near_miss;
    }
    if (near_miss && !allows_others)
        verifier->status =
            FAIL(diagnostics, near_miss->written, "'%s' diagnostic emitted when expecting a '%s'",
                 severity_name(said->severity), severity_name(near_miss->severity));
    else if (!allows_others)
        verifier->status = FAIL(diagnostics, ((Place){said->file, said->line, said->column}),
                                "unexpected %s: %s", severity_name(said->severity), said->message);
    return IRDB_OK;
}

static int verify(Verifier *verifier, const Capture *said, bool allows_others) {
    for (size_t i = 0; i < BUFFER_COUNT(&said->items, irdb_diagnostic); i++)
        TRY(judge(verifier, BUFFER_ITEMS(&said->items, irdb_diagnostic) + i, allows_others));
    for (size_t i = 0; i < BUFFER_COUNT(&verifier->expectations, Expectation); i++) {
        const Expectation *expectation = BUFFER_ITEMS(&verifier->expectations, Expectation) + i;
        if (!expectation->is_met)
            verifier->status = FAIL(verifier->source->diagnostics, expectation->written,
                                    "expected %s \"%s\" was not produced",
                                    severity_name(expectation->severity), expectation->text);
    }
    return verifier->status;
}

int expected_verify(const Source *source, const Chunk *chunk, const Capture *said,
                    bool allows_others) {
    Verifier verifier = {.source = source};
    int status = read_expectations(&verifier, source->text + chunk->begin,
                                   source->text + chunk->end, chunk->first_line);
    if (status == IRDB_OK)
        status = verify(&verifier, said, allows_others);
    buffer_free(&verifier.expectations);
    arena_free(&verifier.arena);
    return status;
}
