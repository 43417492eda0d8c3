#include "fault.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: faults [-d] [-s STRIDE] [-o OFFSET] [-n MOST] [-f FAULT,...] [SCENARIO...]\n"
    "Injects each fault at each point of each scenario, and prints how many points it tried.\n"
    "  -d  of the points that irdb reaches by the same chain of calls, only the first\n"
    "  -s  only every STRIDE-th point, starting at OFFSET\n"
    "  -n  widen the stride so as to try at most MOST points for a scenario and a fault\n"
    "A failure lists the calls that led to the fault, for `addr2line -fpe faults`.\n";

enum {
    ON_CHANGE = ON_WRITE | ON_SYNC | ON_TRUNCATE | ON_DELETE,
    ON_IO = ON_CHANGE | ON_OPEN | ON_READ | ON_LOCK,
    ON_GROWTH = ON_WRITE | ON_SYNC
};

static const Fault FAULTS[] = {
    {"kill", ON_CHANGE, KILL, false},        {"torn", ON_WRITE, KILL_HALF_WAY, false},
    {"io", ON_IO, IO_ERROR, false},          {"io+", ON_IO, IO_ERROR, true},
    {"full", ON_GROWTH, DISK_FULL, false},   {"full+", ON_GROWTH, DISK_FULL, true},
    {"malloc", ON_MALLOC, NO_MEMORY, false}, {"arena", ON_ARENA, NO_MEMORY, false},
    {"sqlite", ON_SQLITE, NO_MEMORY, false}, {"memory+", ON_MALLOC | ON_SQLITE, NO_MEMORY, true},
};

static const Fault NO_FAULT = {"unharmed", ~0U, IO_ERROR, false};

typedef struct Options {
    bool is_distinct;
    long stride, offset, most;
    const char *faults;
    char *const *scenarios;
} Options;

static bool wants_fault(const Options *options, const char *name) {
    for (const char *word = options->faults; word && *word; word += *word == ',') {
        size_t length = strcspn(word, ",");
        if (length == strlen(name) && !strncmp(word, name, length))
            return true;
        word += length;
    }
    return !options->faults;
}

static bool wants_scenario(const Options *options, const char *name) {
    char *const *word = options->scenarios;
    while (*word && strcmp(*word, name) != 0)
        word++;
    return *word || !*options->scenarios;
}

/* Fills `points` from the paths that a counting trial has recorded, and returns their number. */
static long list_points(const Options *options, long total, long *points) {
    size_t slots = 2 * (size_t)total + 1;
    uint32_t *seen = options->is_distinct ? calloc(slots, sizeof *seen) : NULL;
    long count = 0;
    for (long point = 0; point < total; point++) {
        uint32_t path = injection->paths[point];
        size_t slot = path % slots;
        while (seen && seen[slot] && seen[slot] != path)
            slot = (slot + 1) % slots;
        if (!seen || !seen[slot])
            points[count++] = point;
        if (seen)
            seen[slot] = path;
    }
    free(seen);
    return count;
}

static long tried;

/* Returns the number of failures. */
static long sweep(const Options *options, const Scenario *scenario, const Fault *fault) {
    static long points[MOST_POINTS];
    long total = 0;
    for (unsigned kind = 0; kind < CALL_KINDS; kind++)
        total += fault->calls >> kind & 1 ? injection->census[kind] : 0;
    if (options->is_distinct && !trial(fault, RECORD_PATHS))
        return 1;
    long count = list_points(options, total < MOST_POINTS ? total : MOST_POINTS, points);
    long stride = options->stride;
    long first = options->offset;
    if (options->most && count > stride * options->most) {
        stride = (count + options->most - 1) / options->most;
        /* Related faults have the same points, so each starts at another. */
        first += stride * (1 + (fault - FAULTS)) / (1 + (long)COUNT(FAULTS));
    }
    long failures = 0;
    long before = tried;
    for (long i = first; i < count; i += stride, tried++)
        failures += !trial(fault, points[i]);
    if (total)
        printf("%-9s %-8s %6ld of %6ld points\n", scenario->name, fault->name, tried - before,
               total);
    return failures;
}

static long run_scenarios(const Options *options) {
    long failures = 0;
    for (const Scenario *scenario = SCENARIOS; scenario->name; scenario++) {
        if (!wants_scenario(options, scenario->name))
            continue;
        memset(injection->census, 0, sizeof injection->census);
        bool is_ready = trials_begin(scenario) && trial(&NO_FAULT, COUNT_POINTS);
        failures += !is_ready;
        for (size_t i = 0; is_ready && i < COUNT(FAULTS); i++)
            failures +=
                wants_fault(options, FAULTS[i].name) ? sweep(options, scenario, &FAULTS[i]) : 0;
        trials_end();
    }
    return failures;
}

static bool read_options(int argc, char **argv, Options *options) {
    *options = (Options){.stride = 1};
    for (int option; (option = getopt(argc, argv, "ds:o:n:f:")) != -1;) {
        if (option == 'd')
            options->is_distinct = true;
        else if (option == 's')
            options->stride = strtol(optarg, NULL, 10);
        else if (option == 'o')
            options->offset = strtol(optarg, NULL, 10);
        else if (option == 'n')
            options->most = strtol(optarg, NULL, 10);
        else if (option == 'f')
            options->faults = optarg;
        else
            return false;
    }
    options->scenarios = argv + optind;
    return options->stride > 0 && options->offset >= 0 && options->most >= 0;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int main(int argc, char **argv) {
    Options options;
    if (!read_options(argc, argv, &options)) {
        fputs(USAGE, stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    char folder[4096];
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/irdb-faults-XXXXXX",
             parent && *parent == '/' ? parent : "/tmp");
    injection =
        mmap(NULL, sizeof *injection, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (injection == MAP_FAILED || !install_allocator() || !install_vfs() || !mkdtemp(folder) ||
        chdir(folder) || write_inputs() || mkdir("work", 0700) || chdir("work") ||
        setenv("IRDB_OPT", "none", 1)) {
        perror("faults: cannot set up");
        return 1;
    }
    long failures = run_scenarios(&options);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    printf("%ld points tried, %ld failed\n", tried, failures);
    return failures || !tried;
}
