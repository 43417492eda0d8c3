#include "bridge/tool/tags.h"

#include <ctype.h>
#include <stdlib.h>

static const char TAG_PREFIX[] = "irdb.";
static const char OP_KIND[] = "op:";
static const char ARGUMENT_KIND[] = "arg:";

/* A double quote, and a double quote inside a string. */
static const char *const QUOTES[] = {"\"", "\\22"};

typedef struct Tag {
    const char *begin, *end; /* of the name, with its quotes */
    const char *quote;
    bool is_op;
    int64_t id;
} Tag;

static bool has_at(const char *text, const char *end, const char *word) {
    return (size_t)(end - text) >= strlen(word) && !memcmp(text, word, strlen(word));
}

static bool read_tag(const char *begin, const char *prefix, const char *end, Tag *tag) {
    const char *next = prefix + strlen(TAG_PREFIX);
    *tag = (Tag){.is_op = has_at(next, end, OP_KIND)};
    if (!tag->is_op && !has_at(next, end, ARGUMENT_KIND))
        return false;
    next += strlen(tag->is_op ? OP_KIND : ARGUMENT_KIND);
    for (; next < end && isdigit((unsigned char)*next) && tag->id < INT64_MAX / 10; next++)
        tag->id = tag->id * 10 + (*next - '0');
    for (size_t i = 0; i < COUNT_OF(QUOTES) && tag->id; i++) {
        size_t length = strlen(QUOTES[i]);
        if ((size_t)(prefix - begin) >= length && has_at(prefix - length, end, QUOTES[i]) &&
            has_at(next, end, QUOTES[i])) {
            *tag = (Tag){prefix - length, next + length, QUOTES[i], tag->is_op, tag->id};
            return true;
        }
    }
    return false;
}

static bool find_tag(const char *text, const char *end, Tag *tag) {
    for (const char *next = text;
         (next = memmem(next, (size_t)(end - next), TAG_PREFIX, strlen(TAG_PREFIX))); next++)
        if (read_tag(text, next, end, tag))
            return true;
    return false;
}

/* The parenthesis that closes the one after the tag, or `end`. */
static const char *find_closing(const Tag *tag, const char *end) {
    bool is_in_string = false;
    int depth = 0;
    for (const char *next = tag->end; next < end; next++) {
        if (has_at(next, end, tag->quote))
            is_in_string = !is_in_string;
        else if (!is_in_string && (*next == '(' || *next == ')'))
            depth += *next == '(' ? 1 : -1;
        if (depth == 0)
            return next;
    }
    return end;
}

/* A tag's own location never holds another, so one pass is enough. */
void tags_strip(const char *text, size_t length, Buffer *out) {
    const char *end = text + length;
    Tag tag;
    while (find_tag(text, end, &tag)) {
        buffer_append(out, text, (size_t)(tag.begin - text));
        if (has_at(tag.end, end, "(")) {
            const char *closing = find_closing(&tag, end);
            buffer_append(out, tag.end + 1, (size_t)(closing - tag.end - 1));
            text = closing + (closing < end);
        } else {
            buffer_puts(out, "unknown");
            text = tag.end;
        }
    }
    buffer_append(out, text, (size_t)(end - text));
}

int tags_pass_on(const Source *printed, Diagnostics *diagnostics, irdb_write_fn *write,
                 void *context) {
    Buffer text = {0};
    tags_strip(printed->text, printed->length, &text);
    int status = buffer_status(&text);
    if (status == IRDB_OK && write && text.length && write(context, text.data, text.length))
        status = FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot write what the opt tool printed");
    buffer_free(&text);
    return status;
}

static bool has_tag(const Attribute *attribute) {
    Tag tag;
    return attribute->kind != ATTRIBUTE_ELEMENTS &&
           find_tag(attribute->text, attribute->text + attribute->length, &tag);
}

static int strip_attribute(Context *context, Attribute **attribute) {
    if (!has_tag(*attribute))
        return IRDB_OK;
    Buffer text = {0};
    tags_strip((*attribute)->text, (*attribute)->length, &text);
    int status = buffer_status(&text);
    if (status == IRDB_OK)
        status = attribute_from_text(context, text.data, text.length, attribute);
    buffer_free(&text);
    return status;
}

static int strip_attributes(Context *context, Op *op) {
    bool is_tagged = false;
    for (int i = 0; op->attributes && i < op->attributes->count; i++)
        is_tagged = is_tagged || has_tag(op->attributes->entries[i].value);
    if (!is_tagged)
        return IRDB_OK;
    int count = op->attributes->count;
    Buffer copy = {0};
    buffer_append(&copy, op->attributes->entries, sizeof(NamedAttribute) * (size_t)count);
    NamedAttribute *entries = BUFFER_ITEMS(&copy, NamedAttribute);
    int status = buffer_status(&copy);
    for (int i = 0; i < count && status == IRDB_OK; i++)
        status = strip_attribute(context, &entries[i].value);
    if (status == IRDB_OK)
        status = attribute_set_from_entries(context, entries, count, &op->attributes);
    buffer_free(&copy);
    return status;
}

