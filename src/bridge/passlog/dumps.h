/* Finding the dumps in what a compiler printed under --mlir-print-ir-before or -after. It looks
 * only at lines, so a dump in any dialect is found, and none is parsed yet. */
#ifndef BRIDGE_PASSLOG_DUMPS_H
#define BRIDGE_PASSLOG_DUMPS_H

#include "base/source.h"

/* An op as a dump or a header names it. */
typedef struct Anchor {
    const char *op, *symbol; /* `symbol` is "" if it has none */
} Anchor;

typedef struct Dump {
    const char *file;
    size_t begin, end; /* of its IR, aliases and resources */
    int line;          /* of its header; the IR begins on the next */
    const char *pass;  /* the flag name, or else the pass's class */
    const char *text;  /* the same with its options, if the header has them */
    Anchor anchor;     /* what the pass ran on */
    bool is_after, is_failed;
    bool is_whole_module; /* module scope: it holds the outermost op, not just the anchor */
    bool has_regions, has_locations;
    bool has_prefix; /* its header does not begin its line */
    bool may_be_cut; /* it is the last, and no blank line shows that it ended */
    bool is_cut;     /* it ends in the middle of its op */
} Dump;

/* Appends the source's dumps to a Buffer of Dump. Their strings live in `arena`. */
int dumps_find(const Source *source, Arena *arena, Buffer *dumps);

/* The same for the files that --mlir-print-ir-tree-dir wrote, in the order of their writing. */
int dumps_find_in_tree(Diagnostics *diagnostics, const char *folder, Arena *arena, Buffer *dumps);

/* For a source that was taken for IR: the line of its first header if it seems to be a log, or else
 * 0. With one header it is a dump that was copied out of a log, unless it `has_failed` to parse. */
int dumps_suspect_log(const Source *source, bool has_failed);

static inline bool is_module_anchor(Anchor anchor) {
    return !strcmp(anchor.op, "builtin.module");
}

#endif
