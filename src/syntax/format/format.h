/* Custom syntax. An op is one row of its dialect's table, and that row drives parser and printer:
 *
 *     {"memref.load", "%memref %indices*:index nontemporal:bool? -> %result:element($memref)",
 *      "$memref `[` $indices `]` attr-dict `:` type($memref)"},
 *
 * The SIGNATURE declares the op's variables, in order, with spaces between them and none within.
 *
 *     %name  %name?  %name*    one operand, at most one, any number. An op with several of the last
 *                              two sorts has `operandSegmentSizes`. After `->`, they are results.
 *     %name:RULE               its type, where the text doesn't give it: a type such as `index`;
 *                              `$x`, the type of an operand, result or property (one for one if
 *                              both are lists); `element($x)`; `bool($x)`, i1 in the shape of x;
 *                              `tensor($x)` for a memref; `inputs($x)` or `results($x)` of a
 *                              function type. A list of results with one type has as many as
 *                              there are names before the `=`.
 *     name:KIND                a property. The kinds are in property.c and in dialects' tables.
 *     name:KIND?               one that may be absent; a `unit` always may
 *     name:KIND=VALUE          one that is filled in when absent, and not printed at that value
 *     ^name  ^name*            successors
 *     {name}  {name}*          regions
 *     {name:scf.yield}         a region of one block, whose terminator may be left out. With a `!`
 *                              after the op it is printed all the same; `none` is no terminator.
 *                              `{name:...}?` may have no block.
 *
 * The FORMAT has the notation and the spacing of MLIR's `assemblyFormat`.
 *
 *     `word` `,`               a literal. `` is no space, ` ` a space, and `\n` a new line
 *     $name                    a variable
 *     type($name)              its types; `operands` and `results` stand for all of them
 *     functional-type(a, b)    (types of a) -> types of b
 *     attr-dict                the attributes, and the properties that appear nowhere else
 *     attr-dict-with-keyword
 *     ( ... $name^ ... )?      printed if the element marked ^ has anything; read if its first
 *                              element, a literal or a variable, is next
 *     ( ... )!                 always printed, but may be left out
 *     oilist( (...)? (...)? )  groups in any order
 *     custom<Name>($a, ...)    a Directive, from directives.c or a dialect's table. Naming a region
 *                              says that the directive declares its entry block's arguments.
 *
 * The printer uses the format only if reading the text would give back the same op. The engine
 * checks counts, kinds, rules, groups and terminators; a directive checks what it leaves out. */
#ifndef SYNTAX_FORMAT_FORMAT_H
#define SYNTAX_FORMAT_FORMAT_H

#include "syntax/parse/parser.h"
#include "syntax/print/printer.h"

typedef struct OpReader OpReader;
typedef struct OpView OpView;
typedef struct Field Field;
typedef struct Part Part;

/* ---- What a dialect defines ---- */

enum {
    TERMINATOR = 1,
    OWN_DIALECT_INSIDE = 2, /* ops in its regions may leave out this dialect's prefix */
    NAMED_RESULTS = 4,      /* results are printed under their variables' names */
    EQUAL_LISTS = 8 /* its lists of operands are of one length, so it has no segment sizes */
};

/* Any of these may be NULL. */
typedef struct OpHooks {
    /* Supplies types, properties or regions that neither text nor rules gave. */
    void (*finish)(OpReader *reader);
    bool (*check)(const OpView *view);
    /* Each appends a name for the value, or nothing. The op may be malformed. */
    void (*name_result)(const Op *op, int index, Buffer *out);
    void (*name_argument)(const Block *block, int index, Buffer *out);
    /* Adds what MLIR adds to an op read in either syntax. The op may be malformed. */
    void (*complete)(Parser *parser, Op *op);
} OpHooks;

struct OpSyntax {
    const char *name, *signature, *format;
    unsigned flags;
    const OpHooks *hooks;
    const void *details; /* for the dialect's own hooks and directives */
};

/* Each function is given the variables that the format names, in order. */
typedef struct Directive {
    const char *name;
    void (*read)(OpReader *reader, Field *const *fields);
    void (*write)(const OpView *view, const Part *const *parts);
    bool (*check)(const OpView *view, const Part *const *parts); /* may be NULL */
    bool spaces_itself; /* no space is printed before it, as it may print nothing */
} Directive;

