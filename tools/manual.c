/* Prints, from the table of commands, docs/commands.md, the man page or the bash completion. */
#include "irdb/cli.h"

#include <stdlib.h>
#include <string.h>

/* Passes on what --help prints for a command, or for the program if that is NULL. */
static void with_help(const Command *command, void (*print)(const char *text)) {
    char *text = NULL;
    size_t length = 0;
    Output output = {.file = open_memstream(&text, &length)};
    if (output.file && command)
        print_help(&output, command);
    else if (output.file)
        print_overview(&output);
    if (!output.file || fclose(output.file) != 0 || output.error) {
        perror("manual");
        exit(1);
    }
    print(text);
    free(text);
}

static void print_fenced(const char *text) {
    printf("\n```text\n%s```\n", text);
}

static void print_markdown(void) {
    puts("# Commands\n\n<!-- `make docs` writes this page from what --help prints. -->");
    with_help(NULL, print_fenced);
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("\n## %s\n", (*command)->name);
        with_help(*command, print_fenced);
    }
}

/* Prints text as roff, in which an indented line stays a line of its own. */
static void print_roff(const char *text) {
    for (const char *next = text; *next; next++) {
        if (next == text || next[-1] == '\n')
            fputs(*next == '\n' ? ".PP" : *next == ' ' ? "" : "\\&", stdout);
        if (*next == '\\' || *next == '-' || *next == '\'')
            fputs(*next == '\\' ? "\\e" : *next == '-' ? "\\-" : "\\(aq", stdout);
        else
            putchar(*next);
    }
    putchar('\n');
}

static void print_man_page(void) {
    puts(".TH IRDB 1 \"\" \"irdb " IRDB_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nirdb \\- MLIR in a SQLite database\n.SH DESCRIPTION");
    with_help(NULL, print_roff);
    puts(".SH COMMANDS");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf(".SS irdb %s ", (*command)->name);
        print_roff((*command)->arguments);
        print_roff((*command)->description);
        const Option *option = NULL;
        for (int i = 0; (option = command_option(*command, i)) != NULL; i++) {
            printf(".TP\n.B %s%s", option->value ? option->name : "",
                   option->value && *option->value != '[' ? " " : "");
            print_roff(option->value ? option->value : option->name);
            print_roff(option->help);
        }
    }
    puts(".SH SEE ALSO\n.BR sqlite3 (1),\n.BR mlir\\-opt (1)");
}

static void print_completion(void) {
    puts("# Bash completion for irdb.\n# shellcheck shell=bash\n\n"
         "_irdb_options() {\n    case $1 in");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("        %s) echo \"", (*command)->name);
        const Option *option = NULL;
        for (int i = 0; (option = command_option(*command, i)) != NULL; i++)
            if (strcmp(option->name, PASS_FLAG) != 0)
                printf("%s ", option->name);
        puts("\" ;;");
    }
    fputs("    esac\n}\n\n_irdb() {\n    local words=\"\" word=${COMP_WORDS[COMP_CWORD]}\n"
          "    if ((COMP_CWORD == 1)); then\n        words=\"",
          stdout);
    for (const Command *const *command = COMMANDS; *command; command++)
        printf("%s ", (*command)->name);
    puts("--help --version\"\n"
         "    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --format ]]; then\n"
         "        words=\"table csv tsv json excel dot\"\n"
         "    elif [[ $word == -* ]]; then\n"
         "        words=$(_irdb_options \"${COMP_WORDS[1]}\")\n"
         "    elif [[ ${COMP_WORDS[1]} == query ]] && ((COMP_CWORD == 3)); then\n"
         "        words=$(\"$1\" query \"${COMP_WORDS[2]}\" --format csv 2>/dev/null |\n"
         "            sed '1d; s/,.*//')\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "}\n\n"
         "complete -o default -F _irdb irdb");
}

int main(int argc, char **argv) {
    const char *kind = argc == 2 ? argv[1] : "";
    if (!strcmp(kind, "markdown"))
        print_markdown();
    else if (!strcmp(kind, "man"))
        print_man_page();
    else if (!strcmp(kind, "bash"))
        print_completion();
    else
        return fail(2, "usage: manual markdown|man|bash");
    return fflush(stdout) != 0;
}
