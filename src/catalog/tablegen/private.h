/* What the files of this folder share. The records that llvm-tblgen dumps for each .td file become
 * entries in a scratch database, and the entries of a dialect become its description.
 *
 * A function that returns no status escapes when it fails: see model/context.h. */
#ifndef CATALOG_TABLEGEN_PRIVATE_H
#define CATALOG_TABLEGEN_PRIVATE_H

#include "catalog/tablegen/tablegen.h"
#include "db/db.h"
#include "model/op_def.h"

typedef struct Importer {
    const TablegenRequest *request;
    Context *context; /* for escapes, and for what is built in */
    Db db;
    Arena arena;         /* records and texts, which last for one dump */
    Map records;         /* those that have been fetched, by name */
    Buffer items;        /* of the record that is being fetched */
    const char *dialect; /* whose entry is being made */
} Importer;

/* ---- records.c ---- */

/* The value of a field, a member of its list, or an argument of its dag. */
typedef struct Item {
    const char *field;
    const char *label; /* the `$name` of an argument, or "" */
    const char *text;  /* a string, a number, or the name of a record */
    bool is_record;
} Item;

typedef struct Record {
    const char *name;
    const Item *items; /* ended by one with no field */
} Record;

/* These take NULL for a record that has no fields and no classes. */
const Item *next_item(const Record *record, const char *field, const Item *previous);
const char *text_of(const Record *record, const char *field); /* "" if it is unset */
bool is_set(const Record *record, const char *bit);
bool is_a(const Record *record, const char *class);
const Record *record_at(Importer *importer, const Record *record, const char *field);

#define FOR_EACH_ITEM(item, record, field)                                                         \
    for (const Item *(item) = NULL; ((item) = next_item(record, field, item)) != NULL;)

const Record *record_named(Importer *importer, const char *name);
/* NULL unless the item names a record. */
const Record *record_of(Importer *importer, const Item *item);
/* The op, type, attribute or enum that is this C++ class, or NULL. */
const Record *record_of_class(Importer *importer, const char *cpp);
/* The name of the dialect of an op, a type or an attribute. */
const char *dialect_of(Importer *importer, const Record *record);

/* ---- text.c ---- */

const char *text(Importer *importer, const char *format, ...) PRINTF_LIKE(2, 3);
/* `list`, which may be NULL or empty, with one more member. */
const char *joined(Importer *importer, const char *list, const char *separator, const char *member);
/* What is between a prefix and a suffix, or NULL if the text lacks either. */
const char *between(Importer *importer, const char *whole, const char *prefix, const char *suffix);
/* With one space for each run of white space, and none at either end. */
const char *one_line(Importer *importer, const char *words);
/* C++ without white space, and without the namespace of `isa` and `cast`. */
const char *compact(Importer *importer, const char *cpp);
/* The name without a leading `::` or `mlir::`. */
const char *without_mlir(const char *cpp);
bool is_number(const char *word);
/* An indented line of a description, wrapped; "" if the value is NULL. */
const char *keyed_line(Importer *importer, const char *key, const char *value);
const char *summary_line(Importer *importer, const Record *record);

/* A table of these ends with one that has no `cpp`. */
typedef struct Translation {
    const char *cpp, *ours;
} Translation;

/* NULL if the table lacks it, or `cpp` is NULL. */
const char *translate(const Translation *table, const char *cpp);

/* ---- entries.c ---- */

/* Adds the entries for one output of `llvm-tblgen --dump-json`. */
int describe_dump(Importer *importer, const char *json, size_t length);
/* Offers a version of an entry, from its `lines`. The first version that compiles is written. */
void offer_entry(Importer *importer, const char *kind, const char *name, const char *lines,
                 bool is_held);
