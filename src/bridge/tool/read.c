/* A text is tried in up to four ways: by the parser alone; whole, by the tool; for a script with
 * spellings that only irdb reads, by the parser with the tool reading each unknown op; and by the
 * parser, which holds each unknown op as written. */
#include "bridge/tool/read.h"

#include "bridge/tool/messages.h"
#include "model/text.h"

#include <stdlib.h>

/* ---- A piece of the user's text, as the tool reads it ---- */

typedef struct Translation {
    OptTool *tool;
    Place start;      /* where the piece is in the user's file */
    int header_lines; /* how many lines come before it, which all stand for `start` */
    ToolRun run;
    Messages messages;
    Buffer text; /* generic form, located in the user's file */
} Translation;

static Place user_place(const Translation *translation, int line, int column) {
    Place place = translation->start;
    if (line == 0)
        return (Place){place.file, 0, 0};
    if (line > translation->header_lines) {
        place.line += line - translation->header_lines - 1;
        place.column = column;
    }
    return place;
}

static void put_relocated(const Translation *translation, const Buffer *mark, Buffer *out) {
    const char *rest = translation->run.output.text;
    const char *file = translation->start.file;
    for (const char *found; (found = strstr(rest, mark->data));) {
        char *end = NULL;
        long line = strtol(found + mark->length, &end, 10);
        long column = *end == ':' ? strtol(end + 1, &end, 10) : 0;
        Place place = user_place(translation, (int)line, (int)column);
        buffer_append(out, rest, (size_t)(found - rest));
        put_string_literal(out, file, strlen(file));
        buffer_printf(out, ":%d:%d", place.line, place.column);
        rest = end;
    }
    buffer_puts(out, rest);
}

static int relocate_output(Translation *translation) {
    Buffer mark = {0};
    put_string_literal(&mark, translation->run.input_path, strlen(translation->run.input_path));
    buffer_putc(&mark, ':');
    int status = buffer_status(&mark);
    if (status == IRDB_OK)
        put_relocated(translation, &mark, &translation->text);
    buffer_free(&mark);
    source_close(&translation->run.output);
    return status == IRDB_OK ? buffer_status(&translation->text) : status;
}

/* mlir-opt 22 complains of each `// expected-error` comment even without --verify-diagnostics, so
 * it gets a copy in which they are disguised. */
static int hide_expectations(Arena *arena, const char **text, size_t length) {
    static const char MARK[] = "expected-";
    if (is_bytecode(*text) || !memmem(*text, length, MARK, strlen(MARK)))
        return IRDB_OK;
    char *next = arena_text(arena, *text, length);
    if (!next)
        return IRDB_NOMEM;
    *text = next;
    for (bool is_comment = false; *next; next++) {
        is_comment = *next != '\n' && (is_comment || starts_with(next, "//"));
        if (is_comment && starts_with(next, MARK))
            *next = ' ';
        else if (!is_comment && *next == '"' && skip_string(next))
            next += skip_string(next) - next - 1;
    }
    return IRDB_OK;
}

static const char *const UNVERIFIED[] = {"--mlir-very-unsafe-disable-verifier-on-parsing",
                                         "--verify-each=false", NULL};

/* Reports nothing unless the tool could not be run to its end. */
static int translate(Translation *translation, const char *text, size_t length,
                     const char *const *flags) {
    ToolRun *run = &translation->run;
    *run = (ToolRun){
        .input = text, .input_length = length, .flags = flags, .place = translation->start};
    TRY(hide_expectations(&run->arena, &run->input, length));
    TRY(tool_ask(translation->tool, run));
    /* MLIR 19 has no way to read without verifying. */
    if (flags == UNVERIFIED && tool_lacks_flag(run, UNVERIFIED[0])) {
        tool_run_free(run);
        return translate(translation, text, length, &UNVERIFIED[1]);
    }
    TRY(messages_parse(run, &translation->messages));
    for (size_t i = 0; i < translation->messages.count; i++) {
        Place *place = &translation->messages.items[i].place;
        if (place->file && !strcmp(place->file, run->input_path))
            *place = user_place(translation, place->line, place->column);
    }
    return run->exit_status == 0 ? relocate_output(translation) : IRDB_OK;
}

static int conclude(const Translation *translation) {
    return messages_conclude(translation->tool, &translation->run, translation->messages);
}

static void translation_free(Translation *translation) {
    tool_run_free(&translation->run);
    buffer_free(&translation->text);
}

/* ---- One op at a time ---- */

