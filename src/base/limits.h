/* The stated limits. Each is far above what real IR needs, and input past one is refused. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    /* Regions inside one another; and types, attributes, locations and affine expressions. */
    LIMIT_NESTING = 1000,
    /* The text of one type or attribute. Resource blobs don't count. */
    LIMIT_ATTRIBUTE_MEGABYTES = 900,
    /* What aliases and nesting may add to an input: this much, plus a multiple of its size. */
    LIMIT_EXPANSION_MEGABYTES = 192,
    LIMIT_EXPANSION_FACTOR = 8,
    /* The ops that one step creates or clones, such as by unrolling. */
    LIMIT_OPS_ADDED_BY_STEP = 20000000,
    /* The ops that unrolling adds for one loop. */
    LIMIT_OPS_ADDED_BY_LOOP = 1000000,
    /* The search of `pass --by-pattern` in one pass: runs of the tool, and the IR sent in all. */
    LIMIT_PATTERN_RUNS = 2000,
    LIMIT_PATTERN_MEGABYTES = 256,
    /* The variants that one tuning tries, and the runs of each. */
    LIMIT_VARIANTS = 10000,
    LIMIT_REPEATS = 10000,
    /* The value of one integer constant. */
    LIMIT_INTEGER_BITS = 65536
};

#define MEGABYTES(count) ((size_t)(count) << 20)

#endif
