/* Rebuilding handles inside the tool. Nothing may be added to the payload to mark an op, as that
 * would change what transforms do, so each is picked by its position among the ops of its name. */
#include "model/text.h"
#include "transform/delegate/private.h"

#include <stdio.h>

/* The ops of one name, in the order in which transform.structured.match finds them. */
typedef struct Group {
    const OpName *name;
    Buffer ids;
    size_t needed; /* how far into them the last wanted one is */
} Group;

typedef struct Binder {
    Trip *trip;
    Buffer *out;
    Buffer handles;   /* of const Contents *: the inputs, and then the live handles that are sent */
    IdMap users;      /* an op that uses each block argument */
    IdMap wanted;     /* the ops that get a handle %opID */
    IdMap group_of;   /* 1 + the index of a group, by the address of its name */
    Buffer groups;    /* of Group */
    size_t temporary; /* the number of the next %tN */
} Binder;

void write_split(Buffer *out, const char *handle, const char *type, size_t width, bool has_rest) {
    buffer_printf(out, " = transform.split_handle %%%s {fail_on_payload_too_small = false", handle);
    if (has_rest)
        buffer_printf(out, ", overflow_result = %zu", width - 1);
    buffer_printf(out, "} : (%s) -> (%s", type, type);
    for (size_t i = 1; i < width; i++)
        buffer_printf(out, ", %s", type);
    buffer_puts(out, ")\n");
}

/* ---- Which ops are wanted ---- */

static int list_users(Binder *binder) {
    Op *root = binder->trip->exchange.revision.before;
    for (Op *op = root; op; op = op_following(op, root))
        for (int i = 0; i < op->operand_count; i++)
            if (op->operands[i]->block)
                TRY(idmap_put(&binder->users, op->operands[i]->id, op));
    return IRDB_OK;
}

/* The op through which an item is reached: itself, a result's owner, or an argument's user. */
static int find_carrier(Binder *binder, HandleKind kind, int64_t id, Op **op) {
    const Trip *trip = binder->trip;
    const Value *value = kind == HANDLE_VALUE ? idmap_get(&trip->before.values, id) : NULL;
    if (value && value->block && !binder->users.count)
        TRY(list_users(binder));
    if (kind == HANDLE_OP)
        *op = idmap_get(&trip->before.ops, id);
    else
        *op = value && value->op ? value->op : idmap_get(&binder->users, id);
    if (*op)
        return IRDB_OK;
    return FAIL(trip->transformer->ir->diagnostics, trip->delegation->foreign->op->location.place,
                "the opt tool cannot be given a handle to %s",
                value ? "a block argument that has no uses" : "something outside the unit");
}

static int want_items(Binder *binder, const Contents *contents) {
    BUFFER_PUSH(&binder->handles, const Contents *, contents);
    for (size_t i = 0; contents->kind != HANDLE_PARAM && i < contents_count(contents); i++) {
        Op *op = NULL;
        TRY(find_carrier(binder, contents->kind, BUFFER_ITEMS(&contents->items, int64_t)[i], &op));
        TRY(idmap_put(&binder->wanted, op->id, op));
        if (idmap_get_id(&binder->group_of, address_key(op->name)))
            continue;
        BUFFER_PUSH(&binder->groups, Group, .name = op->name);
        TRY(buffer_status(&binder->groups));
        TRY(idmap_put_id(&binder->group_of, address_key(op->name),
                         (int64_t)BUFFER_COUNT(&binder->groups, Group)));
    }
    return buffer_status(&binder->handles);
}

static void fill_groups(Binder *binder, const Op *op) {
    for (int i = 0; i < op->region_count; i++)
        for (const Block *block = op->regions[i].first; block; block = block->next)
            for (const Op *inner = block->first; inner; inner = inner->next)
                fill_groups(binder, inner);
    int64_t number = idmap_get_id(&binder->group_of, address_key(op->name));
    if (!number)
        return;
    Group *group = &BUFFER_ITEMS(&binder->groups, Group)[number - 1];
    BUFFER_PUSH(&group->ids, int64_t, op->id);
    if (idmap_get(&binder->wanted, op->id))
        group->needed = BUFFER_COUNT(&group->ids, int64_t);
}

