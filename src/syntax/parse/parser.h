/* The parser's state and the parts of it that dialects use. Every function here either succeeds or
 * reports an error and escapes: see context.h. */
#ifndef SYNTAX_PARSE_PARSER_H
#define SYNTAX_PARSE_PARSER_H

#include "model/context.h"
#include "model/text.h"
#include "syntax/parse/parse.h"

/* A token of one punctuation character has that character for its kind. */
enum {
    TOKEN_END = 0,
    TOKEN_VALUE = '%',
    TOKEN_BLOCK = '^',
    TOKEN_SYMBOL = '@',
    TOKEN_HASH = '#',
    TOKEN_BANG = '!',
    TOKEN_STRING = '"',
    TOKEN_WORD = 256,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_ARROW,
    TOKEN_ELLIPSIS,
    TOKEN_METADATA_BEGIN,
    TOKEN_METADATA_END
};

/* A known line of a text, from which the line of any nearby byte is found. */
typedef struct LineCursor {
    const char *position, *line_start;
    int line;
} LineCursor;

/* `%name` or `%name#number`, not yet looked up. */
typedef struct Use {
    const char *text; /* from the % */
    size_t length;    /* up to the # */
    int number;
} Use;

/* An argument of an entry block that an op's syntax declares ahead of the region. */
typedef struct Argument {
    Use name;
    Type *type;
    Location location;
} Argument;

typedef struct ResourceList {
    Resource *first, *last;
} ResourceList;

/* The names of one region that is being read. */
typedef struct Scope {
    int definition_count; /* when it was opened */
    Arena *arena;
    Map blocks; /* of BlockName */
    int undefined_blocks;

    /* For ops that are held as written. */
    const Op *owner;   /* NULL at the top level */
    const char *start; /* of its ops */
    Map symbols;       /* that such ops define */
    Map later_values;  /* see written/lookahead.c */
    bool is_searched, has_full_names, has_short_names;
} Scope;

typedef struct Held Held;

typedef struct Parser {
    Context *context;
    const Source *source; /* NULL when reading a lone type or attribute */
    const ParseOptions *options;
    const char *file, *text, *end;
    Token token;
    const char *previous_end; /* of the token before */
    LineCursor cursor;

    int region_depth, deepest_region;
    int depth, deepest; /* of types, attributes, locations and affine expressions */
    int composites;     /* how many types and attributes are open */
    size_t allowance;   /* what is left of the limit on expansion */
    Buffer stack;       /* for lists; every item's size is a multiple of 8 */
    Buffer bytes;       /* for one string or number at a time */
    Arena scratch;      /* lasts as long as the parser */

    /* alias.c */
    Map aliases, later_aliases, spelt;
    bool has_looked_ahead;
    int lookaheads; /* how many later definitions are being read */

    /* scope.c */
    Buffer definitions, buckets, scopes;
    Map forward_values;
    Buffer trail; /* what backing out has to undo */

    /* attempt.c, and op.c */
    int attempts;      /* how many are open */
    int lenient_depth; /* how many ops are being read that could be held instead */
    IdMap misfits;     /* the places of ops that did not fit their formats */

    /* written/ */
    Held *held; /* the innermost op held as written that has a region open */
    Buffer template, held_names;
    Map header_names;

    /* original.c */
    Buffer original_lines;

    /* Stacks that the open ops share. */
    Buffer uses, types, successors, entries, arguments;
    Arena *arena; /* for new nodes: `kept`, or `transient` while in an op that will be flushed */
    Arena *kept, transient;
    const Op *flushed_op; /* the open op that will be flushed */
    size_t released;      /* how much of the source has been let go */
    const char *default_dialect;
    bool in_transform;
    ToolNeed needs_tool;
    int custom_depth; /* how many ops in custom syntax are being read */
    ResourceList resources, spellings;
} Parser;

/* lexer.c */

/* Steps over white space and comments. */
const char *skip_to_token(const Parser *parser, const char *next);
/* Reads the token at or after `position`. */
void lex_from(Parser *parser, const char *position);

static inline void advance(Parser *parser) {
    lex_from(parser, parser->token.text + parser->token.length);
}

static inline bool at(const Parser *parser, int kind) {
    return parser->token.kind == kind;
}

static inline bool at_word(const Parser *parser, const char *word) {
    return at(parser, TOKEN_WORD) && text_is(parser->token.text, parser->token.length, word);
}

static inline bool accept(Parser *parser, int kind) {
    if (!at(parser, kind))
        return false;
    advance(parser);
    return true;
}

bool accept_word(Parser *parser, const char *word);
void expect(Parser *parser, int kind);
void expect_word(Parser *parser, const char *word);
/* For `for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')'))`. */
bool open_list(Parser *parser, int opening, int closing);
bool continue_list(Parser *parser, int closing);

