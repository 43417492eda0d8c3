/* The top level of a file: aliases, ops and resources. */
#include "syntax/parse/parser.h"

void add_resource(Parser *parser, ResourceList *list, Resource resource) {
    Resource *added = COPY(parser->context, parser->kept, Resource, &resource, 1);
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
}

static void parse_resource(Parser *parser, const char *section, const char *group) {
    const char *key = parse_name(parser, "identifier key for 'resource' entry");
    expect(parser, ':');
    Token value = parser->token;
    if (!at(parser, TOKEN_STRING) && !at_word(parser, "true") && !at_word(parser, "false"))
        fail_expected(parser, "a string, 'true' or 'false' for the resource's value");
    advance(parser);
    add_resource(parser, &parser->resources,
                 (Resource){section, group, key, value.text, value.length, NULL});
    release_text(parser);
}

static void parse_resource_section(Parser *parser) {
    if (!at_word(parser, "dialect_resources") && !at_word(parser, "external_resources"))
        fail_expected(parser, "'dialect_resources' or 'external_resources'");
    const char *section = parse_name(parser, "a section");
    expect(parser, ':');
    for (bool more = open_list(parser, '{', '}'); more; more = continue_list(parser, '}')) {
        const char *group = parse_name(parser, "identifier key for 'resource' entry");
        expect(parser, ':');
        for (bool rest = open_list(parser, '{', '}'); rest; rest = continue_list(parser, '}'))
            parse_resource(parser, section, group);
    }
}

static void parse_metadata(Parser *parser) {
    advance(parser);
    for (bool more = !at(parser, TOKEN_METADATA_END); more; more = accept(parser, ','))
        parse_resource_section(parser);
    if (!accept(parser, TOKEN_METADATA_END))
        fail_expected(parser, "',' or '#-}'");
}

typedef struct File {
    Parser parser;
    Op *root;
    Block *body; /* NULL while the root is a module of the text's own */
} File;

/* Makes a module around the top level, and moves into it the one that was the root so far. */
static void wrap_top_level(File *file) {
    Parser *parser = &file->parser;
    if (file->body)
        return;
    Op *first = file->root;
    /* The module goes around the deepest region of the op that has been read, too. */
    parser->region_depth = parser->deepest_region;
    enter_region(parser);
    parser->region_depth = 1;
    OpName *name = intern_op_name(parser->context, "builtin.module", strlen("builtin.module"));
    file->root = new_op(parser, name, NULL, (Location){.place = {parser->file, 0, 0}});
    add_regions(parser, file->root, 1);
    file->body = append_block(parser, file->root->regions, NULL);
    if (first) {
        first->block = file->body;
        finish_op(parser, first);
    }
}

static void parse_top_level_op(File *file) {
    Parser *parser = &file->parser;
    if (!file->root && at_module(parser)) {
        file->root = parse_op(parser, NULL);
        if (file->root->result_count) /* malformed, and results can be named only in a module */
            wrap_top_level(file);
        return;
    }
    if (at(parser, '}'))
        fail_at(parser, parser->token.text, "unexpected '}': no region is open");
    wrap_top_level(file);
    finish_op(parser, parse_op(parser, file->body));
}

static void begin_fragment(File *file) {
    Parser *parser = &file->parser;
    const ParseOptions *options = parser->options;
    wrap_top_level(file);
    if (options->aliases)
        buffer_truncate(options->aliases, 0);
    if (options->default_dialect) {
        parser->default_dialect = options->default_dialect;
        parser->in_transform = !strcmp(options->default_dialect, "transform");
    }
    for (int i = 0; i < options->binding_count; i++) {
        const Binding *binding = &options->bindings[i];
        if (binding->value || binding->group)
            bind_value(parser, binding);
        else
            bind_alias(parser, binding);
    }
}

static bool is_llvm_ir(const Parser *parser, const char *text) {
    static const char *const OPENINGS[] = {
        "; ", "source_filename =", "target datalayout", "target triple", "define ", "declare "};
    const char *line = skip_to_token(parser, text);
    for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
        if (starts_with(line, OPENINGS[i]))
            return true;
    }
    const char *rest = *line == '@' || *line == '%' ? skip_suffix(line + 1) : line;
    return rest != line && starts_with(rest, *line == '@' ? " = " : " = type ");
}

static void count_held_ops(Parser *parser) {
    for (size_t i = 0; i < BUFFER_COUNT(&parser->held_names, OpName *); i++)
        require(parser->context,
                tally_add(parser->options->tally, BUFFER_ITEMS(&parser->held_names, OpName *)[i]));
}

static void parse_file(void *argument) {
    File *file = argument;
    Parser *parser = &file->parser;
    const char *name = parser->source->name;
    parser->file = intern_string(parser->context, name, strlen(name));
    if (is_bytecode(parser->text)) {
        parser->needs_tool = TOOL_NEEDED;
        fail_at(parser, parser->text,
                "this is MLIR bytecode; name an opt tool that reads it with --opt, or convert it "
                "to text with --mlir-print-op-generic");
    }
    const char *begin = parser->text + parser->options->begin;
    if (parser->options->begin)
        parser->cursor = (LineCursor){begin, begin, parser->options->first_line};
    if (!parser->options->is_fragment && is_llvm_ir(parser, begin))
        fail_at(parser, skip_to_token(parser, begin),
                "the file is LLVM IR, not MLIR; mlir-translate --import-llvm converts it");
    lex_from(parser, begin);
    open_scope(parser, NULL);
    if (parser->options->is_fragment)
        begin_fragment(file);
    while (!at(parser, TOKEN_END)) {
        if (at(parser, TOKEN_HASH) || at(parser, TOKEN_BANG)) {
            parse_alias_definition(parser);
            release_text(parser);
        } else if (at(parser, TOKEN_METADATA_BEGIN)) {
            parse_metadata(parser);
        } else {
            parse_top_level_op(file);
        }
    }
    check_forward_values(parser);
    close_scope(parser);
    if (!file->root)
        wrap_top_level(file);
    count_held_ops(parser);
}

int parse_source(Context *context, Arena *arena, const Source *source, const ParseOptions *options,
                 Parsed *parsed) {
    File file = {.root = NULL};
    Parser *parser = &file.parser;
    parser_init(parser, context, source->text, options->end ? options->end : source->length);
    parser->source = source;
    parser->options = options;
    parser->arena = parser->kept = arena;
    parser->default_dialect = "builtin";
    parser->released = options->begin;
    int status = context_guard(context, parse_file, &file);
    if (parser->lenient_depth && parser->needs_tool == TOOL_NO_HELP)
        parser->needs_tool = TOOL_MAY_HELP;
    *parsed = status == IRDB_OK ? (Parsed){file.root, parser->resources.first,
                                           parser->spellings.first, TOOL_NO_HELP}
                                : (Parsed){.needs_tool = parser->needs_tool};
    parser_free(parser);
    return status;
}
