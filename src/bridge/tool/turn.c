/* A running tool can load only transform libraries, so a turn's payload travels in one, as the body
 * of a transform.structured.replace. The entry point puts that in place of the last payload, calls
 * the run's own library on it, and prints it.
 *
 * The payload's root is then not at the top, but in a module called the tray. It cannot be the body
 * itself, since a root that has a name must be in a symbol table. */
#include "bridge/tool/turn.h"

#include "bridge/tool/resident.h"

#include <unistd.h>

enum { PADDING_PAGES = 32 }; /* a pipe holds at most 16 */

#define OP "!transform.any_op"
#define OP_TO_OP " : (" OP ") -> " OP "\n"
#define TAKES_TOP "(%%top: " OP " {transform.readonly})"

static const char MODULE[] = "\"builtin.module\"(";

/* Whether the IR means the same inside a library, and inside the tray. */
static bool can_be_nested(const char *text) {
    static const char *const OBSTACLES[] = {
        "distinct[",                   /* is numbered within a whole file */
        "dense_resource<",             /* is named within one */
        "{-#",                         /* begins the resources of one */
        "\"transform.",                /* a script cannot be inside another */
        "sym_visibility = \"nested\"", /* the modules around it might use the symbol */
    };
    for (size_t i = 0; i < COUNT_OF(OBSTACLES); i++)
        if (strstr(text, OBSTACLES[i]))
            return false;
    return starts_with(text, MODULE); /* and not with aliases */
}

/* From the root, transform.get_parent_op would find the tray. */
bool turn_is_faithful(const char *input, const char *library) {
    return can_be_nested(input) && !strstr(library, "transform.get_parent_op");
}

/* ---- What the tool is given ---- */

static void write_tray(const ToolRun *run, Buffer *out) {
    buffer_puts(out, "builtin.module attributes {irdb.tray} {\n");
    buffer_append(out, run->input, run->input_length);
    buffer_puts(out, "}\n");
}

/* An empty tray would do, but a tool that is built with assertions loads no dialect in a pass. */
void turn_write_input(const ToolRun *run, Buffer *out) {
    buffer_puts(out, "module {\n");
    write_tray(run, out);
    buffer_puts(out, "} loc(unknown)\n");
}

/* Prints TURN_END and the padding. Only the first library has its body. */
static void write_pause(size_t turn, Buffer *out) {
    buffer_printf(out, "transform.named_sequence @__irdb_pause" TAKES_TOP "\n");
    if (turn == 0)
        buffer_printf(out,
                      "{\n%%nothing = transform.select \"irdb.nothing\" in %%top" OP_TO_OP
                      "transform.print %%nothing {name = \"irdb.end%*s\"} : " OP "\n"
                      "transform.yield\n}\n",
                      PADDING_PAGES * (int)sysconf(_SC_PAGESIZE), "");
}

/* Defines %root. In post-order it is the last module before the tray. */
static void write_payload(const ToolRun *run, Buffer *out) {
    size_t count = 0;
    for (const char *next = run->input; (next = strstr(next, MODULE)); next++)
        count++;
    buffer_puts(out, "%old = transform.structured.match attributes {irdb.tray} in %top" OP_TO_OP
                     "%new = transform.structured.replace %old {\n");
    write_tray(run, out);
    buffer_puts(out, "}" OP_TO_OP);
    buffer_puts(out,
                "%all = transform.structured.match ops{[\"builtin.module\"]} in %new" OP_TO_OP);
    if (count > 1)
        buffer_printf(out, "%%inner:%zu, ", count - 1);
    buffer_puts(out, "%root, %tray = transform.split_handle %all : (" OP ") -> (" OP);
    for (size_t i = 0; i < count; i++)
        buffer_puts(out, ", " OP);
    buffer_puts(out, ")\n");
}

/* The tool merges all its libraries into one, so the run's own becomes a module with a name. */
void turn_write_library(const ToolRun *run, size_t turn, Buffer *out) {
    const char *aliases = run->library->data;
    const char *module = strstr(aliases, LIBRARY_OPENING);
    buffer_append(out, aliases, (size_t)(module - aliases));
    buffer_printf(out, LIBRARY_OPENING "module @__irdb_library%zu%s", turn,
                  module + strlen("module"));
    write_pause(turn, out);
    buffer_printf(out, "transform.named_sequence @" TURN_ENTRY "%zu" TAKES_TOP " {\n", turn);
    write_payload(run, out);
    buffer_printf(out,
                  "transform.include @__irdb_library%zu::@" ENTRY_POINT
                  " failures(propagate) (%%root) : (" OP ") -> ()\n",
                  turn);
    buffer_puts(out, "transform.verify %root : " OP "\n"
                     "transform.debug.emit_remark_at %top, \"irdb.end\" : " OP "\n"
                     "transform.print %root {name = \"irdb.output\"} : " OP "\n"
                     "transform.include @__irdb_pause failures(propagate) (%top) : (" OP ") -> ()\n"
                     "transform.yield\n}\n}\n");
}

/* ---- What it answers ---- */

/* Only the rest of the last turn's padding may come first. Anything that the run's library printed
 * could show that the root is not at the top. */
const char *turn_find_output(const char *printed) {
    static const char PADDING_END[] = "]]]\n";
    static const char HEADING[] = "[[[ IR printer: irdb.output ]]]\n";
    printed += strspn(printed, " ");
    printed += starts_with(printed, PADDING_END) ? strlen(PADDING_END) : 0;
    if (!starts_with(printed, HEADING))
        return NULL;
    const char *output = printed + strlen(HEADING);
    return can_be_nested(output) ? output : NULL;
}

const char *turn_find_end_of_said(const char *said) {
    const char *mark = strstr(said, "irdb.end\n");
    if (!mark)
        return NULL;
    const char *last_break = find_last(said, mark, '\n');
    return last_break ? last_break + 1 : said;
}