/* What a property may hold, and how custom syntax spells it. */
typedef struct PropertyKind {
    const char *name;
    bool (*accepts)(const Attribute *attribute); /* NULL to go by `kind` and `type` */
    AttributeKind kind;
    const char *type; /* which the syntax leaves out; a dense array's element type */

    /* An enumeration is an integer of `type`, or else the attribute PREFIX CASE `>`. */
    const char *cases;     /* with spaces between, numbered from 0; `-` is a gap */
    const char *prefix;    /* such as "#arith.fastmath<" */
    bool is_bare;          /* with a prefix: spelt CASE, and not `<` CASE `>` */
    const char *separator; /* makes it a set of flags, in which the first case is the empty set */
    const char *all;       /* the name of the full set, if it has one */

    /* A spelling of its own. */
    Attribute *(*read)(Parser *parser);
    void (*write)(Printer *printer, const Attribute *attribute);
} PropertyKind;

/* Each table ends with an entry whose name is NULL, and the last two may be NULL themselves. */
typedef struct Dialect {
    const char *name;
    const OpSyntax *ops;
    const Directive *directives;
    const PropertyKind *kinds;
} Dialect;

/* ---- A compiled row ---- */

enum { MOST_VARIABLES = 20, MOST_DIRECTIVE_ARGUMENTS = 10 };

typedef enum Role { OPERAND, RESULT, SUCCESSOR, REGION, PROPERTY } Role;
typedef enum Arity { SINGLE, OPTIONAL, VARIADIC } Arity;
typedef enum TypeRule {
    RULE_NONE,
    RULE_FIXED,
    RULE_SAME,
    RULE_ELEMENT,
    RULE_BOOL,
    RULE_TENSOR,
    RULE_INPUTS,
    RULE_RESULTS
} TypeRule;

typedef struct Variable {
    const char *name; /* interned */
    Role role;
    Arity arity;
    int position; /* among those of its role */
    /* A property: the format has it. A region: a directive declares its arguments. An operand or
     * a result: the format has its types, so a rule only says what they are if left out. */
    bool is_spelt;

    TypeRule rule;
    int source;       /* the variable that the rule starts from */
    bool is_pairwise; /* one type for each of the source's */
    Type *type;       /* of a fixed rule; what a property's kind implies */

    const PropertyKind *kind;
    Attribute *default_value;

    bool has_one_block, shows_terminator;
    OpName *terminator;
} Variable;

typedef enum ElementKind {
    ELEMENT_LITERAL,
    ELEMENT_SPACE,
    ELEMENT_NEWLINE,
    ELEMENT_VARIABLE,
    ELEMENT_TYPES,
    ELEMENT_FUNCTIONAL_TYPE,
    ELEMENT_ATTRIBUTES,
    ELEMENT_GROUP,
    ELEMENT_ANY_ORDER,
    ELEMENT_DIRECTIVE
} ElementKind;

typedef uint32_t VariableSet;

/* Runs a statement with `index` at each variable of the set. */
#define FOR_EACH_VARIABLE(index, set)                                                              \
    for (unsigned rest = (set), (index); rest && ((index) = (unsigned)__builtin_ctz(rest), true);  \
         rest &= rest - 1)

typedef struct Element {
    ElementKind kind;
    bool has_space_before;
    Token literal;         /* `attributes` for an attr-dict with its keyword */
    VariableSet variables; /* all that it holds; the inputs of a functional type */
    VariableSet others;    /* a group's anchor, or none if always printed; a type's results */
    int size;              /* of a group: how many of the next elements are in it */
    const Directive *directive;
    uint8_t arguments[MOST_DIRECTIVE_ARGUMENTS]; /* variables, of a directive or a lone one */
    int argument_count;
} Element;

