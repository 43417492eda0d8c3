#include "bridge/tool/messages.h"

#include "bridge/tool/tags.h"

#include <ctype.h>
#include <stdlib.h>

/* A diagnostic as the tool printed it: `place: severity: text`, and perhaps more lines. */
typedef struct Heading {
    irdb_severity severity;
    const char *place, *place_end; /* NULL before the first diagnostic */
    const char *text;
} Heading;

static const char *line_end(const char *line) {
    return line + strcspn(line, "\n");
}

/* Takes `:NUMBER` off the end of a range, or gives -1. */
static int take_number(const char *begin, const char **end) {
    const char *digits = *end;
    while (digits > begin && isdigit((unsigned char)digits[-1]))
        digits--;
    if (digits == *end || digits == begin || digits[-1] != ':')
        return -1;
    *end = digits - 1;
    return (int)(strtol(digits, NULL, 10) & INT32_MAX);
}

static bool read_heading(const char *line, Heading *heading) {
    if (isspace((unsigned char)*line))
        return false;
    const char *end = line_end(line);
    for (const char *colon = line; (colon = memmem(colon, (size_t)(end - colon), ": ", 2));
         colon++) {
        for (irdb_severity severity = IRDB_NOTE; severity <= IRDB_FAILURE; severity++) {
            const char *name = severity_name(severity);
            const char *place_end = colon;
            if (!starts_with(colon + 2, name) || colon[2 + strlen(name)] != ':' ||
                take_number(line, &place_end) < 0)
                continue;
            const char *text = colon + 2 + strlen(name) + 1;
            *heading = (Heading){severity, line, colon, text + (*text == ' ')};
            return true;
        }
    }
    return false;
}

static int read_place(Arena *arena, const Heading *heading, Place *place) {
    const char *end = heading->place_end;
    int column = heading->place ? take_number(heading->place, &end) : -1;
    int line = heading->place ? take_number(heading->place, &end) : -1;
    *place = NOWHERE;
    if (line < 0) /* <unknown>:0 */
        return IRDB_OK;
    *place =
        (Place){arena_text(arena, heading->place, (size_t)(end - heading->place)), line, column};
    return place->file ? IRDB_OK : IRDB_NOMEM;
}

/* The newline before the last line of a range, or NULL if it is a single line. */
static const char *last_break(const char *begin, const char *end) {
    return find_last(begin, end, '\n');
}

/* Where the text ends without LLVM's quotation: the source line and a caret, or the line alone if
 * it is not all ASCII. */
static const char *end_before_quotation(const char *text, const char *end) {
    while (end > text && end[-1] == '\n')
        end--;
    const char *last = last_break(text, end);
    if (!last)
        return end;
    if (last + 1 + strspn(last + 1, " ^~") == end) {
        const char *quoted = last_break(text, last);
        return quoted ? quoted : last;
    }
    for (const char *next = last; next < end; next++)
        if (!isascii((unsigned char)*next))
            return last;
    return end;
}

/* The tool begins the text with any location that has no file. An unknown one tells nothing. */
static const char *skip_unknown_location(const char *text) {
    static const char UNKNOWN[] = "loc(unknown): ";
    return !starts_with(text, UNKNOWN) ? text : text + strlen(UNKNOWN);
}

static int add_message(Arena *arena, const Heading *heading, const char *end, Buffer *messages) {
    Message message = {.severity = heading->severity};
    TRY(read_place(arena, heading, &message.place));
    Buffer text = {0};
    end = end_before_quotation(heading->text, end);
    tags_strip(heading->text, (size_t)(end - heading->text), &text);
    message.text =
        text.failed ? NULL : arena_string(arena, skip_unknown_location(buffer_text(&text)));
    buffer_free(&text);
    if (!message.text)
        return IRDB_NOMEM;
    bool is_call_stack = message.severity == IRDB_NOTE && !strcmp(message.text, "called from");
    if (!is_call_stack && (heading->place || *message.text))
        buffer_append(messages, &message, sizeof message);
    return buffer_status(messages);
}

static int add_messages(ToolRun *run, Buffer *messages) {
    Heading open = {.severity = IRDB_NOTE, .text = run->said.text};
    const char *line = run->said.text;
    while (*line) {
        Heading next;
        if (read_heading(line, &next)) {
            TRY(add_message(&run->arena, &open, line, messages));
            open = next;
        }
        line = line_end(line);
        line += *line == '\n';
    }
    return add_message(&run->arena, &open, line, messages);
}

int messages_parse(ToolRun *run, Messages *messages) {
    Buffer found = {0};
    *messages = (Messages){0};
    int status = add_messages(run, &found);
    if (status == IRDB_OK && found.length) {
        messages->items = arena_copy(&run->arena, found.data, found.length);
        messages->count = messages->items ? BUFFER_COUNT(&found, Message) : 0;
        status = messages->items ? IRDB_OK : IRDB_NOMEM;
    }
    buffer_free(&found);
    return status;
}

void messages_report(const OptTool *tool, Messages messages) {
    for (size_t i = 0; i < messages.count; i++) {
        const Message *message = &messages.items[i];
        diagnose(tool->db->diagnostics, message->severity, message->place, "%s", message->text);
    }
}

static bool has_error(Messages messages) {
    for (size_t i = 0; i < messages.count; i++)
        if (messages.items[i].severity == IRDB_FAILURE)
            return true;
    return false;
}

int messages_fail(const OptTool *tool, const ToolRun *run, Messages messages) {
    if (!has_error(messages))
        diagnose(tool->db->diagnostics, IRDB_FAILURE, run->place,
                 "the opt tool '%s' failed with exit status %d", tool_name(tool), run->exit_status);
    messages_report(tool, messages);
    return IRDB_ERROR;
}

int messages_conclude(const OptTool *tool, const ToolRun *run, Messages messages) {
    if (run->exit_status == 0) {
        messages_report(tool, messages);
        return IRDB_OK;
    }
    int status = messages_fail(tool, run, messages);
    if (has_error(messages))
        diagnose(tool->db->diagnostics, IRDB_NOTE, NOWHERE, "reported by the opt tool '%s'",
                 tool_name(tool));
    return status;
}
