#include "search/compare/counts.h"

static int find_group(OpCounts *counts, const Op *op, OpGroup **group) {
    Place place = op->location.place;
    OpGroup wanted = {.name = op->name->text};
    if (counts->is_by_line)
        wanted = (OpGroup){.name = place.file ? place.file : "(unknown)", .line = place.line};
    Buffer *label = &counts->label;
    buffer_truncate(label, 0);
    buffer_puts(label, wanted.name);
    if (wanted.line)
        buffer_printf(label, ":%d", wanted.line);
    TRY(buffer_status(label));
    if ((*group = map_get(&counts->groups, label->data, label->length)) != NULL)
        return IRDB_OK;
    wanted.label = arena_string(&counts->arena, label->data);
    if (!wanted.label || !(*group = arena_copy(&counts->arena, &wanted, sizeof wanted)))
        return IRDB_NOMEM;
    BUFFER_PUSH(&counts->list, OpGroup *, *group);
    TRY(buffer_status(&counts->list));
    return map_put(&counts->groups, wanted.label, label->length, *group);
}

static int add_ops(OpCounts *counts, int side, const Op *tree, DiffLines lines, IdMap *marked) {
    for (size_t i = 0; i < lines.count; i++) {
        if (!lines.items[i].is_kept && lines.items[i].op)
            TRY(idmap_put_id(marked, lines.items[i].op, 1));
    }
    for (const Op *op = tree; op; op = op_following(op, tree)) {
        OpGroup *group = NULL;
        TRY(find_group(counts, op, &group));
        group->ops[side]++;
        group->marked[side] += idmap_get_id(marked, op->id);
    }
    return IRDB_OK;
}

int counts_add(OpCounts *counts, int side, const Op *tree, DiffLines lines) {
    IdMap marked = {0};
    int status = add_ops(counts, side, tree, lines, &marked);
    idmap_free(&marked);
    return status;
}

static int compare_groups(const void *a, const void *b) {
    const OpGroup *first = *(OpGroup *const *)a;
    const OpGroup *second = *(OpGroup *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : compare_integers(first->line, second->line);
}

/* A terminator that is not printed has no line to be marked, but its count may differ. Counts by
 * line differ whenever the files do, which is no change. */
static bool is_shown(const OpCounts *counts, const OpGroup *group) {
    return group->marked[BEFORE] || group->marked[AFTER] ||
           (!counts->is_by_line && group->ops[BEFORE] != group->ops[AFTER]);
}

void counts_finish(OpCounts *counts) {
    OpGroup **groups = BUFFER_ITEMS(&counts->list, OpGroup *);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&counts->list, OpGroup *); i++) {
        if (is_shown(counts, groups[i]))
            groups[kept++] = groups[i];
    }
    buffer_truncate(&counts->list, kept * sizeof(OpGroup *));
    buffer_sort(&counts->list, sizeof(OpGroup *), compare_groups);
}

void counts_free(OpCounts *counts) {
    map_free(&counts->groups);
    buffer_free(&counts->list);
    buffer_free(&counts->label);
    arena_free(&counts->arena);
}
