/* Procedures. Each call is spelt out among the op's instructions, with a frame of parameters of its
 * own: DO_ENTER copies the inputs into that, and DO_RETURN copies the outputs back. */
#include "transform/opfile/reader.h"

#include "base/embedded.h"
#include "base/system/source.h"
#include "transform/opfile/sql_text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEEPEST_CALL = 8 };

const char *const PROCEDURE_KEYS[] = {"input", "output", "handle", NULL};

/* A @call being read. */
typedef struct ProcedureCall {
    Reader *caller;
    const char *name;
    Place place;
    bool has_brackets;
    Buffer arguments, results; /* of Assignment */
    Frame frame;
} ProcedureCall;

void frame_free(Frame *frame) {
    buffer_free(&frame->inputs);
    buffer_free(&frame->outputs);
    buffer_free(&frame->handles);
    map_free(&frame->words);
}

/* ---- What a file can see ---- */

static bool is_declared(const Buffer *list, const char *name, size_t length) {
    for (size_t i = 0; i < BUFFER_COUNT(list, DeclaredName); i++) {
        const char *declared = BUFFER_ITEMS(list, DeclaredName)[i].name;
        if (!strncmp(declared, name, length) && !declared[length])
            return true;
    }
    return false;
}

int check_handle(Reader *reader, Place place, const char *name, size_t length) {
    if (reader->frame->number && !is_declared(&reader->frame->handles, name, length))
        return REFUSE_AT(reader, place, "no @handle is named '%.*s'", (int)length, name);
    if (definition_slot(&reader->builder->definition, name, length) < 0)
        return REFUSE_AT(reader, place, "no @operand or @result is named '%.*s'", (int)length,
                         name);
    return IRDB_OK;
}

/* The parameters of built-in ops are checked by the tests, and not on each run. */
static bool checks_parameters(const Reader *reader) {
    return !reader->builder->definition.is_built_in;
}

static size_t lower_case(char lower[LONGEST_WORD], const char *word, size_t length) {
    length = length < LONGEST_WORD ? length : LONGEST_WORD;
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)word[i]);
    return length;
}

static int note_word(Reader *reader, const char *word, size_t length) {
    char lower[LONGEST_WORD];
    length = lower_case(lower, word, length);
    if (!checks_parameters(reader) || map_get(&reader->frame->words, lower, length))
        return IRDB_OK;
    char *key = arena_text(&reader->builder->transformer->arena, lower, length);
    return key ? map_put(&reader->frame->words, key, length, key) : IRDB_NOMEM;
}

/* Whether it is :unit, :self, an attribute that the file can see, or like :HANDLE_type. */
static bool is_predefined(const Reader *reader, const char *name) {
    const Builder *builder = reader->builder;
    const Frame *frame = reader->frame;
    for (size_t i = 0; !frame->number && i < BUFFER_COUNT(&builder->attributes, DeclaredAttribute);
         i++)
        if (!strcmp(BUFFER_ITEMS(&builder->attributes, DeclaredAttribute)[i].name, name))
            return true;
    const char *suffix = strrchr(name, '_');
    if (!suffix)
        return !strcmp(name, "unit") || !strcmp(name, "self");
    size_t length = (size_t)(suffix - name);
    return frame->number ? is_declared(&frame->handles, name, length)
                         : definition_slot(&builder->definition, name, length) >= 0;
}

static bool may_be_set(const Reader *reader, const char *name) {
    char lower[LONGEST_WORD];
    size_t length = lower_case(lower, name, strlen(name));
    return !checks_parameters(reader) || reader->frame->has_unnamed_columns ||
           map_get(&reader->frame->words, lower, length) || is_predefined(reader, name);
}

static int check_reads(Reader *reader, const Instruction *statement) {
    for (const char *token = statement->sql, *end; *token; token = end) {
        end = sql_skip_token(token);
        if (*token != ':' || end - token > LONGEST_WORD)
            continue;
        char name[LONGEST_WORD] = "";
        memcpy(name, token + 1, (size_t)(end - token) - 1);
        if (!may_be_set(reader, name))
            return REFUSE_AT(reader, place_within(statement->place, statement->sql, token),
                             ":%s is neither an @input nor a column of an earlier directive", name);
    }
    return IRDB_OK;
}

static int note_columns(Reader *reader, const char *sql) {
    const char *previous = sql;
    for (const char *token = sql, *end; *token; token = end) {
        end = sql_skip_token(token);
        if (strchr(" \t\r\n-/", *token))
            continue;
        reader->frame->has_unnamed_columns |=
            sql_token_is(token, "VALUES") ||
            (*token == '*' &&
             (strchr(",.", *previous) || sql_token_is(previous, "SELECT") ||
              sql_token_is(previous, "DISTINCT") || sql_token_is(previous, "ALL") ||
              sql_token_is(previous, "RETURNING")));
        size_t quote = strchr("'\"`[", *token) && end - token > 1;
        TRY(note_word(reader, token + quote, (size_t)(end - token) - 2 * quote));
        previous = token;
    }
    return IRDB_OK;
}

