#include "search/compare/counts.h"

typedef struct Group {
    const char *label;
    const char *name; /* the op's or the file's; with `line`, it orders the groups */
    int line;
    int64_t ops[SIDES], marked[SIDES];
} Group;

static int find_group(OpCounts *counts, const Op *op, Group **group) {
    Place place = op->location.place;
    Group wanted = {.name = op->name->text};
    if (counts->is_by_line)
        wanted = (Group){.name = place.file ? place.file : "(unknown)", .line = place.line};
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
    BUFFER_PUSH(&counts->list, Group *, *group);
    TRY(buffer_status(&counts->list));
    return map_put(&counts->groups, wanted.label, label->length, *group);
}

static int add_ops(OpCounts *counts, int side, const Op *tree, DiffLines lines, IdMap *marked) {
    for (size_t i = 0; i < lines.count; i++) {
        if (!lines.items[i].is_kept && lines.items[i].op)
            TRY(idmap_put_id(marked, lines.items[i].op, 1));
    }
    for (const Op *op = tree; op; op = op_following(op, tree)) {
        Group *group = NULL;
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
    const Group *first = *(Group *const *)a;
    const Group *second = *(Group *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : compare_integers(first->line, second->line);
}

/* A terminator that is not printed has no line to be marked, but its count may differ. Counts by
 * line differ whenever the files do, which is no change. */
static bool is_shown(const OpCounts *counts, const Group *group) {
    return group->marked[BEFORE] || group->marked[AFTER] ||
           (!counts->is_by_line && group->ops[BEFORE] != group->ops[AFTER]);
}

int counts_print(OpCounts *counts, TextOutput *out) {
    static const Style STYLES[SIDES] = {STYLE_REMOVED, STYLE_ADDED};
    Sheet sheet = {.width = 1 + 2 * SIDES, .numeric_columns = ~1U};
    size_t shown = 0;
    buffer_sort(&counts->list, sizeof(Group *), compare_groups);
    for (size_t i = 0; i < BUFFER_COUNT(&counts->list, Group *); i++) {
        const Group *group = BUFFER_ITEMS(&counts->list, Group *)[i];
        if (!is_shown(counts, group))
            continue;
        if (!shown++)
            sheet_add_headings(&sheet, (const char *[]){counts->is_by_line ? "line" : "op", "a",
                                                        "b", "removed", "added"});
        sheet_add(&sheet, STYLE_PLAIN, group->label);
        for (int side = 0; side < SIDES; side++)
            sheet_add_integer(&sheet, STYLE_PLAIN, group->ops[side]);
        for (int side = 0; side < SIDES; side++)
            sheet_add_integer(&sheet, group->marked[side] ? STYLES[side] : STYLE_FAINT,
                              group->marked[side]);
    }
    return shown ? sheet_print(&sheet, out, "", IRDB_OK) : IRDB_OK;
}

void counts_free(OpCounts *counts) {
    map_free(&counts->groups);
    buffer_free(&counts->list);
    buffer_free(&counts->label);
    arena_free(&counts->arena);
}
