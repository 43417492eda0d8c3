/* A whole pipeline in one process, and still a step for each pass.
 *
 * Between each two passes the tool runs snapshot-op-locations, which prints the IR to a file and
 * makes each op's line in that file its location. So the locations of one snapshot say which ops of
 * the one before it derive from, as tags do. A snapshot is merged while the tool works on the next.
 * A pass that reads locations would be misled, so the end is compared with that of a plain run. */
#include "base/system/scratch.h"
#include "bridge/pass/private.h"
#include "bridge/tool/merged_step.h"
#include "bridge/tool/tags.h"
#include "ir/store/store.h"
#include "model/context.h"
#include "syntax/print/print.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The op that begins on a line of a snapshot; zeroed if none does. */
typedef struct Line {
    int64_t op;
    Location location; /* its true one */
} Line;

typedef struct Snapshots {
    Pipeline *pipeline;
    Context *context;
    Passes passes;
    Exchange exchange;
    ToolRun plain;
    bool is_plain_finished;
    const char **calls; /* that take the snapshots */
    const char *folder;
    const char **paths; /* of the snapshot after each pass: the folder and the pass's index */
    Buffer *lines;      /* for each snapshot: of Line, from line 0 */
    size_t current;     /* the pass being read or merged */
    Source source;      /* its snapshot */
    Buffer text;
} Snapshots;

/* Gives up on this way of running. The caller drops the message. */
static int give_up(const Snapshots *snapshots) {
    return FAIL(snapshots->pipeline->source.diagnostics, NOWHERE, "cannot follow the snapshots");
}

/* ---- From lines to true locations ---- */

/* `file` begins with the folder. A hint for `op`, if that is not NULL, is added. */
static int look_up(Snapshots *snapshots, const char *file, long number, Op *op, bool is_own,
                   Location *location) {
    size_t index = strtoul(file + strlen(snapshots->folder) + 1, NULL, 10);
    if (index >= snapshots->current ||
        (size_t)number >= BUFFER_COUNT(&snapshots->lines[index], Line))
        return give_up(snapshots);
    const Line *line = &BUFFER_ITEMS(&snapshots->lines[index], Line)[number];
    *location = line->location;
    /* An older line has lasted as the location of a block argument. */
    if (op && index + 1 == snapshots->current)
        BUFFER_PUSH(&snapshots->exchange.revision.hints, OpHint, op, line->op, is_own);
    return line->op ? IRDB_OK : give_up(snapshots);
}

/* Replaces each "FOLDER/N":LINE:COLUMN in a fused location, a call site or the like. */
static int restore_parts(Snapshots *snapshots, Op *op, Location *location) {
    Buffer *text = &snapshots->text;
    const char *rest = location->detail->text;
    buffer_truncate(text, 0);
    for (const char *file; (file = strstr(rest, snapshots->folder));) {
        const char *quote = strchr(file, '"');
        if (file[-1] != '"' || !quote || quote[1] != ':')
            return give_up(snapshots);
        char *end = NULL;
        Location part;
        TRY(look_up(snapshots, file, strtol(quote + 2, &end, 10), op, false, &part));
        buffer_append(text, rest, (size_t)(file - 1 - rest));
        put_bare_location(text, part);
        rest = end + strspn(end, ":0123456789");
    }
    if (!text->length)
        return buffer_status(text);
    buffer_puts(text, rest);
    TRY(buffer_status(text));
    Attribute *restored = NULL;
    TRY(attribute_from_text(snapshots->context, text->data, text->length, &restored));
    *location = location_of(restored);
    return IRDB_OK;
}

static int restore_location(Snapshots *snapshots, Op *op, Location *location) {
    Place place = location->place;
    if (location->detail)
        return restore_parts(snapshots, op, location);
    if (!place.file || !starts_with(place.file, snapshots->folder))
        return IRDB_OK;
    return look_up(snapshots, place.file, place.line, op, true, location);
}

static int restore_op(Snapshots *snapshots, Op *op) {
    for (int i = 0; op->attributes && i < op->attributes->count; i++) {
        const Attribute *value = op->attributes->entries[i].value;
        if (value->kind != ATTRIBUTE_ELEMENTS && strstr(value->text, snapshots->folder))
            return give_up(snapshots);
    }
    for (int i = 0; i < op->region_count; i++)
        for (const Block *block = op->regions[i].first; block; block = block->next)
            for (int j = 0; j < block->argument_count; j++)
                TRY(restore_location(snapshots, NULL, &block->arguments[j]->location));
    TRY(restore_location(snapshots, op, &op->location));
    tags_own_lone_hint(&snapshots->exchange.revision);
    return IRDB_OK;
}

