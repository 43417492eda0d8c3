/* Importing files, folders and text. */
#include "api/import.h"

#include "base/system/folder.h"
#include "bridge/dumps/dumps.h"
#include "bridge/tool/read.h"

static const char SPLIT_MARK[] = "// -----";

/* A comment ends at CR too. */
static const char *skip_line(const char *text, const char *end) {
    while (text < end && *text != '\r' && *text != '\n')
        text++;
    text += strspn(text, "\r");
    return text + (*text == '\n');
}

/* As in MLIR the mark may come anywhere on a line. Only a comment may follow it. */
static const char *find_split(const char *text, const char *end) {
    while ((text = memmem(text, (size_t)(end - text), SPLIT_MARK, strlen(SPLIT_MARK))) != NULL) {
        text += strlen(SPLIT_MARK);
        text += strspn(text, " \t");
        if (text == end || *text == '\r' || *text == '\n' || starts_with(text, "//"))
            return skip_line(text, end);
    }
    return NULL;
}

static int count_lines(const char *text, const char *end) {
    int count = 0;
    for (; (text = memchr(text, '\n', (size_t)(end - text))) != NULL; text++)
        count++;
    return count;
}

bool chunk_next(const Source *source, bool split, Chunk *chunk) {
    if (chunk->is_last)
        return false;
    const char *text = source->text + chunk->end;
    const char *next = NULL;
    if (split && !is_bytecode(source->text))
        next = find_split(text, source->text + source->length);
    *chunk = (Chunk){.begin = chunk->end,
                     .end = next ? (size_t)(next - source->text) : source->length,
                     .first_line = chunk->number ? chunk->first_line + chunk->line_count : 1,
                     .line_count = next ? count_lines(text, next) : 0,
                     .number = chunk->number + 1,
                     .is_last = !next};
    return true;
}

static void name_chunk(const Source *source, const Chunk *chunk, Buffer *name) {
    buffer_puts(name, source->name);
    if (chunk->number > 1 || !chunk->is_last)
        buffer_printf(name, "#%d", chunk->number);
}

int import_chunk(irdb *db, Command *command, const Source *source, const Chunk *chunk,
                 Leniency leniency, int64_t *root) {
    Buffer name = {0};
    name_chunk(source, chunk, &name);
    Import import = {.name = buffer_text(&name),
                     .source = source,
                     .parsing = {.begin = chunk->begin,
                                 .end = chunk->end,
                                 .first_line = chunk->first_line,
                                 .holding = leniency.holding,
                                 .tally = leniency.tally},
                     .progress = db->progress.report ? &db->progress : NULL,
                     .is_strict = leniency.refuses_invalid};
    int status = buffer_status(&name);
    if (status == IRDB_OK)
        status = read_unit(&db->tool, command, &import);
    *root = import.root;
    buffer_free(&name);
    return status;
}

/* One call of irdb_import() or irdb_import_text(). */
typedef struct Batch {
    irdb *db;
    unsigned flags;
    Command command;
    int64_t stored, failed;
    Buffer failures; /* the name of each input that was left out, ended by a NUL */
    Tally held;
} Batch;

/* Decides whether the batch goes on after `status`, the outcome of reading an input. */
static int carry_on(Batch *batch, int status, const Source *source, const Chunk *chunk) {
    bool is_bad_input = status == IRDB_ERROR || (status == IRDB_IO && !chunk->number);
    if (!is_bad_input || !(batch->flags & IRDB_IMPORT_KEEP_GOING))
        return status;
    batch->failed++;
    name_chunk(source, chunk, &batch->failures);
    buffer_putc(&batch->failures, '\0');
    return buffer_status(&batch->failures);
}

static void point_to_pass_log(const Source *source, int status) {
    int line = status == IRDB_OK || status == IRDB_ERROR
                   ? dumps_suspect_log(source, status == IRDB_ERROR)
                   : 0;
    if (line)
        diagnose(source->diagnostics, status == IRDB_OK ? IRDB_WARNING : IRDB_NOTE,
                 (Place){source->name, line, 1},
                 "this looks like a pass log; --pass-log makes a step of each dump in it");
}

