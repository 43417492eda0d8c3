/* The numbers of `distinct[N]` start again in each dump. Those on surviving ops show which of the
 * unit's they are; any other is new, so two different ones are never taken for one.
 *
 * In `numbers`, key N + 1 has the unit's number plus 1, and key -1 - M marks the unit's M as taken.
 */
#include "bridge/passlog/log.h"

#include "ir/store/export.h"
#include "model/text.h"

#include <stdlib.h>

static const char DISTINCT[] = "distinct[";

bool has_distinct(const Buffer *text) {
    return strstr(text->data, DISTINCT) != NULL;
}

typedef struct Learner {
    IdMap *numbers;
    IdMap seen; /* attributes, by address */
} Learner;

static const char *text_of(const Attribute *attribute) {
    return attribute->kind == ATTRIBUTE_STRING ? attribute->string : attribute->text;
}

static int learn_from(Learner *learner, const Attribute *old, const Attribute *attribute) {
    if (!old || !attribute || idmap_get(&learner->seen, address_key(attribute)) == old)
        return IRDB_OK;
    TRY(idmap_put_id(&learner->seen, address_key(attribute), address_key(old)));
    const char *was = text_of(old);
    const char *is = text_of(attribute);
    if (!strstr(is, DISTINCT) || spelling_hash(was) != spelling_hash(is))
        return IRDB_OK;
    IdMap *numbers = learner->numbers;
    for (int64_t stored, dumped;
         (was = find_distinct_number(was, &stored)) && (is = find_distinct_number(is, &dumped));) {
        if (idmap_get_id(numbers, dumped + 1) || idmap_get_id(numbers, -1 - stored))
            continue;
        TRY(idmap_put_id(numbers, dumped + 1, stored + 1));
        TRY(idmap_put_id(numbers, -1 - stored, 1));
    }
    return IRDB_OK;
}

static int learn(Learner *learner, const Revision *revision, TreeIndex *before) {
    TRY(tree_index(revision->before, before));
    for (const Op *op = revision->after; op; op = op_following(op, revision->after)) {
        const Op *old = idmap_get(&before->ops, op->id);
        for (int i = 0; old && op->attributes && i < op->attributes->count; i++) {
            const NamedAttribute *entry = &op->attributes->entries[i];
            TRY(learn_from(learner, attribute_set_get(old->attributes, entry->name), entry->value));
        }
        if (old)
            TRY(learn_from(learner, old->location.detail, op->location.detail));
    }
    return IRDB_OK;
}

int distinct_learn(const Revision *revision, IdMap *numbers) {
    Learner learner = {.numbers = numbers};
    TreeIndex before = {0};
    int status = learn(&learner, revision, &before);
    tree_index_free(&before);
    idmap_free(&learner.seen);
    return status;
}

static int find_next_distinct(Log *log) {
    Buffer *text = &log->part;
    buffer_truncate(text, 0);
    int status =
        ir_export(log->ir, log->root, &(PrintOptions){.locations = true}, buffer_write, text);
    TRY(buffer_status(text));
    log->next_distinct = 0;
    int64_t number;
    for (const char *next = buffer_text(text);
         (next = find_distinct_number(next, &number)) != NULL;)
        log->next_distinct = number < log->next_distinct ? log->next_distinct : number + 1;
    return status;
}

static int renumber(Log *log, IdMap *numbers, bool *has_new) {
    if (log->next_distinct < 0)
        TRY(find_next_distinct(log));
    Buffer *out = &log->part;
    buffer_truncate(out, 0);
    const char *rest = log->text.data;
    int64_t number;
    for (const char *digits; (digits = find_distinct_number(rest, &number)) != NULL;) {
        if (!idmap_get_id(numbers, number + 1)) {
            TRY(idmap_put_id(numbers, number + 1, ++log->next_distinct));
            if (has_new)
                *has_new = true;
        }
        buffer_append(out, rest, (size_t)(digits - rest));
        buffer_put_integer(out, idmap_get_id(numbers, number + 1) - 1);
        rest = digits + strspn(digits, "0123456789");
    }
    buffer_puts(out, rest);
    Buffer dumped = log->text;
    log->text = *out;
    *out = dumped;
    log->loaded = NULL;
    return buffer_status(&log->text);
}

int distinct_renumber(Log *log, IdMap *numbers, bool *has_new) {
    int status = has_distinct(&log->text) ? renumber(log, numbers, has_new) : IRDB_OK;
    idmap_free(numbers);
    return status;
}
