/* The inside of a Context, and the makers of types and attributes.
 *
 * Within model/, syntax/ and catalog/, a failure leaves by context_escape(), which returns from the
 * innermost context_guard(). So nothing here returns NULL or a status, and all memory is owned by
 * an arena or by a struct that the guard's caller frees. */
#ifndef MODEL_CONTEXT_H
#define MODEL_CONTEXT_H

#include "base/map.h"
#include "model/text.h"
#include "model/tree.h"

#include <setjmp.h>

typedef struct Catalog Catalog;

typedef void OpNameVisitor(void *context, const DialectDef *dialect, const char *name);

/* How the layers below the catalog reach it: see catalog/catalog.h. A failure escapes. */
typedef struct CatalogLookup {
    const OpDef *(*describe_op)(Context *context, const OpName *name);
    DialectDef *(*find_dialect)(Context *context, const char *name, size_t length);
    /* The kind of `name` is '!' for a type and '#' for an attribute, which its text leaves out. */
    const ParametricDef *(*find_parametric)(Context *context, DialectDef *dialect, Token name);
    /* Visits the built-in ops that have a custom syntax. */
    void (*visit_formatted_ops)(Context *context, OpNameVisitor *visit, void *visit_context);
    void (*destroy)(Catalog *catalog);
} CatalogLookup;

struct Context {
    Catalog *catalog; /* with `lookup`; a Context that has neither can hold no ops */
    const CatalogLookup *lookup;
    Diagnostics *diagnostics;
    Arena arena;
    Map strings, types, attributes, attribute_sets, op_names, expressions;
    Map parametric; /* types and attributes, by the addresses of their definition and parameters */
    Buffer text;    /* of the type or attribute that is being made */
    Type unknown_type;
    jmp_buf *escape;
    int status;
    bool has_aliases;   /* whether any type or attribute has */
    int64_t last_scope; /* see PrintedName */
};

int context_guard(Context *context, void (*work)(void *argument), void *argument);
_Noreturn void context_escape(Context *context, int status);

/* Escapes unless the status is IRDB_OK. */
static inline void require(Context *context, int status) {
    if (status != IRDB_OK)
        context_escape(context, status);
}

/* Escapes if an allocation failed. */
static inline void *allocated(Context *context, void *memory) {
    if (!memory)
        context_escape(context, IRDB_NOMEM);
    return memory;
}

#define NEW(context, arena, type, count)                                                           \
    ((type *)allocated(context, ARENA_ARRAY(arena, type, count)))
#define COPY(context, arena, type, items, count)                                                   \
    ((type *)allocated(context, arena_copy(arena, items, sizeof(type) * (size_t)(count))))

/* Adds `size` bytes, not cleared, to a Buffer that is used as a stack. */
static inline void *stack_extend(Context *context, Buffer *stack, size_t size) {
    if (size >= stack->capacity - stack->length && !buffer_reserve(stack, size))
        context_escape(context, IRDB_NOMEM);
    stack->length += size;
    return stack->data + stack->length - size;
}

/* The value is computed first, so computing it may use the same stack. */
#define PUSH(context, stack, type, ...)                                                            \
    do {                                                                                           \
        type pushed = __VA_ARGS__;                                                                 \
        *(type *)stack_extend(context, stack, sizeof(type)) = pushed;                              \
    } while (0)
/* What has been pushed since the stack's length was `mark`. */
#define ITEMS_SINCE(stack, mark, type)                                                             \
    ((stack)->data ? (type *)(void *)((stack)->data + (mark)) : NULL)
#define COUNT_SINCE(stack, mark, type) ((int)(((stack)->length - (mark)) / sizeof(type)))

const char *intern_string(Context *context, const char *bytes, size_t length);
OpName *intern_op_name(Context *context, const char *text, size_t length);
/* The dialect of an op, type or attribute of this name, or NULL if the catalog does not have it. */
DialectDef *find_dialect(Context *context, const char *text, size_t length);
/* The names must be interned. Sorts the entries. */
AttributeSet *intern_attribute_set(Context *context, NamedAttribute *entries, int count);
void sort_entries(NamedAttribute *entries, int count);

/* Empties `context->text` and returns it. The two functions below intern what is then written
 * there; if it is new, they copy the prototype and its arrays. */
