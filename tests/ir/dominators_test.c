#include "tests/unit/test.h"

#include "ir/verify/dominators.h"

enum { MOST_NODES = 24, MOST_EDGES = 48 };

/* The nodes that can be reached from 0 without passing through `removed`, as bits. */
static unsigned reachable(const Edge *edges, int count, int removed) {
    unsigned seen = removed == 0 ? 0 : 1;
    for (int round = 0; round < MOST_NODES; round++) {
        for (int i = 0; i < count; i++) {
            if ((seen >> edges[i].from & 1) && edges[i].to != removed)
                seen |= 1U << edges[i].to;
        }
    }
    return seen;
}

static int next_random(uint32_t *state, int bound) {
    *state = *state * 1664525U + 1013904223U;
    return (int)(*state >> 16) % bound;
}

/* The definition itself: A dominates B if B can't be reached without A. */
TEST(dominators, agree_with_the_definition_on_random_graphs) {
    uint32_t state = 1;
    int wrong = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Edge edges[MOST_EDGES];
        int nodes = 1 + next_random(&state, MOST_NODES);
        int count = next_random(&state, 2 * nodes);
        for (int i = 0; i < count; i++) {
            edges[i].from = next_random(&state, nodes);
            edges[i].to = next_random(&state, nodes);
        }
        Arena arena = {0};
        const Dominator *tree = find_dominators(&arena, nodes, edges, count);
        unsigned all = reachable(edges, count, -1);
        for (int a = 0; a < nodes; a++) {
            unsigned dominated = all & ~reachable(edges, count, a);
            for (int b = 0; b < nodes; b++) {
                bool found = tree[b].size > 0 && tree[a].enter <= tree[b].enter &&
                             tree[b].enter < tree[a].enter + tree[a].size;
                wrong += found != (dominated >> b & 1);
            }
        }
        arena_free(&arena);
    }
    CU_ASSERT_EQUAL(wrong, 0);
}

TEST(dominators, a_long_chain_needs_no_deep_stack) {
    enum { LENGTH = 500000 };
    Arena arena = {0};
    Edge *edges = ARENA_ARRAY(&arena, Edge, LENGTH);
    for (int i = 0; i < LENGTH; i++)
        edges[i] = (Edge){i, i + 1 < LENGTH ? i + 1 : 1};
    const Dominator *tree = find_dominators(&arena, LENGTH, edges, LENGTH);
    CU_ASSERT_EQUAL(tree[LENGTH - 1].parent, LENGTH - 2);
    CU_ASSERT_EQUAL(tree[1].size, LENGTH - 1);
    arena_free(&arena);
}
