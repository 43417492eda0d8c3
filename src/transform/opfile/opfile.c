#include "transform/opfile/opfile.h"

#include "base/embedded.h"
#include "base/source.h"
#include "transform/opfile/sql_text.h"

#include <ctype.h>
#include <unistd.h>

enum { DEEPEST_NESTING = 32, DEEPEST_CALL = 8, MOST_INSTRUCTIONS = 10000, LONGEST_WORD = 127 };

static const char BLANKS[] = " \t\r";

const char *const HANDLE_KINDS[] = {"op", "value", "param", "any", NULL};

static const char *const SETTING_KINDS[] = {"integer", "float", "string",     "flag", "symbol",
                                            "type",    "list",  "dictionary", "text", NULL};

/* The directives that go with a statement, in the order of Directive. */
static const char *const QUERY_DIRECTIVES[] = {"",
                                               "fail silenceable",
                                               "fail definite",
                                               "skip",
                                               "remark",
                                               "warning",
                                               "let",
                                               "for each",
                                               "if",
                                               "while",
                                               "setup",
                                               "verify",
                                               "delegate",
                                               NULL};

/* An op file being read. */
typedef struct Builder {
    Transformer *transformer;
    const char *folder;
    Definition definition;
    Buffer slots, settings, instructions;
    int open[DEEPEST_NESTING]; /* the instructions whose @end has not come yet */
    int open_count;
} Builder;

/* A point in the op file, or in a procedure that it calls. */
typedef struct Reader {
    Builder *builder;
    const char *next;
    Place place;
    int call_depth, outer_open_count;
    char word[LONGEST_WORD + 1];
} Reader;

#define REFUSE(reader, ...)                                                                        \
    FAIL((reader)->builder->transformer->ir->diagnostics, (reader)->place, __VA_ARGS__)

static int read_file(Reader *reader);

int definition_slot(const Definition *definition, const char *name, size_t length) {
    for (int i = 0; i < definition->slot_count; i++)
        if (!strncmp(definition->slots[i].name, name, length) && !definition->slots[i].name[length])
            return i;
    return -1;
}

const char *setting_mismatch(const Setting *setting, const Attribute *attribute) {
    static const struct {
        AttributeKind kind;
        const char *phrase;
    } WANTED[] = {
        [SETTING_INTEGER] = {ATTRIBUTE_INTEGER, "64-bit signless integer attribute"},
        [SETTING_FLOAT] = {ATTRIBUTE_FLOAT, "float attribute"},
        [SETTING_STRING] = {ATTRIBUTE_STRING, "string attribute"},
        [SETTING_FLAG] = {ATTRIBUTE_UNIT, "unit attribute or bool attribute"},
        [SETTING_SYMBOL] = {ATTRIBUTE_SYMBOL, "symbol reference attribute"},
        [SETTING_TYPE] = {ATTRIBUTE_TYPE, "any type attribute"},
        [SETTING_LIST] = {ATTRIBUTE_ARRAY, "array attribute"},
        [SETTING_DICTIONARY] = {ATTRIBUTE_DICTIONARY, "dictionary of named attribute values"},
    };
    bool is_bool = attribute->kind == ATTRIBUTE_INTEGER && attribute->type->width == 1;
    bool is_integers =
        attribute->kind == ATTRIBUTE_DENSE_ARRAY && attribute->type->kind == TYPE_INTEGER;
    if (setting->kind == SETTING_TEXT || (setting->kind == SETTING_FLAG && is_bool) ||
        (setting->kind == SETTING_LIST && is_integers))
        return NULL;
    bool fits = attribute->kind == WANTED[setting->kind].kind && !attribute->is_wide;
    return fits ? NULL : WANTED[setting->kind].phrase;
}

/* ---- Words ---- */

static void advance_to(Reader *reader, const char *end) {
    reader->place = place_within(reader->place, reader->next, end);
    reader->next = end;
}

static void skip_blanks(Reader *reader) {
    advance_to(reader, reader->next + strspn(reader->next, BLANKS));
}

static void skip_line(Reader *reader) {
    advance_to(reader, reader->next + strcspn(reader->next, "\n"));
}

/* Takes `words` if they come next. */
static bool take(Reader *reader, const char *words) {
    skip_blanks(reader);
    size_t length = strlen(words);
    bool is_there = length && !strncmp(reader->next, words, length) &&
                    (words[0] == '=' || !isgraph((unsigned char)reader->next[length]));
    if (is_there)
        advance_to(reader, reader->next + length);
    return is_there;
}

/* The index of the choice that came next, or -1. */
static int take_one_of(Reader *reader, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (take(reader, choices[i]))
            return i;
    return -1;
}

