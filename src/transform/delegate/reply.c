/* Reading back what the handles hold after the tool has run an op. */
#include "model/text.h"
#include "transform/delegate/private.h"

#include <stdlib.h>

static int fail_to_follow(const Trip *trip) {
    return FAIL(trip->transformer->ir->diagnostics, trip->delegation->foreign->op->location.place,
                "cannot tell from the answer of the opt tool '%s' what a handle now holds",
                tool_name(trip->transformer->tool));
}

/* The output whose number starts the text, or NULL. */
static Output *output_at(const Trip *trip, const char *text, char **end) {
    size_t number = strtoul(text, end, 10);
    return *end > text && number < trip->output_count ? &trip->outputs[number] : NULL;
}

/* `reply` is what follows the mark, and `note` the message after it, if that is a note. */
static int take_reply(const Trip *trip, const char *reply, const Message *note) {
    char *rest = NULL;
    Output *output = output_at(trip, reply, &rest);
    if (!output)
        return IRDB_OK;
    Message kept = note ? *note : (Message){.text = rest};
    buffer_append(&output->replies, &kept, sizeof kept);
    if (output->contents->kind == HANDLE_OP)
        output->count = strtoul(rest, NULL, 10);
    else if (output->contents->kind == HANDLE_VALUE)
        output->count++;
    return buffer_status(&output->replies);
}

int take_replies(Trip *trip, Messages *messages, bool *has_replies) {
    for (size_t i = 0; i < trip->output_count; i++) {
        trip->outputs[i].count = 0;
        buffer_truncate(&trip->outputs[i].replies, 0);
    }
    size_t kept = 0;
    for (size_t i = 0; i < messages->count; i++) {
        const Message *message = &messages->items[i];
        const char *mark =
            message->severity == IRDB_REMARK ? strstr(message->text, REPLY_MARK) : NULL;
        bool has_note = i + 1 < messages->count && message[1].severity == IRDB_NOTE;
        if (mark) {
            TRY(take_reply(trip, mark + strlen(REPLY_MARK), has_note ? &message[1] : NULL));
            i += has_note;
        } else {
            messages->items[kept++] = *message;
        }
    }
    *has_replies = kept < messages->count;
    messages->count = kept;
    return IRDB_OK;
}

/* ---- Slots ---- */

static void fill_slot(const Trip *trip, const char *name, Op *op) {
    char *rest = NULL;
    Output *output = output_at(trip, name + strlen(SLOT_MARK), &rest);
    size_t position = *rest == '.' ? strtoul(rest + 1, NULL, 10) : SIZE_MAX;
    if (output && position < output->count)
        output->slots[position] = op;
}

static int take_op_slots(Trip *trip, Op *op, Buffer *kept) {
    buffer_truncate(kept, 0);
    for (int i = 0; i < op->attributes->count; i++) {
        const NamedAttribute *entry = &op->attributes->entries[i];
        if (starts_with(entry->name, SLOT_MARK))
            fill_slot(trip, entry->name, op);
        else
            buffer_append(kept, entry, sizeof *entry);
    }
    TRY(buffer_status(kept));
    int count = (int)BUFFER_COUNT(kept, NamedAttribute);
    if (count == op->attributes->count)
        return IRDB_OK;
    return attribute_set_from_entries(trip->transformer->ir->context,
                                      BUFFER_ITEMS(kept, NamedAttribute), count, &op->attributes);
}

int take_slots(Trip *trip) {
    for (size_t i = 0; i < trip->output_count; i++)
        if (!(trip->outputs[i].slots = ARENA_ARRAY(&trip->arena, Op *, trip->outputs[i].count + 1)))
            return IRDB_NOMEM;
    Buffer kept = {0};
    int status = IRDB_OK;
    Op *root = trip->exchange.revision.after;
    for (Op *op = root; op && status == IRDB_OK; op = op_following(op, root))
        status = op->attributes ? take_op_slots(trip, op, &kept) : IRDB_OK;
    buffer_free(&kept);
    return status;
}

/* ---- Values ---- */

/* The numbers in "op result #0", or in "block argument #2 in block #0 in region #1". */
typedef struct ValuePath {
    long index, block, region;
} ValuePath;

static long next_number(const char **text) {
    const char *mark = strchr(*text, '#');
    *text = mark ? mark + 1 : *text;
    return mark ? strtol(mark + 1, NULL, 10) : -1;
}

static ValuePath read_path(const char *note) {
    const char *text = strstr(note, "value handle points to");
    text = text ? text : "";
    ValuePath path;
    path.index = next_number(&text);
    path.block = next_number(&text);
    path.region = next_number(&text);
    return path;
}

static bool is_at(const Value *value, ValuePath path, Place place) {
    Place own = value->location.place;
    return value->block && value->index == path.index && value->block->index == path.block &&
           value->block->region->index == path.region && own.line == place.line &&
           own.column == place.column &&
           (own.file && place.file ? !strcmp(own.file, place.file) : own.file == place.file);
}

