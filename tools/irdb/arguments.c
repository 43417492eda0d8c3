/* From the words of a command line to a Call. */
#include "cli.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 512 };

void guess_offer(Guess *guess, const char *name) {
    const char *const names[] = {name, guess->best};
    guess->best = irdb_suggest(guess->typed, names, guess->best ? 2 : 1);
}

int guess_report(const Guess *guess, const char *what) {
    if (!guess->best)
        return fail(IRDB_MISUSE, "unknown %s '%s'", what, guess->typed);
    return fail(IRDB_MISUSE, "unknown %s '%s'; did you mean '%s'?", what, guess->typed,
                guess->best);
}

static int point_to_help(const Command *command) {
    fprintf(stderr, "usage: irdb %s %s [OPTIONS]; see 'irdb %s --help'\n", command->name,
            command->arguments, command->name);
    return IRDB_MISUSE;
}

int usage_error(const Call *call, const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail(IRDB_MISUSE, "%s", message);
    return point_to_help(call->command);
}

const char *option_next(const Call *call, const char *name, int *cursor) {
    while (*cursor < call->given_count) {
        const Given *given = &call->given[(*cursor)++];
        if (!strcmp(given->option->name, name))
            return given->value;
    }
    return NULL;
}

const char **option_values(const Call *call, const char *name) {
    const char **values = (const char **)calloc((size_t)call->given_count + 1, sizeof *values);
    int cursor = 0;
    for (const char **next = values; next && (*next = option_next(call, name, &cursor)) != NULL;)
        next++;
    return values;
}

const char *option_value(const Call *call, const char *name) {
    for (int i = call->given_count; i-- > 0;)
        if (!strcmp(call->given[i].option->name, name))
            return call->given[i].value;
    return NULL;
}

/* Neither "-" nor a query that begins with a comment is an option. */
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !isspace((unsigned char)word[strcspn(word, " \n=")]);
}

/* The option that a word names, up to any `=`. An unknown one is reported. */
static const Option *find_option(const Command *command, const char *word) {
    char typed[LONGEST_MESSAGE];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);
    const char *name = !strcmp(typed, "-h") ? "help" : typed + (typed[1] == '-' ? 2 : 1);
    Guess guess = {.typed = typed};
    const Option *option = NULL;
    const Option *any_pass = NULL;
    for (int i = 0; (option = command_option(command, i)) != NULL; i++) {
        if (!strcmp(option->name, PASS_FLAG))
            any_pass = option;
        else if (!strcmp(option->name + strspn(option->name, "-"), name))
            return option;
        else
            guess_offer(&guess, option->name);
    }
    if (any_pass && !guess.best && *name && !starts_with(name, "mlir-"))
        return any_pass;
    guess_report(&guess, "option");
    return NULL;
}

/* Takes `-Ifolder`, as compilers spell it, if that is the word and the command has -I. */
static bool parse_joined_include(Call *call, const char *word) {
    if (!starts_with(word, "-I") || !word[2] || word[2] == '=')
        return false;
    const Option *option = NULL;
    for (int i = 0; (option = command_option(call->command, i)) != NULL; i++) {
        if (!strcmp(option->name, "-I")) {
            call->given[call->given_count++] = (Given){option, word + 2};
            return true;
        }
    }
    return false;
}

/* Takes the option at words[*at], and its value if that is the next word. */
static int parse_option(Call *call, const char *const *words, int *at) {
    if (parse_joined_include(call, words[*at]))
        return IRDB_OK;
    const Option *option = find_option(call->command, words[*at]);
    if (!option)
        return point_to_help(call->command);
    const char *equals = strchr(words[*at], '=');
    const char *value = !strcmp(option->name, PASS_FLAG) ? words[*at] : equals ? equals + 1 : "";
    if (equals && !option->value)
        return usage_error(call, "%s takes no value", option->name);
    if (!equals && option->value && option->value[0] != '[' && !(value = words[++*at]))
        return usage_error(call, "%s needs a value: %s", option->name, option->value);
    call->given[call->given_count++] = (Given){option, value};
    return IRDB_OK;
}

static int check_count(const Call *call) {
    const Command *command = call->command;
    if (!(command->flags & NEEDS_NO_DATABASE) && (!call->database || !*call->database))
        return usage_error(call, "'%s' needs a database", command->name);
    if (call->argument_count < command->fewest)
        return usage_error(call, "too few arguments");
    if (call->argument_count > command->most)
        return usage_error(call, "unexpected argument '%s'", call->arguments[command->most]);
    return IRDB_OK;
}

size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

int parse_arguments(Call *call, const char *const *words) {
    size_t count = count_words(words);
    call->argument_count = call->given_count = 0;
    call->arguments = calloc(count + 1, sizeof *call->arguments);
    call->given = calloc(count + 1, sizeof *call->given);
    if (!call->arguments || !call->given)
        return fail(IRDB_NOMEM, "out of memory");
    bool takes_options = true;
    for (int at = 0; words[at]; at++) {
        if (takes_options && !strcmp(words[at], "--")) {
            takes_options = false;
        } else if (takes_options && is_option(words[at])) {
            if (parse_option(call, words, &at) != IRDB_OK)
                return IRDB_MISUSE;
        } else if (!call->database && !(call->command->flags & NEEDS_NO_DATABASE)) {
            call->database = words[at];
        } else {
            call->arguments[call->argument_count++] = words[at];
        }
    }
    return has_option(call, "--help") ? IRDB_OK : check_count(call);
}

void free_arguments(Call *call) {
    free(call->arguments);
    free(call->given);
}
