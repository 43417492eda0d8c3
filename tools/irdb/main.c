/* The entry point of the `irdb` program. cli.h says how the commands fit together. */
#include "cli.h"

#include <locale.h>
#include <signal.h>
#include <string.h>

static bool is_one_of(const char *word, const char *name, const char *letter) {
    return !strcmp(word + strspn(word, "-"), name) || !strcmp(word, letter);
}

static int run(const char *const *words) {
    bool wants_help = !words[0] || is_one_of(words[0], "help", "-h");
    if (words[0] && wants_help && words[1])
        return run_command((const char *const[]){words[1], "--help", NULL});
    if (!wants_help && !is_one_of(words[0], "version", "-V"))
        return run_command(words);
    Output output = {.file = words[0] ? stdout : stderr};
    if (wants_help)
        print_overview(&output);
    else
        output_printf(&output, "irdb %s\n", irdb_version());
    return words[0] ? output_close(&output, NULL, IRDB_OK) : IRDB_MISUSE;
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* MLIR text is UTF-8, whatever the user's locale is */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    irdb_tune_sqlite();
    catch_signals();
    int status = run((const char *const *)argv + (argc > 0));
    /* Ending by the signal tells a shell script to stop too. */
    int caught = take_signal();
    if (caught && status != IRDB_OK) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
    return status == IRDB_OK ? 0 : status == IRDB_MISUSE ? 2 : 1;
}
