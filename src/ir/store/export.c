/* Printing from the tables. Modules and the ops directly in them stay in memory; what is inside
 * those ops, and their own attributes, are loaded when the printer reaches them. */
#include "ir/store/export.h"

#include "catalog/added.h"
#include "catalog/catalog.h"
#include "ir/store/load.h"
#include "ir/store/small_op.h"
#include "sql/ir/store/export.sql.h"

typedef struct StoredResource {
    Resource resource;
    int64_t id;
} StoredResource;

typedef struct Export {
    Ir *ir;
    Arena outline_arena, body_arena;
    Loader outline, body;
} Export;

static int load_body(void *context, Op *op) {
    Export *export = context;
    TRY(db_check_interrupt(&export->ir->db));
    export->body.symbols = catalog_create_context(export->ir->diagnostics);
    if (!export->body.symbols)
        return IRDB_NOMEM;
    TRY(catalog_set_store(export->body.symbols, catalog_store_of(export->ir->context)));
    TRY(load_attributes(&export->body, op));
    return load_inside(&export->body, op);
}

static void unload_body(void *context, Op *op) {
    Export *export = context;
    for (int i = 0; i < op->region_count; i++) {
        op->regions[i].first = op->regions[i].last = NULL;
        op->regions[i].block_count = 0;
    }
    op->is_deferred = true;
    op->attributes = NULL;
    context_destroy(export->body.symbols);
    export->body.symbols = NULL;
    loader_reset(&export->body);
    arena_reset(&export->body_arena);
}

static int read_resource(void *context, const Resource *resource, irdb_write_fn *visit,
                         void *visit_context) {
    Export *export = context;
    Query query = db_query(&export->ir->db, &SQL_RESOURCE_PIECES,
                           ARGS(((const StoredResource *)resource)->id));
    while (query_next(&query)) {
        const char *piece = query_text(&query, 0);
        query.status = visit(visit_context, piece, query_length(&query, 0)) ? IRDB_IO : IRDB_OK;
    }
    return query_end(&query);
}

static int list_resources(Export *export, const Sql *sql, int64_t op, Resource **link) {
    Arena *arena = &export->outline_arena;
    Query query = db_query(&export->ir->db, sql, ARGS(op));
    while (query_next(&query)) {
        StoredResource read = {{.section = arena_string(arena, query_text(&query, 1)),
                                .group = arena_string(arena, query_text(&query, 2)),
                                .key = arena_string(arena, query_text(&query, 3))},
                               query_integer(&query, 0)};
        *link = arena_copy(arena, &read, sizeof read);
        if (*link && read.resource.section && read.resource.group && read.resource.key)
            link = &(*link)->next;
        else
            query.status = IRDB_NOMEM;
    }
    return query_end(&query);
}

static bool is_deferred_module(const Op *op) {
    return op->is_deferred && op_is(op, "builtin.module");
}

static int load_outline(Export *export, Op *module) {
    export->outline.skips_symbols = true;
    TRY(load_children(&export->outline, module));
    for (int i = 0; i < module->region_count; i++) {
        for (Block *block = module->regions[i].first; block; block = block->next) {
            for (Op *op = block->first; op; op = op->next) {
                if (!op->is_deferred || is_deferred_module(op))
                    TRY(load_attributes(&export->outline, op));
                if (is_deferred_module(op))
                    TRY(load_outline(export, op));
            }
        }
    }
    return IRDB_OK;
}

/* For a small op in a large database, the second pass costs less than ruling it out. */
static int look_for_aliases(Ir *ir, int64_t op, int64_t *may_have_aliases) {
    TRY(db_integer(&ir->db, &SQL_IS_SMALLER_THAN_ATTRIBUTES, ARGS(op), may_have_aliases));
    if (*may_have_aliases)
        return IRDB_OK;
    TRY(db_integer(&ir->db, &SQL_MAY_HAVE_ALIASES, NO_ARGS, may_have_aliases));
    Query query = db_query(&ir->db, &SQL_DIALECT_TEXTS, NO_ARGS);
    while (!*may_have_aliases && query_next(&query)) {
        const char *text = query_text(&query, 0);
        Attribute *attribute = NULL;
        query.status = attribute_from_text(ir->context, text, query_length(&query, 0), &attribute);
        *may_have_aliases = attribute && attribute->has_aliases;
    }
    return query_end(&query);
}

