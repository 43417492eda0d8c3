/* Which variants to try. The same measures always lead to the same picks. */
#include "search/tune/private.h"

/* Adds a variant with a copy of the choices, unless there is one. */
static int pick(Tuner *tuner, const int *choices) {
    size_t size = axis_count(tuner) * sizeof *choices;
    if (map_get(&tuner->by_choices, (const char *)choices, size))
        return IRDB_OK;
    Variant *variant = ARENA_NEW(&tuner->arena, Variant);
    if (!variant || !(variant->choices = arena_copy(&tuner->arena, choices, size)))
        return IRDB_NOMEM;
    BUFFER_PUSH(&tuner->tried, Variant *, variant);
    TRY(buffer_status(&tuner->tried));
    return map_put(&tuner->by_choices, (const char *)variant->choices, size, variant);
}

int pick_all(Tuner *tuner) {
    int *choices = ARENA_ARRAY(&tuner->arena, int, axis_count(tuner));
    if (!choices)
        return IRDB_NOMEM;
    for (int64_t number = 0; number < tuner->goal; number++) {
        int64_t rest = number;
        for (size_t i = axis_count(tuner); i--; rest /= axis_at(tuner, i)->count)
            choices[i] = (int)(rest % axis_at(tuner, i)->count);
        TRY(pick(tuner, choices));
    }
    return IRDB_OK;
}

/* A Latin hypercube: each axis is cut into `count` parts, whose middles are shuffled. */
int pick_sample(Tuner *tuner, int count) {
    size_t width = axis_count(tuner);
    int *rows = ARENA_ARRAY(&tuner->arena, int, (size_t)count *width);
    if (!rows)
        return IRDB_NOMEM;
    uint64_t random = 0;
    for (size_t axis = 0; axis < width; axis++) {
        for (size_t row = 0; row < (size_t)count; row++) {
            random = hash_combine(random, row + 1);
            size_t other = random % (row + 1);
            size_t middle = (2 * row + 1) * (size_t)axis_at(tuner, axis)->count / 2 / (size_t)count;
            rows[row * width + axis] = rows[other * width + axis];
            rows[other * width + axis] = (int)middle;
        }
    }
    for (size_t row = 0; row < (size_t)count; row++)
        TRY(pick(tuner, rows + row * width));
    return IRDB_OK;
}

/* Nearest first, until `total` have been picked in all. */
static int pick_around(Tuner *tuner, const Variant *centre, size_t total) {
    int *choices = arena_copy(&tuner->arena, centre->choices, axis_count(tuner) * sizeof(int));
    if (!choices)
        return IRDB_NOMEM;
    bool is_inside = true;
    for (int distance = 1; is_inside && tried_count(tuner) < total; distance++) {
        is_inside = false;
        for (size_t move = 0; move < 2 * axis_count(tuner) && tried_count(tuner) < total; move++) {
            size_t axis = move / 2;
            choices[axis] += move % 2 ? -distance : distance;
            if (choices[axis] >= 0 && choices[axis] < axis_at(tuner, axis)->count) {
                is_inside = true;
                TRY(pick(tuner, choices));
            }
            choices[axis] = centre->choices[axis];
        }
    }
    return IRDB_OK;
}

int pick_neighbours(Tuner *tuner, int64_t count) {
    size_t built = tried_count(tuner);
    size_t total = built + (size_t)count;
    Query query = tuner_rank(tuner);
    while (tried_count(tuner) < total && query_next(&query)) {
        for (size_t i = 0; i < built; i++)
            if (tried_variants(tuner)[i]->step == query_integer(&query, RANKING_STEP))
                query.status = pick_around(tuner, tried_variants(tuner)[i], total);
    }
    return query_end(&query);
}
