/* All that irdb knows about an op. The catalog makes an OpDef from the op's entry in its dialect's
 * description, whose language is in docs/descriptions.md. The parser, the printer, the verifier and
 * the rewrites read it here, and SQL reads the same facts in schema/tables/catalog.sql. */
#ifndef MODEL_OP_DEF_H
#define MODEL_OP_DEF_H

#include "model/context.h"
#include "model/text.h"

/* See syntax/. */
typedef struct Parser Parser;
typedef struct Printer Printer;
typedef struct Directive Directive;
typedef struct OpHooks OpHooks;
/* See catalog/checks/. */
typedef struct Constraint Constraint;
typedef struct OpChecks OpChecks;

/* ---- Descriptions ---- */

/* One `key value` of an entry. The value may run over several lines. */
typedef struct DefLine {
    const char *key, *value;
    Place key_place, place;
} DefLine;

typedef struct EnumCase {
    const char *name;
    uint64_t value;
} EnumCase;

/* What a property may hold, and how custom syntax spells it. */
typedef struct PropertyKind {
    const char *name;
    bool (*accepts)(const Attribute *attribute); /* NULL to go by `kind` and `type` */
    AttributeKind kind;
    const char *type; /* which the syntax leaves out; a dense array's element type */

    /* An enumeration is an integer of `type`, or else the attribute PREFIX CASE `>`. */
    const EnumCase *cases; /* ended by one with no name */
    const char *prefix;    /* such as "#arith.fastmath<" */
    bool is_bare;          /* with a prefix: spelt CASE, and not `<` CASE `>` */
    const char *separator; /* makes it a set of flags; a case with several bits names a group */
    bool is_quoted;        /* any but a single flag is spelt as one string */

    const ParametricDef *def;       /* a dialect's type or attribute, which is spelt stripped */
    const struct Variable *element; /* of an array; with `is_bare`, each is spelt as its kind is */
    const struct PropertyKind *words; /* of a string: the enumeration whose cases it may be */

    /* A spelling of its own. */
    Attribute *(*read)(Parser *parser);
    void (*write)(Printer *printer, const Attribute *attribute);
} PropertyKind;

struct DialectDef {
    const char *name;          /* interned */
    const char *summary;       /* "" if it has none */
    const char *source;        /* "built-in", or where the description came from */
    bool is_built_in;          /* and not made from what a user added */
    bool is_complete;          /* every op is described, so any other name is a mistake */
    bool keeps_spelling;       /* its generic form is exported as a file wrote it */
    const PropertyKind *enums; /* ended by one with no name */
    int64_t row;               /* for whoever stores it; starts as 0 */
};

/* ---- Fields ---- */

enum { MOST_VARIABLES = 64, MOST_DIRECTIVE_ARGUMENTS = 32 };

typedef enum Category { OPERAND, RESULT, SUCCESSOR, REGION, PROPERTY } Category;
typedef enum Arity { SINGLE, OPTIONAL, VARIADIC } Arity;

/* How the type of an operand or a result follows from another variable. */
typedef enum TypeRule {
    RULE_NONE,
    RULE_FIXED,
    RULE_SAME,
    RULE_ELEMENT,
    RULE_BOOL,
    RULE_TENSOR,
    RULE_POINTEE,
    RULE_INPUTS,
    RULE_RESULTS
} TypeRule;

/* One of an op's `fields`. */
typedef struct Variable {
    const char *name; /* interned */
    Category category;
    Arity arity;
    int position; /* among those of its category */
    /* A property: the format has it. A region: a directive declares its arguments. An operand or
     * a result: the format has its types, so a rule only says what they are if left out. */
    bool is_spelt;

    const Constraint *constraint; /* on its types, or NULL */
    TypeRule rule;
    int source;       /* the variable that the rule starts from */
    bool is_lenient;  /* a tensor may differ from the rule's in which sizes are known */
    bool is_pairwise; /* one type for each of the source's */
    Type *type;       /* of a fixed rule; what a property's kind implies */

    const PropertyKind *kind;
    Attribute *default_value;

    bool has_one_block, shows_terminator;
    OpName *terminator;
} Variable;

/* A bit for each variable of an op. */
typedef uint64_t VariableSet;

static inline VariableSet variable_bit(int index) {
    return (VariableSet)1 << index;
}

/* Runs a statement with `index` at each variable of the set. */
#define FOR_EACH_VARIABLE(index, set)                                                              \
    for (VariableSet rest = (set); rest; rest &= rest - 1)                                         \
        for (int(index) = __builtin_ctzll(rest); (index) >= 0; (index) = -1)

/* ---- The format ---- */

typedef enum ElementKind {
    ELEMENT_LITERAL,
    ELEMENT_SPACE,
    ELEMENT_NEWLINE,
    ELEMENT_VARIABLE,
    ELEMENT_ALL, /* `operands`, `successors` or `regions` */
    ELEMENT_TYPES,
    ELEMENT_FUNCTIONAL_TYPE,
    ELEMENT_ATTRIBUTES,
    ELEMENT_PROPERTIES,
    ELEMENT_GROUP,
    ELEMENT_ANY_ORDER,
    ELEMENT_DIRECTIVE
} ElementKind;