/* Reads a name into reader->word. It may hold letters, digits, _ and the characters of `extra`. */
static int read_word(Reader *reader, const char *extra) {
    skip_blanks(reader);
    size_t length = 0;
    for (char next; (next = reader->next[length]) != '\0' && length < LONGEST_WORD; length++)
        if (!isalnum((unsigned char)next) && next != '_' && !strchr(extra, next))
            break;
    if (!length)
        return REFUSE(reader, "expected a name");
    memcpy(reader->word, reader->next, length);
    reader->word[length] = '\0';
    advance_to(reader, reader->next + length);
    return IRDB_OK;
}

static int read_name(Reader *reader, const char *extra, const char **name) {
    TRY(read_word(reader, extra));
    *name = arena_string(&reader->builder->transformer->arena, reader->word);
    return *name ? IRDB_OK : IRDB_NOMEM;
}

/* Where the directive's name begins, if `text` is a comment that is one; else NULL. */
static const char *directive_at(const char *text) {
    if (strncmp(text, "--", 2) != 0)
        return NULL;
    text += 2 + strspn(text + 2, BLANKS);
    return *text == '@' ? text + 1 : NULL;
}

/* Stops at a statement, a directive or the end. */
static void skip_comments(Reader *reader) {
    for (;;) {
        advance_to(reader, reader->next + strspn(reader->next, " \t\r\n;"));
        if (directive_at(reader->next) || !*reader->next || !strchr("-/", *reader->next) ||
            sql_skip_opaque(reader->next) == reader->next)
            return;
        advance_to(reader, sql_skip_opaque(reader->next));
    }
}

static int end_directive(Reader *reader) {
    skip_blanks(reader);
    if (*reader->next && *reader->next != '\n')
        return REFUSE(reader, "expected the end of the directive, saw '%.*s'",
                      (int)strcspn(reader->next, "\r\n"), reader->next);
    return IRDB_OK;
}

/* ---- The header ---- */

static int read_slot(Reader *reader, bool is_result) {
    Builder *builder = reader->builder;
    Slot slot = {.is_result = is_result};
    TRY(read_name(reader, "", &slot.name));
    if (definition_slot(&builder->definition, slot.name, strlen(slot.name)) >= 0)
        return REFUSE(reader, "there is already a handle named '%s'", slot.name);
    int kind = take_one_of(reader, HANDLE_KINDS);
    if (kind < 0)
        return REFUSE(reader, "expected the kind of handle: op, value, param or any");
    slot.kind = (HandleKind)kind;
    slot.is_consumed = !is_result && take(reader, "consumed");
    slot.arity = (Arity)(take_one_of(reader, (const char *[]){"optional", "variadic", NULL}) + 1);
    buffer_append(&builder->slots, &slot, sizeof slot);
    builder->definition.slots = BUFFER_ITEMS(&builder->slots, Slot);
    builder->definition.slot_count = (int)BUFFER_COUNT(&builder->slots, Slot);
    return buffer_status(&builder->slots);
}

static int read_default(Reader *reader, Setting *setting) {
    Ir *ir = reader->builder->transformer->ir;
    skip_blanks(reader);
    Capture reason = {0};
    capture_begin(ir->diagnostics, &reason);
    int status = attribute_from_text(ir->context, reader->next, strcspn(reader->next, "\r\n"),
                                     &setting->fallback);
    status = capture_end(ir->diagnostics, &reason, status);
    capture_free(&reason);
    if (status == IRDB_ERROR || (status == IRDB_OK && setting_mismatch(setting, setting->fallback)))
        return REFUSE(reader, "the default of '%s' is not an MLIR attribute of the kind %s",
                      setting->name, SETTING_KINDS[setting->kind]);
    skip_line(reader);
    return status;
}

static int read_setting(Reader *reader) {
    Setting setting = {0};
    TRY(read_name(reader, "", &setting.name));
    const Buffer *earlier = &reader->builder->settings;
    for (size_t i = 0; i < BUFFER_COUNT(earlier, Setting); i++)
        if (!strcmp(BUFFER_ITEMS(earlier, Setting)[i].name, setting.name))
            return REFUSE(reader, "there is already an attribute named '%s'", setting.name);
    int kind = take_one_of(reader, SETTING_KINDS);
    if (kind < 0)
        return REFUSE(reader, "expected the kind of attribute: integer, float, string, flag, "
                              "symbol, type, list, dictionary or text");
    setting.kind = (SettingKind)kind;
    if (take(reader, "="))
        TRY(read_default(reader, &setting));
    setting.is_optional = take(reader, "optional") || setting.fallback || kind == SETTING_FLAG;
    buffer_append(&reader->builder->settings, &setting, sizeof setting);
    return buffer_status(&reader->builder->settings);
}

static int read_op_name(Reader *reader) {
    const char **name = &reader->builder->definition.name;
    if (*name)
        return REFUSE(reader, "a file defines only one op");
    TRY(read_name(reader, ".$", name));
    if (!starts_with(*name, "transform."))
        return REFUSE(reader, "the op's name must begin with 'transform.'");
    return IRDB_OK;
}