/* The op is out of its context, so it is verified later, with the rest of its script. */
static int translate_op(void *tool, const Buffer *text, Place start, Buffer *generic) {
    Translation translation = {.tool = tool, .start = start, .header_lines = 1};
    int status = translate(&translation, text->data, text->length, UNVERIFIED);
    if (status == IRDB_OK)
        status = conclude(&translation);
    buffer_append(generic, translation.text.data, translation.text.length);
    translation_free(&translation);
    return status == IRDB_OK ? buffer_status(generic) : status;
}

/* ---- The four ways ---- */

typedef struct Reader Reader;
struct Reader {
    OptTool *tool;
    const Source *source;
    const ParseOptions *options;
    const char *const *flags; /* for the tool, when it reads the whole */
    /* Parses, or imports. `is_helped` says that the tool has a part in it. */
    int (*consume)(Reader *reader, const Source *source, const ParseOptions *options,
                   bool is_helped);
    ToolNeed needs_tool; /* set by `consume` */
    bool is_refused;     /* the tool ran to its end, and found fault with the text */

    Command *command;
    Import *import;

    Context *context;
    Arena *arena;
    Parsed *parsed;
};

/* Whether the tool failed while parsing a script, and not while verifying or in the payload. */
static bool may_be_own_spelling(const Translation *translation, const char *text, size_t length) {
    static const char PREFIX[] = "transform.";
    const char *script = memmem(text, length, PREFIX, strlen(PREFIX));
    Messages messages = translation->messages;
    return script && messages.count > 0 && !strstr(messages.items[0].text, "' op ") &&
           messages.items[0].place.line >= place_within(translation->start, text, script).line;
}

static int read_by_op(Reader *reader) {
    ParseOptions options = *reader->options;
    options.holding = HOLD_NOTHING;
    options.translate = translate_op;
    options.translate_context = reader->tool;
    return reader->consume(reader, reader->source, &options, true);
}

static int note_tool_output(const OptTool *tool, int status) {
    if (status == IRDB_ERROR)
        diagnose(tool->db->diagnostics, IRDB_NOTE, NOWHERE,
                 "this is in the text that the opt tool '%s' wrote", tool_name(tool));
    return status;
}

static int read_whole(Reader *reader, Translation *translation) {
    const Source *source = reader->source;
    const char *text = source->text + reader->options->begin;
    size_t length =
        (reader->options->end ? reader->options->end : source->length) - reader->options->begin;
    translation->start =
        (Place){source->name, reader->options->begin ? reader->options->first_line : 1, 1};
    TRY(translate(translation, text, length, reader->flags));
    reader->is_refused = translation->run.exit_status && translation->messages.count &&
                         translation->messages.items[0].place.file;
    if (translation->run.exit_status && may_be_own_spelling(translation, text, length))
        return read_by_op(reader);
    TRY(conclude(translation));
    Source generic = {
        .name = "<opt tool>", .text = translation->text.data, .length = translation->text.length};
    return reader->consume(reader, &generic, &(ParseOptions){.original = source}, true);
}

static int read_with_tool(Reader *reader) {
    if (reader->options->is_fragment)
        return read_by_op(reader);
    Translation translation = {.tool = reader->tool};
    int status = read_whole(reader, &translation);
    translation_free(&translation);
    return status;
}

/* Keeps what is said in `said`. */
static int read_quietly(Reader *reader, int (*read)(Reader *reader), Capture *said) {
    Diagnostics *diagnostics = reader->tool->db->diagnostics;
    capture_begin(diagnostics, said);
    return capture_end(diagnostics, said, read(reader));
}

static int read_exactly(Reader *reader) {
    ParseOptions options = *reader->options;
    options.holding = HOLD_NOTHING;
    return reader->consume(reader, reader->source, &options, false);
}

static int read_holding(Reader *reader) {
    return reader->consume(reader, reader->source, reader->options, false);
}

static const char *first_error(const Capture *said) {
    for (size_t i = 0; i < BUFFER_COUNT(&said->items, irdb_diagnostic); i++) {
        const irdb_diagnostic *item = &BUFFER_ITEMS(&said->items, irdb_diagnostic)[i];
        if (item->severity == IRDB_FAILURE)
            return item->message;
    }
    return "";
}

/* A tool that finds the IR invalid has read its syntax, and has the last word. One that is
 * missing or broken is an error too. */
static bool may_hold_after(const Reader *reader, const Capture *by_tool) {
    const char *error = first_error(by_tool);
    return reader->is_refused && reader->options->holding != HOLD_NOTHING &&
           !is_bytecode(reader->source->text) && !(*error == '\'' && strstr(error, "' op "));
}

static bool lacks_dialect(const Capture *by_tool) {
    return strstr(first_error(by_tool), "not found for custom op") != NULL;
}

