/* Reading an op file into a list of instructions. */
#include "transform/opfile/reader.h"

#include "base/system/source.h"
#include "transform/opfile/sql_text.h"

enum { MOST_INSTRUCTIONS = 10000 };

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

static int instruction_count(const Builder *builder) {
    return (int)BUFFER_COUNT(&builder->instructions, Instruction);
}

int add_instruction(Reader *reader, Instruction instruction) {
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
    instruction.frame = reader->frame->number;
    builder->definition.may_delegate |= directive == DO_DELEGATE;
    buffer_append(&builder->instructions, &instruction, sizeof instruction);
    return buffer_status(&builder->instructions);
}

static int check_hole(Reader *reader) {
    size_t length = strcspn(reader->next + 1, "} \t\r\n");
    TRY(check_handle(reader, reader->place, reader->next + 1, length));
    return reader->next[1 + length] == '}' ? IRDB_OK : REFUSE(reader, "this '{' has no '}'");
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
    TRY(instruction.sql ? track_parameters(reader, &instruction) : IRDB_NOMEM);
    return add_instruction(reader, instruction);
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

static int read_directive(Reader *reader) {
    int choice = take_one_of(reader, QUERY_DIRECTIVES);
    if (choice >= 0) {
        TRY(end_directive(reader));
        return read_statement(reader, (Directive)choice);
    }
    if ((choice = take_one_of(reader, HEADER_KEYS)) >= 0)
        TRY(read_header_line(reader, choice));
    else if ((choice = take_one_of(reader, (const char *[]){"end", "else", NULL})) >= 0)
        TRY(close_nested(reader, choice == 1));
    else if ((choice = take_one_of(reader, PROCEDURE_KEYS)) >= 0)
        return REFUSE(reader, "@%s belongs at the top of a procedure", PROCEDURE_KEYS[choice]);
    else if (take(reader, "call"))
        TRY(read_call(reader));
    else if (take(reader, "run"))
        TRY(read_routine(reader));
    else
        return REFUSE(reader, "unknown directive '@%.*s'", (int)strcspn(reader->next, "\r\n"),
                      reader->next);
    return end_directive(reader);
}

int read_body(Reader *reader) {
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

static int finish(Builder *builder, OpFile **result) {
    Arena *arena = &builder->transformer->arena;
    OpFile *definition = &builder->definition;
    definition->is_raw = definition->edits && (!definition->is_built_in ||
                                               !strcmp(definition->name, "transform.sql.exec"));
    definition->slots = arena_copy(arena, buffer_text(&builder->slots), builder->slots.length + 1);
    definition->attributes =
        arena_copy(arena, buffer_text(&builder->attributes), builder->attributes.length + 1);
    definition->attribute_count = (int)BUFFER_COUNT(&builder->attributes, DeclaredAttribute);
    definition->instructions =
        arena_copy(arena, buffer_text(&builder->instructions), builder->instructions.length + 1);
    definition->instruction_count = instruction_count(builder);
    *result = arena_copy(arena, definition, sizeof *definition);
    return *result && definition->slots && definition->attributes && definition->instructions
               ? IRDB_OK
               : IRDB_NOMEM;
}

int opfile_parse(Transformer *transformer, const char *path, const char *text, const char *folder,
                 OpFile **definition) {
    Builder builder = {.transformer = transformer,
                       .folder = folder,
                       .definition = {.is_built_in = !folder, .frame_count = 1}};
    Frame frame = {0};
    int status = read_body(&(Reader){.builder = &builder,
                                     .frame = &frame,
                                     .next = text,
                                     .place = {path, 1, 1},
                                     .is_built_in = !folder});
    if (status == IRDB_OK && !builder.definition.name)
        status = FAIL(transformer->ir->diagnostics, ((Place){path, 1, 1}),
                      "expected '-- @op NAME' in this op file");
    if (status == IRDB_OK)
        status = finish(&builder, definition);
    frame_free(&frame);
    buffer_free(&builder.slots);
    buffer_free(&builder.attributes);
    buffer_free(&builder.instructions);
    return status;
}