enum { KEY_OP, KEY_SUMMARY, KEY_OPERAND, KEY_RESULT, KEY_ATTRIBUTE, KEY_EDITS, KEY_MATCHER };
static const char *const KEYS[] = {"op",        "summary", "operand", "result",
                                   "attribute", "edits",   "matcher", NULL};

static int read_header_line(Reader *reader, int key) {
    Definition *definition = &reader->builder->definition;
    if (reader->call_depth)
        return REFUSE(reader, "a procedure has no header, so no @%s", KEYS[key]);
    if (reader->builder->instructions.length)
        return REFUSE(reader, "@%s must come before the first statement", KEYS[key]);
    if (key == KEY_OP)
        return read_op_name(reader);
    if (key == KEY_OPERAND || key == KEY_RESULT)
        return read_slot(reader, key == KEY_RESULT);
    if (key == KEY_ATTRIBUTE)
        return read_setting(reader);
    if (key == KEY_SUMMARY)
        skip_line(reader);
    definition->edits |= key == KEY_EDITS;
    definition->is_matcher |= key == KEY_MATCHER;
    return IRDB_OK;
}

/* ---- The body ---- */

static int instruction_count(const Builder *builder) {
    return (int)BUFFER_COUNT(&builder->instructions, Instruction);
}

static int add_instruction(Reader *reader, Instruction instruction) {
    Builder *builder = reader->builder;
    Directive directive = instruction.directive;
    bool opens = directive == DO_FOR_EACH || directive == DO_IF || directive == DO_WHILE;
    if (!builder->definition.name)
        return REFUSE(reader, "expected '-- @op NAME' before the first statement");
    if (instruction_count(builder) == MOST_INSTRUCTIONS)
        return REFUSE(reader, "an op may have at most %d statements", MOST_INSTRUCTIONS);
    if (opens && builder->open_count == DEEPEST_NESTING)
        return REFUSE(reader, "directives may be nested at most %d deep", DEEPEST_NESTING);
    if (opens)
        builder->open[builder->open_count++] = instruction_count(builder);
    else
        instruction.otherwise = instruction.end = instruction_count(builder) + 1;
    builder->definition.may_delegate |= directive == DO_DELEGATE;
    buffer_append(&builder->instructions, &instruction, sizeof instruction);
    return buffer_status(&builder->instructions);
}

static int check_hole(Reader *reader) {
    size_t length = strcspn(reader->next + 1, "} \t\r\n");
    if (reader->next[1 + length] != '}' ||
        definition_slot(&reader->builder->definition, reader->next + 1, length) < 0)
        return REFUSE(reader, "no @operand or @result is named '%.*s'", (int)length,
                      reader->next + 1);
    return IRDB_OK;
}

static int read_statement(Reader *reader, Directive directive) {
    skip_comments(reader);
    if (!*reader->next || directive_at(reader->next))
        return REFUSE(reader, "expected a statement after @%s", QUERY_DIRECTIVES[directive]);
    const char *start = reader->next;
    Instruction instruction = {.directive = directive, .place = reader->place};
    while (*reader->next && *reader->next != ';') {
        if (directive_at(reader->next))
            return REFUSE(reader, "expected ';' before this directive");
        if (*reader->next == '{')
            TRY(check_hole(reader));
        const char *after = sql_skip_opaque(reader->next);
        advance_to(reader, after > reader->next ? after : after + 1);
    }
    instruction.sql =
        arena_text(&reader->builder->transformer->arena, start, (size_t)(reader->next - start));
    return instruction.sql ? add_instruction(reader, instruction) : IRDB_NOMEM;
}

static int close_nested(Reader *reader, bool is_else) {
    Builder *builder = reader->builder;
    if (builder->open_count == reader->outer_open_count)
        return REFUSE(reader, "@%s has no @for each, @if or @while before it",
                      is_else ? "else" : "end");
    Instruction *opener =
        BUFFER_ITEMS(&builder->instructions, Instruction) + builder->open[builder->open_count - 1];
    if (is_else && (opener->directive != DO_IF || opener->otherwise))
        return REFUSE(reader, "@else goes once, between @if and @end");
    opener->end = instruction_count(builder);
    opener->otherwise = opener->otherwise ? opener->otherwise : opener->end;
    builder->open_count -= !is_else;
    return IRDB_OK;
}

static int read_routine(Reader *reader) {
    TRY(read_word(reader, ""));
    Routine *routine = reader->builder->folder ? NULL : routine_find(reader->word);
    if (!routine)
        return REFUSE(reader, "there is no routine '%s' that this op may run", reader->word);
    return add_instruction(
        reader, (Instruction){.directive = DO_RUN, .place = reader->place, .routine = routine});
}

