"""Random runs of the edit primitives, held against a model of the tree.

Most insertions go to the same few spots, so that the gaps between labels run out again and again.
"""

import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

IRDB = os.environ.get("IRDB", "build/irdb")


class Node:
    def __init__(self, tag, blocks):
        self.tag, self.blocks, self.home = tag, blocks, None

    def walk(self):
        yield self
        for block in self.blocks:
            for node in block:
                yield from node.walk()

    def copy(self):
        made = Node(self.tag, [[node.copy() for node in block] for block in self.blocks])
        for block in made.blocks:
            for node in block:
                node.home = block
        return made

    def lines(self, depth):
        yield depth, self.tag
        for block in self.blocks:
            for node in block:
                yield from node.lines(depth + 1)


def nth(root, node):
    """SQL for the node's id."""
    return f"(SELECT id FROM ops ORDER BY pre LIMIT 1 OFFSET {list(root.walk()).index(node)})"


def position(rng, root, spots, moving):
    """SQL for a side and an anchor, and a function that puts a node there."""
    nodes = [node for node in root.walk() if node not in moving]
    crowded = [spot for spot in spots if spot in nodes] or nodes
    anchor = rng.choice(crowded if rng.random() < 0.9 else nodes)
    if anchor.blocks and (anchor is root or rng.random() < 0.3):
        region, side = rng.randrange(len(anchor.blocks)), rng.choice(["start", "end"])
        block = anchor.blocks[region]
        sql = (f"(SELECT b.id FROM blocks AS b JOIN regions AS r ON r.id = b.region "
               f"WHERE r.idx = {region} AND r.op = {nth(root, anchor)})")
    else:
        block, side, sql = anchor.home, rng.choice(["before", "after", "after"]), nth(root, anchor)

    def put(node):
        at = {"start": 0, "end": len(block)}.get(side)
        block.insert(block.index(anchor) + (side == "after") if at is None else at, node)
        node.home = block
    return f"'{side}', {sql}", put


def edit(rng, root, spots, tag):
    nodes = list(root.walk())[1:]
    node, roll = rng.choice(nodes) if nodes else None, rng.random()
    if node is None or roll < 0.7:
        where, put = position(rng, root, spots, [])
        node = Node(f"t.n{tag}", [[], []] if rng.random() < 0.3 else [])
        put(node)
        if rng.random() < 0.5:
            spots[rng.randrange(len(spots))] = node
        regions = "({ ^a: }, { ^b: })" if node.blocks else ""
        return f"SELECT ir_create({where}, '\"{node.tag}\"() {regions} : () -> ()');"
    if len(list(node.walk())) > 20:
        return ""
    subject = nth(root, node)
    if roll < 0.75:
        node.home.remove(node)
        return f"SELECT ir_erase({subject});"
    if roll < 0.85:
        where, put = position(rng, root, spots, [])
        put(node.copy())
        return f"SELECT ir_clone({where}, {subject});"
    where, put = position(rng, root, spots, list(node.walk()))
    node.home.remove(node)
    put(node)
    return f"SELECT ir_move({where}, {subject});"


def run(seed):
    rng = random.Random(seed)
    root = Node("builtin.module", [[]])
    spots = [root]
    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/t.db"

        def irdb(command, *words, stdin=""):
            return subprocess.run([IRDB, command, db, *words], input=stdin, text=True, check=True,
                                  stdout=subprocess.PIPE).stdout
        irdb("import", "-", stdin="module {}")
        for step in range(4):
            edits = [edit(rng, root, spots, step * 1000 + i) for i in range(150)]
            irdb("sql", "--write", "-f", "-", stdin="\n".join(edits))
            found = re.findall(r'^( *)"([\w.]+)"', irdb("export", "--generic"), re.M)
            lines = [(len(indent) // 2, name) for indent, name in found]
            assert lines == list(root.lines(0)), f"seed {seed}"
            assert irdb("check").strip() == "ok"
        with closing(sqlite3.connect(db)) as tables:
            return tables.execute("""
                SELECT count(*) FROM _old_ops AS old JOIN ops USING (id)
                WHERE old.pre <> ops.pre
                  AND id NOT IN (SELECT op FROM changes WHERE change = 'moved')""").fetchone()[0]


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if len(sys.argv) > 1 else 6)
    assert sum(run(seed) for seed in seeds) > 0, "no run had to spread the labels"