/* Imports and closes a source; `status` is what opening it returned. */
static int import_source(Batch *batch, Source *source, int status) {
    Chunk chunk = {.is_last = status != IRDB_OK};
    bool is_strict = batch->flags & IRDB_IMPORT_STRICT;
    Leniency leniency = {is_strict, is_strict ? HOLD_NOTHING : HOLD_UNKNOWN, &batch->held};
    status = carry_on(batch, status, source, &chunk);
    while (status == IRDB_OK && chunk_next(source, batch->flags & IRDB_IMPORT_SPLIT, &chunk)) {
        int64_t root = 0;
        status = import_chunk(batch->db, &batch->command, source, &chunk, leniency, &root);
        if (chunk.number == 1 && chunk.is_last)
            point_to_pass_log(source, status);
        batch->stored += status == IRDB_OK;
        status = carry_on(batch, status, source, &chunk);
    }
    source_close(source);
    return status;
}

static int import_file(Batch *batch, const char *path) {
    TRY(db_check_interrupt(&batch->db->ir.db));
    if (batch->db->progress.report)
        batch->db->progress.report(batch->db->progress.context, path, 0);
    Source source;
    return import_source(batch, &source, source_open(&source, &batch->db->diagnostics, path));
}

static int import_folder(Batch *batch, const char *folder) {
    static const FileKind MLIR = {".mlir", ".mlirbc", .is_deep = true};
    Arena arena = {0};
    Buffer paths = {0};
    int status = folder_list(&batch->db->diagnostics, &arena, folder, MLIR, &paths);
    status = carry_on(batch, status, &(Source){.name = folder}, &(Chunk){.is_last = true});
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&paths, const char *); i++)
        status = import_file(batch, BUFFER_ITEMS(&paths, const char *)[i]);
    buffer_free(&paths);
    arena_free(&arena);
    return status;
}

static int list_failures(const Batch *batch) {
    Diagnostics *diagnostics = &batch->db->diagnostics;
    diagnose(diagnostics, IRDB_FAILURE, NOWHERE, "%lld of %lld inputs could not be imported",
             (long long)batch->failed, (long long)batch->stored + batch->failed);
    const char *name = batch->failures.data;
    for (int64_t i = 0; i < batch->failed; i++, name += strlen(name) + 1)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE, "left out: %s", name);
    return IRDB_ERROR;
}

static int end_batch(Batch *batch, int status) {
    bool has_nothing = status == IRDB_OK && batch->failed && !batch->stored;
    status = command_end(&batch->command, has_nothing ? IRDB_ERROR : status);
    if (status == IRDB_OK)
        status = tally_warn(&batch->held, &batch->db->diagnostics);
    tally_free(&batch->held);
    if (has_nothing || (status == IRDB_OK && batch->failed))
        status = list_failures(batch);
    buffer_free(&batch->failures);
    return api_leave(batch->db, status);
}

int irdb_import(irdb *db, const char *const *paths, size_t count, unsigned flags) {
    TRY(api_enter(db));
    Batch batch = {.db = db, .flags = flags};
    int status = command_begin(&batch.command, &db->ir, COMMAND_UNLOGGED);
    for (size_t i = 0; i < count && status == IRDB_OK; i++)
        status = (is_folder(paths[i]) ? import_folder : import_file)(&batch, paths[i]);
    return end_batch(&batch, status);
}

int irdb_import_text(irdb *db, const char *name, const char *text, size_t length, unsigned flags) {
    TRY(api_enter(db));
    Batch batch = {.db = db, .flags = flags};
    int status = command_begin(&batch.command, &db->ir, COMMAND_UNLOGGED);
    Source source;
    if (status == IRDB_OK)
        status = import_source(&batch, &source,
                               source_from_text(&source, &db->diagnostics, name, text, length));
    return end_batch(&batch, status);
}
