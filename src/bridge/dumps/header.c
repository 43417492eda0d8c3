/* The headers read like these:
 *
 *   // -----// IR Dump After CSE (cse) //----- //
 *   // -----// IR Dump After InterpreterPass Failed (transform-interpreter) //----- //
 *   // -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //
 *   // -----// IR Dump After CanonicalizerPass: canonicalize{max-iterations=10} //----- //
 *   // *** IR Dump After CSE *** ('func' operation: @f)
 */
#include "bridge/dumps/lines.h"

static const char DUMP[] = " IR Dump ";

const char *find_header(Line text) {
    static const char *const OPENINGS[] = {"// -----//", "// ***"};
    for (Line rest = text; (rest.text = line_find(rest, DUMP)) != NULL;) {
        Line before = {text.text, (size_t)(rest.text - text.text)};
        rest = line_from(text, rest.text + strlen(DUMP));
        for (size_t i = 0; i < COUNT_OF(OPENINGS); i++)
            if (line_ends(before, OPENINGS[i]) &&
                (line_begins(rest, "After ") || line_begins(rest, "Before ")))
                return before.text + before.length - strlen(OPENINGS[i]);
    }
    return NULL;
}

/* The cut_ functions edit a copy of the line. */

static void cut_mark(char *title, const char *mark) {
    char *at = strstr(title, mark);
    if (at)
        memmove(at, at + strlen(mark), strlen(at + strlen(mark)) + 1);
}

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

int read_header(Line header, Arena *arena, Dump *dump) {
    header = line_from(header, line_find(header, DUMP) + strlen(DUMP));
    char *when = arena_text(arena, header.text, header.length);
    if (!when)
        return IRDB_NOMEM;
    char *title = strchr(when, ' ') + 1;
    dump->is_after = when[0] == 'A';
    cut_mark(title, " //----- //");
    cut_mark(title, " ***");
    cut_anchor(title, dump);
    cut_failure(title, dump);
    dump->text = cut_pass(title);
    dump->pass = arena_text(arena, dump->text, strcspn(dump->text, "{"));
    return dump->pass ? IRDB_OK : IRDB_NOMEM;
}