int track_parameters(Reader *reader, const Instruction *statement) {
    if (!checks_parameters(reader))
        return IRDB_OK;
    if (reader->frame->number)
        TRY(check_reads(reader, statement));
    return sets_parameters(statement->directive) ? note_columns(reader, statement->sql) : IRDB_OK;
}

/* ---- A procedure's header ---- */

/* NAME, NAME... and then perhaps a comment. */
static int read_declared(Reader *reader, Buffer *list) {
    do {
        skip_blanks(reader);
        DeclaredName declared = {.place = reader->place};
        TRY(read_name(reader, "", &declared.name));
        if (is_declared(list, declared.name, strlen(declared.name)))
            return REFUSE_AT(reader, declared.place, "'%s' is declared twice", declared.name);
        buffer_append(list, &declared, sizeof declared);
    } while (take(reader, ","));
    if (take(reader, "--"))
        skip_line(reader);
    TRY(end_directive(reader));
    return buffer_status(list);
}

static int read_procedure_header(Reader *reader, Frame *frame) {
    Buffer *lists[] = {&frame->inputs, &frame->outputs, &frame->handles};
    for (skip_comments(reader); directive_at(reader->next); skip_comments(reader)) {
        Reader ahead = *reader;
        advance_to(&ahead, directive_at(ahead.next));
        int key = take_one_of(&ahead, PROCEDURE_KEYS);
        if (key < 0)
            break;
        *reader = ahead;
        TRY(read_declared(reader, lists[key]));
    }
    return IRDB_OK;
}

/* ---- A call's arguments ---- */

static const Assignment *find_argument(const ProcedureCall *call, const char *name) {
    for (size_t i = 0; i < BUFFER_COUNT(&call->arguments, Assignment); i++)
        if (!strcmp(BUFFER_ITEMS(&call->arguments, Assignment)[i].name, name))
            return BUFFER_ITEMS(&call->arguments, Assignment) + i;
    return NULL;
}

static int read_argument_value(Reader *reader, Assignment *argument) {
    if (take(reader, ":"))
        return read_name(reader, "", &argument->source);
    const char *start = reader->next;
    size_t length = *start == '\'' ? strcspn(start + 1, "'\n") : 0;
    if (*start == '\'' && start[length + 1] == '\'') {
        const char *text = arena_text(&reader->builder->transformer->arena, start + 1, length);
        argument->constant = arg_text(text);
        advance_to(reader, start + length + 2);
        return text ? IRDB_OK : IRDB_NOMEM;
    }
    char *end = NULL;
    errno = 0;
    argument->constant = arg_integer(strtoll(start, &end, 10));
    if (end == start || errno || isspace((unsigned char)*start))
        return REFUSE(reader, "expected a :parameter, a 64-bit integer or 'text'");
    advance_to(reader, end);
    return IRDB_OK;
}

/* INPUT = VALUE, ... and the closing bracket. */
static int read_arguments(ProcedureCall *call) {
    Reader *reader = call->caller;
    while (!take(reader, ")")) {
        if (call->arguments.length && !take(reader, ","))
            return REFUSE(reader, "expected ',' or ')'");
        skip_blanks(reader);
        Assignment argument = {.place = reader->place};
        TRY(read_name(reader, "", &argument.name));
        if (find_argument(call, argument.name))
            return REFUSE_AT(reader, argument.place, "'%s' is given twice", argument.name);
        if (!take(reader, "="))
            return REFUSE(reader, "expected '=' and a value for '%s'", argument.name);
        TRY(read_argument_value(reader, &argument));
        buffer_append(&call->arguments, &argument, sizeof argument);
        TRY(buffer_status(&call->arguments));
    }
    return IRDB_OK;
}

/* Holds the call against the header. An input that it leaves out gets the caller's parameter of
 * the same name. */
static int complete_arguments(ProcedureCall *call) {
    Reader *caller = call->caller;
    const Frame *frame = &call->frame;
    for (size_t i = 0; i < BUFFER_COUNT(&frame->handles, DeclaredName); i++) {
        const char *name = BUFFER_ITEMS(&frame->handles, DeclaredName)[i].name;
        TRY(check_handle(caller, call->place, name, strlen(name)));
    }
    for (size_t i = 0; i < BUFFER_COUNT(&frame->inputs, DeclaredName); i++) {
        const char *name = BUFFER_ITEMS(&frame->inputs, DeclaredName)[i].name;
        if (!find_argument(call, name))
            BUFFER_PUSH(&call->arguments, Assignment, name, name, .place = call->place);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&call->arguments, Assignment); i++) {
        const Assignment *argument = BUFFER_ITEMS(&call->arguments, Assignment) + i;
        if (!is_declared(&frame->inputs, argument->name, strlen(argument->name)))
            return REFUSE_AT(caller, argument->place, "%s has no @input named '%s'", call->name,
                             argument->name);
        if (argument->source && !may_be_set(caller, argument->source))
            return REFUSE_AT(caller, argument->place, UNSET_INPUT, argument->name,
                             argument->source);
    }
    return buffer_status(&call->arguments);
}