Buffer *begin_text(Context *context);
Type *intern_type(Context *context, const Type *prototype);
Attribute *intern_attribute(Context *context, const Attribute *prototype);
/* The one that is interned with this text, which begins with `!` or `#`; or neither. */
DialectValue find_dialect_value(const Context *context, const char *text, size_t length);
/* Escapes if the text of a type or attribute may not be that long. */
void check_text_length(Context *context, size_t length);

/* From a text that is known to be right. */
Type *type_named(Context *context, const char *text);
Attribute *attribute_named(Context *context, const char *text);

/* type.c */

Type *make_integer_type(Context *context, int width, Signedness signedness);
Type *make_complex_type(Context *context, Type *element);
Type *make_tuple_type(Context *context, Type **members, int count);
/* `members` holds the inputs and then the results. */
Type *make_function_type(Context *context, Type **members, int input_count, int count);
/* From the kind, rank, shape, scalable, element, layout and memory_space of the prototype, which
 * may be a changed copy of another type. */
Type *make_shaped_type(Context *context, const Type *prototype);
/* i1, or the vector or tensor of i1 with this type's shape. */
Type *make_bool_like_type(Context *context, Type *type);

static inline bool is_shaped(const Type *type) {
    return type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}

static inline bool is_signless(const Type *type, int width) {
    return type->kind == TYPE_INTEGER && type->width == width && type->signedness == SIGNLESS;
}

/* attribute.c */

Attribute *make_unit(Context *context);
Attribute *make_bool(Context *context, bool value);
/* The value must be in the range in which the type is printed. */
Attribute *make_integer(Context *context, Type *type, int64_t value);
/* An integer or a float, from its bits: see number.h. */
Attribute *make_number(Context *context, Type *type, const uint8_t *bits);
Attribute *make_string(Context *context, const char *bytes, size_t length, Type *type_or_null);
Attribute *make_symbol(Context *context, Attribute **path, int count);
Attribute *make_type_attribute(Context *context, Type *type);
Attribute *make_array(Context *context, Attribute **elements, int count);
/* The names must be interned and distinct. Sorts the entries. */
Attribute *make_dictionary(Context *context, NamedAttribute *entries, int count);
/* `array<iN: ...>` */
Attribute *make_integer_array(Context *context, int width, const int64_t *integers, int count);
Attribute *make_strided(Context *context, const int64_t *strides, int count, int64_t offset);

/* Ends the bare text of an attribute that is being made, and appends ` : type`. */
void put_attribute_type(Buffer *out, Attribute *prototype, Type *type);
/* The length of the text where MLIR leaves out `: i64` and `: f64`, as in an array. */
size_t short_length(const Attribute *attribute);
/* Appends a size, or `?`. */
void put_size(Buffer *out, int64_t size);
/* Appends the name, quoted if it has to be. */
void put_keyword_or_string(Buffer *out, const char *bytes, size_t length);

/* elements.c */

/* Values laid out as in number.h, a complex number as two of them, and anything that is not a
 * number as a pointer to a string attribute. */
typedef struct Elements {
    const Type *element;
    const int64_t *shape;
    int rank;
    const uint8_t *data;
    size_t count; /* 1 stands for a splat */
} Elements;

bool is_numeric_element(const Type *element);
size_t element_size(const Type *element);
Attribute *make_dense(Context *context, Type *type, const uint8_t *data, size_t count);
Attribute *make_sparse(Context *context, Type *type, const Elements *indices,
                       const Elements *values);
Attribute *make_dense_array(Context *context, Type *element, const uint8_t *data, size_t count);
/* `dense<[...]>` of a type with a static shape, whose elements are integers of at most 64 bits. */
Attribute *make_dense_integers(Context *context, Type *type, const int64_t *integers);

/* location.c */

Attribute *make_location(Context *context, Location location);
/* `bounds` holds the first line and column, and then the last. */
Attribute *make_range_location(Context *context, const char *file, size_t length,
                               const int64_t bounds[4]);
Attribute *make_name_location(Context *context, const Attribute *name, Attribute *child);
Attribute *make_call_site_location(Context *context, Attribute *callee, Attribute *caller);
/* Another dialect's attribute, used as a location. */
Attribute *make_dialect_location(Context *context, const Attribute *attribute);
Attribute *make_fused_location(Context *context, Attribute *metadata_or_null, Attribute **parts,
                               int count);
/* Appends a location without the `loc(` and `)` around it. */
void put_bare_location(Buffer *out, Location location);

#endif
