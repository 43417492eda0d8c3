/* Types, attributes and locations.
 *
 * A Context interns them by their canonical text, so equal things are the same pointer. The text
 * is what MLIR prints, with aliases expanded; a text that no description fits is kept as
 * written. All of them live as long as their Context. `row` is for whoever stores them, and starts
 * as 0. */
#ifndef MODEL_ATTRIBUTE_H
#define MODEL_ATTRIBUTE_H

#include "base/diagnostics.h"

typedef struct Context Context;
typedef struct Attribute Attribute;
typedef struct FloatFormat FloatFormat;
typedef struct ParametricDef ParametricDef;

/* What the catalog knows of a dialect's type or attribute: see model/parametric.h. */
typedef struct Described {
    const ParametricDef *def; /* NULL if nothing of this name is described */
    Attribute **parameters;   /* NULL unless the text fits the description */
} Described;

typedef enum TypeKind {
    TYPE_INTEGER,
    TYPE_INDEX,
    TYPE_FLOAT,
    TYPE_NONE,
    TYPE_COMPLEX,
    TYPE_TUPLE,
    TYPE_FUNCTION,
    TYPE_VECTOR,
    TYPE_TENSOR,
    TYPE_MEMREF,
    TYPE_DIALECT
} TypeKind;

typedef enum Signedness { SIGNLESS, SIGNED, UNSIGNED } Signedness;

#define DYNAMIC_SIZE INT64_MIN

typedef struct Type Type;
struct Type {
    const char *text;
    size_t length;
    int64_t row;
    TypeKind kind;
    int width;             /* integer, index, float: in bits */
    Signedness signedness; /* integer */
    int rank;              /* vector, tensor, memref; -1 if unranked or of another kind */
    const int64_t *shape;
    const bool *scalable;    /* vector: one for each dimension */
    Type *element;           /* vector, tensor, memref, complex */
    Attribute *layout;       /* memref: its layout; tensor: its encoding; or NULL */
    Attribute *memory_space; /* memref, or NULL */
    Type **members;          /* tuple: the members; function: the inputs, then the results */
    int member_count, input_count;
    const FloatFormat *float_format;
    Described described;
    bool has_aliases; /* some of the text is printed as an alias */
};

typedef enum AttributeKind {
    ATTRIBUTE_UNIT,
    ATTRIBUTE_INTEGER, /* true and false too */
    ATTRIBUTE_FLOAT,
    ATTRIBUTE_STRING,
    ATTRIBUTE_SYMBOL,
    ATTRIBUTE_TYPE,
    ATTRIBUTE_ARRAY,
    ATTRIBUTE_DICTIONARY,
    ATTRIBUTE_DENSE_ARRAY,
    ATTRIBUTE_ELEMENTS, /* dense, sparse and dense_resource */
    ATTRIBUTE_AFFINE_MAP,
    ATTRIBUTE_INTEGER_SET,
    ATTRIBUTE_STRIDED,
    ATTRIBUTE_LOCATION,
    ATTRIBUTE_DISTINCT,
    ATTRIBUTE_DIALECT
} AttributeKind;

typedef enum AffineKind {
    AFFINE_CONSTANT,
    AFFINE_DIMENSION,
    AFFINE_SYMBOL,
    AFFINE_ADD,
    AFFINE_MUL,
    AFFINE_MOD,
    AFFINE_FLOORDIV,
    AFFINE_CEILDIV
} AffineKind;

typedef struct AffineExpr AffineExpr;
struct AffineExpr {
    AffineKind kind;
    int64_t value; /* the constant, or the position of the dimension or symbol */
    const AffineExpr *left, *right;
    int64_t divisor; /* the largest number known to divide it */
    int depth;
    bool has_dimensions;
};

/* An affine map, or the constraints of an integer set. */
typedef struct AffineMap {
    int dimension_count, symbol_count, result_count;
    const AffineExpr **results;
    const bool *is_equality; /* of a set: `== 0` rather than `>= 0` */
} AffineMap;

typedef enum LocationKind {
    LOCATION_UNKNOWN,
    LOCATION_POSITION, /* one that a Place can hold */
    LOCATION_RANGE,
    LOCATION_NAME,
    LOCATION_CALL_SITE,
    LOCATION_FUSED,
    LOCATION_DIALECT
} LocationKind;