/* ---- The script ---- */

static void write_group(Binder *binder, const Group *group) {
    Buffer *out = binder->out;
    size_t rest = binder->temporary++;
    buffer_printf(out, "%%t%zu = transform.structured.match ops{[", rest);
    put_string_literal(out, group->name->text, group->name->length);
    if (starts_with(group->name->text, "transform."))
        buffer_printf(out, ", \"" WITHHELD_PREFIX "%.*s\"",
                      (int)(skip_suffix(group->name->text) - group->name->text), group->name->text);
    buffer_puts(out, "]} in %all : (!op) -> !op\n");
    for (size_t start = 0; start < group->needed; start += WIDEST_SPLIT) {
        size_t end = start + WIDEST_SPLIT < group->needed ? start + WIDEST_SPLIT : group->needed;
        bool has_rest = end < BUFFER_COUNT(&group->ids, int64_t);
        char handle[sizeof "t18446744073709551615"];
        snprintf(handle, sizeof handle, "t%zu", rest);
        for (size_t i = start; i < end; i++)
            buffer_printf(out, "%s%%op%lld", i > start ? ", " : "",
                          (long long)BUFFER_ITEMS(&group->ids, int64_t)[i]);
        if (has_rest)
            buffer_printf(out, ", %%t%zu", rest = binder->temporary++);
        write_split(out, handle, "!op", end - start + has_rest, has_rest);
    }
}

/* Defines the next %tN as one value. */
static int write_value(Binder *binder, int64_t id) {
    const Value *value = idmap_get(&binder->trip->before.values, id);
    Op *op = NULL;
    TRY(find_carrier(binder, HANDLE_VALUE, id, &op));
    int index = value->op ? value->index : 0;
    while (!value->op && op->operands[index]->id != id)
        index++;
    buffer_printf(binder->out, "%%t%zu = transform.get_%s %%op%lld[%d] : (!op) -> !value\n",
                  binder->temporary++, value->op ? "result" : "operand", (long long)op->id, index);
    return IRDB_OK;
}

static const char *plain_type(const Contents *contents) {
    return contents->kind == HANDLE_OP      ? "!op"
           : contents->kind == HANDLE_VALUE ? "!value"
                                            : contents->type->text;
}

static void write_empty(Binder *binder, const Contents *contents, size_t number) {
    if (contents->kind == HANDLE_PARAM)
        buffer_printf(binder->out,
                      "%%h%zu = transform.foreach %%nothing : !op -> %s {\n^bb0(%%never: !op):\n"
                      "%%unused = transform.param.constant unit -> %s\n"
                      "transform.yield %%unused : %s\n}\n",
                      number, contents->type->text, contents->type->text, contents->type->text);
    else if (contents->kind == HANDLE_VALUE)
        buffer_printf(binder->out, "%%h%zu = transform.get_result %%nothing[0] : (!op) -> !value\n",
                      number);
    else
        buffer_printf(binder->out, "%%h%zu = transform.merge_handles %%nothing : !op\n", number);
}

/* Defines %hNUMBER. */
static int write_handle(Binder *binder, const Contents *contents, size_t number) {
    Buffer *out = binder->out;
    size_t count = contents_count(contents);
    size_t first = binder->temporary;
    if (!count) {
        write_empty(binder, contents, number);
        return IRDB_OK;
    }
    for (size_t i = 0; i < count && contents->kind == HANDLE_VALUE; i++)
        TRY(write_value(binder, BUFFER_ITEMS(&contents->items, int64_t)[i]));
    for (size_t i = 0; i < count && contents->kind == HANDLE_PARAM; i++)
        buffer_printf(out, "%%t%zu = \"transform.param.constant\"() <{value = %s}> : () -> %s\n",
                      binder->temporary++, BUFFER_ITEMS(&contents->items, Attribute *)[i]->text,
                      contents->type->text);
    buffer_printf(out, "%%h%zu = transform.merge_handles ", number);
    for (size_t i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : "");
        if (contents->kind == HANDLE_OP)
            buffer_printf(out, "%%op%lld", (long long)BUFFER_ITEMS(&contents->items, int64_t)[i]);
        else
            buffer_printf(out, "%%t%zu", first + i);
    }
    buffer_printf(out, " : %s\n", plain_type(contents));
    return IRDB_OK;
}

