#include "ir/store/frames.h"

#include "ir/store/intern.h"
#include "sql/ir/store/frames.sql.h"

/* It has no padding, and file names are interned, so equal stacks are equal bytes. */
typedef struct Frame {
    int64_t depth;
    const char *file;
    int line, column;
} Frame;

/* Appends the places of a location whose innermost is at `depth`. Returns the depth of whatever
 * called it. */
static int64_t list_frames(const Attribute *location, int64_t depth, Buffer *frames) {
    Place place = location->place;
    if (!place.file)
        return depth;
    if (!location->count) {
        BUFFER_PUSH(frames, Frame, depth, place.file, place.line, place.column);
        return depth + 1;
    }
    bool is_call = location->location_kind == LOCATION_CALL_SITE;
    int64_t end = depth;
    for (int i = 0; i < location->count; i++) {
        int64_t part_end = list_frames(location->elements[i], is_call ? end : depth, frames);
        end = part_end > end ? part_end : end;
    }
    return end;
}

static int add_stack(Ir *ir, const Frame *frames, size_t count, int64_t *stack) {
    Interned *interned = ir->interned;
    TRY(db_integer(&ir->db, &SQL_NEXT_STACK, NO_ARGS, stack));
    for (const Frame *frame = frames; frame < frames + count; frame++)
        TRY(db_run(&ir->db, &SQL_ADD_FRAME,
                   ARGS(*stack, frame->depth, frame->file, frame->line, frame->column)));
    const char *key = arena_copy(&interned->stack_arena, frames, count * sizeof *frames);
    int64_t *id = arena_copy(&interned->stack_arena, stack, sizeof *stack);
    return key && id ? map_put(&interned->stacks, key, count * sizeof *frames, id) : IRDB_NOMEM;
}

int ir_store_frames(Ir *ir, const Attribute *location, int64_t *stack) {
    Buffer *list = &ir->interned->frames;
    *stack = 0;
    buffer_truncate(list, 0);
    list_frames(location, 0, list);
    TRY(buffer_status(list));
    /* A fused location may have the first place again, under another name. */
    Frame *frames = BUFFER_ITEMS(list, Frame);
    size_t count = 0;
    for (size_t i = 1; i < BUFFER_COUNT(list, Frame); i++) {
        if (memcmp(&frames[i], frames, sizeof *frames) != 0)
            frames[++count] = frames[i];
    }
    if (!count)
        return IRDB_OK;
    const int64_t *known =
        map_get(&ir->interned->stacks, (const char *)(frames + 1), count * sizeof *frames);
    if (!known)
        return add_stack(ir, frames + 1, count, stack);
    *stack = *known;
    return IRDB_OK;
}

int ir_store_missing_frames(Ir *ir, int64_t id) {
    Attribute *location = NULL;
    int64_t stack = 0;
    TRY(ir_attribute(ir, id, &location));
    TRY(ir_store_frames(ir, location, &stack));
    return stack ? db_run(&ir->db, &SQL_SET_STACK, ARGS(id, stack)) : IRDB_OK;
}