/* Adds an entry that others refer to, and gives its name, which is `name` unless that is taken. */
const char *share_entry(Importer *importer, const char *kind, const char *name, const char *lines);
/* For a terminator that this dump lacks. Gives a name to stand for it until all files are read. */
const char *defer_op_class(Importer *importer, const char *cpp);
/* Whether the built-in description of the dialect stays in use. */
bool stays_built_in(Importer *importer, const char *dialect);

/* ---- types.c ---- */

/* The one type that a constraint's `builderCall` makes, or NULL. */
const char *built_type(Importer *importer, const Record *constraint);
/* The type definition that is the constraint's C++ class, if it has a name in the IR; or NULL. */
const Record *type_definition(Importer *importer, const char *cpp);
/* A constraint that every type which meets this one meets, or NULL if nothing is known. */
const char *type_constraint(Importer *importer, const Record *constraint);

/* ---- attributes.c ---- */

typedef struct Kind {
    const char *name;          /* as `fields` and `parameters` have it */
    const Record *enumeration; /* if it is one */
    bool is_stripped;          /* a format leaves out its dialect and mnemonic */
    bool is_spelt_in_cpp;      /* no format of ours can show it */
} Kind;

/* Of an attribute or a property of an op. */
Kind attribute_kind(Importer *importer, const Record *constraint);
/* Of a parameter with this C++ type. It has no name if it is unknown. */
Kind parameter_kind(Importer *importer, const char *cpp);
/* A C++ default value as a description spells it, or NULL. */
const char *default_value(Importer *importer, Kind kind, const char *cpp);
/* The lines of an `enum` entry if the attribute definition is one; else NULL. */
const char *enum_attribute_lines(Importer *importer, const Record *definition);

/* ---- definitions.c ---- */

void describe_definition(Importer *importer, const Record *definition);

/* ---- Ops ---- */

/* An operand, result, attribute, successor or region. */
typedef struct Member {
    Category category;
    Arity arity;
    const char *name;
    const Record *declared;   /* as the op lists it, perhaps with effects */
    const Record *constraint; /* of one value, or of the attribute or region */
    Kind kind;                /* of an attribute */
    const char *rule;         /* for a value's type */
    bool has_type;            /* the text, a rule or the operand's value gives it */
} Member;

typedef struct OpRecord {
    Importer *importer;
    const Record *record;
    Member members[MOST_VARIABLES];
    int member_count;
    const Record **traits; /* with those that they imply; ended by NULL */
    const char *obstacle;  /* why it is held as written, or NULL */
} OpRecord;

#define FOR_EACH_MEMBER(member, op)                                                                \
    for (Member * (member) = (op)->members; (member) < (op)->members + (op)->member_count;         \
         (member)++)

/* fields.c */

/* False if there are more than a description may have. */
bool gather_members(OpRecord *op);
Member *member_named(OpRecord *op, const char *name);
/* How many there are of a category, or only how many of them are lists. */
int count_members(OpRecord *op, Category category, bool only_lists);
const char *fields_of(OpRecord *op, bool has_format);

/* rules.c */

/* Gives rules to the types that the format lacks. Returns what the format has to end with. */
const char *infer_types(OpRecord *op, bool has_format);

/* format.c */

/* NULL if the op has only the generic form, or has an obstacle. */
const char *format_of(OpRecord *op);

/* meaning.c */

const Record **gather_traits(Importer *importer, const Record *op);
/* The trait or interface with this C++ name, or NULL. */
const Record *find_trait(const OpRecord *op, const char *name);
/* The name in the IR of the op that is this C++ class, or NULL. */
const char *op_of_class(Importer *importer, const char *cpp);
/* Its `traits`, `effects`, `speculation`, `role` and `parent` lines. */
const char *meaning_of(OpRecord *op);

/* ---- run.c ---- */

/* Runs llvm-tblgen on the request's files, and describes each dump. */
int load_files(Importer *importer);
/* Reports why the files gave no dialect. */
int fail_to_load(Importer *importer);

/* ---- write.c ---- */

int write_descriptions(Importer *importer);

#endif
