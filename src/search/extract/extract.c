/* Only the ops directly in the unit's root are loaded at first, and the inside of each when it
 * turns out to be needed. */
#include "search/extract/extract.h"

#include "catalog/checks/lines.h"
#include "ir/store/load.h"
#include "sql/search/extract/extract.sql.h"

typedef struct Extractor {
    Ir *ir;
    const Extraction *extraction;
    Tree tree;
    Loader loader;
    IdMap picked; /* a set of op ids */
    IdMap tops;   /* the ids of the ops directly in the root that hold those */
    Buffer loose; /* of Op *: the picked ops that need a function around them */
} Extractor;

/* ---- Loading ---- */

static int load_body(void *extractor, Op *op) {
    return load_inside(&((Extractor *)extractor)->loader, op);
}

static int read_resource(void *context, const Resource *resource, irdb_write_fn *visit,
                         void *visit_context) {
    const Extractor *extractor = context;
    Query query =
        db_query(&extractor->ir->db, &SQL_PIECES_OF_RESOURCE,
                 ARGS(extractor->tree.root->id, resource->section, resource->group, resource->key));
    while (query_next(&query)) {
        const char *piece = query_text(&query, 0);
        query.status = visit(visit_context, piece, query_length(&query, 0)) ? IRDB_IO : IRDB_OK;
    }
    return query_end(&query);
}

static int load_outline(Extractor *extractor) {
    Ir *ir = extractor->ir;
    const Buffer *ids = extractor->extraction->ids;
    int64_t root = 0;
    for (size_t i = 0; i < BUFFER_COUNT(ids, int64_t); i++) {
        int64_t id = BUFFER_ITEMS(ids, int64_t)[i];
        int64_t around[2];
        TRY(db_integers(&ir->db, &SQL_OUTERMOST_TWO, ARGS(id), around, COUNT_OF(around)));
        if (root && around[0] != root)
            return FAIL(ir->diagnostics, NOWHERE,
                        "the ops are in several units; pick one with --unit");
        root = around[0];
        TRY(idmap_put_id(&extractor->picked, id, true));
        if (around[1])
            TRY(idmap_put_id(&extractor->tops, around[1], true));
    }
    TRY(load_op(&extractor->loader, root, &extractor->tree.root));
    return load_children(&extractor->loader, extractor->tree.root);
}

/* ---- Cutting ---- */

static bool is_picked(const Extractor *extractor, const Op *op) {
    return idmap_get_id(&extractor->picked, op->id);
}

/* Only a graph region allows that. */
static bool uses_itself(const Op *op) {
    for (int i = 0; i < op->operand_count; i++)
        if (op->operands[i]->op == op)
            return true;
    return false;
}

/* What is inside a terminator, such as scf.forall.in_parallel, is part of what that says. */
static bool needs_its_parent(const Op *op) {
    const OpDef *def = op->name->def;
    return !is_member(op) &&
           (ends_block(op) || is_terminator(op_parent(op)) || uses_itself(op) ||
            has_trait(op->name, TRAIT_FUNCTION) || has_trait(op->name, TRAIT_USES_PARENT) ||
            (def && def->checks->parents));
}

/* An op that means nothing outside its parent stands for that. */
static void widen_picks(Extractor *extractor) {
    Context *context = extractor->tree.context;
    FOR_EACH_OP (op, extractor->tree.root) {
        if (!is_picked(extractor, op))
            continue;
        const Op *whole = op;
        while (op_parent(whole) && needs_its_parent(whole))
            whole = op_parent(whole);
        if (is_picked(extractor, whole))
            continue;
        diagnose(context->diagnostics, IRDB_WARNING, op->location.place,
                 "'%s' cannot stand alone, so the '%s' around it is extracted", op->name->text,
                 whole->name->text);
        require(context, idmap_put_id(&extractor->picked, whole->id, true));
    }
}

