/* Diagnostics, progress and signals. */
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

enum { DEFAULT_WIDTH = 80, QUIET_MILLISECONDS = 300, REDRAW_MILLISECONDS = 100 };

static bool is_smart_terminal(FILE *file) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(file)) && (!terminal || strcmp(terminal, "dumb") != 0);
}

bool wants_colour(FILE *file) {
    const char *no_colour = getenv("NO_COLOR");
    return (!no_colour || !*no_colour) && is_smart_terminal(file);
}

int terminal_width(FILE *file) {
    struct winsize size = {0};
    if (ioctl(fileno(file), TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : DEFAULT_WIDTH;
}

int printable(char byte) {
    return iscntrl((unsigned char)byte) && byte != '\n' && byte != '\t' ? '?' : byte;
}

static void print_text(const char *text) {
    for (; *text; text++)
        fputc(printable(*text), stderr);
}

/* Prints blanks as wide as the first `length` bytes of a line. */
static void print_indent(const char *line, size_t length) {
    length = strnlen(line, length);
    for (size_t at = 0; at < length;) {
        wchar_t character = 0;
        size_t size = mbrtowc(&character, line + at, length - at, &(mbstate_t){0});
        int width = size <= length - at ? wcwidth(character) : -1;
        if (line[at] == '\t')
            fputc('\t', stderr);
        else
            fprintf(stderr, "%*s", width < 0 ? 1 : width, "");
        at += size <= length - at ? size : 1;
    }
}

static void set_style(const char *style) {
    if (wants_colour(stderr))
        fprintf(stderr, "\033[%sm", style);
}

void print_diagnostic(void *context, const irdb_diagnostic *diagnostic) {
    static const struct {
        const char *name, *style;
    } SEVERITIES[] = {[IRDB_NOTE] = {"note", "1;36"},
                      [IRDB_REMARK] = {"remark", "1;34"},
                      [IRDB_WARNING] = {"warning", "1;35"},
                      [IRDB_FAILURE] = {"error", "1;31"}};
    Output *output = context;
    /* output_close() knows better why the output was cut short. */
    if (output && output->error && !(output->error == EPIPE && output->outlives_reader))
        return;
    if (output && output->file == stdout && fflush(stdout) != 0)
        output->error = errno;
    clear_progress();
    set_style("1");
    print_text(diagnostic->file ? diagnostic->file : "irdb");
    if (diagnostic->file && diagnostic->line)
        fprintf(stderr, ":%d:%d", diagnostic->line, diagnostic->column);
    fputs(": ", stderr);
    set_style(SEVERITIES[diagnostic->severity].style);
    fprintf(stderr, "%s: ", SEVERITIES[diagnostic->severity].name);
    set_style("0");
    print_text(diagnostic->message);
    fputc('\n', stderr);
    if (diagnostic->source_line && diagnostic->column > 0) {
        print_text(diagnostic->source_line);
        fputc('\n', stderr);
        print_indent(diagnostic->source_line, (size_t)diagnostic->column - 1);
        set_style("1;32");
        fputc('^', stderr);
        set_style("0");
        fputc('\n', stderr);
    }
}

int fail(int status, const char *format, ...) {
    char *message = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0)
        message = NULL;
    va_end(arguments);
    print_diagnostic(NULL, &(irdb_diagnostic){.severity = IRDB_FAILURE,
                                              .message = message ? message : "out of memory"});
    free(message);
    return status;
}

/* ---- Progress ---- */

enum { LONGEST_STATUS = 512 };

static int64_t next_progress_time; /* 0 until progress is first reported */
static bool is_progress_shown;

void show_status(const char *format, ...) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t milliseconds = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (!next_progress_time)
        next_progress_time = milliseconds + QUIET_MILLISECONDS;
    if (milliseconds < next_progress_time || !is_smart_terminal(stderr))
        return;
    next_progress_time = milliseconds + REDRAW_MILLISECONDS;
    char line[LONGEST_STATUS];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* With wrapping off, a long line stays one line and can be erased. */
    fputs("\r\033[K\033[?7l", stderr);
    print_text(line);
    fputs("\033[?7h", stderr);
    fflush(stderr);
    is_progress_shown = true;
}

void show_progress(void *unused, const char *name, int64_t ops) {
    (void)unused;
    if (ops)
        show_status("importing %s: %lld ops", name, (long long)ops);
    else
        show_status("importing %s", name);
}

void clear_progress(void) {
    if (is_progress_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    is_progress_shown = false;
}

/* ---- Signals ---- */

static irdb *_Atomic watched;
static atomic_int caught_signal;

/* An interrupt between two calls of the library does nothing, so it is repeated each second. */
static void on_signal(int number) {
    if (number != SIGALRM)
        caught_signal = number;
    if (!caught_signal)
        return;
    alarm(1);
    irdb *db = watched;
    if (db)
        irdb_interrupt(db);
}

void catch_signals(void) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof ENDING / sizeof *ENDING; i++) {
        struct sigaction inherited;
        if (!sigaction(ENDING[i], NULL, &inherited) && inherited.sa_handler != SIG_IGN)
            sigaction(ENDING[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_signal}, NULL);
    /* These two become failed writes, which roll back and clean up. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Were it ignored, as it is if the parent does so, a child's exit status would be lost. */
    signal(SIGCHLD, SIG_DFL);
}

irdb *watch_connection(irdb *db) {
    return atomic_exchange(&watched, db);
}

int take_signal(void) {
    alarm(0);
    return atomic_exchange(&caught_signal, 0);
}