/* Of dense elements that are all one number, or are a short list of integers of up to 64 bits. */
typedef struct DenseFacts {
    bool is_float; /* then they are all `real`, and the rest is unset */
    double real;
    int64_t least, greatest; /* as printed, with true as 1 */
    bool has_zero;
} DenseFacts;

struct Attribute {
    const char *text;
    size_t length;
    int64_t row;
    AttributeKind kind;
    int count;  /* of `elements` or `integers` */
    Type *type; /* of a typed attribute; the value of a type attribute; a dense array's element */
    int64_t integer;    /* integer: its value as printed, with true as 1 */
    double real;        /* float: the nearest double */
    const char *string; /* string: its bytes, unescaped and followed by a NUL */
    size_t string_length;
    /* array, dictionary: the elements. symbol: a string for each name of the path. */
    Attribute **elements;
    const char **names;      /* dictionary: sorted */
    const int64_t *integers; /* dense array of integers */
    const AffineMap *map;    /* affine map, integer set */
    const DenseFacts *dense; /* elements, or NULL */
    Described described;
    Place place; /* location: the first file position in it, or NOWHERE */

    /* A location's `elements` are the locations in it, and its `integers` their offsets in `text`.
     * A strided layout has its strides in `integers` and its offset in `integer`. Dense elements
     * have `integers` if they are a short list of integers. */
    Attribute *metadata; /* of a fused location, or NULL */
    size_t bare_length;  /* of the text without its ` : type` */
    LocationKind location_kind;
    bool is_enumerator; /* dialect: a known case of an enumeration, whose value is `integer` */
    bool is_wide;       /* integer: the value doesn't fit in `integer` */
    bool has_aliases;   /* some of the text is printed as an alias */
};

/* A dialect's type or its attribute. The other is NULL. */
typedef struct DialectValue {
    Type *type;
    Attribute *attribute;
} DialectValue;

/* Most locations are a file position, and those are not interned: `detail` is NULL. Any other has
 * a location attribute in `detail`, and that attribute's place. Zeroed, it is loc(unknown). */
typedef struct Location {
    Place place; /* `file` is interned: see context_string() */
    Attribute *detail;
} Location;

/* From a location attribute. */
Location location_of(Attribute *attribute);

typedef struct NamedAttribute {
    const char *name; /* interned; "" for properties that are not a non-empty dictionary */
    Attribute *value;
    bool is_property;
} NamedAttribute;

/* All the attributes and properties of an op, interned. NULL is the empty set. */
typedef struct AttributeSet {
    int64_t row;
    int count;
    NamedAttribute entries[]; /* sorted by name, a property before an attribute of the same name */
} AttributeSet;

/* NULL when memory runs out. Errors of everything that takes the context go to `diagnostics`. */
Context *context_create(Diagnostics *diagnostics);
void context_destroy(Context *context);

/* The one copy of this text, followed by a NUL; NULL when memory runs out. */
const char *context_string(Context *context, const char *bytes, size_t length);

/* Read a whole text, in any spelling. Canonical text that was seen before costs one look-up. */
int type_from_text(Context *context, const char *text, size_t length, Type **type);
int attribute_from_text(Context *context, const char *text, size_t length, Attribute **attribute);

int attribute_from_string(Context *context, const char *bytes, size_t length,
                          Attribute **attribute);

/* Interns the entries, which may be in any order and are sorted in place. */
int attribute_set_from_entries(Context *context, NamedAttribute *entries, int count,
                               AttributeSet **set);
/* Makes *set the one that has this entry in place of any of its name, which need not be interned.
 * An entry with no value only takes those out. */
int attribute_set_put(Context *context, NamedAttribute entry, AttributeSet **set);
/* The value of that name, or NULL. */
Attribute *attribute_set_get(const AttributeSet *set, const char *name);

/* "integer", "index", "float", "none", "complex", "tuple", "function", "vector", "tensor",
 * "memref" or "dialect". */
const char *type_kind_name(TypeKind kind);

/* Append MLIR's spelling of a string literal, and of `@name`, quoted if it has to be. */
void put_string_literal(Buffer *out, const char *bytes, size_t length);
void put_symbol_name(Buffer *out, const char *bytes, size_t length);

#endif