static int read_version(Snapshots *snapshots, const Source *source) {
    Revision *revision = &snapshots->exchange.revision;
    TRY(exchange_read(&snapshots->exchange, source, revision, NULL));
    if (snapshots->current == 0)
        return IRDB_OK;
    buffer_truncate(&revision->hints, 0); /* any tags are those of the first pass */
    for (Op *op = revision->after; op; op = op_following(op, revision->after))
        TRY(restore_op(snapshots, op));
    return buffer_status(&revision->hints);
}

/* In generic form each op begins a line, with its results or its quoted name, and no other line
 * begins so until the resources. */
static int index_lines(Snapshots *snapshots, const char *text) {
    Buffer *lines = &snapshots->lines[snapshots->current];
    const Op *root = snapshots->exchange.revision.after;
    const Op *op = root;
    BUFFER_PUSH(lines, Line, 0);
    for (const char *line = text; line && !starts_with(line, "{-#");) {
        char first = line[strspn(line, " ")];
        bool begins_op = first == '%' || first == '"';
        if (begins_op && !op)
            return give_up(snapshots);
        Line entry = begins_op ? (Line){op->id, op->location} : (Line){0};
        buffer_append(lines, &entry, sizeof entry);
        op = begins_op ? op_following(op, root) : op;
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return op ? give_up(snapshots) : buffer_status(lines);
}

/* ---- The steps ---- */

static int finish_plain(Snapshots *snapshots) {
    bool is_running = !snapshots->is_plain_finished;
    snapshots->is_plain_finished = true;
    return is_running
               ? pipeline_finish_passes(snapshots->pipeline, snapshots->passes, snapshots->calls,
                                        &snapshots->exchange, &snapshots->plain)
               : IRDB_OK;
}

/* A snapshot is complete once the next is begun, or the tool has ended. The twin does not verify,
 * so it is not waited for after the plain run has failed. */
static int await_snapshot(Snapshots *snapshots, const char *const *path) {
    ToolRun *twin = &snapshots->exchange.twin;
    TRY(tool_await_file(twin, path[1], &snapshots->plain));
    if (path[1] && access(path[1], F_OK) == 0)
        return IRDB_OK;
    TRY(finish_plain(snapshots)); /* which may mend the pipeline, and start again */
    TRY(tool_await_file(twin, path[1], NULL));
    return access(*path, F_OK) == 0 ? IRDB_OK : give_up(snapshots);
}

static int read_snapshot(Snapshots *snapshots) {
    const char *const *path = &snapshots->paths[snapshots->current];
    TRY(await_snapshot(snapshots, path));
    TRY(source_open(&snapshots->source, snapshots->pipeline->source.diagnostics, *path));
    remove(*path);
    return read_version(snapshots, &snapshots->source);
}

static int print_version(const Snapshots *snapshots, Op *root, Buffer *text) {
    PrintOptions options = {.generic = true, .locations = true, .no_aliases = true};
    int status = print_op(snapshots->context, root, &options, buffer_write, text);
    return text->failed ? IRDB_NOMEM : status;
}

static int require_same(Snapshots *snapshots, Op *first, Op *second) {
    Buffer texts[2] = {0};
    int status = print_version(snapshots, first, &texts[0]);
    if (status == IRDB_OK)
        status = print_version(snapshots, second, &texts[1]);
    if (status == IRDB_OK && strcmp(texts[0].data, texts[1].data) != 0)
        status = give_up(snapshots);
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return status;
}

/* Resources are only ever added, so the last step may add those of all the passes. */
static int read_output_version(Snapshots *snapshots) {
    Exchange *exchange = &snapshots->exchange;
    Revision plain = {0};
    TRY(finish_plain(snapshots));
    int status = exchange_read(exchange, &snapshots->plain.output, &plain, &exchange->resources);
    revision_free(&plain);
    TRY(status);
    TRY(tool_finish(&exchange->twin));
    if (exchange->twin.exit_status)
        return give_up(snapshots);
    TRY(read_version(snapshots, &exchange->twin.output));
    return require_same(snapshots, plain.after, exchange->revision.after);
}

static bool is_last(const Snapshots *snapshots) {
    return snapshots->current + 1 == snapshots->passes.count;
}

/* Makes the exchange's revision that of the current pass. It reads no table. */
static int read_pass(Snapshots *snapshots) {
    TRY(is_last(snapshots) ? read_output_version(snapshots) : read_snapshot(snapshots));
    return revision_match(&snapshots->exchange.revision);
}

/* Goes on to read the next pass while the rows of this one are written. */
static int merge_pass(Snapshots *snapshots, Patch *patch) {
    Exchange *exchange = &snapshots->exchange;
    exchange->revision.names = &exchange->arena;
    TRY(patch_add(patch, &exchange->revision));
    TRY(ir_store_resources(exchange->ir, exchange->root, exchange->resources));
    TRY(patch_start(patch, exchange->revision.after));
    if (is_last(snapshots))
        return IRDB_OK;
    TRY(index_lines(snapshots, snapshots->source.text));
    exchange_keep_merged(exchange);
    source_close(&snapshots->source);
    snapshots->current++;
    return read_pass(snapshots);
}

static int make_step(Snapshots *snapshots, Pass *pass) {
    Command *command = snapshots->pipeline->command;
    Patch patch = {.ir = command->ir, .is_whole_step = true};
    TRY(pipeline_begin_step(snapshots->pipeline, (Passes){pass, 1}));
    return step_end(command, patch_conclude(command, &patch, merge_pass(snapshots, &patch)));
}

/* Printing without aliases is faster, but numbers distinct attributes in another order. */
static int list_snapshots(Snapshots *snapshots) {
    const char **calls = snapshots->calls;
    Arena *arena = &snapshots->pipeline->arena;
    bool has_aliases = exchange_mentions(&snapshots->exchange, "distinct[");
    for (size_t i = 0; i + 1 < snapshots->passes.count; i++) {
        if (!(snapshots->paths[i] = arena_printf(arena, "%s/%zu", snapshots->folder, i)))
            return IRDB_NOMEM;
        calls[i] = arena_printf(arena,
                                "snapshot-op-locations{filename=\"%s\" print-debuginfo=true "
                                "print-op-generic=true print-local-scope=%s}",
                                snapshots->paths[i], has_aliases ? "false" : "true");
        if (!calls[i])
            return IRDB_NOMEM;
    }
    return IRDB_OK;
}

static int run_all(Snapshots *snapshots) {
    Pipeline *pipeline = snapshots->pipeline;
    Passes passes = snapshots->passes;
    snapshots->calls = ARENA_ARRAY(&pipeline->arena, const char *, passes.count);
    snapshots->paths = ARENA_ARRAY(&pipeline->arena, const char *, passes.count);
    snapshots->lines = ARENA_ARRAY(&pipeline->arena, Buffer, passes.count);
    if (!snapshots->calls || !snapshots->paths || !snapshots->lines)
        return IRDB_NOMEM;
    const char *folder = NULL;
    if (!scratch_make_folder(&pipeline->arena, &folder))
        return folder ? give_up(snapshots) : IRDB_NOMEM;
    snapshots->folder = folder;
    TRY(exchange_begin(&snapshots->exchange));
    TRY(list_snapshots(snapshots));
    TRY(pipeline_start_passes(pipeline, passes, snapshots->calls, &snapshots->exchange,
                              &snapshots->plain));
    TRY(read_pass(snapshots));
    for (size_t i = 0; i < passes.count; i++)
        TRY(make_step(snapshots, &passes.items[i]));
    return IRDB_OK;
}

static void snapshots_free(Snapshots *snapshots) {
    tool_run_free(&snapshots->plain);
    exchange_free(&snapshots->exchange);
    if (snapshots->folder)
        scratch_remove_folder(snapshots->folder);
    for (size_t i = 0; snapshots->lines && i < snapshots->passes.count; i++)
        buffer_free(&snapshots->lines[i]);
    source_close(&snapshots->source);
    buffer_free(&snapshots->text);
}

int run_with_snapshots(Pipeline *pipeline, bool *is_done) {
    Ir *ir = pipeline->command->ir;
    Snapshots snapshots = {.pipeline = pipeline,
                           .context = ir->context,
                           .passes = pipeline_passes(pipeline),
                           .exchange = pipeline_exchange(pipeline)};
    Capture said = {0};
    TRY(db_savepoint(&ir->db));
    capture_begin(ir->diagnostics, &said);
    int status = capture_end(ir->diagnostics, &said, run_all(&snapshots));
    bool has_given_up = status == IRDB_ERROR;
    capture_close(ir->diagnostics, &said, !has_given_up);
    status = db_savepoint_end(&ir->db, status);
    *is_done = status == IRDB_OK;
    if (*is_done)
        status = pipeline_pass_on(pipeline, &snapshots.plain);
    if (has_given_up) { /* a crash will come again, in the run of the pass at fault */
        tool_run_forget(&snapshots.plain);
        tool_run_forget(&snapshots.exchange.twin);
    }
    snapshots_free(&snapshots);
    return has_given_up && status == IRDB_ERROR ? IRDB_OK : status;
}