int opfile_open(Source *source, Diagnostics *diagnostics, const char *path) {
    TRY(source_open(source, diagnostics, path));
    return sql_refuse_hidden_text(diagnostics, (Place){path, 1, 1}, true, source->text,
                                  source->length);
}

static int read_procedure(const Reader *caller, const char *path, const char *text) {
    return read_file(&(Reader){.builder = caller->builder,
                               .next = text,
                               .place = {path, 1, 1},
                               .call_depth = caller->call_depth + 1,
                               .outer_open_count = caller->builder->open_count});
}

static int read_call(Reader *reader) {
    Transformer *transformer = reader->builder->transformer;
    const char *folder = reader->builder->folder;
    TRY(read_word(reader, ".-"));
    if (reader->call_depth == DEEPEST_CALL)
        return REFUSE(reader, "procedures may be nested at most %d deep, and may not recur",
                      DEEPEST_CALL);
    const char *path =
        folder ? arena_printf(&transformer->arena, "%s/_%s.sql", folder, reader->word) : NULL;
    if (folder && !path)
        return IRDB_NOMEM;
    if (!path || access(path, F_OK) != 0) {
        const EmbeddedFile *file = opfile_built_in("_", reader->word);
        return file ? read_procedure(reader, file->path, file->text)
                    : REFUSE(reader, "there is no procedure file _%s.sql", reader->word);
    }
    Source source;
    int status = opfile_open(&source, transformer->ir->diagnostics, path);
    if (status == IRDB_OK)
        status = read_procedure(reader, path, source.text);
    source_close(&source);
    return status;
}

static int read_directive(Reader *reader) {
    int choice = take_one_of(reader, QUERY_DIRECTIVES);
    if (choice >= 0) {
        TRY(end_directive(reader));
        return read_statement(reader, (Directive)choice);
    }
    if ((choice = take_one_of(reader, KEYS)) >= 0)
        TRY(read_header_line(reader, choice));
    else if ((choice = take_one_of(reader, (const char *[]){"end", "else", NULL})) >= 0)
        TRY(close_nested(reader, choice == 1));
    else if (take(reader, "call"))
        TRY(read_call(reader));
    else if (take(reader, "run"))
        TRY(read_routine(reader));
    else
        return REFUSE(reader, "unknown directive '@%.*s'", (int)strcspn(reader->next, "\r\n"),
                      reader->next);
    return end_directive(reader);
}

static int read_file(Reader *reader) {
    Builder *builder = reader->builder;
    for (skip_comments(reader); *reader->next; skip_comments(reader)) {
        const char *directive = directive_at(reader->next);
        if (directive)
            advance_to(reader, directive);
        TRY(directive ? read_directive(reader) : read_statement(reader, DO_STATEMENT));
    }
    if (builder->open_count == reader->outer_open_count)
        return IRDB_OK;
    const Instruction *opener =
        BUFFER_ITEMS(&builder->instructions, Instruction) + builder->open[builder->open_count - 1];
    reader->place = opener->place;
    return REFUSE(reader, "this @%s has no @end", QUERY_DIRECTIVES[opener->directive]);
}

static int finish(Builder *builder, Definition **result) {
    Arena *arena = &builder->transformer->arena;
    Definition *definition = &builder->definition;
    definition->is_raw = definition->edits && (!definition->is_built_in ||
                                               !strcmp(definition->name, "transform.sql.exec"));
    definition->slots = arena_copy(arena, buffer_text(&builder->slots), builder->slots.length + 1);
    definition->settings =
        arena_copy(arena, buffer_text(&builder->settings), builder->settings.length + 1);
    definition->setting_count = (int)BUFFER_COUNT(&builder->settings, Setting);
    definition->instructions =
        arena_copy(arena, buffer_text(&builder->instructions), builder->instructions.length + 1);
    definition->instruction_count = instruction_count(builder);
    *result = arena_copy(arena, definition, sizeof *definition);
    return *result && definition->slots && definition->settings && definition->instructions
               ? IRDB_OK
               : IRDB_NOMEM;
}

int opfile_parse(Transformer *transformer, const char *path, const char *text, const char *folder,
                 Definition **definition) {
    Builder builder = {
        .transformer = transformer, .folder = folder, .definition.is_built_in = !folder};
    int status = read_file(&(Reader){.builder = &builder, .next = text, .place = {path, 1, 1}});
    if (status == IRDB_OK && !builder.definition.name)
        status = FAIL(transformer->ir->diagnostics, ((Place){path, 1, 1}),
                      "expected '-- @op NAME' in this op file");
    if (status == IRDB_OK)
        status = finish(&builder, definition);
    buffer_free(&builder.slots);
    buffer_free(&builder.settings);
    buffer_free(&builder.instructions);
    return status;
}
