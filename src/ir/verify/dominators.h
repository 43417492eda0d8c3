/* The dominator tree of a graph. */
#ifndef IR_VERIFY_DOMINATORS_H
#define IR_VERIFY_DOMINATORS_H

#include "base/arena.h"

typedef struct Edge {
    int from, to;
} Edge;

/* A dominates B when `A.enter <= B.enter && B.enter < A.enter + A.size`. */
typedef struct Dominator {
    int parent; /* the immediate dominator; -1 for node 0, and for a node that it can't reach */
    int enter;
    int size; /* of its subtree; 0 for a node that can't be reached */
} Dominator;

/* One Dominator for each node, in `arena`; NULL when memory runs out. Vertex 0 is the entry. It
 * takes O(E log N) time and no recursion. */
Dominator *find_dominators(Arena *arena, int node_count, const Edge *edges, int edge_count);

#endif
