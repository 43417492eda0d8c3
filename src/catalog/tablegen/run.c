/* Running llvm-tblgen on each .td file, unless one that loaded has included it. */
#include "catalog/tablegen/private.h"

#include "base/system/child.h"
#include "base/system/folder.h"
#include "base/system/scratch.h"
#include "base/system/source.h"
#include "sql/catalog/tablegen/run.sql.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { JOB_COUNT = 2 };

typedef struct Job {
    pid_t child; /* 0 while it is idle */
    const char *file;
    const char *dump, *included, *said; /* the paths of what it writes */
} Job;

typedef struct Loader {
    Importer *importer;
    Diagnostics *diagnostics;
    Arena arena;
    Buffer program;
    Buffer includes; /* of const char *: the folders */
    Buffer words;    /* of const char *: a command line */
    const char *folder;
    Job jobs[JOB_COUNT];
} Loader;

/* The one name of the file however it is reached, or the path itself if there is no such file. */
static const char *resolved(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *kept = real || errno != ENOMEM ? arena_string(arena, real ? real : path) : NULL;
    free(real);
    return kept;
}

/* NULL when memory runs out. */
static const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_text(arena, path, (size_t)(slash - path) + 1) : "./";
}

/* A plain llvm-tblgen that is a link into one of Debian's folders llvm-NN is often too old for the
 * .td files of MLIR, whereas a newer one reads older files. */
static int find_default_program(Loader *loader) {
    static const char NAME[] = "llvm-tblgen", DEBIAN_FOLDER[] = "/usr/lib/llvm-";
    TRY(find_newest_program(NAME, false, &loader->program));
    const char *real = resolved(&loader->arena, buffer_text(&loader->program));
    if (!real)
        return IRDB_NOMEM;
    return starts_with(real, DEBIAN_FOLDER) ? find_newest_program(NAME, true, &loader->program)
                                            : IRDB_OK;
}

static int find_program(Loader *loader) {
    const char *named = loader->importer->request->files.program;
    if (named)
        buffer_puts(&loader->program, named);
    else
        TRY(find_default_program(loader));
    TRY(buffer_status(&loader->program));
    if (loader->program.length)
        return IRDB_OK;
    return FAIL(loader->diagnostics, NOWHERE,
                "there is no llvm-tblgen on PATH; install one, such as that of Debian's llvm-22, "
                "or name one with --tblgen");
}

/* A file of passes defines no dialect, and a tree has many. */
static bool has_only_passes(const char *text) {
    const char *first = strstr(text, "\ninclude \"");
    return first && starts_with(first, "\ninclude \"mlir/Pass/PassBase.td\"") &&
           !strstr(first + 1, "\ninclude \"");
}

static int add_file(Loader *loader, const char *path) {
    Source source;
    int status = source_open(&source, loader->diagnostics, path);
    bool is_wanted = status == IRDB_OK && !has_only_passes(source.text);
    int64_t size = (int64_t)source.length;
    source_close(&source);
    const char *real = resolved(&loader->arena, path);
    const char *slash = strrchr(path, '/');
    if (!is_wanted || !real)
        return real ? status : IRDB_NOMEM;
    return db_run(&loader->importer->db, &SQL_ADD_FILE,
                  ARGS(real, path, slash ? slash + 1 : path, size));
}

static int add_path(Loader *loader, const char *path) {
    if (!is_folder(path))
        return add_file(loader, path);
    Buffer files = {0};
    BUFFER_PUSH(&loader->includes, const char *, path);
    int status = folder_list(loader->diagnostics, &loader->arena, path,
                             (FileKind){".td", .is_deep = true}, &files);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&files, const char *); i++)
        status = add_file(loader, BUFFER_ITEMS(&files, const char *)[i]);
    buffer_free(&files);
    return status;
}

