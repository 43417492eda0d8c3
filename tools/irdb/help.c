/* What --help prints. */
#include "cli.h"

#include <string.h>

enum { HELP_WIDTH = 80, OPTION_WIDTH = 24 };

/* Prints a line of text in as many lines as it takes, given that `column` is where it starts. */
static void print_wrapped(Output *output, const char *text, int length, int column) {
    int room = HELP_WIDTH - column;
    while (length > room && text[0] != ' ') {
        const char *space = text + room;
        while (space > text && *space != ' ')
            space--;
        if (space == text)
            break;
        output_printf(output, "%.*s\n%*s", (int)(space - text), text, column, "");
        length -= (int)(space + 1 - text);
        text = space + 1;
    }
    output_printf(output, "%.*s\n", length, text);
}

static void print_paragraphs(Output *output, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        print_wrapped(output, text, (int)length, 0);
        text += length + (text[length] == '\n');
    }
}

static void print_option(Output *output, const Option *option) {
    const char *value = option->value ? option->value : "";
    const char *gap = *value && *value != '[' ? " " : "";
    int width = (int)(strlen("  ") + strlen(option->name) + strlen(gap) + strlen(value));
    output_printf(output, "  %s%s%s", option->name, gap, value);
    if (width + 2 > OPTION_WIDTH) {
        output_printf(output, "\n");
        width = 0;
    }
    output_printf(output, "%*s", OPTION_WIDTH - width, "");
    print_wrapped(output, option->help, (int)strlen(option->help), OPTION_WIDTH);
}

void print_help(Output *output, const Command *command) {
    output_printf(output, "usage: irdb %s %s [OPTIONS]\n\n", command->name, command->arguments);
    print_paragraphs(output, command->description);
    output_printf(output, "\noptions:\n");
    const Option *option = NULL;
    for (int i = 0; (option = command_option(command, i)) != NULL; i++)
        print_option(output, option);
}

void print_overview(Output *output) {
    output_printf(output, "usage: irdb COMMAND ARGUMENTS [OPTIONS]\n\n");
    print_paragraphs(output, "irdb keeps MLIR in a SQLite file. Query it with SQL, change it with "
                             "Transform-dialect scripts, and ask which step made any op.\n\n"
                             "commands:");
    for (const Command *const *command = COMMANDS; *command; command++)
        output_printf(output, "  %-9s %s\n", (*command)->name, (*command)->summary);
    print_paragraphs(
        output, "\n'irdb COMMAND --help' describes one command, and 'irdb --version' prints the "
                "version. Options may come anywhere after the command, with one dash or two; "
                "'--' ends them.\n\n"
                "The exit status is 0 when done, 1 if the input, query or transform failed, and 2 "
                "for wrong usage. Diagnostics go to stderr, in colour on a terminal unless "
                "NO_COLOR is set.");
}