static int note_refusal(const Reader *reader, const Capture *by_tool) {
    Tally *tally = reader->options->tally;
    if (!tally || tally->refusal.length || lacks_dialect(by_tool))
        return IRDB_OK;
    buffer_printf(&tally->refusal, "the opt tool '%s' could not read them: %s",
                  tool_name(reader->tool), first_error(by_tool));
    return buffer_status(&tally->refusal);
}

enum { EXACTLY, BY_TOOL, HOLDING, WAY_COUNT };

/* Sets *way to the way whose words count. */
static int read_in_turn(Reader *reader, Capture said[WAY_COUNT], int *way) {
    int status = read_quietly(reader, read_exactly, &said[ *way = EXACTLY]);
    ToolNeed need = reader->needs_tool;
    if (status != IRDB_ERROR || (need == TOOL_NO_HELP && reader->options->holding != HOLD_ANYTHING))
        return status;
    status = read_quietly(reader, read_with_tool, &said[BY_TOOL]);
    *way = status != IRDB_ERROR || need == TOOL_NEEDED ? BY_TOOL : EXACTLY;
    if (status != IRDB_ERROR || !may_hold_after(reader, &said[BY_TOOL]))
        return status;
    status = read_quietly(reader, read_holding, &said[HOLDING]);
    bool gets_further =
        reader->needs_tool != TOOL_NEEDED && strstr(first_error(&said[BY_TOOL]), "' is unknown");
    if (status != IRDB_ERROR || *way == EXACTLY || lacks_dialect(&said[BY_TOOL]) || gets_further)
        *way = HOLDING;
    return status == IRDB_OK ? note_refusal(reader, &said[BY_TOOL]) : status;
}

static int read_text(Reader *reader) {
    bool has_tool = false;
    TRY(tool_exists(reader->tool, &has_tool));
    if (!has_tool)
        return read_holding(reader);
    Capture said[WAY_COUNT] = {0};
    int way = EXACTLY;
    int status = read_in_turn(reader, said, &way);
    for (int i = 0; i < WAY_COUNT; i++)
        capture_close(reader->tool->db->diagnostics, &said[i], i == way);
    return status;
}

static int consume_unit(Reader *reader, const Source *source, const ParseOptions *options,
                        bool is_helped) {
    Import import = *reader->import;
    import.source = source;
    import.parsing = *options;
    if (is_helped)
        TRY(tool_engine(reader->tool, &import.engine));
    int status = import_unit(reader->command, &import);
    reader->import->root = import.root;
    reader->needs_tool = import.needs_tool;
    return status;
}

int read_unit(OptTool *tool, Command *command, Import *import) {
    return read_text(&(Reader){.tool = tool,
                               .source = import->source,
                               .options = &import->parsing,
                               .consume = consume_unit,
                               .command = command,
                               .import = import});
}

/* A script has no use for resources, which would point into text that is about to go. */
static int consume_script(Reader *reader, const Source *source, const ParseOptions *options,
                          bool is_helped) {
    int status = parse_source(reader->context, reader->arena, source, options, reader->parsed);
    reader->needs_tool = reader->parsed->needs_tool;
    if (is_helped)
        reader->parsed->resources = NULL;
    return status;
}

int read_script(OptTool *tool, Context *context, Arena *arena, const Source *source,
                const ParseOptions *options, Parsed *parsed) {
    return read_text(&(Reader){.tool = tool,
                               .source = source,
                               .options = options,
                               .consume = consume_script,
                               .context = context,
                               .arena = arena,
                               .parsed = parsed});
}

static int consume_dump(Reader *reader, const Source *source, const ParseOptions *options,
                        bool is_helped) {
    (void)is_helped;
    int status = parse_source(reader->context, reader->arena, source, options, reader->parsed);
    reader->needs_tool = reader->parsed->needs_tool;
    TRY(status);
    for (Resource *resource = reader->parsed->resources; resource; resource = resource->next) {
        resource->value = arena_text(reader->arena, resource->value, resource->value_length);
        if (!resource->value)
            return IRDB_NOMEM;
    }
    return IRDB_OK;
}

int read_dump(OptTool *tool, Context *context, Arena *arena, const Source *source,
              const ParseOptions *options, Parsed *parsed) {
    return read_text(&(Reader){.tool = tool,
                               .source = source,
                               .options = options,
                               .flags = UNVERIFIED,
                               .consume = consume_dump,
                               .context = context,
                               .arena = arena,
                               .parsed = parsed});
}

int read_output(const OptTool *tool, Context *context, Arena *arena, const Source *output,
                Parsed *parsed) {
    return note_tool_output(tool, parse_source(context, arena, output, &(ParseOptions){0}, parsed));
}
