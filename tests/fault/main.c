#include "fault.h"

#include "base/map.h"

#include <execinfo.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: faults [-r] [-s STRIDE] [-o OFFSET] [-n MOST] [-f FAULT,...] [-i FILE] [SCENARIO...]\n"
    "Injects each fault at each point of each scenario, and prints how many points it tried.\n"
    "  -r  retry each failed call, not only the first that a chain of calls in irdb leads to\n"
    "  -s  only every STRIDE-th point, starting at OFFSET\n"
    "  -n  widen the stride so as to try at most MOST points for a scenario and a fault\n"
    "  -i  the MLIR file for `create` and `export`, instead of the built-in one\n"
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

enum { DEEPEST_CHAIN = 48, MOST_CHAINS = 1 << 16 };

/* The calls in this program that led to a point, as addr2line takes them. */
typedef struct Chain {
    uintptr_t calls[DEEPEST_CHAIN];
    size_t depth;
} Chain;

/* What one scenario has come to, in shared memory. */
typedef struct Sweep {
    struct {
        long total, passed, tried, retried, failed;
    } points[COUNT(FAULTS)];
    struct {
        uint64_t hash;
        bool is_retried[COUNT(FAULTS)];
    } chains[MOST_CHAINS];
} Sweep;

static struct {
    bool retries_all;
    long stride, offset, most;
    const char *faults, *payload;
    char *const *scenarios;
    int scenario_count;
} options = {.stride = 1};

static const Scenario *scenario;
static Sweep *sweep;

static bool wants_fault(const char *name) {
    for (const char *word = options.faults; word && *word; word += *word == ',') {
        size_t length = strcspn(word, ",");
        if (length == strlen(name) && !strncmp(word, name, length))
            return true;
        word += length;
    }
    return !options.faults;
}

static bool wants_scenario(const char *name) {
    for (int i = 0; i < options.scenario_count; i++) {
        if (!strcmp(options.scenarios[i], name))
            return true;
    }
    return !options.scenario_count;
}

static bool wants_point(size_t fault, long point) {
    long total = sweep->points[fault].total;
    long stride = options.stride;
    long first = options.offset;
    if (options.most && total > stride * options.most) {
        stride = (total + options.most - 1) / options.most;
        /* Related faults have the same points, so each starts at another. */
        first += stride * (1 + (long)fault) / (1 + (long)COUNT(FAULTS));
    }
    return total && point >= first && (point - first) % stride == 0;
}

extern const char __executable_start[], etext[]; /* NOLINT(bugprone-reserved-identifier) */

/* Leaves out the frames in shared libraries, so that all of SQLite's allocations for one call from
 * irdb have one chain. */
static void trace(Chain *chain) {
    void *frames[4 * DEEPEST_CHAIN];
    int count = backtrace(frames, (int)COUNT(frames));
    chain->depth = 0;
    for (int i = 0; i < count && chain->depth < DEEPEST_CHAIN; i++) {
        uintptr_t address = (uintptr_t)frames[i] - 1;
        if (address >= (uintptr_t)__executable_start && address < (uintptr_t)etext)
            chain->calls[chain->depth++] = address - (uintptr_t)__executable_start;
    }
}

/* A chain whose slot another has taken is merely retried again. */
static bool *find_retried(const Chain *chain, size_t fault) {
    uint64_t hash = hash_bytes((const char *)chain->calls, chain->depth * sizeof *chain->calls);
    size_t slot = hash % MOST_CHAINS;
    if (sweep->chains[slot].hash != hash || options.retries_all)
        memset(&sweep->chains[slot], 0, sizeof *sweep->chains);
    sweep->chains[slot].hash = hash;
    return &sweep->chains[slot].is_retried[fault];
}