/* ---- Spelling a call out ---- */

/* Adds an instruction that sets parameters of the reader's frame from those of `source`. */
static int add_assignments(Reader *reader, Directive directive, const Frame *source,
                           const Buffer *list) {
    Instruction instruction = {.directive = directive,
                               .place = reader->place,
                               .assignments = arena_copy(&reader->builder->transformer->arena,
                                                         buffer_text(list), list->length + 1),
                               .assignment_count = (int)BUFFER_COUNT(list, Assignment),
                               .source_frame = source->number};
    TRY(instruction.assignments ? buffer_status(list) : IRDB_NOMEM);
    for (int i = 0; i < instruction.assignment_count; i++)
        TRY(note_word(reader, instruction.assignments[i].name,
                      strlen(instruction.assignments[i].name)));
    return add_instruction(reader, instruction);
}

static int read_in_own_frame(ProcedureCall *call, Reader *callee) {
    Frame *frame = callee->frame = &call->frame;
    frame->number = callee->builder->definition.frame_count++;
    TRY(complete_arguments(call));
    TRY(add_assignments(callee, DO_ENTER, call->caller->frame, &call->arguments));
    TRY(read_body(callee));
    for (size_t i = 0; i < BUFFER_COUNT(&frame->outputs, DeclaredName); i++) {
        const DeclaredName *output = BUFFER_ITEMS(&frame->outputs, DeclaredName) + i;
        if (!may_be_set(callee, output->name))
            return REFUSE_AT(callee, output->place, UNSET_OUTPUT, output->name);
        BUFFER_PUSH(&call->results, Assignment, output->name, output->name, .place = output->place);
    }
    return add_assignments(call->caller, DO_RETURN, frame, &call->results);
}

/* Whether the file is a built-in procedure that a user's op runs among its own parameters. That op
 * may read any parameter that the procedure sets, and may replace the procedures that it calls. */
static bool is_included_built_in(const Reader *reader) {
    return reader->is_built_in && reader->shares_frame;
}

static int read_procedure(ProcedureCall *call, const char *path, const char *text,
                          bool is_built_in) {
    const Reader *caller = call->caller;
    Reader callee = {.builder = caller->builder,
                     .frame = caller->frame,
                     .next = text,
                     .place = {path, 1, 1},
                     .call_depth = caller->call_depth + 1,
                     .outer_open_count = caller->builder->open_count,
                     .is_built_in = is_built_in};
    const Frame *frame = &call->frame;
    TRY(read_procedure_header(&callee, &call->frame));
    bool has_header = frame->inputs.length || frame->outputs.length || frame->handles.length;
    callee.shares_frame =
        (is_built_in || !has_header) && (!call->has_brackets || is_included_built_in(caller));
    if (!callee.shares_frame)
        return read_in_own_frame(call, &callee);
    if (call->arguments.length)
        TRY(add_assignments(&callee, DO_ASSIGN, caller->frame, &call->arguments));
    return read_body(&callee);
}

static int open_procedure(ProcedureCall *call) {
    Reader *caller = call->caller;
    Transformer *transformer = caller->builder->transformer;
    const char *folder =
        !caller->is_built_in || is_included_built_in(caller) ? caller->builder->folder : NULL;
    const char *path =
        folder ? arena_printf(&transformer->arena, "%s/_%s.sql", folder, call->name) : NULL;
    if (folder && !path)
        return IRDB_NOMEM;
    if (!path || access(path, F_OK) != 0) {
        const EmbeddedFile *file = opfile_built_in("_", call->name);
        return file ? read_procedure(call, file->path, file->text, true)
                    : REFUSE(caller, "there is no procedure file _%s.sql", call->name);
    }
    Source source;
    int status = opfile_open(&source, transformer->ir->diagnostics, path);
    if (status == IRDB_OK)
        status = read_procedure(call, path, source.text, false);
    source_close(&source);
    return status;
}

int read_call(Reader *reader) {
    skip_blanks(reader);
    ProcedureCall call = {.caller = reader, .place = reader->place};
    TRY(read_name(reader, ".-", &call.name));
    if (reader->call_depth == DEEPEST_CALL)
        return REFUSE(reader, "procedures may be nested at most %d deep, and may not recur",
                      DEEPEST_CALL);
    call.has_brackets = take(reader, "(");
    int status = call.has_brackets ? read_arguments(&call) : IRDB_OK;
    if (status == IRDB_OK)
        status = open_procedure(&call);
    buffer_free(&call.arguments);
    buffer_free(&call.results);
    frame_free(&call.frame);
    return status;
}
