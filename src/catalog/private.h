/* What the files of this folder share. A failure escapes: see model/context.h. */
#ifndef CATALOG_PRIVATE_H
#define CATALOG_PRIVATE_H

#include "base/system/source.h"
#include "catalog/added.h"
#include "catalog/catalog.h"
#include "catalog/description.h"
#include "model/parametric.h"
#include "syntax/format/format.h"

/* One name that an entry describes. */
typedef struct Mention Mention;
struct Mention {
    const char *name; /* interned; an op's has its dialect's prefix */
    const Entry *entry;
    bool is_whole;  /* of an op's first: some entry of it is not in an overlay */
    Mention *again; /* the same name's next entry, which is laid over this one */
    Mention *next;  /* the next op of the dialect */
};

/* A dialect whose description and overlays have been split. */
typedef struct Dialect Dialect;
struct Dialect {
    DialectDef def;        /* first, so that a DialectDef leads back here */
    Map ops, forms;        /* of Mention; ops go by their whole names */
    Map constraints;       /* of Mention */
    Map types, attributes; /* see parametric/entry.c */
    Mention *first_op, *last_op;
    bool is_in_overlay;    /* the file that is being added */
    bool has_built_in;     /* a whole description of it is built in */
    bool is_replaced;      /* the ops of that give way to an added one's */
    bool is_needed;        /* something has named it, and it had no fault */
    Buffer enums;          /* of PropertyKind */
    size_t built_in_enums; /* how many of those, at the front, are built in */
    Buffer added;          /* of Description, in the order in which they are laid */
    Buffer added_entries;  /* of const Entry * */
    Dialect *next;
};

typedef struct Trial Trial;

typedef struct QuotedText {
    Source source;
    struct QuotedText *next;
} QuotedText;

struct Catalog {
    Map dialects;   /* by name; one that nothing describes has no source */
    Dialect *first; /* of all that have been begun */
    DescriptionStore store;
    Buffer files; /* of const char *: the paths of the descriptions in the store's folders */
    bool has_listed_files;
    bool prefers_installed; /* see kept.h */
    bool has_compared;      /* the kept descriptions with the installed ones */
    QuotedText *quoted;     /* the last that keep_for_quoting() was given */
    const Trial *trial;     /* NULL outside catalog_try_descriptions() */
    int depth;              /* of entries that are being compiled for one another */
};

/* catalog.c */

/* Such an op serves MLIR's own tests, and is left out of lists. */
bool is_test_op(const char *name);
/* Guards the compiling of an entry, which may name others, but not without end. */
int compile_nested(Context *context, const Entry *entry, void (*compile)(void *), void *argument);

/* Whether the line is from a description that is built into the library. */
bool is_built_in(const DefLine *line);

/* added.c */

/* The path of each description in the folders, and NULL after the last. */
const char *installed_file(Context *context, size_t index);
const char *dialect_of_file(Context *context, const char *path);
/* As catalog_list_installed(). */
void list_installed(Context *context, const char *dialect, Buffer *descriptions);
/* Lets diagnostics quote its lines, for as long as the Context lives. */
void keep_for_quoting(Context *context, const Description *description);

/* trial.c */

typedef struct EntryWork {
    Context *context;
    Dialect *dialect;
    const Entry *entry;
    const char *name;
} EntryWork;

/* The trial may be NULL. */
const Description *description_on_trial(const Trial *trial, const char *dialect);
/* Runs `compile`. If the dialect is on trial, a fault becomes a Refusal, and does not escape. */
void attempt_entry(EntryWork *work, void (*compile)(void *work));
void compile_added_entries(Context *context, Dialect *dialect);

/* layers.c */

typedef struct OpLines {
    DefLine *lines;
    int count;
} OpLines;

/* Blanks the lines that must give way to others, or refuses an added line. */
void settle_layers(Context *context, const OpLines *op, const Mention *mention);
/* The line at fault if it is a built-in one, or else NULL. */
DefLine *built_in_line_at(const OpLines *op, const irdb_diagnostic *fault);
/* A role stays, without its parts. Any other line becomes one that says nothing. */
void give_way(Context *context, DefLine *line);

/* dialect.c */

/* Adds one file's entries. */
void add_description(Context *context, Dialect *dialect, const Description *description);
/* Ends the adding. */
void close_dialect(Context *context, Dialect *dialect);
void free_dialect(Dialect *dialect);

/* enums.c */

PropertyKind compile_enum(Context *context, const Entry *entry);

/* parametric/ */

void add_parametric(Context *context, Dialect *dialect, const Entry *entry);
/* As CatalogLookup.find_parametric. */
const ParametricDef *look_up_parametric(Context *context, DialectDef *dialect, Token name);
/* Takes a name such as `!ptr` or `#llvm.di_file`. */
const ParametricDef *take_parametric(Cursor *cursor, DialectDef *own);
void compile_pieces(Context *context, ParametricDef *def, const DefLine *line);
/* Takes any kind of attribute, which ends before one of KIND_STOPS. */
const PropertyKind *take_kind(Cursor *cursor, DialectDef *own);
#define KIND_STOPS "?=*]) "

/* op.c */

/* For a suggestion, from a map whose keys end with a NUL. */
const char *nearest_key(const Map *map, const char *name);
/* From the lines of its entries. */
const OpDef *compile_op(Context *context, Dialect *dialect, const Mention *mention);
/* Takes a name such as `fastmath` or `arith.fastmath`. Gives the dialect that it is in, which is
 * `own` if it names none, and leaves the rest in *name. */
Dialect *take_qualified(Cursor *cursor, DialectDef *own, const char *stops, const char **name);

/* Each of these fills in its part of an OpDef, in this order. */
void compile_traits(Context *context, OpDef *def);                      /* meaning.c */
void compile_fields(Context *context, OpDef *def, const DefLine *line); /* fields.c */
void compile_roles(Context *context, OpDef *def);                       /* roles.c */
void compile_format(Context *context, OpDef *def, const DefLine *line); /* format.c */
void compile_checks(Context *context, OpDef *def);                      /* checks/lines.c */

/* meaning.c */

/* As descriptions and `op_traits` spell it. */
const char *trait_name(Trait trait);
/* Takes the name of a trait or a role. */
Trait take_trait(Cursor *cursor);

/* fields.c */

/* Takes text up to white space that is outside brackets and strings. */
const char *take_balanced(Cursor *cursor, const char *what);
/* NULL if the text is not an attribute or a type. */
Attribute *try_attribute(Context *context, const char *text);
/* Takes `$name`, and gives that variable's index. */
int take_variable(Cursor *cursor, const OpDef *def);

/* code.c: each takes the name of something in a dialect's C, or shared by all. */

const Directive *take_directive(Cursor *cursor, const OpDef *def);
const NamedCheck *take_custom_check(Cursor *cursor, const OpDef *def);
const OpHooks *take_hooks(Cursor *cursor, const OpDef *def);
const ParameterDirective *take_parameter_directive(Cursor *cursor, DialectDef *own);
const PropertyKind *take_named_kind(Cursor *cursor, DialectDef *own);

#endif