static void try_point(size_t fault, long point, const Chain *chain) {
    bool *is_retried = find_retried(chain, fault);
    bool was_retried = *is_retried;
    const char *complaint = trial(&FAULTS[fault], is_retried);
    if (injected)
        return;
    sweep->points[fault].tried++;
    sweep->points[fault].retried += *is_retried && !was_retried;
    if (!complaint)
        return;
    sweep->points[fault].failed++;
    printf("FAIL %s %s %ld: %s\n    at", scenario->name, FAULTS[fault].name, point, complaint);
    for (size_t i = 0; i < chain->depth; i++)
        printf(" %#lx", (unsigned long)chain->calls[i]);
    putchar('\n');
}

static void count_point(unsigned call) {
    for (size_t fault = 0; fault < COUNT(FAULTS); fault++)
        sweep->points[fault].total +=
            (FAULTS[fault].calls & call) && wants_fault(FAULTS[fault].name);
}

static void visit_point(unsigned call) {
    Chain chain;
    chain.depth = 0;
    for (size_t fault = 0; fault < COUNT(FAULTS) && !injected; fault++) {
        if (!(FAULTS[fault].calls & call))
            continue;
        long point = sweep->points[fault].passed++;
        if (!wants_point(fault, point))
            continue;
        if (!chain.depth)
            trace(&chain);
        try_point(fault, point, &chain);
    }
}

/* Returns whether some points were tried, and all was well. */
static bool run_scenarios(void) {
    long tried = 0;
    long failed = 0;
    sweep = shared_memory(sizeof *sweep);
    for (scenario = SCENARIOS; scenario->name; scenario++) {
        if (!wants_scenario(scenario->name))
            continue;
        memset(sweep, 0, sizeof *sweep);
        failed += !trials_run(scenario, count_point, visit_point);
        for (size_t i = 0; i < COUNT(FAULTS); i++) {
            if (!sweep->points[i].total)
                continue;
            printf("%-9s %-8s %6ld of %6ld points, %4ld retried\n", scenario->name, FAULTS[i].name,
                   sweep->points[i].tried, sweep->points[i].total, sweep->points[i].retried);
            bool is_repeatable = sweep->points[i].passed == sweep->points[i].total;
            if (!is_repeatable)
                printf("FAIL %s %s: the second run passed %ld points\n", scenario->name,
                       FAULTS[i].name, sweep->points[i].passed);
            tried += sweep->points[i].tried;
            failed += sweep->points[i].failed + !is_repeatable;
        }
    }
    printf("%ld points tried, %ld failed\n", tried, failed);
    return tried && !failed;
}

static bool read_options(int argc, char **argv) {
    for (int option; (option = getopt(argc, argv, "hrs:o:n:f:i:")) != -1;) {
        if (option == 'r')
            options.retries_all = true;
        else if (option == 's')
            options.stride = strtol(optarg, NULL, 10);
        else if (option == 'o')
            options.offset = strtol(optarg, NULL, 10);
        else if (option == 'n')
            options.most = strtol(optarg, NULL, 10);
        else if (option == 'f')
            options.faults = optarg;
        else if (option == 'i')
            options.payload = realpath(optarg, NULL);
        if (option == 'h' || option == '?' || (option == 'i' && !options.payload))
            return false;
    }
    options.scenarios = argv + optind;
    options.scenario_count = argc - optind;
    return options.stride > 0 && options.offset >= 0 && options.most >= 0;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int main(int argc, char **argv) {
    if (!read_options(argc, argv)) {
        fputs(USAGE, stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    char folder[4096];
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/irdb-faults-XXXXXX",
             parent && *parent == '/' ? parent : "/tmp");
    if (!install_allocator() || !install_vfs() || !mkdtemp(folder) || !unpack_format_1(folder) ||
        chdir(folder) || write_inputs(options.payload) || mkdir("work", 0700) || chdir("work") ||
        setenv("IRDB_OPT", "none", 1) || setenv("IRDB_DIALECTS", "", 1)) {
        perror("faults: cannot set up");
        return 1;
    }
    bool is_well = run_scenarios();
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return !is_well;
}
