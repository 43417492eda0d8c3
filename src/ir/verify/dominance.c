#include "ir/verify/dominance.h"

#include "base/limits.h"
#include "ir/verify/dominators.h"
#include "sql/ir/verify/dominance.sql.h"

#include <inttypes.h>

/* Bounds the memory of a pass over a whole database. */
enum { MOST_CACHED_BLOCKS = 1 << 16 };

typedef struct BlockFacts {
    int64_t region, index;
    Point owner;
    bool is_isolated; /* its owner is */
    bool is_graph;    /* order doesn't matter in it */
} BlockFacts;

typedef struct FlowGraph {
    int block_count;
    const int64_t *blocks;
    const Dominator *tree;
} FlowGraph;

struct Dominance {
    Arena block_arena, graph_arena;
    IdMap blocks; /* of BlockFacts */
    IdMap graphs; /* of FlowGraph, by region */
    int64_t changes;
    unsigned data_version;
};

int dominance_init(Ir *ir) {
    ir->dominance = ARENA_NEW(&ir->db.arena, Dominance);
    return ir->dominance ? IRDB_OK : IRDB_NOMEM;
}

void dominance_free(Ir *ir) {
    if (!ir->dominance)
        return;
    arena_free(&ir->dominance->block_arena);
    arena_free(&ir->dominance->graph_arena);
    idmap_free(&ir->dominance->blocks);
    idmap_free(&ir->dominance->graphs);
}

static void forget_blocks(Dominance *cache) {
    idmap_clear(&cache->blocks);
    arena_reset(&cache->block_arena);
}

void dominance_forget(Ir *ir) {
    forget_blocks(ir->dominance);
    idmap_clear(&ir->dominance->graphs);
    arena_reset(&ir->dominance->graph_arena);
}

/* Starts each question, so what was looked up for one stays valid to its end. */
static void refresh(Ir *ir) {
    Dominance *cache = ir->dominance;
    int64_t changes = db_total_changes(&ir->db);
    unsigned version = 0;
    if (ir->db.is_borrowed)
        sqlite3_file_control(ir->db.connection, "main", SQLITE_FCNTL_DATA_VERSION, &version);
    if (changes != cache->changes || version != cache->data_version)
        dominance_forget(ir);
    else if (cache->blocks.count > MOST_CACHED_BLOCKS)
        forget_blocks(cache);
    cache->changes = changes;
    cache->data_version = version;
}

/* NULL if there is no such block. */
static int find_block(Ir *ir, int64_t id, const BlockFacts **found) {
    Dominance *cache = ir->dominance;
    int64_t row[6];
    *found = idmap_get(&cache->blocks, id);
    if (*found || !id)
        return IRDB_OK;
    TRY(db_integers(&ir->db, &SQL_BLOCK, ARGS(id), row, COUNT_OF(row)));
    if (!row[0])
        return IRDB_OK;
    BlockFacts *facts = ARENA_NEW(&cache->block_arena, BlockFacts);
    if (!facts)
        return IRDB_NOMEM;
    *facts = (BlockFacts){row[0], row[1], {row[2], row[3]}, row[4] != 0, row[5] != 0};
    *found = facts;
    return idmap_put(&cache->blocks, id, facts);
}

static int read_graph(Ir *ir, int64_t region, Buffer *blocks, Buffer *edges, FlowGraph *graph) {
    int64_t previous = 0;
    Query query = db_query(&ir->db, &SQL_EDGES, ARGS(region));
    while (query_next(&query)) {
        if (query_integer(&query, 0) != previous) {
            previous = query_integer(&query, 0);
            BUFFER_PUSH(blocks, int64_t, previous);
            graph->block_count++;
        }
        if (!query_is_null(&query, 1))
            BUFFER_PUSH(edges, Edge, graph->block_count - 1, query_int(&query, 1));
    }
    TRY(query_end(&query));
    TRY(buffer_status(blocks));
    TRY(buffer_status(edges));
    int edge_count = (int)BUFFER_COUNT(edges, Edge);
    for (int i = 0; i < edge_count; i++) {
        Edge *edge = &BUFFER_ITEMS(edges, Edge)[i];
        if (edge->to < 0 || edge->to >= graph->block_count)
            edge->to = edge->from; /* misnumbered blocks, which another rule reports */
    }
    Arena *arena = &ir->dominance->graph_arena;
    graph->blocks = arena_copy(arena, blocks->data, blocks->length);
    graph->tree = find_dominators(arena, graph->block_count, BUFFER_ITEMS(edges, Edge), edge_count);
    return graph->blocks && graph->tree ? IRDB_OK : IRDB_NOMEM;
}

