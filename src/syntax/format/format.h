/* Custom syntax. The format in an op's OpDef drives both the parser and the printer, with C from
 * its dialect for the irregular pieces.
 *
 * The printer uses the format only if reading the text would give back the same op. The engine
 * checks counts, kinds, rules, groups and terminators; a directive checks what it leaves out. */
#ifndef SYNTAX_FORMAT_FORMAT_H
#define SYNTAX_FORMAT_FORMAT_H

#include "model/parametric.h"
#include "syntax/parse/parser.h"
#include "syntax/print/printer.h"

typedef struct OpReader OpReader;
typedef struct OpView OpView;
typedef struct Field Field;
typedef struct Part Part;

/* ---- What a dialect's C defines ---- */

/* What an entry asks for with `hooks NAME`. Any of the functions may be NULL. */
struct OpHooks {
    /* Supplies types, properties or regions that neither text nor rules gave. */
    void (*finish)(OpReader *reader);
    bool (*check)(const OpView *view);
    /* Each appends a name for the value, or nothing. The op may be malformed. */
    void (*name_result)(const Op *op, int index, Buffer *out);
    void (*name_argument)(const Block *block, int index, Buffer *out);
    /* Adds what MLIR adds to an op read in either syntax. The op may be malformed. */
    void (*complete)(Parser *parser, Op *op);
    /* Whether it has the fields of an earlier MLIR, so that the verifier can't hold it to these. */
    bool (*is_of_earlier_version)(const Op *op);
};

typedef struct NamedHooks {
    const char *name;
    const OpHooks *hooks;
} NamedHooks;

/* What a format asks for with `custom<NAME>(...)`. Each function is given those variables. */
struct Directive {
    const char *name;
    void (*read)(OpReader *reader, Field *const *fields);
    void (*write)(const OpView *view, const Part *const *parts);
    bool (*check)(const OpView *view, const Part *const *parts); /* may be NULL */
    bool spaces_itself;  /* no space is printed before it, as it may print nothing */
    bool has_attributes; /* it does the work of an attr-dict */
    /* Whether its text comes next. A directive needs this to begin a group. */
    bool (*is_next)(const Parser *parser);
    /* Whether the element gives it fields of the sorts that it takes. Those of shared_directives
     * have this, as any description may use them. */
    bool (*fits)(const OpDef *def, const Element *element);
};

/* What an entry asks for with `check custom<NAME>`: see docs/checks.md. */
typedef struct NamedCheck {
    const char *name;
    bool (*holds)(const OpView *view, Buffer *why);
} NamedCheck;

/* Each table may be NULL, and ends with an entry whose name is NULL. */
typedef struct DialectCode {
    const char *dialect;
    const Directive *directives;
    const NamedHooks *hooks;
    const PropertyKind *kinds;
    const ParameterDirective *parameter_directives;
    const NamedCheck *checks;
} DialectCode;

/* parse/op_name.c */

/* Reads the name of an op in custom syntax, and fails if it has none here. */
OpName *parse_custom_name(Parser *parser);
/* The op that the word names where the parser is, or NULL if none has a syntax. */
OpName *find_custom_name(Parser *parser, Token word);
/* The op with a syntax here that the word may be a slip for, or NULL. */
const char *suggest_op(const Parser *parser, const char *word);

/* property.c */

extern const PropertyKind shared_kinds[];
/* Whether it is a unit, for which a keyword stands. */
bool is_flag(const Variable *property);
bool property_accepts(const Variable *property, const Attribute *attribute);
bool at_property(const Parser *parser, const Variable *property);
Attribute *parse_property(Parser *parser, const Variable *property);
void print_property(Printer *printer, const Variable *property, const Attribute *attribute);
/* NULL if there is no such case. */
const EnumCase *find_case(const PropertyKind *kind, const char *text, size_t length);
const EnumCase *case_of(const PropertyKind *kind, uint64_t value);
Attribute *make_enumerator(Context *context, const PropertyKind *kind, uint64_t value);
/* Reads an attribute such as `#arith.fastmath<...>` if one is next, and otherwise gives NULL. */
Attribute *accept_enumeration_attribute(Parser *parser);

/* ---- Reading: read.c and build.c ---- */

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
    const OpDef *def;
    const char *start;
    int named_count; /* of results */
    int group_depth;
    size_t argument_mark, entry_mark;
    Field fields[MOST_VARIABLES];
};

void parse_custom_op(Parser *parser, Op *op, const char *start, int named_count);
/* Once the whole format has been read. */
void build_op(OpReader *reader);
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
_Noreturn void fail_on_repeat(OpReader *reader, const char *attribute);

/* ---- An op as its fields: bind.c ---- */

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
    const OpDef *def;
    VariableSet present;
    bool is_irregular; /* its properties are not stored as reading custom syntax stores them */
    Part parts[MOST_VARIABLES];
};

/* Splits an op whose description has fields. If it can't, it appends why, unless `why` is NULL. */
bool bind_fields(Context *context, const Op *op, OpView *view, Buffer *why);
/* Appends to `why`, unless that is NULL, and returns false. */
bool fault(Buffer *why, const char *format, ...) PRINTF_LIKE(2, 3);
/* "operand", "result", "successor", "region" or "attribute". */
const char *category_name(Category category);
/* Of its first value, or of its attribute; NULL if it has none. */
Type *first_type(const Part *part);
/* Whether the two lists have the same types, as far as those are known. */
bool types_agree(Value *const *first, int first_count, Value *const *second, int second_count);
/* Whether the values suit the arguments of the block, which is the successor of that name. */
bool passes_arguments(Value *const *values, int count, const Block *block, const char *successor,
                      Buffer *why);

/* ---- Writing: write.c ---- */

/* Fills in the view, and says whether the op can be printed in custom syntax. */
bool view_op(Printer *printer, const Op *op, OpView *view);
/* Prints what follows the op's name. */
void print_custom_op(const OpView *view);

const Part *part_named(const OpView *view, const char *name);
void write_attributes(const OpView *view, bool with_keyword);
/* Leaves out the entries named in `hidden`, which has spaces between names, or is NULL. */
void write_attributes_except(const OpView *view, bool with_keyword, const char *hidden);
void write_region(const OpView *view, const Part *part, int index);
/* Whether each value has this type; whether the two lists have the same types. */
bool all_have_type(Value *const *values, int count, const Type *type);
bool have_same_types(Value *const *first, int first_count, Value *const *second, int second_count);

/* ---- For dialects: directives.c ---- */

extern const Directive shared_directives[];
/* For a directive that is one property but for how it prints. */
void read_property(OpReader *reader, Field *const *fields);
/* For a directive that is an attr-dict but for how it prints. */
void read_any_attributes(OpReader *reader, Field *const *fields);
/* For a directive that only reads. */
void write_nothing(const OpView *view, const Part *const *parts);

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

#endif
