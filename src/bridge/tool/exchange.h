/* Sending a unit to the opt tool, and merging its output into the tables. */
#ifndef BRIDGE_TOOL_EXCHANGE_H
#define BRIDGE_TOOL_EXCHANGE_H

#include "bridge/tool/messages.h"
#include "bridge/tool/resident.h"
#include "ir/merge/merge.h"

/* Put before the names of an embedded script's ops when the tool must not look into them. */
#define WITHHELD_PREFIX "irdb.withheld."

/* Set the first three in a zeroed one, and any of the next three. exchange_free() must follow. */
typedef struct Exchange {
    OptTool *tool;
    Ir *ir;
    int64_t root;
    /* Of int64_t: ops directly in the root, outside which the tool has no business. If there are
     * any, it may be sent an excerpt: see bridge/tool/excerpt.h. */
    Buffer focus;
    /* The work may read locations, which tags would falsify. The tool then runs twice at once:
     * without them for the result, and with them for the hints. */
    bool reads_locations;
    Resident
        *resident; /* is offered each exchange_run(), which must be of the kind that it takes */

    Revision revision; /* `before` is set by exchange_begin(), `after` by exchange_receive() */
    const Resource *resources; /* that were received */
    bool is_excerpt;
    bool needs_whole; /* what was received doesn't fit the excerpt: start again with no focus */
    ToolRun twin;     /* the run with tags, if there are two */
    Arena arena;      /* of the revision */

    /* The rest is private. */
    Buffer tagged, plain; /* what is sent */
    Arena kept;           /* of `revision.before`, after exchange_keep_merged() */
} Exchange;

/* Loads and prints the unit, or an excerpt. */
int exchange_begin(Exchange *exchange);

/* Runs the tool on the unit, and parses what it said. It can be called any number of times. */
int exchange_run(Exchange *exchange, ToolRun *run, Messages *messages);
/* The same in two halves, with other flags for the twin, which is left running. The flags must last
 * until the second. */
int exchange_start(Exchange *exchange, ToolRun *run, const char *const *twin_flags);
int exchange_finish(Exchange *exchange, ToolRun *run, Messages *messages);

/* Reads the output of a run that succeeded, which must outlive exchange_merge(). */
int exchange_receive(Exchange *exchange, const ToolRun *run);
/* Reads any IR that the tool wrote, and takes the tags out. */
int exchange_read(Exchange *exchange, const Source *output, Revision *revision,
                  const Resource **resources);

/* Sets `needs_whole`. An excerpt may be merged only if that stays false. */
int exchange_check_fit(Exchange *exchange, const ToolRun *run);

/* Inside a step: makes the tables match what was received. All of `revision.after` then has ids. */
int exchange_merge(Exchange *exchange);

/* After a merge of the whole unit: makes ready for a later version of what was sent. */
int exchange_advance(Exchange *exchange);
/* The same without reading the tables, if the merge had `revision.names` in `arena` and they still
 * hold what it wrote. That version lasts until the next call. */
void exchange_keep_merged(Exchange *exchange);

/* In bytes. */
static inline size_t exchange_size(const Exchange *exchange) {
    return exchange->tagged.length;
}

/* Whether what is sent holds this text. */
bool exchange_mentions(const Exchange *exchange, const char *text);

void exchange_free(Exchange *exchange);

#endif
