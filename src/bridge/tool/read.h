/* Reading, with the opt tool's help, what the parser cannot read by itself. */
#ifndef BRIDGE_TOOL_READ_H
#define BRIDGE_TOOL_READ_H

#include "bridge/tool/tool.h"
#include "history/import.h"
#include "syntax/parse/parse.h"

/* import_unit() and parse_source(), which turn to the tool if the text needs one and there is one.
 * Locations and value names are those of the user's text either way. */
int read_unit(OptTool *tool, Command *command, Import *import);
int read_script(OptTool *tool, Context *context, Arena *arena, const Source *source,
                const ParseOptions *options, Parsed *parsed);

/* The same for a dump in a pass log. It need not verify, and its resources live in `arena`. */
int read_dump(OptTool *tool, Context *context, Arena *arena, const Source *source,
              const ParseOptions *options, Parsed *parsed);

/* Parses what the tool wrote. An error says that the tool is at fault. */
int read_output(const OptTool *tool, Context *context, Arena *arena, const Source *output,
                Parsed *parsed);

#endif
