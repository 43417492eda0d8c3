#include "search/compare/outline.h"

#include "ir/store/export.h"
#include "model/op_def.h"
#include "search/compare/distinct.h"
#include "sql/search/compare/outline.sql.h"

#include <inttypes.h>

/* ---- Parts ---- */

/* An op that nothing describes is taken for one if it has a symbol table's shape. */
static bool may_hold_symbols(const Op *op) {
    return op->region_count == 1 && op->regions->block_count == 1 && !op_body(op)->argument_count &&
           may_have_trait(op->name, TRAIT_SYMBOL_TABLE);
}

static bool is_part(const Op *op) {
    if (op->result_count || op->operand_count)
        return false;
    if (op_symbol_name(op))
        return true;
    for (const Op *inner = may_hold_symbols(op) ? op_body(op)->first : NULL; inner;
         inner = inner->next) {
        if (is_part(inner))
            return true;
    }
    return false;
}

/* Parts with no name, or with the same, are told apart by their order. */
static const char *make_label(Outline *outline, const char *outer, const Op *op) {
    Buffer label = {0};
    const char *name = op_symbol_name(op);
    buffer_printf(&label, "%s%s%s", outer, *outer ? "::" : "", name ? "" : op->name->text);
    if (name)
        put_symbol_name(&label, name, strlen(name));
    size_t length = label.length;
    for (int number = 2; !label.failed && map_get(&outline->by_label, label.data, label.length);
         number++) {
        buffer_truncate(&label, length);
        buffer_printf(&label, "#%d", number);
    }
    const char *kept = label.failed ? NULL : arena_string(&outline->arena, label.data);
    buffer_free(&label);
    return kept;
}

/* JAX writes `arg_attrs = [{}, {}]`, which a function's custom form can't tell from none. */
static bool says_nothing(const NamedAttribute *entry) {
    const Attribute *list = entry->value;
    if ((strcmp(entry->name, "arg_attrs") != 0 && strcmp(entry->name, "res_attrs") != 0) ||
        list->kind != ATTRIBUTE_ARRAY)
        return false;
    for (int i = 0; i < list->count; i++) {
        if (list->elements[i]->kind != ATTRIBUTE_DICTIONARY || list->elements[i]->count)
            return false;
    }
    return true;
}

static int drop_empty_attributes(Outline *outline, Op *op) {
    const AttributeSet *set = op->attributes;
    if (!set || op_is_written(op))
        return IRDB_OK;
    NamedAttribute *kept = ARENA_ARRAY(&outline->arena, NamedAttribute, set->count);
    if (!kept)
        return IRDB_NOMEM;
    int count = 0;
    for (int i = 0; i < set->count; i++) {
        if (!says_nothing(&set->entries[i]))
            kept[count++] = set->entries[i];
    }
    return count == set->count
               ? IRDB_OK
               : attribute_set_from_entries(outline->ir->context, kept, count, &op->attributes);
}

static int add_part(Outline *outline, const char *label, Op *op) {
    UnitPart *part = arena_copy(&outline->arena, &(UnitPart){label, op}, sizeof *part);
    if (!part || !label)
        return IRDB_NOMEM;
    BUFFER_PUSH(&outline->parts, UnitPart *, part);
    TRY(map_put(&outline->by_label, label, strlen(label), part));
    TRY(drop_empty_attributes(outline, op));
    Block *body = may_hold_symbols(op) ? op_body(op) : NULL;
    if (!body)
        return buffer_status(&outline->parts);
    body->last = NULL;
    for (Op **link = &body->first, *inner; (inner = *link) != NULL;) {
        if (is_part(inner)) {
            *link = inner->next;
            inner->next = NULL;
            inner->block = NULL;
            TRY(add_part(outline, make_label(outline, label, inner), inner));
        } else {
            body->last = inner;
            link = &inner->next;
        }
    }
    return buffer_status(&outline->parts);
}

/* ---- Resources ---- */

static int add_resource(Outline *outline, int64_t resource, const char *name) {
    uint64_t hash = 0;
    size_t length = 0;
    Query query = db_query(&outline->ir->db, &SQL_RESOURCE_PIECES, ARGS(resource));
    while (query_next(&query)) {
        const char *piece = query_text(&query, 0);
        hash = hash_combine(hash, hash_bytes(piece, query_length(&query, 0)));
        length += query_length(&query, 0);
    }
    TRY(query_end(&query));
    const char *text =
        arena_printf(&outline->arena, "%s: %zu characters, hash %016" PRIx64, name, length, hash);
    if (!text)
        return IRDB_NOMEM;
    BUFFER_PUSH(&outline->resources, DiffLine, .text = text, .length = strlen(text));
    return buffer_status(&outline->resources);
}

int outline_load(Outline *outline, int64_t root) {
    Op *op = NULL;
    TRY(ir_load(outline->ir, &outline->arena, root, &op));
    TRY(add_part(outline, "", op));
    Query query = db_query(&outline->ir->db, &SQL_RESOURCES, ARGS(root));
    while (query_next(&query))
        query.status = add_resource(outline, query_integer(&query, 0), query_text(&query, 1));
    return query_end(&query);
}

void outline_free(Outline *outline) {
    buffer_free(&outline->parts);
    buffer_free(&outline->resources);
    map_free(&outline->by_label);
    arena_free(&outline->arena);
}

/* ---- Fingerprints ---- */

/* Gives each value an id that follows from where it is. */
static void number_values(const UnitPart *part) {
    uint64_t next = hash_bytes(part->label, strlen(part->label));
    for (const Op *op = part->op; op; op = op_following(op, part->op)) {
        for (int i = 0; i < op->result_count; i++)
            op->results[i]->id = (int64_t)next++;
        for (int i = 0; i < op->region_count; i++) {
            for (const Block *block = op->regions[i].first; block; block = block->next) {
                for (int k = 0; k < block->argument_count; k++)
                    block->arguments[k]->id = (int64_t)next++;
            }
        }
    }
}

static void put_id(void *unused, const Value *value, Buffer *out) {
    (void)unused;
    buffer_put_integer(out, value->id);
}

static int hash_line(void *hash, const Line *line) {
    *(uint64_t *)hash = hash_combine(*(uint64_t *)hash, hash_bytes(line->text, line->length));
    return IRDB_OK;
}

/* It is a sum, so the order of the parts is lost. */
static int hash_outline(Outline *outline, uint64_t *sum) {
    *sum = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&outline->parts, UnitPart *); i++) {
        const UnitPart *part = BUFFER_ITEMS(&outline->parts, UnitPart *)[i];
        uint64_t hash = hash_bytes(part->label, strlen(part->label));
        PrintOptions options = {.no_aliases = true, .name_value = put_id};
        number_values(part);
        TRY(list_with_distinct_in_order(outline->ir, part->op, &options, hash_line, &hash));
        *sum += hash;
    }
    const DiffLine *resources = BUFFER_ITEMS(&outline->resources, DiffLine);
    for (size_t i = 0; i < BUFFER_COUNT(&outline->resources, DiffLine); i++)
        *sum += hash_bytes(resources[i].text, resources[i].length);
    return IRDB_OK;
}

int unit_fingerprint(Ir *ir, int64_t root, uint64_t *fingerprint) {
    Outline outline = {.ir = ir};
    int status = outline_load(&outline, root);
    if (status == IRDB_OK)
        status = hash_outline(&outline, fingerprint);
    outline_free(&outline);
    return status;
}