static void write_types(const Binder *binder) {
    for (size_t i = 0; i < BUFFER_COUNT(&binder->handles, const Contents *); i++)
        buffer_printf(binder->out, "%s%s", i ? ", " : "",
                      plain_type(BUFFER_ITEMS(&binder->handles, const Contents *)[i]));
}

/* The handles are made in a region, so that the tool forgets the many small ones at its end. It is
 * a loop over the one root, as a sequence can yield only op handles. */
static int write_region(Binder *binder) {
    Buffer *out = binder->out;
    size_t count = BUFFER_COUNT(&binder->handles, const Contents *);
    buffer_puts(out, " = transform.foreach %top : !op -> ");
    write_types(binder);
    buffer_puts(out, " {\n^bb0(%all: !op):\n"
                     "%nothing = transform.select \"irdb.nothing\" in %all : (!op) -> !op\n");
    for (size_t i = 0; i < BUFFER_COUNT(&binder->groups, Group); i++) {
        TRY(buffer_status(&BUFFER_ITEMS(&binder->groups, Group)[i].ids));
        write_group(binder, &BUFFER_ITEMS(&binder->groups, Group)[i]);
    }
    for (size_t i = 0; i < count; i++)
        TRY(write_handle(binder, BUFFER_ITEMS(&binder->handles, const Contents *)[i], i));
    buffer_puts(out, "transform.yield ");
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%%h%zu", i ? ", " : "", i);
    buffer_puts(out, " : ");
    write_types(binder);
    buffer_puts(out, "\n}\n");
    return IRDB_OK;
}

/* Gives an input the type and the location that it has in the script, for the tool's notes. */
static void write_input(Buffer *out, int index, const Value *value, const Contents *contents) {
    if (contents->kind == HANDLE_OP)
        buffer_printf(out, "%%in%d = transform.cast %%any%d : !op to %s", index, index,
                      value->type->text);
    else
        buffer_printf(out, "%%in%d = transform.merge_handles %%any%d : %s", index, index,
                      plain_type(contents));
    Place place = value->op ? value->op->location.place : value->location.place;
    if (place.file) {
        buffer_puts(out, " loc(");
        put_string_literal(out, place.file, strlen(place.file));
        buffer_printf(out, ":%d:%d)\n", place.line, place.column);
    } else {
        buffer_puts(out, " loc(unknown)\n");
    }
}

static int bind(Binder *binder) {
    const Trip *trip = binder->trip;
    const ForeignOp *foreign = trip->delegation->foreign;
    const Contents *inputs = trip->delegation->inputs;
    Buffer *out = binder->out;
    for (int i = 0; i < foreign->input_count; i++) {
        TRY(want_items(binder, &inputs[i]));
        buffer_printf(out, "%s%%any%d", i ? ", " : "", i);
    }
    for (size_t i = trip->result_count; i < trip->output_count; i++) {
        if (!trip->outputs[i].is_sent)
            continue;
        buffer_printf(out, "%s%%out%zu", binder->handles.length ? ", " : "", i);
        TRY(want_items(binder, trip->outputs[i].contents));
    }
    if (!binder->handles.length)
        return IRDB_OK;
    fill_groups(binder, trip->exchange.revision.before);
    TRY(write_region(binder));
    for (int i = 0; i < foreign->input_count; i++)
        write_input(out, i, foreign->inputs[i], &inputs[i]);
    return IRDB_OK;
}

int write_bindings(Trip *trip, Buffer *out) {
    Binder binder = {.trip = trip, .out = out};
    int status = bind(&binder);
    for (size_t i = 0; i < BUFFER_COUNT(&binder.groups, Group); i++)
        buffer_free(&BUFFER_ITEMS(&binder.groups, Group)[i].ids);
    buffer_free(&binder.groups);
    buffer_free(&binder.handles);
    idmap_free(&binder.users);
    idmap_free(&binder.wanted);
    idmap_free(&binder.group_of);
    return status;
}
