/* Lengauer and Tarjan's algorithm, in its simple form. Nodes go by their number in a depth-first
 * search, from 1, so that 0 means none. */
#include "ir/verify/dominators.h"

typedef struct Vertex {
    int original; /* its index in the caller's graph */
    int parent;   /* in the search tree */
    int semi, dominator;
    int ancestor, best; /* the forest of nodes done so far, and the least `semi` on the way up */
    int bucket, next_in_bucket;
    int came_from; /* while a path is compressed */
} Vertex;

/* The edges at each node, as linked lists of edge index + 1. */
typedef struct Adjacency {
    int *first, *next;
} Adjacency;

static bool link_edges(Arena *arena, int node_count, const Edge *edges, int edge_count,
                       bool is_reversed, Adjacency *lists) {
    lists->first = ARENA_ARRAY(arena, int, node_count);
    lists->next = ARENA_ARRAY(arena, int, edge_count);
    for (int i = 0; lists->first && lists->next && i < edge_count; i++) {
        int node = is_reversed ? edges[i].to : edges[i].from;
        lists->next[i] = lists->first[node];
        lists->first[node] = i + 1;
    }
    return lists->first && lists->next;
}

/* Numbers the nodes that can be reached, using up `successors`, and returns how many there are. */
static int search(Vertex *nodes, int *number, const Edge *edges, Adjacency successors) {
    int count = number[0] = 1;
    nodes[1] = (Vertex){.semi = 1, .best = 1};
    for (int current = 1; current;) {
        int *edge = &successors.first[nodes[current].original];
        if (!*edge) {
            current = nodes[current].parent;
            continue;
        }
        int target = edges[*edge - 1].to;
        *edge = successors.next[*edge - 1];
        if (!number[target]) {
            number[target] = ++count;
            nodes[count] =
                (Vertex){.original = target, .parent = current, .semi = count, .best = count};
            current = count;
        }
    }
    return count;
}

/* The node of least `semi` on the forest's path up from `start`, which it compresses. */
static int evaluate(Vertex *nodes, int start) {
    int current = start;
    while (nodes[nodes[current].ancestor].ancestor) {
        nodes[nodes[current].ancestor].came_from = current;
        current = nodes[current].ancestor;
    }
    while (current != start) {
        const Vertex *above = &nodes[current];
        current = above->came_from;
        if (nodes[above->best].semi < nodes[nodes[current].best].semi)
            nodes[current].best = above->best;
        nodes[current].ancestor = above->ancestor;
    }
    return nodes[start].best;
}

static void solve(Vertex *nodes, int count, const int *number, const Edge *edges,
                  Adjacency predecessors) {
    for (int current = count; current > 1; current--) {
        Vertex *node = &nodes[current];
        for (int edge = predecessors.first[node->original]; edge;
             edge = predecessors.next[edge - 1]) {
            int from = number[edges[edge - 1].from];
            int semi = from ? nodes[evaluate(nodes, from)].semi : node->semi;
            if (semi < node->semi)
                node->semi = semi;
        }
        node->next_in_bucket = nodes[node->semi].bucket;
        nodes[node->semi].bucket = current;
        node->ancestor = node->parent;
        for (int waiting = nodes[node->parent].bucket; waiting;
             waiting = nodes[waiting].next_in_bucket) {
            int best = evaluate(nodes, waiting);
            nodes[waiting].dominator = nodes[best].semi < nodes[waiting].semi ? best : node->parent;
        }
        nodes[node->parent].bucket = 0;
    }
    for (int current = 2; current <= count; current++) {
        Vertex *node = &nodes[current];
        if (node->dominator != node->semi)
            node->dominator = nodes[node->dominator].dominator;
    }
}

/* A dominator's number is below those of all it dominates, so two sweeps lay out the tree. */
static void lay_out(const Vertex *nodes, int count, Dominator *tree, int *next_free) {
    for (int current = count; current > 0; current--) {
        Dominator *entry = &tree[nodes[current].original];
        entry->size++;
        if (current > 1) {
            entry->parent = nodes[nodes[current].dominator].original;
            tree[entry->parent].size += entry->size;
        }
    }
    next_free[0] = 1;
    for (int current = 2; current <= count; current++) {
        Dominator *entry = &tree[nodes[current].original];
        entry->enter = next_free[entry->parent];
        next_free[entry->parent] += entry->size;
        next_free[nodes[current].original] = entry->enter + 1;
    }
}

Dominator *find_dominators(Arena *arena, int node_count, const Edge *edges, int edge_count) {
    Arena scratch = {0};
    Adjacency successors, predecessors;
    Dominator *tree = ARENA_ARRAY(arena, Dominator, node_count);
    Vertex *nodes = ARENA_ARRAY(&scratch, Vertex, node_count + 1);
    int *number = ARENA_ARRAY(&scratch, int, node_count);
    bool is_ready = tree && nodes && number &&
                    link_edges(&scratch, node_count, edges, edge_count, false, &successors) &&
                    link_edges(&scratch, node_count, edges, edge_count, true, &predecessors);
    if (is_ready && node_count > 0) {
        for (int i = 0; i < node_count; i++)
            tree[i].parent = -1;
        int count = search(nodes, number, edges, successors);
        solve(nodes, count, number, edges, predecessors);
        lay_out(nodes, count, tree, number);
    }
    arena_free(&scratch);
    return is_ready ? tree : NULL;
}
