"""Disguises the dialects of generated IR, so that its ops are held as written, and holds the result
against the same IR read exactly: the graph after import, and the exported IR after random edits."""

import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

IRDB = os.environ.get("IRDB", "build/irdb")
MASK = "hidden_"
DIALECTS = ["arith", "scf", "cf", "memref"]
# With the types left out, as they may be unknown, and with the operands in no order.
GRAPH = """
WITH numbered AS MATERIALIZED (SELECT *, row_number() OVER (ORDER BY pre) AS n FROM ops)
SELECT o.n, replace(o.name, 'hidden_', ''), (SELECT n FROM numbered WHERE id = o.parent),
       (SELECT idx FROM blocks WHERE id = o.block), maker.n, b.idx, v.idx,
       (SELECT group_concat(idx) FROM blocks
        WHERE id IN (SELECT block FROM successors WHERE op = o.id))
FROM numbered AS o
LEFT JOIN uses AS u ON u.op = o.id
LEFT JOIN "values" AS v ON v.id = u.value
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
LEFT JOIN numbered AS maker ON maker.id = coalesce(v.op, r.op)
ORDER BY 1, 5, 6, 7"""
TYPES = "SELECT v.type FROM vals AS v JOIN ops AS o ON o.id = v.op ORDER BY o.pre, v.idx"


class Writer:
    """Writes functions on `index` values, laid out as a person might."""

    def __init__(self, dice):
        self.dice, self.count = dice, 0

    def name(self):
        self.count += 1
        return self.dice.choice(["%", "%v", "%a.b$", "%arg"]) + str(self.count)

    def gap(self):
        """Between the parts of an op."""
        return self.dice.choice([" "] * 6 + ["  ", "\n" + " " * 12, " // %no {\n\t\t"])

    def lines(self, ops):
        if self.dice.random() < 0.2:
            return " " + " ".join(ops) + " "
        return "".join("\n" + " " * self.dice.randrange(6) + op for op in ops) + "\n"

    def body(self, values, depth, ending):
        values, ops = list(values), []
        for _ in range(self.dice.randrange(1, 5)):
            ops.append(self.op(values, depth))
        return ops + [ending(lambda: self.dice.choice(values))], values

    def region(self, values, depth, count):
        def ending(pick):
            return f"scf.yield {', '.join(pick() for _ in range(count))} : " + ", ".join(
                ["index"] * count)
        return "{" + self.lines(self.body(values, depth + 1, ending)[0]) + "}"

    def op(self, values, depth):
        a, b, c = (self.dice.choice(values) for _ in range(3))
        made, gap, kind = self.name(), self.gap, self.dice.randrange(8 if depth < 3 else 5)
        if kind == 0:
            return f"memref.store {a},{gap()}%m[{b}]{gap()}: memref<?xindex, #map>"
        if kind == 5:
            i, carried = self.name(), self.name()
            text = (f"scf.for {i} = {a} to {b} step{gap()}{c} iter_args({carried} = {a}) -> (index)"
                    f"{gap()}{self.region(values + [i, carried], depth, 1)}")
        elif kind >= 6:
            regions = [self.region(values, depth, 2) for _ in range(2)]
            values += [made + "#0", made + "#1"]
            return f"{made}:2 = scf.if %flag -> (index, index) {regions[0]}{gap()}else {regions[1]}"
        else:
            text = [f"arith.constant {self.count} : index",
                    f"arith.addi {a},{gap()}{b} : index",
                    f'arith.subi {a}, {b}{gap()}{{z = "$0 }}", a = #map}} : index',
                    f"memref.load %m[{a}] :{gap()}memref<?xindex, #map>"][kind - 1]
        values.append(made)
        return f"{made} ={gap()}{text}"

    def function(self, number):
        entry, values = self.body(["%x"], 0, lambda pick: (
            f"cf.cond_br %flag,{self.gap()}^next({pick()} : index),{self.gap()}^last"))
        middle, _ = self.body(values + ["%y"], 0, lambda pick: "cf.br ^last")
        ops = entry + ["^next(%y: index):"] + middle + ["^last:", f"return {values[-1]} : index"]
        return (f"func.func @f{number}(%x: index, %flag: i1, %m: memref<?xindex, #map>) -> index {{"
                + self.lines(ops) + "}\n")


def irdb(*words, text=None):
    done = subprocess.run([IRDB, *words], input=text, capture_output=True, text=True,
                          env={**os.environ, "IRDB_OPT": "none"})
    assert done.returncode == 0, f"{words}\n{done.stderr}\n{text}"
    return done.stdout


def rows(db, query):
    with closing(sqlite3.connect(db)) as tables:
        return tables.execute(query).fetchall()


def edits(dice):
    def pick(name):
        named = f"FROM ops WHERE name LIKE '%{name}'"
        return (f"WITH it AS MATERIALIZED (SELECT * {named} ORDER BY pre LIMIT 1 OFFSET "
                f"{dice.randrange(1000)} % (SELECT max(count(*), 1) {named})) SELECT ")
    choices = [
        pick("scf.for") + "ir_clone('after', id, id) FROM it",
        pick("memref.store") + "ir_erase(id) FROM it",
        pick("arith.constant") + "ir_move('start', block, id) FROM it",
        pick("arith.addi") + "ir_replace_uses(ir_result(id, 0), ir_operand(id, 1)) FROM it",
        pick("arith.addi") + "ir_set_attr(id, 'note', '[1, \"$\"]') FROM it",
        pick("arith.subi") + "ir_set_attr(id, 'z', NULL) FROM it"]
    return ";\n".join(dice.choices(choices, k=6))


def check(seed, folder):
    dice = random.Random(seed)
    writer = Writer(dice)
    text = "#map = affine_map<(d0) -> (d0 + 1)>\n" + "".join(map(writer.function, range(4)))
    text = text.replace("\n", "\r\n") if seed % 3 == 0 else text
    hidden = dice.sample(DIALECTS, dice.randrange(1, len(DIALECTS) + 1))
    exact, held = f"{folder}/exact{seed}.db", f"{folder}/held{seed}.db"
    irdb("import", exact, "-", "--strict", text=text)
    irdb("import", held, "-", text=re.sub(rf"\b(?=({'|'.join(hidden)})\.)", MASK, text))
    assert rows(held, "SELECT 1 FROM written"), seed
    script = edits(dice)
    for is_edited in (False, True):
        for db in (exact, held) if is_edited else ():
            irdb("sql", db, "--write", script)
        assert rows(held, GRAPH) == rows(exact, GRAPH), f"seed {seed}: the graphs differ"
        assert all(ours in ((None,), theirs)
                   for ours, theirs in zip(rows(held, TYPES), rows(exact, TYPES))), seed
        unmasked = irdb("export", held).replace(MASK, "")
        assert (irdb("opt", "--mlir-print-op-generic", text=unmasked)
                == irdb("export", exact, "--generic")), f"seed {seed}: the IR differs"
    assert irdb("check", held).strip() == "ok"


def main():
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(sys.argv[1]) if sys.argv[1:] else 8):
            check(seed, folder)


main()