static void sort_picks(Extractor *extractor, Op *op) {
    if (!is_picked(extractor, op)) {
        FOR_EACH_BLOCK (block, op) {
            for (Op *inner = block->first; inner; inner = inner->next)
                sort_picks(extractor, inner);
        }
    } else if (!op_parent(op) || is_member(op)) {
        keep_op(&extractor->tree, op);
    } else {
        PUSH(extractor->tree.context, &extractor->loose, Op *, op);
    }
}

/* An op that is not described may be a kind of function, and belong where it is. */
static bool is_top_level_definition(const Op *op) {
    return holds_symbols(op_parent(op)) && !op->result_count && !op->operand_count;
}

static void wrap_loose_ops(Extractor *extractor) {
    Tree *tree = &extractor->tree;
    Op **ops = BUFFER_ITEMS(&extractor->loose, Op *);
    size_t count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&extractor->loose, Op *); i++) {
        if (is_top_level_definition(ops[i]))
            keep_op(tree, ops[i]);
        else
            ops[count++] = ops[i];
    }
    if (count)
        keep_op(tree, wrap_in_function(tree, ops, count));
}

static void cut_module(void *argument) {
    Extractor *extractor = argument;
    Tree *tree = &extractor->tree;
    index_symbols(tree, tree->root);
    FOR_EACH_OP (op, tree->root) {
        if (idmap_get_id(&extractor->tops, op->id))
            load_regions(tree, op);
    }
    widen_picks(extractor);
    sort_picks(extractor, tree->root);
    wrap_loose_ops(extractor);
    drop_unneeded(tree, extractor->extraction->declares);
}

/* ---- Printing ---- */

/* What MLIR's crash reproducers have. The Resource borrows `pipeline`, which is a string literal.
 */
static Resource reproducer_of(const Buffer *pipeline) {
    return (Resource){"external_resources", "mlir_reproducer", "pipeline",
                      pipeline->data,       pipeline->length,  NULL};
}

/* They are followed by `last`. External ones are kept only with a whole unit. */
static int list_resources(Extractor *extractor, Resource *last, Resource **link) {
    Arena *arena = &extractor->tree.arena;
    const Op *root = extractor->tree.root;
    int64_t with_external = !last && is_picked(extractor, root);
    Query query = db_query(&extractor->ir->db, &SQL_UNIT_RESOURCES, ARGS(root->id, with_external));
    while (query_next(&query)) {
        Resource read = {.section = arena_string(arena, query_text(&query, 0)),
                         .group = arena_string(arena, query_text(&query, 1)),
                         .key = arena_string(arena, query_text(&query, 2))};
        *link = arena_copy(arena, &read, sizeof read);
        if (*link && read.section && read.group && read.key)
            link = &(*link)->next;
        else
            query.status = IRDB_NOMEM;
    }
    *link = last;
    return query_end(&query);
}

static int extract(Extractor *extractor, Buffer *literal, Buffer *text) {
    const char *pipeline = extractor->extraction->pipeline;
    TRY(load_outline(extractor));
    TRY(context_guard(extractor->tree.context, cut_module, extractor));
    if (pipeline)
        put_string_literal(literal, pipeline, strlen(pipeline));
    TRY(buffer_status(literal));
    Resource reproducer = reproducer_of(literal);
    Resource *resources = NULL;
    TRY(list_resources(extractor, pipeline ? &reproducer : NULL, &resources));
    PrintOptions options = extractor->extraction->printing;
    options.resources = resources;
    options.loader = extractor->tree.loader;
    return print_module(&extractor->tree, &options, text);
}

int extract_module(Ir *ir, const Extraction *extraction, Buffer *text) {
    Extractor extractor = {.ir = ir, .extraction = extraction};
    OpLoader loader = {.load = load_body, .read_resource = read_resource, .context = &extractor};
    Buffer literal = {0};
    tree_init(&extractor.tree, ir->context);
    extractor.tree.loader = &loader;
    extractor.loader = (Loader){.ir = ir, .arena = &extractor.tree.arena};
    int status = extract(&extractor, &literal, text);
    buffer_free(&literal);
    buffer_free(&extractor.loose);
    idmap_free(&extractor.picked);
    idmap_free(&extractor.tops);
    loader_free(&extractor.loader);
    tree_free(&extractor.tree);
    return status;
}
