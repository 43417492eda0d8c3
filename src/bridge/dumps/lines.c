#include "bridge/dumps/lines.h"

#include "model/text.h"

enum { ESCAPE = 0x1B };

size_t line_span(Line line, const char *set) {
    size_t length = 0;
    while (length < line.length && line.text[length] && strchr(set, line.text[length]))
        length++;
    return length;
}

size_t line_span_not(Line line, const char *set) {
    size_t length = 0;
    while (length < line.length && !strchr(set, line.text[length]))
        length++;
    return length;
}

static Line without_colours(Line line, Buffer *scratch) {
    buffer_truncate(scratch, 0);
    for (const char *escape; (escape = memchr(line.text, ESCAPE, line.length)) != NULL;) {
        buffer_append(scratch, line.text, (size_t)(escape - line.text));
        line = line_from(line, escape + 1);
        size_t length = line_span(line, "[0123456789;?");
        line = line_from(line, line.text + length + (length < line.length));
    }
    buffer_append(scratch, line.text, line.length);
    return (Line){buffer_text(scratch), scratch->length};
}

/* A number may have any digits, and be padded with spaces. An empty line may lack the prefix's last
 * spaces. NULL if the line does not begin like the prefix. */
static const char *skip_prefix(Line line, const char *prefix) {
    static const char DIGITS[] = "0123456789";
    while (*prefix) {
        const char *number = prefix + strspn(prefix, " ");
        Line unpadded = line_unindented(line);
        size_t digits = line_span(unpadded, DIGITS);
        if (is_digit(*number) && digits) {
            prefix = number + strspn(number, DIGITS);
            line = line_from(line, unpadded.text + digits);
        } else if (line.length && *line.text == *prefix) {
            prefix++;
            line = line_from(line, line.text + 1);
        } else {
            return !line.length && !prefix[strspn(prefix, " \t")] ? line.text : NULL;
        }
    }
    return line.text;
}

void lines_set_prefix(Lines *lines, const char *prefix) {
    const char *rest = prefix && lines->whole.text ? skip_prefix(lines->whole, prefix) : NULL;
    lines->prefix = prefix;
    lines->lacks_prefix = prefix && !rest;
    lines->line = rest ? line_from(lines->whole, rest) : lines->whole;
}

bool lines_next(Lines *lines) {
    const char *start = lines->start = lines->next;
    if (start == lines->end) {
        lines->line = lines->whole = (Line){0};
        return false;
    }
    const char *newline = memchr(start, '\n', (size_t)(lines->end - start));
    Line line = {start, (size_t)((newline ? newline : lines->end) - start)};
    lines->next = newline ? newline + 1 : lines->end;
    lines->number++;
    if (memchr(line.text, ESCAPE, line.length))
        line = without_colours(line, &lines->scratch);
    while (line.length > 0 && is_space(line.text[line.length - 1]))
        line.length--;
    lines->whole = line;
    lines_set_prefix(lines, lines->prefix);
    return true;
}

int dump_text(const Source *source, const Dump *dump, Buffer *text) {
    Lines lines = {.next = source->text + dump->begin,
                   .end = source->text + dump->end,
                   .prefix = dump->prefix};
    buffer_truncate(text, 0);
    buffer_putc(text, '\n');
    while (lines_next(&lines)) {
        buffer_append(text, lines.line.text, lines.line.length);
        buffer_putc(text, '\n');
    }
    int status = buffer_status(&lines.scratch);
    buffer_free(&lines.scratch);
    return status == IRDB_OK ? buffer_status(text) : status;
}

Line line_op_name(Line line) {
    line = line_unindented(line);
    const char *equals = line_begins(line, "%") ? line_find(line, " = ") : NULL;
    if (equals)
        line = line_from(line, equals + strlen(" = "));
    line = line_from(line, line.text + line_begins(line, "\""));
    line.length = line_span_not(line, "\" (<{");
    if (text_is(line.text, line.length, "module"))
        return (Line){"builtin.module", strlen("builtin.module")};
    return line;
}

Line line_symbol(Line line) {
    static const char GENERIC[] = "sym_name = ";
    line = line_unindented(line);
    const char *generic = line_span(line, "\"}") ? line_find(line, GENERIC) : NULL;
    size_t words = line_span_not(line, "@{(%:=<");
    const char *word_end = line.text + words;
    if (!generic && (words == line.length || *word_end != '@'))
        return (Line){"", 0};
    line = line_from(line, generic ? generic + strlen(GENERIC) : word_end + 1);
    bool is_quoted = line_begins(line, "\"");
    line = line_from(line, line.text + is_quoted);
    return (Line){line.text, line_span_not(line, is_quoted ? "\"" : " (<{:")};
}
