/* Sending a unit to the opt tool, and merging its output into the tables. */
#ifndef BRIDGE_TOOL_EXCHANGE_H
#define BRIDGE_TOOL_EXCHANGE_H

#include "bridge/tool/messages.h"
#include "ir/merge/merge.h"

/* Put before the names of an embedded script's ops when the tool must not look into them. */
#define WITHHELD_PREFIX "irdb.withheld."

/* Set the first three in a zeroed one. exchange_free() must follow. */
typedef struct Exchange {
    OptTool *tool;
    Ir *ir;
    int64_t root;

    Revision revision; /* `before` is set by exchange_begin(), `after` by exchange_receive() */

    /* The rest is private. */
    Arena arena;
    Buffer text;
    const Resource *resources;
} Exchange;

/* Loads the unit. */
int exchange_begin(Exchange *exchange);

/* Runs the tool on the unit, and parses what it said. It can be called any number of times. */
int exchange_run(Exchange *exchange, ToolRun *run, Messages *messages);

/* Reads the output of a run that succeeded, which must outlive exchange_merge(). */
int exchange_receive(Exchange *exchange, const ToolRun *run);

/* Inside a step: makes the tables match what was received. All of `revision.after` then has ids. */
int exchange_merge(Exchange *exchange);

void exchange_free(Exchange *exchange);

#endif
