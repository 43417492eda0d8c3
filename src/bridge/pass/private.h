/* What the files behind pipeline.h share. */
#ifndef BRIDGE_PASS_PRIVATE_H
#define BRIDGE_PASS_PRIVATE_H

#include "bridge/pass/pipeline.h"
#include "bridge/tool/exchange.h"

typedef struct Pass {
    const char *name;
    const char *call;    /* the name and its options */
    const char *anchors; /* the ops below the root that it is nested in, each followed by `(` */
    int depth;           /* how many those are */
} Pass;

/* Some that follow one another in a pipeline. */
typedef struct Passes {
    Pass *items;
    size_t count;
} Passes;

typedef struct Pipeline {
    OptTool *tool;
    Command *command;
    int64_t root;
    irdb_write_fn *print;
    void *print_context;

    Arena arena;
    Source source;
    const char *next; /* in the source */
    Buffer passes;    /* of Pass */
} Pipeline;

static inline Passes pipeline_passes(const Pipeline *pipeline) {
    return (Passes){BUFFER_ITEMS(&pipeline->passes, Pass), BUFFER_COUNT(&pipeline->passes, Pass)};
}

/* text.c */

/* From `source` to `passes`. */
int pipeline_read(Pipeline *pipeline);

/* The flag that runs the passes, with one of `between`, if that is not NULL, between each two. NULL
 * when memory runs out. */
const char *pipeline_flag(Pipeline *pipeline, Passes passes, const char *const *between);
/* The same for steps.detail. */
int pipeline_describe(Pipeline *pipeline, Passes passes, const char **text);

/* If the run failed because a pass runs on only one kind of op, nests it, as a flag of mlir-opt
 * does. */
int pipeline_nest(Pipeline *pipeline, Passes passes, const ToolRun *run, bool *has_nested);

/* pipeline.c */

/* The exchange of the whole unit. */
Exchange pipeline_exchange(const Pipeline *pipeline);

/* Begins the step of the passes. If it succeeds, step_end() must follow. */
int pipeline_begin_step(Pipeline *pipeline, Passes passes);

/* Starts the passes, with `between` for the exchange's twin. */
int pipeline_start_passes(Pipeline *pipeline, Passes passes, const char *const *between,
                          Exchange *exchange, ToolRun *run);
/* Waits for the run, and reports what the passes said. If they fail, so does this. If they have to
 * be nested, it starts both runs again. */
int pipeline_finish_passes(Pipeline *pipeline, Passes passes, const char *const *between,
                           Exchange *exchange, ToolRun *run);

/* Writes what the passes printed. */
int pipeline_pass_on(const Pipeline *pipeline, const ToolRun *run);

/* snapshots.c */

/* Runs all the passes in one process, with a step for each. If anything goes wrong, *is_done is
 * false and nothing has been changed or reported. */
int run_with_snapshots(Pipeline *pipeline, bool *is_done);

/* by_pattern.c */

int run_by_pattern(Pipeline *pipeline, Pass *pass);

/* tries.c */

/* The tool tried a rewrite pattern on an op. */
typedef struct Try {
    const char *name;      /* short, such as AddIAddConstant */
    const char *full_name; /* as the tool has it */
    const char *op_name;
} Try;

/* Appends a Try for each one in the text of --log-actions-to. */
int tries_read(const char *log, Arena *arena, Buffer *tries);

/* carried_tags.c */

/* Ids cannot be renewed in the middle of a pass, so every version of it has the tags of the IR that
 * was sent. This has the tags that the ops of the version last merged were carrying. */
typedef struct CarriedTags {
    Buffer hints; /* of OpHint: as the tags gave them, for the version being merged */
    Buffer tags;  /* private; empty until a version has been merged */
} CarriedTags;

/* Before the merge: changes the revision's hints from tags to the ops that were carrying them. */
int carried_tags_translate(CarriedTags *carried, Revision *revision);
/* After the merge. */
int carried_tags_update(CarriedTags *carried);
void carried_tags_free(CarriedTags *carried);

#endif
