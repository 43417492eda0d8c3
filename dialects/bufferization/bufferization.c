#include "dialects/dialects.h"

/* bufferization.dealloc gives one condition for each buffer that it retains. */
static void finish_dealloc(OpReader *reader) {
    Field *updated = field_named(reader, "updatedConditions");
    take_types(reader, updated, 0);
    for (int i = field_named(reader, "retained")->use_count; i > 0; i--)
        add_type(reader, updated, type_named(reader->context, "i1"));
}

static bool check_dealloc(const OpView *view) {
    return part_named(view, "updatedConditions")->count == part_named(view, "retained")->count;
}

static const OpHooks dealloc_hooks = {finish_dealloc, check_dealloc};

static const NamedHooks hooks[] = {
    {"Dealloc", &dealloc_hooks},
    {NULL},
};

const DialectCode bufferization_code = {"bufferization", .hooks = hooks};
