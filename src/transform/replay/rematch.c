/* irdb's handles follow their ops through a pass, but MLIR's do not. So a handle that is used after
 * one is matched again, by the names and positions that its ops had when the session used it. */
#include "transform/replay/private.h"

#include "history/past.h"
#include "model/text.h"
#include "sql/transform/replay/rematch.sql.h"
#include "transform/handles/handle.h"

/* The columns of SQL_POSITIONS. */
enum { OP_NAME, POSITION, TOTAL, ACCESSOR, INDEX };

typedef struct Rematch {
    size_t user; /* the index of the first entry that needs it */
    const Value *lost;
    const char *text;
} Rematch;

/* One thing that a handle holds: an op, or else a result or operand of one. */
typedef struct Pick {
    long long position;
    const char *accessor;
    int index;
} Pick;

typedef struct Picks {
    Buffer names; /* the ops' distinct names, as the text of a list */
    Buffer items; /* of Pick */
    long long total, needed;
    bool is_all; /* it is the ops of those names, in order */
} Picks;

static int add_pick(Replay *replay, Query *row, Picks *picks) {
    Buffer name = {0};
    put_string_literal(&name, query_text(row, OP_NAME), query_length(row, OP_NAME));
    if (!strstr(buffer_text(&picks->names), buffer_text(&name)))
        buffer_printf(&picks->names, "%s%s", picks->names.length ? ", " : "", buffer_text(&name));
    Pick pick = {query_integer(row, POSITION),
                 arena_string(&replay->arena, query_text(row, ACCESSOR)), query_int(row, INDEX)};
    bool has_failed = name.failed || picks->names.failed || !pick.accessor;
    buffer_free(&name);
    picks->is_all &= pick.position == (long long)BUFFER_COUNT(&picks->items, Pick);
    picks->total = query_integer(row, TOTAL);
    picks->needed = pick.position < picks->needed ? picks->needed : pick.position + 1;
    buffer_append(&picks->items, &pick, sizeof pick);
    return has_failed ? IRDB_NOMEM : buffer_status(&picks->items);
}

static int read_picks(Replay *replay, Ir *past, const Entry *user, const char *name, Picks *picks) {
    Query query = db_query(&past->db, &SQL_POSITIONS, ARGS(name, replay->unit));
    while (query_next(&query))
        query.status = !query_is_null(&query, POSITION)
                           ? add_pick(replay, &query, picks)
                           : FAIL(past->diagnostics, NOWHERE,
                                  "no script can replay step %lld: it uses %%%s after a pass, and "
                                  "that holds an unused argument or something outside the unit",
                                  (long long)user->step, name);
    return query_end(&query);
}

/* Defines %all, and returns its name or that of a handle with only the picks. */
static const char *put_picks(const Picks *picks, bool holds_values, Buffer *out) {
    const Pick *items = BUFFER_ITEMS(&picks->items, Pick);
    size_t count = BUFFER_COUNT(&picks->items, Pick);
    buffer_printf(out, "%%all = transform.structured.match ops{[%s]} in %%root\n",
                  count ? buffer_text(&picks->names) : "\"irdb.nothing\"");
    if (!holds_values && picks->is_all && picks->total == (long long)count)
        return "all";
    if (!count) {
        buffer_puts(out, "%picked = transform.get_result %all[0]\n");
        return "picked";
    }
    bool has_rest = picks->needed < picks->total;
    buffer_printf(out, "%%each:%lld = transform.split_handle %%all", picks->needed + has_rest);
    if (has_rest)
        buffer_printf(out, " {overflow_result = %lld}", picks->needed);
    for (size_t i = 0; holds_values && i < count; i++)
        buffer_printf(out, "\n%%value%zu = transform.get_%s %%each#%lld[%d]", i, items[i].accessor,
                      items[i].position, items[i].index);
    buffer_puts(out, "\n%picked = transform.merge_handles ");
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%%%s%lld", i ? ", " : "", holds_values ? "value" : "each#",
                      holds_values ? (long long)i : items[i].position);
    buffer_putc(out, '\n');
    return "picked";
}

