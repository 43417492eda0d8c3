/* The names that values have in the text that another program read: see ParseOptions.original. An
 * op's location leads to its name there, and its results are written just before that. */
#include "syntax/parse/parser.h"

#include <stdlib.h>

static void index_lines(Parser *parser) {
    const Source *original = parser->options->original;
    const char *end = original->text + original->length;
    for (const char *line = original->text; line;) {
        PUSH(parser->context, &parser->original_lines, const char *, line);
        line = memchr(line, '\n', (size_t)(end - line));
        line = line ? line + 1 : NULL;
    }
}

/* The text at a location, or "". */
static const char *text_at(Parser *parser, Location location) {
    const Source *original = parser->options->original;
    Place place = location.place;
    if (!place.file || place.line < 1 || place.column < 1 ||
        strcmp(place.file, original->name) != 0)
        return "";
    if (!parser->original_lines.length)
        index_lines(parser);
    if ((size_t)place.line > BUFFER_COUNT(&parser->original_lines, const char *))
        return "";
    const char *line = BUFFER_ITEMS(&parser->original_lines, const char *)[place.line - 1];
    return place.column <= original->text + original->length - line ? line + place.column - 1 : "";
}

/* Whether the op's name is here, with or without its dialect. */
static bool has_name_of(const char *text, const Op *op) {
    text += *text == '"';
    size_t length = (size_t)(skip_suffix(text) - text);
    return length && length <= op->name->length &&
           !memcmp(op->name->text + op->name->length - length, text, length);
}

/* Steps back over the characters in `set`, or with none over those of a name. */
static const char *step_back(const char *begin, const char *next, const char *set) {
    while (next > begin && (set ? next[-1] && strchr(set, next[-1]) : continues_suffix(next[-1])))
        next--;
    return next;
}

static const char *make_name(Parser *parser, const Op *op, const char *name, long member) {
    Arena *arena = op == parser->flushed_op ? parser->kept : parser->arena;
    int length = (int)(skip_suffix(name) - name);
    return allocated(parser->context, member < 0
                                          ? arena_text(arena, name, (size_t)length)
                                          : arena_printf(arena, "%.*s#%ld", length, name, member));
}

/* Reads `%a, %b:2 =` from right to left. */
static void name_results(Parser *parser, Op *op) {
    static const char BLANKS[] = " \t\r\n";
    const char *begin = parser->options->original->text;
    const char *next = text_at(parser, op->location);
    int left = has_name_of(next, op) ? op->result_count : 0;
    for (char separator = '='; left > 0; separator = ',') {
        next = step_back(begin, next, BLANKS);
        if (next == begin || *--next != separator)
            return;
        const char *name = step_back(begin, step_back(begin, next, BLANKS), NULL);
        long count = 1;
        next = step_back(begin, name, BLANKS);
        if (next > begin && next[-1] == ':') {
            count = strtol(name, NULL, 10);
            name = step_back(begin, step_back(begin, next - 1, BLANKS), NULL);
        }
        if (name == begin || name[-1] != '%' || count < 1 || count > left)
            return;
        for (long member = count; member-- > 0;)
            op->results[--left]->name = make_name(parser, op, name, count > 1 ? member : -1);
        next = name - 1;
    }
}

void name_as_in_original(Parser *parser, Op *op) {
    for (int i = 0; i < op->result_count; i++)
        op->results[i]->name = NULL;
    name_results(parser, op);
    for (int i = 0; i < op->region_count; i++) {
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            for (int j = 0; j < block->argument_count; j++) {
                const char *text = text_at(parser, block->arguments[j]->location);
                block->arguments[j]->name =
                    *text == '%' ? make_name(parser, op, text + 1, -1) : NULL;
            }
        }
    }
}
