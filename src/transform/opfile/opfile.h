/* Op files, as docs/writing-ops.md describes them. */
#ifndef TRANSFORM_OPFILE_OPFILE_H
#define TRANSFORM_OPFILE_OPFILE_H

#include "transform/opfile/routines.h"

typedef enum Arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_VARIADIC } Arity;

/* A declared operand or result. */
typedef struct Slot {
    const char *name;
    HandleKind kind;
    Arity arity;
    bool is_result, is_consumed;
} Slot;

typedef enum SettingKind {
    SETTING_INTEGER,
    SETTING_FLOAT,
    SETTING_STRING,
    SETTING_FLAG,
    SETTING_SYMBOL,
    SETTING_TYPE,
    SETTING_LIST,
    SETTING_DICTIONARY,
    SETTING_TEXT
} SettingKind;

/* A declared attribute. */
typedef struct Setting {
    const char *name;
    SettingKind kind;
    Attribute *fallback; /* its default, or NULL */
    bool is_optional;
} Setting;

typedef enum Directive {
    DO_STATEMENT,
    DO_FAIL,
    DO_FAIL_DEFINITELY,
    DO_SKIP,
    DO_REMARK,
    DO_WARNING,
    DO_LET,
    DO_FOR_EACH,
    DO_IF,
    DO_WHILE,
    DO_SETUP,
    DO_VERIFY,
    DO_DELEGATE,
    DO_RUN
} Directive;

typedef struct Instruction {
    Directive directive;
    Place place;
    const char *sql; /* with its {holes} */
    Routine *routine;
    /* The index of the first instruction after its own nested ones, and after its @else ones. */
    int otherwise, end;
} Instruction;

typedef struct Definition {
    const char *name;
    Slot *slots;
    Setting *settings;
    Instruction *instructions; /* with procedures spelt out where they are called */
    int slot_count, setting_count, instruction_count;
    bool edits, is_matcher, may_delegate;
    bool is_built_in;
    bool is_raw; /* it edits with SQL that a user wrote: see STEP_RAW */
} Definition;

/* source_open(), for an op file or a procedure. */
int opfile_open(Source *source, Diagnostics *diagnostics, const char *path);
/* Reads an op file into the transformer's arena. Procedures are looked for in `folder`, which is
 * NULL for a built-in file. */
int opfile_parse(Transformer *transformer, const char *path, const char *text, const char *folder,
                 Definition **definition);

/* The op of that name, built in or added; NULL if it is not native. */
int definition_find(Transformer *transformer, const char *name, const Definition **definition);

/* The built-in file sql/transform/ops/PREFIXNAME.sql, or NULL. */
const struct EmbeddedFile *opfile_built_in(const char *prefix, const char *name);

/* The index of the slot of that name, or -1. */
int definition_slot(const Definition *definition, const char *name, size_t length);

/* NULL if the attribute is of the setting's kind, or else what it should be: "float attribute". */
const char *setting_mismatch(const Setting *setting, const Attribute *attribute);

#endif
