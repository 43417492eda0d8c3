/* Writing the descriptions, once the catalog has compiled each of their entries. */
#include "catalog/tablegen/private.h"

#include "base/system/scratch.h"
#include "base/system/source.h"
#include "catalog/added.h"
#include "catalog/description.h"
#include "sql/catalog/tablegen/write.sql.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Writer {
    Importer *importer;
    const char *folder;
    const char *folders; /* that one, and those of the installed descriptions */
    Buffer descriptions; /* of Description */
} Writer;

/* A dialect that the files only include may be there in part, so it replaces nothing. */
static int choose_dialects(const Writer *writer) {
    Importer *importer = writer->importer;
    TRY(catalog_set_store(importer->context, (DescriptionStore){.folders = writer->folders}));
    Query query = db_query(&importer->db, &SQL_CANDIDATES, NO_ARGS);
    while (query_next(&query)) {
        const char *name = query_text(&query, 0);
        bool is_taken = false;
        if (!query_int(&query, 1))
            query.status = catalog_has_file(importer->context, name, &is_taken);
        if (query.status == IRDB_OK && !is_taken)
            query.status = db_run(&importer->db, &SQL_CHOOSE_DIALECT, ARGS(name));
    }
    return query_end(&query);
}

static int lay_out(Writer *writer) {
    Arena *arena = &writer->importer->arena;
    arena_reset(arena);
    buffer_truncate(&writer->descriptions, 0);
    Query query = db_query(&writer->importer->db, &SQL_DESCRIPTIONS, NO_ARGS);
    while (query_next(&query)) {
        const char *name = query_text(&query, 0);
        Description description = {arena_string(arena, name),
                                   arena_printf(arena, "%s/%s.dialect", writer->folder, name),
                                   arena_string(arena, query_text(&query, 1)), 0};
        description.length = query_length(&query, 1);
        buffer_append(&writer->descriptions, &description, sizeof description);
        if (!description.dialect || !description.path || !description.text)
            query.status = IRDB_NOMEM;
    }
    TRY(query_end(&query));
    return buffer_status(&writer->descriptions);
}

static int note_refusal(void *db, const Refusal *refusal) {
    return db_run(
        db, &SQL_NOTE_REFUSAL,
        ARGS(refusal->dialect, refusal->kind, refusal->name, refusal->key, refusal->why->message));
}

/* Each round gives some entries their next version, so this ends. */
static int drop_what_is_refused(Writer *writer) {
    Db *db = &writer->importer->db;
    for (int64_t dropped = 1; dropped;) {
        TRY(lay_out(writer));
        TRY(db_run(db, &SQL_FORGET_REFUSALS, NO_ARGS));
        TRY(catalog_try_descriptions(
            db->diagnostics, writer->folders, BUFFER_ITEMS(&writer->descriptions, Description),
            BUFFER_COUNT(&writer->descriptions, Description), note_refusal, db));
        TRY(db_run(db, &SQL_DROP_REFUSED, NO_ARGS));
        dropped = db_changes(db);
    }
    return IRDB_OK;
}

static int fail_to_write(const Writer *writer, const char *path) {
    return FAIL_WITH(IRDB_IO, writer->importer->db.diagnostics, NOWHERE, "cannot write '%s': %s",
                     path, strerror(errno));
}

/* With those above it. */
static int make_folder(const Writer *writer) {
    enum { ANYONE = 0777 };
    for (size_t length = 0; writer->folder[length];) {
        length += 1 + strcspn(writer->folder + length + 1, "/");
        const char *path = arena_text(&writer->importer->arena, writer->folder, length);
        if (!path)
            return IRDB_NOMEM;
        if (mkdir(path, ANYONE) && errno != EEXIST)
            return fail_to_write(writer, path);
    }
    return IRDB_OK;
}

/* An overlay that a user has put in the description's place gets a name of its own. */
static int spare_overlay(const Writer *writer, const Description *description) {
    Importer *importer = writer->importer;
    if (access(description->path, F_OK))
        return IRDB_OK;
    Source old;
    int status = source_open(&old, importer->db.diagnostics, description->path);
    bool is_overlay = status == IRDB_OK && old.length && !is_whole_description(old.text);
    source_close(&old);
    if (!is_overlay)
        return status;
    const char *aside = arena_printf(&importer->arena, "%s/%s.overlay.dialect", writer->folder,
                                     description->dialect);
    if (!aside)
        return IRDB_NOMEM;
    if (link(description->path, aside))
        return fail_to_write(writer, aside);
    diagnose(importer->db.diagnostics, IRDB_NOTE, NOWHERE, "the overlay in '%s' is now '%s'",
             description->path, aside);
    return IRDB_OK;
}

/* The file appears only once it is whole. */
static int write_description(const Writer *writer, const Description *description) {
    const char *draft = arena_printf(&writer->importer->arena, "%s/.%s.%ld", writer->folder,
                                     description->dialect, (long)getpid());
    if (!draft)
        return IRDB_NOMEM;
    TRY(spare_overlay(writer, description));
    if (scratch_write(draft, description->text, description->length) &&
        !rename(draft, description->path))
        return IRDB_OK;
    int status = fail_to_write(writer, description->path);
    unlink(draft);
    return status;
}

static int write_all(Writer *writer) {
    TRY(db_run(&writer->importer->db, &SQL_NAME_TERMINATORS, NO_ARGS));
    TRY(choose_dialects(writer));
    TRY(drop_what_is_refused(writer));
    TRY(make_folder(writer));
    for (size_t i = 0; i < BUFFER_COUNT(&writer->descriptions, Description); i++)
        TRY(write_description(writer, &BUFFER_ITEMS(&writer->descriptions, Description)[i]));
    return IRDB_OK;
}

int write_descriptions(Importer *importer) {
    const TablegenRequest *request = importer->request;
    Writer writer = {importer, request->files.folder,
                     .folders = arena_printf(&importer->context->arena, "%s:%s",
                                             request->files.folder, request->folders)};
    int status = writer.folders ? write_all(&writer) : IRDB_NOMEM;
    buffer_free(&writer.descriptions);
    return status;
}
