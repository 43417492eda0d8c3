/* From MLIR text to ops. Generic and custom syntax give the same tree, and an op with no
 * `loc(...)` is located at its name, as in MLIR. */
#ifndef SYNTAX_PARSE_PARSE_H
#define SYNTAX_PARSE_PARSE_H

#include "base/system/source.h"
#include "model/tree.h"
#include "syntax/written/tally.h"

/* A name that a fragment may use without defining it. */
typedef struct Binding {
    const char *name;     /* without its %, ! or # */
    Value *value;         /* %name; its type must be set */
    Type *type;           /* or else the alias !name */
    Attribute *attribute; /* or else the alias #name */
    Value **group;        /* or else %name#0, %name#1 and so on */
    int group_size;
} Binding;

/* Which ops are held as written, when the catalog cannot read them. The others are errors. */
typedef enum Holding {
    HOLD_NOTHING,
    HOLD_PAYLOAD, /* as the next, but for transform ops */
    HOLD_UNKNOWN, /* all but what must be a mistake, as the catalog has the whole dialect */
    HOLD_ANYTHING /* those too, as another version of MLIR may have printed them */
} Holding;

typedef struct ParseOptions {
    /* The part of the source to read, for `// -----` chunks; all of it if `end` is 0. */
    size_t begin, end;
    int first_line; /* the line that `begin` is the start of; needed unless that is 0 */

    /* With `flush`, memory follows the largest function and not the file. It is called with each
     * op that has only builtin.module ops around it, the root excepted, once the op is whole and
     * in text order of the ops' ends. The op is not linked into its block, and it and all in it are
     * gone when the call returns, except for its results. The modules around it are reachable
     * through op->block and keep their addresses, but are not yet whole; a first top-level module
     * has no block until a second top-level op shows that it needs a module around it. */
    int (*flush)(void *context, Op *op);
    void *flush_context;

    /* A fragment is a list of ops that always gets a builtin.module around it, and in which
     * `bindings` are in scope. It may define a bound name again, which hides the binding from the
     * next op on. */
    bool is_fragment;
    const char *default_dialect; /* of a fragment: the prefix that its ops may leave out */
    const Binding *bindings;
    int binding_count;
    Buffer *aliases; /* of Binding; if not NULL, gets those that the fragment defines */

    Holding holding;
    Tally *tally; /* if not NULL, counts the held ops of a text that has no error */

    /* If another program printed the source, the text that it read. Values get their names from
     * there, by way of their locations, or else have none. */
    const Source *original;

    /* Reads an op whose custom syntax is not known here. `text` is a file with that op in it, whose
     * first line stands for `start` and whose second is the line of `start`. It appends the file in
     * generic form, with its locations mapped likewise, or reports why it cannot. */
    int (*translate)(void *context, const Buffer *text, Place start, Buffer *generic);
    void *translate_context;
} ParseOptions;

/* How many bytes of the source are to be read. */
static inline size_t size_to_parse(const Source *source, const ParseOptions *options) {
    return options->end ? options->end - options->begin : source->length;
}

/* Whether an opt tool could read what the parser could not. */
typedef enum ToolNeed {
    TOOL_NO_HELP,
    TOOL_MAY_HELP, /* an unexpected token in custom syntax, where MLIR is at times more lenient */
    TOOL_NEEDED    /* bytecode, or the custom syntax of an op that is not known here */
} ToolNeed;

typedef struct Parsed {
    Op *root; /* a builtin.module: the only top-level op, or one made around them all */
    Resource *resources;
    Resource *spellings; /* see SPELLINGS; those of two texts must not be mixed */
    ToolNeed needs_tool; /* set on failure */
} Parsed;

static inline bool is_bytecode(const char *text) {
    return starts_with(text, "ML\xEFR");
}

/* Reports the first error and stops there. The tree lives in `arena`, and borrows nothing from
 * the source but resource values. */
int parse_source(Context *context, Arena *arena, const Source *source, const ParseOptions *options,
                 Parsed *parsed);

#endif