static int find_graph(Ir *ir, int64_t region, const FlowGraph **found) {
    *found = idmap_get(&ir->dominance->graphs, region);
    if (*found)
        return IRDB_OK;
    Buffer blocks = {0};
    Buffer edges = {0};
    FlowGraph *graph = ARENA_NEW(&ir->dominance->graph_arena, FlowGraph);
    int status = graph ? read_graph(ir, region, &blocks, &edges, graph) : IRDB_NOMEM;
    buffer_free(&blocks);
    buffer_free(&edges);
    TRY(status);
    *found = graph;
    return idmap_put(&ir->dominance->graphs, region, graph);
}

/* The block's place in its region's dominator tree. */
static int find_dominator(Ir *ir, const BlockFacts *block, Dominator *dominator) {
    const FlowGraph *graph;
    TRY(find_graph(ir, block->region, &graph));
    bool is_numbered = block->index >= 0 && block->index < graph->block_count;
    *dominator = is_numbered ? graph->tree[block->index] : (Dominator){.parent = -1};
    return IRDB_OK;
}

static int is_unreachable(Ir *ir, const BlockFacts *block, bool *answer) {
    Dominator dominator = {.size = 1};
    if (block->index != 0)
        TRY(find_dominator(ir, block, &dominator));
    *answer = dominator.size == 0;
    return IRDB_OK;
}

/* For two different blocks of one region. */
static int block_dominates(Ir *ir, const BlockFacts *a, const BlockFacts *b, bool *answer) {
    Dominator above, below;
    *answer = true;
    if (a->index == 0)
        return IRDB_OK;
    TRY(find_dominator(ir, a, &above));
    TRY(find_dominator(ir, b, &below));
    *answer =
        below.size == 0 || (above.enter <= below.enter && below.enter < above.enter + above.size);
    return IRDB_OK;
}

/* How two points stand, once the second is lifted into the region of the first. */
typedef struct Relation {
    bool is_in_region, crosses_isolation, dominates;
} Relation;

static int relate(Ir *ir, Point definition, Point use, Relation *relation) {
    const BlockFacts *home, *block;
    *relation = (Relation){0};
    refresh(ir);
    TRY(find_block(ir, definition.block, &home));
    TRY(find_block(ir, use.block, &block));
    for (int depth = 0; home && block && block->region != home->region; depth++) {
        if (depth > LIMIT_NESTING)
            return IRDB_OK;
        relation->crosses_isolation |= block->is_isolated;
        use = block->owner;
        TRY(find_block(ir, use.block, &block));
    }
    if (!home || !block)
        return IRDB_OK;
    relation->is_in_region = true;
    relation->dominates = home->is_graph || definition.pre < use.pre;
    return block == home ? IRDB_OK : block_dominates(ir, home, block, &relation->dominates);
}

int dominance_reach(Ir *ir, Point definition, Point use, Reach *reach) {
    Relation relation;
    TRY(relate(ir, definition, use, &relation));
    if (relation.is_in_region && !relation.dominates) {
        const BlockFacts *block;
        TRY(find_block(ir, use.block, &block));
        TRY(is_unreachable(ir, block, &relation.dominates));
    }
    *reach = !relation.dominates          ? REACH_UNDOMINATED
             : relation.crosses_isolation ? REACH_ISOLATED
                                          : REACH_VISIBLE;
    return IRDB_OK;
}

int dominance_of_ops(Ir *ir, int64_t a, int64_t b, bool *dominates) {
    enum { BLOCK, PRE, POST, COLUMNS };
    int64_t first[COLUMNS], second[COLUMNS];
    Relation relation;
    TRY(db_integers(&ir->db, &SQL_POINT, ARGS(a), first, COLUMNS));
    TRY(db_integers(&ir->db, &SQL_POINT, ARGS(b), second, COLUMNS));
    if (first[PRE] == first[POST] || second[PRE] == second[POST])
        return FAIL(ir->diagnostics, NOWHERE, "there is no op %" PRId64 " in the IR",
                    first[PRE] == first[POST] ? a : b);
    TRY(relate(ir, (Point){first[BLOCK], first[PRE]}, (Point){second[BLOCK], second[PRE]},
               &relation));
    *dominates = relation.dominates || (second[PRE] >= first[PRE] && second[PRE] < first[POST]);
    return IRDB_OK;
}

int dominance_parent(Ir *ir, int64_t block, int64_t *dominator) {
    const BlockFacts *facts;
    const FlowGraph *graph;
    Dominator place;
    *dominator = 0;
    refresh(ir);
    TRY(find_block(ir, block, &facts));
    if (!facts || facts->index == 0)
        return IRDB_OK;
    TRY(find_dominator(ir, facts, &place));
    TRY(find_graph(ir, facts->region, &graph));
    *dominator = place.parent < 0 ? 0 : graph->blocks[place.parent];
    return IRDB_OK;
}