/* The only one of the arguments offered that fits. */
typedef struct Search {
    ValuePath path;
    Place place;
    const Value *found;
    bool is_ambiguous;
} Search;

static void offer(Search *search, Value **values, int count) {
    for (int i = 0; i < count; i++) {
        if (!is_at(values[i], search->path, search->place))
            continue;
        search->is_ambiguous |= search->found && search->found != values[i];
        search->found = values[i];
    }
}

static void offer_arguments(Search *search, const Op *op) {
    for (int i = 0; i < op->region_count; i++)
        for (const Block *block = op->regions[i].first; block; block = block->next)
            offer(search, block->arguments, block->argument_count);
}

/* The tool can mark no op for a block argument, so it is found by its position and location: first
 * among the values next to the ops that went in, and then anywhere. */
static const Value *find_argument(const Trip *trip, const TreeIndex *after, Search search) {
    const Delegation *delegation = trip->delegation;
    for (int i = 0; i < delegation->foreign->input_count; i++) {
        const Contents *input = &delegation->inputs[i];
        for (size_t j = 0; input->kind == HANDLE_OP && j < contents_count(input); j++) {
            const Op *op = idmap_get(&after->ops, BUFFER_ITEMS(&input->items, int64_t)[j]);
            if (op) {
                offer(&search, op->operands, op->operand_count);
                offer_arguments(&search, op);
            }
        }
    }
    const Op *root = search.found ? NULL : trip->exchange.revision.after;
    for (const Op *op = root; op; op = op_following(op, root))
        offer_arguments(&search, op);
    return search.is_ambiguous ? NULL : search.found;
}

static const Value *find_value(const Trip *trip, const TreeIndex *after, const Output *output,
                               size_t position) {
    const Message *note = &BUFFER_ITEMS(&output->replies, Message)[position];
    ValuePath path = read_path(note->text);
    const Op *op = output->slots[position];
    if (!op)
        return find_argument(trip, after, (Search){.path = path, .place = note->place});
    return path.index >= 0 && path.index < op->result_count ? op->results[path.index] : NULL;
}

/* ---- Filling the handles ---- */

static int fill_param(const Trip *trip, Output *output) {
    if (!output->replies.length)
        return fail_to_follow(trip);
    Buffer text = {0};
    buffer_printf(&text, "[%s]", BUFFER_ITEMS(&output->replies, Message)->text);
    Attribute *list = NULL;
    int status = buffer_status(&text);
    if (status == IRDB_OK)
        status = attribute_from_text(trip->transformer->ir->context, text.data, text.length, &list);
    buffer_free(&text);
    TRY(status);
    buffer_append(&output->contents->items, list->elements,
                  sizeof(Attribute *) * (size_t)list->count);
    return IRDB_OK;
}

/* What was not in the excerpt that the tool got is as it was. */
static void keep_survivors(const Trip *trip, const TreeIndex *after, Contents *contents) {
    const IdMap *sent = contents->kind == HANDLE_OP ? &trip->before.ops : &trip->before.values;
    int64_t *ids = BUFFER_ITEMS(&contents->items, int64_t);
    size_t kept = 0;
    for (size_t i = 0; i < contents_count(contents); i++)
        if (idmap_get(contents->kind == HANDLE_OP ? &after->ops : &after->values, ids[i]) ||
            (trip->exchange.is_excerpt && !idmap_get(sent, ids[i])))
            ids[kept++] = ids[i];
    buffer_truncate(&contents->items, kept * sizeof(int64_t));
}

/* An op that has no slot is in no block: the transform erased it, and did not say so. */
static int fill_output(const Trip *trip, const TreeIndex *after, Output *output) {
    Contents *contents = output->contents;
    if (!output->is_sent) {
        keep_survivors(trip, after, contents);
        return IRDB_OK;
    }
    buffer_truncate(&contents->items, 0);
    if (contents->kind == HANDLE_PARAM)
        TRY(fill_param(trip, output));
    for (size_t i = 0; i < output->count && contents->kind == HANDLE_OP; i++)
        if (output->slots[i])
            BUFFER_PUSH(&contents->items, int64_t, output->slots[i]->id);
    for (size_t i = 0; i < output->count && contents->kind == HANDLE_VALUE; i++) {
        const Value *value = find_value(trip, after, output, i);
        if (value)
            BUFFER_PUSH(&contents->items, int64_t, value->id);
        else if (output < trip->outputs + trip->result_count)
            return fail_to_follow(trip);
    }
    return buffer_status(&contents->items);
}

int fill_outputs(Trip *trip) {
    TreeIndex after = {0};
    int status = tree_index(trip->exchange.revision.after, &after);
    for (size_t i = 0; i < trip->output_count && status == IRDB_OK; i++)
        status = fill_output(trip, &after, &trip->outputs[i]);
    tree_index_free(&after);
    return status;
}