typedef struct Element {
    ElementKind kind;
    Category category; /* of ELEMENT_ALL */
    bool has_space_before;
    bool is_qualified;     /* a type or attribute keeps its dialect's prefix */
    bool is_silent;        /* a flag for which its group stands */
    Token literal;         /* a word for an attr-dict with its keyword */
    VariableSet variables; /* all that it holds; the inputs of a functional type */
    VariableSet others;    /* a group's anchor; the results of a functional type */

    /* A group is followed by its elements. Those past `then_size` stand for its absence. */
    int size, then_size;
    bool is_inverted; /* its anchor is among the latter */
    bool is_always_printed;

    const Directive *directive;
    const ParametricDef *stripped; /* of the one type that `type($x)` can be, unless qualified */
    uint8_t arguments[MOST_DIRECTIVE_ARGUMENTS]; /* variables, of a directive or a lone one */
    int argument_count;
} Element;

/* ---- Meaning ---- */

/* Traits and roles. catalog/compile/meaning.c has their names, and docs/descriptions.md what they
 * mean. */
typedef enum Trait {
    TRAIT_TERMINATOR,
    TRAIT_NO_TERMINATOR,
    TRAIT_ISOLATED,
    TRAIT_SYMBOL_TABLE,
    TRAIT_GRAPH,
    TRAIT_COMMUTATIVE,
    TRAIT_PURE,
    TRAIT_RECURSIVE,
    TRAIT_ON_MEMREFS,
    TRAIT_STRUCTURED,
    TRAIT_TILEABLE,
    TRAIT_USES_PARENT,
    TRAIT_GOVERNS,
    TRAIT_LOOSE_SIGNATURE,
    TRAIT_NO_OTHER_TRAITS,
    TRAIT_FUNCTION,
    TRAIT_CALL,
    TRAIT_RETURN,
    TRAIT_YIELD,
    TRAIT_YIELDED_TO,
    TRAIT_CONSTANT,
    TRAIT_ALLOCATION,
    TRAIT_LOOP,
    TRAIT_BRANCH,
    TRAIT_OWN_DIALECT_INSIDE,
    TRAIT_NAMED_RESULTS,
    TRAIT_CHANGED_SYNTAX,
    TRAIT_EQUAL_LISTS,
    TRAIT_RESULT_SEGMENTS,
    TRAIT_NO_PROPERTIES,
    TRAIT_COUNT
} Trait;

/* What plays a part in a role, as in `role loop lower=$lowerBound`. A flag has only its name. */
typedef struct RolePart {
    Trait role;
    const char *part;
    const Variable *variable; /* NULL unless it was named as a field */
    const char *attribute;    /* interned; NULL unless it is an attribute */
    /* Among the fields of its category; with no field, among the op's operands or regions. Else -1.
     */
    int position;
    Arity arity; /* with no field, VARIADIC takes in all later operands */
} RolePart;

struct OpDef {
    const char *name;
    DialectDef *dialect;
    const char *summary;  /* "" if it has none */
    const DefLine *lines; /* of its entry, with those of its forms and overlays */
    int line_count;

    uint64_t traits;     /* a bit for each Trait */
    bool is_partial;     /* only overlays describe it, so it may have other traits too */
    const char *effects; /* NULL if they are not known */
    const char *speculation;
    const RolePart *role_parts;
    int role_part_count;
    const OpHooks *hooks;   /* never NULL */
    const OpChecks *checks; /* never NULL */

    bool has_fields; /* without them, nothing is known of its operands or properties */
    Variable *variables;
    int variable_count;
    int fixed_counts[PROPERTY], list_counts[PROPERTY]; /* of variables, by category */
    int segments;                                      /* operandSegmentSizes, or -1 */
    int result_segments;                               /* resultSegmentSizes, or -1 */
    VariableSet categories[PROPERTY + 1];
    AttributeSet *defaults; /* of an op that has no other attributes */

    bool is_from_op_file; /* a user's transform op, whose types are only defaults */
    bool has_format;
    bool has_property_dictionary; /* the format has a prop-dict */
    VariableSet checked;          /* those whose rule or region the printer has to check */
    const Element *elements;
    int element_count;
};

static inline bool has_trait(const OpName *name, Trait trait) {
    return name->def && name->def->traits >> trait & 1;
}

/* Whether the catalog leaves it open that the op has the trait, or says that it does. */
static inline bool may_have_trait(const OpName *name, Trait trait) {
    return !name->def || name->def->is_partial || has_trait(name, trait);
}

/* Whether irdb can read and print the op's custom syntax. */
static inline bool has_format(const OpName *name) {
    return name->def && name->def->has_format;
}

static inline bool is_terminator(const Op *op) {
    return has_trait(op->name, TRAIT_TERMINATOR);
}

static inline bool is_module(const OpName *name) {
    return text_is(name->text, name->length, "builtin.module");
}

/* -1 if there is none. */
int find_variable(const OpDef *def, const char *name, size_t length);
/* The property with this interned name, or -1. */
int find_property(const OpDef *def, const char *name);
/* Whether MLIR keeps this attribute of the op as a property. False if its fields are not known. */
bool op_name_has_property(const OpName *name, const char *attribute);

/* The first of what plays this part, or NULL. */
const RolePart *find_role_part(const OpDef *def, Trait role, const char *part);

/* What follows `detail NAME` in the op's entry, which only its dialect's C reads; or NULL. */
const char *find_detail(const OpDef *def, const char *name);

/* NULL if the table, which may be NULL, has none of this name. */
const PropertyKind *find_kind_in(const PropertyKind *kinds, const char *name);
/* An enumeration that a built-in dialect has. */
const PropertyKind *enum_named(Context *context, const char *dialect, const char *name);

/* The type at `index` that a rule gives, or NULL if it can't apply to `source`. */
Type *apply_rule(Context *context, const Variable *variable, Type *source, int index);
/* How many types the rule gives, or -1 for any number. */
int rule_count(const Variable *variable, const Type *source, int source_count);

#endif