static int export_op(Export *export, int64_t id, PrintOptions options, irdb_write_fn *write,
                     void *context) {
    Op *op;
    Resource *resources = NULL;
    OpLoader loader = {load_body, unload_body, read_resource, export};
    bool wants_resources = !options.no_aliases;
    TRY(load_op(&export->outline, id, &op));
    if (options.skip_regions) {
        if (op->is_deferred)
            TRY(load_block_ends(&export->outline, op));
    } else if (is_deferred_module(op)) {
        int64_t may_have_aliases = true;
        if (!options.no_aliases && !options.locations)
            TRY(look_for_aliases(export->ir, id, &may_have_aliases));
        options.no_aliases |= !may_have_aliases;
        TRY(load_outline(export, op));
        TRY(list_resources(export, &SQL_RESOURCES, id, &resources));
    } else if (op->is_deferred) {
        TRY(load_inside(&export->outline, op));
    }
    if (!resources && wants_resources)
        TRY(list_resources(export, &SQL_USED_RESOURCES, id, &resources));
    options.loader = &loader;
    options.resources = resources;
    return print_op(export->ir->context, op, &options, write, context);
}

int ir_export(Ir *ir, int64_t id, const PrintOptions *options, irdb_write_fn *write,
              void *context) {
    Export export = {.ir = ir};
    export.outline = (Loader){.ir = ir, .arena = &export.outline_arena};
    export.body = (Loader){.ir = ir,
                           .arena = &export.body_arena,
                           .outer = &export.outline,
                           .skips_names = !options->name_value,
                           .skips_locations = !options->locations && !options->start_line};
    int status = export_op(&export, id, *options, write, context);
    loader_free(&export.outline);
    loader_free(&export.body);
    arena_free(&export.outline_arena);
    arena_free(&export.body_arena);
    return status;
}

int ir_require_generic_form(Ir *ir, int64_t id) {
    Query query = db_query(&ir->db, &SQL_FIRST_WRITTEN, ARGS(id));
    if (query_next(&query)) {
        Place place = {query_is_null(&query, 1) ? NULL : query_text(&query, 1),
                       query_int(&query, 2), query_int(&query, 3)};
        query.status = FAIL(ir->diagnostics, place,
                            "'%s' is held as written, so it has no generic form; leave out "
                            "--generic, or import the IR again with an opt tool or a dialect "
                            "description that knows the op",
                            query_text(&query, 0));
    }
    return query_end(&query);
}

void name_as_in_source(void *context, const Value *value, Buffer *out) {
    (void)context;
    if (value->name) {
        buffer_puts(out, value->name);
    } else {
        buffer_putc(out, 'v');
        buffer_put_integer(out, value->id);
    }
}

/* Joins the lines from `start` on, each without its indentation. */
static void join_lines(Buffer *text, size_t start) {
    size_t kept = start;
    for (size_t next = start; next < text->length;) {
        bool is_break = text->data[next] == '\n';
        text->data[kept++] = (char)(is_break ? ' ' : text->data[next]);
        next += is_break ? strspn(text->data + next, "\n ") : 1;
    }
    buffer_truncate(text, kept > start && text->data[kept - 1] == ' ' ? kept - 1 : kept);
}

int ir_describe(Ir *ir, int64_t id, Buffer *out) {
    PrintOptions options = {
        .no_aliases = true, .skip_regions = true, .name_value = name_as_in_source};
    size_t start = out->length;
    SmallOp small;
    TRY(small_op_load(ir, id, &small));
    int status = small.is_whole ? print_op(ir->context, &small.op, &options, buffer_write, out)
                                : ir_export(ir, id, &options, buffer_write, out);
    TRY(buffer_status(out));
    join_lines(out, start);
    return status;
}