struct Format {
    const OpSyntax *syntax;
    const char *dialect;
    Variable variables[MOST_VARIABLES];
    int variable_count;
    int fixed_counts[PROPERTY], list_counts[PROPERTY]; /* of variables, by role */
    int segments;                                      /* operandSegmentSizes, or -1 */
    VariableSet roles[PROPERTY + 1];
    VariableSet checked;    /* those whose rule or region the printer has to check */
    AttributeSet *defaults; /* of an op that has no other attributes */
    const Element *elements;
    int element_count;
};

static inline bool is_terminator(const Op *op) {
    return op->name->syntax && op->name->syntax->flags & TERMINATOR;
}

static inline bool is_module(const OpName *name) {
    return text_is(name->text, name->length, "builtin.module");
}

/* dialect.c */

/* NULL past the last one. */
const Dialect *dialect_at(size_t index);
/* The dialect whose name is this text up to its first `.`, or NULL. */
const Dialect *find_dialect(const char *text, size_t length);
const OpSyntax *find_op_syntax(const char *name, size_t length);
/* Reads the name of an op in custom syntax, and fails if it has none here. */
OpName *parse_custom_name(Parser *parser);
/* The op that the word names where the parser is, or NULL if none has a syntax. */
OpName *find_custom_name(Parser *parser, Token word);
/* The op with a syntax here that the word may be a slip for, or NULL. */
const char *suggest_op(const Parser *parser, const char *word);

/* format.c */

const Format *compile_format(Context *context, OpName *name);

/* The op must have a syntax. */
static inline const Format *format_of(Context *context, OpName *name) {
    return name->format ? name->format : compile_format(context, name);
}

/* NULL if the table has none of this name. */
const PropertyKind *find_kind_in(const PropertyKind *kinds, const char *name);
/* -1 if there is none. */
int find_variable(const Format *format, const char *name, size_t length);
/* The property with this interned name, or -1. */
int find_property(const Format *format, const char *name);
/* The type at `index` that a rule gives, or NULL if it can't apply to `source`. */
Type *apply_rule(Context *context, const Variable *variable, Type *source, int index);
/* How many types the rule gives, or -1 for any number. */
int rule_count(const Variable *variable, const Type *source, int source_count);

/* property.c */

extern const PropertyKind shared_kinds[];
/* Whether it is a unit, for which a keyword stands. */
bool is_flag(const Variable *property);
bool property_accepts(const Variable *property, const Attribute *attribute);
bool at_property(const Parser *parser, const Variable *property);
Attribute *parse_property(Parser *parser, const Variable *property);
void print_property(Printer *printer, const Variable *property, const Attribute *attribute);
/* The number of the case, or -1. */
int find_case(const PropertyKind *kind, const char *text, size_t length);
/* NULL if the number has no case. */
const char *case_name(const PropertyKind *kind, int64_t number, size_t *length);
/* `value` is the number of a case, or for a set has bit N - 1 for case N. */
Attribute *make_enumerator(Context *context, const PropertyKind *kind, uint64_t value);
/* Reads an attribute such as `#arith.fastmath<...>` if one is next, and otherwise gives NULL. */
Attribute *accept_enumeration_attribute(Parser *parser);

/* ---- Reading: format_read.c ---- */

/* What has been read of one variable. Its uses and types are runs in the parser's stacks. */
struct Field {
    const Variable *variable;
    Attribute *attribute;
    int first_use, use_count, first_type, type_count;
    bool has_types;
};

struct OpReader {
    Parser *parser;
    Context *context;
    Op *op;
    const Format *format;
    const char *start;
    int named_count; /* of results */
    size_t argument_mark, entry_mark;
    Field fields[MOST_VARIABLES];
};

void parse_custom_op(Parser *parser, Op *op, const char *start, int named_count);
/* Gives the op what `parser->entries` holds past `mark`, with its properties as MLIR has them. */
void set_attributes(Parser *parser, Op *op, size_t mark);