/* The last include folder is that of the LLVM which the program belongs to. */
static int list_files(Loader *loader) {
    const irdb_tablegen *files = &loader->importer->request->files;
    for (const char *const *path = files->paths; *path; path++)
        TRY(add_path(loader, *path));
    for (const char *const *folder = files->includes; folder && *folder; folder++) {
        if (!is_folder(*folder))
            return FAIL(loader->diagnostics, NOWHERE, "there is no include folder '%s'", *folder);
        BUFFER_PUSH(&loader->includes, const char *, *folder);
    }
    const char *program = resolved(&loader->arena, loader->program.data);
    const char *bin = program ? folder_of(&loader->arena, program) : NULL;
    const char *headers = bin ? arena_printf(&loader->arena, "%s../include", bin) : NULL;
    if (!headers)
        return IRDB_NOMEM;
    if (*program == '/')
        BUFFER_PUSH(&loader->includes, const char *, headers);
    return buffer_status(&loader->includes);
}

static int prepare_jobs(Loader *loader) {
    Arena *arena = &loader->arena;
    const char *folder = NULL;
    if (!scratch_make_folder(arena, &folder))
        return folder ? FAIL_WITH(IRDB_IO, loader->diagnostics, NOWHERE, "cannot make '%s': %s",
                                  folder, strerror(errno))
                      : IRDB_NOMEM;
    loader->folder = folder;
    for (int i = 0; i < JOB_COUNT; i++) {
        Job *job = &loader->jobs[i];
        job->dump = arena_printf(arena, "%s/%d.json", loader->folder, i);
        job->included = arena_printf(arena, "%s/%d.d", loader->folder, i);
        job->said = arena_printf(arena, "%s/%d.txt", loader->folder, i);
        if (!job->dump || !job->included || !job->said)
            return IRDB_NOMEM;
    }
    return IRDB_OK;
}

static int make_command(Loader *loader, const Job *job) {
    const char *beside = folder_of(&loader->arena, job->file);
    const char *const start[] = {loader->program.data, "--dump-json", "-o",  job->dump, "-d",
                                 job->included,        "-I",          beside};
    buffer_truncate(&loader->words, 0);
    buffer_append(&loader->words, (const void *)start, sizeof start);
    for (size_t i = 0; i < BUFFER_COUNT(&loader->includes, const char *); i++) {
        const char *const option[] = {"-I", BUFFER_ITEMS(&loader->includes, const char *)[i]};
        buffer_append(&loader->words, (const void *)option, sizeof option);
    }
    const char *const end[] = {"--", job->file, NULL};
    buffer_append(&loader->words, (const void *)end, sizeof end);
    return beside ? buffer_status(&loader->words) : IRDB_NOMEM;
}

/* Leaves the job idle if no file is waiting. */
static int start_job(Loader *loader, Job *job) {
    const TablegenRequest *request = loader->importer->request;
    Db *db = &loader->importer->db;
    int64_t op_count = 0;
    buffer_truncate(&loader->words, 0);
    TRY(db_text(db, &SQL_TAKE_FILE, NO_ARGS, &loader->words));
    if (!loader->words.length)
        return IRDB_OK;
    if (!(job->file = arena_string(&loader->arena, loader->words.data)))
        return IRDB_NOMEM;
    TRY(db_integer(db, &SQL_OP_COUNT, NO_ARGS, &op_count));
    if (request->progress)
        request->progress(request->progress_context, job->file, op_count);
    TRY(make_command(loader, job));
    unlink(job->dump);
    int error = child_start(BUFFER_ITEMS(&loader->words, const char *),
                            (ChildFiles){.said = job->said}, &job->child);
    if (!error)
        return IRDB_OK;
    job->child = 0;
    return FAIL(loader->diagnostics, NOWHERE, "cannot run '%s': %s", loader->program.data,
                strerror(error));
}

/* From a rule for make: `dump: file file...`. */
static int note_included_files(Loader *loader, const char *rule) {
    Arena *arena = &loader->importer->arena;
    for (size_t length = 0; *(rule += length + strspn(rule + length, " \n"));) {
        length = strcspn(rule, " \n");
        const char *path = arena_text(arena, rule, length);
        const char *real = path ? resolved(arena, path) : NULL;
        if (!real)
            return IRDB_NOMEM;
        TRY(db_run(&loader->importer->db, &SQL_NOTE_INCLUDED, ARGS(real)));
    }
    return IRDB_OK;
}