static int strip_location(Context *context, Location *location) {
    if (!location->detail)
        return IRDB_OK;
    Attribute *detail = location->detail;
    TRY(strip_attribute(context, &detail));
    *location = location_of(detail);
    return IRDB_OK;
}

/* Whether the tag is the whole location, as it was sent. */
static bool is_outermost(const Attribute *location, const Tag *tag) {
    return tag->begin == location->text + strlen("loc(");
}

void tags_own_lone_hint(Revision *revision) {
    OpHint *hints = BUFFER_ITEMS(&revision->hints, OpHint);
    size_t count = BUFFER_COUNT(&revision->hints, OpHint);
    if (count == 1 || (count > 1 && hints[count - 2].op != hints[count - 1].op))
        hints[count - 1].is_own = true;
}

static int collect_op(Context *context, Revision *revision, Op *op) {
    const Attribute *location = op->location.detail;
    Tag tag = {.end = location ? location->text : NULL};
    while (location && find_tag(tag.end, location->text + location->length, &tag))
        if (tag.is_op)
            BUFFER_PUSH(&revision->hints, OpHint, op, tag.id, is_outermost(location, &tag));
    tags_own_lone_hint(revision);
    TRY(strip_location(context, &op->location));
    return strip_attributes(context, op);
}

static int collect_argument(Context *context, Revision *revision, Value *argument) {
    const Attribute *location = argument->location.detail;
    Tag tag;
    if (location && find_tag(location->text, location->text + location->length, &tag) &&
        !tag.is_op && is_outermost(location, &tag))
        TRY(idmap_put_id(&revision->argument_hints, address_key(argument), tag.id));
    return strip_location(context, &argument->location);
}

int tags_collect(Context *context, Revision *revision) {
    for (Op *op = revision->after; op; op = op_following(op, revision->after)) {
        TRY(collect_op(context, revision, op));
        for (int i = 0; i < op->region_count; i++)
            for (const Block *block = op->regions[i].first; block; block = block->next)
                for (int j = 0; j < block->argument_count; j++)
                    TRY(collect_argument(context, revision, block->arguments[j]));
    }
    return buffer_status(&revision->hints);
}

/* ---- From a tagged result to a plain one ---- */

typedef struct Transfer {
    const Revision *twin;
    Revision *revision;
    IdMap counterparts; /* the plain op, by the address of the tagged one */
} Transfer;

static int pair_ops(Transfer *transfer, const Op *tagged, Op *plain);

static int64_t count_ops(const Op *first) {
    int64_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

/* Where names differ, the op of the longer block is passed over. */
static int pair_blocks(Transfer *transfer, const Block *tagged, const Block *plain) {
    for (int i = 0; i < tagged->argument_count && i < plain->argument_count; i++) {
        int64_t id =
            idmap_get_id(&transfer->twin->argument_hints, address_key(tagged->arguments[i]));
        if (id)
            TRY(idmap_put_id(&transfer->revision->argument_hints, address_key(plain->arguments[i]),
                             id));
    }
    int64_t extra = count_ops(tagged->first) - count_ops(plain->first);
    const Op *from = tagged->first;
    for (Op *to = plain->first; from && to;) {
        bool is_pair =
            from->name == to->name && (!extra || op_symbol_name(from) == op_symbol_name(to));
        if (is_pair)
            TRY(pair_ops(transfer, from, to));
        int skipped = is_pair ? 0 : compare_integers(extra, 0);
        from = skipped >= 0 ? from->next : from;
        to = skipped <= 0 ? to->next : to;
        extra -= skipped;
    }
    return IRDB_OK;
}

static int pair_ops(Transfer *transfer, const Op *tagged, Op *plain) {
    for (int i = 0; i < tagged->region_count && i < plain->region_count; i++)
        for (const Block *from = tagged->regions[i].first, *to = plain->regions[i].first;
             from && to; from = from->next, to = to->next)
            TRY(pair_blocks(transfer, from, to));
    return idmap_put(&transfer->counterparts, address_key(tagged), plain);
}

int tags_transfer(const Revision *twin, Revision *revision) {
    Transfer transfer = {.twin = twin, .revision = revision};
    int status = pair_ops(&transfer, twin->after, revision->after);
    for (size_t i = 0; i < BUFFER_COUNT(&twin->hints, OpHint); i++) {
        OpHint hint = BUFFER_ITEMS(&twin->hints, OpHint)[i];
        if ((hint.op = idmap_get(&transfer.counterparts, address_key(hint.op))))
            buffer_append(&revision->hints, &hint, sizeof hint);
    }
    idmap_free(&transfer.counterparts);
    return status == IRDB_OK ? buffer_status(&revision->hints) : status;
}
