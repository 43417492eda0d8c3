/* What the files that read an op file share: reader.c has the words, header.c the op's header,
 * procedure.c the calls and the procedures' headers, and opfile.c the statements. */
#ifndef TRANSFORM_OPFILE_READER_H
#define TRANSFORM_OPFILE_READER_H

#include "transform/opfile/opfile.h"

enum { DEEPEST_NESTING = 32, LONGEST_WORD = 127 };

/* An op file being read. */
typedef struct Builder {
    Transformer *transformer;
    const char *folder;
    OpFile definition;
    Buffer slots, attributes, instructions;
    int open[DEEPEST_NESTING]; /* the instructions whose @end has not come yet */
    int open_count;
} Builder;

/* A name in a procedure's header. */
typedef struct DeclaredName {
    const char *name;
    Place place;
} DeclaredName;

/* The parameters of the op, which is number 0, or of one call of a procedure. */
typedef struct Frame {
    int number;
    Buffer inputs, outputs, handles; /* of Declared */
    /* Only SQLite can name a statement's columns, and only once a script has made the tables. So
     * this has, in lower case, each word of the statements so far that set parameters. A name that
     * is not among them is surely not set, unless a column is not spelt out, as in SELECT *. */
    Map words;
    bool has_unnamed_columns;
} Frame;

/* A point in the op file, or in a procedure that it calls. */
typedef struct Reader {
    Builder *builder;
    Frame *frame;
    const char *next;
    Place place;
    int call_depth, outer_open_count;
    bool is_built_in;  /* the file is */
    bool shares_frame; /* it is a procedure that has its caller's parameters */
    char word[LONGEST_WORD + 1];
} Reader;

#define REFUSE_AT(reader, place, ...)                                                              \
    FAIL((reader)->builder->transformer->ir->diagnostics, place, __VA_ARGS__)
#define REFUSE(reader, ...) REFUSE_AT(reader, (reader)->place, __VA_ARGS__)

/* ---- reader.c ---- */

void advance_to(Reader *reader, const char *end);
void skip_blanks(Reader *reader);
void skip_line(Reader *reader);
/* Stops at a statement, a directive or the end. */
void skip_comments(Reader *reader);
/* Takes `words` if they come next. */
bool take(Reader *reader, const char *words);
/* The index of the choice that came next, or -1. */
int take_one_of(Reader *reader, const char *const *choices);
/* Reads a name into reader->word. It may hold letters, digits, _ and the characters of `extra`. */
int read_word(Reader *reader, const char *extra);
/* The same, and gives a copy that lasts. */
int read_name(Reader *reader, const char *extra, const char **name);
/* Where the directive's name begins, if `text` is a comment that is one; else NULL. */
const char *directive_at(const char *text);
/* Fails unless the line ends here. */
int end_directive(Reader *reader);

/* ---- header.c ---- */

/* The directives of an op's header, and then NULL. */
extern const char *const HEADER_KEYS[];
/* Reads what follows HEADER_KEYS[key]. */
int read_header_line(Reader *reader, int key);

/* ---- procedure.c ---- */

/* The directives of a procedure's header, and then NULL. */
extern const char *const PROCEDURE_KEYS[];
/* Reads what follows @call, and adds the procedure's instructions. */
int read_call(Reader *reader);
/* Fails unless the file being read may use the handle. */
int check_handle(Reader *reader, Place place, const char *name, size_t length);
/* Fails if a statement of a procedure reads a parameter that cannot have been set, and notes those
 * that it may set. */
int track_parameters(Reader *reader, const Instruction *statement);
void frame_free(Frame *frame);

/* ---- opfile.c ---- */

/* Reads statements and directives to the end of the file. */
int read_body(Reader *reader);
int add_instruction(Reader *reader, Instruction instruction);

#endif
