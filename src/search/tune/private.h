/* What the files of a tuning share. The sections name the file that does each part. */
#ifndef SEARCH_TUNE_PRIVATE_H
#define SEARCH_TUNE_PRIVATE_H

#include "history/command.h"
#include "history/timeline.h"
#include "search/tune/tune.h"

typedef struct AxisValue {
    const char *text;  /* as a GivenParam has it */
    const char *label; /* for people: a number has no type */
} AxisValue;

/* A param or a knob, and the values to try. */
typedef struct Axis {
    const char *name;
    const AxisValue *values;
    int count;
} Axis;

/* One choice of a value on each axis. */
typedef struct Variant {
    const int *choices;
    const char *params; /* as a JSON object */
    int64_t id, step;   /* its row of _variants, once it is built */
    int64_t runs;       /* that have ended well */
    bool has_failed;
} Variant;

typedef struct Tuner {
    Transformer *transformer;
    Ir *ir;
    const irdb_tuning *tuning;
    Application application;
    Arena arena;
    Moment start;   /* where each fork begins */
    Buffer axes;    /* of Axis */
    Buffer tried;   /* of Variant *, in the order in which they were picked */
    Map by_choices; /* the same, by the bytes of their choices */
    IdMap prefixes; /* see build.c */
    Buffer *built;  /* the ids of those that are built, as a JSON array */
    int64_t goal;   /* how many variants to try */
    int64_t runs_done, runs_reused;
} Tuner;

static inline size_t axis_count(const Tuner *tuner) {
    return BUFFER_COUNT(&tuner->axes, Axis);
}

static inline const Axis *axis_at(const Tuner *tuner, size_t index) {
    return &BUFFER_ITEMS(&tuner->axes, Axis)[index];
}

static inline size_t tried_count(const Tuner *tuner) {
    return BUFFER_COUNT(&tuner->tried, Variant *);
}

static inline Variant **tried_variants(const Tuner *tuner) {
    return BUFFER_ITEMS(&tuner->tried, Variant *);
}

static inline int wanted_runs(const Tuner *tuner) {
    return tuner->tuning->repeat ? tuner->tuning->repeat : 1;
}

/* ---- axes.c ---- */

/* Fills `axes` from the given params and the script's knobs, and checks each value. */
int axes_find(Tuner *tuner);
/* How many variants there are, or else more than LIMIT_VARIANTS. */
int64_t axes_size(const Tuner *tuner);
/* Reads the script with these choices. script_free() must follow. */
int axes_read_script(Tuner *tuner, const int *choices, Script *script, Op **entry);

/* ---- pick.c: each adds to `tried` ---- */

int pick_all(Tuner *tuner);
/* Up to `count` that are spread evenly along each axis. */
int pick_sample(Tuner *tuner, int count);
/* `count` new ones, which differ on one axis from the best that have such neighbours left. */
int pick_neighbours(Tuner *tuner, int64_t count);

/* ---- build.c ---- */

/* Runs the script on a new fork, unless an earlier tuning has. If it fails, so does the variant. */
int variant_build(Tuner *tuner, Variant *variant);

/* ---- measure.c ---- */

/* Runs the command on each in turn, until all have their runs or have failed. */
int variants_measure(Tuner *tuner, Variant *const *variants, size_t count);

/* ---- output.c ---- */

/* Takes the measure out of what a command printed. False if the last line has none, or several. */
bool output_take_measure(Buffer *printed, double *measure);

/* ---- tune.c ---- */

/* Runs one statement that writes, in a transaction of its own. */
int tuner_store(Tuner *tuner, const Sql *sql, Args args);

/* The columns of a ranking that C reads. */
enum { RANKING_RANK = 0, RANKING_RUNS = 4, RANKING_STEP = 6 };
/* The variants that are built, best first. */
Query tuner_rank(Tuner *tuner);

#endif
