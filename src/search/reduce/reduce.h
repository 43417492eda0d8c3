/* Shrinking a module while the user's command still exits with 0 on it. */
#ifndef SEARCH_REDUCE_REDUCE_H
#define SEARCH_REDUCE_REDUCE_H

#include "db/db.h"
#include "syntax/parse/parse.h"

typedef struct Reduction {
    Db *db; /* for its diagnostics and its interrupt flag */
    Context *context;
    const Parsed *input;
    const Source *file; /* what the user gave, if that was a file; or NULL */
    irdb_command command;
    irdb_reduce_fn *report;
    void *report_context;
} Reduction;

/* The input's ops are numbered, and otherwise stay as they are. */
int reduce_module(const Reduction *reduction);

/* For this folder. Notes the lines that the ops in `root` are located at, file by file. */
int note_source_lines(Diagnostics *diagnostics, Op *root);

#endif
