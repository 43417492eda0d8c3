/* The type of the base of a tt.make_tensor_ptr, which its text leaves out. */
#include "dialects/dialects.h"
#include "syntax/parametric/parametric.h"

/* A pointer to one element of the block, in the same address space; NULL if it is not to a block.
 */
static Type *base_type(Context *context, const Type *pointer) {
    const Type *block = pointer ? type_parameter_named(&pointer->described, "pointee") : NULL;
    if (!block || block->kind != TYPE_TENSOR)
        return NULL;
    Attribute *parameters[] = {make_type_attribute(context, block->element),
                               parameter_named(&pointer->described, "addressSpace")};
    return make_described_type(context, "!tt.ptr", parameters);
}

static void give_base_type(OpReader *reader) {
    Type *type = base_type(reader->context, field_type(reader, field_named(reader, "result"), 0));
    if (!type)
        fail_op(reader, "must give a pointer to a tensor");
    add_type(reader, field_named(reader, "base"), type);
}

static bool has_base_type(const OpView *view) {
    const Type *type = base_type(view->context, first_type(part_named(view, "result")));
    return type && type == first_type(part_named(view, "base"));
}

static const OpHooks block_pointer_hooks = {.finish = give_base_type, .check = has_base_type};

static const NamedHooks hooks[] = {{"BlockPointer", &block_pointer_hooks}, {NULL}};

const DialectCode tt_code = {"tt", .hooks = hooks};