Field *field_named(OpReader *reader, const char *name);
void add_use(OpReader *reader, Field *field, Use use);
void add_type(OpReader *reader, Field *field, Type *type);
Use field_use(const OpReader *reader, const Field *field, int index);
Type *field_type(const OpReader *reader, const Field *field, int index);
/* Gives the field, as its only types, the last `count` that were pushed on `parser->types`. */
void take_types(OpReader *reader, Field *field, int count);
void read_use(OpReader *reader, Field *field);
/* Any number, with commas between; and the same within brackets such as "[]". */
void read_uses(OpReader *reader, Field *field);
void read_uses_in(OpReader *reader, Field *field, const char *brackets);
void read_attributes(OpReader *reader, bool with_keyword);
/* Declares an argument for the entry block of the next region. The type may be set later. */
void declare_argument(OpReader *reader, Argument argument, Type *type);
Argument *declared_arguments(const OpReader *reader, int *count);
/* Reads the field's region, or one more of them. */
void read_region(OpReader *reader, const Field *field);
/* Reports "custom op 'NAME' MESSAGE" at the op. */
_Noreturn void fail_op(OpReader *reader, const char *message);

/* ---- Writing: format_write.c ---- */

/* What one variable stands for in an op. */
struct Part {
    const Variable *variable;
    union {
        Value **values;
        Block **successors;
        Region *regions;
        Attribute *attribute; /* NULL if absent */
    };
    int count;
};

struct OpView {
    Printer *printer;
    Context *context;
    const Op *op;
    const Format *format;
    VariableSet present;
    Part parts[MOST_VARIABLES];
};

/* Fills in the view, and says whether the op can be printed in custom syntax. */
bool view_op(Printer *printer, const Op *op, OpView *view);
/* Prints what follows the op's name. */
void print_custom_op(const OpView *view);

const Part *part_named(const OpView *view, const char *name);
void write_attributes(const OpView *view, bool with_keyword);
/* Leaves out the entry named `hidden`, unless that is NULL. */
void write_attributes_except(const OpView *view, bool with_keyword, const char *hidden);
void write_region(const OpView *view, const Part *part, int index);
/* Whether each value has this type; whether the two lists have the same types. */
bool all_have_type(Value *const *values, int count, const Type *type);
bool have_same_types(Value *const *first, int first_count, Value *const *second, int second_count);

/* ---- For dialects: directives.c ---- */

extern const Directive shared_directives[];
/* For a directive that is one property but for how it prints. */
void read_property(OpReader *reader, Field *const *fields);

/* `[%a, 4]`, in any brackets, as values and an array<i64> that has DYNAMIC_SIZE for each. */
void read_mixed_list(OpReader *reader, Field *values, Field *integers, const char *brackets);
void write_mixed_list(const OpView *view, const Part *values, const Part *integers,
                      const char *brackets);
bool check_mixed_list(const Part *values, const Part *integers);

/* `%name`, perhaps with a location, which it declares. */
void read_argument(OpReader *reader, Type *type);
/* `(%argument = %value, ...)`. Reading declares the arguments, with no types. */
void read_assignments(OpReader *reader, Field *values);
void write_assignments(const OpView *view, Value *const *arguments, const Part *values);
/* Gives the last of the declared arguments the types of the field, one for each of `values`. */
void type_assignments(OpReader *reader, const Field *values, const Field *types);
/* `KEYWORD(%argument = %value) -> (types)`, or nothing. They are the block's last arguments. */
void read_carried_values(OpReader *reader, const char *keyword, Field *values, Field *results);
void write_carried_values(const OpView *view, const char *keyword, const Block *body,
                          const Part *values);
/* `(%i, %j)`, declared as index arguments. Returns how many. */
int read_induction_variables(OpReader *reader);
/* Whether the block's arguments are `count` of `type`, and then have the types of `rest`. */
bool check_loop_arguments(const Block *body, int count, const Type *type, const Part *rest);

/* function.c: everything after the name of an op such as func.func */
void read_function(OpReader *reader, Field *const *fields);
void write_function(const OpView *view, const Part *const *parts);
bool check_function(const OpView *view, const Part *const *parts);

#define FUNCTION_SIGNATURE                                                                         \
    "sym_name:symbol_name sym_visibility:string? function_type:type arg_attrs:array? "             \
    "res_attrs:array? {body}"
#define FUNCTION_FORMAT                                                                            \
    "custom<Function>($sym_name, $sym_visibility, $function_type, $arg_attrs, $res_attrs, $body)"
/* The format of most terminators. */
#define YIELD_FORMAT "attr-dict ($values^ `:` type($values))?"

#endif