Place place_at(Parser *parser, const char *position);
_Noreturn void fail_at(Parser *parser, const char *position, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Reports "expected WHAT", at the end of the line before if the token starts a line. */
_Noreturn void fail_expected(Parser *parser, const char *what);
/* Reports `message` with a note at an earlier position. */
_Noreturn void fail_with_note(Parser *parser, const char *position, const char *message,
                              const char *earlier, const char *note);
/* Formats text that lasts as long as the parser. */
#define SCRATCH_TEXT(parser, ...)                                                                  \
    ((const char *)allocated((parser)->context, arena_printf(&(parser)->scratch, __VA_ARGS__)))
/* The two arguments of a `%.*s` that shows a token or a use. */
#define SHOWN(token) (int)((token).length < 200 ? (token).length : 200), (token).text

/* Enforce the limits on nesting and on expansion. */
void check_depth(Parser *parser, int extra);
/* Regions count apart from the rest, so that no edit of an op can make its text unreadable. */
void enter_region(Parser *parser);
void enter(Parser *parser);
void leave(Parser *parser);
void spend(Parser *parser, size_t bytes);
/* Around the parts of a type, attribute or location, whose text is `length` bytes. */
void enter_composite(Parser *parser);
void leave_composite(Parser *parser, size_t length);

/* Unescapes the literal into `parser->bytes`. */
const Buffer *decode_string(Parser *parser, const char *quote, size_t length);
/* A bare word or a string, interned. */
const char *parse_name(Parser *parser, const char *what);
/* An integer with an optional minus sign. */
int64_t parse_integer(Parser *parser);
int64_t parse_integer_between(Parser *parser, int64_t least, int64_t most);
/* An integer, or `?` for DYNAMIC_SIZE. */
int64_t parse_size(Parser *parser);

void parser_init(Parser *parser, Context *context, const char *text, size_t length);
void parser_free(Parser *parser);

/* parse.c */

void add_resource(Parser *parser, ResourceList *list, Resource resource);

/* parse_type.c */

bool at_type(const Parser *parser);
/* Whether a builtin type starts with this word. */
bool is_type_word(Token word);
Type *parse_type(Parser *parser);
/* One size of a shape such as `4x?xf32`, and the `x` after it. */
int64_t parse_dimension(Parser *parser);
void expect_x(Parser *parser);
/* Each pushes the types on `parser->types`, and returns how many. */
int parse_types(Parser *parser);        /* one or more, with commas */
int parse_result_types(Parser *parser); /* what follows a `->` */
/* A function type, left in pieces. Returns the number of inputs. */
int parse_function_type_parts(Parser *parser);

/* parse_attribute.c */

bool at_attribute(const Parser *parser);
Attribute *parse_attribute(Parser *parser);
/* A number, string or elements attribute has `type`, and no `: type` of its own. */
Attribute *parse_attribute_of_type(Parser *parser, Type *type);
/* `@name`, as a string attribute. */
Attribute *parse_symbol_name(Parser *parser);
/* `[...]` and `array<iN: ...>` of what `parser->stack` holds past `mark`. */
Attribute *pop_array(Parser *parser, size_t mark);
Attribute *pop_integer_array(Parser *parser, size_t mark, int width);
/* Pushes the entries of `{...}` on `parser->entries`, and returns how many. */
int parse_entries(Parser *parser, bool are_properties);

/* parse_elements.c */

Attribute *parse_number(Parser *parser, Type *type_or_null);
/* An integer that fits in `width` bits, at most 64, whether signed or not. */
int64_t parse_integer_bits(Parser *parser, int width);
Attribute *parse_dense_array(Parser *parser);
Attribute *parse_elements(Parser *parser, Type *type_or_null);

/* parse_affine.c */

/* `affine_map<...>` or `affine_set<...>` */
Attribute *parse_affine_attribute(Parser *parser);
/* The same, from the `(` of its dimensions to the end of its results. */
Attribute *parse_bare_affine(Parser *parser, bool is_set);

/* The values in expressions such as `%i + symbol(%n)`, as a stack of Use on `parser->stack`. A
 * symbol has a negative `number`, the complement of its own. */
typedef struct AffineNames {
    size_t mark;
    int dimension_count, symbol_count;
    bool are_values;
    bool are_kinds_apart; /* a value may be both a dimension and a symbol */
} AffineNames;

AffineNames begin_affine_values(Parser *parser);
const AffineExpr *parse_affine_expr(Parser *parser, AffineNames *names);
/* Expressions with commas between them, in these brackets. */
Attribute *parse_affine_results(Parser *parser, AffineNames *names, int opening, int closing);

/* parse_location.c */

/* `loc(...)` */
Location parse_location(Parser *parser);
/* Replaces `*location` if a `loc(...)` follows. */
void parse_trailing_location(Parser *parser, Location *location);
Location location_at(Parser *parser, const char *position);

/* alias.c */

typedef struct Alias {
    Type *type;
    Attribute *attribute;
    Location location; /* if it has neither */
    int depth;
    const char *definition;
} Alias;

/* Whether the token is an alias, and not a dialect's type or attribute. */
bool at_alias(const Parser *parser);
/* With `may_be_later`, the definition may be further on in the text. */
const Alias *parse_alias(Parser *parser, bool may_be_later);
/* The canonical text of what it stands for. */
Token alias_expansion(Parser *parser, const Alias *alias);
/* The same by its name, noted so that it can be printed by that name. Empty if there is none. */
Token expand_alias(Parser *parser, Token name);
void parse_alias_definition(Parser *parser);
void bind_alias(Parser *parser, const Binding *binding);
/* Reads a dialect's type or attribute, but for any `: type` after it. */
DialectValue parse_dialect_text(Parser *parser);
/* The same where the text leaves out `prefix`, and begins with a word or a `<`. */
DialectValue parse_dialect_text_after(Parser *parser, const char *prefix);

/* scope.c */

Use parse_use(Parser *parser);
/* Whether a use comes next, and not the results of the next op. */
bool at_use(const Parser *parser);
/* All the values of that name, or NULL if it is not defined. */
Value **find_values(const Parser *parser, Use use, int *count);
/* The value, or a stand-in that its definition will fill. With no type, it must be defined. A type
 * that is known settles the type of a value that had none. */
/* Whether a use may give the value another type of param. That of a binding may be widened, and
 * that of an op file's result is a default. */
bool may_retype(const Parser *parser, Use use, const char *type);
Value *resolve_use(Parser *parser, Use use, Type *type);
/* Names the values. One that was used before is replaced by its stand-in, filled in. */
void define_values(Parser *parser, Use name, Value **values, int count);
void bind_value(Parser *parser, const Binding *binding);
/* The scope begins at the parser's token. */
void open_scope(Parser *parser, const Op *owner_or_null);
void close_scope(Parser *parser);
void check_forward_values(Parser *parser);
Block *parse_successor(Parser *parser);
/* Reads a block's name where it is defined. */
Block *parse_block_name(Parser *parser);
/* Notes that a held op of the innermost region defines `@name`. */
void claim_symbol(Parser *parser, Token name);
bool is_symbol_claimed(const Parser *parser, Token name);
/* Drops all but `count` scopes, and undoes what `parser->trail` holds past `mark`. */
void rewind_scopes(Parser *parser, int count, size_t mark);
void free_scopes(Parser *parser);

static inline int scope_count(const Parser *parser) {
    return COUNT_SINCE(&parser->scopes, 0, Scope);
}

/* 0 is the outermost. */
static inline Scope *scope_at(const Parser *parser, int index) {
    return &BUFFER_ITEMS(&parser->scopes, Scope)[index];
}

/* attempt.c */

/* Does the work, or else reports nothing, leaves the parser as it was and returns false. */
bool parse_or_back_out(Parser *parser, void (*work)(void *argument), void *argument);

/* foreign.c */

/* Reads what follows the op's name, which is at `name`, through ParseOptions.translate. */
void parse_foreign_op(Parser *parser, Op *op, const char *name);

/* original.c */

/* Renames the op's results and the arguments of its blocks: see ParseOptions.original. */
void name_as_in_original(Parser *parser, Op *op);

/* parse_op.c */

/* Makes a node in `parser->arena`. The op is not yet in the block's list. */
Op *new_op(Parser *parser, OpName *name, Block *block, Location location);
void append_op(Block *block, Op *op);
/* Appends `block`, or a new one if it is NULL. */
Block *append_block(Parser *parser, Region *region, Block *block);
/* Adds empty regions until the op has this many, which may move the ones it has. */
void add_regions(Parser *parser, Op *op, int count);
void set_results(Parser *parser, Op *op, Type *const *types, int count);
/* Takes what `parser->successors` holds past `mark`. */
void set_successors(Parser *parser, Op *op, size_t mark);
/* Reads one op. The block is NULL for a module that may turn out to be the root. */
Op *parse_op(Parser *parser, Block *block);
/* Appends the op to its block, or flushes it. */
void finish_op(Parser *parser, Op *op);
/* Lets the system drop the text that has been read, once there is enough of it. */
void release_text(Parser *parser);
/* `%name`, located there and with no type yet. */
Argument parse_argument_name(Parser *parser);
/* Pushes each of `(%name: type, ...)` on `parser->arguments`. */
void parse_typed_arguments(Parser *parser);
/* `{...}`. The entry block's arguments are what `parser->arguments` holds past `mark`. */
void parse_region(Parser *parser, Region *region, size_t mark);
/* Whether a builtin.module is next, in either syntax. */
bool at_module(const Parser *parser);

#endif