static int use_dump(Loader *loader, const Job *job) {
    Source source;
    int status = source_open(&source, loader->diagnostics, job->included);
    if (status == IRDB_OK)
        status = note_included_files(loader, source.text);
    source_close(&source);
    TRY(status);
    status = source_open(&source, loader->diagnostics, job->dump);
    if (status == IRDB_OK)
        status = describe_dump(loader->importer, source.text, source.length);
    source_close(&source);
    return status;
}

static int note_failure(Loader *loader, const Job *job) {
    static const char MARK[] = "error: ";
    Source said;
    int status = source_open(&said, loader->diagnostics, job->said);
    if (status == IRDB_OK) {
        const char *error = strstr(said.text, MARK);
        const char *why = error ? error + strlen(MARK) : said.text;
        why = *why ? why : "the program wrote no records; is it llvm-tblgen?";
        status = db_run(&loader->importer->db, &SQL_NOTE_FAILURE,
                        ARGS(job->file, arg_bytes(why, strcspn(why, "\n"))));
    }
    source_close(&said);
    return status;
}

/* Deals with the job if it has ended, and starts another in its place. */
static int tend_job(Loader *loader, Job *job, bool *has_ended) {
    int ending = 0;
    int error = job->child ? child_poll(job->child, has_ended, &ending) : 0;
    if (error)
        return FAIL(loader->diagnostics, NOWHERE, "cannot wait for '%s': %s", loader->program.data,
                    strerror(error));
    if (*has_ended) {
        job->child = 0;
        TRY(ending || access(job->dump, F_OK) ? note_failure(loader, job) : use_dump(loader, job));
    }
    return job->child ? IRDB_OK : start_job(loader, job);
}

static int load(Loader *loader) {
    TRY(find_program(loader));
    TRY(list_files(loader));
    TRY(prepare_jobs(loader));
    for (bool is_busy = true; is_busy;) {
        bool any_has_ended = false;
        is_busy = false;
        TRY(db_check_interrupt(&loader->importer->db));
        for (Job *job = loader->jobs; job < loader->jobs + JOB_COUNT; job++) {
            bool has_ended = false;
            TRY(tend_job(loader, job, &has_ended));
            any_has_ended |= has_ended;
            is_busy |= job->child != 0;
        }
        if (!any_has_ended)
            child_pause();
    }
    return IRDB_OK;
}

int load_files(Importer *importer) {
    Loader loader = {importer, .diagnostics = importer->request->diagnostics};
    int status = load(&loader);
    for (int i = 0; i < JOB_COUNT; i++) {
        if (loader.jobs[i].child)
            child_stop(loader.jobs[i].child);
    }
    if (loader.folder)
        scratch_remove_folder(loader.folder);
    buffer_free(&loader.program);
    buffer_free(&loader.includes);
    buffer_free(&loader.words);
    arena_free(&loader.arena);
    return status;
}

int fail_to_load(Importer *importer) {
    Diagnostics *diagnostics = importer->request->diagnostics;
    Query query = db_query(&importer->db, &SQL_LIKELIEST_FAILURE, NO_ARGS);
    if (!query_next(&query)) {
        TRY(query_end(&query));
        return FAIL(diagnostics, NOWHERE, "these files define no op, type or attribute");
    }
    const char *lacking = query_text(&query, 2);
    diagnose(diagnostics, IRDB_FAILURE, NOWHERE, "no dialect loads: in '%s': %s",
             query_text(&query, 0), query_text(&query, 1));
    if (*lacking)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE, "add -I with the folder that has '%s'%s", lacking,
                 starts_with(lacking, "mlir/") ? "; Debian's libmlir-22-dev has MLIR's files" : "");
    TRY(query_end(&query));
    return IRDB_ERROR;
}
