#include "dialects/dialects.h"

/* bufferization.dealloc gives one condition for each buffer that it retains. */
static void finish_dealloc(OpReader *reader) {
    Field *updated = field_named(reader, "updated");
    take_types(reader, updated, 0);
    for (int i = field_named(reader, "retained")->use_count; i > 0; i--)
        add_type(reader, updated, type_named(reader->context, "i1"));
}

static bool check_dealloc(const OpView *view) {
    return part_named(view, "updated")->count == part_named(view, "retained")->count;
}

static const OpHooks dealloc_hooks = {finish_dealloc, check_dealloc};

#define ACCESS "restrict:unit writable:unit"
#define ACCESS_FORMAT "(`restrict` $restrict^)? (`writable` $writable^)?"

static const OpSyntax ops[] = {
    {"bufferization.alloc_tensor",
     "%sizes*:index %copy?:$result %hint?:index memory_space:any? -> %result",
     "`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $hint^)? attr-dict `:` "
     "type($result)"},
    {"bufferization.clone", CAST},
    {"bufferization.dealloc", "%memrefs* %conditions*:i1 %retained* -> %updated*:i1",
     "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? "
     "(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
     0, &dealloc_hooks},
    {"bufferization.dealloc_tensor", "%tensor", "$tensor attr-dict `:` type($tensor)"},
    {"bufferization.materialize_in_destination", "%source %dest " ACCESS " -> %result?",
     "$source `in` " ACCESS_FORMAT " $dest attr-dict `:` functional-type(operands, results)"},
    {"bufferization.to_buffer", "%tensor read_only:unit -> %buffer",
     "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)"},
    {"bufferization.to_tensor", "%buffer " ACCESS " -> %tensor",
     "$buffer " ACCESS_FORMAT " attr-dict `:` type($buffer) `to` type($tensor)"},
    {NULL},
};

const Dialect bufferization_dialect = {"bufferization", ops};