static int spell(Replay *replay, Ir *past, Rematch *rematch) {
    const Entry *user = BUFFER_ITEMS(&replay->entries, Entry) + rematch->user;
    const char *type = rematch->lost->type->text;
    bool holds_values = handle_kind_of(rematch->lost->type) == HANDLE_VALUE;
    Picks picks = {.is_all = true};
    Buffer text = {0};
    int status = past_go_back(past, user->first_step - 1);
    if (status == IRDB_OK)
        status = read_picks(replay, past, user, rematch->lost->name, &picks);
    const char *picked = put_picks(&picks, holds_values, &text);
    if (!holds_values && strcmp(type, ANY_OP) != 0)
        buffer_printf(&text, "%%cast = transform.cast %%%s : " ANY_OP " to %s\n", picked, type);
    rematch->text = text.failed ? NULL : arena_string(&replay->arena, text.data);
    buffer_free(&text);
    buffer_free(&picks.names);
    buffer_free(&picks.items);
    return status == IRDB_OK && !rematch->text ? IRDB_NOMEM : status;
}

/* Lists each lost handle once for each pass after which it is used. */
static int list_rematches(Replay *replay, Buffer *list, IdMap *matched_after) {
    for (size_t i = 0; i < BUFFER_COUNT(&replay->entries, Entry); i++) {
        const Entry *entry = BUFFER_ITEMS(&replay->entries, Entry) + i;
        const Op *module = op_parent(entry->first);
        for (const Op *op = module; op && entry->is_needed; op = op_following(op, module)) {
            for (int j = 0; j < op->operand_count; j++) {
                const Value *value = op->operands[j];
                if (!is_lost_in_pass(entry, value) ||
                    idmap_get_id(matched_after, address_key(value)) == entry->last_pass)
                    continue;
                TRY(idmap_put_id(matched_after, address_key(value), entry->last_pass));
                BUFFER_PUSH(list, Rematch, .user = i, .lost = value);
            }
        }
    }
    return buffer_status(list);
}

/* The last first, so that together they cost one walk of the history. */
static int spell_all(Replay *replay, Buffer *list) {
    Ir past = {0};
    int status = list->length ? past_open(replay->ir, replay->ir->diagnostics, &past) : IRDB_OK;
    for (size_t i = BUFFER_COUNT(list, Rematch); status == IRDB_OK && i-- > 0;)
        status = spell(replay, &past, BUFFER_ITEMS(list, Rematch) + i);
    ir_close(&past);
    return status;
}

static int add_match(Replay *replay, const Entry *user, const Rematch *rematch, IdMap *found,
                     Buffer *entries) {
    Op *module = NULL;
    TRY(replay_parse(replay, user->step, rematch->text,
                     &(Binding){.name = ROOT_NAME, .value = user->root}, 1, &module));
    const Block *block = op_body(module);
    const char *name = rematch->lost->name;
    Value *value = block->last->results[0];
    if (!(value->name = arena_text(&replay->arena, name, strcspn(name, "#"))))
        return IRDB_NOMEM;
    BUFFER_PUSH(entries, Entry, .step = user->step, .first = block->first, .last = block->last,
                .comment = "A pass has run, so this handle is matched again.");
    return idmap_put(found, address_key(rematch->lost), value);
}

static int rebuild(Replay *replay, const Buffer *list, IdMap *found, Buffer *entries) {
    const Rematch *rematches = BUFFER_ITEMS(list, Rematch);
    for (size_t i = 0, next = 0; i < BUFFER_COUNT(&replay->entries, Entry); i++) {
        const Entry *entry = BUFFER_ITEMS(&replay->entries, Entry) + i;
        if (!entry->is_needed)
            continue;
        for (; next < BUFFER_COUNT(list, Rematch) && rematches[next].user == i; next++)
            TRY(add_match(replay, entry, &rematches[next], found, entries));
        const Op *module = op_parent(entry->first);
        for (const Op *op = module; op; op = op_following(op, module))
            for (int j = 0; j < op->operand_count; j++)
                if (is_lost_in_pass(entry, op->operands[j]))
                    op->operands[j] = idmap_get(found, address_key(op->operands[j]));
        buffer_append(entries, entry, sizeof *entry);
    }
    return buffer_status(entries);
}

int match_again(Replay *replay) {
    Buffer list = {0};
    Buffer entries = {0};
    IdMap matched_after = {0};
    IdMap found = {0};
    int status = list_rematches(replay, &list, &matched_after);
    if (status == IRDB_OK)
        status = spell_all(replay, &list);
    if (status == IRDB_OK)
        status = rebuild(replay, &list, &found, &entries);
    buffer_free(&replay->entries);
    replay->entries = entries;
    buffer_free(&list);
    idmap_free(&matched_after);
    idmap_free(&found);
    return status;
}
