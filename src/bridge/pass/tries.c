/* The rewrite patterns that the tool tried, from its log of actions, which has a line for each:
 *
 *     ... Action `apply-pattern pattern: (anonymous namespace)::AddIAddConstant (%0 = "arith.addi"(
 */
#include "bridge/pass/private.h"

static const char MARK[] = "Action `apply-pattern pattern: ";

/* Where the op begins: at the ` (` before its results or its quoted name. */
static const char *find_op(const char *name, const char *end) {
    const char *op = name;
    while (op < end && !starts_with(op, " (%") && !starts_with(op, " (\""))
        op++;
    return op;
}

/* The last part of a C++ name, without template arguments; a name that is not C++ stays whole. */
static const char *shorten(Arena *arena, const char *name) {
    const char *start = name;
    int depth = 0;
    for (const char *next = name; *next; next++) {
        depth += (*next == '<' || *next == '(') - (*next == '>' || *next == ')');
        if (depth == 0 && starts_with(next, "::"))
            start = next + strlen("::");
    }
    return arena_text(arena, start, strcspn(start, "<"));
}

static int read_try(const char *name, const char *end, Arena *arena, Try *try) {
    const char *op = find_op(name, end);
    const char *quote = memchr(op, '"', (size_t)(end - op));
    try->op_name = quote ? arena_text(arena, quote + 1, strcspn(quote + 1, "\"\n")) : "an op";
    try->full_name = arena_text(arena, name, (size_t)(op - name));
    try->name = try->full_name ? shorten(arena, try->full_name) : NULL;
    if (!try->name || !try->op_name)
        return IRDB_NOMEM;
    /* MLIR gives one name to all the patterns that are plain functions. */
    if (!*try->name || !strcmp(try->name, "FnPattern"))
        try->name = try->full_name = arena_printf(arena, "%s-pattern", try->op_name);
    return try->name ? IRDB_OK : IRDB_NOMEM;
}

int tries_read(const char *log, Arena *arena, Buffer *tries) {
    for (const char *next = log; (next = strstr(next, MARK));) {
        const char *name = next + strlen(MARK);
        next = name + strcspn(name, "\n");
        Try try;
        TRY(read_try(name, next, arena, &try));
        buffer_append(tries, &try, sizeof try);
    }
    return buffer_status(tries);
}
