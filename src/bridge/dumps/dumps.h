/* Finding the dumps in what a compiler printed under --mlir-print-ir-before or -after. It looks
 * only at lines, so a dump in any dialect is found, and none is parsed yet. */
#ifndef BRIDGE_DUMPS_DUMPS_H
#define BRIDGE_DUMPS_DUMPS_H

#include "base/map.h"
#include "base/system/source.h"

/* An op as a dump or a header names it. */
typedef struct Anchor {
    const char *op, *symbol; /* `symbol` is "" if it has none */
} Anchor;

typedef struct Dump Dump;
struct Dump {
    const char *file;
    size_t begin, end;  /* of its IR, aliases and resources */
    int line;           /* of its header; the IR begins on the next */
    const char *prefix; /* what came before its header, if the next line has the like; or NULL */
    const char *pass;   /* the flag name, or else the pass's class */
    const char *text;   /* the same with its options, if the header has them */
    Anchor anchor;      /* what the pass ran on */
    bool is_after, is_failed;
    const char *errors;   /* what the log says of the pass's failure, or NULL */
    const char *fault;    /* why it is left out, or NULL */
    bool is_whole_module; /* module scope: it holds the outermost op, not just the anchor */
    bool has_regions, has_locations;
    bool is_container; /* there are functions or the like in its anchor */
    bool holds_module;
    bool is_top;  /* its anchor is the outermost op */
    bool is_said; /* the user has been told that it is left out */

    /* See nesting.h. */
    Dump *twin;          /* the dump on the other side of the same run of a pass */
    const Dump *outer;   /* the dump before the pass that ran this one, if the log has it */
    const Dump *suspect; /* of a later pass that may have run this one */
    const char *folded;  /* a pass whose runs count as part of this one */
    bool is_host;        /* there are dumps between it and its twin */
    bool is_folded;      /* it is of such a run */
};

/* Zeroed, it is empty. */
typedef struct Dumps {
    Buffer list;        /* of Dump */
    Map nested_modules; /* the names of the modules that are inside another */
    Arena arena;
} Dumps;

/* Adds the source's dumps. */
int dumps_find(const Source *source, Dumps *dumps);
/* The same for the files that --mlir-print-ir-tree-dir wrote, in the order of their writing. */
int dumps_find_in_tree(Diagnostics *diagnostics, const char *folder, Dumps *dumps);

int dumps_note_nested_module(Dumps *dumps, const char *symbol);
/* Sets `is_top`, once all dumps and nested modules are known. */
void dumps_mark_tops(Dumps *dumps);
void dumps_free(Dumps *dumps);

/* Makes `text` a newline for the header, and then the dump's lines without prefixes and colours. */
int dump_text(const Source *source, const Dump *dump, Buffer *text);

/* For a source that was taken for IR: the line of its first header if it seems to be a log, or else
 * 0. With one header it is a dump that was copied out of a log, unless it `has_failed` to parse. */
int dumps_suspect_log(const Source *source, bool has_failed);

static inline bool is_module_anchor(Anchor anchor) {
    return !strcmp(anchor.op, "builtin.module");
}

static inline bool same_anchor(Anchor a, Anchor b) {
    return !strcmp(a.symbol, b.symbol) && !strcmp(a.op, b.op);
}

static inline Place place_of(const Dump *dump) {
    return (Place){dump->file, dump->line, 1};
}

#endif
